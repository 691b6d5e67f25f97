/* Finding colours in a palette. */
#ifndef WEFT_BLITTERS_MATCHER_H
#define WEFT_BLITTERS_MATCHER_H

#include <weft/palette.h>

#include <stdatomic.h>

enum {
    MEMO_BITS = 17,
    MEMO_SIZE = 1 << MEMO_BITS
};

typedef struct Matcher {
    int count;
    uint32_t colors[WEFT_PALETTE_SIZE];     /* opaque; black past `count` */
    int16_t channels[3][WEFT_PALETTE_SIZE]; /* the same; the first colour past `count` */
    uint64_t hash;

    /* Answers given so far, each an RGB over an index; or NULL. Any thread may add to them: a slot
     * is one word, and every answer is right, so the order makes no difference. */
    _Atomic uint32_t *memo;
} Matcher;

/* Starts on a checked palette. `memo` is MEMO_SIZE words to use, or NULL. */
void weft_matcher_init(Matcher *matcher, const WeftPalette *palette, _Atomic uint32_t *memo);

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

#endif
