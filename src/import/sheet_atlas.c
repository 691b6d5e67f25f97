/* The text atlases of libGDX's TexturePacker, and of Spine.
 *
 * A line with a colon is a field of the page or region that was named last. Any other line is a
 * name: of a page's image if it is the first or follows an empty line, and otherwise of a region.
 * Since libGDX 1.9.13, "bounds" and "offsets" stand for "xy", "size", "offset" and "orig", and a
 * field with its default value is left out. */
#include "src/import/decimal.h"
#include "src/import/image_search.h"
#include "src/import/sheet_formats.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Without the spaces around it. */
typedef struct Text {
    const char *start;
    size_t length;
} Text;

typedef struct Region {
    Text name;
    int bounds[4];  /* x and y on the page, and the upright width and height */
    int offsets[4]; /* from the left and the bottom of the original, and its width and height */
    int split[4], pad[4]; /* left, right, top and bottom */
    bool has_split, has_pad;
    int degrees; /* that it was turned counter-clockwise */
    int index;   /* in its animation, or -1 */
} Region;

/* A frame that is part of an animation. */
typedef struct Numbered {
    const char *name;
    int index, frame;
} Numbered;

typedef struct AtlasReader {
    const File *file;
    SheetTarget target;
    const char *rest;
    Text line; /* its start is NULL past the last */
    WeftSprite *page;
    Numbered *numbered;
    size_t numbered_count, numbered_capacity;
} AtlasReader;

static Text trim(const char *start, const char *end) {
    while (start < end && (*start == ' ' || *start == '\t')) start++;
    while (start < end && (end[-1] == ' ' || end[-1] == '\t')) end--;
    return (Text){start, (size_t)(end - start)};
}

static bool is(Text text, const char *word) {
    return text.length == strlen(word) && memcmp(text.start, word, text.length) == 0;
}

static void next_line(AtlasReader *reader) {
    const char *end = reader->rest + strcspn(reader->rest, "\r\n");
    reader->line = *reader->rest ? trim(reader->rest, end) : (Text){0};
    if (*end == '\r') end++;
    reader->rest = *end == '\n' ? end + 1 : end;
}

/* Splits the line if it is a field. */
static bool read_field(const AtlasReader *reader, Text *key, Text *value) {
    const Text line = reader->line;
    const char *colon = line.length > 0 ? memchr(line.start, ':', line.length) : NULL;
    if (!colon) return false;
    *key = trim(line.start, colon);
    *value = trim(colon + 1, line.start + line.length);
    return true;
}

/* Moves to the first page's name, past any fields of the whole file. */
static AtlasReader start_reading(const File *file) {
    AtlasReader reader = {.file = file};
    reader.rest = (const char *)file->bytes.data + weft_file_mark_size(file);
    Text key;
    Text value;
    do {
        next_line(&reader);
    } while (reader.line.start && (reader.line.length == 0 || read_field(&reader, &key, &value)));
    return reader;
}

bool weft_file_is_atlas(const File *file) {
    static const char *const keys[] = {"size",  "format", "filter", "repeat", "pma",
                                       "scale", "bounds", "rotate", "xy",     "index"};
    const char *text = (const char *)file->bytes.data;
    const char first = *weft_skip_spaces(text + weft_file_mark_size(file));
    if (first == '{' || first == '<' || strlen(text) < file->bytes.size) return false;
    AtlasReader reader = start_reading(file);
    Text key = {0};
    Text value;
    for (int i = 0; i < 2 && !key.start; i++) {
        next_line(&reader);
        read_field(&reader, &key, &value);
    }
    for (size_t i = 0; key.start && i < sizeof keys / sizeof *keys; i++) {
        if (is(key, keys[i])) return true;
    }
    return false;
}

static bool ok(const AtlasReader *reader) {
    return weft_load_ok(reader->file->load);
}

/* Fails the load with this thread's last error, at a place in the file. */
static void blame(const AtlasReader *reader, Text place) {
    if (weft_error_status() == WEFT_ERROR_ARGUMENT) weft_fail(WEFT_ERROR_DATA, "%s", weft_error());
    weft_file_keep_error(reader->file,
                         (size_t)(place.start - (const char *)reader->file->bytes.data));
}

/* In scratch memory, with room for `more` bytes. NULL if the load fails. */
static char *copy_text(const AtlasReader *reader, Text text, size_t more) {
    char *copy = weft_load_take(reader->file->load, text.length + 1 + more, 1);
    return copy ? memcpy(copy, text.start, text.length) : NULL;
}

