/* The shaper that sets runs with HarfBuzz. It names no language, so that the locale changes no
 * pixel. */
#include "src/shaping/classify.h"

#include <weft/shaping.h>

#include <hb.h>

typedef struct Face {
    hb_font_t *font; /* at its default scale, which is the font's own units */
    hb_buffer_t *buffer;
    WeftRunGlyph *glyphs;
    size_t capacity;
} Face;

static WeftStatus fail_in_harfbuzz(void) {
    return weft_fail(WEFT_ERROR_MEMORY, "out of memory in HarfBuzz");
}

static void close_face(void *opaque) {
    Face *face = opaque;
    hb_buffer_destroy(face->buffer);
    hb_font_destroy(face->font);
    weft_free(face->glyphs);
    weft_free(face);
}

static void *open_face(const void *bytes, size_t size, int index) {
    Face *face = weft_allocate(1, sizeof *face);
    if (!face) return NULL;
    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, (unsigned)index);
    face->font = hb_font_create(tables);
    face->buffer = hb_buffer_create();
    const bool opened = blob != hb_blob_get_empty() && tables != hb_face_get_empty() &&
                        face->font != hb_font_get_empty();
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    if (opened) return face;
    close_face(face);
    fail_in_harfbuzz();
    return NULL;
}

static WeftStatus copy_glyphs(Face *face, size_t *count) {
    unsigned length = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(face->buffer, &length);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(face->buffer, NULL);
    if (length > face->capacity) {
        WeftRunGlyph *grown = weft_reallocate(face->glyphs, length, sizeof *grown);
        if (!grown) return WEFT_ERROR_MEMORY;
        face->glyphs = grown;
        face->capacity = length;
    }
    for (unsigned i = 0; i < length; i++) {
        face->glyphs[i] = (WeftRunGlyph){.number = infos[i].codepoint,
                                         .cluster = infos[i].cluster,
                                         .advance = positions[i].x_advance,
                                         .offset = {positions[i].x_offset, positions[i].y_offset}};
    }
    *count = length;
    return WEFT_OK;
}

static WeftStatus shape_run(void *opaque, const WeftTextRun *run, const WeftRunGlyph **glyphs,
                            size_t *count) {
    static const hb_feature_t no_ligatures[] = {
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END}};
    Face *face = opaque;
    hb_buffer_t *buffer = face->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_script(buffer, (hb_script_t)run->script);
    hb_buffer_set_direction(buffer, run->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_add_codepoints(buffer, run->line, (int)run->line_length, (unsigned)run->start,
                             (int)run->length);
    hb_shape(face->font, buffer, no_ligatures,
             run->spaced ? sizeof no_ligatures / sizeof *no_ligatures : 0);
    if (!hb_buffer_allocation_successful(buffer)) return fail_in_harfbuzz();
    const WeftStatus status = copy_glyphs(face, count);
    *glyphs = face->glyphs;
    return status;
}

WeftStatus weft_font_enable_shaping(WeftFont *font) {
    static const WeftShaper shaper = {.classify = weft_shaping_classify,
                                      .open = open_face,
                                      .close = close_face,
                                      .shape = shape_run};
    if (font) return weft_font_set_shaper(font, &shaper);
    weft_fail_missing(__func__, "font");
    return WEFT_ERROR_ARGUMENT;
}
