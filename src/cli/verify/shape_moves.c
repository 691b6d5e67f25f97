/* Random fills, lines and shapes. */
#include "src/cli/verify/stage.h"

enum {
    MOST_POINTS = 9
};

/* Sets how the next shape is drawn, and returns its colour. */
static WeftColor take_pen(Stage *stage) {
    Dice *dice = &stage->dice;
    weft_set_antialias(stage->canvas, dice_one_in(dice, 2));
    if (dice_one_in(dice, 2)) weft_set_line_width(stage->canvas, dice_float(dice, 0, 9));
    return dice_color(dice);
}

static uint8_t roll_index(Stage *stage) {
    return (uint8_t)dice_int(&stage->dice, 0, stage->options.palette->count - 1);
}

/* In a clip, or too little of the frame would be left to compare. */
static void clear(Stage *stage) {
    if (stage->step > 0) weft_clip(stage->canvas, stage_area(stage));
    if (dice_one_in(&stage->dice, 4)) {
        weft_clear_index(stage->canvas, roll_index(stage));
    } else {
        weft_clear(stage->canvas, dice_color(&stage->dice));
    }
}

static void rect(Stage *stage) {
    const WeftColor color = take_pen(stage);
    const WeftArea area = stage_area(stage);
    switch (dice_int(&stage->dice, 0, 4)) {
    case 0: weft_draw_rect(stage->canvas, area, color); break;
    case 1: weft_fill_rect_index(stage->canvas, area, roll_index(stage)); break;
    default: weft_fill_rect(stage->canvas, area, color); break;
    }
}

static void gradient(Stage *stage) {
    WeftCorners corners;
    corners.top_left = take_pen(stage);
    corners.bottom_left = dice_color(&stage->dice);
    const bool vertical = dice_one_in(&stage->dice, 3);
    corners.top_right = vertical ? corners.top_left : dice_color(&stage->dice);
    corners.bottom_right = vertical ? corners.bottom_left : dice_color(&stage->dice);
    weft_fill_gradient(stage->canvas, stage_area(stage), corners);
}

static void rounded_rect(Stage *stage) {
    const WeftColor color = take_pen(stage);
    const WeftArea area = stage_area(stage);
    const float radius = dice_float(&stage->dice, 0, 20);
    const bool filled = dice_one_in(&stage->dice, 2);
    (filled ? weft_fill_rounded_rect : weft_draw_rounded_rect)(stage->canvas, area, radius, color);
}

static void ellipse(Stage *stage) {
    const WeftColor color = take_pen(stage);
    const WeftVector center = stage_point(stage);
    const WeftVector radii = dice_vector(&stage->dice, 0, dice_one_in(&stage->dice, 3) ? 90 : 12);
    switch (dice_int(&stage->dice, 0, 3)) {
    case 0: weft_fill_circle(stage->canvas, center, radii.x, color); break;
    case 1: weft_draw_circle(stage->canvas, center, radii.x, color); break;
    case 2: weft_fill_ellipse(stage->canvas, center, radii, color); break;
    default: weft_draw_ellipse(stage->canvas, center, radii, color); break;
    }
}

/* Some of the edges are level, upright or of no length. */
static void roll_points(Stage *stage, WeftVector *points, int count) {
    for (int i = 0; i < count; i++) {
        points[i] = stage_point(stage);
        if (i > 0 && dice_one_in(&stage->dice, 6)) points[i].x = points[i - 1].x;
        if (i > 0 && dice_one_in(&stage->dice, 6)) points[i].y = points[i - 1].y;
    }
}

static void line_or_triangle(Stage *stage) {
    const WeftColor color = take_pen(stage);
    WeftVector at[3];
    roll_points(stage, at, COUNT_OF(at));
    switch (dice_int(&stage->dice, 0, 4)) {
    case 0: weft_draw_point(stage->canvas, at[0], color); break;
    case 1: weft_fill_triangle(stage->canvas, at[0], at[1], at[2], color); break;
    case 2: weft_draw_triangle(stage->canvas, at[0], at[1], at[2], color); break;
    default: weft_draw_line(stage->canvas, at[0], at[1], color); break;
    }
}

static void polygon(Stage *stage) {
    const WeftColor color = take_pen(stage);
    WeftVector points[MOST_POINTS];
    const size_t count = (size_t)dice_int(&stage->dice, 1, MOST_POINTS);
    roll_points(stage, points, (int)count);
    switch (dice_int(&stage->dice, 0, 3)) {
    case 0: weft_draw_polyline(stage->canvas, points, count, color); break;
    case 1: weft_draw_polygon(stage->canvas, points, count, color); break;
    case 2: weft_fill_polygon(stage->canvas, points, count, WEFT_FILL_NON_ZERO, color); break;
    default: weft_fill_polygon(stage->canvas, points, count, WEFT_FILL_EVEN_ODD, color); break;
    }
}

const Move shape_moves[] = {
    {"clear", clear, 1},
    {"rectangle", rect, 5},
    {"gradient", gradient, 2},
    {"rounded rectangle", rounded_rect, 2},
    {"circle or ellipse", ellipse, 3},
    {"point, line or triangle", line_or_triangle, 3},
    {"polyline or polygon", polygon, 3},
    {0},
};
