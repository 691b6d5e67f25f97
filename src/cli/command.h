/* The commands of the `weft` program. */
#ifndef WEFT_CLI_COMMAND_H
#define WEFT_CLI_COMMAND_H

#include <stdio.h>

typedef enum ExitCode {
    EXIT_DONE,
    EXIT_FAILED,
    EXIT_USAGE,
    EXIT_CANNOT_RUN = 126, /* these two as in a shell, for a program that a command starts */
    EXIT_NOT_FOUND
} ExitCode;

typedef struct Command {
    const char *name;
    const char *summary; /* a line for `weft --help` */
    const char *help;    /* all of `weft NAME --help` */

    /* argv[0] is the command's name, ready for getopt_long. */
    ExitCode (*run)(int argc, char **argv);
} Command;

extern const Command command_bench, command_blitters, command_demo, command_info, command_record,
    command_render, command_run, command_verify;

/* Prints text from a file or the command line so that it can neither break the line nor control the
 * terminal: see weft_copy_printable. */
void print_text(FILE *stream, const char *text);

/* Prints the line "weft: MESSAGE" to standard error as print_text does, and returns `code`. */
ExitCode complain(ExitCode code, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints another line of the same message. */
void complain_further(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Reports what getopt_long just refused, given its result under an option string that starts with
 * a colon, and returns EXIT_USAGE. */
ExitCode refuse_option(int result, char **argv);

/* Reads the value of an option as a whole number in a range, or says what is wrong with it. */
ExitCode parse_number(const char *option, const char *text, int low, int high, int *number);

#endif
