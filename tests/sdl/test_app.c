#include "tests/sdl/helpers.h"

#include <stdlib.h>

/* Each hook of a traced module appends a letter for itself, and the module's. */
static char trace[256];

static void note(char hook, const void *name) {
    const char entry[] = {hook, *(const char *)name, ' ', 0};
    SDL_strlcat(trace, entry, sizeof trace);
}

static WeftStatus note_setup(WeftApp *app, void *name) {
    (void)app;
    note('S', name);
    return WEFT_OK;
}

static bool note_event(WeftApp *app, const SDL_Event *event, void *name) {
    (void)app;
    if (event->type == SDL_USEREVENT) note('E', name);
    return *(char *)name == 'a';
}

static void note_step(WeftApp *app, float step, void *name) {
    (void)app;
    ck_assert(step == 1 / 60.0F);
    note('F', name);
}

static void note_update(WeftApp *app, float delta, void *name) {
    ck_assert(delta == weft_app_time(app).delta && delta == 1 / 60.0F);
    note('U', name);
}

static void note_before(WeftApp *app, void *name) {
    assert_ok(weft_canvas_set_blitter(weft_app_canvas(app), weft_blitter_find("simple")));
    note('B', name);
}

static void note_render(WeftApp *app, WeftCanvas *canvas, void *name) {
    ck_assert(canvas == weft_app_canvas(app) && weft_get_depth(canvas) == 0);
    weft_set_depth(canvas, 5);
    note('R', name);
}

static void note_after(WeftApp *app, void *name) {
    (void)app;
    note('A', name);
}

static void note_destroy(WeftApp *app, void *name) {
    ck_assert_int_eq(weft_canvas_width(weft_app_canvas(app)), 16);
    note('D', name);
}

static WeftModule traced(char *name, int priority) {
    return (WeftModule){name,        priority,    name,        note_setup, note_event,  note_step,
                        note_update, note_before, note_render, note_after, note_destroy};
}

static WeftStatus add(WeftApp *app, WeftModule module) {
    return weft_app_add_module(app, &module);
}

START_TEST(hooks_run_by_priority_and_then_in_the_order_added) {
    WeftApp *app = make_headless_app();
    assert_ok(add(app, traced("a", 5)));
    assert_ok(add(app, traced("b", 5)));
    assert_ok(add(app, traced("c", -1)));
    push((SDL_Event){.type = SDL_USEREVENT});
    assert_ok(weft_app_run_frame(app));
    weft_app_destroy(app);
    ck_assert_str_eq(trace,
                     "Sa Sb Sc Eb Ea Fc Fa Fb Uc Ua Ub Bc Ba Bb Rc Ra Rb Ac Aa Ab Db Da Dc ");
}

static void add_b(WeftApp *app, float delta, void *user) {
    (void)delta, (void)user;
    ck_assert_int_eq(weft_app_run(app), WEFT_ERROR_STATE);
    if (!weft_app_find_module(app, "b")) assert_ok(add(app, traced("b", -1)));
}

START_TEST(a_module_added_within_a_frame_joins_from_the_next) {
    WeftApp *app = make_headless_app();
    assert_ok(add(app, (WeftModule){.update = add_b}));
    assert_ok(weft_app_run_frame(app));
    ck_assert_str_eq(trace, "Sb ");
    assert_ok(weft_app_run_frame(app));
    ck_assert_str_eq(trace, "Sb Fb Ub Bb Rb Ab ");
    weft_app_destroy(app);
}

static WeftStatus add_b_and_fail(WeftApp *app, void *user) {
    (void)user;
    assert_ok(add(app, traced("b", 0)));
    return weft_fail(WEFT_ERROR_FILE, "no level");
}

START_TEST(a_module_that_fails_or_repeats_a_name_is_dropped) {
    WeftApp *app = make_headless_app();
    WeftModule failing = traced("a", 0);
    failing.setup = add_b_and_fail;
    ck_assert_int_eq(add(app, failing), WEFT_ERROR_FILE);
    assert_error_has("no level");
    ck_assert_ptr_null(weft_app_find_module(app, "a"));
    ck_assert_int_eq(add(app, traced("b", 0)), WEFT_ERROR_STATE);
    assert_error_has("\"b\"");
    weft_app_destroy(app);
    ck_assert_str_eq(trace, "Sb Db ");
}

