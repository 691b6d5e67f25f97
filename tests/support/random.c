#include "tests/support/test.h"

uint32_t random_bits(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    const uint64_t mixed = (random->state ^ random->state >> 31) * 0xd6e8feb86659fd93U;
    return (uint32_t)((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U >> 32);
}

int random_int(Random *random, int low, int high) {
    return (int)(low + random_bits(random) % ((int64_t)high - low + 1));
}

float random_float(Random *random, float low, float high) {
    return low + (high - low) * (float)(random_bits(random) >> 8) / (1 << 24);
}

WeftColor random_color(Random *random) {
    const uint32_t bits = random_bits(random);
    const WeftColor kinds[] = {bits & 0x00ffffffU, bits | 0xff000000U, bits};
    return kinds[random_int(random, 0, 2)];
}
