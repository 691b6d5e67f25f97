#include "src/text/face.h"

#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/text/charstring.h"
#include "src/text/unicode.h"

#include <math.h>

/* Memory for one glyph. stb_truetype does not always pass on a failure, so it is noted here. */
typedef struct Scratch {
    Arena arena;
    bool failed;
} Scratch;

static void *take_scratch(Scratch *scratch, size_t size) {
    void *bytes = weft_arena_take(&scratch->arena, size);
    if (!bytes) scratch->failed = true;
    return bytes;
}

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_malloc(size, scratch) take_scratch(scratch, size)
#define STBTT_free(block, scratch) ((void)(block), (void)(scratch))
#define STBTT_assert(condition) ((void)0)

/* Of what we call, only a composite glyph takes a root, in order to scale its parts a second time,
 * which the format does not ask for. */
#define STBTT_sqrt(value) ((void)(value), 1)
#define STBTT_pow(base, exponent) pow(base, exponent)

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
/* In doubles, all its sums and products of coordinates are exact, and so the same everywhere. */
#define float double
#include <stb_truetype.h>
#undef float
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

enum {
    BOX_STEPS = 8,
    CFF_CHARSET_KEY = 15,
    LAST_PREDEFINED_CHARSET = 2,
    SYMBOL_PAGE = 0xf000, /* where a symbol font keeps the 256 codes of its own encoding */
};

struct Face {
    stbtt_fontinfo info; /* its `data` is ours */
    Sfnt sfnt;
    Slice charset;
    Scratch scratch;
    Charstring charstring;
};

const Sfnt *weft_face_tables(const Face *face) {
    return &face->sfnt;
}

LineMetrics weft_face_line_metrics(const Face *face) {
    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(&face->info, &ascent, &descent, &gap);
    const int em = face->sfnt.units_per_em;
    return ascent > descent ? (LineMetrics){ascent, ascent - descent + gap}
                            : (LineMetrics){em, em * 5 / 4};
}

int weft_face_advance(const Face *face, int glyph) {
    int units = face->sfnt.units_per_em * 10 / 16;
    if (glyph != 0) stbtt_GetGlyphHMetrics(&face->info, glyph, &units, NULL);
    return units;
}

int weft_face_kerning(const Face *face, int first, int second) {
    if (first == 0 || second == 0) return 0;
    const int units = stbtt_GetGlyphKernAdvance(&face->info, first, second);
    if (units != 0 || first > INT16_MAX) return units; /* it shifts `first` within an int */

    /* It ignores `kern` in a font that has GPOS, even one that is empty or that it cannot read. */
    return stbtt__GetGlyphKernInfoAdvance(&face->info, first, second);
}

static int look_up(const Face *face, uint32_t code) {
    const int glyph = stbtt_FindGlyphIndex(&face->info, (int)code);
    return glyph > 0 && glyph < face->info.numGlyphs ? glyph : 0;
}

static int mapped_glyph(const Face *face, uint32_t character) {
    if (face->sfnt.encoding == MAP_MAC_ROMAN) {
        const int code = weft_mac_roman_code(character);
        return code < 0 ? 0 : look_up(face, (uint32_t)code);
    }
    const int glyph = look_up(face, character);
    const bool moved = glyph == 0 && face->sfnt.encoding == MAP_SYMBOL && character <= 0xff;
    return moved ? look_up(face, SYMBOL_PAGE + character) : glyph;
}

static bool is_empty(const Face *face, int glyph) {
    return stbtt_IsGlyphEmpty(&face->info, glyph);
}

int weft_face_layer_count(const Face *face, int glyph) {
    const int count = glyph != 0 ? weft_sfnt_layer_count(&face->sfnt, glyph) : 0;
    return count > 0 && is_empty(face, glyph) ? count : 0;
}

ColorLayer weft_face_layer(const Face *face, int glyph, int number) {
    return weft_sfnt_layer(&face->sfnt, glyph, number);
}

int weft_face_find_glyph(const Face *face, uint32_t character) {
    const int glyph = mapped_glyph(face, character);
    const bool only_picture = glyph != 0 && face->sfnt.has_unread_colors &&
                              !(weft_traits(character) & TRAIT_BLANK) &&
                              weft_face_advance(face, glyph) > 0 && is_empty(face, glyph) &&
                              weft_face_layer_count(face, glyph) == 0;
    return only_picture ? 0 : glyph;
}

