/* The little that layout knows about characters. */
#ifndef WEFT_TEXT_UNICODE_H
#define WEFT_TEXT_UNICODE_H

#include "src/base/utf8.h"

enum {
    TAB_SPACES = 4, /* from one tab stop to the next */
    SOFT_HYPHEN = 0xad,
};

/* What is true of a character, combined with |. */
typedef uint8_t Traits;
enum {
    TRAIT_BLANK = 1,        /* draws nothing */
    TRAIT_NO_WIDTH = 2,     /* takes no room */
    TRAIT_HANGS = 4,        /* may reach past the end of a wrapped line */
    TRAIT_BREAK_BEFORE = 8, /* a line may break there, */
    TRAIT_BREAK_AFTER = 16,
    TRAIT_KEEP_BEFORE = 32, /* unless the character on that side forbids it */
    TRAIT_KEEP_AFTER = 64,
};

Traits weft_traits(uint32_t character);

/* Its code in the Mac OS Roman encoding, or -1. */
int weft_mac_roman_code(uint32_t character);

/* Whether a line ends at a character, given the byte after it. */
static inline bool weft_ends_line(uint32_t character, char next) {
    return character == '\n' || (character == '\r' && next != '\n');
}

/* Whether a line may break between two characters. */
static inline bool weft_may_break(Traits before, Traits after) {
    if (after & TRAIT_HANGS) return false;
    if (before & TRAIT_HANGS) return true;
    if ((before & TRAIT_KEEP_AFTER) || (after & TRAIT_KEEP_BEFORE)) return false;
    return (before & TRAIT_BREAK_AFTER) || (after & TRAIT_BREAK_BEFORE);
}

#endif
