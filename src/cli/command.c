#include "src/cli/command.h"

#include "src/base/printable.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_CAPACITY = 16 * 1024
};

void print_text(FILE *stream, const char *text) {
    char piece[256];
    while (*text) {
        text = weft_copy_printable(piece, sizeof piece, text);
        (void)fputs(piece, stream);
    }
}

WEFT_PRINTF(2, 0) static void print_line(const char *start, const char *format, va_list arguments) {
    char line[LINE_CAPACITY];
    (void)vsnprintf(line, sizeof line, format, arguments);
    (void)fputs(start, stderr);
    print_text(stderr, line);
    (void)fputc('\n', stderr);
}

ExitCode complain(ExitCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("weft: ", format, arguments);
    va_end(arguments);
    return code;
}

void complain_further(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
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
