#include "src/text/layout.h"

#include "src/base/error.h"

static Length scale_advance(const Layout *layout, const Letter *letter, int units) {
    const Length length = scale_units(letter->font, units, letter->size);
    return layout->style->crisp ? round_length(length) : length;
}

ALWAYS_INLINE Letter read_after(const Layout *layout, const Letter *before) {
    const TextPiece *piece = before->piece;
    Length size = before->size;
    while (piece != layout->last_piece && before->end >= piece->end) {
        piece++;
        size = to_length(piece->size);
    }
    size_t end = before->end;
    const uint32_t character = weft_decode_utf8(layout->text, &end);
    const Match match = weft_font_match(piece->font, character);
    Letter letter = {.character = character,
                     .traits = match.slot->traits,
                     .glyph = match.slot->glyph,
                     .font = match.font,
                     .piece = piece,
                     .size = size,
                     .offset = before->end,
                     .end = end};
    letter.width = piece->is_sprite ? to_step(piece->sprite_width)
                                    : scale_advance(layout, &letter, match.slot->advance);
    return letter;
}

static Length hyphen_width(const Layout *layout, Letter soft) {
    const Match match = weft_font_match(soft.piece->font, '-');
    soft.font = match.font;
    return scale_advance(layout, &soft, match.slot->advance);
}

static bool ends_line(const Layout *layout, const Letter *letter) {
    return weft_ends_line(letter->character, layout->text[letter->end]);
}

/* How far the pen moves from a letter at `pen` to the next. */
ALWAYS_INLINE Length advance(const Layout *layout, const Letter *letter, const Letter *next,
                             Length pen) {
    if (letter->width == 0) return 0;
    if (letter->character == '\t' && letter->width > 0) {
        const Length stop = letter->width * TAB_SPACES;
        return (weft_floor_divide(pen, stop) + 1) * stop - pen;
    }
    const Length spaced = letter->width + layout->letter_spacing;
    if (next->font != letter->font || next->piece != letter->piece) return spaced;
    const int kerning = weft_font_kerning(letter->font, letter->glyph, next->glyph);
    return kerning ? spaced + scale_advance(layout, letter, kerning) : spaced;
}

static Length longer(Length a, Length b) {
    return a > b ? a : b;
}

typedef struct Line {
    size_t end; /* the offset at which it wraps, or SIZE_MAX */
    Length width;
    Length hyphen; /* the width of one that it gains, or 0 */
} Line;

/* Makes `line` the line up to a soft hyphen at `pen`, if the hyphen fits. After a character that
 * allows a break anyway, none is added. */
static void try_soft_hyphen(const Layout *layout, Letter soft, Traits before, Length pen,
                            Length width, Line *line) {
    if (before & (TRAIT_HANGS | TRAIT_BREAK_AFTER)) {
        *line = (Line){soft.end, width, 0};
        return;
    }
    const Length hyphen = hyphen_width(layout, soft);
    if (pen + hyphen > layout->box_width + FIT_TOLERANCE) return;
    *line = (Line){soft.end, longer(width, pen + hyphen), hyphen};
}

static bool may_break(const Letter *letter, const Letter *next) {
    const bool is_sign = letter->character == '-' && next->character - '0' < 10;
    return !is_sign && weft_may_break(letter->traits, next->traits);
}

/* Whether a letter counts toward the width of its line. */
static bool takes_room(const Layout *layout, const Letter *letter) {
    return letter->width != 0 && !(layout->style->wrap && (letter->traits & TRAIT_HANGS));
}

/* Measures the line that starts with `letter`. One that is too long breaks at the last place that
 * allows it, or else between two letters, but always keeps its first. */
static Line measure_line(const Layout *layout, Letter letter) {
    const bool wrap = layout->style->wrap;
    Line broken = {SIZE_MAX, 0, 0};
    Traits before = 0; /* of the last letter that is no soft hyphen */
    Length pen = 0;
    Length width = 0;
    bool started = false;
    while (letter.character != 0 && !ends_line(layout, &letter)) {
        const Letter next = read_after(layout, &letter);
        const Length step = advance(layout, &letter, &next, pen);
        if (takes_room(layout, &letter)) {
            const Length right = pen + (letter.character == '\t' ? step : letter.width);
            if (wrap && started && right > layout->box_width + FIT_TOLERANCE) {
                return broken.end != SIZE_MAX ? broken : (Line){letter.offset, width, 0};
            }
            width = longer(width, right);
            started = true;
        }
        if (letter.character != SOFT_HYPHEN) {
            before = letter.traits;
            if (started && may_break(&letter, &next)) broken = (Line){next.offset, width, 0};
        } else if (started && weft_may_break(TRAIT_BREAK_AFTER, next.traits)) {
            try_soft_hyphen(layout, letter, before, pen, width, &broken);
        }
        pen += step;
        letter = next;
    }
    return (Line){SIZE_MAX, width, 0};
}

static void start_line(Layout *layout) {
    const bool plain = !layout->style->wrap && layout->style->align == WEFT_ALIGN_LEFT;
    const Line line = plain ? (Line){SIZE_MAX, 0, 0} : measure_line(layout, layout->letter);
    layout->line_end = line.end;
    layout->hyphen = line.hyphen;
    layout->indent = line_indent(layout->style, line.width);
    layout->pen = 0;
}

float weft_style_ascent(const WeftTextStyle *style) {
    return to_float(line_metric(style, style->font->ascent));
}

