/* Aseprite's own files, .aseprite and .ase. weft_sheet_load reads them too; these calls are for
 * choosing layers, and for the palette and the user data. Text is never NULL. */
#ifndef WEFT_IMPORT_ASEPRITE_FILE_H
#define WEFT_IMPORT_ASEPRITE_FILE_H

#include <weft/import_map.h>
#include <weft/import_sheet.h>

WEFT_BEGIN_DECLARATIONS

/* The most layers times frames in a file. */
#define WEFT_MAX_ASEPRITE_CELS (1 << 22)

/* The most pixels in all its cels and tilesets, and in groups that blend as one. */
#define WEFT_MAX_ASEPRITE_PIXELS (1 << 30)

/* A loaded .aseprite file, from which sheets are made. */
typedef struct WeftAseprite WeftAseprite;

/* Only Weft makes one, so it may gain fields. */
typedef struct WeftAsepriteInfo {
    int width, height;
    int frame_count;
    int layer_count;            /* with groups and what is in them */
    const WeftPalette *palette; /* of the first frame of an indexed file; otherwise NULL */
} WeftAsepriteInfo;

/* Only Weft makes one. You may change `visible` and `opacity` before you make a sheet. */
typedef struct WeftAsepriteLayer {
    const char *name;
    WeftLayerKind kind;                    /* IMAGE, TILES or GROUP */
    const struct WeftAsepriteLayer *group; /* that it is in, or NULL */
    bool visible;
    uint8_t opacity;
    const char *blend; /* the mode's name, as a JSON export spells it */
} WeftAsepriteLayer;

/* What a piece of user data is attached to. */
typedef enum WeftUserDataOwner {
    WEFT_USER_DATA_SPRITE,
    WEFT_USER_DATA_LAYER,
    WEFT_USER_DATA_CEL,
    WEFT_USER_DATA_TAG,
    WEFT_USER_DATA_SLICE,
    WEFT_USER_DATA_TILESET,
    WEFT_USER_DATA_TILE,
} WeftUserDataOwner;

/* Only Weft makes one. */
typedef struct WeftUserData {
    WeftUserDataOwner owner;
    const char *name; /* the owner's, or that of a cel's layer or a tile's tileset */
    int number;       /* a cel's frame or a tile's index; otherwise 0 */
    const char *text;
    WeftColor color; /* 0 if it has none */
    WeftProperties properties;
} WeftUserData;

/* Reads a file, and leaves its pixels compressed. NULL options are the defaults. Everything that
 * the next calls return lasts until it is destroyed, except for sheets. */
WEFT_API WeftAseprite *weft_aseprite_load(const char *path, const WeftImportOptions *options);
WEFT_API void weft_aseprite_destroy(WeftAseprite *file);

/* NULL for a NULL file. */
WEFT_API const WeftAsepriteInfo *weft_aseprite_info(const WeftAseprite *file);

/* Layers count from the back, and a group comes before what is in it. A name may follow those of
 * its groups, as in "Head/Hat". These give the first that fits, or NULL with the error set. */
WEFT_API WeftAsepriteLayer *weft_aseprite_layer(const WeftAseprite *file, int index);
WEFT_API WeftAsepriteLayer *weft_aseprite_find_layer(const WeftAseprite *file, const char *name);

/* The frames, tags and slices, for weft_sheet_destroy. The frames show the visible layers or, if
 * `layer` is not NULL, only the layer or group of that name, even if it is hidden. */
WEFT_API WeftSheet *weft_aseprite_sheet(WeftSpriteCache *cache, const WeftAseprite *file,
                                        const char *layer);

/* The user data that is not empty, in the file's order; NULL past the last. */
WEFT_API const WeftUserData *weft_aseprite_user_data(const WeftAseprite *file, int index);

/* That of one owner; the sprite's name is "". Never NULL: an owner with none gives empty fields. */
WEFT_API const WeftUserData *weft_aseprite_find_user_data(const WeftAseprite *file,
                                                          WeftUserDataOwner owner, const char *name,
                                                          int number);

WEFT_END_DECLARATIONS

#endif
