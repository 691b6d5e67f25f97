#include "tests/sdl/helpers.h"

static const Uint32 direct_formats[] = {
    SDL_PIXELFORMAT_RGB332,   SDL_PIXELFORMAT_RGB444,      SDL_PIXELFORMAT_BGR444,
    SDL_PIXELFORMAT_RGB555,   SDL_PIXELFORMAT_BGR555,      SDL_PIXELFORMAT_ARGB4444,
    SDL_PIXELFORMAT_RGBA4444, SDL_PIXELFORMAT_ABGR4444,    SDL_PIXELFORMAT_BGRA4444,
    SDL_PIXELFORMAT_ARGB1555, SDL_PIXELFORMAT_RGBA5551,    SDL_PIXELFORMAT_ABGR1555,
    SDL_PIXELFORMAT_BGRA5551, SDL_PIXELFORMAT_RGB565,      SDL_PIXELFORMAT_BGR565,
    SDL_PIXELFORMAT_RGB24,    SDL_PIXELFORMAT_BGR24,       SDL_PIXELFORMAT_RGB888,
    SDL_PIXELFORMAT_RGBX8888, SDL_PIXELFORMAT_BGR888,      SDL_PIXELFORMAT_BGRX8888,
    SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_RGBA8888,    SDL_PIXELFORMAT_ABGR8888,
    SDL_PIXELFORMAT_BGRA8888, SDL_PIXELFORMAT_ARGB2101010,
};

enum {
    ROW_CAPACITY = 9
};

static const SDL_Color four_colors[] = {
    {0, 0, 0, 255}, {255, 0, 0, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}};

static SDL_Surface *make_surface(int width, int height, Uint32 format) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 0, format);
    ck_assert_msg(surface, "%s", SDL_GetError());
    return surface;
}

static void store(SDL_Surface *surface, int x, uint32_t value) {
    const size_t bytes = surface->format->BytesPerPixel;
    memcpy((uint8_t *)surface->pixels + (size_t)x * bytes, &value, bytes);
}

static void clear_once(WeftCanvas *canvas, WeftColor color) {
    assert_ok(weft_begin(canvas));
    weft_clear(canvas, color);
    assert_ok(weft_end(canvas));
}

/* The first row of a surface as a sprite, premultiplied, with index 2 remapped to green. */
static void assert_sprite_row(SDL_Surface *surface, const uint32_t expected[ROW_CAPACITY]) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSprite *sprite = weft_sdl_sprite_from_surface(cache, surface);
    assert_made(sprite);
    WeftPixels pixels = make_pixels(surface->w, surface->h, WEFT_FORMAT_ARGB8888);
    WeftRemap *remap = weft_remap_create();
    weft_remap_set_color(remap, 2, GREEN);
    WeftStyle style = weft_style();
    style.remap = remap;
    WeftDrawPixelInfo region;
    assert_ok(weft_region_init(&region, &pixels));
    assert_ok(weft_blit(&region, sprite, 0, 0, &style));
    for (int x = 0; x < surface->w; x++) assert_pixel(pixel_at(&pixels, x, 0), expected[x]);
    weft_remap_destroy(remap);
    free_pixels(&pixels);
    weft_cache_destroy(cache);
    SDL_FreeSurface(surface);
}

START_TEST(each_primary_fills_its_own_mask_in_every_format) {
    SDL_Surface *surface = make_surface(5, 2, direct_formats[_i]);
    const SDL_PixelFormat *format = surface->format;
    WeftCanvas *canvas = weft_sdl_canvas_create(surface, NULL);
    assert_made(canvas);
    assert_ok(weft_begin(canvas));
    weft_fill_rect(canvas, (WeftArea){0, 1, 1, 1}, RED);
    weft_fill_rect(canvas, (WeftArea){1, 1, 1, 1}, GREEN);
    weft_fill_rect(canvas, (WeftArea){2, 1, 1, 1}, BLUE);
    assert_ok(weft_end(canvas));
    const uint32_t used = format->Rmask | format->Gmask | format->Bmask | format->Amask;
    assert_pixel(stored_at(surface, 0, 1) & used, format->Rmask | format->Amask);
    assert_pixel(stored_at(surface, 1, 1) & used, format->Gmask | format->Amask);
    assert_pixel(stored_at(surface, 2, 1) & used, format->Bmask | format->Amask);
    assert_pixel(stored_at(surface, 3, 1) & used, 0);
    assert_pixel(stored_at(surface, 0, 0) & used, 0);
    weft_canvas_destroy(canvas);
    SDL_FreeSurface(surface);
}

