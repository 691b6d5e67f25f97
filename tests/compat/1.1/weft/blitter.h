/* Blitters write the target's pixels. Every 32-bit one gives the same bytes. */
#ifndef WEFT_BLITTER_H
#define WEFT_BLITTER_H

#include <weft/effects.h>
#include <weft/pixels.h>

WEFT_BEGIN_DECLARATIONS

/* A rectangle to draw, already clipped and never empty. No byte outside it may be touched. */
typedef struct WeftBlit {
    WeftPixels target;       /* XRGB8888 or ARGB8888: exactly the pixels to draw */
    int skip_left, skip_top; /* the sprite's pixel that lands on the target's first */
    uint32_t color; /* premultiplied: a fill's colour, or a sprite's tint (white if none) */
    WeftBlendMode blend;
} WeftBlit;

/* For the `version` of a WeftBlitter. */
#define WEFT_BLITTER_VERSION 1

/* Fill one in to make a blitter of your own. Whatever it declines, or leaves NULL, runs on the
 * fastest built-in one. `draw` and `fill` run on any thread, several at once. The table must
 * outlive the canvases and caches that have used it. */
typedef struct WeftBlitter {
    int version; /* WEFT_BLITTER_VERSION */
    const char *name;

    /* Returns the size of your encoding of premultiplied ARGB8888 pixels, or 0 to decline the
     * sprite. Called with `encoded` NULL, then with that many bytes to fill, aligned to 64. */
    size_t (*encode)(const WeftPixels *sprite, void *encoded);

    /* These return false, with nothing drawn, to decline. */
    bool (*draw)(const WeftBlit *blit, const void *encoded);
    bool (*fill)(const WeftBlit *blit);
} WeftBlitter;

/* A shared library for `weft bench --plugin` defines a `const WeftBlitter` of this name. */
#define WEFT_PLUGIN_SYMBOL "weft_plugin"

/* The built-in blitters, those that this CPU cannot run too; NULL past the last. */
WEFT_API const WeftBlitter *weft_blitter_at(int index);

/* Whether this CPU can run the blitter. */
WEFT_API bool weft_blitter_supported(const WeftBlitter *blitter);

/* The built-in blitter of that name; NULL with the error set if there is none that runs here.
 * A NULL name means the WEFT_BLITTER environment variable if set, otherwise the fastest. */
WEFT_API const WeftBlitter *weft_blitter_find(const char *name);

WEFT_END_DECLARATIONS

#endif
