/* Bitmap fonts in AngelCode's BMFont format, which most bitmap font tools write. */
#ifndef WEFT_IMPORT_FONT_H
#define WEFT_IMPORT_FONT_H

#include <weft/import_options.h>
#include <weft/text.h>

WEFT_BEGIN_DECLARATIONS

/* Loads a .fnt file in text, XML, JSON or binary, told apart by content, with its pages. A font
 * that would draw nothing is an error. NULL options are the defaults. The font is for
 * weft_font_destroy. */
WEFT_API WeftFont *weft_bmfont_load(WeftSpriteCache *cache, const char *path,
                                    const WeftImportOptions *options);

WEFT_END_DECLARATIONS

#endif
