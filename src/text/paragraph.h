/* Sets a string through a shaper: paragraph.c reads and wraps it, font_choice.c gives each
 * character a font, and runs.c makes a line's glyphs. */
#ifndef WEFT_TEXT_PARAGRAPH_H
#define WEFT_TEXT_PARAGRAPH_H

#include "src/text/length.h"

typedef struct Character {
    size_t offset; /* of its first byte */
    const TextPiece *piece;
    WeftFont *font;
    uint32_t depth; /* the fallbacks from the piece's font to that one */
    Traits traits;
    bool starts_cluster; /* this and `advance` are from shaping the paragraph as one line */
    Length advance;
} Character;

/* The characters up to a line end, and that too. The arrays have `count` items. */
typedef struct Paragraph {
    const WeftTextStyle *style;
    const WeftShaper *shaper;
    uint32_t *codes;
    WeftCharacterClass *classes;
    Character *characters;
    size_t count;
    uint8_t level;
} Paragraph;

typedef struct LineGlyph {
    uint32_t code;  /* as a WeftGlyph's `character` */
    size_t cluster; /* its first character in the paragraph */
    Length advance;
    Length x, y; /* from the pen, and after weft_place_line from the line's start */
} LineGlyph;

/* Zero is an empty line. Free both arrays when done. */
typedef struct ShapedLine {
    LineGlyph *glyphs; /* in reading order */
    size_t count, capacity;
    size_t *order; /* their indices from left to right */
    size_t order_capacity;
    Length pen;     /* the sum of the advances */
    Length hanging; /* the part of it that belongs to spaces at the end of a wrapped line */
    Length width;
} ShapedLine;

/* Whether the shaper can set a piece in one of its fonts. */
static inline bool weft_can_shape(const TextPiece *piece, const WeftFont *font) {
    return piece->font->shaper && font->file.bytes && !piece->is_sprite;
}

/* Gives the characters from `start` up to `end` their fonts. */
WeftStatus weft_choose_fonts(const Paragraph *paragraph, size_t start, size_t end);

/* Has the shaper set a run in a font. */
WeftStatus weft_shape_run(const Paragraph *paragraph, WeftFont *font, const WeftTextRun *run,
                          const WeftRunGlyph **glyphs, size_t *count);

/* Replaces `line` with the characters from `start` up to `end`. */
WeftStatus weft_shape_line(const Paragraph *paragraph, size_t start, size_t end, ShapedLine *line);

/* Puts the glyphs side by side, each run in its own direction. */
WeftStatus weft_place_line(const Paragraph *paragraph, ShapedLine *line);

/* Lays out a whole string. The caller frees the glyphs. */
WeftStatus weft_set_paragraphs(const WeftTextStyle *style, const PiecedText *string,
                               ShapedText *shaped);

#endif
