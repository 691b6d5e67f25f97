#include "src/text/font.h"

#include "src/base/error.h"
#include "src/sprite/cache.h"

static void revise(WeftFont *font) {
    font->revision = ++font->cache->versions;
}

void *weft_font_create(WeftSpriteCache *cache, const FontKind *kind, size_t size) {
    WeftFont *font = weft_allocate(1, size);
    if (!font) return NULL;
    font->kind = kind;
    font->cache = cache;
    font->references = 1;
    if (cache) revise(font); /* the font of labels has none */
    /* A zeroed slot is a wrong answer only where character 0 looks for it, and two boxes do have
     * no kerning. */
    font->characters[0].character = 1;
    return font;
}

void weft_font_fill_slot(const WeftFont *font, uint32_t character, CharacterSlot *slot) {
    const Traits traits = weft_traits(character);
    const bool may_exist = character <= LAST_CHARACTER && !(traits & TRAIT_NO_WIDTH);
    GlyphId glyph = may_exist ? font->kind->find_glyph(font, character) : BOX_GLYPH;
    if (glyph == BOX_GLYPH && may_exist && (traits & TRAIT_BLANK) && character <= 0xff) {
        glyph = font->kind->find_glyph(font, ' '); /* for a tab or a no-break space */
    }
    const int advance = traits & TRAIT_NO_WIDTH ? 0 : font->kind->advance(font, glyph);
    *slot = (CharacterSlot){character, glyph, (int16_t)advance, traits};
}

static void close_face(WeftFont *font) {
    if (font->face) font->face_owner->close(font->face);
}

void *weft_font_shaper_face(WeftFont *font, const WeftShaper *shaper) {
    if (font->face && font->face_owner == shaper) return font->face;
    close_face(font);
    font->face_owner = shaper;
    font->face = shaper->open(font->file.bytes, font->file.size, font->file.index);
    return font->face;
}

WeftStatus weft_font_set_shaper(WeftFont *font, const WeftShaper *shaper) {
    if (!font) return weft_fail_null(__func__, "font");
    if (shaper && !(shaper->classify && shaper->open && shaper->close && shaper->shape)) {
        return weft_fail_null(__func__, "a function of the shaper");
    }
    if (shaper != font->shaper) revise(font);
    font->shaper = shaper;
    return WEFT_OK;
}

void weft_font_destroy(WeftFont *font) {
    while (font && --font->references == 0) {
        WeftFont *fallback = font->fallback;
        weft_strikes_free(&font->strikes);
        weft_shaped_cache_free(font->shaped);
        weft_arena_free(&font->scratch);
        close_face(font);
        font->kind->release(font);
        weft_free(font);
        font = fallback;
    }
}

WeftStatus weft_font_set_fallback(WeftFont *font, WeftFont *fallback) {
    if (!font) return weft_fail_null(__func__, "font");
    if (fallback && fallback->cache != font->cache) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the fonts have different caches", __func__);
    }
    for (const WeftFont *other = fallback; other; other = other->fallback) {
        if (other == font) {
            return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the font would fall back on itself",
                             __func__);
        }
    }
    if (fallback) fallback->references++;
    weft_font_destroy(font->fallback);
    font->fallback = fallback;
    revise(font);
    return WEFT_OK;
}

WeftTextStyle weft_text_style(WeftFont *font) {
    const bool has_own_size = font && !font->kind->scalable;
    return (WeftTextStyle){
        .font = font, .size = has_own_size ? (float)font->units_per_em : 16, .color = WEFT_WHITE};
}
