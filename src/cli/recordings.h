/* What `weft info` and `weft render` do with a recording. */
#ifndef WEFT_CLI_RECORDINGS_H
#define WEFT_CLI_RECORDINGS_H

#include "src/recording/recording.h"

void print_recording(const Recording *recording);

/* A frame, counted from 1 and with 0 for the last, as a sprite. NULL with the error set. */
WeftSprite *recorded_frame(const Recording *recording, int frame, WeftSpriteCache *cache);

#endif
