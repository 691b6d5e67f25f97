/* Sets a string into lines, a few glyphs at a time, with no memory but this struct. */
#ifndef WEFT_TEXT_LAYOUT_H
#define WEFT_TEXT_LAYOUT_H

#include "src/text/length.h"
#include "src/text/piece.h"

/* A character, read and measured. */
typedef struct Letter {
    uint32_t character; /* 0 at the end of the string */
    Traits traits;
    GlyphId glyph;
    WeftFont *font;
    const TextPiece *piece;
    Length size;
    size_t offset, end; /* of its bytes */
    Length width;
} Letter;

/* It may point into itself, so it cannot be copied. */
typedef struct Layout {
    const WeftTextStyle *style;
    const char *text;
    TextPiece whole; /* the only piece of a plain string */
    const TextPiece *last_piece;
    Length box_width, letter_spacing, line_height;

    Letter letter; /* the next to be placed */
    size_t line;
    size_t line_end; /* the offset at which the line wraps, if it does */
    Length hyphen;   /* the width of the one that it then ends with, or 0 */
    Length indent;   /* of the line, by its alignment */
    Length pen;      /* from the indent */
} Layout;

/* Fails, naming `call`, unless the style can be laid out and drawn. */
WeftStatus weft_check_style(const char *call, const WeftTextStyle *style);

/* From the top of a line to its baseline. */
float weft_style_ascent(const WeftTextStyle *style);

void weft_layout_start(Layout *layout, const WeftTextStyle *style, const char *text);

/* The same for a string in pieces. The style's font and size set only the lines' height. */
void weft_layout_start_pieces(Layout *layout, const WeftTextStyle *style, const PiecedText *string);

/* Takes all the glyphs of a layout that has just started, and writes the first `capacity`. */
WeftTextMetrics weft_layout_measure(Layout *layout, WeftGlyph *glyphs, size_t capacity);

/* Writes the next glyphs, and returns how many: fewer than `capacity` only at the end. */
size_t weft_layout_take(Layout *layout, WeftGlyph *glyphs, size_t capacity);

#endif
