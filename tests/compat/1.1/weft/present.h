/* Showing a small frame on a large screen: scaling, turning, letterboxing and converting in one
 * threaded pass. The window uses this; so can a host without SDL, such as a Linux framebuffer. */
#ifndef WEFT_PRESENT_H
#define WEFT_PRESENT_H

#include <weft/geometry.h>
#include <weft/pixels.h>

WEFT_BEGIN_DECLARATIONS

/* How large a frame is shown. */
typedef enum WeftScaling {
    WEFT_SCALING_WHOLE, /* the largest whole-number scale that fits; as FIT if none does */
    WEFT_SCALING_FIT,   /* as large as fits */
} WeftScaling;

/* How a frame is laid on a screen. */
typedef struct WeftView {
    WeftScaling scaling;
    /* A pixel's height over its width, from 1/16 to 16: 1.2 for 320x200 at 4:3. 0 means 1. A
     * whole-number scale is then that of the pixel's shorter side. */
    float pixel_aspect;
    int quarter_turns; /* clockwise, for a rotated panel */
    WeftColor border;  /* of the letterbox; alpha is ignored */
    bool dither;       /* ordered dither on screens with fewer than 8 bits a channel */
} WeftView;

/* Where a frame lies on a screen. */
typedef struct WeftMapping {
    int width, height; /* of the frame */
    WeftRect picture;  /* in the screen's pixels */
    int quarter_turns; /* 0 to 3 */
} WeftMapping;

/* Lays a frame on a screen; only their sizes are used. A NULL view is the default one. */
WEFT_API WeftStatus weft_view_map(const WeftView *view, const WeftPixels *screen,
                                  const WeftPixels *frame, WeftMapping *mapping);

/* The frame's pixel that a screen pixel shows; in the letterbox, one outside the frame. */
WEFT_API WeftPoint weft_mapping_to_frame(const WeftMapping *mapping, WeftPoint screen);

/* The screen's pixels that show a rectangle of the frame. */
WEFT_API WeftRect weft_mapping_to_screen(const WeftMapping *mapping, WeftRect frame);

/* The threads and buffers of the pass. It belongs to one thread at a time. */
typedef struct WeftPresenter WeftPresenter;

/* For weft_presenter_create. */
typedef struct WeftPresenterOptions {
    const char *blitter; /* as for weft_blitter_find */
    int threads;         /* the calling one included; 0 chooses for the machine */
} WeftPresenterOptions;

/* These create and destroy a presenter. NULL options are the defaults. */
WEFT_API WeftPresenter *weft_presenter_create(const WeftPresenterOptions *options);
WEFT_API void weft_presenter_destroy(WeftPresenter *presenter);

/* A look for the whole screen. Any filter scales by sharp bilinear, which mixes two of the frame's
 * pixels only where they meet. The amounts run from 0 to 1; with all at 0, that is all it does. */
typedef struct WeftScreenFilter {
    float scanlines; /* dark gaps between the lines */
    float mask;      /* red, green and blue stripes, each one screen pixel wide */
    float glow;      /* a blurred copy of the frame, added to it */
    float curvature; /* pulls the corners in; they show the view's border */

    /* How many scanlines the frame has; 0 means one for each of its rows. Lines too thin for the
     * screen are shown two or more as one. */
    int lines;

    int reserved[7]; /* zeros */
} WeftScreenFilter;

/* The filter named "sharp", "scanlines", "crt" or "curved"; otherwise NULL, with the error set. */
WEFT_API const WeftScreenFilter *weft_screen_filter_find(const char *name);

/* Sets the filter of the calls that follow, by copy; NULL, as at first, is none. A filtered picture
 * is opaque. After a change, present the whole frame. */
WEFT_API WeftStatus weft_presenter_set_filter(WeftPresenter *presenter,
                                              const WeftScreenFilter *filter);

/* As weft_mapping_to_frame and weft_mapping_to_screen, under the presenter's filter. The second
 * gives what weft_present writes for a part, which takes in its glow. */
WEFT_API WeftPoint weft_presenter_to_frame(const WeftPresenter *presenter,
                                           const WeftMapping *mapping, WeftPoint screen);
WEFT_API WeftRect weft_presenter_to_screen(const WeftPresenter *presenter,
                                           const WeftMapping *mapping, WeftRect frame);

/* Shows an XRGB8888 or ARGB8888 frame on a screen of any format, which is never read, but for
 * bytes that 1-bit pixels share. With `part` NULL every screen pixel is written; otherwise only
 * those that show that part of the frame. The two must not overlap. */
WEFT_API WeftStatus weft_present(WeftPresenter *presenter, const WeftPixels *screen,
                                 const WeftPixels *frame, const WeftView *view,
                                 const WeftRect *part);

WEFT_END_DECLARATIONS

#endif
