#include "src/text/rich_text.h"

#include "src/base/error.h"
#include "src/base/real.h"
#include "src/text/layout.h"

#include <weft/sprite.h>

#include <string.h>

static const char sprite_character[] = "\xef\xbf\xbc"; /* U+FFFC */

WeftTextStyle weft_text_span_style(const WeftTextStyle *style, const WeftTextSpan *span) {
    WeftTextStyle own = *style;
    if (span->font) own.font = span->font;
    if (span->size > 0) own.size = span->size;
    if (span->color) own.color = span->color;
    return own;
}

float weft_text_span_sprite_scale(const WeftTextSpan *span) {
    return span->size > 0 ? span->size / (float)weft_sprite_height(span->sprite) : 1;
}

static WeftVector sprite_size(const WeftTextSpan *span) {
    const float scale = weft_text_span_sprite_scale(span);
    return (WeftVector){(float)weft_sprite_width(span->sprite) * scale,
                        (float)weft_sprite_height(span->sprite) * scale};
}

static WeftStatus check_span(const char *call, const RichText *rich, size_t index) {
    const WeftTextSpan *span = &rich->spans[index];
    if (span->font && span->font->cache != rich->style->font->cache) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%s: the fonts of span %zu and of the style have different caches", call,
                         index);
    }
    if (!span->text == !span->sprite) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: span %zu must have either a text or a sprite",
                         call, index);
    }
    if (!weft_is_finite((double)span->size + span->offset.x + span->offset.y) || span->size < 0 ||
        span->size > WEFT_MAX_TEXT_SIZE) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%s: span %zu must have a size from 0 to %d, and a finite offset", call,
                         index, WEFT_MAX_TEXT_SIZE);
    }
    return WEFT_OK;
}

static WeftStatus check_all(const char *call, const RichText *rich) {
    if (!rich->spans && rich->span_count > 0) return weft_fail_null(call, "spans");
    WeftStatus status = weft_check_style(call, rich->style);
    for (size_t i = 0; status == WEFT_OK && i < rich->span_count; i++) {
        status = check_span(call, rich, i);
    }
    return status;
}

/* The room that something takes above and below the baseline. */
typedef struct Extent {
    Length ascent, descent;
} Extent;

static Extent font_extent(const WeftTextStyle *style) {
    const Length ascent = line_metric(style, style->font->ascent);
    return (Extent){ascent, line_metric(style, style->font->line_height) - ascent};
}

static Extent span_extent(const WeftTextStyle *style, const WeftTextSpan *span) {
    if (span->text) {
        const WeftTextStyle own = weft_text_span_style(style, span);
        return font_extent(&own);
    }
    const Extent line = font_extent(style);
    const Length size = to_length(style->size);
    const Length height = round_for_line(to_length(sprite_size(span).y), size);
    const Length ascent = round_for_line((height + line.ascent - line.descent) / 2, size);
    return (Extent){ascent, height - ascent};
}

typedef struct JoinedSpan {
    size_t start, end; /* in the joined string */
    Extent extent;
} JoinedSpan;

/* The spans as one string, in which a sprite is one character. */
typedef struct Joined {
    PiecedText string;
    size_t length;
    JoinedSpan *spans;
} Joined;

/* An array that lasts until the next paragraph in this style's font, or NULL. */
static void *take(const RichText *rich, size_t count, size_t size) {
    return weft_arena_take(&rich->style->font->scratch,
                           count < SIZE_MAX / size ? count * size : SIZE_MAX);
}

static const char *text_of(const WeftTextSpan *span) {
    return span->text ? span->text : sprite_character;
}

/* Neighbours of one font and size are one piece, so that a change of colour keeps the kerning. */
static void add_piece(Joined *joined, const WeftTextStyle *style, const WeftTextSpan *span) {
    const WeftTextStyle own = weft_text_span_style(style, span);
    const TextPiece piece = {.end = joined->length,
                             .font = own.font,
                             .size = own.size,
                             .sprite_width = span->sprite ? sprite_size(span).x : 0,
                             .is_sprite = span->sprite != NULL};
    PiecedText *string = &joined->string;
    if (string->count > 0) {
        const TextPiece *last = &string->pieces[string->count - 1];
        if (!last->is_sprite && !piece.is_sprite && last->font == piece.font &&
            last->size == piece.size) {
            string->count--;
        }
    }
    string->pieces[string->count++] = piece;
    if (!string->shaper) string->shaper = piece.font->shaper;
}

static bool join(const RichText *rich, Joined *joined) {
    const size_t count = rich->span_count;
    size_t room = 1;
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(text_of(&rich->spans[i]));
        room = length < SIZE_MAX - room ? room + length : SIZE_MAX;
    }
    char *text = take(rich, room, 1);
    joined->spans = text ? take(rich, count + 1, sizeof *joined->spans) : NULL;
    TextPiece *pieces = joined->spans ? take(rich, count + 1, sizeof *pieces) : NULL;
    if (!pieces) return false;
    joined->string = (PiecedText){text, pieces, .count = 0};
    for (size_t i = 0; i < count; i++) {
        const WeftTextSpan *span = &rich->spans[i];
        const size_t start = joined->length;
        const size_t length = strlen(text_of(span));
        memcpy(text + start, text_of(span), length + 1);
        joined->length += length;
        joined->spans[i] = (JoinedSpan){start, joined->length, span_extent(rich->style, span)};
        if (length > 0) add_piece(joined, rich->style, span);
    }
    text[joined->length] = '\0';
    if (joined->length == 0) add_piece(joined, rich->style, &(WeftTextSpan){.text = ""});
    return true;
}

