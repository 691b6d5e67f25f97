/* Each blend mode, kind of draw and kind of target, against SDL's OpenGL renderer. */
#include "tests/dropin/pair.h"

typedef enum Draw {
    DRAW_COPY,
    DRAW_TINTED_COPY,
    DRAW_OPAQUE_COPY,
    DRAW_FILTERED_COPY,
    DRAW_FILL,
    DRAW_FLAT_TRIANGLE,
    DRAW_SHADED_TRIANGLE,
    DRAW_TEXTURED_QUAD,
    DRAW_COUNT
} Draw;

static const SDL_BlendMode modes[] = {SDL_BLENDMODE_NONE, SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD,
                                      SDL_BLENDMODE_MOD, SDL_BLENDMODE_MUL};

/* The first stands for the window. */
static const Uint32 target_formats[] = {SDL_PIXELFORMAT_UNKNOWN, SDL_PIXELFORMAT_ARGB8888,
                                        SDL_PIXELFORMAT_RGBA8888, SDL_PIXELFORMAT_RGB888};

static const SDL_Point sprite_size = {24, 16};

/* No edge passes through the centre of a pixel. */
static void draw_triangle(SDL_Renderer *renderer, bool shaded) {
    const SDL_Color red = {250, 30, 10, 200};
    const SDL_Vertex corners[] = {
        {.position = {4, 4}, red},
        {.position = {84, 4}, shaded ? (SDL_Color){0, 255, 0, 0} : red},
        {.position = {4, 44}, shaded ? (SDL_Color){20, 40, 255, 255} : red}};
    assert_sdl(SDL_RenderGeometry(renderer, NULL, corners, 3, NULL, 0));
}

static void draw_quad(SDL_Renderer *renderer, SDL_Texture *texture) {
    const SDL_Color tint = {255, 128, 200, 160};
    const SDL_Vertex corners[] = {{{8, 8}, tint, {0, 0}},
                                  {{56, 8}, tint, {1, 0}},
                                  {{56, 40}, tint, {1, 1}},
                                  {{8, 40}, tint, {0, 1}}};
    assert_sdl(SDL_RenderGeometry(renderer, texture, corners, 4, (int[]){0, 1, 2, 0, 2, 3}, 6));
}

static SDL_Texture *texture_for(SDL_Renderer *renderer, Draw draw) {
    if (draw != DRAW_OPAQUE_COPY) {
        return noise_texture(renderer, SDL_TEXTUREACCESS_STATIC, sprite_size, 2);
    }
    /* The top bytes are not alpha. */
    const Uint32 pixels[] = {0x00ff8040, 0x80102030, 0xff00ff00, 0x10808080};
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC, 2, 2);
    assert_sdl(SDL_UpdateTexture(texture, NULL, pixels, 8));
    return texture;
}

static void draw_on_noise(SDL_Renderer *renderer, Draw draw, SDL_BlendMode mode) {
    SDL_Texture *ground =
        noise_texture(renderer, SDL_TEXTUREACCESS_STATIC, (SDL_Point){WIDTH, HEIGHT}, 1);
    assert_sdl(SDL_RenderCopy(renderer, ground, NULL, NULL));
    SDL_Texture *texture = texture_for(renderer, draw);
    assert_sdl(SDL_SetTextureBlendMode(texture, mode));
    assert_sdl(SDL_SetRenderDrawBlendMode(renderer, mode));
    set_color(renderer, 0x90e04080);
    if (draw != DRAW_COPY) set_modulation(texture, 0xa0ffc060);
    if (draw == DRAW_FILTERED_COPY) SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    const int zoom = draw == DRAW_FILTERED_COPY ? 3 : 1;
    const SDL_Rect area = {5, 7, sprite_size.x * zoom, sprite_size.y * zoom};
    switch (draw) {
    case DRAW_FILL: assert_sdl(SDL_RenderFillRect(renderer, &area)); break;
    case DRAW_FLAT_TRIANGLE: draw_triangle(renderer, false); break;
    case DRAW_SHADED_TRIANGLE: draw_triangle(renderer, true); break;
    case DRAW_TEXTURED_QUAD: draw_quad(renderer, texture); break;
    default: assert_sdl(SDL_RenderCopy(renderer, texture, NULL, &area));
    }
    SDL_DestroyTexture(texture);
    SDL_DestroyTexture(ground);
}

