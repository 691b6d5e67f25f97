/* Frames of fills, lines, shapes and blurs. */
#include "tests/frames/frames.h"

static const WeftColor solid = 0xffff8030;
static const WeftColor translucent = 0xa030e0c0;

static void draw_fills(Context *context) {
    WeftCanvas *canvas = context->canvas;
    weft_fill_rect(canvas, (WeftArea){3, 4, 70, 30}, solid);
    weft_fill_rect(canvas, (WeftArea){40.5F, 20.4F, 90.2F, 25.7F}, translucent);
    weft_fill_rect(canvas, (WeftArea){140, 4, 1, 50}, WEFT_WHITE);
    weft_fill_rect(canvas, (WeftArea){150, 4, 20, 20}, 0);
    weft_fill_rect_index(canvas, (WeftArea){160, 30, 60, 20}, 87);
    weft_fill_gradient(canvas, (WeftArea){-4, 56, 110.5F, 40},
                       (WeftCorners){solid, translucent, 0, WEFT_WHITE});
    weft_fill_gradient(canvas, (WeftArea){110, 56, 80, 30},
                       (WeftCorners){solid, solid, WEFT_BLACK, WEFT_BLACK});
    weft_fill_gradient(canvas, (WeftArea){110, 90, 80, 30},
                       (WeftCorners){translucent, solid, translucent, solid});
    weft_rotate(canvas, 0.3F);
    weft_fill_rect(canvas, (WeftArea){40, 90, 30, 20}, translucent);
    weft_fill_gradient(canvas, (WeftArea){80, 80, 40, 25}, (WeftCorners){solid, 0, 0, translucent});
}

static void draw_lines(WeftCanvas *canvas) {
    const WeftVector zigzag[] = {{5, 130}, {20, 105.5F}, {24, 131}, {50.25F, 110}, {70, 110}};
    weft_draw_point(canvas, (WeftVector){80.5F, 110.5F}, WEFT_WHITE);
    weft_draw_point(canvas, (WeftVector){80, 125}, translucent);
    weft_draw_line(canvas, (WeftVector){90, 105}, (WeftVector){215, 133.3F}, solid);
    weft_draw_line(canvas, (WeftVector){95.5F, 135}, (WeftVector){101, 102}, translucent);
    weft_draw_line(canvas, (WeftVector){110, 130}, (WeftVector){160, 130}, WEFT_WHITE);
    weft_draw_polyline(canvas, zigzag, 5, translucent);
}

static void draw_polygons(WeftCanvas *canvas) {
    const WeftVector star[] = {{20, 66}, {31, 100}, {2.5F, 78}, {38, 78.5F}, {9, 100}};
    weft_save(canvas);
    weft_fill_polygon(canvas, star, 5, WEFT_FILL_NON_ZERO, translucent);
    weft_translate(canvas, 40, 0);
    weft_fill_polygon(canvas, star, 5, WEFT_FILL_EVEN_ODD, solid);
    weft_translate(canvas, 40, 0);
    weft_draw_polygon(canvas, star, 5, translucent);
    weft_translate(canvas, 40, 0);
    weft_fill_triangle(canvas, star[0], star[1], star[2], solid);
    weft_translate(canvas, 40, 0);
    weft_draw_triangle(canvas, star[0], star[1], star[2], translucent);
    weft_restore(canvas);
}

static void draw_crisp_shapes(Context *context) {
    WeftCanvas *canvas = context->canvas;
    weft_draw_rect(canvas, (WeftArea){3, 3, 35.5F, 24}, translucent);
    weft_fill_rect(canvas, (WeftArea){44.3F, 3.5F, 30, 22.2F}, solid);
    weft_fill_rounded_rect(canvas, (WeftArea){80, 3, 50.5F, 26}, 8, translucent);
    weft_draw_rounded_rect(canvas, (WeftArea){136.25F, 3, 60, 26}, 10.5F, solid);
    weft_fill_circle(canvas, (WeftVector){18, 47}, 15, solid);
    weft_fill_circle(canvas, (WeftVector){40.3F, 47.6F}, 2.2F, translucent);
    weft_draw_circle(canvas, (WeftVector){62.5F, 47.5F}, 14.3F, translucent);
    weft_fill_ellipse(canvas, (WeftVector){108, 47}, (WeftVector){25, 12.5F}, translucent);
    weft_draw_ellipse(canvas, (WeftVector){170.5F, 47}, (WeftVector){28, 14}, solid);
    draw_polygons(canvas);
    draw_lines(canvas);
}

static void draw_smooth_shapes(Context *context) {
    weft_set_antialias(context->canvas, true);
    draw_crisp_shapes(context);
}

static void set_line_width(Context *context, float width) {
    weft_set_line_width(context->canvas, width);
}

static void zoom(Context *context, float factor) {
    weft_scale(context->canvas, factor, factor);
}

static void turn(Context *context, float angle) {
    weft_rotate(context->canvas, angle);
    weft_scale(context->canvas, 1.25F, 0.75F);
    weft_set_line_width(context->canvas, 2);
}

static void set_quality(Context *context, float quality) {
    weft_set_depth(context->canvas, 1);
    weft_blur(context->canvas, (WeftArea){10, 8, 150.5F, 100}, context->number,
              (WeftBlurQuality)quality);
    weft_draw_sprite(context->canvas, context->art.ball, 60, 60);
    weft_set_depth(context->canvas, 0);
}

static const Setting pens[] = {{"width-0.4", 0.4F, set_line_width},
                               {"width-1", 1, set_line_width},
                               {"width-2", 2, set_line_width},
                               {"width-5.5", 5.5F, set_line_width},
                               {"zoom-0.6", 0.6F, zoom},
                               {"zoom-2", 2, zoom},
                               {"turned", 0.2F, turn},
                               {0}};
static const Setting radii[] = {
    {"1.5", 1.5F, NULL}, {"7", 7, NULL}, {"20", 20, NULL}, {"150", 150, NULL}, {0}};
static const Setting qualities[] = {{"auto", WEFT_BLUR_AUTO, set_quality},
                                    {"full", WEFT_BLUR_FULL, set_quality},
                                    {"downsampled", WEFT_BLUR_DOWNSAMPLED, set_quality},
                                    {0}};

const Family shape_families[] = {{"fills", draw_fills, .first = blends},
                                 {"fills", draw_fills, .first = effects},
                                 {"crisp-shapes", draw_crisp_shapes, .first = pens},
                                 {"crisp-shapes", draw_crisp_shapes, .first = blends},
                                 {"crisp-shapes", draw_crisp_shapes, .first = effects},
                                 {"smooth-shapes", draw_smooth_shapes, .first = pens},
                                 {"smooth-shapes", draw_smooth_shapes, .first = blends},
                                 {"smooth-shapes", draw_smooth_shapes, .first = effects},
                                 {"blur", draw_sprites, .first = radii, .second = qualities},
                                 {0}};
