/* What the cache keeps when not everything fits. */
#include "tests/support/letters.h"
#include "tests/support/rig.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    SIDE = 256,
    IMAGE_BYTES = SIDE * SIDE * 4,
    ACTOR = 16,
    POSES = 8
};

static int decodes;

static WeftStatus decode(void *user, uint32_t side, WeftImage *image) {
    (void)user;
    decodes++;
    *image = (WeftImage){(int)side, (int)side, .rgba = weft_allocate((size_t)side * side, 4)};
    memset(image->rgba, 255, (size_t)side * side * 4);
    return WEFT_OK;
}

static WeftSprite *lazy_sprite(WeftSpriteCache *cache, int side) {
    return weft_sprite_from_decoder(cache,
                                    &(WeftDecoder){decode, NULL, (uint32_t)side, side, side});
}

static Rig rig_with_budget(size_t budget) {
    Rig rig = make_rig(64, 64, NULL);
    weft_cache_destroy(rig.cache);
    rig.cache = weft_cache_create(&(WeftCacheOptions){.budget = budget});
    decodes = 0;
    return rig;
}

static void draw_all(const Rig *rig, WeftSprite *const *sprites, int count) {
    begin_clear(rig->canvas);
    for (int i = 0; i < count; i++) weft_draw_sprite(rig->canvas, sprites[i], 0, 0);
    assert_ok(weft_end(rig->canvas));
}

/* With _i, the poses are source rectangles, and otherwise sprites of their own. */
START_TEST(an_animation_outlasts_the_atlases_that_it_is_cut_from) {
    Rig rig = rig_with_budget(4 * (size_t)IMAGE_BYTES);
    WeftSprite *atlases[4];
    WeftSprite *cuts[4][POSES];
    for (int i = 0; i < 4 * POSES; i++) {
        if (i % POSES == 0) atlases[i / POSES] = lazy_sprite(rig.cache, SIDE);
        cuts[i / POSES][i % POSES] = weft_sprite_from_rect(
            atlases[i / POSES], (WeftRect){i % POSES * ACTOR, 0, ACTOR, ACTOR});
    }
    for (int frame = 0; frame < 12 * POSES; frame++) {
        if (frame == (_i ? 6 : 1) * POSES) decodes = 0;
        const WeftRect pose = {frame % POSES * ACTOR, 0, ACTOR, ACTOR};
        begin_clear(rig.canvas);
        for (int i = 0; i < 4; i++) {
            if (_i) {
                weft_draw_stretched(rig.canvas, atlases[i], pose, (WeftArea){0, 0, ACTOR, ACTOR});
            } else {
                weft_draw_sprite(rig.canvas, cuts[i][frame % POSES], 0, 0);
            }
        }
        assert_ok(weft_end(rig.canvas));
        assert_pixel(pixel_at(&rig.pixels, 3, 3), WEFT_WHITE);
    }
    ck_assert_int_eq(decodes, 0);
    free_rig(&rig);
}

START_TEST(pixels_that_cannot_be_evicted_leave_room_for_the_rest) {
    Rig rig = rig_with_budget(4 * (size_t)IMAGE_BYTES);
    for (int i = 0; i < 6; i++) weft_sprite_create(rig.cache, SIDE, SIDE, WEFT_ALPHA_NONE);
    WeftSprite *sprites[3];
    for (int i = 0; i < 3; i++) sprites[i] = lazy_sprite(rig.cache, SIDE);
    for (int frame = 0; frame < 5; frame++) draw_all(&rig, sprites, 3);
    ck_assert_int_eq(decodes, 3);
    free_rig(&rig);
}

START_TEST(canvases_that_take_turns_keep_their_sprites) {
    Rig rig = rig_with_budget(5 * (size_t)IMAGE_BYTES);
    for (int i = 0; i < 6; i++) weft_sprite_create(rig.cache, SIDE, SIDE, WEFT_ALPHA_NONE);
    WeftSprite *sprites[4];
    for (int i = 0; i < 4; i++) sprites[i] = lazy_sprite(rig.cache, SIDE);
    for (int turn = 0; turn < 40; turn++) {
        if (turn == 12) decodes = 0;
        draw_all(&rig, &sprites[turn % 4], 1);
    }
    ck_assert_int_eq(decodes, 0);
    free_rig(&rig);
}

/* With _i they are blitted, and otherwise drawn in frames. */
START_TEST(only_what_does_not_fit_is_made_again) {
    enum {
        FITTING = 40,
        ROUNDS = 10
    };
    for (int count = FITTING + 4; count <= 2 * FITTING; count += 18) {
        Rig rig = rig_with_budget(FITTING * (size_t)(64 * 64 * 4 + 800));
        const WeftDrawPixelInfo region = region_on(&rig.pixels, NULL);
        WeftSprite *sprites[2 * FITTING];
        for (int i = 0; i < count; i++) sprites[i] = lazy_sprite(rig.cache, 64);
        for (int round = 0; round < 3 + ROUNDS; round++) {
            if (round == 3) decodes = 0;
            for (int i = 0; _i && i < count; i++) {
                assert_ok(weft_blit(&region, sprites[i], 0, 0, NULL));
            }
            if (!_i) draw_all(&rig, sprites, count);
        }
        ck_assert_int_gt(decodes, 0);
        ck_assert_int_le(decodes / ROUNDS, count - FITTING + 2);
        free_rig(&rig);
    }
}

START_TEST(a_new_scene_displaces_the_last_at_once) {
    Rig rig = rig_with_budget(7 * (size_t)IMAGE_BYTES / 2);
    WeftSprite *sprites[6];
    for (int i = 0; i < 6; i++) sprites[i] = lazy_sprite(rig.cache, SIDE);
    for (int frame = 0; frame < 40; frame++) {
        const int before = decodes;
        draw_all(&rig, sprites + (ptrdiff_t)(frame / 4 % 2) * 3, 3);
        if (frame % 4 > 0) ck_assert_int_eq(decodes, before);
    }
    free_rig(&rig);
}

START_TEST(an_evicted_file_is_found_from_another_folder) {
    const Path other = scratch_path("other");
    ck_assert_int_eq(mkdir(other.text, 0700), 0);
    (void)spell_file("art.png", "ab/");
    (void)spell_file("other/art.png", "xy/");
    char home[PATH_CAPACITY];
    ck_assert_ptr_nonnull(getcwd(home, sizeof home));
    Rig rig = rig_with_budget(1);
    ck_assert_int_eq(chdir(scratch_path("").text), 0);
    WeftSprite *sprite = weft_sprite_load(rig.cache, "art.png");
    ck_assert_int_eq(chdir(other.text), 0);
    assert_sprite_spells(sprite, "ab/");
    ck_assert_uint_gt(weft_cache_stats(rig.cache).misses, 0);
    ck_assert_int_eq(chdir(home), 0);
    free_rig(&rig);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_animation_outlasts_the_atlases_that_it_is_cut_from, 0, 2);
    tcase_add_test(tests, pixels_that_cannot_be_evicted_leave_room_for_the_rest);
    tcase_add_test(tests, canvases_that_take_turns_keep_their_sprites);
    tcase_add_loop_test(tests, only_what_does_not_fit_is_made_again, 0, 2);
    tcase_add_test(tests, a_new_scene_displaces_the_last_at_once);
    tcase_add_test(tests, an_evicted_file_is_found_from_another_folder);
}
