#include "tests/support/allocations.h"
#include "tests/support/meter.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

/* This program is also a host with a public stb of its own. */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>

enum {
    WIDTH = 20,
    HEIGHT = 9
};

typedef struct Encoded {
    uint8_t bytes[32768];
    size_t size;
} Encoded;

static void append(void *user, void *bytes, int size) {
    Encoded *file = user;
    if (file->size + (size_t)size > sizeof file->bytes) ck_abort_msg("the file is too large");
    memcpy(file->bytes + file->size, bytes, (size_t)size);
    file->size += (size_t)size;
}

static void append_word(Encoded *file, uLong word) {
    for (int shift = 24; shift >= 0; shift -= 8) append(file, &(uint8_t){word >> shift & 255}, 1);
}

static void append_chunk(Encoded *file, const char *type, const void *data, size_t size) {
    append_word(file, size);
    uint8_t *start = file->bytes + file->size;
    memcpy(start, type, 4);
    memcpy(start + 4, data, size);
    file->size += size + 4;
    append_word(file, crc32(0, start, (uInt)size + 4));
}

typedef struct Png {
    int width, depth, color_type;
    const char *palette, *alphas; /* with no zero bytes; NULL leaves the chunk out */
    uint8_t row[9];               /* the only one, after its filter byte */
} Png;

/* With any height, and with `size` bytes of rows. */
static Encoded make_png_of(Png png, int height, const uint8_t *rows, size_t size) {
    Encoded header = {0};
    append_word(&header, (uLong)png.width);
    append_word(&header, (uLong)height);
    append(&header, (uint8_t[5]){(uint8_t)png.depth, (uint8_t)png.color_type}, 5);
    uint8_t packed[sizeof header.bytes - 256];
    uLongf packed_size = sizeof packed;
    ck_assert_int_eq(compress(packed, &packed_size, rows, size), Z_OK);

    Encoded file = {"\x89PNG\r\n\x1a\n", 8};
    append_chunk(&file, "IHDR", header.bytes, header.size);
    if (png.palette) append_chunk(&file, "PLTE", png.palette, strlen(png.palette));
    if (png.alphas) append_chunk(&file, "tRNS", png.alphas, strlen(png.alphas));
    append_chunk(&file, "IDAT", packed, packed_size);
    append_chunk(&file, "IEND", "", 0);
    return file;
}

static Encoded make_png(Png png) {
    return make_png_of(png, 1, png.row, sizeof png.row);
}

/* Two pixels of index 0 and 1, which are both red. */
static const Png twin_reds = {2, 8, 3, "\xff\1\1\xff\1\1", NULL, {0, 0, 1}};

/* Two pixels on a red background, of which the frame covers the first with green. */
static const Encoded small_gif = {"GIF89a\2\0\1\0\x81\1\0"
                                  "\0\0\0\xff\0\0\0\xff\0\0\0\xff"
                                  ",\0\0\0\0\1\0\1\0\0\2\2\x54\1\0;",
                                  41};

typedef enum Kind {
    KIND_PNG,
    KIND_BMP,
    KIND_TGA,
    KIND_RUN_LENGTH_TGA,
    KIND_JPEG,
    KIND_GIF,
    KIND_INDEXED_PNG,
    KIND_WIDE_PNG,
    KIND_COUNT
} Kind;

static WeftColor gradient_at(int index) {
    return weft_color_rgb(index % WIDTH * 10, index / WIDTH * 20, 99);
}

