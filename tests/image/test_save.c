#include "src/image/deflate.h"
#include "tests/support/allocations.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <zlib.h>

enum {
    PNG_COLOR_TYPE = 25, /* its place in a file */
    PNG_RGB = 2,
    PNG_RGBA = 6
};

static Path save(const WeftPixels *pixels) {
    const Path path = scratch_path("saved.png");
    assert_ok(weft_pixels_save_png(pixels, path.text));
    return path;
}

static void assert_saved_as(const WeftPixels *pixels, int color_type, const void *rgba) {
    WeftBytes file;
    assert_ok(weft_read_file(save(pixels).text, SIZE_MAX, &file));
    ck_assert_int_eq(file.data[PNG_COLOR_TYPE], color_type);
    WeftImage image;
    assert_ok(weft_image_from_memory(file.data, file.size, &image));
    ck_assert(image.width == pixels->width && image.height == pixels->height);
    ck_assert(memcmp(image.rgba, rgba, (size_t)image.width * (size_t)image.height * 4) == 0);
    weft_image_free(&image);
    weft_free(file.data);
}

START_TEST(alpha_is_saved_straight) {
    uint32_t data[] = {0x33331100, 0xff010203};
    const WeftPixels pixels = {data, 2, 1, 8, .format = WEFT_FORMAT_ARGB8888};
    assert_saved_as(&pixels, PNG_RGBA, "\xff\x55\0\x33\1\2\3\xff");
}

START_TEST(formats_without_alpha_are_saved_as_rgb) {
    uint32_t upside_down[] = {0x00010203, 0, 0x77040506};
    assert_saved_as(&(WeftPixels){upside_down + 2, 1, 2, -8, .format = WEFT_FORMAT_XRGB8888},
                    PNG_RGB, "\4\5\6\xff\1\2\3\xff");
    uint16_t magenta = 0xf81f;
    assert_saved_as(&(WeftPixels){&magenta, 1, 1, 2, .format = WEFT_FORMAT_RGB565}, PNG_RGB,
                    "\xff\0\xff\xff");
    uint8_t index = 1;
    const WeftPalette palette = {2, {WEFT_BLACK, 0xff070809}};
    assert_saved_as(&(WeftPixels){&index, 1, 1, 1, WEFT_FORMAT_INDEX8, .palette = &palette},
                    PNG_RGB, "\7\10\11\xff");
}

/* Literals from `lowest` up, and copies of every length and distance. */
static void fill_with_repeats(uint8_t *bytes, int size, Random *random) {
    const int lowest = random_int(random, 0, 1) * 144; /* those from 144 take 9 bits */
    const int copies = random_int(random, 0, 20);      /* in a hundred */
    for (int at = 0; at < size;) {
        if (at == 0 || random_int(random, 1, 100) > copies) {
            bytes[at++] = (uint8_t)random_int(random, lowest, 255);
            continue;
        }
        const int reach = 1 << random_int(random, 0, 16);
        const int distance = random_int(random, 1, reach < at ? reach : at);
        for (int left = random_int(random, 1, 300); left > 0 && at < size; left--, at++) {
            bytes[at] = bytes[at - distance];
        }
    }
}

START_TEST(zlib_inflates_what_is_deflated) {
    Random random = {(uint64_t)_i};
    const int size = _i < 8 ? _i : random_int(&random, 1, 200000);
    uint8_t *bytes = malloc((size_t)size + 1);
    uint8_t *inflated = malloc((size_t)size + 1);
    fill_with_repeats(bytes, size, &random);
    const WeftBytes stream = weft_deflate(bytes, (size_t)size);
    uLongf inflated_size = (uLongf)size + 1;
    ck_assert_int_eq(uncompress(inflated, &inflated_size, stream.data, stream.size), Z_OK);
    ck_assert(inflated_size == (uLongf)size && memcmp(inflated, bytes, inflated_size) == 0);
    weft_free(stream.data);
    free(inflated);
    free(bytes);
}

