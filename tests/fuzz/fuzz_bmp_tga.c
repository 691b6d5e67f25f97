/* BMP and TGA files, whose decoders are Weft's own. */
#include "src/image/bmp.h"
#include "tests/fuzz/files.h"

/* A few bytes of run-length BMP can validly be any size, and what is embedded is stb_image's. */
static bool is_worth_decoding(const uint8_t *data, size_t size) {
    if (!weft_is_bmp(data, size)) return weft_is_tga(data, size);
    Bmp bmp;
    return weft_bmp_read_header(data, size, &bmp) != WEFT_OK ||
           (bmp.coding != BMP_EMBEDDED && bmp.width * bmp.height < 1 << 16);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    if (!is_worth_decoding(data, size)) return 0;
    WeftImage image;
    if (weft_image_from_memory(data, size, &image) != WEFT_OK) require_reason();
    weft_image_free(&image);
    return 0;
}
