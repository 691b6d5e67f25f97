/* Sprites whose pixels change in place: by weft_sprite_update, or under an offscreen canvas. */
#ifndef WEFT_SPRITE_CHANGES_H
#define WEFT_SPRITE_CHANGES_H

#include "src/sprite/cache.h"

enum {
    VERSION_SQUARE = 32, /* the side of the squares that have a version each */
    MOST_READS = 128
};

struct Changes {
    uint64_t identity; /* a hash that no other sprite has */
    int columns;

    /* What recorded draws read of the current pixels. The last box grows once they run out. */
    int read_count;
    SmallBox reads[MOST_READS];

    uint64_t versions[]; /* the sprite's, as of the last change in each square */
};

/* NULL unless the sprite has a canvas, or has changed after it was drawn. */
static inline Changes *weft_sprite_changes(const WeftSprite *sprite) {
    const bool kept = sprite->kind == SOURCE_KEPT || sprite->kind == SOURCE_CANVAS;
    return kept ? sprite->source.changes : NULL;
}

/* The squares under a box that is not empty. */
static inline Box weft_version_squares(Box box) {
    return (Box){box.left / VERSION_SQUARE, box.top / VERSION_SQUARE,
                 (box.right - 1) / VERSION_SQUARE + 1, (box.bottom - 1) / VERSION_SQUARE + 1};
}

/* A number that changes when any pixel in the box does. */
uint64_t weft_sprite_version_in(const WeftSprite *sprite, Box box);

/* Notes that a recorded draw reads a box of a dense form, which it is the `first` to pin or not. */
void weft_sprite_note_read(const Form *dense, Box box, bool first);

/* Makes the pixels of a sprite that is not borrowed its own to change. With `tracked` it gets its
 * Changes, even before it is drawn. */
WeftStatus weft_sprite_make_changeable(WeftSprite *sprite, bool tracked);

/* The dense form that holds a changeable sprite's pixels. */
Form *weft_sprite_pixels(const WeftSprite *sprite);

/* The same, ready to have a box written: draws that are already recorded keep the old pixels.
 * Unless it `keeps_old`, the box may hold anything. NULL with the error set. */
Form *weft_sprite_open(WeftSprite *sprite, Box box, bool keeps_old);

/* Notes that a box has been written. Call the second once after a round of them, with their bounds.
 */
void weft_sprite_mark_changed(WeftSprite *sprite, Box box);
void weft_sprite_commit(WeftSprite *sprite, Box bounds);

void weft_changes_free(WeftSprite *sprite);

#endif
