/* What the importers share: where their files come from, and their limits. */
#ifndef WEFT_IMPORT_OPTIONS_H
#define WEFT_IMPORT_OPTIONS_H

#include <weft/base.h>

WEFT_BEGIN_DECLARATIONS

/* Past these, an importer fails with WEFT_ERROR_LIMIT. An array of numbers is one JSON value. */
#define WEFT_MAX_IMPORT_BYTES (1 << 28)  /* of one file */
#define WEFT_MAX_IMPORT_VALUES (1 << 25) /* JSON values, or XML elements and attributes, in it */
#define WEFT_MAX_IMPORT_NESTING 128      /* of JSON arrays and objects, or of XML elements */

/* For the calls that load a file. */
typedef struct WeftImportOptions {
    /* Reads every file, during the load only; NULL means weft_read_file. It fills in `bytes` with
     * memory from weft_allocate, which Weft then frees, or returns what weft_fail returns.
     *
     * The first path is the one that you gave. One that a file names comes joined to that file's
     * folder, with forward slashes and with "." and ".." resolved. */
    WeftStatus (*read)(void *user, const char *path, size_t limit, WeftBytes *bytes);
    void *user;
} WeftImportOptions;

WEFT_END_DECLARATIONS

#endif
