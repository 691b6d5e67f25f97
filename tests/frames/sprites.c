/* Frames of sprites: whole, flipped, cropped, scaled, turned and repeated. */
#include "tests/frames/frames.h"

#include <string.h>

static const Setting smaller[] = {
    {"0.125", 0.125F, NULL}, {"0.3", 0.3F, NULL}, {"0.5", 0.5F, NULL}, {"0.75", 0.75F, NULL}, {0}};
static const Setting larger[] = {{"1", 1, NULL},      {"1.01", 1.01F, NULL}, {"1.3", 1.3F, NULL},
                                 {"1.5", 1.5F, NULL}, {"2", 2, NULL},        {"2.7", 2.7F, NULL},
                                 {"3", 3, NULL},      {"4", 4, NULL},        {0}};

static const WeftRect crops[] = {{0, 0, 16, 16},  {16, 16, 16, 16}, {37, 27, 19, 17},
                                 {5, 44, 27, 13}, {80, 5, 30, 25},  {-4, -3, 13, 22},
                                 {41, 9, 1, 23},  {70, 50, 12, 12}};

void draw_sprites(Context *context) {
    for (int i = 0; i < 24; i++) {
        const WeftVector at = cell_corner(i, 7, 31);
        weft_draw_sprite(context->canvas, context->art.small[i % SMALL_SPRITES], at.x - 5,
                         at.y - 3 + (float)i / 8);
    }
    weft_draw_sprite(context->canvas, context->art.atlas, 105, 85);
}

static void draw_flips(Context *context) {
    WeftInstance instances[8 * SMALL_SPRITES];
    for (int i = 0; i < LENGTH_OF(instances); i++) {
        const WeftVector at = cell_corner(i, 8, 24);
        instances[i] = weft_instance(context->art.small[i / 8], at.x, at.y);
        instances[i].flip = (WeftFlip)i % 8;
        if (i % 5 == 4) instances[i].tint = 0xc0ffa060;
    }
    weft_draw_instances(context->canvas, instances, sizeof instances / sizeof *instances);
}

/* Where a crop of the atlas lies once the atlas is flipped. */
static WeftVector flipped_corner(WeftRect crop, WeftFlip flip) {
    const bool swapped = (flip & WEFT_FLIP_DIAGONAL) != 0;
    if (swapped) crop = (WeftRect){crop.y, crop.x, crop.height, crop.width};
    if (flip & WEFT_FLIP_HORIZONTAL) crop.x = (swapped ? 64 : 96) - crop.x - crop.width;
    if (flip & WEFT_FLIP_VERTICAL) crop.y = (swapped ? 96 : 64) - crop.y - crop.height;
    return (WeftVector){(float)crop.x, (float)crop.y};
}

static void draw_crops(Context *context) {
    weft_scale(context->canvas, context->number, context->number);
    for (int i = 0; i < 40; i++) {
        const WeftFlip flip = i < 8 ? WEFT_FLIP_NONE : (WeftFlip)(i + i / 8) % 8;
        const WeftVector at =
            weft_vector_subtract(cell_corner(i, 8, 25), flipped_corner(crops[i % 8], flip));
        WeftInstance instance = weft_instance(context->art.atlas, at.x, at.y + (float)(i % 5) / 4);
        instance.crop = crops[i % 8];
        instance.flip = flip;
        if (i % 3 == 2) instance.tint = 0xb080ffc0;
        weft_draw_instance(context->canvas, &instance);
    }
}

static void draw_scaled(Context *context) {
    const float scale = context->number;
    for (int i = 0; i < 18; i++) {
        const WeftVector at = cell_corner(i, 5, 41.375F);
        WeftSprite *sprite =
            scale < 1 && i % 4 == 3 ? context->art.atlas : context->art.small[i % SMALL_SPRITES];
        WeftInstance instance = weft_instance(sprite, at.x, at.y);
        instance.scale = (WeftVector){i == 7 ? -scale : scale, i == 9 ? 1 : scale};
        if (i >= 12) instance.flip = (WeftFlip)i - 11;
        if (i % 5 == 3) instance.tint = 0xc0ffc080;
        weft_draw_instance(context->canvas, &instance);
    }
}

