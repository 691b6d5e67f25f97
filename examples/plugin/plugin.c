/* A blitter of your own, in plain C. It keeps for each row of a sprite the span that has any
 * visible pixel, and draws untinted source-over. Weft draws whatever it declines.
 *
 *     cc -O2 -shared -fPIC -Iinclude examples/plugin/plugin.c -o plugin.so
 *     weft bench --plugin plugin.so
 */
#include <weft/blitter.h>

#include <string.h>

typedef struct Span {
    int left, right;
} Span;

/* The encoding: this header, a span for each row, then all the pixels. */
typedef struct Encoded {
    int width, height;
    Span spans[];
} Encoded;

/* Rows may have any alignment, so pixels move through memcpy. */
static uint8_t *address_of(const WeftPixels *pixels, int x, int y) {
    return (uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch + (ptrdiff_t)x * 4;
}

static size_t row_offset(const Encoded *sprite, int y) {
    return sizeof *sprite + (size_t)sprite->height * sizeof(Span) +
           (size_t)y * (size_t)sprite->width * sizeof(uint32_t);
}

static size_t encode(const WeftPixels *sprite, void *encoded) {
    const Encoded header = {sprite->width, sprite->height};
    Encoded *result = encoded;
    for (int y = 0; result && y < sprite->height; y++) {
        uint32_t *row = memcpy((uint8_t *)encoded + row_offset(&header, y),
                               address_of(sprite, 0, y), (size_t)sprite->width * sizeof *row);
        Span span = {0, sprite->width};
        while (span.left < span.right && row[span.left] == 0) span.left++;
        while (span.left < span.right && row[span.right - 1] == 0) span.right--;
        result->spans[y] = span;
    }
    if (result) *result = header;
    return row_offset(&header, sprite->height);
}

/* Each channel is source + round(under * (255 - source alpha) / 255), two at a time. */
static uint32_t over(uint32_t source, uint32_t under) {
    const uint32_t rest = 255 - (source >> 24);
    const uint32_t low = (under & 0xff00ff) * rest + 0x800080;
    const uint32_t high = (under >> 8 & 0xff00ff) * rest + 0x800080;
    return source + ((low + (low >> 8 & 0xff00ff)) >> 8 & 0xff00ff) +
           ((high + (high >> 8 & 0xff00ff)) & 0xff00ff00);
}

static bool draw(const WeftBlit *blit, const void *encoded) {
    if (blit->blend != WEFT_BLEND_ALPHA || blit->color != WEFT_WHITE) return false;
    const Encoded *sprite = encoded;
    const uint32_t forced = blit->target.format == WEFT_FORMAT_XRGB8888 ? WEFT_BLACK : 0;
    const int end = blit->skip_left + blit->target.width;
    for (int y = 0; y < blit->target.height; y++) {
        const void *bytes = (const uint8_t *)encoded + row_offset(sprite, blit->skip_top + y);
        const uint32_t *row = bytes;
        const Span span = sprite->spans[blit->skip_top + y];
        const int right = span.right < end ? span.right : end;
        for (int x = span.left > blit->skip_left ? span.left : blit->skip_left; x < right; x++) {
            uint8_t *address = address_of(&blit->target, x - blit->skip_left, y);
            uint32_t pixel = 0;
            memcpy(&pixel, address, sizeof pixel);
            pixel = over(row[x], pixel | forced);
            memcpy(address, &pixel, sizeof pixel);
        }
    }
    return true;
}

static bool fill(const WeftBlit *blit) {
    const bool replaces = blit->blend == WEFT_BLEND_ALPHA || blit->blend == WEFT_BLEND_NONE;
    if (!replaces || blit->color < WEFT_BLACK) return false;
    const uint32_t color = blit->color;
    const WeftPixels target = blit->target;
    for (int y = 0; y < target.height; y++) {
        for (int x = 0; x < target.width; x++) {
            memcpy(address_of(&target, x, y), &color, sizeof color);
        }
    }
    return true;
}

WEFT_API const WeftBlitter weft_plugin = {.version = WEFT_BLITTER_VERSION,
                                          .name = "example",
                                          .encode = encode,
                                          .draw = draw,
                                          .fill = fill};
