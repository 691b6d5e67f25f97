/* What a recording's frames draw, in numbers. */
#ifndef WEFT_RECORDING_SUMMARY_H
#define WEFT_RECORDING_SUMMARY_H

#include "src/recording/recording.h"

typedef enum Count {
    COUNT_COPIES,
    COUNT_SCALED, /* this and the next five count copies */
    COUNT_BILINEAR,
    COUNT_TINTED,
    COUNT_CROPPED,
    COUNT_FLIPPED,
    COUNT_TURNED,
    COUNT_FILLS,
    COUNT_TRIANGLES,
    COUNT_CLEARS,
    COUNT_OTHER_BLENDS, /* the draws whose blend mode is neither NONE nor BLEND */
    COUNT_TARGET_CHANGES,
    COUNT_NEW_TEXTURES,
    COUNT_UPLOADS,
    COUNT_UPLOADED_PIXELS,
    COUNT_READS,
    COUNT_OVERDRAW, /* the pixels that clears and draws cover in all targets, over the screen's */
    COUNT_KINDS
} Count;

typedef struct Summary {
    double mean[COUNT_KINDS], most[COUNT_KINDS]; /* in a frame */
    WeftColor last_clear;                        /* of the screen; black if there is none */
    WeftPoint largest_target;                    /* the screen included, in each direction */
} Summary;

Summary recording_summary(const Recording *recording);

#endif
