/* The command's end of the spool: it saves the frames that a program finishes, as a recording. */
#ifndef WEFT_CLI_COLLECTOR_H
#define WEFT_CLI_COLLECTOR_H

#include "src/recording/spool.h"

#include <weft/base.h>

#include <stdio.h>

typedef struct Collector {
    const char *path; /* of the recording */
    FILE *file;       /* the spool's */
    Spool *spool;

    WeftBytes recording;
    size_t collected; /* the bytes of records that are in it */
    int frames;
    int saved_frames;
} Collector;

/* Makes a zeroed spool, and names it in the environment for the programs that start from here. The
 * collector is for collector_close, also after a failure. */
WeftStatus collector_open(Collector *collector, const char *path);

/* Writes the file anew if there are more frames. A failure leaves it as it was. */
WeftStatus collector_save(Collector *collector);

void collector_close(Collector *collector);

#endif
