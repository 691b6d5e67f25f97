/* The kernel's two ways to show pixels on a console: DRM and fbdev. */
#ifndef WEFT_SCREEN_CONSOLE_DEVICE_H
#define WEFT_SCREEN_CONSOLE_DEVICE_H

#include "src/screen/console/settings.h"

#include <weft/weft.h>

typedef struct DeviceKind DeviceKind;

/* Each kind's own struct starts with this. */
typedef struct Device {
    const DeviceKind *kind;
    char path[256];
    int file; /* or -1 */

    WeftPixels pixels;    /* the size is known after `open`, and the data after `begin` */
    int quarter_turns;    /* that make a picture upright on this panel */
    bool double_buffered; /* `begin` gives the pixels of the frame before the last */
} Device;

struct DeviceKind {
    size_t size; /* of its struct, which `open` is given zeroed but for the first fields */

    bool (*exists)(void);
    WeftStatus (*open)(Device *device, const ConsoleSettings *settings);

    /* A frame is drawn between these. The damage is in the device's pixels. */
    void (*begin)(Device *device);
    WeftStatus (*end)(Device *device, WeftDamage damage);

    /* Lets another console use the display, until the next frame. */
    void (*release)(Device *device);

    /* Optional. Frees all but the file. It is also called after an `open` that failed. */
    void (*close)(Device *device);
};

extern const DeviceKind weft_drm_device, weft_fbdev_device;

/* NULL with the error set. */
Device *weft_device_open(const DeviceKind *kind, const ConsoleSettings *settings);
void weft_device_close(Device *device);

/* For the kinds: opens the file in place of any earlier one. */
WeftStatus weft_device_open_file(Device *device, const char *path);

/* Fails with errno as the cause of being unable to do `what` with the device. */
WeftStatus weft_device_fail(const Device *device, const char *what);
WeftStatus weft_device_fail_busy(const Device *device);

/* Fails with errno as the cause of being unable to open a file in /dev. If that is a missing
 * permission, the message names the group that has it. */
WeftStatus weft_fail_to_open(const char *path);

#endif
