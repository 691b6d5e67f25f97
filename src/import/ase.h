/* An .aseprite file as it is kept, and the parts that read and draw it. */
#ifndef WEFT_IMPORT_ASE_H
#define WEFT_IMPORT_ASE_H

#include "src/import/ase_blend.h"
#include "src/import/pool.h"

#include <weft/import_aseprite.h>

/* Each is its number of bytes in a pixel. */
typedef enum AseDepth {
    ASE_INDEXED = 1,
    ASE_GREY = 2,
    ASE_RGBA = 4,
} AseDepth;

/* Pixels or tiles, where they lie in the file. */
typedef struct AseBitmap {
    int width, height;
    WeftBytes bytes;
    bool compressed;
} AseBitmap;

typedef struct AseTileset {
    int tile_count, tile_width, tile_height;
    bool zero_is_empty;
    AseBitmap bitmap; /* a column of tiles; it has no bytes if they are in another file */
} AseTileset;

typedef struct AseLayer {
    WeftAsepriteLayer about;
    int level; /* the number of groups that it is in */
    int end;   /* the index of the first later layer that is not in this one */
    AseBlend blend;
    bool background, reference;
    uint32_t tileset_id;
} AseLayer;

/* The bits of a tile in a cel. */
typedef struct AseTileMasks {
    uint32_t id, flip_x, flip_y, flip_diagonal;
} AseTileMasks;

typedef struct AseCel {
    WeftPoint at;
    int opacity, z_index;
    AseBitmap bitmap;
    bool tiled;
    AseTileMasks masks;
    const WeftUserData *data; /* or NULL */
} AseCel;

typedef struct AseFrame {
    int duration;
    const WeftPalette *palette;
    const AseCel **cels; /* by layer; NULL where there is none */
} AseFrame;

typedef struct AseTag {
    int first;
    WeftAnimation animation; /* without its frames */
} AseTag;

/* An array that grows. */
typedef struct AseList {
    void *items;
    int count, capacity;
} AseList;

struct WeftAseprite {
    WeftAsepriteInfo info;
    const char *path;
    WeftBytes bytes; /* borrowed, unless `owns_bytes` */
    bool owns_bytes;
    AseDepth depth;
    uint8_t transparent_index;
    bool groups_blend;   /* a group is drawn alone, and then blended as one layer */
    WeftPalette palette; /* the first frame's, with its transparent entry */
    AseLayer *layers;
    AseFrame *frames;
    AseList tilesets;  /* of AseTileset, by id; an id that is not used has no size */
    AseList tags;      /* of AseTag */
    AseList slices;    /* of WeftSlice */
    AseList user_data; /* of pointers to WeftUserData */
    Pool pool;
};

/* Reads little-endian values. Past the end they are zero, and `cut_short` is set. */
typedef struct AseCursor {
    uint8_t *at;
    size_t left;
    bool cut_short;
} AseCursor;

/* The next `size` bytes as a cursor of their own, which is empty if they are not all there. */
static inline AseCursor ase_take(AseCursor *cursor, size_t size) {
    if (size > cursor->left) {
        *cursor = (AseCursor){cursor->at, 0, true};
        return *cursor;
    }
    const AseCursor part = {cursor->at, size, false};
    cursor->at += size;
    cursor->left -= size;
    return part;
}

static inline uint64_t ase_unsigned(AseCursor *cursor, size_t size) {
    const AseCursor part = ase_take(cursor, size);
    uint64_t value = 0;
    for (size_t i = part.left; i > 0; i--) value = value << 8 | part.at[i - 1];
    return value;
}

static inline uint8_t ase_u8(AseCursor *cursor) {
    return (uint8_t)ase_unsigned(cursor, 1);
}

static inline uint16_t ase_u16(AseCursor *cursor) {
    return (uint16_t)ase_unsigned(cursor, 2);
}

static inline uint32_t ase_u32(AseCursor *cursor) {
    return (uint32_t)ase_unsigned(cursor, 4);
}

/* The bytes R, G, B and A. */
static inline WeftColor ase_color(AseCursor *cursor) {
    const uint32_t bytes = ase_u32(cursor);
    return (bytes & 0xff00ff00) | (bytes & 0xff) << 16 | (bytes >> 16 & 0xff);
}

/* The state of a parse. Its first failure sticks, with this thread's error set. */
typedef struct AseParser {
    WeftAseprite *file;
    WeftStatus status;
    bool layers_have_opacity;
    int frame;
    int layer_count;      /* read so far */
    WeftPalette *palette; /* the frame's own, once it has changed a colour */
    bool has_new_palette; /* so chunks of the old kinds are only for old readers */
    size_t values;        /* properties so far */

    /* Who the next chunk of user data is for. */
    bool expects_data;
    WeftUserData owner;
    int first_owned; /* the tag, or the first key of the slice */
    AseCel *cel;
} AseParser;

/* Keeps a status, unless the parse has failed. Returns whether it goes on. */
bool weft_ase_check(AseParser *parser, WeftStatus status);

/* Zeroed memory that the file keeps, or NULL with the parse failed. */
void *weft_ase_take(AseParser *parser, size_t count, size_t size);
void *weft_ase_append(AseParser *parser, AseList *list, size_t size);

/* A string with its length before it, or "". The file keeps it. */
const char *weft_ase_text(AseParser *parser, AseCursor *cursor);

/* Reads a chunk, if it is of a type that matters. */
void weft_ase_read_chunk(AseParser *parser, int type, AseCursor *chunk);

void weft_ase_expect_data(AseParser *parser, WeftUserDataOwner owner, const char *name, int number);
void weft_ase_read_user_data(AseParser *parser, AseCursor *chunk);

/* Lists the user data of a cel again, for the frame that links to it. */
void weft_ase_link_user_data(AseParser *parser, const AseCel *cel);

enum {
    ASE_LAYER_CHUNK = 0x2004,
    ASE_ALL_LAYERS = -1,
};

bool weft_ase_has_signature(WeftBytes bytes);

/* A file that borrows `bytes`, or NULL with the error set. The error does not name the path. */
WeftAseprite *weft_ase_parse(WeftBytes bytes, const char *path);

/* The tileset of that id, or NULL. */
const AseTileset *weft_ase_find_tileset(const WeftAseprite *file, uint32_t id);

/* A frame's palette for one layer or all. The transparent index is clear unless the background
 * layer shows. */
WeftPalette weft_ase_palette(const WeftAseprite *file, int frame, int layer);

/* Takes each frame in turn. It may keep the image's arrays, if it zeroes the image. */
typedef struct AseFrameSink {
    WeftStatus (*take)(void *user, int frame, WeftImage *image);
    void *user;
} AseFrameSink;

/* Draws the first `count` frames of one layer or all. */
WeftStatus weft_ase_draw_frames(const WeftAseprite *file, int layer, int count, AseFrameSink sink);

/* The first frame of a file's bytes, as weft_image_from_memory would give it. */
WeftStatus weft_ase_decode_image(WeftBytes bytes, WeftImage *image);

#endif
