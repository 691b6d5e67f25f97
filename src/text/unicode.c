#include "src/text/unicode.h"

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

int weft_mac_roman_code(uint32_t character) {
    static const uint16_t upper_half[128] = {
        0x00c4, 0x00c5, 0x00c7, 0x00c9, 0x00d1, 0x00d6, 0x00dc, 0x00e1, 0x00e0, 0x00e2, 0x00e4,
        0x00e3, 0x00e5, 0x00e7, 0x00e9, 0x00e8, 0x00ea, 0x00eb, 0x00ed, 0x00ec, 0x00ee, 0x00ef,
        0x00f1, 0x00f3, 0x00f2, 0x00f4, 0x00f6, 0x00f5, 0x00fa, 0x00f9, 0x00fb, 0x00fc, 0x2020,
        0x00b0, 0x00a2, 0x00a3, 0x00a7, 0x2022, 0x00b6, 0x00df, 0x00ae, 0x00a9, 0x2122, 0x00b4,
        0x00a8, 0x2260, 0x00c6, 0x00d8, 0x221e, 0x00b1, 0x2264, 0x2265, 0x00a5, 0x00b5, 0x2202,
        0x2211, 0x220f, 0x03c0, 0x222b, 0x00aa, 0x00ba, 0x03a9, 0x00e6, 0x00f8, 0x00bf, 0x00a1,
        0x00ac, 0x221a, 0x0192, 0x2248, 0x2206, 0x00ab, 0x00bb, 0x2026, 0x00a0, 0x00c0, 0x00c3,
        0x00d5, 0x0152, 0x0153, 0x2013, 0x2014, 0x201c, 0x201d, 0x2018, 0x2019, 0x00f7, 0x25ca,
        0x00ff, 0x0178, 0x2044, 0x20ac, 0x2039, 0x203a, 0xfb01, 0xfb02, 0x2021, 0x00b7, 0x201a,
        0x201e, 0x2030, 0x00c2, 0x00ca, 0x00c1, 0x00cb, 0x00c8, 0x00cd, 0x00ce, 0x00cf, 0x00cc,
        0x00d3, 0x00d4, 0xf8ff, 0x00d2, 0x00da, 0x00db, 0x00d9, 0x0131, 0x02c6, 0x02dc, 0x00af,
        0x02d8, 0x02d9, 0x02da, 0x00b8, 0x02dd, 0x02db, 0x02c7};
    if (character < 128) return (int)character;
    for (int i = 0; character <= UINT16_MAX && i < 128; i++) {
        if (upper_half[i] == character) return 128 + i;
    }
    return -1;
}
