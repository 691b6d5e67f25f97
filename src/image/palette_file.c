/* Palette files, told apart by content. */
#include "src/base/error.h"
#include "src/base/number.h"
#include "src/base/pixel.h"
#include "src/image/decode.h"

#include <string.h>

enum {
    MAX_PALETTE_BYTES = 16 << 20
};

/* Part of a file. */
typedef struct Slice {
    uint8_t *start, *end;
} Slice;

/* A text file, read line by line. */
typedef struct Lines {
    Slice rest;
    Slice line; /* the current one, without the blanks around it */
    int number;
} Lines;

/* Colours past the palette's size are only counted, so that the message can say how many. */
static void add_color(WeftPalette *palette, WeftColor color) {
    if (palette->count < WEFT_PALETTE_SIZE) palette->colors[palette->count] = color;
    palette->count++;
}

static size_t size_of(Slice slice) {
    return (size_t)(slice.end - slice.start);
}

/* Steps over `prefix` if the slice starts with it. */
static bool take(Slice *slice, const char *prefix) {
    const size_t length = strlen(prefix);
    if (size_of(*slice) < length || memcmp(slice->start, prefix, length) != 0) return false;
    slice->start += length;
    return true;
}

/* 0x1a ends a DOS text file. */
static bool is_blank(uint8_t byte) {
    return byte == ' ' || byte == '\t' || byte == 0x1a;
}

static void trim(Slice *slice) {
    while (slice->start < slice->end && is_blank(*slice->start)) slice->start++;
    while (slice->start < slice->end && is_blank(slice->end[-1])) slice->end--;
}

/* Moves to the next line that is not blank; false at the end. */
static bool next_line(Lines *lines) {
    Slice *rest = &lines->rest;
    do {
        lines->number++;
        lines->line.start = rest->start;
        while (size_of(*rest) > 0 && *rest->start != '\n' && *rest->start != '\r') rest->start++;
        lines->line.end = rest->start;
        take(rest, "\r");
        take(rest, "\n");
        trim(&lines->line);
    } while (size_of(lines->line) == 0 && size_of(*rest) > 0);
    return size_of(lines->line) > 0;
}

static WeftStatus fail_at(const Lines *lines, const char *expected) {
    return weft_fail(WEFT_ERROR_DATA, "line %d: expected %s", lines->number, expected);
}

/* Takes a decimal word from 0 to `limit`, and the blanks after it; -1 if there is none. */
static int take_number(Slice *line, int limit) {
    uint8_t *digit = line->start;
    int number = 0;
    for (; digit < line->end && !is_blank(*digit); digit++) {
        number = number * 10 + *digit - '0';
        if (*digit < '0' || *digit > '9' || number > limit) return -1;
    }
    if (digit == line->start) return -1;
    line->start = digit;
    trim(line);
    return number;
}

/* Takes `count` numbers from 0 to 255. */
static bool take_channels(Slice *line, int count, uint8_t *channels) {
    for (int i = 0; i < count; i++) {
        const int value = take_number(line, 255);
        if (value < 0) return false;
        channels[i] = (uint8_t)value;
    }
    return true;
}

static WeftStatus read_gimp(Lines *lines, WeftPalette *palette) {
    int channels = 3;
    while (next_line(lines)) {
        Slice *line = &lines->line;
        if (take(line, "#") || take(line, "Name:") || take(line, "Columns:")) continue;
        if (take(line, "Channels:")) { /* Aseprite's extension */
            trim(line);
            channels = take(line, "RGBA") ? 4 : 3;
            continue;
        }
        uint8_t rgba[4] = {[3] = 255};
        if (!take_channels(line, channels, rgba)) {
            return fail_at(lines, "a number from 0 to 255 for each channel");
        }
        add_color(palette, weft_read_rgba(rgba));
    }
    return WEFT_OK;
}

static WeftStatus read_jasc(Lines *lines, WeftPalette *palette) {
    Slice *line = &lines->line;
    if (!next_line(lines) || take_number(line, 9999) < 0) return fail_at(lines, "a version");
    const int count = next_line(lines) ? take_number(line, MAX_PALETTE_BYTES) : -1;
    if (count < 0 || size_of(*line) > 0) return fail_at(lines, "the number of colours");
    while (next_line(lines)) {
        uint8_t rgba[4] = {[3] = 255};
        if (!take_channels(line, 3, rgba) ||
            (size_of(*line) > 0 && !take_channels(line, 1, rgba + 3))) {
            return fail_at(lines, "a number from 0 to 255 for each channel");
        }
        add_color(palette, weft_read_rgba(rgba));
    }
    if (palette->count == count) return WEFT_OK;
    return weft_fail(WEFT_ERROR_DATA, "the header promises %d colours, but %d follow", count,
                     palette->count);
}

/* Six digits only: tools disagree on where the alpha of eight would be. */
static bool parse_hex(Slice line, WeftColor *color) {
    char digits[7] = "";
    take(&line, "#");
    if (size_of(line) != 6) return false;
    memcpy(digits, line.start, 6);
    return strspn(digits, "0123456789abcdefABCDEF") == 6 &&
           weft_color_parse(digits, color) == WEFT_OK;
}

static WeftStatus read_hex(Lines *lines, WeftPalette *palette) {
    do {
        WeftColor color = 0;
        if (!parse_hex(lines->line, &color)) return fail_at(lines, "six hexadecimal digits");
        add_color(palette, color);
    } while (next_line(lines));
    return WEFT_OK;
}

