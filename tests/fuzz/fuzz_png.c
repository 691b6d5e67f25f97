/* PNG chunks, indices and palette strips. The input is a list of chunks, each a byte of length, a
 * type and the data, from which this makes a file with right checksums. It compresses IDAT too, so
 * that the search is spent on Weft's code and not on stb_image's inflate. */
#include "tests/fuzz/files.h"

#include <zlib.h>

enum {
    MAX_CHUNKS = 12,
    MAX_CHUNK_BYTES = 300,
};

static void write_big_endian(uint8_t *bytes, unsigned long value) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* Returns the bytes written. */
static size_t write_chunk(uint8_t *target, const uint8_t *type, size_t size) {
    uLongf written = MAX_CHUNK_BYTES - 12;
    memcpy(target + 4, type, 4 + size);
    if (memcmp(type, "IDAT", 4) == 0) {
        require(compress2(target + 8, &written, type + 4, size, 0) == Z_OK);
    } else {
        written = size;
    }
    write_big_endian(target, written);
    write_big_endian(target + 8 + written, crc32(0, target + 4, (uInt)written + 4));
    return written + 12;
}

static void check_image(const uint8_t *file, size_t size) {
    WeftImage image;
    if (weft_image_from_memory(file, size, &image) != WEFT_OK) {
        require_reason();
        return;
    }
    for (int i = 0; image.indices && i < image.width * image.height; i++) {
        require(image.indices[i] < image.palette.count);
    }
    weft_image_free(&image);
    if (weft_palette_from_memory(file, size, &(WeftPalette){0}) != WEFT_OK) require_reason();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    uint8_t file[8 + (MAX_CHUNKS + 1) * MAX_CHUNK_BYTES] = "\x89PNG\r\n\x1a\n";
    size_t used = 8;
    for (int i = 0; i < MAX_CHUNKS && size > 0 && size >= 5U + *data; i++) {
        used += write_chunk(file + used, data + 1, *data);
        size -= 5U + *data;
        data += 5U + *data;
    }
    /* What is left goes in as it is, for wrong lengths and checksums. */
    if (size > MAX_CHUNK_BYTES) size = MAX_CHUNK_BYTES;
    memcpy(file + used, data, size);
    check_image(file, used + size);
    return 0;
}
