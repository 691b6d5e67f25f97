#include "tests/support/letters.h"

#include <stdlib.h>

static WeftPixels pixels_for(const char *letters) {
    const size_t width = strcspn(letters, "/");
    ck_assert_uint_eq(strlen(letters) % (width + 1), 0);
    return make_pixels((int)width, (int)(strlen(letters) / (width + 1)), WEFT_FORMAT_ARGB8888);
}

WeftPixels spell_pixels(const char *letters) {
    const WeftPixels pixels = pixels_for(letters);
    for (uint32_t *pixel = pixels.data; *letters; letters++) {
        if (*letters != '/') *pixel++ = *letters == '.' ? 0 : WEFT_BLACK | (uint8_t)*letters;
    }
    return pixels;
}

WeftSprite *spell_sprite(WeftSpriteCache *cache, const char *letters) {
    WeftPixels pixels = spell_pixels(letters);
    WeftSprite *sprite = make_sprite(cache, pixels.data, pixels.width, pixels.height);
    free_pixels(&pixels);
    return sprite;
}

Path spell_file(const char *name, const char *letters) {
    const Path path = scratch_path(name);
    WeftPixels pixels = spell_pixels(letters);
    assert_ok(weft_pixels_save_png(&pixels, path.text));
    free_pixels(&pixels);
    return path;
}

Page begin_page(const char *expected) {
    Page page = {.pixels = pixels_for(expected), .expected = expected};
    page.canvas = weft_canvas_create(&page.pixels, &(WeftCanvasOptions){.threads = 1});
    assert_made(page.canvas);
    assert_ok(weft_begin(page.canvas));
    return page;
}

void assert_page(Page *page) {
    assert_ok(weft_end(page->canvas));
    assert_spells(&page->pixels, page->expected);
    weft_canvas_destroy(page->canvas);
    free_pixels(&page->pixels);
}

static int letter_of(uint32_t pixel) {
    if (pixel == 0) return '.';
    return pixel > (WEFT_BLACK | ' ') && pixel <= (WEFT_BLACK | '~') ? (uint8_t)pixel : '?';
}

void assert_spells(const WeftPixels *pixels, const char *expected) {
    char actual[512] = "";
    ck_assert_int_lt((intmax_t)(pixels->width + 1) * pixels->height, sizeof actual);
    char *end = actual;
    for (int y = 0; y < pixels->height; y++) {
        for (int x = 0; x < pixels->width; x++) *end++ = (char)letter_of(pixel_at(pixels, x, y));
        *end++ = '/';
    }
    ck_assert_str_eq(actual, expected);
}

Path write_quoted(const char *name, const char *text) {
    const size_t size = strlen(text);
    char *copy = malloc(size + 1);
    ck_assert_ptr_nonnull(copy);
    for (size_t i = 0; i < size; i++) copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    const Path path = write_scratch(name, copy, size);
    free(copy);
    return path;
}
