#include "src/text/unicode.h"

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

enum {
    INVISIBLE = TRAIT_BLANK | TRAIT_NO_WIDTH,
    GLUED = TRAIT_KEEP_BEFORE | TRAIT_KEEP_AFTER,
    SPACE = TRAIT_BLANK | TRAIT_HANGS,
    IDEOGRAPH = TRAIT_BREAK_BEFORE | TRAIT_BREAK_AFTER,
};

/* The first match counts. */
static const struct {
    const char *characters;
    Traits traits;
} lists[] = {
    {" \t\xe3\x80\x80", SPACE},
    {"-‐–—", TRAIT_KEEP_BEFORE | TRAIT_BREAK_AFTER},
    {"([{‘“", TRAIT_KEEP_AFTER},
    {")]},.:;!?%’”…", TRAIT_KEEP_BEFORE},
    {"〈《「『【〔〖（［｛", IDEOGRAPH | TRAIT_KEEP_AFTER},
    {"〉》」』】〕〗）］｝、。，．：；！？％・々ー～", IDEOGRAPH | TRAIT_KEEP_BEFORE},
};

static const struct {
    uint32_t first, last;
    Traits traits;
} ranges[] = {
    {0x0000, 0x001f, INVISIBLE | TRAIT_KEEP_BEFORE}, /* controls */
    {0x007f, 0x009f, INVISIBLE | TRAIT_KEEP_BEFORE},
    {0x00a0, 0x00a0, TRAIT_BLANK | GLUED},           /* no-break space */
    {0x00ad, 0x00ad, INVISIBLE | TRAIT_KEEP_BEFORE}, /* soft hyphen */
    {0x0300, 0x036f, TRAIT_KEEP_BEFORE},             /* combining marks */
    {0x2007, 0x2007, TRAIT_BLANK | GLUED},           /* figure space */
    {0x2000, 0x200a, SPACE},
    {0x200b, 0x200b, INVISIBLE | SPACE},   /* zero-width space */
    {0x200c, 0x200f, INVISIBLE | GLUED},   /* joiners and direction marks */
    {0x202f, 0x202f, TRAIT_BLANK | GLUED}, /* narrow no-break space */
    {0x2060, 0x2060, INVISIBLE | GLUED},   /* word joiner */
    {0x2e80, 0x9fff, IDEOGRAPH},           /* radicals, kana and Han */
    {0xf900, 0xfaff, IDEOGRAPH},
    {0xfe00, 0xfe0f, INVISIBLE | TRAIT_KEEP_BEFORE}, /* variation selectors */
    {0xfeff, 0xfeff, INVISIBLE | GLUED},             /* byte-order mark */
    {0xff01, 0xff9f, IDEOGRAPH},                     /* full-width forms */
    {0x20000, 0x3ffff, IDEOGRAPH},
};

static bool is_among(uint32_t character, const char *characters) {
    for (size_t offset = 0; characters[offset];) {
        if (weft_decode_utf8(characters, &offset) == character) return true;
    }
    return false;
}

Traits weft_traits(uint32_t character) {
    if (character >= 0x4e00 && character <= 0x9fff) return IDEOGRAPH; /* most of Chinese */
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        if (is_among(character, lists[i].characters)) return lists[i].traits;
    }
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (character >= ranges[i].first && character <= ranges[i].last) return ranges[i].traits;
    }
    return 0;
}
