/* Tiled's .world: maps that are listed, and maps that are found by the pattern of their names. */
#define _POSIX_C_SOURCE 200809L
#define PCRE2_CODE_UNIT_WIDTH 8

#include "src/import/world.h"

#include <dirent.h>
#include <errno.h>
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

/* Each map is a load of its own, so its text is freed before the next is read. */
static void add_map(WorldReader *reader, const Node *node, WeftLevel about) {
    MapReader *maps = &reader->maps;
    about.visible = true;
    WeftLevel *level = weft_world_add_level(reader, node, about);
    if (!weft_world_wants(reader, level)) return;
    const char *path = weft_file_resolve(node->file, level->name);
    if (path) level->map = weft_map_load(maps->cache, path, &maps->load.options);
    if (!level->map) {
        weft_fail(weft_error_status(), "%s (named in %s)", weft_error(), node->file->path);
        weft_load_keep_error(&maps->load, NULL);
        return;
    }
    for (int i = 0; i < level->map->info.layer_count; i++) {
        const WeftRect cells = weft_tile_layer_cells(level->map->layers[i].about.tiles);
        weft_map_add_cells(maps, node, (int64_t)cells.width * cells.height);
    }
}

static int read_side(const Node *node, const char *name, int fallback) {
    return (int)weft_node_integer(weft_node_find(node, name), 0, WEFT_MAX_MAP_REACH, fallback);
}

static void read_entry(WorldReader *reader, const Node *node) {
    WeftLevel level = {.name = weft_node_text(weft_node_require(node, "fileName"), "")};
    level.position.x = weft_member_int(node, "x", 0);
    level.position.y = weft_member_int(node, "y", 0);
    level.bounds.width = read_side(node, "width", 0);
    level.bounds.height = read_side(node, "height", 0);
    add_map(reader, node, level);
}

typedef struct Pattern {
    const Node *node;
    pcre2_code *code;
    pcre2_match_data *match;
} Pattern;

/* One coordinate: a captured number times the multiplier, plus the offset. */
static int place(const Pattern *pattern, const char *name, uint32_t capture) {
    char digits[16] = "0";
    PCRE2_SIZE size = sizeof digits;
    pcre2_substring_copy_bynumber(pattern->match, capture, (PCRE2_UCHAR *)digits, &size);
    const Node *node = pattern->node;
    const double position =
        (double)strtoll(digits, NULL, 10) *
            weft_member_int(node, capture == 1 ? "multiplierX" : "multiplierY", 1) +
        weft_member_int(node, capture == 1 ? "offsetX" : "offsetY", 0);
    if (position >= -WEFT_MAX_MAP_REACH && position <= WEFT_MAX_MAP_REACH) return (int)position;
    weft_node_fail(node, WEFT_ERROR_LIMIT, "\"%.200s\" is over the limit of %d pixels from (0, 0)",
                   name, WEFT_MAX_MAP_REACH);
    return 0;
}

static void try_name(WorldReader *reader, const Pattern *pattern, const char *name) {
    const Node *node = pattern->node;
    const int result = pcre2_match(pattern->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0,
                                   pattern->match, NULL);
    if (result == PCRE2_ERROR_NOMATCH) return;
    if (result < 0) {
        weft_node_fail(node, WEFT_ERROR_LIMIT, "\"regexp\" takes too long to match \"%.200s\"",
                       name);
        return;
    }
    WeftLevel level = {.name = name};
    level.position.x = place(pattern, name, 1);
    level.position.y = place(pattern, name, 2);
    level.bounds.width = read_side(node, "mapWidth", abs(weft_member_int(node, "multiplierX", 1)));
    level.bounds.height =
        read_side(node, "mapHeight", abs(weft_member_int(node, "multiplierY", 1)));
    add_map(reader, node, level);
}

/* The names in a folder, in scratch memory and in order. */
typedef struct Listing {
    const char **names;
    size_t count, capacity;
} Listing;

static void add_name(Load *load, Listing *listing, const char *name) {
    if (listing->count == listing->capacity) {
        const size_t capacity = 2 * listing->capacity + 64;
        const char **names = weft_load_take(load, capacity, sizeof *names);
        if (!names) return;
        if (listing->count > 0) memcpy(names, listing->names, listing->count * sizeof *names);
        *listing = (Listing){names, listing->count, capacity};
    }
    char *copy = weft_load_take(load, strlen(name) + 1, 1);
    if (copy) listing->names[listing->count++] = memcpy(copy, name, strlen(name) + 1);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* The read hook cannot list a folder, so this asks the file system. */
static Listing list_folder(const Node *patterns) {
    Load *load = patterns->file->load;
    Listing listing = {0};
    const char *path = weft_file_resolve(patterns->file, ".");
    if (!path) return listing;
    DIR *folder = opendir(*path ? path : ".");
    if (!folder) {
        weft_node_fail(patterns, WEFT_ERROR_FILE,
                       "\"patterns\" needs to list the folder %.200s: %s", path, strerror(errno));
        return listing;
    }
    for (const struct dirent *entry; weft_load_ok(load) && (entry = readdir(folder));) {
        if (entry->d_name[0] != '.') add_name(load, &listing, entry->d_name);
    }
    closedir(folder);
    if (listing.count > 0) qsort(listing.names, listing.count, sizeof(char *), compare_names);
    return listing;
}

static void read_pattern(WorldReader *reader, const Node *node, Listing listing) {
    const char *text = weft_node_text(weft_node_require(node, "regexp"), "");
    int error = 0;
    PCRE2_SIZE offset = 0;
    Pattern pattern = {.node = node};
    pattern.code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, &error, &offset, NULL);
    if (!pattern.code) {
        char cause[128];
        pcre2_get_error_message(error, (PCRE2_UCHAR *)cause, sizeof cause);
        weft_node_fail(node, WEFT_ERROR_DATA, "\"regexp\" is broken: %s", cause);
        return;
    }
    uint32_t captures = 0;
    pcre2_pattern_info(pattern.code, PCRE2_INFO_CAPTURECOUNT, &captures);
    if (captures != 2) {
        weft_node_fail(node, WEFT_ERROR_DATA,
                       "\"regexp\" needs 2 captures, for x and y, and has %u", (unsigned)captures);
    }
    pattern.match = pcre2_match_data_create_from_pattern(pattern.code, NULL);
    if (!pattern.match) weft_node_fail(node, WEFT_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < listing.count && weft_map_ok(&reader->maps); i++) {
        try_name(reader, &pattern, listing.names[i]);
    }
    pcre2_match_data_free(pattern.match);
    pcre2_code_free(pattern.code);
}

void weft_world_read_tiled(WorldReader *reader, const Node *root) {
    reader->world->info.kind = WEFT_WORLD_TILED;
    const Node *node = weft_node_first(weft_node_find(root, "maps"));
    for (; node && weft_map_ok(&reader->maps); node = node->next) read_entry(reader, node);
    node = weft_node_first(weft_node_find(root, "patterns"));
    const Listing listing = node ? list_folder(node) : (Listing){0};
    for (; node && weft_map_ok(&reader->maps); node = node->next) {
        read_pattern(reader, node, listing);
    }
}
