/* `weft verify`: checks that blitters agree, on random frames. */
#include "src/cli/command.h"
#include "src/cli/files.h"
#include "src/cli/plugin.h"
#include "src/cli/verify/verify.h"
#include "src/text/truetype.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_NUMBER = 1000000000,
    LARGEST_FONT = 1 << 28
};

typedef struct Request {
    Verifier verifier;
    int seed, frames;
    const char *font_path;
    bool hashes, all_hashes;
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
    case 'p':
        return add_blitter(verifier, input_note(optarg) == WEFT_OK ? plugin_load(optarg) : NULL,
                           EXIT_FAILED);
    case 's': return parse_number("--seed", optarg, 0, LARGEST_NUMBER, &request->seed);
    case 'n': return parse_number("--frames", optarg, 1, LARGEST_NUMBER, &request->frames);
    case 'f': request->font_path = optarg; return EXIT_DONE;
    case 'o': verifier->save_folder = optarg; return EXIT_DONE;
    case 'A': request->hashes = request->all_hashes = true; return EXIT_DONE;
    case 'H': request->hashes = true; return EXIT_DONE;
    default: return refuse_option(option, argv);
    }
}

static ExitCode parse(Request *request, int argc, char **argv) {
    static const struct option options[] = {{"blitter", required_argument, NULL, 'b'},
                                            {"plugin", required_argument, NULL, 'p'},
                                            {"seed", required_argument, NULL, 's'},
                                            {"frames", required_argument, NULL, 'n'},
                                            {"font", required_argument, NULL, 'f'},
                                            {"save", required_argument, NULL, 'o'},
                                            {"hashes", no_argument, NULL, 'H'},
                                            {"all-hashes", no_argument, NULL, 'A'},
                                            {0}};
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
    if (input_read(path, LARGEST_FONT, file) != WEFT_OK) {
        return complain(EXIT_FAILED, "%s", weft_error());
    }
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftFont *font =
        cache ? weft_font_from_bytes(cache, file->data, file->size, 0, input_name(path)) : NULL;
    const bool read = font != NULL;
    weft_font_destroy(font);
    weft_cache_destroy(cache);
    return read ? EXIT_DONE : complain(EXIT_FAILED, "%s", weft_error());
}

static ExitCode check_save_folder(const char *folder) {
    static const char *const names[] = {"expected.png", "actual.png"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char path[4096];
        if (snprintf(path, sizeof path, "%s/%s", folder, names[i]) >= (int)sizeof path) {
            return complain(EXIT_USAGE, "the path to save to is too long");
        }
        if (output_check(path) != WEFT_OK) return complain(EXIT_USAGE, "%s", weft_error());
    }
    return EXIT_DONE;
}

static void print_summary(const Request *request) {
    const Verifier *verifier = &request->verifier;
    printf("%d frame%s from seed %d: all %d pictures agree, %d of them drawn by several threads\n",
           request->frames, request->frames == 1 ? "" : "s", request->seed, verifier->pictures,
           verifier->threaded_pictures);
    printf("blitters:");
    for (int i = 0; i < verifier->blitter_count; i++) {
        putchar(' ');
        print_text(stdout, verifier->blitters[i]->name);
    }
    printf("\ndefault: %s\n", weft_blitter_find(NULL)->name);
}

static ExitCode report_failure(const char *failure, int seed) {
    int length = (int)strcspn(failure, "\n");
    complain(EXIT_FAILED, "seed %d: %.*s", seed, length, failure);
    while (failure[length]) {
        failure += length + 1;
        length = (int)strcspn(failure, "\n");
        complain_further("%.*s", length, failure);
    }
    complain_further("Replay it by adding: --seed %d --frames 1", seed);
    return EXIT_FAILED;
}

static ExitCode verify_frames(Request *request) {
    Verifier *verifier = &request->verifier;
    const bool watched = isatty(STDERR_FILENO) && !request->hashes;
    for (int seed = request->seed; seed < request->seed + request->frames; seed++) {
        /* What is left on the terminal names the frame, should a plug-in crash in it. */
        if (watched) (void)fprintf(stderr, "seed %d\r", seed);
        if (!verify_frame(verifier, (Dice){.seed = (uint64_t)seed})) {
            return report_failure(verifier->failure, seed);
        }
        if (!request->hashes) continue;
        printf("%d %016" PRIx64, seed, verifier->hash);
        if (request->all_hashes) printf(" %016" PRIx64, verifier->later_hash);
        putchar('\n');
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
    if (code == EXIT_DONE && request.verifier.save_folder) {
        code = check_save_folder(request.verifier.save_folder);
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
            "  --hashes        print each frame's hash, which is the same on every machine\n"
            "  --all-hashes    also print its hash with the calls that came after 1.0\n",
    .run = run,
};
