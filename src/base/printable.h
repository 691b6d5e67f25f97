/* Text from users and files, made safe to show as one line of a terminal or a log. */
#ifndef WEFT_BASE_PRINTABLE_H
#define WEFT_BASE_PRINTABLE_H

#include <weft/base.h>

enum {
    PRINTABLE_CHARACTER_BYTES = sizeof "\\u202e"
};

/* Writes the first character of some text, which is not empty, as a string, and returns the rest. A
 * control character or a byte that is not UTF-8 becomes \xNN. A C1 control, a line separator or a
 * character that reverses the direction of text becomes \uNNNN. */
const char *weft_next_printable(const char *text, char character[PRINTABLE_CHARACTER_BYTES]);

/* Writes as many such characters as fit with a terminator, and returns the rest. Text that has been
 * through it once passes unchanged. */
const char *weft_copy_printable(char *target, size_t capacity, const char *text);

#endif
