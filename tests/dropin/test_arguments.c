/* Bad arguments fail as they do in SDL, and never crash. */
#include "tests/dropin/pair.h"

#include <limits.h>
#include <math.h>

enum {
    MAX_OUTCOMES = 80
};

typedef struct Outcome {
    const char *call;
    bool failed, explained;
} Outcome;

typedef struct Outcomes {
    Outcome list[MAX_OUTCOMES];
    int count;
} Outcomes;

static void note(Outcomes *outcomes, const char *call, bool failed) {
    ck_assert_int_lt(outcomes->count, MAX_OUTCOMES);
    outcomes->list[outcomes->count++] = (Outcome){call, failed, failed && *SDL_GetError()};
    SDL_ClearError();
}

#define TRY(call) note(outcomes, #call, (call) != 0)
#define TRY_MAKING(call) note(outcomes, #call, (call) == NULL)

static Uint8 bytes[1024];

static void misuse_textures(SDL_Renderer *renderer, Outcomes *outcomes) {
    SDL_Texture *plain = SDL_CreateTexture(renderer, 0, SDL_TEXTUREACCESS_STATIC, 8, 8);
    SDL_Texture *video = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_IYUV, 0, 8, 8);
    void *pixels = NULL;
    int pitch = 0;
    SDL_Surface *surface = NULL;
    TRY_MAKING(SDL_CreateTexture(renderer, 0, 0, 0, 8));
    TRY_MAKING(SDL_CreateTexture(renderer, 0, 0, 8, -1));
    TRY_MAKING(SDL_CreateTexture(renderer, 0, 0, 1 << 20, 8));
    TRY_MAKING(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_INDEX8, 0, 8, 8));
    TRY_MAKING(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_INDEX1LSB, 0, 8, 8));
    TRY_MAKING(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_EXTERNAL_OES, 0, 8, 8));
    TRY_MAKING(SDL_CreateTextureFromSurface(renderer, NULL));
    TRY(SDL_UpdateTexture(plain, NULL, NULL, 32));
    TRY(SDL_UpdateTexture(plain, NULL, bytes, 0));
    TRY(SDL_UpdateTexture(plain, &(SDL_Rect){9, 9, 2, 2}, bytes, 32));
    TRY(SDL_UpdateTexture(plain, &(SDL_Rect){0, 0, 8, 1}, bytes, 4));
    TRY(SDL_UpdateYUVTexture(plain, NULL, bytes, 8, bytes, 4, bytes, 4));
    TRY(SDL_UpdateYUVTexture(video, NULL, bytes, 8, NULL, 4, bytes, 4));
    TRY(SDL_UpdateYUVTexture(video, NULL, bytes, 8, bytes, 4, bytes, 0));
    TRY(SDL_UpdateNVTexture(video, NULL, bytes, 8, bytes, 8));
    TRY(SDL_LockTexture(plain, NULL, &pixels, &pitch));
    TRY(SDL_LockTextureToSurface(plain, NULL, &surface));
    TRY(SDL_SetTextureBlendMode(plain, SDL_BLENDMODE_INVALID));
    TRY(SDL_SetTextureBlendMode(plain, (SDL_BlendMode)3));
    TRY(SDL_SetRenderTarget(renderer, plain));
    TRY(SDL_QueryTexture(plain, NULL, NULL, NULL, NULL));
    SDL_UnlockTexture(plain);
}

