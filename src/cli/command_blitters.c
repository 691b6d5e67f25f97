/* `weft blitters`: lists the built-in blitters. */
#include "src/cli/command.h"

#include <weft/blitter.h>

#include <stdio.h>

static const char help[] =
    "Usage: weft blitters\n"
    "Lists the built-in blitters, whether this CPU can run each, and the default:\n"
    "the one that WEFT_BLITTER names if it is set, otherwise the fastest.\n";

static ExitCode run(int argc, char **argv) {
    if (argc > 1) {
        return complain(EXIT_USAGE, "\"%s\" is not an option; see `weft blitters --help`", argv[1]);
    }
    const WeftBlitter *preferred = weft_blitter_find(NULL);
    for (int i = 0; weft_blitter_at(i); i++) {
        const WeftBlitter *blitter = weft_blitter_at(i);
        printf("%-14s %s%s\n", blitter->name,
               weft_blitter_supported(blitter) ? "supported" : "not on this CPU",
               blitter == preferred ? ", the default" : "");
    }
    return preferred ? EXIT_DONE : complain(EXIT_FAILED, "%s", weft_error());
}

const Command command_blitters = {"blitters", "list the blitters, and which of them run here", help,
                                  run};
