#define _POSIX_C_SOURCE 200809L

#include "bench/loading.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_TRIES = 5
};

/* No try starts after this long. */
static const double patience_seconds = 0.05;

static WeftStatus make_file(Scene *scene, const Art *art, const char *path) {
    const WeftPixels pixels = {.data = bench_allocate(art->width * art->height, 4),
                               .width = art->width,
                               .height = art->height,
                               .pitch = art->width * 4,
                               .format = WEFT_FORMAT_ARGB8888};
    bench_art_export(art, ART_PREMULTIPLIED, pixels.data, pixels.pitch);
    WeftStatus status = weft_pixels_save_png(&pixels, path);
    free(pixels.data);
    WeftBytes file = {0};
    if (status == WEFT_OK) status = weft_read_file(path, IMAGE_FILE_LIMIT, &file);
    if (status == WEFT_OK) bench_scene_add_file(scene, file);
    return status;
}

WeftStatus bench_scene_make_files(Scene *scene) {
    const char *folder = getenv("TMPDIR");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/weft-XXXXXX", folder && *folder ? folder : "/tmp");
    const int descriptor = mkstemp(path);
    if (descriptor < 0) {
        return weft_fail(WEFT_ERROR_FILE, "%s: %s; set TMPDIR to a folder that can be written",
                         path, strerror(errno));
    }
    close(descriptor);
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < scene->art_count && status == WEFT_OK; i++) {
        status = make_file(scene, &scene->art[i], path);
    }
    unlink(path);
    return status;
}

static WeftStatus time_decoding(const Scene *scene, double *seconds) {
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < scene->file_count && status == WEFT_OK; i++) {
        WeftImage image;
        const double start = bench_now();
        status = weft_image_from_memory(scene->files[i].data, scene->files[i].size, &image);
        *seconds += bench_now() - start;
        weft_image_free(&image);
    }
    return status;
}

static WeftStatus time_encoding(const Scene *scene, const WeftBlitter *blitter, double *seconds) {
    const WeftPalette palette = bench_palette();
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftStatus status = cache ? WEFT_OK : weft_error_status();
    for (int i = 0; i < scene->art_count && status == WEFT_OK; i++) {
        const WeftImage image = bench_art_image(&scene->art[i], &palette);
        const double start = bench_now();
        WeftSprite *sprite = weft_sprite_from_image(cache, &image);
        status = sprite ? weft_sprite_encode(sprite, blitter) : weft_error_status();
        *seconds += bench_now() - start;
        free(image.rgba);
    }
    weft_cache_destroy(cache);
    return status;
}

WeftStatus bench_time_loading(const Scene *scene, const WeftBlitter *blitter, Loading *loading) {
    if (scene->file_count == 0) return WEFT_OK;
    *loading = (Loading){INFINITY, INFINITY};
    const double end = bench_now() + patience_seconds;
    int tries = 0;
    do {
        Loading times = {0};
        if (time_decoding(scene, &times.decode_seconds) != WEFT_OK ||
            time_encoding(scene, blitter, &times.encode_seconds) != WEFT_OK) {
            return weft_error_status();
        }
        loading->decode_seconds = fmin(loading->decode_seconds, times.decode_seconds);
        loading->encode_seconds = fmin(loading->encode_seconds, times.encode_seconds);
    } while (++tries < MOST_TRIES && bench_now() < end);
    return WEFT_OK;
}
