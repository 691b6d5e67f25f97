/* Reading scene files. Tests run in the project's root folder. */
#include "bench/renderers/renderer.h"
#include "bench/scenes/catalog.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>

#define SAMPLES "tests/bench/samples/"

/* The atlas is red, green and half white, over blue, nothing and half black. */
START_TEST(a_scene_of_version_1_draws_as_it_always_did) {
    static const uint32_t expected[3][4] = {{0xffff0000, 0xff80ff80, 0xff204060, 0xff204060},
                                            {0xff0000ff, 0xff102030, 0xff204060, 0xff204060},
                                            {0xff00ff00, 0xff204060, 0xff204060, 0xffff0000}};
    Scene scene = {0};
    assert_ok(bench_scene_read(&scene, SAMPLES "scene-v1.json"));
    ck_assert_int_eq(scene.width, 4);
    ck_assert_int_eq(scene.height, 3);
    Job job = {&scene, make_pixels(4, 3, WEFT_FORMAT_XRGB8888), .threads = 1,
               .blitter = weft_blitter_find(NULL)};
    void *state = bench_allocate(1, bench_weft.state_size);
    assert_ok(bench_weft.open(state, &job));
    assert_ok(bench_weft.draw(state, &job, 0));
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 4; x++) assert_pixel(pixel_at(&job.target, x, y), expected[y][x]);
    }
    bench_weft.close(state, &job);
    free(state);
    free_pixels(&job.target);
    bench_scene_free(&scene);
}
END_TEST

static WeftStatus read_text(Scene *scene, const char *text) {
    WeftBytes atlas;
    assert_ok(weft_read_file(SAMPLES "atlas.png", 1000, &atlas));
    write_scratch("atlas.png", atlas.data, atlas.size);
    weft_free(atlas.data);
    return bench_scene_read(scene, write_scratch("frame.json", text, strlen(text)).text);
}

#define TARGET "{\"size\": [4, 3], \"clear\": \"#204060\""
#define ATLAS TARGET ", \"atlas\": \"atlas.png\""
#define SPRITES ATLAS ", \"sprites\": [[0, 0, 3, 2]]"

static const char *const readable[] = {
    SPRITES ", \"draws\": [[0, 10, -2]]}",
    "\xef\xbb\xbf" SPRITES ",\r\n\"draws\": [[0, 10, -2]]}\r\n",
    SPRITES ", \"draws\": [[0.0, 1e1, -2.0]], \"comment\": \"members that are not ours\"}",
    TARGET
    ", \"atlas\": \".\\\\atlas.png\", \"sprites\": [[0, 0, 3, 2]], \"draws\": [[0, 10, -2]]}",
};

START_TEST(a_file_reads_the_same_however_it_was_saved) {
    Scene scene = {0};
    assert_ok(read_text(&scene, readable[_i]));
    ck_assert_int_eq(scene.draw_count, 1);
    ck_assert_int_eq(scene.draws[0].x, 10);
    ck_assert_int_eq(scene.draws[0].y, -2);
    assert_pixel(scene.art[0].colors[2], 0x80ffffff);
    bench_scene_free(&scene);
}
END_TEST

static const struct {
    const char *text, *cause;
} broken[] = {
    {"", "line 1, column 1"},
    {"{\n  \"size\": [4, 3,]\n}", "line 2, column 17"},
    {"[]", "not a JSON object"},
    {"{\"version\": 2}", "\"version\" must be 1"},
    {"{\"size\": [4]}", "\"size\""},
    {"{\"size\": [4, 16385]}", "from 1 to 16384"},
    {"{\"size\": [4, 3], \"clear\": \"sky\"}", "\"clear\""},
    {TARGET "}", "\"atlas\""},
    {TARGET ", \"atlas\": \"absent.png\"}", "absent.png"},
    {ATLAS "}", "\"sprites\""},
    {ATLAS ", \"sprites\": [[0, 0, 1, 1], [1, 0, 3, 2]]}", "sprites[1]"},
    {ATLAS ", \"sprites\": [[0, 0, 0, 2]]}", "within the 3x2 atlas"},
    {SPRITES "}", "\"draws\""},
    {SPRITES ", \"draws\": [[0, 0, 0], [1, 0, 0]]}", "draws[1] names sprite 1"},
    {SPRITES ", \"draws\": [[0, 0.5, 0]]}", "draws[0]"},
    {SPRITES ", \"draws\": [[0, 1e99, 0]]}", "draws[0]"},
    {SPRITES ", \"draws\": [[0, \"1\", 0]]}", "draws[0]"},
};

START_TEST(a_broken_file_is_refused_with_its_name_and_the_cause) {
    Scene scene = {0};
    ck_assert_int_ne(read_text(&scene, broken[_i].text), WEFT_OK);
    assert_error_has("frame.json");
    assert_error_has(broken[_i].cause);
    bench_scene_free(&scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_scene_of_version_1_draws_as_it_always_did);
    tcase_add_loop_test(tests, a_file_reads_the_same_however_it_was_saved, 0, COUNT_OF(readable));
    tcase_add_loop_test(tests, a_broken_file_is_refused_with_its_name_and_the_cause, 0,
                        COUNT_OF(broken));
}
