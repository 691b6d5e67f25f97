/* Fonts whose glyphs are cut from sprites. */
#include "src/base/error.h"
#include "src/base/number.h"
#include "src/text/font.h"

typedef struct CutGlyph {
    WeftSprite *sprite;
    WeftPoint offset; /* from the pen on the baseline */
    int advance;
} CutGlyph;

typedef struct Entry {
    uint32_t key;
    int value;
} Entry;

typedef struct BitmapFont {
    WeftFont base;
    CutGlyph *glyphs; /* the box first */
    size_t glyph_count;
    Table characters; /* of Entry: from a code point to its glyph */
    Table pairs;      /* of Entry: from a pair of glyphs to their kerning */
} BitmapFont;

static const BitmapFont *as_bitmap(const WeftFont *font) {
    return (const BitmapFont *)font;
}

static int value_of(const Table *table, uint32_t key) {
    const Entry *entry = weft_table_find(table, key);
    return entry ? entry->value : 0;
}

static GlyphId find_glyph(const WeftFont *font, uint32_t character) {
    return (GlyphId)value_of(&as_bitmap(font)->characters, character);
}

static int advance(const WeftFont *font, GlyphId glyph) {
    return as_bitmap(font)->glyphs[glyph].advance;
}

static int kerning(const WeftFont *font, GlyphId first, GlyphId second) {
    return value_of(&as_bitmap(font)->pairs, weft_pair_key(first, second));
}

static uint8_t *alpha_at(const WeftImage *image, int x, int y) {
    return image->rgba + ((size_t)y * (size_t)image->width + (size_t)x) * 4 + 3;
}

/* Raises the alpha in a disc, which at radius 1 is the whole 3x3 square, as pixel art wants. */
static void stamp(const WeftImage *image, WeftPoint centre, int radius, uint8_t alpha) {
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            uint8_t *pixel = alpha_at(image, centre.x + x, centre.y + y);
            if (x * x + y * y <= radius * (radius + 1) && *pixel < alpha) *pixel = alpha;
        }
    }
}

/* The sprite in white, widened on every side. */
static WeftSprite *make_silhouette(WeftSpriteCache *cache, WeftSprite *sprite, int radius) {
    const int width = weft_sprite_width(sprite);
    const int height = weft_sprite_height(sprite);
    WeftImage source = {0};
    WeftImage wide = {0};
    WeftSprite *silhouette = NULL;
    if (weft_make_white_image(width, height, &source) == WEFT_OK &&
        weft_make_white_image(width + 2 * radius, height + 2 * radius, &wide) == WEFT_OK &&
        weft_sprite_read(sprite, &(WeftPixels){.data = source.rgba,
                                               .width = width,
                                               .height = height,
                                               .pitch = width * 4,
                                               .format = WEFT_FORMAT_RGBA32}) == WEFT_OK) {
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                const uint8_t alpha = *alpha_at(&source, x, y);
                if (alpha) stamp(&wide, (WeftPoint){x + radius, y + radius}, radius, alpha);
            }
        }
        silhouette = weft_sprite_from_image(cache, &wide);
    }
    weft_image_free(&source);
    weft_image_free(&wide);
    return silhouette;
}

static WeftStatus make_sprite(Strike *strike, GlyphSprite *glyph) {
    const CutGlyph *cut = &as_bitmap(strike->font)->glyphs[glyph->key / PHASES];
    const int radius = strike->spec.outline / STRIKE_PIXEL;
    glyph->offset = (WeftPoint){cut->offset.x - radius, cut->offset.y - radius};
    glyph->borrowed = !cut->sprite || !strike->spec.silhouette;
    glyph->source = glyph->borrowed ? NULL : cut->sprite;
    glyph->sprite =
        glyph->borrowed ? cut->sprite : make_silhouette(strike->font->cache, cut->sprite, radius);
    return glyph->borrowed || glyph->sprite ? WEFT_OK : weft_error_status();
}

static void release(WeftFont *font) {
    const BitmapFont *bitmap = as_bitmap(font);
    for (size_t i = 0; i < bitmap->glyph_count; i++) weft_sprite_destroy(bitmap->glyphs[i].sprite);
    weft_free(bitmap->glyphs);
    weft_free(bitmap->characters.items);
    weft_free(bitmap->pairs.items);
}

static const FontKind bitmap_kind = {find_glyph, advance, kerning, make_sprite, release, false};

/* A hollow box that stands on the baseline. */
static WeftStatus add_box(BitmapFont *font) {
    const int height = weft_max(font->base.ascent * 7 / 8, 3);
    const int width = weft_max(height * 3 / 4, 3);
    const int stroke = weft_max(height / 12, 1);
    WeftImage image = {0};
    if (weft_make_white_image(width, height, &image) != WEFT_OK) return weft_error_status();
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int inset = weft_min(weft_min(x, width - 1 - x), weft_min(y, height - 1 - y));
            if (inset < stroke) *alpha_at(&image, x, y) = 255;
        }
    }
    WeftSprite *box = weft_sprite_from_image(font->base.cache, &image);
    weft_image_free(&image);
    font->glyphs[font->glyph_count++] = (CutGlyph){box, {0, -height}, width + stroke};
    return box ? WEFT_OK : weft_error_status();
}

