/* One call of an importer: its files, its scratch memory and its first failure.
 *
 * A failure sticks, as it does to a canvas. After it no file is read and later failures are
 * ignored, so a reader can take many values and look at weft_load_ok once, before it uses them. */
#ifndef WEFT_IMPORT_LOAD_H
#define WEFT_IMPORT_LOAD_H

#include "src/import/pool.h"

#include <weft/import_options.h>
#include <weft/sprite.h>

typedef struct File File;

typedef struct Load {
    WeftImportOptions options;
    const char *path; /* that the user gave */
    Pool scratch;
    File *files;
    WeftStatus status;
    char message[1024];
} Load;

/* It lasts until the load ends. */
struct File {
    Load *load;
    const char *path;
    const File *asker; /* the file that named this one, or NULL */
    WeftBytes bytes;   /* a zero byte follows the last one */
    File *next;
};

/* NULL options are the defaults. `path` is not NULL. */
void weft_load_begin(Load *load, const char *path, const WeftImportOptions *options);

/* Frees the files and the scratch memory. Returns the first failure, and sets the error to it. */
WeftStatus weft_load_end(Load *load);

static inline bool weft_load_ok(const Load *load) {
    return load->status == WEFT_OK;
}

/* Makes this thread's last error the load's failure, unless it has one, with "PLACE: " before it if
 * `place` is not NULL. */
void weft_load_keep_error(Load *load, const char *place);

/* Forgets the failure, in order to try something else. */
void weft_load_forgive(Load *load);

/* A zeroed array of scratch memory, or NULL with the load failed. */
void *weft_load_take(Load *load, size_t count, size_t size);

/* The path of what `asker` calls `name`, in scratch memory, or NULL with the load failed. */
const char *weft_file_resolve(const File *asker, const char *name);

/* The file at the load's own path, and one that another names. NULL if the load fails or has. */
File *weft_load_first_file(Load *load);
File *weft_file_open(const File *asker, const char *name);

/* Decodes an image, or an .aseprite file's first frame, for weft_image_free, and frees the file's
 * bytes. Zeroed if the file is NULL or the load fails. */
WeftImage weft_file_take_image(File *file);

/* The same as a sprite, which the caller destroys, or NULL. */
WeftSprite *weft_file_take_sprite(File *file, WeftSpriteCache *cache);

/* Fails the load with "PATH:LINE:COLUMN: " and this thread's last error. `offset` is in bytes. */
void weft_file_keep_error(const File *file, size_t offset);

/* The number of bytes in the file's UTF-8 byte-order mark: 3 or 0. */
size_t weft_file_mark_size(const File *file);

#endif
