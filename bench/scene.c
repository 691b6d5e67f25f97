#include "bench/scene.h"

#include <stdlib.h>

static void free_parts(Scene *scene) {
    for (int i = 0; i < scene->art_count; i++) bench_art_free(&scene->art[i]);
    free(scene->art);
    free(scene->draws);
    free(scene->poses);
    free(scene->shapes);
    free(scene->labels);
    for (int i = 0; i < scene->file_count; i++) weft_free(scene->files[i].data);
    free(scene->files);
    free(scene->name);
}

void bench_scene_free(Scene *scene) {
    if (scene->prepared) free_parts(scene->prepared);
    free(scene->prepared);
    free_parts(scene);
    *scene = (Scene){0};
}

int bench_scene_add_art(Scene *scene, Art art) {
    scene->art = bench_grow(scene->art, scene->art_count, sizeof art);
    scene->art[scene->art_count] = art;
    return scene->art_count++;
}

void bench_scene_add_draw(Scene *scene, Draw draw) {
    scene->draws = bench_grow(scene->draws, scene->draw_count, sizeof draw);
    scene->draws[scene->draw_count++] = draw;
}

void bench_scene_add_file(Scene *scene, WeftBytes file) {
    scene->files = bench_grow(scene->files, scene->file_count, sizeof file);
    scene->files[scene->file_count++] = file;
}

void bench_scene_scatter(Scene *scene, Dice *dice, int first, int count) {
    const int kinds = scene->art_count - first;
    for (int i = 0; i < count; i++) {
        /* Every piece of art once, then at random. */
        Draw draw = {.art = first + (i < kinds ? i : bench_roll(dice, 0, kinds - 1)), .pace = 1};
        draw.x = bench_roll(dice, 0, scene->width + DRIFT / 2) - scene->art[draw.art].width / 2;
        draw.y = bench_roll(dice, 0, scene->height + DRIFT / 2) - scene->art[draw.art].height / 2;
        bench_scene_add_draw(scene, draw);
    }
}

int bench_scene_share(const Scene *scene, int count) {
    const int share = (int)((double)count * scene->width * scene->height / (1920 * 1080));
    return share > 0 ? share : 1;
}

bool bench_scene_twin(const Scene *scene, Scene *twin) {
    *twin = *scene;
    switch (scene->baseline) {
    case BASELINE_PLAIN:
    case BASELINE_UNTRACKED:
        twin->look = (Look){0};
        twin->poses = NULL;
        return true;
    case BASELINE_SMALL_MAP: twin->look.map_side = SMALL_MAP_SIDE; return true;
    case BASELINE_PRESCALED: *twin = *scene->prepared; return true;
    default: return false;
    }
}

WeftPalette bench_team_palette(const Scene *scene, int team) {
    WeftPalette palette = bench_palette();
    const float hue = 2 * WEFT_PI * (float)team / TEAM_COUNT;
    if (scene->look.remapped == WEFT_PALETTE_SIZE) {
        for (int i = 0; i < WEFT_PALETTE_SIZE; i++) {
            const WeftColor old = palette.colors[i];
            const WeftColor washed = weft_color_lerp(old, weft_color_hsv(hue, 1, 0.8F), 0.3F);
            palette.colors[i] = (old & WEFT_BLACK) | (washed & ~WEFT_BLACK);
        }
    }
    for (int i = 0; i < RAMP_LENGTH; i++) {
        palette.colors[FIRST_TEAM + i] = weft_color_hsv(hue, 0.8F, (float)(i + 1) / RAMP_LENGTH);
    }
    return palette;
}

WeftTransform bench_pose_transform(const Pose *pose, WeftPoint place, int width, int height) {
    const WeftVector turn =
        pose->angle != 0 ? weft_vector_from_angle(pose->angle) : (WeftVector){1, 0};
    const WeftVector half = {(float)width / 2, (float)height / 2};
    WeftTransform transform = {.a = turn.x * pose->scale,
                               .b = turn.y * pose->scale,
                               .c = -turn.y * pose->scale,
                               .d = turn.x * pose->scale};
    transform.tx = (float)place.x + half.x - transform.a * half.x - transform.c * half.y;
    transform.ty = (float)place.y + half.y - transform.b * half.x - transform.d * half.y;
    return transform;
}
