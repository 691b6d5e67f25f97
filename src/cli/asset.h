/* A file of any kind that `weft render` and `weft info` take. */
#ifndef WEFT_CLI_ASSET_H
#define WEFT_CLI_ASSET_H

#include "src/cli/command.h"
#include "src/recording/recording.h"

#include <weft/import.h>

typedef enum AssetKind {
    ASSET_IMAGE,
    ASSET_PALETTE,
    ASSET_SHEET,
    ASSET_MAP,
    ASSET_WORLD,
    ASSET_BITMAP_FONT,
    ASSET_OUTLINE_FONT,
    ASSET_RECORDING,
} AssetKind;

/* Only the member for its kind is filled in. */
typedef struct Asset {
    WeftSpriteCache *cache;
    AssetKind kind;
    WeftSprite *sprite;
    WeftPalette palette; /* also of an indexed image */
    WeftSheet *sheet;
    WeftAseprite *aseprite; /* with its sheet */
    WeftWorld *world;       /* also of a Tiled map */
    WeftMap *map;           /* belongs to `world`, if there is one */
    WeftFont *font;
    Recording *recording;
} Asset;

/* Which part of a file to take. Zero is all of it. */
typedef struct AssetChoice {
    const char *layer; /* of an .aseprite file */
    const char *level; /* of a world */
    bool still;        /* a GIF is an image: its first frame */
} AssetChoice;

/* Reads every file through input_read, and says what is wrong if it fails. Either way the asset is
 * for asset_close. */
ExitCode asset_open(const char *path, AssetChoice choice, Asset *asset);
void asset_close(Asset *asset);

#endif
