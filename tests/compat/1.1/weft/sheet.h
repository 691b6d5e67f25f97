/* Sheets of frames, and animations. A sheet is cut on a grid, imported (see import_sheet.h) or
 * filled in by you. Destroy it before the cache of its sprites. */
#ifndef WEFT_SHEET_H
#define WEFT_SHEET_H

#include <weft/draw.h>

WEFT_BEGIN_DECLARATIONS

/* The most frames in a sheet, and in all of its animations together. */
#define WEFT_MAX_SHEET_FRAMES (1 << 20)

/* The milliseconds of a frame whose grid or file gives none. */
#define WEFT_FRAME_DURATION 100

/* One picture of a sheet or of an animation. */
typedef struct WeftFrame {
    WeftSprite *sprite;
    int duration;     /* milliseconds; an animation passes over a frame of 0 */
    int index;        /* in its sheet, which sets it; animations only carry it */
    const char *name; /* never NULL in a sheet */
} WeftFrame;

/* The order in which an animation plays its frames. */
typedef enum WeftDirection {
    WEFT_DIRECTION_FORWARD,          /* 0 1 2 0 1 2 */
    WEFT_DIRECTION_REVERSE,          /* 2 1 0 2 1 0 */
    WEFT_DIRECTION_PING_PONG,        /* 0 1 2 1 0 1 */
    WEFT_DIRECTION_PING_PONG_REVERSE /* 2 1 0 1 2 1 */
} WeftDirection;

/* A plain value with no clock of its own, so any number of actors can share it. */
typedef struct WeftAnimation {
    const WeftFrame *frames;
    int count;
    WeftDirection direction;
    int repeat;       /* passes before it stops; there and back are two. 0 means no end */
    const char *name; /* never NULL in a sheet */
} WeftAnimation;

/* The frame to show `seconds` after the start. The first one holds before the start, and the last
 * one after the end. NULL, with the error set, if the animation is NULL or has no frames. */
WEFT_API const WeftFrame *weft_animation_frame(const WeftAnimation *animation, double seconds);

/* That frame's sprite, or NULL. */
WEFT_API WeftSprite *weft_animation_sprite(const WeftAnimation *animation, double seconds);

/* The seconds until it ends or, if it has no end, until it starts over. 0 if it has no frames. */
WEFT_API double weft_animation_length(const WeftAnimation *animation);

/* Cells of one size, numbered row by row. Only whole cells count. */
typedef struct WeftGrid {
    int width, height; /* of a cell */
    int margin;        /* above and left of the first cell */
    int spacing;       /* between cells */
} WeftGrid;

/* Where a cell lies in an atlas; all zero if the atlas has no such cell. */
WEFT_API WeftRect weft_grid_cell(WeftGrid grid, const WeftSprite *atlas, int index);

/* A named rectangle on a sheet's frames: a hit box, a socket, a panel. */
typedef struct WeftSlice {
    const char *name;    /* never NULL in a sheet; a slice that moves has several of one name */
    int first_frame;     /* it holds from this frame on, until another of its name takes over */
    WeftRect bounds;     /* in the frame; empty while the slice is hidden */
    WeftBorders borders; /* around its 9-patch centre; all 0 if it has none */
    WeftPoint pivot;     /* from the corner of `bounds` */
    const char *text;    /* the artist's note on it; never NULL in a sheet */
} WeftSlice;

/* Frames, and the animations and slices that refer to them. */
typedef struct WeftSheet WeftSheet;

/* A sheet with no frames. */
WEFT_API WeftSheet *weft_sheet_create(void);

/* A frame for each cell of an atlas. The atlas stays yours, and may be destroyed at once. */
WEFT_API WeftSheet *weft_sheet_from_grid(WeftSprite *atlas, WeftGrid grid);

/* The same from an image file. Unless `key` is 0, pixels of its RGB become transparent. */
WEFT_API WeftSheet *weft_sheet_load_grid(WeftSpriteCache *cache, const char *path, WeftGrid grid,
                                         WeftColor key);

/* Destroys the sheet with the sprites of its frames. */
WEFT_API void weft_sheet_destroy(WeftSheet *sheet);

/* Appends a copy of a frame and its name. On success the sheet owns the sprite, which must be in no
 * other of its frames. */
WEFT_API WeftStatus weft_sheet_add_frame(WeftSheet *sheet, const WeftFrame *frame);

/* Appends a copy of an animation, its name and its array of frames. What those frames point to must
 * last as long as the sheet, as it does for copies of the sheet's own. */
WEFT_API WeftStatus weft_sheet_add_animation(WeftSheet *sheet, const WeftAnimation *animation);

/* Appends a copy of a slice and its strings. */
WEFT_API WeftStatus weft_sheet_add_slice(WeftSheet *sheet, const WeftSlice *slice);

/* Notes that the sheet's file has an animation whose frames cannot be found, and why. Looking its
 * name up then fails with that reason. Both strings are copied. */
WEFT_API WeftStatus weft_sheet_omit_animation(WeftSheet *sheet, const char *name,
                                              const char *reason);

/* The name of such an animation by position, or NULL past the last. `reason` may be NULL. */
WEFT_API const char *weft_sheet_omitted_animation(const WeftSheet *sheet, int index,
                                                  const char **reason);

/* weft_sprite_set_anchor and weft_sprite_match_palette, on each frame until one fails. */
WEFT_API WeftStatus weft_sheet_set_anchor(WeftSheet *sheet, WeftPoint anchor);
WEFT_API WeftStatus weft_sheet_match_palette(WeftSheet *sheet, const WeftPalette *palette,
                                             WeftMatch match);

/* The number of frames; 0 for NULL. */
WEFT_API int weft_sheet_count(const WeftSheet *sheet);

/* By position, in the order added; NULL past the last. A pointer lasts until the next of its kind
 * is added. Frames lie in one array, so any run of them can be an animation's `frames`. */
WEFT_API const WeftFrame *weft_sheet_frame(const WeftSheet *sheet, int index);
WEFT_API WeftSprite *weft_sheet_sprite(const WeftSheet *sheet, int index);
WEFT_API const WeftAnimation *weft_sheet_animation(const WeftSheet *sheet, int index);
WEFT_API const WeftSlice *weft_sheet_slice(const WeftSheet *sheet, int index);

/* The first of that name, or NULL with the error set. */
WEFT_API const WeftFrame *weft_sheet_find_frame(const WeftSheet *sheet, const char *name);
WEFT_API WeftSprite *weft_sheet_find_sprite(const WeftSheet *sheet, const char *name);
WEFT_API const WeftAnimation *weft_sheet_find_animation(const WeftSheet *sheet, const char *name);

/* The slice of that name that holds on a frame, or NULL with the error set. */
WEFT_API const WeftSlice *weft_sheet_find_slice(const WeftSheet *sheet, const char *name,
                                                int frame);

WEFT_END_DECLARATIONS

#endif
