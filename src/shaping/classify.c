#include "src/shaping/classify.h"

#include <fribidi.h>
#include <hb.h>

enum {
    /* FriBidi's time grows with the square of the isolates in a paragraph. */
    MAX_PARAGRAPH = 1 << 16,
};

static WeftStatus find_levels(const uint32_t *characters, FriBidiStrIndex count,
                              WeftCharacterClass *classes, uint8_t *level) {
    FriBidiCharType *types = weft_allocate((size_t)count, sizeof *types);
    FriBidiBracketType *brackets = types ? weft_allocate((size_t)count, sizeof *brackets) : NULL;
    FriBidiLevel *levels = brackets ? weft_allocate((size_t)count, sizeof *levels) : NULL;
    WeftStatus status = WEFT_ERROR_MEMORY;
    if (levels) {
        FriBidiParType direction = FRIBIDI_PAR_ON;
        fribidi_get_bidi_types(characters, count, types);
        fribidi_get_bracket_types(characters, count, types, brackets);
        status = fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels)
                     ? WEFT_OK
                     : weft_fail(WEFT_ERROR_MEMORY, "out of memory in FriBidi");
        *level = FRIBIDI_IS_RTL(direction) != 0;
        for (FriBidiStrIndex i = 0; i < count; i++) classes[i].level = (uint8_t)levels[i];
    }
    weft_free(types);
    weft_free(brackets);
    weft_free(levels);
    return status;
}

static bool is_mark(hb_unicode_funcs_t *unicode, uint32_t character) {
    const hb_unicode_general_category_t category = hb_unicode_general_category(unicode, character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

static bool is_shared(uint32_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
           script == HB_SCRIPT_UNKNOWN;
}

/* Within a stretch of one level, spaces, digits, punctuation and marks take the script of the
 * letter before them, or else of the first one after them. */
static void share_scripts(WeftCharacterClass *classes, size_t count) {
    size_t first = 0;
    while (first < count && is_shared(classes[first].script)) first++;
    uint32_t script = first < count ? classes[first].script : HB_SCRIPT_COMMON;
    for (size_t i = 0; i < count; i++) {
        if (!is_shared(classes[i].script) && !classes[i].attached) script = classes[i].script;
        classes[i].script = script;
    }
}

WeftStatus weft_shaping_classify(const uint32_t *characters, size_t count,
                                 WeftCharacterClass *classes, uint8_t *level) {
    if (count > MAX_PARAGRAPH) {
        return weft_fail(WEFT_ERROR_LIMIT, "a shaped paragraph is over the limit of %d characters",
                         MAX_PARAGRAPH);
    }
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    for (size_t i = 0; i < count; i++) {
        classes[i] = (WeftCharacterClass){.script = hb_unicode_script(unicode, characters[i]),
                                          .mirror = hb_unicode_mirroring(unicode, characters[i]),
                                          .attached = is_mark(unicode, characters[i])};
    }
    const WeftStatus status = find_levels(characters, (FriBidiStrIndex)count, classes, level);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && classes[end].level == classes[start].level) end++;
        share_scripts(classes + start, end - start);
    }
    return status;
}
