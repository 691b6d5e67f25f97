/* A private stb_image, on Weft's allocator, that reports why it fails. */
#include "src/image/decode.h"

#include <string.h>

/* The state of one decode: stb_image's hooks take no argument of ours. It gives no reason, or a
 * wrong one, for some failed allocations. */
static _Thread_local struct {
    uint64_t largest_growth;
    bool out_of_memory, grew_too_large;
} hooks;

static void *note_failure(void *block) {
    if (!block) hooks.out_of_memory = true;
    return block;
}

/* Only a PNG's compressed and inflated data grow, each by doubling. */
static void *grow(void *block, size_t size) {
    hooks.grew_too_large = size > hooks.largest_growth;
    return hooks.grew_too_large ? NULL : note_failure(weft_reallocate(block, size, 1));
}

/* Zeroed, so that what a broken file leaves undrawn is the same every time. */
#define STBI_MALLOC(size) note_failure(weft_allocate(size, 1))
#define STBI_REALLOC(block, size) grow(block, size)
#define STBI_FREE(block) weft_free(block)
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MAX_DIMENSIONS WEFT_MAX_SIDE
#define STBI_ONLY_GIF
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
/* Version 2.27 declares the second name and defines the first. */
#define stbi__unpremultiply_on_load_thread stbi_set_unpremultiply_on_load_thread
#include <stb_image.h>

/* stb has no version macro. This one came with stb_image 2.27. */
#ifndef STBI__ZNSYMS
#error                                                                                             \
    "Weft needs stb of July 2021 or later: stb_image 2.27, stb_image_write 1.16, stb_truetype 1.25"
#endif

/* Past the end of a file stb_image reads zeros and succeeds, so it reads through this. */
typedef struct Reader {
    const uint8_t *next;
    size_t left;
    const char *read_ahead; /* stb_image's buffer: it asks to fill that first, needed or not */
    bool overrun;
} Reader;

static int read_bytes(void *user, char *target, int wanted) {
    Reader *reader = user;
    if (!reader->read_ahead) reader->read_ahead = target;
    const size_t count = (size_t)wanted < reader->left ? (size_t)wanted : reader->left;
    const size_t needed = target == reader->read_ahead ? 1 : (size_t)wanted;
    if (count < needed) reader->overrun = true;
    memcpy(target, reader->next, count);
    reader->next += count;
    reader->left -= count;
    return (int)count;
}

static void skip_bytes(void *user, int wanted) {
    Reader *reader = user;
    const size_t count = (size_t)wanted < reader->left ? (size_t)wanted : reader->left;
    reader->next += count;
    reader->left -= count;
}

static int at_end(void *user) {
    const Reader *reader = user;
    return reader->left == 0;
}

static uint8_t *load(Reader *reader, Samples samples, int *width, int *height) {
    const stbi_io_callbacks callbacks = {.read = read_bytes, .skip = skip_bytes, .eof = at_end};
    if (samples != SAMPLES_WIDE_RGBA) {
        const int channels = samples == SAMPLES_GREY ? 1 : 4;
        return stbi_load_from_callbacks(&callbacks, reader, width, height, NULL, channels);
    }
    /* Narrowed here, since stb_image leaks if it runs out of memory doing so. */
    uint16_t *wide = stbi_load_16_from_callbacks(&callbacks, reader, width, height, NULL, 4);
    if (!wide) return NULL;
    uint8_t *narrow = (uint8_t *)wide;
    const size_t count = (size_t)*width * (size_t)*height * 4;
    for (size_t i = 0; i < count; i++) narrow[i] = (uint8_t)(wide[i] >> 8);
    return narrow;
}

static WeftStatus explain(const char *reason, const Reader *reader) {
    if (hooks.grew_too_large) {
        return weft_fail(WEFT_ERROR_DATA, "the PNG's data inflates to far more than its picture");
    }
    if (reader->overrun) return weft_fail_truncated();
    if (strcmp(reason, "too large") == 0 || strcmp(reason, "outofmem") == 0) {
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the image is over the limit of %d pixels a side or 2 GiB of samples",
                         WEFT_MAX_SIDE);
    }
    return weft_fail(WEFT_ERROR_DATA, "the image is broken or of an unsupported kind (%s)",
                     *reason ? reason : "no pixels");
}

static WeftStatus judge(const Decoded *decoded, const Reader *reader) {
    if (hooks.out_of_memory) return WEFT_ERROR_MEMORY;
    if (!decoded->samples) return explain(stbi_failure_reason(), reader);
    if (reader->overrun) return weft_fail_truncated();
    return weft_check_image_size(decoded->width, decoded->height);
}

WeftStatus weft_decode(const uint8_t *bytes, size_t size, size_t inflated, Samples samples,
                       Decoded *decoded) {
    Reader reader = {.next = bytes, .left = size};
    hooks.largest_growth = 2 * ((uint64_t)size + inflated + MAX_PNG_SURPLUS);
    hooks.out_of_memory = hooks.grew_too_large = false;
    stbi__g_failure_reason = "";
    *decoded = (Decoded){0};
    decoded->samples = load(&reader, samples, &decoded->width, &decoded->height);
    const WeftStatus status = judge(decoded, &reader);
    if (status != WEFT_OK) {
        weft_free(decoded->samples);
        *decoded = (Decoded){0};
    }
    return status;
}

bool weft_is_jpeg(const uint8_t *bytes, size_t size) {
    size_t padding = 0;
    while (padding < size && bytes[padding] == 0xff) padding++;
    return padding > 0 && padding < size && bytes[padding] == 0xd8;
}

WeftStatus weft_decode_jpeg(const uint8_t *bytes, size_t size, WeftImage *image) {
    int width = 0;
    int height = 0;
    hooks.out_of_memory = false;
    /* A block of 64 samples takes at least a bit, and there is at least a sample for two pixels. */
    if (stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) &&
        (uint64_t)width * (uint64_t)height / 128 > (uint64_t)size * 8) {
        const bool whole = memcmp(bytes + size - 2, "\xff\xd9", 2) == 0;
        return whole ? weft_fail_too_little_data(width, height) : weft_fail_truncated();
    }
    if (hooks.out_of_memory) return WEFT_ERROR_MEMORY;
    Decoded decoded;
    const WeftStatus status = weft_decode(bytes, size, 0, SAMPLES_RGBA, &decoded);
    *image = (WeftImage){.width = decoded.width, .height = decoded.height, .rgba = decoded.samples};
    return status;
}
