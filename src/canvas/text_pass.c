#include "src/canvas/text_pass.h"

#include "src/canvas/areas.h"
#include "src/text/layout.h"

#include <weft/draw.h>
#include <weft/state.h>

#include <math.h>

/* Text below this size draws nothing, which keeps every zoom finite. */
#define SMALLEST_SIZE (1.0F / 65536)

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
    GlyphVisitor visitor;    /* if it is set, it gets the glyphs and they are not drawn */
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
    StrikeSpec spec = {0};
    writer->phases = 0;
    if (font->kind->scalable) {
        const bool unscaled = to.a == 1 && to.b == 0 && to.c == 0 && to.d == 1;
        spec.size = round_product(writer->style->size * STRIKE_PIXEL, writer->zoom);
        spec.outline = round_product(pass->outline_width * STRIKE_PIXEL, writer->zoom);
        spec.crisp = writer->style->crisp;
        spec.silhouette = pass->silhouette && font->has_colors;
        spec.margin = !spec.crisp && !unscaled;
        if (unscaled) {
            writer->phases = spec.crisp || spec.size > LARGEST_PHASED * STRIKE_PIXEL ? 1 : PHASES;
        }
    } else {
        const int pixels = round_product(pass->outline_width, writer->zoom);
        if (pass->outline_width > 0) {
            spec.outline = (int)weft_clamp(pixels, 1, MAX_BITMAP_OUTLINE) * STRIKE_PIXEL;
        }
        spec.silhouette = pass->silhouette;
    }
    leave_strike(writer);
    writer->strike = weft_font_strike(font, spec);
    if (!writer->strike) return false;
    weft_save(writer->canvas);
    weft_multiply_tint(writer->canvas, pass->color);
    weft_set_transform(writer->canvas, to);
    if (spec.margin) weft_set_filter(writer->canvas, WEFT_FILTER_BILINEAR);
    return true;
}

