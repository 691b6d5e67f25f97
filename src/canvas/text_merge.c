#include "src/canvas/text_merge.h"

#include "src/canvas/canvas.h"
#include "src/sprite/form.h"
#include "src/text/font.h"

#include <weft/state.h>

#include <math.h>

enum {
    LARGEST_SIZE = 48, /* pixels: larger glyphs gain little, and take much memory */
    MOST_BYTES = 16 << 20,
    FARTHEST_ORIGIN = 1 << 20, /* within which floats hold every glyph's place exactly */
};

/* Whether glyphs are white outlines, which never change. */
static bool has_plain_fonts(const WeftFont *font) {
    while (font && font->kind->scalable && !font->has_colors) font = font->fallback;
    return !font;
}

/* Whether each glyph would be drawn as runs, and only tinted and blended. With damage
 * tracking, steady text is not drawn again anyway. */
static bool draws_runs(WeftCanvas *canvas) {
    const State *state = &canvas->state;
    const WeftFormat format = canvas->target.format;
    return !canvas->renderer.tracks_damage &&
           (format == WEFT_FORMAT_XRGB8888 || format == WEFT_FORMAT_ARGB8888) && !state->paint &&
           !weft_filter_is_bilinear(state->filter) && weft_state_effects(canvas) &&
           weft_effects_only_blend(state->effects) && state->encoder.encoding == ENCODING_RUNS;
}

/* The pixel of the target that upright text starts on. False for any other text. */
static bool find_origin(const WeftCanvas *canvas, const TextPass *pass, WeftPoint *origin) {
    const WeftTransform to = weft_text_placement(canvas, pass->origin);
    const WeftRect viewport = canvas->state.viewport;
    const double reach = fabs((double)to.tx) + fabs((double)to.ty) + fabs((double)viewport.x) +
                         fabs((double)viewport.y);
    if (!weft_is_finite(reach + to.a + to.b + to.c + to.d) || reach > FARTHEST_ORIGIN) return false;
    *origin = (WeftPoint){weft_snap(to.tx) + viewport.x, weft_snap(to.ty) + viewport.y};
    return to.a > 0 && to.a == to.d && to.b == 0 && to.c == 0;
}

/* A hash of all that decides the layers. A font's revision would not do: the canvas may outlive
 * the font's cache. */
static uint64_t key_of(const State *state, const TextInput *input, const TextPass *pass) {
    const WeftTextStyle *style = input->style;
    const float lengths[] = {style->size,         style->width,        style->letter_spacing,
                             style->line_spacing, pass->outline_width, state->transform.a};
    uint64_t key =
        weft_hash_pair(state->encoder.key, (int32_t)style->align, style->wrap * 2 + style->crisp);
    key = weft_hash(weft_hash(key, weft_state_tint(state, pass->color)),
                    (uintptr_t)style->font->shaper);
    for (const WeftFont *font = style->font; font; font = font->fallback) {
        key = weft_hash(key, font->file.hash);
    }
    return weft_hash_bytes(weft_hash_bytes(key, lengths, sizeof lengths), input->text,
                           strlen(input->text));
}

typedef struct Merger {
    TextLayers layers;
    WeftPoint origin;
    bool impossible;
} Merger;

static void add_pixels(Merger *merger, const Image *glyph, WeftPoint corner) {
    TextLayers *layers = &merger->layers;
    const ptrdiff_t width = weft_box_width(layers->box);
    const ptrdiff_t area = width * weft_box_height(layers->box);
    for (int y = 0; y < glyph->height; y++) {
        const uint32_t *from = (const void *)weft_image_at(glyph, 0, y);
        uint8_t *to = layers->coverage + (corner.y + y) * width + corner.x;
        for (int x = 0; x < glyph->width; x++) {
            if (from[x] == 0) continue;
            int layer = 0;
            while (layer < TEXT_LAYERS && to[layer * area + x] != 0) layer++;
            merger->impossible |= layer == TEXT_LAYERS;
            if (merger->impossible) return;
            to[layer * area + x] = (uint8_t)(from[x] >> 24);
            layers->count = weft_max(layers->count, layer + 1);
        }
    }
}

