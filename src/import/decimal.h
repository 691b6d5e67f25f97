/* Numbers in text, read the same in every locale. */
#ifndef WEFT_IMPORT_DECIMAL_H
#define WEFT_IMPORT_DECIMAL_H

/* The first character from `text` on that is not a space, tab or line end. */
const char *weft_skip_spaces(const char *text);

/* Reads a number such as "12", "-.5" or "1.5e+3", with any spaces around it. Returns what follows,
 * or NULL if `text` does not start with a finite number. */
const char *weft_read_decimal(const char *text, double *value);

#endif
