#include "src/text/paragraph.h"

#include "src/base/memory.h"

#include <string.h>

enum {
    SOFT_HYPHEN_CODE = 0xad,
};

/* The state of setting one string. */
typedef struct Setter {
    Paragraph paragraph;
    ShapedLine line;
    ShapedText *shaped;
    size_t capacity; /* of its glyphs */
    Length line_height;
    Length left, right; /* of the lines so far */
} Setter;

static bool has_all(WeftFont *font, const uint32_t *codes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const CharacterSlot *slot = weft_font_slot(font, codes[i]);
        if (slot->glyph == BOX_GLYPH && !(slot->traits & TRAIT_NO_WIDTH)) return false;
    }
    return true;
}

/* Gives a character the first font that has all of `codes`, if there is one. */
static bool find_font(WeftFont *font, const uint32_t *codes, size_t count, Character *character) {
    for (uint32_t depth = 0; font && depth <= MAX_DEPTH; font = font->fallback, depth++) {
        if (!has_all(font, codes, count)) continue;
        character->font = font;
        character->depth = depth;
        return true;
    }
    return false;
}

/* A letter and its marks share a font, so that the shaper sees them together. So does an invisible
 * character with the one before it, so that it does not split a run. */
static void choose_fonts(const Paragraph *paragraph) {
    WeftFont *font = paragraph->style->font;
    for (size_t start = 0, end = 0; start < paragraph->count; start = end) {
        end++;
        while (end < paragraph->count && (paragraph->classes[end].attached ||
                                          (paragraph->characters[end].traits & TRAIT_NO_WIDTH))) {
            end++;
        }
        Character *base = &paragraph->characters[start];
        const uint32_t *codes = paragraph->codes + start;
        if (!find_font(font, codes, end - start, base)) find_font(font, codes, 1, base);
        for (size_t i = 1; i < end - start; i++) {
            base[i].font = base->font;
            base[i].depth = base->depth;
            if (!base->font->file.bytes) find_font(font, codes + i, 1, &base[i]);
        }
    }
}

/* Reads from `offset`, which moves past the paragraph. */
static WeftStatus read_paragraph(Paragraph *paragraph, const char *text, size_t *offset) {
    WeftFont *font = paragraph->style->font;
    paragraph->count = 0;
    paragraph->level = 0;
    for (bool ended = false; !ended && text[*offset]; paragraph->count++) {
        const size_t start = *offset;
        const uint32_t code = weft_decode_utf8(text, offset);
        paragraph->codes[paragraph->count] = code;
        paragraph->characters[paragraph->count] = (Character){
            .offset = start, .font = font, .traits = weft_font_slot(font, code)->traits};
        ended = weft_ends_line(code, text[*offset]);
    }
    if (paragraph->count == 0) return WEFT_OK;
    const WeftStatus status = font->shaper->classify(paragraph->codes, paragraph->count,
                                                     paragraph->classes, &paragraph->level);
    if (status == WEFT_OK) choose_fonts(paragraph);
    return status;
}

static bool may_break_before(const Paragraph *paragraph, size_t at) {
    const uint32_t before = paragraph->codes[at - 1];
    const Character *characters = paragraph->characters;
    if (characters[at].traits & (TRAIT_HANGS | TRAIT_NO_WIDTH)) return false;
    if (before == '-' && paragraph->codes[at] - '0' < 10) return false;
    return before == SOFT_HYPHEN_CODE ||
           weft_may_break(characters[at - 1].traits, characters[at].traits);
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

/* A soft hyphen shows where the line breaks at it. */
static WeftStatus shape_wrapped(const Paragraph *paragraph, size_t start, size_t end,
                                ShapedLine *line) {
    uint32_t *last = &paragraph->codes[end - 1];
    if (end == paragraph->count || *last != SOFT_HYPHEN_CODE) {
        return weft_shape_line(paragraph, start, end, line);
    }
    Character *character = &paragraph->characters[end - 1];
    const Character soft = *character;
    *last = '-';
    if (!has_all(soft.font, last, 1)) find_font(paragraph->style->font, last, 1, character);
    const WeftStatus status = weft_shape_line(paragraph, start, end, line);
    *last = SOFT_HYPHEN_CODE;
    *character = soft;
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
    WeftGlyph *glyphs = weft_reserve(setter->shaped->glyphs, &setter->capacity,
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

static WeftStatus set_string(Setter *setter, const char *text) {
    Paragraph *paragraph = &setter->paragraph;
    const size_t most = strlen(text) + 1;
    paragraph->codes = weft_allocate(most, sizeof *paragraph->codes);
    paragraph->classes = weft_allocate(most, sizeof *paragraph->classes);
    paragraph->characters = weft_allocate(most, sizeof *paragraph->characters);
    if (!paragraph->codes || !paragraph->classes || !paragraph->characters) {
        return WEFT_ERROR_MEMORY;
    }
    size_t offset = 0;
    do {
        WeftStatus status = read_paragraph(paragraph, text, &offset);
        if (status == WEFT_OK) status = set_paragraph(setter);
        if (status != WEFT_OK) return status;
    } while (paragraph->count > 0 &&
             weft_ends_line(paragraph->codes[paragraph->count - 1], text[offset]));
    return WEFT_OK;
}

WeftStatus weft_set_paragraphs(const WeftTextStyle *style, const char *text, ShapedText *shaped) {
    const Length own_height = line_metric(style, style->font->line_height);
    Setter setter = {.paragraph.style = style,
                     .shaped = shaped,
                     .line_height = own_height + to_step(style->line_spacing),
                     .left = INT64_MAX,
                     .right = INT64_MIN};
    *shaped = (ShapedText){.metrics = {.ascent = to_float(line_metric(style, style->font->ascent)),
                                       .line_height = to_float(setter.line_height)}};
    const WeftStatus status = set_string(&setter, text);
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
