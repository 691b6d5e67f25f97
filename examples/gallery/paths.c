/* Paths, and the ways in which lines end, turn and break. */
#include "examples/gallery/gallery.h"

static const WeftColor amber = 0xffffb840;
static const WeftColor sky = 0xff58b8f8;
static const WeftColor rose = 0xfff06080;
static const WeftColor guide = 0xff16182b;

static WeftCanvas *start_cell(Gallery *gallery, const char *caption) {
    next_cell(gallery, caption);
    weft_set_antialias(gallery->canvas, true);
    return gallery->canvas;
}

static void fill(WeftCanvas *canvas, const char *data, WeftFillRule rule, WeftColor color) {
    WeftPath *path = weft_path_from_svg(data);
    weft_fill_path(canvas, path, rule, color);
    weft_path_destroy(path);
}

static void stroke(WeftCanvas *canvas, const char *data, float width, WeftColor color) {
    WeftPath *path = weft_path_from_svg(data);
    weft_set_line_width(canvas, width);
    weft_draw_path(canvas, path, color);
    weft_path_destroy(path);
}

static void draw_icons(WeftCanvas *canvas) {
    weft_set_line_cap(canvas, WEFT_CAP_ROUND);
    weft_set_line_join(canvas, WEFT_JOIN_ROUND);
    fill(canvas, "M-19-4c-26-16-8-32 0-20 8-12 26-4 0 20z", WEFT_FILL_NON_ZERO, rose);
    fill(canvas, "M20-29a12.5 12.5 0 1 0 11 17A10 10 0 0 1 20-29z", WEFT_FILL_NON_ZERO, amber);
    stroke(canvas, "M-27 24a6 6 0 0 1 0-12 8.5 8.5 0 0 1 16 1 5.5 5.5 0 0 1 0 11z", 2, sky);
    stroke(canvas, "M8 23h22q-4-3-4-11a7 7 0 0 0-14 0q0 8-4 11zm8 3.5q3 3 6 0", 2, WEFT_WHITE);
}

static void draw_knot(WeftCanvas *canvas, WeftFillRule rule) {
    WeftPath *petal = weft_path_create();
    WeftPath *knot = weft_path_create();
    weft_path_add_ellipse(petal, (WeftVector){0, 0}, (WeftVector){30, 11});
    for (int i = 0; i < 4; i++) {
        weft_path_add_path(knot, petal, weft_transform_rotation((float)i * WEFT_PI / 4));
    }
    weft_fill_path(canvas, knot, rule, sky);
    weft_path_destroy(petal);
    weft_path_destroy(knot);
}

static void draw_caps(WeftCanvas *canvas) {
    for (int cap = WEFT_CAP_BUTT; cap <= WEFT_CAP_SQUARE; cap++) {
        static const char *const wave = "M-28-20q14-9 28 0t28 0";
        weft_set_line_cap(canvas, (WeftLineCap)cap);
        stroke(canvas, wave, 11, amber);
        stroke(canvas, wave, 0.75F, guide);
        weft_translate(canvas, 0, 20);
    }
}

static void draw_joins(WeftCanvas *canvas) {
    for (int join = WEFT_JOIN_MITRE; join <= WEFT_JOIN_BEVEL; join++) {
        static const char *const peak = "M-36 20l9-32 9 32";
        weft_set_line_join(canvas, (WeftLineJoin)join);
        stroke(canvas, peak, 8, rose);
        stroke(canvas, peak, 0.75F, guide);
        weft_translate(canvas, 27, 0);
    }
}

static void draw_dashes(WeftCanvas *canvas) {
    weft_set_dashes(canvas, (float[]){6, 3}, 2, 0);
    stroke(canvas, "M-34-20q17-14 34 0t34 0", 3, sky);
    weft_set_line_width(canvas, 1.5F);
    weft_set_dashes(canvas, (float[]){4, 2, 1, 2}, 4, 0);
    weft_draw_rounded_rect(canvas, (WeftArea){-34, -4, 32, 32}, 7, WEFT_WHITE);
    weft_set_line_width(canvas, 3.5F);
    weft_set_line_cap(canvas, WEFT_CAP_ROUND);
    weft_set_dashes(canvas, (float[]){0, 2 * WEFT_PI * 14.25F / 14}, 2, 0);
    weft_draw_circle(canvas, (WeftVector){19, 12}, 16, amber);
}

static void draw_gauge(WeftCanvas *canvas) {
    WeftPath *arc = weft_path_create();
    weft_set_line_width(canvas, 8);
    weft_set_line_cap(canvas, WEFT_CAP_ROUND);
    for (int i = 0; i < 2; i++) {
        weft_path_clear(arc);
        weft_path_arc(arc, (WeftVector){0, 3}, 26, WEFT_PI * 0.75F, WEFT_PI * (i ? 1 : 1.5F));
        weft_draw_path(canvas, arc, i ? amber : 0x40ffffff);
    }
    weft_path_destroy(arc);
    fill(canvas, "M9-11L3 5.5a3.9 3.9 0 1 1-6.5-4.2z", WEFT_FILL_NON_ZERO, WEFT_WHITE);
}

static void draw_sheared(WeftCanvas *canvas) {
    static const char *const drop = "M0-24C6-12 16-4 16 8A16 16 0 0 1-16 8C-16-4-6-12 0-24z";
    weft_concatenate(canvas, (WeftTransform){.a = 1.6F, .b = -0.2F, .c = -0.5F, .d = 0.9F});
    fill(canvas, drop, WEFT_FILL_NON_ZERO, sky);
    stroke(canvas, drop, 5, 0xa0ffffff);
}

void draw_paths(Gallery *gallery) {
    draw_icons(start_cell(gallery, "SVG path data"));
    draw_knot(start_cell(gallery, "non-zero"), WEFT_FILL_NON_ZERO);
    draw_knot(start_cell(gallery, "even-odd"), WEFT_FILL_EVEN_ODD);
    draw_sheared(start_cell(gallery, "sheared"));
    draw_caps(start_cell(gallery, "butt, round, square"));
    draw_joins(start_cell(gallery, "mitre, round, bevel"));
    draw_dashes(start_cell(gallery, "dashes"));
    draw_gauge(start_cell(gallery, "arcs"));
}
