/* The picture of paragraphs made of spans. */
#include "examples/gallery/gallery.h"

#define SHY "\xc2\xad" /* the soft hyphen */
#define COUNT(array) (sizeof(array) / sizeof *(array))

static const WeftColor gold = 0xffffd76a;
static const WeftColor mint = 0xff86e7d4;

static WeftTextStyle start_paragraph(Gallery *gallery, const char *caption) {
    WeftTextStyle style = start_text_cell(gallery, caption, gallery->sans, 16);
    style.wrap = true;
    return style;
}

static void show_dialogue(Gallery *gallery, const char *caption, size_t characters) {
    const WeftTextStyle style = start_paragraph(gallery, caption);
    const WeftTextSpan spans[] = {{"Ferryman: ", .font = gallery->serif, .color = gold},
                                  {.text = "Bring me three "},
                                  {.sprite = gallery->art.fish},
                                  {" silver herring", .color = mint},
                                  {.text = " and the crossing is "},
                                  {"free", .font = gallery->serif, .size = 26},
                                  {.text = "."}};
    weft_draw_text_spans_up_to(gallery->canvas, &style, spans, COUNT(spans), characters, 0, 0);
}

static void show_reward(Gallery *gallery) {
    WeftTextStyle style = start_paragraph(gallery, "outlined, measured");
    style.align = WEFT_ALIGN_CENTER;
    style.outline_width = 2;
    style.outline_color = 0xff10122a;
    const WeftTextSpan spans[] = {{.text = "You found "},
                                  {"12", .font = gallery->serif, .size = 34, .color = gold},
                                  {.sprite = gallery->art.gem, .size = 32},
                                  {.text = "\nPress "},
                                  {"START", .font = gallery->builtin, .size = 20, .color = mint}};
    WeftTextMetrics metrics;
    if (weft_text_spans_measure(&style, spans, COUNT(spans), &metrics) != WEFT_OK) {
        weft_canvas_keep_error(gallery->canvas);
    }
    weft_translate(gallery->canvas, 0, 48 - metrics.area.height / 2);
    weft_fill_rect(gallery->canvas, metrics.area, 0xff55609a);
    weft_draw_text_spans(gallery->canvas, &style, spans, COUNT(spans), 0, 0);
}

static void show_offsets(Gallery *gallery) {
    const WeftTextStyle style = start_paragraph(gallery, "offsets");
    const WeftTextSpan spans[] = {{.text = "The 3"},
                                  {"rd", .size = 10, .offset = {0, -6}},
                                  {.text = " flask holds H"},
                                  {"2", .size = 10, .offset = {0, 3}},
                                  {.text = "O, and it is "},
                                  {"c", .color = mint, .offset = {0, -2}},
                                  {"o", .color = mint, .offset = {0, 2}},
                                  {"l", .color = mint, .offset = {0, -2}},
                                  {"d", .color = mint, .offset = {0, 2}},
                                  {.text = "."}};
    weft_draw_text_spans(gallery->canvas, &style, spans, COUNT(spans), 0, 28);
}

static void show_soft_hyphens(Gallery *gallery) {
    const WeftTextStyle style = start_paragraph(gallery, "soft hyphens");
    weft_draw_text(gallery->canvas, &style,
                   "The un" SHY "mis" SHY "tak" SHY "able light" SHY "house keeper rowed in" SHY
                   "de" SHY "fat" SHY "i" SHY "ga" SHY "bly to the har" SHY "bour.",
                   0, 10);
}

void draw_text_spans(Gallery *gallery) {
    show_dialogue(gallery, "22 characters", 22);
    show_dialogue(gallery, "50 characters", 50);
    show_dialogue(gallery, "all of them", SIZE_MAX);
    show_reward(gallery);
    show_offsets(gallery);
    show_soft_hyphens(gallery);
}
