/* Frozen at 1.0: drawing at once through a region, with a blitter of the program's own. */
#include <weft/weft.h>

#include <string.h>

static int fills;

static bool fill(const WeftBlit *blit) {
    if (blit->blend != WEFT_BLEND_ALPHA || blit->color >> 24 != 255) return false;
    for (int y = 0; y < blit->target.height; y++) {
        uint8_t *row = (uint8_t *)blit->target.data + (ptrdiff_t)y * blit->target.pitch;
        for (int x = 0; x < blit->target.width; x++) memcpy(row + (size_t)x * 4, &blit->color, 4);
    }
    fills++;
    return true;
}

int main(void) {
    static const WeftBlitter mine = {.version = 1, .name = "mine", .fill = fill};
    uint32_t row[5] = {0};
    const WeftPixels pixels = {
        .data = row, .width = 5, .height = 1, .pitch = 20, .format = WEFT_FORMAT_ARGB8888};
    WeftDrawPixelInfo whole;
    WeftDrawPixelInfo middle;
    if (weft_region_init(&whole, &pixels) != WEFT_OK) return 1;
    whole.blitter = &mine;
    if (!weft_region_narrow(&whole, (WeftRect){1, 0, 3, 1}, &middle)) return 1;
    weft_region_fill(&middle, (WeftRect){-9, -9, 99, 99}, 0xff0000ff, NULL);

    uint8_t indices[] = {0, 1};
    const WeftPalette palette = {.count = 2, .colors = {WEFT_BLACK, WEFT_WHITE}};
    const WeftPixels art = {.data = indices,
                            .width = 2,
                            .height = 1,
                            .pitch = 2,
                            .format = WEFT_FORMAT_INDEX8,
                            .palette = &palette};
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftRemap *team = weft_remap_create();
    weft_remap_set_color(team, 1, 0xffff8000);
    WeftStyle style = weft_style();
    style.remap = team;
    weft_blit(&middle, weft_sprite_from_indices(cache, &art, 0), 0, 0, &style);
    weft_remap_destroy(team);
    weft_cache_destroy(cache);

    const uint32_t expected[5] = {0, 0xff0000ff, 0xffff8000, 0xff0000ff, 0};
    return fills == 1 && memcmp(row, expected, sizeof row) == 0 ? 0 : 1;
}
