#include "tests/support/allocations.h"
#include "tests/support/fonts.h"

static WeftSpriteCache *cache;

static void set_up(void) {
    cache = weft_cache_create(NULL);
}

static void tear_down(void) {
    weft_cache_destroy(cache);
}

static WeftTextStyle load_style(const char *path, int index, float size) {
    WeftTextStyle style = weft_text_style(weft_font_load(cache, path, index));
    assert_made(style.font);
    style.size = size;
    return style;
}

static WeftRect ink_of_text(const WeftTextStyle *style, const char *text) {
    WeftPixels pixels = render_text(style, text, (WeftRect){0, 0, 64, 64});
    const WeftRect ink = ink_of(&pixels);
    free_pixels(&pixels);
    return ink;
}

static void assert_refused(const TinyFont *file, WeftStatus status, const char *cause) {
    ck_assert_ptr_null(weft_font_from_memory(cache, file->bytes, file->size, 0));
    ck_assert_int_eq(weft_error_status(), status);
    assert_error_has(cause);
}

START_TEST(truetype_and_cff_outlines_land_on_their_pixels) {
    for (TinyFormat format = TINY_TRUETYPE; format <= TINY_CFF; format++) {
        const TinyFont file = tiny_font(format);
        WeftTextStyle style =
            weft_text_style(weft_font_from_memory(cache, file.bytes, file.size, 0));
        assert_made(style.font);
        assert_rect(ink_of_text(&style, "A"), 2, 4, 8, 8);
        assert_rect(ink_of_text(&style, "B"), 5, 8, 4, 4);
        style.size = 32;
        assert_rect(ink_of_text(&style, "AA\nA"), 4, 8, 40, 48);
        weft_font_destroy(style.font);
    }
}

START_TEST(an_empty_gpos_table_does_not_hide_kerning) {
    if (!have_font(OPEN_SANS_PATH)) return;
    const WeftTextStyle style = load_style(OPEN_SANS_PATH, 0, 2048);
    ck_assert_float_eq(width_of(&style, "AV") - width_of(&style, "A") - width_of(&style, "V"), -82);
    weft_font_destroy(style.font);
}

START_TEST(a_collection_gives_each_of_its_fonts) {
    if (!have_font(MICRO_HEI_PATH)) return;
    const WeftTextStyle sans = load_style(MICRO_HEI_PATH, 0, 20);
    const WeftTextStyle mono = load_style(MICRO_HEI_PATH, 1, 20);
    ck_assert_float_eq(width_of(&sans, "中文"), 40);
    ck_assert_float_lt(width_of(&sans, "i"), width_of(&sans, "W"));
    ck_assert_float_eq(width_of(&mono, "i"), width_of(&mono, "W"));
    ck_assert_ptr_null(weft_font_load(cache, MICRO_HEI_PATH, 2));
    assert_error_has("wqy-microhei.ttc: there is no font 2: the file has 2");
    weft_font_destroy(sans.font);
    weft_font_destroy(mono.font);
}

START_TEST(a_font_cut_anywhere_is_refused) {
    for (TinyFormat format = TINY_TRUETYPE; format <= TINY_CFF; format++) {
        TinyFont file = tiny_font(format);
        while (--file.size >= 4) assert_refused(&file, WEFT_ERROR_DATA, "cut short");
    }
    if (!have_font(MICRO_HEI_PATH)) return;
    WeftBytes bytes;
    assert_ok(weft_read_file(MICRO_HEI_PATH, SIZE_MAX / 2, &bytes));
    for (size_t size = bytes.size / 2; size >= 4; size /= 2) {
        ck_assert_ptr_null(
            weft_font_load(cache, write_scratch("cut.ttc", bytes.data, size).text, 0));
        assert_error_has("cut.ttc: ");
        ck_assert_int_eq(weft_error_status(), WEFT_ERROR_DATA);
    }
    weft_free(bytes.data);
}

