/* Where the pixels of a listed span go: through their coverage to the target, or into the list. */
#ifndef WEFT_BLITTERS_KERNELS_OUTLET_H
#define WEFT_BLITTERS_KERNELS_OUTLET_H

#include "blitters/kernels/blender.h"
#include "blitters/target.h"

/* What is done with a span's pixels; a constant, like Pipeline. */
typedef enum Emit {
    EMIT_STORE,
    EMIT_BLEND,
    EMIT_COVERED,
} Emit;

typedef struct Outlet {
    Blender blender;
    uint8_t *origin; /* the target's first pixel; NULL to store in the list */
    ptrdiff_t pitch;
    int left, top;
    bool opaque; /* the pixels are, and they are drawn with source-over */

    /* Of the span in hand. */
    uint8_t *row;
    const uint32_t *coverage;
} Outlet;

ALWAYS_INLINE Outlet outlet_to(const Target *target, const Effects *effects, bool opaque) {
    if (!target) return (Outlet){0};
    return (Outlet){fill_blender(&(Blit){.alpha_bits = target->alpha_bits, .effects = effects}),
                    target->pixels,
                    target->pitch,
                    target->left,
                    target->top,
                    .opaque = opaque};
}

ALWAYS_INLINE Emit open_span(Outlet *outlet, SpanList *list, ListedSpan span) {
    if (!outlet->origin) {
        outlet->row = (uint8_t *)(list->pixels + span.start);
        return EMIT_STORE;
    }
    outlet->row = outlet->origin +
                  ((span.y - outlet->top) * outlet->pitch + (ptrdiff_t)(span.x - outlet->left) * 4);
    outlet->coverage = list->coverage + span.start;
    if (!span.whole) return EMIT_COVERED;
    return outlet->opaque ? EMIT_STORE : EMIT_BLEND;
}

/* How many pixels to emit first, so that the whole vectors of a long span are aligned. */
ALWAYS_INLINE int unaligned_head(Emit how, const Outlet *outlet, int count) {
    const bool aligns = how != EMIT_COVERED && count >= 4 * LANES;
    return aligns ? (int)(-(uintptr_t)outlet->row % VEC_BYTES / 4) : 0;
}

/* Takes the vector that starts `x` pixels into the span. */
ALWAYS_INLINE void emit(Pipeline pipeline, Emit how, const Outlet *outlet, ptrdiff_t x, Vec pixels,
                        Lanes lanes) {
    uint8_t *target = outlet->row + x * 4;
    if (how == EMIT_STORE) {
        store_lanes(target, pixels, lanes);
    } else if (how == EMIT_BLEND) {
        put(pipeline, &outlet->blender, target, pixels, lanes);
    } else {
        const Vec coverage = vec_shift_right(vec_load(outlet->coverage + x), 24);
        store_lanes(
            target,
            covered(pipeline, &outlet->blender, pixels, coverage, load_lanes(target, lanes)),
            lanes);
    }
}

/* The same for at most a vector of the `left` pixels, in a loop that is compiled only once. */
ALWAYS_INLINE void emit_some(Pipeline pipeline, Emit how, const Outlet *outlet, int x, Vec pixels,
                             int left) {
    if (left >= LANES) {
        emit(pipeline, how, outlet, x, pixels, ALL_LANES);
    } else {
        emit(pipeline, how, outlet, x, pixels, some_lanes(left));
    }
}

#endif
