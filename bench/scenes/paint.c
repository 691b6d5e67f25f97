#include "bench/scenes/paint.h"

#include <math.h>
#include <stdlib.h>

static float unit(float value) {
    if (value < 0) return 0;
    return value < 1 ? value : 1;
}

/* An opaque colour from `from` at 0 to `to` at 1. */
static WeftColor mix(WeftColor from, WeftColor to, float amount) {
    const uint32_t share = (uint32_t)(unit(amount) * 256);
    const uint32_t even = (from & 0xff00ffU) * (256 - share) + (to & 0xff00ffU) * share;
    const uint32_t odd = (from & 0xff00U) * (256 - share) + (to & 0xff00U) * share;
    return WEFT_BLACK | (even >> 8 & 0xff00ffU) | (odd >> 8 & 0xff00U);
}

static WeftColor lit(WeftColor color, float light) {
    return mix(WEFT_BLACK, color, light);
}

static WeftColor with_alpha(WeftColor color, float alpha) {
    return (uint32_t)(unit(alpha) * 255) << 24 | (color & 0xffffffU);
}

/* 0 to 1, unrelated from one point to the next. */
static float grain(int seed, int x, int y) {
    const uint32_t point = (uint32_t)seed + (uint32_t)x * 7919U + (uint32_t)y * 15485863U;
    return (float)(bench_hash(point) >> 16) / 65535;
}

/* 0 to 1, smooth over 2 to the power `scale` pixels. */
static float noise(int seed, int x, int y, int scale) {
    const int cell = 1 << scale;
    const int column = x >> scale;
    const int row = y >> scale;
    float across = (float)(x & (cell - 1)) / (float)cell;
    float down = (float)(y & (cell - 1)) / (float)cell;
    across *= across * (3 - 2 * across);
    down *= down * (3 - 2 * down);
    const float top =
        grain(seed, column, row) * (1 - across) + grain(seed, column + 1, row) * across;
    const float bottom =
        grain(seed, column, row + 1) * (1 - across) + grain(seed, column + 1, row + 1) * across;
    return top + (bottom - top) * down;
}

static int roll_seed(Dice *dice) {
    return bench_roll(dice, 0, 1 << 30);
}

static void lay_over(WeftColor *under, WeftColor color, float coverage) {
    const float alpha = coverage + (float)(*under >> 24) / 255 * (1 - coverage);
    *under = with_alpha(mix(*under, color, coverage / alpha), alpha + 0.001F);
}

/* An ellipse, in fractions of the art's sides. */
typedef struct Blob {
    float x, y, across, down;
    WeftColor color; /* if it is translucent, the blob is a shadow that fades outward */
} Blob;

/* Paints a blob lit from the top left, with a dark rim. */
static void paint_blob(const Art *art, Blob blob) {
    const WeftVector centre = {blob.x * (float)art->width, blob.y * (float)art->height};
    const WeftVector radius = {blob.across * (float)art->width, blob.down * (float)art->height};
    const float thickness = fminf(radius.x, radius.y);
    const WeftRect box =
        weft_rect_intersect((WeftRect){0, 0, art->width, art->height},
                            (WeftRect){(int)(centre.x - radius.x), (int)(centre.y - radius.y),
                                       (int)(2 * radius.x) + 2, (int)(2 * radius.y) + 2});
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            const float u = ((float)x + 0.5F - centre.x) / radius.x;
            const float v = ((float)y + 0.5F - centre.y) / radius.y;
            const float inside = 1 - sqrtf(u * u + v * v);
            if (inside <= 0) continue;
            WeftColor *pixel = &art->colors[y * art->width + x];
            if (blob.color < WEFT_BLACK) {
                lay_over(pixel, blob.color, unit(3 * inside) * (float)(blob.color >> 24) / 255);
            } else {
                const float rim = 0.3F + 0.7F * unit(inside * thickness - 0.4F);
                const float light = 0.72F - 0.2F * (u + v) + 0.15F * grain(0, x, y);
                lay_over(pixel, lit(blob.color, light * rim), unit(1.5F * inside * thickness));
            }
        }
    }
}

static const Blob ground_shadow = {0.54F, 0.87F, 0.42F, 0.12F, 0x78000000};

