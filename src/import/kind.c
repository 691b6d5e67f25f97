#include <weft/import_kind.h>

#include "src/import/ase.h"
#include "src/import/decimal.h"
#include "src/import/sheet_formats.h"
#include "src/import/world.h"

#include <weft/palette.h>

#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static WeftFileKind identify_tree(const Node *root) {
    if (weft_node_is(root, "map") || weft_node_find(root, "layers")) return WEFT_FILE_MAP;
    if (weft_node_find(root, "frames") || weft_node_find(root, "textures")) return WEFT_FILE_SHEET;
    if (weft_node_is(root, "font") || weft_node_find(root, "chars")) return WEFT_FILE_BMFONT;
    if (weft_node_is_ldtk(root) || weft_node_is_tiled_world(root)) return WEFT_FILE_MAP;
    if (weft_node_find(root, "layerInstances")) {
        weft_node_fail(root, WEFT_ERROR_DATA, "an LDtk level: give the project that it is in");
    }
    const bool part = weft_node_find(root, "tilewidth") || weft_node_find(root, "object");
    weft_node_fail(root, WEFT_ERROR_DATA, "%s",
                   part ? "a Tiled tileset or template: give a map that uses it"
                        : "not a sprite sheet in JSON, a Tiled map or a BMFont");
    return WEFT_FILE_IMAGE;
}

static bool is_markup(WeftBytes bytes, const char *text) {
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] < '\t' || (bytes.data[i] > '\r' && bytes.data[i] < ' ')) return false;
    }
    return *text == '{' || *text == '<';
}

/* A raw palette has no header to know it by, and a short JSON or XML file can have its size. */
static bool is_binary_palette(WeftBytes bytes, const char *first_word) {
    const char *text = (const char *)bytes.data;
    if (starts_with(text, "RIFF")) return bytes.size >= 12 && starts_with(text + 8, "PAL ");
    if (starts_with(text, "\x89PNG") || bytes.size > (size_t)3 * WEFT_PALETTE_SIZE) return false;
    if (is_markup(bytes, first_word)) return false;
    WeftImage image;
    const bool decodes = weft_image_from_memory(bytes.data, bytes.size, &image) == WEFT_OK;
    weft_image_free(&image);
    return !decodes && weft_palette_from_memory(text, bytes.size, &(WeftPalette){0}) == WEFT_OK;
}

/* The XML of a BMFont is not always well formed, so it is not parsed here. */
static bool is_bmfont(const char *start, const char *text) {
    if (starts_with(start, "BMF") && start[3] >= 1 && start[3] <= 3) return true;
    const char *declaration_end = starts_with(text, "<?xml") ? strstr(text, "?>") : NULL;
    if (declaration_end) text = weft_skip_spaces(declaration_end + 2);
    return starts_with(text, "info ") || starts_with(text, "common ") ||
           starts_with(text, "<font>");
}

static WeftFileKind identify(const File *file) {
    const char *start = (const char *)file->bytes.data;
    const char *text = weft_skip_spaces(start + weft_file_mark_size(file));
    if (weft_ase_has_signature(file->bytes) || weft_file_is_atlas(file)) return WEFT_FILE_SHEET;
    if (is_bmfont(start, text)) return WEFT_FILE_BMFONT;
    if (is_binary_palette(file->bytes, text)) return WEFT_FILE_PALETTE;
    const bool utf16 = starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff");
    if (!utf16 && (strlen(start) < file->bytes.size || *start == '\x89')) return WEFT_FILE_IMAGE;
    if (utf16 || !*text || strchr("{[</", *text)) return identify_tree(weft_tree_parse(file));
    if (!starts_with(text, "GIMP") && !starts_with(text, "JASC") &&
        strspn(text, "#0123456789abcdefABCDEF") < 6) {
        weft_fail(WEFT_ERROR_DATA,
                  "not the start of an image, a palette, a sheet, a map or a BMFont");
        weft_file_keep_error(file, (size_t)(text - start));
    }
    return WEFT_FILE_PALETTE;
}

WeftStatus weft_import_identify(const char *path, const WeftImportOptions *options,
                                WeftFileKind *kind) {
    if (!path || !kind) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %s is NULL", __func__, path ? "kind" : "path");
    }
    Load load;
    weft_load_begin(&load, path, options);
    const File *file = weft_load_first_file(&load);
    if (file) *kind = identify(file);
    return weft_load_end(&load);
}
