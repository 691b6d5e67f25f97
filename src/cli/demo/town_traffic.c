/* Moves the town's vehicles and walkers along its roads, and its boats round their courses. */
#include "src/cli/demo/town.h"

#include <math.h>

enum {
    PATIENCE = 100, /* the steps that a driver waits before pushing on, which ends any gridlock */
    PUSH_STEPS = 30
};

/* An ellipse, in tiles. */
typedef struct Course {
    WeftVector center, radii;
    int lap; /* in steps; a negative one goes the other way */
    bool trawler;
} Course;

static const Course courses[BOATS] = {
    {{24.4F, 19.6F}, {1.4F, 1.2F}, 1900, false},   {{26.4F, 12.4F}, {1.2F, 2}, -1900, true},
    {{13.4F, 19.15F}, {1.9F, 0.12F}, 4700, false}, {{26.6F, 21.2F}, {2, 2.2F}, -1700, true},
    {{29.6F, 17.4F}, {1.2F, 1.8F}, 1900, false},   {{28, 6}, {2, 2.6F}, 2100, false},
    {{15, 15.5F}, {19, 19}, 16000, true},          {{15, 15.5F}, {20, 20}, -19000, false}};

static const WeftPoint directions[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* The plan has sea all round it, so a road's neighbours always exist. */
static bool is_road(const Town *town, int column, int row) {
    const char letter = town->map.plan[row][column];
    return letter == '#' || letter == '=';
}

/* Any road out of the tile except the one that it came by. */
static void choose_exit(const Town *town, Mover *mover, int number) {
    const int first = demo_pick(number, town->clock, 4);
    for (int i = 0; i < 4; i++) {
        const WeftPoint out = directions[(first + i) % 4];
        const bool back = out.x == -mover->in.x && out.y == -mover->in.y;
        if (!back && is_road(town, mover->tile.x + out.x, mover->tile.y + out.y)) mover->out = out;
    }
}

/* A point `ahead` of another in a direction, and `aside` to the right of that. */
static WeftVector offset(WeftVector from, WeftPoint direction, float ahead, float aside) {
    return (WeftVector){from.x + (float)direction.x * ahead - (float)direction.y * aside,
                        from.y + (float)direction.y * ahead + (float)direction.x * aside};
}

/* The way across a tile is a quadratic curve, `lane` to the right of the road's middle. */
static void follow_road(const Town *town, Mover *mover, int number, float lane, float speed) {
    const WeftVector center = {((float)mover->tile.x + 0.5F) * TILE,
                               ((float)mover->tile.y + 0.5F) * TILE};
    const bool straight = mover->in.x == mover->out.x;
    const WeftVector start = offset(center, mover->in, -TILE / 2.0F, lane);
    const WeftVector end = offset(center, mover->out, TILE / 2.0F, lane);
    const WeftVector bend =
        offset(offset(center, mover->in, 0, lane), mover->out, 0, straight ? 0 : lane);
    const WeftVector behind = weft_vector_lerp(start, bend, mover->progress);
    const WeftVector ahead = weft_vector_lerp(bend, end, mover->progress);
    mover->position = weft_vector_lerp(behind, ahead, mover->progress);
    mover->heading = weft_vector_normalize(weft_vector_subtract(ahead, behind));
    mover->progress += speed / (2 * demo_distance(behind, ahead));
    if (mover->progress < 1) return;
    mover->progress -= 1;
    mover->tile = (WeftPoint){mover->tile.x + mover->out.x, mover->tile.y + mover->out.y};
    mover->in = mover->out;
    choose_exit(town, mover, number);
}

/* The picture of a model that faces most nearly that way. */
static int facing(int first_frame, int model, WeftVector heading) {
    int best = 0;
    float best_match = 0;
    for (int i = 0; i < HEADINGS; i++) {
        const float match =
            weft_vector_dot(heading, demo_polar(1, 2 * WEFT_PI * (float)i / HEADINGS));
        if (match > best_match) {
            best = i;
            best_match = match;
        }
    }
    return first_frame + (model * HEADINGS + best) * PICTURE_FRAMES;
}

static bool has_ahead(const Mover *mover, WeftVector point) {
    const WeftVector ahead =
        weft_vector_add(mover->position, weft_vector_scale(mover->heading, 13));
    return demo_distance(point, ahead) < 7.5F;
}

/* Of two that are in each other's way, the one with the lower number goes first. */
static bool must_wait(const Town *town, int number) {
    const Mover *driver = &town->movers[number];
    for (int i = 0; i < VEHICLES; i++) {
        const Mover *other = &town->movers[i];
        if (!has_ahead(driver, other->position)) continue;
        if (i < number || !has_ahead(other, driver->position)) return true;
    }
    return false;
}

static void drive(Town *town, int number) {
    static const int models[] = {0, 0, 1, 0, 2}; /* mostly cars; then trucks and buses */
    Mover *vehicle = &town->movers[number];
    const bool blocked = must_wait(town, number);
    vehicle->waited = blocked ? (vehicle->waited + 1) % (PATIENCE + PUSH_STEPS) : 0;
    const bool moving = !blocked || vehicle->waited >= PATIENCE;
    follow_road(town, vehicle, number, 4.2F, moving ? 0.36F + 0.12F * demo_chance(number, 0) : 0);
    vehicle->art =
        facing(ART_VEHICLE, models[(size_t)number % SDL_arraysize(models)], vehicle->heading);
}

static void walk(Town *town, int number) {
    Mover *walker = &town->movers[number];
    follow_road(town, walker, number, 10, 0.07F + 0.05F * demo_chance(number, 0));
    walker->art = ART_WALKER + (town->clock + number) / 14 % 2 * PICTURE_FRAMES;
}

static void sail(const Town *town, Mover *boat, const Course *course) {
    const WeftVector at =
        demo_polar(1, 2 * WEFT_PI * (float)(town->clock % course->lap) / (float)course->lap);
    const WeftVector tangent = {-at.y * course->radii.x, at.x * course->radii.y};
    boat->position = (WeftVector){(course->center.x + at.x * course->radii.x) * TILE,
                                  (course->center.y + at.y * course->radii.y) * TILE};
    boat->heading = weft_vector_normalize(weft_vector_scale(tangent, (float)course->lap));
    boat->z = SEA_LEVEL;
    boat->art = facing(ART_BOAT, course->trawler, boat->heading);
}

void town_move_traffic(Town *town) {
    for (int i = 0; i < VEHICLES; i++) drive(town, i);
    for (int i = 0; i < WALKERS; i++) walk(town, VEHICLES + i);
    for (int i = 0; i < BOATS; i++) sail(town, &town->movers[VEHICLES + WALKERS + i], &courses[i]);
}

void town_start_traffic(Town *town) {
    WeftPoint roads[PLAN_SIDE * PLAN_SIDE];
    int road_count = 0;
    for (int i = 0; i < PLAN_SIDE * PLAN_SIDE; i++) {
        const WeftPoint tile = {i % PLAN_SIDE, i / PLAN_SIDE};
        if (is_road(town, tile.x, tile.y)) roads[road_count++] = tile;
    }
    for (int i = 0; i < MOVERS; i++) town->movers[i].team = i % TEAMS;
    for (int i = 0; i < VEHICLES + WALKERS && road_count > 0; i++) {
        Mover *mover = &town->movers[i];
        mover->tile = roads[i * road_count / VEHICLES % road_count];
        mover->progress = demo_chance(i, 1);
        choose_exit(town, mover, i);
        mover->in = mover->out;
    }
    town_move_traffic(town);
}
