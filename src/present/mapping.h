/* The arithmetic that the mapping's calls and the present pass must agree on. */
#ifndef WEFT_PRESENT_MAPPING_H
#define WEFT_PRESENT_MAPPING_H

#include "src/base/box.h"

#include <weft/present.h>

/* One axis of the screen, and the axis of the frame that lies along it. */
typedef struct Ruler {
    int start, length; /* of the picture */
    int source_length;
    bool reversed;
} Ruler;

static inline bool weft_mapping_is_sideways(const WeftMapping *mapping) {
    return mapping->quarter_turns % 2 != 0;
}

/* Whether weft_view_map could have made it. */
bool weft_mapping_is_usable(const WeftMapping *mapping);

Ruler weft_ruler_across(const WeftMapping *mapping);
Ruler weft_ruler_down(const WeftMapping *mapping);

/* The frame's pixel under the centre of the screen's. */
int weft_ruler_source(const Ruler *ruler, int screen);

/* The same, less `origin`, for `count` pixels of the picture from `first` on. */
void weft_ruler_list(const Ruler *ruler, int first, int count, int origin, int32_t *sources);

/* As weft_view_map; errors name `call`. */
WeftStatus weft_mapping_make(const WeftView *view, const WeftPixels *screen,
                             const WeftPixels *frame, const char *call, WeftMapping *mapping);

#endif
