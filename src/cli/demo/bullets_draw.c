/* Draws the shooter. Each thing names its layer, so the order of the calls does not matter: a
 * bullet's glow lies under every bullet, and not only under the later ones. */
#include "src/cli/demo/bullets.h"

#include <math.h>
#include <stdio.h>

typedef enum Layer {
    LAYER_SKY,
    LAYER_GLOW,
    LAYER_STORM,
    LAYER_BULLETS,
    LAYER_SHIPS,
    LAYER_EXPLOSIONS,
    LAYER_FLARES,
    LAYER_INSTRUMENTS
} Layer;

static const WeftColor hues[HUE_COUNT] = {0xffff2890, 0xff18a8ff, 0xffff8418, 0xff8848ff,
                                          0xff28dc68};

static void use_layer(WeftCanvas *canvas, Layer layer) {
    const bool light = layer == LAYER_GLOW || layer == LAYER_STORM || layer == LAYER_FLARES;
    weft_set_depth(canvas, (int32_t)layer);
    weft_set_blend(canvas, light ? WEFT_BLEND_ADD : WEFT_BLEND_ALPHA);
}

static WeftInstance instance(const Shooter *game, int frame, WeftVector at) {
    return weft_instance(weft_sheet_sprite(game->art->sheet, frame), at.x, at.y);
}

static void draw_tinted(const Shooter *game, WeftCanvas *canvas, int frame, WeftVector at,
                        WeftColor tint) {
    WeftInstance tinted = instance(game, frame, at);
    tinted.tint = tint;
    weft_draw_instance(canvas, &tinted);
}

/* Where something that drifts left is now. Once it is well off the screen it comes round again. */
static float drifted(const Shooter *game, float start, float speed) {
    const float margin = 200;
    const float lap = SCREEN_WIDTH + 2 * margin;
    return SCREEN_WIDTH + margin -
           fmodf(SCREEN_WIDTH + margin - start + speed * (float)game->clock, lap);
}

