/* Frames of paths, and of caps, joins and dashes. */
#include "tests/frames/frames.h"

#if WEFT_VERSION_MINOR >= 1

/* Every command, a cusp, a loop, a contour of no length, and a curve far larger than the target. */
static const char *const samples[] = {
    "M24 44C-8 22 6-4 24 12 42-4 56 22 24 44z",
    "M4 24a20 14 30 1 1 36 8A9 9 0 0 0 20 38Zm12-6h12v8H16z",
    "M2 30Q12-6 22 24T44 20s-8 30-20 16L30 4",
    "M4 40C44 4 4 4 44 40M24 44h0",
    "M4 40C70-4-22-4 44 40",
    "M-90000 40000Q24-39950 90000 40000",
};

static void draw_samples(Context *context, bool stroked) {
    WeftCanvas *canvas = context->canvas;
    weft_set_antialias(canvas, context->number > 0);
    for (int i = LENGTH_OF(samples) - 1; i >= 0; i--) {
        WeftPath *path = weft_path_from_svg(samples[i]);
        require(context, path != NULL);
        const WeftVector corner = cell_corner(i, 4, 50);
        const WeftColor color = i % 2 ? 0xa040c0ff : 0xfff0a030;
        weft_save(canvas);
        weft_translate(canvas, corner.x, corner.y);
        if (stroked) {
            weft_draw_path(canvas, path, color);
        } else {
            weft_fill_path(canvas, path, i % 2 ? WEFT_FILL_EVEN_ODD : WEFT_FILL_NON_ZERO, color);
        }
        weft_restore(canvas);
        weft_path_destroy(path);
    }
}

static void draw_fills(Context *context) {
    draw_samples(context, false);
    WeftPath *path = weft_path_create();
    weft_path_add_rounded_rect(path, (WeftArea){104.5F, 54, 60, 40}, 11);
    weft_path_add_ellipse(path, (WeftVector){160, 84}, (WeftVector){30, 17.25F});
    weft_path_arc(path, (WeftVector){130, 110}, 24, 0.5F, -4);
    weft_path_add_path(path, path, (WeftTransform){0.5F, 0.125F, 0, 0.5F, -40, 62});
    weft_fill_path(context->canvas, path, WEFT_FILL_EVEN_ODD, 0xd0e04080);
    weft_path_destroy(path);
}

static void draw_strokes(Context *context) {
    static const WeftVector zigzag[] = {{108, 60}, {130, 92}, {134, 58}, {160, 80}, {196, 62}};
    WeftCanvas *canvas = context->canvas;
    draw_samples(context, true);
    weft_draw_polyline(canvas, zigzag, LENGTH_OF(zigzag), 0xc0ffffff);
    weft_draw_polygon(canvas, zigzag + 2, 3, 0x80ff4040);
    weft_draw_rect(canvas, (WeftArea){6, 104, 40, 30}, 0xff80e060);
    weft_draw_rounded_rect(canvas, (WeftArea){54.5F, 104, 50, 30}, 9, 0xff80e060);
    weft_draw_ellipse(canvas, (WeftVector){140, 118}, (WeftVector){28, 16}, 0xff80e060);
}

static void set_round(Context *context, float width) {
    weft_set_line_width(context->canvas, width);
    weft_set_line_cap(context->canvas, WEFT_CAP_ROUND);
    weft_set_line_join(context->canvas, WEFT_JOIN_ROUND);
}

static void set_square(Context *context, float width) {
    weft_set_line_width(context->canvas, width);
    weft_set_line_cap(context->canvas, WEFT_CAP_SQUARE);
    weft_set_line_join(context->canvas, WEFT_JOIN_BEVEL);
}

static void set_sharp(Context *context, float width) {
    weft_set_line_width(context->canvas, width);
    weft_set_mitre_limit(context->canvas, 12);
}

static void set_dashed(Context *context, float width) {
    weft_set_line_width(context->canvas, width);
    weft_set_dashes(context->canvas, (float[]){7, 3, 2}, 3, -1.5F);
}

static void set_dotted(Context *context, float width) {
    set_round(context, width);
    weft_set_dashes(context->canvas, (float[]){0, 6.5F}, 2, 0);
}

static void turn(Context *context, float angle) {
    set_dashed(context, 3);
    weft_rotate(context->canvas, angle);
    weft_scale(context->canvas, 1.25F, -0.75F);
    weft_translate(context->canvas, 0, -FRAME_HEIGHT);
}

static const Setting edges[] = {{"crisp", 0, NULL}, {"smooth", 1, NULL}, {0}};
static const Setting smooth[] = {{"smooth", 1, NULL}, {0}};
static const Setting turned[] = {{"turned", 0.2F, turn}, {0}};
static const Setting styles[] = {{"round", 7, set_round},   {"square", 5, set_square},
                                 {"sharp", 4, set_sharp},   {"thin", 1, set_dashed},
                                 {"dashed", 3, set_dashed}, {"dotted", 4, set_dotted},
                                 {"turned", 0.2F, turn},    {0}};

#endif

const Family path_families[] = {
#if WEFT_VERSION_MINOR >= 1
    {"path-fills", draw_fills, .first = edges},
    {"path-fills", draw_fills, .first = edges, .second = turned},
    {"path-fills", draw_fills, .first = smooth, .second = blends},
    {"path-strokes", draw_strokes, .first = edges, .second = styles},
#endif
    {0}};
