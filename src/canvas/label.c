/* Draws text in the built-in font with no cache: each glyph's pixels live in the frame. */
#include "src/canvas/areas.h"
#include "src/text/builtin.h"
#include "src/text/layout.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct GlyphImage {
    Image image;
    uint32_t pixels[];
} GlyphImage;

static const Image *record_image(WeftCanvas *canvas, BuiltinGlyph glyph) {
    const int width = glyph.rect.width;
    GlyphImage *kept =
        weft_record_bytes(canvas, sizeof *kept + (size_t)width * BUILTIN_ROWS * sizeof(uint32_t));
    if (!kept) return NULL;
    for (int y = 0; y < BUILTIN_ROWS; y++) {
        for (int x = 0; x < width; x++) {
            kept->pixels[y * width + x] =
                glyph.marks[y * BUILTIN_PITCH + x] == '#' ? WEFT_WHITE : 0;
        }
    }
    kept->image = (Image){.pixels = (const uint8_t *)kept->pixels,
                          .pitch = width * 4,
                          .width = width,
                          .height = BUILTIN_ROWS,
                          .crisp = true};
    return &kept->image;
}

typedef struct Label {
    WeftCanvas *canvas;
    WeftTransform placement; /* from the font's pixels to the target's */
    uint32_t tint;           /* as in Blit */
} Label;

static void record_glyph(const Label *label, BuiltinGlyph glyph, WeftVector pen) {
    const WeftArea area = {pen.x, pen.y + BUILTIN_LEADING, (float)glyph.rect.width, BUILTIN_ROWS};
    const Quad quad = weft_map_edges(&label->placement, weft_edges_of(area));
    if (!weft_record_meets_clip(label->canvas, weft_quad_bounds(&quad))) return;
    Warp warp = {.image = record_image(label->canvas, glyph),
                 .crop = {0, 0, glyph.rect.width, BUILTIN_ROWS}};
    if (!warp.image) return;
    const Box bounds = weft_warp_quad(&warp, &quad);
    weft_record_warp(label->canvas, &warp, bounds, label->tint,
                     weft_hash_pair(0, glyph.rect.x, glyph.rect.y));
}

static void record_text(const Label *label, WeftFont *font, const char *text) {
    const WeftTextStyle style = weft_text_style(font);
    Layout layout;
    weft_layout_start(&layout, &style, text);
    for (WeftGlyph glyph; weft_layout_take(&layout, &glyph, 1);) {
        if (weft_font_slot(font, glyph.character)->traits & TRAIT_BLANK) continue;
        record_glyph(label, weft_builtin_glyph(glyph.character), (WeftVector){glyph.x, glyph.y});
    }
}

/* The string, in the frame's memory, or NULL with the failure stuck to the canvas. */
WEFT_PRINTF(2, 0)
static const char *format_text(WeftCanvas *canvas, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const int length = format ? vsnprintf(NULL, 0, format, copy) : -1;
    va_end(copy);
    if (length < 0) {
        weft_fail(WEFT_ERROR_ARGUMENT, "weft_draw_label: the format is NULL, or printf refuses it");
        weft_canvas_keep_error(canvas);
        return NULL;
    }
    char *text = weft_record_bytes(canvas, (size_t)length + 1);
    if (text) (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

void weft_draw_label(WeftCanvas *canvas, float x, float y, WeftColor color, const char *format,
                     ...) {
    if (!weft_canvas_records(canvas, __func__)) return;
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(canvas, format, arguments);
    va_end(arguments);

    const State *state = &canvas->state;
    WeftTransform to =
        weft_transform_multiply(state->geometry.transform, weft_transform_translation(x, y));
    if (!text || state->transform_kind == TRANSFORM_SINGULAR ||
        !weft_is_finite((double)to.tx + to.ty)) {
        return;
    }
    if (to.b == 0 && to.c == 0) {
        to.tx = (float)weft_snap(to.tx);
        to.ty = (float)weft_snap(to.ty);
    }
    const uint32_t tint = weft_state_tint(state, color);
    if (!canvas->label_font) canvas->label_font = weft_builtin_metrics();
    if (!canvas->label_font) {
        weft_canvas_keep_error(canvas);
        return;
    }
    const size_t first = canvas->list.count;
    record_text(&(Label){canvas, to, tint}, canvas->label_font, text);
    weft_paint_commands(canvas, first);
}
