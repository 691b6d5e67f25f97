/* Targets of every format and pitch. */
#include "tests/support/formulas.h"
#include "tests/support/rig.h"

#include <math.h>

enum {
    WIDTH = 37,
    HEIGHT = 40,
    ROOM = (WIDTH * 4 + 7) * HEIGHT + 1
};

typedef struct Format {
    WeftFormat format;
    WeftLayout layout;
} Format;

static const Format formats[] = {
    {WEFT_FORMAT_XRGB8888, {4, 0xff0000, 0xff00, 0xff, 0}},
    {WEFT_FORMAT_ARGB8888, {4, 0xff0000, 0xff00, 0xff, 0xff000000}},
    {WEFT_FORMAT_RGBA32, {4, 0xff, 0xff00, 0xff0000, 0xff000000}},
    {WEFT_FORMAT_RGB24, {3, 0xff, 0xff00, 0xff0000, 0}},
    {WEFT_FORMAT_BGR24, {3, 0xff0000, 0xff00, 0xff, 0}},
    {WEFT_FORMAT_RGB565, {2, 0xf800, 0x7e0, 0x1f, 0}},
    {WEFT_FORMAT_CUSTOM, {1, 0xe0, 0x1c, 0x3, 0}},
    {WEFT_FORMAT_CUSTOM, {2, 0x7c00, 0x3e0, 0x1f, 0}},
    {WEFT_FORMAT_CUSTOM, {2, 0xf000, 0xf00, 0xf0, 0xf}},
    {WEFT_FORMAT_CUSTOM, {4, 0xff00, 0xff0000, 0xff000000, 0}},
    {WEFT_FORMAT_CUSTOM, {4, 0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}},
};

static uint32_t mask_of(const WeftLayout *layout, int channel) {
    return (const uint32_t[]){layout->blue, layout->green, layout->red, layout->alpha}[channel];
}

static uint32_t unpacked(const WeftLayout *layout, uint32_t bits) {
    int channels[4];
    for (int c = 0; c < 4; c++) {
        const uint32_t mask = mask_of(layout, c);
        channels[c] = mask ? (int)lround((bits & mask) * 255.0 / mask) : 255;
    }
    return join_channels(channels);
}

static uint32_t packed(const WeftLayout *layout, uint32_t pixel) {
    uint32_t bits = UINT32_MAX >> (32 - 8 * layout->bytes);
    for (int c = 0; c < 4; c++) {
        const uint32_t mask = mask_of(layout, c);
        const uint32_t unit = mask & (0 - mask);
        if (mask == 0) continue;
        const long level = lround(channel_at(pixel, c) / 255.0 * mask / unit);
        bits = (bits & ~mask) | (uint32_t)level * unit;
    }
    return bits;
}

