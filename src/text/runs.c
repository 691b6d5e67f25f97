/* Splits a line into runs, shapes each, and orders the glyphs on the line. */
#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/text/paragraph.h"

static Length scale(const WeftTextStyle *style, const Character *character, int units) {
    const Length length = scale_units(character->font, units, to_length(character->piece->size));
    return style->crisp ? round_length(length) : length;
}

static bool reserve_glyphs(ShapedLine *line, size_t added) {
    LineGlyph *glyphs =
        weft_reserve(line->glyphs, &line->capacity, line->count + added + 1, sizeof *glyphs);
    if (glyphs) line->glyphs = glyphs;
    return glyphs != NULL;
}

static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code <= 0x9f);
}

/* A bitmap font has nothing to shape with, and Weft gives tabs and line ends their own widths. */
static bool is_plain(const Paragraph *paragraph, size_t at) {
    const Character *character = &paragraph->characters[at];
    return !weft_can_shape(character->piece, character->font) || is_control(paragraph->codes[at]);
}

static bool continues_run(const Paragraph *paragraph, size_t at) {
    const WeftCharacterClass *classes = paragraph->classes;
    return paragraph->characters[at].font == paragraph->characters[at - 1].font &&
           paragraph->characters[at].piece == paragraph->characters[at - 1].piece &&
           is_plain(paragraph, at) == is_plain(paragraph, at - 1) &&
           classes[at].level == classes[at - 1].level &&
           classes[at].script == classes[at - 1].script;
}

/* A character of a plain run, mirrored if it runs from right to left. */
static CharacterSlot plain_slot(const Paragraph *paragraph, size_t at) {
    const WeftCharacterClass *class = &paragraph->classes[at];
    WeftFont *font = paragraph->characters[at].font;
    const bool mirrored =
        class->level % 2 && weft_font_slot(font, class->mirror)->glyph != BOX_GLYPH;
    return *weft_font_slot(font, mirrored ? class->mirror : paragraph->codes[at]);
}

static WeftStatus add_plain_run(const Paragraph *paragraph, size_t start, size_t end,
                                ShapedLine *line) {
    if (!reserve_glyphs(line, end - start)) return WEFT_ERROR_MEMORY;
    const WeftTextStyle *style = paragraph->style;
    const Character *first = &paragraph->characters[start];
    const TextPiece *piece = first->piece;
    for (size_t i = start; i < end; i++) {
        const CharacterSlot slot = plain_slot(paragraph, i);
        Length advance =
            piece->is_sprite ? to_step(piece->sprite_width) : scale(style, first, slot.advance);
        if (slot.character == '\t' && advance > 0) {
            const Length stop = advance * TAB_SPACES;
            advance = (weft_floor_divide(line->pen, stop) + 1) * stop - line->pen;
        } else if (advance != 0) {
            const size_t right = paragraph->classes[i].level % 2 ? i - 1 : i + 1;
            if (right >= start && right < end) {
                const GlyphId next = plain_slot(paragraph, right).glyph;
                advance += scale(style, first, weft_font_kerning(first->font, slot.glyph, next));
            }
            advance += to_step(style->letter_spacing);
        }
        line->glyphs[line->count++] = (LineGlyph){slot.character, i, advance, 0, 0};
        line->pen += advance;
    }
    return WEFT_OK;
}

WeftStatus weft_shape_run(const Paragraph *paragraph, WeftFont *font, const WeftTextRun *run,
                          const WeftRunGlyph **glyphs, size_t *count) {
    void *face = weft_font_shaper_face(font, paragraph->shaper);
    return face ? paragraph->shaper->shape(face, run, glyphs, count) : weft_error_status();
}

/* `first` is the place in the paragraph of the run's line. */
static WeftStatus add_shaped_run(const Paragraph *paragraph, size_t first, const WeftTextRun *run,
                                 ShapedLine *line) {
    const WeftTextStyle *style = paragraph->style;
    const Character *character = &paragraph->characters[first + run->start];
    WeftFont *font = character->font;
    const WeftRunGlyph *glyphs = NULL;
    size_t count = 0;
    const WeftStatus status = weft_shape_run(paragraph, font, run, &glyphs, &count);
    if (status != WEFT_OK) return status;
    if (!reserve_glyphs(line, count)) return WEFT_ERROR_MEMORY;
    bool takes_room = false;
    for (size_t i = 0; i < count; i++) {
        const WeftRunGlyph *glyph = &glyphs[i];
        if (glyph->cluster - run->start >= run->length) {
            return weft_fail(WEFT_ERROR_ARGUMENT, "the shaper gave a cluster outside its run");
        }
        Length advance = scale(style, character, glyph->advance);
        takes_room |= advance != 0;
        if (takes_room && (i + 1 == count || glyphs[i + 1].cluster != glyph->cluster)) {
            advance += to_step(style->letter_spacing);
            takes_room = false;
        }
        const uint32_t number = glyph->number < font->file.glyph_count ? glyph->number : BOX_GLYPH;
        line->glyphs[line->count + (run->right_to_left ? count - 1 - i : i)] =
            (LineGlyph){.code = WEFT_GLYPH_SHAPED | character->depth << DEPTH_SHIFT | number,
                        .cluster = first + glyph->cluster,
                        .advance = advance,
                        .x = scale(style, character, glyph->offset.x),
                        .y = -scale(style, character, glyph->offset.y)};
        line->pen += advance;
    }
    line->count += count;
    return WEFT_OK;
}