/* Two opposed contours. */
static WeftStatus make_box(Face *face, Contours *contours) {
    static const FixedPoint sixteenths[BOX_STEPS] = {{1, 0}, {1, 12}, {9, 12}, {9, 0},
                                                     {2, 1}, {8, 1},  {8, 11}, {2, 11}};
    OutlineStep *steps = take_scratch(&face->scratch, BOX_STEPS * sizeof *steps);
    if (!steps) return WEFT_ERROR_MEMORY;
    const int em = face->sfnt.units_per_em;
    for (int i = 0; i < BOX_STEPS; i++) {
        steps[i] = (OutlineStep){.verb = i % 4 ? OUTLINE_LINE : OUTLINE_MOVE,
                                 .to = {sixteenths[i].x * em / 16, sixteenths[i].y * em / 16}};
    }
    *contours = (Contours){steps, BOX_STEPS};
    return WEFT_OK;
}

static OutlineStep step_from(const stbtt_vertex *vertex, FixedPoint offset) {
    OutlineStep step = {.verb = vertex->type == STBTT_vmove ? OUTLINE_MOVE : OUTLINE_LINE,
                        .to = {vertex->x + offset.x, vertex->y + offset.y}};
    if (vertex->type == STBTT_vcurve || vertex->type == STBTT_vcubic) {
        step.verb = OUTLINE_QUADRATIC;
        step.controls[0] = (FixedPoint){vertex->cx + offset.x, vertex->cy + offset.y};
    }
    if (vertex->type == STBTT_vcubic) {
        step.verb = OUTLINE_CUBIC;
        step.controls[1] = (FixedPoint){vertex->cx1 + offset.x, vertex->cy1 + offset.y};
    }
    return step;
}

static WeftStatus add_vertices(Face *face, const stbtt_vertex *vertices, int count,
                               FixedPoint offset, Contours *contours) {
    OutlineStep *steps =
        take_scratch(&face->scratch, (contours->count + (size_t)count) * sizeof *steps);
    if (face->scratch.failed) return WEFT_ERROR_MEMORY;
    for (size_t i = 0; i < contours->count; i++) steps[i] = contours->steps[i];
    for (int i = 0; i < count; i++) steps[contours->count++] = step_from(&vertices[i], offset);
    contours->steps = steps;
    return WEFT_OK;
}

static Slice slice_of(stbtt__buf buffer) {
    return (Slice){buffer.data, (size_t)buffer.size};
}

static WeftStatus add_charstring(Face *face, int glyph, FixedPoint offset, Contours *contours) {
    const stbtt_fontinfo *info = &face->info;
    const Subroutines subroutines = {
        slice_of(info->fdselect.size ? stbtt__cid_get_glyph_subrs(info, glyph) : info->subrs),
        slice_of(info->gsubrs)};
    const WeftStatus status = weft_charstring_simplify(
        weft_cff_item(slice_of(info->charstrings), glyph), subroutines, &face->charstring);
    if (status != WEFT_OK) return status;

    const stbtt_fontinfo simple = {
        .charstrings = stbtt__new_buf(face->charstring.bytes, face->charstring.size)};
    stbtt__csctx counter = {.bounds = 1};
    if (!stbtt__run_charstring(&simple, 0, &counter)) {
        return weft_fail(WEFT_ERROR_DATA, "it has an unsupported operator, or too few operands");
    }
    stbtt__csctx writer = {.pvertices = take_scratch(&face->scratch, (size_t)counter.num_vertices *
                                                                         sizeof(stbtt_vertex))};
    if (!writer.pvertices) return WEFT_ERROR_MEMORY;
    stbtt__run_charstring(&simple, 0, &writer);
    if (writer.num_vertices > 0 && writer.pvertices[0].type != STBTT_vmove) {
        return weft_fail(WEFT_ERROR_DATA, "it does not start with a move");
    }
    return add_vertices(face, writer.pvertices, writer.num_vertices, offset, contours);
}

static WeftStatus read_cff_glyph(Face *face, int glyph, Contours *contours) {
    WeftStatus status = add_charstring(face, glyph, (FixedPoint){0}, contours);
    const Charstring whole = face->charstring;
    if (status != WEFT_OK || !whole.accented || contours->count > 0) return status;
    const int base = weft_cff_standard_glyph(face->charset, face->info.numGlyphs, whole.base);
    const int accent = weft_cff_standard_glyph(face->charset, face->info.numGlyphs, whole.accent);
    if (base == 0 || accent == 0) {
        return weft_fail(WEFT_ERROR_DATA, "the font lacks its letter or its accent");
    }
    status = add_charstring(face, base, (FixedPoint){0}, contours);
    if (status != WEFT_OK) return status;
    return add_charstring(face, accent, (FixedPoint){whole.accent_x, whole.accent_y}, contours);
}

