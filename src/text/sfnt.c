#include "src/text/sfnt.h"

#include <string.h>

/* A stretch of the file. Reading past its end gives zeros. */
typedef struct Slice {
    const uint8_t *data;
    size_t size;
} Slice;

typedef struct Directory {
    Slice file;
    Slice records; /* 16 bytes for each table: tag, checksum, offset, length */
} Directory;

static uint32_t read16(Slice slice, size_t offset) {
    if (slice.size < 2 || offset > slice.size - 2) return 0;
    return (uint32_t)slice.data[offset] << 8 | slice.data[offset + 1];
}

static uint32_t read32(Slice slice, size_t offset) {
    return read16(slice, offset) << 16 | read16(slice, offset + 2);
}

static bool holds(Slice slice, uint64_t offset, uint64_t size) {
    return offset + size <= slice.size;
}

/* Empty if the offset is past the end. */
static Slice rest_from(Slice slice, size_t offset) {
    return offset < slice.size ? (Slice){slice.data + offset, slice.size - offset} : (Slice){0};
}

static bool has_tag(Slice slice, const char *tag) {
    return slice.size >= 4 && memcmp(slice.data, tag, 4) == 0;
}

static WeftStatus refuse(const char *cause) {
    return weft_fail(WEFT_ERROR_DATA, "%s", cause);
}

static WeftStatus refuse_table(const char *tag) {
    return weft_fail(WEFT_ERROR_DATA, "the font's \"%s\" table is missing or broken", tag);
}

static WeftStatus find_start(Slice file, int index, uint32_t *start) {
    if (file.size == 0) return refuse("the file is empty");
    if (has_tag(file, "wOFF") || has_tag(file, "wOF2")) {
        return refuse("WOFF fonts are not read: convert it to TTF or OTF");
    }
    const bool collection = has_tag(file, "ttcf");
    const uint32_t count = collection ? read32(file, 8) : 1;
    if (collection && !holds(file, 12, (uint64_t)count * 4)) {
        return refuse("the collection is cut short in its header");
    }
    if (index < 0 || (uint32_t)index >= count) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "there is no font %d: the file has %lu", index,
                         (unsigned long)count);
    }
    *start = collection ? read32(file, 12 + (size_t)index * 4) : 0;
    const Slice font = rest_from(file, *start);
    if (read32(font, 0) == 0x10000 || has_tag(font, "OTTO") || has_tag(font, "true")) {
        return WEFT_OK;
    }
    return refuse(collection ? "the collection is cut short or broken"
                             : "not a TTF, OTF or TTC font");
}

static WeftStatus read_directory(Slice file, uint32_t start, Directory *directory) {
    const size_t size = (size_t)read16(file, (size_t)start + 4) * 16;
    if (!holds(file, start, 12 + size)) return refuse("the font is cut short in its directory");
    const Slice records = {file.data + start + 12, size};
    for (size_t at = 0; at < size; at += 16) {
        if (holds(file, read32(records, at + 8), read32(records, at + 12))) continue;
        char tag[5] = "????";
        for (size_t i = 0; i < 4; i++) {
            const uint8_t letter = records.data[at + i];
            if (letter >= ' ' && letter <= '~') tag[i] = (char)letter;
        }
        return weft_fail(WEFT_ERROR_DATA,
                         "the font is cut short: its \"%s\" table ends past its %lu bytes", tag,
                         (unsigned long)file.size);
    }
    *directory = (Directory){file, records};
    return WEFT_OK;
}

/* With no data if there is none. */
static Slice find_table(const Directory *directory, const char *tag) {
    for (size_t at = 0; at < directory->records.size; at += 16) {
        const Slice record = rest_from(directory->records, at);
        if (has_tag(record, tag)) {
            return (Slice){directory->file.data + read32(record, 8), read32(record, 12)};
        }
    }
    return (Slice){0};
}

