/* The blur, against a true Gaussian, and against itself on other blitters and clips. */
#include "blitters/indexed.h"
#include "src/base/memory.h"
#include "src/raster/blur.h"
#include "tests/present/screens.h"

#include <math.h>

static void run_blur(const WeftPixels *pixels, Blur blur, const WeftBlitter *face) {
    Blitter blitter;
    assert_ok(weft_blitter_resolve(face, __func__, &blitter));
    Target target = weft_target(pixels, &blitter);
    Matcher matcher;
    if (target.kind == TARGET_INDEXED) weft_matcher_init(&matcher, pixels->palette, NULL);
    target.matcher = &matcher;
    Workers *workers = weft_workers_create(1, __func__);
    assert_made(workers);
    const size_t size = weft_blur_scratch_bytes(&blur, weft_workers_count(workers));
    void *scratch = aligned_alloc(LINE_BYTES, size);
    ck_assert_ptr_nonnull(scratch);
    memset(scratch, 0x55, size);
    weft_blur_target(&blur, &target, workers, scratch);
    free(scratch);
    weft_workers_destroy(workers);
}

static Blur blur_of_all(const WeftPixels *pixels, double radius, bool downsampled) {
    const Box all = {0, 0, pixels->width, pixels->height};
    return (Blur){all, all, (int)(radius * 256), downsampled};
}

static void fill_box(const WeftPixels *pixels, Box box, uint32_t pixel) {
    for (int y = box.top; y < box.bottom; y++) {
        uint32_t *row = (uint32_t *)pixels->data + (ptrdiff_t)y * pixels->width;
        for (int x = box.left; x < box.right; x++) row[x] = pixel;
    }
}

enum {
    WIDTH = 157,
    HEIGHT = 83
};

/* Hard edges between extreme colours, and a border unlike what is next to it. */
static WeftPixels make_patchwork(void) {
    static const uint32_t colors[] = {0, 0xffffffff, 0xffff0000, 0xff00ff00, 0x80000080};
    const WeftPixels pixels = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    Random random = {7};
    for (int i = 0; i < 40; i++) {
        const WeftRect patch = random_rect_in(&random, (WeftRect){0, 0, WIDTH, HEIGHT});
        fill_box(&pixels, weft_box_from_rect(patch), colors[i % 5]);
    }
    fill_box(&pixels, (Box){0, 0, 1, HEIGHT}, 0xffffffff);
    fill_box(&pixels, (Box){0, HEIGHT - 1, WIDTH, HEIGHT}, 0xff00ff00);
    return pixels;
}

/* The share of a Gaussian around `centre` that falls on a pixel; the outer ones have no end. */
static double share(int pixel, int count, int centre, double deviation) {
    const double scale = 1 / (deviation * sqrt(2));
    return ((pixel == count - 1 ? 1 : erf((pixel - centre + 0.5) * scale)) -
            (pixel == 0 ? -1 : erf((pixel - centre - 0.5) * scale))) /
           2;
}

static void gaussian_line(double *values, ptrdiff_t step, int count, const double *shares) {
    double before[WIDTH];
    for (int i = 0; i < count; i++) before[i] = values[i * step];
    for (int i = 0; i < count; i++) {
        values[i * step] = 0;
        for (int j = 0; j < count; j++) values[i * step] += before[j] * shares[i * count + j];
    }
}

static void gaussian(const WeftPixels *pixels, int shift, double deviation, double *values) {
    static double across[WIDTH * WIDTH];
    static double down[HEIGHT * HEIGHT];
    for (int i = 0; i < WIDTH * WIDTH; i++) {
        across[i] = share(i % WIDTH, WIDTH, i / WIDTH, deviation);
    }
    for (int i = 0; i < HEIGHT * HEIGHT; i++) {
        down[i] = share(i % HEIGHT, HEIGHT, i / HEIGHT, deviation);
    }
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        values[i] = pixel_at(pixels, i % WIDTH, i / WIDTH) >> shift & 255;
    }
    for (ptrdiff_t y = 0; y < HEIGHT; y++) gaussian_line(values + y * WIDTH, 1, WIDTH, across);
    for (int x = 0; x < WIDTH; x++) gaussian_line(values + x, WIDTH, HEIGHT, down);
}

static const double radii[] = {
    3, 5.5, 6, 8, 12, 16, 31.9, 32, 75, 128, 129, 400, WEFT_MAX_BLUR_RADIUS};

START_TEST(the_blur_is_near_a_gaussian_of_half_the_radius) {
    const double radius = radii[_i / 2];
    const bool downsampled = _i % 2;
    WeftPixels source = make_patchwork();
    WeftPixels blurred = make_patchwork();
    run_blur(&blurred, blur_of_all(&blurred, radius, downsampled), NULL);
    static double expected[WIDTH * HEIGHT];
    double worst = 0;
    double total = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        gaussian(&source, shift, radius / 2, expected);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const uint32_t actual = pixel_at(&blurred, i % WIDTH, i / WIDTH) >> shift & 255;
            worst = fmax(worst, fabs(actual - expected[i]));
            total += fabs(actual - expected[i]);
        }
    }
    const double mean = total / (4 * WIDTH * HEIGHT);
    /* Three boxes are 3% of white away from a Gaussian at the worst of corners. */
    ck_assert_msg(worst <= (downsampled ? 10 : 8) && mean <= 1.5, "radius %g: off by %g, mean %g",
                  radius, worst, mean);
    free_pixels(&source);
    free_pixels(&blurred);
}

