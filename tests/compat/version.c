/* Succeeds if the version's numbers, its string and the library all agree. */
#include <weft/base.h>

#include <stdio.h>
#include <string.h>

#if WEFT_VERSION_MAJOR != 1 || WEFT_VERSION_MINOR < 1
#error "the version's numbers must work in #if"
#endif

int main(void) {
    char spelt[32];
    (void)snprintf(spelt, sizeof spelt, "%d.%d.%d", WEFT_VERSION_MAJOR, WEFT_VERSION_MINOR,
                   WEFT_VERSION_PATCH);
    return strcmp(spelt, WEFT_VERSION) != 0 || strcmp(spelt, weft_version()) != 0;
}
