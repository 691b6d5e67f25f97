/* Frames: their errors, order, hosts, custom draws and statistics. */
#include "tests/support/letters.h"
#include "tests/support/rig.h"

#include <math.h>

static Rig rig;
static WeftCanvas *canvas;

static void set_up(void) {
    rig = make_rig(4, 1, NULL);
    canvas = rig.canvas;
}

static void tear_down(void) {
    free_rig(&rig);
}

/* Fills the row from `x` to its end. */
static void fill_from(float x, char letter, int32_t depth) {
    weft_set_depth(canvas, depth);
    weft_fill_rect(canvas, (WeftArea){x, 0, 99, 1}, WEFT_BLACK | (uint8_t)letter);
}

static void end_with(const char *picture) {
    assert_ok(weft_end(canvas));
    assert_spells(&rig.pixels, picture);
}

START_TEST(calls_at_the_wrong_time_are_errors) {
    assert_fails(weft_end(canvas), WEFT_ERROR_STATE, "weft_end: no frame is open");
    assert_fails(weft_flush(canvas), WEFT_ERROR_STATE, "weft_flush: no frame is open");
    weft_clear(canvas, WEFT_WHITE);
    assert_error_has("weft_clear: no frame is open");
    assert_ok(weft_begin(canvas));
    fill_from(2, 'a', 0);
    assert_fails(weft_begin(canvas), WEFT_ERROR_STATE, "weft_begin: a frame is open");
    assert_fails(weft_canvas_set_target(canvas, &rig.pixels), WEFT_ERROR_STATE, "a frame is open");
    assert_fails(weft_canvas_set_blitter(canvas, NULL), WEFT_ERROR_STATE, "a frame is open");
    end_with("..aa/");
}

START_TEST(the_first_failure_sticks_and_the_other_draws_show) {
    assert_ok(weft_begin(canvas));
    fill_from(1, 'a', 0);
    weft_draw_sprite(canvas, NULL, 0, 0);
    weft_restore(canvas);
    assert_fails(weft_flush(canvas), WEFT_ERROR_ARGUMENT, "weft_draw_sprite: sprite is NULL");
    fill_from(3, 'b', 0);
    assert_fails(weft_end(canvas), WEFT_ERROR_ARGUMENT, "weft_draw_sprite: sprite is NULL");
    assert_ok(weft_begin(canvas));
    end_with(".aab/");
}

/* Makes one bad call, and returns what the message must say; NULL past the last. */
static const char *make_bad_call(int number) {
    const WeftArea area = {0, 0, 4, 1};
    switch (number) {
    case 0: weft_restore(canvas); return "no weft_save";
    case 1: weft_set_blend(canvas, (WeftBlendMode)-1); return "not a blend mode";
    case 2: weft_set_filter(canvas, (WeftFilter)4); return "not a filter";
    case 3: weft_set_shader(canvas, weft_shader_dissolve(), NULL); return "parameters is NULL";
    case 4: weft_set_shader(canvas, &(WeftShader){0}, NULL); return "function is NULL";
    case 5: weft_draw_instance(canvas, NULL); return "instances is NULL";
    case 6: weft_draw_instances(canvas, &(WeftInstance){0}, 1); return "sprite is NULL";
    case 7: weft_draw_stretched(canvas, NULL, (WeftRect){0}, area); return "sprite is NULL";
    case 8: weft_draw_repeated(canvas, NULL, area, (WeftVector){0}); return "sprite is NULL";
    case 9: weft_draw_nine_slice(canvas, NULL, area); return "slice is NULL";
    case 10: weft_draw_triangles(canvas, NULL, NULL, 3); return "vertices is NULL";
    case 11: weft_draw_custom(canvas, NULL, NULL); return "function is NULL";
    default: return NULL;
    }
}

START_TEST(each_bad_call_fails_the_frame_and_survives_a_null_canvas) {
    for (int number = 0;; number++) {
        assert_ok(weft_begin(canvas));
        const char *cause = make_bad_call(number);
        if (!cause) break;
        fill_from(3, 'a', 0);
        ck_assert_int_ne(weft_end(canvas), WEFT_OK);
        assert_error_has(cause);
        assert_spells(&rig.pixels, "...a/");
    }
    canvas = NULL;
    for (int number = 0; make_bad_call(number); number++) assert_error_has("canvas is NULL");
    assert_fails(weft_begin(NULL), WEFT_ERROR_ARGUMENT, "canvas is NULL");
    ck_assert(weft_canvas_width(NULL) == 0 && weft_canvas_stats(NULL).commands == 0);
    assert_not_made(weft_canvas_create(&rig.pixels, &(WeftCanvasOptions){.threads = 65}),
                    WEFT_ERROR_ARGUMENT, "65 threads");
}

