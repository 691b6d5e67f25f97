/* Image files, decoded as they were saved. Sprites load through this; call it yourself to look at
 * the pixels or to change them first. The decoder is stb_image: not safe for untrusted input. */
#ifndef WEFT_IMAGE_H
#define WEFT_IMAGE_H

#include <weft/palette.h>

WEFT_BEGIN_DECLARATIONS

/* Rows run top-down with no padding. The arrays come from weft_allocate, and the image owns them.
 * An image that you hand to Weft needs `rgba`, or `indices` with `palette`, or all three. */
typedef struct WeftImage {
    int width, height;
    uint8_t *rgba;       /* the bytes R, G, B, A; straight alpha */
    uint8_t *indices;    /* a byte a pixel, or NULL unless the image is indexed */
    WeftPalette palette; /* of an indexed image; a transparent entry has alpha 0 */
} WeftImage;

/* Decodes a PNG, JPEG, BMP, TGA or a GIF's first frame into `rgba`. An indexed PNG keeps its
 * indices and palette as well. A failure leaves the image zeroed. */
WEFT_API WeftStatus weft_image_load(const char *path, WeftImage *image);

/* The same from a file's bytes. */
WEFT_API WeftStatus weft_image_from_memory(const void *bytes, size_t size, WeftImage *image);

/* Frees the arrays and zeroes the image. */
WEFT_API void weft_image_free(WeftImage *image);

/* Makes every pixel of one RGB colour transparent, in `rgba` and in the palette. */
WEFT_API void weft_image_apply_key(WeftImage *image, WeftColor key);

WEFT_END_DECLARATIONS

#endif
