/* An ordinary SDL2 program for the scripts to start. It prints its renderer's name and a pixel that
 * it drew. With `play`, it then shows a red square in a logical size of 160x120, which a click
 * moves; S writes white into the window's surface behind the renderer's back, and Q quits.
 * `play dense` asks for high density. */
#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>

static void draw(SDL_Renderer *renderer, SDL_Point at) {
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 0, 0, 255, 255);
    SDL_RenderFillRect(renderer, NULL);
    SDL_SetRenderDrawColor(renderer, 255, 0, 0, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){at.x, at.y, 10, 10});
}

static void play(SDL_Window *window, SDL_Renderer *renderer) {
    SDL_RenderSetLogicalSize(renderer, 160, 120);
    SDL_Point at = {0, 0};
    for (;; SDL_Delay(10)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : 0;
            if (key == SDLK_q) return;
            if (key == SDLK_s) {
                SDL_FillRect(SDL_GetWindowSurface(window), &(SDL_Rect){0, 470, 9, 9}, ~0U);
            }
            if (event.type == SDL_MOUSEBUTTONDOWN) at = (SDL_Point){event.button.x, event.button.y};
        }
        draw(renderer, at);
        SDL_RenderPresent(renderer);
    }
}

int main(int argc, char **argv) {
    const char *mode = argc > 1 ? argv[1] : "";
    const bool opengl = SDL_strcmp(mode, "opengl-window") == 0;
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const Uint32 flags =
        (opengl ? SDL_WINDOW_OPENGL : 0) | (argc > 2 ? SDL_WINDOW_ALLOW_HIGHDPI : 0);
    SDL_Window *window = SDL_CreateWindow("game", 0, 0, 640, 480, SDL_WINDOW_RESIZABLE | flags);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, 0);
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0) return puts(SDL_GetError()), 1;
    draw(renderer, (SDL_Point){0, 0});
    Uint32 pixel = 0;
    SDL_RenderReadPixels(renderer, &(SDL_Rect){1, 1, 1, 1}, SDL_PIXELFORMAT_ARGB8888, &pixel, 4);
    printf("%s %06x\n", info.name, pixel & 0xffffff);
    (void)fflush(stdout);
    if (SDL_strcmp(mode, "play") == 0) play(window, renderer);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return 0;
}
