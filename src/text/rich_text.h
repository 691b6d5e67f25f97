/* Sets text spans as one paragraph. Their strings are joined and broken into lines as any string
 * is; this then gives each line the height of the spans that lie in it. */
#ifndef WEFT_TEXT_RICH_TEXT_H
#define WEFT_TEXT_RICH_TEXT_H

#include <weft/text.h>

typedef struct RichText {
    const WeftTextStyle *style;
    const WeftTextSpan *spans;
    size_t span_count;

    WeftTextSpanGlyph *glyphs; /* for weft_free */
    WeftTextMetrics metrics;
} RichText;

/* Checks the style and the spans, naming `call`, and fills in the rest unless it fails. */
WeftStatus weft_rich_text_lay_out(const char *call, RichText *rich);

/* The paragraph's style with the font, size and colour of a span that is a string. */
WeftTextStyle weft_text_span_style(const WeftTextStyle *style, const WeftTextSpan *span);

/* The factor by which a span's sprite is scaled. */
float weft_text_span_sprite_scale(const WeftTextSpan *span);

#endif