START_TEST(an_indexed_target_follows_its_palette_from_frame_to_frame) {
    SDL_Surface *surface = make_surface(3, 3, SDL_PIXELFORMAT_INDEX8);
    const SDL_Color red_with_no_alpha = {255, 0, 0, 0};
    SDL_SetPaletteColors(surface->format->palette, &red_with_no_alpha, 9, 1);
    WeftCanvas *canvas = weft_sdl_canvas_create(surface, NULL);
    assert_made(canvas);
    clear_once(canvas, RED);
    ck_assert_uint_eq(stored_at(surface, 2, 2), 9);
    SDL_SetPaletteColors(surface->format->palette, &red_with_no_alpha, 4, 1);
    clear_once(canvas, RED);
    ck_assert_uint_eq(stored_at(surface, 2, 2), 4);
    weft_canvas_destroy(canvas);
    SDL_FreeSurface(surface);
}

START_TEST(each_frame_obeys_the_clip_rectangle) {
    SDL_Surface *surface = make_surface(6, 4, _i ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGB888);
    WeftCanvas *canvas = weft_sdl_canvas_create(surface, NULL);
    clear_once(canvas, BLUE);
    SDL_SetClipRect(surface, &(SDL_Rect){1, 2, 3, 1});
    clear_once(canvas, RED);
    SDL_SetClipRect(surface, &(SDL_Rect){50, 50, 3, 3});
    clear_once(canvas, GREEN);
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 6; x++) {
            assert_pixel(color_at(surface, x, y), y == 2 && x >= 1 && x < 4 ? RED : BLUE);
        }
    }
    weft_canvas_destroy(canvas);
    SDL_FreeSurface(surface);
}

/* 5x2 pixels in rows of 32 bytes: half-transparent red over white, and half-white over white. */
START_TEST(a_translucent_sprite_spares_the_padding_on_every_blitter) {
    static const Uint32 formats[] = {SDL_PIXELFORMAT_RGB888, SDL_PIXELFORMAT_ABGR8888,
                                     SDL_PIXELFORMAT_RGB24, SDL_PIXELFORMAT_RGB565};
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSprite *sprite =
        make_sprite(cache, (WeftColor[]){0x80ffffff, 0x80ff0000, 0x80ff0000}, 3, 1);
    for (int i = 0; test_blitter(i); i++) {
        uint32_t rows[2][8];
        memset(rows, 0x5a, sizeof rows);
        SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(rows, 5, 2, 0, 32, formats[_i]);
        const WeftCanvasOptions options = {.blitter = test_blitter(i)->name};
        WeftCanvas *canvas = weft_sdl_canvas_create(surface, &options);
        assert_ok(weft_begin(canvas));
        weft_clear(canvas, WEFT_WHITE);
        weft_draw_sprite(canvas, sprite, 3, 0);
        assert_ok(weft_end(canvas));
        assert_pixel(color_at(surface, 3, 0), WEFT_WHITE);
        assert_pixel(color_at(surface, 4, 0), _i == 3 ? 0xffff7d7b : 0xffff7f7f);
        for (int byte = 5 * surface->format->BytesPerPixel; byte < 32; byte++) {
            ck_assert(((uint8_t *)rows[0])[byte] == 0x5a && ((uint8_t *)rows[1])[byte] == 0x5a);
        }
        weft_canvas_destroy(canvas);
        SDL_FreeSurface(surface);
    }
    weft_cache_destroy(cache);
}

/* 0x15 is 2.55 in five bits, so 9 pixels of 16 should round up. */
START_TEST(a_16_bit_surface_is_dithered_on_request) {
    SDL_Surface *surface = make_surface(4, 4, SDL_PIXELFORMAT_RGB565);
    WeftCanvas *canvas = weft_sdl_canvas_create(surface, &(WeftCanvasOptions){.dither = _i});
    clear_once(canvas, 0xff000015);
    uint32_t sum = 0;
    for (int i = 0; i < 16; i++) sum += stored_at(surface, i % 4, i / 4);
    ck_assert_uint_eq(sum, _i ? 9 * 3 + 7 * 2 : 16 * 3);
    weft_canvas_destroy(canvas);
    SDL_FreeSurface(surface);
}

/* After a blit, SDL holds only the runs of such a surface, and its pixels are gone until locked. */
static SDL_Surface *make_run_length_surface(SDL_Surface *other) {
    SDL_Surface *surface = make_surface(2, 1, SDL_PIXELFORMAT_RGB888);
    store(surface, 1, 0x0000ff);
    SDL_SetColorKey(surface, SDL_TRUE, 0);
    SDL_SetSurfaceRLE(surface, 1);
    ck_assert_int_eq(SDL_BlitSurface(surface, NULL, other, NULL), 0);
    ck_assert(SDL_MUSTLOCK(surface) && !surface->pixels);
    return surface;
}

