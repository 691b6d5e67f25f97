/* What stb_image leaves out of PNG: checksums, bounds on the data, and indices. */
#include "src/base/pixel.h"
#include "src/image/decode.h"

#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
    CHUNK_OVERHEAD = 12, /* the length, the type and the checksum */
    HEADER_BYTES = 13,
    HEADER_DEPTH = 8,
    HEADER_COLOR_TYPE = 9,
    COLOR_TYPE_GREY = 0,
    COLOR_TYPE_INDEXED = 3,
    MAX_DEFLATE_RATIO = 1032, /* 258 bytes in two bits */
};

typedef struct Chunk {
    uint8_t *type; /* four letters, which the data follows; NULL if the file lacks the chunk */
    uint8_t *data;
    size_t size;
} Chunk;

typedef struct Chunks {
    Chunk header, palette, alphas;
    size_t compressed; /* the bytes of all IDAT chunks */
    size_t inflated;   /* the bytes of the rows, if they are not interlaced */
} Chunks;

typedef struct CrcTable {
    uint32_t of_byte[256];
} CrcTable;

static uint32_t read_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static CrcTable make_crc_table(void) {
    CrcTable table;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320U;
        table.of_byte[byte] = crc;
    }
    return table;
}

static bool is_intact(Chunk chunk, const CrcTable *table) {
    const uint8_t *end = chunk.data + chunk.size;
    uint32_t crc = UINT32_MAX;
    for (const uint8_t *byte = chunk.type; byte < end; byte++) {
        crc = crc >> 8 ^ table->of_byte[(crc ^ *byte) & 255];
    }
    return ~crc == read_big_endian(end);
}

static bool is_type(Chunk chunk, const char *type) {
    return memcmp(chunk.type, type, 4) == 0;
}

/* Chunks that do not affect the pixels pass unread, as they do in other decoders. */
static WeftStatus take_chunk(Chunk chunk, const CrcTable *table, Chunks *chunks) {
    if (is_type(chunk, "IHDR")) {
        chunks->header = chunk;
    } else if (is_type(chunk, "PLTE")) {
        chunks->palette = chunk;
    } else if (is_type(chunk, "tRNS")) {
        chunks->alphas = chunk;
    } else if (is_type(chunk, "CgBI")) {
        return weft_fail(WEFT_ERROR_DATA, "a PNG that Xcode has converted is not supported");
    } else if (is_type(chunk, "IDAT")) {
        chunks->compressed += chunk.size;
    } else {
        const bool optional = chunk.type[0] & 0x20;
        return optional ? WEFT_OK : weft_fail(WEFT_ERROR_DATA, "a PNG chunk of an unknown type");
    }
    if (is_intact(chunk, table)) return WEFT_OK;
    return weft_fail(WEFT_ERROR_DATA, "the %.4s chunk fails its checksum", (char *)chunk.type);
}

static WeftStatus find_chunks(uint8_t *bytes, size_t size, Chunks *chunks) {
    const CrcTable table = make_crc_table();
    for (size_t at = SIGNATURE_BYTES; size - at >= CHUNK_OVERHEAD;) {
        const Chunk chunk = {bytes + at + 4, bytes + at + 8, read_big_endian(bytes + at)};
        if (chunk.size > size - at - CHUNK_OVERHEAD) break;
        if (is_type(chunk, "IEND")) return WEFT_OK;
        const WeftStatus status = take_chunk(chunk, &table, chunks);
        if (status != WEFT_OK) return weft_fail(status, "byte %u: %s", (unsigned)at, weft_error());
        at += chunk.size + CHUNK_OVERHEAD;
    }
    return weft_fail_truncated();
}

static WeftStatus read_palette(const Chunks *chunks, WeftPalette *palette) {
    const size_t count = chunks->palette.size / 3;
    if (count < 1 || count > WEFT_PALETTE_SIZE) {
        return weft_fail(WEFT_ERROR_DATA, "an indexed PNG needs a palette of 1 to 256 colours");
    }
    palette->count = (int)count;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgb = chunks->palette.data + i * 3;
        const uint8_t alpha = i < chunks->alphas.size ? chunks->alphas.data[i] : 255;
        palette->colors[i] = weft_read_rgba((const uint8_t[]){rgb[0], rgb[1], rgb[2], alpha});
    }
    return WEFT_OK;
}

