#include "src/base/error.h"

#include "src/base/printable.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    FORMAT_CAPACITY = 6 * 1024 /* the longest path, and a message about it */
};

static _Thread_local char message[ERROR_CAPACITY];
static _Thread_local WeftStatus last_status;
static _Thread_local char failed_lookup[ERROR_CAPACITY / 2];

const char *weft_version(void) {
    return WEFT_VERSION;
}

const char *weft_error(void) {
    return message;
}

WeftStatus weft_error_status(void) {
    return last_status;
}

/* A message that is too long loses its middle, since the cause comes after the names. */
static void set_message(const char *text) {
    static const char gap[] = "...";
    if (!*weft_copy_printable(message, sizeof message, text)) return;
    const char *rest = weft_copy_printable(message, sizeof message / 2, text);
    char *end = message + strlen(message);
    memcpy(end, gap, sizeof gap);
    end += strlen(gap);
    const size_t room = sizeof message - (size_t)(end - message);
    if (strlen(rest) >= room) rest += strlen(rest) - (room - 1);
    while ((*rest & 0xc0) == 0x80 || *weft_copy_printable(end, room, rest)) rest++;
}

WeftStatus weft_fail(WeftStatus status, const char *format, ...) {
    /* Formatted aside, since an argument may be the message itself. */
    char text[FORMAT_CAPACITY];
    text[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    if (format) (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    set_message(text);
    last_status = status;
    if (status != WEFT_ERROR_ARGUMENT) failed_lookup[0] = '\0';
    return status;
}

void weft_fail_lookup(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    failed_lookup[0] = '\0';
    if (format) (void)vsnprintf(failed_lookup, sizeof failed_lookup, format, arguments);
    va_end(arguments);
    weft_fail(WEFT_ERROR_ARGUMENT, "%s", failed_lookup);
}

void weft_fail_missing(const char *call, const char *argument) {
    weft_fail(WEFT_ERROR_ARGUMENT, "%s: %s is NULL%s%s", call ? call : "", argument ? argument : "",
              *failed_lookup ? ", after a failed lookup: " : "", failed_lookup);
}

WeftStatus weft_fail_in(const char *place) {
    return weft_fail(last_status, "%s: %s", place, message);
}

WeftStatus weft_check_size(const char *place, int width, int height) {
    if (width < 1 || height < 1) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a size of %dx%d has no pixels", place, width,
                         height);
    }
    if (width > WEFT_MAX_SIDE || height > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_LIMIT, "%s: %dx%d is over the limit of %d pixels a side", place,
                         width, height, WEFT_MAX_SIDE);
    }
    return WEFT_OK;
}