WeftStatus weft_face_contours(Face *face, int glyph, Contours *contours) {
    face->scratch.failed = false;
    weft_arena_reset(&face->scratch.arena);
    *contours = (Contours){0};
    if (glyph == 0) return make_box(face, contours);
    if (face->info.cff.size == 0) {
        stbtt_vertex *vertices = NULL;
        const int count = stbtt_GetGlyphShape(&face->info, glyph, &vertices);
        return add_vertices(face, vertices, count, (FixedPoint){0}, contours);
    }
    const WeftStatus status = read_cff_glyph(face, glyph, contours);
    if (status != WEFT_ERROR_DATA) return status;
    return weft_fail(status, "glyph %d of the font is broken: %s", glyph, weft_error());
}

static Slice find_charset(const stbtt_fontinfo *info) {
    stbtt__buf rest = info->cff;
    stbtt__buf_seek(&rest, (int)weft_read8(slice_of(rest), 2)); /* past the header, */
    stbtt__cff_get_index(&rest);                                /* and the names */
    stbtt__buf dictionary = stbtt__cff_index_get(stbtt__cff_get_index(&rest), 0);
    stbtt_uint32 offset = 0;
    stbtt__dict_get_ints(&dictionary, CFF_CHARSET_KEY, 1, &offset);
    return offset > LAST_PREDEFINED_CHARSET ? weft_slice_from(slice_of(info->cff), offset)
                                            : (Slice){0};
}

static WeftStatus read_tables(Face *face, WeftBytes file, int index) {
    const Sfnt *sfnt = &face->sfnt;
    const WeftStatus status = weft_sfnt_check(file, index, &face->sfnt);
    if (status != WEFT_OK) return status;
    /* stb_truetype refuses a font unless one of its maps is on the Unicode platform, which is 0. */
    file.data[sfnt->map_record] = file.data[sfnt->map_record + 1] = 0;
    stbtt_fontinfo *info = &face->info;
    if (!stbtt_InitFont(info, file.data, (int)sfnt->start)) {
        return weft_fail(WEFT_ERROR_DATA, "the font's outlines are broken, or not of type 2");
    }
    info->userdata = &face->scratch;
    info->index_map = (int)sfnt->character_map;
    info->cff.size = (int)sfnt->cff_size;
    if (!sfnt->has_kern) info->kern = 0;
    if (sfnt->cff_size > 0) face->charset = find_charset(info);
    return WEFT_OK;
}

/* Stops at the first character that draws something, which in most fonts is "!". */
static WeftStatus check_ink(Face *face) {
    uint8_t tried[(UINT16_MAX + 1) / 8] = {1};
    bool mapped = false;
    WeftStatus broken = WEFT_OK;
    for (uint32_t character = '!'; character <= LAST_CHARACTER; character++) {
        const int glyph = mapped_glyph(face, character);
        if (tried[glyph / 8] >> glyph % 8 & 1) continue;
        tried[glyph / 8] |= (uint8_t)(1 << glyph % 8);
        mapped = true;
        Contours contours;
        const WeftStatus status = weft_face_contours(face, glyph, &contours);
        if (status == WEFT_ERROR_MEMORY) return status;
        if (status != WEFT_OK) {
            broken = status;
        } else if (contours.count > 1 || weft_face_layer_count(face, glyph) > 0) {
            return WEFT_OK;
        }
    }
    if (broken != WEFT_OK) return broken;
    if (mapped) return weft_sfnt_fail_no_outlines(&face->sfnt);
    return weft_fail(WEFT_ERROR_DATA, "the font's character map has no visible character");
}

Face *weft_face_open(WeftBytes file, int index) {
    Face *face = weft_allocate(1, sizeof *face);
    if (!face) {
        weft_free(file.data);
        return NULL;
    }
    face->info.data = file.data;
    if (read_tables(face, file, index) == WEFT_OK && check_ink(face) == WEFT_OK) return face;
    weft_face_close(face);
    return NULL;
}

void weft_face_close(Face *face) {
    if (!face) return;
    weft_arena_free(&face->scratch.arena);
    weft_free(face->charstring.bytes);
    weft_free(face->info.data);
    weft_free(face);
}