Art bench_paint_creature(Dice *dice, int size, WeftColor cloth) {
    const Art art = bench_art_create(size, size);
    const float girth = bench_roll_float(dice, 0.14F, 0.24F);
    const float stride = bench_roll_float(dice, 0.07F, 0.15F);
    const float head = bench_roll_float(dice, 0.1F, 0.15F);
    const float side = bench_roll(dice, 0, 1) ? girth + 0.09F : -girth - 0.09F;
    const WeftColor skin = mix(0xffffd8b0, 0xff70a050, bench_roll_float(dice, 0, 1));
    const WeftColor trim = bench_roll_color(dice);
    const Blob parts[] = {
        ground_shadow,
        {0.5F - stride, 0.77F, 0.07F, 0.15F, 0xff806048},
        {0.5F + stride, 0.76F, 0.07F, 0.15F, 0xff806048},
        {0.5F + side * 1.15F, 0.42F, 0.04F, bench_roll_float(dice, 0.25F, 0.4F), 0xffe0e8f0},
        {0.5F, 0.53F, girth, 0.22F, cloth},
        {0.5F + side * 0.8F, 0.52F, 0.11F, 0.06F, skin},
        {0.5F - side * 0.8F, 0.56F, 0.11F, 0.15F, trim},
        {0.5F, 0.26F, head, head, skin},
        {0.5F, 0.27F - head, head * 1.3F, 0.07F, cloth},
        {0.5F - head / 3, 0.27F, 0.025F, 0.03F, WEFT_BLACK},
        {0.5F + head / 3, 0.27F, 0.025F, 0.03F, WEFT_BLACK},
    };
    for (int i = 0; i < COUNT_OF(parts); i++) paint_blob(&art, parts[i]);
    return bench_art_trim(art);
}

Art bench_paint_tree(Dice *dice, int size) {
    const Art art = bench_art_create(size, size);
    paint_blob(&art, ground_shadow);
    paint_blob(&art, (Blob){0.5F, 0.7F, 0.06F, 0.22F, 0xff8a5a30});
    for (int i = 0; i < 22; i++) {
        const WeftVector way = weft_vector_from_angle(bench_roll_float(dice, 0, 2 * WEFT_PI));
        const float reach = 0.29F - 0.011F * (float)i;
        const float radius = bench_roll_float(dice, 0.06F, 0.12F);
        const WeftColor leaves = mix(0xff309040, 0xffa0d050, bench_roll_float(dice, 0, 1));
        paint_blob(&art, (Blob){0.5F + way.x * reach, 0.38F + way.y * reach * 0.85F, radius, radius,
                                leaves});
    }
    return bench_art_trim(art);
}

/* How many rows a diamond has above, and below, its middle in column x. */
static int diamond_reach(int x) {
    return (ISO_WIDTH / 2 + 1 - abs(2 * x + 1 - ISO_WIDTH) / 2) / 2;
}

Art bench_paint_ground(Dice *dice) {
    static const WeftColor soils[] = {0xff68a840, 0xff78b048, 0xff589838, 0xffb0a078, 0xff70a848};
    const Art art = bench_art_create(ISO_WIDTH, ISO_HEIGHT);
    const WeftColor soil = soils[bench_roll(dice, 0, COUNT_OF(soils) - 1)];
    const int seed = roll_seed(dice);
    for (int x = 0; x < ISO_WIDTH; x++) {
        for (int y = ISO_HEIGHT / 2 - diamond_reach(x); y < ISO_HEIGHT / 2 + diamond_reach(x);
             y++) {
            art.colors[y * ISO_WIDTH + x] = lit(soil, 0.75F + 0.25F * grain(seed, x, y));
        }
    }
    return art;
}

Art bench_paint_building(Dice *dice) {
    const int walls = 10 * bench_roll(dice, 1, 6) + 4;
    const int inset = bench_roll(dice, 2, 6);
    const Art art = bench_art_create(ISO_WIDTH, ISO_HEIGHT + walls);
    const WeftColor wall = mix(bench_roll_color(dice), 0xffe8dcc8, 0.7F);
    const WeftColor roof = mix(0xffc05038, 0xff687888, bench_roll_float(dice, -1, 2));
    for (int x = 0; x < ISO_WIDTH; x++) {
        const int reach = diamond_reach(x) - inset;
        const int eaves = ISO_HEIGHT / 2 + reach;
        for (int y = ISO_HEIGHT / 2 - reach; reach > 0 && y < eaves + walls; y++) {
            const bool window = (y - eaves) % 10 > 4 && x % 8 > 2 && x % 8 < 6;
            const WeftColor face = lit(window ? 0xff405878 : wall, x < ISO_WIDTH / 2 ? 1 : 0.7F);
            art.colors[y * ISO_WIDTH + x] =
                lit(y < eaves ? roof : face, 0.88F + 0.12F * grain(walls, x, y));
        }
    }
    return bench_art_trim(art);
}

