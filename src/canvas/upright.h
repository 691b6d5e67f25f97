/* Recording sprites that lie square on the target. */
#ifndef WEFT_CANVAS_UPRIGHT_H
#define WEFT_CANVAS_UPRIGHT_H

#include "src/canvas/canvas.h"
#include "src/sprite/upright.h"

/* A flipped crop of a zoom level, point-sampled over exactly a box. */
typedef struct Fitting {
    Box crop;
    WeftFlip flip;
    WeftZoom level;
    Box box;
} Fitting;

/* These two take a box that meets the clip. The warp has no outline, and needs no image. */
void weft_record_fitted(WeftCanvas *canvas, WeftSprite *sprite, const Fitting *fitting,
                        uint32_t tint);
void weft_record_upright_warp(WeftCanvas *canvas, WeftSprite *sprite, const Warp *warp,
                              WeftZoom level, Box bounds, uint32_t tint);

/* The dense form to sample a crop of a sprite from, or NULL with the failure stuck to the canvas.
 */
Form *weft_record_texture(WeftCanvas *canvas, WeftSprite *sprite, WeftZoom level, Box crop);

#endif
