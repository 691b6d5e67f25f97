/* Files by UTF-8 path. */
#ifndef WEFT_BASE_FILE_H
#define WEFT_BASE_FILE_H

#include <weft/base.h>

#include <stdio.h>

/* As weft_read_file, for the rest of an open stream. Messages call it `name`. */
WeftStatus weft_read_stream(FILE *stream, const char *name, size_t limit, WeftBytes *bytes);

/* Writes a whole file. A regular file is written beside its place and renamed, so that a failure
 * leaves the old one as it was. A symbolic link is followed, and stays a link. */
WeftStatus weft_write_file(const char *path, const void *bytes, size_t size);

/* A path that names the same file from any working directory, for weft_free, or NULL with the error
 * set. The file need not exist, and links are not followed. */
char *weft_path_absolute(const char *path);

/* What all the names of one file have in common. */
typedef struct FileId {
    uint64_t device, number;
} FileId;

/* False, with no error set, unless it is a regular file. */
bool weft_file_id(const char *path, FileId *id);
bool weft_stream_id(FILE *stream, FileId *id);

#endif