Art bench_paint_tile(Dice *dice, int size) {
    static const WeftColor grounds[] = {0xffb07858, 0xff4880c8, 0xff60a040,
                                        0xff68a848, 0xff589840, 0xff70a040};
    const Art art = bench_art_create(size, size);
    const int kind = bench_roll(dice, 0, COUNT_OF(grounds) - 1);
    const int seed = roll_seed(dice);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            const bool mortar = kind == 0 && (y % 4 == 3 || (x + y / 4 * 4) % 8 == 7);
            const float light = 0.7F + 0.2F * noise(seed, x, y, 2) + 0.1F * grain(seed, x, y);
            art.colors[y * size + x] = lit(grounds[kind], mortar ? 0.5F : light);
        }
    }
    return art;
}

Art bench_paint_screen(Dice *dice, int width, int height) {
    const int size = 32;
    const Art art = bench_art_create(width, height);
    Art tiles[16];
    for (int i = 0; i < COUNT_OF(tiles); i++) tiles[i] = bench_paint_tile(dice, size);
    for (int y = 0; y < height; y += size) {
        for (int x = 0; x < width; x += size) {
            const WeftRect part = weft_rect_intersect((WeftRect){0, 0, size, size},
                                                      (WeftRect){0, 0, width - x, height - y});
            const Art *tile = &tiles[bench_roll(dice, 0, COUNT_OF(tiles) - 1)];
            bench_art_copy(&art, (WeftPoint){x, y}, tile, part);
        }
    }
    for (int i = 0; i < COUNT_OF(tiles); i++) bench_art_free(&tiles[i]);
    return art;
}

/* 1 at the middle of the art, 0 on the ellipse that touches its sides. */
static float nearness(const Art *art, int x, int y) {
    const float u = (float)(2 * x + 1) / (float)art->width - 1;
    const float v = (float)(2 * y + 1) / (float)art->height - 1;
    return unit(1 - sqrtf(u * u + v * v));
}

Art bench_paint_glow(int width, int height, WeftColor color) {
    const Art art = bench_art_create(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const float near = nearness(&art, x, y);
            art.colors[y * width + x] =
                with_alpha(mix(color, WEFT_WHITE, 3 * near - 1.4F), 2 * near);
        }
    }
    return art;
}

Art bench_paint_smoke(Dice *dice, int size) {
    const Art art = bench_art_create(size, size);
    const WeftColor color = mix(0xffd0d0d8, 0xffff9030, bench_roll_float(dice, -2, 1));
    const int seed = roll_seed(dice);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            const float billow = 0.65F * noise(seed, x, y, 4) + 0.35F * noise(seed, x, y, 2);
            const float density = unit(1.8F * nearness(&art, x, y) - 0.5F * (1 - billow));
            art.colors[y * size + x] =
                with_alpha(lit(color, 0.5F + billow / 2), density * (0.3F + 0.5F * billow));
        }
    }
    return bench_art_trim(art);
}

Art bench_paint_sky(Dice *dice, int width, int height) {
    const Art art = bench_art_create(width, height);
    const int seed = roll_seed(dice);
    for (int y = 0; y < height; y++) {
        const WeftColor air = mix(0xff3060b0, 0xfff0c8a0, (float)y / (float)height);
        for (int x = 0; x < width; x++) {
            art.colors[y * width + x] =
                mix(air, WEFT_WHITE, 1.6F * noise(seed, x, 4 * y, 8) - 0.9F);
        }
    }
    return art;
}

Art bench_paint_hills(Dice *dice, int width, int height, WeftColor color) {
    const Art art = bench_art_create(width, height);
    const int seed = roll_seed(dice);
    float *skyline = bench_allocate(width, sizeof *skyline);
    for (int x = 0; x < width; x++) {
        skyline[x] = (float)height * (0.5F * noise(seed, x, 0, 8) + 0.08F * noise(seed, x, 0, 5) +
                                      0.02F * noise(seed, x, 0, 2));
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            art.colors[y * width + x] = with_alpha(
                lit(color, 0.9F + 0.1F * grain(seed, x / 2, y / 2)), (float)y - skyline[x]);
        }
    }
    free(skyline);
    return art;
}

Art bench_paint_fog(Dice *dice, int width, int height) {
    const Art art = bench_art_create(width, height);
    const int seed = roll_seed(dice);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            art.colors[y * width + x] =
                with_alpha(0xffd8e0e8, 0.1F + 0.6F * noise(seed, x, 2 * y, 8));
        }
    }
    return art;
}
