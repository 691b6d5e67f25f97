/* A file of any kind that `weft render` and `weft info` take. */
#ifndef WEFT_CLI_ART_H
#define WEFT_CLI_ART_H

#include "src/cli/command.h"

#include <weft/import.h>

/* Only the member for its kind is filled in. */
typedef struct Art {
    WeftSpriteCache *cache;
    WeftFileKind kind;
    WeftSprite *sprite;
    WeftPalette palette; /* also of an indexed image */
    WeftSheet *sheet;
    WeftMap *map;
    WeftFont *font;
} Art;

/* Says what is wrong if it fails. Either way the art is for close_art. */
ExitCode open_art(const char *path, Art *art);
void close_art(Art *art);

#endif
