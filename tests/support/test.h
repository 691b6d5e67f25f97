/* What every test program shares. Each tests/AREA/test_NAME.c is a program of its own. */
#ifndef WEFT_TESTS_TEST_H
#define WEFT_TESTS_TEST_H

#include <weft/weft.h>

#include <check.h>
#include <string.h>

/* Each test program defines this. */
void add_tests(TCase *tests);

#define assert_ok(status) ck_assert_msg((status) == WEFT_OK, "%s: %s", #status, weft_error())
#define assert_made(object) ck_assert_msg((object) != NULL, "%s: %s", #object, weft_error())
#define assert_pixel(actual, expected) check_pixel(actual, expected, __FILE__, __LINE__)
#define assert_error_has(text)                                                                     \
    ck_assert_msg(strstr(weft_error(), text), "\"%s\" lacks \"%s\"", weft_error(), text)

void check_pixel(uint32_t actual, uint32_t expected, const char *file, int line);

enum {
    PATH_CAPACITY = 1024
};

typedef struct Path {
    char text[PATH_CAPACITY];
} Path;

/* Counts one skip, with its reason: of the running test, which must then return, or of those that
 * add_tests leaves out. */
void skip_test(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Whether WEFT_TEST_DATA names the folder of outside files. If not, it calls skip_test. */
bool have_test_data(const char *what);

/* A path under WEFT_TEST_DATA, and one in a folder that is removed when the program ends. */
Path data_path(const char *format, ...) __attribute__((format(printf, 1, 2)));
Path scratch_path(const char *name);

/* Writes a file into the scratch folder. */
Path write_scratch(const char *name, const void *bytes, size_t size);

/* Seeded random numbers: {seed} starts a sequence. */
typedef struct Random {
    uint64_t state;
} Random;

uint32_t random_bits(Random *random);
int random_int(Random *random, int low, int high); /* both included */
float random_float(Random *random, float low, float high);

/* A third transparent, a third opaque. */
WeftColor random_color(Random *random);

/* Zeroed pixels with no padding, for free_pixels. The format has four bytes a pixel. */
WeftPixels make_pixels(int width, int height, WeftFormat format);
void free_pixels(WeftPixels *pixels);
uint32_t pixel_at(const WeftPixels *pixels, int x, int y);

/* Fails at the first pixel that differs, naming it and `what`. */
void assert_same_pixels(const WeftPixels *actual, const WeftPixels *expected, const char *what);

/* A sprite from straight colours, row by row. */
WeftSprite *make_sprite(WeftSpriteCache *cache, const WeftColor *colors, int width, int height);

/* The 32-bit blitters that run here, `simple` first; NULL past the last. */
const WeftBlitter *test_blitter(int index);

#endif
