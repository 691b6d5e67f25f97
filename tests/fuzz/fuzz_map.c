/* Tiled maps with their tilesets and templates, loaded and drawn. */
#include "tests/fuzz/files.h"

#include <weft/import_map.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    Input input = {data, size};
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftMap *map = weft_map_load(cache, "0", &(WeftImportOptions){read_input, &input});
    if (map) {
        WeftCanvas *canvas = begin_frame(cache);
        weft_draw_map(canvas, map, &(WeftMapStyle){.seconds = 0.3, .depth_step = 1});
        end_frame(canvas);
    } else {
        require_reason();
    }
    weft_map_destroy(map);
    require(weft_cache_stats(cache).sprites == 0);
    weft_cache_destroy(cache);
    return 0;
}
