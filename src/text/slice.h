/* Big-endian reads from a stretch of a font file. Reading past its end gives zeros. */
#ifndef WEFT_TEXT_SLICE_H
#define WEFT_TEXT_SLICE_H

#include <weft/base.h>

typedef struct Slice {
    const uint8_t *data;
    size_t size;
} Slice;

static inline bool weft_slice_holds(Slice slice, uint64_t offset, uint64_t size) {
    return offset + size <= slice.size;
}

static inline uint32_t weft_read8(Slice slice, size_t offset) {
    return offset < slice.size ? slice.data[offset] : 0;
}

static inline uint32_t weft_read16(Slice slice, size_t offset) {
    if (slice.size < 2 || offset > slice.size - 2) return 0;
    return (uint32_t)slice.data[offset] << 8 | slice.data[offset + 1];
}

static inline uint32_t weft_read32(Slice slice, size_t offset) {
    return weft_read16(slice, offset) << 16 | weft_read16(slice, offset + 2);
}

/* Empty if the offset is past the end. */
static inline Slice weft_slice_from(Slice slice, size_t offset) {
    return offset < slice.size ? (Slice){slice.data + offset, slice.size - offset} : (Slice){0};
}

#endif
