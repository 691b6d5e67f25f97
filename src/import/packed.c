#include "src/import/packed.h"

#include "src/import/decimal.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* -1 for a letter that is no digit. */
static int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9') return letter - '0' + 52;
    if (letter == '+') return 62;
    return letter == '/' ? 63 : -1;
}

WeftBytes weft_node_base64(const Node *node) {
    const char *text = weft_node_text(node, "");
    if (!weft_load_ok(node->file->load)) return (WeftBytes){0};
    WeftBytes bytes = {.data = weft_allocate(strlen(text) / 4 + 1, 3)};
    if (!weft_node_check(node, bytes.data != NULL)) return bytes;

    uint32_t bits = 0;
    int held = 0;
    for (text = weft_skip_spaces(text); base64_digit(*text) >= 0;
         text = weft_skip_spaces(text + 1)) {
        bits = bits << 6 | (uint32_t)base64_digit(*text);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes.data[bytes.size++] = (uint8_t)(bits >> held);
    }
    while (*text == '=') text = weft_skip_spaces(text + 1);
    if (!*text) return bytes;
    weft_node_fail(node, WEFT_ERROR_DATA, "broken base64 at \"%.12s\"", text);
    weft_free(bytes.data);
    return (WeftBytes){0};
}

static void *allocate(void *user, uInt count, uInt size) {
    (void)user;
    return weft_allocate(count, size);
}

static void release(void *user, void *block) {
    (void)user;
    weft_free(block);
}

static size_t run_zlib(const Node *node, WeftBytes packed, void *target, size_t capacity) {
    const int either_header = MAX_WBITS + 32;
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = target,
                       .avail_out = (uInt)capacity,
                       .zalloc = allocate,
                       .zfree = release};
    int result = inflateInit2(&stream, either_header);
    if (result == Z_OK) result = inflate(&stream, Z_FINISH);
    const bool too_long = result == Z_BUF_ERROR && stream.avail_in > 0;
    if (result == Z_MEM_ERROR) {
        weft_node_keep_error(node);
    } else if (result != Z_STREAM_END && !too_long) {
        weft_node_fail(node, WEFT_ERROR_DATA, "broken zlib or gzip data: %s",
                       stream.msg ? stream.msg : "it ends too soon");
    }
    inflateEnd(&stream);
    return too_long ? capacity + 1 : stream.total_out;
}

static size_t run_zstd(const Node *node, WeftBytes packed, void *target, size_t capacity) {
    const size_t size = ZSTD_decompress(target, capacity, packed.data, packed.size);
    if (!ZSTD_isError(size)) return size;
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return capacity + 1;
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) {
        weft_node_fail(node, WEFT_ERROR_MEMORY, "out of memory");
    }
    weft_node_fail(node, WEFT_ERROR_DATA, "broken zstd data: %s", ZSTD_getErrorName(size));
    return 0;
}

size_t weft_node_unpack(const Node *node, Compression compression, void *target, size_t capacity) {
    const WeftBytes packed = weft_node_base64(node);
    if (!packed.data) return 0;
    size_t size = packed.size;
    if (compression == COMPRESSION_ZSTD) {
        size = run_zstd(node, packed, target, capacity);
    } else if (compression != COMPRESSION_NONE) {
        size = run_zlib(node, packed, target, capacity);
    } else if (size <= capacity) {
        memcpy(target, packed.data, size);
    } else {
        size = capacity + 1;
    }
    weft_free(packed.data);
    return size;
}
