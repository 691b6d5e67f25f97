/* Sprites from every source, and the cache's budget. */
#include "tests/support/letters.h"
#include "tests/support/meter.h"
#include "tests/support/rig.h"

#include <stdio.h>

enum {
    SIDE = 32,
    KEYS = 64,
    BROKEN = KEYS, /* a key that cannot be decoded */
};

static Meter meter;
static WeftSpriteCache *cache;
static int decodes[KEYS];

static void set_up(void) {
    start_meter(&meter);
    cache = weft_cache_create(NULL);
    memset(decodes, 0, sizeof decodes);
}

static void tear_down(void) {
    weft_cache_destroy(cache);
    stop_meter(&meter);
}

static void set_budget(size_t budget) {
    weft_cache_destroy(cache);
    cache = weft_cache_create(&(WeftCacheOptions){.budget = budget});
}

/* A square of the letter '0' + key, as indices. */
static WeftStatus decode(void *user, uint32_t key, WeftImage *image) {
    image->indices = weft_allocate(SIDE, SIDE);
    if (key == BROKEN) return weft_fail(WEFT_ERROR_DATA, "the archive is torn");
    ((int *)user)[key]++;
    image->width = image->height = SIDE;
    image->palette = (WeftPalette){1, {WEFT_BLACK | ('0' + key)}};
    return WEFT_OK;
}

static WeftSprite *lazy_sprite(uint32_t key) {
    return weft_sprite_from_decoder(cache, &(WeftDecoder){decode, decodes, key, SIDE, SIDE});
}

static void replace(WeftSprite *sprite, const char *letters) {
    WeftImage image;
    assert_ok(weft_image_load(spell_file("new.png", letters).text, &image));
    assert_ok(weft_sprite_replace(sprite, &image));
    weft_image_free(&image);
}

START_TEST(every_source_gives_its_picture_under_any_budget) {
    const char *picture = "ab.cde/f.ghij/";
    set_budget((size_t)_i);
    const Path path = spell_file("a.png", picture);
    WeftBytes bytes;
    WeftImage image;
    assert_ok(weft_read_file(path.text, 1000, &bytes));
    assert_ok(weft_image_load(path.text, &image));
    WeftPixels pixels = spell_pixels(picture);
    const WeftDrawPixelInfo region = region_on(&pixels, NULL);
    WeftSprite *sprites[] = {
        weft_sprite_load(cache, path.text),
        weft_sprite_from_memory(cache, bytes.data, bytes.size),
        weft_sprite_from_image(cache, &image),
        weft_sprite_from_rgba(cache, image.rgba, 6, 2, 24),
        weft_sprite_from_pixels(cache, &pixels),
        weft_region_capture(&region, (WeftRect){-1, -1, 9, 9}, cache),
    };
    assert_sprite_spells(weft_sprite_from_rgba(cache, image.rgba + 24, 2, 2, -24), "f./ab/");
    weft_free(bytes.data);
    weft_image_free(&image);
    free_pixels(&pixels);
    for (size_t i = 0; i < sizeof sprites / sizeof(WeftSprite *); i++) {
        assert_sprite_spells(sprites[i], picture);
        Page page = begin_page(picture);
        weft_draw_sprite(page.canvas, sprites[i], 0, 0);
        assert_page(&page);
    }
}

START_TEST(a_decoder_runs_when_it_is_needed_and_its_failure_is_named) {
    WeftSprite *lazy = lazy_sprite(1);
    ck_assert_int_eq(decodes[1], 0);
    for (int i = 0; i < 2; i++) {
        assert_sprite_spells(weft_sprite_from_rect(lazy, (WeftRect){0, 0, 2, 1}), "11/");
    }
    ck_assert_int_eq(decodes[1], 1);
    WeftDecoder decoder = {decode, decodes, .key = 2};
    ck_assert_int_eq(weft_sprite_width(weft_sprite_from_decoder(cache, &decoder)), SIDE);
    decoder.width = decoder.height = 5;
    assert_fails(weft_sprite_encode(weft_sprite_from_decoder(cache, &decoder), NULL),
                 WEFT_ERROR_DATA, "is 32x32, but its sprite is 5x5");

    Rig rig = make_rig(2, 1, NULL);
    begin_clear(rig.canvas);
    weft_draw_sprite(rig.canvas, lazy_sprite(BROKEN), 0, 0);
    weft_draw_sprite(rig.canvas, lazy, 1, 0);
    assert_fails(weft_end(rig.canvas), WEFT_ERROR_DATA, "sprite 64: the archive is torn");
    assert_spells(&rig.pixels, ".1/");
    free_rig(&rig);
}

