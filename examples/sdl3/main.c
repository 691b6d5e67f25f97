/* A canvas of 160x90 in an SDL3 window. A sprite that SDL drew follows the mouse, and Escape quits.
 */
#include <weft/sdl3.h>

/* A yellow frame, whose hole is the colour key. */
static WeftSprite *make_sprite(WeftSpriteCache *cache) {
    SDL_Surface *surface = SDL_CreateSurface(16, 16, SDL_PIXELFORMAT_XRGB8888);
    SDL_FillSurfaceRect(surface, NULL, 0xffc040);
    SDL_FillSurfaceRect(surface, &(SDL_Rect){4, 4, 8, 8}, 0xff00ff);
    SDL_SetSurfaceColorKey(surface, true, 0xff00ff);
    WeftSprite *sprite = weft_sdl3_sprite_from_surface(cache, surface);
    SDL_DestroySurface(surface);
    return sprite;
}

static bool handle_events(const WeftSdl3Window *window, WeftPoint *mouse) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT) return false;
        if (event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_ESCAPE) return false;
        if (event.type == SDL_EVENT_MOUSE_MOTION) {
            *mouse =
                weft_sdl3_window_to_canvas(window, (WeftVector){event.motion.x, event.motion.y});
        }
    }
    return true;
}

static bool draw_frame(WeftSdl3Window *window, WeftSprite *sprite, WeftPoint mouse) {
    if (weft_sdl3_window_begin(window) != WEFT_OK) return false;
    WeftCanvas *canvas = weft_sdl3_window_canvas(window);
    weft_clear(canvas, 0xff203040);
    weft_draw_label(canvas, 4, 4, WEFT_WHITE, "Weft on SDL3: %d, %d", mouse.x, mouse.y);
    weft_draw_sprite(canvas, sprite, (float)mouse.x - 8, (float)mouse.y - 8);
    return weft_sdl3_window_end(window) == WEFT_OK;
}

static bool run(SDL_Window *sdl_window) {
    const WeftSdl3WindowOptions options = {.width = 160, .height = 90, .canvas.track_damage = true};
    WeftSdl3Window *window = weft_sdl3_window_attach(sdl_window, &options);
    WeftSpriteCache *cache = window ? weft_cache_create(NULL) : NULL;
    WeftSprite *sprite = cache ? make_sprite(cache) : NULL;
    WeftPoint mouse = {80, 45};
    bool drawn = sprite != NULL;
    while (drawn && handle_events(window, &mouse)) {
        drawn = draw_frame(window, sprite, mouse);
        SDL_Delay(15);
    }
    if (!drawn) SDL_Log("%s", weft_error());
    weft_sdl3_window_destroy(window);
    weft_cache_destroy(cache);
    return drawn;
}

int main(void) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO)) window = SDL_CreateWindow("SDL3", 640, 360, SDL_WINDOW_RESIZABLE);
    if (!window) SDL_Log("%s", SDL_GetError());
    const bool ran = window && run(window);
    SDL_Quit();
    return ran ? 0 : 1;
}
