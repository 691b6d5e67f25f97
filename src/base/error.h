/* Ways to fail that the whole core shares. */
#ifndef WEFT_BASE_ERROR_H
#define WEFT_BASE_ERROR_H

#include <weft/base.h>

/* weft_fail_missing, as a status to return. */
static inline WeftStatus weft_fail_null(const char *call, const char *argument) {
    weft_fail_missing(call, argument);
    return WEFT_ERROR_ARGUMENT;
}

/* Puts "PLACE: " before this thread's message, and returns its status. */
WeftStatus weft_fail_in(const char *place);

/* Fails, naming `place`, unless both sides are from 1 to WEFT_MAX_SIDE. */
WeftStatus weft_check_size(const char *place, int width, int height);

/* The longest message, with its terminator. */
enum {
    ERROR_CAPACITY = 1024
};

#endif
