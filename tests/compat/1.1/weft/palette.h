/* Palettes: plain values that every call copies, so they are yours to change or drop afterwards. */
#ifndef WEFT_PALETTE_H
#define WEFT_PALETTE_H

#include <weft/color.h>

WEFT_BEGIN_DECLARATIONS

/* The most colours in a palette. */
#define WEFT_PALETTE_SIZE 256

/* A colour for each index. */
typedef struct WeftPalette {
    int count; /* 1 to WEFT_PALETTE_SIZE */
    WeftColor colors[WEFT_PALETTE_SIZE];
} WeftPalette;

/* Reads a GIMP .gpl, a JASC, RIFF or raw .pal, a .hex list or a PNG strip, told apart by content.
 * Repeated colours are kept. */
WEFT_API WeftStatus weft_palette_load(const char *path, WeftPalette *palette);

/* The same from a file's bytes. */
WEFT_API WeftStatus weft_palette_from_memory(const void *bytes, size_t size, WeftPalette *palette);

/* A 6x6x6 colour cube and 40 greys: what `palette-remap` uses when it is given no palette. */
WEFT_API WeftPalette weft_palette_default(void);

/* The entry nearest to a colour by squared RGB distance; the lowest wins a tie. Alpha is ignored.
 * -1 for a palette that is NULL or has a count out of range. */
WEFT_API int weft_palette_nearest(const WeftPalette *palette, WeftColor color);

/* Rotates `count` entries from `first`: each colour moves up by `steps`, which may be negative. */
WEFT_API WeftStatus weft_palette_cycle(WeftPalette *palette, int first, int count, int steps);

/* Moves the RGB of every entry toward a colour: not at all at 0, wholly at 1. */
WEFT_API WeftStatus weft_palette_fade(WeftPalette *palette, WeftColor toward, float amount);

WEFT_END_DECLARATIONS

#endif
