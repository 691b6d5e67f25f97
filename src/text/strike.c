#include "src/text/strike.h"

#include "src/base/error.h"
#include "src/base/hash.h"
#include "src/base/pixel.h"
#include "src/sprite/cache.h"
#include "src/sprite/version.h"
#include "src/text/font.h"

/* An animated size asks for specs that never return, so only FIRST_ROOM strikes are active at
 * first. The room grows whenever it proves too small: a retired spec returns, or the oldest strike
 * is still in an open frame. */
enum {
    FIRST_ROOM = 64,
    MAX_RETIRED = 2048,

    /* A font's sprite handles may take this part of the cache's budget. A drawn glyph takes more
     * than twice its handle again, so this never cuts into glyphs that fit. */
    HANDLE_SHARE = 3,
    FEWEST_HANDLES = 256,
};

static void add_newest(StrikeList *list, Strike *strike) {
    strike->older = list->newest;
    strike->newer = NULL;
    *(list->newest ? &list->newest->newer : &list->oldest) = strike;
    list->newest = strike;
    list->count++;
}

static void take_out(StrikeList *list, const Strike *strike) {
    *(strike->older ? &strike->older->newer : &list->oldest) = strike->newer;
    *(strike->newer ? &strike->newer->older : &list->newest) = strike->older;
    list->count--;
}

static bool same_spec(StrikeSpec a, StrikeSpec b) {
    return a.size == b.size && a.outline == b.outline && a.crisp == b.crisp &&
           a.margin == b.margin && a.silhouette == b.silhouette;
}

/* What points to the strike of a spec, or the NULL at the end of its bucket. */
static Strike **find_link(Strikes *strikes, StrikeSpec spec) {
    Strike **link = &strikes->buckets[weft_hash_pair(0, spec.size, spec.outline) % STRIKE_BUCKETS];
    while (*link && !same_spec((*link)->spec, spec)) link = &(*link)->next_in_bucket;
    return link;
}

static void destroy_glyph(const GlyphSprite *glyph) {
    if (!glyph->borrowed) weft_sprite_destroy(glyph->sprite);
}

static void empty_strike(Strikes *strikes, Strike *strike) {
    for (size_t i = 0; i < strike->glyphs.capacity; i++) {
        const GlyphSprite *glyph = weft_table_item(&strike->glyphs, i);
        if (glyph->key != NO_KEY) destroy_glyph(glyph);
    }
    strikes->handles -= strike->glyphs.count;
    weft_free(strike->glyphs.items);
    strike->glyphs = (Table){.item_size = sizeof(GlyphSprite)};
    strike->last_drawn = NULL;
}

void weft_strikes_free(Strikes *strikes) {
    for (size_t i = 0; i < STRIKE_BUCKETS; i++) {
        while (strikes->buckets[i]) {
            Strike *strike = strikes->buckets[i];
            strikes->buckets[i] = strike->next_in_bucket;
            empty_strike(strikes, strike);
            weft_free(strike);
        }
    }
}

static bool is_in_open_frame(const Strike *strike) {
    const Form *form = strike->last_drawn ? strike->last_drawn->forms : NULL;
    while (form && form->pins == 0) form = form->sibling;
    return form != NULL;
}

static void retire(Strikes *strikes, Strike *strike) {
    if (strikes->retired.count == MAX_RETIRED) {
        Strike *forgotten = strikes->retired.oldest;
        take_out(&strikes->retired, forgotten);
        *find_link(strikes, forgotten->spec) = forgotten->next_in_bucket;
        weft_free(forgotten);
    }
    empty_strike(strikes, strike);
    take_out(&strikes->active, strike);
    add_newest(&strikes->retired, strike);
    strike->retired = true;
}

static Strike *make_strike(WeftFont *font, StrikeSpec spec) {
    Strikes *strikes = &font->strikes;
    Strike *strike = weft_allocate(1, sizeof *strike);
    if (!strike) return NULL;
    *strike = (Strike){font, spec, .glyphs = {.item_size = sizeof(GlyphSprite)}};
    if (strikes->active.count >= FIRST_ROOM + strikes->added_room) {
        if (is_in_open_frame(strikes->active.oldest)) {
            strikes->added_room++;
        } else {
            retire(strikes, strikes->active.oldest);
        }
    }
    *find_link(strikes, spec) = strike;
    return strike;
}

Strike *weft_font_strike(WeftFont *font, StrikeSpec spec) {
    Strikes *strikes = &font->strikes;
    Strike *strike = *find_link(strikes, spec);
    if (!strike) {
        strike = make_strike(font, spec);
        if (!strike) return NULL;
    } else if (strike->retired) {
        take_out(&strikes->retired, strike);
        strike->retired = false;
        if (strikes->active.count >= FIRST_ROOM + strikes->added_room) strikes->added_room++;
    } else {
        take_out(&strikes->active, strike);
    }
    add_newest(&strikes->active, strike);
    return strike;
}

/* The cache evicts pixels but not handles. What an open frame draws stays, as it does in the cache.
 * `current` is in use, so it stays active even if it is emptied. */
static void limit_handles(Strike *current) {
    Strikes *strikes = &current->font->strikes;
    const size_t limit =
        FEWEST_HANDLES + current->font->cache->budget / HANDLE_SHARE / sizeof(WeftSprite);
    while (strikes->handles + strikes->active.count >= limit) {
        Strike *oldest = strikes->active.oldest;
        if (is_in_open_frame(oldest)) return;
        if (oldest == current) {
            empty_strike(strikes, current);
            return;
        }
        retire(strikes, oldest);
    }
}

const GlyphSprite *weft_strike_refresh(Strike *strike, uint32_t key) {
    GlyphSprite *old = weft_table_find(&strike->glyphs, key);
    if (old && old->version == weft_sprite_current_version(old->source)) return old;
    if (!old) limit_handles(strike);
    GlyphSprite glyph = {.key = key};
    if (strike->font->kind->make_sprite(strike, &glyph) != WEFT_OK) return NULL;
    if (glyph.source) glyph.version = weft_sprite_current_version(glyph.source);
    if (old) {
        destroy_glyph(old);
        *old = glyph;
        return old;
    }
    const GlyphSprite *added = weft_table_put(&strike->glyphs, &glyph);
    if (!added) destroy_glyph(&glyph);
    strike->font->strikes.handles += added != NULL;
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
