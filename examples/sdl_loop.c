/* A program that keeps its own SDL window and loop, and takes only the canvas. A square follows the
 * mouse, and Escape quits. */
#include <weft/sdl.h>

static bool handle_events(WeftVector *mouse) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
        if (event.type == SDL_MOUSEMOTION) {
            *mouse = (WeftVector){(float)event.motion.x, (float)event.motion.y};
        }
    }
    return true;
}

static bool draw_frame(SDL_Window *window, WeftCanvas *canvas, WeftVector mouse) {
    /* A resize replaces the surface, so fetch it for each frame, after the events. */
    if (weft_sdl_canvas_set_surface(canvas, SDL_GetWindowSurface(window)) != WEFT_OK) return false;
    if (weft_begin(canvas) != WEFT_OK) return false;
    weft_clear(canvas, 0xff203040);
    weft_fill_rect(canvas, (WeftArea){mouse.x - 20, mouse.y - 20, 40, 40}, 0xffffc040);
    if (weft_end(canvas) != WEFT_OK) return false;
    SDL_UpdateWindowSurface(window);
    return true;
}

static bool run(SDL_Window *window) {
    WeftCanvas *canvas = weft_sdl_canvas_create(SDL_GetWindowSurface(window), NULL);
    WeftVector mouse = {320, 180};
    bool drawn = canvas != NULL;
    while (drawn && handle_events(&mouse)) {
        drawn = draw_frame(window, canvas, mouse);
        SDL_Delay(15);
    }
    if (!drawn) SDL_Log("%s", weft_error());
    weft_canvas_destroy(canvas);
    return drawn;
}

static SDL_Window *open_window(void) {
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    if (!driver || SDL_strcmp(driver, "offscreen") == 0) {
        SDL_SetError("there is no display");
        return NULL;
    }
    /* On X11, SDL would otherwise show the surface through OpenGL. */
    if (SDL_strcmp(driver, "x11") == 0) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return SDL_CreateWindow("Your own loop", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640,
                            360, SDL_WINDOW_RESIZABLE);
}

int main(void) {
    SDL_Window *window = open_window();
    if (!window) SDL_Log("%s", SDL_GetError());
    const bool ran = window && run(window);
    SDL_Quit();
    return ran ? 0 : 1;
}
