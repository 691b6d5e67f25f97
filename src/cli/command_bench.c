/* `weft bench`: turns the command line into a plan for bench/. */
#include "bench/run.h"
#include "bench/tables/cells.h"
#include "src/cli/command.h"
#include "src/cli/files.h"
#include "src/cli/plugin.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: weft bench [OPTION]...\n"
    "Times Weft's blitters beside other renderers, and checks every picture.\n\n"
    "What to draw (by default, the main built-in scenes):\n"
    "  --all               every built-in scene, in about a minute and a half\n"
    "  --filter WORDS      the scenes whose names hold one of the words\n"
    "  --list              name the scenes, the main ones with a *\n"
    "  --scene FILE        a recording from `weft record`, a Tiled map, or a frame\n"
    "                      in a JSON file; may be repeated\n"
    "  --sprites DIR       scatter a folder's images and sheets; may be repeated\n"
    "  --size WxH          the size of every frame\n\n"
    "Who draws:\n"
    "  --blitter NAMES     these blitters, or all; by default the fastest, and on\n"
    "                      typical scenes and your own, the others but simple\n"
    "  --plugin FILE       a blitter of your own, beside the default one\n"
    "  --peer NAMES        of blend2d, pixman, sdl2, cairo, libyuv, or none;\n"
    "                      for a recording, of sdl2 and opengl\n"
    "  --threads COUNTS    for Weft and Blend2D; by default 1\n\n"
    "For how long:\n"
    "  --seconds N         for the whole run; by default 25, or if more, 1.5 a scene\n"
    "                      and 40 a recording\n"
    "  --rounds N          N samples of everything, however long that takes\n\n"
    "Output:\n"
    "  --detail            every setup of every renderer, and every mean\n"
    "  --json              all of that as JSON\n"
    "  --compare OLD.json  the speed against that of an earlier --json\n"
    "  --save DIR          each scene's picture, and those that differ from it\n\n"
    "Commas separate WORDS, NAMES and COUNTS: --blitter avx2,sse2 --threads 1,2\n";

static const Renderer *const peers[] = {&bench_blend2d, &bench_pixman, &bench_sdl2, &bench_cairo,
                                        &bench_libyuv};

typedef struct Request {
    Plan plan;
    bool list, all;
    bool chose_blitters, chose_plugin, chose_peers;
    const char *filter;
} Request;

static ExitCode add_blitter(Lineup *lineup, const WeftBlitter *blitter) {
    for (int i = 0; i < lineup->blitter_count; i++) {
        if (lineup->blitters[i] == blitter) return EXIT_DONE;
        if (strcmp(lineup->blitters[i]->name, blitter->name) == 0) {
            return complain(EXIT_USAGE, "two blitters are named \"%s\"", blitter->name);
        }
    }
    if (lineup->blitter_count == MAX_CHOICES) {
        return complain(EXIT_USAGE, "a run has at most %d blitters", MAX_CHOICES);
    }
    lineup->blitters[lineup->blitter_count++] = blitter;
    return EXIT_DONE;
}

/* The default blitter, then the other 32-bit ones from the fastest down. */
static ExitCode add_built_in(Lineup *lineup, bool all) {
    const WeftBlitter *preferred = weft_blitter_find(NULL);
    if (!preferred) return complain(EXIT_USAGE, "%s", weft_error());
    ExitCode code = add_blitter(lineup, preferred);
    const int leading = lineup->blitter_count;
    int count = 0;
    while (weft_blitter_at(count)) count++;
    for (int i = count - 1; i >= 0 && code == EXIT_DONE; i--) {
        const WeftBlitter *blitter = weft_blitter_at(i);
        if (!weft_blitter_supported(blitter) || bench_is_palette_remap(blitter)) continue;
        if (all || strcmp(blitter->name, "simple") != 0) {
            code = add_blitter(lineup, blitter);
        }
    }
    if (!all) lineup->extra_count = lineup->blitter_count - leading;
    lineup->palette_remap = !bench_is_palette_remap(preferred);
    return code;
}