static void draw_moving_dot(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)user;
    weft_clear(canvas, BLUE);
    weft_fill_rect(canvas, (WeftArea){(float)weft_app_time(app).seconds, 0, 1, 1}, RED);
}

START_TEST(a_headless_run_has_exact_time_no_video_and_a_picture) {
    WeftApp *app = make_app((WeftAppOptions){
        .window = {.width = 16, .height = 8}, .headless = true, .frames = 150, .frame_rate = 30});
    assert_ok(add(app, (WeftModule){.render = draw_moving_dot}));
    assert_ok(weft_app_run(app));
    ck_assert(!weft_app_window(app) && !SDL_WasInit(SDL_INIT_VIDEO));
    ck_assert(weft_app_time(app).frame == 149 && weft_app_time(app).seconds == 5);
    const Path path = scratch_path("headless.png");
    assert_ok(weft_canvas_save_png(weft_app_canvas(app), path.text));
    weft_app_destroy(app);
    WeftImage image;
    assert_ok(weft_image_load(path.text, &image));
    ck_assert(image.width == 16 && image.height == 8);
    ck_assert_mem_eq(image.rgba + 16, "\0\0\xff\xff\xff\0\0\xff", 8);
    weft_image_free(&image);
}

static void quit_in_frame_two(WeftApp *app, void *user) {
    (void)user;
    if (weft_app_time(app).frame == 2) weft_app_quit(app);
}

START_TEST(a_run_ends_with_the_frame_that_quits_or_closes) {
    WeftApp *app = make_app((WeftAppOptions){.frame_rate = 500});
    assert_ok(add(app, (WeftModule){.before_render = quit_in_frame_two}));
    if (_i) push((SDL_Event){.type = SDL_QUIT});
    assert_ok(weft_app_run(app));
    ck_assert_uint_eq(weft_app_time(app).frame, _i ? 0 : 2);
    weft_app_destroy(app);
    ck_assert_uint_eq(SDL_WasInit(0), 0);
}

static void draw_no_sprite(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)app, (void)user;
    weft_draw_sprite(canvas, NULL, 0, 0);
}

START_TEST(a_failed_frame_ends_the_run_with_its_message) {
    WeftApp *app = make_app((WeftAppOptions){.headless = _i});
    assert_ok(add(app, (WeftModule){.render = draw_no_sprite}));
    ck_assert_int_eq(weft_app_run(app), WEFT_ERROR_ARGUMENT);
    weft_app_destroy(app);
    assert_error_has("sprite");
}

static void lose_two_files(WeftApp *app, float delta, void *user) {
    (void)delta;
    (void)user;
    if (!weft_sprite_load(weft_app_cache(app), "first.png")) weft_app_keep_error(app);
    if (!weft_sprite_load(weft_app_cache(app), "second.png")) weft_app_keep_error(app);
}

START_TEST(a_hook_can_end_the_run_with_its_first_error) {
    WeftApp *app = make_headless_app();
    assert_ok(add(app, (WeftModule){.update = lose_two_files}));
    ck_assert_int_eq(weft_app_run(app), WEFT_ERROR_FILE);
    assert_error_has("first.png");
    weft_app_destroy(app);
}

