#include "src/base/file.h"

#include "src/base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>

static FILE *open_file(const char *path, bool write) {
    wchar_t wide[4096];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, ARRAYSIZE(wide))) {
        errno = EINVAL;
        return NULL;
    }
    return _wfopen(wide, write ? L"wb" : L"rb");
}
#else
static FILE *open_file(const char *path, bool write) {
    return fopen(path, write ? "wb" : "rb");
}
#endif

static WeftStatus fail_on(const char *path, const char *action) {
    return weft_fail(WEFT_ERROR_FILE, "%s: cannot %s: %s", path, action, strerror(errno));
}

static WeftStatus fail_too_large(const char *path, size_t limit) {
    return weft_fail(WEFT_ERROR_LIMIT, "%s: the file is over the limit of %.0f bytes", path,
                     (double)limit);
}

/* The size of a regular file, and 0 for a pipe. */
static size_t expected_size(FILE *file) {
    if (fseek(file, 0, SEEK_END) != 0) return 0;
    const long size = ftell(file);
    return fseek(file, 0, SEEK_SET) == 0 && size > 0 ? (size_t)size : 0;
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

WeftStatus weft_read_file(const char *path, size_t limit, WeftBytes *bytes) {
    if (!bytes) return weft_fail_null(__func__, "bytes");
    *bytes = (WeftBytes){0};
    if (!path) return weft_fail_null(__func__, "path");
    FILE *file = open_file(path, false);
    if (!file) return fail_on(path, "open");
    const WeftStatus status = read_all(file, path, limit, bytes);
    (void)fclose(file);
    if (status != WEFT_OK) {
        weft_free(bytes->data);
        *bytes = (WeftBytes){0};
    }
    return status;
}

WeftStatus weft_write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = open_file(path, true);
    if (!file) return fail_on(path, "create");
    const bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written ? WEFT_OK : fail_on(path, "write");
}
