/* `weft verify`: checks that blitters agree, on random frames. */
#include "src/cli/command.h"
#include "src/cli/plugin.h"
#include "src/cli/verify/verify.h"

#include <weft/text.h>

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LARGEST_NUMBER = 1000000000,
    LARGEST_FONT = 1 << 28
};

typedef struct Request {
    Verifier verifier;
    int seed, frames;
    const char *font_path;
    bool hashes;
} Request;

static ExitCode add_blitter(Verifier *verifier, const WeftBlitter *blitter, ExitCode if_missing) {
    if (!blitter) return complain(if_missing, "%s", weft_error());
    if (verifier->blitter_count == MOST_VERIFIED_BLITTERS) {
        return complain(EXIT_USAGE, "at most %d blitters fit in one run", MOST_VERIFIED_BLITTERS);
    }
    verifier->blitters[verifier->blitter_count++] = blitter;
    return EXIT_DONE;
}

static ExitCode take_option(Request *request, int option, char **argv) {
    Verifier *verifier = &request->verifier;
    switch (option) {
    case 'b': return add_blitter(verifier, weft_blitter_find(optarg), EXIT_USAGE);
    case 'p': return add_blitter(verifier, plugin_load(optarg), EXIT_FAILED);
    case 's': return parse_number("--seed", optarg, 0, LARGEST_NUMBER, &request->seed);
    case 'n': return parse_number("--frames", optarg, 1, LARGEST_NUMBER, &request->frames);
    case 'f': request->font_path = optarg; return EXIT_DONE;
    case 'o': verifier->save_folder = optarg; return EXIT_DONE;
    case 'H': request->hashes = true; return EXIT_DONE;
    default: return refuse_option(option, argv);
    }
}

static ExitCode parse(Request *request, int argc, char **argv) {
    static const struct option options[] = {
        {"blitter", required_argument, NULL, 'b'}, {"plugin", required_argument, NULL, 'p'},
        {"seed", required_argument, NULL, 's'},    {"frames", required_argument, NULL, 'n'},
        {"font", required_argument, NULL, 'f'},    {"save", required_argument, NULL, 'o'},
        {"hashes", no_argument, NULL, 'H'},        {0}};
    for (int option = 0; (option = getopt_long(argc, argv, ":", options, NULL)) != -1;) {
        const ExitCode code = take_option(request, option, argv);
        if (code != EXIT_DONE) return code;
    }
    if (optind < argc) {
        return complain(EXIT_USAGE, "\"%s\" is not an option; see `weft verify --help`",
                        argv[optind]);
    }
    if (request->verifier.blitter_count == 0) verifier_add_builtins(&request->verifier);
    return EXIT_DONE;
}

/* A file that is no font is refused now, not as a failure of some frame. */
static ExitCode read_font(const char *path, WeftBytes *file) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftFont *font = cache ? weft_font_load(cache, path, 0) : NULL;
    const bool read = font && weft_read_file(path, LARGEST_FONT, file) == WEFT_OK;
    weft_font_destroy(font);
    weft_cache_destroy(cache);
    return read ? EXIT_DONE : complain(EXIT_FAILED, "%s", weft_error());
}

static void print_summary(const Request *request) {
    const Verifier *verifier = &request->verifier;
    printf("%d frame%s from seed %d: all %d pictures agree, %d of them drawn by several threads\n",
           request->frames, request->frames == 1 ? "" : "s", request->seed, verifier->pictures,
           verifier->threaded_pictures);
    printf("blitters:");
    for (int i = 0; i < verifier->blitter_count; i++) printf(" %s", verifier->blitters[i]->name);
    printf("\ndefault: %s\n", weft_blitter_find(NULL)->name);
}

static ExitCode verify_frames(Request *request) {
    Verifier *verifier = &request->verifier;
    const bool watched = isatty(STDERR_FILENO) && !request->hashes;
    for (int seed = request->seed; seed < request->seed + request->frames; seed++) {
        /* What is left on the terminal names the frame, should a plug-in crash in it. */
        if (watched) (void)fprintf(stderr, "seed %d\r", seed);
        if (!verify_frame(verifier, (Dice){.seed = (uint64_t)seed})) {
            return complain(EXIT_FAILED, "seed %d: %s\nReplay it by adding: --seed %d --frames 1",
                            seed, verifier->failure, seed);
        }
        if (request->hashes) printf("%d %016" PRIx64 "\n", seed, verifier->hash);
    }
    print_summary(request);
    return EXIT_DONE;
}

static ExitCode run(int argc, char **argv) {
    if (!weft_blitter_find(NULL)) return complain(EXIT_USAGE, "%s", weft_error());
    Request request = {.seed = 1, .frames = 1000};
    ExitCode code = parse(&request, argc, argv);
    if (code == EXIT_DONE && request.font_path) {
        code = read_font(request.font_path, &request.verifier.font_file);
    }
    if (code == EXIT_DONE) code = verify_frames(&request);
    weft_free(request.verifier.font_file.data);
    return code;
}

const Command command_verify = {
    .name = "verify",
    .summary = "check that every blitter draws the same bytes",
    .help = "Usage: weft verify [OPTION]...\n"
            "Draws random frames with each blitter that runs here, on one thread and on\n"
            "several, whole and clipped, and compares them with those of `simple`. It stops\n"
            "at the first difference, and prints the seed that replays it.\n\n"
            "  --blitter NAME  check only this blitter; may be repeated\n"
            "  --plugin FILE   check only the blitter in this shared library; likewise\n"
            "  --frames N      how many frames to draw (1000)\n"
            "  --seed N        the first frame's seed (1); each frame has the next\n"
            "  --font FILE     set some of the text in this TrueType font\n"
            "  --save DIR      write expected.png and actual.png there on a difference\n"
            "  --hashes        print each frame's hash, which is the same on every machine\n",
    .run = run,
};
