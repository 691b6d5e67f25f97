#include "src/canvas/text_pass.h"

#include "src/canvas/areas.h"
#include "src/text/layout.h"

#include <weft/draw.h>
#include <weft/state.h>

#include <math.h>

enum {
    BATCH_GLYPHS = 64,
    LARGEST_RASTER = 1024, /* pixels: larger glyphs are made at this size and stretched */
    LARGEST_PHASED = 64,   /* above this size a fraction of a pixel does not show in the spacing */
};

/* Draws one pass. While it has a strike, the canvas is saved and set to that strike's pixels. */
typedef struct GlyphWriter {
    WeftCanvas *canvas;
    const WeftTextStyle *style;
    const TextPass *pass;
    Box *bounds;             /* if not NULL, glyphs widen this and are not drawn */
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

static void put_sprite(const GlyphWriter *writer, WeftSprite *sprite, float x, float y) {
    if (!writer->bounds) {
        weft_draw_sprite(writer->canvas, sprite, x, y);
        return;
    }
    const WeftArea area = {x, y, (float)sprite->width, (float)sprite->height};
    if (!weft_area_shows(&writer->canvas->state, area)) return;
    const Box snapped = weft_area_bounds(&writer->canvas->state, area);
    /* The margin is for edges that round the other way when the sprite is drawn. */
    const Box box = {snapped.left - 1, snapped.top - 1, snapped.right + 1, snapped.bottom + 1};
    *writer->bounds =
        weft_box_is_empty(*writer->bounds) ? box : weft_box_unite(*writer->bounds, box);
}

static bool draw_glyph(GlyphWriter *writer, const WeftGlyph *glyph) {
    const FontGlyph match = weft_font_glyph(writer->style->font, glyph->character);
    if (!match.font) return true;
    if (!(writer->strike && writer->strike->font == match.font) && !use_font(writer, match.font)) {
        return false;
    }
    Position pen = {(double)glyph->x * writer->zoom,
                    (double)(glyph->y + writer->ascent) * writer->zoom};
    if (!weft_position_is_finite(pen)) return true;
    uint32_t key = (uint32_t)match.glyph * PHASES;
    if (writer->phases) {
        const int place = writer->phases == PHASES ? weft_snap(pen.x * PHASES) : 0;
        key += (uint32_t)place % PHASES;
        pen.x =
            writer->phases == PHASES ? (double)weft_floor_divide(place, PHASES) : weft_snap(pen.x);
        pen.y = weft_snap(pen.y);
    }
    const GlyphSprite *image = weft_strike_glyph(writer->strike, key);
    if (image && image->sprite) {
        put_sprite(writer, image->sprite, (float)(pen.x + image->offset.x),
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

static void run_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass,
                     Box *bounds) {
    if (pass->color >> 24 == 0) return;
    GlyphWriter writer = {
        .canvas = canvas,
        .style = input->style,
        .pass = pass,
        .bounds = bounds,
        .placement = weft_transform_multiply(
            weft_get_transform(canvas), weft_transform_translation(pass->origin.x, pass->origin.y)),
        .ascent = weft_style_ascent(input->style)};
    WeftTransform inverse;
    if (!weft_transform_invert(writer.placement, &inverse)) return;
    const bool drawn = input->text ? draw_string(&writer, input->text)
                                   : draw_each(&writer, input->glyphs, input->count);
    if (!drawn) weft_canvas_keep_error(canvas);
    leave_strike(&writer);
}

void weft_text_draw_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass) {
    run_pass(canvas, input, pass, NULL);
}

void weft_text_bound_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass,
                          Box *bounds) {
    run_pass(canvas, input, pass, bounds);
}
