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

enum {
    PIECE_BYTES = 16384
};

WeftStatus weft_inflate(WeftBytes packed, Sink sink) {
    const int either_header = MAX_WBITS + 32;
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .zalloc = allocate,
                       .zfree = release};
    uint8_t piece[PIECE_BYTES];
    int result = inflateInit2(&stream, either_header);
    while (result == Z_OK) {
        stream.next_out = piece;
        stream.avail_out = sizeof piece;
        result = inflate(&stream, Z_NO_FLUSH);
        if (result == Z_OK && stream.avail_out > 0) result = Z_BUF_ERROR;
        if (result != Z_OK && result != Z_STREAM_END) break;
        if (!sink.take(sink.user, piece, sizeof piece - stream.avail_out)) result = Z_STREAM_END;
    }
    const char *cause = stream.msg ? stream.msg : "it ends too soon";
    inflateEnd(&stream);
    if (result == Z_STREAM_END) return WEFT_OK;
    if (result == Z_MEM_ERROR) return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    return weft_fail(WEFT_ERROR_DATA, "broken zlib or gzip data: %s", cause);
}

/* Fills `out` unless the input ends first. Returns an error code, or 0 at the end of a frame. */
static size_t fill_zstd(ZSTD_DCtx *stream, ZSTD_outBuffer *out, ZSTD_inBuffer *in) {
    size_t result = 0;
    do {
        result = ZSTD_decompressStream(stream, out, in);
    } while (!ZSTD_isError(result) && out->pos < out->size && in->pos < in->size);
    return result;
}

static void run_zstd(const Node *node, WeftBytes packed, Sink sink) {
    ZSTD_DCtx *stream = ZSTD_createDCtx();
    ZSTD_inBuffer in = {packed.data, packed.size, 0};
    uint8_t piece[PIECE_BYTES];
    size_t result = 0;
    for (bool more = stream != NULL; more;) {
        ZSTD_outBuffer out = {piece, sizeof piece, 0};
        result = fill_zstd(stream, &out, &in);
        if (ZSTD_isError(result) || (result > 0 && out.pos < out.size)) break;
        more = sink.take(sink.user, piece, out.pos) && (result > 0 || in.pos < in.size);
        result = 0;
    }
    if (!stream || ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) {
        weft_node_fail(node, WEFT_ERROR_MEMORY, "out of memory");
    } else if (result != 0) {
        weft_node_fail(node, WEFT_ERROR_DATA, "broken zstd data: %s",
                       ZSTD_isError(result) ? ZSTD_getErrorName(result) : "it ends too soon");
    }
    ZSTD_freeDCtx(stream);
}

void weft_node_unpack(const Node *node, Compression compression, Sink sink) {
    const WeftBytes packed = weft_node_base64(node);
    if (!packed.data) return;
    if (compression == COMPRESSION_ZSTD) {
        run_zstd(node, packed, sink);
    } else if (compression != COMPRESSION_NONE) {
        weft_node_check(node, weft_inflate(packed, sink) == WEFT_OK);
    } else {
        sink.take(sink.user, packed.data, packed.size);
    }
    weft_free(packed.data);
}
