#include "src/base/printable.h"

#include "src/base/utf8.h"

#include <stdio.h>
#include <string.h>

static bool is_wide_control(uint32_t code) {
    return (code >= 0x80 && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

const char *weft_next_printable(const char *text, char character[PRINTABLE_CHARACTER_BYTES]) {
    size_t length = 0;
    const uint32_t code = weft_decode_utf8(text, &length);
    const bool invalid = code == REPLACEMENT_CHARACTER && strncmp(text, "\xef\xbf\xbd", 3) != 0;
    if (invalid || code < ' ' || code == 0x7f) {
        (void)snprintf(character, PRINTABLE_CHARACTER_BYTES, "\\x%02x", (uint8_t)*text);
        return text + 1;
    }
    if (is_wide_control(code)) {
        (void)snprintf(character, PRINTABLE_CHARACTER_BYTES, "\\u%04x", (uint16_t)code);
    } else {
        memcpy(character, text, length);
        character[length] = '\0';
    }
    return text + length;
}

const char *weft_copy_printable(char *target, size_t capacity, const char *text) {
    size_t used = 0;
    while (*text) {
        char character[PRINTABLE_CHARACTER_BYTES];
        const char *rest = weft_next_printable(text, character);
        const size_t length = strlen(character);
        if (length >= capacity - used) break;
        memcpy(target + used, character, length);
        used += length;
        text = rest;
    }
    target[used] = '\0';
    return text;
}
