/* The back end that `weft record` puts in front of Weft's. It passes every call on, and writes
 * those of the chosen frames to the spool. */
#ifndef WEFT_DROPIN_RECORDER_H
#define WEFT_DROPIN_RECORDER_H

#include "src/dropin/backend/backend.h"

/* Takes over a back end from weft_backend_create. Returns it as it is, NULL included, unless the
 * program runs under `weft record`. */
Backend *recorder_wrap(Backend *drawer, bool on_window);

#endif