static uint8_t *address_of(const WeftPixels *pixels, int x, int y) {
    return (uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch +
           (ptrdiff_t)x * pixels->layout->bytes;
}

static uint32_t bits_at(const WeftPixels *pixels, int x, int y) {
    uint32_t bits = 0;
    memcpy(&bits, address_of(pixels, x, y), (size_t)pixels->layout->bytes);
    return bits;
}

static void put_bits(const WeftPixels *pixels, int x, int y, uint32_t bits) {
    memcpy(address_of(pixels, x, y), &bits, (size_t)pixels->layout->bytes);
}

START_TEST(conversions_round_to_the_nearest_level) {
    const WeftLayout *layout = &formats[_i].layout;
    uint32_t wide[1024];
    uint32_t narrow[1024];
    const WeftPixels argb = {wide, 1024, 1, sizeof wide, .format = WEFT_FORMAT_ARGB8888};
    const WeftPixels other = {narrow, 1024, 1, sizeof narrow, formats[_i].format, .layout = layout};
    for (uint32_t x = 0; x < 1024; x++) wide[x] = (x & 255) * 0x01010101U ^ 0x00553300U;
    assert_ok(weft_pixels_convert(&other, &argb));
    for (int x = 0; x < 1024; x++) assert_pixel(bits_at(&other, x, 0), packed(layout, wide[x]));

    for (uint32_t x = 0; x < 1024; x++) {
        uint32_t bits = 0;
        for (int c = 0; c < 4; c++) {
            const uint32_t mask = mask_of(layout, c);
            bits |= (x + (uint32_t)c) * (mask & (0 - mask)) & mask;
        }
        put_bits(&other, (int)x, 0, bits);
    }
    assert_ok(weft_pixels_convert(&argb, &other));
    for (int x = 0; x < 1024; x++) assert_pixel(wide[x], unpacked(layout, bits_at(&other, x, 0)));
}

/* Rows from an odd address, with padding between them; bottom-up if `padding` is negative. */
static WeftPixels rows_in(uint8_t *room, const Format *format, int padding) {
    const int row = WIDTH * format->layout.bytes;
    const int pitch = padding < 0 ? padding - row : padding + row;
    uint8_t *first = room + 1 + (padding < 0 ? -pitch * (HEIGHT - 1) : 0);
    return (WeftPixels){first, WIDTH, HEIGHT, pitch, format->format, .layout = &format->layout};
}

static void draw_over(const WeftPixels *pixels, WeftSprite *sprite, const WeftBlitter *blitter,
                      bool on_canvas) {
    if (!on_canvas) {
        const WeftDrawPixelInfo region = region_on(pixels, blitter);
        assert_ok(weft_blit(&region, sprite, 0, 0, NULL));
        return;
    }
    WeftCanvas *canvas = weft_canvas_create(pixels, &(WeftCanvasOptions){.blitter = blitter->name});
    assert_ok(weft_begin(canvas));
    weft_draw_sprite(canvas, sprite, 0, 0);
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
}

START_TEST(a_draw_unpacks_blends_and_packs_and_leaves_the_padding) {
    const Format *format = &formats[_i];
    Random dice = {3};
    Rig rig = make_rig(WIDTH, HEIGHT, NULL);
    scatter_pixels(&rig.pixels, &dice);
    WeftSprite *sprite = weft_sprite_from_pixels(rig.cache, &rig.pixels);
    for (int round = 0; test_blitter(round / 6); round++) {
        uint8_t rooms[2][ROOM];
        memset(rooms, 0xa5, sizeof rooms);
        const int padding = (const int[]){0, 7, -5}[round % 3];
        const WeftPixels actual = rows_in(rooms[0], format, padding);
        const WeftPixels expected = rows_in(rooms[1], format, padding);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH;
            const int y = i / WIDTH;
            const uint32_t before = packed(&format->layout, random_bits(&dice));
            const uint32_t after = formula_blend(WEFT_BLEND_ALPHA, pixel_at(&rig.pixels, x, y),
                                                 unpacked(&format->layout, before));
            put_bits(&actual, x, y, before);
            put_bits(&expected, x, y, packed(&format->layout, after));
        }
        draw_over(&actual, sprite, test_blitter(round / 6), round % 2);
        ck_assert_msg(memcmp(rooms[0], rooms[1], ROOM) == 0, "round %d", round);
    }
    free_rig(&rig);
}

START_TEST(a_pitch_of_32_bytes_keeps_its_padding) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftColor colors[16];
    for (int i = 0; i < 16; i++) colors[i] = 0x80ff4000;
    for (int round = 0; test_blitter(round / 2); round++) {
        uint32_t rows[16];
        for (int i = 0; i < 16; i++) rows[i] = 0x40102030;
        draw_over(&(WeftPixels){rows, 5, 2, 32, .format = WEFT_FORMAT_ARGB8888},
                  make_sprite(cache, colors, 8, 2), test_blitter(round / 2), round % 2);
        for (int i = 0; i < 16; i++) assert_pixel(rows[i], i % 8 < 5 ? 0xa0883018 : 0x40102030);
    }
    weft_cache_destroy(cache);
}

START_TEST(dither_keeps_the_mean_and_the_colours_that_the_format_holds) {
    uint16_t rows[4][4];
    const Format *format = &formats[WEFT_FORMAT_RGB565];
    const WeftPixels pixels = {rows, 4, 4, sizeof *rows, format->format, .layout = &format->layout};
    WeftCanvas *canvas = weft_canvas_create(&pixels, &(WeftCanvasOptions){.dither = true});
    for (int grey = 0; grey < 256; grey++) {
        const WeftColor color = weft_color_rgb(0, 0, grey);
        assert_ok(weft_begin(canvas));
        weft_clear(canvas, color);
        assert_ok(weft_end(canvas));
        int sum = 0;
        for (int i = 0; i < 16; i++) sum += rows[i / 4][i % 4];
        ck_assert_double_eq_tol(sum / 16.0, grey * 31 / 255.0, 0.15);
        const uint32_t nearest = packed(&format->layout, color);
        if (unpacked(&format->layout, nearest) == color) ck_assert_int_eq(sum, 16L * nearest);
    }
    weft_canvas_destroy(canvas);
}

