/* TGA files. stb_image misreads those that run right to left or whose colour map starts past 0. */
#include "src/base/number.h"
#include "src/base/pixel.h"
#include "src/image/decode.h"

#include <weft/geometry.h>

enum {
    HEADER_BYTES = 18,

    TYPE_MAPPED = 1,
    TYPE_TRUE_COLOR = 2,
    TYPE_GREY = 3,
    TYPE_RUNS = 8, /* added to those */

    RIGHT_TO_LEFT = 0x10,
    TOP_DOWN = 0x20,
    PACKET_REPEATS = 0x80,
};

typedef struct Tga {
    int type; /* without TYPE_RUNS */
    bool has_runs, has_map;
    int width, height;
    int bits, directions;
    int map_first, map_count, map_bits;
    size_t map, pixels; /* offsets */
} Tga;

static int bytes_for(int bits) {
    return (bits + 7) / 8;
}

static Tga read_header(const uint8_t *bytes) {
    Tga tga = {.type = bytes[2] & ~TYPE_RUNS,
               .has_runs = bytes[2] & TYPE_RUNS,
               .has_map = bytes[1] == 1,
               .map_first = (int)weft_read_little(bytes + 3, 2),
               .map_count = (int)weft_read_little(bytes + 5, 2),
               .map_bits = bytes[7],
               .width = (int)weft_read_little(bytes + 12, 2),
               .height = (int)weft_read_little(bytes + 14, 2),
               .bits = bytes[16],
               .directions = bytes[17],
               .map = HEADER_BYTES + (size_t)bytes[0]};
    tga.pixels = tga.map + (size_t)(tga.has_map ? tga.map_count * bytes_for(tga.map_bits) : 0);
    return tga;
}

static bool is_color_depth(int bits) {
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/* The format has no signature, so every field of the header must make sense. */
bool weft_is_tga(const uint8_t *bytes, size_t size) {
    if (size < HEADER_BYTES || bytes[1] > 1) return false;
    const Tga tga = read_header(bytes);
    if (tga.width == 0 || tga.height == 0) return false;
    if (tga.has_map && !is_color_depth(tga.map_bits)) return false;
    if (tga.type == TYPE_MAPPED) return tga.has_map && (tga.bits == 8 || tga.bits == 16);
    return (tga.type == TYPE_TRUE_COLOR || tga.type == TYPE_GREY) && is_color_depth(tga.bits);
}

/* The top bit of a 16-bit colour is ignored: many programs leave it 0 in opaque pictures. */
static WeftColor read_color(const uint8_t *bytes, int bits, bool grey) {
    if (bits == 32) return weft_read_little(bytes, 4);
    if (bits == 24) return ALPHA_BITS | weft_read_little(bytes, 3);
    if (bits == 8) return ALPHA_BITS | bytes[0] * 0x010101U;
    if (bits == 16 && grey) return (uint32_t)bytes[1] << 24 | bytes[0] * 0x010101U;
    const uint32_t pixel = weft_read_little(bytes, 2);
    WeftColor color = ALPHA_BITS;
    for (int i = 0; i < 3; i++) color |= (pixel >> 5 * i & 31) * 255 / 31 << 8 * i;
    return color;
}

/* An index outside the map gives its first entry. */
static WeftColor read_pixel(const Tga *tga, const uint8_t *file, const uint8_t *pixel) {
    if (tga->type != TYPE_MAPPED) return read_color(pixel, tga->bits, tga->type == TYPE_GREY);
    int index = (int)weft_read_little(pixel, tga->bits / 8) - tga->map_first;
    if (index < 0 || index >= tga->map_count) index = 0;
    return read_color(file + tga->map + (size_t)(index * bytes_for(tga->map_bits)), tga->map_bits,
                      false);
}

static void put_pixel(const Tga *tga, uint8_t *rgba, WeftPoint at, WeftColor color) {
    const int x = tga->directions & RIGHT_TO_LEFT ? tga->width - 1 - at.x : at.x;
    const int y = tga->directions & TOP_DOWN ? at.y : tga->height - 1 - at.y;
    weft_write_rgba(rgba + ((size_t)y * (size_t)tga->width + (size_t)x) * 4, color);
}

/* Whether the file holds every pixel. With no `rgba` it only checks that. A plain picture is read
 * as one packet, and a packet may go on in the next row. */
static bool read_packets(const Tga *tga, const uint8_t *file, size_t size, uint8_t *rgba) {
    const size_t step = (size_t)bytes_for(tga->bits);
    size_t offset = tga->pixels;
    WeftPoint at = {0};
    for (int left = tga->width * tga->height; left > 0;) {
        if (offset >= size) return false;
        const int packet = tga->has_runs ? file[offset++] : 0;
        const int count = tga->has_runs ? weft_min(packet % PACKET_REPEATS + 1, left) : left;
        const size_t stride = packet & PACKET_REPEATS ? 0 : step;
        const size_t bytes = stride * (size_t)(count - 1) + step;
        if (bytes > size - offset) return false;
        for (int i = 0; rgba && i < count; i++) {
            put_pixel(tga, rgba, at, read_pixel(tga, file, file + offset + stride * (size_t)i));
            if (++at.x == tga->width) at = (WeftPoint){0, at.y + 1};
        }
        offset += bytes;
        left -= count;
    }
    return true;
}

WeftStatus weft_decode_tga(const uint8_t *bytes, size_t size, WeftImage *image) {
    const Tga tga = read_header(bytes);
    const WeftStatus status = weft_check_image_size(tga.width, tga.height);
    if (status != WEFT_OK) return status;
    if (tga.type == TYPE_MAPPED && tga.map_count == 0) {
        return weft_fail(WEFT_ERROR_DATA, "the TGA's colour map is empty");
    }
    if (!read_packets(&tga, bytes, size, NULL)) return weft_fail_truncated();
    if (!weft_allocate_rgba(image, tga.width, tga.height)) return WEFT_ERROR_MEMORY;
    read_packets(&tga, bytes, size, image->rgba);
    return WEFT_OK;
}
