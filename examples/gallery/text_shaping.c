/* The picture of shaped text. */
#include "examples/gallery/gallery.h"

#ifdef WITH_SHAPING

#include <weft/shaping.h>

#define FONTS "/usr/share/fonts/truetype/"
#define COUNT(array) (sizeof(array) / sizeof *(array))

static const WeftColor gold = 0xffffd76a;

/* Carlito, with a fallback for each other script. NULL is a failure. */
static WeftFont *load_fonts(WeftSpriteCache *cache) {
    static const char *const paths[] = {
        FONTS "noto/NotoSansTamil-Regular.ttf",      FONTS "noto/NotoSansBengali-Regular.ttf",
        FONTS "noto/NotoSansDevanagari-Regular.ttf", FONTS "noto/NotoSansHebrew-Regular.ttf",
        FONTS "noto/NotoNaskhArabic-Regular.ttf",    FONTS "crosextra/Carlito-Regular.ttf"};
    WeftFont *font = NULL;
    for (size_t i = 0; i < COUNT(paths); i++) {
        WeftFont *fallback = font;
        font = weft_font_load(cache, paths[i], 0);
        if (font) weft_font_set_fallback(font, fallback);
        weft_font_destroy(fallback);
        if (!font) return NULL;
    }
    return font;
}

static void show_samples(Gallery *gallery, WeftFont *font, const char *caption) {
    WeftTextStyle style = start_text_cell(gallery, caption, font, 24);
    style.line_spacing = 3;
    weft_draw_text(gallery->canvas, &style,
                   "AVATAR Vie\u0323\u0302t office\nمرحبا بالعالم\nहिन्दी   שלום", 0, 0);
}

static void show_wrapped(Gallery *gallery, WeftFont *font, const char *caption, const char *text) {
    WeftTextStyle style = start_text_cell(gallery, caption, font, 22);
    style.wrap = true;
    style.align = WEFT_ALIGN_RIGHT;
    style.line_spacing = 4;
    weft_draw_text(gallery->canvas, &style, text, 0, 0);
}

static void show_indic(Gallery *gallery, WeftFont *font) {
    WeftTextStyle style = start_text_cell(gallery, "Indic scripts", font, 22);
    style.line_spacing = 6;
    weft_draw_text(gallery->canvas, &style, "नमस्ते दुनिया\nবাংলায় স্বাগতম\nதமிழ் மொழி", 0, 0);
}

static void show_spans(Gallery *gallery, WeftFont *font) {
    WeftTextStyle style = start_text_cell(gallery, "spans", font, 22);
    style.wrap = true;
    style.align = WEFT_ALIGN_RIGHT;
    const WeftTextSpan spans[] = {
        {"البحّار: ", .color = gold},          {.text = "ثمن الرحلة "},
        {"12", .size = 34, .color = gold},    {.sprite = gallery->art.gem, .size = 24},
        {.text = " إلى جزيرة Weft، يا صديق"}, {"ي", .color = gold}};
    weft_draw_text_spans(gallery->canvas, &style, spans, COUNT(spans), 0, 0);
}

void draw_text_shaping(Gallery *gallery) {
    WeftFont *font = load_fonts(gallery->cache);
    if (!font) {
        weft_canvas_keep_error(gallery->canvas);
        return;
    }
    show_samples(gallery, font, "without shaping");
    weft_font_enable_shaping(font);
    show_samples(gallery, font, "with shaping");
    show_indic(gallery, font);
    show_wrapped(gallery, font, "Arabic, wrapped",
                 "تُغادِرُ السَّفينةُ الميناء عند الفجر، وعلى متنها 250 مسافرًا وقطة واحدة.");
    show_wrapped(gallery, font, "Hebrew and Latin",
                 "שָׁלוֹם! לחצו על Start Game (או על F5) כדי להפליג בשעה 06:30.");
    show_spans(gallery, font);
    weft_font_destroy(font);
}

#endif
