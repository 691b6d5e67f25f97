#include "src/sdl/input.h"

enum {
    NO_BUTTON = -1
};

/* The part of a stick's travel that counts as rest: a worn stick never quite returns to centre. */
static const float dead_zone = 0.2F;

static int key_button(SDL_Scancode key) {
    return (unsigned)key < SDL_NUM_SCANCODES ? (int)key : NO_BUTTON;
}

static int mouse_button(int button) {
    return button < MOUSE_BUTTONS ? FIRST_MOUSE_BUTTON + button : NO_BUTTON;
}

static bool is_controller(int number) {
    return number >= 0 && number < WEFT_MAX_CONTROLLERS;
}

static int controller_button(int number, int button) {
    if (!is_controller(number) || button < 0 || button >= SDL_CONTROLLER_BUTTON_MAX) {
        return NO_BUTTON;
    }
    return FIRST_CONTROLLER_BUTTON + number * SDL_CONTROLLER_BUTTON_MAX + button;
}

static void set_button(Input *input, int button, bool down) {
    if (button == NO_BUTTON || input->down[button] == down) return;
    input->down[button] = down;
    for (int i = 0; i < INTERVAL_COUNT; i++) {
        input->changes[i].pressed[button] |= down;
        input->changes[i].released[button] |= !down;
    }
}

static WeftButton get_button(const Input *input, int button) {
    if (button == NO_BUTTON) return (WeftButton){0};
    const Changes *changes = &input->changes[input->interval];
    return (WeftButton){input->down[button], changes->pressed[button], changes->released[button]};
}

/* The number of an open controller, or of the lowest free place for NULL; -1 if there is none. */
static int place_of(const Input *input, const SDL_GameController *controller) {
    for (int i = 0; i < WEFT_MAX_CONTROLLERS; i++) {
        if (input->controllers[i] == controller) return i;
    }
    return -1;
}

static int number_of(const Input *input, SDL_JoystickID id) {
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    return controller ? place_of(input, controller) : -1;
}

static void connect_controllers(Input *input) {
    for (int device = 0; input->has_controllers && device < SDL_NumJoysticks(); device++) {
        const int free_place = place_of(input, NULL);
        const bool known = number_of(input, SDL_JoystickGetDeviceInstanceID(device)) >= 0;
        if (free_place >= 0 && !known && SDL_IsGameController(device)) {
            input->controllers[free_place] = SDL_GameControllerOpen(device);
        }
    }
}

static void disconnect_controller(Input *input, int number) {
    if (!is_controller(number) || !input->controllers[number]) return;
    SDL_GameControllerClose(input->controllers[number]);
    input->controllers[number] = NULL;
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
        set_button(input, controller_button(number, button), false);
    }
}

/* Where SDL has no controller support, the keyboard and the mouse still work. */
void weft_input_open(Input *input, const WeftWindow *window) {
    input->window = window;
    input->has_controllers = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    connect_controllers(input);
}

