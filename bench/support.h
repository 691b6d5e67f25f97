/* Memory, time and chance for the benchmark. */
#ifndef WEFT_BENCH_SUPPORT_H
#define WEFT_BENCH_SUPPORT_H

#include <weft/shapes.h>
#include <weft/text.h>
#include <weft/tiles.h>
#include <weft/weft.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A zeroed array for free(), aligned to a cache line. The program ends if there is no memory. */
void *bench_allocate(int count, size_t size) __attribute__((returns_nonnull));

/* Makes room for element `count` of an array that only this function has allocated. */
void *bench_grow(void *array, int count, size_t size) __attribute__((returns_nonnull));

/* A copy for free() of `length` bytes of text that is safe in any report: it has "?" for each
 * control character, and lacks the bytes that are not UTF-8. */
char *bench_copy_text(const char *text, size_t length);

/* Seconds on a clock that never goes back. */
double bench_now(void);

/* Seeded random numbers: {seed} starts a sequence. */
typedef struct Dice {
    uint32_t state;
} Dice;

int bench_roll(Dice *dice, int low, int high); /* both included */
float bench_roll_float(Dice *dice, float low, float high);

/* An opaque colour of any hue. */
WeftColor bench_roll_color(Dice *dice);

static inline uint32_t bench_hash(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca77U;
    return bits ^ bits >> 16;
}

#endif
