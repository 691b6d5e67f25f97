/* Pixels on their way into textures and out of targets, against SDL's own renderers. */
#include "tests/dropin/pair.h"

enum {
    TEXTURE_WIDTH = 37,
    TEXTURE_HEIGHT = 21,
    PITCH = 160,
    BLOCK_SIZE = PITCH * HEIGHT * 4
};

static const Uint32 direct_formats[] = {
    SDL_PIXELFORMAT_RGB332,   SDL_PIXELFORMAT_RGB444,     SDL_PIXELFORMAT_BGR444,
    SDL_PIXELFORMAT_RGB555,   SDL_PIXELFORMAT_BGR555,     SDL_PIXELFORMAT_ARGB4444,
    SDL_PIXELFORMAT_RGBA4444, SDL_PIXELFORMAT_ABGR4444,   SDL_PIXELFORMAT_BGRA4444,
    SDL_PIXELFORMAT_ARGB1555, SDL_PIXELFORMAT_RGBA5551,   SDL_PIXELFORMAT_ABGR1555,
    SDL_PIXELFORMAT_BGRA5551, SDL_PIXELFORMAT_RGB565,     SDL_PIXELFORMAT_BGR565,
    SDL_PIXELFORMAT_RGB24,    SDL_PIXELFORMAT_BGR24,      SDL_PIXELFORMAT_RGB888,
    SDL_PIXELFORMAT_RGBX8888, SDL_PIXELFORMAT_BGR888,     SDL_PIXELFORMAT_BGRX8888,
    SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_RGBA8888,   SDL_PIXELFORMAT_ABGR8888,
    SDL_PIXELFORMAT_BGRA8888, SDL_PIXELFORMAT_ARGB2101010};

static const Uint32 yuv_formats[] = {
    SDL_PIXELFORMAT_YV12, SDL_PIXELFORMAT_IYUV, SDL_PIXELFORMAT_NV12, SDL_PIXELFORMAT_NV21,
    SDL_PIXELFORMAT_YUY2, SDL_PIXELFORMAT_UYVY, SDL_PIXELFORMAT_YVYU};

static Uint8 block[BLOCK_SIZE];

static void fill_block(int low, int high) {
    Random random = {7};
    for (size_t i = 0; i < sizeof block; i++) block[i] = (Uint8)random_int(&random, low, high);
}

static void show(SDL_Renderer *renderer, SDL_Texture *texture) {
    SDL_Rect area = {3, 2, 0, 0};
    assert_sdl(SDL_QueryTexture(texture, NULL, NULL, &area.w, &area.h));
    set_color(renderer, 0xff204060);
    assert_sdl(SDL_RenderClear(renderer));
    assert_sdl(SDL_RenderCopy(renderer, texture, NULL, &area));
    SDL_DestroyTexture(texture);
}

static void write_under_locks(SDL_Texture *texture, Uint32 format) {
    SDL_Surface *surface = NULL;
    assert_sdl(SDL_LockTextureToSurface(texture, &(SDL_Rect){20, 1, 5, 4}, &surface));
    ck_assert(surface->w == 5 && surface->h == 4 && surface->format->format == format);
    assert_sdl(SDL_FillRect(surface, NULL, 0xc5a7e391));
    SDL_UnlockTexture(texture);

    /* The second lock finds what the first wrote. */
    void *pixels = NULL;
    int pitch = 0;
    assert_sdl(SDL_LockTexture(texture, &(SDL_Rect){21, 2, 3, 2}, &pixels, &pitch));
    memset((Uint8 *)pixels + pitch, 0x6b, SDL_BYTESPERPIXEL(format));
    SDL_UnlockTexture(texture);
}

