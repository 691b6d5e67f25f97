#define _POSIX_C_SOURCE 200809L
#include "src/screen/console/events.h"

#include "src/screen/console/device.h"
#include "src/screen/console/terminal.h"

#ifdef __linux__
#include <errno.h>
#include <glob.h>
#include <linux/input.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A watch cannot take an event out of the queue, so it gives it a type that means nothing. */
#define DROPPED SDL_FIRSTEVENT

enum {
    HIDDEN_POLL_MS = 20
};

static bool is_dropping(const ConsoleEvents *events) {
    return events->dropping || !weft_terminal_is_shown();
}

/* As on a desktop: Ctrl+Alt+F1 to F12 switch terminals, and Alt+F4 asks the program to quit. */
static bool run_shortcut(const ConsoleEvents *events, SDL_Keysym key) {
    if (!(key.mod & KMOD_ALT)) return false;
    if ((key.mod & KMOD_CTRL) && key.scancode >= SDL_SCANCODE_F1 &&
        key.scancode <= SDL_SCANCODE_F12) {
        weft_terminal_switch((int)key.scancode - SDL_SCANCODE_F1 + 1);
        return true;
    }
    if (key.scancode != SDL_SCANCODE_F4) return false;
    weft_console_events_post(events, SDL_WINDOWEVENT_CLOSE);
    events->screen->sdl->PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return true;
}

/* The repeats and the release of a key are dropped if its press was. */
static bool complete_key(ConsoleEvents *events, SDL_KeyboardEvent *key) {
    if ((unsigned)key->keysym.scancode >= SDL_NUM_SCANCODES) return true;
    bool *press_was_dropped = &events->press_was_dropped[key->keysym.scancode];
    if (!key->windowID) key->windowID = events->window_id;
    if (key->type == SDL_KEYUP) return !*press_was_dropped;
    if (!key->repeat) *press_was_dropped = is_dropping(events) || run_shortcut(events, key->keysym);
    return !*press_was_dropped && !is_dropping(events);
}

/* Both run from 0 to 1: the first across the display, and the result across the window. */
static WeftVector to_window(const ConsoleEvents *events, WeftVector at) {
    const WeftRect picture = events->mapping->picture;
    at.x = (at.x * (float)events->display->width - (float)picture.x) / (float)picture.width;
    at.y = (at.y * (float)events->display->height - (float)picture.y) / (float)picture.height;
    for (int i = 0; i < events->mapping->quarter_turns; i++) at = (WeftVector){at.y, 1 - at.x};
    return (WeftVector){SDL_clamp(at.x, 0, 1), SDL_clamp(at.y, 0, 1)};
}

static WeftPoint to_pixel(const ConsoleEvents *events, WeftVector in_window) {
    return (WeftPoint){(int)(in_window.x * (float)events->mapping->width),
                       (int)(in_window.y * (float)events->mapping->height)};
}

/* Keeps the pointer in the window, and SDL_GetMouseState in step with it. Returns how far it went.
 */
static WeftPoint place_pointer(ConsoleEvents *events, WeftPoint at) {
    const SdlFunctions *sdl = events->screen->sdl;
    const WeftPoint old = events->pointer;
    events->pointer = (WeftPoint){SDL_clamp(at.x, 0, events->mapping->width - 1),
                                  SDL_clamp(at.y, 0, events->mapping->height - 1)};
    sdl->GetMouseState(&at.x, &at.y);
    if (at.x != events->pointer.x || at.y != events->pointer.y) {
        events->warping = true;
        sdl->WarpMouseInWindow(events->screen->window, events->pointer.x, events->pointer.y);
        events->warping = false;
    }
    return (WeftPoint){events->pointer.x - old.x, events->pointer.y - old.y};
}

/* SDL names a mouse by its file descriptor. */
static bool read_axis(Uint32 mouse, unsigned axis, float *position) {
    struct input_absinfo info = {0};
    if (mouse == 0 || ioctl((int)mouse, EVIOCGABS(axis), &info) != 0 ||
        info.maximum <= info.minimum) {
        return false;
    }
    const float first = (float)info.minimum;
    *position = ((float)info.value - first + 0.5F) / ((float)info.maximum - first + 1);
    return true;
}

/* A program that draws only after events must draw a frame for the cursor to move. */
static void request_frame(ConsoleEvents *events) {
    if (events->frame_requested || !weft_console_events_show_cursor(events)) return;
    events->frame_requested = true;
    weft_console_events_post(events, SDL_WINDOWEVENT_EXPOSED);
}