static void draw_everything_at(WeftSprite *sprite, float x, float y) {
    const WeftArea area = {x, y, 4, 4};
    WeftInstance turned = weft_instance(sprite, x, y);
    turned.angle = 1;
    weft_draw_sprite(canvas, sprite, x, y);
    weft_draw_instance(canvas, &turned);
    weft_fill_rect(canvas, area, WEFT_WHITE);
    weft_fill_gradient(canvas, area, (WeftCorners){WEFT_WHITE, WEFT_WHITE, WEFT_WHITE, WEFT_WHITE});
    weft_draw_stretched(canvas, sprite, (WeftRect){0, 0, 3, 3}, area);
    weft_draw_repeated(canvas, sprite, area, (WeftVector){x, y});
    weft_draw_nine_slice(canvas, &(WeftNineSlice){sprite, {1, 1, 1, 1}, .tiled = true}, area);
    const WeftVertex corners[] = {{x, y, .color = WEFT_WHITE},
                                  {x + 9, y, .color = WEFT_WHITE},
                                  {x, y + 9, .color = WEFT_WHITE}};
    weft_draw_triangles(canvas, sprite, corners, 3);
}

START_TEST(what_is_far_off_singular_or_not_finite_draws_nothing) {
    WeftSprite *sprite = spell_sprite(rig.cache, "abc/def/ghi/");
    const float values[] = {NAN,    INFINITY,      -INFINITY,      3e38F,
                            -3e38F, 2147483648.0F, -2147483648.0F, 65536};
    assert_ok(weft_begin(canvas));
    for (int i = 0; i < LENGTH_OF(values); i++) {
        weft_set_filter(canvas, (WeftFilter)_i);
        weft_set_transform(canvas, weft_transform_identity());
        draw_everything_at(sprite, values[i], 0);
        draw_everything_at(sprite, 0, values[i]);
        weft_translate(canvas, values[i], 0);
        draw_everything_at(sprite, 0, 0);
    }
    const WeftTransform singular[] = {
        {.d = 1}, {1, 1, 1, 1, 0, 0}, {.a = NAN, .d = 1}, {.a = 1, .d = INFINITY}};
    for (int i = 0; i < LENGTH_OF(singular); i++) {
        weft_set_transform(canvas, singular[i]);
        draw_everything_at(sprite, 0, 0);
    }
    end_with("..../");
}

START_TEST(depths_sort_and_equal_ones_keep_their_order) {
    enum {
        COUNT = 300
    };
    Rig row = make_rig(COUNT, 1, NULL);
    Random dice = {12};
    const int32_t depths[] = {INT32_MIN, -65536, -1, 0, 1, 256, 1 << 24, INT32_MAX};
    int64_t best[COUNT];
    for (int x = 0; x < COUNT; x++) best[x] = INT64_MIN;
    assert_ok(weft_begin(row.canvas));
    for (int i = 0; i < 8 * COUNT; i++) {
        if (random_int(&dice, 0, 1)) weft_set_depth(row.canvas, depths[random_int(&dice, 0, 7)]);
        const int x = i < COUNT ? i : random_int(&dice, 0, COUNT - 1);
        weft_fill_rect(row.canvas, (WeftArea){(float)x, 0, 1, 1}, WEFT_BLACK | (uint32_t)i);
        const int64_t rank = (int64_t)weft_get_depth(row.canvas) * 65536 + i;
        if (rank > best[x]) best[x] = rank;
    }
    assert_ok(weft_end(row.canvas));
    for (int x = 0; x < COUNT; x++) {
        assert_pixel(pixel_at(&row.pixels, x, 0), WEFT_BLACK | (uint16_t)best[x]);
    }
    free_rig(&row);
}

START_TEST(depth_never_crosses_a_clear_flush_or_scroll) {
    assert_ok(weft_begin(canvas));
    fill_from(0, 'a', 9);
    weft_clear(canvas, WEFT_BLACK | 'b');
    fill_from(1, 'c', -1);
    assert_ok(weft_flush(canvas));
    assert_spells(&rig.pixels, "bccc/");
    ck_assert_int_eq(weft_get_depth(canvas), -1);
    fill_from(2, 'd', -2);
    weft_scroll(canvas, (WeftRect){0, 0, 3, 1}, -1, 0);
    fill_from(3, 'e', -3);
    end_with("cdde/");
}

static void note_and_fill(const WeftDrawPixelInfo *region, void *user) {
    ++*(int *)user;
    assert_rect_is((WeftRect){region->left, region->top, region->width, region->height},
                   (WeftRect){1, 0, 3, 1});
    assert_spells(&rig.pixels, "aaaa/");
    assert_fails(weft_end(canvas), WEFT_ERROR_STATE, "its own custom draw");
    assert_ok(weft_region_fill(region, (WeftRect){0, 0, 4, 1}, WEFT_BLACK | 'x', NULL));
}

START_TEST(a_custom_draw_runs_once_in_its_place_and_its_clip) {
    int calls = 0;
    assert_ok(weft_begin(canvas));
    fill_from(3, 'c', 2);
    weft_save(canvas);
    weft_set_depth(canvas, 1);
    weft_clip(canvas, (WeftArea){1, 0, 9, 9});
    weft_draw_custom(canvas, note_and_fill, &calls);
    weft_clip(canvas, (WeftArea){0, 0, 1, 1});
    weft_draw_custom(canvas, note_and_fill, &calls);
    weft_restore(canvas);
    fill_from(0, 'a', 0);
    end_with("axxc/");
    ck_assert_int_eq(calls, 1);
    const WeftFrameStats stats = weft_canvas_stats(canvas);
    ck_assert(stats.commands == 3 && stats.culled == 1 && stats.passes == 2 && stats.threads == 1);
}