/* NULL names the default blitter. */
static ExitCode choose_blitter(Lineup *lineup, const char *name) {
    if (name && strcmp(name, "all") == 0) return add_built_in(lineup, true);
    const WeftBlitter *blitter = weft_blitter_find(name);
    return blitter ? add_blitter(lineup, blitter) : complain(EXIT_USAGE, "%s", weft_error());
}

static ExitCode choose_peer(Lineup *lineup, const char *name) {
    if (strcmp(name, "none") == 0) return EXIT_DONE;
    if (strcmp(name, "opengl") == 0) {
        lineup->opengl = true;
        return EXIT_DONE;
    }
    for (int i = 0; i < lineup->peer_count; i++) {
        if (strcmp(name, lineup->peers[i]->name) == 0) return EXIT_DONE;
    }
    for (int i = 0; i < COUNT_OF(peers); i++) {
        if (strcmp(name, peers[i]->name) != 0) continue;
        lineup->peers[lineup->peer_count++] = peers[i];
        return EXIT_DONE;
    }
    return complain(EXIT_USAGE,
                    "\"%s\" is not blend2d, pixman, sdl2, cairo, libyuv, opengl or none", name);
}

static ExitCode choose_threads(Lineup *lineup, const char *text) {
    int threads = 0;
    if (parse_number("--threads", text, 1, WEFT_MAX_THREADS, &threads) != EXIT_DONE) {
        return EXIT_USAGE;
    }
    for (int i = 0; i < lineup->thread_count; i++) {
        if (lineup->threads[i] == threads) return EXIT_DONE;
    }
    if (lineup->thread_count == MAX_CHOICES) {
        return complain(EXIT_USAGE, "a run has at most %d thread counts", MAX_CHOICES);
    }
    lineup->threads[lineup->thread_count++] = threads;
    return EXIT_DONE;
}

static ExitCode choose_each(Lineup *lineup, char *list,
                            ExitCode (*choose)(Lineup *, const char *)) {
    for (;;) {
        char *comma = strchr(list, ',');
        if (comma) *comma = '\0';
        const ExitCode code = choose(lineup, list + strspn(list, " "));
        if (code != EXIT_DONE || !comma) return code;
        list = comma + 1;
    }
}

/* A blitter's name goes into reports and into the names of saved pictures. */
static bool is_fit_name(const char *name) {
    char *printable = bench_copy_text(name, strlen(name));
    const bool fit = *name && !strchr(name, '/') && strcmp(name, printable) == 0;
    free(printable);
    return fit;
}

static ExitCode load_plugin(Lineup *lineup, const char *path) {
    const WeftBlitter *blitter = input_note(path) == WEFT_OK ? plugin_load(path) : NULL;
    if (!blitter) return complain(EXIT_FAILED, "%s", weft_error());
    if (is_fit_name(blitter->name)) return add_blitter(lineup, blitter);
    return complain(EXIT_FAILED, "%s: the blitter needs a printable UTF-8 name with no slash",
                    path);
}

static ExitCode parse_size(Plan *plan, char *text) {
    char *cross = strpbrk(text, "xX");
    if (!cross) return complain(EXIT_USAGE, "--size takes a size like 640x360, not \"%s\"", text);
    *cross = '\0';
    const ExitCode code = parse_number("--size", text, 1, WEFT_MAX_SIDE, &plan->width);
    return code != EXIT_DONE ? code
                             : parse_number("--size", cross + 1, 1, WEFT_MAX_SIDE, &plan->height);
}

static ExitCode take_option(Request *request, int option, char **argv) {
    Plan *plan = &request->plan;
    switch (option) {
    case 'l': request->list = true; break;
    case 'a': request->all = true; break;
    case 'f': request->filter = optarg; break;
    case 'c': bench_plan_add(plan, (Source){.file = optarg}); break;
    case 'i': bench_plan_add(plan, (Source){.folder = optarg}); break;
    case 'z': return parse_size(plan, optarg);
    case 'b':
        request->chose_blitters = true;
        return choose_each(&plan->lineup, optarg, choose_blitter);
    case 'g': request->chose_plugin = true; return load_plugin(&plan->lineup, optarg);
    case 'p': request->chose_peers = true; return choose_each(&plan->lineup, optarg, choose_peer);
    case 't': return choose_each(&plan->lineup, optarg, choose_threads);
    case 's': return parse_number("--seconds", optarg, 1, 86400, &plan->seconds);
    case 'r': return parse_number("--rounds", optarg, 1, 100000, &plan->rounds);
    case 'j': plan->json = true; break;
    case 'd': plan->detail = true; break;
    case 'o': plan->compare = optarg; break;
    case 'v': plan->save = optarg; break;
    default: return refuse_option(option, argv);
    }
    return EXIT_DONE;
}