static WeftStatus check_metrics(const Directory *directory, Sfnt *sfnt) {
    const Slice head = find_table(directory, "head");
    sfnt->units_per_em = (int)read16(head, 18);
    if (head.size < 54 || sfnt->units_per_em < 16) return refuse_table("head");
    sfnt->glyph_count = (int)read16(find_table(directory, "maxp"), 4);
    if (sfnt->glyph_count == 0) return refuse_table("maxp");
    const uint32_t advances = read16(find_table(directory, "hhea"), 34);
    if (advances == 0) return refuse_table("hhea");
    if (!holds(find_table(directory, "hmtx"), 0, (uint64_t)advances * 4)) {
        return refuse_table("hmtx");
    }
    const Slice kern = find_table(directory, "kern");
    sfnt->has_kern = holds(kern, 18, (uint64_t)read16(kern, 10) * 6);
    return WEFT_OK;
}

/* Every glyph must start within `glyf`. */
static WeftStatus check_locations(const Directory *directory, int glyph_count) {
    const Slice loca = find_table(directory, "loca");
    const size_t glyf_size = find_table(directory, "glyf").size;
    const uint32_t format = read16(find_table(directory, "head"), 50);
    const size_t count = (size_t)glyph_count + 1;
    if (format > 1 || !holds(loca, 0, count * (format ? 4 : 2))) return refuse_table("loca");
    for (size_t i = 0; i < count; i++) {
        const uint32_t offset = format ? read32(loca, i * 4) : read16(loca, i * 2) * 2;
        if (offset > glyf_size) return refuse_table("loca");
    }
    return WEFT_OK;
}

static WeftStatus check_outlines(const Directory *directory, Sfnt *sfnt) {
    if (find_table(directory, "glyf").data) return check_locations(directory, sfnt->glyph_count);
    sfnt->cff_size = (uint32_t)find_table(directory, "CFF ").size;
    if (sfnt->cff_size > 0) return WEFT_OK;
    return refuse(find_table(directory, "CFF2").data
                      ? "CFF2 outlines are not read: use a static OTF or a TTF"
                      : "the font has no outlines: colour emoji and embedded bitmaps are not read");
}

/* 2 for a whole subtable that can reach all of Unicode, 1 for another that stb_truetype reads. */
static int rank_map(Slice map) {
    switch (read16(map, 0)) {
    case 0: return holds(map, 6, 256);
    case 4: return holds(map, 16, (uint64_t)read16(map, 6) * 4);
    case 6: return holds(map, 10, (uint64_t)read16(map, 8) * 2);
    case 12:
    case 13: return holds(map, 16, (uint64_t)read32(map, 12) * 12) ? 2 : 0;
    default: return 0;
    }
}

static WeftStatus choose_map(const Directory *directory, Sfnt *sfnt) {
    const Slice cmap = find_table(directory, "cmap");
    const size_t count = read16(cmap, 2);
    if (!holds(cmap, 4, count * 8)) return refuse_table("cmap");
    int best = 0;
    for (size_t at = 4; at < 4 + count * 8; at += 8) {
        const uint32_t platform = read16(cmap, at);
        const uint32_t encoding = read16(cmap, at + 2);
        const bool unicode = platform == 0 || (platform == 3 && (encoding == 1 || encoding == 10));
        const Slice map = rest_from(cmap, read32(cmap, at + 4));
        if (!unicode || rank_map(map) <= best) continue;
        best = rank_map(map);
        sfnt->character_map = (uint32_t)(map.data - directory->file.data);
    }
    return best ? WEFT_OK : refuse("the font has no Unicode character map");
}

WeftStatus weft_sfnt_check(WeftBytes file, int index, Sfnt *sfnt) {
    const Slice whole = {file.data, file.size};
    Directory directory = {0};
    *sfnt = (Sfnt){0};
    WeftStatus status = find_start(whole, index, &sfnt->start);
    if (status == WEFT_OK) status = read_directory(whole, sfnt->start, &directory);
    if (status == WEFT_OK) status = check_metrics(&directory, sfnt);
    if (status == WEFT_OK) status = check_outlines(&directory, sfnt);
    if (status == WEFT_OK) status = choose_map(&directory, sfnt);
    return status;
}
