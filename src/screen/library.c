#include "src/screen/library.h"

#ifdef __linux__
#include <dlfcn.h>
#include <string.h>

WeftStatus weft_library_load(const char *soname, const LibrarySymbol *symbols, size_t count,
                             void *table) {
    void *library = dlopen(soname, RTLD_NOW | RTLD_LOCAL);
    if (!library) return weft_fail(WEFT_ERROR_SYSTEM, "cannot load %s", dlerror());
    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        if (!address) {
            dlclose(library);
            return weft_fail(WEFT_ERROR_SYSTEM, "%s is too old: it has no %s", soname,
                             symbols[i].name);
        }
        memcpy((char *)table + symbols[i].offset, &address, sizeof address);
    }
    return WEFT_OK;
}
#endif
