/* Weft on a Linux framebuffer, with no SDL: `framebuffer /dev/fb0` plays for two seconds. A plain
 * file of 768,000 bytes can stand in for the device, as 800x480 pixels of RGB565. */
#define _POSIX_C_SOURCE 200809L
#include <weft/weft.h>

#include <errno.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    FRAMES = 120
};

typedef struct Screen {
    WeftPixels pixels;
    WeftLayout layout;
    size_t first_byte; /* of the visible pixels */
    size_t size;       /* of the whole memory */
} Screen;

static uint32_t mask_of(struct fb_bitfield field) {
    return ((1u << field.length) - 1) << field.offset;
}

static WeftStatus describe(int file, Screen *screen) {
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        screen->pixels = (WeftPixels){NULL, 800, 480, 1600, .format = WEFT_FORMAT_RGB565};
        screen->size = (size_t)800 * 480 * 2;
        if ((size_t)status.st_size == screen->size) return WEFT_OK;
        return weft_fail(WEFT_ERROR_DATA, "a plain file must have %zu bytes", screen->size);
    }
    struct fb_var_screeninfo mode;
    struct fb_fix_screeninfo memory;
    if (ioctl(file, FBIOGET_VSCREENINFO, &mode) || ioctl(file, FBIOGET_FSCREENINFO, &memory) ||
        memory.visual != FB_VISUAL_TRUECOLOR) {
        return weft_fail(WEFT_ERROR_SYSTEM, "not a true-colour framebuffer");
    }
    const uint32_t bytes = (mode.bits_per_pixel + 7) / 8;
    screen->layout = (WeftLayout){(int)bytes, mask_of(mode.red), mask_of(mode.green),
                                  mask_of(mode.blue), mask_of(mode.transp)};
    screen->pixels = (WeftPixels){.width = (int)mode.xres,
                                  .height = (int)mode.yres,
                                  .pitch = (int)memory.line_length,
                                  .format = WEFT_FORMAT_CUSTOM,
                                  .layout = &screen->layout};
    screen->first_byte = (size_t)mode.yoffset * memory.line_length + (size_t)mode.xoffset * bytes;
    screen->size = memory.smem_len;
    return WEFT_OK;
}

/* Draws a frame, and shows what changed in it; the first time, the letterbox too. */
static WeftStatus show(WeftCanvas *canvas, WeftPresenter *presenter, const WeftPixels *screen,
                       const WeftPixels *frame, int number) {
    weft_begin(canvas);
    weft_clear(canvas, 0xff0000ff);
    weft_fill_rect(canvas, (WeftArea){(float)(20 + 2 * number), 70, 40, 40}, 0xffffff00);
    WeftStatus status = weft_end(canvas);
    if (status == WEFT_OK && number == 0) return weft_present(presenter, screen, frame, NULL, NULL);
    const WeftDamage damage = weft_canvas_damage(canvas);
    for (int i = 0; status == WEFT_OK && i < damage.count; i++) {
        status = weft_present(presenter, screen, frame, NULL, &damage.rects[i]);
    }
    return status;
}

static WeftStatus play(const WeftPixels *screen) {
    static uint32_t pixels[HEIGHT][WIDTH];
    const WeftPixels frame = {pixels, WIDTH, HEIGHT, WIDTH * 4, .format = WEFT_FORMAT_XRGB8888};
    WeftCanvas *canvas = weft_canvas_create(&frame, &(WeftCanvasOptions){.track_damage = true});
    WeftPresenter *presenter = weft_presenter_create(NULL);
    WeftStatus status = canvas && presenter ? WEFT_OK : weft_error_status();
    for (int number = 0; status == WEFT_OK && number < FRAMES; number++) {
        status = show(canvas, presenter, screen, &frame, number);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
    }
    weft_presenter_destroy(presenter);
    weft_canvas_destroy(canvas);
    return status;
}

static WeftStatus map_and_play(int file) {
    Screen screen = {0};
    if (describe(file, &screen) != WEFT_OK) return weft_error_status();
    uint8_t *memory = mmap(NULL, screen.size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED) return weft_fail(WEFT_ERROR_FILE, "%s", strerror(errno));
    screen.pixels.data = memory + screen.first_byte;
    const WeftStatus status = play(&screen.pixels);
    munmap(memory, screen.size);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: framebuffer DEVICE\n", stderr);
        return 2;
    }
    const int file = open(argv[1], O_RDWR);
    const WeftStatus status =
        file >= 0 ? map_and_play(file) : weft_fail(WEFT_ERROR_FILE, "%s", strerror(errno));
    if (status != WEFT_OK) (void)fprintf(stderr, "%s: %s\n", argv[1], weft_error());
    if (file >= 0) close(file);
    return status == WEFT_OK ? 0 : 1;
}