START_TEST(an_evicted_file_that_has_gone_or_changed_is_named) {
    set_budget(1);
    const Path path = spell_file("gone.png", "ab/");
    WeftSprite *sprite = weft_sprite_load(cache, path.text);
    ck_assert_int_eq(remove(path.text), 0);
    assert_fails(weft_sprite_encode(sprite, NULL), WEFT_ERROR_FILE, "gone.png");
    spell_file("gone.png", "abc/");
    assert_fails(weft_sprite_encode(sprite, NULL), WEFT_ERROR_DATA, "gone.png: the image is 3x1");
    spell_file("gone.png", "ab/");
    assert_sprite_spells(sprite, "ab/");
}

START_TEST(sprites_are_found_by_id_until_they_are_destroyed) {
    WeftSprite *sprites[200];
    for (uint32_t i = 0; i < 200; i++) {
        sprites[i] = lazy_sprite(0);
        ck_assert_uint_ge(weft_sprite_id(sprites[i]), 0x80000000U);
        ck_assert_ptr_eq(weft_cache_find(cache, weft_sprite_id(sprites[i])), sprites[i]);
        assert_ok(weft_sprite_set_id(sprites[i], i << 16));
    }
    assert_fails(weft_sprite_set_id(sprites[1], 0), WEFT_ERROR_ARGUMENT, "in use");
    assert_fails(weft_sprite_set_id(sprites[1], 0x90000000U), WEFT_ERROR_ARGUMENT, "not below");
    for (int i = 0; i < 200; i += 2) weft_sprite_destroy(sprites[i]);
    for (uint32_t i = 0; i < 200; i++) {
        ck_assert_ptr_eq(weft_cache_find(cache, i << 16), i % 2 ? sprites[i] : NULL);
    }
    ck_assert_uint_eq(weft_cache_stats(cache).sprites, 100);
}

START_TEST(a_cut_drawn_over_the_left_edge_shows_its_own_columns) {
    WeftSprite *cut =
        weft_sprite_from_rect(spell_sprite(cache, "0123456789/"), (WeftRect){4, 0, 4, 1});
    Page page = begin_page("567../");
    weft_draw_sprite(page.canvas, cut, -1, 0);
    assert_page(&page);
}

START_TEST(cuts_follow_their_atlas_and_outlive_it) {
    WeftSprite *atlas = spell_sprite(cache, "abcd/efgh/");
    WeftSprite *cut = weft_sprite_from_rect(atlas, (WeftRect){1, 0, 3, 2});
    WeftSprite *inner = weft_sprite_from_rect(cut, (WeftRect){1, 1, 2, 1});
    assert_sprite_spells(inner, "gh/");
    replace(atlas, "ABCD/EFGH/");
    assert_fails(weft_sprite_replace(atlas, &(WeftImage){1, 1, .rgba = (uint8_t[4]){0}}),
                 WEFT_ERROR_STATE, "must stay 4x2");
    weft_sprite_destroy(atlas);
    assert_sprite_spells(cut, "BCD/FGH/");
    weft_sprite_destroy(cut);
    assert_sprite_spells(inner, "GH/");
    replace(inner, "x/y/z/");
    assert_sprite_spells(inner, "x/y/z/");
}

