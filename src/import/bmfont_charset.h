/* The characters of a BMFont that is not in Unicode. */
#ifndef WEFT_IMPORT_BMFONT_CHARSET_H
#define WEFT_IMPORT_BMFONT_CHARSET_H

#include "src/import/tree.h"

typedef struct Charset {
    uint32_t characters[256]; /* the code point of each id */
} Charset;

/* The Windows character set that a font's <info> names. False if its ids are code points, or the
 * load fails. */
bool weft_bmfont_charset(const Node *info, Charset *charset);

#endif
