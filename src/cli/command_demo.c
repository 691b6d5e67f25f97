/* `weft demo`: plays a demo in a window, or draws it into a file. */
#include "src/cli/command.h"
#include "src/cli/demo/demo.h"
#include "src/cli/files.h"

#include <getopt.h>
#include <string.h>

enum {
    HEADLESS_FRAMES = 600,
    MAX_FRAMES = 1000000
};

static const char help[] =
    "Usage: weft demo NAME [OPTION]...\n"
    "\n"
    "  bullets  a bullet-hell shooter, with a key for 50,000 bullets\n"
    "  town     an isometric town to pan and zoom\n"
    "  panels   windows of frosted glass over a lake\n"
    "\n"
    "  --blitter NAME  start with this blitter, not the fastest\n"
    "  --threads N     draw on N threads\n"
    "  --frames N      stop after N frames\n"
    "  --out FILE      open no window, and save the last frame as a PNG file; that is\n"
    "                  frame 600 unless --frames is given, and the same on every run.\n"
    "                  A FILE of - is standard output\n"
    "\n"
    "A demo lists its keys on screen. In all of them F1 hides the frame time, F2\n"
    "switches blitter, F3 switches the CRT filter, F11 fills the screen, F12 saves a\n"
    "screenshot and Escape quits.\n";

typedef struct Request {
    const char *name;
    WeftAppOptions options;
    const char *out;
} Request;

static ExitCode parse_option(int option, char **argv, Request *request) {
    WeftCanvasOptions *canvas = &request->options.window.canvas;
    switch (option) {
    case 'b':
        canvas->blitter = optarg;
        return weft_blitter_find(optarg) ? EXIT_DONE : complain(EXIT_USAGE, "%s", weft_error());
    case 't': return parse_number("--threads", optarg, 1, WEFT_MAX_THREADS, &canvas->threads);
    case 'f': return parse_number("--frames", optarg, 1, MAX_FRAMES, &request->options.frames);
    case 'o':
        request->out = optarg;
        if (!*optarg) return complain(EXIT_USAGE, "--out needs a file name");
        return output_check_png(optarg) == WEFT_OK ? EXIT_DONE
                                                   : complain(EXIT_USAGE, "%s", weft_error());
    default: return refuse_option(option, argv);
    }
}

static const Demo *find_demo(const char *name) {
    static const Demo *const demos[] = {&demo_bullets, &demo_town, &demo_panels};
    for (size_t i = 0; i < SDL_arraysize(demos); i++) {
        if (strcmp(demos[i]->module.name, name) == 0) return demos[i];
    }
    return NULL;
}

static ExitCode parse(int argc, char **argv, Request *request) {
    static const struct option options[] = {{"blitter", required_argument, NULL, 'b'},
                                            {"threads", required_argument, NULL, 't'},
                                            {"frames", required_argument, NULL, 'f'},
                                            {"out", required_argument, NULL, 'o'},
                                            {0}};
    for (int option; (option = getopt_long(argc, argv, ":", options, NULL)) != -1;) {
        const ExitCode code = parse_option(option, argv, request);
        if (code != EXIT_DONE) return code;
    }
    if (argc - optind != 1) return complain(EXIT_USAGE, "name one demo: bullets, town or panels");
    request->name = argv[optind];
    request->options.headless = request->out != NULL;
    if (request->out && !request->options.frames) request->options.frames = HEADLESS_FRAMES;
    return EXIT_DONE;
}

/* SDL turns SIGINT and SIGTERM into a request to quit, which ends the run early with no error. */
static WeftStatus save_last_frame(WeftApp *app, const Request *request) {
    const int drawn = (int)weft_app_time(app).frame + 1;
    if (drawn < request->options.frames) {
        return weft_fail(WEFT_ERROR_STATE, "interrupted after %d of %d frames; nothing was saved",
                         drawn, request->options.frames);
    }
    const WeftPixels pixels = {.data = weft_allocate(SCREEN_HEIGHT, sizeof(uint32_t[SCREEN_WIDTH])),
                               .width = SCREEN_WIDTH,
                               .height = SCREEN_HEIGHT,
                               .pitch = sizeof(uint32_t[SCREEN_WIDTH])};
    const WeftRect whole = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
    WeftSprite *frame =
        pixels.data ? weft_canvas_capture(weft_app_canvas(app), whole, weft_app_cache(app)) : NULL;
    WeftStatus status = frame ? weft_sprite_read(frame, &pixels) : weft_error_status();
    if (status == WEFT_OK) status = output_save_png(&pixels, request->out);
    weft_free(pixels.data);
    return status;
}

static ExitCode play(const Request *request) {
    const Demo *demo = find_demo(request->name);
    if (!demo) {
        return complain(EXIT_USAGE, "\"%s\" is not a demo: try bullets, town or panels",
                        request->name);
    }
    WeftApp *app = demo_open(demo, request->options);
    if (!app && !request->out && weft_error_status() == WEFT_ERROR_SYSTEM) {
        complain(EXIT_FAILED, "%s", weft_error());
        complain_further("To draw into a file: weft demo %s --out frame.png", request->name);
        return EXIT_FAILED;
    }
    WeftStatus status = app ? weft_app_run(app) : weft_error_status();
    if (status == WEFT_OK && request->out) status = save_last_frame(app, request);
    const ExitCode code = status == WEFT_OK ? EXIT_DONE : complain(EXIT_FAILED, "%s", weft_error());
    weft_app_destroy(app);
    return code;
}

static ExitCode run(int argc, char **argv) {
    Request request = {.name = ""};
    const ExitCode code = parse(argc, argv, &request);
    return code == EXIT_DONE ? play(&request) : code;
}

const Command command_demo = {"demo", "play a demo: bullets, town or panels", help, run};
