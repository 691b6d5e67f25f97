/* A plain SDL2 program to record. Every frame depends on all before it: on the pixels left on the
 * screen, in a target and in a streaming texture.
 *
 * Usage: game FRAMES [WHAT FRAME]...
 * After that frame, counted from 1, it does WHAT: save (as FRAME.bmp), crash, resize, restart,
 * press (the key F5) or hang. With 0 FRAMES it runs until it is asked to quit. */
#define _POSIX_C_SOURCE 200809L
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    SIDE = 32,
    UNUSED_SIDE = 512
};

typedef struct Game {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *ball, *stripes, *trail;
} Game;

static void require(bool holds) {
    if (holds) return;
    (void)fprintf(stderr, "game: %s\n", SDL_GetError());
    exit(EXIT_FAILURE);
}

static SDL_Texture *make_texture(const Game *game, Uint32 format, int access, int side) {
    SDL_Texture *texture = SDL_CreateTexture(game->renderer, format, access, side, side);
    require(texture != NULL);
    return texture;
}

static SDL_Texture *make_ball(const Game *game) {
    Uint32 pixels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const int alpha = 4 * (255 - (x - 16) * (x - 16) - (y - 16) * (y - 16));
            pixels[y][x] =
                (Uint32)SDL_clamp(alpha, 0, 255) << 24 | (Uint32)(x * 8 << 8 | y * 8) | 0xc00000;
        }
    }
    SDL_Texture *ball =
        make_texture(game, SDL_PIXELFORMAT_ABGR8888, SDL_TEXTUREACCESS_STATIC, SIDE);
    SDL_UpdateTexture(ball, NULL, pixels, sizeof *pixels);
    SDL_SetTextureBlendMode(ball, SDL_BLENDMODE_BLEND);
    return ball;
}

/* A megabyte that cannot be compressed, and that no frame draws. */
static void make_unused(const Game *game) {
    static Uint32 pixels[UNUSED_SIDE * UNUSED_SIDE];
    Uint64 state = 1;
    for (size_t i = 0; i < SDL_arraysize(pixels); i++) {
        state = state * 6364136223846793005U + 1;
        pixels[i] = (Uint32)(state >> 32);
    }
    SDL_UpdateTexture(
        make_texture(game, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, UNUSED_SIDE), NULL,
        pixels, UNUSED_SIDE * 4);
}

static void start(Game *game) {
    game->renderer = SDL_CreateRenderer(game->window, -1, 0);
    require(game->renderer != NULL);
    game->ball = make_ball(game);
    game->stripes = make_texture(game, SDL_PIXELFORMAT_RGB565, SDL_TEXTUREACCESS_STREAMING, SIDE);
    game->trail = make_texture(game, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 2 * SIDE);
    SDL_SetTextureBlendMode(game->trail, SDL_BLENDMODE_BLEND);
    make_unused(game);
    SDL_SetRenderDrawColor(game->renderer, 20, 30, 70, 255);
    SDL_RenderClear(game->renderer);
}

static void update_textures(const Game *game, int frame) {
    Uint16 row[SIDE];
    for (int x = 0; x < SIDE; x++) row[x] = (Uint16)(frame * 4099 + x);
    SDL_UpdateTexture(game->stripes, &(SDL_Rect){0, frame % SIDE, SIDE, 1}, row, sizeof row);

    SDL_SetRenderTarget(game->renderer, game->trail);
    SDL_RenderCopy(game->renderer, game->ball, &(SDL_Rect){0, 0, 16, 16},
                   &(SDL_Rect){frame * 5 % 48, frame * 11 % 48, 16, 16});
    SDL_SetRenderTarget(game->renderer, NULL);
}

