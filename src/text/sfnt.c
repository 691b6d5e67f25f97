#include "src/text/sfnt.h"

#include <string.h>

typedef struct Directory {
    Slice file;
    Slice records; /* 16 bytes for each table: tag, checksum, offset, length */
} Directory;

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
    const uint32_t count = collection ? weft_read32(file, 8) : 1;
    if (collection && !weft_slice_holds(file, 12, (uint64_t)count * 4)) {
        return refuse("the collection is cut short in its header");
    }
    if (index < 0 || (uint32_t)index >= count) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "there is no font %d: the file has %lu", index,
                         (unsigned long)count);
    }
    *start = collection ? weft_read32(file, 12 + (size_t)index * 4) : 0;
    const Slice font = weft_slice_from(file, *start);
    if (weft_read32(font, 0) == 0x10000 || has_tag(font, "OTTO") || has_tag(font, "true")) {
        return WEFT_OK;
    }
    return refuse(collection ? "the collection is cut short or broken"
                             : "not a TTF, OTF or TTC font");
}

static WeftStatus read_directory(Slice file, uint32_t start, Directory *directory) {
    const size_t size = (size_t)weft_read16(file, (size_t)start + 4) * 16;
    if (!weft_slice_holds(file, start, 12 + size)) {
        return refuse("the font is cut short in its directory");
    }
    const Slice records = {file.data + start + 12, size};
    for (size_t at = 0; at < size; at += 16) {
        if (weft_slice_holds(file, weft_read32(records, at + 8), weft_read32(records, at + 12))) {
            continue;
        }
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
        const Slice record = weft_slice_from(directory->records, at);
        if (has_tag(record, tag)) {
            return (Slice){directory->file.data + weft_read32(record, 8), weft_read32(record, 12)};
        }
    }
    return (Slice){0};
}

static WeftStatus check_metrics(const Directory *directory, Sfnt *sfnt) {
    const Slice head = find_table(directory, "head");
    sfnt->units_per_em = (int)weft_read16(head, 18);
    if (head.size < 54 || sfnt->units_per_em < 16) return refuse_table("head");
    sfnt->glyph_count = (int)weft_read16(find_table(directory, "maxp"), 4);
    if (sfnt->glyph_count == 0) return refuse_table("maxp");
    const uint32_t advances = weft_read16(find_table(directory, "hhea"), 34);
    if (advances == 0) return refuse_table("hhea");
    if (!weft_slice_holds(find_table(directory, "hmtx"), 0, (uint64_t)advances * 4)) {
        return refuse_table("hmtx");
    }
    const Slice kern = find_table(directory, "kern");
    sfnt->has_kern = weft_slice_holds(kern, 18, (uint64_t)weft_read16(kern, 10) * 6);
    return WEFT_OK;
}

/* Every glyph must start within `glyf`. */
static WeftStatus check_locations(const Directory *directory, int glyph_count) {
    const Slice loca = find_table(directory, "loca");
    const size_t glyf_size = find_table(directory, "glyf").size;
    const uint32_t format = weft_read16(find_table(directory, "head"), 50);
    const size_t count = (size_t)glyph_count + 1;
    if (format > 1 || !weft_slice_holds(loca, 0, count * (format ? 4 : 2))) {
        return refuse_table("loca");
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t offset = format ? weft_read32(loca, i * 4) : weft_read16(loca, i * 2) * 2;
        if (offset > glyf_size) return refuse_table("loca");
    }
    return WEFT_OK;
}

/* Looks for what a font may have in place of outlines. */
static void find_pictures(const Directory *directory, Sfnt *sfnt) {
    static const struct {
        const char *tag, *name;
        bool colored;
    } kinds[] = {
        {"EBDT", "embedded bitmaps", false},       {"bdat", "embedded bitmaps", false},
        {"SVG ", "colour glyphs in SVG", true},    {"sbix", "colour emoji as bitmaps", true},
        {"CBDT", "colour emoji as bitmaps", true},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (!find_table(directory, kinds[i].tag).data) continue;
        sfnt->unread_pictures = kinds[i].name;
        sfnt->has_unread_colors = kinds[i].colored;
    }
    sfnt->layers = find_table(directory, "COLR");
    sfnt->palettes = find_table(directory, "CPAL");
    if (weft_read16(sfnt->layers, 0) > 0) {
        sfnt->unread_pictures = "colour glyphs of COLR version 1";
        sfnt->has_unread_colors = true;
    }
}

WeftStatus weft_sfnt_fail_no_outlines(const Sfnt *sfnt) {
    if (!sfnt->unread_pictures) return refuse("the font has no outline for any character");
    return weft_fail(WEFT_ERROR_DATA, "the font has no outlines, only %s, which are not read",
                     sfnt->unread_pictures);
}