/* As a game that scales its whole picture to the window draws: the rectangles meet. */
static void draw_source_rectangles(Context *context) {
    weft_scale(context->canvas, context->number, context->number);
    for (int i = 0; i < 36; i++) {
        const WeftVector at = cell_corner(i, 9, 16);
        const WeftRect source = {i % 6 * 16, i / 6 % 4 * 16, 16, 16};
        const WeftArea area =
            i % 7 == 3 ? (WeftArea){at.x + 16, at.y, -16, 16} : (WeftArea){at.x, at.y, 16, 16};
        weft_draw_stretched(context->canvas, context->art.atlas, source, area);
    }
    weft_set_tint(context->canvas, 0xd0ffe0a0);
    for (int i = 0; i < LENGTH_OF(crops); i++) {
        const WeftRect source = weft_rect_intersect(crops[i], (WeftRect){0, 0, 96, 64});
        weft_draw_stretched(context->canvas, context->art.atlas, source,
                            (WeftArea){(float)i * 21.25F, 40, (float)source.width,
                                       (float)(i % 3 == 2 ? -source.height : source.height)});
    }
}

static void draw_stretched(Context *context) {
    const WeftArea areas[] = {
        {-9, -5, 221, 97},    {4.5F, 60.25F, 77.3F, 70.9F}, {200, 139, -60, -40}, {90, 70, 13, 66},
        {100, 100, 95, 3.5F}, {110.75F, 10, 0.9F, 80},      {120, 20, 60, 40},    {10, 10, 70, 45}};
    for (int i = 0; i < LENGTH_OF(areas); i++) {
        WeftSprite *sprite = i % 2 ? context->art.atlas : context->art.picture;
        const WeftRect whole = {0, 0, weft_sprite_width(sprite), weft_sprite_height(sprite)};
        const WeftRect source = i == 7 ? (WeftRect){20, 33, 9, 7} : whole;
        weft_draw_stretched(context->canvas, sprite, source, areas[i]);
    }
}

/* A health bar, and a window that slides over a picture. */
static void draw_changing_crops(Context *context) {
    const int step = context->step;
    for (int i = 0; i < 3; i++) {
        const float scale = 1 + (float)i / 2;
        const int width = 90 - 7 * step;
        weft_draw_stretched(context->canvas, context->art.atlas, (WeftRect){0, 12, width, 9},
                            (WeftArea){4, 4 + 20 * (float)i, (float)width * scale, 9 * scale});
        weft_draw_stretched(context->canvas, context->art.picture,
                            (WeftRect){5 * step, 3 * step, 30, 30},
                            (WeftArea){4 + 50 * (float)i, 70, 30 * scale, 30 * scale});
    }
}

static void draw_turned(Context *context) {
    const float angles[] = {WEFT_PI / 2, WEFT_PI, -WEFT_PI / 2, 0.01F, 0.7F, 2.4F, -1.1F};
    for (int i = 0; i < 21; i++) {
        const WeftVector at = cell_corner(i, 6, 33.125F);
        WeftInstance instance =
            weft_instance(context->art.small[i % SMALL_SPRITES], at.x + 6, at.y + 6);
        instance.angle = angles[i % 7];
        instance.pivot = (WeftVector){9, 7.5F};
        if (i >= 7) instance.scale = i < 14 ? (WeftVector){2, 1.25F} : (WeftVector){0.4F, -0.4F};
        if (i % 4 == 3) instance.crop = (WeftRect){2, 3, 13, 11};
        if (i % 5 == 4) instance.flip = WEFT_FLIP_DIAGONAL | WEFT_FLIP_VERTICAL;
        weft_draw_instance(context->canvas, &instance);
    }
}