static void aim_at(Pair pair, Uint32 format) {
    for (int side = 0; format && side < 2; side++) {
        SDL_Renderer *renderer = pair.sides[side];
        SDL_Texture *target =
            SDL_CreateTexture(renderer, format, SDL_TEXTUREACCESS_TARGET, WIDTH, HEIGHT);
        ck_assert_ptr_nonnull(target);
        assert_sdl(SDL_SetRenderTarget(renderer, target));
    }
}

static void compare(Pair pair, Draw draw, SDL_BlendMode mode) {
    for (int side = 0; side < 2; side++) draw_on_noise(pair.sides[side], draw, mode);
    const bool mixes = draw == DRAW_FILTERED_COPY || draw == DRAW_SHADED_TRIANGLE;
    assert_alike(pair, (Tolerance){mixes ? 5 : 2, 0}, "draw %d in mode %x", draw, mode);
}

START_TEST(the_five_modes_give_the_pixels_of_opengl) {
    const Pair pair = open_pair("opengl");
    aim_at(pair, target_formats[_i]);
    for (size_t i = 0; i < SDL_arraysize(modes); i++) {
        for (Draw draw = 0; draw < DRAW_COUNT; draw++) compare(pair, draw, modes[i]);
    }
    close_pair(pair);
}
END_TEST

/* OpenGL takes one of the first three operations, for colour and alpha alike. */
START_TEST(custom_modes_give_the_pixels_of_opengl) {
    const Pair pair = open_pair("opengl");
    aim_at(pair, target_formats[_i]);
    for (unsigned i = 0; i < 20; i++) {
        const SDL_BlendOperation operation = SDL_BLENDOPERATION_ADD + i % 3;
        const SDL_BlendMode mode = SDL_ComposeCustomBlendMode(
            SDL_BLENDFACTOR_ZERO + i % 10, SDL_BLENDFACTOR_ZERO + (i * 3 + i / 10) % 10, operation,
            SDL_BLENDFACTOR_ZERO + (i * 7 + 4) % 10, SDL_BLENDFACTOR_ZERO + (i + 5) % 10,
            operation);
        compare(pair, i % 2 ? DRAW_TINTED_COPY : DRAW_FILL, mode);
    }
    close_pair(pair);
}
END_TEST

START_TEST(minimum_and_maximum_ignore_their_factors) {
    SDL_Renderer *renderer = open_weft();
    assert_sdl(SDL_SetRenderTarget(
        renderer, noise_texture(renderer, SDL_TEXTUREACCESS_TARGET, sprite_size, 1)));
    set_color(renderer, 0x40802010);
    assert_sdl(SDL_RenderClear(renderer));
    const SDL_BlendMode mode = SDL_ComposeCustomBlendMode(
        SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ZERO, SDL_BLENDOPERATION_MAXIMUM,
        SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ZERO, SDL_BLENDOPERATION_MINIMUM);
    assert_sdl(SDL_SetRenderDrawBlendMode(renderer, mode));
    set_color(renderer, 0x90307005);
    assert_sdl(SDL_RenderFillRect(renderer, NULL));
    assert_pixel(read_pixel(renderer, 3, 3), 0x40807010);
    close_renderer(renderer);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_five_modes_give_the_pixels_of_opengl, 0,
                        SDL_arraysize(target_formats));
    tcase_add_loop_test(tests, custom_modes_give_the_pixels_of_opengl, 0, 2);
    tcase_add_test(tests, minimum_and_maximum_ignore_their_factors);
}
