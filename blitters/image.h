/* Plain rows of pixels to draw from. */
#ifndef WEFT_BLITTERS_IMAGE_H
#define WEFT_BLITTERS_IMAGE_H

#include "src/base/box.h"

/* A pixel's palette index in the low byte, and in the high byte how brightly it shows the colour
 * that the index is remapped to. 0 means that it has no index. */
typedef uint16_t Tag;

static inline Tag weft_tag(uint32_t index, uint32_t shade) {
    return (Tag)(shade << 8 | index);
}

/* The pixels are premultiplied 0xAARRGGBB. No pixel lies 2 GiB or more from the first. */
typedef struct Image {
    const uint8_t *pixels;
    const Tag *tags; /* `width` to a row, with a vector's worth readable past the last; or NULL */
    int pitch;
    int width, height;
    uint32_t alpha_bits; /* to be set in each pixel as it is read: for borrowed XRGB */
    bool straight;       /* they are not premultiplied after all, until they have been sampled */
    bool opaque;         /* every pixel is known to have alpha 255 */
    bool crisp;          /* every pixel is known to be opaque or all zero */
} Image;

static inline const uint8_t *weft_image_at(const Image *image, int x, int y) {
    return image->pixels + (ptrdiff_t)y * image->pitch + (ptrdiff_t)x * 4;
}

/* The image from one of its pixels on. It keeps its width, which is the pitch of its tags. */
static inline Image weft_image_from(const Image *image, int x, int y) {
    Image part = *image;
    part.pixels = weft_image_at(image, x, y);
    if (part.tags) part.tags += (ptrdiff_t)y * image->width + x;
    part.height -= y;
    return part;
}

static inline uint32_t weft_image_pixel(const Image *image, int x, int y) {
    uint32_t pixel = 0;
    memcpy(&pixel, weft_image_at(image, x, y), sizeof pixel);
    return pixel | image->alpha_bits;
}

static inline Tag weft_image_tag(const Image *image, int x, int y) {
    return image->tags ? image->tags[(ptrdiff_t)y * image->width + x] : 0;
}

#endif
