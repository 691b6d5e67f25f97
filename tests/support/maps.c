#include "tests/support/maps.h"

WeftSpriteCache *map_cache;
static WeftMap *loaded;

void set_up_maps(void) {
    map_cache = weft_cache_create(NULL);
    loaded = NULL;
    spell_file("abcd.png", "abcd/");
}

void tear_down_maps(void) {
    weft_map_destroy(loaded);
    ck_assert_uint_eq(weft_cache_stats(map_cache).sprites, 0);
    weft_cache_destroy(map_cache);
}

WeftMap *load_map(const char *text) {
    weft_map_destroy(loaded);
    loaded = weft_map_load(map_cache, write_quoted("level.map", text).text, NULL);
    assert_made(loaded);
    return loaded;
}

void assert_map_shows(const WeftMap *map, const char *expected) {
    const WeftRect bounds = weft_map_info(map)->bounds;
    Page page = begin_page(expected);
    ck_assert_int_eq(bounds.width, page.pixels.width);
    ck_assert_int_eq(bounds.height, page.pixels.height);
    weft_translate(page.canvas, (float)-bounds.x, (float)-bounds.y);
    weft_draw_map(page.canvas, map, NULL);
    assert_page(&page);
}