static ExitCode parse(Request *request, int argc, char **argv) {
    static const struct option options[] = {{"list", no_argument, NULL, 'l'},
                                            {"all", no_argument, NULL, 'a'},
                                            {"filter", required_argument, NULL, 'f'},
                                            {"scene", required_argument, NULL, 'c'},
                                            {"sprites", required_argument, NULL, 'i'},
                                            {"size", required_argument, NULL, 'z'},
                                            {"blitter", required_argument, NULL, 'b'},
                                            {"plugin", required_argument, NULL, 'g'},
                                            {"peer", required_argument, NULL, 'p'},
                                            {"threads", required_argument, NULL, 't'},
                                            {"seconds", required_argument, NULL, 's'},
                                            {"rounds", required_argument, NULL, 'r'},
                                            {"json", no_argument, NULL, 'j'},
                                            {"detail", no_argument, NULL, 'd'},
                                            {"compare", required_argument, NULL, 'o'},
                                            {"save", required_argument, NULL, 'v'},
                                            {0}};
    for (int option; (option = getopt_long(argc, argv, ":", options, NULL)) != -1;) {
        const ExitCode code = take_option(request, option, argv);
        if (code != EXIT_DONE) return code;
    }
    if (optind == argc) return EXIT_DONE;
    return complain(EXIT_USAGE, "\"%s\" is not an option; see `weft bench --help`", argv[optind]);
}

static ExitCode fill_in_defaults(Request *request) {
    Plan *plan = &request->plan;
    Lineup *lineup = &plan->lineup;
    if (plan->source_count == 0) {
        const bool all = request->all || request->filter || request->list;
        for (int i = 0; bench_recipe_at(i); i++) {
            const Recipe *recipe = bench_recipe_at(i);
            if (all || recipe->main) bench_plan_add(plan, (Source){.recipe = recipe});
        }
    }
    if (request->filter) bench_plan_filter(plan, request->filter);
    if (plan->source_count == 0) {
        return complain(EXIT_USAGE, "no scene matches \"%s\"; see `weft bench --list`",
                        request->filter);
    }
    for (int i = 0; !request->chose_peers && i < COUNT_OF(peers); i++) {
        lineup->peers[lineup->peer_count++] = peers[i];
    }
    lineup->opengl |= !request->chose_peers;
    if (lineup->thread_count == 0) lineup->threads[lineup->thread_count++] = 1;
    if (request->chose_blitters) return EXIT_DONE;
    return request->chose_plugin ? choose_blitter(lineup, NULL) : add_built_in(lineup, false);
}

static void list_scenes(const Plan *plan) {
    for (int i = 0; i < plan->source_count; i++) {
        const Source *source = &plan->sources[i];
        const char *path = source->file ? source->file : source->folder;
        bench_print_name(source->name, 21);
        (void)fputs(source->recipe && source->recipe->main ? "* " : "  ", stdout);
        print_text(stdout, source->recipe ? source->recipe->summary : path);
        putchar('\n');
    }
}

static ExitCode run(int argc, char **argv) {
    Request request = {0};
    ExitCode code = parse(&request, argc, argv);
    if (code == EXIT_DONE) code = fill_in_defaults(&request);
    if (code == EXIT_DONE && request.list) {
        list_scenes(&request.plan);
    } else if (code == EXIT_DONE && bench_run(&request.plan) != WEFT_OK) {
        (void)fflush(stdout);
        code = complain(EXIT_FAILED, "%s", weft_error());
    }
    bench_plan_free(&request.plan);
    return code;
}

const Command command_bench = {"bench", "time the blitters beside other renderers", help, run};
