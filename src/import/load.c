#include "src/import/load.h"

#include "src/import/ase.h"

#include <stdio.h>
#include <string.h>

void weft_load_begin(Load *load, const char *path, const WeftImportOptions *options) {
    *load = (Load){.options = options ? *options : (WeftImportOptions){0}, .path = path};
}

WeftStatus weft_load_end(Load *load) {
    for (File *file = load->files; file; file = file->next) weft_free(file->bytes.data);
    load->files = NULL;
    weft_pool_free(&load->scratch);
    return weft_load_ok(load) ? WEFT_OK : weft_fail(load->status, "%s", load->message);
}

void weft_load_keep_error(Load *load, const char *place) {
    if (!weft_load_ok(load)) return;
    load->status = weft_error_status();
    (void)snprintf(load->message, sizeof load->message, "%s%s%s", place ? place : "",
                   place ? ": " : "", weft_error());
}

void weft_load_forgive(Load *load) {
    load->status = WEFT_OK;
}

void *weft_load_take(Load *load, size_t count, size_t size) {
    void *memory = weft_pool_take(&load->scratch, count, size);
    if (!memory) weft_load_keep_error(load, load->path);
    return memory;
}

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

/* The length of what ".." cannot leave: "/", "//" (a network share), "C:/" or nothing. */
static size_t root_length(const char *path) {
    if (is_slash(path[0])) return is_slash(path[1]) ? 2 : 1;
    return path[0] && path[1] == ':' && is_slash(path[2]) ? 3 : 0;
}

/* Resolves ".", ".." and doubled slashes in place, by the text alone, as an archive needs. */
static void simplify(char *path) {
    char *const start = path + root_length(path);
    char *end = start;
    size_t folders = 0; /* that a ".." can undo */
    for (const char *part = start; *part;) {
        const size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        const bool up = length == 2 && part[0] == '.' && part[1] == '.';
        if (up && folders > 0) {
            while (end > start && *--end != '/') continue;
            folders--;
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            if (end > start) *end++ = '/';
            memmove(end, part, length);
            end += length;
            folders += !up;
        }
        part = next;
    }
    *end = '\0';
}

const char *weft_file_resolve(const File *asker, const char *name) {
    size_t folder = root_length(name) > 0 ? 0 : strlen(asker->path);
    while (folder > 0 && !is_slash(asker->path[folder - 1])) folder--;
    const size_t size = strlen(name) + 1;
    char *path = weft_load_take(asker->load, folder + size, 1);
    if (!path) return NULL;
    memcpy(path, asker->path, folder);
    memcpy(path + folder, name, size);
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
    simplify(path);
    return path;
}

/* Holds a user's hook to what weft_read_file promises. */
static WeftStatus read_hooked(const WeftImportOptions *options, const char *path,
                              WeftBytes *bytes) {
    WeftBytes given = {0};
    const WeftStatus status = options->read(options->user, path, WEFT_MAX_IMPORT_BYTES, &given);
    if (status != WEFT_OK) {
        const char *cause = weft_error_status() == status ? weft_error() : "cannot read";
        if (strstr(cause, path)) return status;
        return weft_fail(status, "%s: %s", path, cause);
    }
    bytes->data = given.data;
    if (!given.data) given.size = 0;
    if (given.size > WEFT_MAX_IMPORT_BYTES) {
        return weft_fail(WEFT_ERROR_LIMIT, "%s: the file is over the limit of %d bytes", path,
                         WEFT_MAX_IMPORT_BYTES);
    }
    uint8_t *data = weft_reallocate(given.data, given.size + 1, 1);
    if (!data) return weft_fail(WEFT_ERROR_MEMORY, "%s: %s", path, weft_error());
    data[given.size] = 0;
    *bytes = (WeftBytes){data, given.size};
    return WEFT_OK;
}

/* Fails the load with this thread's last error, and says which file asked for this one. */
static void fail_reading(const File *file) {
    if (file->asker) {
        weft_fail(weft_error_status(), "%s (named in %s)", weft_error(), file->asker->path);
    }
    weft_load_keep_error(file->load, NULL);
}

static File *read_file(Load *load, const File *asker, const char *name) {
    const char *path = asker ? weft_file_resolve(asker, name) : name;
    File *file = weft_load_take(load, 1, sizeof *file);
    if (!weft_load_ok(load)) return NULL;
    *file = (File){.load = load, .path = path, .asker = asker, .next = load->files};
    load->files = file;
    const WeftStatus status = load->options.read
                                  ? read_hooked(&load->options, path, &file->bytes)
                                  : weft_read_file(path, WEFT_MAX_IMPORT_BYTES, &file->bytes);
    if (status == WEFT_OK) return file;
    fail_reading(file);
    return NULL;
}

File *weft_load_first_file(Load *load) {
    return read_file(load, NULL, load->path);
}

File *weft_file_open(const File *asker, const char *name) {
    return read_file(asker->load, asker, name);
}

/* An image's bytes are large and not needed again, so they do not wait for the load to end. */
static void close_image(File *file, bool decoded) {
    if (!decoded) {
        weft_fail(weft_error_status(), "%s: %s", file->path, weft_error());
        fail_reading(file);
    }
    weft_free(file->bytes.data);
    file->bytes = (WeftBytes){0};
}

WeftImage weft_file_take_image(File *file) {
    WeftImage image = {0};
    if (!file) return image;
    const WeftStatus status =
        weft_ase_has_signature(file->bytes)
            ? weft_ase_decode_image(file->bytes, &image)
            : weft_image_from_memory(file->bytes.data, file->bytes.size, &image);
    close_image(file, status == WEFT_OK);
    return image;
}

WeftSprite *weft_file_take_sprite(File *file, WeftSpriteCache *cache) {
    if (!file) return NULL;
    WeftSprite *sprite = NULL;
    WeftImage image = {0};
    if (!weft_ase_has_signature(file->bytes)) {
        sprite = weft_sprite_from_memory(cache, file->bytes.data, file->bytes.size);
    } else if (weft_ase_decode_image(file->bytes, &image) == WEFT_OK) {
        sprite = weft_sprite_from_image(cache, &image);
    }
    weft_image_free(&image);
    close_image(file, sprite != NULL);
    return sprite;
}

size_t weft_file_mark_size(const File *file) {
    return file->bytes.size >= 3 && memcmp(file->bytes.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

void weft_file_keep_error(const File *file, size_t offset) {
    if (!weft_load_ok(file->load)) return;
    const uint8_t *text = file->bytes.data;
    int line = 1;
    int column = 1;
    for (size_t i = weft_file_mark_size(file); i < offset && i < file->bytes.size; i++) {
        const bool ends_line = text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
        const bool starts_letter = (text[i] & 0xc0) != 0x80;
        line += ends_line;
        column = ends_line ? 1 : column + starts_letter;
    }
    weft_fail(weft_error_status(), "%s:%d:%d: %s", file->path, line, column, weft_error());
    fail_reading(file);
}
