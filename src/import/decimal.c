#include "src/import/decimal.h"

#include <float.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

const char *weft_skip_spaces(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') text++;
    return text;
}

static const char *skip_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static bool at_digit(const char *text) {
    return *text >= '0' && *text <= '9';
}

/* digits * 10^exponent. With no decimal point in its text, strtod ignores the locale. */
static double scale(uint64_t digits, long exponent) {
    if (exponent == 0) return (double)digits;
    char text[48];
    (void)snprintf(text, sizeof text, "%" PRIu64 "e%ld", digits, exponent);
    return strtod(text, NULL);
}

const char *weft_read_decimal(const char *text, double *value) {
    text = weft_skip_spaces(text);
    const bool negative = *text == '-';
    text = skip_sign(text);
    if (!at_digit(text + (*text == '.'))) return NULL;

    uint64_t digits = 0;
    long exponent = 0;
    for (bool fraction = false; at_digit(text) || (*text == '.' && !fraction); text++) {
        if (*text == '.') {
            fraction = true;
        } else if (digits < UINT64_MAX / 10) {
            digits = digits * 10 + (uint64_t)(*text - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    if ((*text == 'e' || *text == 'E') && at_digit(skip_sign(text + 1))) {
        char *end = NULL;
        const long written = strtol(text + 1, &end, 10);
        if (written < -9999 || written > 9999) return NULL;
        exponent += written;
        text = end;
    }
    const double size = scale(digits, exponent);
    *value = negative ? -size : size;
    return size <= DBL_MAX ? weft_skip_spaces(text) : NULL;
}
