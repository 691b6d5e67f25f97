/* One step of the shooter: motion, collisions and the score. */
#include "src/cli/demo/bullets.h"

#include <math.h>

enum {
    SAFE_STEPS = 2 * STEPS_PER_SECOND,
    BLAST_STEPS = SCREEN_WIDTH / BLAST_SPEED + 10,
    GEM_REACH = 90
};

void shooter_spawn(Actors *actors, Actor actor) {
    actor.health = SDL_max(actor.health, 1);
    if (actors->count < actors->capacity) actors->items[actors->count++] = actor;
}

/* Moves each actor, and drops those that are dead or more than `margin` off the screen. */
static void advance(Actors *actors, float margin) {
    int kept = 0;
    for (int i = 0; i < actors->count; i++) {
        Actor actor = actors->items[i];
        actor.position.x += actor.velocity.x;
        actor.position.y += actor.velocity.y;
        actor.age++;
        const bool inside =
            fabsf(actor.position.x - SCREEN_WIDTH / 2.0F) < SCREEN_WIDTH / 2.0F + margin &&
            fabsf(actor.position.y - SCREEN_HEIGHT / 2.0F) < SCREEN_HEIGHT / 2.0F + margin;
        if (inside && actor.health > 0) actors->items[kept++] = actor;
    }
    actors->count = kept;
}

/* For effects, whose health is the time that they have left. */
static void burn_down(Actors *effects) {
    for (int i = 0; i < effects->count; i++) {
        Actor *effect = &effects->items[i];
        effect->velocity = weft_vector_scale(effect->velocity, 0.95F);
        effect->health--;
    }
    advance(effects, 64);
}

/* Throws copies of an actor in all directions, at up to `speed`. */
static void scatter(const Shooter *game, Actors *actors, Actor actor, int count, float speed) {
    for (int i = 0; i < count; i++) {
        const float angle = 2 * WEFT_PI * demo_chance(game->clock, 2 * actors->count);
        const float share = 0.3F + 0.7F * demo_chance(game->clock, 2 * actors->count + 1);
        actor.velocity = demo_polar(speed * share, angle);
        shooter_spawn(actors, actor);
    }
}

static void explode(Shooter *game, WeftVector at, int size) {
    const Actor fireball = {.position = at, .health = 3 * ART_EXPLOSION_COUNT};
    const Actor spark = {.position = at, .hue = HUE_AMBER, .health = 34};
    scatter(game, &game->explosions, fireball, size, 1 + (float)size / 5);
    scatter(game, &game->sparks, spark, 14 * size, 4 + (float)size / 4);
    game->shake = SDL_max(game->shake, 2 * size);
}

static void set_off_blast(Shooter *game, WeftVector at) {
    game->blast_center = at;
    game->blast_age = 1;
}

static void hurt_enemy(Shooter *game, Actor *enemy, int damage) {
    if (enemy->health <= 0) return;
    enemy->health -= damage;
    enemy->flash = 3;
    game->score += 10;
    if (enemy->health > 0) return;
    const int size = weft_sprite_width(weft_sheet_sprite(game->art->sheet, enemy->art)) / 12;
    explode(game, enemy->position, size);
    scatter(game, &game->gems, (Actor){.position = enemy->position}, size, 3);
    game->score += 250 * size * size;
    if (enemy->art == ART_BOSS) {
        set_off_blast(game, enemy->position);
        game->stage_time = 0;
    }
}

static void hurt_player(Shooter *game) {
    Player *player = &game->player;
    if (player->safe > 0 || game->storming) return;
    explode(game, player->position, 5);
    player->hearts--;
    player->safe = player->hearts > 0 ? SAFE_STEPS : 2 * SAFE_STEPS;
}

static WeftPlacement place(const Shooter *game, int art, WeftVector at) {
    const WeftPoint pixel = weft_point_from_vector(at);
    return (WeftPlacement){weft_sheet_sprite(game->art->sheet, art), pixel.x, pixel.y,
                           WEFT_FLIP_NONE};
}

/* Hulls and shots collide by their pixels, so a shot can fly in between the boss's claws. */
static void collide_with_enemy(Shooter *game, Actor *enemy) {
    const WeftPlacement hull = place(game, enemy->art, enemy->position);
    for (int i = 0; i < game->shots.count && enemy->health > 0; i++) {
        Actor *shot = &game->shots.items[i];
        if (shot->health > 0 && weft_sprite_overlaps(hull, place(game, ART_SHOT, shot->position))) {
            const WeftVector tip = {shot->position.x + 10, shot->position.y};
            scatter(game, &game->sparks, (Actor){.position = tip, .hue = HUE_CYAN, .health = 14}, 2,
                    3);
            shot->health = 0;
            hurt_enemy(game, enemy, 1);
        }
    }
    if (weft_sprite_overlaps(hull, place(game, ART_PLAYER, game->player.position))) {
        hurt_player(game);
    }
}

