/* The town's art is indexed, and its sprites never change. Moving water, nightfall, lit windows and
 * team colours are all remap tables, made anew for each frame. */
#include "src/cli/demo/town.h"

static void cycle_water(WeftPalette *palette, int clock) {
    weft_palette_cycle(palette, INDEX_RIPPLE, CYCLE_LENGTH, clock / 11);
    weft_palette_cycle(palette, INDEX_SHALLOW_RIPPLE, CYCLE_LENGTH, clock / 9);
    weft_palette_cycle(palette, INDEX_SURF, CYCLE_LENGTH, -clock / 14);
}

static WeftColor by_moonlight(WeftColor color) {
    const int red = (int)(color >> 16 & 255);
    const int green = (int)(color >> 8 & 255);
    const int blue = (int)(color & 255);
    return weft_color_rgb(2 + red / 4, 6 + green * 3 / 10, 30 + blue / 2);
}

static void darken(WeftPalette *palette, float darkness) {
    for (int i = 1; i < INDEX_LIGHT; i++) {
        WeftColor at_night = by_moonlight(palette->colors[i]);
        if (i >= INDEX_LIT_GLASS && i < INDEX_LIT_GLASS + RAMP_LENGTH) {
            const float brightness = (float)(i - INDEX_LIT_GLASS) / (RAMP_LENGTH - 1);
            at_night = weft_color_lerp(0xffffa838, 0xfffffcc8, brightness);
        }
        palette->colors[i] = weft_color_lerp(palette->colors[i], at_night, darkness);
    }
}

static void show_palette(WeftRemap *remap, const WeftPalette *palette) {
    for (int i = 1; i < INDEX_LIGHT; i++) {
        weft_remap_set_color(remap, (uint8_t)i, palette->colors[i]);
    }
}

void town_mix_colors(Town *town) {
    static const int team_ramps[TEAMS] = {INDEX_RED,    INDEX_TEAM,  INDEX_OCHRE,
                                          INDEX_COPPER, INDEX_WHITE, INDEX_BLOSSOM};
    WeftPalette palette = town->art->palette;
    cycle_water(&palette, town->clock);
    darken(&palette, town->darkness);

    for (int team = 0; team < TEAMS; team++) {
        show_palette(town->team_colors[team], &palette);
        for (int shade = 0; shade < RAMP_LENGTH; shade++) {
            weft_remap_set_color(town->team_colors[team], (uint8_t)(INDEX_TEAM + shade),
                                 palette.colors[team_ramps[team] + shade]);
        }
    }
}
