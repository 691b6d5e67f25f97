/* Random changes to a canvas's state, and the places and tables that other moves share. */
#include "src/cli/verify/stage.h"

WeftVector stage_point(Stage *stage) {
    const float x = dice_float(&stage->dice, -24, stage->target.width + 4);
    return (WeftVector){x, dice_float(&stage->dice, -24, stage->target.height + 4)};
}

WeftArea stage_area(Stage *stage) {
    Dice *dice = &stage->dice;
    const WeftVector corner = stage_point(stage);
    const bool large = dice_one_in(dice, 4);
    const float width = dice_float(dice, 0, large ? stage->target.width + 30 : 70);
    return (WeftArea){corner.x, corner.y, width,
                      dice_float(dice, 0, large ? stage->target.height + 30 : 50)};
}

void dice_palette(Dice *dice, WeftPalette *palette) {
    static const int counts[] = {2, 5, 16, 17, 33, 64, 200, WEFT_PALETTE_SIZE};
    Dice bulk = dice_fork(dice);
    *palette = (WeftPalette){.count = DICE_PICK(dice, counts)};
    for (int i = 0; i < palette->count; i++) palette->colors[i] = dice_bits(&bulk) | WEFT_BLACK;
}

WeftRemap *dice_remap(Dice *dice) {
    static const int lengths[] = {1, 4, 8, 9, 16, 17, 32, 64, WEFT_PALETTE_SIZE};
    Dice bulk = dice_fork(dice);
    const WeftPalette palette = weft_palette_default();
    const int length = DICE_PICK(&bulk, lengths);
    const int first = dice_int(&bulk, 0, dice_one_in(&bulk, 4) ? 255 : 3);
    const bool by_index = dice_one_in(&bulk, 2);
    WeftRemap *remap = weft_remap_create();
    for (int i = 0; remap && i < length; i++) {
        const WeftColor color = dice_pixel(&bulk);
        if (by_index) {
            weft_remap_set_index(remap, (uint8_t)(first + i), &palette, (uint8_t)color);
        } else if (color % 8 != 0) {
            weft_remap_set_color(remap, (uint8_t)(first + i), color);
        }
    }
    return remap;
}

static void translate(Stage *stage) {
    const WeftVector shift = dice_vector(&stage->dice, -20, 20);
    weft_translate(stage->canvas, shift.x, shift.y);
}

/* About a point of the target, so that something stays in view. */
static void concatenate(Stage *stage, WeftTransform transform) {
    weft_concatenate(stage->canvas, weft_transform_about(transform, stage_point(stage)));
}

static void scale(Stage *stage) {
    const float x = dice_scale(&stage->dice);
    const float y = dice_one_in(&stage->dice, 2) ? dice_scale(&stage->dice) : x;
    concatenate(stage, weft_transform_scaling(x, y));
}

static void rotate(Stage *stage) {
    concatenate(stage, weft_transform_rotation(dice_angle(&stage->dice)));
}

static void shear(Stage *stage) {
    const WeftVector first = dice_vector(&stage->dice, -2, 2);
    const WeftVector second = dice_vector(&stage->dice, -2, 2);
    concatenate(stage, (WeftTransform){first.x, first.y, second.x, second.y, 0, 0});
}

static void set_camera(Stage *stage) {
    WeftCamera camera = weft_camera(stage->target.width, stage->target.height);
    camera.position = stage_point(stage);
    camera.zoom = dice_scale(&stage->dice);
    camera.angle = dice_one_in(&stage->dice, 3) ? dice_angle(&stage->dice) : 0;
    camera.snap = dice_one_in(&stage->dice, 2);
    weft_set_camera(stage->canvas, camera);
}

static void clip(Stage *stage) {
    if (dice_one_in(&stage->dice, 3)) {
        weft_clip(stage->canvas, stage_area(stage));
        return;
    }
    const WeftRect rect = dice_rect_near(&stage->dice, stage->target.width, stage->target.height);
    weft_clip(stage->canvas, weft_area_from_rect(rect));
}

static void set_viewport(Stage *stage) {
    weft_set_viewport(stage->canvas,
                      dice_rect_near(&stage->dice, stage->target.width, stage->target.height));
}

