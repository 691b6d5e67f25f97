/* Palette files. A PNG strip gets no further than its checksums here: see fuzz_png.c. */
#include "tests/fuzz/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    WeftPalette palette = {0};
    if (weft_palette_from_memory(data, size, &palette) == WEFT_OK) {
        require(palette.count >= 1 && palette.count <= WEFT_PALETTE_SIZE);
    } else {
        require_reason();
        require(palette.count == 0);
    }
    return 0;
}