static WeftStatus check_outlines(const Directory *directory, Sfnt *sfnt) {
    const Slice glyf = find_table(directory, "glyf");
    if (glyf.size > 0) return check_locations(directory, sfnt->glyph_count);
    if (glyf.data) return weft_sfnt_fail_no_outlines(sfnt);
    sfnt->cff_size = (uint32_t)find_table(directory, "CFF ").size;
    if (sfnt->cff_size > 0) return WEFT_OK;
    if (!find_table(directory, "CFF2").data) return weft_sfnt_fail_no_outlines(sfnt);
    return refuse("CFF2 outlines are not read: use a static OTF or a TTF");
}

/* 2 for a whole subtable that can reach all of Unicode, 1 for another that stb_truetype reads. */
static int rank_map(Slice map) {
    switch (weft_read16(map, 0)) {
    case 0: return weft_slice_holds(map, 6, 256);
    case 4: return weft_slice_holds(map, 16, (uint64_t)weft_read16(map, 6) * 4);
    case 6: return weft_slice_holds(map, 10, (uint64_t)weft_read16(map, 8) * 2);
    case 12:
    case 13: return weft_slice_holds(map, 16, (uint64_t)weft_read32(map, 12) * 12) ? 2 : 0;
    default: return 0;
    }
}

static MapEncoding encoding_of(uint32_t platform, uint32_t number) {
    if (platform == 0 || (platform == 3 && (number == 1 || number == 10))) return MAP_UNICODE;
    if (platform == 3 && number == 0) return MAP_SYMBOL;
    return platform == 1 && number == 0 ? MAP_MAC_ROMAN : MAP_UNKNOWN;
}

static WeftStatus choose_map(const Directory *directory, Sfnt *sfnt) {
    const Slice cmap = find_table(directory, "cmap");
    const size_t count = weft_read16(cmap, 2);
    if (!weft_slice_holds(cmap, 4, count * 8)) return refuse_table("cmap");
    int best = 0;
    for (size_t at = 4; at < 4 + count * 8; at += 8) {
        const MapEncoding encoding = encoding_of(weft_read16(cmap, at), weft_read16(cmap, at + 2));
        const Slice map = weft_slice_from(cmap, weft_read32(cmap, at + 4));
        const int rank = (int)encoding * 2 + rank_map(map);
        if (encoding == MAP_UNKNOWN || rank_map(map) == 0 || rank <= best) continue;
        best = rank;
        sfnt->encoding = encoding;
        sfnt->map_record = (uint32_t)(cmap.data + at - directory->file.data);
        sfnt->character_map = (uint32_t)(map.data - directory->file.data);
    }
    return best ? WEFT_OK : refuse("the font has no Unicode, symbol or Mac Roman character map");
}

WeftStatus weft_sfnt_check(WeftBytes file, int index, Sfnt *sfnt) {
    const Slice whole = {file.data, file.size};
    Directory directory = {0};
    *sfnt = (Sfnt){0};
    WeftStatus status = find_start(whole, index, &sfnt->start);
    if (status == WEFT_OK) status = read_directory(whole, sfnt->start, &directory);
    if (status == WEFT_OK) status = check_metrics(&directory, sfnt);
    if (status == WEFT_OK) find_pictures(&directory, sfnt);
    if (status == WEFT_OK) status = check_outlines(&directory, sfnt);
    if (status == WEFT_OK) status = choose_map(&directory, sfnt);
    return status;
}

/* A glyph's record in COLR: itself, its first layer and their number. Empty if it has none. */
static Slice find_layers(const Sfnt *sfnt, int glyph) {
    const Slice records = weft_slice_from(sfnt->layers, weft_read32(sfnt->layers, 4));
    for (size_t low = 0, high = weft_read16(sfnt->layers, 2); low < high;) {
        const size_t middle = (low + high) / 2;
        const int found = (int)weft_read16(records, middle * 6);
        if (found == glyph) return weft_slice_from(records, middle * 6);
        if (found < glyph) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (Slice){0};
}

int weft_sfnt_layer_count(const Sfnt *sfnt, int glyph) {
    return (int)weft_read16(find_layers(sfnt, glyph), 4);
}

ColorLayer weft_sfnt_layer(const Sfnt *sfnt, int glyph, int number) {
    const size_t place = weft_read16(find_layers(sfnt, glyph), 2) + (size_t)number;
    const Slice all = weft_slice_from(sfnt->layers, weft_read32(sfnt->layers, 8));
    const int shape = (int)weft_read16(all, place * 4);
    ColorLayer layer = {shape < sfnt->glyph_count ? shape : 0, WEFT_WHITE};
    const size_t entry = weft_read16(all, place * 4 + 2);
    const Slice colors = weft_slice_from(sfnt->palettes, weft_read32(sfnt->palettes, 8));
    const size_t at = (weft_read16(sfnt->palettes, 12) + entry) * 4;
    if (entry < weft_read16(sfnt->palettes, 2) && weft_slice_holds(colors, at, 4)) {
        layer.color = 0;
        for (size_t i = 0; i < 4; i++) layer.color |= weft_read8(colors, at + i) << 8 * i;
    }
    return layer;
}
