/* `weft run`: starts an SDL2 program with Weft as its renderer. */
#define _POSIX_C_SOURCE 200809L
#include "src/cli/launch.h"
#include "src/dropin/environment.h"

#include <weft/canvas.h>

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: weft run [--blitter NAME] [--threads N] PROGRAM [ARG]...\n"
    "Starts an SDL2 program, or its launch script, with Weft as its SDL_Renderer.\n"
    "The exit status and the signals are the program's.\n\n"
    "  --blitter NAME  draw with this blitter; `weft blitters` lists them\n"
    "  --threads N     use at most N threads; 0, the default, suits the machine\n";

static ExitCode pass_on(const char *variable, const char *value) {
    return setenv(variable, value, 1) == 0 ? EXIT_DONE : complain(EXIT_FAILED, "out of memory");
}

static ExitCode take_option(int option, char **argv) {
    int threads = 0;
    switch (option) {
    case 'b':
        if (!weft_blitter_find(optarg)) return complain(EXIT_USAGE, "%s", weft_error());
        return pass_on(BLITTER_VARIABLE, optarg);
    case 't':
        if (parse_number("--threads", optarg, 0, WEFT_MAX_THREADS, &threads) != EXIT_DONE) {
            return EXIT_USAGE;
        }
        return pass_on(THREADS_VARIABLE, optarg);
    default: return refuse_option(option, argv);
    }
}

static ExitCode run(int argc, char **argv) {
    static const struct option options[] = {{"blitter", required_argument, NULL, 'b'},
                                            {"threads", required_argument, NULL, 't'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    /* The plus leaves all that follows PROGRAM to it. */
    for (int option; (option = getopt_long(argc, argv, "+:h", options, NULL)) != -1;) {
        if (option == 'h') {
            (void)fputs(help, stdout);
            return EXIT_DONE;
        }
        const ExitCode code = take_option(option, argv);
        if (code != EXIT_DONE) return code;
    }
    if (optind == argc) return complain(EXIT_USAGE, "name a program; see `weft run --help`");
    return launch_on_dropin(argv + optind);
}

const Command command_run = {"run", "start an SDL2 program with Weft as its renderer", help, run};