/* The slope across a blurred edge is the filter itself. */
START_TEST(the_deviation_follows_fractions_of_the_radius) {
    for (int quarters = 2; quarters < 80; quarters++) {
        WeftPixels pixels = make_pixels(128, 1, WEFT_FORMAT_ARGB8888);
        fill_box(&pixels, (Box){64, 0, 128, 1}, WEFT_WHITE);
        run_blur(&pixels, blur_of_all(&pixels, quarters / 4.0, false), NULL);
        double variance = 0;
        for (int x = 1; x < 128; x++) {
            const double slope =
                (double)(pixel_at(&pixels, x, 0) & 255) - (pixel_at(&pixels, x - 1, 0) & 255);
            variance += slope / 255 * (x - 64) * (x - 64);
        }
        ck_assert_double_eq_tol(sqrt(variance), quarters / 8.0, 0.03 + quarters / 400.0);
        free_pixels(&pixels);
    }
}

START_TEST(a_flat_colour_stays_exactly_itself) {
    WeftPixels pixels = make_pixels(3, 2, WEFT_FORMAT_ARGB8888);
    Random random = {3};
    for (int radius = 0; radius <= WEFT_MAX_BLUR_RADIUS * 256; radius += 1 + radius / 40) {
        const uint32_t pixel = ALPHA_BITS | (random_bits(&random) & 0xffff00);
        const Box all = {0, 0, 3, 2};
        fill_box(&pixels, all, pixel);
        run_blur(&pixels, (Blur){all, all, radius, false}, NULL);
        run_blur(&pixels, (Blur){all, all, radius, true}, NULL);
        assert_pixel(pixel_at(&pixels, 2, 1), pixel);
    }
    free_pixels(&pixels);
}

START_TEST(no_colour_exceeds_its_alpha) {
    WeftPixels pixels = make_patchwork();
    run_blur(&pixels, blur_of_all(&pixels, 9, _i), NULL);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t pixel = pixel_at(&pixels, i % WIDTH, i / WIDTH);
        for (int shift = 0; shift < 24; shift += 8) {
            if ((pixel >> shift & 255) > pixel >> 24) ck_abort_msg("%08x", pixel);
        }
    }
    free_pixels(&pixels);
}

/* What `simple` makes of a copy of the area alone, in 32 bits, converted back. */
static void blur_in_isolation(const Screen *screen, Blur blur) {
    const WeftRect area = weft_box_to_rect(blur.area);
    WeftPixels window = screen->pixels;
    window.data = screen_at(screen, area.x, area.y);
    window.width = area.width;
    window.height = area.height;
    WeftPixels copy = make_pixels(area.width, area.height, WEFT_FORMAT_ARGB8888);
    assert_ok(weft_pixels_convert(&copy, &window));
    run_blur(&copy, blur_of_all(&copy, blur.radius / 256.0, blur.downsampled), test_blitter(0));
    assert_ok(weft_pixels_convert(&window, &copy));
    free_pixels(&copy);
}

static void check_everywhere(const Screen *before, Blur blur) {
    const Screen whole = copy_screen(before);
    const Screen expected = copy_screen(before);
    blur_in_isolation(&whole, blur);
    copy_rect(&expected, &whole, weft_box_to_rect(blur.box));
    for (int i = 0; test_blitter(i); i++) {
        const Screen actual = copy_screen(before);
        run_blur(&actual.pixels, blur, test_blitter(i));
        ck_assert_msg(same_screens(&actual, &expected), "%s differs at radius %d/256",
                      test_blitter(i)->name, blur.radius);
        free(actual.block);
    }
    free(whole.block);
    free(expected.block);
}

START_TEST(every_blitter_format_and_clip_gives_the_crop_of_one_picture) {
    Random random = {(uint64_t)_i + 1};
    for (int round = 0; round < 16; round++) {
        const WeftRect all = {0, 0, random_int(&random, 1, 130), random_int(&random, 1, 90)};
        const Screen screen = random_screen(&random, &kinds[_i], all.width, all.height);
        const WeftRect area = round % 3 ? random_rect_in(&random, all) : all;
        const WeftRect box = round % 4 ? random_rect_in(&random, area) : area;
        const int radius = random_int(&random, 0, 512 << random_int(&random, 0, 7));
        check_everywhere(&screen, (Blur){weft_box_from_rect(area), weft_box_from_rect(box), radius,
                                         random_bits(&random) & 1});
        free(screen.block);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_blur_is_near_a_gaussian_of_half_the_radius, 0,
                        2 * sizeof radii / sizeof *radii);
    tcase_add_test(tests, the_deviation_follows_fractions_of_the_radius);
    tcase_add_test(tests, a_flat_colour_stays_exactly_itself);
    tcase_add_loop_test(tests, no_colour_exceeds_its_alpha, 0, 2);
    tcase_add_loop_test(tests, every_blitter_format_and_clip_gives_the_crop_of_one_picture, 0,
                        KIND_COUNT);
}
