/* A camera over a 2D world. */
#ifndef WEFT_CAMERA_H
#define WEFT_CAMERA_H

#include <weft/canvas.h>

WEFT_BEGIN_DECLARATIONS

/* Start from weft_camera(): here every value, zero too, means what it says. */
typedef struct WeftCamera {
    WeftVector position; /* the point of the world that is looked at */
    WeftVector focus;    /* where that point is on screen, in the viewport's pixels */
    float zoom;          /* screen pixels for one unit of the world */
    float angle;         /* turning the camera clockwise turns the world anticlockwise */

    /* Moves the world by whole pixels only, so that tiles keep their shape. It has no effect while
     * the camera is turned. */
    bool snap;
} WeftCamera;

/* A snapping camera that looks at the world's origin from the middle of a view of that size. */
WEFT_API WeftCamera weft_camera(int width, int height);

/* The transform from the world to the screen. */
WEFT_API WeftTransform weft_camera_transform(WeftCamera camera);

/* Convert a point either way. At zoom 0 the whole screen is the camera's position. */
WEFT_API WeftVector weft_camera_to_screen(WeftCamera camera, WeftVector world);
WEFT_API WeftVector weft_camera_to_world(WeftCamera camera, WeftVector screen);

/* The camera at another zoom, moved so that the world stays put under a point of the screen. */
WEFT_API WeftCamera weft_camera_zoom_at(WeftCamera camera, float zoom, WeftVector screen);

/* The camera moved as little as keeps a view of that size within an area of the world. Where the
 * area is the smaller, it is centred. */
WEFT_API WeftCamera weft_camera_confine(WeftCamera camera, int width, int height, WeftArea world);

/* Replaces the canvas's transform with the camera's. If the camera snaps, then until the transform
 * is replaced, a sprite or instance that is drawn at `position` keeps its place and its size on
 * screen at any zoom. So does one that has its middle there, if that is on a whole pixel or
 * the zoom has a fraction. */
WEFT_API void weft_set_camera(WeftCanvas *canvas, WeftCamera camera);

WEFT_END_DECLARATIONS

#endif