static void misuse_draws(SDL_Renderer *renderer, SDL_Texture *foreign, Outcomes *outcomes) {
    SDL_Texture *texture = SDL_CreateTexture(renderer, 0, SDL_TEXTUREACCESS_STATIC, 8, 8);
    const SDL_Vertex corners[3] = {{.tex_coord = {1.5f, 0}}};
    const float *xy = &corners->position.x;
    TRY(SDL_RenderCopy(renderer, NULL, NULL, NULL));
    TRY(SDL_RenderCopy(renderer, foreign, NULL, NULL));
    TRY(SDL_RenderCopyEx(renderer, foreign, NULL, NULL, 30, NULL, SDL_FLIP_NONE));
    TRY(SDL_RenderCopy(renderer, texture, &(SDL_Rect){8, 8, 4, 4}, NULL));
    TRY(SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){8, 8, -4, 4}));
    TRY(SDL_SetRenderTarget(renderer, foreign));
    TRY(SDL_RenderDrawPoints(renderer, NULL, 1));
    TRY(SDL_RenderDrawPointsF(renderer, &corners->position, -1));
    TRY(SDL_RenderDrawLines(renderer, NULL, 2));
    TRY(SDL_RenderDrawLinesF(renderer, &corners->position, 1));
    TRY(SDL_RenderDrawRects(renderer, NULL, 1));
    TRY(SDL_RenderDrawRect(renderer, NULL));
    TRY(SDL_RenderFillRectsF(renderer, NULL, 0));
    TRY(SDL_RenderGeometry(renderer, NULL, NULL, 3, NULL, 0));
    TRY(SDL_RenderGeometry(renderer, NULL, corners, 2, NULL, 0));
    TRY(SDL_RenderGeometry(renderer, NULL, corners, 3, (int[]){0, 1}, 2));
    TRY(SDL_RenderGeometry(renderer, NULL, corners, 3, (int[]){0, 1, 3}, 3));
    TRY(SDL_RenderGeometry(renderer, NULL, corners, 3, (int[]){0, -1, 2}, 3));
    TRY(SDL_RenderGeometry(renderer, NULL, corners, 0, NULL, 0));
    TRY(SDL_RenderGeometry(renderer, texture, corners, 3, NULL, 0));
    TRY(SDL_RenderGeometry(renderer, foreign, corners, 3, NULL, 0));
    TRY(SDL_RenderGeometryRaw(renderer, NULL, NULL, 0, &corners->color, 0, NULL, 0, 3, NULL, 0, 0));
    TRY(SDL_RenderGeometryRaw(renderer, NULL, xy, 0, NULL, 0, NULL, 0, 3, NULL, 0, 0));
    TRY(SDL_RenderGeometryRaw(renderer, texture, xy, 0, &corners->color, 0, NULL, 0, 3, NULL, 0,
                              0));
    TRY(SDL_RenderGeometryRaw(renderer, NULL, xy, 0, &corners->color, 0, NULL, 0, 3, bytes, 3, 3));
    TRY(SDL_SetRenderDrawBlendMode(renderer, (SDL_BlendMode)0x0fff0fff));
    TRY(SDL_RenderSetVSync(renderer, 2));
    TRY(SDL_RenderReadPixels(renderer, &(SDL_Rect){-9, -9, 4, 4}, 0, bytes, 16));
    TRY_MAKING(SDL_RenderGetMetalLayer(renderer));
    TRY_MAKING(SDL_RenderGetMetalCommandEncoder(renderer));
}

START_TEST(a_bad_call_fails_if_it_fails_on_opengl) {
    if (!have_sdl2_renderers()) return;
    const Pair pair = open_pair("opengl");
    SDL_Renderer *other = open_weft();
    SDL_Texture *foreign = SDL_CreateTexture(other, 0, SDL_TEXTUREACCESS_TARGET, 8, 8);
    static Outcomes outcomes[2];
    for (int side = 0; side < 2; side++) {
        SDL_ClearError();
        misuse_textures(pair.sides[side], &outcomes[side]);
        misuse_draws(pair.sides[side], foreign, &outcomes[side]);
    }
    for (int i = 0; i < outcomes[0].count; i++) {
        const Outcome ours = outcomes[0].list[i];
        const Outcome theirs = outcomes[1].list[i];
        ck_assert_msg(ours.failed == theirs.failed && ours.explained == theirs.explained, "%s",
                      ours.call);
    }
    close_renderer(other);
    close_pair(pair);
}
END_TEST

