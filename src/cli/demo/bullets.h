/* The shooter. bullets.c reads the controls, bullets_rules.c and bullets_enemies.c play a step, and
 * bullets_draw.c draws it. */
#ifndef WEFT_CLI_DEMO_BULLETS_H
#define WEFT_CLI_DEMO_BULLETS_H

#include "assets/bullets_names.inc"
#include "src/cli/demo/demo.h"

enum {
    STORM_BULLETS = 50000,
    SHIELD_RADIUS = 30,
    BOSS_HEALTH = 900,
    BLAST_SPEED = 9 /* of a bomb's wave */
};

/* Each shape of bullet has a frame for each of these, in this order. */
typedef enum Hue {
    HUE_PINK,
    HUE_CYAN,
    HUE_AMBER,
    HUE_PURPLE,
    HUE_GREEN,
    HUE_COUNT
} Hue;

/* Anything that flies, except the player. */
typedef struct Actor {
    WeftVector position, velocity;
    float angle; /* of its sprite */
    int art;
    Hue hue;
    int age;
    int health; /* at 0 it is gone */
    int flash;  /* the steps for which it still shows a hit */
} Actor;

typedef struct Actors {
    Actor *items; /* oldest first */
    int count, capacity;
} Actors;

typedef struct Player {
    WeftVector position;
    int hearts, bombs;
    int safe; /* the steps for which nothing can hurt it */
} Player;

typedef struct Controls {
    WeftVector direction;
    bool fire, bomb;
} Controls;

typedef struct Shooter {
    const Art *art;
    int clock;      /* steps since the program started */
    int stage_time; /* steps since the last boss, or since the game began */
    int score, best;
    bool piloted; /* false while the game plays itself */
    bool storming;
    Player player;
    WeftVector blast_center;
    int blast_age; /* 0 unless a bomb is going off */
    int shake;
    Actors shots, enemies, bullets, storm, gems, explosions, sparks;
} Shooter;

/* Adds a copy, with a health of at least 1, unless the list is full. */
void shooter_spawn(Actors *actors, Actor actor);

void shooter_restart(Shooter *game);
void shooter_step(Shooter *game, Controls controls);

/* Brings enemies in, and has them steer and shoot. */
void shooter_direct_enemies(Shooter *game);

/* Where the storm's bullets come from. */
WeftVector shooter_storm_eye(const Shooter *game);

/* NULL while there is none. */
const Actor *shooter_boss(const Shooter *game);

void shooter_draw(const Shooter *game, WeftCanvas *canvas);

#endif
