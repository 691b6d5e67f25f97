/* TTF, OTF and TTC fonts. stb_truetype reads the tables, and our rasteriser fills the outlines. */
#include "src/text/truetype.h"

#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/raster/outline.h"
#include "src/text/font.h"
#include "src/text/sfnt.h"

#include <math.h>
#include <string.h>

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
    MAX_FONT_BYTES = 1 << 28,
    BOX_STEPS = 8,
};

typedef struct TrueTypeFont {
    WeftFont base;
    stbtt_fontinfo info; /* its `data` is ours */
    Scratch scratch;
} TrueTypeFont;

static const stbtt_fontinfo *info_of(const WeftFont *font) {
    return &((const TrueTypeFont *)font)->info;
}

static GlyphId find_glyph(const WeftFont *font, uint32_t character) {
    const int glyph = stbtt_FindGlyphIndex(info_of(font), (int)character);
    return glyph > 0 && glyph < info_of(font)->numGlyphs ? (GlyphId)glyph : BOX_GLYPH;
}

static int advance(const WeftFont *font, GlyphId glyph) {
    int units = font->units_per_em * 10 / 16;
    if (glyph != BOX_GLYPH) stbtt_GetGlyphHMetrics(info_of(font), glyph, &units, NULL);
    return units;
}

static int kerning(const WeftFont *font, GlyphId first, GlyphId second) {
    if (first == BOX_GLYPH || second == BOX_GLYPH) return 0;
    const int units = stbtt_GetGlyphKernAdvance(info_of(font), first, second);
    if (units != 0 || first > INT16_MAX) return units; /* it shifts `first` within an int */

    /* It ignores `kern` in a font that has GPOS, even one that is empty or that it cannot read. */
    return stbtt__GetGlyphKernInfoAdvance(info_of(font), first, second);
}

/* A font's own glyph for what it lacks is often blank, so we draw a box: two opposed contours. */
static int make_box(int units_per_em, stbtt_vertex box[BOX_STEPS]) {
    static const WeftPoint sixteenths[BOX_STEPS] = {{1, 0}, {1, 12}, {9, 12}, {9, 0},
                                                    {2, 1}, {8, 1},  {8, 11}, {2, 11}};
    for (int i = 0; i < BOX_STEPS; i++) {
        box[i] = (stbtt_vertex){.x = (short)(sixteenths[i].x * units_per_em / 16),
                                .y = (short)(sixteenths[i].y * units_per_em / 16),
                                .type = i % 4 ? STBTT_vline : STBTT_vmove};
    }
    return BOX_STEPS;
}

/* Returns the number of vertices, which last until the next call. */
static int read_vertices(TrueTypeFont *font, GlyphId glyph, stbtt_vertex **vertices) {
    Scratch *scratch = &font->scratch;
    scratch->failed = false;
    weft_arena_reset(&scratch->arena);
    if (glyph == BOX_GLYPH) {
        *vertices = take_scratch(scratch, BOX_STEPS * sizeof **vertices);
        return *vertices ? make_box(font->base.units_per_em, *vertices) : 0;
    }
    if (font->info.cff.size) {
        /* For CFF it uses its one allocation unchecked, so have the room ready. */
        const int count = stbtt__GetGlyphInfoT2(&font->info, glyph, NULL, NULL, NULL, NULL);
        if (count == 0 || !take_scratch(scratch, (size_t)count * sizeof **vertices)) return 0;
        weft_arena_reset(&scratch->arena);
    }
    return stbtt_GetGlyphShape(&font->info, glyph, vertices);
}

static int32_t scale_units(const Strike *strike, int units) {
    const int64_t em = strike->font->units_per_em;
    const int64_t product = (int64_t)units * strike->look.size * (FIXED_ONE / LOOK_ONE);
    const int64_t reach = (int64_t)WEFT_MAX_SIDE * FIXED_ONE;
    return (int32_t)weft_clamp(weft_floor_divide(2 * product + em, 2 * em), -reach, reach);
}

static FixedPoint place_point(const Strike *strike, uint32_t key, int x, int y) {
    const int32_t phase = (int32_t)(key % PHASES) * FIXED_ONE / PHASES;
    return (FixedPoint){scale_units(strike, x) + phase, scale_units(strike, -y)};
}

static OutlineStep place_vertex(const Strike *strike, uint32_t key, const stbtt_vertex *vertex) {
    OutlineStep step = {.verb = vertex->type == STBTT_vmove ? OUTLINE_MOVE : OUTLINE_LINE,
                        .to = place_point(strike, key, vertex->x, vertex->y)};
    if (vertex->type == STBTT_vcurve || vertex->type == STBTT_vcubic) {
        step.verb = OUTLINE_QUADRATIC;
        step.controls[0] = place_point(strike, key, vertex->cx, vertex->cy);
    }
    if (vertex->type == STBTT_vcubic) {
        step.verb = OUTLINE_CUBIC;
        step.controls[1] = place_point(strike, key, vertex->cx1, vertex->cy1);
    }
    return step;
}

