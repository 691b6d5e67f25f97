/* The formats of small panels, against the formulas of docs/pixels.md. */
#include "tests/support/formulas.h"
#include "tests/support/rig.h"

#include <math.h>

enum {
    WIDTH = 1100, /* more than is converted at once */
    HEIGHT = 12,
    PITCH = WIDTH * 2 + 3
};

static const int formats[] = {WEFT_FORMAT_RGB565_SWAPPED,
                              WEFT_FORMAT_GREY8,
                              WEFT_FORMAT_ALPHA8,
                              WEFT_FORMAT_MONO1,
                              WEFT_FORMAT_MONO1_LOW_FIRST,
                              WEFT_FORMAT_MONO1 + 5,
                              WEFT_FORMAT_MONO1_LOW_FIRST + 7};

typedef struct Panel {
    WeftFormat format;
    uint8_t bytes[HEIGHT][PITCH];
} Panel;

static Panel random_panel(Random *random, int format) {
    Panel panel = {.format = (WeftFormat)format};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < PITCH; x++) panel.bytes[y][x] = (uint8_t)random_bits(random);
    }
    return panel;
}

static WeftPixels pixels_of(Panel *panel) {
    return (WeftPixels){panel->bytes, WIDTH, HEIGHT, PITCH, .format = panel->format};
}

static int mask_of(const Panel *panel, int x) {
    const int place = ((int)panel->format + x) % 8;
    return panel->format >= WEFT_FORMAT_MONO1_LOW_FIRST ? 1 << place : 0x80 >> place;
}

static int value_at(const Panel *panel, int x, int y) {
    const uint8_t *row = panel->bytes[y];
    if (panel->format == WEFT_FORMAT_RGB565_SWAPPED) return row[x + x] * 256 + row[x + x + 1];
    if (panel->format < WEFT_FORMAT_MONO1) return row[x];
    return (row[((int)panel->format % 8 + x) / 8] & mask_of(panel, x)) != 0;
}

static void set_value(Panel *panel, int x, int y, int value) {
    uint8_t *row = panel->bytes[y];
    if (panel->format == WEFT_FORMAT_RGB565_SWAPPED) {
        row[x + x] = (uint8_t)(value / 256);
        row[x + x + 1] = (uint8_t)value;
    } else if (panel->format < WEFT_FORMAT_MONO1) {
        row[x] = (uint8_t)value;
    } else if (value != value_at(panel, x, y)) {
        row[((int)panel->format % 8 + x) / 8] ^= (uint8_t)mask_of(panel, x);
    }
}

static int rescale(int value, int from, int to) {
    return (int)lround((double)value * to / from);
}

static int packed(WeftFormat format, uint32_t pixel) {
    const int blue = channel_at(pixel, 0);
    const int green = channel_at(pixel, 1);
    const int red = channel_at(pixel, 2);
    const int grey = (77 * red + 150 * green + 29 * blue + 128) / 256;
    switch (format) {
    case WEFT_FORMAT_RGB565_SWAPPED:
        return rescale(red, 255, 31) << 11 | rescale(green, 255, 63) << 5 | rescale(blue, 255, 31);
    case WEFT_FORMAT_GREY8: return grey;
    case WEFT_FORMAT_ALPHA8: return channel_at(pixel, 3);
    default: return grey >= 128;
    }
}

static uint32_t unpacked(WeftFormat format, int value) {
    switch (format) {
    case WEFT_FORMAT_RGB565_SWAPPED:
        return join_channels((int[]){rescale(value & 31, 31, 255),
                                     rescale(value >> 5 & 63, 63, 255),
                                     rescale(value >> 11, 31, 255), 255});
    case WEFT_FORMAT_GREY8: return join_channels((int[]){value, value, value, 255});
    case WEFT_FORMAT_ALPHA8: return join_channels((int[]){value, value, value, value});
    default: return value ? WEFT_WHITE : WEFT_BLACK;
    }
}

static WeftPixels unpack_all(const Panel *panel) {
    const WeftPixels wide = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        ((uint32_t *)wide.data)[i] = unpacked(panel->format, value_at(panel, i % WIDTH, i / WIDTH));
    }
    return wide;
}

static void pack_rect(Panel *panel, const WeftPixels *wide, WeftRect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            set_value(panel, x, y, packed(panel->format, pixel_at(wide, x, y)));
        }
    }
}

/* Compares the padding and the unused bits too. */
static void assert_same_panels(const Panel *actual, const Panel *expected) {
    for (int i = 0; i < HEIGHT * PITCH; i++) {
        const int is = actual->bytes[i / PITCH][i % PITCH];
        const int wanted = expected->bytes[i / PITCH][i % PITCH];
        if (is == wanted) continue;
        ck_abort_msg("byte %d of row %d is %02x, not %02x", i % PITCH, i / PITCH, is, wanted);
    }
}

