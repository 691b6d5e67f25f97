/* Draws the town. Nothing is sorted or culled here: whatever stands takes its depth from its place
 * on the ground, and the canvas does both. */
#include "src/cli/demo/town.h"

#include <math.h>

enum {
    DEPTH_GROUND = -10000,
    DEPTH_SHADOWS,
    DEPTH_GROUND_LIGHT,
    DEPTH_AIR = 10000,
    DEPTH_MAP,
};

enum {
    GULLS = 14,
    CLOUDS = 7
};

static void draw_shadow(const Town *town, WeftCanvas *canvas, int frame, WeftVector at,
                        float opacity) {
    weft_save(canvas);
    weft_set_depth(canvas, DEPTH_SHADOWS);
    weft_set_remap(canvas, NULL);
    weft_set_tint(canvas, weft_color_fade(0xff181448, opacity * (1 - town->darkness / 2)));
    demo_draw(canvas, town->art, frame, at);
    weft_restore(canvas);
}

static void draw_light(const Town *town, WeftCanvas *canvas, int32_t depth, WeftVector at,
                       WeftColor color) {
    if (town->darkness == 0) return;
    weft_save(canvas);
    weft_set_depth(canvas, depth);
    weft_set_blend(canvas, WEFT_BLEND_ADD);
    weft_set_tint(canvas, weft_color_fade(color, town->darkness));
    demo_draw(canvas, town->art, ART_GLOW, at);
    weft_restore(canvas);
}

static void draw_ground(const Town *town, WeftCanvas *canvas) {
    const WeftArea seen = weft_visible_area(canvas);
    const WeftArea sea = {floorf(seen.x), floorf(seen.y), seen.width + 2, seen.height + 2};
    weft_set_depth(canvas, DEPTH_GROUND);
    weft_draw_repeated(canvas, weft_sheet_sprite(town->art->sheet, ART_SEA), sea,
                       (WeftVector){sea.x, sea.y});
    demo_draw(canvas, town->art, ART_ISLAND, (WeftVector){0, 0});
}

static void draw_beam(const Town *town, WeftCanvas *canvas, WeftVector lamp) {
    if (town->darkness == 0) return;
    const float angle = (float)town->clock / 70;
    const WeftVector left = town_to_world(demo_polar(210, angle - 0.16F), 0);
    const WeftVector right = town_to_world(demo_polar(210, angle + 0.16F), 0);
    const WeftVertex corners[] = {
        {.x = lamp.x, .y = lamp.y, .color = weft_color_fade(0xc0fff0b0, town->darkness)},
        {.x = lamp.x + left.x, .y = lamp.y + left.y, .color = 0x00fff0b0},
        {.x = lamp.x + right.x, .y = lamp.y + right.y, .color = 0x00fff0b0}};
    weft_save(canvas);
    weft_set_depth(canvas, DEPTH_AIR);
    weft_set_blend(canvas, WEFT_BLEND_ADD);
    weft_draw_triangles(canvas, NULL, corners, SDL_arraysize(corners));
    weft_restore(canvas);
    draw_light(town, canvas, DEPTH_AIR, lamp, 0xfffff0b0);
}

static void draw_prop(const Town *town, WeftCanvas *canvas, const Prop *prop) {
    const WeftVector at =
        town_to_world((WeftVector){(float)prop->x, (float)prop->y}, (float)prop->z);
    int frame = prop->art;
    if (frame == ART_WINDMILL) frame += town->clock / 8 * PICTURE_FRAMES % ART_WINDMILL_COUNT;
    weft_set_depth(canvas, prop->x + prop->y + prop->depth_bias);
    weft_set_remap(canvas, town->team_colors[demo_pick(prop->x, prop->y, TEAMS)]);
    demo_draw(canvas, town->art, frame, at);
    draw_shadow(town, canvas, frame + 1, at, 0.42F);
    if (frame == ART_LAMP) draw_light(town, canvas, DEPTH_GROUND_LIGHT, at, 0xe0ff9830);
    if (frame == ART_LIGHTHOUSE) draw_beam(town, canvas, (WeftVector){at.x, at.y - 49});
}

static void draw_mover(const Town *town, WeftCanvas *canvas, const Mover *mover) {
    const WeftVector at = town_to_world(mover->position, mover->z);
    weft_set_depth(canvas, (int32_t)(mover->position.x + mover->position.y));
    weft_set_remap(canvas, town->team_colors[mover->team]);
    demo_draw(canvas, town->art, mover->art, at);
    draw_shadow(town, canvas, mover->art + 1, at, 0.42F);
}

static void draw_headlights(const Town *town, WeftCanvas *canvas, const Mover *vehicle) {
    const WeftVector ahead =
        weft_vector_add(vehicle->position, weft_vector_scale(vehicle->heading, 14));
    draw_light(town, canvas, DEPTH_GROUND_LIGHT, town_to_world(ahead, 0), 0x60ffe8a0);
}

