/* Draws random frames in every way that must give the same bytes, and compares them. It needs only
 * the core library. */
#ifndef WEFT_CLI_VERIFY_VERIFY_H
#define WEFT_CLI_VERIFY_VERIFY_H

#include "src/cli/verify/dice.h"

enum {
    MOST_VERIFIED_BLITTERS = 16
};

typedef struct Verifier {
    const WeftBlitter *blitters[MOST_VERIFIED_BLITTERS];
    int blitter_count;
    WeftBytes font_file;     /* a TrueType font for some of the text; may be empty */
    const char *save_folder; /* for the two pictures of a failure; may be NULL */

    /* What it has done so far. */
    int pictures;          /* compared */
    int threaded_pictures; /* of those, the ones that several threads shared */
    uint64_t hash;         /* of the last frame as `simple` drew it; the same on every machine */
    uint64_t later_hash; /* likewise with the calls that came after 1.0; 0 if it was not drawn so */
    char failure[768];   /* what was wrong with the last frame that failed */
} Verifier;

/* Adds every built-in blitter that this CPU can run. */
void verifier_add_builtins(Verifier *verifier);

/* Checks the frame that the dice roll. Each blitter, on one thread and on several, must give the
 * bytes of `simple`, and under a clip the crop of them. `palette-remap` is held to its own picture
 * on one thread. Every other frame is then drawn again, with calls that came after 1.0. */
bool verify_frame(Verifier *verifier, Dice dice);

#endif
