#include "blitters/indexed.h"

#include "src/base/hash.h"
#include "src/base/pixel.h"

static uint32_t search(const Matcher *matcher, uint32_t rgb) {
    /* The distance over the index, so that one minimum also settles ties. With a fixed count and no
     * branch, compilers vectorise it. */
    int32_t best = INT32_MAX;
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) {
        const int16_t blue = (int16_t)(matcher->channels[0][i] - (int)(rgb & 255));
        const int16_t green = (int16_t)(matcher->channels[1][i] - (int)(rgb >> 8 & 255));
        const int16_t red = (int16_t)(matcher->channels[2][i] - (int)(rgb >> 16));
        const int32_t rank = (blue * blue + green * green + red * red) << 8 | i;
        best = rank < best ? rank : best;
    }
    return (uint32_t)best & 255;
}

void weft_matcher_init(Matcher *matcher, const WeftPalette *palette, _Atomic uint32_t *memo) {
    matcher->count = palette->count;
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) {
        const bool present = i < palette->count;
        const WeftColor color = palette->colors[present ? i : 0];
        matcher->colors[i] = present ? color | ALPHA_BITS : WEFT_BLACK;
        for (int c = 0; c < 3; c++) matcher->channels[c][i] = (int16_t)(color >> 8 * c & 255);
    }
    matcher->hash = weft_hash_bytes(0, matcher->colors, (size_t)matcher->count * 4);
    matcher->memo = memo;
    if (!memo) return;
    const uint32_t black = search(matcher, 0);
    for (int i = 0; i < MEMO_SIZE; i++) atomic_init(&memo[i], black);
}

bool weft_matcher_is_for(const Matcher *matcher, const WeftPalette *palette) {
    if (matcher->count != palette->count) return false;
    uint32_t differences = 0;
    for (int i = 0; i < palette->count; i++) differences |= matcher->colors[i] ^ palette->colors[i];
    return (differences & ~ALPHA_BITS) == 0;
}

uint8_t weft_matcher_nearest(const Matcher *matcher, uint32_t color) {
    const uint32_t rgb = color & ~ALPHA_BITS;
    if (!matcher->memo) return (uint8_t)search(matcher, rgb);
    _Atomic uint32_t *slot = &matcher->memo[rgb * 0x9e3779b1U >> (32 - MEMO_BITS)];
    uint32_t answer = atomic_load_explicit(slot, memory_order_relaxed);
    if (answer >> 8 != rgb) {
        answer = rgb << 8 | search(matcher, rgb);
        atomic_store_explicit(slot, answer, memory_order_relaxed);
    }
    return (uint8_t)answer;
}

const Matcher *weft_matching_for(Matching **matching, const WeftPalette *palette) {
    if (*matching && weft_matcher_is_for(&(*matching)->matcher, palette)) {
        return &(*matching)->matcher;
    }
    if (!*matching) *matching = weft_reallocate(NULL, 1, sizeof **matching);
    if (!*matching) return NULL;
    weft_matcher_init(&(*matching)->matcher, palette, (*matching)->memo);
    return &(*matching)->matcher;
}
