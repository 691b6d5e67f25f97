/* With libweft-shaping, DejaVu Sans sets "fi" as one glyph. */
#include <weft/shaping.h>

int main(void) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftFont *font = weft_font_load(cache, "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 0);
    const WeftTextStyle style = weft_text_style(font);
    WeftTextMetrics metrics;
    const bool joined = weft_font_enable_shaping(font) == WEFT_OK &&
                        weft_text_measure(&style, "fi", &metrics) == WEFT_OK && metrics.glyphs == 1;
    weft_font_destroy(font);
    weft_cache_destroy(cache);
    return joined ? 0 : 1;
}
