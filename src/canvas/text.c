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
typedef struct Passage {
    const WeftTextStyle *style;
    const char *text;
    const WeftGlyph *glyphs;
    size_t count;
} Passage;

/* The shadow, the outline or the letters themselves. */
typedef struct Coat {
    WeftVector origin;
    WeftColor color;
    float outline_width;
    bool silhouette;
} Coat;

/* Draws one coat. While it has a strike, the canvas is saved and set to that strike's pixels. */
typedef struct Brush {
    WeftCanvas *canvas;
    const WeftTextStyle *style;
    const Coat *coat;
    WeftTransform placement; /* from the text's own coordinates to the viewport */
    float ascent;
    Strike *strike;
    float zoom; /* the strike's pixels in one draw coordinate */
    int phases; /* the places in a pixel that a glyph snaps to; 0 leaves it to the canvas */
} Brush;

static int round_product(float a, float b) {
    return weft_snap((double)a * b);
}

/* Outlines are filled at the size that they have on the target, so that they stay sharp. */
static float choose_zoom(const Brush *brush, const WeftFont *font) {
    const WeftTextStyle *style = brush->style;
    if (!font->kind->scalable) return (float)font->units_per_em / style->size;
    const WeftTransform *to = &brush->placement;
    const float wanted = style->crisp ? 1
                                      : fmaxf(weft_vector_length((WeftVector){to->a, to->b}),
                                              weft_vector_length((WeftVector){to->c, to->d}));
    return fminf(wanted, LARGEST_RASTER / (style->size + 2 * brush->coat->outline_width));
}

/* Takes away the error of dividing by the zoom: an exact scale has a faster path. */
static float settle(float factor) {
    const float whole = (float)weft_snap(factor);
    return whole != 0 && fabsf(factor - whole) < 1e-5F ? whole : factor;
}

/* From a strike's pixels to the viewport. Upright text starts on a whole pixel, so that its letters
 * keep their shapes and distances as it moves. */
static WeftTransform strike_transform(const Brush *brush) {
    WeftTransform to = brush->placement;
    to = (WeftTransform){settle(weft_quotient(to.a, brush->zoom)),
                         weft_quotient(to.b, brush->zoom),
                         weft_quotient(to.c, brush->zoom),
                         settle(weft_quotient(to.d, brush->zoom)),
                         to.tx,
                         to.ty};
    if (to.b == 0 && to.c == 0) {
        to.tx = (float)weft_snap(to.tx);
        to.ty = (float)weft_snap(to.ty);
    }
    return to;
}

static void leave_strike(const Brush *brush) {
    if (brush->strike) weft_restore(brush->canvas);
}

static bool use_font(Brush *brush, WeftFont *font) {
    brush->zoom = choose_zoom(brush, font);
    const WeftTransform to = strike_transform(brush);
    const Coat *coat = brush->coat;
    Look look = {0};
    brush->phases = 0;
    if (font->kind->scalable) {
        const bool unscaled = to.a == 1 && to.b == 0 && to.c == 0 && to.d == 1;
        look.size = round_product(brush->style->size * LOOK_ONE, brush->zoom);
        look.outline = round_product(coat->outline_width * LOOK_ONE, brush->zoom);
        look.crisp = brush->style->crisp;
        look.margin = !look.crisp && !unscaled;
        if (unscaled) {
            brush->phases = look.crisp || look.size > LARGEST_PHASED * LOOK_ONE ? 1 : PHASES;
        }
    } else {
        const int pixels = round_product(coat->outline_width, brush->zoom);
        if (coat->outline_width > 0) {
            look.outline = (int)weft_clamp(pixels, 1, MAX_BITMAP_OUTLINE) * LOOK_ONE;
        }
        look.silhouette = coat->silhouette;
    }
    leave_strike(brush);
    brush->strike = weft_font_strike(font, look);
    if (!brush->strike) return false;
    weft_save(brush->canvas);
    weft_multiply_tint(brush->canvas, coat->color);
    weft_set_transform(brush->canvas, to);
    if (look.margin) weft_set_filter(brush->canvas, WEFT_FILTER_BILINEAR);
    return true;
}

