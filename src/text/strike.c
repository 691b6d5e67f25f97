#include "src/text/strike.h"

#include "src/base/error.h"
#include "src/base/pixel.h"
#include "src/sprite/cache.h"
#include "src/text/font.h"

enum {
    HANDLE_SHARE = 8,     /* a font's sprite handles may take this part of the cache's budget, */
    FEWEST_HANDLES = 256, /* but there may always be this many */
};

static void destroy_glyph(const GlyphSprite *glyph) {
    if (!glyph->borrowed) weft_sprite_destroy(glyph->sprite);
}

static void empty_strike(Strike *strike) {
    for (size_t i = 0; i < strike->glyphs.capacity; i++) {
        const GlyphSprite *glyph = weft_table_item(&strike->glyphs, i);
        if (glyph->key != NO_KEY) destroy_glyph(glyph);
    }
    weft_free(strike->glyphs.items);
    strike->glyphs = (Table){.item_size = sizeof(GlyphSprite)};
}

static void destroy_strike(Strike *strike) {
    empty_strike(strike);
    weft_free(strike);
}

void weft_strikes_free(Strikes *strikes) {
    while (strikes->count > 0) destroy_strike(strikes->list[--strikes->count]);
}

static bool same_look(Look a, Look b) {
    return a.size == b.size && a.outline == b.outline && a.crisp == b.crisp &&
           a.margin == b.margin && a.silhouette == b.silhouette;
}

Strike *weft_font_strike(WeftFont *font, Look look) {
    Strikes *strikes = &font->strikes;
    size_t place = 0;
    while (place < strikes->count && !same_look(strikes->list[place]->look, look)) place++;
    if (place == strikes->count) {
        Strike *made = weft_allocate(1, sizeof *made);
        if (!made) return NULL;
        *made = (Strike){font, look, {.item_size = sizeof(GlyphSprite)}};
        if (place == MAX_STRIKES) destroy_strike(strikes->list[--place]);
        strikes->list[place] = made;
        strikes->count = place + 1;
    }
    Strike *strike = strikes->list[place];
    for (; place > 0; place--) strikes->list[place] = strikes->list[place - 1];
    strikes->list[0] = strike;
    return strike;
}

/* The cache evicts pixels but not handles, so the strikes that were used longest ago give theirs
 * up.
 */
static void limit_handles(const WeftFont *font) {
    const size_t limit = FEWEST_HANDLES + font->cache->budget / HANDLE_SHARE / sizeof(WeftSprite);
    size_t handles = 0;
    for (size_t i = 0; i < font->strikes.count; i++) {
        handles += font->strikes.list[i]->glyphs.count;
        if (handles >= limit) empty_strike(font->strikes.list[i]);
    }
}

const GlyphSprite *weft_strike_add(Strike *strike, uint32_t key) {
    limit_handles(strike->font);
    GlyphSprite glyph = {.key = key};
    if (strike->font->kind->make_sprite(strike, &glyph) != WEFT_OK) return NULL;
    const GlyphSprite *added = weft_table_put(&strike->glyphs, &glyph);
    if (!added) destroy_glyph(&glyph);
    return added;
}

WeftStatus weft_make_white_image(int width, int height, WeftImage *image) {
    const WeftStatus status = weft_check_size("a glyph", width, height);
    if (status != WEFT_OK) return status;
    const size_t count = (size_t)width * (size_t)height;
    image->rgba = weft_reallocate(NULL, count, 4);
    if (!image->rgba) return WEFT_ERROR_MEMORY;
    image->width = width;
    image->height = height;
    for (size_t i = 0; i < count; i++) weft_write_rgba(image->rgba + i * 4, ~ALPHA_BITS);
    return WEFT_OK;
}