#define assert_refused(call, text)                                                                 \
    do {                                                                                           \
        SDL_ClearError();                                                                          \
        ck_assert(call);                                                                           \
        ck_assert_msg(strstr(SDL_GetError(), text), "%s: \"%s\"", #call, SDL_GetError());          \
    } while (0)

START_TEST(what_would_crash_sdl_is_refused) {
    SDL_Renderer *renderer = open_weft();
    SDL_Texture *texture = SDL_CreateTexture(renderer, 0, SDL_TEXTUREACCESS_STREAMING, 8, 8);
    void *pixels = NULL;
    int pitch = 0;
    assert_refused(SDL_LockTexture(texture, &(SDL_Rect){4, 4, 5, 1}, &pixels, &pitch) < 0, "rect");
    assert_refused(SDL_LockTexture(texture, NULL, NULL, &pitch) < 0, "pixels");
    assert_refused(SDL_UpdateTexture(texture, NULL, bytes, 31) < 0, "pitch");
    assert_refused(SDL_RenderReadPixels(renderer, NULL, 0, NULL, 4) < 0, "pixels");
    assert_refused(SDL_RenderReadPixels(renderer, NULL, 0, bytes, 4) < 0, "pitch");
    assert_refused(SDL_GetRendererInfo(renderer, NULL) < 0, "info");
    assert_refused(SDL_RenderFlush(NULL) < 0, "renderer");
    assert_refused(!SDL_CreateTexture(renderer, 0x1f34ff04, 0, 8, 8), "format");
    assert_refused(SDL_GL_BindTexture(texture, NULL, NULL) < 0, "not supported");
    assert_refused(SDL_GL_UnbindTexture(texture) < 0, "not supported");
    close_renderer(renderer);
}
END_TEST

START_TEST(a_renderer_that_cannot_be_made_says_why) {
    SDL_Renderer *renderer = open_weft();
    SDL_Window *window = SDL_RenderGetWindow(renderer);
    SDL_RendererInfo info;
    assert_refused(!SDL_CreateRenderer(NULL, -1, 0), "window");
    assert_refused(!SDL_CreateSoftwareRenderer(NULL), "surface");
    assert_refused(!SDL_CreateRenderer(window, -1, 0), "already");
    SDL_DestroyRenderer(renderer);
    assert_refused(!SDL_CreateRenderer(window, SDL_GetNumRenderDrivers(), 0), "index");
    assert_refused(SDL_GetRenderDriverInfo(-1, &info) < 0, "index");
    SDL_setenv("WEFT_THREADS", "many", 1);
    assert_refused(!SDL_CreateRenderer(window, -1, 0), "WEFT_THREADS");
    SDL_setenv("WEFT_THREADS", "1", 1);
    SDL_setenv("WEFT_BLITTER", "none", 1);
    assert_refused(!SDL_CreateRenderer(window, -1, 0), "none");
    ck_assert_ptr_null(SDL_GetRenderer(window));
}
END_TEST

START_TEST(destroyed_objects_are_refused) {
    SDL_Renderer *renderer = open_weft();
    SDL_Texture *first = SDL_CreateTexture(renderer, 0, SDL_TEXTUREACCESS_TARGET, 8, 8);
    assert_sdl(SDL_SetRenderTarget(renderer, first));
    assert_sdl(SDL_RenderClear(renderer));
    SDL_DestroyTexture(first);
    ck_assert_ptr_null(SDL_GetRenderTarget(renderer));
    SDL_Texture *second = SDL_CreateTexture(renderer, 0, SDL_TEXTUREACCESS_STATIC, 8, 8);
    SDL_DestroyTexture(first);
    assert_refused(SDL_RenderCopy(renderer, first, NULL, NULL) < 0, "texture");
    assert_sdl(SDL_RenderCopy(renderer, second, NULL, NULL));
    close_renderer(renderer);
    assert_refused(SDL_SetTextureAlphaMod(second, 1) < 0, "texture");
    assert_refused(SDL_RenderClear(renderer) < 0, "renderer");
    SDL_DestroyTexture(second);
    SDL_DestroyRenderer(renderer);
}
END_TEST

static float wild_number(Random *random) {
    static const float numbers[] = {0,     1,     -1,     0.001f,   20,        70,  3e6f,
                                    -3e6f, 3e38f, -2e12f, INFINITY, -INFINITY, NAN, 1e-40f};
    return numbers[random_int(random, 0, SDL_arraysize(numbers) - 1)];
}

static int wild_int(Random *random) {
    static const int numbers[] = {0, 1, -1, 5, 40, 100000, INT_MAX, INT_MIN};
    return numbers[random_int(random, 0, SDL_arraysize(numbers) - 1)];
}

static int make_wild_call(SDL_Renderer *renderer, SDL_Texture *texture, Random *random) {
    float n[6];
    int k[4];
    for (int i = 0; i < 6; i++) n[i] = wild_number(random);
    for (int i = 0; i < 4; i++) k[i] = wild_int(random);
    const SDL_FRect area = {n[0], n[1], n[2], n[3]};
    const SDL_Rect rect = {k[0], k[1], k[2], k[3]};
    const SDL_Vertex corners[] = {{{n[0], n[1]}, {1, 2, 3, 4}, {NAN, 0}},
                                  {.position = {n[2], n[3]}},
                                  {.position = {n[4], 9}}};
    switch (random_int(random, 0, 12)) {
    case 0: return SDL_RenderSetScale(renderer, n[0], n[1]);
    case 1: return SDL_RenderSetLogicalSize(renderer, k[0], k[1]);
    case 2: return SDL_RenderSetLogicalSize(renderer, 0, 0) | SDL_RenderSetClipRect(renderer, NULL);
    case 3: return SDL_RenderSetViewport(renderer, &rect);
    case 4: return SDL_RenderSetClipRect(renderer, &rect);
    case 5: return SDL_RenderDrawLineF(renderer, n[0], n[1], n[2], n[3]);
    case 6: return SDL_RenderDrawRect(renderer, &rect) | SDL_RenderFillRectF(renderer, &area);
    case 7: return SDL_RenderCopyF(renderer, texture, &rect, &area);
    case 8: return SDL_RenderCopyExF(renderer, texture, NULL, &area, n[4], NULL, SDL_FLIP_VERTICAL);
    case 9: return SDL_RenderGeometry(renderer, k[0] ? texture : NULL, corners, 3, NULL, 0);
    case 10: return SDL_UpdateTexture(texture, &rect, bytes, 32);
    case 11: return SDL_SetTextureScaleMode(texture, k[0] > 0);
    default: SDL_RenderGetViewport(renderer, &(SDL_Rect){0}); return 0;
    }
}

START_TEST(wild_numbers_are_no_error_and_leave_the_renderer_sound) {
    SDL_Renderer *renderer = open_weft();
    SDL_Texture *texture = noise_texture(renderer, SDL_TEXTUREACCESS_STATIC, (SDL_Point){8, 8}, 1);
    Random random = {1};
    SDL_ClearError();
    for (int i = 0; i < 20000; i++) {
        ck_assert_msg(make_wild_call(renderer, texture, &random) == 0, "%d: %s", i, SDL_GetError());
        if (i % 50 == 0) SDL_RenderPresent(renderer);
    }
    ck_assert_str_eq(SDL_GetError(), "");
    assert_sdl(SDL_RenderSetLogicalSize(renderer, 0, 0) | SDL_RenderSetClipRect(renderer, NULL));
    set_color(renderer, 0xff123456);
    assert_sdl(SDL_RenderDrawLine(renderer, -100000000, -100000000, 100000000, 100000000));
    assert_pixel(read_pixel(renderer, 33, 33), 0xff123456);
    close_renderer(renderer);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_bad_call_fails_if_it_fails_on_opengl);
    tcase_add_test(tests, what_would_crash_sdl_is_refused);
    tcase_add_test(tests, a_renderer_that_cannot_be_made_says_why);
    tcase_add_test(tests, destroyed_objects_are_refused);
    tcase_add_test(tests, wild_numbers_are_no_error_and_leave_the_renderer_sound);
}