static void add_triples(WeftPalette *palette, const uint8_t *rgb, size_t count, size_t stride) {
    for (size_t i = 0; i < count; i++, rgb += stride) {
        add_color(palette, weft_color_rgb(rgb[0], rgb[1], rgb[2]));
    }
}

static size_t read_16_bits(const uint8_t *bytes) {
    return (size_t)bytes[1] << 8 | bytes[0];
}

/* Chunks of a name, a length and padded data. The one named "data" has a version, a count, and
 * entries of R, G, B and flags. */
static WeftStatus read_riff(Slice chunks, WeftPalette *palette) {
    while (size_of(chunks) >= 12) {
        const uint8_t *chunk = chunks.start;
        if (take(&chunks, "data")) {
            const size_t count = read_16_bits(chunk + 10);
            if (count * 4 + 8 > size_of(chunks)) break;
            add_triples(palette, chunk + 12, count, 4);
            return WEFT_OK;
        }
        const size_t length = read_16_bits(chunk + 6) << 16 | read_16_bits(chunk + 4);
        if (length >= size_of(chunks) - 8) break;
        chunks.start += 8 + length + length % 2;
    }
    return weft_fail_truncated();
}

static WeftColor color_at(const WeftImage *image, int x, int y) {
    return weft_read_rgba(image->rgba + ((size_t)y * (size_t)image->width + (size_t)x) * 4);
}

/* The side of one colour's square: more than 1 in a strip that was saved enlarged. */
static int swatch_side(const WeftImage *image) {
    const int side = weft_min(image->width, image->height);
    if (image->width % side != 0 || image->height % side != 0) return 1;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (color_at(image, x, y) != color_at(image, x - x % side, y - y % side)) return 1;
        }
    }
    return side;
}

static WeftStatus read_strip(Slice file, WeftPalette *palette) {
    WeftImage image;
    const WeftStatus status = weft_decode_image(file.start, size_of(file), &image);
    if (status != WEFT_OK) return status;
    const int side = swatch_side(&image);
    for (int y = 0; y < image.height; y += side) {
        for (int x = 0; x < image.width; x += side) add_color(palette, color_at(&image, x, y));
    }
    weft_image_free(&image);
    return WEFT_OK;
}

/* A raw file has no header: it is known by holding 16, 64 or 256 colours, and by not being text. */
static bool is_raw(Slice file) {
    if (size_of(file) != 48 && size_of(file) != 192 && size_of(file) != 768) return false;
    for (const uint8_t *byte = file.start; byte < file.end; byte++) {
        const bool text = (*byte >= ' ' && *byte <= '~') || (*byte >= '\t' && *byte <= '\r');
        if (!text) return true;
    }
    return false;
}

static WeftStatus read_any(Slice file, WeftPalette *palette) {
    if (size_of(file) == 0) return weft_fail(WEFT_ERROR_DATA, "the file is empty");
    if (weft_is_png(file.start, size_of(file))) return read_strip(file, palette);
    if (size_of(file) >= 12 && memcmp(file.start, "RIFF", 4) == 0 &&
        memcmp(file.start + 8, "PAL ", 4) == 0) {
        return read_riff((Slice){file.start + 12, file.end}, palette);
    }
    Lines lines = {.rest = file};
    take(&lines.rest, "\xef\xbb\xbf");
    next_line(&lines);
    if (take(&lines.line, "GIMP Palette")) return read_gimp(&lines, palette);
    if (take(&lines.line, "JASC-PAL")) return read_jasc(&lines, palette);
    if (parse_hex(lines.line, &(WeftColor){0})) return read_hex(&lines, palette);
    if (!is_raw(file)) {
        return weft_fail(WEFT_ERROR_DATA, "not a palette: expected a GIMP, JASC or hex list in "
                                          "UTF-8, a RIFF or raw .pal, or a PNG strip");
    }
    add_triples(palette, file.start, size_of(file) / 3, 3);
    return WEFT_OK;
}

/* Spoils the file's bytes. A failure leaves the palette as it was. */
static WeftStatus read_palette(Slice file, WeftPalette *palette) {
    WeftPalette found = {0};
    const WeftStatus status = read_any(file, &found);
    if (status != WEFT_OK) return status;
    if (found.count == 0) return weft_fail(WEFT_ERROR_DATA, "the palette has no colours");
    if (found.count > WEFT_PALETTE_SIZE) {
        return weft_fail(WEFT_ERROR_LIMIT, "%d colours are over the limit of %d in a palette",
                         found.count, WEFT_PALETTE_SIZE);
    }
    *palette = found;
    return WEFT_OK;
}

WeftStatus weft_palette_load(const char *path, WeftPalette *palette) {
    if (!path) return weft_fail_null(__func__, "path");
    if (!palette) return weft_fail_null(__func__, "palette");
    WeftBytes file;
    WeftStatus status = weft_read_file(path, MAX_PALETTE_BYTES, &file);
    if (status != WEFT_OK) return status;
    status = read_palette((Slice){file.data, file.data + file.size}, palette);
    weft_free(file.data);
    return status == WEFT_OK ? WEFT_OK : weft_fail_in(path);
}

WeftStatus weft_palette_from_memory(const void *bytes, size_t size, WeftPalette *palette) {
    if (!bytes) return weft_fail_null(__func__, "bytes");
    if (!palette) return weft_fail_null(__func__, "palette");
    uint8_t *copy = weft_copy_file(bytes, size, MAX_PALETTE_BYTES);
    if (!copy) return weft_error_status();
    const WeftStatus status = read_palette((Slice){copy, copy + size}, palette);
    weft_free(copy);
    return status;
}