static bool follow_motion(ConsoleEvents *events, const SDL_MouseMotionEvent *motion) {
    events->pointer = (WeftPoint){motion->x, motion->y};
    events->mouse_in_use |= motion->which != SDL_TOUCH_MOUSEID && (motion->xrel || motion->yrel);
    request_frame(events);
    return true;
}

/* A virtual machine's mouse gives positions in units of its own, and others give distances. An
 * event with no distance comes from the program's own warp. */
static bool complete_motion(ConsoleEvents *events, SDL_MouseMotionEvent *motion) {
    if (events->warping) return false;
    WeftVector absolute;
    if (is_dropping(events)) {
        place_pointer(events, events->pointer);
        return false;
    }
    if (read_axis(motion->which, ABS_X, &absolute.x) &&
        read_axis(motion->which, ABS_Y, &absolute.y)) {
        const WeftPoint moved =
            place_pointer(events, to_pixel(events, to_window(events, absolute)));
        motion->xrel = moved.x;
        motion->yrel = moved.y;
    } else if (motion->xrel || motion->yrel) {
        place_pointer(events, (WeftPoint){events->pointer.x + motion->xrel,
                                          events->pointer.y + motion->yrel});
    } else {
        place_pointer(events, (WeftPoint){motion->x, motion->y});
    }
    motion->windowID = events->window_id;
    motion->x = events->pointer.x;
    motion->y = events->pointer.y;
    return follow_motion(events, motion);
}

static bool complete_button(ConsoleEvents *events, SDL_MouseButtonEvent *button) {
    const Uint32 bit = 1U << button->button % 32;
    const bool pressed = button->type == SDL_MOUSEBUTTONDOWN;
    if (pressed ? is_dropping(events) : !(events->buttons_down & bit)) return false;
    events->buttons_down = pressed ? events->buttons_down | bit : events->buttons_down & ~bit;
    button->windowID = events->window_id;
    button->x = events->pointer.x;
    button->y = events->pointer.y;
    return true;
}

/* The first finger also acts as the mouse, as it does under SDL's other drivers. */
static void imitate_mouse(ConsoleEvents *events, const SDL_TouchFingerEvent *touch) {
    const SdlFunctions *sdl = events->screen->sdl;
    const bool pressed = touch->type == SDL_FINGERDOWN;
    if (pressed && !events->finger_is_mouse) {
        events->finger_is_mouse = sdl->GetHintBoolean(SDL_HINT_TOUCH_MOUSE_EVENTS, SDL_TRUE);
        events->finger = touch->fingerId;
    }
    if (!events->finger_is_mouse || events->finger != touch->fingerId) return;
    events->finger_is_mouse = touch->type != SDL_FINGERUP;
    const WeftPoint moved =
        place_pointer(events, to_pixel(events, (WeftVector){touch->x, touch->y}));
    if (moved.x || moved.y) {
        sdl->PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                               .windowID = events->window_id,
                                               .which = SDL_TOUCH_MOUSEID,
                                               .state = pressed ? 0 : SDL_BUTTON_LMASK,
                                               .x = events->pointer.x,
                                               .y = events->pointer.y,
                                               .xrel = pressed ? 0 : moved.x,
                                               .yrel = pressed ? 0 : moved.y}});
    }
    if (touch->type == SDL_FINGERMOTION) return;
    sdl->PushEvent(
        &(SDL_Event){.button = {.type = pressed ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                .windowID = events->window_id,
                                .which = SDL_TOUCH_MOUSEID,
                                .button = SDL_BUTTON_LEFT,
                                .state = pressed ? SDL_PRESSED : SDL_RELEASED,
                                .clicks = 1,
                                .x = events->pointer.x,
                                .y = events->pointer.y}});
}

static bool complete_touch(ConsoleEvents *events, SDL_TouchFingerEvent *touch) {
    if (is_dropping(events) && touch->type != SDL_FINGERUP) return false;
    const WeftVector from =
        to_window(events, (WeftVector){touch->x - touch->dx, touch->y - touch->dy});
    const WeftVector to = to_window(events, (WeftVector){touch->x, touch->y});
    touch->windowID = events->window_id;
    touch->x = to.x;
    touch->y = to.y;
    touch->dx = to.x - from.x;
    touch->dy = to.y - from.y;
    events->mouse_in_use = false;
    imitate_mouse(events, touch);
    return true;
}

static bool complete_wheel(const ConsoleEvents *events, SDL_MouseWheelEvent *wheel) {
    wheel->windowID = events->window_id;
    return !is_dropping(events);
}

static bool complete_text(const ConsoleEvents *events, SDL_TextInputEvent *text) {
    text->windowID = events->window_id;
    return !is_dropping(events);
}

/* False if the event is to be dropped. One that names a window is complete already: the program
 * pushed it, or sdl2-compat made it. */
