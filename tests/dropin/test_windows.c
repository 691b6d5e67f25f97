/* Windows, surfaces and events. No test here needs SDL's own renderers, so test_compat.sh also runs
 * them on sdl2-compat. */
#include "tests/dropin/pair.h"

static void clear(SDL_Renderer *renderer, WeftColor color) {
    set_color(renderer, color);
    assert_sdl(SDL_RenderClear(renderer));
}

static WeftColor surface_pixel(const SDL_Surface *surface, int x, int y) {
    Uint32 value = 0;
    const int bytes = surface->format->BytesPerPixel;
    memcpy(&value, (const char *)surface->pixels + (y * surface->pitch + x * bytes), (size_t)bytes);
    SDL_Color color;
    SDL_GetRGBA(value, surface->format, &color.r, &color.g, &color.b, &color.a);
    return weft_color_rgb(color.r, color.g, color.b) & ((WeftColor)color.a << 24 | 0xffffff);
}

static WeftColor shown(SDL_Renderer *renderer, int x, int y) {
    return surface_pixel(SDL_GetWindowSurface(SDL_RenderGetWindow(renderer)), x, y);
}

START_TEST(it_says_what_games_ask_for) {
    close_renderer(open_weft());
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    assert_sdl(SDL_CreateWindowAndRenderer(40, 30, 0, &window, &renderer));
    ck_assert(SDL_GetRenderer(window) == renderer && SDL_RenderGetWindow(renderer) == window);
    SDL_RendererInfo info;
    assert_sdl(SDL_GetRendererInfo(renderer, &info));
    ck_assert_uint_eq(info.flags, SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE);
    ck_assert_int_ge(info.max_texture_width, 8192);
    ck_assert(SDL_RenderTargetSupported(renderer));
    SDL_DestroyRenderer(renderer);

    const int last = SDL_GetNumRenderDrivers() - 1;
    assert_sdl(SDL_GetRenderDriverInfo(last, &info));
    ck_assert_str_eq(info.name, "weft");
    renderer = SDL_CreateRenderer(window, last, SDL_RENDERER_SOFTWARE | SDL_RENDERER_PRESENTVSYNC);
    assert_sdl(SDL_GetRendererInfo(renderer, &info));
    ck_assert_uint_eq(info.flags, SDL_RENDERER_SOFTWARE | SDL_RENDERER_PRESENTVSYNC |
                                      SDL_RENDERER_TARGETTEXTURE);
    close_renderer(renderer);
}
END_TEST

START_TEST(what_is_set_reads_back) {
    SDL_Renderer *renderer = open_weft();
    SDL_Color color;
    SDL_BlendMode mode = SDL_BLENDMODE_NONE;
    set_color(renderer, 0x04010203);
    assert_sdl(SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_MUL));
    assert_sdl(SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a));
    assert_sdl(SDL_GetRenderDrawBlendMode(renderer, &mode));
    ck_assert(color.r == 1 && color.g == 2 && color.b == 3 && color.a == 4);
    ck_assert_uint_eq(mode, SDL_BLENDMODE_MUL);
    SDL_Texture *texture = SDL_CreateTexture(renderer, 0, SDL_TEXTUREACCESS_STATIC, 1, 1);
    ck_assert_ptr_null(SDL_GetTextureUserData(texture));
    assert_sdl(SDL_SetTextureUserData(texture, &mode));
    ck_assert_ptr_eq(SDL_GetTextureUserData(texture), &mode);
    close_renderer(renderer);
}
END_TEST

START_TEST(each_window_shows_its_own_frame) {
    SDL_Renderer *first = open_weft();
    SDL_Renderer *second = open_weft();
    clear(first, 0x00ff0000);
    clear(second, 0xff0000ff);
    SDL_RenderPresent(second);
    SDL_RenderPresent(first);
    assert_pixel(shown(first, 5, 5), 0xffff0000);
    close_renderer(first);
    assert_pixel(shown(second, 5, 5), 0xff0000ff);
    close_renderer(second);
}
END_TEST

/* Setting the size replaces the surface, even with one of the same size, and even within a frame.
 */