/* The gradient, saved by libjpeg: stb's JPEG writer has shifts that overflow. */
static const Encoded gradient_jpeg = {
    "\xff\xd8\xff\xdb\x00\x43\x00\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01"
    "\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01"
    "\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01"
    "\x01\x01\xff\xc0\x00\x11\x08\x00\x09\x00\x14\x03\x01\x11\x00\x02\x11\x00\x03\x11\x00\xff\xc4"
    "\x00\x16\x00\x01\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x08\x07\x0a\xff"
    "\xc4\x00\x27\x10\x00\x00\x02\x08\x05\x05\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x43\x01"
    "\x02\x03\x05\x06\x08\x25\x61\x33\x42\x71\x82\xc1\x24\x34\x41\x81\xb1\xff\xc4\x00\x18\x01\x00"
    "\x03\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x07\x08\x09\x06\x0a\xff\xc4\x00"
    "\x36\x11\x00\x00\x02\x03\x0b\x08\x0b\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x02\x07\x31"
    "\x04\x05\x08\x11\x24\x25\x41\x42\x43\x51\xc1\x06\x44\x61\x71\x81\x82\xb1\xe1\x03\x12\x15\x21"
    "\x32\x34\x35\x52\xa1\xa3\xb2\xff\xda\x00\x0c\x03\x01\x00\x02\x11\x03\x11\x00\x3f\x00\xcf\xac"
    "\x11\x25\x38\x34\x95\x72\x93\xa5\x83\x46\xff\x00\xaf\x9f\x1c\xb6\x26\xda\x73\xa2\xf6\x46\xc2"
    "\x0b\x02\xa4\x84\xc9\xc9\x67\x02\xa9\x6c\x5a\x03\x02\x08\x92\x9c\x1a\x4a\xb9\x49\xd2\xc0\x26"
    "\xff\x00\xaf\x98\xba\xf2\xcb\xed\x39\xfc\x34\xcd\xa2\xa0\x2a\x48\x4c\x9c\x96\x70\x2a\x96\xc5"
    "\xa0\x28\x9d\x32\x53\xd0\xb2\xa4\xab\xe4\x9b\x22\xc0\x48\xed\x5f\x24\x6e\x84\xe5\x9f\x61\x5e"
    "\x77\x9f\x7f\x0a\x05\x0e\xc9\xa8\x4c\x9f\x64\xb9\xe7\x02\xa6\xd8\xbd\xa8\x8a\x24\x10\x4e\xde"
    "\x06\x5d\xfe\xaf\xb3\x11\xc4\x22\xa4\xcd\x77\x30\x0c\x08\x20\x9d\xbc\x00\xa3\xfe\xce\x93\x52"
    "\x5c\x45\x40\x54\x99\xae\xe6\x01\x44\xe9\xec\x59\x7b\xf8\x80\x21\x76\xf9\x84\xb5\x16\x22\x87"
    "\x64\xd7\xa4\xb9\xf6\xfe\x51\x1f\xff\xd9",
    424};

static Encoded make_file(Kind kind) {
    uint8_t rgb[WIDTH * HEIGHT * 3];
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        rgb[i] = (uint8_t)(gradient_at(i / 3) >> (16 - i % 3 * 8));
    }
    Encoded file = {0};
    stbi_write_tga_with_rle = kind == KIND_RUN_LENGTH_TGA;
    switch (kind) {
    case KIND_PNG: stbi_write_png_to_func(append, &file, WIDTH, HEIGHT, 3, rgb, 0); break;
    case KIND_BMP: stbi_write_bmp_to_func(append, &file, WIDTH, HEIGHT, 3, rgb); break;
    case KIND_JPEG: return gradient_jpeg;
    case KIND_GIF: return small_gif;
    case KIND_INDEXED_PNG: return make_png(twin_reds);
    case KIND_WIDE_PNG: return make_png((Png){1, 16, 6, .row = {0, 1, 2, 3, 4, 5, 6, 7, 8}});
    default: stbi_write_tga_to_func(append, &file, WIDTH, HEIGHT, 3, rgb); break;
    }
    return file;
}

static WeftImage decode(Encoded file) {
    WeftImage image;
    assert_ok(weft_image_from_memory(file.bytes, file.size, &image));
    return image;
}

static void assert_refused(Encoded file, WeftStatus status, const char *cause) {
    WeftImage image = {.width = 1};
    ck_assert_int_eq(weft_image_from_memory(file.bytes, file.size, &image), status);
    assert_error_has(cause);
    ck_assert(image.width == 0 && !image.rgba && !image.indices);
}

static WeftColor color_at(const WeftImage *image, int index) {
    const uint8_t *rgba = image->rgba + (ptrdiff_t)index * 4;
    return (uint32_t)rgba[3] << 24 | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
}

START_TEST(each_format_decodes_whatever_the_hosts_stb_is_set_to) {
    stbi_set_flip_vertically_on_load(1);
    WeftImage image = decode(make_file((Kind)_i));
    ck_assert(image.width == WIDTH && image.height == HEIGHT && !image.indices);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        for (int shift = 0; shift < 32; shift += 8) {
            const int actual = (int)(color_at(&image, i) >> shift & 255);
            const int expected = (int)(gradient_at(i) >> shift & 255);
            ck_assert_int_le(abs(actual - expected), _i == KIND_JPEG ? 4 : 0);
        }
    }
    weft_image_free(&image);
}

START_TEST(a_file_cut_at_any_byte_is_refused) {
    const Encoded file = make_file((Kind)_i);
    /* A GIF's last byte comes after its first frame. */
    for (size_t size = 0; size < file.size - (_i == KIND_GIF); size++) {
        WeftImage image;
        if (weft_image_from_memory(file.bytes, size, &image) != WEFT_ERROR_DATA) {
            ck_abort_msg("%zu of %zu bytes: %s", size, file.size, weft_error());
        }
        if (size > 18) assert_error_has("cut short");
    }
}