START_TEST(bad_arguments_are_named) {
    ck_assert_ptr_null(weft_app_create(&(WeftAppOptions){.frame_rate = -2}));
    assert_error_has("frame_rate");
    ck_assert_ptr_null(weft_app_create(&(WeftAppOptions){.step_rate = 5000}));
    assert_error_has("step_rate");
    ck_assert_ptr_null(weft_app_create(&(WeftAppOptions){.frames = -1}));
    assert_error_has("frames");
    ck_assert_ptr_null(weft_app_create(&(WeftAppOptions){.window.height = 5, .headless = true}));
    assert_error_has("0x5");
    ck_assert_int_eq(weft_app_run(NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_app_run_frame(NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_app_add_module(NULL, NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_app_add_statistics(NULL, NULL), WEFT_ERROR_ARGUMENT);
    ck_assert_int_eq(weft_app_add_screenshot(NULL, NULL), WEFT_ERROR_ARGUMENT);
    ck_assert(!weft_app_running(NULL) && !weft_app_canvas(NULL) && !weft_app_mouse(NULL).inside);
}

typedef struct Heap {
    int calls, failing_call, blocks;
} Heap;

static void *heap_reallocate(void *user, void *block, size_t size) {
    Heap *heap = user;
    if (++heap->calls == heap->failing_call) return NULL;
    heap->blocks += block == NULL;
    return realloc(block, size);
}

static void heap_release(void *user, void *block) {
    ((Heap *)user)->blocks--;
    free(block);
}

static WeftStatus equip_and_run(WeftApp *app) {
    if (!app || weft_app_add_statistics(app, NULL) != WEFT_OK ||
        weft_app_add_screenshot(app, NULL) != WEFT_OK ||
        add(app, (WeftModule){.render = draw_moving_dot}) != WEFT_OK) {
        return weft_error_status();
    }
    return weft_app_run(app);
}

static const WeftAppOptions small = {.window = {.width = 96,
                                                .height = 48,
                                                .window_width = 192,
                                                .window_height = 96,
                                                .canvas = {.threads = 1, .track_damage = true}},
                                     .frame_rate = WEFT_UNPACED,
                                     .frames = 1};

START_TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    use_driver("dummy");
    ck_assert_int_eq(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER), 0);
    WeftAppOptions options = small;
    options.headless = _i;
    Heap heap = {0};
    weft_set_allocator(&(WeftAllocator){heap_reallocate, heap_release, &heap});
    WeftStatus status = WEFT_ERROR_MEMORY;
    for (int call = 1; heap.calls >= heap.failing_call; call++) {
        heap = (Heap){.failing_call = call};
        WeftApp *app = weft_app_create(&options);
        status = equip_and_run(app);
        weft_app_destroy(app);
        ck_assert_msg(status == WEFT_OK || status == WEFT_ERROR_MEMORY, "%s", weft_error());
        ck_assert_int_eq(heap.blocks, 0);
    }
    ck_assert(status == WEFT_OK && heap.calls > 5);
    weft_set_allocator(NULL);
    SDL_Quit();
}

START_TEST(a_steady_frame_allocates_nothing) {
    Heap heap = {0};
    weft_set_allocator(&(WeftAllocator){heap_reallocate, heap_release, &heap});
    WeftApp *app = make_app(small);
    assert_ok(add(app, (WeftModule){.render = draw_moving_dot}));
    for (int i = 0; i < 5; i++) assert_ok(weft_app_run_frame(app));
    const int calls = heap.calls;
    for (int i = 0; i < 50; i++) assert_ok(weft_app_run_frame(app));
    ck_assert_int_eq(heap.calls, calls);
    weft_app_destroy(app);
    weft_set_allocator(NULL);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, hooks_run_by_priority_and_then_in_the_order_added);
    tcase_add_test(tests, a_module_added_within_a_frame_joins_from_the_next);
    tcase_add_test(tests, a_module_that_fails_or_repeats_a_name_is_dropped);
    tcase_add_test(tests, a_headless_run_has_exact_time_no_video_and_a_picture);
    tcase_add_loop_test(tests, a_run_ends_with_the_frame_that_quits_or_closes, 0, 2);
    tcase_add_loop_test(tests, a_failed_frame_ends_the_run_with_its_message, 0, 2);
    tcase_add_test(tests, a_hook_can_end_the_run_with_its_first_error);
    tcase_add_test(tests, bad_arguments_are_named);
    tcase_add_loop_test(tests, each_failed_allocation_is_reported_and_leaks_nothing, 0, 2);
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
}
