/* The scene behind the panels: layers that pass at their own speeds, and a lake that mirrors them.
 */
#include "src/cli/demo/panels.h"

#include <math.h>

enum {
    LAKE_ROWS = SCREEN_HEIGHT - HORIZON,
    BIRDS = 7,
    GLINTS = 110,
    FIREFLIES = 40
};

/* A layer repeats every LAYER_WIDTH pixels, and its anchor gives its height on the screen. */
static void draw_layer(const Desk *desk, WeftCanvas *canvas, int frame, float speed) {
    const float left = -floorf(fmodf(desk->drift * speed, LAYER_WIDTH));
    demo_draw(canvas, desk->art, frame, (WeftVector){left, 0});
    demo_draw(canvas, desk->art, frame, (WeftVector){left + LAYER_WIDTH, 0});
}

static void draw_birds(const Desk *desk, WeftCanvas *canvas) {
    const float lead = fmodf(215 + (float)desk->clock / 5, SCREEN_WIDTH + 100);
    for (int i = 0; i < BIRDS; i++) {
        const float rank = (float)i - (BIRDS - 1) / 2.0F;
        const WeftVector at = {lead - 13 * fabsf(rank) - 3 * rank,
                               104 + 5 * rank + 2 * demo_wave((float)desk->clock / 200 + rank / 5)};
        demo_draw(canvas, desk->art, ART_BIRD + (desk->clock / 10 + i) % ART_BIRD_COUNT, at);
    }
}

WeftStatus panels_draw_land(const Desk *desk, const WeftBlitter *blitter) {
    static const float speeds[ART_LAYER_COUNT] = {0.9F, 0.1F, 0.2F, 0.4F, 0.7F};
    WeftStatus status = weft_canvas_set_blitter(desk->land, blitter);
    if (status == WEFT_OK) status = weft_begin(desk->land);
    if (status != WEFT_OK) return status;
    demo_draw(desk->land, desk->art, ART_SKY, (WeftVector){0, 0});
    for (int i = 0; i < ART_LAYER_COUNT; i++) {
        draw_layer(desk, desk->land, ART_LAYER + i, speeds[i]);
    }
    draw_birds(desk, desk->land);
    return weft_end(desk->land);
}

/* Each row of water shows a row of the land, stretched a little so that it can sway. */
static void draw_reflection(const Desk *desk, WeftCanvas *canvas, WeftSprite *land) {
    const float time = (float)desk->clock / 150;
    for (int row = 0; row < LAKE_ROWS; row++) {
        const float nearness = (float)row / LAKE_ROWS;
        const float ripple =
            demo_wave(14 * sqrtf(nearness) - time) + demo_wave(31 * nearness + time);
        const float sway = roundf(ripple * (0.5F + 2.5F * nearness));
        const WeftRect source = {0, HORIZON - 1 - row * 3 / 2, SCREEN_WIDTH, 1};
        const WeftArea area = {sway - 6, (float)(HORIZON + row), SCREEN_WIDTH + 12, 1};
        weft_draw_stretched(canvas, land, source, area);
    }
    weft_set_blend(canvas, WEFT_BLEND_MULTIPLY);
    weft_fill_gradient(canvas, (WeftArea){0, HORIZON, SCREEN_WIDTH, LAKE_ROWS},
                       (WeftCorners){0xffd0c8e8, 0xffd0c8e8, 0xfff8c8b0, 0xfff8c8b0});
    weft_set_blend(canvas, WEFT_BLEND_ALPHA);
    weft_fill_rect(canvas, (WeftArea){0, HORIZON, SCREEN_WIDTH, 1}, 0x70ffd4b8);
}

static void draw_glints(const Desk *desk, WeftCanvas *canvas) {
    for (int i = 0; i < GLINTS; i++) {
        const float nearness = demo_chance(i, 0);
        const float aside = demo_chance(i, 1) - demo_chance(i, 2);
        const float life = demo_wave((float)desk->clock / 110 + demo_chance(i, 3));
        const float length = (3 + 9 * nearness) * life;
        const WeftArea glint = {SUN_X + aside * (22 + 50 * nearness) - length / 2,
                                HORIZON + 2 + floorf(nearness * 90), length, 1};
        if (life > 0) weft_fill_rect(canvas, glint, weft_color_fade(0xc0ffc880, life));
    }
}

static void draw_boat(const Desk *desk, WeftCanvas *canvas) {
    const float x = fmodf(285 + (float)desk->clock / 30, SCREEN_WIDTH + 40) - 20;
    WeftInstance boat = weft_instance(weft_sheet_sprite(desk->art->sheet, ART_BOAT), x, 284);
    weft_draw_instance(canvas, &boat);
    boat.scale.y = -0.7F;
    boat.tint = 0x60a090d0;
    weft_draw_instance(canvas, &boat);
}

static void draw_fireflies(const Desk *desk, WeftCanvas *canvas) {
    const float time = (float)desk->clock / 600;
    for (int i = 0; i < FIREFLIES; i++) {
        const float phase = demo_chance(i, 4);
        WeftInstance firefly =
            weft_instance(weft_sheet_sprite(desk->art->sheet, ART_GLOW),
                          SCREEN_WIDTH * demo_chance(i, 5) + 24 * demo_wave(time + phase),
                          300 + 48 * demo_chance(i, 6) + 9 * demo_wave(1.7F * time + 3 * phase));
        firefly.tint = weft_color_fade(0xffd8f060, 0.4F + 0.6F * demo_wave(4 * time + 7 * phase));
        weft_draw_instance(canvas, &firefly);
    }
}

void panels_draw_lake(const Desk *desk, WeftCanvas *canvas) {
    WeftSprite *land = weft_canvas_sprite(desk->land);
    weft_draw_sprite(canvas, land, 0, 0);
    draw_reflection(desk, canvas, land);
    draw_boat(desk, canvas);
    weft_set_blend(canvas, WEFT_BLEND_ADD);
    draw_glints(desk, canvas);
    weft_set_blend(canvas, WEFT_BLEND_ALPHA);
    draw_layer(desk, canvas, ART_BANK, 1.3F);
    weft_set_blend(canvas, WEFT_BLEND_ADD);
    draw_fireflies(desk, canvas);
    weft_set_blend(canvas, WEFT_BLEND_ALPHA);
}
