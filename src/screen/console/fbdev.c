/* A display driven through fbdev: one buffer, in the mode and the format that the device has. */
#define _DEFAULT_SOURCE
#include "src/screen/console/device.h"

#ifdef __linux__
#include <linux/fb.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#define DEFAULT_DEVICE "/dev/fb0"

typedef struct Fbdev {
    Device base;
    struct fb_var_screeninfo mode;
    struct fb_fix_screeninfo memory;
    WeftLayout layout;

    uint8_t *mapping;
    size_t mapping_size;
    uint8_t *first_row;
    uint8_t *positive; /* where a 1 is black: the pixels that are drawn on, in which it is white */
    bool prepared;     /* since the console was last another's */
} Fbdev;

static bool exists(void) {
    return weft_console_variable(DEVICE_VARIABLE) || access(DEFAULT_DEVICE, F_OK) == 0;
}

static uint32_t mask_of(struct fb_bitfield field) {
    if (field.length >= 32 || field.offset >= 32) return 0;
    return ((1U << field.length) - 1) << field.offset;
}

static bool has_layout(const WeftLayout *layout, int bytes, uint32_t red, uint32_t green,
                       uint32_t blue) {
    return layout->bytes == bytes && layout->red == red && layout->green == green &&
           layout->blue == blue;
}

/* A device with a palette gets one of 3, 3 and 2 bits, and so is drawn on as direct colour. */
static WeftFormat find_format(Fbdev *self) {
    const struct fb_var_screeninfo *mode = &self->mode;
    if (mode->bits_per_pixel == 1) {
        const bool high_first = mode->nonstd & FB_NONSTD_REV_PIX_IN_B;
        return high_first ? WEFT_FORMAT_MONO1 : WEFT_FORMAT_MONO1_LOW_FIRST;
    }
    if (mode->bits_per_pixel == 8 && mode->grayscale == 1) return WEFT_FORMAT_GREY8;
    WeftLayout *layout = &self->layout;
    *layout = (WeftLayout){(int)mode->bits_per_pixel / 8, mask_of(mode->red), mask_of(mode->green),
                           mask_of(mode->blue), mask_of(mode->transp)};
    if (self->memory.visual == FB_VISUAL_PSEUDOCOLOR) {
        *layout = (WeftLayout){1, 0xe0, 0x1c, 0x03, 0};
    }
    if (has_layout(layout, 4, 0xff0000, 0xff00, 0xff)) return WEFT_FORMAT_XRGB8888;
    if (has_layout(layout, 3, 0xff0000, 0xff00, 0xff)) return WEFT_FORMAT_BGR24;
    if (has_layout(layout, 2, 0xf800, 0x07e0, 0x001f)) return WEFT_FORMAT_RGB565;
    return WEFT_FORMAT_CUSTOM;
}

static WeftStatus check_mode(const Fbdev *self, const ConsoleSettings *settings) {
    const char *path = self->base.path;
    const int bits = (int)self->mode.bits_per_pixel;
    if (self->memory.type != FB_TYPE_PACKED_PIXELS || (bits != 1 && bits % 8 != 0)) {
        return weft_fail(WEFT_ERROR_SYSTEM,
                         "cannot draw on %s, which has %d bits a pixel: they must be packed, and "
                         "1, 8, 16, 24 or 32",
                         path, bits);
    }
    if (settings->format && settings->format->bits != bits) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s is %s, but %s has %d bits a pixel",
                         FORMAT_VARIABLE, settings->format->name, path, bits);
    }
    if (settings->width &&
        (settings->width != (int)self->mode.xres || settings->height != (int)self->mode.yres)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %s is %ux%u; change that with fbset",
                         MODE_VARIABLE, path, self->mode.xres, self->mode.yres);
    }
    return WEFT_OK;
}

/* A mapping starts at a page, which the device's memory need not. */
static WeftStatus map_pixels(Fbdev *self) {
    WeftPixels *pixels = &self->base.pixels;
    const size_t start = self->memory.smem_start % (size_t)sysconf(_SC_PAGESIZE);
    const size_t size = (size_t)pixels->height * (size_t)pixels->pitch;
    void *mapping =
        mmap(NULL, start + size, PROT_READ | PROT_WRITE, MAP_SHARED, self->base.file, 0);
    if (mapping == MAP_FAILED) return weft_device_fail(&self->base, "map");
    self->mapping = mapping;
    self->mapping_size = start + size;
    pixels->data = self->first_row = self->mapping + start;
    if (self->memory.visual != FB_VISUAL_MONO01) return WEFT_OK;
    pixels->data = self->positive = weft_allocate(1, size);
    return self->positive ? WEFT_OK : weft_error_status();
}

