/* Deciding by use which parts of sprites repay being kept, and spreading that work over frames. */
#ifndef WEFT_SPRITE_ADMISSION_H
#define WEFT_SPRITE_ADMISSION_H

#include <weft/base.h>

/* A draw that was made directly from its sprite's pixels. */
typedef struct Sighting {
    uint32_t tag;    /* of its key */
    uint16_t frame;  /* the last that had it */
    uint16_t frames; /* in a row */
} Sighting;

enum {
    SIGHTINGS = 2048
};

/* Zero is ready. */
typedef struct Admission {
    Sighting *sightings; /* SIGHTINGS of them, from the first on */
    uint16_t frame;
    int64_t allowance; /* pixels that this frame may still encode */
} Admission;

/* Starts a frame on a target of that many pixels. */
void weft_admission_begin(Admission *admission, int64_t target_pixels);

/* Gets the memory for sightings, unless it has that. */
WeftStatus weft_admission_prepare(Admission *admission);

/* Notes a draw. Returns whether it has come in that many frames in a row, and this frame has work
 * to spare for it. */
bool weft_admission_note(Admission *admission, uint64_t key, int frames);

/* Counts the making of a part against the frame. */
void weft_admission_spend(Admission *admission, int64_t pixels);

#endif
