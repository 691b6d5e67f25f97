/* The pictures of paints, clips and groups. */
#include "examples/gallery/gallery.h"

static const WeftStop sunset[] = {{0, 0xffffe070}, {0.45F, 0xffff5070}, {1, 0xff4030a0}};
static const char *const extend_names[] = {"padded", "repeated", "mirrored"};
static const char *const star = "M0-30 8-10 30-9 13 5 19 26 0 14-19 26-13 5-30-9-8-10z";

static void draw_gradient_cells(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    WeftGradient gradient = {sunset, .count = 3};
    for (int i = 0; i < 3; i++) {
        const WeftArea cell = next_cell(gallery, extend_names[i]);
        gradient.extend = (WeftExtend)i;
        weft_set_linear_gradient(canvas, &gradient, (WeftVector){-10, -6}, (WeftVector){10, 6});
        weft_fill_rect(canvas, cell, WEFT_WHITE);
    }
    WeftArea cell = next_cell(gallery, "radial");
    weft_set_radial_gradient(canvas, &gradient, (WeftVector){-8, -6}, 26);
    weft_fill_rect(canvas, cell, WEFT_WHITE);
    cell = next_cell(gallery, "conic");
    weft_set_conic_gradient(canvas, &gradient, (WeftVector){0, 0}, -WEFT_PI / 2);
    weft_fill_rect(canvas, cell, WEFT_WHITE);
}

void draw_paints(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    draw_gradient_cells(gallery);

    WeftArea cell = next_cell(gallery, "pattern");
    weft_set_pattern(canvas, gallery->art.gem, weft_transform_identity(), WEFT_EXTEND_REPEAT);
    weft_fill_rect(canvas, cell, WEFT_WHITE);

    next_cell(gallery, "turned");
    weft_set_antialias(canvas, true);
    weft_set_filter(canvas, WEFT_FILTER_BILINEAR);
    weft_set_pattern(canvas, gallery->art.fish, weft_transform_rotation(0.5F), WEFT_EXTEND_MIRROR);
    weft_fill_circle(canvas, (WeftVector){0, 0}, 30, WEFT_WHITE);

    const WeftGradient gradient = {sunset, .count = 3};
    WeftPath *path = weft_path_from_svg(star);
    next_cell(gallery, "stroke");
    weft_set_antialias(canvas, true);
    weft_set_line_width(canvas, 4);
    weft_set_line_join(canvas, WEFT_JOIN_ROUND);
    weft_set_radial_gradient(canvas, &gradient, (WeftVector){0, 0}, 42);
    weft_draw_path(canvas, path, WEFT_WHITE);
    weft_path_destroy(path);

    cell = next_cell(gallery, "text");
    const WeftTextStyle style = {gallery->serif,
                                 36,
                                 WEFT_WHITE,
                                 WEFT_ALIGN_CENTER,
                                 cell.width,
                                 .outline_width = 1,
                                 .outline_color = WEFT_WHITE};
    weft_set_linear_gradient(canvas, &gradient, (WeftVector){0, -14}, (WeftVector){0, 20});
    weft_draw_text(canvas, &style, "Ag", cell.x, -23);

    cell = next_cell(gallery, "light");
    draw_town(gallery, canvas);
    const WeftStop lamp[] = {{0.2F, 0xfffff0c0}, {1, 0xff181838}};
    weft_set_radial_gradient(canvas, &(WeftGradient){lamp, 2, .dither = true}, (WeftVector){0, 0},
                             34);
    weft_set_blend(canvas, WEFT_BLEND_MULTIPLY);
    weft_fill_rect(canvas, cell, WEFT_WHITE);
}

static void draw_discs(WeftCanvas *canvas) {
    weft_set_antialias(canvas, true);
    weft_fill_circle(canvas, (WeftVector){-11, 8}, 18, 0xffff5070);
    weft_fill_circle(canvas, (WeftVector){11, 8}, 18, 0xff40e0a0);
    weft_fill_circle(canvas, (WeftVector){0, -11}, 18, 0xffffe070);
}

static void draw_group_cells(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    next_cell(gallery, "each at 60%");
    weft_set_opacity(canvas, 0.6F);
    draw_discs(canvas);
    for (int i = 0; i < 2; i++) {
        next_cell(gallery, i == 0 ? "group at 60%" : "multiplied");
        if (i == 1) draw_town(gallery, canvas);
        weft_begin_group(canvas, i == 0 ? 0.6F : 1,
                         i == 0 ? WEFT_BLEND_ALPHA : WEFT_BLEND_MULTIPLY);
        draw_discs(canvas);
        weft_end_group(canvas);
    }
}

void draw_clips(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    WeftPath *path = weft_path_from_svg(star);
    WeftPath *ring = weft_path_from_svg("M26 0A26 26 0 1 1 26-.01zM9 0A9 9 0 1 1 9-.01z");
    WeftPath *pane = weft_path_create();
    weft_path_add_rounded_rect(pane, (WeftArea){-32, -20, 64, 40}, 12);
    for (int i = 0; i < 2; i++) {
        next_cell(gallery, i == 0 ? "path" : "nested");
        weft_set_antialias(canvas, true);
        weft_clip_path(canvas, path, WEFT_FILL_NON_ZERO);
        if (i == 1) weft_clip_path(canvas, ring, WEFT_FILL_EVEN_ODD);
        draw_town(gallery, canvas);
    }
    next_cell(gallery, "sprite");
    weft_clip_sprite(canvas, gallery->art.windmill, 0, 0);
    weft_set_linear_gradient(canvas, &(WeftGradient){sunset, .count = 3}, (WeftVector){0, -30},
                             (WeftVector){0, 40});
    weft_fill_rect(canvas, weft_visible_area(canvas), WEFT_WHITE);

    const WeftArea cell = next_cell(gallery, "blur");
    draw_town(gallery, canvas);
    weft_set_antialias(canvas, true);
    weft_clip_path(canvas, pane, WEFT_FILL_NON_ZERO);
    weft_blur(canvas, cell, 12, WEFT_BLUR_AUTO);
    weft_fill_rect(canvas, cell, 0x50ffffff);

    next_cell(gallery, "hole in group");
    draw_town(gallery, canvas);
    weft_begin_group(canvas, 1, WEFT_BLEND_ALPHA);
    weft_set_antialias(canvas, true);
    weft_fill_circle(canvas, (WeftVector){0, 0}, 34, 0xffffe070);
    weft_set_blend(canvas, WEFT_BLEND_ERASE);
    weft_fill_path(canvas, path, WEFT_FILL_NON_ZERO, WEFT_WHITE);
    weft_end_group(canvas);

    draw_group_cells(gallery);
    weft_path_destroy(pane);
    weft_path_destroy(ring);
    weft_path_destroy(path);
}
