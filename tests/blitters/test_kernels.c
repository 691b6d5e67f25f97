/* Every blitter against `simple`, on rows that each lie between two pages that cannot be touched.
 */
#define _DEFAULT_SOURCE
#include "tests/support/formulas.h"
#include "tests/support/rig.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    WIDEST = 70,
    WIDE = 300, /* enough for long spans and aligned stores */
    ROWS = 3,
    ART_ROWS = 5,
    MARGIN = 64, /* bytes either side of a row that are checked too */
    WINDOW = WIDE * 4 + 2 * MARGIN,

    /* A row lies against the guard before it or after it, or at one of 64 offsets in between. */
    AT_START = 64,
    AT_END,
    PLACES,
};

static ptrdiff_t page;
static uint8_t *target_pages, *source_pages;
static uint8_t noise[ROWS][WINDOW];
static Rig rig;
static WeftRemap *remap;
static WeftPalette palette;
static Random dice;

static uint8_t *guarded_pages(int count) {
    uint8_t *pages =
        mmap(NULL, (size_t)((2 * count + 1) * page), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert(pages != MAP_FAILED);
    for (int i = 0; i < count; i++) {
        ck_assert(mprotect(pages + (2 * i + 1) * page, (size_t)page, PROT_READ | PROT_WRITE) == 0);
    }
    return pages + page;
}

static void set_up(void) {
    page = sysconf(_SC_PAGESIZE);
    target_pages = guarded_pages(ROWS);
    source_pages = guarded_pages(ART_ROWS);
    dice = (Random){1};
    scatter_pixels(&(WeftPixels){.data = noise, .width = sizeof noise / 4, .height = 1}, &dice);
    rig = make_rig(1, 1, NULL);
    remap = weft_remap_create();
    palette.count = WEFT_PALETTE_SIZE;
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) palette.colors[i] = random_color(&dice);
    for (uint8_t i = 3; i < 9; i++) weft_remap_set_color(remap, i, random_color(&dice));
}

static void tear_down(void) {
    weft_remap_destroy(remap);
    free_rig(&rig);
}

static WeftPixels guarded_rows(uint8_t *pages, WeftPoint size, WeftFormat format, int place) {
    static const int bytes[] = {4, 4, 4, 3, 3, 2, 1};
    ptrdiff_t offset = place == AT_START ? 0 : MARGIN + place;
    if (place == AT_END) offset = page - (ptrdiff_t)size.x * bytes[format];
    return (WeftPixels){pages + offset, size.x, size.y, (int)(2 * page), format, &palette, NULL};
}

typedef enum Art {
    ART_MIXED,
    ART_CRISP,
    ART_OPAQUE,
    ART_PATCHY, /* long stretches of one kind of pixel */
    ART_INDEXED,
    ART_BORROWED,
    ARTS
} Art;

static WeftSprite *make_art(Art art, int width) {
    if (art == ART_BORROWED) {
        const WeftPixels pixels =
            guarded_rows(source_pages, (WeftPoint){width, ART_ROWS},
                         (WeftFormat)random_int(&dice, 0, 1), random_int(&dice, AT_START, AT_END));
        scatter_pixels(&pixels, &dice);
        return weft_sprite_borrow(rig.cache, &pixels);
    }
    WeftColor colors[WIDE * ART_ROWS];
    uint8_t indices[WIDE * ART_ROWS];
    WeftColor patch = 0;
    for (int i = 0; i < width * ART_ROWS; i++) {
        WeftColor color = random_color(&dice);
        if (random_int(&dice, 0, 40) == 0) patch = color;
        if (art == ART_PATCHY) color = (patch & WEFT_BLACK) | (color & ~WEFT_BLACK);
        if (art == ART_OPAQUE || (art == ART_CRISP && color >> 24)) color |= WEFT_BLACK;
        colors[i] = color;
        indices[i] = (uint8_t)(color % 24);
    }
    if (art != ART_INDEXED) return make_sprite(rig.cache, colors, width, ART_ROWS);
    return indexed_sprite(rig.cache, indices, (WeftPoint){width, ART_ROWS}, &palette, 0);
}

static bool one_in(int count) {
    return random_int(&dice, 1, count) == 1;
}

static WeftStyle random_style(void) {
    WeftStyle style = weft_style();
    if (one_in(2)) style.blend = (WeftBlendMode)random_int(&dice, 0, WEFT_BLEND_SHADOW);
    if (one_in(2)) style.tint = random_bits(&dice);
    if (one_in(4)) style.flash = random_bits(&dice);
    if (one_in(4)) style.greyscale = random_float(&dice, 0, 1);
    if (one_in(3)) style.remap = remap;
    if (one_in(4)) style.flip = (WeftFlip)random_int(&dice, 1, 3);
    return style;
}

