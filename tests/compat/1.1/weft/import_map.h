/* Maps from Tiled, in TMX or JSON. Everything here belongs to the map and lasts as long as it does.
 * Text is UTF-8 and never NULL. Coordinates are those that the map is drawn in. */
#ifndef WEFT_IMPORT_MAP_H
#define WEFT_IMPORT_MAP_H

#include <weft/import_options.h>
#include <weft/tiles.h>

WEFT_BEGIN_DECLARATIONS

/* The cells of all a map's tile layers together: eight layers of 4096 by 4096. */
#define WEFT_MAX_MAP_CELLS (1 << 27)
#define WEFT_MAX_MAP_TILESETS 4096

/* In pixels from (0, 0), of its bounds and of all that it places. */
#define WEFT_MAX_MAP_REACH (1 << 24)

/* A loaded map, with its layers, objects and tilesets. */
typedef struct WeftMap WeftMap;
typedef struct WeftProperty WeftProperty;

/* Custom properties. */
typedef struct WeftProperties {
    const WeftProperty *items;
    int count;
    const struct WeftProperties *inherited; /* from a template or a tile; may be NULL */
} WeftProperties;

/* The type of a property's value. */
typedef enum WeftPropertyKind {
    WEFT_PROPERTY_TEXT,
    WEFT_PROPERTY_INT,
    WEFT_PROPERTY_FLOAT,
    WEFT_PROPERTY_BOOL,
    WEFT_PROPERTY_COLOR,
    WEFT_PROPERTY_FILE,
    WEFT_PROPERTY_OBJECT,
    WEFT_PROPERTY_CLASS,
    WEFT_PROPERTY_LIST,
} WeftPropertyKind;

/* A name and a value. */
struct WeftProperty {
    const char *name;
    WeftPropertyKind kind;
    const char *text;       /* of TEXT; of FILE, a path that is ready to open */
    double number;          /* of INT and FLOAT; 0 or 1 for BOOL; an OBJECT's id */
    WeftColor color;        /* of COLOR; 0 if it is unset */
    WeftProperties members; /* of CLASS and LIST */
};

/* The property of that name, own or else inherited, or NULL. */
WEFT_API const WeftProperty *weft_property_find(const WeftProperties *properties, const char *name);

/* Its `number` or `text`, or `fallback` if there is no such property or it has no such value. */
WEFT_API double weft_property_number(const WeftProperties *properties, const char *name,
                                     double fallback);
WEFT_API const char *weft_property_text(const WeftProperties *properties, const char *name,
                                        const char *fallback);

/* An object's shape. */
typedef enum WeftObjectKind {
    WEFT_OBJECT_RECTANGLE,
    WEFT_OBJECT_ELLIPSE,
    WEFT_OBJECT_CAPSULE,
    WEFT_OBJECT_POINT,
    WEFT_OBJECT_POLYGON,
    WEFT_OBJECT_POLYLINE,
    WEFT_OBJECT_TEXT,
    WEFT_OBJECT_TILE, /* the only kind that is drawn */
} WeftObjectKind;

/* An object with its template applied. You may change its fields from `visible` to `tile`. */
typedef struct WeftMapObject {
    int id;
    const char *name;
    const char *type; /* which Tiled also calls its class */
    WeftObjectKind kind;
    bool visible;
    float opacity;
    WeftVector position; /* in its layer */
    WeftVector size;
    float angle; /* about `position` */
    WeftTile tile;
    WeftVector alignment;     /* the part of `size` before `position`: (0, 1) for most tiles */
    bool projected;           /* `size` and `points` run along the axes of an isometric grid */
    const WeftVector *points; /* of a polygon or polyline, from `position` */
    int point_count;
    const char *text;
    WeftProperties properties;
} WeftMapObject;

/* What a tileset says about a tile. */
typedef struct WeftMapTile {
    const char *type;
    const WeftMapObject *shapes; /* for collision, from the top-left corner of its image */
    int shape_count;
    WeftProperties properties; /* it inherits its tileset's */
} WeftMapTile;

