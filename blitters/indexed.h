/* Drawing on 8-bit indices: matching colours to a palette, and the `palette-remap` blitter. */
#ifndef WEFT_BLITTERS_INDEXED_H
#define WEFT_BLITTERS_INDEXED_H

#include "blitters/op.h"

#include <weft/palette.h>

#include <stdatomic.h>

enum {
    MEMO_BITS = 17,
    MEMO_SIZE = 1 << MEMO_BITS
};

struct Matcher {
    int count;
    uint32_t colors[WEFT_PALETTE_SIZE];     /* opaque; black past `count` */
    int16_t channels[3][WEFT_PALETTE_SIZE]; /* the same; the first colour past `count` */
    uint64_t hash;

    /* Answers given so far, each an RGB over an index; or NULL. Any thread may add to them: a slot
     * is one word, and every answer is right, so the order makes no difference. */
    _Atomic uint32_t *memo;
};

/* Starts on a checked palette. `memo` is MEMO_SIZE words to use, or NULL. */
void weft_matcher_init(Matcher *matcher, const WeftPalette *palette, _Atomic uint32_t *memo);

/* A matcher with its memo. */
typedef struct Matching {
    Matcher matcher;
    _Atomic uint32_t memo[MEMO_SIZE];
} Matching;

/* The matcher for a checked palette, made in `*matching` if that is NULL or for another. */
const Matcher *weft_matching_for(Matching **matching, const WeftPalette *palette);

/* Whether the matcher was made from these colours. */
bool weft_matcher_is_for(const Matcher *matcher, const WeftPalette *palette);

/* As weft_palette_nearest. */
uint8_t weft_matcher_nearest(const Matcher *matcher, uint32_t color);

/* The entry for a colour: `preferred` if it has that very colour, otherwise the nearest. */
static inline uint8_t weft_matcher_index(const Matcher *matcher, uint32_t color, int preferred) {
    const bool fits =
        preferred >= 0 && preferred < matcher->count && matcher->colors[preferred] == color;
    return fits ? (uint8_t)preferred : weft_matcher_nearest(matcher, color);
}

/* The index that a tagged pixel has after a remap, which may be NULL; or WEFT_NO_INDEX. */
static inline int weft_tag_index(Tag tag, const WeftRemap *remap) {
    if (tag == 0) return WEFT_NO_INDEX;
    const int index = tag & 255;
    return remap && remap->colors[index] != REMAP_KEEP ? remap->indices[index] : index;
}

/* A crisp sprite matched to a palette. A hidden pixel has index 0 and keeps 255 of the target. */
struct Stencil {
    const uint8_t *indices, *keeps;
    int width;
};

/* Matches a crisp image to a palette, into two bytes for each pixel. */
Stencil weft_write_stencil(const Image *image, const Matcher *matcher, uint8_t *bytes);

/* The `draw` trait of OP_STENCIL. */
void weft_draw_stencil(const Target *plane, const Op *op, Box box);

/* As weft_op_draw, on an indexed target. With the kernels of `simple` it uses only the general
 * path, and is the reference. */
void weft_op_draw_indexed(const Target *plane, const Op *op, Box box);

#endif
