/* The environment variables through which `weft run` gives the drop-in its options. */
#ifndef WEFT_DROPIN_ENVIRONMENT_H
#define WEFT_DROPIN_ENVIRONMENT_H

#include <weft/base.h>

#define BLITTER_VARIABLE "WEFT_BLITTER"
#define THREADS_VARIABLE "WEFT_THREADS"
#define FILTER_VARIABLE "WEFT_FILTER"
#define LINES_VARIABLE "WEFT_FILTER_LINES"

/* Reads a number from 0 to `most`. An unset or empty variable leaves it as it is. */
WeftStatus environment_number(const char *variable, int most, int *number);

#endif
