/* A user's blitter in a shared library. */
#ifndef WEFT_CLI_PLUGIN_H
#define WEFT_CLI_PLUGIN_H

#include <weft/blitter.h>

/* Loads it until the program ends; NULL with the error set if that fails. */
const WeftBlitter *plugin_load(const char *path);

#endif
