/* SDL's evdev driver reads the input devices, but knows nothing of windows, of the display's size
 * or of other terminals. An event watch completes its events. */
#ifndef WEFT_SCREEN_CONSOLE_EVENTS_H
#define WEFT_SCREEN_CONSOLE_EVENTS_H

#include "src/screen/screen.h"

#include <stdatomic.h>

/* The caller fills in the first three, and zeroes the rest. */
typedef struct ConsoleEvents {
    const WeftScreen *screen;
    const WeftPixels *display;  /* for its size */
    const WeftMapping *mapping; /* of the window on the display */

    Uint32 window_id;
    WeftPoint pointer; /* in the window */
    bool mouse_in_use; /* it has moved since the last touch */
    bool warping;
    bool frame_requested;

    bool finger_is_mouse;
    SDL_FingerID finger;

    bool dropping;
    atomic_bool quitting; /* SDL_QUIT has come since the terminal was last shown */
    bool press_was_dropped[SDL_NUM_SCANCODES];
    Uint32 buttons_down;
} ConsoleEvents;

/* Fails if the user sits at this console, and may read none of its input devices. */
WeftStatus weft_console_events_check_access(void);

/* Whether there are input devices of which SDL reads none, as when it has no libudev. */
bool weft_console_events_are_missing(void);

void weft_console_events_start(ConsoleEvents *events);
void weft_console_events_stop(ConsoleEvents *events);

/* Queues a window event, which no watch sees. Any thread may call this. */
void weft_console_events_post(const ConsoleEvents *events, SDL_WindowEventID what);

/* Call it for each frame. While another terminal is shown it waits, and drops what is typed there,
 * unless the program is asked to quit. */
void weft_console_events_begin_frame(ConsoleEvents *events);

bool weft_console_events_show_cursor(const ConsoleEvents *events);

#endif