static void merge_glyph(void *user, WeftCanvas *canvas, WeftSprite *sprite, WeftVector at) {
    Merger *merger = user;
    const Box box = merger->layers.box;
    const Position place = weft_map_point(&canvas->state.geometry.transform, at.x, at.y);
    const WeftPoint corner = {weft_snap(place.x) - merger->origin.x,
                              weft_snap(place.y) - merger->origin.y};
    const Box own = {corner.x, corner.y, corner.x + sprite->width, corner.y + sprite->height};
    merger->impossible |=
        canvas->state.transform_kind != TRANSFORM_TRANSLATION || !weft_box_covers(box, own);
    if (merger->impossible) return;
    Form *form = weft_sprite_pin_step(sprite, WEFT_ZOOM_NORMAL, NULL);
    if (!form) {
        weft_canvas_keep_error(canvas);
        return;
    }
    add_pixels(merger, &form->as.image, (WeftPoint){corner.x - box.left, corner.y - box.top});
    weft_form_unpin_step(form);
}

static void merge(WeftCanvas *canvas, const TextInput *input, const TextPass *pass,
                  WeftPoint origin, uint64_t key) {
    Box box = {0};
    weft_text_bound_pass(canvas, input, pass, &box);
    Merger merger = {.layers = {weft_box_move(box, -origin.x, -origin.y),
                                .tint = weft_state_tint(&canvas->state, pass->color)},
                     .origin = origin};
    if (weft_text_cache_reserve(&canvas->texts, &merger.layers)) {
        weft_text_visit_pass(canvas, input, pass, (GlyphVisitor){merge_glyph, &merger});
    }
    if (merger.impossible) merger.layers.count = 0;
    if (canvas->failure != WEFT_OK) return;
    weft_text_cache_add(&canvas->texts, key, &merger.layers, canvas->state.encoder.run_length);
}

static void record_layers(WeftCanvas *canvas, const MergedText *text, WeftPoint origin) {
    const State *state = &canvas->state;
    Box box = weft_box_move(text->box, origin.x, origin.y);
    for (int i = 0; i < text->layers; i++) {
        box.right = box.left + text->runs[i]->reach;
        if (!weft_record_meets_clip(canvas, box)) continue;
        const Op op = {.box = weft_small_box(weft_box_intersect(box, state->geometry.clip)),
                       .x = box.left,
                       .y = box.top,
                       .color = WEFT_WHITE,
                       .index = WEFT_NO_INDEX,
                       .kind = OP_RUNS,
                       .effects = state->effects,
                       .subject.runs = text->runs[i]};
        weft_record_op(canvas, &op, 0);
    }
}

/* The cache takes no more than a copy of the target would. */
static bool start_cache(WeftCanvas *canvas) {
    const size_t bytes = (size_t)canvas->target.width * (size_t)canvas->target.height * 4;
    return weft_canvas_accept(canvas,
                              weft_text_cache_start(&canvas->texts, canvas->frames,
                                                    bytes < MOST_BYTES ? bytes : MOST_BYTES));
}

void weft_text_draw_merged(WeftCanvas *canvas, const TextInput *input, const TextPass *pass) {
    if (input->text && pass->color >> 24 == 0) return;
    const double size =
        (input->style->size + 2.0 * pass->outline_width) * canvas->state.transform.a;
    WeftPoint origin;
    if (!input->text || size > LARGEST_SIZE || !has_plain_fonts(input->style->font) ||
        !draws_runs(canvas) || !find_origin(canvas, pass, &origin) || !start_cache(canvas)) {
        weft_text_draw_pass(canvas, input, pass);
        return;
    }
    const uint64_t key = key_of(&canvas->state, input, pass);
    const MergedText *merged = weft_text_cache_find(&canvas->texts, key);
    const size_t first = canvas->list.count;
    if (merged && merged->layers > 0) {
        record_layers(canvas, merged, origin);
    } else {
        weft_text_draw_pass(canvas, input, pass);
    }
    if (canvas->list.count == first) return;
    canvas->texts.demand += (size_t)(2 * size * size + 64) * strlen(input->text);
    if (!merged && weft_text_cache_note(&canvas->texts, key)) {
        merge(canvas, input, pass, origin, key);
    }
}
