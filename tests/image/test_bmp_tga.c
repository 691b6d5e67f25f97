/* BMP and TGA files, written here byte by byte from the formats' descriptions. */
#include "tests/support/allocations.h"
#include "tests/support/rig.h"

#define BYTES(text)                                                                                \
    { text, sizeof(text) - 1 }

typedef struct Bytes {
    const char *data;
    size_t size;
} Bytes;

typedef struct File {
    uint8_t bytes[512];
    size_t size;
} File;

static void put_at(File *file, size_t at, uint32_t value, size_t size) {
    for (size_t i = 0; i < size; i++) file->bytes[at + i] = (uint8_t)(value >> 8 * i);
}

static void append(File *file, Bytes bytes) {
    if (bytes.size > 0) memcpy(file->bytes + file->size, bytes.data, bytes.size);
    file->size += bytes.size;
}

typedef struct Case {
    uint32_t header; /* its size */
    int width, height;
    uint32_t bits, compression;
    Bytes pixels;
    WeftColor expected[12]; /* from the top */
    uint32_t masks[4];
} Case;

enum {
    RLE8 = 1,
    RLE4,
    MASKS,
    RLE24,
    EMBEDDED_PNG,
    ALPHA_MASKS
};

/* The palette, which even true-colour files get. */
#define A 0xff010203U
#define B 0xff040506U
#define C 0xff070809U
#define D 0xff0a0b0cU

static File make_bmp(const Case *bmp) {
    File file = {"BM", 14 + bmp->header};
    const size_t side = bmp->header == 12 ? 2 : 4;
    put_at(&file, 14, bmp->header, 4);
    put_at(&file, 18, (uint32_t)bmp->width, side);
    put_at(&file, 18 + side, (uint32_t)bmp->height, side);
    put_at(&file, 18 + 2 * side, 1 | bmp->bits << 16, 4);
    put_at(&file, 30, bmp->compression, 4);
    for (size_t i = 0; i < 4; i++) put_at(&file, 54 + 4 * i, bmp->masks[i], 4);
    if (bmp->header == 40 && bmp->masks[0]) file.size += bmp->masks[3] ? 16 : 12;
    const WeftColor palette[] = {A, B, C, D};
    for (size_t i = 0; i < 4; i++) {
        put_at(&file, file.size, palette[i], 3);
        file.size += bmp->header == 12 ? 3 : 4;
    }
    put_at(&file, 10, (uint32_t)file.size, 4);
    append(&file, bmp->pixels);
    return file;
}

static const Case bmps[] = {
    {40, 3, 1, 1, 0, BYTES("\xa0"), .expected = {B, A, B}},
    {40, 5, 1, 2, 0, BYTES("\x1b\x80"), .expected = {A, B, C, D, C}},
    {40, 3, 1, 4, 0, BYTES("\x31\x20"), .expected = {D, B, C}},
    {40, 2, 1, 8, 0, BYTES("\3\xc8"), .expected = {D, WEFT_BLACK}},
    {40, 1, -2, 24, 0, BYTES("\3\2\1.\6\5\4"), .expected = {A, B}},
    {40, 2, 1, 16, 0, BYTES("\0\x7c\x10\x80"), .expected = {0xffff0000, 0xff000084}},
    {40, 2, 1, 32, 0, BYTES("\3\2\1\0\6\5\4\0"), .expected = {A, B}},
    {40, 2, 1, 32, 0, BYTES("\3\2\1\0\6\5\4\x80"), .expected = {0x00010203, 0x80040506}},
    {40, 1, 1, 16, MASKS, BYTES("\xe0\7"), .expected = {0xff00ff00}, {0xf800, 0x7e0, 0x1f}},
    {52, 1, 1, 32, MASKS, BYTES("\1\2\3\4"), .expected = {A}, {0xff, 0xff00, 0xff0000}},
    {56, 1, 1, 16, MASKS, BYTES("\x34\x12"), .expected = {0x11223344}, {0xf00, 0xf0, 0xf, 0xf000}},
    {40,
     1,
     1,
     16,
     ALPHA_MASKS,
     BYTES("\x34\x12"),
     .expected = {0x11223344},
     {0xf00, 0xf0, 0xf, 0xf000}},
    {124,
     1,
     1,
     32,
     MASKS,
     BYTES("\0\xfe\x0f\x80"),
     {0xaa00ff80},
     {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}},
    /* Linear 0.25 is 137 in sRGB; values below 0 and over 1 are clamped. */
    {40, 1, 1, 64, 0, BYTES("\0\x08\0\xf0\0\x40\0\x10"), .expected = {0x80ff0089}},
    {40, 4, 2, 8, RLE8, BYTES("\4\1\0\0\0\3\2\3\2.\1\1"), .expected = {C, D, C, B, B, B, B, B}},
    {40, 4, 3, 8, RLE8, BYTES("\1\1\0\2\1\1\1\2\0\1"),
     .expected = {A, A, A, A, A, A, C, A, B, A, A, A}},
    {40, 1, 2, 8, RLE8, BYTES("\4\1\0\0\xff\2"), .expected = {C, B}},
    {40, 8, 1, 4, RLE4, BYTES("\3\x12\0\5\x32\x10\x30."), .expected = {B, C, B, D, C, B, A, D}},
    {64, 5, 1, 24, RLE24, BYTES("\2\3\2\1\0\3\6\5\4\3\2\1\6\5\4."), .expected = {A, A, B, A, B}},
};

