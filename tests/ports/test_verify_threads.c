/* Random frames over every draw call: all blitters and thread counts agree, and clipped equals
 * cropped. `weft verify --seed N --frames 1` replays a failure. */
#include "src/cli/verify/verify.h"
#include "tests/support/test.h"

enum {
    FRAMES = 60
};

static const char *const FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

START_TEST(every_blitter_and_thread_count_agrees_whole_and_clipped) {
    Verifier verifier = {0};
    verifier_add_builtins(&verifier);
    assert_ok(weft_read_file(FONT, 1 << 24, &verifier.font_file));
    for (int seed = 1; seed <= FRAMES; seed++) {
        ck_assert_msg(verify_frame(&verifier, (Dice){.seed = (uint64_t)seed}), "seed %d: %s", seed,
                      verifier.failure);
    }
    ck_assert_int_gt(verifier.threaded_pictures, 0);
    weft_free(verifier.font_file.data);
}
END_TEST

static uint8_t *row_of(const WeftBlit *blit, int y) {
    return (uint8_t *)blit->target.data + (ptrdiff_t)y * blit->target.pitch;
}

/* Takes opaque fills, and draws them right. */
static bool fill_right(const WeftBlit *blit) {
    if (blit->blend != WEFT_BLEND_ALPHA || blit->color >> 24 != 255) return false;
    for (int y = 0; y < blit->target.height; y++) {
        for (size_t x = 0; x < (size_t)blit->target.width; x++) {
            memcpy(row_of(blit, y) + x * 4, &blit->color, 4);
        }
    }
    return true;
}

static bool fill_with_one_bit_wrong(const WeftBlit *blit) {
    if (!fill_right(blit)) return false;
    row_of(blit, 0)[0] ^= 1;
    return true;
}

static Verifier run_plugin(bool (*fill)(const WeftBlit *), int *failed_seed) {
    static WeftBlitter plugin = {.version = WEFT_BLITTER_VERSION, .name = "mine"};
    plugin.fill = fill;
    Verifier verifier = {.blitters = {&plugin}, .blitter_count = 1};
    for (*failed_seed = 1; *failed_seed <= FRAMES; ++*failed_seed) {
        if (!verify_frame(&verifier, (Dice){.seed = (uint64_t)*failed_seed})) return verifier;
    }
    *failed_seed = 0;
    return verifier;
}

START_TEST(a_right_plugin_passes) {
    int seed = 0;
    const Verifier verifier = run_plugin(fill_right, &seed);
    ck_assert_msg(seed == 0, "seed %d: %s", seed, verifier.failure);
}
END_TEST

START_TEST(one_wrong_bit_is_found_and_its_seed_replays_it) {
    int seed = 0;
    const Verifier first = run_plugin(fill_with_one_bit_wrong, &seed);
    ck_assert_int_ne(seed, 0);
    ck_assert_ptr_nonnull(strstr(first.failure, "mine on "));
    ck_assert_ptr_nonnull(strstr(first.failure, "pixel ("));
    Verifier again = {.blitters = {first.blitters[0]}, .blitter_count = 1};
    ck_assert(!verify_frame(&again, (Dice){.seed = (uint64_t)seed}));
    ck_assert_str_eq(again.failure, first.failure);
}
END_TEST

START_TEST(a_target_of_ten_bits_a_channel_is_not_dithered) {
    uint32_t row[4] = {0};
    const WeftLayout layout = {4, 0x3ff00000, 0xffc00, 0x3ff, 0};
    const WeftPixels target = {row, 4, 1, sizeof row, WEFT_FORMAT_CUSTOM, .layout = &layout};
    WeftCanvas *canvas = weft_canvas_create(&target, &(WeftCanvasOptions){.dither = true});
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, 0xff00002a);
    assert_ok(weft_end(canvas));
    for (int x = 0; x < 4; x++) {
        ck_assert_uint_eq(row[x] & 0x3ff, 168); /* 42 * 1023 / 255 = 168.49 */
    }
    weft_canvas_destroy(canvas);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_target_of_ten_bits_a_channel_is_not_dithered);
    tcase_add_test(tests, every_blitter_and_thread_count_agrees_whole_and_clipped);
    tcase_add_test(tests, a_right_plugin_passes);
    tcase_add_test(tests, one_wrong_bit_is_found_and_its_seed_replays_it);
}