/* Only the ship's centre can be shot. A placement has no angle, so that point is turned instead. */
static bool hits_player(const Shooter *game, const Actor *bullet) {
    const WeftVector offset = weft_vector_subtract(game->player.position, bullet->position);
    if (weft_vector_length(offset) > 10) return false;
    const WeftVector turned = weft_transform_apply(weft_transform_rotation(-bullet->angle), offset);
    return weft_sprite_contains(place(game, bullet->art + (int)bullet->hue, (WeftVector){0, 0}),
                                weft_point_from_vector(turned));
}

static void collide_with_bullets(Shooter *game) {
    const float blast_radius = (float)(game->blast_age * BLAST_SPEED);
    for (int i = 0; i < game->bullets.count; i++) {
        Actor *bullet = &game->bullets.items[i];
        if (demo_distance(bullet->position, game->blast_center) < blast_radius) {
            bullet->health = 0;
            shooter_spawn(&game->gems, (Actor){.position = bullet->position, .age = i});
        } else if (game->player.hearts > 0 && hits_player(game, bullet)) {
            bullet->health = 0;
            hurt_player(game);
        }
    }
}

/* Nobody could dodge the storm, so the ship has a shield while it lasts. */
static void shield_from_storm(Shooter *game) {
    for (int i = 0; i < game->storm.count; i++) {
        Actor *bullet = &game->storm.items[i];
        const float x = bullet->position.x - game->player.position.x;
        const float y = bullet->position.y - game->player.position.y;
        if (x * x + y * y < SHIELD_RADIUS * SHIELD_RADIUS) bullet->health = 0;
    }
}

static void gather_gems(Shooter *game) {
    for (int i = 0; i < game->gems.count; i++) {
        Actor *gem = &game->gems.items[i];
        const WeftVector to_ship = weft_vector_subtract(game->player.position, gem->position);
        const float distance = game->player.hearts > 0 ? weft_vector_length(to_ship) : INFINITY;
        WeftVector wish = {-1.3F, 0};
        if (distance < GEM_REACH) wish = weft_vector_scale(weft_vector_normalize(to_ship), 9);
        gem->velocity = weft_vector_lerp(gem->velocity, wish, 0.06F);
        if (distance < 20) {
            gem->health = 0;
            game->score += 100;
        }
    }
}

static void fly(Shooter *game, Controls controls) {
    Player *player = &game->player;
    const WeftVector to =
        weft_vector_add(player->position, weft_vector_scale(controls.direction, 3.2F));
    player->position.x = SDL_clamp(to.x, 16, SCREEN_WIDTH - 16);
    player->position.y = SDL_clamp(to.y, 16, SCREEN_HEIGHT - 24);
    for (int gun = -1; gun <= 1 && controls.fire && game->clock % 5 == 0; gun++) {
        const WeftVector muzzle = {player->position.x + (gun ? 4.0F : 20.0F),
                                   player->position.y + 11 * (float)gun};
        const Actor shot = {.position = muzzle, .velocity = {10, 0.35F * (float)gun}};
        shooter_spawn(&game->shots, shot);
    }
    if (controls.bomb && player->bombs > 0 && game->blast_age == 0) {
        player->bombs--;
        set_off_blast(game, player->position);
        for (int i = 0; i < game->enemies.count; i++) hurt_enemy(game, &game->enemies.items[i], 30);
    }
}

void shooter_restart(Shooter *game) {
    game->player = (Player){.position = {90, SCREEN_HEIGHT / 2.0F}, .hearts = 4, .bombs = 3};
    game->score = game->stage_time = game->blast_age = 0;
    game->shots.count = game->enemies.count = game->bullets.count = game->gems.count = 0;
}

void shooter_step(Shooter *game, Controls controls) {
    Player *player = &game->player;
    game->clock++;
    game->stage_time++;
    if (game->shake > 0) game->shake--;
    if (game->blast_age > 0) game->blast_age = (game->blast_age + 1) % BLAST_STEPS;
    if (player->safe > 0) player->safe--;
    if (player->hearts == 0 && player->safe == 0) shooter_restart(game);
    if (player->hearts > 0) fly(game, controls);

    for (int i = 0; i < game->enemies.count; i++) collide_with_enemy(game, &game->enemies.items[i]);
    collide_with_bullets(game);
    shield_from_storm(game);
    gather_gems(game);
    game->best = SDL_max(game->best, game->score);

    advance(&game->shots, 0);
    advance(&game->enemies, 120);
    advance(&game->bullets, 12);
    advance(&game->storm, 0);
    advance(&game->gems, 12);
    burn_down(&game->explosions);
    burn_down(&game->sparks);
    shooter_direct_enemies(game);
}
