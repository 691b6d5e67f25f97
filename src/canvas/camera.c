#include "src/canvas/camera.h"

#include "src/canvas/canvas.h"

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
    if (!weft_record_start(canvas, __func__)) return;
    const WeftTransform transform = weft_camera_transform(camera);
    weft_set_transform(canvas, transform);
    if (!camera.snap || transform.b != 0) return;
    const Position seen = weft_map_point(&transform, camera.position.x, camera.position.y);
    const Position focus = {snapped(camera.focus.x), snapped(camera.focus.y)};
    canvas->state.followed = (Followed){.is_set = true,
                                        .whole_zoom = camera.zoom == snapped(camera.zoom),
                                        .focus = focus,
                                        .residual = {seen.x - focus.x, seen.y - focus.y}};
}

/* Floats as far from the origin as the camera is carry about this much error, in pixels. */
static double tolerance_of(const WeftTransform *transform) {
    return 1.0 / 64 + (fabs((double)transform->tx) + fabs((double)transform->ty)) / (1 << 22);
}

static bool is_near(Position a, Position b, double tolerance) {
    return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance;
}

/* Rounds an offset from the followed point to 256ths of a pixel, which drops the floats' error. */
static double round_offset(double offset) {
    return (double)weft_snap(offset * FIXED_ONE) / FIXED_ONE;
}

/* Rounds an edge away from the opposite one. The result holds every pixel that the residual could
 * have given it, so a tile that happens to lie at the followed point opens no gap. */
static double outward(double edge, double opposite) {
    return edge < opposite ? floor(edge) : ceil(edge);
}

static bool is_whole(Position position) {
    return position.x == floor(position.x) && position.y == floor(position.y);
}

/* Whether rounding outward would stretch a sprite whose size is exact. */
static bool is_exact_between_pixels(const Quad *offsets) {
    const Position *at = offsets->corners;
    return !is_whole(at[0]) && is_whole((Position){at[2].x - at[0].x, at[2].y - at[0].y});
}

void weft_camera_steady(const WeftCanvas *canvas, Position position, Quad *quad) {
    const State *state = &canvas->state;
    const Followed *followed = &state->followed;
    const Position focus = {followed->focus.x + state->viewport.x,
                            followed->focus.y + state->viewport.y};
    const Position seen = {focus.x + followed->residual.x, focus.y + followed->residual.y};
    const double tolerance = tolerance_of(&state->geometry.transform);
    const Position *at = quad->corners;
    const Position middle = {(at[0].x + at[2].x) / 2, (at[0].y + at[2].y) / 2};
    const bool at_position = is_near(position, seen, tolerance);
    if ((!at_position && !is_near(middle, seen, tolerance)) || !weft_within_fixed_reach(at[0]) ||
        !weft_within_fixed_reach(at[1]) || !weft_within_fixed_reach(at[2]) ||
        !weft_within_fixed_reach(at[3])) {
        return;
    }
    const Position pin = at_position ? position : middle;
    Quad offsets;
    for (int i = 0; i < 4; i++) {
        offsets.corners[i] =
            (Position){round_offset(at[i].x - pin.x), round_offset(at[i].y - pin.y)};
    }
    const bool square_on = weft_quad_is_square_on(quad);
    if (square_on && followed->whole_zoom && is_exact_between_pixels(&offsets)) return;
    for (int i = 0; i < 4; i++) {
        Position offset = offsets.corners[i];
        const Position opposite = offsets.corners[(i + 2) % 4];
        if (square_on) {
            offset = (Position){outward(offset.x, opposite.x), outward(offset.y, opposite.y)};
        }
        quad->corners[i] = (Position){focus.x + offset.x, focus.y + offset.y};
    }
}