/* Gives each glyph its span. */
static WeftStatus keep_glyphs(RichText *rich, const Joined *joined, const WeftGlyph *glyphs) {
    rich->glyphs = take(rich, rich->metrics.glyphs, sizeof *rich->glyphs);
    if (!rich->glyphs) return WEFT_ERROR_MEMORY;
    size_t span = 0;
    for (size_t i = 0; i < rich->metrics.glyphs; i++) {
        while (glyphs[i].offset >= joined->spans[span].end) span++;
        while (glyphs[i].offset < joined->spans[span].start) span--;
        rich->glyphs[i] = (WeftTextSpanGlyph){span, glyphs[i]};
        rich->glyphs[i].glyph.offset -= joined->spans[span].start;
    }
    return WEFT_OK;
}

/* Sets the joined string as if every line had the height of the style's font. */
static WeftStatus break_lines(RichText *rich, const Joined *joined) {
    if (joined->string.shaper) {
        const ShapedText *shaped = weft_shape_pieces(rich->style, &joined->string);
        if (!shaped) return weft_error_status();
        rich->metrics = shaped->metrics;
        return keep_glyphs(rich, joined, shaped->glyphs);
    }
    WeftGlyph *glyphs = take(rich, joined->length, sizeof *glyphs);
    if (!glyphs) return WEFT_ERROR_MEMORY;
    Layout layout;
    weft_layout_start_pieces(&layout, rich->style, &joined->string);
    rich->metrics = weft_layout_measure(&layout, glyphs, joined->length);
    return keep_glyphs(rich, joined, glyphs);
}

/* No line is lower than one of the style's own font. */
static void stack_lines(RichText *rich, const Joined *joined) {
    WeftTextMetrics *metrics = &rich->metrics;
    const Length spacing = to_step(rich->style->line_spacing);
    const Extent least = font_extent(rich->style);
    WeftTextSpanGlyph *glyphs = rich->glyphs;
    const Length plain_height = least.ascent + least.descent + spacing;
    Length top = 0;
    for (size_t line = 0, next = 0; line < metrics->lines; line++) {
        const size_t first = next;
        Extent extent = least;
        for (; next < metrics->glyphs && glyphs[next].glyph.line == line; next++) {
            const Extent own = joined->spans[glyphs[next].span].extent;
            if (own.ascent > extent.ascent) extent.ascent = own.ascent;
            if (own.descent > extent.descent) extent.descent = own.descent;
        }
        for (size_t i = first; i < next; i++) {
            const Extent own = joined->spans[glyphs[i].span].extent;
            const float in_line = glyphs[i].glyph.y - to_float((Length)line * plain_height);
            glyphs[i].glyph.y = to_float(top + extent.ascent - own.ascent) + in_line;
        }
        top += extent.ascent + extent.descent + spacing;
        if (line == 0) {
            metrics->ascent = to_float(extent.ascent);
            metrics->line_height = to_float(top);
        }
    }
    metrics->area.height = to_float(top - spacing);
}

WeftStatus weft_rich_text_lay_out(const char *call, RichText *rich) {
    WeftStatus status = check_all(call, rich);
    if (status != WEFT_OK) return status;
    weft_arena_reset(&rich->style->font->scratch);
    Joined joined = {0};
    status = join(rich, &joined) ? break_lines(rich, &joined) : WEFT_ERROR_MEMORY;
    if (status == WEFT_OK) stack_lines(rich, &joined);
    return status;
}

size_t weft_rich_text_shown(const RichText *rich, size_t wanted) {
    const WeftTextSpanGlyph *glyphs = rich->glyphs;
    size_t count = wanted < rich->metrics.glyphs ? wanted : rich->metrics.glyphs;
    while (count > 0 && count < rich->metrics.glyphs &&
           glyphs[count].span == glyphs[count - 1].span &&
           glyphs[count].glyph.offset == glyphs[count - 1].glyph.offset) {
        count++;
    }
    return count;
}

static WeftStatus report(const char *call, RichText rich, WeftTextSpanGlyph *glyphs,
                         size_t capacity, WeftTextMetrics *metrics) {
    if (!metrics) return weft_fail_null(call, "metrics");
    *metrics = (WeftTextMetrics){0};
    if (!glyphs && capacity > 0) return weft_fail_null(call, "glyphs");
    const WeftStatus status = weft_rich_text_lay_out(call, &rich);
    if (status != WEFT_OK) return status;
    *metrics = rich.metrics;
    for (size_t i = 0; i < capacity && i < metrics->glyphs; i++) glyphs[i] = rich.glyphs[i];
    return WEFT_OK;
}

WeftStatus weft_text_spans_measure(const WeftTextStyle *style, const WeftTextSpan *spans,
                                   size_t count, WeftTextMetrics *metrics) {
    return report(__func__, (RichText){style, spans, .span_count = count}, NULL, 0, metrics);
}

WeftStatus weft_text_spans_lay_out(const WeftTextStyle *style, const WeftTextSpan *spans,
                                   size_t count, WeftTextSpanGlyph *glyphs, size_t capacity,
                                   WeftTextMetrics *metrics) {
    return report(__func__, (RichText){style, spans, .span_count = count}, glyphs, capacity,
                  metrics);
}
