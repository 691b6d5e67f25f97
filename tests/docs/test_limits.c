/* Each row of the table in docs/limits.md: the limit itself is accepted, and one more is refused
 * with the status that the table gives. */
#include "tests/support/rig.h"

#include <stdlib.h>

static Rig rig;
static WeftSprite *dot;

static void set_up(void) {
    rig = make_rig(8, 8, NULL);
    dot = make_sprite(rig.cache, &(WeftColor){WEFT_WHITE}, 1, 1);
}

static void tear_down(void) {
    free_rig(&rig);
}

static WeftStatus status_of(const void *made) {
    return made ? WEFT_OK : weft_error_status();
}

static WeftStatus try_canvas(const WeftPixels *pixels, int threads) {
    WeftCanvas *canvas = weft_canvas_create(pixels, &(WeftCanvasOptions){.threads = threads});
    const WeftStatus status = status_of(canvas);
    weft_canvas_destroy(canvas);
    return status;
}

static WeftStatus try_image(int side) {
    const size_t size = 18 + (size_t)side;
    uint8_t *tga = calloc(size, 1);
    memcpy(tga, (uint8_t[18]){[2] = 3, [12] = (uint8_t)side, (uint8_t)(side >> 8), 1, 0, 8}, 18);
    const WeftStatus status = status_of(weft_sprite_from_memory(rig.cache, tga, size));
    free(tga);
    return status;
}

static WeftStatus try_sprite(int side) {
    WeftPixels pixels = make_pixels(1, side, WEFT_FORMAT_ARGB8888);
    const WeftStatus status = status_of(weft_sprite_from_pixels(rig.cache, &pixels));
    free_pixels(&pixels);
    return status;
}

static WeftStatus try_target(int side) {
    WeftPixels pixels = make_pixels(side, 1, WEFT_FORMAT_ARGB8888);
    const WeftStatus status = try_canvas(&pixels, 1);
    free_pixels(&pixels);
    return status;
}

static WeftStatus try_anchor(int distance) {
    return weft_sprite_set_anchor(dot, (WeftPoint){distance, -distance});
}

static WeftStatus try_cuts(int depth) {
    WeftSprite *cut = dot;
    for (int i = 0; cut && i < depth; i++) cut = weft_sprite_from_rect(cut, (WeftRect){0, 0, 1, 1});
    return status_of(cut);
}

static WeftStatus try_blur(int radius) {
    begin_clear(rig.canvas);
    weft_blur(rig.canvas, (WeftArea){0, 0, 8, 8}, (float)radius, WEFT_BLUR_AUTO);
    return weft_end(rig.canvas);
}

static WeftStatus try_threads(int threads) {
    return try_canvas(&rig.pixels, threads);
}

static WeftStatus try_text(float size, float outline) {
    WeftTextStyle style = weft_text_style(weft_font_builtin(rig.cache));
    style.size = size;
    style.outline_width = outline;
    begin_clear(rig.canvas);
    weft_draw_text(rig.canvas, &style, "a", 0, 0);
    weft_font_destroy(style.font);
    return weft_end(rig.canvas);
}

static WeftStatus try_text_size(int size) {
    return try_text((float)size, 0);
}

static WeftStatus try_text_outline(int width) {
    return try_text(10, (float)width);
}

/* With the two past each edge, the limit is 2048 by 2048, and one more is another column. */
static WeftStatus try_repeats(int count) {
    const int columns = (count + 2047) / 2048 - 4;
    WeftSprite *sprite = scattered_sprite(rig.cache, &(Random){1}, 2, 2);
    begin_clear(rig.canvas);
    weft_scale(rig.canvas, 1.0F / 1024, 1.0F / 1024);
    weft_draw_repeated(rig.canvas, sprite, (WeftArea){0, 0, (float)columns * 2, 2044 * 2},
                       (WeftVector){0});
    return weft_end(rig.canvas);
}

static WeftStatus try_stops(int count) {
    WeftStop *stops = calloc((size_t)count, sizeof *stops);
    begin_clear(rig.canvas);
    weft_set_radial_gradient(rig.canvas, &(WeftGradient){stops, .count = (size_t)count},
                             (WeftVector){0}, 9);
    free(stops);
    return weft_end(rig.canvas);
}

static WeftStatus try_clips(int count) {
    begin_clear(rig.canvas);
    for (int i = 0; i < count; i++) weft_clip_sprite(rig.canvas, dot, 0, 0);
    return weft_end(rig.canvas);
}

static WeftStatus try_groups(int count) {
    begin_clear(rig.canvas);
    for (int i = 0; i < count; i++) weft_begin_group(rig.canvas, 1, WEFT_BLEND_ALPHA);
    for (int i = 0; i < count; i++) weft_end_group(rig.canvas);
    return weft_end(rig.canvas);
}

typedef struct Row {
    const char *start; /* of its line in the table */
    int limit;
    WeftStatus status;
    WeftStatus (*attempt)(int value);
} Row;

static const Row rows[] = {
    {"| a side of an image", 16384, WEFT_ERROR_LIMIT, try_image},
    {"| a side of an image", 16384, WEFT_ERROR_LIMIT, try_sprite},
    {"| a side of an image", 16384, WEFT_ERROR_LIMIT, try_target},
    {"| an anchor's distance", 1048576, WEFT_ERROR_LIMIT, try_anchor},
    {"| sprites cut from", 32, WEFT_ERROR_LIMIT, try_cuts},
    {"| a blur's radius", 1024, WEFT_ERROR_LIMIT, try_blur},
    {"| visible repeats", 4194304, WEFT_ERROR_LIMIT, try_repeats},
    {"| stops of a gradient", 4096, WEFT_ERROR_LIMIT, try_stops},
    {"| path and sprite clips", 32, WEFT_ERROR_LIMIT, try_clips},
    {"| path and sprite clips", 32, WEFT_ERROR_LIMIT, try_groups},
    {"| threads of a canvas", 64, WEFT_ERROR_ARGUMENT, try_threads},
    {"| the size of text", 16384, WEFT_ERROR_ARGUMENT, try_text_size},
    {"| the size of text", 16384, WEFT_ERROR_ARGUMENT, try_text_outline},
};

static void assert_table_has(const Row *row) {
    WeftBytes page;
    assert_ok(weft_read_file("docs/limits.md", 1 << 20, &page));
    char *line = strstr((char *)page.data, row->start);
    ck_assert_msg(line, "no line starts with %s", row->start);
    line[strcspn(line, "\n")] = '\0';
    int limit = 0;
    for (const char *at = strstr(line, " | ") + 3; *at != ' '; at++) {
        if (*at != ',') limit = limit * 10 + (*at - '0');
    }
    ck_assert_int_eq(limit, row->limit);
    ck_assert(strstr(line, row->status == WEFT_ERROR_LIMIT ? "ERROR_LIMIT" : "ERROR_ARGUMENT"));
    weft_free(page.data);
}

START_TEST(each_limit_is_as_the_manual_says) {
    const Row *row = &rows[_i];
    assert_table_has(row);
    assert_ok(row->attempt(row->limit));
    ck_assert_int_eq(row->attempt(row->limit + 1), row->status);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, each_limit_is_as_the_manual_says, 0, LENGTH_OF(rows));
}
