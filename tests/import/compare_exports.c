/* Compares the editors' files in some folders with the pictures that were exported from them.
 * docs/limits.md says where it looks for those. `make test` does not run it. */
#define _XOPEN_SOURCE 700

#include <weft/import.h>
#include <weft/weft.h>

#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CLOSE_ENOUGH = 2, /* in a premultiplied channel */
    OTHER_SHAPE = 256,
};

typedef struct Score {
    const char *ending;
    void (*compare)(const char *path, const char *stem);
    int files, refused, same, close, different;
} Score;

typedef struct Name {
    char text[4096];
} Name;

static WeftSpriteCache *cache;
static Score *score;

static WEFT_PRINTF(1, 2) Name name_of(const char *format, ...) {
    Name name;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name.text, sizeof name.text, format, arguments);
    va_end(arguments);
    return name;
}

static bool loaded(const void *object) {
    if (!object) printf("refused: %s\n", weft_error());
    score->refused += !object;
    return object;
}

static void record(const char *what, int distance) {
    score->same += distance == 0;
    score->close += distance > 0 && distance <= CLOSE_ENOUGH;
    score->different += distance > CLOSE_ENOUGH;
    if (distance > CLOSE_ENOUGH) printf("differs by %d: %s\n", distance, what);
}

/* The largest difference of a channel, between a sprite and another without its margin. */
static int distance_between(WeftSprite *ours, WeftSprite *theirs, int margin) {
    const int width = weft_sprite_width(ours);
    const int height = weft_sprite_height(ours);
    if (weft_sprite_width(theirs) != width + 2 * margin ||
        weft_sprite_height(theirs) != height + 2 * margin) {
        return OTHER_SHAPE;
    }
    const size_t size = 4 * (size_t)width * (size_t)height;
    uint8_t *bytes = weft_allocate(2, size);
    if (!bytes) return OTHER_SHAPE;
    WeftPixels pixels = {.data = bytes,
                         .width = width,
                         .height = height,
                         .pitch = 4 * width,
                         .format = WEFT_FORMAT_ARGB8888};
    bool read = weft_sprite_read(ours, &pixels) == WEFT_OK;
    pixels.data = bytes + size;
    read &= weft_sprite_read_part(theirs, (WeftPoint){margin, margin}, &pixels,
                                  WEFT_ALPHA_PREMULTIPLIED) == WEFT_OK;
    int worst = read ? 0 : OTHER_SHAPE;
    for (size_t i = 0; i < size; i++) {
        if (abs(bytes[i] - bytes[size + i]) > worst) worst = abs(bytes[i] - bytes[size + i]);
    }
    weft_free(bytes);
    return worst;
}

/* Returns whether there is such a picture. */
static bool compare_picture(WeftSprite *ours, Name path, int margin) {
    if (access(path.text, R_OK) != 0) return false;
    record(path.text, distance_between(ours, weft_sprite_load(cache, path.text), margin));
    return true;
}

static bool same_animation(const WeftAnimation *a, const WeftAnimation *b) {
    return a && a->count == b->count && a->direction == b->direction && a->repeat == b->repeat &&
           a->frames[0].index == b->frames[0].index;
}

static bool same_slice(const WeftSlice *a, const WeftSlice *b) {
    return a && memcmp(&a->bounds, &b->bounds, sizeof a->bounds) == 0 &&
           memcmp(&a->borders, &b->borders, sizeof a->borders) == 0 && a->pivot.x == b->pivot.x &&
           a->pivot.y == b->pivot.y && strcmp(a->text, b->text) == 0;
}

/* A whole sheet counts as one picture. An export may leave its tags and slices out. */
static int distance_to_export(const WeftSheet *ours, const WeftSheet *theirs) {
    int worst = weft_sheet_count(ours) == weft_sheet_count(theirs) ? 0 : OTHER_SHAPE;
    for (int i = 0; i < weft_sheet_count(ours) && worst < OTHER_SHAPE; i++) {
        const WeftFrame *a = weft_sheet_frame(ours, i);
        const WeftFrame *b = weft_sheet_frame(theirs, i);
        const int distance = distance_between(a->sprite, b->sprite, 0);
        if (distance > worst) worst = distance;
        if (a->duration != b->duration) worst = OTHER_SHAPE;
    }
    for (int i = 0; weft_sheet_animation(theirs, i); i++) {
        const WeftAnimation *animation = weft_sheet_animation(theirs, i);
        if (!same_animation(weft_sheet_animation(ours, i), animation)) worst = OTHER_SHAPE;
    }
    for (int i = 0; weft_sheet_slice(theirs, i); i++) {
        const WeftSlice *slice = weft_sheet_slice(theirs, i);
        if (!same_slice(weft_sheet_find_slice(ours, slice->name, slice->first_frame), slice)) {
            worst = OTHER_SHAPE;
        }
    }
    return worst;
}

static void compare_frames(const char *path, const char *stem) {
    WeftSheet *sheet = weft_sheet_load(cache, path, NULL);
    if (!loaded(sheet)) return;
    WeftSheet *export = weft_sheet_load(cache, name_of("%s.json", path).text, NULL);
    if (!export) export = weft_sheet_load(cache, name_of("%s.json", stem).text, NULL);
    if (export) {
        record(path, distance_to_export(sheet, export));
    } else if (weft_sheet_count(sheet) == 1) {
        compare_picture(weft_sheet_sprite(sheet, 0), name_of("%s.png", stem), 0);
    }
    for (int i = 0; i < weft_sheet_count(sheet); i++) {
        compare_picture(weft_sheet_sprite(sheet, i), name_of("%s_%02d.png", stem, i + 1), 0);
    }
    weft_sheet_destroy(export);
    weft_sheet_destroy(sheet);
}

