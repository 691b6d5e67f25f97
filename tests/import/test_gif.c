/* Animated GIFs, written here with giflib's encoder. */
#include "tests/support/letters.h"

#include <weft/import.h>

#include <gif_lib.h>

static WeftSpriteCache *cache;
static GifFileType *gif;

static void set_up(void) {
    cache = weft_cache_create(NULL);
}

static void tear_down(void) {
    weft_cache_destroy(cache);
}

/* The indices 1 to 3 are letters from `first` on. */
static ColorMapObject *make_colors(GifByteType first) {
    GifColorType colors[4] = {{255, 0, 0}};
    for (int i = 1; i < 4; i++) colors[i].Blue = (GifByteType)(first + i - 1);
    return GifMakeMapObject(4, colors);
}

static void begin_gif(int width, int height) {
    int error = 0;
    gif = EGifOpenFileName(scratch_path("a.gif").text, false, &error);
    EGifSetGifVersion(gif, true);
    ColorMapObject *colors = make_colors('a');
    ck_assert(EGifPutScreenDesc(gif, width, height, 2, 1, colors));
    GifFreeMapObject(colors);
}

typedef struct Image {
    const char *digits; /* in the order that the file stores them; 0 is transparent */
    int left, height, delay, disposal;
    bool interlaced, own_colors;
} Image;

static void put_image(Image image) {
    const GraphicsControlBlock control = {.DisposalMode = image.disposal, .DelayTime = image.delay};
    GifByteType block[4];
    ck_assert(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE,
                               (int)EGifGCBToExtension(&control, block), block));
    const int count = (int)strlen(image.digits);
    const int height = image.height > 0 ? image.height : 1;
    ColorMapObject *colors = image.own_colors ? make_colors('x') : NULL;
    ck_assert(
        EGifPutImageDesc(gif, image.left, 0, count / height, height, image.interlaced, colors));
    GifFreeMapObject(colors);
    for (int i = 0; i < count; i++) {
        ck_assert(EGifPutPixel(gif, (GifPixelType)(image.digits[i] - '0')));
    }
}

static WeftSheet *end_gif(void) {
    int error = 0;
    ck_assert(EGifCloseFile(gif, &error));
    return weft_sheet_load(cache, scratch_path("a.gif").text, NULL);
}

static void assert_frame(const WeftSheet *sheet, int frame, const char *expected) {
    assert_made(sheet);
    Page page = begin_page(expected);
    weft_draw_sprite(page.canvas, weft_sheet_sprite(sheet, frame), 0, 0);
    assert_page(&page);
}

START_TEST(each_frame_shows_what_the_disposals_left) {
    begin_gif(4, 1);
    put_image((Image){"1110", .delay = 5, .disposal = DISPOSE_DO_NOT});
    put_image((Image){"202", .left = 1, .delay = 1, .disposal = DISPOSE_PREVIOUS});
    put_image((Image){"30", .disposal = DISPOSE_BACKGROUND});
    put_image((Image){"22", .left = 3, .own_colors = _i == 1});
    WeftSheet *sheet = end_gif();
    assert_frame(sheet, 0, "aaa./");
    assert_frame(sheet, 1, "abab/");
    assert_frame(sheet, 2, "caa./");
    assert_frame(sheet, 3, _i == 1 ? "..ay/" : "..ab/");
    const WeftAnimation *all = weft_sheet_find_animation(sheet, "all");
    ck_assert(all->count == 4 && all->repeat == 1);
    ck_assert(all->frames[0].duration == 50 && all->frames[1].duration == 100);
    weft_sheet_destroy(sheet);
}

START_TEST(interlaced_rows_are_put_in_order) {
    begin_gif(1, 6);
    put_image((Image){"123102", .height = 6, .interlaced = true});
    WeftSheet *sheet = end_gif();
    assert_frame(sheet, 0, "a/a/c/./b/b/");
    weft_sheet_destroy(sheet);
}

START_TEST(the_loop_count_is_the_passes_after_the_first) {
    begin_gif(1, 1);
    EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif, 3, (uint8_t[]){1, (uint8_t)(2 * _i), 0});
    EGifPutExtensionTrailer(gif);
    put_image((Image){.digits = "1"});
    WeftSheet *sheet = end_gif();
    ck_assert_int_eq(weft_sheet_animation(sheet, 0)->repeat, _i == 1 ? 3 : 0);
    weft_sheet_destroy(sheet);
}

START_TEST(only_the_terminator_may_be_missing) {
    begin_gif(1, 1);
    put_image((Image){.digits = "1"});
    put_image((Image){.digits = "2"});
    weft_sheet_destroy(end_gif());
    WeftBytes whole;
    assert_ok(weft_read_file(scratch_path("a.gif").text, 1000, &whole));
    WeftSheet *sheet =
        weft_sheet_load(cache, write_scratch("b", whole.data, whole.size - 1).text, NULL);
    assert_frame(sheet, 1, "b/");
    weft_sheet_destroy(sheet);
    ck_assert_ptr_null(
        weft_sheet_load(cache, write_scratch("b", whole.data, whole.size - 3).text, NULL));
    assert_error_has("b: frame 2: the GIF is cut short");
    weft_free(whole.data);
}

START_TEST(too_many_pixels_are_refused_before_any_is_decoded) {
    begin_gif(16384, 16384);
    put_image((Image){.digits = "1"});
    put_image((Image){.digits = "1"});
    ck_assert_ptr_null(end_gif());
    ck_assert_int_eq(weft_error_status(), WEFT_ERROR_LIMIT);
    assert_error_has("2 frames of 16384x16384 are over the limit");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, each_frame_shows_what_the_disposals_left, 0, 2);
    tcase_add_test(tests, interlaced_rows_are_put_in_order);
    tcase_add_loop_test(tests, the_loop_count_is_the_passes_after_the_first, 0, 2);
    tcase_add_test(tests, only_the_terminator_may_be_missing);
    tcase_add_test(tests, too_many_pixels_are_refused_before_any_is_decoded);
}
