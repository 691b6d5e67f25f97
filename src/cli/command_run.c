/* `weft run`: starts an SDL2 program with Weft as its renderer. */
#define _POSIX_C_SOURCE 200809L
#include "src/cli/launch.h"
#include "src/dropin/environment.h"

#include <weft/canvas.h>
#include <weft/present.h>

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: weft run [OPTION]... PROGRAM [ARG]...\n"
    "Starts an SDL2 program, or its launch script, with Weft as its SDL_Renderer.\n"
    "The exit status and the signals are the program's.\n\n"
    "  --blitter NAME  draw with this blitter; `weft blitters` lists them\n"
    "  --threads N     use at most N threads; 0, the default, suits the machine\n"
    "  --filter NAME   show the window through sharp, scanlines, crt or curved\n"
    "  --lines N       for the filter: the height of the picture that the program\n"
    "                  enlarges, if it does not tell SDL its logical size\n";

static ExitCode pass_on(const char *variable, const char *value) {
    return setenv(variable, value, 1) == 0 ? EXIT_DONE : complain(EXIT_FAILED, "out of memory");
}

static ExitCode pass_number(const char *option, const char *variable, int most) {
    int number = 0;
    const ExitCode code = parse_number(option, optarg, 0, most, &number);
    return code == EXIT_DONE ? pass_on(variable, optarg) : code;
}

static ExitCode take_option(int option, char **argv) {
    switch (option) {
    case 'b':
        if (!weft_blitter_find(optarg)) return complain(EXIT_USAGE, "%s", weft_error());
        return pass_on(BLITTER_VARIABLE, optarg);
    case 'f':
        if (!weft_screen_filter_find(optarg)) return complain(EXIT_USAGE, "%s", weft_error());
        return pass_on(FILTER_VARIABLE, optarg);
    case 'l': return pass_number("--lines", LINES_VARIABLE, WEFT_MAX_SIDE);
    case 't': return pass_number("--threads", THREADS_VARIABLE, WEFT_MAX_THREADS);
    default: return refuse_option(option, argv);
    }
}

static ExitCode run(int argc, char **argv) {
    static const struct option options[] = {
        {"blitter", required_argument, NULL, 'b'}, {"threads", required_argument, NULL, 't'},
        {"filter", required_argument, NULL, 'f'},  {"lines", required_argument, NULL, 'l'},
        {"help", no_argument, NULL, 'h'},          {0}};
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