void weft_layout_start_pieces(Layout *layout, const WeftTextStyle *style,
                              const PiecedText *string) {
    const TextPiece *pieces = string->pieces;
    layout->style = style;
    layout->text = string->text;
    layout->last_piece = &pieces[string->count - 1];
    layout->box_width = to_length(style->width);
    layout->letter_spacing = to_step(style->letter_spacing);
    layout->line_height =
        line_metric(style, style->font->line_height) + to_step(style->line_spacing);
    layout->letter =
        read_after(layout, &(Letter){.piece = pieces, .size = to_length(pieces->size)});
    layout->line = 0;
    start_line(layout);
}

void weft_layout_start(Layout *layout, const WeftTextStyle *style, const char *text) {
    layout->whole = (TextPiece){.font = style->font, .size = style->size};
    weft_layout_start_pieces(layout, style, &(PiecedText){text, &layout->whole, .count = 1});
}

size_t weft_layout_take(Layout *layout, WeftGlyph *glyphs, size_t capacity) {
    size_t count = 0;
    while (count < capacity && layout->letter.character != 0) {
        const Letter letter = layout->letter;
        layout->letter = read_after(layout, &letter);
        const Length step = advance(layout, &letter, &layout->letter, layout->pen);
        glyphs[count++] = (WeftGlyph){.character = letter.character,
                                      .offset = letter.offset,
                                      .line = layout->line,
                                      .x = to_float(layout->indent + layout->pen),
                                      .y = to_float((Length)layout->line * layout->line_height),
                                      .advance = to_float(step)};
        layout->pen += step;
        if (letter.end == layout->line_end || ends_line(layout, &letter)) {
            if (layout->hyphen != 0) {
                glyphs[count - 1].character = '-';
                glyphs[count - 1].advance = to_float(layout->hyphen);
            }
            layout->line++;
            start_line(layout);
        }
    }
    return count;
}

static bool is_within(float value, float limit) {
    return weft_is_finite(value) && value >= 0 && value <= limit;
}

WeftStatus weft_check_style(const char *call, const WeftTextStyle *style) {
    if (!style) return weft_fail_null(call, "style");
    if (!style->font) return weft_fail_null(call, "the style's font");
    if (!is_within(style->size, WEFT_MAX_TEXT_SIZE) ||
        !is_within(style->outline_width, WEFT_MAX_TEXT_SIZE)) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%s: the size (%g) and the outline width (%g) must be from 0 to %d", call,
                         style->size, style->outline_width, WEFT_MAX_TEXT_SIZE);
    }
    if (!weft_is_finite((double)style->width + style->letter_spacing + style->line_spacing +
                        style->shadow_offset.x + style->shadow_offset.y)) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%s: the width, the spacings and the shadow offset must be finite", call);
    }
    if ((unsigned)style->align > WEFT_ALIGN_RIGHT) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is no alignment", call, (int)style->align);
    }
    return WEFT_OK;
}

WeftTextMetrics weft_layout_measure(Layout *layout, WeftGlyph *glyphs, size_t capacity) {
    const WeftTextStyle *style = layout->style;
    WeftTextMetrics metrics = {.ascent = weft_style_ascent(style),
                               .line_height = to_float(layout->line_height)};
    Length left = INT64_MAX;
    Length right = INT64_MIN;
    do {
        const Length width = measure_line(layout, layout->letter).width;
        left = layout->indent < left ? layout->indent : left;
        right = layout->indent + width > right ? layout->indent + width : right;
        WeftGlyph glyph;
        while (layout->line == metrics.lines && weft_layout_take(layout, &glyph, 1)) {
            if (metrics.glyphs < capacity) glyphs[metrics.glyphs] = glyph;
            metrics.glyphs++;
        }
    } while (layout->line == ++metrics.lines);
    const Length height =
        (Length)layout->line * layout->line_height + line_metric(style, style->font->line_height);
    metrics.area = (WeftArea){to_float(left), 0, to_float(right - left), to_float(height)};
    return metrics;
}

static WeftStatus lay_out(const char *call, const WeftTextStyle *style, const char *text,
                          WeftGlyph *glyphs, size_t capacity, WeftTextMetrics *metrics) {
    if (!metrics) return weft_fail_null(call, "metrics");
    *metrics = (WeftTextMetrics){0};
    if (!text) return weft_fail_null(call, "text");
    const WeftStatus status = weft_check_style(call, style);
    if (status != WEFT_OK) return status;
    if (!glyphs && capacity > 0) return weft_fail_null(call, "glyphs");
    if (!style->font->shaper) {
        Layout layout;
        weft_layout_start(&layout, style, text);
        *metrics = weft_layout_measure(&layout, glyphs, capacity);
        return WEFT_OK;
    }
    const ShapedText *shaped = weft_shape_text(style, text);
    if (!shaped) return weft_error_status();
    *metrics = shaped->metrics;
    for (size_t i = 0; i < capacity && i < metrics->glyphs; i++) glyphs[i] = shaped->glyphs[i];
    return WEFT_OK;
}

WeftStatus weft_text_measure(const WeftTextStyle *style, const char *text,
                             WeftTextMetrics *metrics) {
    return lay_out(__func__, style, text, NULL, 0, metrics);
}

WeftStatus weft_text_lay_out(const WeftTextStyle *style, const char *text, WeftGlyph *glyphs,
                             size_t capacity, WeftTextMetrics *metrics) {
    return lay_out(__func__, style, text, glyphs, capacity, metrics);
}