START_TEST(a_target_is_locked_only_while_it_is_drawn) {
    SDL_Surface *other = make_surface(2, 1, SDL_PIXELFORMAT_RGB888);
    SDL_Surface *surface = make_run_length_surface(other);
    WeftCanvas *canvas = weft_sdl_canvas_create(surface, NULL);
    assert_made(canvas);
    assert_ok(weft_begin(canvas));
    weft_fill_rect(canvas, (WeftArea){0, 0, 1, 1}, RED);
    assert_ok(weft_end(canvas));
    ck_assert_int_eq(surface->locked, 0);
    SDL_LockSurface(surface);
    assert_pixel(color_at(surface, 0, 0), RED);
    assert_pixel(color_at(surface, 1, 0), BLUE);
    weft_canvas_destroy(canvas);
    SDL_FreeSurface(surface);
    SDL_FreeSurface(other);
}

START_TEST(a_canvas_moves_on_from_a_surface_that_is_gone) {
    SDL_Surface *first = make_surface(2, 2, SDL_PIXELFORMAT_RGB888);
    WeftCanvas *canvas = weft_sdl_canvas_create(first, &(WeftCanvasOptions){.track_damage = true});
    clear_once(canvas, RED);
    SDL_FreeSurface(first);
    SDL_Surface *second = make_surface(7, 3, SDL_PIXELFORMAT_BGR555);
    assert_ok(weft_sdl_canvas_set_surface(canvas, second));
    clear_once(canvas, RED);
    ck_assert_int_eq(weft_canvas_width(canvas), 7);
    assert_pixel(color_at(second, 0, 0), RED);
    assert_pixel(color_at(second, 6, 2), RED);
    SDL_FreeSurface(second);
    weft_canvas_destroy(canvas);
}