static WeftStatus decode_and_free(const void *user) {
    const Encoded *file = user;
    WeftImage image;
    const WeftStatus status = weft_image_from_memory(file->bytes, file->size, &image);
    weft_image_free(&image);
    return status;
}

START_TEST(each_failed_allocation_is_reported) {
    const Encoded file = make_file((Kind)_i);
    fail_each_allocation(decode_and_free, &file);
}

START_TEST(entries_of_one_colour_keep_their_indices) {
    WeftImage image = decode(make_png(twin_reds));
    ck_assert_mem_eq(image.indices, "\0\1", 2);
    ck_assert_int_eq(image.palette.count, 2);
    assert_pixel(color_at(&image, 0), 0xffff0101);
    assert_pixel(color_at(&image, 1), 0xffff0101);
    weft_image_free(&image);
}

START_TEST(packed_indices_take_their_alpha_from_the_palette) {
    WeftImage image = decode(make_png((Png){3, 2, 3, "AAABBBCCC", "\x80", {0, 0x84}}));
    ck_assert_mem_eq(image.indices, "\2\0\1", 3);
    assert_pixel(image.palette.colors[0], 0x80414141);
    assert_pixel(color_at(&image, 0), 0xff434343);
    assert_pixel(color_at(&image, 1), 0x80414141);
    weft_image_free(&image);
}

START_TEST(wide_samples_keep_their_high_byte) {
    WeftImage image = decode(make_file(KIND_WIDE_PNG));
    assert_pixel(color_at(&image, 0), 0x07010305);
    weft_image_free(&image);
}

START_TEST(what_a_gif_frame_does_not_cover_is_transparent) {
    WeftImage image = decode(small_gif);
    assert_pixel(color_at(&image, 0), 0xff00ff00);
    assert_pixel(color_at(&image, 1), 0);
    weft_image_free(&image);
}

START_TEST(a_broken_png_is_refused_with_the_cause) {
    assert_refused(make_png((Png){2, 8, 3, "AAA", NULL, {0, 0, 1}}), WEFT_ERROR_DATA,
                   "pixel (1, 0) has index 1 in a palette of 1");
    assert_refused(make_png((Png){1, 8, 3, .row = {0}}), WEFT_ERROR_DATA, "needs a palette");
    assert_refused(make_png((Png){1, 16, 3, "AAA", NULL, {0}}), WEFT_ERROR_DATA, "16 bits");
    Encoded file = make_png(twin_reds);
    file.bytes[41] ^= 1;
    assert_refused(file, WEFT_ERROR_DATA, "byte 33: the PLTE chunk fails its checksum");
}

START_TEST(a_side_over_the_limit_is_refused_from_the_header) {
    /* The second byte of each little-endian width, and the first of JPEG's big-endian one. */
    const size_t places[] = {[KIND_BMP] = 19,
                             [KIND_TGA] = 13,
                             [KIND_RUN_LENGTH_TGA] = 13,
                             [KIND_JPEG] = 78,
                             [KIND_GIF] = 7};
    for (Kind kind = KIND_BMP; kind <= KIND_GIF; kind++) {
        Encoded file = make_file(kind);
        file.bytes[places[kind]] = WEFT_MAX_SIDE >> 8;
        assert_refused(file, WEFT_ERROR_LIMIT, "16384 pixels a side");
    }
    assert_refused(make_png((Png){WEFT_MAX_SIDE + 1, 8, 0, .row = {0}}), WEFT_ERROR_LIMIT, "16384");
}

static void assert_refused_within(Encoded file, size_t bytes, const char *cause) {
    Meter meter;
    start_meter(&meter);
    assert_refused(file, WEFT_ERROR_DATA, cause);
    stop_meter(&meter);
    ck_assert_uint_lt(meter.peak, bytes);
}

START_TEST(a_png_may_inflate_to_only_a_little_more_than_its_picture) {
    const Png dot = {1, 8, _i ? 3 : 6, .palette = "AAA"};
    uint8_t *zeros = calloc(24, 1 << 20);
    WeftImage image = decode(make_png_of(dot, 1, zeros, 1 << 20));
    weft_image_free(&image);
    assert_refused_within(make_png_of(dot, 1, zeros, 24 << 20), 4 << 20, "inflates to far more");
    free(zeros);
}

