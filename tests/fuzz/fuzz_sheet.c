/* JSON sheets, loaded and drawn. */
#include "tests/fuzz/files.h"

#include <weft/import_sheet.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    Input input = {data, size};
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSheet *sheet = weft_sheet_load(cache, "0", &(WeftImportOptions){read_input, &input});
    if (sheet) {
        WeftCanvas *canvas = begin_frame(cache);
        for (int i = 0; i < weft_sheet_count(sheet); i++) {
            weft_draw_sprite(canvas, weft_sheet_sprite(sheet, i), 3, 3);
        }
        for (int i = 0; weft_sheet_animation(sheet, i); i++) {
            const WeftAnimation *animation = weft_sheet_animation(sheet, i);
            require(weft_animation_sprite(animation, weft_animation_length(animation) / 2));
        }
        end_frame(canvas);
    } else {
        require_reason();
    }
    weft_sheet_destroy(sheet);
    require(weft_cache_stats(cache).sprites == 0);
    weft_cache_destroy(cache);
    return 0;
}
