/* The settings that other families share, and frames of transforms, clips, depth and cameras. */
#include "tests/frames/frames.h"

static void set_filter(Context *context, float filter) {
    weft_set_filter(context->canvas, (WeftFilter)filter);
}

const Setting filters[] = {{"point", WEFT_FILTER_POINT, set_filter},
                           {"bilinear", WEFT_FILTER_BILINEAR, set_filter},
                           {"levels", WEFT_FILTER_LEVELS, set_filter},
                           {0}};

const Setting two_filters[] = {
    {"point", WEFT_FILTER_POINT, set_filter}, {"bilinear", WEFT_FILTER_BILINEAR, set_filter}, {0}};

static void set_blend(Context *context, float blend) {
    weft_set_blend(context->canvas, (WeftBlendMode)blend);
}

const Setting blends[] = {{"alpha", WEFT_BLEND_ALPHA, set_blend},
                          {"none", WEFT_BLEND_NONE, set_blend},
                          {"add", WEFT_BLEND_ADD, set_blend},
                          {"multiply", WEFT_BLEND_MULTIPLY, set_blend},
                          {"subtract", WEFT_BLEND_SUBTRACT, set_blend},
                          {"xor", WEFT_BLEND_XOR, set_blend},
                          {"erase", WEFT_BLEND_ERASE, set_blend},
                          {"keep-inside", WEFT_BLEND_KEEP_INSIDE, set_blend},
                          {"shadow", WEFT_BLEND_SHADOW, set_blend},
                          {0}};

static void set_tint(Context *context, float opacity) {
    weft_set_tint(context->canvas, 0xffffc080);
    weft_multiply_tint(context->canvas, 0xffc0ffe0);
    weft_set_opacity(context->canvas, opacity);
}

static void set_colors(Context *context, float greyscale) {
    weft_set_greyscale(context->canvas, greyscale);
    weft_set_flash(context->canvas, 0x60ff20ff);
}

static void set_remap(Context *context, float index) {
    WeftRemap *remap = weft_remap_create();
    weft_remap_set_color(remap, 29, 0xffff00ff);
    weft_remap_set_color(remap, 58, 0x8000ffff);
    weft_remap_set_color(remap, 87, 0);
    weft_remap_set_index(remap, 116, &context->art.palette, (uint8_t)index);
    weft_set_remap(context->canvas, remap);
    weft_remap_destroy(remap);
}

/* Shows every coordinate that a shader is given. */
static void shade_by_coordinates(const WeftShaderSpan *span) {
    for (int i = 0; i < span->count; i++) {
        const uint32_t texel = (uint32_t)span->u[i] * 5 + (uint32_t)span->v[i] * 3;
        const uint32_t place = (uint32_t)(span->x + i) + (uint32_t)span->y * 7;
        span->pixels[i] &= 0xff0000ffU | (texel & 0xff) << 16 | (place & 0xff) << 8;
    }
}

static void set_own_shader(Context *context, float unused) {
    static const WeftShader shader = {"coordinates", shade_by_coordinates, 0};
    (void)unused;
    weft_set_shader(context->canvas, &shader, NULL);
}

static void set_dissolve(Context *context, float amount) {
    set_tint(context, 0.9F);
    weft_set_shader(context->canvas, weft_shader_dissolve(),
                    &(WeftDissolve){amount, 2, 0xffffff00});
}

const Setting effects[] = {{"tint", 1, set_tint},
                           {"opacity", 0.6F, set_tint},
                           {"grey-and-flash", 0.7F, set_colors},
                           {"remap", 200, set_remap},
                           {"own-shader", 0, set_own_shader},
                           {"dissolve", 0.3F, set_dissolve},
                           {0}};

/* Something of each kind. It has no smooth shape, and no outlined text. */
void draw_mixture(Context *context) {
    WeftCanvas *canvas = context->canvas;
    weft_fill_gradient(canvas, (WeftArea){5, 70, 190, 60},
                       (WeftCorners){0xffff0000, 0xff00ff00, 0x800000ff, WEFT_WHITE});
    draw_sprites(context);
    weft_draw_stretched(canvas, context->art.atlas, (WeftRect){8, 8, 40, 40},
                        (WeftArea){20, 30, 70, 55});
    weft_fill_circle(canvas, (WeftVector){140, 50}, 25, 0x90ffffff);
    weft_draw_line(canvas, (WeftVector){0, 0}, (WeftVector){200, 130}, WEFT_BLACK);
    weft_draw_label(canvas, 100, 64, WEFT_WHITE, "Step %d", context->step / 10);
}

static void set_scanlines(Context *context, float strength) {
    weft_set_shader(context->canvas, weft_shader_scanlines(), &(WeftScanlines){strength, 3});
}

