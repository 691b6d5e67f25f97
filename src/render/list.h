/* The draw list: what a canvas has recorded since it last drew. It is plain data, and all that it
 * points to stays unchanged until it is cleared. */
#ifndef WEFT_RENDER_LIST_H
#define WEFT_RENDER_LIST_H

#include "blitters/op.h"
#include "src/base/memory.h"
#include "src/raster/area_shader.h"
#include "src/raster/blur.h"
#include "src/render/clipped_barrier.h"

#include <weft/draw.h>

typedef struct Command {
    Op op;
    uint64_t hash; /* for damage tracking: of what it draws, wherever that lands */
} Command;

typedef enum BarrierKind {
    BARRIER_BLUR,
    BARRIER_CUSTOM,
    BARRIER_SCROLL,
    BARRIER_SHADER,
    BARRIER_SNAPSHOT, /* copies borrowed pixels that lie in the target, for the op after it */
} BarrierKind;

/* Work that needs all before it to be drawn. Its op's box is all that it reads or writes. */
struct Barrier {
    BarrierKind kind;
    union {
        Blur blur;
        AreaShading shading;
        struct {
            WeftCustomDraw draw;
            void *user;
        } custom;
        struct {
            WeftPoint shift;
            bool leading; /* only scrolls come before it in the frame */
        } scroll;
        struct {
            void (*take)(const void *context);
            const void *context;
        } snapshot;
    } as;
    BarrierClip clip; /* its mask is NULL if it has none */
};

/* Commands that were recorded one after another at one depth. Sorting these instead of the
 * commands costs next to nothing in a frame that seldom changes depth. */
typedef struct DepthGroup {
    uint64_t order; /* the count of fences before it, over its depth */
    size_t first, end;
} DepthGroup;

/* For damage tracking: some pixels that a command draws from one square of a changing sprite. */
typedef struct Patch {
    SmallBox box;
    uint64_t hash; /* of that square's content */
} Patch;

/* Zero is empty, but for the first group, which weft_list_set_depth starts. */
typedef struct DrawList {
    Command *commands, *sorted;
    size_t count, capacity, sorted_capacity;
    DepthGroup *groups; /* twice as many as are in use, for the sort */
    size_t group_count, group_capacity;
    uint64_t fences;

    Patch *patches; /* in the order of the calls */
    size_t patch_count, patch_capacity;

    Arena arena;          /* for what they point to */
    size_t scratch_bytes; /* the most that an op needs */
    size_t barriers;
    bool painted; /* it has a painted op that is large */
} DrawList;

/* The command's barrier, or NULL if it is a draw. */
static inline const Barrier *weft_command_barrier(const Command *command) {
    return command->op.kind == OP_BARRIER ? command->op.subject.barrier : NULL;
}

/* Whether it is a scroll with only scrolls before it in the frame. */
static inline bool weft_barrier_is_leading_scroll(const Barrier *barrier) {
    return barrier && barrier->kind == BARRIER_SCROLL && barrier->as.scroll.leading;
}

bool weft_list_grow(DrawList *list);

/* Makes room for one more, or returns false with the error set. */
static inline bool weft_list_make_room(DrawList *list) {
    return list->count < list->capacity || weft_list_grow(list);
}

/* Sets the depth of those that follow. After a fence they lie over all before, at any depth. */
WeftStatus weft_list_set_depth(DrawList *list, int32_t depth, bool fence);

/* Puts the commands in the order in which they are drawn. */
WeftStatus weft_list_sort(DrawList *list);

/* Empties the list, and keeps its memory. */
void weft_list_clear(DrawList *list);
void weft_list_free(DrawList *list);

#endif
