/* Aseprite's own files, drawn whole and by their last layer. */
#include "tests/fuzz/sheets.h"

#include <weft/import_aseprite.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    Input input = {data, size};
    WeftAseprite *file = weft_aseprite_load("all", &(WeftImportOptions){read_input, &input});
    if (!file) {
        require_reason();
        return 0;
    }
    WeftSpriteCache *cache = weft_cache_create(NULL);
    try_sheet(cache, weft_aseprite_sheet(cache, file, NULL));
    const int layers = weft_aseprite_info(file)->layer_count;
    if (layers > 0) {
        try_sheet(cache,
                  weft_aseprite_sheet(cache, file, weft_aseprite_layer(file, layers - 1)->name));
    }
    for (int i = 0; weft_aseprite_user_data(file, i); i++) {
        weft_property_find(&weft_aseprite_user_data(file, i)->properties, "speed");
    }
    weft_cache_destroy(cache);
    weft_aseprite_destroy(file);
    return 0;
}
