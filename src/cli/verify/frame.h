/* A random frame: a target, what it holds at first, and the steps that draw on it. */
#ifndef WEFT_CLI_VERIFY_FRAME_H
#define WEFT_CLI_VERIFY_FRAME_H

#include "src/cli/verify/dice.h"

typedef struct RandomFrame {
    Dice dice;         /* as they stand before the first step */
    WeftPixels target; /* without `data` and `palette` */
    const char *format_name;
    int pixel_bits;
    int first_bit; /* of a row of 1-bit pixels */
    WeftPalette palette;
    bool large; /* enough to be shared among threads */
    bool dither;
    bool junk_on_top;      /* the ignored byte of XRGB8888 pixels is not 255 at first */
    bool reads_neighbours; /* so clipped need not equal cropped */
    bool later;            /* it has calls that came after 1.0 too */
    size_t budget;         /* of the sprite cache */
    WeftBytes font_file;   /* borrowed; may be empty */
    WeftRect clip;         /* for a take that is clipped */
    bool host_clips;       /* rather than weft_clip */
    int steps;

    /* The target with its padding and margins, before any step. */
    uint8_t *backdrop;
    size_t size;
    size_t origin; /* where the top-left pixel is */
} RandomFrame;

/* One way to draw a frame. */
typedef struct Take {
    const WeftBlitter *blitter;
    int threads;
    bool clipped;

    /* A plane of indices turns the whole target into palette colours once anything is drawn. So its
     * frames start with a clear, and are clipped by the host. */
    bool indexed;
} Take;

typedef struct Shot {
    uint8_t *bytes; /* laid out as the backdrop; for weft_free */
    WeftStatus status;
    int threads;         /* that really shared the work */
    char last_step[128]; /* the names of its moves */
} Shot;

typedef enum FrameTargets {
    TARGETS_OF_1_0,
    TARGETS_OF_PANELS,
} FrameTargets;

static inline int random_frame_row_bytes(const RandomFrame *frame) {
    return (frame->first_bit + frame->target.width * frame->pixel_bits + 7) / 8;
}

/* The backdrop is for weft_free. False, with the error set, if memory runs out. */
bool random_frame_roll(RandomFrame *frame, Dice dice, FrameTargets targets, WeftBytes font_file);

/* False, with the error set, if no canvas can be made. A failed draw only sets the status. */
bool random_frame_draw(const RandomFrame *frame, Take take, Shot *shot);

/* The target within the backdrop or a shot. */
WeftPixels random_frame_pixels(const RandomFrame *frame, uint8_t *bytes);

#endif
