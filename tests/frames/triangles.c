/* Frames of triangles, and of pairs of them that make upright quads. */
#include "tests/frames/frames.h"

static const WeftColor colors[] = {0xffff4020, 0xff20e060, 0x903050ff, 0xffffffff, 0x40ffff00};

typedef struct Look {
    bool textured, shaded;
} Look;

/* The look is in the context's number: 1 for shaded, plus 2 for textured. */
static const Setting looks[] = {{"flat", 0, NULL},
                                {"shaded", 1, NULL},
                                {"textured", 2, NULL},
                                {"textured-shaded", 3, NULL},
                                {0}};

static Look look_of(int number) {
    return (Look){.textured = (number & 2) != 0, .shaded = (number & 1) != 0};
}

/* A fan whose edges meet, a sliver, a tiny one, one with no area and one that leaves the target. */
static void draw_triangles_in(Context *context, Look look) {
    const WeftVector corners[] = {
        {50.5F, 45.25F}, {5, 5},          {95.3F, 11},     {50.5F, 45.25F}, {95.3F, 11},
        {88, 90.5F},     {50.5F, 45.25F}, {12.5F, 80.5F},  {88, 90.5F},     {100, 3},
        {200, 60},       {199, 62.5F},    {120.2F, 50.2F}, {121.9F, 50.4F}, {120.6F, 51.8F},
        {10, 100},       {40, 110},       {70, 120},       {110, 70},       {260, 100},
        {60, 190},       {150, 5},        {190, 5},        {150, 25}};
    WeftVertex vertices[sizeof corners / sizeof *corners];
    for (int i = 0; i < LENGTH_OF(corners); i++) {
        vertices[i] =
            (WeftVertex){corners[i].x, corners[i].y, colors[(look.shaded ? i : i / 3) % 5],
                         corners[i].x / 2 - 4, corners[i].y * 0.5F};
    }
    weft_draw_triangles(context->canvas, look.textured ? context->art.atlas : NULL, vertices,
                        sizeof vertices / sizeof *vertices);
}

/* Quad `index` has its own diagonal, winding, mirroring and colours. */
static void make_quad(WeftVertex *vertices, WeftArea area, WeftArea source, int index, Look look) {
    static const int orders[][6] = {
        {0, 1, 3, 0, 3, 2}, {0, 1, 2, 1, 3, 2}, {0, 2, 1, 2, 3, 1}, {3, 0, 1, 2, 0, 3}};
    for (int i = 0; i < 6; i++) {
        const int corner = orders[index % 4][i];
        const bool right = corner % 2 != 0;
        const bool low = corner >= 2;
        const int shade = index % 2 ? corner : low;
        const int flat = index % 3 ? 3 : index;
        vertices[i] =
            (WeftVertex){area.x + (right ? area.width : 0), area.y + (low ? area.height : 0),
                         colors[(look.shaded ? index + shade : flat) % 5],
                         source.x + (right != (index % 5 == 4) ? source.width : 0),
                         source.y + (low != (index % 7 == 6) ? source.height : 0)};
    }
}

/* The rows are at whole pixels, at halves and at other fractions. The last has sources that are
 * fractional, or reach past the sprite. */
static void draw_quads_in(Context *context, Look look, float scale) {
    const float offsets[] = {0, 0, 0.5F, 0.3F, 0};
    WeftVertex vertices[40][6];
    for (int i = 0; i < LENGTH_OF(vertices); i++) {
        const WeftVector at = cell_corner(i, 8, 25);
        const float offset = offsets[i / 8];
        WeftArea source = {(float)(i % 6 * 16), (float)(i % 3 * 16), 16, 20};
        if (i >= 32) source.x += i % 2 ? 0.5F : 70;
        const float width = 16 * scale;
        const float height = 20 * scale;
        make_quad(vertices[i], (WeftArea){at.x + offset, at.y + offset, width, height}, source, i,
                  look);
    }
    WeftSprite *sprite = look.textured ? context->art.atlas : NULL;
    for (int i = 0; i < 4; i++) weft_draw_triangles(context->canvas, sprite, vertices[i], 6);
    weft_draw_triangles(context->canvas, sprite, vertices[4], (size_t)36 * 6);
}