START_TEST(every_direct_format_shows_as_on_opengl) {
    if (!have_sdl2_renderers()) return;
    const Pair pair = open_pair("opengl");
    fill_block(0, 255);
    for (size_t i = 0; i < SDL_arraysize(direct_formats); i++) {
        for (int side = 0; side < 2; side++) {
            SDL_Texture *texture = SDL_CreateTexture(pair.sides[side], direct_formats[i], _i,
                                                     TEXTURE_WIDTH, TEXTURE_HEIGHT);
            assert_sdl(SDL_UpdateTexture(texture, NULL, block, PITCH));
            assert_sdl(SDL_UpdateTexture(texture, &(SDL_Rect){-3, 15, 12, 30}, block + 8, PITCH));
            if (_i == SDL_TEXTUREACCESS_STREAMING) write_under_locks(texture, direct_formats[i]);
            assert_sdl(SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND));
            show(pair.sides[side], texture);
        }
        /* SDL widens a channel of five or six bits in several ways. */
        assert_alike(pair, (Tolerance){SDL_BYTESPERPIXEL(direct_formats[i]) < 3 ? 7 : 2, 0}, "%s",
                     SDL_GetPixelFormatName(direct_formats[i]));
    }
    close_pair(pair);
}
END_TEST

static void update_by_planes(SDL_Texture *texture, Uint32 format) {
    const SDL_Rect rect = {16, 2, 10, 6};
    if (format == SDL_PIXELFORMAT_YV12 || format == SDL_PIXELFORMAT_IYUV) {
        assert_sdl(SDL_UpdateYUVTexture(texture, &rect, block, 11, block + 99, 7, block + 200, 9));
    } else if (format == SDL_PIXELFORMAT_NV12 || format == SDL_PIXELFORMAT_NV21) {
        assert_sdl(SDL_UpdateNVTexture(texture, &rect, block, 11, block + 99, 14));
    }
}

static void fill_under_lock(SDL_Texture *texture, Uint32 format, int height) {
    void *pixels = NULL;
    int pitch = 0;
    assert_sdl(SDL_LockTexture(texture, NULL, &pixels, &pitch));
    const int rows = SDL_BYTESPERPIXEL(format) == 2 ? height : height * 3 / 2;
    memcpy(pixels, block + 1, (size_t)pitch * (size_t)rows);
    SDL_UnlockTexture(texture);
}

START_TEST(every_yuv_format_shows_as_on_opengl) {
    if (!have_sdl2_renderers()) return;
    const Pair pair = open_pair("opengl");
    fill_block(70, 190);
    for (size_t i = 0; i < SDL_arraysize(yuv_formats); i++) {
        const Uint32 format = yuv_formats[i];
        for (int side = 0; side < 2; side++) {
            SDL_Texture *texture = SDL_CreateTexture(pair.sides[side], format, _i, 36, 20);
            assert_sdl(SDL_UpdateTexture(texture, NULL, block, PITCH));
            if (_i == SDL_TEXTUREACCESS_STREAMING) fill_under_lock(texture, format, 20);
            assert_sdl(SDL_UpdateTexture(texture, &(SDL_Rect){4, 10, 8, 6}, block + 3, 20));
            update_by_planes(texture, format);
            show(pair.sides[side], texture);
        }
        assert_alike(pair, (Tolerance){3, 0}, "%s", SDL_GetPixelFormatName(format));
    }
    close_pair(pair);
}
END_TEST

/* OpenGL stretches the chroma of such a picture by a fraction. */
START_TEST(yuv_of_an_odd_size_shows_as_on_the_software_renderer) {
    const Pair pair = open_pair("software");
    fill_block(70, 190);
    for (size_t i = 0; i < SDL_arraysize(yuv_formats); i++) {
        for (int side = 0; side < 2; side++) {
            SDL_Texture *texture = SDL_CreateTexture(pair.sides[side], yuv_formats[i], 0,
                                                     TEXTURE_WIDTH, TEXTURE_HEIGHT);
            const bool packed = SDL_BYTESPERPIXEL(yuv_formats[i]) == 2;
            assert_sdl(SDL_UpdateTexture(texture, NULL, block, packed ? PITCH : TEXTURE_WIDTH));
            show(pair.sides[side], texture);
        }
        assert_alike(pair, (Tolerance){0}, "%s", SDL_GetPixelFormatName(yuv_formats[i]));
    }
    close_pair(pair);
}
END_TEST