START_TEST(a_refused_surface_leaves_the_canvas_where_it_was) {
    SDL_Surface *good = make_surface(2, 2, SDL_PIXELFORMAT_RGB888);
    SDL_Surface *bits = make_surface(8, 8, SDL_PIXELFORMAT_INDEX4MSB);
    ck_assert_ptr_null(weft_sdl_canvas_create(NULL, NULL));
    assert_error_has("surface is NULL");
    ck_assert_ptr_null(weft_sdl_canvas_create(bits, NULL));
    assert_error_has("INDEX4MSB");
    ck_assert_int_eq(bits->locked, 0);
    WeftCanvas *canvas = weft_sdl_canvas_create(good, NULL);
    ck_assert_int_eq(weft_sdl_canvas_set_surface(canvas, bits), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_sdl_canvas_set_surface(canvas, NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_sdl_canvas_set_surface(NULL, good), WEFT_ERROR_ARGUMENT);
    clear_once(canvas, GREEN);
    assert_pixel(color_at(good, 1, 1), GREEN);
    weft_canvas_destroy(canvas);
    SDL_FreeSurface(bits);
    SDL_FreeSurface(good);
}

START_TEST(a_sprite_comes_from_every_format_with_its_key) {
    SDL_Surface *surface = make_surface(4, 2, direct_formats[_i]);
    const SDL_PixelFormat *format = surface->format;
    store(surface, 0, format->Rmask | format->Amask);
    store(surface, 1, format->Gmask | format->Amask);
    store(surface, 2, format->Bmask | format->Amask);
    store(surface, 3, format->Rmask | format->Bmask | format->Amask);
    SDL_SetColorKey(surface, SDL_TRUE, format->Rmask | format->Bmask);
    assert_sprite_row(surface, (uint32_t[ROW_CAPACITY]){RED, GREEN, BLUE, 0});
}

START_TEST(a_surface_has_straight_alpha) {
    SDL_Surface *surface = make_surface(2, 1, SDL_PIXELFORMAT_ARGB4444);
    store(surface, 0, 0x8f00);
    store(surface, 1, 0xf123);
    assert_sprite_row(surface, (uint32_t[ROW_CAPACITY]){0x88880000, 0xff112233});
}

START_TEST(a_run_length_surface_becomes_a_sprite) {
    SDL_Surface *other = make_surface(2, 1, SDL_PIXELFORMAT_RGB888);
    assert_sprite_row(make_run_length_surface(other), (uint32_t[ROW_CAPACITY]){0, BLUE});
    SDL_FreeSurface(other);
}

START_TEST(indices_survive_at_every_depth_and_bit_order) {
    static const struct {
        Uint32 format;
        uint8_t bytes[4];
    } rows[] = {{SDL_PIXELFORMAT_INDEX8, {1, 2, 3, 0}},
                {SDL_PIXELFORMAT_INDEX4MSB, {0x12, 0x30}},
                {SDL_PIXELFORMAT_INDEX4LSB, {0x21, 0x03}}};
    SDL_Surface *surface = make_surface(4, 1, rows[_i].format);
    memcpy(surface->pixels, rows[_i].bytes, 4);
    SDL_SetPaletteColors(surface->format->palette, four_colors, 0, 4);
    SDL_SetColorKey(surface, SDL_TRUE, 0);
    assert_sprite_row(surface, (uint32_t[ROW_CAPACITY]){RED, GREEN, BLUE, 0});
}

START_TEST(one_bit_pixels_are_read_in_either_order) {
    SDL_Surface *surface =
        make_surface(9, 1, _i ? SDL_PIXELFORMAT_INDEX1LSB : SDL_PIXELFORMAT_INDEX1MSB);
    const uint8_t rows[][2] = {{0xa0, 0x80}, {0x05, 0x01}};
    memcpy(surface->pixels, rows[_i], 2);
    SDL_SetPaletteColors(surface->format->palette, four_colors, 0, 2);
    SDL_SetColorKey(surface, SDL_TRUE, 0);
    assert_sprite_row(surface, (uint32_t[ROW_CAPACITY]){RED, 0, RED, 0, 0, 0, 0, 0, RED});
}

START_TEST(a_short_palette_with_no_alpha_is_opaque_and_black_past_its_end) {
    SDL_Surface *surface = make_surface(2, 1, SDL_PIXELFORMAT_INDEX8);
    SDL_Palette *palette = SDL_AllocPalette(1);
    SDL_SetPaletteColors(palette, &(SDL_Color){0, 0, 255, 0}, 0, 1);
    ck_assert_int_eq(SDL_SetSurfacePalette(surface, palette), 0);
    SDL_FreePalette(palette);
    store(surface, 1, 200);
    assert_sprite_row(surface, (uint32_t[ROW_CAPACITY]){BLUE, WEFT_BLACK});
}

START_TEST(surfaces_that_make_no_sprite_say_why) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    SDL_Surface *empty = make_surface(0, 4, SDL_PIXELFORMAT_RGB888);
    SDL_Surface *wide = make_surface(WEFT_MAX_SIDE + 1, 1, SDL_PIXELFORMAT_RGB888);
    ck_assert_ptr_null(weft_sdl_sprite_from_surface(cache, NULL));
    assert_error_has("surface is NULL");
    ck_assert_ptr_null(weft_sdl_sprite_from_surface(NULL, wide));
    assert_error_has("cache is NULL");
    ck_assert_ptr_null(weft_sdl_sprite_from_surface(cache, empty));
    assert_error_has("0x4 has no pixels");
    ck_assert_ptr_null(weft_sdl_sprite_from_surface(cache, wide));
    ck_assert_int_eq(weft_error_status(), WEFT_ERROR_LIMIT);
    SDL_FreeSurface(empty);
    SDL_FreeSurface(wide);
    weft_cache_destroy(cache);
}

void add_tests(TCase *tests) {
    const int formats = (int)SDL_arraysize(direct_formats);
    tcase_add_loop_test(tests, each_primary_fills_its_own_mask_in_every_format, 0, formats);
    tcase_add_test(tests, an_indexed_target_follows_its_palette_from_frame_to_frame);
    tcase_add_loop_test(tests, each_frame_obeys_the_clip_rectangle, 0, 2);
    tcase_add_loop_test(tests, a_translucent_sprite_spares_the_padding_on_every_blitter, 0, 4);
    tcase_add_loop_test(tests, a_16_bit_surface_is_dithered_on_request, 0, 2);
    tcase_add_test(tests, a_target_is_locked_only_while_it_is_drawn);
    tcase_add_test(tests, a_canvas_moves_on_from_a_surface_that_is_gone);
    tcase_add_test(tests, a_refused_surface_leaves_the_canvas_where_it_was);
    tcase_add_loop_test(tests, a_sprite_comes_from_every_format_with_its_key, 0, formats);
    tcase_add_test(tests, a_surface_has_straight_alpha);
    tcase_add_test(tests, a_run_length_surface_becomes_a_sprite);
    tcase_add_loop_test(tests, indices_survive_at_every_depth_and_bit_order, 0, 3);
    tcase_add_loop_test(tests, one_bit_pixels_are_read_in_either_order, 0, 2);
    tcase_add_test(tests, a_short_palette_with_no_alpha_is_opaque_and_black_past_its_end);
    tcase_add_test(tests, surfaces_that_make_no_sprite_say_why);
}