START_TEST(an_unchanged_frame_is_drawn_again_after_a_resize) {
    static const SDL_Point sizes[] = {{WIDTH, HEIGHT}, {200, 150}, {200, 150}, {30, 20}};
    SDL_Renderer *renderer = open_weft();
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        if (_i) clear(renderer, 0xff00ff00);
        SDL_SetWindowSize(SDL_RenderGetWindow(renderer), sizes[i].x, sizes[i].y);
        SDL_PumpEvents();
        for (int frame = 0; frame < 2; frame++) {
            clear(renderer, 0xff00ff00);
            SDL_RenderPresent(renderer);
            assert_pixel(shown(renderer, sizes[i].x - 1, sizes[i].y - 1), 0xff00ff00);
        }
        SDL_Rect viewport;
        SDL_RenderGetViewport(renderer, &viewport);
        ck_assert(viewport.w == sizes[i].x && viewport.h == sizes[i].y);
    }
    close_renderer(renderer);
}
END_TEST

START_TEST(a_new_surface_is_noticed_with_window_events_off) {
    SDL_Renderer *renderer = open_weft();
    SDL_EventState(SDL_WINDOWEVENT, SDL_IGNORE);
    for (int frame = 0; frame < 4; frame++) {
        clear(renderer, 0xff00ff00);
        SDL_RenderPresent(renderer);
        assert_pixel(shown(renderer, 9, 9), 0xff00ff00);
        SDL_SetWindowSize(SDL_RenderGetWindow(renderer), WIDTH, HEIGHT);
    }
    close_renderer(renderer);
}
END_TEST

START_TEST(a_renderer_may_outlive_its_window_and_sdl) {
    SDL_Renderer *renderer = open_weft();
    clear(renderer, WEFT_WHITE);
    SDL_DestroyWindow(SDL_RenderGetWindow(renderer));
    if (_i) SDL_Quit();
    SDL_Renderer *next = open_weft();
    SDL_RenderPresent(renderer);
    clear(renderer, WEFT_WHITE);
    SDL_RenderPresent(renderer);
    WeftColor color = 0;
    ck_assert_int_lt(SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, 1, 1}, 0, &color, 4), 0);
    SDL_DestroyRenderer(renderer);
    ck_assert_ptr_eq(SDL_GetRenderer(SDL_RenderGetWindow(next)), next);
    assert_pixel(read_pixel(next, 0, 0), WEFT_BLACK);
    close_renderer(next);
}
END_TEST

START_TEST(a_draw_on_a_surface_shows_at_once_over_what_the_program_wrote) {
    static const Uint32 formats[] = {SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_RGBA8888,
                                     SDL_PIXELFORMAT_RGB24, SDL_PIXELFORMAT_RGB565};
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 20, 10, 0, formats[_i]);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    SDL_RendererInfo info;
    assert_sdl(SDL_GetRendererInfo(renderer, &info));
    ck_assert_str_eq(info.name, "weft");
    const WeftColor color = surface->format->Amask ? 0x40ff00ff : 0xffff00ff;
    set_color(renderer, color);
    for (int i = 0; i < 2; i++) {
        assert_sdl(SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 0, 255, 0)));
        assert_sdl(SDL_RenderFillRect(renderer, &(SDL_Rect){4, 4, 3, 3}));
        assert_pixel(surface_pixel(surface, 6, 6), color);
        assert_pixel(surface_pixel(surface, 7, 6), 0xff00ff00);
        assert_pixel(read_pixel(renderer, 4, 4), color);
    }
    SDL_FreeSurface(surface);
    SDL_DestroyRenderer(renderer);
}
END_TEST

/* Only a lower bound is asserted, which a busy machine cannot break. */
START_TEST(vsync_holds_frames_to_the_refresh_rate) {
    SDL_Renderer *renderer = open_weft();
    assert_sdl(SDL_RenderSetVSync(renderer, 1));
    const Uint32 start = SDL_GetTicks();
    for (int i = 0; i < 7; i++) SDL_RenderPresent(renderer);
    ck_assert_uint_ge(SDL_GetTicks() - start, 99);
    close_renderer(renderer);
}
END_TEST

