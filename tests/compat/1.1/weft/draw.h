/* Drawing sprites and rectangles on a canvas. Every edge snaps to pixels by ceil(x - 0.5), so what
 * meets in draw coordinates meets on the target. A position that is not finite draws nothing. */
#ifndef WEFT_DRAW_H
#define WEFT_DRAW_H

#include <weft/canvas.h>

WEFT_BEGIN_DECLARATIONS

/* Sets every pixel in the clip, whatever the other state. It lies under all that follows it. */
WEFT_API void weft_clear(WeftCanvas *canvas, WeftColor color);
WEFT_API void weft_clear_index(WeftCanvas *canvas, uint8_t index);

/* Fills an area with a colour, or with an entry of the canvas's palette. */
WEFT_API void weft_fill_rect(WeftCanvas *canvas, WeftArea area, WeftColor color);
WEFT_API void weft_fill_rect_index(WeftCanvas *canvas, WeftArea area, uint8_t index);

/* A colour for each corner of an area. */
typedef struct WeftCorners {
    WeftColor top_left, top_right, bottom_left, bottom_right;
} WeftCorners;

/* Fills an area with a colour at each corner. */
WEFT_API void weft_fill_gradient(WeftCanvas *canvas, WeftArea area, WeftCorners colors);

/* Draws a sprite with its anchor at (x, y). */
WEFT_API void weft_draw_sprite(WeftCanvas *canvas, WeftSprite *sprite, float x, float y);

/* One sprite with a look of its own. Start from weft_instance(): here every value, zero too, means
 * what it says. The sprite is cropped, flipped in place, scaled, then turned. */
typedef struct WeftInstance {
    WeftSprite *sprite;
    float x, y;
    float angle;
    WeftVector scale; /* a negative one mirrors about the pivot */
    WeftVector pivot; /* from the anchor: the point that scale and angle leave in place */
    WeftColor tint;   /* on top of the canvas's */
    WeftFlip flip;
    WeftRect crop; /* the part of the sprite to draw; the image does not move */
} WeftInstance;

/* The instance that draws as weft_draw_sprite does. */
WEFT_API WeftInstance weft_instance(WeftSprite *sprite, float x, float y);

/* Draws one instance, or an array of them in order. */
WEFT_API void weft_draw_instance(WeftCanvas *canvas, const WeftInstance *instance);
WEFT_API void weft_draw_instances(WeftCanvas *canvas, const WeftInstance *instances, size_t count);

/* Stretches a rectangle of a sprite over an area; a negative width or height mirrors it. */
WEFT_API void weft_draw_stretched(WeftCanvas *canvas, WeftSprite *sprite, WeftRect source,
                                  WeftArea area);

/* Repeats a sprite over an area. `scroll` is the point of the pattern at the area's corner. */
WEFT_API void weft_draw_repeated(WeftCanvas *canvas, WeftSprite *sprite, WeftArea area,
                                 WeftVector scroll);

/* The widths of a panel's four edges. */
typedef struct WeftBorders {
    int left, top, right, bottom;
} WeftBorders;

/* A sprite cut into four corners, four edges and a centre. */
typedef struct WeftNineSlice {
    WeftSprite *sprite;
    WeftBorders source;        /* in the sprite's pixels */
    const WeftBorders *target; /* in draw coordinates; NULL means the same as `source` */
    bool tiled;                /* repeat the edges and the centre instead of stretching them */
} WeftNineSlice;

/* Draws a panel of any size. In an area smaller than the borders, they shrink in proportion. */
WEFT_API void weft_draw_nine_slice(WeftCanvas *canvas, const WeftNineSlice *slice, WeftArea area);

/* A corner of a triangle. */
typedef struct WeftVertex {
    float x, y;
    WeftColor color; /* multiplies the sprite, if there is one */
    float u, v;      /* in the sprite's pixels, clamped to its edges */
} WeftVertex;

/* Draws a triangle for each three vertices, with crisp edges. `sprite` may be NULL. */
WEFT_API void weft_draw_triangles(WeftCanvas *canvas, WeftSprite *sprite,
                                  const WeftVertex *vertices, size_t count);

/* The same for each three indices into the vertices. If one is past them, nothing is drawn. */
WEFT_API void weft_draw_mesh(WeftCanvas *canvas, WeftSprite *sprite, const WeftVertex *vertices,
                             size_t vertex_count, const uint32_t *indices, size_t index_count);

/* The largest radius of a blur, in target pixels. */
#define WEFT_MAX_BLUR_RADIUS 1024

/* The resolution at which a blur is computed. */
typedef enum WeftBlurQuality {
    WEFT_BLUR_AUTO,        /* DOWNSAMPLED from a radius of 8 pixels, FULL below */
    WEFT_BLUR_FULL,        /* at full resolution up to a radius of 128; DOWNSAMPLED beyond */
    WEFT_BLUR_DOWNSAMPLED, /* at a lower one from a radius of 6: several times as fast */
} WeftBlurQuality;

/* Blurs what lies under this depth in an area (its bounding box, if turned), reading only that
 * area. The blur is near-Gaussian with a standard deviation of half the radius, in target pixels.
 */
WEFT_API void weft_blur(WeftCanvas *canvas, WeftArea area, float radius, WeftBlurQuality quality);

/* Gets the clip as a region, in the target's coordinates. It must not use the canvas. */
typedef void (*WeftCustomDraw)(const WeftDrawPixelInfo *region, void *user);

/* Calls `draw` once, on the thread that ends the frame, at its place in the depth order. */
WEFT_API void weft_draw_custom(WeftCanvas *canvas, WeftCustomDraw draw, void *user);

WEFT_END_DECLARATIONS

#endif
