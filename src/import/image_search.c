#include "src/import/image_search.h"

#include <stdio.h>
#include <string.h>

typedef struct Search {
    const File *asker;
    File *found;
    char missing[sizeof((Load *)NULL)->message]; /* the first failure */
} Search;

const char *weft_base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    return name;
}

/* The file's own name with another ending, or NULL with the load failed. */
static const char *sibling_name(const File *file, const char *ending) {
    const char *name = weft_base_name(file->path);
    const char *dot = strrchr(name, '.');
    const size_t stem = dot ? (size_t)(dot - name) : strlen(name);
    const size_t size = stem + strlen(ending) + 1;
    char *sibling = weft_load_take(file->load, size, 1);
    if (sibling) (void)snprintf(sibling, size, "%.*s%s", (int)stem, name, ending);
    return sibling;
}

static void try_name(Search *search, const char *name) {
    Load *load = search->asker->load;
    if (search->found || !weft_load_ok(load)) return;
    search->found = weft_file_open(search->asker, name);
    if (load->status != WEFT_ERROR_FILE) return;
    if (!*search->missing) memcpy(search->missing, load->message, sizeof search->missing);
    weft_load_forgive(load);
}

File *weft_file_search(const File *asker, const char *given, const char *const *endings) {
    Search search = {.asker = asker};
    if (*given || !*endings) try_name(&search, given);
    if (weft_base_name(given) != given) try_name(&search, weft_base_name(given));
    for (; *endings && !search.found; endings++) try_name(&search, sibling_name(asker, *endings));
    if (!search.found && weft_load_ok(asker->load)) {
        weft_fail(WEFT_ERROR_FILE, "%s", search.missing);
        weft_load_keep_error(asker->load, NULL);
    }
    return search.found;
}
