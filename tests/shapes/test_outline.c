#include "src/raster/outline.h"
#include "tests/shapes/sampling.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 24,
    PITCH = SIDE + 3
};

static const Box window = {-12, -4, -12 + SIDE, -4 + SIDE};

/* The parabola y = x^2 / 4, closed by the line y = 16: as a quadratic curve, and backward as a
 * cubic one, whose controls are rounded. */
static const OutlineStep quadratic_cup[] = {
    {.verb = OUTLINE_MOVE, .to = {-2048, 4096}},
    {OUTLINE_QUADRATIC, {2048, 4096}, {{0, -4096}}},
};
static const OutlineStep cubic_cup[] = {
    {.verb = OUTLINE_MOVE, .to = {2048, 4096}},
    {OUTLINE_CUBIC, {-2048, 4096}, {{683, -1365}, {-683, -1365}}},
};

static bool in_cup(const void *unused, double x, double y) {
    (void)unused;
    return y > x * x / 4 && y < 16;
}

/* A square from (-7, 1) to (7, 15) with a hole from (-4, 4) to (4, 12). */
static const OutlineStep frame[] = {
    {.verb = OUTLINE_MOVE, .to = {-1792, 256}},  {.verb = OUTLINE_LINE, .to = {1792, 256}},
    {.verb = OUTLINE_LINE, .to = {1792, 3840}},  {.verb = OUTLINE_LINE, .to = {-1792, 3840}},
    {.verb = OUTLINE_MOVE, .to = {-1024, 1024}}, {.verb = OUTLINE_LINE, .to = {-1024, 3072}},
    {.verb = OUTLINE_LINE, .to = {1024, 3072}},  {.verb = OUTLINE_LINE, .to = {1024, 1024}},
};

static bool near_frame(const void *outline, double x, double y) {
    const double radius = ((const Outline *)outline)->radius / 256.0;
    const double across = fmax(fabs(x) - 7, 0);
    const double down = fmax(fabs(y - 8) - 7, 0);
    return across * across + down * down <= radius * radius &&
           fmax(fabs(x), fabs(y - 8)) >= 4 - radius;
}

static void assert_filled(Outline outline, Inside *inside) {
    const Box bounds = weft_outline_bounds(&outline);
    uint8_t coverage[SIDE * PITCH];
    memset(coverage, 77, sizeof coverage);
    assert_ok(weft_outline_fill(&outline, window, coverage, PITCH));
    for (int i = 0; i < SIDE * PITCH; i++) {
        const int x = window.left + i % PITCH;
        const int y = window.top + i / PITCH;
        double expected = outline.smooth ? sampled_coverage(inside, &outline, x, y, quick_lattice)
                                         : centre_coverage(inside, &outline, x, y, 0.03);
        if (expected > 0) ck_assert(weft_box_covers(bounds, (Box){x, y, x + 1, y + 1}));
        if (x >= window.right) expected = 77;
        if (expected >= 0 && fabs(coverage[i] - expected) > 2) {
            ck_abort_msg("(%d, %d) is %d, not %.2f", x, y, coverage[i], expected);
        }
    }
}

START_TEST(curves_fill_their_area) {
    for (int smooth = 0; smooth < 2; smooth++) {
        assert_filled((Outline){quadratic_cup, 2, .smooth = smooth}, in_cup);
        assert_filled((Outline){cubic_cup, 2, .smooth = smooth}, in_cup);
    }
}

START_TEST(a_radius_rounds_corners_and_narrows_holes) {
    const int32_t radii[] = {0, 100, 600, 1200};
    for (int i = 0; i < 8; i++) {
        assert_filled((Outline){frame, 8, radii[i / 2], .smooth = i % 2}, near_frame);
    }
}

START_TEST(a_large_outline_fills_its_area) {
    const OutlineStep steps[] = {{.verb = OUTLINE_MOVE, .to = {0, 0}},
                                 {OUTLINE_QUADRATIC, {2400 * 256, 0}, {{1200 * 256, 200 * 256}}}};
    const size_t size = (size_t)2400 * 100;
    uint8_t *coverage = weft_allocate(size, 1);
    assert_ok(weft_outline_fill(&(Outline){steps, 2, .smooth = true}, (Box){0, 0, 2400, 100},
                                coverage, 2400));
    double area = 0;
    for (size_t i = 0; i < size; i++) area += coverage[i] / 255.0;
    ck_assert_double_eq_tol(area, 2400 * 100 * 2 / 3.0, 10);
    weft_free(coverage);
}

static void *reallocate_some(void *remaining, void *block, size_t size) {
    return (*(int *)remaining)-- == 0 ? NULL : realloc(block, size);
}

static void release(void *remaining, void *block) {
    (void)remaining;
    free(block);
}

START_TEST(each_failed_allocation_is_reported) {
    int allowed = 0;
    for (;; allowed++) {
        int remaining = allowed;
        uint8_t coverage[SIDE * SIDE];
        weft_set_allocator(&(WeftAllocator){reallocate_some, release, &remaining});
        const WeftStatus status =
            weft_outline_fill(&(Outline){cubic_cup, 2, 90000, true}, window, coverage, SIDE);
        weft_set_allocator(NULL);
        ck_assert_int_eq(status, remaining < 0 ? WEFT_ERROR_MEMORY : WEFT_OK);
        if (status == WEFT_OK) break;
    }
    ck_assert_int_ge(allowed, 3);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, curves_fill_their_area);
    tcase_add_test(tests, a_radius_rounds_corners_and_narrows_holes);
    tcase_add_test(tests, a_large_outline_fills_its_area);
    tcase_add_test(tests, each_failed_allocation_is_reported);
}
