/* TTF, OTF and TTC fonts: scales a face's outlines, and fills them with our rasteriser. */
#include "src/text/truetype.h"

#include "src/base/error.h"
#include "src/base/hash.h"
#include "src/base/pixel.h"
#include "src/text/face.h"
#include "src/text/font.h"

#include <string.h>

enum {
    MAX_FONT_BYTES = 1 << 28
};

typedef struct TrueTypeFont {
    WeftFont base;
    Face *face;
} TrueTypeFont;

static Face *face_of(const WeftFont *font) {
    return ((const TrueTypeFont *)font)->face;
}

static GlyphId find_glyph(const WeftFont *font, uint32_t character) {
    return (GlyphId)weft_face_find_glyph(face_of(font), character);
}

static int advance(const WeftFont *font, GlyphId glyph) {
    return weft_face_advance(face_of(font), glyph);
}

static int kerning(const WeftFont *font, GlyphId first, GlyphId second) {
    return weft_face_kerning(face_of(font), first, second);
}

static int32_t scale_units(const Strike *strike, int units) {
    const int64_t em = strike->font->units_per_em;
    const int64_t product = (int64_t)units * strike->spec.size * (FIXED_ONE / STRIKE_PIXEL);
    const int64_t reach = (int64_t)WEFT_MAX_SIDE * FIXED_ONE;
    return (int32_t)weft_clamp(weft_floor_divide(2 * product + em, 2 * em), -reach, reach);
}

static FixedPoint place_point(const Strike *strike, uint32_t key, FixedPoint units) {
    const int32_t phase = (int32_t)(key % PHASES) * FIXED_ONE / PHASES;
    return (FixedPoint){scale_units(strike, units.x) + phase, scale_units(strike, -units.y)};
}

/* A plain glyph is its own only layer, in white. */
static int count_layers(const Strike *strike, uint32_t key) {
    return weft_max(weft_face_layer_count(face_of(strike->font), (int)(key / PHASES)), 1);
}

typedef struct GlyphLayer {
    Outline outline; /* about the pen; it lasts until the next layer is read */
    WeftColor color;
} GlyphLayer;

static WeftStatus read_layer(const Strike *strike, uint32_t key, int number, GlyphLayer *layer) {
    Face *face = face_of(strike->font);
    ColorLayer source = {(int)(key / PHASES), WEFT_WHITE};
    if (weft_face_layer_count(face, source.glyph) > 0) {
        source = weft_face_layer(face, source.glyph, number);
    }
    Contours contours;
    const WeftStatus status = weft_face_contours(face, source.glyph, &contours);
    if (status != WEFT_OK) return status;
    for (size_t i = 0; i < contours.count; i++) {
        OutlineStep *step = &contours.steps[i];
        step->to = place_point(strike, key, step->to);
        if (step->verb == OUTLINE_MOVE || step->verb == OUTLINE_LINE) continue;
        step->controls[0] = place_point(strike, key, step->controls[0]);
        if (step->verb == OUTLINE_CUBIC) {
            step->controls[1] = place_point(strike, key, step->controls[1]);
        }
    }
    layer->outline = (Outline){.steps = contours.steps,
                               .count = contours.count,
                               .radius = strike->spec.outline * (FIXED_ONE / STRIKE_PIXEL),
                               .smooth = !strike->spec.crisp};
    layer->color = strike->spec.silhouette ? source.color | ~ALPHA_BITS : source.color;
    return WEFT_OK;
}

/* The box of a glyph's sprite, about its pen. */
static WeftStatus measure_glyph(const Strike *strike, uint32_t key, Box *box) {
    *box = (Box){0};
    for (int i = 0, count = count_layers(strike, key); i < count; i++) {
        GlyphLayer layer;
        const WeftStatus status = read_layer(strike, key, i, &layer);
        if (status != WEFT_OK) return status;
        const Box bounds = weft_outline_bounds(&layer.outline);
        if (weft_box_is_empty(bounds)) continue;
        *box = weft_box_is_empty(*box) ? bounds : weft_box_unite(*box, bounds);
    }
    if (strike->spec.margin && !weft_box_is_empty(*box)) {
        *box = (Box){box->left - 1, box->top - 1, box->right + 1, box->bottom + 1};
    }
    return WEFT_OK;
}

static void paint_layer(const WeftImage *image, const uint8_t *coverage, WeftColor color) {
    const uint32_t paint = weft_premultiply(color);
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        uint8_t *pixel = image->rgba + i * 4;
        if (color == WEFT_WHITE && weft_read_rgba(pixel) == ~ALPHA_BITS) {
            pixel[3] = coverage[i];
        } else if (coverage[i] > 0) {
            const uint32_t source = weft_scale_pixel(paint, coverage[i]);
            const uint32_t under =
                weft_scale_pixel(weft_premultiply(weft_read_rgba(pixel)), 255 - (source >> 24));
            weft_write_rgba(pixel, weft_unpremultiply(source + under));
        }
    }
}

