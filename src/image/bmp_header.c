/* The headers of Windows 2 to 5, of Windows CE and of OS/2 1 and 2. */
#include "src/base/pixel.h"
#include "src/image/bmp.h"

#include <string.h>

enum {
    FILE_HEADER_BYTES = 14, /* also of the header that starts an OS/2 array of bitmaps */
    PIXELS_OFFSET = 10,

    /* Sizes of the header that follows it. */
    CORE_HEADER = 12,
    SHORTEST_OS2_HEADER = 16,
    INFO_HEADER = 40,
    RGB_MASKS_HEADER = 52,
    RGBA_MASKS_HEADER = 56,
    LONGEST_OS2_HEADER = 64,
    V4_HEADER = 108,
    V5_HEADER = 124,
};

typedef enum Compression {
    COMPRESSION_NONE,
    COMPRESSION_RLE8,
    COMPRESSION_RLE4,
    COMPRESSION_MASKS, /* to OS/2, at 1 bit: fax coding */
    COMPRESSION_JPEG,  /* to OS/2, at 24 bits: run-length coding */
    COMPRESSION_PNG,
    COMPRESSION_ALPHA_MASKS,
} Compression;

/* The fields that a short header lacks are 0. */
typedef struct Header {
    uint32_t size;
    int64_t width, height;
    uint32_t planes, bits, compression, colors;
} Header;

/* Where the file header of the first bitmap is. */
static size_t find_bitmap(const uint8_t *bytes, size_t size) {
    return size > FILE_HEADER_BYTES && memcmp(bytes, "BA", 2) == 0 ? FILE_HEADER_BYTES : 0;
}

static bool is_header_size(uint32_t size) {
    return size == CORE_HEADER || (size >= SHORTEST_OS2_HEADER && size <= LONGEST_OS2_HEADER) ||
           size == V4_HEADER || size == V5_HEADER;
}

/* The high bytes of the header's size tell it from text that starts with the same letters. */
bool weft_is_bmp(const uint8_t *bytes, size_t size) {
    const size_t start = find_bitmap(bytes, size);
    return size >= start + FILE_HEADER_BYTES + 4 && memcmp(bytes + start, "BM", 2) == 0 &&
           weft_read_little(bytes + start + FILE_HEADER_BYTES, 4) < 256;
}

static Header parse_header(const uint8_t *bytes, uint32_t size) {
    if (size == CORE_HEADER) {
        return (Header){size, weft_read_little(bytes + 4, 2), weft_read_little(bytes + 6, 2),
                        .planes = weft_read_little(bytes + 8, 2),
                        .bits = weft_read_little(bytes + 10, 2)};
    }
    uint8_t padded[INFO_HEADER] = {0};
    memcpy(padded, bytes, size < sizeof padded ? size : sizeof padded);
    return (Header){.size = size,
                    .width = (int32_t)weft_read_little(padded + 4, 4),
                    .height = (int32_t)weft_read_little(padded + 8, 4),
                    .planes = weft_read_little(padded + 12, 2),
                    .bits = weft_read_little(padded + 14, 2),
                    .compression = weft_read_little(padded + 16, 4),
                    .colors = weft_read_little(padded + 32, 4)};
}

static WeftStatus choose_coding(const Header *header, Bmp *bmp) {
    const uint32_t bits = header->bits;
    bool fits = false;
    switch (header->compression) {
    case COMPRESSION_NONE:
        fits = bits == 24 || (bits >= 1 && bits <= 64 && (bits & (bits - 1)) == 0);
        break;
    case COMPRESSION_RLE8:
    case COMPRESSION_RLE4:
        bmp->coding = BMP_RUNS;
        fits = bits == (header->compression == COMPRESSION_RLE8 ? 8 : 4);
        break;
    case COMPRESSION_MASKS:
    case COMPRESSION_ALPHA_MASKS:
        if (bits == 1) return weft_fail(WEFT_ERROR_DATA, "a fax-coded OS/2 BMP is not supported");
        fits = bits == 16 || bits == 32;
        break;
    case COMPRESSION_JPEG:
    case COMPRESSION_PNG:
        bmp->coding = header->compression == COMPRESSION_JPEG && bits == 24 &&
                              header->size == LONGEST_OS2_HEADER
                          ? BMP_RUNS
                          : BMP_EMBEDDED;
        fits = true;
        break;
    default: break;
    }
    if (fits && header->planes == 1) return WEFT_OK;
    return weft_fail(WEFT_ERROR_DATA, "no BMP has %u bits a pixel, %u planes and compression %lu",
                     (unsigned)bits, (unsigned)header->planes, (unsigned long)header->compression);
}

