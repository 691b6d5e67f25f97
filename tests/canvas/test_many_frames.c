/* Seeded scenes of every kind of draw, each held for many frames while sprites change under it.
 * Every cache and fast path is on, and the pictures must be those of `simple`, which has none. */
#include "src/cli/verify/stage.h"
#include "tests/support/rig.h"

#include <stdio.h>

enum {
    WIDTH = 150,
    HEIGHT = 101,
    SCENES = 6,
    STEPS = 14,
    BUSY_FRAMES = 4,    /* at the start of a scene, in which sprites change */
    SETTLED_FRAME = 16, /* by which every part has been made */
    FRAMES = 19,
};

/* The slots of the stage whose sprites change. */
enum {
    UPDATED,
    DRAWN_ON
};

typedef struct World {
    Stage stage;
    uint64_t seed;
    WeftPalette palette;
} World;

typedef struct Setup {
    const WeftBlitter *blitter;
    size_t budget;
    bool tracks;
} Setup;

static WeftCanvas *partial(WeftCanvas *canvas) {
    assert_made(canvas);
    assert_ok(weft_canvas_set_partial_frames(canvas, true));
    return canvas;
}

static void update_somewhere(Dice *dice, WeftSprite *sprite) {
    const WeftRect rect =
        dice_rect_within(dice, weft_sprite_width(sprite), weft_sprite_height(sprite));
    WeftPixels pixels = make_pixels(rect.width, rect.height, WEFT_FORMAT_ARGB8888);
    const bool flat = dice_one_in(dice, 2);
    const WeftColor color = dice_pixel(dice);
    for (int i = 0; i < rect.width * rect.height; i++) {
        set_pixel(&pixels, i % rect.width, i / rect.width, flat ? color : dice_pixel(dice));
    }
    assert_ok(
        weft_sprite_update(sprite, (WeftPoint){rect.x, rect.y}, &pixels, WEFT_ALPHA_STRAIGHT));
    free_pixels(&pixels);
}

static void open_world(World *world, uint64_t seed, Setup setup) {
    *world = (World){.seed = seed, .palette = weft_palette_default()};
    Stage *stage = &world->stage;
    stage->dice.seed = seed;
    stage->target =
        make_pixels(WIDTH, HEIGHT, seed % 2 ? WEFT_FORMAT_ARGB8888 : WEFT_FORMAT_XRGB8888);
    stage->options = (WeftCanvasOptions){.plugin = setup.blitter,
                                         .threads = 1,
                                         .palette = &world->palette,
                                         .track_damage = setup.tracks};
    stage->cache = weft_cache_create(&(WeftCacheOptions){.budget = setup.budget});
    stage->canvas = partial(weft_canvas_create(&stage->target, &stage->options));
    for (int slot = UPDATED; slot <= DRAWN_ON; slot++) {
        const WeftAlpha alpha = (WeftAlpha)dice_int(&stage->dice, 0, WEFT_ALPHA_NONE);
        stage->sprites[slot] = weft_sprite_create(stage->cache, 110, 90, alpha);
        for (int i = 0; i < 3; i++) update_somewhere(&stage->dice, stage->sprites[slot]);
    }
    stage->offscreen[DRAWN_ON] =
        partial(weft_canvas_create_on_sprite(stage->sprites[DRAWN_ON], &stage->options));
    for (int i = 0; i < 100; i++) assert_made(stage_sprite(stage));
}

static void close_world(World *world) {
    weft_canvas_destroy(world->stage.canvas);
    for (int i = 0; i < STAGE_FONTS; i++) weft_font_destroy(world->stage.fonts[i]);
    stage_free_sprites(&world->stage);
    free_pixels(&world->stage.target);
}

/* The moves that make sprites in every frame are no part of a steady one. */
static void play_one_of(Stage *stage, const Move *moves) {
    int count = 0;
    while (moves[count].weight > 0) count++;
    const Move *move = &moves[dice_int(&stage->dice, 0, count - 1)];
    if (!strstr(move->name, "destroyed") && !strstr(move->name, "custom") &&
        !strstr(move->name, "itself")) {
        move->play(stage);
    }
}

static WeftBlendEquation roll_equation(Dice *dice) {
    const WeftBlendFactor source = (WeftBlendFactor)dice_int(dice, 0, 9);
    const WeftBlendFactor target = (WeftBlendFactor)dice_int(dice, 0, 9);
    return (WeftBlendEquation){source, target, (WeftBlendOperation)dice_int(dice, 0, 4)};
}

static void set_equations(Stage *stage) {
    static const WeftBlendFactor common[][4] = {{4, 5, 1, 5}, {4, 1, 0, 1}, {1, 0, 1, 0},
                                                {1, 5, 1, 5}, {0, 2, 0, 1}, {6, 5, 8, 5}};
    const WeftBlendFactor *factors = DICE_PICK(&stage->dice, common);
    WeftBlendEquation color = {factors[0], factors[1], WEFT_OPERATION_ADD};
    const WeftBlendEquation alpha = {factors[2], factors[3], WEFT_OPERATION_ADD};
    if (dice_one_in(&stage->dice, 4)) color = roll_equation(&stage->dice);
    weft_set_blend_equations(stage->canvas, color, alpha);
}

