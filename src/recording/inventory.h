/* What the records so far have defined, and the rules and limits for the next one. The writer and
 * the reader both go through it, so no recording is written that would be refused. */
#ifndef WEFT_RECORDING_INVENTORY_H
#define WEFT_RECORDING_INVENTORY_H

#include "src/recording/record.h"

enum {
    MAX_RECORDED_BYTES = 1 << 30, /* of all records */
    MAX_RECORDED_FRAMES = 100000,
    MAX_RECORDED_IMAGES = 1 << 20,
    MAX_RECORDED_TEXTURES = 1 << 20,

    /* Of the screen and all old textures, plus the most that the others have at one time. */
    MAX_RECORDED_PIXELS = 1 << 28,
    LEAST_COUNTED_PIXELS = 64 * 64, /* of a texture */
};

typedef struct KnownImage {
    ImageRecord size;
    const void *pixels; /* its record's items */
} KnownImage;

typedef struct KnownTexture {
    TextureRecord record;
    bool changed; /* by an upload, or as a target */
    bool destroyed;
} KnownTexture;

/* Zero it to start. Number 1 is the first element of each array. */
typedef struct Inventory {
    KnownImage *images;
    KnownTexture *textures;
    uint32_t image_count, texture_count;
    size_t image_capacity, texture_capacity;
    ScreenRecord screen; /* zero until its record */
    int frame_count;

    uint32_t target;
    WeftRect target_bounds; /* empty while there is no target */

    uint64_t bytes;
    int64_t old_pixels, new_pixels, most_new_pixels;
} Inventory;

/* Checks the next record, and takes it in. After a failure the inventory can only be freed. */
WeftStatus inventory_add(Inventory *inventory, const Record *record);

void inventory_free(Inventory *inventory);

#endif