START_TEST(a_png_that_compresses_as_well_as_any_can_loads) {
    uint8_t *zeros = calloc(4097, 1024);
    WeftImage image =
        decode(make_png_of((Png){1024, 8, 6, .row = {0}}, 1024, zeros, (size_t)4097 * 1024));
    weft_image_free(&image);
    free(zeros);
}

START_TEST(a_small_file_that_claims_a_large_picture_takes_no_memory_for_it) {
    const Png wide = {WEFT_MAX_SIDE, 8, 6, .row = {0}};
    assert_refused_within(make_png_of(wide, WEFT_MAX_SIDE, wide.row, 9), 1 << 16,
                          "too little data for 16384x16384");
    /* The high bytes of the width and of the height. */
    const size_t places[][2] = {[KIND_BMP] = {19, 23},
                                [KIND_TGA] = {13, 15},
                                [KIND_RUN_LENGTH_TGA] = {13, 15},
                                [KIND_JPEG] = {78, 76},
                                [KIND_GIF] = {7, 9}};
    for (Kind kind = KIND_BMP; kind <= KIND_GIF; kind++) {
        Encoded file = make_file(kind);
        file.bytes[places[kind][0]] = file.bytes[places[kind][1]] = 0x3f;
        if (kind == KIND_GIF) file.size -= 3; /* whole, it would be valid */
        assert_refused_within(file, 1 << 16, kind == KIND_JPEG ? "too little data" : "cut short");
    }
}

START_TEST(an_image_with_no_pixels_is_refused) {
    Encoded file = make_file(KIND_BMP);
    file.bytes[18] = 0;
    assert_refused(file, WEFT_ERROR_DATA, "no pixels");
}

START_TEST(a_missing_empty_or_wrong_file_is_named) {
    WeftImage image;
    ck_assert_int_eq(weft_image_load(scratch_path("gone.png").text, &image), WEFT_ERROR_FILE);
    assert_error_has("gone.png: cannot open");
    ck_assert_int_eq(weft_image_load(write_scratch("nil.png", "", 0).text, &image),
                     WEFT_ERROR_DATA);
    assert_error_has("nil.png: the file is empty");
    ck_assert_int_eq(weft_image_load(write_scratch("page.png", "<html>", 6).text, &image),
                     WEFT_ERROR_DATA);
    assert_error_has("page.png: not a PNG, JPEG, BMP, TGA or GIF image");
    assert_refused((Encoded){"P5 1 1 255 x", 12}, WEFT_ERROR_DATA, "not a PNG");
    ck_assert_int_eq(weft_image_load(NULL, &image), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_image_load("a.png", NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_image_from_memory(NULL, 1, &image), WEFT_ERROR_ARGUMENT);
}

START_TEST(a_key_clears_its_colour_in_the_pixels_and_the_palette) {
    WeftImage image = decode(make_png((Png){2, 8, 3, "AAABBB", NULL, {0, 0, 1}}));
    weft_image_apply_key(&image, 0xff424242);
    assert_pixel(color_at(&image, 0), 0xff414141);
    assert_pixel(color_at(&image, 1), 0x00424242);
    assert_pixel(image.palette.colors[0], 0xff414141);
    assert_pixel(image.palette.colors[1], 0x00424242);
    weft_image_free(&image);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_format_decodes_whatever_the_hosts_stb_is_set_to, 0, KIND_GIF);
    tcase_add_loop_test(tests, a_file_cut_at_any_byte_is_refused, 0, KIND_COUNT);
    tcase_add_loop_test(tests, each_failed_allocation_is_reported, 0, KIND_COUNT);
    tcase_add_test(tests, entries_of_one_colour_keep_their_indices);
    tcase_add_test(tests, packed_indices_take_their_alpha_from_the_palette);
    tcase_add_test(tests, wide_samples_keep_their_high_byte);
    tcase_add_test(tests, what_a_gif_frame_does_not_cover_is_transparent);
    tcase_add_test(tests, a_broken_png_is_refused_with_the_cause);
    tcase_add_test(tests, a_side_over_the_limit_is_refused_from_the_header);
    tcase_add_loop_test(tests, a_png_may_inflate_to_only_a_little_more_than_its_picture, 0, 2);
    tcase_add_test(tests, a_png_that_compresses_as_well_as_any_can_loads);
    tcase_add_test(tests, a_small_file_that_claims_a_large_picture_takes_no_memory_for_it);
    tcase_add_test(tests, an_image_with_no_pixels_is_refused);
    tcase_add_test(tests, a_missing_empty_or_wrong_file_is_named);
    tcase_add_test(tests, a_key_clears_its_colour_in_the_pixels_and_the_palette);
}
