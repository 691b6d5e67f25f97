/* Usage: print_glyphs FONT UNITS_PER_EM ltr|rtl TEXT
 * Prints a shaped run as `hb-shape --no-glyph-names --no-advances --utf8-clusters` does. */
#include <weft/shaping.h>
#include <weft/weft.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_GLYPHS = 1024
};

static void print_run(const WeftGlyph *glyphs, size_t count, bool right_to_left) {
    for (size_t i = 0; i < count; i++) {
        const WeftGlyph *glyph = &glyphs[right_to_left ? count - 1 - i : i];
        printf("%c%u=%zu", i ? '|' : '[', glyph->character & ~WEFT_GLYPH_SHAPED, glyph->offset);
        if (glyph->x != 0 || glyph->y != 0) printf("@%.9g,%.9g", glyph->x, 0 - glyph->y);
    }
    puts("]");
}

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    static WeftGlyph glyphs[MOST_GLYPHS];
    WeftSpriteCache *cache = weft_cache_create(NULL);
    const WeftTextStyle style = {.font = weft_font_load(cache, argv[1], 0),
                                 .size = strtof(argv[2], NULL)};
    WeftTextMetrics metrics;
    const bool set = style.font && weft_font_enable_shaping(style.font) == WEFT_OK &&
                     weft_text_lay_out(&style, argv[4], glyphs, MOST_GLYPHS, &metrics) == WEFT_OK &&
                     metrics.glyphs <= MOST_GLYPHS;
    if (set) {
        print_run(glyphs, metrics.glyphs, strcmp(argv[3], "rtl") == 0);
    } else {
        puts(weft_error());
    }
    weft_font_destroy(style.font);
    weft_cache_destroy(cache);
    return !set;
}
