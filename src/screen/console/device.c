#define _POSIX_C_SOURCE 200809L
#include "src/screen/console/device.h"

#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

WeftStatus weft_fail_to_open(const char *path) {
    if (errno != EACCES) {
        return weft_fail(WEFT_ERROR_SYSTEM, "cannot open %s: %s", path, strerror(errno));
    }
    struct stat status;
    struct group entry;
    struct group *group = NULL;
    char strings[4096];
    if (stat(path, &status) == 0 && status.st_gid != 0 && (status.st_mode & S_IRGRP)) {
        (void)getgrgid_r(status.st_gid, &entry, strings, sizeof strings, &group);
    }
    if (!group) return weft_fail(WEFT_ERROR_SYSTEM, "no permission to open %s", path);
    return weft_fail(WEFT_ERROR_SYSTEM, "no permission to open %s: join the group \"%s\"", path,
                     group->gr_name);
}

WeftStatus weft_device_open_file(Device *device, const char *path) {
    if (device->file >= 0) close(device->file);
    (void)snprintf(device->path, sizeof device->path, "%s", path);
    device->file = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
    return device->file >= 0 ? WEFT_OK : weft_fail_to_open(path);
}

WeftStatus weft_device_fail(const Device *device, const char *what) {
    return weft_fail(WEFT_ERROR_SYSTEM, "cannot %s %s: %s", what, device->path, strerror(errno));
}

WeftStatus weft_device_fail_busy(const Device *device) {
    return weft_fail(WEFT_ERROR_SYSTEM, "%s is busy: a desktop or another window is using it",
                     device->path);
}

Device *weft_device_open(const DeviceKind *kind, const ConsoleSettings *settings) {
    Device *device = weft_allocate(1, kind->size);
    if (!device) return NULL;
    *device = (Device){.kind = kind, .file = -1};
    if (kind->open(device, settings) == WEFT_OK) return device;
    weft_device_close(device);
    return NULL;
}

void weft_device_close(Device *device) {
    if (!device) return;
    if (device->kind->close) device->kind->close(device);
    if (device->file >= 0) close(device->file);
    weft_free(device);
}
#endif
