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
    WeftMap *map;
    WeftFont *font;
    Recording *recording;
} Asset;

/* Reads every file through input_read, and says what is wrong if it fails. Either way the asset is
 * for asset_close. */
ExitCode asset_open(const char *path, Asset *asset);
void asset_close(Asset *asset);

#endif
