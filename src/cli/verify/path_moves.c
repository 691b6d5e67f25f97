/* Random paths, and lines with caps, joins and dashes. */
#include "src/cli/verify/stage.h"

static void add_curve(Stage *stage, WeftPath *path) {
    const WeftVector first = stage_point(stage);
    const WeftVector second = stage_point(stage);
    const WeftVector to = stage_point(stage);
    switch (dice_int(&stage->dice, 0, 5)) {
    case 0: weft_path_move_to(path, to); break;
    case 1: weft_path_line_to(path, to); break;
    case 2: weft_path_close(path); break;
    case 3: weft_path_quadratic_to(path, first, to); break;
    default: weft_path_cubic_to(path, first, second, to); break;
    }
}

static void add_arc(Stage *stage, WeftPath *path) {
    Dice *dice = &stage->dice;
    const WeftVector point = stage_point(stage);
    const WeftVector radii = dice_vector(dice, 0, 40);
    const float angle = dice_angle(dice);
    switch (dice_int(dice, 0, 3)) {
    case 0: weft_path_arc(path, point, radii.x, angle, dice_angle(dice)); break;
    case 1: weft_path_add_ellipse(path, point, radii); break;
    case 2: weft_path_add_rounded_rect(path, stage_area(stage), radii.x); break;
    default: weft_path_arc_to(path, radii, angle, (WeftArcFlags)dice_int(dice, 0, 3), point); break;
    }
}

/* A number that is not finite would fail the frame, so it leaves the path empty. */
static WeftPath *roll_path(Stage *stage) {
    WeftPath *path = weft_path_create();
    for (int left = dice_int(&stage->dice, 1, 7); left > 0; left--) {
        (dice_one_in(&stage->dice, 4) ? add_arc : add_curve)(stage, path);
    }
    if (weft_path_move_to(path, (WeftVector){0, 0}) == WEFT_ERROR_ARGUMENT) weft_path_clear(path);
    return path;
}

static void set_line_style(Stage *stage) {
    Dice *dice = &stage->dice;
    if (dice_one_in(dice, 2)) weft_set_line_width(stage->canvas, dice_float(dice, 0, 14));
    weft_set_line_cap(stage->canvas, (WeftLineCap)dice_int(dice, 0, 2));
    weft_set_line_join(stage->canvas, (WeftLineJoin)dice_int(dice, 0, 2));
    weft_set_mitre_limit(stage->canvas, (float)dice_int(dice, 2, 20) / 2);
    float lengths[3];
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        lengths[i] = (float)dice_int(dice, i ? 0 : 8, 60) / 4;
    }
    const int count = dice_one_in(dice, 2) && !dice->wild ? dice_int(dice, 1, 3) : 0;
    weft_set_dashes(stage->canvas, lengths, (size_t)count, (float)dice_int(dice, -80, 80) / 4);
}

/* Now and then it is drawn often enough to be cached. */
static void put_path(Stage *stage, bool stroked) {
    Dice *dice = &stage->dice;
    WeftPath *path = roll_path(stage);
    const WeftFillRule rule = (WeftFillRule)dice_int(dice, 0, 1);
    weft_set_antialias(stage->canvas, !dice_one_in(dice, 3));
    for (int left = dice_one_in(dice, 3) ? 5 : 1; left > 0; left--) {
        const WeftColor color = dice_color(dice);
        if (stroked) {
            weft_draw_path(stage->canvas, path, color);
        } else {
            weft_fill_path(stage->canvas, path, rule, color);
        }
        weft_translate(stage->canvas, (float)dice_int(dice, -9, 9), 2);
    }
    weft_path_destroy(path);
}

static void fill_path(Stage *stage) {
    put_path(stage, false);
}

static void draw_path(Stage *stage) {
    set_line_style(stage);
    put_path(stage, true);
}

static void styled_outline(Stage *stage) {
    set_line_style(stage);
    weft_set_antialias(stage->canvas, dice_one_in(&stage->dice, 2));
    const WeftColor color = dice_color(&stage->dice);
    const WeftArea area = stage_area(stage);
    WeftVector points[3];
    for (int i = 0; i < COUNT_OF(points); i++) points[i] = stage_point(stage);
    switch (dice_int(&stage->dice, 0, 4)) {
    case 0: weft_draw_rect(stage->canvas, area, color); break;
    case 1: weft_draw_rounded_rect(stage->canvas, area, 6, color); break;
    case 2: weft_draw_ellipse(stage->canvas, points[0], points[1], color); break;
    case 3: weft_draw_polygon(stage->canvas, points, 3, color); break;
    default: weft_draw_polyline(stage->canvas, points, 3, color); break;
    }
}

const Move path_moves[] = {{"fill path", fill_path, 3},
                           {"draw path", draw_path, 4},
                           {"styled outline", styled_outline, 2},
                           {0}};
