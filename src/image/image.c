/* Images from files and from memory. */
#include "src/base/error.h"
#include "src/base/number.h"
#include "src/base/pixel.h"
#include "src/image/decode.h"

#include <string.h>

enum {
    GIF_FLAGS = 10,      /* where the header describes the palette */
    GIF_BACKGROUND = 11, /* and where it has the background's index */
    GIF_HEADER_BYTES = 13,
    GIF_FRAME_HEADER_BYTES = 10, /* the last of which describes the frame's own palette */
};

WeftStatus weft_check_image_size(int64_t width, int64_t height) {
    if (width < 1 || height < 1) return weft_fail(WEFT_ERROR_DATA, "the image has no pixels");
    if (width <= WEFT_MAX_SIDE && height <= WEFT_MAX_SIDE) return WEFT_OK;
    return weft_fail(WEFT_ERROR_LIMIT, "%.0fx%.0f is over the limit of %d pixels a side",
                     (double)width, (double)height, WEFT_MAX_SIDE);
}

bool weft_allocate_rgba(WeftImage *image, int width, int height) {
    image->width = width;
    image->height = height;
    image->rgba = weft_reallocate(NULL, (size_t)width * (size_t)height, 4);
    return image->rgba != NULL;
}

static size_t gif_palette_bytes(uint8_t flags) {
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

/* Whether the file ends before its first frame does. stb_image would take the memory first. */
static bool is_gif_cut_short(const uint8_t *bytes, size_t size) {
    size_t at = GIF_HEADER_BYTES + gif_palette_bytes(bytes[GIF_FLAGS]);
    for (bool frame = false; !frame; at++) {
        if (at >= size) return true;
        frame = bytes[at] == ',';
        if (!frame && bytes[at] != '!') return false;
        at += frame ? GIF_FRAME_HEADER_BYTES : 1;
        if (at >= size) return true;
        at += 1 + (frame ? gif_palette_bytes(bytes[at - 1]) : 0);
        while (at < size && bytes[at] > 0) at += 1U + bytes[at];
    }
    return at > size;
}

static WeftStatus decode_gif(uint8_t *bytes, size_t size, WeftImage *image) {
    if (size < GIF_HEADER_BYTES || is_gif_cut_short(bytes, size)) return weft_fail_truncated();
    /* With index 0, stb_image leaves what the first frame does not cover transparent, as browsers
     * do. With any other, it paints that colour with red and blue swapped. */
    bytes[GIF_BACKGROUND] = 0;
    Decoded decoded;
    const WeftStatus status = weft_decode(bytes, size, 0, SAMPLES_RGBA, &decoded);
    *image = (WeftImage){.width = decoded.width, .height = decoded.height, .rgba = decoded.samples};
    return status;
}

static WeftStatus decode_any(uint8_t *bytes, size_t size, WeftImage *image) {
    if (size == 0) return weft_fail(WEFT_ERROR_DATA, "the file is empty");
    if (weft_is_png(bytes, size)) return weft_decode_png(bytes, size, image);
    if (weft_is_bmp(bytes, size)) return weft_decode_bmp(bytes, size, image);
    if (size >= 4 && memcmp(bytes, "GIF8", 4) == 0) return decode_gif(bytes, size, image);
    if (weft_is_jpeg(bytes, size)) return weft_decode_jpeg(bytes, size, image);
    if (weft_is_tga(bytes, size)) return weft_decode_tga(bytes, size, image);
    return weft_fail(WEFT_ERROR_DATA, "not a PNG, JPEG, BMP, TGA or GIF image");
}

WeftStatus weft_decode_image(uint8_t *bytes, size_t size, WeftImage *image) {
    *image = (WeftImage){0};
    const WeftStatus status = decode_any(bytes, size, image);
    if (status != WEFT_OK) weft_image_free(image);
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
