#define _POSIX_C_SOURCE 200809L
#include "src/cli/files.h"

#include "src/base/file.h"
#include "src/image/save.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#ifndef __wasi__
#include <signal.h>
#endif

typedef struct Input {
    struct Input *next;
    FileId id;
    char name[];
} Input;

/* Kept until the program ends, so not on Weft's allocator. */
static Input *inputs;

static bool is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

static bool is_standard_input(const char *path) {
    return is_standard(path) || strcmp(path, "/dev/stdin") == 0;
}

const char *input_name(const char *path) {
    return is_standard_input(path) ? "standard input" : path;
}

static const char *output_name(const char *path) {
    return is_standard(path) ? "standard output" : path;
}

static WeftStatus add_input(FileId id, const char *name) {
    const size_t size = strlen(name) + 1;
    Input *input = malloc(sizeof *input + size);
    if (!input) return weft_fail(WEFT_ERROR_MEMORY, "%s: out of memory", name);
    input->next = inputs;
    input->id = id;
    memcpy(input->name, name, size);
    inputs = input;
    return WEFT_OK;
}

WeftStatus input_note(const char *path) {
    FileId id;
    return weft_file_id(path, &id) ? add_input(id, path) : WEFT_OK;
}

WeftStatus input_read(const char *path, size_t limit, WeftBytes *bytes) {
    *bytes = (WeftBytes){0};
    if (!is_standard_input(path)) {
        const WeftStatus status = input_note(path);
        return status == WEFT_OK ? weft_read_file(path, limit, bytes) : status;
    }
    FileId id;
    const char *name = input_name(path);
    const WeftStatus status = weft_stream_id(stdin, &id) ? add_input(id, name) : WEFT_OK;
    return status == WEFT_OK ? weft_read_stream(stdin, name, limit, bytes) : status;
}

WeftStatus output_check(const char *path) {
    FileId id;
    const bool exists = is_standard(path) ? weft_stream_id(stdout, &id) : weft_file_id(path, &id);
    if (!exists) return WEFT_OK;
    for (const Input *input = inputs; input; input = input->next) {
        if (input->id.device != id.device || input->id.number != id.number) continue;
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the output would replace the input (%s)",
                         output_name(path), input->name);
    }
    return WEFT_OK;
}

static bool promises_other_format(const char *extension) {
    static const char *const others[] = {".avif", ".bmp", ".dds",  ".exr", ".gif", ".hdr",
                                         ".heic", ".ico", ".jpeg", ".jpg", ".jxl", ".pcx",
                                         ".pdf",  ".pgm", ".ppm",  ".psd", ".qoi", ".svg",
                                         ".tga",  ".tif", ".tiff", ".webp"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        if (strcasecmp(extension, others[i]) == 0) return true;
    }
    return false;
}

WeftStatus output_check_png(const char *path) {
    const WeftStatus status = output_check(path);
    if (status != WEFT_OK) return status;
    if (is_standard(path) && isatty(STDOUT_FILENO)) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "standard output is a terminal: redirect it, or name a PNG file");
    }
    const char *extension = strrchr(path, '.');
    if (!extension || !promises_other_format(extension)) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: Weft writes PNG, not %s; end the name in .png", path,
                     extension);
}

WeftStatus output_save(const void *bytes, size_t size, const char *path) {
    const WeftStatus status = output_check(path);
    if (status != WEFT_OK) return status;
#if !defined(_WIN32) && !defined(__wasi__)
    /* Past `ulimit -f`, the write then fails and its temporary file is removed. */
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
    if (!is_standard(path)) return weft_write_file(path, bytes, size);
    if (fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0) return WEFT_OK;
    clearerr(stdout); /* or `main` would report it again */
    return weft_fail(WEFT_ERROR_FILE, "standard output: cannot write: %s", strerror(errno));
}

WeftStatus output_save_png(const WeftPixels *pixels, const char *path) {
    WeftStatus status = output_check_png(path);
    if (status != WEFT_OK) return status;
    WeftBytes png;
    status = weft_encode_png(pixels, &png);
    if (status != WEFT_OK) return weft_fail(status, "%s: %s", output_name(path), weft_error());
    status = output_save(png.data, png.size, path);
    weft_free(png.data);
    return status;
}
