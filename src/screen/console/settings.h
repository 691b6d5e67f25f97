/* The variables that choose a console's device, mode, rotation and format. */
#ifndef WEFT_SCREEN_CONSOLE_SETTINGS_H
#define WEFT_SCREEN_CONSOLE_SETTINGS_H

#include <weft/pixels.h>

#define DEVICE_VARIABLE "WEFT_SCREEN_DEVICE"
#define MODE_VARIABLE "WEFT_SCREEN_MODE"
#define ROTATION_VARIABLE "WEFT_SCREEN_ROTATION"
#define FORMAT_VARIABLE "WEFT_SCREEN_FORMAT"

typedef struct NamedFormat {
    const char *name;
    WeftFormat format;
    int bits;
} NamedFormat;

/* What is unset is 0 or NULL. */
typedef struct ConsoleSettings {
    const char *device;
    int width, height, refresh_rate;
    bool has_rotation;
    int quarter_turns; /* clockwise */
    const NamedFormat *format;
} ConsoleSettings;

WeftStatus weft_console_settings_read(ConsoleSettings *settings);

/* A variable's value, or NULL if it is unset or empty. */
const char *weft_console_variable(const char *name);

#endif
