#include "src/canvas/record.h"

#include <weft/camera.h>
#include <weft/state.h>

#include <math.h>

WeftCamera weft_camera(int width, int height) {
    const WeftPoint middle = {width / 2, height / 2};
    return (WeftCamera){.focus = {(float)middle.x, (float)middle.y}, .zoom = 1, .snap = true};
}

/* Rounds as edges do, where a float still has fractions to round. */
static double snapped(double value) {
    return weft_is_finite(value) && value > -FAR_AWAY && value < FAR_AWAY ? weft_snap(value)
                                                                          : value;
}

WeftTransform weft_camera_transform(WeftCamera camera) {
    WeftTransform transform = weft_transform_multiply(
        weft_transform_scaling(camera.zoom, camera.zoom), weft_transform_rotation(-camera.angle));
    Position seen = weft_map_point(&transform, camera.position.x, camera.position.y);
    Position focus = {camera.focus.x, camera.focus.y};
    if (camera.snap && transform.b == 0) {
        seen = (Position){snapped(seen.x), snapped(seen.y)};
        focus = (Position){snapped(focus.x), snapped(focus.y)};
    }
    transform.tx = (float)(focus.x - seen.x);
    transform.ty = (float)(focus.y - seen.y);
    return transform;
}

WeftVector weft_camera_to_screen(WeftCamera camera, WeftVector world) {
    return weft_transform_apply(weft_camera_transform(camera), world);
}

WeftVector weft_camera_to_world(WeftCamera camera, WeftVector screen) {
    WeftTransform inverse;
    if (!weft_transform_invert(weft_camera_transform(camera), &inverse)) return camera.position;
    return weft_transform_apply(inverse, screen);
}

/* From the camera's position to what a point of the screen shows, before any snapping. */
static WeftVector reach(WeftCamera camera, WeftVector screen) {
    camera.position = (WeftVector){0, 0};
    camera.snap = false;
    return weft_camera_to_world(camera, screen);
}

WeftCamera weft_camera_zoom_at(WeftCamera camera, float zoom, WeftVector screen) {
    const WeftVector held = weft_vector_add(camera.position, reach(camera, screen));
    camera.zoom = zoom;
    camera.position = weft_vector_subtract(held, reach(camera, screen));
    return camera;
}

static float confine(float value, float low, float high) {
    return low > high ? (low + high) / 2 : fminf(fmaxf(value, low), high);
}

WeftCamera weft_camera_confine(WeftCamera camera, int width, int height, WeftArea world) {
    WeftVector low = reach(camera, (WeftVector){0, 0});
    WeftVector high = low;
    const WeftPoint corners[] = {{width, 0}, {0, height}, {width, height}};
    for (int i = 0; i < 3; i++) {
        const WeftVector corner = reach(camera, weft_vector_from_point(corners[i]));
        low = (WeftVector){fminf(low.x, corner.x), fminf(low.y, corner.y)};
        high = (WeftVector){fmaxf(high.x, corner.x), fmaxf(high.y, corner.y)};
    }
    camera.position.x = confine(camera.position.x, world.x - low.x, world.x + world.width - high.x);
    camera.position.y =
        confine(camera.position.y, world.y - low.y, world.y + world.height - high.y);
    return camera;
}

void weft_set_camera(WeftCanvas *canvas, WeftCamera camera) {
    if (weft_record_start(canvas, __func__)) {
        weft_set_transform(canvas, weft_camera_transform(camera));
    }
}