static void draw_backdrop(const Shooter *game, WeftCanvas *canvas, int frame, float speed) {
    weft_draw_repeated(canvas, weft_sheet_sprite(game->art->sheet, frame),
                       (WeftArea){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
                       (WeftVector){floorf(speed * (float)game->clock), 0});
}

static void draw_sky(const Shooter *game, WeftCanvas *canvas) {
    use_layer(canvas, LAYER_SKY);
    draw_backdrop(game, canvas, ART_NEBULA, 0.1F);
    for (int i = 0; i < ART_STARS_COUNT; i++) {
        draw_backdrop(game, canvas, ART_STARS + i, 0.12F + 0.03F * (float)i);
    }
    draw_tinted(game, canvas, ART_PLANET, (WeftVector){drifted(game, 300, 0.22F), 276}, 0xffc8c0d8);
    for (int i = 0; i < 3 * ART_ASTEROID_COUNT; i++) {
        const int size = i / 3;
        const WeftVector at = {drifted(game, 840 * demo_chance(i, 0), 0.4F + 0.06F * (float)i),
                               SCREEN_HEIGHT * demo_chance(i, 1)};
        demo_draw(canvas, game->art, ART_ASTEROID + size, at);
    }
}

static void draw_bullets(const Shooter *game, WeftCanvas *canvas) {
    for (int i = 0; i < game->bullets.count; i++) {
        const Actor *bullet = &game->bullets.items[i];
        WeftInstance body = instance(game, bullet->art + (int)bullet->hue, bullet->position);
        body.angle = bullet->angle;
        use_layer(canvas, LAYER_BULLETS);
        weft_draw_instance(canvas, &body);
        use_layer(canvas, LAYER_GLOW);
        draw_tinted(game, canvas, ART_GLOW, bullet->position,
                    weft_color_fade(hues[bullet->hue], 0.8F));
    }
}

static void draw_storm(const Shooter *game, WeftCanvas *canvas) {
    WeftSprite *motes[HUE_COUNT];
    for (int hue = 0; hue < HUE_COUNT; hue++) {
        motes[hue] = weft_sheet_sprite(game->art->sheet, ART_MOTE + hue);
    }
    use_layer(canvas, LAYER_STORM);
    for (int i = 0; i < game->storm.count; i++) {
        const Actor *bullet = &game->storm.items[i];
        weft_draw_sprite(canvas, motes[bullet->hue], bullet->position.x, bullet->position.y);
    }
    if (game->storming) demo_draw(canvas, game->art, ART_FLARE, shooter_storm_eye(game));
}

static void draw_shots_and_gems(const Shooter *game, WeftCanvas *canvas) {
    for (int i = 0; i < game->shots.count; i++) {
        const WeftVector at = game->shots.items[i].position;
        use_layer(canvas, LAYER_GLOW);
        draw_tinted(game, canvas, ART_GLOW, (WeftVector){at.x + 5, at.y}, 0xa02060ff);
        demo_draw(canvas, game->art, ART_SHOT, at);
    }
    for (int i = 0; i < game->gems.count; i++) {
        const Actor *gem = &game->gems.items[i];
        use_layer(canvas, LAYER_BULLETS);
        demo_draw(canvas, game->art, ART_GEM + gem->age / 5 % ART_GEM_COUNT, gem->position);
        use_layer(canvas, LAYER_GLOW);
        draw_tinted(game, canvas, ART_GLOW, gem->position, hues[HUE_GREEN]);
    }
}

static void draw_enemy(const Shooter *game, WeftCanvas *canvas, const Actor *enemy) {
    const bool boss = enemy->art == ART_BOSS;
    use_layer(canvas, LAYER_SHIPS);
    if (enemy->flash > 0) weft_set_flash(canvas, boss ? 0x14ffffff : 0xc0ffffff);
    demo_draw(canvas, game->art, enemy->art, enemy->position);
    weft_set_flash(canvas, 0);
    use_layer(canvas, LAYER_FLARES);
    if (boss) {
        const float pulse = 0.6F + 0.15F * demo_wave((float)enemy->age / 50);
        draw_tinted(game, canvas, ART_FLARE, enemy->position,
                    weft_color_fade(hues[HUE_PINK], pulse));
    } else {
        const WeftVector engine = {enemy->position.x + 16, enemy->position.y};
        draw_tinted(game, canvas, ART_GLOW, engine, hues[HUE_AMBER]);
    }
}

static void draw_bubble(WeftCanvas *canvas, WeftVector center, float radius, float opacity) {
    weft_save(canvas);
    use_layer(canvas, LAYER_FLARES);
    weft_set_antialias(canvas, true);
    weft_set_opacity(canvas, opacity);
    weft_fill_circle(canvas, center, radius, 0x403070ff);
    weft_set_line_width(canvas, 1 + radius / 40);
    weft_draw_circle(canvas, center, radius, 0xff80d8ff);
    weft_restore(canvas);
}

static void draw_player(const Shooter *game, WeftCanvas *canvas) {
    const Player *player = &game->player;
    if (player->hearts == 0) return;
    const WeftVector tail = {player->position.x - 17, player->position.y};
    use_layer(canvas, LAYER_GLOW);
    draw_tinted(game, canvas, ART_FLARE, tail, 0x902070ff);
    use_layer(canvas, LAYER_SHIPS);
    demo_draw(canvas, game->art, ART_FLAME + game->clock / 3 % ART_FLAME_COUNT, tail);
    demo_draw(canvas, game->art, ART_PLAYER, player->position);
    demo_draw(canvas, game->art, ART_PELLET + HUE_GREEN, player->position);
    if (game->storming || player->safe > 0) {
        const float opacity = game->storming ? 1 : (float)player->safe / STEPS_PER_SECOND;
        draw_bubble(canvas, player->position, SHIELD_RADIUS, fminf(opacity, 1));
    }
}

static void draw_effects(const Shooter *game, WeftCanvas *canvas) {
    for (int i = 0; i < game->explosions.count; i++) {
        const Actor *fireball = &game->explosions.items[i];
        const float heat = (float)fireball->health / (float)(fireball->health + fireball->age);
        use_layer(canvas, LAYER_EXPLOSIONS);
        demo_draw(canvas, game->art, ART_EXPLOSION + (int)((1 - heat) * ART_EXPLOSION_COUNT),
                  fireball->position);
        use_layer(canvas, LAYER_GLOW);
        draw_tinted(game, canvas, ART_FLARE, fireball->position,
                    weft_color_fade(hues[HUE_AMBER], heat * 0.7F));
    }
    use_layer(canvas, LAYER_FLARES);
    for (int i = 0; i < game->sparks.count; i++) {
        const Actor *spark = &game->sparks.items[i];
        const WeftVector tail =
            weft_vector_subtract(spark->position, weft_vector_scale(spark->velocity, 3));
        weft_draw_line(canvas, tail, spark->position,
                       weft_color_lerp(hues[spark->hue], WEFT_WHITE, (float)spark->health / 50));
    }
    if (game->blast_age > 0) {
        const float radius = (float)(game->blast_age * BLAST_SPEED);
        draw_bubble(canvas, game->blast_center, radius, fmaxf(1 - radius / SCREEN_WIDTH, 0));
    }
}

static void draw_score(const Shooter *game, WeftCanvas *canvas) {
    int rest = game->score;
    for (int place = 7; place >= 0; place--, rest /= 10) {
        const WeftVector at = {6 + 9 * (float)place, 5};
        draw_tinted(game, canvas, ART_DIGIT + rest % 10, at,
                    rest > 0 || place == 7 ? WEFT_WHITE : 0xff786890);
    }
    for (int i = 0; i < game->player.hearts; i++) {
        demo_draw(canvas, game->art, ART_HEART, (WeftVector){7 + 10 * (float)i, 21});
    }
    for (int i = 0; i < game->player.bombs; i++) {
        demo_draw(canvas, game->art, ART_BOMB, (WeftVector){71 - 9 * (float)i, 21});
    }
}

static void draw_boss_health(const Shooter *game, WeftCanvas *canvas, const Actor *boss) {
    const WeftNineSlice gauge = {.sprite = weft_sheet_sprite(game->art->sheet, ART_GAUGE),
                                 .source = {4, 4, 4, 4}};
    const float share = (float)boss->health / BOSS_HEALTH;
    weft_draw_nine_slice(canvas, &gauge, (WeftArea){197, 6, 246, 10});
    weft_fill_gradient(canvas, (WeftArea){200, 9, 240 * share, 4},
                       (WeftCorners){0xffff70b0, 0xffffe890, 0xffb01068, 0xffff7828});
}

static void draw_messages(const Shooter *game, WeftCanvas *canvas) {
    WeftTextStyle style = game->art->text;
    char text[32];
    if (game->storm.count > 0) {
        (void)snprintf(text, sizeof text, "%d bullets", game->storm.count);
        weft_draw_text(canvas, &style, text, 7, 32);
    }
    if (game->player.hearts > 0) return;
    style.align = WEFT_ALIGN_CENTER;
    style.width = SCREEN_WIDTH;
    style.outline_width = 2;
    style.outline_color = 0xff0a0818;
    style.size *= 2;
    (void)snprintf(text, sizeof text, "Best %d", game->best);
    weft_draw_text(canvas, &style, text, 0, 184);
    style.size *= 2;
    style.color = 0xfffcd45c;
    weft_draw_text(canvas, &style, "GAME OVER", 0, 140);
}

void shooter_draw(const Shooter *game, WeftCanvas *canvas) {
    draw_sky(game, canvas);

    weft_save(canvas);
    const float shake = (float)game->shake / 2;
    weft_translate(canvas, shake * (demo_chance(game->clock, 0) - 0.5F),
                   shake * (demo_chance(game->clock, 1) - 0.5F));
    draw_storm(game, canvas);
    draw_shots_and_gems(game, canvas);
    draw_bullets(game, canvas);
    for (int i = 0; i < game->enemies.count; i++) draw_enemy(game, canvas, &game->enemies.items[i]);
    draw_player(game, canvas);
    draw_effects(game, canvas);
    weft_restore(canvas);

    use_layer(canvas, LAYER_INSTRUMENTS);
    const Actor *boss = shooter_boss(game);
    if (boss) draw_boss_health(game, canvas, boss);
    draw_score(game, canvas);
    draw_messages(game, canvas);
}