static bool complete(ConsoleEvents *events, SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return complete_key(events, &event->key);
    case SDL_TEXTINPUT: return event->text.windowID || complete_text(events, &event->text);
    case SDL_MOUSEMOTION:
        return event->motion.windowID ? follow_motion(events, &event->motion)
                                      : complete_motion(events, &event->motion);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return event->button.windowID || complete_button(events, &event->button);
    case SDL_MOUSEWHEEL: return event->wheel.windowID || complete_wheel(events, &event->wheel);
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        return event->tfinger.windowID || complete_touch(events, &event->tfinger);
    case SDL_JOYBUTTONDOWN:
    case SDL_CONTROLLERBUTTONDOWN: return !is_dropping(events);
    case SDL_QUIT: events->quitting = true; return true;
    default: return true;
    }
}

static int watch(void *user, SDL_Event *event) {
    if (!complete(user, event)) event->type = DROPPED;
    return 0;
}

WeftStatus weft_console_events_check_access(void) {
    glob_t devices = {0};
    bool readable = glob("/dev/input/event*", 0, NULL, &devices) != 0;
    for (size_t i = 0; i < devices.gl_pathc; i++) {
        readable |= access(devices.gl_pathv[i], R_OK) == 0;
    }
    WeftStatus status = WEFT_OK;
    if (!readable && weft_terminal_is_controlling()) {
        errno = EACCES;
        status = weft_fail_to_open(devices.gl_pathv[0]);
    }
    globfree(&devices);
    return status;
}

bool weft_console_events_are_missing(void) {
    static const char device[] = "/dev/input/event";
    glob_t files = {0};
    bool missing = access("/dev/input", F_OK) == 0 && glob("/proc/self/fd/*", 0, NULL, &files) == 0;
    for (size_t i = 0; missing && i < files.gl_pathc; i++) {
        char start[sizeof device] = "";
        missing =
            readlink(files.gl_pathv[i], start, sizeof start - 1) < 0 || strcmp(start, device) != 0;
    }
    globfree(&files);
    return missing;
}

/* SDL ignores controllers unless a window has the focus, which its evdev driver gives to none. */
void weft_console_events_start(ConsoleEvents *events) {
    const SdlFunctions *sdl = events->screen->sdl;
    sdl->SetHintWithPriority(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", SDL_HINT_OVERRIDE);
    events->window_id = sdl->GetWindowID(events->screen->window);
    sdl->AddEventWatch(watch, events);
    place_pointer(events, to_pixel(events, (WeftVector){0.5F, 0.5F}));
    sdl->FlushEvent(DROPPED);
    sdl->FlushEvent(SDL_MOUSEMOTION);
    weft_console_events_post(events, SDL_WINDOWEVENT_ENTER);
    weft_console_events_post(events, SDL_WINDOWEVENT_FOCUS_GAINED);
}

void weft_console_events_stop(ConsoleEvents *events) {
    if (events->window_id) events->screen->sdl->DelEventWatch(watch, events);
}

void weft_console_events_post(const ConsoleEvents *events, SDL_WindowEventID what) {
    const SdlFunctions *sdl = events->screen->sdl;
    SDL_Event event = {.window = {.type = SDL_WINDOWEVENT,
                                  .timestamp = sdl->GetTicks(),
                                  .windowID = events->window_id,
                                  .event = (Uint8)what}};
    sdl->PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0);
}

/* The devices are read once more after the terminal is back, for the keys that brought it back. */
void weft_console_events_begin_frame(ConsoleEvents *events) {
    const SdlFunctions *sdl = events->screen->sdl;
    /* On sdl2-compat, a watch cannot change an event's type. */
    static const Uint32 unwanted[] = {DROPPED,         SDL_KEYDOWN,         SDL_TEXTINPUT,
                                      SDL_MOUSEMOTION, SDL_MOUSEBUTTONDOWN, SDL_MOUSEWHEEL};
    events->frame_requested = false;
    bool shown = weft_terminal_is_shown();
    if (shown) events->quitting = false;
    while (!shown && !events->quitting) {
        sdl->Delay(HIDDEN_POLL_MS);
        shown = weft_terminal_is_shown();
        events->dropping = true;
        sdl->PumpEvents();
        events->dropping = false;
        for (size_t i = 0; i < SDL_arraysize(unwanted); i++) sdl->FlushEvent(unwanted[i]);
    }
}

bool weft_console_events_show_cursor(const ConsoleEvents *events) {
    const SdlFunctions *sdl = events->screen->sdl;
    return events->mouse_in_use && sdl->ShowCursor(SDL_QUERY) == SDL_ENABLE &&
           !sdl->GetRelativeMouseMode();
}
#endif
