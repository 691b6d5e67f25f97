/* The pictures of shapes and of lines, each drawn crisp and then smooth by the same calls. */
#include "examples/gallery/gallery.h"

enum {
    WIDTH = 176
};

static const WeftColor night = 0xff1b1740;
static const WeftColor cream = 0xfffff1cf;
static const WeftColor coral = 0xffff6b6b;

static WeftVector around(WeftVector center, float radius, float angle) {
    return weft_vector_add(center, weft_vector_scale(weft_vector_from_angle(angle), radius));
}

static void draw_star(WeftCanvas *canvas, WeftVector center, float radius, WeftFillRule rule) {
    WeftVector tips[5];
    for (int i = 0; i < 5; i++) tips[i] = around(center, radius, (float)i * WEFT_PI * 0.8F - 1.4F);
    weft_fill_polygon(canvas, tips, 5, rule, 0xffffd76a);
}

static void draw_sky(WeftCanvas *canvas) {
    for (int i = 0; i < 9; i++) {
        weft_fill_circle(canvas, (WeftVector){80, 118}, 150 - 14 * (float)i,
                         weft_color_lerp(night, 0xffff8f6b, (float)(i * i + i) / 80));
    }
    weft_fill_circle(canvas, (WeftVector){80, 118}, 25, 0xffffe29a);
    for (int i = 1; i < 40; i++) {
        const WeftVector star = {(float)(i * i * 37 % 173) + 0.5F, (float)(i * 53 % 71) + 0.5F};
        weft_draw_point(canvas, star, weft_color_fade(cream, 1 - star.y / 80));
    }
    draw_star(canvas, (WeftVector){72, 20}, 11, WEFT_FILL_EVEN_ODD);
    draw_star(canvas, (WeftVector){94, 38}, 6, WEFT_FILL_NON_ZERO);
}

static void draw_planet(WeftCanvas *canvas) {
    weft_save(canvas);
    weft_translate(canvas, 140, 27);
    weft_fill_circle(canvas, (WeftVector){0, 0}, 11, 0xff4fc9c4);
    weft_fill_circle(canvas, (WeftVector){-2, -2}, 8, 0xff86e7d4);
    weft_rotate(canvas, -0.35F);
    weft_draw_ellipse(canvas, (WeftVector){0, 0}, (WeftVector){24, 14}, 0x90fff1cf);
    weft_fill_circle(canvas, (WeftVector){-21, 7}, 2.5F, cream);
    weft_restore(canvas);
}

static void draw_balloon(WeftCanvas *canvas) {
    const WeftVector center = {31, 42};
    weft_draw_triangle(canvas, (WeftVector){19, 53}, (WeftVector){42, 53}, (WeftVector){31, 71},
                       cream);
    for (int i = 0; i < 3; i++) {
        weft_fill_ellipse(canvas, center, (WeftVector){17 - 6 * (float)i, 19},
                          i % 2 ? cream : coral);
    }
    weft_fill_rounded_rect(canvas, (WeftArea){26, 67, 10, 7}, 2, 0xffe0a060);
}

static void draw_land(WeftCanvas *canvas) {
    const WeftVector far[] = {{0, 102},  {18, 86},   {34, 104}, {45, 97},   {76, 126},  {92, 124},
                              {114, 99}, {123, 106}, {141, 78}, {176, 111}, {176, 130}, {0, 130}};
    const WeftVector near[] = {{0, 112},   {12, 106},  {52, 130},  {104, 130},
                               {148, 108}, {176, 118}, {176, 130}, {0, 130}};
    weft_fill_polygon(canvas, far, sizeof far / sizeof *far, WEFT_FILL_NON_ZERO, 0xff54306e);
    weft_fill_triangle(canvas, far[8], far[7], (WeftVector){138, 112}, 0xff8a4a80);
    weft_fill_triangle(canvas, far[1], far[2], (WeftVector){22, 110}, 0xff8a4a80);
    weft_fill_polygon(canvas, near, sizeof near / sizeof *near, WEFT_FILL_NON_ZERO, 0xff2f2257);
}

