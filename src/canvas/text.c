/* Draws text as tinted glyph sprites. */
#include "src/base/error.h"
#include "src/canvas/record.h"
#include "src/text/layout.h"

#include <weft/draw.h>
#include <weft/state.h>

#include <math.h>

enum {
    BATCH_GLYPHS = 64,
    LARGEST_RASTER = 1024, /* pixels: larger glyphs are made at this size and stretched */
    LARGEST_PHASED = 64,   /* above this size a fraction of a pixel does not show in the spacing */
};

/* Text below this size draws nothing, which keeps every zoom finite. */
#define SMALLEST_SIZE (1.0F / 65536)

/* What a call draws: a string, or else glyphs that are laid out. */
typedef struct TextInput {
    const WeftTextStyle *style;
    const char *text;
    const WeftGlyph *glyphs;
    size_t count;
} TextInput;

/* The shadow, the outline or the letters themselves. */
typedef struct TextPass {
    WeftVector origin;
    WeftColor color;
    float outline_width;
    bool silhouette;
} TextPass;

/* Draws one pass. While it has a strike, the canvas is saved and set to that strike's pixels. */
typedef struct GlyphWriter {
    WeftCanvas *canvas;
    const WeftTextStyle *style;
    const TextPass *pass;
    WeftTransform placement; /* from the text's own coordinates to the viewport */
    float ascent;
    Strike *strike;
    float zoom; /* the strike's pixels in one draw coordinate */
    int phases; /* the places in a pixel that a glyph snaps to; 0 leaves it to the canvas */
} GlyphWriter;

static int round_product(float a, float b) {
    return weft_snap((double)a * b);
}

/* Outlines are filled at the size that they have on the target, so that they stay sharp. */
static float choose_zoom(const GlyphWriter *writer, const WeftFont *font) {
    const WeftTextStyle *style = writer->style;
    if (!font->kind->scalable) return (float)font->units_per_em / style->size;
    const WeftTransform *to = &writer->placement;
    const float wanted = style->crisp ? 1
                                      : fmaxf(weft_vector_length((WeftVector){to->a, to->b}),
                                              weft_vector_length((WeftVector){to->c, to->d}));
    return fminf(wanted, LARGEST_RASTER / (style->size + 2 * writer->pass->outline_width));
}

/* Takes away the error of dividing by the zoom: an exact scale has a faster path. */
static float snap_factor(float factor) {
    const float whole = (float)weft_snap(factor);
    return whole != 0 && fabsf(factor - whole) < 1e-5F ? whole : factor;
}

/* From a strike's pixels to the viewport. Upright text starts on a whole pixel, so that its letters
 * keep their shapes and distances as it moves. */
static WeftTransform strike_transform(const GlyphWriter *writer) {
    WeftTransform to = writer->placement;
    to = (WeftTransform){snap_factor(weft_quotient(to.a, writer->zoom)),
                         weft_quotient(to.b, writer->zoom),
                         weft_quotient(to.c, writer->zoom),
                         snap_factor(weft_quotient(to.d, writer->zoom)),
                         to.tx,
                         to.ty};
    if (to.b == 0 && to.c == 0) {
        to.tx = (float)weft_snap(to.tx);
        to.ty = (float)weft_snap(to.ty);
    }
    return to;
}

static void leave_strike(const GlyphWriter *writer) {
    if (writer->strike) weft_restore(writer->canvas);
}

static bool use_font(GlyphWriter *writer, WeftFont *font) {
    writer->zoom = choose_zoom(writer, font);
    const WeftTransform to = strike_transform(writer);
    const TextPass *pass = writer->pass;
    Look look = {0};
    writer->phases = 0;
    if (font->kind->scalable) {
        const bool unscaled = to.a == 1 && to.b == 0 && to.c == 0 && to.d == 1;
        look.size = round_product(writer->style->size * LOOK_ONE, writer->zoom);
        look.outline = round_product(pass->outline_width * LOOK_ONE, writer->zoom);
        look.crisp = writer->style->crisp;
        look.silhouette = pass->silhouette && font->has_colors;
        look.margin = !look.crisp && !unscaled;
        if (unscaled) {
            writer->phases = look.crisp || look.size > LARGEST_PHASED * LOOK_ONE ? 1 : PHASES;
        }
    } else {
        const int pixels = round_product(pass->outline_width, writer->zoom);
        if (pass->outline_width > 0) {
            look.outline = (int)weft_clamp(pixels, 1, MAX_BITMAP_OUTLINE) * LOOK_ONE;
        }
        look.silhouette = pass->silhouette;
    }
    leave_strike(writer);
    writer->strike = weft_font_strike(font, look);
    if (!writer->strike) return false;
    weft_save(writer->canvas);
    weft_multiply_tint(writer->canvas, pass->color);
    weft_set_transform(writer->canvas, to);
    if (look.margin) weft_set_filter(writer->canvas, WEFT_FILTER_BILINEAR);
    return true;
}

