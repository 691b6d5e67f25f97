/* Scenes of the user's own art: a recorded frame, or a folder of images. */
#define _POSIX_C_SOURCE 200809L

#include "bench/json.h"
#include "bench/loading.h"
#include "bench/scenes/catalog.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    COORDINATE_LIMIT = 1000000,
    PIXEL_LIMIT = 1 << 28, /* of all a scene's sprites together */
    MOST_SCATTERED = 20000,
    SCATTERED_COVER = 4, /* how many times the boxes of scattered sprites cover the frame */
};

/* The first `length` bytes of `folder`, a slash unless that is none, and `name`; for free(). */
static char *join_path(const char *folder, size_t length, const char *name) {
    const size_t size = length + strlen(name) + 2;
    char *path = bench_allocate(1, size);
    const bool slash = length > 0 && folder[length - 1] != '/';
    (void)snprintf(path, size, "%.*s%s%s", (int)length, folder, slash ? "/" : "", name);
    return path;
}

static WeftStatus decode(Scene *scene, const char *path, WeftImage *image) {
    *image = (WeftImage){0};
    WeftBytes file;
    if (weft_read_file(path, IMAGE_FILE_LIMIT, &file) != WEFT_OK) return weft_error_status();
    bench_scene_add_file(scene, file);
    const WeftStatus status = weft_image_from_memory(file.data, file.size, image);
    return status == WEFT_OK ? WEFT_OK : weft_fail(status, "%s: %s", path, weft_error());
}

static WeftStatus count_pixels(double *pixels, int width, int height) {
    *pixels += (double)width * height;
    if (*pixels <= PIXEL_LIMIT) return WEFT_OK;
    return weft_fail(WEFT_ERROR_LIMIT, "the sprites have more than %d pixels", PIXEL_LIMIT);
}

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
        if (count_pixels(&pixels, rect.width, rect.height) != WEFT_OK) return weft_error_status();
        bench_scene_add_art(scene, bench_art_cut(atlas, rect));
    }
    return WEFT_OK;
}

static WeftStatus read_sprites(Scene *scene, const cJSON *root, const char *path) {
    const char *name = cJSON_GetStringValue(bench_json_member(root, "atlas"));
    if (!name) return weft_fail(WEFT_ERROR_DATA, "\"atlas\" must be the path of an image");
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    char *atlas_path = join_path(path, slash ? (size_t)(slash + 1 - path) : 0, name);
    for (char *at = atlas_path + strlen(atlas_path) - strlen(name); *at; at++) {
        if (*at == '\\') *at = '/';
    }
    WeftImage atlas;
    WeftStatus status = decode(scene, atlas_path, &atlas);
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
    return status == WEFT_OK ? WEFT_OK : weft_fail(status, "%s: %s", path, weft_error());
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool names_an_image(const char *path) {
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif"};
    const char *ending = strrchr(path, '.');
    for (int i = 0; ending && i < COUNT_OF(endings); i++) {
        if (strcasecmp(ending, endings[i]) == 0) return true;
    }
    return false;
}

static WeftStatus add_image(Scene *scene, const char *path, double *pixels) {
    WeftImage image;
    WeftStatus status = decode(scene, path, &image);
    if (status == WEFT_OK && count_pixels(pixels, image.width, image.height) != WEFT_OK) {
        status = weft_fail(WEFT_ERROR_LIMIT, "%s: %s", path, weft_error());
    }
    if (status == WEFT_OK) {
        const Art whole = bench_art_cut(&image, (WeftRect){0, 0, image.width, image.height});
        bench_scene_add_art(scene, bench_art_trim(whole));
    }
    weft_image_free(&image);
    return status;
}

/* Links to folders are not followed, as they may lead in a circle. */
static WeftStatus add_folder(Scene *scene, const char *folder, double *pixels) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) return weft_fail(WEFT_ERROR_FILE, "%s: %s", folder, strerror(errno));
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < count && status == WEFT_OK; i++) {
        char *path = join_path(folder, strlen(folder), entries[i]->d_name);
        struct stat about;
        if (lstat(path, &about) == 0 && S_ISDIR(about.st_mode)) {
            status = add_folder(scene, path, pixels);
        } else if (names_an_image(path)) {
            status = add_image(scene, path, pixels);
        }
        free(path);
    }
    for (int i = 0; i < count; i++) free(entries[i]);
    free(entries);
    return status;
}

/* Scatters every sprite, and more of them until they cover the frame a few times. */
static void scatter_all(Scene *scene) {
    double pixels = 0;
    for (int i = 0; i < scene->art_count; i++) {
        pixels += (double)scene->art[i].width * scene->art[i].height;
    }
    const double rounds = (double)SCATTERED_COVER * scene->width * scene->height / pixels;
    const double count = fmax(fmin(rounds * scene->art_count, MOST_SCATTERED), scene->art_count);
    bench_scene_scatter(scene, &(Dice){1}, 0, (int)count);
}

WeftStatus bench_scene_gather(Scene *scene, const char *folder) {
    double pixels = 0;
    if (add_folder(scene, folder, &pixels) != WEFT_OK) return weft_error_status();
    if (scene->art_count == 0) {
        return weft_fail(WEFT_ERROR_DATA, "%s: no PNG, JPEG, BMP, TGA or GIF file in it", folder);
    }
    bench_scene_default_size(scene, DEFAULT_WIDTH, DEFAULT_HEIGHT);
    scene->clear = DEFAULT_CLEAR;
    scene->typical = true;
    scatter_all(scene);
    return WEFT_OK;
}
