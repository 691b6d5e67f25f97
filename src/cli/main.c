/* The `weft` program: finds the command and runs it. */
#include "src/cli/command.h"

#include <weft/base.h>

#include <stdio.h>
#include <string.h>

#ifdef WITHOUT_SDL
static const Command *const commands[] = {&command_verify, NULL};
#else
static const Command *const commands[] = {&command_bench, &command_blitters, &command_demo,
                                          &command_info,  &command_record,   &command_render,
                                          &command_run,   &command_verify,   NULL};
#endif

static void print_usage(FILE *stream) {
    (void)fputs("Weft is a 2D renderer that needs no GPU.\n\n"
                "Usage: weft COMMAND [OPTION]...\n\n",
                stream);
    for (const Command *const *command = commands; *command; command++) {
        (void)fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
    (void)fputs("\n  --help     show this, or after a command, its options\n"
                "  --version  show the version\n",
                stream);
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

/* Such a command finds --help itself, since one after the program's name is the program's. */
static bool starts_program(const Command *command) {
    return strcmp(command->name, "run") == 0 || strcmp(command->name, "record") == 0;
}

static ExitCode run_command(const Command *command, int argc, char **argv) {
    for (int i = 1; i < argc && !starts_program(command); i++) {
        if (asks_for_help(argv[i])) {
            (void)fputs(command->help, stdout);
            return EXIT_DONE;
        }
    }
    return command->run(argc, argv);
}

static ExitCode run(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (asks_for_help(argv[1])) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("weft %s\n", weft_version());
        return EXIT_DONE;
    }
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp(argv[1], (*command)->name) == 0) {
            return run_command(*command, argc - 1, argv + 1);
        }
    }
    return complain(EXIT_USAGE, "\"%s\" is not a command; see `weft --help`", argv[1]);
}

int main(int argc, char **argv) {
    const ExitCode code = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return (int)complain(EXIT_FAILED, "cannot write to standard output");
    }
    return (int)code;
}