static void assert_decodes(const File *file, const WeftColor *expected, int count) {
    WeftImage image;
    assert_ok(weft_image_from_memory(file->bytes, file->size, &image));
    ck_assert(image.width * image.height == count);
    for (int i = 0; i < count; i++) {
        const uint8_t *rgba = image.rgba + (ptrdiff_t)i * 4;
        assert_pixel((uint32_t)rgba[3] << 24 |
                         (weft_color_rgb(rgba[0], rgba[1], rgba[2]) & 0xffffff),
                     expected[i]);
    }
    weft_image_free(&image);
}

static WeftStatus decode_and_free(const void *user) {
    const File *file = user;
    WeftImage image;
    const WeftStatus status = weft_image_from_memory(file->bytes, file->size, &image);
    weft_image_free(&image);
    return status;
}

static void assert_needs_every_byte(File file) {
    fail_each_allocation(decode_and_free, &file);
    while (--file.size >= 18) assert_fails(decode_and_free(&file), WEFT_ERROR_DATA, "cut short");
}

START_TEST(each_depth_and_coding_of_bmp_decodes) {
    const Case *bmp = &bmps[_i];
    const File file = make_bmp(bmp);
    assert_decodes(&file, bmp->expected,
                   bmp->width * (bmp->height < 0 ? -bmp->height : bmp->height));
    assert_needs_every_byte(file);
}

static const uint32_t headers[] = {12, 16, 24, 40, 52, 56, 64, 108, 124};

START_TEST(each_header_version_decodes) {
    const File indexed = make_bmp(&(Case){headers[_i], 1, 2, 8, .pixels = BYTES("\3...\1")});
    assert_decodes(&indexed, (WeftColor[]){B, D}, 2);
    const File direct = make_bmp(&(Case){headers[_i], 1, 1, 24, .pixels = BYTES("\6\5\4")});
    assert_decodes(&direct, (WeftColor[]){B}, 1);
    assert_needs_every_byte(indexed);
}

START_TEST(an_os2_array_gives_its_first_picture) {
    File bitmap = make_bmp(&(Case){12, 1, 1, 8, .pixels = BYTES("\2")});
    bitmap.bytes[10] += 14; /* offsets count from the start of the array */
    File array = {"BA", 14};
    append(&array, (Bytes){(const char *)bitmap.bytes, bitmap.size});
    assert_decodes(&array, (WeftColor[]){C}, 1);
}

START_TEST(an_offset_that_leaves_out_the_palette_is_corrected) {
    File file = make_bmp(&(Case){40, 1, 1, 8, .pixels = BYTES("\2")});
    put_at(&file, 10, _i ? 54 : 0, 4);
    put_at(&file, 46, 4, 4);
    assert_decodes(&file, (WeftColor[]){C}, 1);
}

START_TEST(a_png_inside_a_bmp_decodes) {
    const Path path = scratch_path("inside.png");
    assert_ok(weft_pixels_save_png(&(WeftPixels){&(uint32_t){D}, 1, 1, .pitch = 4}, path.text));
    WeftBytes png;
    assert_ok(weft_read_file(path.text, 200, &png));
    const File file =
        make_bmp(&(Case){124, 1, 1, 0, EMBEDDED_PNG, .pixels = {(char *)png.data, png.size}});
    weft_free(png.data);
    assert_decodes(&file, (WeftColor[]){D}, 1);
}