static void measure_line(const Paragraph *paragraph, ShapedLine *line) {
    const WeftTextStyle *style = paragraph->style;
    line->hanging = line->width = 0;
    for (size_t i = line->count; i-- > 0;) {
        const LineGlyph *glyph = &line->glyphs[i];
        if (style->wrap && (paragraph->characters[glyph->cluster].traits & TRAIT_HANGS)) {
            line->hanging += glyph->advance;
        } else if (glyph->advance != 0) {
            const Length spacing = glyph->code == '\t' ? 0 : to_step(style->letter_spacing);
            const Length width = line->pen - line->hanging - spacing;
            line->width = width > 0 ? width : 0;
            return;
        }
    }
}

WeftStatus weft_shape_line(const Paragraph *paragraph, size_t start, size_t end, ShapedLine *line) {
    line->count = 0;
    line->pen = 0;
    for (size_t from = start, to = start; from < end; from = to) {
        to++;
        while (to < end && continues_run(paragraph, to)) to++;
        const WeftTextRun run = {.line = paragraph->codes + start,
                                 .line_length = end - start,
                                 .start = from - start,
                                 .length = to - from,
                                 .script = paragraph->classes[from].script,
                                 .right_to_left = paragraph->classes[from].level % 2 != 0,
                                 .spaced = to_step(paragraph->style->letter_spacing) != 0};
        const WeftStatus status = is_plain(paragraph, from)
                                      ? add_plain_run(paragraph, from, to, line)
                                      : add_shaped_run(paragraph, start, &run, line);
        if (status != WEFT_OK) return status;
    }
    measure_line(paragraph, line);
    return WEFT_OK;
}

static void reverse(size_t *order, size_t start, size_t end) {
    for (; start + 1 < end; start++, end--) {
        const size_t first = order[start];
        order[start] = order[end - 1];
        order[end - 1] = first;
    }
}

static int level_at(const Paragraph *paragraph, const ShapedLine *line, size_t place) {
    return paragraph->classes[line->glyphs[line->order[place]].cluster].level;
}

/* Rules L1 and L2 of Unicode's bidirectional algorithm: spaces at the end stay at the paragraph's
 * level, and from the highest level down, each stretch at that level or above is reversed. */
static void order_glyphs(const Paragraph *paragraph, ShapedLine *line) {
    int highest = 0;
    size_t end = 0;
    for (size_t i = 0; i < line->count; i++) {
        line->order[i] = i;
        highest = weft_max(highest, level_at(paragraph, line, i));
        const size_t cluster = line->glyphs[i].cluster;
        const bool hangs = paragraph->characters[cluster].traits & TRAIT_HANGS;
        if (!hangs && !is_control(paragraph->codes[cluster])) end = i + 1;
    }
    for (int level = highest; level > paragraph->level; level--) {
        for (size_t from = 0; from < end;) {
            size_t to = from;
            while (to < end && level_at(paragraph, line, to) >= level) to++;
            reverse(line->order, from, to);
            from = to + 1;
        }
    }
    if (paragraph->level % 2) reverse(line->order, 0, line->count);
}

WeftStatus weft_place_line(const Paragraph *paragraph, ShapedLine *line) {
    size_t *order =
        weft_reserve(line->order, &line->order_capacity, line->count + 1, sizeof *order);
    if (!order) return WEFT_ERROR_MEMORY;
    line->order = order;
    order_glyphs(paragraph, line);
    Length pen = paragraph->level % 2 ? -line->hanging : 0;
    for (size_t i = 0; i < line->count; i++) {
        LineGlyph *glyph = &line->glyphs[order[i]];
        glyph->x += pen;
        pen += glyph->advance;
    }
    return WEFT_OK;
}