static SDL_Surface *make_surface(Uint32 format, int variant) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, TEXTURE_WIDTH, TEXTURE_HEIGHT, 0, format);
    memcpy(surface->pixels, block, (size_t)surface->pitch * TEXTURE_HEIGHT);
    SDL_Palette *palette = surface->format->palette;
    for (int i = 0; palette && i < palette->ncolors; i++) {
        const SDL_Color color = {block[i], block[i + 1], block[i + 2],
                                 variant & 4 ? block[i] : 255};
        SDL_SetPaletteColors(palette, &color, i, 1);
    }
    const Uint32 key = SDL_MapRGB(surface->format, 255, 0, 255);
    SDL_FillRect(surface, &(SDL_Rect){2, 2, 9, 9}, key);
    if (variant & 1) SDL_SetColorKey(surface, SDL_TRUE, key);
    if (variant & 2) {
        SDL_SetSurfaceColorMod(surface, 255, 100, 200);
        SDL_SetSurfaceAlphaMod(surface, 150);
        SDL_SetSurfaceBlendMode(surface, SDL_BLENDMODE_ADD);
    }
    if (variant & 4) SDL_SetSurfaceRLE(surface, 1);
    return surface;
}

typedef struct Properties {
    Uint32 format;
    int access;
    SDL_BlendMode blend;
    SDL_ScaleMode scale;
    SDL_Color tint;
} Properties;

static Properties properties_of(SDL_Texture *texture) {
    Properties found;
    assert_sdl(SDL_QueryTexture(texture, &found.format, &found.access, NULL, NULL));
    assert_sdl(SDL_GetTextureBlendMode(texture, &found.blend));
    assert_sdl(SDL_GetTextureScaleMode(texture, &found.scale));
    assert_sdl(SDL_GetTextureColorMod(texture, &found.tint.r, &found.tint.g, &found.tint.b));
    assert_sdl(SDL_GetTextureAlphaMod(texture, &found.tint.a));
    return found;
}

START_TEST(a_surface_gives_the_texture_that_it_gives_on_opengl) {
    if (!have_sdl2_renderers()) return;
    static const Uint32 formats[] = {
        SDL_PIXELFORMAT_INDEX8,   SDL_PIXELFORMAT_RGB565,   SDL_PIXELFORMAT_RGB24,
        SDL_PIXELFORMAT_RGB888,   SDL_PIXELFORMAT_BGR888,   SDL_PIXELFORMAT_ARGB8888,
        SDL_PIXELFORMAT_ABGR8888, SDL_PIXELFORMAT_RGBA8888, SDL_PIXELFORMAT_ARGB4444};
    static const char *const qualities[] = {"nearest", "Linear", "best", "1", "0"};
    const Pair pair = open_pair("opengl");
    fill_block(0, 255);
    for (int i = 0; i < 8 * (int)SDL_arraysize(formats); i++) {
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, qualities[i % 5]);
        Properties properties[2];
        for (int side = 0; side < 2; side++) {
            SDL_Surface *surface = make_surface(formats[i / 8], i % 8);
            SDL_Texture *texture = SDL_CreateTextureFromSurface(pair.sides[side], surface);
            SDL_FreeSurface(surface);
            properties[side] = properties_of(texture);
            show(pair.sides[side], texture);
        }
        ck_assert_mem_eq(&properties[0], &properties[1], sizeof(Properties));
        assert_alike(pair, (Tolerance){2, 0}, "%s, variant %d",
                     SDL_GetPixelFormatName(formats[i / 8]), i % 8);
    }
    close_pair(pair);
}
END_TEST