/* Turns greys, which stb_image has stretched to 0..255, back into indices, and looks them up. */
static WeftStatus expand_indices(WeftImage *image, int depth) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    image->rgba = weft_reallocate(NULL, count, 4);
    if (!image->rgba) return WEFT_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const int index = image->indices[i] >> (8 - depth);
        if (index >= image->palette.count) {
            return weft_fail(WEFT_ERROR_DATA, "pixel (%d, %d) has index %d in a palette of %d",
                             (int)(i % (size_t)image->width), (int)(i / (size_t)image->width),
                             index, image->palette.count);
        }
        image->indices[i] = (uint8_t)index;
        weft_write_rgba(image->rgba + i * 4, image->palette.colors[index]);
    }
    return WEFT_OK;
}

/* Indices are stored just as greys are, so the file is relabelled as grey and opaque. */
static WeftStatus decode_indexed(const uint8_t *bytes, size_t size, const Chunks *chunks,
                                 WeftImage *image) {
    const int depth = chunks->header.data[HEADER_DEPTH];
    if (depth > 8) return weft_fail(WEFT_ERROR_DATA, "PNG indices cannot have %d bits", depth);
    WeftStatus status = read_palette(chunks, &image->palette);
    if (status != WEFT_OK) return status;

    chunks->header.data[HEADER_COLOR_TYPE] = COLOR_TYPE_GREY;
    if (chunks->alphas.type) chunks->alphas.type[1] = 'x';
    Decoded decoded;
    status = weft_decode(bytes, size, chunks->inflated, SAMPLES_GREY, &decoded);
    image->width = decoded.width;
    image->height = decoded.height;
    image->indices = decoded.samples;
    return status == WEFT_OK ? expand_indices(image, depth) : status;
}

/* stb_image takes and fills memory by the header alone, so data that cannot match is refused first.
 */
static WeftStatus measure_rows(Chunks *chunks) {
    static const uint8_t channels[8] = {1, 0, 3, 1, 2, 0, 4}; /* by colour type */
    const uint8_t *header = chunks->header.data;
    const uint32_t width = read_big_endian(header);
    const uint32_t height = read_big_endian(header + 4);
    const WeftStatus status = weft_check_image_size(width, height);
    if (status != WEFT_OK) return status;
    const uint32_t depth = header[HEADER_DEPTH] <= 16 ? header[HEADER_DEPTH] : 0;
    const uint32_t row_bits = width * depth * channels[header[HEADER_COLOR_TYPE] % 8];
    chunks->inflated = (size_t)((row_bits + 7) / 8 + 1) * height;
    if (chunks->inflated / MAX_DEFLATE_RATIO <= chunks->compressed) return WEFT_OK;
    return weft_fail_too_little_data((int)width, (int)height);
}

bool weft_is_png(const uint8_t *bytes, size_t size) {
    return size >= SIGNATURE_BYTES && memcmp(bytes, "\x89PNG\r\n\x1a\n", SIGNATURE_BYTES) == 0;
}

WeftStatus weft_decode_png(uint8_t *bytes, size_t size, WeftImage *image) {
    Chunks chunks = {0};
    WeftStatus status = find_chunks(bytes, size, &chunks);
    if (status != WEFT_OK) return status;
    if (chunks.header.size != HEADER_BYTES) {
        return weft_fail(WEFT_ERROR_DATA, "the PNG has no valid IHDR chunk");
    }
    status = measure_rows(&chunks);
    if (status != WEFT_OK) return status;
    if (chunks.header.data[HEADER_COLOR_TYPE] == COLOR_TYPE_INDEXED) {
        return decode_indexed(bytes, size, &chunks, image);
    }
    const bool wide = chunks.header.data[HEADER_DEPTH] == 16;
    Decoded decoded;
    status = weft_decode(bytes, size, chunks.inflated, wide ? SAMPLES_WIDE_RGBA : SAMPLES_RGBA,
                         &decoded);
    *image = (WeftImage){.width = decoded.width, .height = decoded.height, .rgba = decoded.samples};
    return status;
}
