/* When the shooter's enemies come, how they fly, and the patterns that they fire. */
#include "src/cli/demo/bullets.h"

enum {
    BOSS_ARRIVES = 3 * STEPS_PER_SECOND,
    PATTERN_STEPS = 9 * STEPS_PER_SECOND,
    STORM_ARMS = 2 * HUE_COUNT,
    STORM_BULLETS_PER_STEP = 600
};

/* Bullets that leave one point together, evenly spaced. */
typedef struct Ring {
    int art;
    Hue hue;
    int count;
    float angle; /* of the first */
    float speed;
    int lobes; /* the speed swells this many times around the ring, which makes a flower */
} Ring;

static void fire_ring(Shooter *game, WeftVector from, Ring ring) {
    for (int i = 0; i < ring.count; i++) {
        const float turns = (float)i / (float)ring.count;
        const float angle = ring.angle + 2 * WEFT_PI * turns;
        const float speed = ring.speed * (1 + 0.14F * demo_wave(turns * (float)ring.lobes));
        shooter_spawn(&game->bullets, (Actor){.position = from,
                                              .velocity = demo_polar(speed, angle),
                                              .angle = ring.art == ART_PETAL ? angle : 0,
                                              .art = ring.art,
                                              .hue = ring.hue});
    }
}

static void fire_at_player(Shooter *game, WeftVector from, int art, Hue hue) {
    const WeftVector aim = weft_vector_normalize(weft_vector_subtract(game->player.position, from));
    shooter_spawn(
        &game->bullets,
        (Actor){.position = from, .velocity = weft_vector_scale(aim, 2), .art = art, .hue = hue});
}

static void fire_blossom(Shooter *game, WeftVector from, int time) {
    const float spin = (float)time * 0.014F;
    if (time % 4 == 0) fire_ring(game, from, (Ring){ART_PETAL, HUE_PINK, 7, spin, 1.45F, 0});
    if (time % 90 == 0) fire_ring(game, from, (Ring){ART_ORB, HUE_CYAN, 98, -spin, 1.15F, 7});
}

static void fire_lattice(Shooter *game, WeftVector from, int time) {
    const float spin = (float)time * 0.013F;
    if (time % 7 != 0) return;
    fire_ring(game, from, (Ring){ART_PETAL, HUE_AMBER, 9, spin, 1.5F, 0});
    fire_ring(game, from, (Ring){ART_PETAL, HUE_PURPLE, 9, -spin, 1.5F, 0});
}

static void fire_starfall(Shooter *game, WeftVector from, int time) {
    const float sway = demo_wave((float)time / 240);
    if (time % 24 == 0) {
        const Hue hue = time % 48 ? HUE_PURPLE : HUE_PINK;
        fire_ring(game, from, (Ring){ART_STAR, hue, 45, sway, 1.3F, 5});
    }
    if (time % 90 < 30 && time % 5 == 0) fire_at_player(game, from, ART_ORB, HUE_AMBER);
}

static void direct_boss(Shooter *game, Actor *boss) {
    static void (*const patterns[])(Shooter *, WeftVector, int) = {fire_blossom, fire_lattice,
                                                                   fire_starfall};
    const WeftVector post = {515, SCREEN_HEIGHT / 2.0F + 22 * demo_wave((float)boss->age / 700)};
    boss->velocity = weft_vector_scale(weft_vector_subtract(post, boss->position), 0.035F);
    const int time = boss->age - STEPS_PER_SECOND;
    if (time < 0) return;
    const size_t pattern = (size_t)(time / PATTERN_STEPS) % SDL_arraysize(patterns);
    patterns[pattern](game, boss->position, time % PATTERN_STEPS);
}

static void direct_dart(Shooter *game, Actor *dart) {
    dart->velocity.y *= 0.992F;
    if (dart->age == 70) fire_at_player(game, dart->position, ART_ORB, HUE_AMBER);
}

static void direct_beetle(Shooter *game, Actor *beetle) {
    beetle->velocity.y = 0.4F * demo_wave((float)beetle->age / 200);
    if (beetle->age % 130 == 80) {
        fire_ring(game, beetle->position, (Ring){ART_STAR, HUE_AMBER, 14, 0.1F, 0.9F, 0});
    }
}

/* Darts swoop in by fives, from above and from below in turn. Beetles keep to the edges. */
static void bring_enemies(Shooter *game) {
    const int time = game->stage_time;
    const float side = time / 150 % 2 ? -1.0F : 1.0F;
    if (time % 150 < 70 && time % 14 == 1) {
        const Actor dart = {.position = {SCREEN_WIDTH - 60, SCREEN_HEIGHT / 2.0F + 200 * side},
                            .velocity = {-2.3F, -1.7F * side},
                            .art = ART_DART,
                            .health = 3};
        shooter_spawn(&game->enemies, dart);
    }
    if (time % 150 == 30) {
        const Actor beetle = {.position = {SCREEN_WIDTH + 20, 168 - 128 * side},
                              .velocity = {-0.9F, 0},
                              .art = ART_BEETLE,
                              .health = 14};
        if (time / 150 % 3 != 0) shooter_spawn(&game->enemies, beetle);
    }
    if (time == BOSS_ARRIVES) {
        const Actor boss = {.position = {SCREEN_WIDTH + 100, SCREEN_HEIGHT / 2.0F},
                            .art = ART_BOSS,
                            .health = BOSS_HEALTH};
        shooter_spawn(&game->enemies, boss);
    }
}

WeftVector shooter_storm_eye(const Shooter *game) {
    return (WeftVector){340, SCREEN_HEIGHT / 2.0F + 12 * demo_wave((float)game->clock / 500)};
}

/* Replaces the bullets that have left the screen, so that all of them are always on it. */
static void feed_storm(Shooter *game) {
    const int count = SDL_min(STORM_BULLETS - game->storm.count, STORM_BULLETS_PER_STEP);
    const float spin = 3.5F * demo_wave((float)game->clock / 1100);
    const WeftVector eye = shooter_storm_eye(game);
    for (int i = 0; i < count; i++) {
        const int arm = (game->clock + i) % STORM_ARMS;
        const float stray = 2 * demo_chance(game->clock, 2 * i) - 1;
        const float angle =
            spin + 2 * WEFT_PI * (float)arm / STORM_ARMS + 0.24F * stray * stray * stray;
        const WeftVector velocity =
            demo_polar(1 + 0.08F * demo_chance(game->clock, 2 * i + 1), angle);
        shooter_spawn(
            &game->storm,
            (Actor){.position = eye, .velocity = velocity, .hue = (Hue)(arm % HUE_COUNT)});
    }
}

void shooter_direct_enemies(Shooter *game) {
    bring_enemies(game);
    if (game->storming) feed_storm(game);
    for (int i = 0; i < game->enemies.count; i++) {
        Actor *enemy = &game->enemies.items[i];
        if (enemy->flash > 0) enemy->flash--;
        if (enemy->art == ART_DART) direct_dart(game, enemy);
        if (enemy->art == ART_BEETLE) direct_beetle(game, enemy);
        if (enemy->art == ART_BOSS) direct_boss(game, enemy);
    }
}

const Actor *shooter_boss(const Shooter *game) {
    for (int i = 0; i < game->enemies.count; i++) {
        if (game->enemies.items[i].art == ART_BOSS) return &game->enemies.items[i];
    }
    return NULL;
}
