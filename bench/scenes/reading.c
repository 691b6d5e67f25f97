#include "bench/scenes/reading.h"

#include "bench/loading.h"
#include "src/cli/files.h"

#include <stdio.h>
#include <string.h>

enum {
    PIXEL_LIMIT = 1 << 28 /* of all a scene's sprites together */
};

char *bench_join_path(const char *folder, size_t length, const char *name) {
    const size_t size = length + strlen(name) + 2;
    char *path = bench_allocate(1, size);
    const bool slash = length > 0 && folder[length - 1] != '/';
    (void)snprintf(path, size, "%.*s%s%s", (int)length, folder, slash ? "/" : "", name);
    return path;
}

WeftStatus bench_decode(Scene *scene, const char *path, WeftImage *image) {
    *image = (WeftImage){0};
    WeftBytes file = {0};
    if (bench_read_input(NULL, path, IMAGE_FILE_LIMIT, &file) != WEFT_OK) {
        return weft_error_status();
    }
    const WeftStatus status = weft_image_from_memory(file.data, file.size, image);
    if (status == WEFT_OK) {
        bench_scene_add_file(scene, file);
        return WEFT_OK;
    }
    weft_free(file.data);
    return weft_fail(status, "%s: %s", path, weft_error());
}

WeftStatus bench_count_pixels(double *pixels, int width, int height) {
    *pixels += (double)width * height;
    if (*pixels <= PIXEL_LIMIT) return WEFT_OK;
    return weft_fail(WEFT_ERROR_LIMIT, "the sprites have more than %d pixels", PIXEL_LIMIT);
}

WeftStatus bench_read_input(void *user, const char *path, size_t limit, WeftBytes *bytes) {
    (void)user;
    return input_note(path) == WEFT_OK ? weft_read_file(path, limit, bytes) : weft_error_status();
}