static void read_numbers(const AtlasReader *reader, Text value, int *numbers, int count) {
    const char *at = value.start;
    const char *end = value.start + value.length;
    for (int i = 0; i < count; i++) {
        double number = 0;
        at = at < end ? weft_read_decimal(at, &number) : NULL;
        const bool last = i == count - 1;
        if (!at || number != floor(number) || fabs(number) > 1 << 29 ||
            (last ? at < end : at >= end || *at != ',')) {
            weft_fail(WEFT_ERROR_DATA, "\"%.*s\" is not %d whole number%s",
                      value.length < 100 ? (int)value.length : 100, value.start, count,
                      count > 1 ? "s with commas between them" : "");
            blame(reader, value);
            return;
        }
        numbers[i] = (int)number;
        at += !last;
    }
}

static void read_region_field(const AtlasReader *reader, Region *region, Text key, Text value) {
    const struct {
        const char *key;
        int *numbers;
        int count;
    } fields[] = {{"bounds", region->bounds, 4},   {"xy", region->bounds, 2},
                  {"size", region->bounds + 2, 2}, {"offsets", region->offsets, 4},
                  {"offset", region->offsets, 2},  {"orig", region->offsets + 2, 2},
                  {"split", region->split, 4},     {"pad", region->pad, 4},
                  {"index", &region->index, 1},    {"rotate", &region->degrees, 1}};
    region->has_split |= is(key, "split");
    region->has_pad |= is(key, "pad");
    if (is(key, "rotate") && (is(value, "true") || is(value, "false"))) {
        region->degrees = is(value, "true") ? 90 : 0;
        return;
    }
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (is(key, fields[i].key)) read_numbers(reader, value, fields[i].numbers, fields[i].count);
    }
}

/* NULL, with the error set, if it fails. */
static WeftSprite *cut_region(WeftSprite *page, const Region *region) {
    static const WeftFlip flips[] = {WEFT_FLIP_NONE, WEFT_FLIP_DIAGONAL | WEFT_FLIP_HORIZONTAL,
                                     WEFT_FLIP_HORIZONTAL | WEFT_FLIP_VERTICAL,
                                     WEFT_FLIP_DIAGONAL | WEFT_FLIP_VERTICAL};
    if (region->degrees % 90 != 0 || region->degrees < 0 || region->degrees > 270) {
        weft_fail(WEFT_ERROR_DATA, "it is turned by %d degrees, not 0, 90, 180 or 270",
                  region->degrees);
        return NULL;
    }
    const int width = region->bounds[2];
    const int height = region->bounds[3];
    const bool sideways = region->degrees % 180 != 0;
    const WeftRect rect = {region->bounds[0], region->bounds[1], sideways ? height : width,
                           sideways ? width : height};
    if (!weft_sheet_check_cut(page, rect)) return NULL;

    /* Atlases that are edited by hand often have an "orig" that is too small. */
    WeftPackedFrame frame = {.rect = rect, .flip = flips[region->degrees / 90]};
    const WeftPoint corner = {region->offsets[0] > 0 ? region->offsets[0] : 0,
                              region->offsets[1] > 0 ? region->offsets[1] : 0};
    frame.width = region->offsets[2] > corner.x + width ? region->offsets[2] : corner.x + width;
    frame.height = region->offsets[3] > corner.y + height ? region->offsets[3] : corner.y + height;
    frame.offset = (WeftPoint){corner.x, frame.height - corner.y - height};
    return weft_sprite_from_packed(page, &frame);
}

/* A 9-patch, and the room that it leaves for content. A side of -1 has no padding of its own. */
static WeftStatus add_slices(WeftSheet *sheet, const Region *region, const WeftFrame *frame,
                             char *name) {
    const int *split = region->split;
    const WeftRect whole = {0, 0, weft_sprite_width(frame->sprite),
                            weft_sprite_height(frame->sprite)};
    WeftSlice slice = {.name = name, .bounds = whole};
    slice.borders = (WeftBorders){split[0], split[2], split[1], split[3]};
    const WeftStatus status = weft_sheet_add_slice(sheet, &slice);
    if (status != WEFT_OK || !region->has_pad) return status;
    int pad[4];
    for (int i = 0; i < 4; i++) pad[i] = region->pad[i] >= 0 ? region->pad[i] : split[i];
    slice.borders = (WeftBorders){pad[0], pad[2], pad[1], pad[3]};
    memcpy(name + strlen(name), " pad", sizeof " pad");
    return weft_sheet_add_slice(sheet, &slice);
}

static WeftStatus note_numbered(AtlasReader *reader, const Region *region) {
    if (reader->numbered_count == reader->numbered_capacity) {
        const size_t capacity = 2 * reader->numbered_capacity + 16;
        Numbered *grown = weft_reallocate(reader->numbered, capacity, sizeof *grown);
        if (!grown) return WEFT_ERROR_MEMORY;
        reader->numbered = grown;
        reader->numbered_capacity = capacity;
    }
    reader->numbered[reader->numbered_count++] =
        (Numbered){copy_text(reader, region->name, 0), region->index,
                   weft_sheet_count(reader->target.sheet) - 1};
    return WEFT_OK;
}