/* A glyph's outline about its pen, which lasts until the next call, and the box of its sprite. */
static WeftStatus read_outline(const Strike *strike, uint32_t key, Outline *outline, Box *box) {
    TrueTypeFont *font = (TrueTypeFont *)strike->font;
    stbtt_vertex *vertices = NULL;
    const size_t count = (size_t)read_vertices(font, (GlyphId)(key / PHASES), &vertices);
    OutlineStep *steps = take_scratch(&font->scratch, count * sizeof *steps);
    if (font->scratch.failed) return WEFT_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) steps[i] = place_vertex(strike, key, &vertices[i]);
    *outline = (Outline){.steps = steps,
                         .count = count,
                         .radius = strike->look.outline * (FIXED_ONE / LOOK_ONE),
                         .smooth = !strike->look.crisp};
    *box = weft_outline_bounds(outline);
    if (strike->look.margin && !weft_box_is_empty(*box)) {
        *box = (Box){box->left - 1, box->top - 1, box->right + 1, box->bottom + 1};
    }
    return WEFT_OK;
}

static WeftStatus decode_glyph(void *strike, uint32_t key, WeftImage *image) {
    Outline outline;
    Box box;
    WeftStatus status = read_outline(strike, key, &outline, &box);
    if (status != WEFT_OK) return status;
    const WeftRect rect = weft_box_to_rect(box);
    const size_t count = (size_t)rect.width * (size_t)rect.height;
    uint8_t *coverage = weft_reallocate(NULL, count, 1);
    if (!coverage) return WEFT_ERROR_MEMORY;
    status = weft_outline_fill(&outline, box, coverage, (size_t)rect.width);
    if (status == WEFT_OK) status = weft_make_white_image(rect.width, rect.height, image);
    for (size_t i = 0; status == WEFT_OK && i < count; i++) image->rgba[i * 4 + 3] = coverage[i];
    weft_free(coverage);
    return status;
}

static WeftStatus make_sprite(Strike *strike, GlyphSprite *glyph) {
    Outline outline;
    Box box;
    const WeftStatus status = read_outline(strike, glyph->key, &outline, &box);
    if (status != WEFT_OK || weft_box_is_empty(box)) return status;
    const WeftRect rect = weft_box_to_rect(box);
    const WeftDecoder decoder = {decode_glyph, strike, glyph->key, rect.width, rect.height};
    glyph->offset = (WeftPoint){rect.x, rect.y};
    glyph->sprite = weft_sprite_from_decoder(strike->font->cache, &decoder);
    return glyph->sprite ? WEFT_OK : weft_error_status();
}

static void release(WeftFont *base) {
    TrueTypeFont *font = (TrueTypeFont *)base;
    weft_arena_free(&font->scratch.arena);
    weft_free(font->info.data);
}

static const FontKind truetype_kind = {find_glyph, advance, kerning, make_sprite, release, true};

static WeftStatus read_tables(TrueTypeFont *font, WeftBytes file, int index) {
    Sfnt sfnt;
    const WeftStatus status = weft_sfnt_check(file, index, &sfnt);
    if (status != WEFT_OK) return status;
    stbtt_fontinfo *info = &font->info;
    if (!stbtt_InitFont(info, file.data, (int)sfnt.start)) {
        return weft_fail(WEFT_ERROR_DATA, "the font's outlines are broken, or not of type 2");
    }
    info->userdata = &font->scratch;
    info->index_map = (int)sfnt.character_map;
    info->cff.size = (int)sfnt.cff_size;
    if (!sfnt.has_kern) info->kern = 0;

    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(info, &ascent, &descent, &gap);
    const bool has_metrics = ascent > descent;
    font->base.units_per_em = sfnt.units_per_em;
    font->base.ascent = has_metrics ? ascent : sfnt.units_per_em;
    font->base.line_height = has_metrics ? ascent - descent + gap : sfnt.units_per_em * 5 / 4;
    return WEFT_OK;
}

/* Takes the file's bytes, also if it fails. */
static WeftFont *open_font(WeftSpriteCache *cache, WeftBytes file, int index, const char *place) {
    TrueTypeFont *font = weft_font_create(cache, &truetype_kind, sizeof *font);
    if (font && read_tables(font, file, index) == WEFT_OK) return &font->base;
    weft_free(font);
    weft_free(file.data);
    weft_fail_in(place);
    return NULL;
}

WeftFont *weft_font_load(WeftSpriteCache *cache, const char *path, int index) {
    if (!cache || !path) {
        weft_fail_null(__func__, cache ? "path" : "cache");
        return NULL;
    }
    WeftBytes file = {0};
    if (weft_read_file(path, MAX_FONT_BYTES, &file) != WEFT_OK) return NULL;
    return open_font(cache, file, index, path);
}

WeftFont *weft_font_from_bytes(WeftSpriteCache *cache, const void *bytes, size_t size, int index,
                               const char *name) {
    if (size > MAX_FONT_BYTES) {
        weft_fail(WEFT_ERROR_LIMIT, "%s: the font is over the limit of %d bytes", name,
                  MAX_FONT_BYTES);
        return NULL;
    }
    uint8_t *copy = weft_reallocate(NULL, size + 1, 1);
    if (!copy) return NULL;
    return open_font(cache, (WeftBytes){memcpy(copy, bytes, size), size}, index, name);
}

WeftFont *weft_font_from_memory(WeftSpriteCache *cache, const void *bytes, size_t size, int index) {
    if (cache && bytes) return weft_font_from_bytes(cache, bytes, size, index, __func__);
    weft_fail_null(__func__, cache ? "bytes" : "cache");
    return NULL;
}

bool weft_is_font_file(WeftBytes file) {
    static const char *const tags[] = {"\0\1\0\0", "OTTO", "true", "ttcf", "wOFF", "wOF2"};
    for (size_t i = 0; file.size >= 12 && i < sizeof tags / sizeof *tags; i++) {
        if (memcmp(file.data, tags[i], 4) == 0) return true;
    }
    return false;
}
