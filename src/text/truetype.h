/* TTF, OTF and TTC fonts, for callers that have read the file themselves. */
#ifndef WEFT_TEXT_TRUETYPE_H
#define WEFT_TEXT_TRUETYPE_H

#include <weft/text.h>

/* Whether a file starts as one of those, or as a WOFF font does. */
bool weft_is_font_file(WeftBytes file);

/* As weft_font_from_memory, with `name` at the start of its messages. */
WeftFont *weft_font_from_bytes(WeftSpriteCache *cache, const void *bytes, size_t size, int index,
                               const char *name);

#endif
