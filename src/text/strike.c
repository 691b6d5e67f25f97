#include "src/text/strike.h"

#include "src/base/error.h"
#include "src/base/pixel.h"
#include "src/text/font.h"

static void destroy_glyph(const GlyphSprite *glyph) {
    if (!glyph->borrowed) weft_sprite_destroy(glyph->sprite);
}

static void destroy_strike(Strike *strike) {
    for (size_t i = 0; i < strike->glyphs.capacity; i++) {
        const GlyphSprite *glyph = weft_table_item(&strike->glyphs, i);
        if (glyph->key != NO_KEY) destroy_glyph(glyph);
    }
    weft_free(strike->glyphs.items);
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

const GlyphSprite *weft_strike_add(Strike *strike, uint32_t key) {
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
