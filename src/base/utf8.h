/* Decoding UTF-8. */
#ifndef WEFT_BASE_UTF8_H
#define WEFT_BASE_UTF8_H

#include <weft/base.h>

enum {
    REPLACEMENT_CHARACTER = 0xfffd,
    LAST_CHARACTER = 0x10ffff,
};

uint32_t weft_decode_multibyte(const char *text, size_t *offset);

/* The character at `offset`, which moves past it. The longest start of a valid sequence that breaks
 * off, or else one byte, gives one U+FFFD, as Unicode recommends. */
static inline uint32_t weft_decode_utf8(const char *text, size_t *offset) {
    const uint8_t first = (uint8_t)text[*offset];
    if (first >= 0x80) return weft_decode_multibyte(text, offset);
    ++*offset;
    return first;
}

#endif
