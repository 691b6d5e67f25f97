/* The draws that a canvas has recorded since it last drew, and their order. */
#ifndef WEFT_CANVAS_COMMANDS_H
#define WEFT_CANVAS_COMMANDS_H

#include "src/base/memory.h"
#include "src/raster/blur.h"
#include "src/sprite/cache.h"

#include <weft/draw.h>

typedef struct Command {
    Op op;
    uint64_t hash; /* for damage tracking: of what it draws, wherever that lands */
} Command;

typedef enum BarrierKind {
    BARRIER_BLUR,
    BARRIER_CUSTOM,
    BARRIER_SCROLL,
    BARRIER_SNAPSHOT, /* copies borrowed pixels that lie in the target, for the op after it */
} BarrierKind;

/* Work that needs all before it to be drawn. Its op's box is all that it reads or writes. */
struct Barrier {
    BarrierKind kind;
    union {
        Blur blur;
        struct {
            WeftCustomDraw draw;
            void *user;
        } custom;
        struct {
            WeftPoint shift;
            bool leading; /* only scrolls come before it in the frame */
        } scroll;
        struct {
            Form *copy;
            const WeftPixels *pixels;
            Box box;
        } snapshot;
    } as;
};

/* Commands that were recorded one after another at one depth. Sorting these instead of the
 * commands costs next to nothing in a frame that seldom changes depth. */
typedef struct Layer {
    uint64_t order; /* the count of fences before it, over its depth */
    size_t first, end;
} Layer;

/* Zero is empty, but for the first layer, which weft_commands_set_depth starts. */
typedef struct Commands {
    Command *items, *sorted;
    size_t count, capacity, sorted_capacity;
    Layer *layers; /* twice as many as are in use, for the sort */
    size_t layer_count, layer_capacity;
    uint64_t fences;

    Arena arena; /* for what they point to */
    Pins pins;
    size_t scratch_bytes; /* the most that a shape needs */
    size_t barriers;
} Commands;

bool weft_commands_grow(Commands *commands);

/* Makes room for one more, or returns false with the error set. */
static inline bool weft_commands_make_room(Commands *commands) {
    return commands->count < commands->capacity || weft_commands_grow(commands);
}

/* Sets the depth of those that follow. After a fence they lie over all before, at any depth. */
WeftStatus weft_commands_set_depth(Commands *commands, int32_t depth, bool fence);

/* Puts the commands in the order in which they are drawn. */
WeftStatus weft_commands_sort(Commands *commands);

/* Whether the first commands set every pixel of a box, as a clear or a layer of opaque tiles does.
 */
bool weft_commands_cover(const Command *commands, size_t count, Box box);

/* Empties the list, and lets go of its sprites. */
void weft_commands_clear(Commands *commands);
void weft_commands_free(Commands *commands);

#endif