/* What a layer holds. */
typedef enum WeftLayerKind {
    WEFT_LAYER_TILES,
    WEFT_LAYER_OBJECTS,
    WEFT_LAYER_IMAGE,
    WEFT_LAYER_GROUP,
} WeftLayerKind;

/* You may change its fields from `visible` to `blend`. A group's act on all that is in it. */
typedef struct WeftMapLayer {
    int id;
    const char *name;
    const char *type;
    WeftLayerKind kind;
    const struct WeftMapLayer *group; /* that it is in, or NULL */
    bool visible;
    float opacity;
    WeftColor tint;
    WeftVector offset;
    WeftVector parallax;
    WeftBlendMode blend; /* WEFT_BLEND_ALPHA leaves the canvas's mode in force */
    WeftTileLayer *tiles;
    WeftMapObject *objects; /* in the file's order; in LDtk, also the tiles that fit no cell */
    int object_count;
    WeftSprite *image; /* NULL also if an image layer has none */
    bool repeat_x, repeat_y;
    WeftProperties properties;
} WeftMapLayer;

/* What a map says about itself. */
typedef struct WeftMapInfo {
    const char *type;
    WeftTileGrid grid;
    bool infinite;
    WeftRect cells;       /* of an infinite map, the blocks of 16 by 16 that have tiles */
    WeftRect bounds;      /* the pixels that Tiled's image export shows */
    WeftColor background; /* 0 if there is none; drawing the map does not draw it */
    WeftVector parallax_origin;
    WeftTileset *tileset; /* all the map's tilesets in one, by the ids that the file uses */
    int layer_count;      /* with groups and what is in them */
    WeftProperties properties;
} WeftMapInfo;

/* Loads a map with its tilesets, templates and images. NULL options are the defaults. Destroy the
 * map before its cache. */
WEFT_API WeftMap *weft_map_load(WeftSpriteCache *cache, const char *path,
                                const WeftImportOptions *options);
WEFT_API void weft_map_destroy(WeftMap *map);

/* NULL for a NULL map. */
WEFT_API const WeftMapInfo *weft_map_info(const WeftMap *map);

/* Layers count from the back, and a group comes before what is in it. These give the first that
 * fits, or NULL with the error set. */
WEFT_API WeftMapLayer *weft_map_layer(const WeftMap *map, int index);
WEFT_API WeftMapLayer *weft_map_find_layer(const WeftMap *map, const char *name);
WEFT_API WeftMapObject *weft_map_find_object(const WeftMap *map, const char *name);
WEFT_API WeftMapObject *weft_map_find_object_by_id(const WeftMap *map, int id);

/* Never NULL: a tile that nothing is said about, or no tile at all, has empty fields. */
WEFT_API const WeftMapTile *weft_map_tile(const WeftMap *map, WeftTile tile);

/* From an object's own coordinates, those of its `points` and of the box from (0, 0) to its `size`,
 * to its layer's. */
WEFT_API WeftTransform weft_map_object_transform(const WeftMap *map, const WeftMapObject *object);

/* How a map is drawn. Zeros are the defaults. */
typedef struct WeftMapStyle {
    double seconds;       /* for animated tiles */
    bool ignore_parallax; /* as Tiled's export does */
    int32_t depth_step;   /* as in WeftTileStyle; a tile object is in the row of its position */
    WeftScanlineOffsets scanlines; /* for tile layers */
} WeftMapStyle;

/* Draws the visible layers, or one, or those in a group. A NULL style is the default. A layer that
 * the file hid and that cannot be drawn, as for a missing image, fails the frame once it shows. */
WEFT_API void weft_draw_map(WeftCanvas *canvas, const WeftMap *map, const WeftMapStyle *style);
WEFT_API void weft_draw_map_layer(WeftCanvas *canvas, const WeftMap *map, const WeftMapLayer *layer,
                                  const WeftMapStyle *style);

WEFT_END_DECLARATIONS

#endif
