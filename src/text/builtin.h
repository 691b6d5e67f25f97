/* The glyphs of the built-in font. */
#ifndef WEFT_TEXT_BUILTIN_H
#define WEFT_TEXT_BUILTIN_H

#include <weft/text.h>

enum {
    BUILTIN_ROWS = 9,
    BUILTIN_LEADING = WEFT_BUILTIN_FONT_SIZE - BUILTIN_ROWS, /* above them */
    BUILTIN_PITCH = 80,
};

/* A glyph in the sheet of marks, whose rows are BUILTIN_PITCH apart. It advances by one more than
 * its width. */
typedef struct BuiltinGlyph {
    const char *marks; /* at its corner; '#' is ink */
    WeftRect rect;
} BuiltinGlyph;

/* The glyph of a printable ASCII character, and for any other that of U+FFFD. */
BuiltinGlyph weft_builtin_glyph(uint32_t character);

/* The font with no cache and no sprites: it serves only for layout. NULL with the error set. */
WeftFont *weft_builtin_metrics(void);

#endif
