/* Paints, clips and groups from frame to frame: damage tracking, scrolling, and memory. */
#include "tests/paints/scenery.h"
#include "tests/support/allocations.h"
#include "tests/support/meter.h"

enum {
    WIDTH = 330,
    HEIGHT = 200,
    CARDS = 5,
    KNOBS = 9
};

/* Each knob changes one thing about a card. */
typedef struct Board {
    WeftSprite *sprites[2];
    WeftPath *window;
    int knobs[CARDS][KNOBS];
    WeftPoint scroll;
} Board;

static void draw_card(WeftCanvas *canvas, const Board *board, int number) {
    const int *knobs = board->knobs[number];
    Random random = {(uint64_t)number};
    Ramp ramp = random_ramp(&random, 4, 80);
    ramp.dither = (number + knobs[0]) % 2;
    ramp.stops[0].color ^= (uint32_t)knobs[1] << 4;
    ramp.from.x += (float)knobs[2];
    WeftSprite *sprite = board->sprites[knobs[3] % 2];
    weft_translate(canvas, (float)(number * 60), (float)(number % 2 * 80));
    weft_set_depth(canvas, knobs[4] % 3);
    weft_translate(canvas, (float)knobs[5] / 4, 0);
    weft_clip_path(canvas, board->window, WEFT_FILL_EVEN_ODD);
    weft_translate(canvas, (float)-knobs[5] / 4, 0);
    if (number % 2 == 0) weft_begin_group(canvas, 1 - (float)(knobs[6] % 4) / 8, WEFT_BLEND_ALPHA);
    set_ramp(canvas, &ramp);
    weft_fill_rect(canvas, (WeftArea){0, 0, 120, 120}, WEFT_WHITE);
    weft_set_depth(canvas, knobs[7] % 3);
    weft_set_pattern(canvas, sprite, weft_transform_translation((float)knobs[8], 0),
                     WEFT_EXTEND_MIRROR);
    weft_fill_circle(canvas, (WeftVector){50, 60}, 25, WEFT_WHITE);
    weft_set_depth(canvas, 1);
    weft_clip_sprite(canvas, sprite, 30, 30);
    weft_draw_label(canvas, 25, 35, WEFT_WHITE, "card %d", number);
    if (number % 2 == 0) weft_end_group(canvas);
}

static WeftStatus draw_board(WeftCanvas *canvas, const Board *board, WeftPoint moved) {
    const WeftStatus status = weft_begin(canvas);
    if (status != WEFT_OK) return status;
    weft_scroll(canvas, (WeftRect){0, 0, WIDTH, HEIGHT}, moved.x, moved.y);
    weft_clear(canvas, 0xff203040);
    weft_set_antialias(canvas, true);
    weft_translate(canvas, (float)board->scroll.x, (float)board->scroll.y);
    for (int i = 0; i < CARDS; i++) {
        weft_save(canvas);
        draw_card(canvas, board, i);
        weft_restore(canvas);
    }
    return weft_end(canvas);
}

static Board make_board(WeftSpriteCache *cache, Random *random) {
    Board board = {.window = random_window(random, 110)};
    for (int i = 0; i < 2; i++) board.sprites[i] = scattered_sprite(cache, random, 40, 30);
    return board;
}

static int damaged_pixels(const WeftCanvas *canvas) {
    const WeftDamage damage = weft_canvas_damage(canvas);
    int pixels = 0;
    for (int i = 0; i < damage.count; i++) pixels += damage.rects[i].width * damage.rects[i].height;
    return pixels;
}

