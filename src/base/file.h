/* Files by UTF-8 path. */
#ifndef WEFT_BASE_FILE_H
#define WEFT_BASE_FILE_H

#include <weft/base.h>

/* Writes a whole file. */
WeftStatus weft_write_file(const char *path, const void *bytes, size_t size);

#endif
