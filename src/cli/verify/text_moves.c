/* Random text in the built-in font, a font of sprites, and a font file if there is one. */
#include "src/cli/verify/stage.h"

enum {
    MOST_GLYPHS = 40
};

static const char *roll_string(Dice *dice) {
    static const char *const strings[] = {
        "Weft",
        "AVATAR To 0123",
        "warp and weft,\nover & under\r\n",
        " !\"#$%&'()",
        "caf\xc3\xa9 \xe4\xb8\xad\xe6\x96\x87 \xf0\x9f\xa7\xb5",
        "cut \xe4\xb8 \xff\tshort",
    };
    return DICE_PICK(dice, strings);
}

static WeftFont *make_font(Stage *stage, int slot) {
    if (slot == 0) return weft_font_builtin(stage->cache);
    if (slot == 1 && stage->font_file.data) {
        return weft_font_from_memory(stage->cache, stage->font_file.data, stage->font_file.size, 0);
    }
    WeftSprite *atlas = stage_new_sprite(stage);
    const WeftGrid grid = {.width = (weft_sprite_width(atlas) + 3) / 4,
                           .height = (weft_sprite_height(atlas) + 1) / 2};
    return weft_font_from_grid(atlas, grid, NULL);
}

static WeftTextStyle roll_style(Stage *stage) {
    Dice *dice = &stage->dice;
    const int slot = dice_int(dice, 0, STAGE_FONTS - 1);
    if (!stage->fonts[slot]) stage->fonts[slot] = make_font(stage, slot);
    if (!stage->fonts[slot]) weft_canvas_keep_error(stage->canvas);
    WeftTextStyle style = weft_text_style(stage->fonts[slot]);
    style.color = dice_color(dice);
    if (dice_one_in(dice, 2)) style.size = dice_float(dice, 3, 40);
    style.align = (WeftAlign)dice_int(dice, 0, WEFT_ALIGN_RIGHT);
    style.width = dice_float(dice, 0, 90);
    style.wrap = dice_one_in(dice, 3);
    style.crisp = dice_one_in(dice, 4);
    if (dice_one_in(dice, 4)) style.letter_spacing = dice_float(dice, -2, 3);
    if (dice_one_in(dice, 4)) style.line_spacing = dice_float(dice, -4, 4);
    if (dice_one_in(dice, 4)) {
        style.outline_width = dice_float(dice, 0, 3);
        style.outline_color = dice_color(dice);
    }
    if (dice_one_in(dice, 4)) {
        style.shadow_offset = dice_vector(dice, -3, 3);
        style.shadow_color = dice_color(dice);
    }
    return style;
}

static void draw_text(Stage *stage) {
    const WeftTextStyle style = roll_style(stage);
    const WeftVector at = stage_point(stage);
    weft_draw_text(stage->canvas, &style, roll_string(&stage->dice), at.x, at.y);
}

static void draw_glyphs(Stage *stage) {
    const WeftTextStyle style = roll_style(stage);
    const WeftVector at = stage_point(stage);
    WeftGlyph glyphs[MOST_GLYPHS];
    WeftTextMetrics metrics;
    const char *text = roll_string(&stage->dice);
    if (weft_text_lay_out(&style, text, glyphs, MOST_GLYPHS, &metrics) != WEFT_OK) {
        weft_canvas_keep_error(stage->canvas);
        return;
    }
    glyphs[1].y = dice_float(&stage->dice, -5, 5);
    weft_draw_glyphs(stage->canvas, &style, glyphs + 1, metrics.glyphs - 1, at.x, at.y);
}

static void draw_label(Stage *stage) {
    const WeftVector at = stage_point(stage);
    const WeftColor color = dice_color(&stage->dice);
    weft_draw_label(stage->canvas, at.x, at.y, color, "%s", roll_string(&stage->dice));
}

const Move text_moves[] = {
    {"text", draw_text, 4},
    {"glyphs", draw_glyphs, 1},
    {"label", draw_label, 1},
    {0},
};
