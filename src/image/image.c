/* Images from files and from memory. */
#include "src/base/error.h"
#include "src/base/number.h"
#include "src/base/pixel.h"
#include "src/image/decode.h"

#include <string.h>

enum {
    GIF_BACKGROUND = 11 /* where the header has the background's index */
};

WeftStatus weft_decode_image(uint8_t *bytes, size_t size, WeftImage *image) {
    *image = (WeftImage){0};
    if (size == 0) return weft_fail(WEFT_ERROR_DATA, "the file is empty");
    if (weft_is_png(bytes, size)) {
        const WeftStatus status = weft_decode_png(bytes, size, image);
        if (status != WEFT_OK) weft_image_free(image);
        return status;
    }
    /* With index 0, stb_image leaves what the first frame does not cover transparent, as browsers
     * do. With any other, it paints that colour with red and blue swapped. */
    if (size > GIF_BACKGROUND && memcmp(bytes, "GIF8", 4) == 0) bytes[GIF_BACKGROUND] = 0;
    Decoded decoded;
    const WeftStatus status = weft_decode(bytes, size, SAMPLES_RGBA, &decoded);
    *image = (WeftImage){.width = decoded.width, .height = decoded.height, .rgba = decoded.samples};
    return status;
}

uint8_t *weft_copy_file(const void *bytes, size_t size, size_t limit) {
    if (size > limit) {
        weft_fail(WEFT_ERROR_LIMIT, "the file is over the limit of %.0f bytes", (double)limit);
        return NULL;
    }
    uint8_t *copy = weft_reallocate(NULL, size, 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

WeftStatus weft_image_load(const char *path, WeftImage *image) {
    if (!image) return weft_fail_null(__func__, "image");
    *image = (WeftImage){0};
    if (!path) return weft_fail_null(__func__, "path");
    WeftBytes file;
    WeftStatus status = weft_read_file(path, MAX_IMAGE_BYTES, &file);
    if (status != WEFT_OK) return status;
    status = weft_decode_image(file.data, file.size, image);
    weft_free(file.data);
    return status == WEFT_OK ? WEFT_OK : weft_fail_in(path);
}

WeftStatus weft_image_from_memory(const void *bytes, size_t size, WeftImage *image) {
    if (!image) return weft_fail_null(__func__, "image");
    *image = (WeftImage){0};
    if (!bytes) return weft_fail_null(__func__, "bytes");
    uint8_t *copy = weft_copy_file(bytes, size, MAX_IMAGE_BYTES);
    if (!copy) return weft_error_status();
    const WeftStatus status = weft_decode_image(copy, size, image);
    weft_free(copy);
    return status;
}

void weft_image_free(WeftImage *image) {
    if (!image) return;
    weft_free(image->rgba);
    weft_free(image->indices);
    *image = (WeftImage){0};
}

void weft_image_apply_key(WeftImage *image, WeftColor key) {
    if (!image) return;
    const WeftColor rgb = key & ~ALPHA_BITS;
    for (int i = 0; i < weft_min(image->palette.count, WEFT_PALETTE_SIZE); i++) {
        if ((image->palette.colors[i] & ~ALPHA_BITS) == rgb) image->palette.colors[i] = rgb;
    }
    if (!image->rgba || image->width < 1 || image->height < 1) return;
    const uint8_t *end = image->rgba + (size_t)image->width * (size_t)image->height * 4;
    for (uint8_t *pixel = image->rgba; pixel < end; pixel += 4) {
        if ((weft_read_rgba(pixel) & ~ALPHA_BITS) == rgb) pixel[3] = 0;
    }
}
