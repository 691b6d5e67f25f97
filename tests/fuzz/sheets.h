/* What the fuzz targets of sheets share. */
#ifndef WEFT_TESTS_FUZZ_SHEETS_H
#define WEFT_TESTS_FUZZ_SHEETS_H

#include "tests/fuzz/files.h"

#include <weft/import_sheet.h>

/* Draws a sheet that was just loaded and destroys it, or checks that the load said why it failed.
 */
static inline void try_sheet(WeftSpriteCache *cache, WeftSheet *sheet) {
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
}

/* Loads one of the paths of read_input as a sheet. */
static inline int fuzz_sheet(Input input, const char *path) {
    begin_input();
    WeftSpriteCache *cache = weft_cache_create(NULL);
    try_sheet(cache, weft_sheet_load(cache, path, &(WeftImportOptions){read_input, &input}));
    weft_cache_destroy(cache);
    return 0;
}

#endif
