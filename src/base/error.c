#include "src/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[ERROR_CAPACITY];
static _Thread_local WeftStatus last_status;

const char *weft_version(void) {
    return WEFT_VERSION;
}

const char *weft_error(void) {
    return message;
}

WeftStatus weft_error_status(void) {
    return last_status;
}

WeftStatus weft_fail(WeftStatus status, const char *format, ...) {
    /* Formatted aside, since an argument may be the message itself. */
    char text[ERROR_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    if (format) (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, sizeof message);
    last_status = status;
    return status;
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
