/* Loading a system library when a screen first needs it, so that no program has to link it. */
#ifndef WEFT_SCREEN_LIBRARY_H
#define WEFT_SCREEN_LIBRARY_H

#include <weft/base.h>

typedef struct LibrarySymbol {
    const char *name;
    size_t offset; /* of its pointer in the caller's table */
} LibrarySymbol;

/* Fills in a struct of pointers from the library with that soname, which then stays loaded. The
 * error names the library or the symbol that is missing. Only Linux has this. */
WeftStatus weft_library_load(const char *soname, const LibrarySymbol *symbols, size_t count,
                             void *table);

#endif
