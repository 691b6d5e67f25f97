/* Random draws of sprites and tiles, and of what reads the target. */
#include "src/cli/verify/stage.h"

#include <weft/tiles.h>

static WeftRect roll_part(Dice *dice, const WeftSprite *sprite) {
    return dice_rect_near(dice, weft_sprite_width(sprite), weft_sprite_height(sprite));
}

static void maybe_smooth(Stage *stage) {
    if (dice_one_in(&stage->dice, 3)) weft_set_filter(stage->canvas, WEFT_FILTER_BILINEAR);
}

static void draw_sprite(Stage *stage) {
    const WeftVector at = stage_point(stage);
    weft_draw_sprite(stage->canvas, stage_sprite(stage), at.x, at.y);
}

/* Enough overdraw for hidden pixels to be skipped. */
static void draw_crowd(Stage *stage) {
    enum {
        CAST = 3
    };
    WeftSprite *cast[CAST];
    for (int i = 0; i < CAST; i++) cast[i] = stage_sprite(stage);
    const int count = dice_int(&stage->dice, 10, 250);
    const bool sorted = dice_one_in(&stage->dice, 3);
    Dice bulk = dice_fork(&stage->dice);
    const WeftRect heap = dice_rect_within(&bulk, stage->target.width, stage->target.height);
    for (int i = 0; i < count; i++) {
        const int x = dice_int(&bulk, heap.x - 20, heap.x + heap.width);
        const int y = dice_int(&bulk, heap.y - 20, heap.y + heap.height);
        if (sorted) weft_set_depth(stage->canvas, y);
        weft_draw_sprite(stage->canvas, cast[i % CAST], (float)x, (float)y);
    }
}

static WeftInstance roll_instance(Stage *stage, bool warped) {
    Dice *dice = &stage->dice;
    const WeftVector at = stage_point(stage);
    WeftInstance instance = weft_instance(stage_sprite(stage), at.x, at.y);
    if (dice_one_in(dice, 2)) instance.flip = (WeftFlip)dice_int(dice, 1, 7);
    if (dice_one_in(dice, 3)) instance.tint = dice_color(dice);
    if (dice_one_in(dice, 3)) instance.crop = roll_part(dice, instance.sprite);
    if (!warped) return instance;
    if (dice_one_in(dice, 2)) instance.angle = dice_angle(dice);
    if (dice_one_in(dice, 2)) instance.scale.x = instance.scale.y = dice_scale(dice);
    if (dice_one_in(dice, 4)) instance.scale.y = dice_scale(dice);
    if (dice_one_in(dice, 2)) instance.pivot = dice_vector(dice, -4, 20);
    return instance;
}

static void draw_instance(Stage *stage) {
    const WeftInstance instance = roll_instance(stage, false);
    weft_draw_instance(stage->canvas, &instance);
}

static void draw_instances(Stage *stage) {
    WeftInstance instances[4];
    const int count = dice_int(&stage->dice, 1, COUNT_OF(instances));
    for (int i = 0; i < count; i++) instances[i] = roll_instance(stage, true);
    maybe_smooth(stage);
    weft_draw_instances(stage->canvas, instances, (size_t)count);
}

static void draw_stretched(Stage *stage) {
    WeftSprite *sprite = stage_sprite(stage);
    if (!sprite) return;
    const WeftRect source =
        stage->dice.wild
            ? roll_part(&stage->dice, sprite)
            : dice_rect_within(&stage->dice, weft_sprite_width(sprite), weft_sprite_height(sprite));
    WeftArea area = stage_area(stage);
    if (dice_one_in(&stage->dice, 5)) area.width = -area.width;
    if (dice_one_in(&stage->dice, 5)) area.height = -area.height;
    maybe_smooth(stage);
    weft_draw_stretched(stage->canvas, sprite, source, area);
}

static void draw_repeated(Stage *stage) {
    WeftSprite *sprite = stage_sprite(stage);
    const WeftArea area = stage_area(stage);
    weft_draw_repeated(stage->canvas, sprite, area, dice_vector(&stage->dice, -100, 100));
}

