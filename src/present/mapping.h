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

Ruler weft_ruler_across(const WeftMapping *mapping);
Ruler weft_ruler_down(const WeftMapping *mapping);

/* The frame's pixel under the centre of the screen's. */
int weft_ruler_source(const Ruler *ruler, int screen);

/* As weft_view_map; errors name `call`. */
WeftStatus weft_mapping_make(const WeftView *view, const WeftPixels *screen,
                             const WeftPixels *frame, const char *call, WeftMapping *mapping);

#endif
