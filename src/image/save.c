/* Writing PNG files, through a private stb_image_write. */
#include "src/image/save.h"

#include "src/base/error.h"
#include "src/base/file.h"
#include "src/base/pixel.h"
#include "src/image/deflate.h"

/* stb_image_write leaks the compressed stream if the allocation that follows it fails. */
static _Thread_local void *unfreed_stream;

static void release(void *block) {
    if (block == unfreed_stream) unfreed_stream = NULL;
    weft_free(block);
}

/* stb_image_write's own compressor writes out of bounds when an allocation fails. */
static uint8_t *compress(const uint8_t *bytes, int size, int *compressed_size) {
    const WeftBytes stream = weft_deflate(bytes, (size_t)size);
    *compressed_size = (int)stream.size;
    unfreed_stream = stream.data;
    return stream.data;
}

#define STBIW_ZLIB_COMPRESS(bytes, size, compressed_size, quality)                                 \
    ((void)(quality), compress(bytes, size, compressed_size))
#define STBIW_MALLOC(size) weft_reallocate(NULL, (size_t)(size), 1)
#define STBIW_REALLOC(block, size) weft_reallocate(block, (size_t)(size), 1)
#define STBIW_FREE(block) release(block)
#define STBIW_ASSERT(condition) ((void)0)
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

static bool has_alpha(const WeftPixels *pixels) {
    if (pixels->format == WEFT_FORMAT_CUSTOM) return pixels->layout && pixels->layout->alpha != 0;
    return pixels->format == WEFT_FORMAT_ARGB8888 || pixels->format == WEFT_FORMAT_RGBA32 ||
           pixels->format == WEFT_FORMAT_ALPHA8;
}

static void unpremultiply_all(uint8_t *rgba, size_t count) {
    for (size_t i = 0; i < count; i++, rgba += 4) {
        weft_write_rgba(rgba, weft_unpremultiply(weft_read_rgba(rgba)));
    }
}

WeftStatus weft_encode_png(const WeftPixels *pixels, WeftBytes *png) {
    *png = (WeftBytes){0};
    const bool alpha = has_alpha(pixels);
    const int channels = alpha ? 4 : 3;
    const size_t count = (size_t)pixels->width * (size_t)pixels->height;
    const WeftPixels rows = {.data = weft_reallocate(NULL, count, (size_t)channels),
                             .width = pixels->width,
                             .height = pixels->height,
                             .pitch = pixels->width * channels,
                             .format = alpha ? WEFT_FORMAT_RGBA32 : WEFT_FORMAT_RGB24};
    if (rows.data && weft_pixels_convert(&rows, pixels) == WEFT_OK) {
        if (alpha) unpremultiply_all(rows.data, count);
        int size = 0;
        png->data =
            stbi_write_png_to_mem(rows.data, rows.pitch, rows.width, rows.height, channels, &size);
        png->size = (size_t)size;
        release(unfreed_stream);
    }
    weft_free(rows.data);
    return png->data ? WEFT_OK : weft_error_status();
}

WeftStatus weft_pixels_save_png(const WeftPixels *pixels, const char *path) {
    if (!pixels) return weft_fail_null(__func__, "pixels");
    if (!path) return weft_fail_null(__func__, "path");
    WeftStatus status = weft_check_size(__func__, pixels->width, pixels->height);
    if (status != WEFT_OK) return status;
    WeftBytes png;
    if (weft_encode_png(pixels, &png) != WEFT_OK) return weft_fail_in(path);
    status = weft_write_file(path, png.data, png.size);
    weft_free(png.data);
    return status;
}