static WeftStatus decode_glyph(void *strike, uint32_t key, WeftImage *image) {
    Box box;
    WeftStatus status = measure_glyph(strike, key, &box);
    if (status != WEFT_OK) return status;
    const WeftRect rect = weft_box_to_rect(box);
    status = weft_make_white_image(rect.width, rect.height, image);
    if (status != WEFT_OK) return status;
    uint8_t *coverage = weft_reallocate(NULL, (size_t)rect.width, (size_t)rect.height);
    if (!coverage) return WEFT_ERROR_MEMORY;
    for (int i = 0, count = count_layers(strike, key); i < count && status == WEFT_OK; i++) {
        GlyphLayer layer;
        status = read_layer(strike, key, i, &layer);
        if (status != WEFT_OK || layer.outline.count == 0) continue;
        status = weft_outline_fill(&layer.outline, box, coverage, (size_t)rect.width);
        if (status == WEFT_OK) paint_layer(image, coverage, layer.color);
    }
    weft_free(coverage);
    return status;
}

static WeftStatus make_sprite(Strike *strike, GlyphSprite *glyph) {
    Box box;
    const WeftStatus status = measure_glyph(strike, glyph->key, &box);
    if (status != WEFT_OK || weft_box_is_empty(box)) return status;
    const WeftRect rect = weft_box_to_rect(box);
    const WeftDecoder decoder = {decode_glyph, strike, glyph->key, rect.width, rect.height};
    glyph->offset = (WeftPoint){rect.x, rect.y};
    glyph->sprite = weft_sprite_from_decoder(strike->font->cache, &decoder);
    return glyph->sprite ? WEFT_OK : weft_error_status();
}

static void release(WeftFont *font) {
    weft_face_close(face_of(font));
}

static const FontKind truetype_kind = {find_glyph, advance, kerning, make_sprite, release, true};

/* Takes the file's bytes, also if it fails. */
static WeftFont *open_font(WeftSpriteCache *cache, WeftBytes file, int index, const char *place) {
    Face *face = weft_face_open(file, index);
    TrueTypeFont *font = face ? weft_font_create(cache, &truetype_kind, sizeof *font) : NULL;
    if (!font) {
        weft_face_close(face);
        weft_fail_in(place);
        return NULL;
    }
    const LineMetrics metrics = weft_face_line_metrics(face);
    font->face = face;
    font->base.units_per_em = weft_face_tables(face)->units_per_em;
    font->base.ascent = metrics.ascent;
    font->base.line_height = metrics.line_height;
    font->base.has_colors = weft_face_tables(face)->layers.size > 0;
    font->base.file =
        (FontFile){file.data, file.size, index, (uint32_t)weft_face_tables(face)->glyph_count,
                   weft_hash_bytes((uint64_t)index, file.data, file.size)};
    return &font->base;
}

WeftFont *weft_font_load(WeftSpriteCache *cache, const char *path, int index) {
    if (!cache || !path) {
        weft_fail_null(__func__, cache ? "path" : "cache");
        return NULL;
    }
    WeftBytes file = {0};
    if (weft_read_file(path, MAX_FONT_BYTES, &file) != WEFT_OK) return NULL;
    return open_font(cache, file, index, path);
}

WeftFont *weft_font_from_bytes(WeftSpriteCache *cache, const void *bytes, size_t size, int index,
                               const char *name) {
    if (size > MAX_FONT_BYTES) {
        weft_fail(WEFT_ERROR_LIMIT, "%s: the font is over the limit of %d bytes", name,
                  MAX_FONT_BYTES);
        return NULL;
    }
    uint8_t *copy = weft_reallocate(NULL, size + 1, 1);
    if (!copy) return NULL;
    return open_font(cache, (WeftBytes){memcpy(copy, bytes, size), size}, index, name);
}

WeftFont *weft_font_from_memory(WeftSpriteCache *cache, const void *bytes, size_t size, int index) {
    if (cache && bytes) return weft_font_from_bytes(cache, bytes, size, index, __func__);
    weft_fail_null(__func__, cache ? "bytes" : "cache");
    return NULL;
}

bool weft_is_font_file(WeftBytes file) {
    static const char *const tags[] = {"\0\1\0\0", "OTTO", "true", "ttcf", "wOFF", "wOF2"};
    for (size_t i = 0; file.size >= 12 && i < sizeof tags / sizeof *tags; i++) {
        if (memcmp(file.data, tags[i], 4) == 0) return true;
    }
    return false;
}
