/* The blur and the present pass, at sizes that are shared among threads. */
#include "tests/present/screens.h"

static Screen blurred(const Screen *before, WeftBlurQuality quality, int threads) {
    const Screen screen = copy_screen(before);
    WeftCanvas *canvas =
        weft_canvas_create(&screen.pixels, &(WeftCanvasOptions){.threads = threads});
    assert_made(canvas);
    assert_ok(weft_begin(canvas));
    weft_blur(canvas, (WeftArea){3, 2, 290, 171}, 13, quality);
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
    return screen;
}

START_TEST(threads_do_not_change_a_blur) {
    Random random = {(uint64_t)_i};
    const Screen before = random_screen(&random, &kinds[_i / 2], 301, 175);
    const WeftBlurQuality quality = _i % 2 ? WEFT_BLUR_FULL : WEFT_BLUR_DOWNSAMPLED;
    const Screen alone = blurred(&before, quality, 1);
    const Screen shared = blurred(&before, quality, 3);
    ck_assert(!same_screens(&alone, &before));
    ck_assert(same_screens(&shared, &alone));
    free(before.block);
    free(alone.block);
    free(shared.block);
}

static void present(const Screen *screen, const Screen *frame, const WeftView *view,
                    const WeftScreenFilter *filter, int threads) {
    WeftPresenter *presenter = weft_presenter_create(&(WeftPresenterOptions){.threads = threads});
    assert_made(presenter);
    assert_ok(weft_presenter_set_filter(presenter, filter));
    assert_ok(weft_present(presenter, &screen->pixels, &frame->pixels, view, NULL));
    weft_presenter_destroy(presenter);
}

START_TEST(threads_do_not_change_what_is_presented) {
    Random random = {(uint64_t)_i};
    const Screen frame = random_screen(&random, &kinds[0], _i % 2 ? 497 : 97, _i % 2 ? 361 : 61);
    const WeftScreenFilter *filter =
        _i < KIND_COUNT ? NULL : weft_screen_filter_find(_i & 2 ? "crt" : "curved");
    const Screen alone = random_screen(&random, &kinds[_i % KIND_COUNT], 531, 515);
    const Screen shared = copy_screen(&alone);
    const WeftView view = {.scaling = WEFT_SCALING_FIT, .quarter_turns = _i, .dither = true};
    present(&alone, &frame, &view, filter, 1);
    ck_assert(!same_screens(&shared, &alone));
    present(&shared, &frame, &view, filter, 3);
    ck_assert(same_screens(&shared, &alone));
    free(frame.block);
    free(alone.block);
    free(shared.block);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, threads_do_not_change_a_blur, 0, 2 * KIND_COUNT);
    tcase_add_loop_test(tests, threads_do_not_change_what_is_presented, 0, KIND_COUNT + 4);
}