static bool is_length(int value) {
    return value >= -WEFT_MAX_SIDE && value <= WEFT_MAX_SIDE;
}

static WeftStatus add_glyph(BitmapFont *font, const WeftBitmapGlyph *glyph) {
    if (glyph->character > LAST_CHARACTER) return weft_fail(WEFT_ERROR_ARGUMENT, "no code point");
    if (!is_length(glyph->offset.x) || !is_length(glyph->offset.y) || !is_length(glyph->advance)) {
        return weft_fail(WEFT_ERROR_LIMIT, "its offset or advance is past %d", WEFT_MAX_SIDE);
    }
    CutGlyph cut = {NULL, {glyph->offset.x, glyph->offset.y - font->base.ascent}, glyph->advance};
    if (glyph->rect.width > 0 && glyph->rect.height > 0) {
        if (!glyph->atlas ||
            weft_cache_find(font->base.cache, weft_sprite_id(glyph->atlas)) != glyph->atlas) {
            return weft_fail(WEFT_ERROR_ARGUMENT, "its atlas is NULL, or in another cache");
        }
        cut.sprite = weft_sprite_from_rect(glyph->atlas, glyph->rect);
        if (!cut.sprite) return weft_error_status();
    }
    const Entry entry = {glyph->character, (int)font->glyph_count};
    font->glyphs[font->glyph_count++] = cut;
    return weft_table_put(&font->characters, &entry) ? WEFT_OK : WEFT_ERROR_MEMORY;
}

/* A pair with a character that the font lacks is left out. */
static WeftStatus add_kerning(BitmapFont *font, const WeftKerning *pair) {
    const GlyphId first = find_glyph(&font->base, pair->first);
    const GlyphId second = find_glyph(&font->base, pair->second);
    if (first == BOX_GLYPH || second == BOX_GLYPH) return WEFT_OK;
    if (!is_length(pair->amount)) {
        return weft_fail(WEFT_ERROR_LIMIT, "its kerning is past %d", WEFT_MAX_SIDE);
    }
    const Entry entry = {weft_pair_key(first, second), pair->amount};
    return weft_table_put(&font->pairs, &entry) ? WEFT_OK : WEFT_ERROR_MEMORY;
}

static WeftStatus fail_at(uint32_t character) {
    return weft_fail(weft_error_status(), "character U+%04lX: %s", (unsigned long)character,
                     weft_error());
}

static WeftStatus fill_font(BitmapFont *font, const WeftBitmapFont *description) {
    font->base.units_per_em = description->size;
    font->base.ascent = description->ascent;
    font->base.line_height = description->line_height;
    font->characters.item_size = font->pairs.item_size = sizeof(Entry);
    font->glyphs = weft_allocate(description->glyph_count + 1, sizeof *font->glyphs);
    if (!font->glyphs || add_box(font) != WEFT_OK) return weft_error_status();
    for (size_t i = 0; i < description->glyph_count; i++) {
        const WeftBitmapGlyph *glyph = &description->glyphs[i];
        if (add_glyph(font, glyph) != WEFT_OK) return fail_at(glyph->character);
    }
    for (size_t i = 0; i < description->kerning_count; i++) {
        const WeftKerning *pair = &description->kernings[i];
        if (add_kerning(font, pair) != WEFT_OK) return fail_at(pair->first);
    }
    return WEFT_OK;
}

static WeftStatus check_description(const char *call, const WeftBitmapFont *font) {
    if (!font) return weft_fail_null(call, "description");
    if (font->glyph_count && !font->glyphs) return weft_fail_null(call, "glyphs");
    if (font->kerning_count && !font->kernings) return weft_fail_null(call, "kernings");
    if (font->size < 1 || font->line_height < 1 || !is_length(font->size) ||
        !is_length(font->line_height) || !is_length(font->ascent)) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%s: the size (%d), line height (%d) or ascent (%d) is out of range", call,
                         font->size, font->line_height, font->ascent);
    }
    if (font->glyph_count >= MAX_GLYPHS) {
        return weft_fail(WEFT_ERROR_LIMIT, "%s: more than %d glyphs", call, MAX_GLYPHS - 1);
    }
    return WEFT_OK;
}

WeftFont *weft_font_from_glyphs(WeftSpriteCache *cache, const WeftBitmapFont *description) {
    const WeftStatus status =
        cache ? check_description(__func__, description) : weft_fail_null(__func__, "cache");
    if (status != WEFT_OK) return NULL;
    BitmapFont *font = weft_font_create(cache, &bitmap_kind, sizeof *font);
    if (!font) return NULL;
    if (fill_font(font, description) == WEFT_OK) return &font->base;
    weft_font_destroy(&font->base);
    return NULL;
}
