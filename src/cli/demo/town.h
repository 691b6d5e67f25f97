/* The town. town.c has the camera and the mouse, town_traffic.c moves things, town_colors.c makes
 * the remap tables, and town_draw.c draws it all.
 *
 * Things stand on the ground, whose x runs down to the right and y down to the left, TILE units to
 * a tile. The camera looks at the world, the ground as it is seen: a unit is a pixel of the art. */
#ifndef WEFT_CLI_DEMO_TOWN_H
#define WEFT_CLI_DEMO_TOWN_H

#include "assets/town_names.inc"
#include "src/cli/demo/demo.h"

enum {
    TEAMS = 6,
    VEHICLES = 62,
    WALKERS = 90,
    BOATS = 8,
    MOVERS = VEHICLES + WALKERS + BOATS,
    PICTURE_FRAMES = 2 /* each picture of a model is followed by its shadow */
};

/* Something that stays in its place. */
typedef struct Prop {
    int art;
    int x, y, z;
    int depth_bias;
} Prop;

typedef struct TownMap {
    const char *const *plan; /* PLAN_SIDE rows, with a letter for each tile */
    const Prop *props;
    size_t prop_count;
} TownMap;

/* A vehicle, a walker or a boat. */
typedef struct Mover {
    WeftVector position, heading; /* on the ground */
    float z;
    int art;
    int team;

    /* On a road, it crosses a tile from the direction that it came in to the one it goes out. */
    WeftPoint tile, in, out;
    float progress; /* across the tile, from 0 to 1 */
    int waited;
} Mover;

typedef struct Town {
    const Art *art;
    TownMap map;
    int clock;
    Mover movers[MOVERS]; /* vehicles, then walkers, then boats */

    WeftCamera camera;
    int zoom_level;
    WeftVector zoom_center; /* the point of the screen that zooming leaves in place */
    bool pointing;
    WeftVector pointer; /* in the world */

    bool night;
    float darkness;                /* 0 by day, 1 by night */
    WeftRemap *team_colors[TEAMS]; /* they differ only in what is painted in a team's colour */
} Town;

static inline WeftVector town_to_world(WeftVector ground, float z) {
    return (WeftVector){ground.x - ground.y, (ground.x + ground.y) / 2 - z};
}

static inline WeftVector town_to_ground(WeftVector world) {
    return (WeftVector){world.y + world.x / 2, world.y - world.x / 2};
}

void town_start_traffic(Town *town);
void town_move_traffic(Town *town);

/* Brings the remap tables up to date with the clock and the darkness. */
void town_mix_colors(Town *town);

void town_draw(const Town *town, WeftCanvas *canvas);

#endif
