/* Windows under WEFT_FILTER, held to weft_present of the program's own pixels. */
#include "tests/dropin/pair.h"

enum {
    COLUMNS = 20,
    ROWS = 16
};

/* A pixel in each corner, and one that moves. */
static WeftColor color_of(int x, int y, int frame) {
    if (x == frame + 6 && y == 7) return WEFT_WHITE;
    return x % (COLUMNS - 1) == 0 && y % (ROWS - 1) == 0 ? 0xffff8000 : 0xff204060;
}

static void draw(SDL_Renderer *renderer, const WeftPixels *picture, int frame, int scale) {
    set_color(renderer, WEFT_BLACK);
    assert_sdl(SDL_RenderClear(renderer));
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            ((uint32_t *)picture->data)[y * picture->width + x] = color_of(x, y, frame);
            set_color(renderer, color_of(x, y, frame));
            assert_sdl(
                SDL_RenderFillRect(renderer, &(SDL_Rect){x * scale, y * scale, scale, scale}));
        }
    }
    SDL_RenderPresent(renderer);
}

/* The program has a logical size, enlarges its picture itself, or draws at the window's size. */
START_TEST(a_filter_follows_the_program_s_own_pixels) {
    static const struct {
        int width, height, scale;
    } cases[] = {{COLUMNS, ROWS, 1}, {WIDTH / 4, HEIGHT / 4, 4}, {WIDTH, HEIGHT, 1}};
    SDL_setenv("WEFT_FILTER", "curved", 1);
    SDL_setenv("WEFT_FILTER_LINES", _i == 1 ? "16" : "", 1);
    SDL_Renderer *renderer = open_weft();
    if (_i == 0) assert_sdl(SDL_RenderSetLogicalSize(renderer, COLUMNS, ROWS));
    WeftPixels picture = make_pixels(cases[_i].width, cases[_i].height, WEFT_FORMAT_XRGB8888);
    WeftPixels expected = make_pixels(WIDTH, HEIGHT, WEFT_FORMAT_XRGB8888);
    WeftPresenter *presenter = weft_presenter_create(NULL);
    assert_ok(weft_presenter_set_filter(presenter, weft_screen_filter_find("curved")));
    for (int frame = 0; frame < 4; frame++) {
        draw(renderer, &picture, frame, cases[_i].scale);
        assert_ok(weft_present(presenter, &expected, &picture, NULL, NULL));
        const SDL_Surface *surface = SDL_GetWindowSurface(SDL_RenderGetWindow(renderer));
        const WeftPixels shown = {surface->pixels, WIDTH, HEIGHT, surface->pitch,
                                  .format = WEFT_FORMAT_XRGB8888};
        assert_same_pixels(&shown, &expected, "the window");
    }
    assert_pixel(read_pixel(renderer, WIDTH / 2, 2), 0xff204060);
    weft_presenter_destroy(presenter);
    free_pixels(&expected);
    free_pixels(&picture);
    close_renderer(renderer);
}

START_TEST(an_unknown_filter_is_named) {
    SDL_setenv("WEFT_FILTER", "", 1);
    close_renderer(open_weft());
    SDL_setenv("WEFT_FILTER", "tv", 1);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, 0);
    ck_assert_ptr_null(SDL_CreateRenderer(window, -1, 0));
    ck_assert_ptr_nonnull(strstr(SDL_GetError(), "no filter named \"tv\""));
    SDL_DestroyWindow(window);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_filter_follows_the_program_s_own_pixels, 0, 3);
    tcase_add_test(tests, an_unknown_filter_is_named);
}