static WeftPixels random_frame(Random *random, int width, int height) {
    const WeftPixels frame = make_pixels(width, height, WEFT_FORMAT_XRGB8888);
    for (int i = 0; i < width * height; i++) {
        ((uint32_t *)frame.data)[i] = random_bits(random) | WEFT_BLACK;
    }
    return frame;
}

static const WeftRect ALL = {0, 0, WIDTH, HEIGHT};

START_TEST(the_bytes_are_those_that_panels_take) {
    static const struct {
        int format;
        uint8_t bytes[6];
    } cases[] = {{WEFT_FORMAT_RGB565_SWAPPED, {0xff, 0xff, 0x07, 0xe0, 0x80, 0x00}},
                 {WEFT_FORMAT_GREY8, {255, 149, 39}},
                 {WEFT_FORMAT_ALPHA8, {255, 255, 128}},
                 {WEFT_FORMAT_MONO1, {0xc0}},
                 {WEFT_FORMAT_MONO1_LOW_FIRST, {0x03}},
                 {WEFT_FORMAT_MONO1 + 7, {0x01, 0x80}}};
    uint32_t colors[] = {WEFT_WHITE, 0xff00ff00, 0x80800000};
    const WeftPixels source = {colors, 3, 1, sizeof colors, .format = WEFT_FORMAT_ARGB8888};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint8_t bytes[6] = {0};
        const WeftPixels target = {bytes, 3, 1, 6, .format = (WeftFormat)cases[i].format};
        assert_ok(weft_pixels_convert(&target, &source));
        ck_assert_mem_eq(bytes, cases[i].bytes, sizeof bytes);
    }
}

static void draw_shapes(const WeftPixels *target, const char *blitter, WeftRect clip) {
    WeftCanvas *canvas = weft_canvas_create(target, &(WeftCanvasOptions){.blitter = blitter});
    assert_ok(weft_begin(canvas));
    weft_clip(canvas,
              (WeftArea){(float)clip.x, (float)clip.y, (float)clip.width, (float)clip.height});
    for (int i = 0; i < 40; i++) {
        weft_fill_rect(canvas, (WeftArea){(float)i * 27.5F, (float)(i % 7), 61, 6.25F},
                       (uint32_t)i * 0x9e3779b9U);
    }
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
}

START_TEST(a_canvas_unpacks_draws_and_packs_within_its_clip) {
    Random random = {1};
    for (int i = 0; test_blitter(i); i++) {
        Panel panel = random_panel(&random, formats[_i]);
        Panel expected = panel;
        const WeftRect clip = {random_int(&random, 0, 17), 1, random_int(&random, 1040, 1080), 9};
        WeftPixels wide = unpack_all(&panel);
        draw_shapes(&wide, "simple", clip);
        pack_rect(&expected, &wide, clip);
        const WeftPixels target = pixels_of(&panel);
        draw_shapes(&target, test_blitter(i)->name, clip);
        assert_same_panels(&panel, &expected);
        free_pixels(&wide);
    }
}

START_TEST(a_sprite_is_made_from_a_panel) {
    Panel panel = random_panel(&(Random){2}, formats[_i]);
    const WeftPixels source = pixels_of(&panel);
    WeftPixels expected = unpack_all(&panel);
    WeftPixels actual = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_ARGB8888);
    WeftSpriteCache *cache = weft_cache_create(NULL);
    assert_ok(weft_sprite_read(weft_sprite_from_pixels(cache, &source), &actual));
    assert_same_pixels(&actual, &expected, "the sprite");
    weft_cache_destroy(cache);
    free_pixels(&actual);
    free_pixels(&expected);
}

START_TEST(a_narrowed_region_copies_onto_itself_from_any_bit) {
    Random random = {3};
    for (int round = 0; round < 20; round++) {
        Panel panel = random_panel(&random, formats[_i]);
        const Panel before = panel;
        Panel expected = panel;
        const WeftPixels pixels = pixels_of(&panel);
        const WeftDrawPixelInfo whole = region_on(&pixels, test_blitter(0));
        const WeftRect from = {random_int(&random, 0, 20), 1, random_int(&random, 1, 1070), 8};
        const WeftRect to = {random_int(&random, 0, 20), round % 3, from.width, from.height};
        WeftDrawPixelInfo inner;
        ck_assert(weft_region_narrow(&whole, to, &inner));
        assert_ok(weft_region_copy(&inner, 0, 0, &whole, from));
        for (int y = 0; y < to.height; y++) {
            for (int x = 0; x < to.width; x++) {
                set_value(&expected, to.x + x, to.y + y, value_at(&before, from.x + x, from.y + y));
            }
        }
        assert_same_panels(&panel, &expected);
    }
}

