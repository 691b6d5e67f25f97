/* LDtk projects and Tiled worlds, loaded and drawn. */
#include "tests/fuzz/files.h"

#include <weft/import_world.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    Input input = {data, size};
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftWorld *world =
        weft_world_load(cache, "nowhere/0", &(WeftImportOptions){read_input, &input});
    if (world) {
        WeftCanvas *canvas = begin_frame(cache);
        weft_draw_world(canvas, world, &(WeftMapStyle){.depth_step = (int32_t)(size % 2)});
        end_frame(canvas);
        weft_world_find_entity(world, "A-gem", NULL);
    } else {
        require_reason();
    }
    weft_world_destroy(world);
    require(weft_cache_stats(cache).sprites == 0);
    weft_cache_destroy(cache);
    return 0;
}
