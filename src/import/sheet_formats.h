/* The readers that weft_sheet_load chooses from by a file's content, and what they share. */
#ifndef WEFT_IMPORT_SHEET_FORMATS_H
#define WEFT_IMPORT_SHEET_FORMATS_H

#include "src/import/load.h"

#include <weft/import_sheet.h>

typedef struct SheetTarget {
    WeftSpriteCache *cache;
    WeftSheet *sheet;
} SheetTarget;

/* Each adds a file's frames, animations and slices to the sheet, or fails the file's load. */
void weft_sheet_read_json(const File *file, SheetTarget target);
void weft_sheet_read_ase(const File *source, SheetTarget target);
void weft_sheet_read_gif(const File *file, SheetTarget target);
void weft_sheet_read_atlas(const File *file, SheetTarget target);

/* Whether a file starts as a libGDX atlas does. */
bool weft_file_is_atlas(const File *file);

/* Fails if so many frames of that size are past a limit. */
WeftStatus weft_sheet_check_size(int frames, int width, int height);

/* False, with the error set, unless a rectangle is a part of the atlas. */
bool weft_sheet_check_cut(const WeftSprite *atlas, WeftRect rect);

/* Adds a frame, or destroys its sprite. A NULL sprite gives this thread's last failure. */
WeftStatus weft_sheet_give_frame(WeftSheet *sheet, const WeftFrame *frame);

/* The borders that a 9-patch centre leaves in bounds of some size. */
static inline WeftBorders weft_borders_around(WeftRect center, WeftRect bounds) {
    return (WeftBorders){center.x, center.y, bounds.width - center.x - center.width,
                         bounds.height - center.y - center.height};
}

/* Writes a colour as a pixel of a WeftImage. */
static inline void weft_store_rgba(uint8_t *pixel, WeftColor color) {
    pixel[0] = (uint8_t)(color >> 16);
    pixel[1] = (uint8_t)(color >> 8);
    pixel[2] = (uint8_t)color;
    pixel[3] = (uint8_t)(color >> 24);
}

#endif