void weft_input_close(Input *input) {
    for (int i = 0; i < WEFT_MAX_CONTROLLERS; i++) disconnect_controller(input, i);
    if (input->has_controllers) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void point_at(Input *input, int x, int y) {
    input->pointer = (WeftPoint){x, y};
    input->pointer_in_window = true;
}

/* Both ends are mapped, not their difference, so that slow motion adds up to whole pixels. */
static void move_pointer(Input *input, const SDL_MouseMotionEvent *motion) {
    point_at(input, motion->x, motion->y);
    const WeftPoint before = {motion->x - motion->xrel, motion->y - motion->yrel};
    const WeftPoint from = weft_window_to_canvas(input->window, before);
    const WeftPoint to = weft_window_to_canvas(input->window, input->pointer);
    for (int i = 0; i < INTERVAL_COUNT; i++) {
        input->changes[i].motion.x += to.x - from.x;
        input->changes[i].motion.y += to.y - from.y;
    }
}

/* On sdl2-compat, a pushed event has only its precise amount. A device's fractions are left out:
 * SDL adds them up, and reports the notch in a later event. */
static int notches(int whole, float precise) {
    return whole == 0 && SDL_fabsf(precise) <= SDL_MAX_SINT16 ? (int)precise : whole;
}

static void turn_wheel(Input *input, const SDL_MouseWheelEvent *wheel) {
    for (int i = 0; i < INTERVAL_COUNT; i++) {
        input->changes[i].wheel.x += notches(wheel->x, wheel->preciseX);
        input->changes[i].wheel.y += notches(wheel->y, wheel->preciseY);
    }
}

void weft_input_handle(Input *input, const SDL_Event *event, bool taken) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (event->key.repeat) break;
        set_button(input, key_button(event->key.keysym.scancode),
                   event->type == SDL_KEYDOWN && !taken);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        point_at(input, event->button.x, event->button.y);
        set_button(input, mouse_button(event->button.button),
                   event->type == SDL_MOUSEBUTTONDOWN && !taken);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_button(input,
                   controller_button(number_of(input, event->cbutton.which), event->cbutton.button),
                   event->type == SDL_CONTROLLERBUTTONDOWN && !taken);
        break;
    case SDL_MOUSEMOTION: move_pointer(input, &event->motion); break;
    case SDL_MOUSEWHEEL:
        if (!taken) turn_wheel(input, &event->wheel);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) input->pointer_in_window = false;
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        disconnect_controller(input, number_of(input, event->cdevice.which));
        connect_controllers(input);
        break;
    case SDL_CONTROLLERDEVICEADDED: connect_controllers(input); break;
    default: break;
    }
}

void weft_input_forget(Input *input, Interval interval) {
    input->changes[interval] = (Changes){0};
}

WeftButton weft_input_key(const Input *input, SDL_Scancode key) {
    return get_button(input, key_button(key));
}

WeftMouse weft_input_mouse(const Input *input, const WeftCanvas *canvas) {
    const WeftPoint position = weft_window_to_canvas(input->window, input->pointer);
    const WeftRect bounds = {0, 0, weft_canvas_width(canvas), weft_canvas_height(canvas)};
    return (WeftMouse){.position = position,
                       .motion = input->changes[input->interval].motion,
                       .wheel = input->changes[input->interval].wheel,
                       .inside = input->pointer_in_window && weft_rect_contains(bounds, position),
                       .left = get_button(input, mouse_button(SDL_BUTTON_LEFT)),
                       .middle = get_button(input, mouse_button(SDL_BUTTON_MIDDLE)),
                       .right = get_button(input, mouse_button(SDL_BUTTON_RIGHT))};
}

static float read_axis(SDL_GameController *controller, SDL_GameControllerAxis axis) {
    return (float)SDL_GameControllerGetAxis(controller, axis) / SDL_JOYSTICK_AXIS_MAX;
}

/* The length grows from 0 at the edge of the dead zone, with no jump. */
static WeftVector read_stick(SDL_GameController *controller, SDL_GameControllerAxis x,
                             SDL_GameControllerAxis y) {
    const WeftVector raw = {read_axis(controller, x), read_axis(controller, y)};
    const float length = (weft_vector_length(raw) - dead_zone) / (1 - dead_zone);
    if (length <= 0) return (WeftVector){0, 0};
    return weft_vector_scale(weft_vector_normalize(raw), SDL_min(length, 1));
}

WeftController weft_input_controller(const Input *input, int number) {
    SDL_GameController *controller = is_controller(number) ? input->controllers[number] : NULL;
    if (!controller) return (WeftController){0};
    return (WeftController){
        .connected = true,
        .left_stick = read_stick(controller, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY),
        .right_stick =
            read_stick(controller, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY),
        .left_trigger = read_axis(controller, SDL_CONTROLLER_AXIS_TRIGGERLEFT),
        .right_trigger = read_axis(controller, SDL_CONTROLLER_AXIS_TRIGGERRIGHT)};
}

WeftButton weft_input_controller_button(const Input *input, int number,
                                        SDL_GameControllerButton button) {
    return get_button(input, controller_button(number, button));
}
