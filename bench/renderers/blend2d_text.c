#include "bench/renderers/blend2d_text.h"

#ifdef BENCH_BLEND2D

#include <math.h>
#include <stdlib.h>

enum {
    PHASES = 4 /* the places within a pixel at which a glyph can start */
};

typedef struct Run {
    BLFontCore font;
    BLGlyphBufferCore glyphs;
} Run;

typedef struct MaskKey {
    float size;
    uint32_t glyph;
    int phase;
} MaskKey;

typedef struct Mask {
    MaskKey key;
    BLRectI box; /* from the pen; empty for a space */
    BLImageCore image;
} Mask;

/* One mask in its place. */
typedef struct Letter {
    int mask;
    BLPointI corner;
    WeftColor color;
} Letter;

struct Lettering {
    const Scene *scene;
    Run *runs; /* one for each label */
    Mask *masks;
    int mask_count;
    Letter *letters; /* NULL if outlines are filled */
    int letter_count;
};

static BLResult paint_mask(Mask *mask, const BLPathCore *outline) {
    BLBox bounds;
    if (bl_path_get_size(outline) == 0) return BL_SUCCESS;
    BLResult result = bl_path_get_bounding_box(outline, &bounds);
    if (result != BL_SUCCESS) return result;
    mask->box = (BLRectI){.x = (int)floor(bounds.x0), .y = (int)floor(bounds.y0)};
    mask->box.w = (int)ceil(bounds.x1) - mask->box.x;
    mask->box.h = (int)ceil(bounds.y1) - mask->box.y;
    result = bl_image_create(&mask->image, mask->box.w, mask->box.h, BL_FORMAT_A8);
    if (result != BL_SUCCESS) return result;

    BLContextCore context;
    result = bl_context_init_as(&context, &mask->image, NULL);
    if (result == BL_SUCCESS) result = bl_context_clear_all(&context);
    if (result == BL_SUCCESS) {
        result = bl_context_fill_path_d_rgba32(&context, &(BLPoint){-mask->box.x, -mask->box.y},
                                               outline, WEFT_WHITE);
    }
    bl_context_destroy(&context);
    return result;
}

/* Finds the number of the key's mask, which it makes if that is the first use. */
static BLResult find_mask(Lettering *lettering, const BLFontCore *font, MaskKey key, int *number) {
    for (*number = 0; *number < lettering->mask_count; ++*number) {
        const MaskKey *other = &lettering->masks[*number].key;
        if (other->glyph == key.glyph && other->phase == key.phase && other->size == key.size) {
            return BL_SUCCESS;
        }
    }
    lettering->masks = bench_grow(lettering->masks, lettering->mask_count++, sizeof(Mask));
    Mask *mask = &lettering->masks[*number];
    *mask = (Mask){.key = key};
    bl_image_init(&mask->image);

    const BLMatrix2D shift = {.m = {1, 0, 0, 1, (double)key.phase / PHASES, 0}};
    BLPathCore outline;
    bl_path_init(&outline);
    BLResult result = bl_font_get_glyph_outlines(font, key.glyph, &shift, &outline, NULL, NULL);
    if (result == BL_SUCCESS) result = paint_mask(mask, &outline);
    bl_path_destroy(&outline);
    return result;
}

static BLResult place_letters(Lettering *lettering, const Run *run, const Label *label) {
    const uint32_t *glyphs = bl_glyph_buffer_get_content(&run->glyphs);
    const BLGlyphPlacement *places = bl_glyph_buffer_get_placement_data(&run->glyphs);
    BLFontMatrix units;
    bl_font_get_matrix(&run->font, &units);
    int pen = 0; /* in the font's units */
    for (size_t i = 0; i < bl_glyph_buffer_get_size(&run->glyphs); i++) {
        const int place = (int)lround((pen + places[i].placement.x) * units.m00 * PHASES);
        pen += places[i].advance.x;
        Letter letter = {.color = label->color};
        const MaskKey key = {label->size, glyphs[i], place % PHASES};
        const BLResult result = find_mask(lettering, &run->font, key, &letter.mask);
        if (result != BL_SUCCESS) return result;
        const BLRectI box = lettering->masks[letter.mask].box;
        if (box.w == 0) continue;
        letter.corner = (BLPointI){label->pen.x + place / PHASES + box.x, label->pen.y + box.y};
        lettering->letters = bench_grow(lettering->letters, lettering->letter_count, sizeof letter);
        lettering->letters[lettering->letter_count++] = letter;
    }
    return BL_SUCCESS;
}

static BLResult shape(Run *run, const BLFontFaceCore *face, const Label *label) {
    BLResult result = bl_font_create_from_face(&run->font, face, label->size);
    if (result != BL_SUCCESS) return result;
    result = bl_glyph_buffer_set_text(&run->glyphs, label->text, SIZE_MAX, BL_TEXT_ENCODING_UTF8);
    return result == BL_SUCCESS ? bl_font_shape(&run->font, &run->glyphs) : result;
}

BLResult bench_lettering_create(const Scene *scene, bool masks, Lettering **lettering) {
    *lettering = bench_allocate(1, sizeof(Lettering));
    **lettering = (Lettering){scene, .runs = bench_allocate(scene->label_count, sizeof(Run))};
    BLFontFaceCore face;
    bl_font_face_init(&face);
    BLResult result = bl_font_face_create_from_file(&face, scene->font, BL_FILE_READ_NO_FLAGS);
    for (int i = 0; i < scene->label_count; i++) {
        Run *run = &(*lettering)->runs[i];
        bl_font_init(&run->font);
        bl_glyph_buffer_init(&run->glyphs);
        if (result == BL_SUCCESS) result = shape(run, &face, &scene->labels[i]);
        if (result == BL_SUCCESS && masks) {
            result = place_letters(*lettering, run, &scene->labels[i]);
        }
    }
    bl_font_face_destroy(&face);
    return result;
}

void bench_lettering_destroy(Lettering *lettering) {
    if (!lettering) return;
    for (int i = 0; i < lettering->scene->label_count; i++) {
        bl_font_destroy(&lettering->runs[i].font);
        bl_glyph_buffer_destroy(&lettering->runs[i].glyphs);
    }
    for (int i = 0; i < lettering->mask_count; i++) bl_image_destroy(&lettering->masks[i].image);
    free(lettering->runs);
    free(lettering->masks);
    free(lettering->letters);
    free(lettering);
}

void bench_lettering_draw(const Lettering *lettering, BLContextCore *context, WeftPoint drift) {
    for (int i = 0; i < lettering->letter_count; i++) {
        const Letter *letter = &lettering->letters[i];
        const BLPointI corner = {letter->corner.x + drift.x, letter->corner.y + drift.y};
        bl_context_fill_mask_i_rgba32(context, &corner, &lettering->masks[letter->mask].image, NULL,
                                      letter->color);
    }
    for (int i = 0; !lettering->letters && i < lettering->scene->label_count; i++) {
        const Label *label = &lettering->scene->labels[i];
        const Run *run = &lettering->runs[i];
        bl_context_fill_glyph_run_i_rgba32(
            context, &(BLPointI){label->pen.x + drift.x, label->pen.y + drift.y}, &run->font,
            bl_glyph_buffer_get_glyph_run(&run->glyphs), label->color);
    }
}

#endif