START_TEST(indices_convert_through_their_palettes) {
    const WeftPalette from = {3, {0xffff0000, 0xffff0000, 0xff0000f0}};
    const WeftPalette to = {3, {0xff0000ff, 0xffee0000, WEFT_BLACK}};
    uint8_t indices[] = {0, 1, 2, 9};
    uint8_t copy[4];
    uint32_t colors[4] = {0};
    const WeftPixels source = {indices, 4, 1, 4, WEFT_FORMAT_INDEX8, .palette = &from};
    assert_ok(weft_pixels_convert(&(WeftPixels){colors, 4, 1, .pitch = 16}, &source));
    for (int i = 0; i < 4; i++) assert_pixel(colors[i], i < 3 ? from.colors[i] : WEFT_BLACK);
    WeftPixels target = source;
    target.data = copy;
    assert_ok(weft_pixels_convert(&target, &source));
    ck_assert_mem_eq(copy, indices, 4);
    target.palette = &to;
    assert_ok(weft_pixels_convert(&target, &source));
    ck_assert_mem_eq(copy, ((uint8_t[]){1, 1, 0, 2}), 4);
}

START_TEST(bad_pixels_are_refused_with_the_cause) {
    uint32_t data[4];
    const struct {
        WeftPixels pixels;
        const char *cause;
    } cases[] = {
        {{NULL, 1, 1, .pitch = 4}, "is NULL"},
        {{data, 0, 1, .pitch = 4}, "0x1 has no pixels"},
        {{data, 1, -1, .pitch = 4}, "1x-1 has no pixels"},
        {{data, 16385, 1, .pitch = 65540}, "limit of 16384"},
        {{data, 2, 1, .pitch = 7}, "pitch of 7"},
        {{data, 2, 1, .pitch = -7}, "pitch of -7"},
        {{data, 1, 1, 4, .format = (WeftFormat)99}, "not a pixel format"},
        {{data, 1, 1, 4, .format = WEFT_FORMAT_INDEX8}, "palette is NULL"},
        {{data, 1, 1, 4, WEFT_FORMAT_INDEX8, .palette = &(WeftPalette){.count = 257}}, "not 257"},
        {{data, 1, 1, 4, .format = WEFT_FORMAT_CUSTOM}, "layout is NULL"},
        {{data, 1, 1, 4, WEFT_FORMAT_CUSTOM, NULL, &(WeftLayout){5, 1, 2, 4, 0}}, "a layout"},
        {{data, 1, 1, 4, WEFT_FORMAT_CUSTOM, NULL, &(WeftLayout){1, 3, 2, 4, 0}}, "a layout"},
        {{data, 1, 1, 4, WEFT_FORMAT_CUSTOM, NULL, &(WeftLayout){1, 9, 2, 4, 0}}, "a layout"},
        {{data, 1, 1, 4, WEFT_FORMAT_CUSTOM, NULL, &(WeftLayout){1, 256, 2, 4, 0}}, "a layout"},
    };
    const WeftPixels good = {data, 1, 1, .pitch = 4};
    WeftSpriteCache *cache = weft_cache_create(NULL);
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        const WeftPixels *bad = &cases[i].pixels;
        const char *cause = cases[i].cause;
        const WeftStatus status =
            bad->width > WEFT_MAX_SIDE ? WEFT_ERROR_LIMIT : WEFT_ERROR_ARGUMENT;
        assert_fails(weft_pixels_convert(bad, &good), status, cause);
        assert_fails(weft_pixels_convert(&good, bad), status, cause);
        assert_fails(weft_region_init(&(WeftDrawPixelInfo){0}, bad), status, cause);
        assert_not_made(weft_canvas_create(bad, NULL), status, cause);
        assert_not_made(weft_sprite_borrow(cache, bad), status, cause);
        assert_not_made(weft_sprite_from_pixels(cache, bad), status, cause);
    }
    assert_fails(weft_pixels_convert(&good, &(WeftPixels){data + 1, 2, 1, .pitch = 8}),
                 WEFT_ERROR_ARGUMENT, "the source is 2x1");
    weft_cache_destroy(cache);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, conversions_round_to_the_nearest_level, 0, LENGTH_OF(formats));
    tcase_add_loop_test(tests, a_draw_unpacks_blends_and_packs_and_leaves_the_padding, 0,
                        LENGTH_OF(formats));
    tcase_add_test(tests, a_pitch_of_32_bytes_keeps_its_padding);
    tcase_add_test(tests, dither_keeps_the_mean_and_the_colours_that_the_format_holds);
    tcase_add_test(tests, indices_convert_through_their_palettes);
    tcase_add_test(tests, bad_pixels_are_refused_with_the_cause);
}