static void put_sprite(const GlyphWriter *writer, WeftSprite *sprite, float x, float y) {
    const GlyphVisitor *visitor = &writer->visitor;
    if (visitor->visit) {
        visitor->visit(visitor->user, writer->canvas, sprite, (WeftVector){x, y});
    } else {
        weft_draw_sprite(writer->canvas, sprite, x, y);
    }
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

/* The fast path, for glyphs of one line that the strike has already, at their own size. It draws up
 * to BATCH_GLYPHS, as draw_glyph would, and returns how many. */
static size_t draw_known(const GlyphWriter *writer, const WeftGlyph *glyphs, size_t count) {
    Strike *strike = writer->strike;
    const float top = glyphs[0].y;
    const double baseline = (double)(top + writer->ascent) * writer->zoom;
    if (writer->phases != PHASES || writer->visitor.visit || !weft_is_finite(baseline)) return 0;
    const int row = weft_snap(baseline);
    const double zoom = (double)writer->zoom * PHASES;
    const Table table = strike->glyphs;
    WeftFont *font = writer->style->font;
    PlacedSprite placed[BATCH_GLYPHS];
    size_t sprites = 0;
    size_t done = 0;
    for (; done < count && done < BATCH_GLYPHS; done++) {
        const WeftGlyph *glyph = &glyphs[done];
        const FontGlyph match = weft_font_glyph(font, glyph->character);
        if (!match.font) continue;
        if (match.font != strike->font || !weft_is_finite((double)glyph->x + glyph->y) ||
            glyph->y != top) {
            break;
        }
        const uint32_t place = (uint32_t)(weft_snap(glyph->x * zoom) + FAR_AWAY);
        const GlyphSprite *image = weft_table_find(&table, match.glyph * PHASES + place % PHASES);
        if (!image) break;
        const int column = (int)(place / PHASES) - FAR_AWAY / PHASES;
        placed[sprites] = (PlacedSprite){
            image->sprite, {(float)(column + image->offset.x), (float)(row + image->offset.y)}};
        sprites += image->sprite != NULL;
    }
    if (sprites > 0) strike->last_drawn = placed[sprites - 1].sprite;
    weft_record_sprites(writer->canvas, placed, sprites);
    return done;
}

static bool draw_each(GlyphWriter *writer, const WeftGlyph *glyphs, size_t count) {
    for (size_t i = 0; i < count;) {
        const size_t known = draw_known(writer, glyphs + i, count - i);
        if (known == 0 && !draw_glyph(writer, &glyphs[i++])) return false;
        i += known;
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

static bool shows(const WeftTextStyle *style, const TextPass *pass) {
    return pass->color >> 24 != 0 && style->size >= SMALLEST_SIZE;
}

/* Draws glyphs of one span with a writer of their own. */
static bool draw_span(GlyphWriter writer, const WeftTextSpan *span, const WeftTextSpanGlyph *glyphs,
                      size_t count) {
    const WeftTextStyle style = weft_text_span_style(writer.style, span);
    TextPass pass = *writer.pass;
    if (!pass.silhouette) pass.color = style.color;
    if (span->sprite || !shows(&style, &pass)) return true;
    writer.style = &style;
    writer.pass = &pass;
    writer.ascent = weft_style_ascent(&style);
    bool drawn = true;
    for (size_t i = 0; drawn && i < count; i++) {
        WeftGlyph glyph = glyphs[i].glyph;
        glyph.x += span->offset.x;
        glyph.y += span->offset.y;
        drawn = draw_each(&writer, &glyph, 1);
    }
    leave_strike(&writer);
    return drawn;
}

static bool draw_spans(const GlyphWriter *writer, const RichText *rich, size_t count) {
    const WeftTextSpanGlyph *glyphs = rich->glyphs;
    for (size_t start = 0, end = 0; start < count; start = end) {
        const size_t span = glyphs[start].span;
        while (end < count && glyphs[end].span == span) end++;
        if (!draw_span(*writer, &rich->spans[span], glyphs + start, end - start)) return false;
    }
    return true;
}

static bool draw_all(GlyphWriter *writer, const TextInput *input) {
    if (input->rich) return draw_spans(writer, input->rich, input->count);
    if (!shows(writer->style, writer->pass)) return true;
    return input->text && !input->glyphs ? draw_string(writer, input->text)
                                         : draw_each(writer, input->glyphs, input->count);
}

WeftTransform weft_text_placement(const WeftCanvas *canvas, WeftVector origin) {
    return weft_transform_multiply(weft_get_transform(canvas),
                                   weft_transform_translation(origin.x, origin.y));
}

void weft_text_visit_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass,
                          GlyphVisitor visitor) {
    if (pass->silhouette && pass->color >> 24 == 0) return;
    GlyphWriter writer = {.canvas = canvas,
                          .style = input->style,
                          .pass = pass,
                          .visitor = visitor,
                          .placement = weft_text_placement(canvas, pass->origin),
                          .ascent = weft_style_ascent(input->style)};
    WeftTransform inverse;
    if (!weft_transform_invert(writer.placement, &inverse)) return;
    if (!draw_all(&writer, input)) weft_canvas_keep_error(canvas);
    leave_strike(&writer);
}

void weft_text_draw_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass) {
    weft_text_visit_pass(canvas, input, pass, (GlyphVisitor){0});
}

/* Sprites start on the whole pixel that the letters do, so that the two move together. */
void weft_text_draw_sprites(WeftCanvas *canvas, const TextInput *input, WeftVector origin) {
    const GlyphWriter writer = {.placement = weft_text_placement(canvas, origin), .zoom = 1};
    WeftTransform inverse;
    if (!weft_transform_invert(writer.placement, &inverse)) return;
    weft_save(canvas);
    weft_set_transform(canvas, strike_transform(&writer));
    for (size_t i = 0; i < input->count; i++) {
        const WeftTextSpanGlyph *placed = &input->rich->glyphs[i];
        const WeftTextSpan *span = &input->rich->spans[placed->span];
        if (!span->sprite) continue;
        const float scale = weft_text_span_sprite_scale(span);
        const WeftPoint anchor = span->sprite->anchor;
        WeftInstance instance = weft_instance(span->sprite, placed->glyph.x + span->offset.x,
                                              placed->glyph.y + span->offset.y);
        instance.x = (float)(instance.x + (double)anchor.x * scale);
        instance.y = (float)(instance.y + (double)anchor.y * scale);
        instance.scale = (WeftVector){scale, scale};
        if (span->color) instance.tint = span->color;
        weft_draw_instance(canvas, &instance);
    }
    weft_restore(canvas);
}

static void widen_bounds(void *user, WeftCanvas *canvas, WeftSprite *sprite, WeftVector at) {
    Box *bounds = user;
    const WeftArea area = {at.x, at.y, (float)sprite->width, (float)sprite->height};
    if (!weft_area_shows(&canvas->state, area)) return;
    const Box snapped = weft_area_bounds(&canvas->state, area);
    /* The margin is for edges that round the other way when the sprite is drawn. */
    const Box box = {snapped.left - 1, snapped.top - 1, snapped.right + 1, snapped.bottom + 1};
    *bounds = weft_box_is_empty(*bounds) ? box : weft_box_unite(*bounds, box);
}

void weft_text_bound_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass,
                          Box *bounds) {
    weft_text_visit_pass(canvas, input, pass, (GlyphVisitor){widen_bounds, bounds});
}