START_TEST(an_unsupported_font_is_refused_with_its_cause) {
    const struct {
        size_t offset;
        const char *patch, *cause;
    } cases[] = {
        {0, "wOF2", "WOFF"},
        {0, "%!PS", "not a TTF, OTF or TTC"},
        {12, "xxxx", "\"head\" table"},
        {12 + 16, "xxxx", "\"hhea\" table"},
        {12 + 2 * 16, "xxxx", "\"hmtx\" table"},
        {12 + 3 * 16, "xxxx", "\"maxp\" table"},
        {12 + 4 * 16, "xxxx", "\"cmap\" table"},
        {12 + 5 * 16, "CFF2", "CFF2"},
        {12 + 5 * 16, "CBDT", "colour emoji"},
        {12 + 6 * 16, "xxxx", "\"loca\" table"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TinyFont file = tiny_font(TINY_TRUETYPE);
        memcpy(file.bytes + cases[i].offset, cases[i].patch, 4);
        assert_refused(&file, WEFT_ERROR_DATA, cases[i].cause);
    }
    assert_refused(&(TinyFont){.size = 0}, WEFT_ERROR_DATA, "empty");
    ck_assert_ptr_null(weft_font_load(cache, "no such font.ttf", 0));
    assert_error_has("no such font.ttf");
}

START_TEST(a_fallback_draws_what_a_font_lacks_on_the_same_baseline) {
    const TinyFont file = tiny_font(TINY_TRUETYPE);
    WeftTextStyle style = weft_text_style(weft_font_from_memory(cache, file.bytes, file.size, 0));
    assert_rect(ink_of_text(&style, "H"), 1, 0, 8, 12); /* the box */
    WeftFont *builtin = weft_font_builtin(cache);
    assert_ok(weft_font_set_fallback(style.font, builtin));
    ck_assert_int_eq(weft_font_set_fallback(builtin, style.font), WEFT_ERROR_ARGUMENT);
    weft_font_destroy(builtin);
    style.size = 20;
    assert_rect(ink_of_text(&style, "H"), 0, 15 - 14, 10, 14);
    ck_assert_float_eq(width_of(&style, "AH"), 15 + 12);
    weft_font_destroy(style.font);
    ck_assert_uint_eq(weft_cache_stats(cache).sprites, 0);
}

START_TEST(the_builtin_font_has_a_different_glyph_for_all_of_ascii) {
    const WeftTextStyle style = weft_text_style(weft_font_builtin(cache));
    const WeftRect frame = {0, 0, 8, WEFT_BUILTIN_FONT_SIZE};
    WeftPixels drawn[97];
    for (int i = 0; i < 95; i++) {
        drawn[i] = render_text(&style, (char[]){(char)(' ' + i), 0}, frame);
    }
    drawn[95] = render_text(&style, "\xff", frame);
    drawn[96] = render_text(&style, "é", frame);
    for (int i = 0; i < 97; i++) {
        for (int k = i + 1; k < 97; k++) {
            if (memcmp(drawn[i].data, drawn[k].data, (size_t)drawn[i].pitch * 10) == 0) {
                ck_abort_msg("glyphs %d and %d are the same", i, k);
            }
        }
        free_pixels(&drawn[i]);
    }
    for (int digit = '1'; digit <= '9'; digit++) {
        ck_assert_float_eq(width_of(&style, (char[]){(char)digit, 0}), width_of(&style, "0"));
    }
    weft_font_destroy(style.font);
}

START_TEST(a_grid_font_takes_its_cells_in_order_and_keeps_their_colours) {
    const WeftColor colors[4][4] = {{0}, {0, 0xff000001, 0, 0xff000002}, {0}, {0, 0xff000003}};
    WeftSprite *atlas = make_sprite(cache, &colors[0][0], 4, 4);
    const WeftGrid grid = {1, 1, 1, 1};
    const WeftTextStyle style = weft_text_style(weft_font_from_grid(atlas, grid, "xé中"));
    ck_assert_ptr_null(weft_font_from_grid(atlas, grid, "abcde"));
    assert_error_has("4 cells for 5 characters");
    weft_sprite_destroy(atlas);
    WeftPixels pixels = render_text(&style, "中xé", (WeftRect){0, 0, 3, 1});
    assert_pixel(pixel_at(&pixels, 0, 0), 0xff000003);
    assert_pixel(pixel_at(&pixels, 1, 0), 0xff000001);
    assert_pixel(pixel_at(&pixels, 2, 0), 0xff000002);
    free_pixels(&pixels);
    weft_font_destroy(style.font);
}

START_TEST(a_bad_glyph_is_named) {
    WeftBitmapGlyph glyph = {
        'Q', make_sprite(cache, &(WeftColor){WEFT_WHITE}, 1, 1), {0, 0, 2, 1}, {0, 0}, 1};
    const WeftBitmapFont description = {8, 8, 8, &glyph, 1, NULL, 0};
    ck_assert_ptr_null(weft_font_from_glyphs(cache, &description));
    assert_error_has("U+0051");
    glyph.atlas = NULL;
    ck_assert_ptr_null(weft_font_from_glyphs(cache, &description));
    assert_error_has("atlas");
    ck_assert_uint_eq(weft_cache_stats(cache).sprites, 1);
}

static WeftStatus draw_with_own_memory(const void *user) {
    const TinyFont *file = user;
    uint32_t memory[32 * 16];
    const WeftPixels target = {
        .data = memory, .width = 32, .height = 16, .pitch = 32 * 4, .format = WEFT_FORMAT_ARGB8888};
    WeftSpriteCache *own = weft_cache_create(NULL);
    WeftFont *font = own ? weft_font_from_memory(own, file->bytes, file->size, 0) : NULL;
    WeftFont *fallback = font ? weft_font_builtin(own) : NULL;
    WeftCanvas *canvas =
        fallback ? weft_canvas_create(&target, &(WeftCanvasOptions){.threads = 1}) : NULL;
    WeftStatus status = canvas ? weft_begin(canvas) : weft_error_status();
    if (status == WEFT_OK) {
        weft_font_set_fallback(font, fallback);
        WeftTextStyle style = weft_text_style(font);
        style.outline_width = 1;
        style.outline_color = WEFT_BLACK;
        weft_clear(canvas, 0);
        weft_draw_text(canvas, &style, "BxéA", 0, 0);
        status = weft_end(canvas);
    }
    weft_canvas_destroy(canvas);
    weft_font_destroy(fallback);
    weft_font_destroy(font);
    weft_cache_destroy(own);
    return status;
}

START_TEST(every_failed_allocation_is_reported) {
    for (TinyFormat format = TINY_TRUETYPE; format <= TINY_CFF; format++) {
        const TinyFont file = tiny_font(format);
        fail_each_allocation(draw_with_own_memory, &file);
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, truetype_and_cff_outlines_land_on_their_pixels);
    tcase_add_test(tests, an_empty_gpos_table_does_not_hide_kerning);
    tcase_add_test(tests, a_collection_gives_each_of_its_fonts);
    tcase_add_test(tests, a_font_cut_anywhere_is_refused);
    tcase_add_test(tests, an_unsupported_font_is_refused_with_its_cause);
    tcase_add_test(tests, a_fallback_draws_what_a_font_lacks_on_the_same_baseline);
    tcase_add_test(tests, the_builtin_font_has_a_different_glyph_for_all_of_ascii);
    tcase_add_test(tests, a_grid_font_takes_its_cells_in_order_and_keeps_their_colours);
    tcase_add_test(tests, a_bad_glyph_is_named);
    tcase_add_test(tests, every_failed_allocation_is_reported);
}
