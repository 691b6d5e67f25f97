/* Steering, chance and waves. Nothing here has a state, so every run is the same. */
#include "src/cli/demo/demo.h"

#include <math.h>

static float held(const WeftApp *app, SDL_Scancode arrow, SDL_Scancode letter) {
    return weft_app_key(app, arrow).down || weft_app_key(app, letter).down ? 1 : 0;
}

WeftVector demo_direction(const WeftApp *app) {
    const WeftVector keys = {held(app, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) -
                                 held(app, SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
                             held(app, SDL_SCANCODE_DOWN, SDL_SCANCODE_S) -
                                 held(app, SDL_SCANCODE_UP, SDL_SCANCODE_W)};
    if (keys.x == 0 && keys.y == 0) return weft_app_controller(app, 0).left_stick;
    return weft_vector_normalize(keys);
}

float demo_chance(int item, int purpose) {
    uint32_t bits = (uint32_t)item * 0x9e3779b1U + (uint32_t)purpose * 0x632be5abU;
    for (int round = 0; round < 3; round++) bits = (bits ^ bits >> 15) * 0x2c9277b5U + 1;
    return (float)(bits >> 8) / (1 << 24);
}

int demo_pick(int item, int purpose, int count) {
    return (int)((double)demo_chance(item, purpose) * count);
}

float demo_wave(float turns) {
    return weft_vector_from_angle((turns - floorf(turns)) * 2 * WEFT_PI).y;
}

WeftVector demo_polar(float length, float angle) {
    return weft_vector_scale(weft_vector_from_angle(angle), length);
}

float demo_distance(WeftVector a, WeftVector b) {
    return weft_vector_length(weft_vector_subtract(a, b));
}