static void set_posterize(Context *context, float levels) {
    weft_set_shader(context->canvas, weft_shader_posterize(), &(WeftPosterize){(int)levels});
}

static void set_blend_table(Context *context, float unused) {
    WeftBlendTable table;
    (void)unused;
    for (int i = 0; i < 1 << 16; i++) table.result[i >> 8][i & 255] = (uint8_t)((i >> 8) + i * 3);
    weft_set_blend_table(context->canvas, &table);
}

static void set_under_table(Context *context, float unused) {
    WeftUnderTable table;
    (void)unused;
    for (int i = 0; i < LENGTH_OF(table.result); i++) table.result[i] = (uint8_t)(i * 5 + 1);
    weft_set_under_table(context->canvas, &table);
}

static void set_shear(Context *context, float amount) {
    weft_concatenate(context->canvas, (WeftTransform){1, amount, -amount / 2, 0.75F, 12, -6});
}

static void set_mirror(Context *context, float scale) {
    weft_translate(context->canvas, FRAME_WIDTH, 0);
    weft_scale(context->canvas, -scale, scale);
}

static void set_turned_clip(Context *context, float angle) {
    weft_rotate(context->canvas, angle);
    weft_clip(context->canvas, (WeftArea){30.4F, 17.6F, 120, 70});
}

static const Setting states[] = {{"scanlines", 0.5F, set_scanlines},
                                 {"posterize", 3, set_posterize},
                                 {"blend-table", 0, set_blend_table},
                                 {"under-table", 0, set_under_table},
                                 {"shear", 0.25F, set_shear},
                                 {"mirror", 1, set_mirror},
                                 {"clip", 0, set_turned_clip},
                                 {"turned-clip", 0.3F, set_turned_clip},
                                 {0}};

static void draw_viewports(Context *context) {
    const WeftRect viewports[] = {{3, 5, 97, 61}, {101, 33, 150, 150}, {-20, 70, 100, 60}};
    for (int i = 0; i < LENGTH_OF(viewports); i++) {
        weft_save(context->canvas);
        weft_set_viewport(context->canvas, viewports[i]);
        if (i == 1) weft_clear_index(context->canvas, 33);
        if (i == 2) weft_clear(context->canvas, 0x80ff0000);
        weft_scale(context->canvas, 1 + (float)i / 2, 1 + (float)i / 2);
        draw_mixture(context);
        weft_restore(context->canvas);
    }
}

static void draw_depths(Context *context) {
    for (int i = 0; i < 30; i++) {
        weft_set_depth(context->canvas, i == 4 ? INT32_MAX : (i * 5 % 7 - 3) * 100000);
        weft_draw_sprite(context->canvas, context->art.small[i % SMALL_SPRITES], (float)i * 6,
                         (float)(i % 4 * 9));
        weft_fill_rect(context->canvas, (WeftArea){(float)i * 6, 30, 14, 60},
                       0xff102030 + (uint32_t)i * 0x070503);
        if (i == 17) require(context, weft_flush(context->canvas) == WEFT_OK);
    }
}

static void draw_scrolled(Context *context) {
    if (context->step % 5 == 0) draw_mixture(context);
    weft_scroll(context->canvas, (WeftRect){10, 7, 170, 110}, context->step - 4, 3 - context->step);
    weft_draw_sprite(context->canvas, context->art.ball, 80, 50);
}

static void look_through(Context *context, bool snap, float angle) {
    WeftCamera camera = weft_camera(FRAME_WIDTH, FRAME_HEIGHT);
    camera.position = (WeftVector){90 + context->drift.x, 60 + context->drift.y};
    camera.zoom = context->number;
    camera.snap = snap;
    camera.angle = angle;
    weft_set_camera(context->canvas, camera);
    draw_mixture(context);
    weft_draw_sprite(context->canvas, context->art.brick, camera.position.x, camera.position.y);
}

static void draw_snapping_camera(Context *context) {
    look_through(context, true, 0);
}

static void draw_free_camera(Context *context) {
    look_through(context, false, 0);
}

static void draw_turned_camera(Context *context) {
    look_through(context, true, 0.4F);
}

static const Setting zooms[] = {{"0.5", 0.5F, NULL}, {"0.8", 0.8F, NULL}, {"1", 1, NULL},
                                {"1.3", 1.3F, NULL}, {"2", 2, NULL},      {0}};

const Family state_families[] = {{"state", draw_mixture, .first = states},
                                 {"viewports", draw_viewports, .first = two_filters},
                                 {"depths", draw_depths, .large = false},
                                 {"scroll", draw_scrolled, .no_clear = true},
                                 {"snapping-camera", draw_snapping_camera, .first = zooms},
                                 {"free-camera", draw_free_camera, .first = zooms},
                                 {"turned-camera", draw_turned_camera, .first = zooms},
                                 {0}};
