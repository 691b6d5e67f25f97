#define _GNU_SOURCE
#include "src/dropin/real_sdl.h"

#include <weft/base.h>

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

static RealSdl functions;

/* A handle for dlsym. SDL comes after the drop-in in the search order, unless a module loaded it
 * privately, as Python's do. */
static void *find_library(void) {
    struct link_map *object = NULL;
    if (dlsym(RTLD_NEXT, "SDL_GetError") ||
        dlinfo(dlopen(NULL, RTLD_LAZY), RTLD_DI_LINKMAP, &object) != 0) {
        return RTLD_NEXT;
    }
    for (object = object->l_next; object; object = object->l_next) {
        void *handle = dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD);
        if (!handle) continue;
        if (dlsym(handle, "SDL_GetError")) return handle;
        dlclose(handle);
    }
    return RTLD_NEXT;
}

static void find_functions(void) {
    void *library = find_library();
#define FIND(name) functions.name = dlsym(library, "SDL_" #name);
    RENDER_FUNCTIONS(FIND)
    OTHER_FUNCTIONS(FIND)
#undef FIND
#define FIND(name) functions.for_screens.name = dlsym(library, "SDL_" #name);
    SCREEN_SDL_FUNCTIONS(FIND)
#undef FIND
    functions.old_video_init = dlsym(library, "SDL_VideoInit");

    /* SDL 1.2 has no such function; its programs come here for their events. */
    SDL_version version = {0};
    if (functions.GetVersion) functions.GetVersion(&version);
    const bool dense_surfaces = version.minor >= 28;
    functions.get_surface_size =
        dlsym(library, dense_surfaces ? "SDL_GetWindowSizeInPixels" : "SDL_GetWindowSize");
    const bool compat = version.minor >= 28 && version.patch >= 50;
    functions.watches_change_events = !compat;
}

const RealSdl *real_sdl(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_functions);
    return &functions;
}

static bool links_opengl;

/* Later, SDL may have loaded OpenGL itself. */
__attribute__((constructor)) static void look_for_opengl(void) {
    links_opengl = dlsym(RTLD_DEFAULT, "glClear") != NULL;
    (void)dlerror();
}

bool program_links_opengl(void) {
    return links_opengl;
}

int fail_parameter(const char *name) {
    return real_sdl()->SetError("Parameter '%s' is invalid", name);
}

int fail_in_weft(void) {
    return real_sdl()->SetError("%s", weft_error());
}

int fail_unsupported(void) {
    return real_sdl()->SetError("That operation is not supported");
}
