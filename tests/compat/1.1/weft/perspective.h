/* Sprites seen at a slant: walls, floors, cards, and the ground of Mode 7. These obey all the state
 * that weft_draw_sprite does. */
#ifndef WEFT_PERSPECTIVE_H
#define WEFT_PERSPECTIVE_H

#include <weft/canvas.h>

WEFT_BEGIN_DECLARATIONS

/* Four corners in turn, either way round. A quad that is not convex draws nothing. */
typedef struct WeftQuad {
    WeftVector corners[4];
} WeftQuad;

/* Lays a rectangle of a sprite, cut to the sprite, on a quad. Its top-left, top-right, bottom-right
 * and bottom-left corners land on the quad's, in that order. */
WEFT_API void weft_draw_quad(WeftCanvas *canvas, WeftSprite *sprite, WeftRect source,
                             WeftQuad quad);

/* The same for a sprite that repeats without end. `source` is any quad of that pattern. */
WEFT_API void weft_draw_repeated_quad(WeftCanvas *canvas, WeftSprite *sprite, WeftQuad source,
                                      WeftQuad quad);

/* A level view from above a flat ground, which is measured in the pixels of its sprite. */
typedef struct WeftGroundCamera {
    WeftVector position; /* the point of the ground under the eye */
    float heading;       /* 0 looks toward +x, and a quarter turn toward +y */
    float height;        /* of the eye; nothing is drawn unless it is above 0 */
    float horizon;       /* down from the top of the area; it may lie outside */
    float
        focal_length; /* in draw coordinates; 0 means half the area's width, a view of 90 degrees */
    float distance;   /* how far ahead the ground ends; 0 means at the horizon */
    float reserved[5]; /* zeros */
} WeftGroundCamera;

/* Draws a repeating ground in the part of an area that lies below the horizon. */
WEFT_API void weft_draw_ground(WeftCanvas *canvas, WeftSprite *sprite,
                               const WeftGroundCamera *camera, WeftArea area);

/* Finds where a point of the ground shows in the area, and the scale of a sprite that stands there.
 * Returns that scale; or 0, with `place` unchanged, for a point that is not ahead of the eye or
 * lies past the camera's distance. */
WEFT_API float weft_ground_to_area(const WeftGroundCamera *camera, WeftArea area, WeftVector point,
                                   WeftVector *place);

/* The reverse. Returns false, with `point` unchanged, for a place that is not below the horizon. */
WEFT_API bool weft_area_to_ground(const WeftGroundCamera *camera, WeftArea area, WeftVector place,
                                  WeftVector *point);

WEFT_END_DECLARATIONS

#endif
