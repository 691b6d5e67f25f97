/* Showing a window through a screen filter. The program draws into a frame of the window's size. If
 * it enlarges a smaller picture, one pixel is picked from that frame for each of the picture's, so
 * that scanlines and glow follow the program's own pixels. */
#ifndef WEFT_DROPIN_FILTER_H
#define WEFT_DROPIN_FILTER_H

#include <weft/weft.h>

typedef struct Filter Filter;

/* The program's picture: its size, and where it is drawn. All zero if it has no logical size. */
typedef struct Picture {
    int width, height;
    WeftRect place;
} Picture;

/* Makes the filter that the environment names, or leaves `*filter` NULL if it names none. */
WeftStatus filter_create(Filter **filter);
void filter_destroy(Filter *filter);

/* The pixels to draw into, for a screen of that size. */
WeftStatus filter_frame(Filter *filter, const WeftPixels *screen, WeftPixels *frame);

/* Shows what changed in the frame, and replaces `changes` with what then changed on the screen.
 * Those last until the next call. */
WeftStatus filter_show(Filter *filter, const WeftPixels *screen, Picture picture,
                       WeftDamage *changes);

#endif