START_TEST(damage_tracking_redraws_what_changes_and_no_more) {
    for (int seed = 0; seed < 4; seed++) {
        Random random = {(uint64_t)seed};
        WeftCanvasOptions options = {.blitter = seed == 3 ? "palette-remap" : NULL, .threads = 2};
        Rig plain = make_rig(WIDTH, HEIGHT, &options);
        options.track_damage = true;
        Rig tracked = make_rig(WIDTH, HEIGHT, &options);
        Board board = make_board(plain.cache, &random);
        for (int frame = 0; frame < 100; frame++) {
            WeftPoint moved = {0};
            if (frame % 10 == 9) {
                moved = (WeftPoint){random_int(&random, -9, 9), random_int(&random, -9, 9)};
            }
            board.scroll = (WeftPoint){board.scroll.x + moved.x, board.scroll.y + moved.y};
            if (frame % 10 < KNOBS) board.knobs[random_int(&random, 0, CARDS - 1)][frame % 10]++;
            assert_ok(draw_board(plain.canvas, &board, (WeftPoint){0}));
            assert_ok(draw_board(tracked.canvas, &board, moved));
            assert_same_pixels(&tracked.pixels, &plain.pixels, "tracked");
            if (frame > 0 && frame % 10 < 4) {
                ck_assert_int_le(damaged_pixels(tracked.canvas), 25600);
            }
        }
        assert_ok(draw_board(tracked.canvas, &board, (WeftPoint){0}));
        ck_assert_int_eq(damaged_pixels(tracked.canvas), 0);
        weft_path_destroy(board.window);
        free_rig(&tracked);
        free_rig(&plain);
    }
}

START_TEST(a_mask_is_reused_only_for_the_same_clip) {
    Random random = {7};
    Rig warm = make_rig(WIDTH, HEIGHT, NULL);
    Board board = make_board(warm.cache, &random);
    for (int frame = 0; frame < 60; frame++) {
        int *knobs = board.knobs[random_int(&random, 0, CARDS - 1)];
        if (frame % 3 == 0) knobs[frame % 2 ? 3 : 5]++;
        if (frame % 20 == 10) {
            assert_ok(weft_path_add_rect(board.window, (WeftArea){40, (float)frame, 9, 9}));
        }
        Rig cold = make_rig(WIDTH, HEIGHT, NULL);
        assert_ok(draw_board(cold.canvas, &board, (WeftPoint){0}));
        assert_ok(draw_board(warm.canvas, &board, (WeftPoint){0}));
        assert_same_pixels(&warm.pixels, &cold.pixels, "warm");
        free_rig(&cold);
    }
    weft_path_destroy(board.window);
    free_rig(&warm);
}

START_TEST(a_steady_frame_allocates_nothing) {
    Meter meter = {0};
    start_meter(&meter);
    Rig rig = make_rig(WIDTH, HEIGHT, &(WeftCanvasOptions){.threads = 1, .track_damage = true});
    Board board = make_board(rig.cache, &(Random){1});
    size_t warm = 0;
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 6) warm = meter.requests;
        board.knobs[0][2]++;
        assert_ok(draw_board(rig.canvas, &board, (WeftPoint){0}));
    }
    ck_assert_uint_eq(meter.requests, warm);
    weft_path_destroy(board.window);
    free_rig(&rig);
    stop_meter(&meter);
}

static WeftStatus draw_from_nothing(const void *user) {
    const WeftPixels *pixels = user;
    WeftPixels corner = *pixels;
    corner.width = corner.height = 20;
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSprite *sprite = cache ? weft_sprite_from_pixels(cache, &corner) : NULL;
    WeftPath *window = sprite ? weft_path_from_svg("M9 9Q150 0 99 99L0 80z") : NULL;
    const WeftCanvasOptions options = {.threads = 1, .track_damage = true};
    WeftCanvas *canvas = window ? weft_canvas_create(pixels, &options) : NULL;
    const WeftStatus status =
        canvas ? draw_board(canvas, &(Board){{sprite, sprite}, .window = window}, (WeftPoint){0})
               : weft_error_status();
    weft_canvas_destroy(canvas);
    weft_path_destroy(window);
    weft_cache_destroy(cache);
    return status;
}

START_TEST(running_out_of_memory_fails_the_frame_and_leaks_nothing) {
    WeftPixels pixels = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_XRGB8888);
    fail_each_allocation(draw_from_nothing, &pixels);
    free_pixels(&pixels);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, damage_tracking_redraws_what_changes_and_no_more);
    tcase_add_test(tests, a_mask_is_reused_only_for_the_same_clip);
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
    tcase_add_test(tests, running_out_of_memory_fails_the_frame_and_leaks_nothing);
}