static bool draw_glyph(Brush *brush, const WeftGlyph *glyph) {
    const Match match = weft_font_match(brush->style->font, glyph->character);
    if (match.slot->traits & TRAIT_BLANK) return true;
    if (!(brush->strike && brush->strike->font == match.font) && !use_font(brush, match.font)) {
        return false;
    }
    Position pen = {(double)glyph->x * brush->zoom,
                    (double)(glyph->y + brush->ascent) * brush->zoom};
    if (!weft_position_is_finite(pen)) return true;
    uint32_t key = (uint32_t)match.slot->glyph * PHASES;
    if (brush->phases) {
        const int place = brush->phases == PHASES ? weft_snap(pen.x * PHASES) : 0;
        key += (uint32_t)place % PHASES;
        pen.x =
            brush->phases == PHASES ? (double)weft_floor_divide(place, PHASES) : weft_snap(pen.x);
        pen.y = weft_snap(pen.y);
    }
    const GlyphSprite *image = weft_strike_glyph(brush->strike, key);
    if (image && image->sprite) {
        weft_draw_sprite(brush->canvas, image->sprite, (float)(pen.x + image->offset.x),
                         (float)(pen.y + image->offset.y));
    }
    return image != NULL;
}

static bool draw_each(Brush *brush, const WeftGlyph *glyphs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!draw_glyph(brush, &glyphs[i])) return false;
    }
    return true;
}

static bool draw_string(Brush *brush, const char *text) {
    Layout layout;
    weft_layout_start(&layout, brush->style, text);
    WeftGlyph glyphs[BATCH_GLYPHS];
    size_t count = BATCH_GLYPHS;
    while (count == BATCH_GLYPHS) {
        count = weft_layout_take(&layout, glyphs, BATCH_GLYPHS);
        if (!draw_each(brush, glyphs, count)) return false;
    }
    return true;
}

static void draw_coat(WeftCanvas *canvas, const Passage *passage, const Coat *coat) {
    Brush brush = {
        .canvas = canvas,
        .style = passage->style,
        .coat = coat,
        .placement = weft_transform_multiply(
            weft_get_transform(canvas), weft_transform_translation(coat->origin.x, coat->origin.y)),
        .ascent = weft_style_ascent(passage->style)};
    WeftTransform inverse;
    if (coat->color >> 24 == 0 || !weft_transform_invert(brush.placement, &inverse)) return;
    const bool drawn = passage->text ? draw_string(&brush, passage->text)
                                     : draw_each(&brush, passage->glyphs, passage->count);
    if (!drawn) weft_canvas_keep_error(canvas);
    leave_strike(&brush);
}

/* Each coat covers the whole passage, so that no letter's outline lies over its neighbour. */
static void draw_passage(WeftCanvas *canvas, const Passage *passage, WeftVector origin) {
    const WeftTextStyle *style = passage->style;
    if (style->size < SMALLEST_SIZE) return;
    const float outline = style->outline_width;
    if (style->shadow_color >> 24) {
        const WeftVector moved = weft_vector_add(origin, style->shadow_offset);
        draw_coat(canvas, passage, &(Coat){moved, style->shadow_color, outline, true});
    }
    if (outline > 0) {
        draw_coat(canvas, passage, &(Coat){origin, style->outline_color, outline, true});
    }
    draw_coat(canvas, passage, &(Coat){origin, style->color, 0, false});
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
    draw_passage(canvas, &(Passage){style, text, NULL, 0}, (WeftVector){x, y});
}

void weft_draw_glyphs(WeftCanvas *canvas, const WeftTextStyle *style, const WeftGlyph *glyphs,
                      size_t count, float x, float y) {
    if (!start_call(canvas, __func__, style, glyphs || count == 0 ? NULL : "glyphs")) return;
    draw_passage(canvas, &(Passage){style, NULL, glyphs, count}, (WeftVector){x, y});
}
