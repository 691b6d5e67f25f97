/* Where a frame lies on a screen, and which pixel shows which. */
#include "src/present/mapping.h"

#include "src/base/error.h"
#include "src/base/real.h"

enum {
    UNIT = 1 << 20, /* the shorter side of a frame's pixel */
    MOST_ASPECT = 16
};

/* A frame as it is seen, in UNITs. */
typedef struct Size {
    int64_t width, height;
} Size;

static WeftStatus check_view(const WeftView *view, const char *call) {
    if ((unsigned)view->scaling > WEFT_SCALING_FIT) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a way of scaling", call,
                         (int)view->scaling);
    }
    const double aspect = view->pixel_aspect;
    const bool in_range = aspect >= 1.0 / MOST_ASPECT && aspect <= MOST_ASPECT;
    if (weft_is_finite(aspect) && (aspect == 0 || in_range)) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a pixel aspect of %g is not from 1/%d to %d", call,
                     aspect, MOST_ASPECT, MOST_ASPECT);
}

static Size shape_of(const WeftMapping *mapping, float pixel_aspect) {
    const int64_t aspect = pixel_aspect == 0 ? UNIT : weft_floor((double)pixel_aspect * UNIT + 0.5);
    const Size pixel =
        aspect >= UNIT ? (Size){UNIT, aspect} : (Size){(int64_t)UNIT * UNIT / aspect, UNIT};
    const Size upright = {mapping->width * pixel.width, mapping->height * pixel.height};
    return weft_mapping_is_sideways(mapping) ? (Size){upright.height, upright.width} : upright;
}

/* length * numerator / denominator to the nearest pixel, but at least one. */
static int scaled(int64_t length, int64_t numerator, int64_t denominator) {
    return weft_max((int)((length * numerator + denominator / 2) / denominator), 1);
}

/* The largest factor by which a length still rounds to no more than `room` pixels. */
static int whole_factor(int64_t length, int64_t room) {
    return (int)((room * UNIT + UNIT / 2 - 1) / length);
}

static WeftRect picture_of(Size shape, WeftScaling scaling, int width, int height) {
    const int factor =
        weft_min(whole_factor(shape.width, width), whole_factor(shape.height, height));
    WeftRect picture = {0, 0, width, height};
    if (scaling == WEFT_SCALING_WHOLE && factor > 0) {
        picture.width = scaled(shape.width, factor, UNIT);
        picture.height = scaled(shape.height, factor, UNIT);
    } else if (shape.width * height > shape.height * width) {
        picture.height = scaled(shape.height, width, shape.width);
    } else {
        picture.width = scaled(shape.width, height, shape.height);
    }
    picture.x = (width - picture.width) / 2;
    picture.y = (height - picture.height) / 2;
    return picture;
}

WeftStatus weft_mapping_make(const WeftView *view, const WeftPixels *screen,
                             const WeftPixels *frame, const char *call, WeftMapping *mapping) {
    if (!screen) return weft_fail_null(call, "the screen");
    if (!frame) return weft_fail_null(call, "the frame");
    if (!mapping) return weft_fail_null(call, "the mapping");
    const WeftView chosen = view ? *view : (WeftView){0};
    WeftStatus status = weft_check_size(call, screen->width, screen->height);
    if (status == WEFT_OK) status = weft_check_size(call, frame->width, frame->height);
    if (status == WEFT_OK) status = check_view(&chosen, call);
    if (status != WEFT_OK) return status;
    *mapping = (WeftMapping){.width = frame->width,
                             .height = frame->height,
                             .quarter_turns = (chosen.quarter_turns % 4 + 4) % 4};
    mapping->picture = picture_of(shape_of(mapping, chosen.pixel_aspect), chosen.scaling,
                                  screen->width, screen->height);
    return WEFT_OK;
}

WeftStatus weft_view_map(const WeftView *view, const WeftPixels *screen, const WeftPixels *frame,
                         WeftMapping *mapping) {
    return weft_mapping_make(view, screen, frame, __func__, mapping);
}

