/* The state of the keyboard, the mouse and game controllers, kept from SDL's events. */
#ifndef WEFT_SDL_INPUT_H
#define WEFT_SDL_INPUT_H

#include <weft/app.h>

/* Keys and buttons share one numbering: scancodes, the mouse's buttons, then each controller's. */
enum {
    MOUSE_BUTTONS = SDL_BUTTON_RIGHT + 1,
    FIRST_MOUSE_BUTTON = SDL_NUM_SCANCODES,
    FIRST_CONTROLLER_BUTTON = FIRST_MOUSE_BUTTON + MOUSE_BUTTONS,
    BUTTON_COUNT = FIRST_CONTROLLER_BUTTON + WEFT_MAX_CONTROLLERS * SDL_CONTROLLER_BUTTON_MAX
};

/* Frames and fixed steps run at different rates, so each has its own record of what is new. */
typedef enum Interval {
    INTERVAL_FRAME,
    INTERVAL_STEP,
    INTERVAL_COUNT
} Interval;

typedef struct Changes {
    bool pressed[BUTTON_COUNT], released[BUTTON_COUNT];
    WeftPoint motion, wheel;
} Changes;

/* All zero, it has no devices and nothing held. */
typedef struct Input {
    const WeftWindow *window; /* NULL when headless: positions are then the canvas's own */
    bool down[BUTTON_COUNT];
    Changes changes[INTERVAL_COUNT];
    Interval interval; /* the one that queries answer for */

    WeftPoint pointer; /* in the window */
    bool pointer_in_window;

    bool has_controllers;
    SDL_GameController *controllers[WEFT_MAX_CONTROLLERS];
} Input;

/* Starts and stops listening to a window and to game controllers. */
void weft_input_open(Input *input, const WeftWindow *window);
void weft_input_close(Input *input);

/* An event that a module has `taken` presses and scrolls nothing, but still moves and releases. */
void weft_input_handle(Input *input, const SDL_Event *event, bool taken);

/* Starts an interval anew. */
void weft_input_forget(Input *input, Interval interval);

WeftButton weft_input_key(const Input *input, SDL_Scancode key);
WeftMouse weft_input_mouse(const Input *input, const WeftCanvas *canvas);
WeftController weft_input_controller(const Input *input, int number);
WeftButton weft_input_controller_button(const Input *input, int number,
                                        SDL_GameControllerButton button);

#endif
