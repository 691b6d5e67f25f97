/* What all fonts share, and what each kind of font supplies. */
#ifndef WEFT_TEXT_FONT_H
#define WEFT_TEXT_FONT_H

#include "src/base/memory.h"
#include "src/text/shaped.h"
#include "src/text/strike.h"
#include "src/text/unicode.h"

#include <weft/shaper.h>

/* A glyph's number in its font. */
typedef uint16_t GlyphId;

enum {
    BOX_GLYPH = 0, /* what every font draws for a character that it lacks */
    MAX_GLYPHS = UINT16_MAX,
    CHARACTER_SLOTS = 2048,
    PAIR_SLOTS = 4096,
    DEPTH_SHIFT = 16, /* in a shaped glyph's `character`, of the number of fallbacks to its font */
    MAX_DEPTH = 0x7fff,
};

/* Lengths are in the font's units. */
typedef struct FontKind {
    GlyphId (*find_glyph)(const WeftFont *font, uint32_t character);
    int (*advance)(const WeftFont *font, GlyphId glyph);
    int (*kerning)(const WeftFont *font, GlyphId first, GlyphId second);

    /* Fills in the rest of a glyph of which only the key is set. */
    WeftStatus (*make_sprite)(Strike *strike, GlyphSprite *glyph);

    /* Frees what the kind has added to the font. */
    void (*release)(WeftFont *font);

    bool scalable; /* it has outlines, and not pixels */
} FontKind;

typedef struct CharacterSlot {
    uint32_t character;
    GlyphId glyph;
    int16_t advance;
    Traits traits;
} CharacterSlot;

typedef struct PairSlot {
    uint32_t pair;
    int amount;
} PairSlot;

/* What a shaper reads. It is zero for a bitmap font. */
typedef struct FontFile {
    const uint8_t *bytes;
    size_t size;
    int index;
    uint32_t glyph_count;
    uint64_t hash; /* of the bytes and the index */
} FontFile;

/* The first member of each kind's own struct. */
struct WeftFont {
    const FontKind *kind;
    WeftSpriteCache *cache;
    WeftFont *fallback;
    size_t references; /* the user's, and one for each font that falls back on this one */
    int units_per_em, ascent, line_height;
    bool has_colors; /* whether a scalable font has glyphs that are not white */
    Strikes strikes;
    Arena scratch; /* holds the last paragraph of spans in a style with this font */

    const WeftShaper *shaper; /* for styles with this font, or NULL */
    ShapedCache *shaped;
    uint64_t revision; /* unique in the cache; renewed with the shaper or the fallback */
    FontFile file;
    const WeftShaper *face_owner; /* the shaper that opened `face`, perhaps another font's */
    void *face;

    /* Recent answers of the kind. Each has one possible slot, so layout never allocates. */
    CharacterSlot characters[CHARACTER_SLOTS];
    PairSlot pairs[PAIR_SLOTS];
};

/* Allocates a kind's struct of `size` bytes, with the metrics left to fill in. */
void *weft_font_create(WeftSpriteCache *cache, const FontKind *kind, size_t size);

void weft_font_fill_slot(const WeftFont *font, uint32_t character, CharacterSlot *slot);

static inline const CharacterSlot *weft_font_slot(WeftFont *font, uint32_t character) {
    CharacterSlot *slot = &font->characters[character % CHARACTER_SLOTS];
    if (slot->character != character) weft_font_fill_slot(font, character, slot);
    return slot;
}

/* A character in the font that draws it. */
typedef struct Match {
    WeftFont *font;
    const CharacterSlot *slot; /* valid until the next look-up */
} Match;

/* In the first of the fallbacks that has it, or else as the first font's box. */
static inline Match weft_font_match(WeftFont *font, uint32_t character) {
    const Match own = {font, weft_font_slot(font, character)};
    if (own.slot->glyph != BOX_GLYPH) return own;
    for (WeftFont *other = font->fallback; other; other = other->fallback) {
        const CharacterSlot *slot = weft_font_slot(other, character);
        if (slot->glyph != BOX_GLYPH) return (Match){other, slot};
    }
    return own;
}

typedef struct FontGlyph {
    WeftFont *font; /* NULL if there is nothing to draw */
    GlyphId glyph;
} FontGlyph;

/* What draws a WeftGlyph's `character`. A shaped glyph that these fonts do not have is a box. */
static inline FontGlyph weft_font_glyph(WeftFont *font, uint32_t character) {
    if (!(character & WEFT_GLYPH_SHAPED)) {
        const Match match = weft_font_match(font, character);
        return (FontGlyph){match.slot->traits & TRAIT_BLANK ? NULL : match.font, match.slot->glyph};
    }
    WeftFont *owner = font->shaper ? font : NULL;
    for (uint32_t depth = character >> DEPTH_SHIFT & MAX_DEPTH; owner && depth > 0; depth--) {
        owner = owner->fallback;
    }
    const GlyphId glyph = (GlyphId)character;
    const bool exists = owner && glyph < owner->file.glyph_count;
    return exists ? (FontGlyph){owner, glyph} : (FontGlyph){font, BOX_GLYPH};
}

/* The font's file as a shaper has opened it, or NULL with the error set. */
void *weft_font_shaper_face(WeftFont *font, const WeftShaper *shaper);

static inline uint32_t weft_pair_key(GlyphId first, GlyphId second) {
    return (uint32_t)first << 16 | second;
}

static inline int weft_font_kerning(WeftFont *font, GlyphId first, GlyphId second) {
    const uint32_t pair = weft_pair_key(first, second);
    PairSlot *slot = &font->pairs[weft_scatter(pair, PAIR_SLOTS)];
    if (slot->pair != pair) *slot = (PairSlot){pair, font->kind->kerning(font, first, second)};
    return slot->amount;
}

#endif