START_TEST(statistics_count_across_flushes_and_start_afresh) {
    WeftSprite *sprite = spell_sprite(rig.cache, "a/");
    assert_ok(weft_begin(canvas));
    for (int x = -3; x < 7; x++) {
        weft_draw_sprite(canvas, sprite, (float)x, 0);
        if (x == 1) assert_ok(weft_flush(canvas));
    }
    end_with("aaaa/");
    assert_ok(weft_begin(canvas));
    const WeftFrameStats stats = weft_canvas_stats(canvas);
    ck_assert(stats.commands == 4 && stats.culled == 6 && stats.passes == 2);
    ck_assert(stats.record_seconds > 0 && stats.draw_seconds > 0);
    end_with("aaaa/");
    ck_assert(weft_canvas_stats(canvas).commands == 0 && weft_canvas_stats(canvas).passes == 0);
    ck_assert_int_eq(weft_canvas_damage(canvas).count, 1);
}

START_TEST(a_canvas_moves_to_other_pixels_and_saves_them) {
    WeftPixels other = spell_pixels("abc/def/");
    assert_fails(weft_canvas_set_target(canvas, NULL), WEFT_ERROR_ARGUMENT, "is NULL");
    ck_assert_int_eq(weft_canvas_width(canvas), 4);
    assert_ok(weft_canvas_set_target(canvas, &other));
    ck_assert(weft_canvas_width(canvas) == 3 && weft_canvas_height(canvas) == 2);
    assert_ok(weft_begin(canvas));
    fill_from(2, 'x', 0);
    end_with("..../");
    assert_ok(weft_canvas_save_png(canvas, scratch_path("frame.png").text));
    assert_sprite_spells(weft_sprite_load(rig.cache, scratch_path("frame.png").text), "abx/def/");
    free_pixels(&other);
}

typedef struct Host {
    WeftPixels pixels;
    WeftRect clip;
    bool broken;
    int locks, releases;
} Host;

static WeftStatus lock(void *user, WeftPixels *pixels, WeftRect *clip) {
    Host *host = user;
    if (host->broken) return weft_fail(WEFT_ERROR_SYSTEM, "the surface is lost");
    ck_assert_int_eq(host->locks++, 0);
    *pixels = host->pixels;
    *clip = host->clip;
    return WEFT_OK;
}

static void unlock(void *user) {
    ck_assert_int_eq(--((Host *)user)->locks, 0);
}

static void release(void *user) {
    ((Host *)user)->releases++;
}

START_TEST(a_host_is_locked_in_pairs_and_its_clip_is_kept) {
    Host host = {rig.pixels, .clip = {1, 0, 2, 9}};
    WeftCanvas *hosted = weft_canvas_create_hosted(&(WeftHost){lock, unlock, release, &host}, NULL);
    assert_ok(weft_begin(hosted));
    weft_clear(hosted, WEFT_BLACK | 'a');
    assert_ok(weft_end(hosted));
    assert_rect_is(weft_canvas_damage(hosted).rects[0], (WeftRect){1, 0, 2, 1});

    begin_clear(hosted);
    host.pixels.width = 3;
    assert_fails(weft_end(hosted), WEFT_ERROR_STATE, "changed its size");
    begin_clear(hosted);
    host.broken = true;
    assert_fails(weft_end(hosted), WEFT_ERROR_SYSTEM, "the surface is lost");
    assert_fails(weft_begin(hosted), WEFT_ERROR_SYSTEM, "the surface is lost");
    host.broken = false;
    host.clip = (WeftRect){0};
    begin_clear(hosted);
    assert_ok(weft_end(hosted));
    assert_spells(&rig.pixels, ".aa./");
    ck_assert_int_eq(host.releases, 0);
    weft_canvas_destroy(hosted);
    ck_assert(host.locks == 0 && host.releases == 1);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, calls_at_the_wrong_time_are_errors);
    tcase_add_test(tests, the_first_failure_sticks_and_the_other_draws_show);
    tcase_add_test(tests, each_bad_call_fails_the_frame_and_survives_a_null_canvas);
    tcase_add_loop_test(tests, what_is_far_off_singular_or_not_finite_draws_nothing,
                        WEFT_FILTER_POINT, WEFT_FILTER_LEVELS + 1);
    tcase_add_test(tests, depths_sort_and_equal_ones_keep_their_order);
    tcase_add_test(tests, depth_never_crosses_a_clear_flush_or_scroll);
    tcase_add_test(tests, a_custom_draw_runs_once_in_its_place_and_its_clip);
    tcase_add_test(tests, statistics_count_across_flushes_and_start_afresh);
    tcase_add_test(tests, a_canvas_moves_to_other_pixels_and_saves_them);
    tcase_add_test(tests, a_host_is_locked_in_pairs_and_its_clip_is_kept);
}
