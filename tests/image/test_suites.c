/* Outside collections of images, against the checksums of their reference pictures. */
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

/* A line of a tab-separated table. */
typedef struct Row {
    char line[256];
    const char *cells[9];
} Row;

static bool read_row(FILE *table, Row *row) {
    if (!fgets(row->line, sizeof row->line, table)) return false;
    char *cell = row->line;
    for (size_t i = 0; i < sizeof row->cells / sizeof *row->cells; i++) {
        row->cells[i] = cell;
        cell += strcspn(cell, "\t\n");
        if (*cell) *cell++ = '\0';
    }
    return true;
}

/* Positioned after the heading. */
static FILE *open_table(const char *name) {
    FILE *table = fopen(data_path("inputs/expected/%s", name).text, "r");
    ck_assert(table && read_row(table, &(Row){0}));
    return table;
}

static void assert_size(const WeftImage *image, const char *width, const char *height) {
    ck_assert_int_eq(image->width, strtol(width, NULL, 10));
    ck_assert_int_eq(image->height, strtol(height, NULL, 10));
}

static void assert_crc(const char *file, const uint8_t *bytes, int size, const char *expected) {
    char actual[16] = "";
    if (bytes) (void)snprintf(actual, sizeof actual, "%08lx", crc32(0, bytes, (uInt)size));
    ck_assert_msg(strcmp(actual, expected) == 0, "%s: \"%s\", not \"%s\"", file, actual, expected);
}

START_TEST(valid_pngs_match_with_their_indices_and_corrupt_ones_are_refused) {
    FILE *table = open_table("png.tsv");
    int loaded = 0;
    int refused = 0;
    for (Row row; read_row(table, &row);) {
        const char *name = row.cells[0];
        WeftImage image;
        const WeftStatus status = weft_image_load(data_path("inputs/png/%s", name).text, &image);
        if (strcmp(row.cells[1], "reject") == 0) {
            ck_assert_msg(status == WEFT_ERROR_DATA, "%s gives status %d", name, status);
            assert_error_has(name);
            refused++;
            continue;
        }
        assert_ok(status);
        assert_size(&image, row.cells[2], row.cells[3]);
        assert_crc(name, image.rgba, image.width * image.height * 4, row.cells[6]);
        assert_crc(name, image.indices, image.width * image.height, row.cells[7]);
        weft_image_free(&image);
        loaded++;
    }
    (void)fclose(table);
    ck_assert(loaded == 161 && refused == 14);
}

/* The suite's 16-bit files hold the picture of rgb24.bmp, in five or six bits a channel. */
static void assert_near_true_colour(const WeftImage *image) {
    WeftImage exact;
    assert_ok(weft_image_load(data_path("inputs/bmp/rgb24.bmp").text, &exact));
    for (int i = 0; i < exact.width * exact.height * 4; i++) {
        if (abs(image->rgba[i] - exact.rgba[i]) > 5) ck_abort_msg("byte %d is too far off", i);
    }
    weft_image_free(&exact);
}

START_TEST(every_valid_bmp_matches) {
    FILE *table = open_table("bmp.tsv");
    int loaded = 0;
    for (Row row; read_row(table, &row);) {
        const char *name = row.cells[0];
        WeftImage image;
        const WeftStatus status = weft_image_load(data_path("inputs/bmp/%s", name).text, &image);
        assert_ok(status);
        assert_size(&image, row.cells[1], row.cells[2]);
        if (strstr(name, "rgb16")) {
            assert_near_true_colour(&image);
        } else {
            assert_crc(name, image.rgba, image.width * image.height * 4, row.cells[3]);
        }
        weft_image_free(&image);
        loaded++;
    }
    (void)fclose(table);
    ck_assert_int_eq(loaded, 27);
}

START_TEST(gifs_give_their_first_frame) {
    const char *const names[] = {"bgred", "dispose2", "dispose3"};
    const char *const pixels[] = {"\0\xff\0\xff\0\0\0\0", "\xff\0\0\xff\xff\0\0\xff",
                                  "\xff\0\0\xff\xff\0\0\xff"};
    WeftImage image;
    assert_ok(weft_image_load(data_path("inputs/expected/gif/%s.gif", names[_i]).text, &image));
    assert_size(&image, "2", "1");
    ck_assert_mem_eq(image.rgba, pixels[_i], 8);
    weft_image_free(&image);
}

START_TEST(reported_files_read_as_pillow_reads_them) {
    const char *const names[] = {"right_to_left.tga", "map_origin.tga", "os2.bmp"};
    const char *const pixels[] = {"\0\xff\0\xff\xff\0\0\xff", "\xff\0\0\xff\0\xff\0\xff",
                                  "\1\1\1\xff\xff\xff\xff\xff"};
    WeftImage image;
    assert_ok(weft_image_load(data_path("inputs/reports/%s", names[_i]).text, &image));
    assert_size(&image, "2", "1");
    ck_assert_mem_eq(image.rgba, pixels[_i], 8);
    weft_image_free(&image);
}

void add_tests(TCase *tests) {
    if (!have_test_data("PngSuite, BMP Suite and animated GIFs")) return;
    tcase_add_test(tests, valid_pngs_match_with_their_indices_and_corrupt_ones_are_refused);
    tcase_add_test(tests, every_valid_bmp_matches);
    tcase_add_loop_test(tests, reported_files_read_as_pillow_reads_them, 0, 3);
    tcase_add_loop_test(tests, gifs_give_their_first_frame, 0, 3);
}
