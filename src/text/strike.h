/* A strike is a font's glyphs at one size and outline, as sprites. The sprite cache looks after
 * their pixels; the handles are bounded here, by emptying the strikes that were used longest ago.
 */
#ifndef WEFT_TEXT_STRIKE_H
#define WEFT_TEXT_STRIKE_H

#include "src/text/table.h"

#include <weft/text.h>

enum {
    STRIKE_BUCKETS = 256,
    MAX_BITMAP_OUTLINE = 32, /* pixels: the work grows with its square */
    STRIKE_PIXEL = 64,       /* a pixel, in a StrikeSpec's units */
    PHASES = 4,              /* the places within a pixel's width at which a glyph can start */
};

typedef struct StrikeSpec {
    int size;        /* of the em; 0 for a bitmap font */
    int outline;     /* how far the glyph is widened */
    bool crisp;      /* for a scalable font */
    bool margin;     /* for a scalable font: a clear pixel all round, for a filter to fade into */
    bool silhouette; /* white, and not in the font's own colours */
} StrikeSpec;

typedef struct GlyphSprite {
    uint32_t key;       /* the glyph's number times PHASES, plus its phase */
    bool borrowed;      /* the font owns the sprite */
    WeftPoint offset;   /* of the top-left corner, from the pen on the baseline */
    WeftSprite *sprite; /* NULL if there is nothing to draw */

    /* For a bitmap font's silhouette: the sprite that it was made from, and that one's version. */
    const WeftSprite *source;
    uint64_t version;
} GlyphSprite;

typedef struct Strike Strike;

struct Strike {
    WeftFont *font;
    StrikeSpec spec;
    Table glyphs;                 /* of GlyphSprite */
    const WeftSprite *last_drawn; /* one of theirs, or NULL */
    bool retired;          /* it was emptied, and is kept to learn whether its spec returns */
    Strike *older, *newer; /* in its list */
    Strike *next_in_bucket;
};

typedef struct StrikeList {
    Strike *oldest, *newest;
    size_t count;
} StrikeList;

/* Zero is a font with none. */
typedef struct Strikes {
    Strike *buckets[STRIKE_BUCKETS];
    StrikeList active, retired;
    size_t added_room; /* how many more may be active than at first */
    size_t handles;    /* the glyphs of them all */
} Strikes;

/* Finds or makes a strike, and may drop others. NULL means a failure, here and below. */
Strike *weft_font_strike(WeftFont *font, StrikeSpec spec);

/* Makes a glyph that is missing, or whose source has changed. */
const GlyphSprite *weft_strike_refresh(Strike *strike, uint32_t key);

/* Valid until the next call. */
static inline const GlyphSprite *weft_strike_glyph(Strike *strike, uint32_t key) {
    const GlyphSprite *glyph = weft_table_find(&strike->glyphs, key);
    if (!glyph || glyph->source) glyph = weft_strike_refresh(strike, key);
    if (glyph && glyph->sprite) strike->last_drawn = glyph->sprite;
    return glyph;
}

void weft_strikes_free(Strikes *strikes);

/* Makes an image white, with the alpha of each pixel at 0. */
WeftStatus weft_make_white_image(int width, int height, WeftImage *image);

#endif
