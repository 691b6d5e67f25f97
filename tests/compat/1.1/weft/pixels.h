/* Pixels in your memory: what Weft draws into. */
#ifndef WEFT_PIXELS_H
#define WEFT_PIXELS_H

#include <weft/palette.h>

WEFT_BEGIN_DECLARATIONS

/* Alpha, where a format has it, is premultiplied. Blitters draw the first two formats and INDEX8
 * directly; the others are converted on the way in and out. */
typedef enum WeftFormat {
    WEFT_FORMAT_XRGB8888, /* uint32_t 0xXXRRGGBB; X is ignored, and is 255 in every pixel drawn */
    WEFT_FORMAT_ARGB8888, /* uint32_t 0xAARRGGBB */
    WEFT_FORMAT_RGBA32,   /* the bytes R, G, B, A */
    WEFT_FORMAT_RGB24,    /* the bytes R, G, B */
    WEFT_FORMAT_BGR24,    /* the bytes B, G, R */
    WEFT_FORMAT_RGB565,   /* uint16_t, red on top */
    WEFT_FORMAT_INDEX8,   /* a byte, into `palette` */
    WEFT_FORMAT_CUSTOM,   /* as `layout` says */

    WEFT_FORMAT_RGB565_SWAPPED, /* RGB565 with the high byte first, as SPI panels take it */
    WEFT_FORMAT_GREY8,          /* a byte, from black to white */
    WEFT_FORMAT_ALPHA8,         /* a byte of alpha; it is read as white with that alpha */

    /* A bit, which is 1 for white. The leftmost pixel of a byte is its highest bit, or its lowest.
     * Adding 1 to 7 to either gives the format whose rows start that many bits into their first
     * byte, as those of a narrowed region or a custom draw may. */
    WEFT_FORMAT_MONO1 = 16,
    WEFT_FORMAT_MONO1_LOW_FIRST = 24,
} WeftFormat;

/* Any other direct-colour format: masks of 1 to 10 adjacent bits in a little-endian integer. */
typedef struct WeftLayout {
    int bytes; /* of a pixel: 1 to 4 */
    uint32_t red, green, blue;
    uint32_t alpha; /* 0 if there is none */
} WeftLayout;

/* Describes pixels, and does not own them. */
typedef struct WeftPixels {
    void *data; /* the top-left pixel; any alignment */
    int width, height;
    int pitch; /* bytes from one row to the next; negative if rows are stored bottom-up */
    WeftFormat format;
    const WeftPalette *palette; /* for WEFT_FORMAT_INDEX8 */
    const WeftLayout *layout;   /* for WEFT_FORMAT_CUSTOM */
} WeftPixels;

/* Copies pixels to others of the same size and any format. The two must not overlap. */
WEFT_API WeftStatus weft_pixels_convert(const WeftPixels *target, const WeftPixels *source);

/* Writes pixels of any format to a PNG file, with straight alpha where they have alpha. */
WEFT_API WeftStatus weft_pixels_save_png(const WeftPixels *pixels, const char *path);

WEFT_END_DECLARATIONS

#endif
