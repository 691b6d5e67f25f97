/* Enlarged sprites, against sprites whose pixels the test repeats itself. */
#include "tests/support/rig.h"

enum {
    WIDTH = 150,
    HEIGHT = 110
};

/* An enlarged sprite on one canvas, and a plain one with the same pixels on another. */
typedef struct Twins {
    Rig rigs[2];
    WeftSprite *original, *sprites[2];
    WeftPoint factors;
    WeftAlpha alpha;
} Twins;

static Twins make_twins(Random *random, const char *blitter) {
    Twins twins = {
        .factors = {random_int(random, 1, WEFT_MAX_ENLARGEMENT), random_int(random, 1, 5)},
        .alpha = (WeftAlpha)random_int(random, 0, WEFT_ALPHA_NONE)};
    const WeftPoint size = {random_int(random, 1, 200), random_int(random, 1, 130)};
    for (int i = 0; i < 2; i++) {
        twins.rigs[i] = make_rig(
            WIDTH, HEIGHT,
            &(WeftCanvasOptions){.blitter = blitter, .threads = 1, .track_damage = i == 0});
    }
    twins.original = weft_sprite_create(twins.rigs[0].cache, size.x, size.y, twins.alpha);
    twins.sprites[0] = weft_sprite_from_enlarged(twins.original, twins.factors.x, twins.factors.y);
    twins.sprites[1] = weft_sprite_create(twins.rigs[1].cache, size.x * twins.factors.x,
                                          size.y * twins.factors.y, twins.alpha);
    assert_made(twins.sprites[0]);
    return twins;
}

static void update_twins(const Twins *twins, Random *random, WeftRect rect) {
    const WeftPoint by = twins->factors;
    WeftPixels small = make_pixels(rect.width, rect.height, WEFT_FORMAT_ARGB8888);
    WeftPixels large = make_pixels(rect.width * by.x, rect.height * by.y, WEFT_FORMAT_ARGB8888);
    scatter_pixels(&small, random);
    for (int y = 0; y < large.height; y++) {
        for (int x = 0; x < large.width; x++) {
            set_pixel(&large, x, y, pixel_at(&small, x / by.x, y / by.y));
        }
    }
    assert_ok(
        weft_sprite_update(twins->original, (WeftPoint){rect.x, rect.y}, &small, twins->alpha));
    assert_ok(weft_sprite_update(twins->sprites[1], (WeftPoint){rect.x * by.x, rect.y * by.y},
                                 &large, twins->alpha));
    free_pixels(&small);
    free_pixels(&large);
}

static WeftArea random_area(Random *random) {
    const float reach = random_int(random, 0, 2) ? 200 : 4000;
    WeftArea area = {.width = random_float(random, 9, reach),
                     .height = random_float(random, 9, reach)};
    if (random_int(random, 0, 3) == 0) area.width = -area.width;
    if (random_int(random, 0, 3) == 0) area.height = -area.height;
    area.x = WIDTH / 2.0F - area.width * random_float(random, 0, 1);
    area.y = HEIGHT / 2.0F - area.height * random_float(random, 0, 1);
    return area;
}

START_TEST(it_draws_as_its_repeated_pixels_and_follows_their_changes) {
    for (int number = 0; test_blitter(number); number++) {
        Random random = {(uint64_t)_i * 100 + (uint64_t)number};
        Twins twins = make_twins(&random, test_blitter(number)->name);
        WeftRect changed = {0, 0, weft_sprite_width(twins.original),
                            weft_sprite_height(twins.original)};
        const WeftRect source = {_i % 5 == 4, 0, weft_sprite_width(twins.sprites[0]),
                                 weft_sprite_height(twins.sprites[0])};
        const WeftArea area = random_area(&random);
        for (int frame = 0; frame < 4; frame++) {
            update_twins(&twins, &random, changed);
            for (int i = 0; i < 2; i++) {
                WeftCanvas *canvas = twins.rigs[i].canvas;
                begin_clear(canvas);
                weft_set_filter(canvas, _i % 7 == 6 ? WEFT_FILTER_POINT : WEFT_FILTER_BILINEAR);
                weft_draw_stretched(canvas, twins.sprites[i], source, area);
                assert_ok(weft_end(canvas));
            }
            assert_same_pixels(&twins.rigs[0].pixels, &twins.rigs[1].pixels, "the enlarged sprite");
            changed =
                (WeftRect){random_int(&random, 0, weft_sprite_width(twins.original) - 1),
                           random_int(&random, 0, weft_sprite_height(twins.original) - 1), 1, 1};
        }
        for (int i = 0; i < 2; i++) free_rig(&twins.rigs[i]);
    }
}
END_TEST

START_TEST(stretching_all_of_it_takes_no_memory_for_its_pixels) {
    Rig rig = make_rig(WIDTH, HEIGHT, NULL);
    WeftSprite *original = scattered_sprite(rig.cache, &(Random){1}, 100, 100);
    WeftSprite *enlarged = weft_sprite_from_enlarged(original, 16, 16);
    weft_sprite_destroy(original);
    for (int frame = 0; frame < 4; frame++) {
        begin_clear(rig.canvas);
        weft_set_filter(rig.canvas, WEFT_FILTER_BILINEAR);
        weft_draw_stretched(rig.canvas, enlarged, (WeftRect){0, 0, 1600, 1600},
                            (WeftArea){0, 0, WIDTH, HEIGHT});
        assert_ok(weft_end(rig.canvas));
    }
    ck_assert_uint_lt(weft_cache_stats(rig.cache).bytes, (size_t)2 * 100 * 100 * 4);
    free_rig(&rig);
}
END_TEST

START_TEST(factors_and_sizes_past_their_limits_are_refused) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSprite *sprite = weft_sprite_create(cache, 2000, 1, WEFT_ALPHA_NONE);
    assert_not_made(weft_sprite_from_enlarged(NULL, 2, 2), WEFT_ERROR_ARGUMENT, "sprite");
    assert_not_made(weft_sprite_from_enlarged(sprite, 0, 2), WEFT_ERROR_ARGUMENT, "from 1 to 16");
    assert_not_made(weft_sprite_from_enlarged(sprite, 1, 17), WEFT_ERROR_ARGUMENT, "from 1 to 16");
    assert_not_made(weft_sprite_from_enlarged(sprite, 9, 1), WEFT_ERROR_LIMIT, "18000");
    weft_cache_destroy(cache);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_draws_as_its_repeated_pixels_and_follows_their_changes, 0, 30);
    tcase_add_test(tests, stretching_all_of_it_takes_no_memory_for_its_pixels);
    tcase_add_test(tests, factors_and_sizes_past_their_limits_are_refused);
}
