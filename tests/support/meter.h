/* An allocator that counts what Weft asks of it, from one thread. */
#ifndef WEFT_TESTS_METER_H
#define WEFT_TESTS_METER_H

#include <stddef.h>

typedef struct Meter {
    size_t requests;
    size_t bytes, peak;
    size_t doomed; /* the request that fails, counted from 1; 0 if none does */
} Meter;

/* Weft must hold no memory at either call. Stopping fails if a byte has leaked. */
void start_meter(Meter *meter);
void stop_meter(const Meter *meter);

#endif
