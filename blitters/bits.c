#include "blitters/bits.h"

#include "src/base/number.h"

#include <string.h>

enum {
    MOVED_AT_ONCE = 512
};

/* Eight values lie in the bytes of a word, with the leftmost in the lowest. */
static const uint64_t ONES = 0x0101010101010101U;

/* Byte i of these has only the bit i, or only the bit 7 - i. */
static const uint64_t RISING = 0x8040201008040201U;
static const uint64_t FALLING = 0x0102040810204080U;

static uint64_t spread(uint8_t byte, bool low_first) {
    const uint64_t own_bits = (byte * ONES) & (low_first ? RISING : FALLING);
    return ((own_bits + 0x7f * ONES) >> 7) & ONES;
}

/* No two terms of the product meet, and its top byte has one for each value. */
static uint8_t gather(uint64_t values, bool low_first) {
    return (uint8_t)((values * (low_first ? FALLING : RISING)) >> 56);
}

/* These two take pixels that all lie in the row's first byte. */
static void read_part(BitRow row, int count, uint8_t *values) {
    const uint64_t word = spread(*row.bytes, row.order.low_first) >> 8 * row.order.skipped;
    memcpy(values, &word, (size_t)count);
}

static void write_part(BitRow row, int count, const uint8_t *values) {
    uint64_t word = spread(*row.bytes, row.order.low_first);
    memcpy((uint8_t *)&word + row.order.skipped, values, (size_t)count);
    *row.bytes = gather(word, row.order.low_first);
}

void weft_bits_read(BitRow row, int count, uint8_t *values) {
    int x = weft_min(count, (8 - row.order.skipped) % 8);
    if (x > 0) read_part(row, x, values);
    for (const uint8_t *byte = weft_bits_from(row, x).bytes; x + 8 <= count; x += 8) {
        const uint64_t word = spread(*byte++, row.order.low_first);
        memcpy(values + x, &word, sizeof word);
    }
    if (x < count) read_part(weft_bits_from(row, x), count - x, values + x);
}

void weft_bits_write(BitRow row, int count, const uint8_t *values) {
    int x = weft_min(count, (8 - row.order.skipped) % 8);
    if (x > 0) write_part(row, x, values);
    for (uint8_t *byte = weft_bits_from(row, x).bytes; x + 8 <= count; x += 8) {
        uint64_t word = 0;
        memcpy(&word, values + x, sizeof word);
        *byte++ = gather(word, row.order.low_first);
    }
    if (x < count) write_part(weft_bits_from(row, x), count - x, values + x);
}

void weft_bits_move(BitRow to, BitRow from, int count) {
    const bool last_first = to.bytes == from.bytes ? to.order.skipped > from.order.skipped
                                                   : (uintptr_t)to.bytes > (uintptr_t)from.bytes;
    uint8_t values[MOVED_AT_ONCE];
    for (int done = 0; done < count; done += MOVED_AT_ONCE) {
        const int piece = weft_min(count - done, MOVED_AT_ONCE);
        const int x = last_first ? count - done - piece : done;
        weft_bits_read(weft_bits_from(from, x), piece, values);
        weft_bits_write(weft_bits_from(to, x), piece, values);
    }
}
