/* The records here are written as words, from docs/recordings.md. */
#include "bench/recordings/sdl_backend.h"
#include "src/recording/player.h"
#include "src/recording/summary.h"
#include "src/recording/writer.h"
#include "tests/support/allocations.h"
#include "tests/support/test.h"

#include <math.h>

enum {
    IMAGE = 1,
    SCREEN,
    TEXTURE,
    UPLOAD,
    DESTROY,
    TARGET,
    CLIP,
    CLEAR,
    FILL,
    COPY,
    MESH,
    READ,
    PRESENT
};

/* The bits of floats. */
#define ONE 0x3f800000U
#define TWO 0x40000000U
#define FOUR 0x40800000U
#define MINUS 0x80000000U
#define NOT_A_NUMBER 0x7fc00000U
#define HUGE_FLOAT 0x7f000000U

#define RED 0xffff0000U
#define GREEN 0xff00ff00U
#define BLUE 0xff0000ffU
#define WHITE 0xffffffffU
#define BLACK 0xff000000U

typedef struct Words {
    const uint32_t *data;
    size_t size; /* in bytes */
} Words;

#define WORDS(...)                                                                                 \
    {                                                                                              \
        (const uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]) {                                      \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define START SCREEN, 4, 2, 0, TARGET, 0
#define PLAIN(texture) texture, WHITE, 0, 0

// clang-format off
static const Words two_frames = WORDS(
    IMAGE, 4, 2, BLUE, BLUE, BLUE, BLUE, BLUE, BLUE, BLUE, BLUE,
    IMAGE, 2, 1, RED, GREEN,
    SCREEN, 4, 2, 1,
    TEXTURE, 2, 1, 4, 2,
    TARGET, 0,
    COPY, PLAIN(1), 0, 0, 2, 1, TWO, 0, MINUS | TWO, ONE, 0, 0, 0, 0,
    PRESENT,

    IMAGE, 1, 1, WHITE,
    UPLOAD, 1, 1, 0, 3,
    TEXTURE, 2, 1, 3, 0,
    TARGET, 2,
    CLEAR, GREEN,
    CLIP, 1, 0, 1, 1,
    COPY, PLAIN(1), 0, 0, 2, 1, 0, 0, TWO, ONE, 0, 0, 0, 0,
    READ, 0, 0, 2, 1,
    TARGET, 0,
    COPY, PLAIN(2), 0, 0, 2, 1, 0, ONE, TWO, ONE, 0, 0, 0, 0,
    DESTROY, 1,
    FILL, 0, RED, 2, 0, 1, TWO, 0, ONE, ONE,
    CLIP, 2, 1, 2, 1,
    MESH, PLAIN(0), 3, 3, TWO, 0, BLACK, 0, 0, TWO, FOUR, BLACK, 0, 0, FOUR, 0, BLACK, 0, 0, 0, 1, 2,
    PRESENT);

static const uint32_t pictures[2][8] = {
    {GREEN, RED, BLUE, BLUE, BLUE, BLUE, BLUE, BLUE},
    {GREEN, RED, RED | BLUE, BLUE, GREEN, WHITE, BLACK, BLUE}};
// clang-format on

static Recording *from_words(Words words) {
    WeftBytes file = {0};
    Recording *recording = NULL;
    if (recording_append(&file, words.data, words.size) == WEFT_OK) {
        recording = recording_from_file(file);
    }
    weft_free(file.data);
    return recording;
}

static void assert_plays_two_frames(Player *player) {
    assert_made(player);
    WeftPixels picture = make_pixels(4, 2, WEFT_FORMAT_ARGB8888);
    for (int pass = 0; pass < 2; pass++) {
        for (int frame = 0; frame < 2; frame++) {
            assert_ok(player_draw_frame(player));
            assert_ok(player_read_screen(player, &picture));
            for (int i = 0; i < 8; i++) {
                assert_pixel(pixel_at(&picture, i % 4, i / 4), pictures[frame][i]);
            }
        }
        assert_ok(player_rewind(player));
    }
    free_pixels(&picture);
    player_destroy(player);
}

START_TEST(each_record_does_what_the_manual_says_on_weft_and_on_sdl_also_after_rewinding) {
    Recording *recording = from_words(two_frames);
    assert_made(recording);
    WeftPixels screen = make_pixels(4, 2, WEFT_FORMAT_XRGB8888);
    assert_plays_two_frames(
        player_create_on_pixels(recording, &screen, (WeftCanvasOptions){.track_damage = true}));
    assert_plays_two_frames(player_create(recording, bench_software_backend(&screen)));
    free_pixels(&screen);
    recording_destroy(recording);
}

START_TEST(the_summary_counts_each_frame) {
    Recording *recording = from_words(two_frames);
    const Summary summary = recording_summary(recording);
    ck_assert_double_eq(summary.mean[COUNT_COPIES], 1.5);
    ck_assert_double_eq(summary.most[COUNT_COPIES], 2);
    ck_assert_double_eq(summary.mean[COUNT_FLIPPED], 0.5);
    ck_assert_double_eq(summary.most[COUNT_SCALED], 0);
    ck_assert_double_eq(summary.most[COUNT_TARGET_CHANGES], 2);
    ck_assert_double_eq(summary.mean[COUNT_NEW_TEXTURES], 0.5);
    /* The clear, a clipped copy, a copy, the fill, and a quarter of the triangle. */
    ck_assert_double_eq(summary.most[COUNT_OVERDRAW], (2 + 1 + 2 + 1 + 1) / 8.0);
    recording_destroy(recording);
}

typedef struct Refusal {
    const char *cause;
    Words words;
} Refusal;

static const Refusal refusals[] = {
    {"frame 2 of the recording: no record is of kind 14", WORDS(START, PRESENT, 14)},
    {"kind 0", WORDS(0)},
    {"whole frame", WORDS(START, PRESENT, CLEAR, 0)},
    {"past the end", WORDS(SCREEN, 4, 2)},
    {"past the end", WORDS(IMAGE, 2, 2, RED)},
    {"past the end", WORDS(START, FILL, PLAIN(0), 0x10000000, PRESENT)},
    {"past the end", WORDS(START, MESH, PLAIN(0), 0xffffffff, 0xffffffff, PRESENT)},
    {"0x1,", WORDS(IMAGE, 0, 1)},
    {"-1x-1,", WORDS(IMAGE, 0xffffffff, 0xffffffff)},
    {"from 1 to 16384", WORDS(SCREEN, 16385, 1, 0)},
    {"second screen", WORDS(START, START)},
    {"before its record", WORDS(PRESENT)},
    {"before its record", WORDS(TARGET, 0)},
    {"no image 1", WORDS(SCREEN, 1, 1, 1)},
    {"another size", WORDS(IMAGE, 1, 1, RED, TEXTURE, 2, 1, 0, 1)},
    {"unknown flags", WORDS(TEXTURE, 1, 1, 8, 0)},
    {"no image 0", WORDS(TEXTURE, 1, 1, 0, 0, UPLOAD, 1, 0, 0, 0)},
    {"leaves its texture",
     WORDS(IMAGE, 1, 1, RED, TEXTURE, 1, 1, 0, 0, UPLOAD, 1, 0x7fffffff, 0, 1)},
    {"no texture 1", WORDS(TEXTURE, 1, 1, 0, 0, DESTROY, 1, DESTROY, 1)},
    {"lacks the flag", WORDS(TEXTURE, 1, 1, 0, 0, TARGET, 1)},
    {"no target", WORDS(SCREEN, 1, 1, 0, CLEAR, 0)},
    {"no target", WORDS(TEXTURE, 1, 1, 2, 0, TARGET, 1, DESTROY, 1, CLEAR, 0)},
    {"clip leaves", WORDS(START, CLIP, 1, 0, 4, 1)},
    {"read is no part", WORDS(START, READ, 0, 0, 0, 1)},
    {"blend mode 0x3", WORDS(START, FILL, 0, RED, 3, 0, 0)},
    {"unknown filter", WORDS(START, FILL, 0, RED, 0, 2, 0)},
    {"negative side", WORDS(START, FILL, PLAIN(0), 1, 0, 0, MINUS | ONE, ONE)},
    {"fill has a texture", WORDS(START, TEXTURE, 1, 1, 0, 0, FILL, PLAIN(1), 0)},
    {"no texture 0", WORDS(START, COPY, PLAIN(0), 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0)},
    {"source is no part",
     WORDS(START, TEXTURE, 1, 1, 0, 0, COPY, PLAIN(1), 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0)},
    {"no vertex 1", WORDS(START, MESH, PLAIN(0), 1, 3, 0, 0, 0, 0, 0, 0, 1, 0)},
    {"whole triangles", WORDS(START, MESH, PLAIN(0), 1, 1, 0, 0, 0, 0, 0, 0)},
    {"has a tint", WORDS(START, MESH, 0, RED, 0, 0, 1, 3, 0, 0, 0, 0, 0, 0, 0, 0)},
    {"limit of 268435456 pixels", WORDS(START, TEXTURE, 16384, 16384, 0, 0)},
    {"limit of 268435456 pixels",
     WORDS(TEXTURE, 16384, 16384, 0, 0, DESTROY, 1, TEXTURE, 1, 1, 4, 0)},
};

START_TEST(a_record_that_breaks_a_rule_is_refused_with_the_cause) {
    ck_assert_ptr_null(from_words(refusals[_i].words));
    assert_error_has(refusals[_i].cause);
}

/* In two parts, as a file that was saved twice has. */
static WeftBytes make_file(void) {
    static const uint32_t third_frame[] = {CLEAR, RED, PRESENT};
    WeftBytes file = {0};
    assert_ok(recording_append(&file, two_frames.data, two_frames.size));
    assert_ok(recording_append(&file, third_frame, sizeof third_frame));
    return file;
}

START_TEST(a_file_cut_anywhere_is_refused_as_cut_short) {
    const WeftBytes file = make_file();
    for (size_t size = 8; size < file.size; size++) {
        ck_assert_ptr_null(recording_from_file((WeftBytes){file.data, size}));
        assert_error_has("cut short");
    }
    weft_free(file.data);
}

START_TEST(no_flipped_bit_changes_the_records_unnoticed) {
    const WeftBytes file = make_file();
    Recording *good = recording_from_file(file);
    ck_assert_int_eq(good->inventory.frame_count, 3);
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        Recording *read = recording_from_file(file);
        if (read) ck_assert_uint_eq(read->records.size, good->records.size);
        if (read) ck_assert_mem_eq(read->records.data, good->records.data, good->records.size);
        recording_destroy(read);
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    file.data[file.size - 1] ^= 1;
    ck_assert_ptr_null(recording_from_file(file));
    assert_error_has("damaged");
    recording_destroy(good);
    weft_free(file.data);
}

START_TEST(the_header_has_the_signature_the_version_and_the_size) {
    const WeftBytes file = make_file();
    ck_assert_mem_eq(file.data, "WEFT-REC\1\0\0\0", 12);
    file.data[15] = 0x40;
    ck_assert_ptr_null(recording_from_file(file));
    ck_assert_int_eq(weft_error_status(), WEFT_ERROR_LIMIT);
    file.data[8] = 2;
    ck_assert_ptr_null(recording_from_file(file));
    assert_error_has("version 2");
    weft_free(file.data);
}

START_TEST(the_writer_stops_at_the_limit_of_frames) {
    RecordWriter writer = {0};
    writer_add(&writer, &(Record){RECORD_SCREEN, .screen = {1, 1, NO_IMAGE}});
    for (int i = 0; i <= 100000; i++) writer_add(&writer, &(Record){.kind = RECORD_PRESENT});
    ck_assert_str_eq(writer.message, "over the limit of 100000 frames");
    Recording *recording = from_words((Words){(const void *)writer.bytes, writer.size});
    assert_made(recording);
    ck_assert_int_eq(recording->inventory.frame_count, 100000);
    recording_destroy(recording);
    writer_free(&writer);
}

START_TEST(equal_pixels_of_one_shape_get_one_image) {
    RecordWriter writer = {0};
    for (uint32_t i = 0; i < 400; i++) {
        const uint32_t pixels[] = {RED, i % 100};
        const ImageRecord size = i < 300 ? (ImageRecord){2, 1} : (ImageRecord){1, 2};
        ck_assert_uint_eq(writer_add_image(&writer, size, pixels), i % 100 + (i < 300 ? 1 : 101));
    }
    ck_assert_uint_eq(writer.size, 200 * sizeof(uint32_t[5]));
    writer_free(&writer);
}

/* A program may pass any floats, and the recorder keeps them. */
START_TEST(wild_coordinates_fail_no_renderer) {
    const uint32_t wild = (uint32_t[]){NOT_A_NUMBER, HUGE_FLOAT, 0x7f800000}[_i];
    // clang-format off
    Recording *recording = from_words((Words)WORDS(START, TEXTURE, 1, 1, 0, 0,
        FILL, PLAIN(0), 2, wild, 0, ONE, ONE, 0, 0, wild, wild,
        COPY, PLAIN(1), 0, 0, 1, 1, 0, 0, wild, wild, 0, 0, 0, 0,
        COPY, PLAIN(1), 0, 0, 1, 1, 0, 0, ONE, ONE, ONE, wild, 0, ONE,
        COPY, PLAIN(1), 0, 0, 1, 1, 0, 0, ONE, ONE, ONE, 0, 0, wild,
        COPY, PLAIN(1), 0, 0, 1, 1, 0, 0, ONE, ONE, wild, 0, 0, ONE,
        MESH, PLAIN(1), 3, 3, wild, 0, RED, 0, 0, 0, ONE, RED, wild, 0, ONE, ONE, RED, 0, 0, 0, 1, 2,
        PRESENT));
    // clang-format on
    assert_made(recording);
    ck_assert(isfinite(recording_summary(recording).mean[COUNT_OVERDRAW]));
    WeftPixels screen = make_pixels(4, 2, WEFT_FORMAT_XRGB8888);
    assert_ok(recording_draw(recording, 1, &screen, (WeftCanvasOptions){0}));
    Player *player = player_create(recording, bench_software_backend(&screen));
    assert_ok(player_draw_frame(player));
    player_destroy(player);
    free_pixels(&screen);
    recording_destroy(recording);
}

static WeftStatus read_and_play(const void *user) {
    Recording *recording = from_words(*(const Words *)user);
    if (!recording) return weft_error_status();
    uint32_t data[8];
    const WeftPixels screen = {data, 4, 2, .pitch = 16};
    const WeftStatus status =
        recording_draw(recording, 2, &screen, (WeftCanvasOptions){.threads = 1});
    recording_destroy(recording);
    return status;
}

START_TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    fail_each_allocation(read_and_play, &two_frames);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests,
                   each_record_does_what_the_manual_says_on_weft_and_on_sdl_also_after_rewinding);
    tcase_add_test(tests, the_summary_counts_each_frame);
    tcase_add_loop_test(tests, a_record_that_breaks_a_rule_is_refused_with_the_cause, 0,
                        SDL_arraysize(refusals));
    tcase_add_test(tests, a_file_cut_anywhere_is_refused_as_cut_short);
    tcase_add_test(tests, no_flipped_bit_changes_the_records_unnoticed);
    tcase_add_test(tests, the_header_has_the_signature_the_version_and_the_size);
    tcase_add_test(tests, the_writer_stops_at_the_limit_of_frames);
    tcase_add_test(tests, equal_pixels_of_one_shape_get_one_image);
    tcase_add_loop_test(tests, wild_coordinates_fail_no_renderer, 0, 3);
    tcase_add_test(tests, running_out_of_memory_is_reported_and_leaks_nothing);
}