START_TEST(a_packed_frame_is_turned_upright_and_flips_within_its_whole_size) {
    WeftPackedFrame frame = {{1, 0, 1, 2}, WEFT_FLIP_DIAGONAL | WEFT_FLIP_HORIZONTAL, {1, 1}, 6, 2};
    WeftSprite *atlas = spell_sprite(cache, "ab/cd/");
    WeftInstance instance = weft_instance(weft_sprite_from_packed(atlas, &frame), 0, 0);
    assert_sprite_spells(instance.sprite, "....../.db.../");
    instance.flip = WEFT_FLIP_HORIZONTAL;
    Page page = begin_page("....../...bd./");
    weft_draw_instance(page.canvas, &instance);
    assert_page(&page);
    frame.offset.x = 5;
    assert_not_made(weft_sprite_from_packed(atlas, &frame), WEFT_ERROR_ARGUMENT, "a frame of 6x2");
}

START_TEST(the_count_of_bytes_is_all_that_the_cache_has_allocated) {
    Random dice = {6};
    const WeftPalette palette = weft_palette_default();
    uint32_t data[64] = {0};
    WeftDrawPixelInfo region = {data, .width = 8, .height = 8, .pitch = 32, .palette = &palette};
    WeftSprite *sprites[] = {
        scattered_sprite(cache, &dice, 300, 9),
        weft_sprite_load(cache, spell_file("a.png", "ab.cde/").text),
        lazy_sprite(3),
        weft_sprite_from_rect(lazy_sprite(4), (WeftRect){1, 1, 9, 9}),
        weft_sprite_borrow(cache, &(WeftPixels){data, 4, 4, 32, .format = WEFT_FORMAT_RGB565}),
    };
    const int count = sizeof sprites / sizeof(WeftSprite *);
    for (int i = 0; i < 200; i++) {
        WeftStyle style = weft_style();
        style.flip = (WeftFlip)random_int(&dice, 0, 7);
        region.zoom = (WeftZoom)random_int(&dice, WEFT_ZOOM_IN_4X, WEFT_ZOOM_OUT_8X);
        region.format = i % 3 ? WEFT_FORMAT_XRGB8888 : WEFT_FORMAT_INDEX8;
        assert_ok(weft_blit(&region, sprites[i % count], 0, 0, &style));
        if (i == 100) replace(sprites[1], "xyz/");
        ck_assert_uint_eq(weft_cache_stats(cache).bytes, meter.bytes);
    }
    for (int i = 0; i < count; i++) weft_sprite_destroy(sprites[i]);
    ck_assert_uint_eq(weft_cache_stats(cache).bytes, meter.bytes);
    ck_assert_uint_eq(weft_cache_stats(cache).encoded_bytes, 0);
}

START_TEST(encoding_is_lazy_and_can_be_done_ahead) {
    const WeftBlitter *blitter = weft_blitter_find("optimized");
    Rig rig = make_rig(8, 8, &(WeftCanvasOptions){.blitter = blitter->name});
    WeftSprite *sprite = scattered_sprite(rig.cache, &(Random){7}, 20, 20);
    ck_assert_uint_eq(weft_cache_stats(rig.cache).encoded_bytes, 0);
    assert_ok(weft_sprite_encode(sprite, blitter));
    const WeftCacheStats ahead = weft_cache_stats(rig.cache);
    ck_assert(ahead.encoded_bytes > 0 && ahead.misses == 1 && ahead.hits == 0);
    begin_clear(rig.canvas);
    for (int i = 0; i < 3; i++) weft_draw_sprite(rig.canvas, sprite, 0, 0);
    assert_ok(weft_end(rig.canvas));
    const WeftCacheStats drawn = weft_cache_stats(rig.cache);
    ck_assert(drawn.bytes == ahead.bytes && drawn.misses == 1 && drawn.hits == 3);
    free_rig(&rig);
}

