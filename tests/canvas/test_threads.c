/* Bands on several threads, and canvases on threads of their own. */
#define _GNU_SOURCE
#include "tests/support/rig.h"

#include <pthread.h>

enum {
    WIDTH = 683,
    HEIGHT = 385,
    FRAMES = 3
};

typedef struct Movie {
    WeftCanvasOptions options;
    WeftPixels pixels;
    WeftSpriteCache *cache;
    WeftSprite *sprite;
    WeftStatus status;
    int threads;
} Movie;

static Movie make_movie(WeftFormat format, WeftCanvasOptions options) {
    Movie movie = {options, make_pixels(WIDTH, HEIGHT, format), .cache = weft_cache_create(NULL)};
    movie.sprite = scattered_sprite(movie.cache, &(Random){17}, 30, 45);
    return movie;
}

static void free_movie(Movie *movie) {
    weft_cache_destroy(movie->cache);
    free_pixels(&movie->pixels);
}

/* It asserts nothing, since Check's assertions belong to one thread. */
static void *play(void *argument) {
    Movie *movie = argument;
    WeftCanvas *canvas = weft_canvas_create(&movie->pixels, &movie->options);
    Random dice = {18};
    for (int frame = 0; frame < FRAMES && weft_begin(canvas) == WEFT_OK; frame++) {
        weft_clear(canvas, 0xff203040);
        weft_fill_rect(canvas, (WeftArea){0, 0, WIDTH, HEIGHT}, 0x20ffffff);
        for (int i = 0; i < 150; i++) {
            WeftInstance instance = weft_instance(movie->sprite, random_float(&dice, -30, WIDTH),
                                                  random_float(&dice, -30, HEIGHT));
            if (i % 3 == 0) instance.angle = (float)i;
            weft_set_depth(canvas, i % 4);
            weft_set_shader(canvas, i % 10 ? NULL : weft_shader_posterize(), &(WeftPosterize){0});
            weft_draw_instance(canvas, &instance);
        }
        movie->status = weft_end(canvas);
    }
    movie->threads = weft_canvas_stats(canvas).threads;
    weft_canvas_destroy(canvas);
    return NULL;
}

static void expect_as_on_one_thread(const Movie *movie) {
    Movie alone = make_movie(movie->pixels.format, movie->options);
    alone.options.threads = 1;
    alone.options.track_damage = false;
    play(&alone);
    ck_assert(movie->status == WEFT_OK && alone.threads == 1);
    assert_same_pixels(&movie->pixels, &alone.pixels, "on several threads");
    free_movie(&alone);
}

START_TEST(any_count_of_threads_gives_the_same_pixels) {
    const WeftCanvasOptions options[] = {{.threads = 2},
                                         {.threads = 7, .track_damage = true},
                                         {.threads = 3, .dither = true},
                                         {.threads = 4, .blitter = "palette-remap"}};
    Movie movie =
        make_movie(options[_i].dither ? WEFT_FORMAT_RGB565 : WEFT_FORMAT_XRGB8888, options[_i]);
    play(&movie);
    ck_assert_int_eq(movie.threads, movie.options.threads);
    expect_as_on_one_thread(&movie);
    free_movie(&movie);
}

START_TEST(a_small_frame_stays_on_the_calling_thread) {
    Rig rig = make_rig(320, 180, &(WeftCanvasOptions){.threads = 4});
    begin_clear(rig.canvas);
    assert_ok(weft_end(rig.canvas));
    ck_assert_int_eq(weft_canvas_stats(rig.canvas).threads, 1);
    free_rig(&rig);
}

START_TEST(two_canvases_draw_on_two_threads_at_once) {
    Movie movies[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        movies[i] = make_movie(WEFT_FORMAT_ARGB8888, (WeftCanvasOptions){.threads = 2});
    }
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, play, &movies[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
        expect_as_on_one_thread(&movies[i]);
        free_movie(&movies[i]);
    }
}

static void *fail_elsewhere(void *unused) {
    weft_fail(WEFT_ERROR_DATA, "elsewhere");
    return unused;
}

START_TEST(each_thread_has_its_own_error) {
    pthread_t thread = 0;
    weft_fail(WEFT_ERROR_FILE, "here");
    ck_assert_int_eq(pthread_create(&thread, NULL, fail_elsewhere, NULL), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    ck_assert_str_eq(weft_error(), "here");
    ck_assert_int_eq(weft_error_status(), WEFT_ERROR_FILE);
}

#ifdef __GLIBC__
START_TEST(drawing_goes_on_when_no_worker_can_start) {
    /* No thread can have a stack of half the address space. */
    pthread_attr_t usual;
    pthread_attr_t impossible;
    ck_assert(pthread_getattr_default_np(&usual) == 0 && pthread_attr_init(&impossible) == 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&impossible, SIZE_MAX / 2 + 1), 0);
    ck_assert_int_eq(pthread_setattr_default_np(&impossible), 0);
    Movie movie = make_movie(WEFT_FORMAT_XRGB8888, (WeftCanvasOptions){.threads = 4});
    play(&movie);
    ck_assert_int_eq(pthread_setattr_default_np(&usual), 0);
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&impossible);
    ck_assert_int_eq(movie.threads, 1);
    expect_as_on_one_thread(&movie);
    free_movie(&movie);
}
#endif

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_count_of_threads_gives_the_same_pixels, 0, 4);
    tcase_add_test(tests, a_small_frame_stays_on_the_calling_thread);
    tcase_add_test(tests, two_canvases_draw_on_two_threads_at_once);
    tcase_add_test(tests, each_thread_has_its_own_error);
#ifdef __GLIBC__
    tcase_add_test(tests, drawing_goes_on_when_no_worker_can_start);
#endif
}
