/* A blitter with no functions, which leaves every draw to the built-in one. */
#include <weft/blitter.h>

WEFT_API const WeftBlitter weft_plugin = {.version = WEFT_BLITTER_VERSION, .name = "empty"};
