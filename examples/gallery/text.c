/* The picture of text. */
#include "examples/gallery/gallery.h"

static const WeftColor cream = 0xfffff1cf;

WeftTextStyle start_text_cell(Gallery *gallery, const char *caption, WeftFont *font, float size) {
    const WeftArea cell = next_cell(gallery, caption);
    weft_set_transform(gallery->canvas, weft_transform_translation(10, 8));
    return (WeftTextStyle){
        .font = font, .size = size, .color = cream, .width = 2 * cell.width - 20};
}

static void show_sizes(Gallery *gallery) {
    WeftTextStyle style = start_text_cell(gallery, "sizes and kerning", gallery->sans, 10);
    float y = 0;
    for (int i = 0; i < 4; i++) {
        weft_draw_text(gallery->canvas, &style, "AVAST, Toy 42", 0, y);
        y += style.size * 1.25F;
        style.size *= 1.43F;
    }
}

static void show_wrapping(Gallery *gallery) {
    WeftTextStyle style = start_text_cell(gallery, "wrapped and centred", gallery->sans, 15);
    style.wrap = true;
    style.align = WEFT_ALIGN_CENTER;
    weft_draw_text(gallery->canvas, &style,
                   "The ferry leaves at dawn. Bring a well-oiled lantern, dry socks and 12 crowns "
                   "for the café.",
                   0, 12);

    style = start_text_cell(gallery, "a fallback font", gallery->sans, 17);
    style.wrap = true;
    weft_draw_text(gallery->canvas, &style,
                   "Weft 在同一行里混排中文与 Latin，没有空格也能换行。Γειά, мир!", 0, 12);
}

static void show_outline(Gallery *gallery) {
    WeftTextStyle style = start_text_cell(gallery, "outline and shadow", gallery->serif, 38);
    style.align = WEFT_ALIGN_CENTER;
    style.color = 0xffffd76a;
    style.outline_width = 3;
    style.outline_color = 0xff8a2a40;
    style.shadow_offset = (WeftVector){3, 4};
    style.shadow_color = 0xff10122a;
    weft_draw_text(gallery->canvas, &style, "Harbour\nQuest", 0, 2);
}

static void show_glyphs(Gallery *gallery) {
    WeftTextStyle style = start_text_cell(gallery, "glyph by glyph", gallery->serif, 27);
    WeftGlyph glyphs[16];
    WeftTextMetrics metrics;
    if (weft_text_lay_out(&style, "Making waves", glyphs, 16, &metrics) != WEFT_OK) {
        weft_canvas_keep_error(gallery->canvas);
    }
    for (size_t i = 0; i < metrics.glyphs; i++) {
        style.color = weft_color_hsv((float)i / 2, 0.55F, 1);
        glyphs[i].y += 12 * weft_vector_from_angle(glyphs[i].x / 24).y;
        weft_draw_glyphs(gallery->canvas, &style, &glyphs[i], 1, 0, 32);
    }
}

static void show_turned(Gallery *gallery) {
    WeftTextStyle style = start_text_cell(gallery, "transformed", gallery->serif, 16);
    style.width = 0;
    style.align = WEFT_ALIGN_CENTER;
    weft_translate(gallery->canvas, 106, 48);
    weft_rotate(gallery->canvas, -0.25F);
    weft_scale(gallery->canvas, 2.5F, 2.5F);
    weft_draw_text(gallery->canvas, &style, "Bonus!", 0, -10);
}

static void show_pixel_fonts(Gallery *gallery) {
    WeftTextStyle style = start_text_cell(gallery, "the built-in font", gallery->builtin, 20);
    weft_draw_text(
        gallery->canvas, &style,
        "ABCDEFGHIJKLMNOPQR\nabcdefghijklmnopqrstu\n0123456789 +-*/=%\n!?&@#$ (){}[] <>;:", 0, 6);

    style = start_text_cell(gallery, "the same, outlined", gallery->builtin, 40);
    style.align = WEFT_ALIGN_CENTER;
    style.color = 0xff86e7d4;
    style.outline_width = 4;
    style.outline_color = 0xff10122a;
    weft_draw_text(gallery->canvas, &style, "PRESS\nSTART", 0, 8);
}

static void show_bad_text(Gallery *gallery) {
    const WeftTextStyle style = start_text_cell(gallery, "missing and broken", gallery->sans, 20);
    weft_draw_text(gallery->canvas, &style, "No glyph: \xf0\x9f\xa6\x89\nNot UTF-8: caf\xe9", 0,
                   24);
}

void draw_text(Gallery *gallery) {
    show_sizes(gallery);
    show_wrapping(gallery);
    show_outline(gallery);
    show_glyphs(gallery);
    show_turned(gallery);
    show_pixel_fonts(gallery);
    show_bad_text(gallery);
}
