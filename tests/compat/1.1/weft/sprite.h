/* Sprites and the cache that owns them. A cache, its sprites and the canvases that draw them belong
 * to one thread at a time. */
#ifndef WEFT_SPRITE_H
#define WEFT_SPRITE_H

#include <weft/blitter.h>
#include <weft/geometry.h>
#include <weft/image.h>

WEFT_BEGIN_DECLARATIONS

/* Owns sprites, and keeps their decoded and encoded pixels within a budget. */
typedef struct WeftSpriteCache WeftSpriteCache;

/* A picture to draw. The handle stays valid when its pixels are evicted. */
typedef struct WeftSprite WeftSprite;

/* For weft_cache_create. */
typedef struct WeftCacheOptions {
    /* Bytes; 0 means 256 MiB. Past it, what can be made again is evicted: first what has gone
     * unused longest and is cheapest to remake. Pixels that cannot be made again are never evicted,
     * and count for at most half of it. What an unfinished frame draws is never evicted either. */
    size_t budget;
} WeftCacheOptions;

/* What a cache holds, and how often that was enough. */
typedef struct WeftCacheStats {
    size_t sprites;
    size_t bytes;          /* everything that the cache holds */
    size_t encoded_bytes;  /* the part of it that is encoded for a blitter */
    uint64_t hits, misses; /* uses of a sprite that found it ready, or had to make it so */
    uint64_t evictions;
} WeftCacheStats;

/* NULL options are the defaults. */
WEFT_API WeftSpriteCache *weft_cache_create(const WeftCacheOptions *options);

/* Destroys the cache with all its sprites. */
WEFT_API void weft_cache_destroy(WeftSpriteCache *cache);

/* The cache's counts as they are now. */
WEFT_API WeftCacheStats weft_cache_stats(const WeftSpriteCache *cache);

/* The commands of every frame that has ended on an offscreen canvas of this cache; 0 for NULL. */
WEFT_API uint64_t weft_cache_offscreen_commands(const WeftSpriteCache *cache);

/* The sprite with that id, or NULL. */
WEFT_API WeftSprite *weft_cache_find(const WeftSpriteCache *cache, uint32_t id);

/* What the alpha of some pixels means. */
typedef enum WeftAlpha {
    WEFT_ALPHA_PREMULTIPLIED,
    WEFT_ALPHA_STRAIGHT,
    WEFT_ALPHA_NONE, /* every pixel is opaque */
} WeftAlpha;

/* A transparent sprite, or a black one if it has no alpha, for weft_sprite_update or a canvas to
 * fill. A straight one keeps all four channels as they are given, and is filtered before it is
 * premultiplied, as on a GPU. */
WEFT_API WeftSprite *weft_sprite_create(WeftSpriteCache *cache, int width, int height,
                                        WeftAlpha alpha);

/* From an image file (see weft_image_load). If its pixels are evicted, the file is read again. */
WEFT_API WeftSprite *weft_sprite_load(WeftSpriteCache *cache, const char *path);

/* From an image file's bytes, which are copied. */
WEFT_API WeftSprite *weft_sprite_from_memory(WeftSpriteCache *cache, const void *bytes,
                                             size_t size);

/* From a copy of the bytes R, G, B, A with straight alpha; `pitch` is in bytes. */
WEFT_API WeftSprite *weft_sprite_from_rgba(WeftSpriteCache *cache, const void *bytes, int width,
                                           int height, int pitch);

/* From a copy of an image, with its indices if it has them. */
WEFT_API WeftSprite *weft_sprite_from_image(WeftSpriteCache *cache, const WeftImage *image);

/* From a copy of pixels in any format; INDEX8 pixels keep their indices. */
WEFT_API WeftSprite *weft_sprite_from_pixels(WeftSpriteCache *cache, const WeftPixels *pixels);

/* For weft_sprite_from_indices: no index is transparent. */
#define WEFT_NO_INDEX (-1)

/* From a copy of INDEX8 pixels, of which one index, or WEFT_NO_INDEX, is transparent. */
WEFT_API WeftSprite *weft_sprite_from_indices(WeftSpriteCache *cache, const WeftPixels *pixels,
                                              int transparent);

/* Where a sprite comes from when you keep its pixels yourself, as in a game's own archive. */
typedef struct WeftDecoder {
    /* Fills in a zeroed image, which Weft then frees, or returns what weft_fail returns. It is
     * called again after each eviction, must give the same pixels, and must not use the cache. */
    WeftStatus (*decode)(void *user, uint32_t key, WeftImage *image);
    void *user; /* must outlive the sprite, and those cut from it */
    uint32_t key;
    int width, height; /* if 0, the image is decoded at once to learn them */
} WeftDecoder;

/* From a decoder, which is copied. */
WEFT_API WeftSprite *weft_sprite_from_decoder(WeftSpriteCache *cache, const WeftDecoder *decoder);

/* Draws your pixels as they are when a frame ends, with no copy and no encoding. Leave them alone
 * from the draw until then. They may be the very pixels that are being drawn into, except through
 * a weft_sprite_from_packed that turns or pads them: that reads them at its first draw in a frame.
 */
WEFT_API WeftSprite *weft_sprite_borrow(WeftSpriteCache *cache, const WeftPixels *pixels);

