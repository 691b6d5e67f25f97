#include "bench/scene.h"

#include <stdlib.h>
#include <string.h>

static void free_parts(Scene *scene) {
    for (int i = 0; i < scene->art_count; i++) bench_art_free(&scene->art[i]);
    free(scene->art);
    bench_art_free(&scene->atlas);
    free(scene->sources);
    free(scene->draws);
    free(scene->poses);
    free(scene->shapes);
    free(scene->fills);
    for (int i = 0; i < scene->path_count; i++) free(scene->paths[i].items);
    free(scene->paths);
    free(scene->labels);
    for (int i = 0; i < scene->file_count; i++) weft_free(scene->files[i].data);
    free(scene->files);
    free(scene->name);
}

void bench_scene_free(Scene *scene) {
    recording_destroy(scene->recording);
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
    case BASELINE_UNSHAPED:
        twin->look = (Look){0};
        twin->poses = NULL;
        return true;
    case BASELINE_TURNED:
        twin->look.slant = SLANT_NONE;
        twin->look.smooth = false;
        if (scene->look.filter == WEFT_FILTER_BILINEAR_LEVELS) {
            twin->look.filter = WEFT_FILTER_BILINEAR;
        }
        return true;
    case BASELINE_DIRECT: twin->look.calls = CALLS_DIRECT; return true;
    case BASELINE_UNLIMITED: twin->budget = SIZE_MAX; return true;
    case BASELINE_SMALL_MAP: twin->look.map_side = SMALL_MAP_SIDE; return true;
    case BASELINE_PRESCALED: *twin = *scene->prepared; return true;
    default: return false;
    }
}

/* Marks the pixels that the draw makes opaque, in a mask of `bounds` with a byte a pixel. */
static void mark_opaque(const Art *art, const Draw *draw, WeftRect bounds, uint8_t *mask) {
    const WeftRect box =
        weft_rect_intersect(bounds, (WeftRect){draw->x, draw->y, art->width, art->height});
    for (ptrdiff_t y = box.y; y < box.y + box.height; y++) {
        const WeftColor *colors = art->colors + (y - draw->y) * art->width + (box.x - draw->x);
        uint8_t *marks = mask + y * bounds.width + box.x;
        for (int x = 0; x < box.width; x++) marks[x] |= colors[x] >= WEFT_BLACK;
    }
}

static bool is_marked(const uint8_t *mask, int pitch, WeftPoint size) {
    for (ptrdiff_t y = 0; y < size.y; y++) {
        if (memchr(mask + y * pitch, 0, (size_t)size.x)) return false;
    }
    return true;
}

/* Only the draws that drift with the first count, so what they hide drifts as one. */
static WeftPoint find_hidden(const Scene *scene) {
    const Look *look = &scene->look;
    if (scene->kind != SCENE_SPRITES || scene->draw_count == 0 || scene->period > 0 ||
        look->blend != WEFT_BLEND_ALPHA || look->faded || look->flipped ||
        bench_is_transformed(look)) {
        return (WeftPoint){0};
    }
    const int pace = scene->draws[0].pace;
    const WeftPoint target = {scene->width, scene->height};
    const WeftPoint reach = {target.x + (DRIFT - 1) * pace, target.y + (DRIFT - 1) * pace};
    uint8_t *mask = bench_allocate(reach.y, (size_t)reach.x);
    for (const Draw *draw = scene->draws; draw < scene->draws + scene->draw_count; draw++) {
        if (draw->pace != pace) continue;
        mark_opaque(&scene->art[draw->art], draw, (WeftRect){0, 0, reach.x, reach.y}, mask);
    }
    WeftPoint hidden = {0};
    if (is_marked(mask, reach.x, target)) hidden = is_marked(mask, reach.x, reach) ? reach : target;
    free(mask);
    return hidden;
}

void bench_scene_find_hidden(Scene *scene) {
    scene->hidden = find_hidden(scene);
    if (scene->prepared) scene->prepared->hidden = find_hidden(scene->prepared);
}

bool bench_scene_fills_only(const Scene *scene, ShapeKind kind) {
    if (scene->fills) return false;
    for (int i = 0; i < scene->shape_count; i++) {
        if (scene->shapes[i].kind != kind || scene->shapes[i].line_width > 0) return false;
    }
    return scene->shape_count > 0;
}

Frame bench_frame(const Scene *scene, int number) {
    const int step = number % DRIFT;
    Frame frame = {.draws = scene->draws, .drift = {-(step * 5 % DRIFT), -(step * 3 % DRIFT)}};
    const uint32_t glide = scene->look.gliding ? bench_hash((uint32_t)number) : 0;
    frame.shift = (WeftVector){(float)frame.drift.x + (float)(glide & 4095) / 4096,
                               (float)frame.drift.y + (float)(glide >> 20) / 4096};
    if (scene->period > 0) frame.draws += (ptrdiff_t)(number % scene->period) * scene->draw_count;

    const int pace = scene->hidden.x > 0 ? scene->draws[0].pace : 0;
    const WeftPoint corner = {scene->hidden.x + frame.drift.x * pace,
                              scene->hidden.y + frame.drift.y * pace};
    const WeftRect target = {0, 0, scene->width, scene->height};
    const WeftRect strips[] = {{corner.x, 0, target.width - corner.x, corner.y},
                               {0, corner.y, target.width, target.height - corner.y}};
    for (int i = 0; i < COUNT_OF(strips); i++) {
        const WeftRect strip = weft_rect_intersect(strips[i], target);
        if (strip.width > 0 && strip.height > 0) frame.clears[frame.clear_count++] = strip;
    }
    return frame;
}

void bench_quad_vertices(WeftArea area, WeftArea source, WeftColor color, WeftVertex *vertices) {
    const WeftVector far = {area.x + area.width, area.y + area.height};
    const WeftVector end = {source.x + source.width, source.y + source.height};
    vertices[0] = vertices[3] = (WeftVertex){area.x, area.y, color, source.x, source.y};
    vertices[1] = (WeftVertex){far.x, area.y, color, end.x, source.y};
    vertices[2] = vertices[4] = (WeftVertex){far.x, far.y, color, end.x, end.y};
    vertices[5] = (WeftVertex){area.x, far.y, color, source.x, end.y};
}

int bench_shape_vertices(const Shape *shape, const Look *look, WeftVertex *vertices) {
    if (shape->kind == SHAPE_RECT) {
        bench_quad_vertices(shape->box, (WeftArea){0}, shape->color, vertices);
        return QUAD_VERTICES;
    }
    for (int i = 0; i < 3; i++) {
        vertices[i] = (WeftVertex){.x = shape->points[i].x,
                                   .y = shape->points[i].y,
                                   .color = look->shaded ? shape->corner_colors[i] : shape->color};
    }
    return 3;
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
