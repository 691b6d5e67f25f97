#include "src/cli/command.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ExitCode complain(ExitCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("weft: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    return code;
}

ExitCode refuse_option(int result, char **argv) {
    const char *option = argv[optind - 1];
    const char *problem = result == ':' ? "needs a value" : "is not an option";
    const char letter[] = {'-', (char)optopt, '\0'};
    if (result != ':' && optopt != 0) {
        /* Either a known long option has a value, or an unknown letter may be amid others. */
        if (strncmp(option, "--", 2) == 0 && strchr(option, '=')) {
            problem = "takes no value";
        } else {
            option = letter;
        }
    }
    return complain(EXIT_USAGE, "%s %s; see `weft %s --help`", option, problem, argv[0]);
}

ExitCode parse_number(const char *option, const char *text, int low, int high, int *number) {
    char *end = NULL;
    const long long value = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || value < low || value > high) {
        return complain(EXIT_USAGE, "%s takes a whole number from %d to %d, not \"%s\"", option,
                        low, high, text);
    }
    *number = (int)value;
    return EXIT_DONE;
}
