#include "src/text/paragraph.h"

#include "src/base/memory.h"

#include <string.h>

enum {
    LEFT_TO_RIGHT_MARK = 0x200e,
};

/* The state of setting one string. */
typedef struct Setter {
    const PiecedText *string;
    size_t offset, piece; /* of the next character */
    Paragraph paragraph;
    ShapedLine line;
    ShapedText *shaped;
    Length line_height;
    Length left, right; /* of the lines so far */
} Setter;

static bool sets_direction(uint32_t code) {
    return code == 0x061c || (code >= 0x202a && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Once they have set the levels, these are only invisible, also in a font that lacks them. */
static void hide_direction_controls(const Paragraph *paragraph) {
    for (size_t i = 0; i < paragraph->count; i++) {
        if (!sets_direction(paragraph->codes[i])) continue;
        paragraph->codes[i] = paragraph->classes[i].mirror = LEFT_TO_RIGHT_MARK;
        paragraph->characters[i].traits = weft_traits(LEFT_TO_RIGHT_MARK);
    }
}

static WeftStatus read_paragraph(Setter *setter) {
    const PiecedText *string = setter->string;
    Paragraph *paragraph = &setter->paragraph;
    paragraph->count = 0;
    paragraph->level = 0;
    for (bool ended = false; !ended && string->text[setter->offset]; paragraph->count++) {
        const size_t start = setter->offset;
        while (setter->piece + 1 < string->count && start >= string->pieces[setter->piece].end) {
            setter->piece++;
        }
        const TextPiece *piece = &string->pieces[setter->piece];
        const uint32_t code = weft_decode_utf8(string->text, &setter->offset);
        paragraph->codes[paragraph->count] = code;
        paragraph->characters[paragraph->count] =
            (Character){start, piece, .traits = weft_font_slot(piece->font, code)->traits};
        ended = weft_ends_line(code, string->text[setter->offset]);
    }
    if (paragraph->count == 0) return WEFT_OK;
    const WeftStatus status = paragraph->shaper->classify(paragraph->codes, paragraph->count,
                                                          paragraph->classes, &paragraph->level);
    if (status != WEFT_OK) return status;
    hide_direction_controls(paragraph);
    return weft_choose_fonts(paragraph, 0, paragraph->count);
}

static bool may_break_before(const Paragraph *paragraph, size_t at) {
    const uint32_t before = paragraph->codes[at - 1];
    const Character *characters = paragraph->characters;
    if (paragraph->codes[at] == SOFT_HYPHEN) return false;
    if (before == '-' && paragraph->codes[at] - '0' < 10) return false;
    return weft_may_break(before == SOFT_HYPHEN ? TRAIT_BREAK_AFTER : characters[at - 1].traits,
                          characters[at].traits);
}

/* Where a line from `start` ends if no cluster that reaches `limit` is on it: at the last place
 * that allows it, or else between two clusters, but always after its first. */
static size_t find_break(const Paragraph *paragraph, size_t start, size_t limit) {
    const WeftTextStyle *style = paragraph->style;
    const Length room = to_length(style->width) + FIT_TOLERANCE + to_step(style->letter_spacing);
    size_t allowed = 0;
    size_t forced = 0;
    Length pen = 0;
    bool started = false;
    for (size_t i = start; i < paragraph->count; i++) {
        const Character *character = &paragraph->characters[i];
        const bool shows = !(character->traits & (TRAIT_HANGS | TRAIT_NO_WIDTH));
        if (started && character->starts_cluster && !paragraph->classes[i].attached) {
            if (shows) forced = i;
            if (may_break_before(paragraph, i)) allowed = i;
        }
        pen += character->advance;
        if (forced && (i >= limit || (shows && pen > room))) return allowed ? allowed : forced;
        started |= shows;
    }
    return paragraph->count;
}

/* A soft hyphen shows where the line breaks at it, unless a break was allowed there anyway. */
static bool gains_hyphen(const Paragraph *paragraph, size_t start, size_t end) {
    size_t word_end = end;
    while (word_end > start && paragraph->codes[word_end - 1] == SOFT_HYPHEN) word_end--;
    return end < paragraph->count && word_end < end && word_end > start &&
           !(paragraph->characters[word_end - 1].traits & (TRAIT_HANGS | TRAIT_BREAK_AFTER));
}

static WeftStatus shape_wrapped(const Paragraph *paragraph, size_t start, size_t end,
                                ShapedLine *line) {
    if (!gains_hyphen(paragraph, start, end)) return weft_shape_line(paragraph, start, end, line);
    const size_t last = end - 1;
    const Character soft = paragraph->characters[last];
    paragraph->codes[last] = paragraph->classes[last].mirror = '-';
    WeftStatus status = weft_choose_fonts(paragraph, last, end);
    if (status == WEFT_OK) status = weft_shape_line(paragraph, start, end, line);
    paragraph->codes[last] = paragraph->classes[last].mirror = SOFT_HYPHEN;
    paragraph->characters[last] = soft;
    return status;
}

static bool fits(const Setter *setter) {
    const WeftTextStyle *style = setter->paragraph.style;
    return !style->wrap || setter->line.width <= to_length(style->width) + FIT_TOLERANCE;
}

/* Shapes the line from `start`. Letters can be wider at a break than within the paragraph, so a
 * line that then does not fit breaks earlier. */
static WeftStatus shape_next_line(Setter *setter, size_t start, size_t *end) {
    const Paragraph *paragraph = &setter->paragraph;
    *end = find_break(paragraph, start, SIZE_MAX);
    for (;;) {
        const WeftStatus status = shape_wrapped(paragraph, start, *end, &setter->line);
        if (status != WEFT_OK || fits(setter)) return status;
        const size_t earlier = find_break(paragraph, start, *end - 1);
        if (earlier >= *end) return WEFT_OK;
        *end = earlier;
    }
}

static WeftStatus add_line(Setter *setter) {
    const Paragraph *paragraph = &setter->paragraph;
    ShapedLine *line = &setter->line;
    WeftTextMetrics *metrics = &setter->shaped->metrics;
    WeftGlyph *glyphs = weft_reserve(setter->shaped->glyphs, &setter->shaped->capacity,
                                     metrics->glyphs + line->count + 1, sizeof *glyphs);
    if (!glyphs) return WEFT_ERROR_MEMORY;
    setter->shaped->glyphs = glyphs;
    const WeftStatus status = weft_place_line(paragraph, line);
    if (status != WEFT_OK) return status;
    const Length indent = line_indent(paragraph->style, line->width);
    const Length top = (Length)metrics->lines * setter->line_height;
    for (size_t i = 0; i < line->count; i++) {
        const LineGlyph *glyph = &line->glyphs[i];
        glyphs[metrics->glyphs++] =
            (WeftGlyph){.character = glyph->code,
                        .offset = paragraph->characters[glyph->cluster].offset,
                        .line = metrics->lines,
                        .x = to_float(indent + glyph->x),
                        .y = to_float(top + glyph->y),
                        .advance = to_float(glyph->advance)};
    }
    if (indent < setter->left) setter->left = indent;
    if (indent + line->width > setter->right) setter->right = indent + line->width;
    metrics->lines++;
    return WEFT_OK;
}

static WeftStatus set_paragraph(Setter *setter) {
    const Paragraph *paragraph = &setter->paragraph;
    WeftStatus status = weft_shape_line(paragraph, 0, paragraph->count, &setter->line);
    if (status != WEFT_OK) return status;
    if (paragraph->count == 0 || fits(setter)) return add_line(setter);
    for (size_t i = 0; i < setter->line.count; i++) {
        const LineGlyph *glyph = &setter->line.glyphs[i];
        paragraph->characters[glyph->cluster].starts_cluster = true;
        paragraph->characters[glyph->cluster].advance += glyph->advance;
    }
    for (size_t start = 0, end = 0; start < paragraph->count && status == WEFT_OK; start = end) {
        status = shape_next_line(setter, start, &end);
        if (status == WEFT_OK) status = add_line(setter);
    }
    return status;
}

static WeftStatus set_string(Setter *setter) {
    const char *text = setter->string->text;
    Paragraph *paragraph = &setter->paragraph;
    const size_t most = strlen(text) + 1;
    paragraph->codes = weft_allocate(most, sizeof *paragraph->codes);
    paragraph->classes = weft_allocate(most, sizeof *paragraph->classes);
    paragraph->characters = weft_allocate(most, sizeof *paragraph->characters);
    if (!paragraph->codes || !paragraph->classes || !paragraph->characters) {
        return WEFT_ERROR_MEMORY;
    }
    do {
        WeftStatus status = read_paragraph(setter);
        if (status == WEFT_OK) status = set_paragraph(setter);
        if (status != WEFT_OK) return status;
    } while (paragraph->count > 0 &&
             weft_ends_line(paragraph->codes[paragraph->count - 1], text[setter->offset]));
    return WEFT_OK;
}

WeftStatus weft_set_paragraphs(const WeftTextStyle *style, const PiecedText *string,
                               ShapedText *shaped) {
    const Length own_height = line_metric(style, style->font->line_height);
    Setter setter = {string,
                     .paragraph = {style, .shaper = string->shaper},
                     .shaped = shaped,
                     .line_height = own_height + to_step(style->line_spacing),
                     .left = INT64_MAX,
                     .right = INT64_MIN};
    *shaped = (ShapedText){.metrics = {.ascent = to_float(line_metric(style, style->font->ascent)),
                                       .line_height = to_float(setter.line_height)}};
    const WeftStatus status = set_string(&setter);
    weft_free(setter.paragraph.codes);
    weft_free(setter.paragraph.classes);
    weft_free(setter.paragraph.characters);
    weft_free(setter.line.glyphs);
    weft_free(setter.line.order);
    if (status != WEFT_OK) {
        weft_free(shaped->glyphs);
        return status;
    }
    const Length height = (Length)(shaped->metrics.lines - 1) * setter.line_height + own_height;
    shaped->metrics.area = (WeftArea){to_float(setter.left), 0,
                                      to_float(setter.right - setter.left), to_float(height)};
    return WEFT_OK;
}
