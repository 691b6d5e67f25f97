/* Rows of 1-bit pixels. Bits that share a byte with the pixels asked for keep their values. */
#ifndef WEFT_BLITTERS_BITS_H
#define WEFT_BLITTERS_BITS_H

#include <stdbool.h>
#include <stdint.h>

/* Where the pixels of a row lie in its bytes. */
typedef struct BitOrder {
    int skipped;    /* bits before the first pixel */
    bool low_first; /* a byte's leftmost pixel is its lowest bit */
} BitOrder;

typedef struct BitRow {
    uint8_t *bytes;
    BitOrder order;
} BitRow;

/* The row from its pixel `x` on. */
static inline BitRow weft_bits_from(BitRow row, int x) {
    const int bit = row.order.skipped + x;
    return (BitRow){row.bytes + bit / 8, {bit % 8, row.order.low_first}};
}

/* Take pixels to and from `values`, which has a byte of 0 or 1 for each. */
void weft_bits_read(BitRow row, int count, uint8_t *values);
void weft_bits_write(BitRow row, int count, const uint8_t *values);

/* Copies pixels. The two rows may overlap. */
void weft_bits_move(BitRow to, BitRow from, int count);

#endif
