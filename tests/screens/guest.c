/* What console.py runs in its virtual machine, besides the weft command. wayland.sh uses some.
 *
 *   guest demo NAME [fullscreen]   shows the first frame of a demo, until it is killed
 *   guest events        prints its events, and draws a frame only after one
 *   guest surface [dense]   a plain SDL program, which fills its window's surface with green
 *   guest touch|pad     makes an input device, and sends it each "type code value" that it reads
 *   guest depth FILE BITS GREY   sets a framebuffer's format */
#define _POSIX_C_SOURCE 200809L
#include "src/cli/demo/demo.h"

#include <fcntl.h>
#include <linux/fb.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int fail(void) {
    puts(weft_error());
    return 1;
}

static int show_demo(const char *name, bool fullscreen) {
    const Demo *demo = SDL_strcmp(name, "town") == 0 ? &demo_town : &demo_panels;
    WeftApp *app = demo_open(demo, (WeftAppOptions){.window.fullscreen = fullscreen});
    if (!app || weft_app_run_frame(app) != WEFT_OK) return fail();
    for (SDL_Event event = {0}; event.type != SDL_QUIT;) SDL_WaitEvent(&event);
    weft_app_destroy(app);
    return 0;
}

static void print_event(const SDL_Event *event) {
    SDL_Point state;
    SDL_GetMouseState(&state.x, &state.y);
    switch (event->type) {
    case SDL_KEYDOWN: printf("down %s\n", SDL_GetKeyName(event->key.keysym.sym)); break;
    case SDL_KEYUP: printf("up %s\n", SDL_GetKeyName(event->key.keysym.sym)); break;
    case SDL_TEXTINPUT: printf("text %s\n", event->text.text); break;
    case SDL_MOUSEBUTTONDOWN:
        printf("click %d %d, state %d %d\n", event->button.x, event->button.y, state.x, state.y);
        break;
    case SDL_MOUSEWHEEL: printf("wheel %d\n", event->wheel.y); break;
    case SDL_FINGERDOWN: printf("finger %.2f %.2f\n", event->tfinger.x, event->tfinger.y); break;
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameControllerOpen(event->cdevice.which)) puts("controller");
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        printf("button %s\n", SDL_GameControllerGetStringForButton(event->cbutton.button));
        break;
    default: break;
    }
}

/* Black, with a white bar near the top-left corner and a red square in the bottom-right one. */
static WeftStatus draw(WeftWindow *window) {
    if (weft_window_begin(window) != WEFT_OK) return weft_error_status();
    WeftCanvas *canvas = weft_window_canvas(window);
    const WeftArea all = weft_visible_area(canvas);
    weft_clear(canvas, WEFT_BLACK);
    weft_fill_rect(canvas, (WeftArea){1, 2, 10, 4}, WEFT_WHITE);
    weft_fill_rect(canvas, (WeftArea){all.width - 10, all.height - 10, 10, 10}, 0xffff0000);
    return weft_window_end(window);
}

static int print_events(void) {
    WeftWindow *window = weft_window_create(&(WeftWindowOptions){.canvas.track_damage = true});
    if (!window || draw(window) != WEFT_OK) return fail();
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    puts("ready");
    for (SDL_Event event; SDL_WaitEvent(&event) && event.type != SDL_QUIT;) {
        print_event(&event);
        if (event.type == SDL_WINDOWEVENT && draw(window) != WEFT_OK) return fail();
    }
    weft_window_destroy(window);
    return 0;
}

static int fill_surface(Uint32 flags) {
    SDL_VideoInit(NULL);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, 64, 64, SDL_WINDOW_FULLSCREEN_DESKTOP | flags);
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    if (!surface) return 1;
    printf("%dx%d, focus %d\n", surface->w, surface->h, SDL_GetKeyboardFocus() == window);
    SDL_FillRect(surface, NULL, 0x00ff00);
    SDL_UpdateWindowSurface(window);
    for (SDL_Event event = {0}; event.type != SDL_QUIT;) SDL_WaitEvent(&event);
    return 0; /* without SDL_Quit */
}

/* The pad has the numbers of an Xbox 360 controller, whose buttons SDL knows. */
static int imitate_device(bool pad) {
    const int file = open("/dev/uinput", O_WRONLY);
    ioctl(file, UI_SET_EVBIT, EV_KEY);
    ioctl(file, UI_SET_EVBIT, EV_ABS);
    ioctl(file, UI_SET_KEYBIT, pad ? BTN_A : BTN_TOUCH);
    if (pad) ioctl(file, UI_SET_KEYBIT, BTN_B);
    for (uint16_t axis = ABS_X; axis <= ABS_Y; axis++) {
        ioctl(file, UI_ABS_SETUP, &(struct uinput_abs_setup){axis, {.maximum = 1024}});
    }
    const struct uinput_setup setup = {{BUS_USB, pad ? 0x045e : 1, 0x028e, 0x0114}, "guest", 0};
    if (ioctl(file, UI_DEV_SETUP, &setup) != 0 || ioctl(file, UI_DEV_CREATE) != 0) return 1;
    puts("made");
    for (char line[64]; fgets(line, sizeof line, stdin);) {
        char *rest = line;
        struct input_event event = {0};
        event.type = (uint16_t)SDL_strtol(rest, &rest, 10);
        event.code = (uint16_t)SDL_strtol(rest, &rest, 10);
        event.value = (int)SDL_strtol(rest, &rest, 10);
        if (write(file, &event, sizeof event) < 0) return 1;
    }
    return 0;
}

static int set_depth(const char *path, int bits, int grey) {
    const int file = open(path, O_RDWR);
    struct fb_var_screeninfo mode;
    if (ioctl(file, FBIOGET_VSCREENINFO, &mode) != 0) return 1;
    mode.bits_per_pixel = (uint32_t)bits;
    mode.grayscale = (uint32_t)grey;
    mode.transp.length = 0;
    return ioctl(file, FBIOPUT_VSCREENINFO, &mode) != 0;
}

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    const char *mode = argc > 1 ? argv[1] : "";
    if (SDL_strcmp(mode, "demo") == 0 && argc >= 3) return show_demo(argv[2], argc > 3);
    if (SDL_strcmp(mode, "events") == 0) return print_events();
    if (SDL_strcmp(mode, "surface") == 0) {
        return fill_surface(argc > 2 ? SDL_WINDOW_ALLOW_HIGHDPI : 0);
    }
    if (SDL_strcmp(mode, "touch") == 0) return imitate_device(false);
    if (SDL_strcmp(mode, "pad") == 0) return imitate_device(true);
    if (SDL_strcmp(mode, "depth") == 0 && argc == 5) {
        return set_depth(argv[2], SDL_atoi(argv[3]), SDL_atoi(argv[4]));
    }
    return 2;
}
