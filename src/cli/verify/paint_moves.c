/* Moves that set a paint, clip to a path or a sprite, or draw a group. */
#include "src/cli/verify/stage.h"

enum {
    MOST_STOPS = 20,
    MOST_INNER_GROUPS = 8 /* in a frame, whatever a fuzzer rolls */
};

static WeftExtend roll_extend(Dice *dice) {
    return (WeftExtend)dice_int(dice, WEFT_EXTEND_PAD, WEFT_EXTEND_MIRROR);
}

/* Some stops share an offset. */
static WeftGradient roll_gradient(Dice *dice, WeftStop stops[MOST_STOPS]) {
    const int count = dice_int(dice, 1, dice_one_in(dice, 4) ? MOST_STOPS : 4);
    const WeftColor alpha = dice_one_in(dice, 2) ? WEFT_BLACK : 0;
    for (int i = 0, place = 0; i < count; i++) {
        if (!dice_one_in(dice, 4)) place += dice_int(dice, 0, 384 / count);
        stops[i] = (WeftStop){place < 256 ? (float)place / 256 : 1, dice_pixel(dice) | alpha};
    }
    const WeftExtend extend = roll_extend(dice);
    return (WeftGradient){stops, (size_t)count, extend, .dither = dice_one_in(dice, 3)};
}

static void gradient(Stage *stage) {
    Dice *dice = &stage->dice;
    WeftStop stops[MOST_STOPS];
    const WeftGradient colors = roll_gradient(dice, stops);
    const WeftVector at = stage_point(stage);
    WeftVector to = stage_point(stage);
    if (dice_one_in(dice, 3)) to.x = at.x;
    switch (dice_int(dice, 0, 2)) {
    case 0: weft_set_linear_gradient(stage->canvas, &colors, at, to); break;
    case 1: weft_set_radial_gradient(stage->canvas, &colors, at, dice_float(dice, 0, 90)); break;
    default: weft_set_conic_gradient(stage->canvas, &colors, at, dice_angle(dice)); break;
    }
}

static void pattern(Stage *stage) {
    Dice *dice = &stage->dice;
    const WeftVector at = stage_point(stage);
    WeftTransform transform = weft_transform_translation(at.x, at.y);
    if (dice_one_in(dice, 2)) transform.a = dice_scale(dice);
    if (dice_one_in(dice, 2)) transform.d = dice_scale(dice);
    if (dice_one_in(dice, 3)) transform.b = dice_float(dice, -2, 2);
    if (dice_one_in(dice, 3)) transform.c = dice_float(dice, -2, 2);
    weft_set_filter(stage->canvas, dice_one_in(dice, 2) ? WEFT_FILTER_BILINEAR : WEFT_FILTER_POINT);
    const WeftExtend extend = roll_extend(dice);
    weft_set_pattern(stage->canvas, stage_sprite(stage), transform, extend);
}

static void clip_path(Stage *stage) {
    Dice *dice = &stage->dice;
    WeftPath *path = weft_path_create();
    const WeftArea area = stage_area(stage);
    (void)weft_path_add_rounded_rect(path, area, dice_float(dice, 0, 30));
    for (int left = dice_int(dice, 0, 4); left > 0; left--) {
        const WeftVector control = stage_point(stage);
        (void)weft_path_quadratic_to(path, control, stage_point(stage));
    }
    weft_set_antialias(stage->canvas, !dice_one_in(dice, 4));
    weft_clip_path(stage->canvas, path,
                   dice_one_in(dice, 2) ? WEFT_FILL_EVEN_ODD : WEFT_FILL_NON_ZERO);
    weft_path_destroy(path);
}

static void clip_sprite(Stage *stage) {
    const WeftVector at = stage_point(stage);
    weft_clip_sprite(stage->canvas, stage_sprite(stage), at.x, at.y);
}

const Move paint_moves[] = {
    {"gradient paint", gradient, 4},
    {"pattern paint", pattern, 3},
    {"path clip", clip_path, 4},
    {"sprite clip", clip_sprite, 1},
    {0},
};

static void play_any(Stage *stage, const Move *moves) {
    int count = 0;
    while (moves[count].weight > 0) count++;
    moves[dice_int(&stage->dice, 0, count - 1)].play(stage);
}

/* The sprite moves are left out, since one of them flushes. */
static void group(Stage *stage) {
    Dice *dice = &stage->dice;
    const float opacity = (float)dice_int(dice, 0, 4) / 4;
    const int blend = dice_int(dice, -8, WEFT_BLEND_SHADOW);
    weft_begin_group(stage->canvas, opacity, blend < 0 ? WEFT_BLEND_ALPHA : (WeftBlendMode)blend);
    for (int left = dice_int(dice, 0, 3); left > 0; left--) {
        if (dice_one_in(dice, 2)) play_any(stage, dice_one_in(dice, 2) ? paint_moves : state_moves);
        const WeftVector at = stage_point(stage);
        weft_draw_sprite(stage->canvas, stage_sprite(stage), at.x, at.y);
        play_any(stage, dice_one_in(dice, 4) ? text_moves : shape_moves);
        if (dice_one_in(dice, 8) && stage->groups++ < MOST_INNER_GROUPS) group(stage);
    }
    weft_end_group(stage->canvas);
}

const Move group_moves[] = {
    {"group", group, 1},
    {0},
};