static void draw_lake(WeftCanvas *canvas) {
    weft_fill_rect(canvas, (WeftArea){0, 130, WIDTH, 50}, 0xff23306a);
    for (int i = 0; i < 5; i++) {
        const float reach = 24 - 4.5F * (float)i;
        weft_fill_rounded_rect(canvas, (WeftArea){80 - reach, 132 + 4 * (float)i, 2 * reach, 2}, 1,
                               0xc0ffc98a);
    }
    weft_draw_ellipse(canvas, (WeftVector){126, 147}, (WeftVector){24, 5}, 0x6086e7d4);
    weft_fill_triangle(canvas, (WeftVector){127, 114}, (WeftVector){127, 141},
                       (WeftVector){142, 141}, cream);
    weft_fill_triangle(canvas, (WeftVector){125, 120}, (WeftVector){125, 141},
                       (WeftVector){114, 141}, 0xffffc98a);
    weft_fill_polygon(canvas, (WeftVector[]){{111, 143}, {143, 143}, {137, 149}, {116, 149}}, 4,
                      WEFT_FILL_NON_ZERO, coral);
}

static void draw_gauges(WeftCanvas *canvas) {
    const WeftArea panel = {6, 156, 164, 20};
    const WeftVector dial = {18.5F, 166.5F};
    const WeftVector chart[] = {{32, 170}, {42, 164}, {50, 169}, {62, 161}, {72, 170}, {88, 163}};
    weft_fill_rounded_rect(canvas, panel, 6, weft_color_fade(night, 0.8F));
    weft_draw_rounded_rect(canvas, panel, 6, 0x80fff1cf);
    weft_draw_circle(canvas, dial, 6.5F, cream);
    weft_draw_line(canvas, dial, around(dial, 4.5F, -0.8F), coral);
    weft_draw_rect(canvas, (WeftArea){98, 162, 64, 8}, cream);
    weft_fill_rect(canvas, (WeftArea){100, 164, 31, 4}, coral);
    weft_set_line_width(canvas, 2);
    weft_draw_polyline(canvas, chart, sizeof chart / sizeof *chart, 0xff86e7d4);
}

static void draw_landscape(WeftCanvas *canvas) {
    weft_clear(canvas, night);
    draw_sky(canvas);
    draw_planet(canvas);
    draw_balloon(canvas);
    draw_land(canvas);
    draw_lake(canvas);
    draw_gauges(canvas);
}

static void draw_strokes(WeftCanvas *canvas) {
    const WeftVector zigzag[] = {{58, 38}, {68, 12}, {80, 36}, {90, 22}, {106, 28}};
    weft_clear(canvas, night);
    for (int i = 0; i <= 8; i++) {
        const WeftVector corner = {6.5F, 6.5F};
        weft_draw_line(canvas, around(corner, 10, (float)i * WEFT_PI / 16),
                       around(corner, 38, (float)i * WEFT_PI / 16), cream);
    }
    for (int i = 0; i < 5; i++) {
        weft_draw_circle(canvas, (WeftVector){144.5F, 25.5F}, 3.5F + 4 * (float)i, 0xff86e7d4);
    }
    draw_star(canvas, (WeftVector){24, 72}, 19, WEFT_FILL_NON_ZERO);
    draw_star(canvas, (WeftVector){66, 72}, 19, WEFT_FILL_EVEN_ODD);
    weft_set_line_width(canvas, 5);
    weft_draw_polyline(canvas, zigzag, sizeof zigzag / sizeof *zigzag, coral);
    weft_draw_rounded_rect(canvas, (WeftArea){94, 54, 44, 34}, 12, 0xff4f8fe0);
    weft_draw_polygon(canvas, (WeftVector[]){{122, 62}, {166, 84}, {166, 58}, {122, 82}}, 4,
                      0x90fff1cf);
}

/* The crisp one is drawn small and magnified, as pixel art is. */
static void draw_both_ways(Gallery *gallery, void (*draw)(WeftCanvas *canvas)) {
    WeftCanvas *canvas = gallery->canvas;
    const WeftArea cell = next_cell(gallery, "crisp, magnified");
    WeftCanvas *small = weft_canvas_create_offscreen(gallery->cache, WIDTH, (int)cell.height, NULL);
    if (!small) {
        weft_canvas_keep_error(canvas);
        return;
    }
    weft_begin(small);
    draw(small);
    if (weft_end(small) != WEFT_OK) weft_canvas_keep_error(canvas);
    weft_draw_sprite(canvas, weft_canvas_sprite(small), cell.x, cell.y);
    weft_canvas_destroy(small);

    next_cell(gallery, "anti-aliased");
    weft_translate(canvas, cell.x, cell.y);
    weft_set_antialias(canvas, true);
    draw(canvas);
}

void draw_shapes(Gallery *gallery) {
    draw_both_ways(gallery, draw_landscape);
}

void draw_lines(Gallery *gallery) {
    draw_both_ways(gallery, draw_strokes);
}