static void draw_wake(const Town *town, WeftCanvas *canvas, const Mover *boat) {
    weft_set_depth(canvas, DEPTH_GROUND);
    for (int i = 0; i < 24; i++) {
        const float age = (float)((town->clock + 5 * i) % 120) / 120;
        const float back = 26 * age - 2;
        const float aside = (i % 2 ? 1.0F : -1.0F) * (4 + 5 * age);
        const WeftVector ground = {
            boat->position.x - boat->heading.x * back - boat->heading.y * aside,
            boat->position.y - boat->heading.y * back + boat->heading.x * aside};
        const WeftVector at = town_to_world(ground, SEA_LEVEL);
        weft_fill_rect(canvas, (WeftArea){at.x - 1, at.y, 3, 1},
                       weft_color_fade(0xffd8f8ec, (1 - age) * (1 - town->darkness * 0.7F)));
    }
}

/* Gulls circle the harbour, and the shadows of clouds cross the island. */
static void draw_sky(const Town *town, WeftCanvas *canvas) {
    const float time = (float)town->clock;
    weft_set_depth(canvas, DEPTH_AIR);
    for (int i = 0; i < GULLS; i++) {
        const WeftVector roost = {540 + 110 * demo_chance(i, 2), 300 + 220 * demo_chance(i, 3)};
        const WeftVector ground =
            weft_vector_add(roost, demo_polar(30 + 30 * demo_chance(i, 4), time / 130 + (float)i));
        const int frame = ART_GULL + (town->clock / 9 + i) % ART_GULL_COUNT;
        demo_draw(canvas, town->art, frame, town_to_world(ground, 36));
        draw_shadow(town, canvas, frame, town_to_world(ground, 0), 0.25F);
    }
    for (int i = 0; i < CLOUDS; i++) {
        const WeftVector at = {fmodf(2800 * demo_chance(i, 5) + time / 9, 2800) - 1400,
                               110 * (float)i};
        draw_shadow(town, canvas, ART_CLOUD, at, 0.14F);
    }
}

static void draw_marker(const Town *town, WeftCanvas *canvas) {
    const WeftVector ground = town_to_ground(town->pointer);
    const WeftVector center = {(floorf(ground.x / TILE) + 0.5F) * TILE,
                               (floorf(ground.y / TILE) + 0.5F) * TILE};
    weft_set_depth(canvas, DEPTH_GROUND_LIGHT);
    weft_set_remap(canvas, NULL);
    demo_draw(canvas, town->art, ART_MARKER, town_to_world(center, 0));
}

/* The same island through a second camera, in a viewport. */
static void draw_map(const Town *town, WeftCanvas *canvas, WeftArea seen) {
    const WeftRect inside = {7, 7, 80, 50};
    const WeftArea border = {5, 5, 84, 54};
    weft_set_depth(canvas, DEPTH_MAP);
    weft_fill_rounded_rect(canvas, border, 2, 0xff1a1a32);
    weft_draw_rect(canvas, (WeftArea){6, 6, 82, 52}, 0xfff1ebdf);
    weft_set_viewport(canvas, inside);
    weft_fill_rect(canvas, (WeftArea){0, 0, 80, 50}, 0xff1d4f8a);

    WeftCamera camera = weft_camera(inside.width, inside.height);
    camera.position = (WeftVector){-46, 380};
    camera.zoom = 1.0F / 16;
    weft_set_camera(canvas, camera);
    demo_draw(canvas, town->art, ART_ISLAND, (WeftVector){0, 0});
    weft_set_line_width(canvas, 1 / camera.zoom);
    weft_draw_rect(canvas, seen, WEFT_WHITE);
}

void town_draw(const Town *town, WeftCanvas *canvas) {
    weft_set_filter(canvas, WEFT_FILTER_LEVELS);
    weft_save(canvas);
    weft_set_camera(canvas, town->camera);
    const WeftArea seen = weft_visible_area(canvas);

    weft_set_remap(canvas, town->team_colors[0]);
    draw_ground(town, canvas);
    for (size_t i = 0; i < town->map.prop_count; i++) draw_prop(town, canvas, &town->map.props[i]);
    draw_sky(town, canvas);
    for (int i = 0; i < MOVERS; i++) draw_mover(town, canvas, &town->movers[i]);
    for (int i = 0; i < VEHICLES; i++) draw_headlights(town, canvas, &town->movers[i]);
    for (int i = MOVERS - BOATS; i < MOVERS; i++) draw_wake(town, canvas, &town->movers[i]);
    if (town->pointing) draw_marker(town, canvas);
    weft_restore(canvas);

    draw_map(town, canvas, seen);
}
