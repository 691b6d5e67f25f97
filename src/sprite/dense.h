/* Making dense forms: plain premultiplied pixels, with tags if they have indices. Each comes back
 * pinned once and of no sprite, or NULL with the error set. */
#ifndef WEFT_SPRITE_DENSE_H
#define WEFT_SPRITE_DENSE_H

#include "src/sprite/cache.h"

/* The rows of a dense form, which have no padding, for writing. */
typedef struct Dense {
    uint32_t *pixels;
    Tag *tags; /* or NULL */
} Dense;

/* With its pixels not written yet, and all transparent. */
Form *weft_dense_allocate(WeftSpriteCache *cache, int width, int height, bool tagged);
Form *weft_dense_create(WeftSpriteCache *cache, int width, int height, bool tagged);
Dense weft_dense_of(Form *form);

/* Notes whether the pixels, now written, are opaque or crisp. The second also takes the colour out
 * of those that are transparent. */
void weft_dense_classify(Form *form);
Form *weft_dense_finish(Form *form);

/* Fails, naming `call`, unless the image has a size and pixels. */
WeftStatus weft_image_check(const WeftImage *image, const char *call);

Form *weft_dense_from_rgba(WeftSpriteCache *cache, const WeftPixels *straight);
Form *weft_dense_from_image(WeftSpriteCache *cache, const WeftImage *image);

/* Writes a box of a form from checked pixels of its size. It needs tags if they are indices. */
void weft_dense_read(Form *form, const WeftPixels *pixels, Box box);

/* A part of an image, flipped, at an offset in a frame of the given size. */
Form *weft_dense_cut(WeftSpriteCache *cache, const Image *image, const Cut *cut, WeftPoint size);

/* Writes the pixels of a form of the sampling's size, straight or not as its image says.
 * `colors` is as in Warp, for a sampling with a refilter. */
void weft_dense_sample(Form *form, const Image *image, const Image *colors,
                       const Sampling *sampling);

/* The length of a sprite's side at a zoom level. */
static inline int weft_zoomed_side(int side, int zoom) {
    return zoom < 0 ? side << -zoom : ((side - 1) >> zoom) + 1;
}

Form *weft_dense_zoom(WeftSpriteCache *cache, const Image *image, WeftZoom zoom);

#endif