/* The picture that a 9-patch was packed from has a margin of one pixel. */
static void compare_regions(const char *path, const char *stem) {
    WeftSheet *sheet = weft_sheet_load(cache, path, NULL);
    if (!loaded(sheet)) return;
    const Name folder = name_of("%.*s/../raw", (int)(strrchr(stem, '/') - stem), stem);
    for (int i = 0; i < weft_sheet_count(sheet); i++) {
        const WeftFrame *frame = weft_sheet_frame(sheet, i);
        if (!compare_picture(frame->sprite, name_of("%s/%s.9.png", folder.text, frame->name), 1)) {
            compare_picture(frame->sprite, name_of("%s/%s.png", folder.text, frame->name), 0);
        }
    }
    weft_sheet_destroy(sheet);
}

/* A world, or else one layer of a map, or else the whole map. */
typedef struct View {
    const WeftWorld *world;
    const WeftMap *map;
    const WeftMapLayer *layer;
    WeftColor ground;
} View;

/* LDtk can leave a level's background out, and the export then has a transparent corner. */
static void compare_view(View view, Name path) {
    if (access(path.text, R_OK) != 0) return;
    const WeftPlacement export = {.sprite = weft_sprite_load(cache, path.text)};
    if (!weft_sprite_contains(export, (WeftPoint){0})) view.ground = 0;
    const WeftMapStyle style = {.ignore_parallax = true};
    const WeftRect bounds =
        view.world ? weft_world_info(view.world)->bounds : weft_map_info(view.map)->bounds;
    WeftCanvas *canvas = weft_canvas_create_offscreen(cache, bounds.width, bounds.height, NULL);
    weft_begin(canvas);
    weft_clear(canvas, view.ground);
    weft_translate(canvas, (float)-bounds.x, (float)-bounds.y);
    if (view.world) {
        weft_draw_world(canvas, view.world, &style);
    } else if (view.layer) {
        weft_draw_map_layer(canvas, view.map, view.layer, &style);
    } else {
        weft_draw_map(canvas, view.map, &style);
    }
    if (weft_end(canvas) == WEFT_OK) {
        compare_picture(weft_canvas_sprite(canvas), path, 0);
    } else {
        record(weft_error(), OTHER_SHAPE);
    }
    weft_canvas_destroy(canvas);
}

static void compare_level(const WeftLevel *level, const char *stem) {
    const WeftMapInfo *info = weft_map_info(level->map);
    const Name simple = name_of("%s/simplified/%s", stem, level->name);
    const Name plain = name_of("%s/png/%s", stem, level->name);
    View view = {.map = level->map, .ground = info->background};
    compare_view(view, name_of("%s/_composite.png", simple.text));
    compare_view(view, name_of("%s.png", plain.text));
    for (int i = 0; i < info->layer_count; i++) {
        view.layer = weft_map_layer(level->map, i);
        view.ground = view.layer->image ? info->background : 0;
        if (view.layer->image) {
            compare_view(view, name_of("%s/_bg.png", simple.text));
            compare_view(view, name_of("%s_bg.png", plain.text));
        } else if (view.layer->visible) {
            compare_view(view, name_of("%s/%s.png", simple.text, view.layer->name));
            compare_view(view, name_of("%s__%s.png", plain.text, view.layer->name));
        }
    }
}

static void compare_world(const char *path, const char *stem) {
    WeftWorld *world = weft_world_load(cache, path, NULL);
    if (!loaded(world)) return;
    compare_view((View){.world = world}, name_of("%s.png", path));
    for (int i = 0; i < weft_world_info(world)->level_count; i++) {
        compare_level(weft_world_level(world, i), stem);
    }
    weft_world_destroy(world);
}

static Score scores[] = {
    {".aseprite", .compare = compare_frames}, {".ase", .compare = compare_frames},
    {".gif", .compare = compare_frames},      {".atlas", .compare = compare_regions},
    {".ldtk", .compare = compare_world},      {".world", .compare = compare_world}};

static int visit(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    const char *dot = strrchr(path + place->base, '.');
    if (type != FTW_F || !dot || place->base == 0) return 0;
    for (score = scores; score < scores + sizeof scores / sizeof *scores; score++) {
        if (strcmp(dot, score->ending) != 0) continue;
        cache = weft_cache_create(NULL);
        score->files++;
        score->compare(path, name_of("%.*s", (int)(dot - path), path).text);
        weft_cache_destroy(cache);
    }
    return 0;
}

int main(int argc, char **argv) {
    bool failed = argc < 2;
    if (failed) (void)fputs("usage: compare_exports FOLDER...\n", stderr);
    for (int i = 1; i < argc; i++) {
        if (nftw(argv[i], visit, 16, FTW_PHYS) == 0) continue;
        perror(argv[i]);
        failed = true;
    }
    for (score = scores; score < scores + sizeof scores / sizeof *scores; score++) {
        if (score->files == 0) continue;
        printf("%s: %d files, %d refused; pictures: %d the same, %d within %d, %d different\n",
               score->ending, score->files, score->refused, score->same, score->close, CLOSE_ENOUGH,
               score->different);
        failed |= score->refused > 0 || score->different > 0;
    }
    return failed;
}
