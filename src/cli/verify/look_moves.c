/* Random draws in perspective, with smooth edges, and through area shaders. */
#include "src/cli/verify/stage.h"

static void roll_look(Stage *stage) {
    weft_set_filter(stage->canvas,
                    (WeftFilter)dice_int(&stage->dice, 0, WEFT_FILTER_BILINEAR_LEVELS));
    weft_set_smooth_sprites(stage->canvas, dice_one_in(&stage->dice, 2));
}

/* Mostly convex: each corner lies in its own quadrant about a point. */
static WeftQuad roll_quad(Stage *stage, int size) {
    const WeftVector middle = stage_point(stage);
    const int first = dice_int(&stage->dice, 0, 7);
    WeftQuad quad;
    for (int i = 0; i < 4; i++) {
        const int corner = (first + (first < 4 ? i : 4 - i)) % 4;
        const WeftVector away = dice_vector(&stage->dice, 1, size);
        quad.corners[i] = (WeftVector){middle.x + (corner == 1 || corner == 2 ? away.x : -away.x),
                                       middle.y + (corner >= 2 ? away.y : -away.y)};
    }
    return quad;
}

static void draw_quad(Stage *stage) {
    WeftSprite *sprite = stage_sprite(stage);
    const WeftRect source =
        dice_rect_near(&stage->dice, weft_sprite_width(sprite), weft_sprite_height(sprite));
    roll_look(stage);
    weft_draw_quad(stage->canvas, sprite, source, roll_quad(stage, 80));
}

static void draw_repeated_quad(Stage *stage) {
    WeftSprite *sprite = stage_sprite(stage);
    const WeftQuad source = roll_quad(stage, dice_one_in(&stage->dice, 2) ? 30 : 600);
    roll_look(stage);
    weft_draw_repeated_quad(stage->canvas, sprite, source, roll_quad(stage, 120));
}

static void draw_ground(Stage *stage) {
    Dice *dice = &stage->dice;
    WeftSprite *sprite = stage_sprite(stage);
    WeftGroundCamera camera = {.position = dice_vector(dice, -500, 500)};
    camera.heading = dice_angle(dice);
    camera.height = dice_float(dice, 0, 60);
    camera.horizon = dice_float(dice, -30, 30);
    if (dice_one_in(dice, 2)) camera.focal_length = dice_float(dice, 0, 200);
    if (dice_one_in(dice, 3)) camera.distance = dice_float(dice, 0, 500);
    roll_look(stage);
    weft_draw_ground(stage->canvas, sprite, &camera, stage_area(stage));
}

static void draw_turned(Stage *stage) {
    const WeftVector at = stage_point(stage);
    WeftInstance instance = weft_instance(stage_sprite(stage), at.x, at.y);
    if (!dice_one_in(&stage->dice, 4)) instance.angle = dice_angle(&stage->dice);
    instance.scale.x = dice_scale(&stage->dice);
    instance.scale.y = dice_one_in(&stage->dice, 3) ? dice_scale(&stage->dice) : instance.scale.x;
    roll_look(stage);
    weft_draw_instance(stage->canvas, &instance);
}

static void draw_enlarged(Stage *stage) {
    WeftSprite *sprite = stage_sprite(stage);
    const int across = dice_int(&stage->dice, 1, 5);
    const int down = dice_int(&stage->dice, 1, 5);
    const WeftArea area = stage_area(stage);
    WeftSprite *enlarged = weft_sprite_from_enlarged(sprite, across, down);
    if (!enlarged) return;
    const WeftRect all = {0, 0, weft_sprite_width(enlarged), weft_sprite_height(enlarged)};
    weft_set_filter(stage->canvas, WEFT_FILTER_BILINEAR);
    weft_draw_stretched(stage->canvas, enlarged, all, area);
    weft_sprite_destroy(enlarged);
}

const Move look_moves[] = {
    {"quad", draw_quad, 3},
    {"repeated quad", draw_repeated_quad, 2},
    {"ground", draw_ground, 2},
    {"turned sprite", draw_turned, 3},
    {"enlarged sprite", draw_enlarged, 2},
    {0},
};

static void mix_with_neighbour(const WeftAreaSpan *span) {
    const int reach = *(const int *)span->parameters;
    for (int i = 0; i < span->count; i++) {
        const ptrdiff_t x = (span->y + span->x + i) % 3 - 1;
        const ptrdiff_t y = (span->x + i) % 3 - 1;
        const uint32_t other = span->source[i + reach * (x + y * span->stride)];
        span->pixels[i] = (span->pixels[i] >> 1 & 0x7f7f7f7f) + (other >> 1 & 0x7f7f7f7f);
    }
}

static void shade_area(Stage *stage) {
    const WeftAreaShader shader = {
        mix_with_neighbour, dice_int(&stage->dice, 0, 20), sizeof(int), {0}};
    weft_shade_area(stage->canvas, stage_area(stage), &shader, &shader.reach);
}

const Move look_neighbour_moves[] = {
    {"area shader", shade_area, 1},
    {0},
};
