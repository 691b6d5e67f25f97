/* Chooses among the fallbacks for shaped text. A letter and its marks share a font, so that the
 * shaper sees them together. So does an invisible character with the one before it, so that it does
 * not split a run. */
#include "src/text/paragraph.h"

static bool has(WeftFont *font, uint32_t code) {
    const CharacterSlot *slot = weft_font_slot(font, code);
    return slot->glyph != BOX_GLYPH || (slot->traits & TRAIT_NO_WIDTH);
}

/* A font that lacks an accent may have the accented letter, which the shaper then finds. */
static WeftStatus has_all(const Paragraph *paragraph, WeftFont *font, size_t start, size_t end,
                          bool *all) {
    size_t found = start;
    while (found < end && has(font, paragraph->codes[found])) found++;
    *all = found == end;
    if (*all || found == start || !weft_can_shape(paragraph->characters[start].piece, font)) {
        return WEFT_OK;
    }
    const WeftTextRun run = {.line = paragraph->codes + start,
                             .line_length = end - start,
                             .length = end - start,
                             .script = paragraph->classes[start].script,
                             .right_to_left = paragraph->classes[start].level % 2 != 0};
    const WeftRunGlyph *glyphs = NULL;
    size_t count = 0;
    const WeftStatus status = weft_shape_run(paragraph, font, &run, &glyphs, &count);
    *all = status == WEFT_OK;
    for (size_t i = 0; *all && i < count; i++) *all = glyphs[i].number != BOX_GLYPH;
    return status;
}

static void give_font(Character *characters, size_t count, WeftFont *font, uint32_t depth) {
    for (size_t i = 0; i < count; i++) {
        characters[i].font = font;
        characters[i].depth = depth;
    }
}

/* Gives the characters the first font that has them all, if there is one. */
static WeftStatus find_font(const Paragraph *paragraph, size_t start, size_t end, bool *found) {
    Character *first = &paragraph->characters[start];
    WeftFont *font = first->piece->font;
    for (uint32_t depth = 0;; font = font->fallback, depth++) {
        const WeftStatus status = has_all(paragraph, font, start, end, found);
        if (*found) give_font(first, end - start, font, depth);
        if (*found || status != WEFT_OK || !font->fallback || depth == MAX_DEPTH) return status;
    }
}

/* If no font has them all, marks stay with their letter, unless its font is not shaped. */
static WeftStatus choose_together(const Paragraph *paragraph, size_t start, size_t end) {
    Character *base = &paragraph->characters[start];
    give_font(base, end - start, base->piece->font, 0);
    bool found = false;
    WeftStatus status = find_font(paragraph, start, end, &found);
    if (found) return status;
    for (size_t i = start; i < end && status == WEFT_OK; i++) {
        status = find_font(paragraph, i, i + 1, &found);
    }
    if (weft_can_shape(base->piece, base->font)) {
        give_font(base, end - start, base->font, base->depth);
    }
    return status;
}

static bool follows_base(const Paragraph *paragraph, size_t at) {
    const Character *character = &paragraph->characters[at];
    return character->piece == character[-1].piece &&
           (paragraph->classes[at].attached || (character->traits & TRAIT_NO_WIDTH));
}

WeftStatus weft_choose_fonts(const Paragraph *paragraph, size_t start, size_t end) {
    WeftStatus status = WEFT_OK;
    for (size_t from = start, to = start; from < end && status == WEFT_OK; from = to) {
        to++;
        while (to < end && follows_base(paragraph, to)) to++;
        status = choose_together(paragraph, from, to);
    }
    return status;
}
