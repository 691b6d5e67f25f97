#include "src/base/file.h"

#include "src/base/error.h"
#include "src/base/file_system.h"

#include <errno.h>
#include <string.h>

static WeftStatus fail_on(const char *path, const char *action) {
    return weft_fail(WEFT_ERROR_FILE, "%s: cannot %s: %s", path, action, strerror(errno));
}

static WeftStatus fail_too_large(const char *path, size_t limit) {
    return weft_fail(WEFT_ERROR_LIMIT, "%s: the file is over the limit of %.0f bytes", path,
                     (double)limit);
}

/* What is left of a regular file, and 0 for a pipe. */
static size_t expected_size(FILE *file) {
    const long start = ftell(file);
    if (start < 0 || fseek(file, 0, SEEK_END) != 0) return 0;
    const long end = ftell(file);
    return fseek(file, start, SEEK_SET) == 0 && end > start ? (size_t)(end - start) : 0;
}

static WeftStatus read_all(FILE *file, const char *path, size_t limit, WeftBytes *bytes) {
    size_t room = expected_size(file);
    /* A folder opens and may claim any size, so the first read comes before the limit. */
    const int first = getc(file);
    if (ferror(file)) return fail_on(path, "read");
    (void)ungetc(first, file);

    for (;; room = room * 2 + 4096) {
        if (bytes->size > limit || (bytes->size == 0 && room > limit)) {
            return fail_too_large(path, limit);
        }
        uint8_t *data = weft_reallocate(bytes->data, room + 1, 1);
        if (!data) return weft_fail_in(path);
        bytes->data = data;
        bytes->size += fread(data + bytes->size, 1, room + 1 - bytes->size, file);
        if (ferror(file)) return fail_on(path, "read");
        if (bytes->size <= room && bytes->size <= limit) {
            data[bytes->size] = 0;
            return WEFT_OK;
        }
    }
}

WeftStatus weft_read_stream(FILE *stream, const char *name, size_t limit, WeftBytes *bytes) {
    *bytes = (WeftBytes){0};
    const WeftStatus status = read_all(stream, name, limit, bytes);
    if (status != WEFT_OK) {
        weft_free(bytes->data);
        *bytes = (WeftBytes){0};
    }
    return status;
}

WeftStatus weft_read_file(const char *path, size_t limit, WeftBytes *bytes) {
    if (!bytes) return weft_fail_null(__func__, "bytes");
    *bytes = (WeftBytes){0};
    if (!path) return weft_fail_null(__func__, "path");
    FILE *file = weft_system_open(path, OPEN_READ);
    if (!file) return fail_on(path, "open");
    const WeftStatus status = weft_read_stream(file, path, limit, bytes);
    (void)fclose(file);
    return status;
}

/* Closes a file either way, and leaves the first failure in errno. */
static bool finish_writing(FILE *file, bool written) {
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    if (!written) errno = cause;
    return written && closed;
}

static WeftStatus write_in_place(const char *path, const void *bytes, size_t size) {
    FILE *file = weft_system_open(path, OPEN_TRUNCATE);
    if (!file) return fail_on(path, "create");
    const bool written = finish_writing(file, fwrite(bytes, 1, size, file) == size);
    return written ? WEFT_OK : fail_on(path, "write");
}

/* A new file in the target's folder. Its name is short, since the target's may be at the limit. */
static FILE *create_temporary(const char *target, PathText *temporary) {
    const int folder = (int)weft_system_folder_length(target);
    for (unsigned number = 0;; number++) {
        const int length =
            snprintf(temporary->text, PATH_BYTES, "%.*s.weft-%u.tmp", folder, target, number);
        errno = ENAMETOOLONG;
        FILE *file = length < PATH_BYTES ? weft_system_open(temporary->text, OPEN_NEW) : NULL;
        if (file || errno != EEXIST) return file;
    }
}

/* A file may be writable where its folder is not, or be a mount point of its own. */
static bool forbids_renaming(int error) {
    return error == EACCES || error == EPERM || error == EROFS || error == EBUSY || error == EXDEV;
}

WeftStatus weft_write_file(const char *path, const void *bytes, size_t size) {
    PathText target;
    if (!weft_system_find_target(path, &target)) return write_in_place(path, bytes, size);
    PathText temporary;
    FILE *file = create_temporary(target.text, &temporary);
    if (!file) {
        return forbids_renaming(errno) ? write_in_place(path, bytes, size)
                                       : fail_on(path, "create");
    }
    const bool written =
        finish_writing(file, fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                                 weft_system_prepare_to_replace(file, target.text));
    if (written && weft_system_rename(temporary.text, target.text)) return WEFT_OK;
    const int cause = errno;
    weft_system_remove(temporary.text);
    errno = cause;
    return written && forbids_renaming(cause) ? write_in_place(path, bytes, size)
                                              : fail_on(path, "write");
}

char *weft_path_absolute(const char *path) {
    PathText absolute;
    if (!weft_system_make_absolute(path, &absolute)) {
        fail_on(path, "find its full path");
        return NULL;
    }
    const size_t size = strlen(absolute.text) + 1;
    char *copy = weft_reallocate(NULL, size, 1);
    return copy ? memcpy(copy, absolute.text, size) : NULL;
}