static WeftStatus open_fbdev(Device *device, const ConsoleSettings *settings) {
    Fbdev *self = (Fbdev *)device;
    const char *path = settings->device ? settings->device : DEFAULT_DEVICE;
    if (weft_device_open_file(device, path) != WEFT_OK) return weft_error_status();
    if (ioctl(device->file, FBIOGET_VSCREENINFO, &self->mode) != 0 ||
        ioctl(device->file, FBIOGET_FSCREENINFO, &self->memory) != 0) {
        return weft_fail(WEFT_ERROR_SYSTEM, "%s is not a framebuffer", path);
    }
    /* The kernel lets any number of programs draw at once. */
    if (flock(device->file, LOCK_EX | LOCK_NB) != 0) return weft_device_fail_busy(device);
    if (check_mode(self, settings) != WEFT_OK) return weft_error_status();
    const WeftFormat format = find_format(self);
    device->pixels = (WeftPixels){.width = (int)self->mode.xres,
                                  .height = (int)self->mode.yres,
                                  .pitch = (int)self->memory.line_length,
                                  .format = settings->format ? settings->format->format : format,
                                  .layout = &self->layout};
    return map_pixels(self);
}

/* The brightness of a channel in a colour map's entry. */
static uint16_t level_of(const Fbdev *self, uint32_t mask, uint32_t entry) {
    if (self->base.pixels.format == WEFT_FORMAT_GREY8) return (uint16_t)(entry * 0x101);
    if (!mask) return 0;
    const uint32_t step = mask & (0U - mask);
    const uint32_t most = mask / step;
    const uint32_t level = self->memory.visual == FB_VISUAL_PSEUDOCOLOR ? entry / step : entry;
    return (uint16_t)((level & most) * 0xffff / most);
}

static void set_color_map(const Fbdev *self) {
    uint16_t red[256];
    uint16_t green[256];
    uint16_t blue[256];
    for (uint32_t i = 0; i < 256; i++) {
        red[i] = level_of(self, self->layout.red, i);
        green[i] = level_of(self, self->layout.green, i);
        blue[i] = level_of(self, self->layout.blue, i);
    }
    const uint32_t count = self->mode.green.length < 8 ? 1U << self->mode.green.length : 256;
    const struct fb_cmap map = {.len = count, .red = red, .green = green, .blue = blue};
    (void)ioctl(self->base.file, FBIOPUTCMAP, &map);
}

/* The text console scrolls by panning, and has a colour map of its own. */
static void begin(Device *device) {
    Fbdev *self = (Fbdev *)device;
    if (self->prepared) return;
    self->prepared = true;
    self->mode.xoffset = self->mode.yoffset = 0;
    (void)ioctl(device->file, FBIOPAN_DISPLAY, &self->mode);
    const uint32_t visual = self->memory.visual;
    if (visual == FB_VISUAL_PSEUDOCOLOR || visual == FB_VISUAL_DIRECTCOLOR) set_color_map(self);
}

static WeftStatus end(Device *device, WeftDamage damage) {
    const Fbdev *self = (Fbdev *)device;
    const ptrdiff_t pitch = device->pixels.pitch;
    for (int i = 0; self->positive && i < damage.count; i++) {
        const WeftRect rect = damage.rects[i];
        for (ptrdiff_t at = rect.y * pitch; at < (rect.y + rect.height) * pitch; at++) {
            self->first_row[at] = (uint8_t)~self->positive[at];
        }
    }
    return WEFT_OK;
}

static void release(Device *device) {
    ((Fbdev *)device)->prepared = false;
}

static void close_fbdev(Device *device) {
    Fbdev *self = (Fbdev *)device;
    if (self->mapping) munmap(self->mapping, self->mapping_size);
    weft_free(self->positive);
}

const DeviceKind weft_fbdev_device = {.size = sizeof(Fbdev),
                                      .exists = exists,
                                      .open = open_fbdev,
                                      .begin = begin,
                                      .end = end,
                                      .release = release,
                                      .close = close_fbdev};
#endif
