/* Where the pixels of a listed span go: through their coverage to the target, or into the list. */
#ifndef WEFT_BLITTERS_KERNELS_OUTLET_H
#define WEFT_BLITTERS_KERNELS_OUTLET_H

#include "blitters/kernels/blender.h"
#include "blitters/target.h"

typedef struct Outlet {
    Blender blender;
    uint8_t *origin; /* the target's first pixel; NULL to store in the list */
    ptrdiff_t pitch;
    int left, top;
    bool opaque; /* the pixels are, and they are drawn with source-over */

    /* Of the span in hand. */
    uint8_t *row;
    const uint32_t *coverage; /* NULL if it is whole */
    int count;
    bool stores;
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

ALWAYS_INLINE void open_span(Outlet *outlet, SpanList *list, ListedSpan span) {
    const bool draws = outlet->origin != NULL;
    outlet->row = draws ? outlet->origin + ((span.y - outlet->top) * outlet->pitch +
                                            (ptrdiff_t)(span.x - outlet->left) * 4)
                        : (uint8_t *)(list->pixels + span.start);
    outlet->coverage = span.whole ? NULL : list->coverage + span.start;
    outlet->count = span.count;
    outlet->stores = !draws || (span.whole && outlet->opaque);
}

ALWAYS_INLINE void emit_lanes(Pipeline pipeline, const Outlet *outlet, ptrdiff_t x, Vec pixels,
                              Lanes lanes) {
    uint8_t *target = outlet->row + x * 4;
    if (outlet->stores) {
        store_lanes(target, pixels, lanes);
    } else if (!outlet->coverage) {
        put(pipeline, &outlet->blender, target, pixels, lanes);
    } else {
        const Vec coverage = vec_shift_right(vec_load(outlet->coverage + x), 24);
        store_lanes(
            target,
            covered(pipeline, &outlet->blender, pixels, coverage, load_lanes(target, lanes)),
            lanes);
    }
}

/* Takes the vector that starts `x` pixels into the span. */
ALWAYS_INLINE void emit(Pipeline pipeline, const Outlet *outlet, int x, Vec pixels) {
    if (x + LANES <= outlet->count) {
        emit_lanes(pipeline, outlet, x, pixels, ALL_LANES);
    } else {
        emit_lanes(pipeline, outlet, x, pixels, some_lanes(outlet->count - x));
    }
}

#endif
