#include "src/text/shaped.h"

#include "src/base/hash.h"
#include "src/text/paragraph.h"

#include <string.h>

enum {
    BUCKETS = 4096,
    BUDGET_BYTES = 8 << 20,
};

/* All that decides a layout, apart from the string. It has no padding. */
typedef struct Key {
    uint64_t pieces; /* a hash of their ends, sizes and fonts */
    uint64_t length;
    Length size, width, letter_spacing, line_spacing;
    uint32_t align;
    uint16_t wrap, crisp;
} Key;

typedef struct Entry Entry;

struct Entry {
    Entry *next;
    Key key;
    bool reused; /* since the last sweep */
    ShapedText shaped;
    char text[];
};

struct ShapedCache {
    Entry *buckets[BUCKETS];
    size_t bytes;
};

static uint64_t hash_piece(uint64_t hash, const TextPiece *piece) {
    hash = weft_hash(weft_hash(hash, piece->end), (uint64_t)to_length(piece->size));
    if (piece->is_sprite) hash = weft_hash(hash, ~(uint64_t)to_length(piece->sprite_width));
    for (const WeftFont *font = piece->font; font; font = font->fallback) {
        hash = weft_hash(hash, font->revision);
    }
    return hash;
}

static Key key_of(const WeftTextStyle *style, const PiecedText *string) {
    Key key = {.length = strlen(string->text),
               .size = to_length(style->size),
               .width = to_length(style->width),
               .letter_spacing = to_step(style->letter_spacing),
               .line_spacing = to_step(style->line_spacing),
               .align = style->align,
               .wrap = style->wrap,
               .crisp = style->crisp};
    for (size_t i = 0; i < string->count; i++) {
        key.pieces = hash_piece(key.pieces, &string->pieces[i]);
    }
    return key;
}

static size_t bytes_of(const Entry *entry) {
    return sizeof *entry + (size_t)entry->key.length + entry->shaped.capacity * sizeof(WeftGlyph);
}

/* Keeps up to `room` bytes of the entries that were used again since the last sweep. */
static void sweep(ShapedCache *cache, size_t room) {
    cache->bytes = 0;
    for (size_t i = 0; i < BUCKETS; i++) {
        for (Entry **link = &cache->buckets[i]; *link;) {
            Entry *entry = *link;
            if (entry->reused && cache->bytes + bytes_of(entry) <= room) {
                cache->bytes += bytes_of(entry);
                entry->reused = false;
                link = &entry->next;
            } else {
                *link = entry->next;
                weft_free(entry->shaped.glyphs);
                weft_free(entry);
            }
        }
    }
}

static Entry *make_entry(const WeftTextStyle *style, const PiecedText *string, const Key *key) {
    Entry *entry = weft_allocate(1, sizeof *entry + (size_t)key->length);
    if (!entry) return NULL;
    entry->key = *key;
    memcpy(entry->text, string->text, (size_t)key->length);
    if (weft_set_paragraphs(style, string, &entry->shaped) == WEFT_OK) return entry;
    weft_free(entry);
    return NULL;
}

const ShapedText *weft_shape_pieces(const WeftTextStyle *style, const PiecedText *string) {
    const char *text = string->text;
    WeftFont *font = style->font;
    if (!font->shaped) font->shaped = weft_allocate(1, sizeof *font->shaped);
    ShapedCache *cache = font->shaped;
    if (!cache) return NULL;
    const Key key = key_of(style, string);
    const size_t length = (size_t)key.length;
    const uint64_t hash = weft_hash_bytes(weft_hash_bytes(0, &key, sizeof key), text, length);
    Entry **bucket = &cache->buckets[hash % BUCKETS];
    for (Entry *entry = *bucket; entry; entry = entry->next) {
        if (memcmp(&entry->key, &key, sizeof key) == 0 && memcmp(entry->text, text, length) == 0) {
            entry->reused = true;
            return &entry->shaped;
        }
    }
    Entry *entry = make_entry(style, string, &key);
    if (!entry) return NULL;
    if (cache->bytes > BUDGET_BYTES) sweep(cache, BUDGET_BYTES - BUDGET_BYTES / 4);
    cache->bytes += bytes_of(entry);
    entry->next = *bucket;
    *bucket = entry;
    return &entry->shaped;
}

const ShapedText *weft_shape_text(const WeftTextStyle *style, const char *text) {
    TextPiece whole = {.font = style->font, .size = style->size};
    return weft_shape_pieces(style, &(PiecedText){text, &whole, 1, style->font->shaper});
}

void weft_shaped_cache_free(ShapedCache *cache) {
    if (cache) sweep(cache, 0);
    weft_free(cache);
}
