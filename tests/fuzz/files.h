/* What the fuzz targets of file formats share. None of them touches a real file. */
#ifndef WEFT_TESTS_FUZZ_FILES_H
#define WEFT_TESTS_FUZZ_FILES_H

#include <weft/import_options.h>
#include <weft/weft.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition) {
    if (!condition) abort();
}

/* A refusal must say why, and must not blame the caller for what is in a file. */
static inline void require_reason(void) {
    require(*weft_error() && weft_error_status() != WEFT_OK);
    require(weft_error_status() != WEFT_ERROR_ARGUMENT);
}

static inline void *reallocate_modestly(void *user, void *block, size_t size) {
    (void)user;
    return size <= 4 << 20 ? realloc(block, size) : NULL;
}

static inline void release(void *user, void *block) {
    (void)user;
    free(block);
}

/* A short file can rightly ask for hundreds of megabytes, which would only slow the search. */
static inline void begin_input(void) {
    weft_set_allocator(&(WeftAllocator){.reallocate = reallocate_modestly, .release = release});
    weft_fail(WEFT_OK, "%s", "");
}

typedef struct Input {
    const uint8_t *data;
    size_t size;
} Input;

/* The file before the input's first form feed, or the one after that many. */
static inline Input part_of(Input input, int index) {
    for (;; index--) {
        const uint8_t *end = memchr(input.data, '\f', input.size);
        if (!end) return input;
        const size_t size = (size_t)(end - input.data);
        if (index == 0) return (Input){input.data, size};
        input = (Input){end + 1, input.size - size - 1};
    }
}

/* The read hook, on an Input. "all" is the whole of it, a path that ends in a digit is that part,
 * one that ends in ".png" a grey 16x16 image, and any other is missing. */
static inline WeftStatus read_input(void *user, const char *path, size_t limit, WeftBytes *bytes) {
    static const uint8_t tga[18 + 16 * 16] = {[2] = 3, [12] = 16, [14] = 16, [16] = 8, [20] = 99};
    (void)limit;
    const size_t length = strlen(path);
    Input file = *(const Input *)user;
    if (length >= 4 && strcmp(path + length - 4, ".png") == 0) {
        file = (Input){tga, sizeof tga};
    } else if (length > 0 && path[length - 1] >= '0' && path[length - 1] <= '9') {
        file = part_of(file, path[length - 1] - '0');
    } else if (strcmp(path, "all") != 0) {
        return weft_fail(WEFT_ERROR_FILE, "no such file");
    }
    *bytes = (WeftBytes){weft_allocate(file.size + 1, 1), file.size};
    if (!bytes->data) return WEFT_ERROR_MEMORY;
    memcpy(bytes->data, file.data, file.size);
    return WEFT_OK;
}

/* A small canvas with a frame begun, and its end. */
static inline WeftCanvas *begin_frame(WeftSpriteCache *cache) {
    WeftCanvas *canvas =
        weft_canvas_create_offscreen(cache, 24, 24, &(WeftCanvasOptions){.threads = 1});
    require(weft_begin(canvas) == WEFT_OK);
    return canvas;
}

static inline void end_frame(WeftCanvas *canvas) {
    if (weft_end(canvas) != WEFT_OK) require_reason();
    weft_canvas_destroy(canvas);
}

#endif
