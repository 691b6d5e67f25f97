/* The drop-in beside one of SDL's own renderers. The drop-in passes on what is not its own, so the
 * same calls drive both. */
#ifndef WEFT_TESTS_DROPIN_PAIR_H
#define WEFT_TESTS_DROPIN_PAIR_H

#include "tests/support/test.h"

#include <SDL.h>

#define assert_sdl(call) ck_assert_msg((call) == 0, "%s: %s", #call, SDL_GetError())

enum {
    WIDTH = 96,
    HEIGHT = 64
};

/* A renderer on a window of its own, which no display shows. */
SDL_Renderer *open_weft(void);

/* The drop-in, and then SDL's renderer of that name. */
typedef struct Pair {
    SDL_Renderer *sides[2];
} Pair;

Pair open_pair(const char *reference);

/* False on sdl2-compat, after calling skip_test: its renderers are SDL3's, which differ in details
 * from those of SDL2 that the drop-in follows. */
bool have_sdl2_renderers(void);

/* Destroys the renderer and its window. */
void close_renderer(SDL_Renderer *renderer);
void close_pair(Pair pair);

/* An ARGB8888 texture of random pixels, a third of them transparent and a third opaque. */
SDL_Texture *noise_texture(SDL_Renderer *renderer, int access, SDL_Point size, uint64_t seed);

void set_color(SDL_Renderer *renderer, WeftColor color);
void set_modulation(SDL_Texture *texture, WeftColor color);
WeftColor read_pixel(SDL_Renderer *renderer, int x, int y);

typedef struct Tolerance {
    int levels;  /* by which any channel may differ */
    int outside; /* pixels that may differ by more */
} Tolerance;

/* Compares the whole of the current targets, and resets their clips and viewports. */
void assert_alike(Pair pair, Tolerance tolerance, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
