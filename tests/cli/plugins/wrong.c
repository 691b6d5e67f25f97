/* A blitter that leaves one pixel of each fill one level off, under a name that JSON must escape.
 */
#include <weft/blitter.h>

#include <string.h>

static bool fill(const WeftBlit *blit) {
    for (ptrdiff_t y = 0; y < blit->target.height; y++) {
        uint8_t *row = (uint8_t *)blit->target.data + y * blit->target.pitch;
        for (ptrdiff_t x = 0; x < blit->target.width; x++) {
            const uint32_t color = blit->color ^ (x == 2 && y == 0);
            memcpy(row + x * 4, &color, sizeof color);
        }
    }
    return true;
}

WEFT_API const WeftBlitter weft_plugin = {
    .version = WEFT_BLITTER_VERSION, .name = "off\"by\\one", .fill = fill};
