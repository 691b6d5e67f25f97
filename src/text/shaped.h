/* Strings that are laid out through a font's shaper, and the font's cache of them. */
#ifndef WEFT_TEXT_SHAPED_H
#define WEFT_TEXT_SHAPED_H

#include "src/text/piece.h"

typedef struct ShapedText {
    WeftTextMetrics metrics;
    WeftGlyph *glyphs; /* in reading order */
    size_t capacity;
} ShapedText;

typedef struct ShapedCache ShapedCache;

/* For a checked style whose font has a shaper. The result lasts until the next call with that font.
 * NULL means a failure. */
const ShapedText *weft_shape_text(const WeftTextStyle *style, const char *text);

/* The same for a string in pieces, of which one has a font with a shaper. */
const ShapedText *weft_shape_pieces(const WeftTextStyle *style, const PiecedText *string);

void weft_shaped_cache_free(ShapedCache *cache);

#endif
