/* Writing PNG files, through a private stb_image_write. */
#include <weft/pixels.h>

#include "src/base/error.h"
#include "src/base/file.h"
#include "src/base/memory.h"
#include "src/base/pixel.h"

#include <string.h>

/* stb_image_write crashes if one of its growing arrays cannot grow, so they grow in memory that is
 * taken beforehand. They are many short lists of matches, and one compressed stream. */
typedef struct Workspace {
    uint8_t *start;
    uint8_t *next_list;
    uint8_t *stream;
    size_t size;
} Workspace;

enum {
    LONGEST_LIST = 256, /* bytes; a list stops growing at 23 pointers */
    LIST_BYTES = 384,   /* one list at each of its four sizes */
};

/* Set for the length of one call: stb_image_write's hooks take no argument of ours. */
static _Thread_local Workspace workspace;

static void *grow_array(const void *array, size_t old_size, size_t size) {
    uint8_t *grown = workspace.stream;
    if (size <= LONGEST_LIST) {
        grown = workspace.next_list;
        workspace.next_list += weft_align_size(size, sizeof(void *));
    }
    return array && array != grown ? memcpy(grown, array, old_size) : grown;
}

static void release(void *block) {
    if ((uintptr_t)block - (uintptr_t)workspace.start >= workspace.size) weft_free(block);
}

#define STBIW_MALLOC(size) weft_reallocate(NULL, (size_t)(size), 1)
#define STBIW_REALLOC_SIZED(array, old_size, size) grow_array(array, old_size, size)
#define STBIW_FREE(block) release(block)
#define STBIW_ASSERT(condition) ((void)0)
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

static bool reserve_workspace(size_t input_size) {
    /* Each input byte starts at most one list. The stream, while it is short, takes the room of
     * two; later it has at most nine bits for each input byte, whatever capacity it asks for. */
    const size_t lists = (input_size < stbiw__ZHASH ? input_size : stbiw__ZHASH) + 2;
    const size_t size = lists * LIST_BYTES + input_size + input_size / 8 + LONGEST_LIST;
    uint8_t *start = weft_reallocate(NULL, size, 1);
    if (start) workspace = (Workspace){start, start, start + lists * LIST_BYTES, size};
    return start != NULL;
}

/* From RGB24, or from RGBA32 that holds straight alpha. */
static WeftStatus write_png(const WeftPixels *rows, const char *path) {
    if (!reserve_workspace((size_t)(rows->pitch + 1) * (size_t)rows->height)) {
        return weft_fail_in(path);
    }
    int size = 0;
    uint8_t *png = stbi_write_png_to_mem(rows->data, rows->pitch, rows->width, rows->height,
                                         rows->pitch / rows->width, &size);
    weft_free(workspace.start);
    workspace = (Workspace){0};
    const WeftStatus status = png ? weft_write_file(path, png, (size_t)size) : weft_fail_in(path);
    weft_free(png);
    return status;
}

static bool has_alpha(const WeftPixels *pixels) {
    if (pixels->format == WEFT_FORMAT_CUSTOM) return pixels->layout && pixels->layout->alpha != 0;
    return pixels->format == WEFT_FORMAT_ARGB8888 || pixels->format == WEFT_FORMAT_RGBA32;
}

static void unpremultiply_all(uint8_t *rgba, size_t count) {
    for (size_t i = 0; i < count; i++, rgba += 4) {
        weft_write_rgba(rgba, weft_unpremultiply(weft_read_rgba(rgba)));
    }
}

WeftStatus weft_pixels_save_png(const WeftPixels *pixels, const char *path) {
    if (!pixels) return weft_fail_null(__func__, "pixels");
    if (!path) return weft_fail_null(__func__, "path");
    WeftStatus status = weft_check_size(__func__, pixels->width, pixels->height);
    if (status != WEFT_OK) return status;

    const bool alpha = has_alpha(pixels);
    const size_t count = (size_t)pixels->width * (size_t)pixels->height;
    const WeftPixels rows = {.data = weft_reallocate(NULL, count, alpha ? 4 : 3),
                             .width = pixels->width,
                             .height = pixels->height,
                             .pitch = pixels->width * (alpha ? 4 : 3),
                             .format = alpha ? WEFT_FORMAT_RGBA32 : WEFT_FORMAT_RGB24};
    if (!rows.data) return weft_fail_in(path);
    status = weft_pixels_convert(&rows, pixels);
    if (status == WEFT_OK && alpha) unpremultiply_all(rows.data, count);
    status = status == WEFT_OK ? write_png(&rows, path) : weft_fail_in(path);
    weft_free(rows.data);
    return status;
}
