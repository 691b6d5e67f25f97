/* A private stb_image, on Weft's allocator, that reports why it fails. */
#include "src/image/decode.h"

#include <string.h>

/* stb_image gives no reason, or a wrong one, for some failed allocations. */
static _Thread_local bool out_of_memory;

static void *note_failure(void *block) {
    if (!block) out_of_memory = true;
    return block;
}

/* Zeroed, so that what a broken file leaves undrawn is the same every time. */
#define STBI_MALLOC(size) note_failure(weft_allocate(size, 1))
#define STBI_REALLOC(block, size) note_failure(weft_reallocate(block, size, 1))
#define STBI_FREE(block) weft_free(block)
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MAX_DIMENSIONS WEFT_MAX_SIDE
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
/* Version 2.27 declares the second name and defines the first. */
#define stbi__unpremultiply_on_load_thread stbi_set_unpremultiply_on_load_thread
#include <stb_image.h>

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
    if (strcmp(reason, "unknown image type") == 0) {
        return weft_fail(WEFT_ERROR_DATA, "not a PNG, JPEG, BMP, TGA or GIF image");
    }
    if (reader->overrun) return weft_fail_truncated();
    if (strcmp(reason, "too large") == 0 || strcmp(reason, "outofmem") == 0) {
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the image is over the limit of %d pixels a side or 2 GiB of samples",
                         WEFT_MAX_SIDE);
    }
    if (strcmp(reason, "BMP RLE") == 0) {
        return weft_fail(WEFT_ERROR_DATA, "a run-length BMP is not supported; save it as PNG");
    }
    if (strcmp(reason, "bad offset") == 0) {
        return weft_fail(WEFT_ERROR_DATA, "a true-colour BMP with a palette or a gap before its "
                                          "pixels is not supported; save it as PNG");
    }
    return weft_fail(WEFT_ERROR_DATA, "the image is broken or of an unsupported kind (%s)",
                     *reason ? reason : "no pixels");
}

static WeftStatus judge(const Decoded *decoded, const Reader *reader) {
    if (out_of_memory) return WEFT_ERROR_MEMORY;
    if (!decoded->samples) return explain(stbi_failure_reason(), reader);
    if (reader->overrun) return weft_fail_truncated();
    if (decoded->width < 1 || decoded->height < 1) {
        return weft_fail(WEFT_ERROR_DATA, "the image has no pixels");
    }
    return WEFT_OK;
}

WeftStatus weft_decode(const uint8_t *bytes, size_t size, Samples samples, Decoded *decoded) {
    Reader reader = {.next = bytes, .left = size};
    out_of_memory = false;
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