static void draw_patterns(Context *context) {
    weft_scale(context->canvas, context->number, context->number);
    weft_draw_repeated(context->canvas, context->art.brick, (WeftArea){2, 3, 61, 37},
                       (WeftVector){5, -3});
    weft_draw_repeated(context->canvas, context->art.ball, (WeftArea){50.5F, 8.25F, 130, 45},
                       (WeftVector){-40.5F, 7.75F});
    const WeftBorders borders = {9, 3, 6, 11};
    for (int i = 0; i < 4; i++) {
        const WeftNineSlice slice = {
            context->art.small[i % 2], {4, 5, 6, 3}, i < 2 ? NULL : &borders, i % 3 == 0};
        weft_draw_nine_slice(context->canvas, &slice,
                             (WeftArea){(float)i * 45.5F, 42, i == 2 ? 12 : 43, 52.5F});
    }
}

/* Enough sprites for the batch kernels, and for culling under the opaque ones. */
static void draw_crowd(Context *context) {
    for (int i = 0; i < 900; i++) {
        WeftSprite *sprite = i % 50 == 49 ? context->art.picture : context->art.small[i % 5];
        if (context->number > 0) weft_set_depth(context->canvas, i * 7 % 11);
        weft_draw_sprite(context->canvas, sprite, (float)(i * 137 % 731 - 25),
                         (float)(i * 89 % 421 - 25));
    }
}

static void draw_full_screen(Context *context) {
    weft_draw_stretched(context->canvas, context->art.picture, (WeftRect){0, 0, 120, 80},
                        (WeftArea){0, 0, LARGE_WIDTH, LARGE_HEIGHT});
    weft_draw_stretched(context->canvas, context->art.atlas, (WeftRect){0, 16, 96, 48},
                        (WeftArea){50, 100, 384, 192});
}

/* Draws a sprite in each way that may keep a copy of its pixels. */
static void draw_every_way(Context *context, WeftSprite *sprite) {
    WeftCanvas *canvas = context->canvas;
    weft_draw_sprite(canvas, sprite, 2, 2);
    weft_draw_stretched(canvas, sprite, (WeftRect){8, 8, 20, 20}, (WeftArea){60, 2, 20, 20});
    weft_draw_stretched(canvas, sprite, (WeftRect){8, 8, 20, 20}, (WeftArea){120, 2, -30, 30});
    weft_draw_stretched(canvas, sprite, (WeftRect){0, 0, 48, 40}, (WeftArea){2, 50, 96, 80});
    weft_draw_stretched(canvas, sprite, (WeftRect){0, 0, 48, 40}, (WeftArea){130, 5, 17, 13});
    WeftInstance turned = weft_instance(sprite, 140, 50);
    turned.angle = 0.4F;
    weft_draw_instance(canvas, &turned);
}

/* The pixels change at steps 7 and 9, by when copies of the old ones may be kept. */
static void draw_replaced(Context *context) {
    uint8_t rgba[48 * 64 * 4];
    paint_atlas(rgba, 48, 64);
    if (!context->sprite) {
        context->sprite = weft_sprite_from_rgba(context->cache, rgba, 48, 40, 192);
    }
    draw_every_way(context, context->sprite);
    if (context->step == 7 || context->step == 9) {
        const WeftImage image = {48, 40, .rgba = rgba + (ptrdiff_t)context->step * 192};
        require(context, weft_sprite_replace(context->sprite, &image) == WEFT_OK);
    }
    weft_draw_sprite(context->canvas, context->sprite, 110, 95);
}

static void draw_borrowed(Context *context) {
    const WeftFormat format = (WeftFormat)context->number;
    const WeftPixels pixels = {context->memory, 96, 64, 96 * 4, .format = format};
    require(context, weft_sprite_read(context->art.atlas, &pixels) == WEFT_OK);
    memset(context->memory + (ptrdiff_t)96 * (8 + context->step), 0xff, 48);
    if (!context->sprite) context->sprite = weft_sprite_borrow(context->cache, &pixels);
    draw_every_way(context, context->sprite);
}

