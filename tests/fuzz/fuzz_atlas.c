/* libGDX atlases, loaded and drawn. */
#include "tests/fuzz/sheets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_sheet((Input){data, size}, "0");
}
