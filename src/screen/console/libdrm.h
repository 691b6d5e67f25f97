/* The functions of libdrm, which is loaded when a console first needs it. */
#ifndef WEFT_SCREEN_CONSOLE_LIBDRM_H
#define WEFT_SCREEN_CONSOLE_LIBDRM_H

#include "src/screen/console/device.h"

#if defined(__linux__) && __has_include(<xf86drmMode.h>) && __has_include(<drm.h>)
#define HAVE_LIBDRM

#include <xf86drm.h>
#include <xf86drmMode.h>

// clang-format off
#define LIBDRM_FUNCTIONS(X) \
    X(DropMaster) X(Ioctl) X(IsMaster) X(ModeAddFB) X(ModeDirtyFB) X(ModeFreeConnector) \
    X(ModeFreeEncoder) X(ModeFreeProperty) X(ModeFreeResources) X(ModeGetConnector) \
    X(ModeGetEncoder) X(ModeGetProperty) X(ModeGetResources) X(ModePageFlip) X(ModeSetCrtc) \
    X(SetMaster)
// clang-format on

typedef struct Libdrm {
#define DECLARE(name) __typeof__(drm##name) *(name);
    LIBDRM_FUNCTIONS(DECLARE)
#undef DECLARE
} Libdrm;

/* A connected display, and the objects of its card that drive it. */
typedef struct Output {
    uint32_t connector, crtc;
    drmModeModeInfo mode;
    int quarter_turns;
    bool is_indirect; /* it is virtual, or on SPI or USB, and so may be sent copies of a buffer */
} Output;

/* Finds the first connected display of an open card, and the mode that the settings ask for. */
WeftStatus weft_output_find(const Libdrm *drm, const Device *device,
                            const ConsoleSettings *settings, Output *output);

#endif
#endif
