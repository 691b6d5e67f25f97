/* Making, searching and changing palettes. */
#include <weft/palette.h>

#include "src/base/error.h"
#include "src/base/pixel.h"

#include <limits.h>

enum {
    CUBE_SIDE = 6,
    CUBE_STEP = 255 / (CUBE_SIDE - 1),
    CUBE_COLORS = CUBE_SIDE * CUBE_SIDE * CUBE_SIDE,
    GREYS = WEFT_PALETTE_SIZE - CUBE_COLORS,
};

static WeftStatus check_palette(const char *call, const WeftPalette *palette) {
    if (!palette) return weft_fail_null(call, "palette");
    if (palette->count >= 1 && palette->count <= WEFT_PALETTE_SIZE) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a palette has 1 to %d colours, not %d", call,
                     WEFT_PALETTE_SIZE, palette->count);
}

WeftPalette weft_palette_default(void) {
    WeftPalette palette = {.count = WEFT_PALETTE_SIZE};
    for (int i = 0; i < CUBE_COLORS; i++) {
        palette.colors[i] =
            weft_color_rgb(i / CUBE_SIDE / CUBE_SIDE * CUBE_STEP,
                           i / CUBE_SIDE % CUBE_SIDE * CUBE_STEP, i % CUBE_SIDE * CUBE_STEP);
    }
    /* Evenly between black and white, and none of them in the cube. */
    for (int i = 0; i < GREYS; i++) {
        const int grey = (i + 1) * 255 / (GREYS + 1);
        palette.colors[CUBE_COLORS + i] = weft_color_rgb(grey, grey, grey);
    }
    return palette;
}

static int squared_distance(WeftColor a, WeftColor b) {
    const int red = (int)(a >> 16 & 255) - (int)(b >> 16 & 255);
    const int green = (int)(a >> 8 & 255) - (int)(b >> 8 & 255);
    const int blue = (int)(a & 255) - (int)(b & 255);
    return red * red + green * green + blue * blue;
}

int weft_palette_nearest(const WeftPalette *palette, WeftColor color) {
    if (check_palette(__func__, palette) != WEFT_OK) return -1;
    /* With the index below the distance, one minimum finds both and settles ties. */
    int best = INT_MAX;
    for (int i = 0; i < palette->count; i++) {
        const int rank = squared_distance(palette->colors[i], color) * WEFT_PALETTE_SIZE + i;
        if (rank < best) best = rank;
    }
    return best % WEFT_PALETTE_SIZE;
}

WeftStatus weft_palette_cycle(WeftPalette *palette, int first, int count, int steps) {
    const WeftStatus status = check_palette(__func__, palette);
    if (status != WEFT_OK) return status;
    if (first < 0 || count < 0 || count > palette->count - first) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a palette of %d lacks %d entries from %d",
                         __func__, palette->count, count, first);
    }
    const WeftPalette before = *palette;
    for (int i = 0; i < count; i++) {
        palette->colors[first + (i + steps % count + count) % count] = before.colors[first + i];
    }
    return WEFT_OK;
}

WeftStatus weft_palette_fade(WeftPalette *palette, WeftColor toward, float amount) {
    const WeftStatus status = check_palette(__func__, palette);
    if (status != WEFT_OK) return status;
    for (int i = 0; i < palette->count; i++) {
        const WeftColor color = palette->colors[i];
        const WeftColor goal = (color & ALPHA_BITS) | (toward & ~ALPHA_BITS);
        palette->colors[i] = weft_color_lerp(color, goal, amount);
    }
    return WEFT_OK;
}
