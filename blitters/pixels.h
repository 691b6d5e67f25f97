/* Checking descriptions of pixels, and finding their parts in memory. */
#ifndef WEFT_BLITTERS_PIXELS_H
#define WEFT_BLITTERS_PIXELS_H

#include "blitters/bits.h"
#include "src/base/box.h"

#include <weft/pixels.h>

/* Fails, naming `call`, unless the pixels are wholly described. */
WeftStatus weft_pixels_check(const WeftPixels *pixels, const char *call);

/* Fails, naming `call`, unless the palette is there and has 1 to 256 colours. */
WeftStatus weft_palette_check(const WeftPalette *palette, const char *call);

/* The same, and gives an entry's colour, made opaque, unless the palette is too short for it. */
WeftStatus weft_palette_entry(const WeftPalette *palette, uint8_t index, const char *call,
                              WeftColor *color);

static inline bool weft_format_is_mono(WeftFormat format) {
    return format >= WEFT_FORMAT_MONO1 && format < WEFT_FORMAT_MONO1_LOW_FIRST + 8;
}

/* The format without the bit at which its rows start. */
static inline WeftFormat weft_format_base(WeftFormat format) {
    return weft_format_is_mono(format) ? (WeftFormat)(format - format % 8) : format;
}

/* Of a 1-bit format. */
static inline BitOrder weft_format_bit_order(WeftFormat format) {
    return (BitOrder){(int)format % 8, format >= WEFT_FORMAT_MONO1_LOW_FIRST};
}

/* These take checked pixels. A pixel has 0 bytes if it is one bit, and its layout is then that of
 * a byte which holds only that bit. A format of one channel has its mask for every channel. */
int weft_pixels_bytes(const WeftPixels *pixels);
int weft_pixels_row_bytes(const WeftPixels *pixels);
const WeftLayout *weft_pixels_layout(const WeftPixels *pixels);

static inline uint8_t *weft_pixels_at(const WeftPixels *pixels, int bytes, int x, int y) {
    return (uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch + (ptrdiff_t)x * bytes;
}

/* A box of checked pixels, which lies within them. */
WeftPixels weft_pixels_part(const WeftPixels *pixels, Box box);

/* Whether two sets of checked pixels may share a byte. */
bool weft_pixels_overlap(const WeftPixels *a, const WeftPixels *b);

/* A description of pixels that points to its own palette and layout, so it must not be moved. */
typedef struct KeptPixels {
    WeftPixels pixels;
    WeftPalette palette;
    WeftLayout layout;
} KeptPixels;

void weft_pixels_keep(KeptPixels *kept, const WeftPixels *pixels);

/* Fills a box of `to` with the pixels of `from`, moved by `shift`. The two have one base format,
 * and if they overlap, one pitch. */
void weft_pixels_move(const WeftPixels *to, Box box, const WeftPixels *from, WeftPoint shift);

#endif