static WeftBorders roll_borders(Dice *dice, int width, int height) {
    WeftBorders borders;
    borders.left = dice_offset(dice, 0, width / 2);
    borders.right = dice_offset(dice, 0, width / 2);
    borders.top = dice_offset(dice, 0, height / 2);
    borders.bottom = dice_offset(dice, 0, height / 2);
    return borders;
}

static void draw_nine_slice(Stage *stage) {
    Dice *dice = &stage->dice;
    const WeftBorders target = roll_borders(dice, 30, 30);
    WeftNineSlice slice = {.sprite = stage_sprite(stage)};
    slice.source =
        roll_borders(dice, weft_sprite_width(slice.sprite), weft_sprite_height(slice.sprite));
    slice.target = dice_one_in(dice, 2) ? &target : NULL;
    slice.tiled = dice_one_in(dice, 2);
    maybe_smooth(stage);
    weft_draw_nine_slice(stage->canvas, &slice, stage_area(stage));
}

static void draw_triangles(Stage *stage) {
    WeftSprite *sprite = dice_one_in(&stage->dice, 3) ? NULL : stage_sprite(stage);
    const bool white = sprite && dice_one_in(&stage->dice, 2);
    WeftVertex vertices[6];
    for (int i = 0; i < COUNT_OF(vertices); i++) {
        const WeftVector at = stage_point(stage);
        const WeftVector source = dice_vector(&stage->dice, -4, 50);
        vertices[i] = (WeftVertex){at.x, at.y, white ? WEFT_WHITE : dice_color(&stage->dice),
                                   source.x, source.y};
    }
    maybe_smooth(stage);
    weft_draw_triangles(stage->canvas, sprite, vertices, COUNT_OF(vertices));
}

static WeftTileLayer *roll_layer(Stage *stage, const WeftTileset *tileset) {
    Dice bulk = dice_fork(&stage->dice);
    WeftTile tiles[6 * 5];
    for (int i = 0; i < COUNT_OF(tiles); i++) tiles[i] = dice_bits(&bulk) & 0xf0000003U;
    WeftTileLayerOptions options = {.tileset = tileset, .cells = {-1, -1, 6, 5}, .tiles = tiles};
    options.grid.orientation = (WeftOrientation)dice_int(&bulk, 0, WEFT_ORIENTATION_HEXAGONAL);
    options.grid.cell_width = dice_int(&bulk, 8, 40);
    options.grid.cell_height = dice_int(&bulk, 8, 40);
    options.grid.stagger_columns = dice_one_in(&bulk, 2);
    options.grid.hexagon_side = dice_int(&bulk, 0, 8);
    return weft_tile_layer_create(&options);
}

static void draw_tiles(Stage *stage) {
    static const int ripple[] = {0, 0, 1, 3, 3, -2};
    Dice *dice = &stage->dice;
    WeftTileset *tileset = weft_tileset_create();
    for (WeftTile id = 1; id <= 3; id++) {
        WeftTileLook look = {.sprite = stage_sprite(stage)};
        if (dice_one_in(dice, 4)) look.size = dice_vector(dice, 0, 30);
        if (weft_tileset_set(tileset, id, &look) != WEFT_OK) weft_canvas_keep_error(stage->canvas);
    }
    WeftTileLayer *layer = roll_layer(stage, tileset);
    WeftTileStyle style = weft_tile_style();
    style.offset = stage_point(stage);
    style.depth_step = dice_offset(dice, -1, 1);
    if (dice_one_in(dice, 4)) style.parallax = dice_vector(dice, 0, 2);
    if (dice_one_in(dice, 4)) style.scanlines = (WeftScanlineOffsets){ripple, COUNT_OF(ripple)};
    weft_draw_tiles(stage->canvas, layer, &style);
    weft_tile_layer_destroy(layer);
    weft_tileset_destroy(tileset);
}