static void draw_balls(const Game *game, int frame) {
    SDL_Renderer *renderer = game->renderer;
    SDL_Texture *ball = make_ball(game);
    SDL_SetTextureScaleMode(ball, SDL_ScaleModeLinear);
    SDL_RenderCopyF(renderer, ball, NULL,
                    &(SDL_FRect){90 + (float)(frame % 40) * 0.75F, 10, 70, 50});
    SDL_RenderCopyEx(renderer, game->ball, NULL, &(SDL_Rect){200, 20, SIDE, SIDE}, frame * 7 + 0.5,
                     NULL, SDL_FLIP_HORIZONTAL);
    SDL_SetTextureColorMod(ball, 90, 255, 160);
    SDL_SetTextureBlendMode(ball, SDL_BLENDMODE_ADD);
    SDL_RenderCopy(renderer, ball, NULL, &(SDL_Rect){250, 20, SIDE, SIDE});
    SDL_DestroyTexture(ball);
}

static void draw(const Game *game, int frame) {
    SDL_Renderer *renderer = game->renderer;
    update_textures(game, frame);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(renderer, 60, 90, 80, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){0, 0, WIDTH, 150});
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, 240, (Uint8)(frame * 20), 40, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){frame * 8 % WIDTH, 160, 6, 12});
    SDL_RenderCopy(renderer, game->trail, NULL, &(SDL_Rect){10, 10, 2 * SIDE, 2 * SIDE});
    SDL_RenderCopy(renderer, game->stripes, NULL, &(SDL_Rect){10, 80, 2 * SIDE, 2 * SIDE});
    draw_balls(game, frame);

    const SDL_Vertex corners[] = {{{100, 80}, {255, 0, 0, 255}, {0, 0}},
                                  {{300, 90}, {0, 255, 0, 255}, {1, 0}},
                                  {{(float)(120 + frame % 99), 145}, {90, 90, 255, 255}, {0, 1}}};
    SDL_RenderSetClipRect(renderer, &(SDL_Rect){110, 70, 150, 70});
    SDL_RenderGeometry(renderer, NULL, corners, 3, NULL, 0);
    SDL_RenderGeometry(renderer, game->ball, corners, 3, NULL, 0);
    SDL_RenderSetClipRect(renderer, NULL);

    Uint32 pixel = 0;
    SDL_RenderReadPixels(renderer, &(SDL_Rect){1, 1, 1, 1}, SDL_PIXELFORMAT_ARGB8888, &pixel, 4);
    SDL_RenderPresent(renderer);
}

/* From the window, so that no render call is made for it. */
static void save(const Game *game, int frame) {
    char name[32];
    (void)snprintf(name, sizeof name, "%d.bmp", frame);
    require(SDL_SaveBMP(SDL_GetWindowSurface(game->window), name) == 0);
}

static void act(Game *game, const char *what, int frame) {
    if (strcmp(what, "save") == 0) save(game, frame);
    if (strcmp(what, "resize") == 0) SDL_SetWindowSize(game->window, WIDTH + 16, HEIGHT);
    if (strcmp(what, "press") == 0) {
        SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_F5}});
    }
    if (strcmp(what, "restart") == 0) {
        SDL_DestroyRenderer(game->renderer);
        start(game);
    }
    if (strcmp(what, "crash") == 0) {
        update_textures(game, frame);
        (void)raise(SIGKILL);
    }
    if (strcmp(what, "hang") == 0) {
        printf("%ld\n", (long)getpid());
        (void)fflush(stdout);
        SDL_Delay(60 * 1000);
    }
}

int main(int argc, char **argv) {
    require(argc > 1 && SDL_Init(SDL_INIT_VIDEO) == 0);
    Game game = {.window = SDL_CreateWindow("game", 0, 0, WIDTH, HEIGHT, 0)};
    start(&game);
    const long frames = strtol(argv[1], NULL, 10);
    for (int frame = 0; frames > 0 ? frame <= frames : !SDL_QuitRequested(); frame++) {
        if (frame > 0) draw(&game, frame);
        for (int i = 2; i + 1 < argc; i += 2) {
            if (strtol(argv[i + 1], NULL, 10) == frame) act(&game, argv[i], frame);
        }
        if (frames == 0) SDL_Delay(5);
    }
    SDL_DestroyRenderer(game.renderer);
    SDL_Quit();
    return 0;
}
