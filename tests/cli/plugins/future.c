/* A blitter for an interface that this Weft does not know. */
#include <weft/blitter.h>

WEFT_API const WeftBlitter weft_plugin = {.version = WEFT_BLITTER_VERSION + 1, .name = "future"};