typedef struct Trial Trial;
struct Trial {
    void (*draw)(const Trial *trial, const WeftPixels *pixels, const WeftBlitter *blitter);
    int width, place;
    WeftFormat format;
    WeftSprite *sprite;
    int x, y;
    WeftColor color;
    WeftStyle style;
    WeftTransform transform;
    WeftFilter filter;
};

static void compare_blitters(const Trial *trial) {
    const WeftPixels pixels =
        guarded_rows(target_pages, (WeftPoint){trial->width, ROWS}, trial->format, trial->place);
    const size_t size = (size_t)trial->width * 4 + 2UL * MARGIN;
    uint8_t *window = target_pages + (trial->place < AT_START ? trial->place : 0);
    if (trial->place == AT_END) window += (size_t)page - size;
    uint8_t expected[ROWS][WINDOW];
    const WeftBlitter *blitter = NULL;
    for (int i = 0; (blitter = test_blitter(i)) != NULL; i++) {
        for (int y = 0; y < ROWS; y++) memcpy(window + 2 * page * y, noise[y], size);
        trial->draw(trial, &pixels, blitter);
        for (int y = 0; y < ROWS; y++) {
            if (i == 0) memcpy(expected[y], window + 2 * page * y, size);
            if (memcmp(expected[y], window + 2 * page * y, size) == 0) continue;
            ck_abort_msg("%s differs in row %d: width %d, place %d, format %d, x %d, blend %d",
                         blitter->name, y, trial->width, trial->place, trial->format, trial->x,
                         trial->style.blend);
        }
    }
}

static void blit(const Trial *trial, const WeftPixels *pixels, const WeftBlitter *blitter) {
    const WeftDrawPixelInfo region = region_on(pixels, blitter);
    const WeftStatus status =
        trial->sprite
            ? weft_blit(&region, trial->sprite, trial->x, trial->y, &trial->style)
            : weft_region_fill(&region, (WeftRect){-1, -1, 999, 9}, trial->color, &trial->style);
    if (status != WEFT_OK) ck_abort_msg("%s", weft_error());
}

static void record(const Trial *trial, const WeftPixels *pixels, const WeftBlitter *blitter) {
    WeftCanvas *canvas = rig.canvas;
    if (weft_canvas_set_target(canvas, pixels) != WEFT_OK ||
        weft_canvas_set_blitter(canvas, blitter) != WEFT_OK || weft_begin(canvas) != WEFT_OK) {
        ck_abort_msg("%s", weft_error());
    }
    weft_set_transform(canvas, trial->transform);
    weft_set_filter(canvas, trial->filter);
    weft_set_blend(canvas, trial->style.blend);
    weft_set_tint(canvas, trial->style.tint);
    weft_set_remap(canvas, trial->style.remap);
    weft_draw_sprite(canvas, trial->sprite, 0, 0);
    if (weft_end(canvas) != WEFT_OK) ck_abort_msg("%s", weft_error());
}

/* Draws a sprite, or fills if there is none: plainly, then with random effects. On pixels with
 * alpha a canvas has kernels of its own, so it draws the sprite too. */
static void try_blits(WeftSprite *sprite, int x, int width, int place) {
    Trial trial = {.width = width, .place = place, .sprite = sprite, .x = x};
    trial.format = (WeftFormat)random_int(&dice, 0, 1);
    trial.y = random_int(&dice, -3, 1);
    trial.color = random_color(&dice);
    trial.transform = weft_transform_translation((float)x, (float)trial.y);
    for (int i = 0; i < 2; i++) {
        trial.style = i ? random_style() : weft_style();
        trial.draw = blit;
        compare_blitters(&trial);
        trial.draw = record;
        if (sprite && width > 0 && trial.format == WEFT_FORMAT_ARGB8888) compare_blitters(&trial);
    }
}

START_TEST(sprites_agree_at_every_width_and_alignment) {
    for (int width = 0; width <= WIDEST; width++) {
        WeftSprite *sprite = make_art((Art)_i, width > 0 ? width : 1);
        for (int place = 0; place < PLACES; place += place < 4 || place >= AT_START ? 1 : 4) {
            try_blits(sprite, 0, width, place);
        }
        /* With room beside it, the padding of the last run lies on the target. */
        for (int room = 1; room <= 16; room++) try_blits(sprite, 0, width + room, AT_END);
    }
}

START_TEST(sprites_agree_at_every_clip_edge) {
    WeftSprite *sprite = make_art((Art)_i, WIDEST);
    for (int left = 0; left < WIDEST; left++) {
        for (int right = left + 1; right <= WIDEST; right++) {
            try_blits(sprite, -left, right - left, random_int(&dice, AT_START, AT_END));
        }
    }
}

