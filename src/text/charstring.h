/* Rewrites a CFF glyph into the part of the Type 2 language that stb_truetype runs. It gives up on
 * a glyph with arithmetic or `dotsection`, and ignores an accented one made by `endchar`. */
#ifndef WEFT_TEXT_CHARSTRING_H
#define WEFT_TEXT_CHARSTRING_H

#include "src/text/slice.h"

/* CFF INDEX structures. */
typedef struct Subroutines {
    Slice local, global;
} Subroutines;

/* Zero is empty, and `bytes` is for weft_free. Its room is kept from one glyph to the next. */
typedef struct Charstring {
    uint8_t *bytes; /* an INDEX of one charstring, which has only numbers and path operators */
    size_t size, capacity;

    /* Whether two other glyphs follow, by their codes in Adobe's standard encoding. */
    bool accented;
    int base, accent;
    int accent_x, accent_y;
} Charstring;

WeftStatus weft_charstring_simplify(Slice source, Subroutines subroutines, Charstring *simple);

/* An item of an INDEX; empty if there is none. */
Slice weft_cff_item(Slice index, int number);

/* The glyph with the name of a standard code, or 0. An empty charset is the predefined one. */
int weft_cff_standard_glyph(Slice charset, int glyph_count, int code);

#endif
