/* One renderer's end of the spool of `weft record`: when to record, and where frames go. */
#ifndef WEFT_DROPIN_SPOOLER_H
#define WEFT_DROPIN_SPOOLER_H

#include "src/recording/spool.h"
#include "src/recording/writer.h"

typedef enum SpoolerState {
    SPOOLER_BEFORE,
    SPOOLER_FIRST_FRAME, /* other renderers may be recording theirs too */
    SPOOLER_LATER_FRAMES,
    SPOOLER_AFTER,
} SpoolerState;

typedef struct Spooler {
    Spool *spool;
    int file;
    bool on_window;
    SpoolerState state;
    uint64_t attempt;    /* counts the first frames begun */
    RecordWriter writer; /* holds the records of the unfinished frame */
} Spooler;

/* False if there is no spool. The spooler is zeroed, and stays at its address. */
bool spooler_open(Spooler *spooler, bool on_window);

static inline bool spooler_is_recording(const Spooler *spooler) {
    return (spooler->state == SPOOLER_FIRST_FRAME || spooler->state == SPOOLER_LATER_FRAMES) &&
           !spooler->writer.failed;
}

/* After each frame, recorded or not. */
void spooler_end_frame(Spooler *spooler);

/* The recording cannot go on. It starts again if it has no frame yet, and otherwise ends. */
void spooler_interrupt(Spooler *spooler, const char *cause);

void spooler_close(Spooler *spooler);

#endif
