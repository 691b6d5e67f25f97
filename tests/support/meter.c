#include "tests/support/meter.h"

#include "tests/support/test.h"

#include <stdlib.h>

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

static void *reallocate(void *user, void *block, size_t size) {
    Meter *meter = user;
    if (++meter->requests == meter->doomed) return NULL;
    Header *header = block ? (Header *)block - 1 : NULL;
    const size_t old_size = header ? header->size : 0;
    header = realloc(header, sizeof *header + size);
    if (!header) abort();
    header->size = size;
    meter->bytes += size - old_size;
    if (meter->bytes > meter->peak) meter->peak = meter->bytes;
    return header + 1;
}

static void release(void *user, void *block) {
    Meter *meter = user;
    Header *header = (Header *)block - 1;
    meter->bytes -= header->size;
    free(header);
}

void start_meter(Meter *meter) {
    *meter = (Meter){0};
    weft_set_allocator(&(WeftAllocator){reallocate, release, meter});
}

void stop_meter(const Meter *meter) {
    weft_set_allocator(NULL);
    ck_assert_uint_eq(meter->bytes, 0);
}
