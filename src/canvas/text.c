/* The calls that draw text, and how its shadow, outline and letters combine. */
#include "src/base/pixel.h"
#include "src/canvas/areas.h"
#include "src/canvas/text_merge.h"
#include "src/text/layout.h"

#include <weft/state.h>

#include <string.h>

typedef struct TextPasses {
    TextPass shadow, outline, letters;
} TextPasses;

/* Translucent letters would show the outline and shadow that lie under them, so those two are drawn
 * as one underlay with the letters cut out. All three passes first go into the underlay in a
 * channel each, which leaves there how much of each would show if the letters were opaque. */
enum {
    SHADOW_SHIFT = 16,
    OUTLINE_SHIFT = 8,
    LETTERS_SHIFT = 0,
};

typedef struct Underlay {
    Image image;
    uint32_t pixels[];
} Underlay;

static TextPass in_channel(TextPass pass, int shift) {
    pass.color = (pass.color & ALPHA_BITS) | 255U << shift;
    pass.silhouette = true;
    return pass;
}

/* The canvas that draws a canvas's underlays, in a frame on this one. It has the same blitter if it
 * can, so that glyphs are encoded once. */
static WeftCanvas *begin_underlay(WeftCanvas *canvas, Underlay *underlay) {
    const Image *image = &underlay->image;
    const WeftPixels pixels = {underlay->pixels, image->width, image->height, image->pitch,
                               .format = WEFT_FORMAT_ARGB8888};
    memset(underlay->pixels, 0, (size_t)image->pitch * (size_t)image->height);
    const WeftCanvasOptions options = {.blitter = "optimized", .threads = 1};
    if (!canvas->text_canvas) canvas->text_canvas = weft_canvas_create(&pixels, &options);
    WeftCanvas *target = canvas->text_canvas;
    const Blitter *blitter = &canvas->renderer.blitter;
    const bool begun =
        target && weft_canvas_set_target(target, &pixels) == WEFT_OK &&
        (blitter->indexed || weft_canvas_set_blitter(target, blitter->face) == WEFT_OK) &&
        weft_begin(target) == WEFT_OK;
    return begun ? target : NULL;
}

static WeftStatus draw_channels(WeftCanvas *canvas, const TextInput *input,
                                const TextPasses *passes, Box box, Underlay *underlay) {
    WeftCanvas *target = begin_underlay(canvas, underlay);
    if (!target) return weft_error_status();
    const WeftRect viewport = canvas->state.viewport;
    weft_set_viewport(target, (WeftRect){weft_within_reach((int64_t)viewport.x - box.left),
                                         weft_within_reach((int64_t)viewport.y - box.top),
                                         viewport.width, viewport.height});
    weft_set_transform(target, canvas->state.transform);
    weft_set_filter(target, canvas->state.filter);
    TextPass letters = passes->letters;
    letters.color = WEFT_WHITE;
    const TextPass channels[] = {in_channel(passes->shadow, SHADOW_SHIFT),
                                 in_channel(passes->outline, OUTLINE_SHIFT),
                                 in_channel(letters, LETTERS_SHIFT)};
    for (size_t i = 0; i < 3; i++) weft_text_draw_pass(target, input, &channels[i]);
    return weft_end(target);
}

/* Turns the channels into colours. Where the letters' edges will hide part of the underlay a second
 * time, it is made that much stronger, so that no background shows between letter and outline. */
static void color_underlay(Underlay *underlay, const TextPasses *passes, uint32_t letters_alpha) {
    const uint32_t shadow_color = passes->shadow.color | ALPHA_BITS;
    const uint32_t outline_color = passes->outline.color | ALPHA_BITS;
    const size_t count = (size_t)underlay->image.width * (size_t)underlay->image.height;
    for (uint32_t *pixel = underlay->pixels; pixel < underlay->pixels + count; pixel++) {
        if (*pixel == 0) continue;
        uint32_t shadow = *pixel >> SHADOW_SHIFT & 255;
        uint32_t outline = *pixel >> OUTLINE_SHIFT & 255;
        const uint32_t letters = *pixel >> LETTERS_SHIFT & 255;
        if (letters > 0 && letters < 255) {
            const uint32_t passed = 255 - weft_mul(letters, letters_alpha);
            shadow = (shadow * 255 + passed / 2) / passed;
            outline = (outline * 255 + passed / 2) / passed;
        }
        if (outline > 255) outline = 255;
        if (shadow > 255 - outline) shadow = 255 - outline;
        *pixel = weft_scale_pixel(outline_color, outline) + weft_scale_pixel(shadow_color, shadow);
    }
}

static void record_underlay(WeftCanvas *canvas, const Underlay *underlay, Box box) {
    const Image *image = &underlay->image;
    const WeftTransform identity = weft_transform_identity();
    const Quad quad = weft_map_edges(
        &identity, (Edges){(float)box.left, (float)box.top, (float)box.right, (float)box.bottom});
    Warp warp = {.image = image, .crop = {0, 0, image->width, image->height}};
    const Box bounds = weft_warp_quad(&warp, &quad);
    const size_t hashed =
        canvas->renderer.tracks_damage ? (size_t)image->pitch * (size_t)image->height : 0;
    weft_record_warp(canvas, &warp, bounds, canvas->state.tint,
                     weft_hash_bytes((uint64_t)image->width, underlay->pixels, hashed));
}