START_TEST(the_least_recently_used_is_evicted_first) {
    /* Each decoded sprite takes six bytes a pixel, so this holds three and a half. */
    const size_t budget = SIDE * SIDE * 6 * 7 / 2 + 1500;
    set_budget(budget);
    WeftSprite *sprites[4];
    for (uint32_t key = 0; key < 4; key++) sprites[key] = lazy_sprite(key);
    for (const char *use = "0120301230"; *use; use++) {
        assert_ok(weft_sprite_encode(sprites[*use - '0'], NULL));
        ck_assert_uint_le(meter.bytes, budget);
    }
    ck_assert_mem_eq(decodes, ((int[]){2, 2, 2, 2}), sizeof(int[4]));
    const WeftCacheStats stats = weft_cache_stats(cache);
    ck_assert(stats.hits == 2 && stats.misses == 8 && stats.evictions == 5);
}

START_TEST(a_budget_smaller_than_a_frame_still_draws_it) {
    set_budget(20000);
    WeftSprite *sprites[KEYS];
    for (uint32_t key = 0; key < KEYS; key++) sprites[key] = lazy_sprite(key);
    Rig rig = make_rig(KEYS, 1, NULL);
    for (int frame = 0; frame < 2; frame++) {
        begin_clear(rig.canvas);
        for (int i = 0; i < 2 * KEYS; i++) {
            weft_draw_sprite(rig.canvas, sprites[i % KEYS], (float)(i % KEYS), 0);
        }
        assert_ok(weft_end(rig.canvas));
        ck_assert_uint_le(weft_cache_stats(cache).bytes, 20000);
        for (int x = 0; x < KEYS; x++) {
            assert_pixel(pixel_at(&rig.pixels, x, 0), WEFT_BLACK | (uint32_t)('0' + x));
            ck_assert_int_le(decodes[x], frame + 1);
        }
    }
    free_rig(&rig);
}

START_TEST(a_frame_decodes_an_atlas_once_for_all_its_cuts) {
    set_budget(1);
    WeftSprite *atlas = lazy_sprite(5);
    Page page = begin_page("55555555/");
    for (int x = 0; x < 8; x++) {
        weft_draw_sprite(page.canvas, weft_sprite_from_rect(atlas, (WeftRect){x, 0, 1, 1}),
                         (float)x, 0);
    }
    assert_page(&page);
    ck_assert_int_eq(decodes[5], 1);
}

START_TEST(recorded_draws_outlive_changes_to_their_sprite_and_cache) {
    set_budget((size_t)_i);
    WeftSprite *atlas = weft_sprite_load(cache, spell_file("a.png", "a.bcd/").text);
    WeftSprite *cut = weft_sprite_from_rect(atlas, (WeftRect){2, 0, 2, 1});
    Page page = begin_page("a.bcd./bbbccc/A.BCD./BC..../");
    weft_draw_sprite(page.canvas, atlas, 0, 0);
    weft_draw_stretched(page.canvas, cut, (WeftRect){0, 0, 2, 1}, (WeftArea){0, 1, 6, 1});
    replace(atlas, "A.BCD/");
    weft_draw_sprite(page.canvas, atlas, 0, 2);
    weft_sprite_destroy(atlas);
    weft_draw_sprite(page.canvas, cut, 0, 3);
    weft_cache_destroy(cache);
    cache = NULL;
    assert_page(&page);
}