START_TEST(a_whole_bmp_that_cannot_be_read_is_refused_with_the_cause) {
    const Case broken[] = {{66, 1, 1, 8, .pixels = BYTES("....")},
                           {40, 1, 1, 7, .pixels = BYTES("....")},
                           {40, 1, 1, 24, RLE8, .pixels = BYTES("....")},
                           {64, 1, 1, 1, MASKS, .pixels = BYTES("....")},
                           {40, 1, 1, 16, MASKS, BYTES("...."), .masks = {5, 2, 8}},
                           {40, 1, 1, 0, EMBEDDED_PNG, .pixels = BYTES("....")}};
    const char *const causes[] = {"header of 66 bytes", "7 bits", "compression 1", "fax", "masks",
                                  "should hold a PNG"};
    for (int i = 0; i < LENGTH_OF(broken); i++) {
        const File file = make_bmp(&broken[i]);
        assert_fails(decode_and_free(&file), WEFT_ERROR_DATA, causes[i]);
    }
}

/* Each is 2x2, with an id of one byte. */
typedef struct TgaCase {
    uint8_t type, bits, descriptor;
    uint8_t map_first; /* not 0 gives it a map of A and B */
    Bytes pixels;
    WeftColor expected[4];
} TgaCase;

#define ABCD "\3\2\1\6\5\4\11\10\7\14\13\12"

static const TgaCase tgas[] = {
    {2, 24, 0x00, 0, BYTES(ABCD), {C, D, A, B}},
    {2, 24, 0x10, 0, BYTES(ABCD), {D, C, B, A}},
    {2, 24, 0x20, 0, BYTES(ABCD), {A, B, C, D}},
    {2, 24, 0x30, 0, BYTES(ABCD), {B, A, D, C}},
    {2, 24, 0x20, 9, BYTES(ABCD), {A, B, C, D}},
    {1, 8, 0x20, 9, BYTES("\12\11\11\12"), {B, A, A, B}},
    {9, 16, 0x30, 200, BYTES("\x82\xc9\0\0\xc8\0"), {B, B, A, B}},
    {10, 32, 0x28, 0, BYTES("\0\1\2\3\4\x82\3\2\1\xff"), {0x04030201, A, A, A}},
    {10,
     16,
     0x21,
     0,
     BYTES("\x81\0\x7c\x81\x1f\x80"),
     {0xffff0000, 0xffff0000, 0xff0000ff, 0xff0000ff}},
    {3, 8, 0x20, 0, BYTES("\1\2\3\4"), {0xff010101, 0xff020202, 0xff030303, 0xff040404}},
    {11, 16, 0x28, 0, BYTES("\x83\7\x40"), {0x40070707, 0x40070707, 0x40070707, 0x40070707}},
};

START_TEST(each_kind_of_tga_decodes) {
    const TgaCase *tga = &tgas[_i];
    File file = {{1, tga->map_first > 0, tga->type,
                  tga->map_first, [5] = 2, [7] = 24, [12] = 2, [14] = 2, [16] = tga->bits,
                  tga->descriptor, '.'},
                 19};
    if (tga->map_first > 0) append(&file, (Bytes){ABCD, 6});
    append(&file, tga->pixels);
    assert_decodes(&file, tga->expected, 4);
    assert_needs_every_byte(file);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_depth_and_coding_of_bmp_decodes, 0, LENGTH_OF(bmps));
    tcase_add_loop_test(tests, each_header_version_decodes, 0, LENGTH_OF(headers));
    tcase_add_test(tests, an_os2_array_gives_its_first_picture);
    tcase_add_loop_test(tests, an_offset_that_leaves_out_the_palette_is_corrected, 0, 2);
    tcase_add_test(tests, a_png_inside_a_bmp_decodes);
    tcase_add_test(tests, a_whole_bmp_that_cannot_be_read_is_refused_with_the_cause);
    tcase_add_loop_test(tests, each_kind_of_tga_decodes, 0, LENGTH_OF(tgas));
}
