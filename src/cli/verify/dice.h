/* The choices that make a random frame, the same on every machine.
 *
 * C leaves the order of a call's arguments and of an initialiser's members open, so never roll
 * twice in one expression. Every float is a small whole number over a power of two, which no
 * compiler rounds. */
#ifndef WEFT_CLI_VERIFY_DICE_H
#define WEFT_CLI_VERIFY_DICE_H

#include <weft/weft.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Any element of an array. */
#define DICE_PICK(dice, array) ((array)[dice_int(dice, 0, COUNT_OF(array) - 1)])

/* A copy rolls what the original would. */
typedef struct Dice {
    uint64_t seed;
    const uint8_t *script; /* a fuzzer's bytes, which decide the rolls for as long as they last */
    size_t script_size;
    bool wild; /* some numbers are huge, tiny or not finite */
} Dice;

uint32_t dice_bits(Dice *dice);
int dice_int(Dice *dice, int low, int high); /* both included */
bool dice_one_in(Dice *dice, int chances);

/* Tame dice for bulk choices, which use up one roll of these. */
Dice dice_fork(Dice *dice);

/* Mostly in the range, and often whole or half. Wild dice go far outside it. */
float dice_float(Dice *dice, int low, int high);
int dice_offset(Dice *dice, int low, int high);
WeftVector dice_vector(Dice *dice, int low, int high);

float dice_angle(Dice *dice);
float dice_scale(Dice *dice);

/* As often transparent as opaque or translucent, and one that mostly shows. */
WeftColor dice_pixel(Dice *dice);
WeftColor dice_color(Dice *dice);

/* A rectangle that is not empty and lies within that size, and one that may be anywhere near it. */
WeftRect dice_rect_within(Dice *dice, int width, int height);
WeftRect dice_rect_near(Dice *dice, int width, int height);

#endif
