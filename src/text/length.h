/* The fixed-point lengths in which text is laid out. */
#ifndef WEFT_TEXT_LENGTH_H
#define WEFT_TEXT_LENGTH_H

#include "src/base/real.h"
#include "src/text/font.h"

/* In 65536ths of a draw coordinate. */
typedef int64_t Length;

enum {
    LENGTH_ONE = 1 << 16,
    /* A measured width, once it is a float, must still hold its text. */
    FIT_TOLERANCE = LENGTH_ONE / 64,
    /* Below this size, draw coordinates are likely tiles or metres, and rounding to them would ruin
     * the text. */
    SMALLEST_ROUNDED_SIZE = 4 * LENGTH_ONE,
};

/* No step of the pen is longer, so that no string that fits in memory overflows a Length. */
#define LONGEST_STEP ((Length)WEFT_MAX_TEXT_SIZE * 4 * LENGTH_ONE)

static inline Length to_length(float value) {
    const double limit = FAR_AWAY;
    const double raised = value < -limit ? -limit : value;
    return weft_floor((raised > limit ? limit : raised) * LENGTH_ONE + 0.5);
}

static inline Length to_step(float value) {
    return weft_clamp(to_length(value), -LONGEST_STEP, LONGEST_STEP);
}

static inline float to_float(Length length) {
    return (float)length / LENGTH_ONE;
}

static inline Length round_length(Length length) {
    return (length + LENGTH_ONE / 2) & -(Length)LENGTH_ONE;
}

/* Lines start on whole pixels, so that they are evenly spaced and all look alike. */
static inline Length round_for_line(Length length, Length size) {
    return size < SMALLEST_ROUNDED_SIZE ? length : round_length(length);
}

static inline Length scale_units(const WeftFont *font, int units, Length size) {
    return weft_clamp(units * size / font->units_per_em, -LONGEST_STEP, LONGEST_STEP);
}

static inline Length line_metric(const WeftTextStyle *style, int units) {
    const Length size = to_length(style->size);
    return round_for_line(scale_units(style->font, units, size), size);
}

/* Where a line of that width starts, by the style's alignment. */
static inline Length line_indent(const WeftTextStyle *style, Length width) {
    if (style->align == WEFT_ALIGN_LEFT) return 0;
    const Length room = to_length(style->width) - width;
    return round_for_line(style->align == WEFT_ALIGN_CENTER ? room / 2 : room,
                          to_length(style->size));
}

#endif