START_TEST(reading_writes_the_bytes_that_opengl_writes) {
    if (!have_sdl2_renderers()) return;
    static const Uint32 formats[] = {SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_RGBA8888,
                                     SDL_PIXELFORMAT_RGB24, SDL_PIXELFORMAT_RGB565};
    static const SDL_Rect rects[] = {{9, 8, 20, 11}, {0, 0, 30, 30}, {80, 60, 9, 9}, {7, 9, 12, 1}};
    static Uint8 bytes[2][BLOCK_SIZE];
    const Pair pair = open_pair("opengl");
    const SDL_Point size = {WIDTH, HEIGHT};
    for (int side = 0; side < 2; side++) {
        SDL_Renderer *renderer = pair.sides[side];
        SDL_Texture *texture = noise_texture(renderer, SDL_TEXTUREACCESS_TARGET, size, 3);
        assert_sdl(_i ? SDL_SetRenderTarget(renderer, texture)
                      : SDL_RenderCopy(renderer, texture, NULL, NULL));
        assert_sdl(SDL_RenderSetViewport(renderer, &(SDL_Rect){5, 6, 33, 22}));
    }
    for (int i = 0; i < 20; i++) {
        memset(bytes, 0x5a, sizeof bytes);
        for (int side = 0; side < 2; side++) {
            assert_sdl(SDL_RenderReadPixels(pair.sides[side], i < 16 ? &rects[i / 4] : NULL,
                                            formats[i % 4], bytes[side], PITCH));
        }
        ck_assert_msg(memcmp(bytes[0], bytes[1], BLOCK_SIZE) == 0, "read %d differs", i);
    }
    close_pair(pair);
}
END_TEST

static SDL_Texture *ramp_texture(SDL_Renderer *renderer) {
    Uint32 pixels[16 * 16];
    for (Uint32 i = 0; i < 16 * 16; i++) pixels[i] = 0xff800000 | (i / 16 * 16) << 8 | i % 16 * 16;
    SDL_Texture *texture = SDL_CreateTexture(renderer, 0, SDL_TEXTUREACCESS_STATIC, 16, 16);
    assert_sdl(SDL_UpdateTexture(texture, NULL, pixels, 16 * 4));
    assert_sdl(SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear));
    return texture;
}

/* Only a pixel whose centre is almost on an edge may differ. */
START_TEST(turned_and_stretched_copies_land_as_on_opengl) {
    const Pair pair = open_pair("opengl");
    for (uint64_t seed = 0; seed < 200; seed++) {
        for (int side = 0; side < 2; side++) {
            SDL_Renderer *renderer = pair.sides[side];
            Random random = {seed + 1000};
            float n[9];
            for (int i = 0; i < 9; i++) n[i] = random_float(&random, 0, 1);
            SDL_Texture *texture = ramp_texture(renderer);
            assert_sdl(SDL_RenderClear(renderer));
            assert_sdl(SDL_RenderSetScale(renderer, 1 + n[0], 1 + n[1]));
            const SDL_FRect area = {30 * n[2], 20 * n[3], 20 + 20 * n[4], 20 + 10 * n[5]};
            const SDL_FPoint center = {20 * n[6], 20 * n[7]};
            const double angle = seed % 5 ? 2000 * n[8] - 1000 : 0;
            assert_sdl(SDL_RenderCopyExF(renderer, texture, NULL, &area, angle,
                                         seed % 3 ? &center : NULL, (SDL_RendererFlip)(seed % 4)));
            SDL_DestroyTexture(texture);
        }
        assert_alike(pair, (Tolerance){8, 3}, "seed %d", (int)seed);
    }
    close_pair(pair);
}
END_TEST

START_TEST(a_filtered_copy_at_a_whole_scale_keeps_its_fraction) {
    const Pair pair = open_pair("opengl");
    for (int zoom = 1; zoom <= 3; zoom++) {
        for (int side = 0; side < 2; side++) {
            SDL_Renderer *renderer = pair.sides[side];
            SDL_Texture *texture =
                noise_texture(renderer, SDL_TEXTUREACCESS_STATIC, (SDL_Point){16, 16}, 4);
            assert_sdl(SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear));
            const SDL_FRect area = {20.3f, 7.7f, 16 * (float)zoom, 16 * (float)zoom};
            assert_sdl(SDL_RenderClear(renderer));
            assert_sdl(SDL_RenderCopyF(renderer, texture, NULL, &area));
        }
        assert_alike(pair, (Tolerance){4, 0}, "%d times", zoom);
    }
    close_pair(pair);
}
END_TEST

