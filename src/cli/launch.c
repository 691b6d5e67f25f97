#define _GNU_SOURCE
#include "src/cli/launch.h"

#include "dropin_path.h"
#include "src/cli/obstacle.h"
#include "src/dropin/environment.h"

#include <weft/canvas.h>
#include <weft/present.h>

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct FileName {
    char text[PATH_MAX];
} FileName;

/* False if the name is too long. */
__attribute__((format(printf, 2, 3))) static bool spell(FileName *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(name->text, sizeof name->text, format, arguments);
    va_end(arguments);
    return length >= 0 && length < PATH_MAX;
}

/* It lies beside this program in the build folder, and in the library folder once installed. */
static ExitCode find_library(FileName *library) {
    FileName folder;
    if (!realpath("/proc/self/exe", folder.text)) {
        return complain(EXIT_FAILED, "the drop-in needs Linux, with /proc mounted");
    }
    *strrchr(folder.text, '/') = '\0';
    const char *const places[] = {".", DROPIN_FOLDER};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        FileName candidate;
        if (spell(&candidate, "%s/%s/%s", folder.text, places[i], DROPIN_NAME) &&
            realpath(candidate.text, library->text)) {
            return EXIT_DONE;
        }
    }
    return complain(EXIT_FAILED, "cannot find %s in %s or in %s/%s", DROPIN_NAME, folder.text,
                    folder.text, DROPIN_FOLDER);
}

/* LD_PRELOAD has no quoting: the loader splits it at spaces and colons, and expands a dollar. */
static bool loader_can_read(const char *path) {
    return !strpbrk(path, " :$");
}

/* Replaces the library's name by that of a link to it, in a folder that only this user can write.
 */
static ExitCode link_under_plain_name(FileName *library) {
    const char *base = getenv("XDG_RUNTIME_DIR");
    if (!base || base[0] != '/' || !loader_can_read(base) || access(base, W_OK) != 0) base = "/tmp";
    FileName folder;
    struct stat status;
    if (!spell(&folder, "%s/weft-%ju", base, (uintmax_t)geteuid()) ||
        (mkdir(folder.text, S_IRWXU) != 0 && errno != EEXIST) || lstat(folder.text, &status) != 0 ||
        !S_ISDIR(status.st_mode) || status.st_uid != geteuid() ||
        (status.st_mode & (S_IWGRP | S_IWOTH))) {
        return complain(EXIT_FAILED, "%s must be a folder that only you can write to", folder.text);
    }
    FileName link;
    FileName draft;
    if (stat(library->text, &status) != 0 ||
        !spell(&link, "%s/libweft-render-%jx-%jx.so", folder.text, (uintmax_t)status.st_dev,
               (uintmax_t)status.st_ino) ||
        !spell(&draft, "%s.%jd", link.text, (intmax_t)getpid()) ||
        symlink(library->text, draft.text) != 0 || rename(draft.text, link.text) != 0) {
        return complain(EXIT_FAILED, "cannot make a link in %s: %s", folder.text, strerror(errno));
    }
    *library = link;
    return EXIT_DONE;
}

/* What is preloaded already stays first, as a sanitizer's runtime must. */
static ExitCode preload(const char *library) {
    const char *others = getenv("LD_PRELOAD");
    char *list = NULL;
    if (asprintf(&list, "%s%s%s", others ? others : "", others && *others ? ":" : "", library) <
        0) {
        return complain(EXIT_FAILED, "out of memory");
    }
    const bool set = setenv("LD_PRELOAD", list, 1) == 0;
    free(list);
    return set ? EXIT_DONE : complain(EXIT_FAILED, "out of memory");
}

/* The file that execvp will run, if there is one. */
static bool find_program(const char *name, FileName *program) {
    if (strchr(name, '/')) return spell(program, "%s", name);
    for (const char *folder = getenv("PATH"); folder;) {
        const int length = (int)strcspn(folder, ":");
        struct stat status;
        if (spell(program, "%.*s%s%s", length, folder, length > 0 ? "/" : "", name) &&
            access(program->text, X_OK) == 0 && stat(program->text, &status) == 0 &&
            S_ISREG(status.st_mode)) {
            return true;
        }
        folder = folder[length] ? folder + length + 1 : NULL;
    }
    return false;
}

static ExitCode check_number(const char *variable, int most) {
    const char *text = getenv(variable);
    int number = 0;
    return text && *text ? parse_number(variable, text, 0, most, &number) : EXIT_DONE;
}

/* Checks the variables, whether an option or the user set them: the program might not say why it
 * got no renderer. */
static ExitCode check_variables(void) {
    if (!weft_blitter_find(NULL)) return complain(EXIT_USAGE, "%s", weft_error());
    const char *filter = getenv(FILTER_VARIABLE);
    if (filter && *filter && !weft_screen_filter_find(filter)) {
        return complain(EXIT_USAGE, "%s: %s", FILTER_VARIABLE, weft_error());
    }
    const ExitCode code = check_number(THREADS_VARIABLE, WEFT_MAX_THREADS);
    return code == EXIT_DONE ? check_number(LINES_VARIABLE, WEFT_MAX_SIDE) : code;
}

ExitCode launch_on_dropin(char **argv) {
    FileName library;
    ExitCode code = check_variables();
    if (code == EXIT_DONE) code = find_library(&library);
    if (code == EXIT_DONE && !loader_can_read(library.text)) code = link_under_plain_name(&library);
    if (code == EXIT_DONE) code = preload(library.text);
    if (code != EXIT_DONE) return code;

    FileName program;
    const char *obstacle = find_program(argv[0], &program) ? obstacle_in(program.text) : NULL;
    if (obstacle) complain(EXIT_DONE, "%s will run without Weft: %s", program.text, obstacle);

    execvp(argv[0], argv);
    return complain(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, "cannot run %s: %s",
                    argv[0], strerror(errno));
}
