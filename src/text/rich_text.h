/* Sets text spans as one paragraph. Their strings are joined and broken into lines as any string
 * is; this then gives each line the height of the spans that lie in it. */
#ifndef WEFT_TEXT_RICH_TEXT_H
#define WEFT_TEXT_RICH_TEXT_H

#include <weft/text.h>

typedef struct RichText {
    const WeftTextStyle *style;
    const WeftTextSpan *spans;
    size_t span_count;

    WeftTextSpanGlyph *glyphs; /* they last until the next paragraph in the style's font */
    WeftTextMetrics metrics;
} RichText;

/* Checks the style and the spans, naming `call`, and fills in the rest unless it fails. */
WeftStatus weft_rich_text_lay_out(const char *call, RichText *rich);

/* How many glyphs show when that many are wanted: a shaped cluster shows whole. */
size_t weft_rich_text_shown(const RichText *rich, size_t wanted);

/* The paragraph's style with the font, size and colour of a span that is a string. */
WeftTextStyle weft_text_span_style(const WeftTextStyle *style, const WeftTextSpan *span);

/* The factor by which a span's sprite is scaled. */
float weft_text_span_sprite_scale(const WeftTextSpan *span);

#endif
