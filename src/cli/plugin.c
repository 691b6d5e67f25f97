#include "src/cli/plugin.h"

#if defined(_WIN32) || defined(__wasi__)

const WeftBlitter *plugin_load(const char *path) {
    weft_fail(WEFT_ERROR_SYSTEM, "%s: loading a plug-in needs dlopen, which this system lacks",
              path);
    return NULL;
}

#else

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static WeftStatus check(const WeftBlitter *blitter, const char *path) {
    if (!blitter) return weft_fail(WEFT_ERROR_DATA, "%s does not export " WEFT_PLUGIN_SYMBOL, path);
    if (blitter->version < 1 || blitter->version > WEFT_BLITTER_VERSION) {
        return weft_fail(WEFT_ERROR_DATA, "%s is a blitter of version %d, not %d", path,
                         blitter->version, WEFT_BLITTER_VERSION);
    }
    return blitter->name ? WEFT_OK
                         : weft_fail(WEFT_ERROR_DATA, "%s: the blitter has no name", path);
}

const WeftBlitter *plugin_load(const char *path) {
    char located[4096]; /* without a slash, dlopen would search the system's folders */
    (void)snprintf(located, sizeof located, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(located, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        weft_fail(WEFT_ERROR_FILE, "%s", dlerror());
        return NULL;
    }
    const WeftBlitter *blitter = dlsym(library, WEFT_PLUGIN_SYMBOL);
    return check(blitter, path) == WEFT_OK ? blitter : NULL;
}

#endif
