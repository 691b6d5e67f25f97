/* The steps from a file's bytes to its pixels. Their messages name no file: callers add it. */
#ifndef WEFT_IMAGE_DECODE_H
#define WEFT_IMAGE_DECODE_H

#include <weft/image.h>

/* The largest image file: room for the largest image, uncompressed. */
#define MAX_IMAGE_BYTES ((size_t)1100 << 20)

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

/* Runs stb_image on a file of at most MAX_IMAGE_BYTES. */
WeftStatus weft_decode(const uint8_t *bytes, size_t size, Samples samples, Decoded *decoded);

static inline WeftStatus weft_fail_truncated(void) {
    return weft_fail(WEFT_ERROR_DATA, "the file is cut short");
}

bool weft_is_png(const uint8_t *bytes, size_t size);

/* Fills in a zeroed image, which needs weft_image_free even after a failure. It spoils `bytes`. */
WeftStatus weft_decode_png(uint8_t *bytes, size_t size, WeftImage *image);

/* Any image file, as weft_image_from_memory reads it. It spoils `bytes`. */
WeftStatus weft_decode_image(uint8_t *bytes, size_t size, WeftImage *image);

/* A copy of bytes for the calls that spoil them, or NULL with the error set. */
uint8_t *weft_copy_file(const void *bytes, size_t size, size_t limit);

#endif