START_TEST(presenting_equals_packing_a_32_bit_screen) {
    Random random = {4};
    WeftPresenter *presenter = weft_presenter_create(NULL);
    for (int round = 0; round < 8; round++) {
        Panel panel = random_panel(&random, formats[_i]);
        Panel expected = panel;
        WeftPixels frame = random_frame(&random, 361, 4);
        WeftPixels wide = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_XRGB8888);
        const WeftView view = {.quarter_turns = round & 2, .border = 0xc0c0ff};
        const WeftRect part = {random_int(&random, 0, 9), 1, random_int(&random, 1, 350), 2};
        const WeftPixels screen = pixels_of(&panel);
        WeftMapping mapping;
        assert_ok(weft_view_map(&view, &screen, &frame, &mapping));
        assert_ok(weft_presenter_set_filter(presenter,
                                            round & 4 ? weft_screen_filter_find("crt") : NULL));
        assert_ok(weft_present(presenter, &wide, &frame, &view, NULL));
        assert_ok(weft_present(presenter, &screen, &frame, &view, round & 1 ? &part : NULL));
        pack_rect(&expected, &wide,
                  round & 1 ? weft_presenter_to_screen(presenter, &mapping, part) : ALL);
        assert_same_panels(&panel, &expected);
        free_pixels(&frame);
        free_pixels(&wide);
    }
    weft_presenter_destroy(presenter);
}

START_TEST(one_bit_is_dithered_by_the_place_on_the_screen) {
    static const int ranks[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    uint32_t greys[256];
    for (uint32_t grey = 0; grey < 256; grey++) greys[grey] = grey * 0x010101U;
    const WeftPixels frame = {greys, 256, 1, sizeof greys, .format = WEFT_FORMAT_XRGB8888};
    for (int i = 0; test_blitter(i); i++) {
        Panel panel = random_panel(&(Random){5}, WEFT_FORMAT_MONO1 + _i);
        Panel expected = panel;
        const WeftPixels screen = pixels_of(&panel);
        const WeftRect shown = {38, 4, 1024, 4};
        for (int y = shown.y; y < shown.y + shown.height; y++) {
            for (int x = shown.x; x < shown.x + shown.width; x++) {
                const int grey = (x - shown.x) / 4;
                set_value(&expected, x, y,
                          grey / 255.0 + (2 * ranks[y % 4][x % 4] + 1) / 32.0 >= 1);
            }
        }
        WeftPresenter *presenter =
            weft_presenter_create(&(WeftPresenterOptions){.blitter = test_blitter(i)->name});
        assert_ok(weft_present(presenter, &screen, &frame, &(WeftView){.dither = true},
                               &(WeftRect){0, 0, 256, 1}));
        assert_same_panels(&panel, &expected);
        weft_presenter_destroy(presenter);
    }
}

START_TEST(a_short_pitch_and_a_number_between_formats_are_refused) {
    uint8_t bytes[4] = {0};
    WeftPixels pixels = {bytes, 16, 1, 2, .format = WEFT_FORMAT_MONO1};
    WeftDrawPixelInfo region;
    assert_ok(weft_region_init(&region, &pixels));
    pixels.format++;
    ck_assert_int_eq(weft_region_init(&region, &pixels), WEFT_ERROR_ARGUMENT);
    assert_error_has("a pitch of 2 bytes is less than a row's 3");
    const int numbers[] = {WEFT_FORMAT_ALPHA8 + 1, WEFT_FORMAT_MONO1 - 1,
                           WEFT_FORMAT_MONO1_LOW_FIRST + 8};
    for (int i = 0; i < 3; i++) {
        pixels.format = (WeftFormat)numbers[i];
        ck_assert_int_eq(weft_region_init(&region, &pixels), WEFT_ERROR_ARGUMENT);
        assert_error_has("is not a pixel format");
    }
}

void add_tests(TCase *tests) {
    const int count = sizeof formats / sizeof *formats;
    tcase_add_test(tests, the_bytes_are_those_that_panels_take);
    tcase_add_loop_test(tests, a_canvas_unpacks_draws_and_packs_within_its_clip, 0, count);
    tcase_add_loop_test(tests, a_sprite_is_made_from_a_panel, 0, count);
    tcase_add_loop_test(tests, a_narrowed_region_copies_onto_itself_from_any_bit, 0, count);
    tcase_add_loop_test(tests, presenting_equals_packing_a_32_bit_screen, 0, count);
    tcase_add_loop_test(tests, one_bit_is_dithered_by_the_place_on_the_screen, 0, 8);
    tcase_add_test(tests, a_short_pitch_and_a_number_between_formats_are_refused);
}
