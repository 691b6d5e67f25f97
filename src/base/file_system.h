/* What file.c needs from the operating system. Paths are UTF-8, and a failure sets errno. */
#ifndef WEFT_BASE_FILE_SYSTEM_H
#define WEFT_BASE_FILE_SYSTEM_H

#include "src/base/file.h"

/* The longest path, with its terminator. */
enum {
    PATH_BYTES = 4096
};

typedef struct PathText {
    char text[PATH_BYTES];
} PathText;

typedef enum OpenMode {
    OPEN_READ,
    OPEN_TRUNCATE,
    OPEN_NEW, /* fails with EEXIST if the name is taken */
} OpenMode;

FILE *weft_system_open(const char *path, OpenMode mode);

/* Finds the name that a rename must take to replace what `path` refers to, which need not exist.
 * False if there is none: for a device, a pipe, an open descriptor or a read-only file. */
bool weft_system_find_target(const char *path, PathText *target);

/* If `target` exists, gives the flushed file its permissions, and waits until the file is on disk.
 */
bool weft_system_prepare_to_replace(FILE *file, const char *target);

bool weft_system_rename(const char *path, const char *target);
void weft_system_remove(const char *path);

/* The length of a path's folder, with its last separator. */
size_t weft_system_folder_length(const char *path);

bool weft_system_make_absolute(const char *path, PathText *absolute);

#endif