Ruler weft_ruler_across(const WeftMapping *mapping) {
    return (Ruler){mapping->picture.x, mapping->picture.width,
                   weft_mapping_is_sideways(mapping) ? mapping->height : mapping->width,
                   mapping->quarter_turns == 1 || mapping->quarter_turns == 2};
}

Ruler weft_ruler_down(const WeftMapping *mapping) {
    return (Ruler){mapping->picture.y, mapping->picture.height,
                   weft_mapping_is_sideways(mapping) ? mapping->width : mapping->height,
                   mapping->quarter_turns >= 2};
}

int weft_ruler_source(const Ruler *ruler, int screen) {
    const int64_t centre = 2 * ((int64_t)screen - ruler->start) + 1;
    const int64_t source =
        weft_floor_divide(centre * ruler->source_length, 2 * (int64_t)ruler->length);
    return weft_within_reach(ruler->reversed ? ruler->source_length - 1 - source : source);
}

/* With 32 bits of fraction and rounding up, no sum is off by enough to cross a pixel's edge. */
void weft_ruler_list(const Ruler *ruler, int first, int count, int origin, int32_t *sources) {
    const int64_t half_step = ((int64_t)ruler->source_length << 31) / ruler->length + 1;
    const int offset = (ruler->reversed ? ruler->source_length - 1 : 0) - origin;
    const int sign = ruler->reversed ? -1 : 1;
    int64_t position = (2 * (int64_t)(first - ruler->start) + 1) * half_step;
    for (int i = 0; i < count; i++, position += 2 * half_step) {
        sources[i] = offset + sign * (int)(position >> 32);
    }
}

/* The edge between the screen's pixels that an edge between the frame's becomes. */
static int screen_edge(const Ruler *ruler, int edge) {
    const int64_t length = ruler->source_length;
    const int64_t along = ruler->reversed ? length - edge : edge;
    return ruler->start + (int)((2 * along * ruler->length + length - 1) / (2 * length));
}

bool weft_mapping_is_usable(const WeftMapping *mapping) {
    if (!mapping) return false;
    const WeftRect picture = mapping->picture;
    const Box screen = {0, 0, WEFT_MAX_SIDE, WEFT_MAX_SIDE};
    return weft_min(mapping->width, mapping->height) > 0 &&
           weft_max(mapping->width, mapping->height) <= WEFT_MAX_SIDE &&
           weft_min(picture.width, picture.height) > 0 &&
           weft_box_covers(screen, weft_box_from_rect(picture));
}

WeftPoint weft_mapping_to_frame(const WeftMapping *mapping, WeftPoint screen) {
    if (!weft_mapping_is_usable(mapping)) return (WeftPoint){-1, -1};
    const Ruler across = weft_ruler_across(mapping);
    const Ruler down = weft_ruler_down(mapping);
    const int x = weft_ruler_source(&across, screen.x);
    const int y = weft_ruler_source(&down, screen.y);
    return weft_mapping_is_sideways(mapping) ? (WeftPoint){y, x} : (WeftPoint){x, y};
}

WeftRect weft_mapping_to_screen(const WeftMapping *mapping, WeftRect frame) {
    if (!weft_mapping_is_usable(mapping)) return (WeftRect){0};
    Box box =
        weft_box_intersect(weft_box_from_rect(frame), (Box){0, 0, mapping->width, mapping->height});
    if (weft_box_is_empty(box)) return (WeftRect){0};
    if (weft_mapping_is_sideways(mapping)) box = (Box){box.top, box.left, box.bottom, box.right};
    const Ruler across = weft_ruler_across(mapping);
    const Ruler down = weft_ruler_down(mapping);
    const WeftPoint a = {screen_edge(&across, box.left), screen_edge(&down, box.top)};
    const WeftPoint b = {screen_edge(&across, box.right), screen_edge(&down, box.bottom)};
    return weft_box_to_rect(
        (Box){weft_min(a.x, b.x), weft_min(a.y, b.y), weft_max(a.x, b.x), weft_max(a.y, b.y)});
}