START_TEST(wide_sprites_agree) {
    for (int place = 0; place < PLACES; place++) {
        WeftSprite *sprite = make_art((Art)_i, WIDE);
        try_blits(sprite, 0, WIDE, place);
        try_blits(sprite, -place, random_int(&dice, 1, WIDE), random_int(&dice, AT_START, AT_END));
    }
}

START_TEST(fills_agree_at_every_width_and_alignment) {
    for (int width = 0; width <= WIDE; width += width < WIDEST ? 1 : 23) {
        for (int place = 0; place < PLACES; place++) try_blits(NULL, 0, width, place);
    }
}

START_TEST(a_fill_is_exact_for_every_alpha_over_every_level) {
    for (int i = 0; test_blitter(i); i++) {
        Rig levels = make_rig(256, 256, &(WeftCanvasOptions){.blitter = test_blitter(i)->name});
        assert_ok(weft_begin(levels.canvas));
        for (int y = 0; y < 256; y++) {
            for (int x = 0; x < 256; x++) {
                set_pixel(&levels.pixels, x, y, (uint32_t)x * 0x01010101U);
            }
            weft_fill_rect(levels.canvas, (WeftArea){0, (float)y, 256, 1}, (uint32_t)y << 24);
        }
        assert_ok(weft_end(levels.canvas));
        int wrong = 0;
        for (uint32_t at = 0; at < 256 * 256; at++) {
            wrong += pixel_at(&levels.pixels, (int)at % 256, (int)at / 256) !=
                     formula_blend(WEFT_BLEND_ALPHA, at / 256 << 24, at % 256 * 0x01010101U);
        }
        ck_assert_msg(wrong == 0, "%s: %d pixels are wrong", test_blitter(i)->name, wrong);
        free_rig(&levels);
    }
}

START_TEST(conversions_agree_at_every_width) {
    WeftSprite *sprite = make_art(ART_MIXED, WIDEST);
    for (int width = 0; width <= WIDEST; width++) {
        for (int place = AT_START - 1; place < PLACES; place++) {
            compare_blitters(
                &(Trial){blit, width, place, (WeftFormat)_i, sprite, .style = weft_style()});
        }
    }
}

START_TEST(remaps_of_every_length_agree) {
    WeftSprite *sprite = make_art(ART_INDEXED, WIDEST);
    Trial trial = {blit, WIDEST, AT_END, WEFT_FORMAT_ARGB8888, sprite, .style = weft_style()};
    for (int first = 0; first < 24; first += 5) {
        WeftRemap *growing = weft_remap_create();
        trial.style.remap = growing;
        for (int i = first; i < WEFT_PALETTE_SIZE; i++) {
            if (i == first || !one_in(4)) {
                weft_remap_set_color(growing, (uint8_t)i, random_color(&dice));
            }
            compare_blitters(&trial);
        }
        weft_remap_destroy(growing);
    }
}

START_TEST(warps_agree_at_every_width) {
    for (int i = 0; i < WIDEST * 8; i++) {
        const int width = i / 8 + 1;
        const int texels = random_int(&dice, 1, one_in(2) ? 4 : WIDEST);
        const float scale = (float)width / (float)texels * random_float(&dice, 0.9F, 1.2F);
        Trial trial = {record,
                       width,
                       random_int(&dice, AT_START, AT_END),
                       (WeftFormat)random_int(&dice, 0, 1),
                       make_art((Art)_i, texels),
                       .style = one_in(2) ? weft_style() : random_style(),
                       .transform = {scale, 0, 0, random_float(&dice, 0.5F, 1), -0.3F, -0.4F},
                       .filter = i & 1 ? WEFT_FILTER_BILINEAR : WEFT_FILTER_POINT};
        if (i & 2) trial.transform.b = random_float(&dice, -0.05F, 0.05F);
        if (i & 4) {
            trial.transform.a = -scale;
            trial.transform.tx = (float)width;
        }
        compare_blitters(&trial);
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, sprites_agree_at_every_width_and_alignment, 0, ARTS);
    tcase_add_loop_test(tests, sprites_agree_at_every_clip_edge, 0, ARTS);
    tcase_add_loop_test(tests, wide_sprites_agree, 0, ARTS);
    tcase_add_test(tests, fills_agree_at_every_width_and_alignment);
    tcase_add_test(tests, a_fill_is_exact_for_every_alpha_over_every_level);
    tcase_add_loop_test(tests, conversions_agree_at_every_width, WEFT_FORMAT_RGBA32,
                        WEFT_FORMAT_CUSTOM);
    tcase_add_test(tests, remaps_of_every_length_agree);
    tcase_add_loop_test(tests, warps_agree_at_every_width, 0, ARTS);
}