/* A rectangle of a sprite as a sprite of its own, encoded separately. It follows changes to the
 * pixels of `atlas`, and outlives it. */
WEFT_API WeftSprite *weft_sprite_from_rect(WeftSprite *atlas, WeftRect rect);

/* A frame that a packer has trimmed or turned. */
typedef struct WeftPackedFrame {
    WeftRect rect;     /* in the atlas */
    WeftFlip flip;     /* what turns those pixels upright */
    WeftPoint offset;  /* where the upright pixels lie in the whole frame */
    int width, height; /* of the whole frame; 0 means that of the upright pixels */
} WeftPackedFrame;

/* As weft_sprite_from_rect. The sprite has the size of the whole frame, and flips within it. */
WEFT_API WeftSprite *weft_sprite_from_packed(WeftSprite *atlas, const WeftPackedFrame *frame);

/* The most times that weft_sprite_from_enlarged repeats a pixel, across or down. */
#define WEFT_MAX_ENLARGEMENT 16

/* As weft_sprite_from_rect, with each pixel repeated `across` by `down` times. Under the bilinear
 * filter its pixels stay sharp at any scale, and stretching all of it reads only the original. */
WEFT_API WeftSprite *weft_sprite_from_enlarged(WeftSprite *sprite, int across, int down);

/* Removes a sprite from its cache. Draws that are already recorded still show it. */
WEFT_API void weft_sprite_destroy(WeftSprite *sprite);

/* The size in pixels; 0 for NULL. */
WEFT_API int weft_sprite_width(const WeftSprite *sprite);
WEFT_API int weft_sprite_height(const WeftSprite *sprite);

/* The farthest that an anchor lies from its sprite's corner, along x or y. */
#define WEFT_MAX_ANCHOR 1048576

/* The point, from the sprite's top-left corner, that lands where it is drawn: (0, 0) at first, and
 * at most WEFT_MAX_ANCHOR either way. */
WEFT_API WeftPoint weft_sprite_anchor(const WeftSprite *sprite);
WEFT_API WeftStatus weft_sprite_set_anchor(WeftSprite *sprite, WeftPoint anchor);

/* The id for weft_cache_find. Each sprite gets one of its own from 0x80000000 up; you can give it
 * any unused one below that instead. */
WEFT_API uint32_t weft_sprite_id(const WeftSprite *sprite);
WEFT_API WeftStatus weft_sprite_set_id(WeftSprite *sprite, uint32_t id);

/* Encodes the sprite now, not at its first draw. A NULL blitter is the default one. */
WEFT_API WeftStatus weft_sprite_encode(WeftSprite *sprite, const WeftBlitter *blitter);

/* Copies the sprite into pixels of its size and any format. */
WEFT_API WeftStatus weft_sprite_read(WeftSprite *sprite, const WeftPixels *target);

/* Copies the part of the sprite from `at` on into pixels of any format, which must fit there. */
WEFT_API WeftStatus weft_sprite_read_part(WeftSprite *sprite, WeftPoint at,
                                          const WeftPixels *target, WeftAlpha alpha);

/* The reverse, at the cost of that part alone. Draws that are already recorded show the old pixels;
 * if one of them reads this very part, the whole sprite is copied first. */
WEFT_API WeftStatus weft_sprite_update(WeftSprite *sprite, WeftPoint at, const WeftPixels *source,
                                       WeftAlpha alpha);

/* Gives the sprite a copy of another image. Draws that are already recorded show the old one. The
 * size may change unless other sprites are cut from this one. */
WEFT_API WeftStatus weft_sprite_replace(WeftSprite *sprite, const WeftImage *image);

/* Gives a true-colour sprite indices for remapping, from an image of its size: the mask's indices
 * if it has them, otherwise its red channel. Index 0 and transparent pixels mark what is never
 * remapped. The brightness of a masked pixel scales the colour that it is remapped to. */
WEFT_API WeftStatus weft_sprite_set_mask(WeftSprite *sprite, const WeftImage *mask);

/* How weft_sprite_match_palette treats a colour that the palette lacks. */
typedef enum WeftMatch {
    WEFT_MATCH_EXACT,   /* only pixels that have a palette colour get an index */
    WEFT_MATCH_NEAREST, /* every pixel takes the index and the colour of the nearest entry */
} WeftMatch;

/* Gives a sprite indices for remapping by looking its colours up in a palette. */
WEFT_API WeftStatus weft_sprite_match_palette(WeftSprite *sprite, const WeftPalette *palette,
                                              WeftMatch match);

/* A sprite where weft_blit would draw it. */
typedef struct WeftPlacement {
    WeftSprite *sprite;
    int x, y;
    WeftFlip flip;
} WeftPlacement;

/* Whether the sprite has a solid pixel, one of alpha 128 or more, at that point. If the sprite
 * cannot be read, this and the next are false, with the error set. */
WEFT_API bool weft_sprite_contains(WeftPlacement placement, WeftPoint point);

/* Whether two sprites have a solid pixel in the same place. */
WEFT_API bool weft_sprite_overlaps(WeftPlacement a, WeftPlacement b);

WEFT_END_DECLARATIONS

#endif
