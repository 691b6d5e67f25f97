/* The check that a font file passes before stb_truetype sees it. */
#include "src/text/sfnt.h"
#include "tests/fuzz/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    const WeftBytes file = {malloc(size + !size), size};
    require(file.data);
    memcpy(file.data, data, size);
    for (int index = 0; index < 2; index++) {
        Sfnt sfnt;
        if (weft_sfnt_check(file, index, &sfnt) != WEFT_OK) continue;
        require(sfnt.start < size && sfnt.character_map < size && sfnt.cff_size <= size);
        require(sfnt.units_per_em > 0 && sfnt.glyph_count > 0);
        require(sfnt.map_record + 8 <= size);
        const int last = weft_sfnt_layer_count(&sfnt, 1) - 1;
        if (last >= 0) require(weft_sfnt_layer(&sfnt, 1, last).glyph < sfnt.glyph_count);
    }
    free(file.data);
    return 0;
}
