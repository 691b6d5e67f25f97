/* A fixed set of frames, whose hashes hold the pixels from release to release. The code uses only
 * the public API, and what came after 1.0 only within `#if WEFT_VERSION_MINOR >= 1` or the like, so
 * that `record` can build it against any release. Editing a frame or the art changes hashes: add a
 * frame instead. Sums of products here are exact, so that fused multiply-add changes nothing. */
#ifndef WEFT_TESTS_FRAMES_H
#define WEFT_TESTS_FRAMES_H

#include <weft/weft.h>

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof *(array)))

#define OUTLINE_FONT_PATH "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

enum {
    FRAME_WIDTH = 203,
    FRAME_HEIGHT = 139,
    LARGE_WIDTH = 701, /* enough work for several threads */
    LARGE_HEIGHT = 397,
    SMALL_SPRITES = 6
};

typedef struct Art {
    WeftSprite *ball;    /* opaque inside, a soft rim, transparent corners, and an anchor */
    WeftSprite *brick;   /* opaque */
    WeftSprite *noise;   /* any alpha */
    WeftSprite *indexed; /* with a transparent index */
    WeftSprite *atlas;   /* 96 by 64, in cells of 16; the top row is opaque */
    WeftSprite *picture; /* 120 by 80, opaque */
    WeftSprite *diamond; /* 32 by 16 */
    WeftSprite *hexagon; /* 24 by 24 */

    /* The first four, a rectangle of the atlas, and a turned and trimmed frame of it. */
    WeftSprite *small[SMALL_SPRITES];
    WeftPalette palette;
} Art;

Art make_art(WeftSpriteCache *cache);

/* Fills `rgba` with the pixels of the atlas, or of a picture of another size in its pattern. */
void paint_atlas(uint8_t *rgba, int width, int height);

/* What a frame is drawn with. All of it lasts through the frame's steps. */
typedef struct Context {
    WeftCanvas *canvas;
    WeftCanvasOptions options;
    WeftSpriteCache *cache;
    Art art;
    int step;
    WeftVector drift; /* of this step; the canvas's transform starts with it */
    float number;     /* from the setting that has no `apply` */
    uint64_t hash;

    /* For a frame to make at its first step. They are destroyed after its last. */
    WeftCanvas *second;
    WeftSprite *sprite;
    WeftFont *font;
    uint32_t *memory; /* of LARGE_WIDTH by LARGE_HEIGHT pixels; there from the start, and zeroed */
} Context;

/* Adds pixels other than the canvas's to the frame's hash. */
void hash_pixels(Context *context, const WeftPixels *pixels);

/* Fails the frame unless `ok`. */
void require(const Context *context, bool ok);

/* One choice on an axis. An axis is an array that ends with a NULL name. */
typedef struct Setting {
    const char *name;
    float number;
    void (*apply)(Context *context, float number); /* called before the frame is drawn */
} Setting;

/* A frame for each combination of the settings, named "name/first/second". */
typedef struct Family {
    const char *name;
    void (*draw)(Context *context);
    const Setting *first, *second; /* either may be NULL */
    bool large;
    bool no_clear; /* each step draws over the last, so damage is not tracked */
    bool needs_font;
} Family;

/* Each ends with a NULL name. */
extern const Family sprite_families[], triangle_families[], shape_families[], state_families[],
    text_families[], tile_families[], target_families[], look_families[], paint_families[],
    path_families[];

/* `two_filters` leaves out WEFT_FILTER_LEVELS, for frames that shrink nothing. */
extern const Setting filters[], two_filters[], blends[], effects[];

/* Subjects that several families draw. */
void draw_sprites(Context *context);
void draw_mixture(Context *context);

/* The corner of a cell in rows of that many cells of that side. */
WeftVector cell_corner(int index, int columns, float side);

typedef struct Frame {
    char name[80];
    const Family *family;
    const Setting *first, *second;
} Frame;

/* False past the last. */
bool find_frame(int index, Frame *frame);

/* A column of hashes.txt. */
typedef enum Column {
    COLUMN_XRGB,
    COLUMN_ARGB,
    COLUMN_PALETTE, /* `palette-remap` on XRGB8888 */
    COLUMN_COUNT
} Column;

/* How a frame is drawn. Only the column may change its hash. */
typedef struct Run {
    Column column;
    const char *blitter; /* not for COLUMN_PALETTE */
    int threads;
    bool track_damage;
    size_t budget;
    const char *folder; /* if not NULL, each step is saved there as COLUMN-STEP.png */
} Run;

/* Draws the frame for several steps, first still and then moving, and hashes them all. */
WeftStatus hash_frame(const Frame *frame, const Run *run, uint64_t *hash);

#endif
