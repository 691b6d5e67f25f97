/* A host that loads libweft.so, forks while it is in use, and unloads it. It is no Check program,
 * because TSan does not support new threads in a child of fork. */
#define _DEFAULT_SOURCE
#include <weft/weft.h>

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define CALL(function) ((__typeof__(&(function)))dlsym(library, #function))
#define REQUIRE(condition) require(condition, #condition)

enum {
    SIDE = 640,
    THREADS = 4,
    SECONDS = 60 /* after which a process that hangs is ended */
};

typedef struct Screen {
    uint32_t pixels[SIDE][SIDE];
    WeftCanvas *canvas;
} Screen;

static void *library;
static Screen screens[2];
static atomic_bool finished;

static void require(bool ok, const char *what) {
    if (ok) return;
    (void)fprintf(stderr, "false: %s\n", what);
    _exit(1);
}

static void open_screen(Screen *screen) {
    const WeftPixels target = {screen->pixels, SIDE, SIDE, .pitch = SIDE * 4};
    screen->canvas = CALL(weft_canvas_create)(&target, &(WeftCanvasOptions){.threads = THREADS});
    REQUIRE(screen->canvas != NULL);
}

/* Returns the threads that the frame was shared among. */
static int draw(Screen *screen, uint8_t blue) {
    REQUIRE(CALL(weft_begin)(screen->canvas) == WEFT_OK);
    CALL(weft_clear)(screen->canvas, WEFT_BLACK);
    for (int i = 0; i < 4; i++) {
        CALL(weft_set_blend)(screen->canvas, WEFT_BLEND_ADD);
        CALL(weft_fill_rect)(screen->canvas, (WeftArea){0, 0, SIDE, SIDE}, WEFT_BLACK | blue);
    }
    REQUIRE(CALL(weft_end)(screen->canvas) == WEFT_OK);
    for (int y = 0; y < SIDE; y++) REQUIRE(screen->pixels[y][y] == (WEFT_BLACK | 4U * blue));
    return CALL(weft_canvas_stats)(screen->canvas).threads;
}

static void run_in_child(void (*task)(void)) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS);
        task();
        _exit(0);
    }
    int status = 1;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

static void destroy_inherited(void) {
    CALL(weft_canvas_destroy)(screens[0].canvas);
}

static void draw_on_inherited(void) {
    REQUIRE(draw(&screens[0], 2) == THREADS);
    destroy_inherited();
    open_screen(&screens[0]);
    REQUIRE(draw(&screens[0], 3) == THREADS);
    destroy_inherited();
}

static void *keep_drawing(void *unused) {
    while (!atomic_load(&finished)) {
        open_screen(&screens[1]);
        draw(&screens[1], 4);
        CALL(weft_canvas_destroy)(screens[1].canvas);
    }
    return unused;
}

/* The workers are first lingering, then asleep, then drawing for another thread. */
static void fork_while_in_use(void) {
    open_screen(&screens[0]);
    for (int i = 0; i < 4; i++) {
        REQUIRE(draw(&screens[0], 1) == THREADS);
        if (i >= 2) usleep(20000);
        run_in_child(i % 2 ? draw_on_inherited : destroy_inherited);
    }
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, keep_drawing, NULL) == 0);
    for (int i = 0; i < 20; i++) run_in_child(draw_on_inherited);
    atomic_store(&finished, true);
    REQUIRE(pthread_join(thread, NULL) == 0);
    draw_on_inherited();
}

static void do_nothing(void) {
}

/* A worker or a fork handler that outlived the library would crash. */
static void unload(const char *path) {
    open_screen(&screens[0]);
    draw_on_inherited();
    REQUIRE(dlclose(library) == 0);
#ifdef __GLIBC__
    REQUIRE(dlopen(path, RTLD_NOW | RTLD_NOLOAD) == NULL);
#endif
    usleep(20000);
    run_in_child(do_nothing);
    (void)path;
}

int main(int argc, char **argv) {
    REQUIRE(argc == 3);
    alarm(SECONDS);
    library = dlopen(argv[2], RTLD_NOW);
    REQUIRE(library != NULL);
    if (strcmp(argv[1], "fork") == 0) {
        fork_while_in_use();
    } else {
        unload(argv[2]);
    }
    return 0;
}
