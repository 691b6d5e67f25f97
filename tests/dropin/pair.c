#include "tests/dropin/pair.h"

#include "src/dropin/real_sdl.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static SDL_Window *open_window(void) {
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
        SDL_setenv("LP_NUM_THREADS", "0", 1);
        assert_sdl(SDL_Init(SDL_INIT_VIDEO));
    }
    SDL_Window *window = SDL_CreateWindow("test", 0, 0, WIDTH, HEIGHT, 0);
    ck_assert_msg(window, "%s", SDL_GetError());
    return window;
}

static SDL_Renderer *named(SDL_Renderer *renderer, const char *name) {
    SDL_RendererInfo info;
    assert_sdl(SDL_GetRendererInfo(renderer, &info));
    ck_assert_str_eq(info.name, name);
    return renderer;
}

SDL_Renderer *open_weft(void) {
    return named(SDL_CreateRenderer(open_window(), -1, 0), "weft");
}

Pair open_pair(const char *reference) {
    SDL_Renderer *weft = open_weft();
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, reference);
    return (Pair){{weft, named(real_sdl()->CreateRenderer(open_window(), -1, 0), reference)}};
}

bool have_sdl2_renderers(void) {
    SDL_version version;
    SDL_GetVersion(&version);
    if (version.patch < 50) return true;
    skip_test("this is sdl2-compat: comparing details with SDL2's renderers");
    return false;
}

void close_renderer(SDL_Renderer *renderer) {
    SDL_Window *window = SDL_RenderGetWindow(renderer);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
}

/* SDL's renderer stays: once Mesa is unloaded, what it keeps would count as leaks. */
void close_pair(Pair pair) {
    close_renderer(pair.sides[0]);
}

SDL_Texture *noise_texture(SDL_Renderer *renderer, int access, SDL_Point size, uint64_t seed) {
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, access, size.x, size.y);
    WeftPixels pixels = make_pixels(size.x, size.y, WEFT_FORMAT_ARGB8888);
    WeftColor *colors = pixels.data;
    Random random = {seed};
    for (int i = 0; i < size.x * size.y; i++) colors[i] = random_color(&random);
    assert_sdl(SDL_UpdateTexture(texture, NULL, colors, pixels.pitch));
    free_pixels(&pixels);
    return texture;
}

void set_color(SDL_Renderer *renderer, WeftColor color) {
    assert_sdl(SDL_SetRenderDrawColor(renderer, (Uint8)(color >> 16), (Uint8)(color >> 8),
                                      (Uint8)color, (Uint8)(color >> 24)));
}

void set_modulation(SDL_Texture *texture, WeftColor color) {
    assert_sdl(
        SDL_SetTextureColorMod(texture, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color));
    assert_sdl(SDL_SetTextureAlphaMod(texture, (Uint8)(color >> 24)));
}

WeftColor read_pixel(SDL_Renderer *renderer, int x, int y) {
    WeftColor color = 0;
    assert_sdl(SDL_RenderReadPixels(renderer, &(SDL_Rect){x, y, 1, 1}, SDL_PIXELFORMAT_ARGB8888,
                                    &color, sizeof color));
    return color;
}

static WeftPixels read_all(SDL_Renderer *renderer) {
    int width = 0;
    int height = 0;
    assert_sdl(SDL_GetRendererOutputSize(renderer, &width, &height));
    const WeftPixels pixels = make_pixels(width, height, WEFT_FORMAT_ARGB8888);
    assert_sdl(SDL_RenderSetClipRect(renderer, NULL));
    assert_sdl(SDL_RenderSetViewport(renderer, NULL));
    assert_sdl(
        SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels.data, pixels.pitch));
    return pixels;
}

static int distance(WeftColor a, WeftColor b) {
    int largest = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        largest = SDL_max(largest, abs((int)((a >> shift) & 255) - (int)((b >> shift) & 255)));
    }
    return largest;
}

void assert_alike(Pair pair, Tolerance tolerance, const char *format, ...) {
    WeftPixels ours = read_all(pair.sides[0]);
    WeftPixels theirs = read_all(pair.sides[1]);
    ck_assert(ours.width == theirs.width && ours.height == theirs.height);
    int outside = 0;
    WeftPoint last = {0};
    for (int i = 0; i < ours.width * ours.height; i++) {
        const WeftPoint at = {i % ours.width, i / ours.width};
        const WeftColor color = pixel_at(&ours, at.x, at.y);
        if (distance(color, pixel_at(&theirs, at.x, at.y)) <= tolerance.levels) continue;
        outside++;
        last = at;
    }
    char what[200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    ck_assert_msg(outside <= tolerance.outside, "%s: %d pixels differ; (%d, %d) is %08x, not %08x",
                  what, outside, last.x, last.y, pixel_at(&ours, last.x, last.y),
                  pixel_at(&theirs, last.x, last.y));
    free_pixels(&ours);
    free_pixels(&theirs);
}
