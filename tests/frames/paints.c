/* Frames of paints, clips and groups. */
#include "tests/frames/frames.h"

#if WEFT_VERSION_MINOR >= 1

static const WeftStop stops[] = {
    {0.125F, 0xffffe070}, {0.5F, 0x80ff5070}, {0.5F, 0xff20c0a0}, {0.75F, 0}, {1, 0xff4030a0}};

/* Each kind of paint in turn, extended as the frame's number says. */
static void set_paint(const Context *context, int kind, WeftVector at) {
    WeftCanvas *canvas = context->canvas;
    const WeftExtend extend = (WeftExtend)context->number;
    const WeftGradient gradient = {stops, kind == 0 ? 2 : 5, extend, .dither = kind >= 4};
    const WeftVector to = {at.x + 20, at.y + 7};
    const WeftTransform turned = {0.75F, 0.25F, -0.5F, 1.25F, at.x, at.y};
    switch (kind % 4) {
    case 0: weft_set_linear_gradient(canvas, &gradient, at, to); break;
    case 1: weft_set_radial_gradient(canvas, &gradient, to, 15); break;
    case 2: weft_set_conic_gradient(canvas, &gradient, to, 1); break;
    default:
        weft_set_filter(canvas, kind == 3 ? WEFT_FILTER_POINT : WEFT_FILTER_BILINEAR);
        weft_set_pattern(canvas, context->art.ball,
                         kind == 3 ? weft_transform_translation(at.x, at.y) : turned, extend);
        break;
    }
}

static void draw_paints(Context *context) {
    WeftCanvas *canvas = context->canvas;
    weft_set_line_width(canvas, 5);
    for (int i = 0; i < 8; i++) {
        const WeftVector at = cell_corner(i, 4, 50);
        set_paint(context, i, at);
        weft_set_antialias(canvas, i % 3 > 0);
        weft_fill_rect(canvas, (WeftArea){at.x, at.y, 48, 20}, WEFT_WHITE);
        weft_draw_circle(canvas, (WeftVector){at.x + 25, at.y + 30}, 18, 0xe0ffc0ff);
        weft_draw_label(canvas, at.x, 104 + at.y / 4, WEFT_WHITE, "Paint %d", i);
    }
    weft_reset_paint(canvas);
    weft_fill_rect(canvas, (WeftArea){0, 132, 200, 4}, 0xff80a0c0);
}

static void clip_to_path(Context *context, float smooth) {
    WeftPath *path = weft_path_from_svg("M10 70C10-30 190 0 190 60S40 190 10 70zM80 50h40l-20 30z");
    weft_set_antialias(context->canvas, smooth > 0);
    weft_clip_path(context->canvas, path, WEFT_FILL_EVEN_ODD);
    weft_path_destroy(path);
}

static void clip_to_sprite(Context *context, float nested) {
    WeftCanvas *canvas = context->canvas;
    const WeftTransform transform = weft_get_transform(canvas);
    if (nested > 0) clip_to_path(context, 1);
    weft_concatenate(canvas, (WeftTransform){6, 1, -1, 5, 100, 70});
    weft_set_filter(canvas, WEFT_FILTER_BILINEAR);
    weft_clip_sprite(canvas, context->art.ball, 0, 0);
    weft_set_filter(canvas, WEFT_FILTER_POINT);
    weft_set_transform(canvas, transform);
}

static void draw_blurred(Context *context) {
    draw_mixture(context);
    weft_blur(context->canvas, (WeftArea){20, 10, 120, 90}, 4, WEFT_BLUR_AUTO);
}

/* The number is the group's blend mode. */
static void draw_groups(Context *context) {
    WeftCanvas *canvas = context->canvas;
    weft_draw_repeated(canvas, context->art.brick, (WeftArea){0, 40, 203, 60}, (WeftVector){0, 0});
    weft_save(canvas);
    clip_to_path(context, 1);
    weft_begin_group(canvas, 0.75F, (WeftBlendMode)context->number);
    draw_sprites(context);
    weft_begin_group(canvas, 0.5F, WEFT_BLEND_ERASE);
    weft_fill_circle(canvas, (WeftVector){60, 60}, 30, WEFT_WHITE);
    weft_fill_circle(canvas, (WeftVector){90, 60}, 30, WEFT_WHITE);
    weft_end_group(canvas);
    weft_end_group(canvas);
    weft_restore(canvas);
}

static const Setting extends[] = {{"pad", WEFT_EXTEND_PAD, NULL},
                                  {"repeat", WEFT_EXTEND_REPEAT, NULL},
                                  {"mirror", WEFT_EXTEND_MIRROR, NULL},
                                  {0}};
static const Setting clips[] = {{"crisp", 0, clip_to_path},
                                {"smooth", 1, clip_to_path},
                                {"sprite", 0, clip_to_sprite},
                                {"nested", 1, clip_to_sprite},
                                {0}};
static const Setting group_blends[] = {{"alpha", WEFT_BLEND_ALPHA, NULL},
                                       {"add", WEFT_BLEND_ADD, NULL},
                                       {"keep-inside", WEFT_BLEND_KEEP_INSIDE, NULL},
                                       {0}};

const Family paint_families[] = {
    {"paints", draw_paints, .first = extends},      {"paints", draw_paints, .first = blends},
    {"paints", draw_paints, .first = effects},      {"clips", draw_blurred, .first = clips},
    {"groups", draw_groups, .first = group_blends}, {0}};

#else

const Family paint_families[] = {{0}};

#endif
