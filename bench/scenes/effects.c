/* Scenes whose draws have a look, each set against the same draws without it. */
#include "bench/scenes/builders.h"
#include "bench/scenes/paint.h"

void bench_add_poses(Scene *scene, Dice *dice) {
    const Look *look = &scene->look;
    scene->baseline = BASELINE_PLAIN;
    scene->poses = bench_allocate(scene->draw_count, sizeof(Pose));
    for (int i = 0; i < scene->draw_count; i++) {
        Pose *pose = &scene->poses[i];
        pose->tint = look->tinted ? bench_roll_color(dice) : WEFT_WHITE;
        pose->flip = look->flipped ? WEFT_FLIP_HORIZONTAL : WEFT_FLIP_NONE;
        pose->angle = look->turned ? bench_roll_float(dice, 0, 2 * WEFT_PI) : 0;
        pose->scale = look->scaled ? bench_roll_float(dice, 0.6F, 1.8F) : 1;
        pose->team = bench_roll(dice, 0, TEAM_COUNT - 1);
    }
}

/* Makes the prepared scene, with the same draws and no art yet. */
static void start_prepared(Scene *scene) {
    Scene *prepared = bench_allocate(1, sizeof *prepared);
    *prepared = (Scene){.width = scene->width, .height = scene->height, .clear = scene->clear};
    for (int i = 0; i < scene->draw_count; i++) bench_scene_add_draw(prepared, scene->draws[i]);
    scene->prepared = prepared;
}

void bench_build_effect(Scene *scene, Dice *dice) {
    /* A shadow on a dark ground would hide a wrong picture. */
    if (scene->look.blend == WEFT_BLEND_SHADOW) scene->clear = 0xffc8d0b0;
    for (int size = 48; size < 96; size += 2) {
        bench_scene_add_art(scene, bench_paint_smoke(dice, size));
        bench_scene_add_art(scene, bench_paint_creature(dice, size, bench_roll_color(dice)));
    }
    bench_scene_scatter(scene, dice, 0, bench_scene_share(scene, 1200));
    bench_add_poses(scene, dice);
}

void bench_build_flip(Scene *scene, Dice *dice) {
    bench_build_effect(scene, dice);
    start_prepared(scene);
    for (int i = 0; i < scene->art_count; i++) {
        bench_scene_add_art(scene->prepared, bench_art_mirror(&scene->art[i]));
    }
}

void bench_build_remap(Scene *scene, Dice *dice) {
    scene->clear = 0xff608050;
    for (int size = 48; size < 96; size += 2) {
        Art art = bench_paint_creature(dice, size, TEAM_COLOR);
        bench_art_index(&art, false);
        bench_scene_add_art(scene, art);
    }
    bench_scene_scatter(scene, dice, 0, bench_scene_share(scene, 1500));
    bench_add_poses(scene, dice);

    start_prepared(scene);
    for (int team = 0; team < TEAM_COUNT; team++) {
        const WeftPalette palette = bench_team_palette(scene, team);
        for (const Art *art = scene->art; art < scene->art + scene->art_count; art++) {
            const Art copy = bench_art_create(art->width, art->height);
            for (int i = 0; i < art->width * art->height; i++) {
                copy.colors[i] = palette.colors[art->indices[i]];
            }
            bench_scene_add_art(scene->prepared, copy);
        }
    }
    for (int i = 0; i < scene->draw_count; i++) {
        scene->prepared->draws[i].art += scene->poses[i].team * scene->art_count;
    }
}

void bench_build_paletted(Scene *scene, Dice *dice) {
    bench_build_city(scene, dice);
    for (int i = 0; i < scene->art_count; i++) bench_art_index(&scene->art[i], true);
    scene->clear = 0xff336699;
    scene->paletted = true;
}

static void zoom_all(Scene *scene, Dice *dice, float scale) {
    bench_add_poses(scene, dice);
    for (int i = 0; i < scene->draw_count; i++) scene->poses[i].scale = scale;
    start_prepared(scene);
    for (int i = 0; i < scene->art_count; i++) {
        bench_scene_add_art(scene->prepared,
                            bench_art_scale(&scene->art[i], scale, scene->look.filter));
    }
    scene->baseline = BASELINE_PRESCALED;
}

void bench_build_zoom_in(Scene *scene, Dice *dice) {
    bench_add_creatures(scene, dice, 32, 48, bench_scene_share(scene, 600));
    zoom_all(scene, dice, 2);
}

void bench_build_zoom_out(Scene *scene, Dice *dice) {
    bench_add_creatures(scene, dice, 32, 72, bench_scene_share(scene, 4000));
    zoom_all(scene, dice, 0.5F);
}

void bench_build_zoom_fraction(Scene *scene, Dice *dice) {
    bench_add_creatures(scene, dice, 32, 64, bench_scene_share(scene, 600));
    zoom_all(scene, dice, 1.5F);
}

void bench_build_transformed(Scene *scene, Dice *dice) {
    bench_add_creatures(scene, dice, 32, 64, bench_scene_share(scene, 500));
    bench_add_poses(scene, dice);
}

void bench_build_bullet_hell(Scene *scene, Dice *dice) {
    for (int length = 8; length <= 16; length += 2) {
        bench_scene_add_art(scene, bench_paint_glow(length, 6, 0xffd0d0d0));
    }
    bench_scene_scatter(scene, dice, 0, bench_scene_share(scene, 50000));
    bench_add_poses(scene, dice);
}