START_TEST(bad_arguments_are_refused_and_the_cache_stays_usable) {
    const WeftStatus bad = WEFT_ERROR_ARGUMENT;
    WeftSprite *sprite = spell_sprite(cache, "ab/");
    uint8_t bytes[16] = {0};
    const WeftPixels pixels = {bytes, 1, 1, .pitch = 4};
    assert_not_made(weft_sprite_load(NULL, "a.png"), bad, "cache is NULL");
    assert_not_made(weft_sprite_load(cache, NULL), bad, "path is NULL");
    assert_not_made(weft_sprite_load(cache, "none.png"), WEFT_ERROR_FILE, "none.png");
    assert_not_made(weft_sprite_from_memory(cache, bytes, 0), WEFT_ERROR_DATA, "empty");
    assert_not_made(weft_sprite_from_memory(cache, "text", 4), WEFT_ERROR_DATA, "PNG");
    assert_not_made(weft_sprite_from_rgba(cache, NULL, 1, 1, 4), bad, "bytes is NULL");
    assert_not_made(weft_sprite_from_rgba(cache, bytes, 1, 16385, 4), WEFT_ERROR_LIMIT, "16384");
    assert_not_made(weft_sprite_from_rgba(cache, bytes, 2, 1, 4), bad, "pitch");
    assert_not_made(weft_sprite_from_image(cache, &(WeftImage){.width = 1, .height = 1}), bad,
                    "no pixels");
    assert_not_made(weft_sprite_from_indices(cache, &pixels, 0), bad, "INDEX8");
    assert_not_made(weft_sprite_from_decoder(cache, &(WeftDecoder){0}), bad, "function is NULL");
    assert_not_made(weft_sprite_from_decoder(cache, &(WeftDecoder){decode, .width = 4}), bad,
                    "4x0");
    assert_not_made(weft_sprite_from_rect(NULL, (WeftRect){0, 0, 1, 1}), bad, "atlas is NULL");
    assert_not_made(weft_sprite_from_rect(sprite, (WeftRect){0}), bad, "empty");
    assert_not_made(weft_sprite_from_rect(sprite, (WeftRect){1, 0, INT32_MAX, 1}), bad, "of 2x1");
    assert_fails(weft_sprite_set_anchor(sprite, (WeftPoint){INT32_MIN, 0}), WEFT_ERROR_LIMIT,
                 "corner");
    assert_fails(weft_sprite_read(sprite, &pixels), bad, "the target 1x1");
    assert_fails(weft_sprite_replace(sprite, NULL), bad, "image is NULL");
    assert_fails(weft_sprite_encode(NULL, NULL), bad, "sprite is NULL");
    ck_assert(weft_sprite_width(NULL) == 0 && weft_sprite_height(NULL) == 0 &&
              !weft_cache_find(NULL, 0));
    weft_sprite_destroy(NULL);
    ck_assert_uint_eq(weft_cache_stats(cache).sprites, 1);
    assert_sprite_spells(sprite, "ab/");
    for (int depth = 0; depth < 32; depth++) {
        sprite = weft_sprite_from_rect(sprite, (WeftRect){0, 0, 1, 1});
    }
    assert_sprite_spells(sprite, "a/");
    assert_not_made(weft_sprite_from_rect(sprite, (WeftRect){0, 0, 1, 1}), WEFT_ERROR_LIMIT,
                    "32 deep");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    /* With the default budget, and with one of a byte. */
    tcase_add_loop_test(tests, every_source_gives_its_picture_under_any_budget, 0, 2);
    tcase_add_loop_test(tests, recorded_draws_outlive_changes_to_their_sprite_and_cache, 0, 2);
    tcase_add_test(tests, a_decoder_runs_when_it_is_needed_and_its_failure_is_named);
    tcase_add_test(tests, an_evicted_file_that_has_gone_or_changed_is_named);
    tcase_add_test(tests, sprites_are_found_by_id_until_they_are_destroyed);
    tcase_add_test(tests, a_cut_drawn_over_the_left_edge_shows_its_own_columns);
    tcase_add_test(tests, cuts_follow_their_atlas_and_outlive_it);
    tcase_add_test(tests, a_packed_frame_is_turned_upright_and_flips_within_its_whole_size);
    tcase_add_test(tests, the_count_of_bytes_is_all_that_the_cache_has_allocated);
    tcase_add_test(tests, encoding_is_lazy_and_can_be_done_ahead);
    tcase_add_test(tests, the_least_recently_used_is_evicted_first);
    tcase_add_test(tests, a_budget_smaller_than_a_frame_still_draws_it);
    tcase_add_test(tests, a_frame_decodes_an_atlas_once_for_all_its_cuts);
    tcase_add_test(tests, bad_arguments_are_refused_and_the_cache_stays_usable);
}