/* How many masks follow the first 40 bytes of the header, inside it or after it. */
static size_t count_masks(const Header *header) {
    if (header->compression == COMPRESSION_ALPHA_MASKS) return 4;
    if (header->compression != COMPRESSION_MASKS) return 0;
    return header->size >= RGBA_MASKS_HEADER ? 4 : 3;
}

static bool is_one_run(uint32_t mask) {
    return (mask & (mask + (mask & -mask))) == 0;
}

static WeftStatus read_masks(const uint8_t *bytes, const Header *header, Bmp *bmp) {
    static const uint32_t usual[2][4] = {{0x7c00, 0x3e0, 0x1f, 0},
                                         {0xff0000, 0xff00, 0xff, ALPHA_BITS}};
    const size_t count = count_masks(header);
    if (count == 0) {
        memcpy(bmp->masks, usual[header->bits == 32], sizeof bmp->masks);
        bmp->alpha_is_optional = header->bits == 32;
        if (header->bits == 16 && header->size >= V4_HEADER) {
            const uint32_t alpha = weft_read_little(bytes + RGB_MASKS_HEADER, 4);
            bmp->masks[3] = is_one_run(alpha) ? alpha : 0;
        }
        return WEFT_OK;
    }
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        bmp->masks[i] = weft_read_little(bytes + INFO_HEADER + 4 * i, 4);
        valid &= is_one_run(bmp->masks[i]);
    }
    if (valid && (bmp->masks[0] != bmp->masks[1] || bmp->masks[1] != bmp->masks[2])) return WEFT_OK;
    return weft_fail(WEFT_ERROR_DATA, "the BMP's colour masks are broken");
}

/* The palette is what lies between the headers and the pixels, since its count is often wrong. */
static WeftStatus find_pixels(const uint8_t *bytes, size_t size, size_t palette,
                              const Header *header, Bmp *bmp) {
    const size_t entry = header->size == CORE_HEADER ? 3 : 4;
    const uint32_t entries =
        bmp->coding != BMP_EMBEDDED && header->bits <= 8 ? 1U << header->bits : 0;
    bmp->pixels = weft_read_little(bytes + find_bitmap(bytes, size) + PIXELS_OFFSET, 4);
    if (bmp->pixels <= palette) {
        /* Some programs write 0, or leave the palette out of the offset. */
        const bool counted = header->colors > 0 && header->colors < entries;
        bmp->pixels = palette + (counted ? header->colors : entries) * entry;
    }
    if (bmp->pixels > size) return weft_fail_truncated();
    for (size_t i = 0; i < WEFT_PALETTE_SIZE; i++) {
        const bool stored = i < (bmp->pixels - palette) / entry;
        bmp->palette[i] =
            ALPHA_BITS | (stored ? weft_read_little(bytes + palette + i * entry, 3) : 0);
    }
    return WEFT_OK;
}

WeftStatus weft_bmp_read_header(const uint8_t *bytes, size_t size, Bmp *bmp) {
    const size_t start = find_bitmap(bytes, size) + FILE_HEADER_BYTES;
    const uint32_t header_size = weft_read_little(bytes + start, 4);
    if (!is_header_size(header_size)) {
        return weft_fail(WEFT_ERROR_DATA, "no version of BMP has a header of %u bytes",
                         (unsigned)header_size);
    }
    if (size - start < header_size) return weft_fail_truncated();
    const Header header = parse_header(bytes + start, header_size);
    const int64_t height = header.height < 0 ? -header.height : header.height;
    WeftStatus status = weft_check_image_size(header.width, height);
    if (status != WEFT_OK) return status;
    *bmp = (Bmp){(int)header.width, (int)height, header.height < 0, .bits = (int)header.bits};
    status = choose_coding(&header, bmp);
    if (status != WEFT_OK) return status;

    const size_t masks_end = count_masks(&header) ? INFO_HEADER + 4 * count_masks(&header) : 0;
    const size_t end = start + (masks_end > header_size ? masks_end : header_size);
    if (size < end) return weft_fail_truncated();
    status = read_masks(bytes + start, &header, bmp);
    return status == WEFT_OK ? find_pixels(bytes, size, end, &header, bmp) : status;
}