static void set_depth(Stage *stage) {
    weft_set_depth(stage->canvas, dice_offset(&stage->dice, -3, 3));
}

static void set_tint(Stage *stage) {
    weft_set_tint(stage->canvas, dice_color(&stage->dice));
}

static void set_opacity(Stage *stage) {
    weft_set_opacity(stage->canvas, dice_float(&stage->dice, 0, 1));
}

static void set_flash(Stage *stage) {
    weft_set_flash(stage->canvas, dice_color(&stage->dice));
}

static void set_greyscale(Stage *stage) {
    weft_set_greyscale(stage->canvas, dice_float(&stage->dice, 0, 1));
}

static void set_blend(Stage *stage) {
    weft_set_blend(stage->canvas, (WeftBlendMode)dice_int(&stage->dice, 0, WEFT_BLEND_SHADOW));
}

static void set_filter(Stage *stage) {
    weft_set_filter(stage->canvas,
                    dice_one_in(&stage->dice, 4) ? WEFT_FILTER_LEVELS : WEFT_FILTER_BILINEAR);
}

static void set_remap(Stage *stage) {
    WeftRemap *remap = dice_remap(&stage->dice);
    weft_set_remap(stage->canvas, remap);
    weft_remap_destroy(remap);
}

static void set_tables(Stage *stage) {
    const uint32_t bits = dice_bits(&stage->dice);
    WeftBlendTable *table = weft_allocate(1, sizeof *table);
    if (!table) return;
    WeftUnderTable under;
    for (uint32_t i = 0; i < WEFT_PALETTE_SIZE; i++) {
        under.result[i] = (uint8_t)(i * 5 + bits);
        for (uint32_t j = 0; j < WEFT_PALETTE_SIZE; j++) {
            table->result[i][j] = (uint8_t)(i * 3 + j + bits);
        }
    }
    if (bits & 256) {
        weft_set_blend_table(stage->canvas, table);
    } else {
        weft_set_under_table(stage->canvas, &under);
    }
    weft_free(table);
}

/* Shows every coordinate that a shader is given. */
static void shade_by_coordinates(const WeftShaderSpan *span) {
    const uint32_t *salt = span->parameters;
    for (int i = 0; i < span->count; i++) {
        const uint32_t mixed = *salt + (uint32_t)(span->x + i) * 3 + (uint32_t)span->y * 5 +
                               (uint32_t)span->u[i] * 7 + (uint32_t)span->v[i] * 11;
        const uint32_t alpha = span->pixels[i] >> 24;
        span->pixels[i] = (span->pixels[i] & ~0xffU) | mixed % (alpha + 1);
    }
}

static void set_shader(Stage *stage) {
    static const WeftShader custom = {"coordinates", shade_by_coordinates, sizeof(uint32_t)};
    Dice *dice = &stage->dice;
    const float amount = dice_float(dice, 0, 1);
    const int size = dice_offset(dice, 2, 6);
    const WeftColor color = dice_color(dice);
    const WeftDissolve dissolve = {.amount = amount, .grain = size, .edge = color};
    const WeftScanlines scanlines = {.strength = amount, .period = size};
    const WeftPosterize posterize = {.levels = size};
    switch (dice_int(dice, 0, 4)) {
    case 0: weft_set_shader(stage->canvas, weft_shader_dissolve(), &dissolve); break;
    case 1: weft_set_shader(stage->canvas, weft_shader_scanlines(), &scanlines); break;
    case 2: weft_set_shader(stage->canvas, weft_shader_posterize(), &posterize); break;
    default: weft_set_shader(stage->canvas, &custom, &color); break;
    }
}

const Move state_moves[] = {
    {"translate", translate, 2},   {"scale", scale, 5},       {"rotate", rotate, 4},
    {"shear", shear, 1},           {"camera", set_camera, 1}, {"clip", clip, 3},
    {"viewport", set_viewport, 1}, {"depth", set_depth, 3},   {"tint", set_tint, 5},
    {"opacity", set_opacity, 2},   {"flash", set_flash, 2},   {"greyscale", set_greyscale, 2},
    {"blend", set_blend, 10},      {"filter", set_filter, 3}, {"remap", set_remap, 5},
    {"tables", set_tables, 1},     {"shader", set_shader, 3}, {0},
};
