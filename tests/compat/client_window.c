/* Frozen at 1.0: a frame in an SDL window. */
#include <weft/sdl.h>

int main(void) {
    WeftWindow *window = weft_window_create(
        &(WeftWindowOptions){.width = 32, .height = 16, .window_width = 64, .window_height = 32});
    if (!window || weft_window_begin(window) != WEFT_OK) return 1;
    weft_clear(weft_window_canvas(window), WEFT_BLACK);
    weft_fill_rect(weft_window_canvas(window), (WeftArea){1, 0, 1, 1}, 0xffff8000);
    if (weft_window_end(window) != WEFT_OK) return 1;

    const SDL_Surface *surface = SDL_GetWindowSurface(weft_window_sdl(window));
    const Uint32 *row = surface->pixels;
    const bool doubled = (row[1] & 0xffffff) == 0 && (row[2] & 0xffffff) == 0xff8000 &&
                         row[3] == row[2] && row[4] == row[1];
    weft_window_destroy(window);
    SDL_Quit();
    return doubled ? 0 : 1;
}