static void draw_triangles(Context *context) {
    draw_triangles_in(context, look_of((int)context->number));
}

static void draw_quads(Context *context) {
    draw_quads_in(context, look_of((int)context->number), 1);
}

static void draw_scaled_quads(Context *context) {
    draw_quads_in(context, (Look){.textured = true}, context->number);
}

static void draw_transformed_quads(Context *context) {
    const Look look = look_of((int)context->number);
    weft_scale(context->canvas, 1.25F, 0.75F);
    draw_quads_in(context, look, 1);
    weft_set_transform(context->canvas, (WeftTransform){0, 1, -1, 0, 200, 20});
    draw_quads_in(context, look, 1);
}

static void draw_all_looks(Context *context) {
    for (int i = 0; i < 4; i++) {
        weft_save(context->canvas);
        weft_clip(context->canvas, (WeftArea){51 * (float)i, 0, 51, FRAME_HEIGHT});
        draw_triangles_in(context, look_of(i));
        draw_quads_in(context, look_of(i), i == 2 ? 1 : 0.75F);
        weft_restore(context->canvas);
    }
}

#if WEFT_VERSION_MINOR >= 1
static void draw_mesh(Context *context) {
    const WeftVertex vertices[] = {{10, 10, colors[0], 0, 0},
                                   {90, 10, colors[1], 80, 0},
                                   {90, 70, colors[2], 80, 60},
                                   {10, 70, colors[4], 0, 60},
                                   {190, 130, colors[3], 96, 64}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 4, 2, 3, 2, 4};
    weft_draw_mesh(context->canvas, context->art.atlas, vertices, 5, indices, 12);
}

/* The number's digits are the colour's two factors and its operation. */
static void set_equations(Context *context, float number) {
    const int digits = (int)number;
    const WeftBlendEquation color = {(WeftBlendFactor)(digits / 100),
                                     (WeftBlendFactor)(digits / 10 % 10),
                                     (WeftBlendOperation)(digits % 10)};
    const WeftBlendEquation over = {WEFT_FACTOR_ONE, WEFT_FACTOR_ONE_MINUS_SOURCE_ALPHA,
                                    WEFT_OPERATION_ADD};
    const WeftBlendEquation kept = {WEFT_FACTOR_ZERO, WEFT_FACTOR_ONE, WEFT_OPERATION_ADD};
    weft_set_blend_equations(context->canvas, color, digits == 450 ? over : kept);
}

static const Setting equations[] = {{"blend", 450, set_equations},
                                    {"add", 410, set_equations},
                                    {"mod", 20, set_equations},
                                    {"mul", 650, set_equations},
                                    {"subtract", 782, set_equations},
                                    {"maximum", 114, set_equations},
                                    {0}};
#endif

static const Setting scales[] = {{"0.25", 0.25F, NULL},
                                 {"0.7", 0.7F, NULL},
                                 {"1.3", 1.3F, NULL},
                                 {"1.5", 1.5F, NULL},
                                 {"2", 2, NULL},
                                 {"3", 3, NULL},
                                 {0}};

const Family triangle_families[] = {
    {"triangles", draw_triangles, .first = two_filters, .second = looks},
    {"triangles", draw_all_looks, .first = blends},
    {"triangles", draw_all_looks, .first = effects},
    {"quads", draw_quads, .first = two_filters, .second = looks},
    {"scaled-quads", draw_scaled_quads, .first = two_filters, .second = scales},
    {"transformed-quads", draw_transformed_quads, .first = two_filters, .second = looks},
#if WEFT_VERSION_MINOR >= 1
    {"mesh", draw_mesh, .first = two_filters},
    {"equations/triangles", draw_all_looks, .first = equations},
    {"equations/mixture", draw_mixture, .first = equations},
#endif
    {0}};
