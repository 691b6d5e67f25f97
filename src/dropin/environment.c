#include "src/dropin/environment.h"

#include <stdlib.h>

WeftStatus environment_number(const char *variable, int most, int *number) {
    const char *text = getenv(variable);
    if (!text || !*text) return WEFT_OK;
    char *end = NULL;
    const long value = strtol(text, &end, 10);
    if (*end || value < 0 || value > most) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s must be a whole number from 0 to %d, not \"%s\"",
                         variable, most, text);
    }
    *number = (int)value;
    return WEFT_OK;
}
