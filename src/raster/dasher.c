#include "src/raster/dasher.h"

enum {
    /* A leg with more dashes than this is skipped if it is unseen, and else halved if it is longer
     * than LONG_LEG pixels. */
    MANY_DASHES = 32,
    LONG_LEG = 4096,
};

static DashPlace next_place(const Dasher *dasher, DashPlace place) {
    const int index = place.index + 1 < dasher->length_count ? place.index + 1 : 0;
    return (DashPlace){index, dasher->lengths[index]};
}

/* Landing on the end of a length is landing on the start of the next. */
static DashPlace place_after(const Dasher *dasher, DashPlace place, double distance) {
    distance = fmod(distance, dasher->period);
    if (distance < 0) distance += dasher->period;
    while (distance > 0 && distance >= place.rest) {
        distance -= place.rest;
        place = next_place(dasher, place);
    }
    place.rest -= distance;
    return place;
}

void weft_dasher_start(Dasher *dasher, Stroker *stroker) {
    const Stroke *stroke = stroker->stroke;
    const Dashes *dashes = stroke->style.dashes;
    dasher->stroker = stroker;
    dasher->count = 0;
    dasher->period = dashes->period;
    dasher->dashes_per_length = dashes->count / (2 * dashes->period);
    dasher->stretch = weft_stretch(&stroke->transform);
    dasher->reach = weft_stroke_reach(stroke);
    dasher->length_count = dashes->count;
    /* A thin line includes the pixel at its end, so its dashes give up one pixel to their gaps. */
    const double pixel = stroker->figure->style == FIGURE_THIN ? 1 / dasher->stretch : 0;
    for (int i = 0; i < dashes->count; i += 2) {
        const double given = weft_lesser(pixel, dashes->lengths[i]);
        dasher->lengths[i] = dashes->lengths[i] - given;
        dasher->lengths[i + 1] = dashes->lengths[i + 1] + given;
    }
    dasher->start = place_after(dasher, (DashPlace){0, dasher->lengths[0]}, dashes->offset);
}

typedef struct Cut {
    double distance;
    WeftVector point, direction;
} Cut;

/* A straight leg is measured along its direction, which keeps whole numbers whole. */
static Cut cut_at(const Leg *leg, double distance) {
    if (!leg->curved) {
        const Position point = {leg->from.x + weft_product(leg->enter.x, distance),
                                leg->from.y + weft_product(leg->enter.y, distance)};
        return (Cut){distance, weft_vector_of(point), leg->enter};
    }
    const float share = (float)(distance / leg->length);
    const WeftVector direction =
        weft_vector_normalize(weft_vector_lerp(leg->enter, leg->leave, share));
    const bool reverses = direction.x == 0 && direction.y == 0;
    return (Cut){distance, weft_vector_lerp(leg->from, leg->to, share),
                 reverses ? leg->enter : direction};
}

static Leg leg_from(const Leg *leg, Cut from, Cut to) {
    return (Leg){
        from.point,  to.point,      from.direction, to.direction, to.distance - from.distance,
        leg->curved, leg->continues};
}

static Cut start_of(const Leg *leg) {
    return (Cut){0, leg->from, leg->enter};
}

static Cut end_of(const Leg *leg) {
    return (Cut){leg->length, leg->to, leg->leave};
}

/* A piece of no length is drawn only if it is the whole dash, or the whole leg. */
static void draw_piece(const Dasher *dasher, const Leg *leg, Cut from, Cut to) {
    if (dasher->lap == LAP_BEFORE_FIRST) return;
    if (to.distance == from.distance && leg->length > 0 && dasher->stroker->count > 0) return;
    const Leg piece = leg_from(leg, from, to);
    weft_stroker_add(dasher->stroker, &piece);
}

static void end_dash(Dasher *dasher) {
    weft_stroker_cap(dasher->stroker, dasher->stroker->stroke->style.cap);
    if (dasher->lap == LAP_BEFORE_FIRST) dasher->lap = LAP_DRAW;
    if (dasher->lap == LAP_FIRST) dasher->lap = LAP_OVER;
}

static void draw_dashes(Dasher *dasher, const Leg *leg) {
    Cut from = start_of(leg);
    while (from.distance + dasher->place.rest < leg->length) {
        const Cut to = cut_at(leg, from.distance + dasher->place.rest);
        if (weft_is_in_dash(dasher->place)) {
            draw_piece(dasher, leg, from, to);
            end_dash(dasher);
            if (dasher->lap == LAP_OVER || dasher->stroker->figure->failed) return;
        }
        dasher->place = next_place(dasher, dasher->place);
        from = to;
    }
    if (weft_is_in_dash(dasher->place)) draw_piece(dasher, leg, from, end_of(leg));
    dasher->place.rest = weft_greater(dasher->place.rest - (leg->length - from.distance), 0);
}

static bool is_unseen(const Dasher *dasher, const Leg *leg) {
    const WeftTransform *transform = &dasher->stroker->stroke->transform;
    const Position from = weft_map_point(transform, leg->from.x, leg->from.y);
    const Position to = weft_map_point(transform, leg->to.x, leg->to.y);
    return weft_is_unseen(weft_extent_with((Extent){from, from}, to), dasher->reach);
}

void weft_dasher_add(Dasher *dasher, const Leg *leg) {
    if (dasher->lap == LAP_OVER) return;
    const double count = weft_product(leg->length, dasher->dashes_per_length);
    const bool many = count > MANY_DASHES && leg->length > 2 * dasher->period;
    if (many && is_unseen(dasher, leg)) {
        end_dash(dasher);
        dasher->place = place_after(dasher, dasher->place, leg->length);
    } else if (many && leg->length * dasher->stretch > LONG_LEG) {
        Cut middle = cut_at(leg, leg->length / 2);
        middle.point = weft_vector_lerp(leg->from, leg->to, 0.5F);
        const Leg halves[] = {leg_from(leg, start_of(leg), middle),
                              leg_from(leg, middle, end_of(leg))};
        weft_dasher_add(dasher, &halves[0]);
        weft_dasher_add(dasher, &halves[1]);
    } else if (dasher->lap == LAP_COUNT) {
        dasher->count += count;
        if (dasher->count > WEFT_MAX_DASHES) dasher->lap = LAP_OVER;
    } else {
        draw_dashes(dasher, leg);
    }
}