/* Copies and fills add the same grey, so a gap is darker and an overlap is brighter. */
START_TEST(tiles_meet_without_seams_at_any_scale) {
    SDL_Renderer *renderer = open_weft();
    Uint32 grey[7 * 7];
    SDL_memset4(grey, 0xff404040, SDL_arraysize(grey));
    SDL_Texture *tile = SDL_CreateTexture(renderer, 0, SDL_TEXTUREACCESS_STATIC, 7, 7);
    assert_sdl(SDL_UpdateTexture(tile, NULL, grey, 7 * 4));
    assert_sdl(SDL_SetTextureScaleMode(tile, (SDL_ScaleMode)_i));
    assert_sdl(SDL_SetTextureBlendMode(tile, SDL_BLENDMODE_ADD));
    assert_sdl(SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_ADD));
    static Uint32 pixels[WIDTH * HEIGHT];
    for (int step = 0; step < 400; step++) {
        const float scale = 0.7f + (float)step / 120;
        set_color(renderer, WEFT_BLACK);
        assert_sdl(SDL_RenderClear(renderer));
        set_color(renderer, grey[0]);
        assert_sdl(SDL_RenderSetScale(renderer, scale, scale));
        for (int i = 0; i < 21 * 21; i++) {
            const SDL_Rect cell = {i % 21 * 7 - step % 7, i / 21 * 7 - step % 5, 7, 7};
            assert_sdl(i % 5 ? SDL_RenderCopyEx(renderer, tile, NULL, &cell, 0, NULL,
                                                (SDL_RendererFlip)(i % 4))
                             : SDL_RenderFillRect(renderer, &cell));
        }
        assert_sdl(
            SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels, WIDTH * 4));
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            if (pixels[i] == grey[0]) continue;
            ck_abort_msg("step %d: (%d, %d) is %08x", step, i % WIDTH, i / WIDTH, pixels[i]);
        }
    }
    close_renderer(renderer);
}
END_TEST

START_TEST(a_target_drawn_on_itself_is_read_as_it_was_before) {
    SDL_Renderer *renderer = open_weft();
    SDL_Texture *target =
        noise_texture(renderer, SDL_TEXTUREACCESS_TARGET, (SDL_Point){WIDTH, HEIGHT}, 5);
    assert_sdl(SDL_SetRenderTarget(renderer, target));
    const WeftColor below = read_pixel(renderer, 9, 10);
    set_color(renderer, 0x80123456);
    assert_sdl(SDL_RenderDrawPoint(renderer, 9, 9));
    assert_sdl(SDL_RenderCopy(renderer, target, NULL, &(SDL_Rect){0, 1, WIDTH, HEIGHT}));
    assert_pixel(read_pixel(renderer, 9, 10), 0x80123456);
    assert_pixel(read_pixel(renderer, 9, 11), below);
    close_renderer(renderer);
}
END_TEST

/* What a program does with a target after it has enlarged its picture into it. */
static void use_enlarged(SDL_Renderer *renderer, SDL_Texture *target, int use) {
    const Uint32 pixel = 0xff00ff00;
    set_color(renderer, 0xffff00ff);
    if (use == 1) assert_sdl(SDL_RenderFillRect(renderer, &(SDL_Rect){4, 5, 7, 2}));
    if (use == 2) assert_sdl(SDL_UpdateTexture(target, &(SDL_Rect){7, 7, 1, 1}, &pixel, 4));
    if (use == 3) assert_sdl(SDL_RenderClear(renderer));
    if (use == 4) (void)read_pixel(renderer, 9, 9);
    assert_sdl(SDL_SetRenderTarget(renderer, NULL));
    assert_sdl(SDL_RenderCopy(renderer, target, use == 5 ? &(SDL_Rect){1, 2, 50, 50} : NULL, NULL));
}