/* A numbered region gets back the name of the file that it was packed from, such as "walk_3". */
static WeftStatus add_region(AtlasReader *reader, const Region *region) {
    enum {
        NUMBER_ROOM = 16
    };
    char *name = copy_text(reader, region->name, NUMBER_ROOM + sizeof " pad");
    if (!name) return WEFT_ERROR_MEMORY;
    if (region->index >= 0) {
        (void)snprintf(name + region->name.length, NUMBER_ROOM, "_%d", region->index);
    }
    WeftSheet *sheet = reader->target.sheet;
    const WeftFrame frame = {
        .sprite = cut_region(reader->page, region), .duration = WEFT_FRAME_DURATION, .name = name};
    WeftStatus status = weft_sheet_give_frame(sheet, &frame);
    if (status == WEFT_OK && region->index >= 0) status = note_numbered(reader, region);
    if (status == WEFT_OK && (region->has_split || region->has_pad)) {
        status = add_slices(sheet, region, &frame, name);
    }
    if (status == WEFT_OK) return WEFT_OK;
    return weft_fail(status, "region \"%.200s\": %s", name, weft_error());
}

static void read_region(AtlasReader *reader) {
    Region region = {.name = reader->line, .index = -1};
    Text key;
    Text value;
    for (next_line(reader); read_field(reader, &key, &value); next_line(reader)) {
        read_region_field(reader, &region, key, value);
    }
    if (ok(reader) && add_region(reader, &region) != WEFT_OK) blame(reader, region.name);
}

/* Weft stores premultiplied pixels, so a page that has them is copied as it is. */
static WeftSprite *take_premultiplied(const AtlasReader *reader, File *file) {
    WeftImage image = weft_file_take_image(file);
    if (!image.rgba) return NULL;
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        uint8_t *pixel = image.rgba + 4 * i;
        uint32_t word = pixel[3];
        for (int j = 0; j < 3; j++) word = word << 8 | (pixel[j] < pixel[3] ? pixel[j] : pixel[3]);
        memcpy(pixel, &word, sizeof word);
    }
    WeftSprite *sprite = weft_sprite_from_pixels(reader->target.cache,
                                                 &(WeftPixels){.data = image.rgba,
                                                               .width = image.width,
                                                               .height = image.height,
                                                               .pitch = 4 * image.width,
                                                               .format = WEFT_FORMAT_ARGB8888});
    if (!sprite) weft_load_keep_error(file->load, file->path);
    weft_image_free(&image);
    return sprite;
}

static void read_page(AtlasReader *reader) {
    const char *name = copy_text(reader, reader->line, 0);
    if (!name) return;
    bool premultiplied = false;
    Text key;
    Text value;
    for (next_line(reader); read_field(reader, &key, &value); next_line(reader)) {
        if (is(key, "pma")) premultiplied = is(value, "true");
    }
    File *file = weft_file_search(reader->file, name, (const char *const[]){NULL});
    reader->page = premultiplied ? take_premultiplied(reader, file)
                                 : weft_file_take_sprite(file, reader->target.cache);
    while (ok(reader) && reader->line.length > 0) read_region(reader);
    weft_sprite_destroy(reader->page);
}

static int compare_numbered(const void *left, const void *right) {
    const Numbered *a = left;
    const Numbered *b = right;
    const int by_name = strcmp(a->name, b->name);
    if (by_name != 0) return by_name;
    return a->index != b->index ? a->index - b->index : a->frame - b->frame;
}

/* The numbered regions of one name are an animation. */
static void add_animations(AtlasReader *reader) {
    const Numbered *items = reader->numbered;
    const size_t count = reader->numbered_count;
    WeftFrame *frames = weft_load_take(reader->file->load, count, sizeof *frames);
    if (!frames) return;
    qsort(reader->numbered, count, sizeof *items, compare_numbered);
    for (size_t first = 0, i = 0; i < count && ok(reader); i++) {
        frames[i] = *weft_sheet_frame(reader->target.sheet, items[i].frame);
        if (i + 1 < count && strcmp(items[i + 1].name, items[i].name) == 0) continue;
        const WeftAnimation animation = {
            .frames = frames + first, .count = (int)(i + 1 - first), .name = items[i].name};
        if (weft_sheet_add_animation(reader->target.sheet, &animation) != WEFT_OK) {
            weft_load_keep_error(reader->file->load, reader->file->path);
        }
        first = i + 1;
    }
}

void weft_sheet_read_atlas(const File *file, SheetTarget target) {
    AtlasReader reader = start_reading(file);
    reader.target = target;
    while (ok(&reader) && reader.line.start) {
        if (reader.line.length > 0) {
            read_page(&reader);
        } else {
            next_line(&reader);
        }
    }
    if (ok(&reader) && reader.numbered) add_animations(&reader);
    weft_free(reader.numbered);
}
