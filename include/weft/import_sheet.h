/* Sprite sheets as Aseprite and TexturePacker export them. */
#ifndef WEFT_IMPORT_SHEET_H
#define WEFT_IMPORT_SHEET_H

#include <weft/import_options.h>
#include <weft/sheet.h>

WEFT_BEGIN_DECLARATIONS

/* The most files that one sheet of a multipack can name beside itself. */
#define WEFT_MAX_SHEET_PACKS 256

/* The most pairs of tags or slices and frames that are compared, to match those of an Aseprite
 * export that is split or has several files. */
#define WEFT_MAX_SHEET_PAIRS (1 << 26)

/* Reads a JSON sheet, hash or array, with its images, for weft_sheet_destroy. Frames keep the
 * file's order, and come upright and at their untrimmed size. A pivot becomes the sprite's anchor,
 * and a tag an animation, unless its frames cannot be told: see weft_sheet_omitted_animation. NULL
 * options are the defaults. */
WEFT_API WeftSheet *weft_sheet_load(WeftSpriteCache *cache, const char *path,
                                    const WeftImportOptions *options);

WEFT_END_DECLARATIONS

#endif