START_TEST(a_plain_picture_is_compressed) {
    WeftPixels pixels = make_pixels(256, 256, WEFT_FORMAT_XRGB8888);
    WeftBytes file;
    assert_ok(weft_read_file(save(&pixels).text, SIZE_MAX, &file));
    ck_assert_uint_lt(file.size, 256 * 256 * 3 / 100);
    weft_free(file.data);
    free_pixels(&pixels);
}

/* Noise gives the longest stream. */
START_TEST(noise_of_any_size_survives) {
    const int sides[] = {1, 3, 9, 64, 600};
    const int side = sides[_i];
    const size_t count = (size_t)side * (size_t)side;
    uint8_t *rgb = malloc(count * 3);
    uint8_t *rgba = memset(malloc(count * 4), 255, count * 4);
    Random random = {7};
    for (size_t i = 0; i < count * 3; i++) rgb[i] = rgba[i + i / 3] = (uint8_t)random_bits(&random);
    assert_saved_as(&(WeftPixels){rgb, side, side, side * 3, .format = WEFT_FORMAT_RGB24}, PNG_RGB,
                    rgba);
    free(rgb);
    free(rgba);
}

static WeftStatus save_one_pixel(const void *path) {
    return weft_pixels_save_png(&(WeftPixels){&(uint32_t){0}, 1, 1, .pitch = 4}, path);
}

START_TEST(each_failed_allocation_is_reported) {
    fail_each_allocation(save_one_pixel, scratch_path("pixel.png").text);
}

START_TEST(bad_pixels_and_paths_are_refused) {
    ck_assert_int_eq(save_one_pixel(scratch_path("no/folder.png").text), WEFT_ERROR_FILE);
    assert_error_has("no/folder.png");
    ck_assert_int_eq(save_one_pixel(NULL), WEFT_ERROR_ARGUMENT);
    const Path path = scratch_path("bad.png");
    ck_assert_int_eq(weft_pixels_save_png(NULL, path.text), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_pixels_save_png(&(WeftPixels){NULL, 1, 1, .pitch = 4}, path.text),
                     WEFT_ERROR_ARGUMENT);
}

static WeftPalette load_strip(const uint32_t *colors, int width, int height) {
    WeftPixels pixels = make_pixels(width, height, WEFT_FORMAT_XRGB8888);
    memcpy(pixels.data, colors, (size_t)pixels.pitch * (size_t)height);
    WeftPalette palette;
    assert_ok(weft_palette_load(save(&pixels).text, &palette));
    free_pixels(&pixels);
    return palette;
}

START_TEST(a_strip_gives_a_colour_for_each_square_or_else_each_pixel) {
    const uint32_t wide[] = {1, 1, 1, 1, 2, 2, 1, 1, 1, 1, 2, 2};
    WeftPalette palette = load_strip(wide, 6, 2);
    ck_assert_int_eq(palette.count, 3);
    ck_assert_mem_eq(palette.colors, ((WeftColor[]){0xff000001, 0xff000001, 0xff000002}), 12);
    palette = load_strip((uint32_t[]){1, 1, 1, 1, 2, 2, 2, 2}, 2, 4);
    ck_assert_int_eq(palette.count, 2);
    palette = load_strip((uint32_t[]){1, 2, 3, 4}, 2, 2);
    ck_assert_int_eq(palette.count, 4);
    assert_pixel(palette.colors[2], 0xff000003);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, alpha_is_saved_straight);
    tcase_add_test(tests, formats_without_alpha_are_saved_as_rgb);
    tcase_add_loop_test(tests, zlib_inflates_what_is_deflated, 0, 40);
    tcase_add_test(tests, a_plain_picture_is_compressed);
    tcase_add_loop_test(tests, noise_of_any_size_survives, 0, 5);
    tcase_add_test(tests, each_failed_allocation_is_reported);
    tcase_add_test(tests, bad_pixels_and_paths_are_refused);
    tcase_add_test(tests, a_strip_gives_a_colour_for_each_square_or_else_each_pixel);
}
