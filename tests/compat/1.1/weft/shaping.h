/* libweft-shaping: complex scripts, ligatures, accents and full kerning, through HarfBuzz and
 * FriBidi. */
#ifndef WEFT_SHAPING_H
#define WEFT_SHAPING_H

#include <weft/text.h>

WEFT_BEGIN_DECLARATIONS

/* From now on, every text call shapes the text of a style or span with this font, also where a
 * fallback draws it. Each paragraph runs in the direction of its first letter. */
WEFT_API WeftStatus weft_font_enable_shaping(WeftFont *font);

WEFT_END_DECLARATIONS

#endif
