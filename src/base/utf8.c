#include "src/base/utf8.h"

uint32_t weft_decode_multibyte(const char *text, size_t *offset) {
    const uint8_t first = (uint8_t)text[(*offset)++];
    if (first < 0xc2 || first > 0xf4) return REPLACEMENT_CHARACTER;
    const int following = 1 + (first >= 0xe0) + (first >= 0xf0);

    /* The second byte's range shuts out overlong forms, surrogates and what lies past U+10FFFF. */
    uint8_t low = 0x80;
    uint8_t high = 0xbf;
    if (first == 0xe0) low = 0xa0;
    if (first == 0xed) high = 0x9f;
    if (first == 0xf0) low = 0x90;
    if (first == 0xf4) high = 0x8f;

    uint32_t character = first & 0x3fU >> following;
    for (int i = 0; i < following; i++) {
        const uint8_t next = (uint8_t)text[*offset];
        if (next < low || next > high) return REPLACEMENT_CHARACTER;
        character = character << 6 | (next & 0x3fU);
        ++*offset;
        low = 0x80;
        high = 0xbf;
    }
    return character;
}
