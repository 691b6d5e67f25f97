/* Sprite sheets: JSON exports, Aseprite's own files, animated GIFs and libGDX atlases. */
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

/* The most pixels in all the frames of an .aseprite file or a GIF. */
#define WEFT_MAX_SHEET_PIXELS (1 << 28)

/* Reads a sheet of any of those formats, told by content, for weft_sheet_destroy. Frames keep the
 * file's order, and come upright and at their untrimmed size. A pivot becomes the sprite's anchor,
 * and a tag an animation, unless its frames cannot be told: see weft_sheet_omitted_animation. NULL
 * options are the defaults. */
WEFT_API WeftSheet *weft_sheet_load(WeftSpriteCache *cache, const char *path,
                                    const WeftImportOptions *options);

WEFT_END_DECLARATIONS

#endif
