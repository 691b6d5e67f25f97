/* Scene files: one frame of the user's own art. docs/benchmark.md describes the format. */
#define _POSIX_C_SOURCE 200809L

#include "src/cli/files.h"
#include "bench/json.h"
#include "bench/recordings/replay.h"
#include "bench/scenes/catalog.h"
#include "bench/scenes/reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    COORDINATE_LIMIT = 1000000
};

/* Reads an array of exactly `count` whole numbers within the coordinate limit. */
static bool read_numbers(const cJSON *array, int count, int *numbers) {
    if (!cJSON_IsArray(array) || cJSON_GetArraySize(array) != count) return false;
    for (int i = 0; i < count; i++) {
        const double value = cJSON_GetNumberValue(cJSON_GetArrayItem(array, i));
        if (value != floor(value) || fabs(value) > COORDINATE_LIMIT) return false;
        numbers[i] = (int)value;
    }
    return true;
}

static WeftStatus read_target(Scene *scene, const cJSON *root) {
    int size[2] = {0};
    if (!read_numbers(bench_json_member(root, "size"), 2, size) || size[0] < 1 || size[1] < 1 ||
        size[0] > WEFT_MAX_SIDE || size[1] > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_DATA, "\"size\" must be [width, height], each from 1 to %d",
                         WEFT_MAX_SIDE);
    }
    bench_scene_default_size(scene, size[0], size[1]);
    const char *clear = cJSON_GetStringValue(bench_json_member(root, "clear"));
    if (!clear || weft_color_parse(clear, &scene->clear) != WEFT_OK || scene->clear < WEFT_BLACK) {
        return weft_fail(WEFT_ERROR_DATA, "\"clear\" must be an opaque colour such as \"#203040\"");
    }
    return WEFT_OK;
}

static WeftStatus cut_sprites(Scene *scene, const cJSON *sprites, const WeftImage *atlas) {
    if (!cJSON_IsArray(sprites)) return weft_fail(WEFT_ERROR_DATA, "\"sprites\" must be an array");
    double pixels = 0;
    for (const cJSON *sprite = sprites->child; sprite; sprite = sprite->next) {
        int n[4] = {0};
        const bool valid = read_numbers(sprite, 4, n);
        const WeftRect rect = {n[0], n[1], n[2], n[3]};
        if (!valid || rect.x < 0 || rect.y < 0 || rect.width < 1 || rect.height < 1 ||
            rect.x + rect.width > atlas->width || rect.y + rect.height > atlas->height) {
            return weft_fail(WEFT_ERROR_DATA,
                             "sprites[%d] must be [x, y, width, height] within the %dx%d atlas",
                             scene->art_count, atlas->width, atlas->height);
        }
        if (bench_count_pixels(&pixels, rect.width, rect.height) != WEFT_OK) {
            return weft_error_status();
        }
        bench_scene_add_art(scene, bench_art_cut(atlas, rect));
    }
    return WEFT_OK;
}

static WeftStatus read_sprites(Scene *scene, const cJSON *root, const char *path) {
    const char *name = cJSON_GetStringValue(bench_json_member(root, "atlas"));
    if (!name) return weft_fail(WEFT_ERROR_DATA, "\"atlas\" must be the path of an image");
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    char *atlas_path = bench_join_path(path, slash ? (size_t)(slash + 1 - path) : 0, name);
    for (char *at = atlas_path + strlen(atlas_path) - strlen(name); *at; at++) {
        if (*at == '\\') *at = '/';
    }
    WeftImage atlas;
    WeftStatus status = bench_decode(scene, atlas_path, &atlas);
    if (status == WEFT_OK) status = cut_sprites(scene, bench_json_member(root, "sprites"), &atlas);
    weft_image_free(&atlas);
    free(atlas_path);
    return status;
}

static WeftStatus read_draws(Scene *scene, const cJSON *draws) {
    if (!cJSON_IsArray(draws)) return weft_fail(WEFT_ERROR_DATA, "\"draws\" must be an array");
    for (const cJSON *draw = draws->child; draw; draw = draw->next) {
        int n[3] = {0};
        if (!read_numbers(draw, 3, n)) {
            return weft_fail(WEFT_ERROR_DATA,
                             "draws[%d] must be [sprite, x, y], whole numbers within %d of zero",
                             scene->draw_count, COORDINATE_LIMIT);
        }
        if (n[0] < 0 || n[0] >= scene->art_count) {
            return weft_fail(WEFT_ERROR_DATA, "draws[%d] names sprite %d, and there are %d",
                             scene->draw_count, n[0], scene->art_count);
        }
        bench_scene_add_draw(scene, (Draw){n[0], n[1], n[2], 1});
    }
    return WEFT_OK;
}

WeftStatus bench_scene_read(Scene *scene, const char *path) {
    scene->typical = true;
    cJSON *root = bench_json_read(path);
    if (!root) return weft_error_status();
    WeftStatus status = read_target(scene, root);
    if (status == WEFT_OK) status = read_sprites(scene, root, path);
    if (status == WEFT_OK) status = read_draws(scene, bench_json_member(root, "draws"));
    cJSON_Delete(root);
    return status == WEFT_OK ? WEFT_OK
                             : weft_fail(status, "%s: %s", input_name(path), weft_error());
}

/* A scene file is tried first, so that none is taken for a map because of members that it is free
 * to have. A pipe cannot be read twice. */
WeftStatus bench_scene_open(Scene *scene, const char *path) {
    if (recording_is_at(path)) return bench_scene_read_recording(scene, path);
    const WeftStatus status = bench_scene_read(scene, path);
    struct stat about;
    if (status == WEFT_OK || scene->art || stat(path, &about) != 0 || !S_ISREG(about.st_mode)) {
        return status;
    }
    char *cause = bench_copy_text(weft_error(), strlen(weft_error()));
    WeftFileKind kind = WEFT_FILE_IMAGE;
    const bool known = weft_import_identify(path, NULL, &kind) == WEFT_OK;
    const char *ending = strrchr(path, '.');
    const bool map = known ? kind == WEFT_FILE_MAP : ending && strcasecmp(ending, ".tmx") == 0;
    if (!map) weft_fail(status, "%s", cause);
    free(cause);
    return map ? bench_scene_read_map(scene, path) : status;
}
