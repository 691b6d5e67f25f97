/* Frames of text, in the built-in font, a font cut from an atlas, and a TrueType one. */
#include "tests/frames/frames.h"

typedef enum FontKind {
    FONT_BUILTIN,
    FONT_GRID,
    FONT_TRUETYPE,
} FontKind;

static const char sentence[] = "Waves, AVA & fjords: 0123\nthe quick \xc3\xa9\xff brown fox jumps";

static void set_font(Context *context, float number) {
    const FontKind kind = (FontKind)number;
    if (context->font) return;
    if (kind == FONT_BUILTIN) {
        context->font = weft_font_builtin(context->cache);
    } else if (kind == FONT_GRID) {
        context->font = weft_font_from_grid(context->art.atlas, (WeftGrid){7, 7, 1, 1}, NULL);
    } else {
        context->font = weft_font_load(context->cache, OUTLINE_FONT_PATH, 0);
    }
}

static void draw_labels(Context *context) {
    weft_draw_label(context->canvas, 2, 2, WEFT_WHITE, "%s", sentence);
    weft_draw_label(context->canvas, 60.5F, 30.4F, 0x90ff4000, "%d\tframes\r\n~{|}", context->step);
    weft_scale(context->canvas, 2.5F, 2);
    weft_draw_label(context->canvas, 1, 28, 0xff40ff80, "Scaled label");
    weft_rotate(context->canvas, 0.2F);
    weft_draw_label(context->canvas, 20, 36, WEFT_BLACK, "Turned");
}

static void draw_layouts(Context *context) {
    WeftTextStyle style = weft_text_style(context->font);
    weft_draw_text(context->canvas, &style, sentence, 2.25F, 0);
    style.size = 9.5F;
    style.width = 62;
    style.wrap = true;
    for (int i = 0; i < 3; i++) {
        style.align = (WeftAlign)i;
        style.color = i == 1 ? 0xa0ffff00 : WEFT_BLACK;
        style.crisp = i == 2;
        style.letter_spacing = (float)i / 2;
        style.line_spacing = (float)-i;
        weft_draw_text(context->canvas, &style, sentence, 3 + 66 * (float)i, 42);
    }
}

static void draw_transformed(Context *context) {
    const WeftTextStyle style = weft_text_style(context->font);
    weft_scale(context->canvas, 1.7F, 1.7F);
    weft_draw_text(context->canvas, &style, sentence, 1, 1);
    weft_rotate(context->canvas, 0.25F);
    weft_draw_text(context->canvas, &style, sentence, 15, 30);
}

static void draw_glyphs(Context *context) {
    const WeftTextStyle style = weft_text_style(context->font);
    WeftGlyph glyphs[sizeof sentence];
    WeftTextMetrics metrics = {0};
    require(context, !weft_text_lay_out(&style, sentence, glyphs, sizeof sentence, &metrics));
    for (size_t i = 0; i < metrics.glyphs; i++) glyphs[i].y += (float)(i % 5) * 1.75F;
    weft_draw_glyphs(context->canvas, &style, glyphs, metrics.glyphs, 3, 40);
}

static void draw_decorated(Context *context, WeftColor color, float outline, WeftColor shadow) {
    WeftTextStyle style = weft_text_style(context->font);
    style.color = color;
    style.outline_color = 0xff2020a0;
    style.shadow_color = shadow;
    style.shadow_offset = (WeftVector){2, 3};
    for (int i = 1; i <= 2; i++) {
        style.size = 10 * (float)i;
        style.outline_width = outline * (float)i;
        weft_draw_text(context->canvas, &style, sentence, 4, 50 * (float)i - 45);
    }
}

static void draw_shadowed(Context *context) {
    draw_decorated(context, WEFT_WHITE, 0, 0x90000000);
}

static void draw_outlined(Context *context) {
    draw_decorated(context, 0xffffe080, 1, 0x90000000);
}

static void draw_translucent_outlined(Context *context) {
    draw_decorated(context, 0x80ffe080, 1, 0);
    weft_translate(context->canvas, 0, 22);
    weft_set_opacity(context->canvas, 0.5F);
    draw_decorated(context, WEFT_WHITE, 1, 0);
}

#if WEFT_VERSION_MINOR >= 1
static void draw_spans(Context *context) {
    WeftTextStyle style = weft_text_style(context->font);
    style.size = 10;
    style.width = 95;
    style.wrap = true;
    const WeftTextSpan spans[] = {{.text = "A light\xc2\xadhouse and a wave\xc2\xad"},
                                  {"breaker ", .color = 0xa0ffff00},
                                  {.sprite = context->art.ball, .size = 16},
                                  {" AV", .size = 20, .color = 0xffff4000},
                                  {"A ", .offset = {1, -3.5F}},
                                  {.sprite = context->art.brick, .color = 0xff80ff80}};
    weft_draw_text_spans(context->canvas, &style, spans, LENGTH_OF(spans), 2.25F, 3);
    style.align = WEFT_ALIGN_RIGHT;
    style.outline_width = 1;
    style.outline_color = 0xff2020a0;
    weft_draw_text_spans_up_to(context->canvas, &style, spans, LENGTH_OF(spans),
                               (size_t)context->step * 4, 103, 3);
}
#endif

static const Setting bitmap[] = {
    {"builtin", FONT_BUILTIN, set_font}, {"grid", FONT_GRID, set_font}, {0}};
static const Setting truetype[] = {{"truetype", FONT_TRUETYPE, set_font}, {0}};

const Family text_families[] = {
    {"labels", draw_labels, .first = blends},
    {"labels", draw_labels, .first = effects},
    {"text", draw_layouts, .first = bitmap},
    {"text", draw_layouts, .first = truetype, .second = blends, .needs_font = true},
    {"text", draw_layouts, .first = truetype, .second = effects, .needs_font = true},
    {"transformed-text", draw_transformed, .first = bitmap, .second = two_filters},
    {"transformed-text", draw_transformed, .first = truetype, .needs_font = true},
    {"glyphs", draw_glyphs, .first = bitmap},
    {"glyphs", draw_glyphs, .first = truetype, .needs_font = true},
    {"shadowed-text", draw_shadowed, .first = bitmap},
    {"shadowed-text", draw_shadowed, .first = truetype, .needs_font = true},
    {"outlined-text", draw_outlined, .first = bitmap},
    {"outlined-text", draw_outlined, .first = truetype, .needs_font = true},
    {"translucent-outlined-text", draw_translucent_outlined, .first = bitmap},
    {"translucent-outlined-text", draw_translucent_outlined, truetype, .needs_font = true},
#if WEFT_VERSION_MINOR >= 1
    {"text-spans", draw_spans, .first = bitmap},
    {"text-spans", draw_spans, .first = truetype, .needs_font = true},
#endif
    {0}};