/* The second renderer enlarges in two halves, which takes the general path. */
START_TEST(a_picture_enlarged_into_a_target_has_the_pixels_of_two_stretches) {
    const Pair pair = {{open_weft(), open_weft()}};
    SDL_Texture *targets[2];
    for (int side = 0; side < 2; side++) {
        targets[side] =
            noise_texture(pair.sides[side], SDL_TEXTUREACCESS_TARGET, (SDL_Point){120, 80}, 1);
        assert_sdl(SDL_SetTextureScaleMode(targets[side], SDL_ScaleModeLinear));
    }
    for (int frame = 0; frame < 6; frame++) {
        const SDL_Point size = frame < 2 ? (SDL_Point){40, 20} : (SDL_Point){24, 40};
        for (int side = 0; side < 2; side++) {
            SDL_Renderer *renderer = pair.sides[side];
            SDL_Texture *picture =
                noise_texture(renderer, SDL_TEXTUREACCESS_STATIC, size, (uint64_t)frame);
            assert_sdl(SDL_SetTextureBlendMode(picture, SDL_BLENDMODE_NONE));
            assert_sdl(SDL_SetRenderTarget(renderer, targets[side]));
            for (int half = 0; half <= side; half++) {
                const SDL_Rect clip = {half * 60, 0, 120 >> side, 80};
                assert_sdl(SDL_RenderSetClipRect(renderer, &clip));
                assert_sdl(SDL_RenderCopy(renderer, picture, NULL, NULL));
            }
            assert_sdl(SDL_RenderSetClipRect(renderer, NULL));
            SDL_DestroyTexture(picture);
            use_enlarged(renderer, targets[side], frame == 3 ? _i : 0);
        }
        assert_alike(pair, (Tolerance){0, 0}, "frame %d", frame);
    }
    close_pair(pair);
}
END_TEST

START_TEST(indices_of_each_size_and_strides_draw_as_on_opengl) {
    if (!have_sdl2_renderers()) return;
    static const float xy[] = {9, 9, 0, 0, 0, 0, 0, 0, 40, 0, 0, 0, 40, 20, 0, 0, 0, 30, 0, 0};
    static const float uv[] = {0, 0, 0, 0, 1, 0, 1, 1, 0, 1};
    static const Uint8 small[] = {1, 2, 3, 1, 3, 4};
    static const Uint16 medium[] = {4, 2, 3, 1, 2, 4};
    static const Uint32 large[] = {2, 3, 4, 4, 4, 4};
    const void *const indices[] = {small, medium, large};
    const Pair pair = open_pair("opengl");
    for (int i = 0; i < 3; i++) {
        for (int side = 0; side < 2; side++) {
            SDL_Renderer *renderer = pair.sides[side];
            SDL_Texture *texture = ramp_texture(renderer);
            set_modulation(texture, 0x80ff0000);
            assert_sdl(SDL_RenderClear(renderer));
            assert_sdl(SDL_RenderSetLogicalSize(renderer, 40, 32));
            assert_sdl(SDL_RenderGeometryRaw(renderer, texture, xy, 16,
                                             &(SDL_Color){255, 200, 255, 255}, 0, uv, 8, 5,
                                             indices[i], 6, 1 << i));
        }
        assert_alike(pair, (Tolerance){3, 0}, "indices of %d bytes", 1 << i);
    }
    close_pair(pair);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_direct_format_shows_as_on_opengl, 0, 3);
    tcase_add_loop_test(tests, every_yuv_format_shows_as_on_opengl, 0, 2);
    tcase_add_test(tests, yuv_of_an_odd_size_shows_as_on_the_software_renderer);
    tcase_add_test(tests, a_surface_gives_the_texture_that_it_gives_on_opengl);
    tcase_add_loop_test(tests, reading_writes_the_bytes_that_opengl_writes, 0, 2);
    tcase_add_test(tests, turned_and_stretched_copies_land_as_on_opengl);
    tcase_add_test(tests, a_filtered_copy_at_a_whole_scale_keeps_its_fraction);
    tcase_add_loop_test(tests, tiles_meet_without_seams_at_any_scale, 0, 2);
    tcase_add_test(tests, a_target_drawn_on_itself_is_read_as_it_was_before);
    tcase_add_loop_test(tests, a_picture_enlarged_into_a_target_has_the_pixels_of_two_stretches, 0,
                        6);
    tcase_add_test(tests, indices_of_each_size_and_strides_draw_as_on_opengl);
}