static bool draw_glyph(GlyphWriter *writer, const WeftGlyph *glyph) {
    const Match match = weft_font_match(writer->style->font, glyph->character);
    if (match.slot->traits & TRAIT_BLANK) return true;
    if (!(writer->strike && writer->strike->font == match.font) && !use_font(writer, match.font)) {
        return false;
    }
    Position pen = {(double)glyph->x * writer->zoom,
                    (double)(glyph->y + writer->ascent) * writer->zoom};
    if (!weft_position_is_finite(pen)) return true;
    uint32_t key = (uint32_t)match.slot->glyph * PHASES;
    if (writer->phases) {
        const int place = writer->phases == PHASES ? weft_snap(pen.x * PHASES) : 0;
        key += (uint32_t)place % PHASES;
        pen.x =
            writer->phases == PHASES ? (double)weft_floor_divide(place, PHASES) : weft_snap(pen.x);
        pen.y = weft_snap(pen.y);
    }
    const GlyphSprite *image = weft_strike_glyph(writer->strike, key);
    if (image && image->sprite) {
        weft_draw_sprite(writer->canvas, image->sprite, (float)(pen.x + image->offset.x),
                         (float)(pen.y + image->offset.y));
    }
    return image != NULL;
}

static bool draw_each(GlyphWriter *writer, const WeftGlyph *glyphs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!draw_glyph(writer, &glyphs[i])) return false;
    }
    return true;
}

static bool draw_string(GlyphWriter *writer, const char *text) {
    Layout layout;
    weft_layout_start(&layout, writer->style, text);
    WeftGlyph glyphs[BATCH_GLYPHS];
    size_t count = BATCH_GLYPHS;
    while (count == BATCH_GLYPHS) {
        count = weft_layout_take(&layout, glyphs, BATCH_GLYPHS);
        if (!draw_each(writer, glyphs, count)) return false;
    }
    return true;
}

static void draw_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass) {
    GlyphWriter writer = {
        .canvas = canvas,
        .style = input->style,
        .pass = pass,
        .placement = weft_transform_multiply(
            weft_get_transform(canvas), weft_transform_translation(pass->origin.x, pass->origin.y)),
        .ascent = weft_style_ascent(input->style)};
    WeftTransform inverse;
    if (pass->color >> 24 == 0 || !weft_transform_invert(writer.placement, &inverse)) return;
    const bool drawn = input->text ? draw_string(&writer, input->text)
                                   : draw_each(&writer, input->glyphs, input->count);
    if (!drawn) weft_canvas_keep_error(canvas);
    leave_strike(&writer);
}

/* Each pass covers the whole text, so that no letter's outline lies over its neighbour. */
static void draw_input(WeftCanvas *canvas, const TextInput *input, WeftVector origin) {
    const WeftTextStyle *style = input->style;
    if (style->size < SMALLEST_SIZE) return;
    const float outline = style->outline_width;
    if (style->shadow_color >> 24) {
        const WeftVector moved = weft_vector_add(origin, style->shadow_offset);
        draw_pass(canvas, input, &(TextPass){moved, style->shadow_color, outline, true});
    }
    if (outline > 0) {
        draw_pass(canvas, input, &(TextPass){origin, style->outline_color, outline, true});
    }
    draw_pass(canvas, input, &(TextPass){origin, style->color, 0, false});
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
    draw_input(canvas, &(TextInput){style, text, NULL, 0}, (WeftVector){x, y});
}

void weft_draw_glyphs(WeftCanvas *canvas, const WeftTextStyle *style, const WeftGlyph *glyphs,
                      size_t count, float x, float y) {
    if (!start_call(canvas, __func__, style, glyphs || count == 0 ? NULL : "glyphs")) return;
    draw_input(canvas, &(TextInput){style, NULL, glyphs, count}, (WeftVector){x, y});
}
