/* The screens of the Linux console. The window has pixels of its own, and what changes in them is
 * scaled, turned and converted on its way to the device. */
#define _POSIX_C_SOURCE 200809L
#include "src/screen/console/cursor.h"
#include "src/screen/console/device.h"
#include "src/screen/console/events.h"
#include "src/screen/console/terminal.h"
#include "src/screen/rects.h"

#ifdef __linux__
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct Console {
    WeftScreen base;
    Device *device;
    bool has_terminal;
    ConsoleEvents events;
    Cursor cursor;

    WeftPresenter *presenter;
    WeftView view;
    WeftMapping mapping;

    /* In the window's pixels: what the display lacks, and what the last frame changed, which the
     * other of two buffers lacks too. */
    RectList damage, last_damage;
    int stale_buffers; /* how many must be drawn whole; the terminal's lock guards it */
} Console;

static bool has_desktop(void) {
    if (weft_console_variable("DISPLAY") || weft_console_variable("WAYLAND_DISPLAY") ||
        weft_console_variable("WAYLAND_SOCKET")) {
        return true;
    }
    const char *folder = weft_console_variable("XDG_RUNTIME_DIR");
    char socket[PATH_MAX];
    return folder && snprintf(socket, sizeof socket, "%s/wayland-0", folder) < PATH_MAX &&
           access(socket, F_OK) == 0;
}

static void invalidate(Console *console) {
    console->stale_buffers = console->device->double_buffered ? 2 : 1;
}

static void leave_terminal(void *user) {
    Console *console = user;
    console->device->kind->release(console->device);
    weft_console_events_post(&console->events, SDL_WINDOWEVENT_FOCUS_LOST);
}

static void enter_terminal(void *user) {
    Console *console = user;
    console->device->kind->release(console->device);
    invalidate(console);
    weft_console_events_post(&console->events, SDL_WINDOWEVENT_FOCUS_GAINED);
    weft_console_events_post(&console->events, SDL_WINDOWEVENT_EXPOSED);
}

/* SDL takes the display to be 1024x768, and gives a fullscreen window that size. So the window
 * leaves fullscreen, with the display's true size, or with its own if it wanted a mode for that. */
static void settle_fullscreen(const Console *console) {
    const WeftScreen *screen = &console->base;
    const Uint32 flags =
        screen->sdl->GetWindowFlags(screen->window) & SDL_WINDOW_FULLSCREEN_DESKTOP;
    if (!flags) return;
    const WeftPixels *display = &console->device->pixels;
    const bool sideways = console->view.quarter_turns % 2 != 0;
    WeftRect size = {.width = screen->pixels.width, .height = screen->pixels.height};
    if (flags == SDL_WINDOW_FULLSCREEN_DESKTOP) {
        size.width = sideways ? display->height : display->width;
        size.height = sideways ? display->width : display->height;
    }
    screen->sdl->SetWindowFullscreen(screen->window, 0);
    if (!size.width) return;
    screen->sdl->SetWindowSize(screen->window, size.width, size.height);
    /* SDL has sent this event with the wrong size, and sends none for a size that a program sets.
     */
    screen->sdl->PushEvent(
        &(SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                .windowID = screen->sdl->GetWindowID(screen->window),
                                .event = SDL_WINDOWEVENT_RESIZED,
                                .data1 = size.width,
                                .data2 = size.height}});
}

/* At a scale that is not a whole number, the filter keeps the window's pixels equal in size. */
static WeftStatus lay_out(Console *console) {
    const WeftMapping *mapping = &console->mapping;
    if (weft_view_map(&console->view, &console->device->pixels, &console->base.pixels,
                      &console->mapping) != WEFT_OK) {
        return weft_error_status();
    }
    const int shown = mapping->quarter_turns % 2 ? mapping->picture.height : mapping->picture.width;
    return weft_presenter_set_filter(
        console->presenter, shown % mapping->width ? weft_screen_filter_find("sharp") : NULL);
}

static WeftStatus fetch(WeftScreen *screen) {
    Console *console = (Console *)screen;
    settle_fullscreen(console);
    WeftPixels pixels = {.format = WEFT_FORMAT_XRGB8888};
    screen->sdl->GetWindowSize(screen->window, &pixels.width, &pixels.height);
    if (pixels.width == screen->pixels.width && pixels.height == screen->pixels.height) {
        return WEFT_OK;
    }
    if (pixels.width > WEFT_MAX_SIDE || pixels.height > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_LIMIT,
                         "a window of %dx%d is over the limit of %d pixels a side", pixels.width,
                         pixels.height, WEFT_MAX_SIDE);
    }
    pixels.pitch = pixels.width * 4;
    pixels.data = weft_allocate((size_t)pixels.height, (size_t)pixels.pitch);
    if (!pixels.data) return weft_error_status();
    weft_free(screen->pixels.data);
    screen->pixels = pixels;
    screen->sdl_format = SDL_PIXELFORMAT_RGB888;
    screen->replaced = true;
    console->damage.count = 0;
    if (weft_terminal_lock()) {
        invalidate(console);
        weft_terminal_unlock();
    }
    return lay_out(console);
}