/* 24x32 in 96x64 is twice as large, with bars of 24 at the sides. */
static SDL_Renderer *open_letterboxed(Uint32 *window_id) {
    SDL_Renderer *renderer = open_weft();
    *window_id = SDL_GetWindowID(SDL_RenderGetWindow(renderer));
    assert_sdl(SDL_RenderSetLogicalSize(renderer, 24, 32));
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    return renderer;
}

/* Queues the event, and takes it back in one of four ways. */
static SDL_Event deliver(SDL_Event event, int way) {
    const Uint32 type = event.type;
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
    ck_assert_int_eq(SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, type, type), 1);
    do {
        switch (way) {
        case 0: ck_assert(SDL_PollEvent(&event) || SDL_PollEvent(&event)); break;
        case 1: ck_assert(SDL_WaitEvent(&event)); break;
        case 2: ck_assert(SDL_WaitEventTimeout(&event, 1000)); break;
        default: ck_assert_int_eq(SDL_PeepEvents(&event, 1, SDL_GETEVENT, type, type), 1);
        }
    } while (event.type != type);
    return event;
}

START_TEST(the_mouse_arrives_in_logical_coordinates) {
    Uint32 id = 0;
    SDL_Renderer *renderer = open_letterboxed(&id);
    /* It is the window's view that counts. */
    SDL_SetRenderTarget(renderer, SDL_CreateTexture(renderer, 0, SDL_TEXTUREACCESS_TARGET, 8, 8));
    SDL_Event click = {.button = {.type = SDL_MOUSEBUTTONUP, .windowID = id, .x = 45, .y = 60}};
    SDL_Event got = deliver(click, _i);
    ck_assert(got.button.x == 10 && got.button.y == 30);
    click.button.windowID = id + 100;
    ck_assert_int_eq(deliver(click, _i).button.x, 45);

    const SDL_Event move = {
        .motion = {.type = SDL_MOUSEMOTION, .windowID = id, .x = 4, .y = 9, .xrel = 1, .yrel = -3}};
    got = deliver(move, _i);
    ck_assert(got.motion.x == -10 && got.motion.y == 4);
    ck_assert(got.motion.xrel == 0 && got.motion.yrel == -1);
    got = deliver(move, _i);
    ck_assert(got.motion.xrel == 1 && got.motion.yrel == -2);

    const SDL_Event roll = {.wheel = {.type = SDL_MOUSEWHEEL, .windowID = id, .mouseX = 45}};
    ck_assert_int_eq(deliver(roll, _i).wheel.mouseX, 10);
    close_renderer(renderer);
    ck_assert_int_eq(deliver(move, _i).motion.x, 4);
}
END_TEST

START_TEST(a_touch_runs_across_the_viewport) {
    Uint32 id = 0;
    SDL_Renderer *renderer = open_letterboxed(&id);
    SDL_Event touch = {.tfinger = {.type = SDL_FINGERDOWN, .windowID = id, .x = 0.375f, .y = 0.5f}};
    const SDL_Event got = deliver(touch, 0);
    ck_assert(got.tfinger.x == 0.25f && got.tfinger.y == 0.5f);
    touch.tfinger.x = 0.9f;
    ck_assert(deliver(touch, 0).tfinger.x == 1);
    close_renderer(renderer);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_says_what_games_ask_for);
    tcase_add_test(tests, what_is_set_reads_back);
    tcase_add_test(tests, each_window_shows_its_own_frame);
    tcase_add_loop_test(tests, an_unchanged_frame_is_drawn_again_after_a_resize, 0, 2);
    tcase_add_test(tests, a_new_surface_is_noticed_with_window_events_off);
    tcase_add_loop_test(tests, a_renderer_may_outlive_its_window_and_sdl, 0, 2);
    tcase_add_loop_test(tests, a_draw_on_a_surface_shows_at_once_over_what_the_program_wrote, 0, 4);
    tcase_add_test(tests, vsync_holds_frames_to_the_refresh_rate);
    tcase_add_loop_test(tests, the_mouse_arrives_in_logical_coordinates, 0, 4);
    tcase_add_test(tests, a_touch_runs_across_the_viewport);
}
