#include "src/screen/console/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *weft_console_variable(const char *name) {
    const char *text = getenv(name);
    return text && *text ? text : NULL;
}

/* Reads a number from 1 to WEFT_MAX_SIDE, and moves past it. */
static bool take_number(const char **text, int *number) {
    *number = 0;
    for (; isdigit((unsigned char)**text) && *number <= WEFT_MAX_SIDE; ++*text) {
        *number = *number * 10 + (**text - '0');
    }
    return *number >= 1 && *number <= WEFT_MAX_SIDE;
}

static bool take_one_of(const char **text, const char *characters) {
    if (!**text || !strchr(characters, **text)) return false;
    ++*text;
    return true;
}

static WeftStatus read_mode(ConsoleSettings *settings) {
    const char *text = weft_console_variable(MODE_VARIABLE);
    const char *rest = text;
    if (!text ||
        (take_number(&rest, &settings->width) && take_one_of(&rest, "xX") &&
         take_number(&rest, &settings->height) &&
         (!take_one_of(&rest, "@") || take_number(&rest, &settings->refresh_rate)) && !*rest)) {
        return WEFT_OK;
    }
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s is \"%s\"; write it as 1280x720 or 1280x720@60",
                     MODE_VARIABLE, text);
}

static WeftStatus read_rotation(ConsoleSettings *settings) {
    static const char *const degrees[] = {"0", "90", "180", "270"};
    const char *text = weft_console_variable(ROTATION_VARIABLE);
    if (!text) return WEFT_OK;
    settings->has_rotation = true;
    for (settings->quarter_turns = 0; settings->quarter_turns < 4; settings->quarter_turns++) {
        if (strcmp(text, degrees[settings->quarter_turns]) == 0) return WEFT_OK;
    }
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s is \"%s\"; choose from 0, 90, 180, 270",
                     ROTATION_VARIABLE, text);
}

static WeftStatus read_format(ConsoleSettings *settings) {
    static const NamedFormat formats[] = {{"rgb565-swapped", WEFT_FORMAT_RGB565_SWAPPED, 16},
                                          {"grey8", WEFT_FORMAT_GREY8, 8},
                                          {"mono1", WEFT_FORMAT_MONO1, 1},
                                          {"mono1-low-first", WEFT_FORMAT_MONO1_LOW_FIRST, 1}};
    const char *text = weft_console_variable(FORMAT_VARIABLE);
    if (!text) return WEFT_OK;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (strcmp(text, formats[i].name) == 0) settings->format = &formats[i];
    }
    if (settings->format) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT,
                     "%s is \"%s\"; choose from rgb565-swapped, grey8, mono1, mono1-low-first",
                     FORMAT_VARIABLE, text);
}

WeftStatus weft_console_settings_read(ConsoleSettings *settings) {
    *settings = (ConsoleSettings){.device = weft_console_variable(DEVICE_VARIABLE)};
    WeftStatus status = read_mode(settings);
    if (status == WEFT_OK) status = read_rotation(settings);
    return status == WEFT_OK ? read_format(settings) : status;
}