/* The underlay is cut to the target and not to the clip, so that a clip cannot change its pixels.
 */
static void draw_cut_out(WeftCanvas *canvas, const TextInput *input, const TextPasses *passes,
                         uint32_t letters_alpha) {
    Box box = {0};
    weft_text_bound_pass(canvas, input, &passes->shadow, &box);
    weft_text_bound_pass(canvas, input, &passes->outline, &box);
    box = weft_box_intersect(box, (Box){0, 0, canvas->target.width, canvas->target.height});
    if (!weft_record_meets_clip(canvas, box)) return;
    const int width = weft_box_width(box);
    const int height = weft_box_height(box);
    Underlay *underlay =
        weft_record_bytes(canvas, sizeof *underlay + (size_t)width * (size_t)height * 4);
    if (!underlay) return;
    underlay->image = (Image){.pixels = (const uint8_t *)underlay->pixels,
                              .pitch = width * 4,
                              .width = width,
                              .height = height};
    if (!weft_canvas_accept(canvas, draw_channels(canvas, input, passes, box, underlay))) return;
    color_underlay(underlay, passes, letters_alpha);
    record_underlay(canvas, underlay, box);
}

/* Of all the spans, shown or not, so that the outline keeps its look as more of them are shown. */
static uint32_t least_alpha(const TextInput *input) {
    if (!input->rich) return input->style->color >> 24;
    uint32_t least = 255;
    for (size_t i = 0; i < input->rich->span_count; i++) {
        const WeftTextSpan *span = &input->rich->spans[i];
        const uint32_t alpha = weft_text_span_style(input->style, span).color >> 24;
        if (span->text && alpha < least) least = alpha;
    }
    return least;
}

static void draw_input(WeftCanvas *canvas, const TextInput *input, WeftVector origin) {
    const WeftTextStyle *style = input->style;
    const float width = style->outline_width;
    const TextPasses passes = {
        .shadow = {weft_vector_add(origin, style->shadow_offset), style->shadow_color, width, true},
        .outline = {origin, width > 0 ? style->outline_color : 0, width, true},
        .letters = {origin, style->color, 0, false}};
    const uint32_t letters_alpha = weft_mul(least_alpha(input), weft_get_tint(canvas) >> 24);
    const Paint *paint = canvas->state.paint;
    if (passes.outline.color >> 24 && (letters_alpha < 255 || (paint && !paint->opaque))) {
        draw_cut_out(canvas, input, &passes, letters_alpha);
    } else {
        weft_text_draw_merged(canvas, input, &passes.shadow);
        weft_text_draw_merged(canvas, input, &passes.outline);
    }
    const size_t first = canvas->list.count;
    weft_text_draw_merged(canvas, input, &passes.letters);
    weft_paint_commands(canvas, first);
}

/* `missing` names an argument that is NULL, if there is one. */
static bool start_call(WeftCanvas *canvas, const char *call, const WeftTextStyle *style,
                       const char *missing) {
    if (!weft_record_start(canvas, call)) return false;
    const WeftStatus status =
        missing ? weft_fail_null(call, missing) : weft_check_style(call, style);
    if (status != WEFT_OK) weft_canvas_keep_error(canvas);
    return status == WEFT_OK;
}

void weft_draw_text(WeftCanvas *canvas, const WeftTextStyle *style, const char *text, float x,
                    float y) {
    if (!start_call(canvas, __func__, style, text ? NULL : "text")) return;
    TextInput input = {style, .text = text};
    if (style->font->shaper) {
        const ShapedText *shaped = weft_shape_text(style, text);
        if (!shaped) {
            weft_canvas_keep_error(canvas);
            return;
        }
        input = (TextInput){style, text, shaped->glyphs, .count = shaped->metrics.glyphs};
    }
    draw_input(canvas, &input, (WeftVector){x, y});
}

void weft_draw_glyphs(WeftCanvas *canvas, const WeftTextStyle *style, const WeftGlyph *glyphs,
                      size_t count, float x, float y) {
    if (!start_call(canvas, __func__, style, glyphs || count == 0 ? NULL : "glyphs")) return;
    draw_input(canvas, &(TextInput){style, .glyphs = glyphs, .count = count}, (WeftVector){x, y});
}

static void draw_rich_text(WeftCanvas *canvas, const char *call, RichText rich, size_t characters,
                           WeftVector origin) {
    if (!weft_record_start(canvas, call) ||
        !weft_canvas_accept(canvas, weft_rich_text_lay_out(call, &rich))) {
        return;
    }
    const TextInput input = {rich.style, .count = weft_rich_text_shown(&rich, characters),
                             .rich = &rich};
    draw_input(canvas, &input, origin);
    weft_text_draw_sprites(canvas, &input, origin);
}

void weft_draw_text_spans(WeftCanvas *canvas, const WeftTextStyle *style, const WeftTextSpan *spans,
                          size_t count, float x, float y) {
    draw_rich_text(canvas, __func__, (RichText){style, spans, .span_count = count}, SIZE_MAX,
                   (WeftVector){x, y});
}

void weft_draw_text_spans_up_to(WeftCanvas *canvas, const WeftTextStyle *style,
                                const WeftTextSpan *spans, size_t count, size_t characters, float x,
                                float y) {
    draw_rich_text(canvas, __func__, (RichText){style, spans, .span_count = count}, characters,
                   (WeftVector){x, y});
}
