/* A display driven through DRM: two dumb buffers, and a page flip for each frame. A driver that
 * copies its buffer to the display gets one buffer, and is told which parts to copy. */
#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64 // NOLINT: a buffer's offset needs 64 bits on any CPU
#include "src/screen/console/libdrm.h"

#include "src/screen/library.h"
#include "src/screen/rects.h"

#ifdef HAVE_LIBDRM
#include <errno.h>
#include <glob.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FLIP_TIMEOUT_MS = 5000 /* electronic paper takes seconds */
};

typedef struct Buffer {
    uint32_t framebuffer;
    void *data;
    size_t size;
} Buffer;

typedef struct Drm {
    Device base;
    Libdrm drm;
    Output output;
    Buffer buffers[2];
    int back; /* the buffer that is drawn on */
    bool mode_is_set;
    bool flip_is_pending;
} Drm;

static WeftStatus load_library(Libdrm *drm) {
#define SYMBOL(name) {"drm" #name, offsetof(Libdrm, name)},
    static const LibrarySymbol symbols[] = {LIBDRM_FUNCTIONS(SYMBOL)};
#undef SYMBOL
    return weft_library_load("libdrm.so.2", symbols, sizeof symbols / sizeof *symbols, drm);
}

/* A board's GPU is often a card of its own, with no connector. */
static bool has_connectors(const char *card_path) {
    char pattern[128];
    (void)snprintf(pattern, sizeof pattern, "/sys/class/drm%s-*", strrchr(card_path, '/'));
    glob_t found = {0};
    const bool any = glob(pattern, 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

static bool exists(void) {
    const char *named = weft_console_variable(DEVICE_VARIABLE);
    if (named) return strstr(named, "dri/") != NULL;
    glob_t cards = {0};
    bool found = false;
    (void)glob("/dev/dri/card*", 0, NULL, &cards);
    for (size_t i = 0; i < cards.gl_pathc; i++) found |= has_connectors(cards.gl_pathv[i]);
    globfree(&cards);
    Libdrm drm;
    return found && load_library(&drm) == WEFT_OK;
}

static WeftStatus open_card(Drm *self, const char *path, const ConsoleSettings *settings) {
    if (weft_device_open_file(&self->base, path) != WEFT_OK) return weft_error_status();
    return weft_output_find(&self->drm, &self->base, settings, &self->output);
}

/* Passes over the cards that have no display. */
static WeftStatus open_any_card(Drm *self, const ConsoleSettings *settings) {
    glob_t cards = {0};
    WeftStatus status = WEFT_ERROR_SYSTEM;
    if (glob("/dev/dri/card*", 0, NULL, &cards) != 0) {
        weft_fail(status, "there is no display: /dev/dri has no card");
    }
    for (size_t i = 0; i < cards.gl_pathc && status == WEFT_ERROR_SYSTEM; i++) {
        if (i > 0 && !has_connectors(cards.gl_pathv[i])) continue;
        status = open_card(self, cards.gl_pathv[i], settings);
    }
    globfree(&cards);
    return status;
}

/* Only a card's master may show anything. Before Linux 5.8 only root could ask to be that, but the
 * first to open a card is its master without asking. */
static WeftStatus take_card(const Drm *self) {
    const int file = self->base.file;
    if (self->drm.IsMaster(file) || self->drm.SetMaster(file) == 0) return WEFT_OK;
    return weft_device_fail_busy(&self->base);
}

/* Closing the card's file frees what this makes, but for the mapping. */
static bool create_buffer(Drm *self, Buffer *buffer, WeftFormat format) {
    const int file = self->base.file;
    const uint8_t bits = format == WEFT_FORMAT_RGB565 ? 16 : 32;
    struct drm_mode_create_dumb dumb = {
        .width = self->output.mode.hdisplay, .height = self->output.mode.vdisplay, .bpp = bits};
    if (self->drm.Ioctl(file, DRM_IOCTL_MODE_CREATE_DUMB, &dumb) != 0) return false;
    struct drm_mode_map_dumb map = {.handle = dumb.handle};
    if (self->drm.ModeAddFB(file, dumb.width, dumb.height, bits == 32 ? 24 : bits, bits, dumb.pitch,
                            dumb.handle, &buffer->framebuffer) != 0 ||
        self->drm.Ioctl(file, DRM_IOCTL_MODE_MAP_DUMB, &map) != 0) {
        return false;
    }
    void *data =
        mmap(NULL, (size_t)dumb.size, PROT_READ | PROT_WRITE, MAP_SHARED, file, (off_t)map.offset);
    if (data == MAP_FAILED) return false;
    buffer->data = data;
    buffer->size = (size_t)dumb.size;
    self->base.pixels = (WeftPixels){.width = (int)dumb.width,
                                     .height = (int)dumb.height,
                                     .pitch = (int)dumb.pitch,
                                     .format = format};
    return true;
}

/* False if the driver has no use for damage. No rectangles mean the whole buffer. */
static bool mark_dirty(const Drm *self, WeftDamage damage) {
    drmModeClip clips[RECT_LIST_CAPACITY];
    const int count = damage.count <= RECT_LIST_CAPACITY ? damage.count : 0;
    for (int i = 0; i < count; i++) {
        const WeftRect rect = damage.rects[i];
        clips[i] = (drmModeClip){(uint16_t)rect.x, (uint16_t)rect.y,
                                 (uint16_t)(rect.x + rect.width), (uint16_t)(rect.y + rect.height)};
    }
    return self->drm.ModeDirtyFB(self->base.file, self->buffers[self->back].framebuffer,
                                 count ? clips : NULL, (uint32_t)count) == 0;
}

static WeftStatus open_drm(Device *device, const ConsoleSettings *settings) {
    Drm *self = (Drm *)device;
    if (settings->format) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s needs WEFT_SCREEN=fbdev", FORMAT_VARIABLE);
    }
    if (load_library(&self->drm) != WEFT_OK ||
        (settings->device ? open_card(self, settings->device, settings)
                          : open_any_card(self, settings)) != WEFT_OK) {
        return weft_error_status();
    }
    if (take_card(self) != WEFT_OK) return weft_error_status();
    device->quarter_turns = self->output.quarter_turns;
    if (!create_buffer(self, &self->buffers[0], WEFT_FORMAT_XRGB8888) &&
        !create_buffer(self, &self->buffers[0], WEFT_FORMAT_RGB565)) {
        return weft_device_fail(device, "make a buffer on");
    }
    const bool copies = self->output.is_indirect && mark_dirty(self, (WeftDamage){0});
    device->double_buffered =
        !copies && create_buffer(self, &self->buffers[1], device->pixels.format);
    return WEFT_OK;
}

/* The only event that the card sends us is the end of a flip. */
static void wait_for_flip(Drm *self) {
    struct pollfd card = {.fd = self->base.file, .events = POLLIN};
    while (self->flip_is_pending) {
        const int ready = poll(&card, 1, FLIP_TIMEOUT_MS);
        struct drm_event_vblank event;
        const bool failed = ready < 0 || (ready > 0 && read(card.fd, &event, sizeof event) < 0);
        self->flip_is_pending = failed && errno == EINTR;
    }
}

static void begin(Device *device) {
    Drm *self = (Drm *)device;
    wait_for_flip(self);
    device->pixels.data = self->buffers[self->back].data;
}

static WeftStatus set_mode(Drm *self) {
    Output *output = &self->output;
    if (take_card(self) != WEFT_OK) return weft_error_status();
    self->mode_is_set =
        self->drm.ModeSetCrtc(self->base.file, output->crtc, self->buffers[self->back].framebuffer,
                              0, 0, &output->connector, 1, &output->mode) == 0;
    return self->mode_is_set ? WEFT_OK : weft_device_fail(&self->base, "set the mode of");
}

/* Setting the mode also shows a buffer where a flip cannot, as on a display that was turned off. */
static WeftStatus flip(Drm *self) {
    const uint32_t framebuffer = self->buffers[self->back].framebuffer;
    self->flip_is_pending =
        self->mode_is_set && self->drm.ModePageFlip(self->base.file, self->output.crtc, framebuffer,
                                                    DRM_MODE_PAGE_FLIP_EVENT, NULL) == 0;
    if (!self->flip_is_pending && set_mode(self) != WEFT_OK) return weft_error_status();
    self->back = 1 - self->back;
    return WEFT_OK;
}

/* Only a flip tells whether a card's memory has room for two buffers. */
static void keep_front_buffer(Drm *self) {
    Buffer *back = &self->buffers[self->back];
    self->back = 1 - self->back;
    memcpy(self->buffers[self->back].data, back->data, back->size);
    self->base.double_buffered = false;
}

static WeftStatus end(Device *device, WeftDamage damage) {
    Drm *self = (Drm *)device;
    if (device->double_buffered) {
        const bool front_is_shown = self->mode_is_set;
        const WeftStatus status = flip(self);
        if (status == WEFT_OK || !front_is_shown) return status;
        keep_front_buffer(self);
    }
    if (!self->mode_is_set) return set_mode(self);
    if (damage.count > 0) mark_dirty(self, damage);
    return WEFT_OK;
}

static void release(Device *device) {
    Drm *self = (Drm *)device;
    wait_for_flip(self);
    (void)self->drm.DropMaster(device->file);
    self->mode_is_set = false;
}

/* The kernel shows its own console again once the file is closed. */
static void close_drm(Device *device) {
    Drm *self = (Drm *)device;
    for (int i = 0; i < 2; i++) {
        if (self->buffers[i].data) munmap(self->buffers[i].data, self->buffers[i].size);
    }
}

const DeviceKind weft_drm_device = {.size = sizeof(Drm),
                                    .exists = exists,
                                    .open = open_drm,
                                    .begin = begin,
                                    .end = end,
                                    .release = release,
                                    .close = close_drm};

#elif defined(__linux__)

static bool exists(void) {
    return false;
}

static WeftStatus refuse(Device *device, const ConsoleSettings *settings) {
    (void)device, (void)settings;
    return weft_fail(WEFT_ERROR_SYSTEM, "this Weft was built without the headers of libdrm");
}

const DeviceKind weft_drm_device = {.size = sizeof(Device), .exists = exists, .open = refuse};

#endif
