/* `weft demo`: plays a demo in a window, or draws it into a file. */
#include "src/cli/command.h"
#include "src/cli/demo/demo.h"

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
    "                  frame 600 unless --frames is given, and the same on every run\n"
    "\n"
    "A demo lists its keys on screen. In all of them F1 hides the frame time, F2\n"
    "switches blitter, F11 fills the screen, F12 saves a screenshot and Escape quits.\n";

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
        return *optarg ? EXIT_DONE : complain(EXIT_USAGE, "--out needs a file name");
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

static ExitCode play(const Request *request) {
    const Demo *demo = find_demo(request->name);
    if (!demo) {
        return complain(EXIT_USAGE, "\"%s\" is not a demo: try bullets, town or panels",
                        request->name);
    }
    WeftApp *app = demo_open(demo, request->options);
    if (!app && !request->out && weft_error_status() == WEFT_ERROR_SYSTEM) {
        return complain(EXIT_FAILED, "%s\nTo draw into a file: weft demo %s --out frame.png",
                        weft_error(), request->name);
    }
    WeftStatus status = app ? weft_app_run(app) : weft_error_status();
    if (status == WEFT_OK && request->out) {
        status = weft_canvas_save_png(weft_app_canvas(app), request->out);
    }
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
