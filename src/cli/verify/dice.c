#include "src/cli/verify/dice.h"

#include <float.h>
#include <limits.h>
#include <math.h>

static uint32_t roll(Dice *dice, size_t bytes) {
    if (dice->script_size >= bytes) {
        uint32_t bits = 0;
        for (size_t i = 0; i < bytes; i++) bits = bits << 8 | dice->script[i];
        dice->script += bytes;
        dice->script_size -= bytes;
        return bits;
    }
    dice->seed = dice->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((dice->seed ^ dice->seed >> 29) * 0xd6e8feb86659fd93U >> 32);
}

uint32_t dice_bits(Dice *dice) {
    return roll(dice, 4);
}

int dice_int(Dice *dice, int low, int high) {
    const uint32_t range = (uint32_t)(high - low) + 1;
    return low + (int)(roll(dice, range <= 256 ? 1 : 3) % range);
}

bool dice_one_in(Dice *dice, int chances) {
    return dice_int(dice, 1, chances) == chances;
}

Dice dice_fork(Dice *dice) {
    return (Dice){.seed = dice_bits(dice)};
}

static bool goes_wild(Dice *dice) {
    return dice->wild && dice_one_in(dice, 12);
}

static float wild_float(Dice *dice) {
    static const float extremes[] = {0,       0x1p-140F, FLT_MIN, 0x1p-24F, 0x1p-12F, 0x1p-7F,
                                     1000,    16384,     32768,   65537,    0x1p23F,  0x1p29F,
                                     0x1p31F, 0x1p40F,   0x1p64F, FLT_MAX,  INFINITY, NAN};
    const float extreme = DICE_PICK(dice, extremes);
    return dice_one_in(dice, 2) ? -extreme : extreme;
}

float dice_float(Dice *dice, int low, int high) {
    static const int fractions[] = {1, 1, 2, 256};
    if (goes_wild(dice)) return wild_float(dice);
    const int fraction = DICE_PICK(dice, fractions);
    return (float)dice_int(dice, low * fraction, high * fraction) / (float)fraction;
}

int dice_offset(Dice *dice, int low, int high) {
    static const int extremes[] = {INT_MIN, -(1 << 30), -65536,  -1,          0,
                                   16384,   65536,      1 << 30, INT_MAX - 1, INT_MAX};
    return goes_wild(dice) ? DICE_PICK(dice, extremes) : dice_int(dice, low, high);
}

WeftVector dice_vector(Dice *dice, int low, int high) {
    const float x = dice_float(dice, low, high);
    return (WeftVector){x, dice_float(dice, low, high)};
}

float dice_angle(Dice *dice) {
    static const float special[] = {WEFT_PI / 2, WEFT_PI, -WEFT_PI / 2, WEFT_PI / 4, 0x1p-10F};
    if (goes_wild(dice)) return wild_float(dice);
    if (dice_one_in(dice, 3)) return DICE_PICK(dice, special);
    return (float)dice_int(dice, -1800, 1800) / 256;
}

float dice_scale(Dice *dice) {
    static const float special[] = {1, 2, 3, 4, 0.5F, 0.25F, 0.125F, -1, -2, -0.75F};
    if (goes_wild(dice)) return wild_float(dice);
    if (dice_one_in(dice, 2)) return DICE_PICK(dice, special);
    return (float)dice_int(dice, 50, 800) / 256;
}

WeftColor dice_pixel(Dice *dice) {
    const uint32_t bits = dice_bits(dice);
    const WeftColor kinds[] = {bits & ~WEFT_BLACK, bits | WEFT_BLACK, bits};
    return DICE_PICK(dice, kinds);
}

WeftColor dice_color(Dice *dice) {
    static const WeftColor special[] = {WEFT_WHITE, WEFT_BLACK, 0x80ffffff, 0x01ffffff, 0};
    if (dice_one_in(dice, 8)) return DICE_PICK(dice, special);
    const uint32_t bits = dice_bits(dice);
    return dice_one_in(dice, 2) ? bits | WEFT_BLACK : bits;
}

WeftRect dice_rect_within(Dice *dice, int width, int height) {
    WeftRect rect;
    rect.width = dice_int(dice, 1, width);
    rect.height = dice_int(dice, 1, height);
    rect.x = dice_int(dice, 0, width - rect.width);
    rect.y = dice_int(dice, 0, height - rect.height);
    return rect;
}

WeftRect dice_rect_near(Dice *dice, int width, int height) {
    WeftRect rect;
    rect.x = dice_offset(dice, -4, width / 2);
    rect.y = dice_offset(dice, -4, height / 2);
    rect.width = dice_offset(dice, width / 4, width + 4);
    rect.height = dice_offset(dice, height / 4, height + 4);
    return rect;
}