static WeftStatus open_console(Console *console, const DeviceKind *kind) {
    ConsoleSettings settings;
    if (weft_console_settings_read(&settings) != WEFT_OK) return weft_error_status();
    console->device = weft_device_open(kind, &settings);
    if (!console->device || weft_console_events_check_access() != WEFT_OK) {
        return weft_error_status();
    }
    const int turns =
        settings.has_rotation ? settings.quarter_turns : console->device->quarter_turns;
    console->view = (WeftView){.scaling = WEFT_SCALING_FIT, .quarter_turns = turns, .dither = true};
    console->presenter = weft_presenter_create(&(WeftPresenterOptions){.threads = 1});
    if (!console->presenter || fetch(&console->base) != WEFT_OK) return weft_error_status();
    console->events = (ConsoleEvents){.screen = &console->base,
                                      .display = &console->device->pixels,
                                      .mapping = &console->mapping};
    weft_console_events_start(&console->events);
    /* If the program can get no keys, the user needs Ctrl+C to end it. */
    const bool keep_keys = weft_terminal_is_controlling() && weft_console_events_are_missing();
    const WeftStatus status =
        weft_terminal_take((TerminalHooks){leave_terminal, enter_terminal, console}, keep_keys);
    console->has_terminal = status == WEFT_OK;
    return status;
}

static void move_cursor(Console *console) {
    const WeftPixels *frame = &console->base.pixels;
    const WeftRect all = {0, 0, frame->width, frame->height};
    const WeftPoint tip = console->events.pointer;
    WeftRect box = {0};
    if (weft_console_events_show_cursor(&console->events) && weft_rect_contains(all, tip)) {
        box = weft_rect_intersect((WeftRect){tip.x, tip.y, CURSOR_WIDTH, CURSOR_HEIGHT}, all);
    }
    if (memcmp(&box, &console->cursor.box, sizeof box) == 0) return;
    weft_rect_list_add(&console->damage, weft_rect_intersect(console->cursor.box, all));
    weft_rect_list_add(&console->damage, box);
    console->cursor.box = box;
}

/* Brings the device's buffer up to date, and lists what it wrote there. */
static WeftStatus present(Console *console, RectList *written) {
    const WeftPixels *buffer = &console->device->pixels;
    const WeftPixels *frame = &console->base.pixels;
    const WeftRect all = {0, 0, buffer->width, buffer->height};
    if (console->stale_buffers > 0) {
        weft_rect_list_add(written, all);
        return weft_present(console->presenter, buffer, frame, &console->view, NULL);
    }
    RectList parts = console->damage;
    for (int i = 0; console->device->double_buffered && i < console->last_damage.count; i++) {
        weft_rect_list_add(&parts, console->last_damage.rects[i]);
    }
    for (int i = 0; i < parts.count; i++) {
        const WeftRect *part = &parts.rects[i];
        if (weft_present(console->presenter, buffer, frame, &console->view, part) != WEFT_OK) {
            return weft_error_status();
        }
        const WeftRect shown =
            weft_presenter_to_screen(console->presenter, &console->mapping, *part);
        weft_rect_list_add(written, weft_rect_intersect(shown, all));
    }
    return WEFT_OK;
}

static WeftStatus update_device(Console *console) {
    Device *device = console->device;
    RectList written = {0};
    device->kind->begin(device);
    weft_cursor_draw(&console->cursor, &console->base.pixels);
    const WeftStatus status = present(console, &written);
    weft_cursor_erase(&console->cursor, &console->base.pixels);
    if (status != WEFT_OK ||
        device->kind->end(device, weft_rect_list_damage(&written)) != WEFT_OK) {
        invalidate(console);
        return weft_error_status();
    }
    console->last_damage = console->damage;
    console->damage.count = 0;
    if (console->stale_buffers > 0) console->stale_buffers--;
    return WEFT_OK;
}

static WeftStatus show(WeftScreen *screen, WeftDamage damage) {
    Console *console = (Console *)screen;
    weft_console_events_begin_frame(&console->events);
    for (int i = 0; i < damage.count; i++) weft_rect_list_add(&console->damage, damage.rects[i]);
    move_cursor(console);
    if (!weft_terminal_lock()) return WEFT_OK;
    const bool changed = console->damage.count > 0 || console->stale_buffers > 0;
    const WeftStatus status = changed ? update_device(console) : WEFT_OK;
    weft_terminal_unlock();
    return status;
}

/* The text console cannot set its mode while the device is open. */
static void close_console(WeftScreen *screen) {
    Console *console = (Console *)screen;
    if (console->has_terminal) weft_terminal_stop();
    weft_console_events_stop(&console->events);
    weft_device_close(console->device);
    if (console->has_terminal) weft_terminal_restore();
    weft_presenter_destroy(console->presenter);
    weft_free(screen->pixels.data);
}

static bool detect_drm(void) {
    return !has_desktop() && weft_drm_device.exists();
}

static bool detect_fbdev(void) {
    return !has_desktop() && weft_fbdev_device.exists();
}

static WeftStatus open_drm(WeftScreen *screen) {
    return open_console((Console *)screen, &weft_drm_device);
}

static WeftStatus open_fbdev(WeftScreen *screen) {
    return open_console((Console *)screen, &weft_fbdev_device);
}

const ScreenKind weft_drm_screen = {.name = "drm",
                                    .driver = CONSOLE_DRIVER,
                                    .size = sizeof(Console),
                                    .detect = detect_drm,
                                    .open = open_drm,
                                    .fetch = fetch,
                                    .show = show,
                                    .close = close_console};

const ScreenKind weft_fbdev_screen = {.name = "fbdev",
                                      .driver = CONSOLE_DRIVER,
                                      .size = sizeof(Console),
                                      .detect = detect_fbdev,
                                      .open = open_fbdev,
                                      .fetch = fetch,
                                      .show = show,
                                      .close = close_console};
#endif
