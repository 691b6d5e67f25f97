/* BMFont files in text, XML and binary, loaded and drawn. */
#include "tests/fuzz/files.h"

#include <weft/import_font.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    Input input = {data, size};
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftFont *font = weft_bmfont_load(cache, "all", &(WeftImportOptions){read_input, &input});
    if (font) {
        const WeftTextStyle style = weft_text_style(font);
        WeftCanvas *canvas = begin_frame(cache);
        weft_draw_text(canvas, &style, "AB A\nBC", 1, 1);
        end_frame(canvas);
    } else {
        require_reason();
    }
    weft_font_destroy(font);
    weft_cache_destroy(cache);
    return 0;
}