static void draw_masked(Context *context) {
    if (context->step == 0) {
        uint8_t rgba[29 * 27 * 4] = {0};
        for (size_t i = 0; i < sizeof rgba; i++) rgba[i] = (uint8_t)(i % 4 ? 255 : i / 40 % 3 * 29);
        const Art *art = &context->art;
        require(context,
                !weft_sprite_set_mask(art->ball, &(WeftImage){29, 27, .rgba = rgba}) &&
                    !weft_sprite_match_palette(art->noise, &art->palette, WEFT_MATCH_NEAREST) &&
                    !weft_sprite_match_palette(art->brick, &art->palette, WEFT_MATCH_EXACT));
    }
    WeftRemap *remap = weft_remap_create();
    for (int i = 1; i < 200; i += 2) {
        weft_remap_set_color(remap, (uint8_t)i, 0xffff2000 + (uint8_t)i);
    }
    weft_set_remap(context->canvas, remap);
    weft_remap_destroy(remap);
    draw_sprites(context);
    draw_turned(context);
}

static void draw_crops_unscaled(Context *context) {
    context->number = 1;
    draw_crops(context);
}

static void draw_scaled_both_ways(Context *context) {
    const float numbers[] = {2, 1.5F, 0.5F};
    for (int i = 0; i < LENGTH_OF(numbers); i++) {
        context->number = numbers[i];
        weft_set_filter(context->canvas, (WeftFilter)i);
        draw_scaled(context);
    }
}

static const Setting few_scales[] = {
    {"0.6", 0.6F, NULL}, {"1", 1, NULL}, {"1.5", 1.5F, NULL}, {"2", 2, NULL}, {0}};
static const Setting orders[] = {{"in-order", 0, NULL}, {"by-depth", 1, NULL}, {0}};
static const Setting borrowed_formats[] = {{"xrgb8888", WEFT_FORMAT_XRGB8888, NULL},
                                           {"argb8888", WEFT_FORMAT_ARGB8888, NULL},
                                           {"rgb565", WEFT_FORMAT_RGB565, NULL},
                                           {0}};

const Family sprite_families[] = {
    {"sprites", draw_sprites, .first = two_filters},
    {"sprites", draw_sprites, .first = blends},
    {"sprites", draw_sprites, .first = effects},
    {"flips", draw_flips, .first = two_filters},
    {"crops", draw_crops, .first = filters, .second = few_scales},
    {"crops", draw_crops_unscaled, .first = blends},
    {"crops", draw_crops_unscaled, .first = effects},
    {"changing-crops", draw_changing_crops, .first = two_filters},
    {"scaled", draw_scaled, .first = filters, .second = smaller},
    {"scaled", draw_scaled, .first = two_filters, .second = larger},
    {"scaled", draw_scaled_both_ways, .first = blends},
    {"scaled", draw_scaled_both_ways, .first = effects},
    {"source-rectangles", draw_source_rectangles, .first = filters, .second = smaller},
    {"source-rectangles", draw_source_rectangles, .first = two_filters, .second = larger},
    {"stretched", draw_stretched, .first = filters},
    {"turned", draw_turned, .first = filters},
    {"turned", draw_turned, .first = blends},
    {"turned", draw_turned, .first = effects},
    {"patterns", draw_patterns, .first = two_filters, .second = few_scales},
    {"crowd", draw_crowd, .first = orders, .large = true},
    {"full-screen", draw_full_screen, .first = two_filters, .large = true},
    {"without-a-clear", draw_sprites, .no_clear = true},
    {"replaced", draw_replaced, .first = filters},
    {"borrowed", draw_borrowed, .first = two_filters, .second = borrowed_formats},
    {"masked", draw_masked, .first = filters},
    {0}};
