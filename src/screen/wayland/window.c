/* SDL2 loads EGL for every Wayland window, and fails without it, unless the window is for Vulkan.
 * For such a window it loads a Vulkan library, but only asks that for its extensions. So it is
 * given a stand-in. That has to be a file which dlopen takes, and to work in a program that is
 * linked statically, so it is made in memory: a shared object with one symbol and no code. */
#define _GNU_SOURCE
#include "src/screen/wayland/window.h"

#ifdef __linux__
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define ENTRY_POINT "vkGetInstanceProcAddr"

/* Vulkan's VkExtensionProperties. */
typedef struct Extension {
    char name[256];
    uint32_t version;
} Extension;

static int32_t list_extensions(const char *layer, uint32_t *count, Extension *list) {
    static const Extension extensions[] = {{"VK_KHR_surface", 1}, {"VK_KHR_wayland_surface", 1}};
    (void)layer;
    const uint32_t all = SDL_arraysize(extensions);
    *count = list ? SDL_min(*count, all) : all;
    if (list) memcpy(list, extensions, *count * sizeof *list);
    return 0;
}

typedef void (*Function)(void);

static Function find_function(void *instance, const char *name) {
    (void)instance;
    const bool known = strcmp(name, "vkEnumerateInstanceExtensionProperties") == 0;
    return known ? (Function)list_extensions : NULL;
}

typedef ElfW(Sym) Symbol;

typedef struct SharedObject {
    ElfW(Ehdr) header;
    ElfW(Phdr) segments[3];
    ElfW(Dyn) dynamic[6];
    Symbol symbols[2];
    Elf_Symndx hash[5];
    char strings[1 + sizeof ENTRY_POINT];
} SharedObject;

/* The linker's name for the header of the file that holds this code. */
extern const ElfW(Ehdr) own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

#define AT(field) offsetof(SharedObject, field)

/* The symbol points at its own entry in the table, so that dlsym finds that. */
static void describe(SharedObject *object) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    *object =
        (SharedObject){.header = own_header,
                       .segments = {{.p_type = PT_LOAD,
                                     .p_flags = PF_R | PF_W,
                                     .p_filesz = sizeof *object,
                                     .p_memsz = sizeof *object,
                                     .p_align = page},
                                    {.p_type = PT_DYNAMIC,
                                     .p_flags = PF_R | PF_W,
                                     .p_offset = AT(dynamic),
                                     .p_vaddr = AT(dynamic),
                                     .p_filesz = sizeof object->dynamic,
                                     .p_memsz = sizeof object->dynamic},
                                    {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W}},
                       .dynamic = {{DT_HASH, {AT(hash)}},
                                   {DT_SYMTAB, {AT(symbols)}},
                                   {DT_SYMENT, {sizeof(Symbol)}},
                                   {DT_STRTAB, {AT(strings)}},
                                   {DT_STRSZ, {sizeof object->strings}}},
                       .symbols[1] = {.st_name = 1,
                                      .st_info = ELF32_ST_INFO(STB_GLOBAL, STT_FUNC),
                                      .st_shndx = 1,
                                      .st_value = AT(symbols[1])},
                       .hash = {1, 2, 1}, /* one bucket, two symbols, and the bucket's symbol */
                       .strings = "\0" ENTRY_POINT};
    ElfW(Ehdr) *header = &object->header;
    header->e_type = ET_DYN;
    header->e_phoff = AT(segments);
    header->e_phnum = SDL_arraysize(object->segments);
    header->e_entry = header->e_shoff = header->e_shnum = header->e_shstrndx = 0;
}

/* Whether SDL now has the stand-in. A symbol's value counts from the start of its object. */
static bool load_stand_in(const SdlFunctions *sdl, int file) {
    SharedObject object;
    describe(&object);
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    const bool written = write(file, &object, sizeof object) == sizeof object;
    void *library = written ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (!library) return false;
    Symbol *symbol = dlsym(library, ENTRY_POINT);
    if (symbol) symbol->st_value = (uintptr_t)find_function - ((uintptr_t)symbol - AT(symbols[1]));
    const bool loaded = symbol && sdl->Vulkan_LoadLibrary(path) == 0;
    dlclose(library);
    return loaded;
}

SDL_Window *weft_wayland_create_window(const SdlFunctions *sdl, const WindowRequest *request) {
    const int file = memfd_create("weft", MFD_CLOEXEC);
    const bool loaded = file >= 0 && load_stand_in(sdl, file);
    SDL_Window *window =
        sdl->CreateWindow(request->title, request->x, request->y, request->width, request->height,
                          request->flags | (loaded ? SDL_WINDOW_VULKAN : 0));
    /* The window's reference goes too, which leaves the program free to load the real Vulkan. */
    if (loaded && window) sdl->Vulkan_UnloadLibrary();
    if (loaded) sdl->Vulkan_UnloadLibrary();
    if (file >= 0) close(file);
    return window;
}
#endif