static void draw_changing(Stage *stage) {
    Dice *dice = &stage->dice;
    WeftSprite *sprite = stage->sprites[dice_int(dice, UPDATED, DRAWN_ON)];
    const WeftRect source =
        dice_one_in(dice, 2) ? (WeftRect){0, 0, 110, 90} : dice_rect_within(dice, 110, 90);
    WeftArea area = stage_area(stage);
    if (dice_one_in(dice, 2)) {
        area.width = (float)source.width;
        area.height = (float)source.height;
    }
    if (dice_one_in(dice, 4)) {
        area = (WeftArea){area.x + area.width, area.y, -area.width, area.height};
    }
    weft_set_filter(stage->canvas, (WeftFilter)dice_int(dice, 0, WEFT_FILTER_LEVELS));
    weft_draw_stretched(stage->canvas, sprite, source, area);
}

static void change_sprites(Stage *stage, Dice *events) {
    if (dice_one_in(events, 2)) update_somewhere(events, stage->sprites[dice_int(events, 0, 1)]);
    if (dice_one_in(events, 2)) return;
    WeftCanvas *canvas = stage->offscreen[DRAWN_ON];
    assert_ok(weft_begin(canvas));
    if (!dice_one_in(events, 3)) weft_clear(canvas, 0xc0204060);
    const WeftVector at = dice_vector(events, -5, 100);
    weft_draw_stretched(canvas, stage->sprites[dice_int(events, 0, 1)], (WeftRect){9, 9, 12, 12},
                        (WeftArea){at.x, at.y, 12, 12});
    assert_ok(weft_end(canvas));
}

/* Returns how many misses the frame had. */
static uint64_t draw_frame(World *world, int scene, int frame) {
    Stage *stage = &world->stage;
    const uint64_t misses = weft_cache_stats(stage->cache).misses;
    Dice events = {.seed = (world->seed * SCENES + (uint64_t)scene) * FRAMES + (uint64_t)frame};
    assert_ok(weft_begin(stage->canvas));
    if (scene % 3 != 2) weft_clear(stage->canvas, 0xff506070);
    for (int step = 0; step < STEPS; step++) {
        stage->dice =
            (Dice){.seed = (world->seed * SCENES + (uint64_t)scene) * STEPS + (uint64_t)step};
        if (frame < BUSY_FRAMES && dice_one_in(&events, 8)) change_sprites(stage, &events);
        weft_save(stage->canvas);
        if (dice_one_in(&stage->dice, 2)) play_one_of(stage, state_moves);
        if (dice_one_in(&stage->dice, 3)) set_equations(stage);
        const Move *const families[7] = {sprite_moves, sprite_moves, sprite_moves, shape_moves,
                                         text_moves,   NULL,         NULL};
        const Move *moves = families[dice_int(&stage->dice, 0, 6)];
        if (dice_one_in(&stage->dice, 60)) moves = neighbour_moves;
        if (moves) {
            play_one_of(stage, moves);
        } else {
            draw_changing(stage);
        }
        weft_restore(stage->canvas);
    }
    assert_ok(weft_end(stage->canvas));
    return weft_cache_stats(stage->cache).misses - misses;
}

static const WeftBlitter *fast_blitter(int number) {
    int count = 1;
    while (test_blitter(count + 1)) count++;
    return test_blitter(1 + number % count);
}

START_TEST(caches_and_tracking_change_no_pixel) {
    const size_t budgets[] = {1, 30000, 150000, 0};
    World plain;
    World fast;
    open_world(&plain, (uint64_t)_i, (Setup){test_blitter(0), 0, false});
    open_world(&fast, (uint64_t)_i, (Setup){fast_blitter(_i), budgets[_i / 2 % 4], _i % 3 != 0});
    for (int i = 0; i < SCENES * FRAMES; i++) {
        (void)draw_frame(&plain, i / FRAMES, i % FRAMES);
        (void)draw_frame(&fast, i / FRAMES, i % FRAMES);
        char what[64];
        (void)snprintf(what, sizeof what, "scene %d, frame %d", i / FRAMES, i % FRAMES);
        assert_same_pixels(&fast.stage.target, &plain.stage.target, what);
    }
    close_world(&plain);
    close_world(&fast);
}

/* Each scene is first drawn alone with no limit. That gives a budget that any one of them fits, and
 * the misses that borrowed pixels cause in every frame. */
START_TEST(a_steady_frame_that_fits_the_budget_has_no_misses) {
    const uint64_t seed = 100 + (uint64_t)_i;
    World world;
    size_t budget = 0;
    uint64_t unavoidable[SCENES];
    for (int scene = 0; scene < SCENES; scene++) {
        open_world(&world, seed, (Setup){fast_blitter(_i), 0, false});
        for (int frame = 0; frame < FRAMES; frame++) {
            unavoidable[scene] = draw_frame(&world, scene, frame);
        }
        const size_t bytes = weft_cache_stats(world.stage.cache).bytes;
        if (bytes > budget) budget = bytes;
        close_world(&world);
    }
    open_world(&world, seed, (Setup){fast_blitter(_i), budget, _i % 2 == 0});
    for (int i = 0; i < 2 * SCENES * FRAMES; i++) {
        const int scene = i / FRAMES % SCENES;
        const uint64_t misses = draw_frame(&world, scene, i % FRAMES);
        if (i % FRAMES >= SETTLED_FRAME) ck_assert_uint_le(misses, unavoidable[scene]);
    }
    ck_assert_uint_gt(weft_cache_stats(world.stage.cache).evictions, 0);
    close_world(&world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, caches_and_tracking_change_no_pixel, 0, 40);
    tcase_add_loop_test(tests, a_steady_frame_that_fits_the_budget_has_no_misses, 0, 10);
}