/* Plays the part of an engine that draws through regions. Wild arguments may well be refused. */
static void blit_at_once(const WeftDrawPixelInfo *region, void *user) {
    const Cue *cue = user;
    Dice dice = cue->dice;
    WeftDrawPixelInfo child;
    if (!weft_region_narrow(region, dice_rect_near(&dice, cue->width, cue->height), &child)) return;
    if (dice_one_in(&dice, 2)) {
        child.zoom = (WeftZoom)dice_int(&dice, WEFT_ZOOM_IN_4X, WEFT_ZOOM_OUT_8X);
    }
    WeftRemap *remap = dice_one_in(&dice, 3) ? dice_remap(&dice) : NULL;
    WeftStyle style = weft_style();
    style.remap = remap;
    if (dice_one_in(&dice, 2)) style.blend = (WeftBlendMode)dice_int(&dice, 0, WEFT_BLEND_SHADOW);
    if (dice_one_in(&dice, 3)) style.tint = dice_color(&dice);
    if (dice_one_in(&dice, 6)) style.flash = dice_color(&dice);
    if (dice_one_in(&dice, 2)) style.flip = (WeftFlip)dice_int(&dice, 1, 7);
    if (dice_one_in(&dice, 3)) style.crop = roll_part(&dice, cue->sprite);
    const WeftRect rect = dice_rect_near(&dice, 40, 30);
    (void)weft_region_fill(&child, rect, dice_color(&dice), &style);
    const int x = dice_offset(&dice, -20, cue->width / 2);
    (void)weft_blit(&child, cue->sprite, x, dice_offset(&dice, -20, cue->height / 2), &style);
    weft_remap_destroy(remap);
}

static void draw_custom(Stage *stage) {
    Cue *cue = &stage->cues[stage->step];
    *cue = (Cue){.dice = dice_fork(&stage->dice),
                 .width = stage->target.width,
                 .height = stage->target.height};
    cue->dice.wild = stage->dice.wild;
    cue->sprite = stage_new_sprite(stage);
    weft_draw_custom(stage->canvas, blit_at_once, cue);
}

static void flush(Stage *stage) {
    (void)weft_flush(stage->canvas); /* weft_end repeats a failure */
}

const Move sprite_moves[] = {
    {"sprite", draw_sprite, 12},
    {"crowd", draw_crowd, 1},
    {"instance", draw_instance, 10},
    {"warped instances", draw_instances, 8},
    {"stretched", draw_stretched, 3},
    {"repeated", draw_repeated, 2},
    {"nine-slice", draw_nine_slice, 2},
    {"triangles", draw_triangles, 2},
    {"tiles", draw_tiles, 1},
    {"custom draw with weft_blit", draw_custom, 3},
    {"sprite replaced or destroyed", stage_change_sprite, 2},
    {"flush", flush, 1},
    {0},
};

static void blur(Stage *stage) {
    const WeftArea area = stage_area(stage);
    const float radius = dice_float(&stage->dice, 0, dice_one_in(&stage->dice, 4) ? 90 : 10);
    weft_blur(stage->canvas, area, radius,
              (WeftBlurQuality)dice_int(&stage->dice, 0, WEFT_BLUR_DOWNSAMPLED));
}

static void scroll(Stage *stage) {
    const WeftRect rect = dice_rect_near(&stage->dice, stage->target.width, stage->target.height);
    const int x = dice_offset(&stage->dice, -20, 20);
    weft_scroll(stage->canvas, rect, x, dice_offset(&stage->dice, -20, 20));
}

static void draw_on_itself(Stage *stage) {
    WeftSprite *itself = weft_sprite_borrow(stage->cache, &stage->target);
    const WeftVector at = dice_vector(&stage->dice, -9, 9);
    weft_draw_sprite(stage->canvas, itself, at.x, at.y);
}

const Move neighbour_moves[] = {
    {"blur", blur, 4},
    {"scroll", scroll, 1},
    {"target drawn on itself", draw_on_itself, 1},
    {0},
};
