/* The steps from a file's bytes to its pixels. Their messages name no file: callers add it. */
#ifndef WEFT_IMAGE_DECODE_H
#define WEFT_IMAGE_DECODE_H

#include <weft/image.h>

/* The largest image file: room for the largest image, uncompressed. */
#define MAX_IMAGE_BYTES ((size_t)1100 << 20)

/* How much more than its picture needs a PNG's data may always inflate to. Real files have a
 * little. */
#define MAX_PNG_SURPLUS ((size_t)1 << 20)

/* What a file is decoded to. */
typedef enum Samples {
    SAMPLES_GREY,     /* a byte a pixel */
    SAMPLES_RGBA,     /* four bytes a pixel */
    SAMPLES_WIDE_RGBA /* the same, from a file that has 16 bits a sample */
} Samples;

typedef struct Decoded {
    int width, height;
    uint8_t *samples; /* for weft_free; NULL after a failure */
} Decoded;

/* Runs stb_image on a PNG, JPEG or GIF file of at most MAX_IMAGE_BYTES. `inflated` is what the rows
 * of a PNG take before they are compressed, and otherwise 0. */
WeftStatus weft_decode(const uint8_t *bytes, size_t size, size_t inflated, Samples samples,
                       Decoded *decoded);

static inline WeftStatus weft_fail_truncated(void) {
    return weft_fail(WEFT_ERROR_DATA, "the file is cut short");
}

/* For a file that is whole, but whose header promises more pixels than its data can encode. */
static inline WeftStatus weft_fail_too_little_data(int width, int height) {
    return weft_fail(WEFT_ERROR_DATA, "the file has too little data for %dx%d pixels", width,
                     height);
}

/* Fails unless both sides are from 1 to WEFT_MAX_SIDE. */
WeftStatus weft_check_image_size(int64_t width, int64_t height);

/* Gives an image a size and uninitialised pixels, or returns false with the error set. */
bool weft_allocate_rgba(WeftImage *image, int width, int height);

/* An integer of 1 to 4 bytes, the lowest first. */
static inline uint32_t weft_read_little(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++) value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

bool weft_is_png(const uint8_t *bytes, size_t size);
bool weft_is_jpeg(const uint8_t *bytes, size_t size);
bool weft_is_bmp(const uint8_t *bytes, size_t size);
bool weft_is_tga(const uint8_t *bytes, size_t size);

/* Each takes a file that passes its test above, and fills in a zeroed image, which needs
 * weft_image_free even after a failure. Bytes that are not const are spoilt. */
WeftStatus weft_decode_png(uint8_t *bytes, size_t size, WeftImage *image);
WeftStatus weft_decode_jpeg(const uint8_t *bytes, size_t size, WeftImage *image);
WeftStatus weft_decode_bmp(uint8_t *bytes, size_t size, WeftImage *image);
WeftStatus weft_decode_tga(const uint8_t *bytes, size_t size, WeftImage *image);

/* Any image file, as weft_image_from_memory reads it. It spoils `bytes`. */
WeftStatus weft_decode_image(uint8_t *bytes, size_t size, WeftImage *image);

/* A copy of bytes for the calls that spoil them, or NULL with the error set. */
uint8_t *weft_copy_file(const void *bytes, size_t size, size_t limit);

#endif
