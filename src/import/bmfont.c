/* Makes a font from a BMFont's tree and pages. Its counts of things are often wrong, and unused. */
#include "src/import/bmfont_charset.h"
#include "src/import/bmfont_pages.h"
#include "src/import/bmfont_tree.h"

#include <weft/import_font.h>

#include <stdlib.h>

enum {
    LAST_CHARACTER = 0x10ffff
};

typedef struct Reader {
    Load load;
    Pages pages;
    WeftBitmapFont font;
    WeftBitmapGlyph *glyphs;
    const Node **glyph_nodes;
    WeftKerning *kernings;
} Reader;

/* Some tools write fractions of a pixel. */
static int read_length(const Node *node) {
    const double length = weft_node_number(node, 0);
    if (length >= -WEFT_MAX_SIDE && length <= WEFT_MAX_SIDE) {
        return (int)(length < 0 ? length - 0.5 : length + 0.5);
    }
    weft_node_fail(node, WEFT_ERROR_LIMIT, "\"%s\" is over the limit of %d pixels", node->name,
                   WEFT_MAX_SIDE);
    return 0;
}

static int require_length(const Node *node, const char *name) {
    return read_length(weft_node_require(node, name));
}

/* An id of -1 is a tool's own mark for a missing glyph. It comes out past LAST_CHARACTER. */
static uint32_t require_character(const Node *node, const char *name) {
    return (uint32_t)weft_member_require_int(node, name, -1, LAST_CHARACTER);
}

static WeftBitmapGlyph read_glyph(const Node *node) {
    WeftBitmapGlyph glyph = {.character = require_character(node, "id")};
    glyph.rect.x = require_length(node, "x");
    glyph.rect.y = require_length(node, "y");
    glyph.rect.width = require_length(node, "width");
    glyph.rect.height = require_length(node, "height");
    glyph.offset.x = require_length(node, "xoffset");
    glyph.offset.y = require_length(node, "yoffset");
    glyph.advance = require_length(node, "xadvance");
    return glyph;
}

/* The items of a list have no name in JSON. */
static const Node *first_item(const Node *list, const char *name) {
    return weft_node_find(list, list && list->kind == NODE_ARRAY ? "" : name);
}

static void read_glyphs(Reader *reader, const Node *list) {
    if (!list) return;
    const Node *node =
        list->kind == NODE_ARRAY ? first_item(list, "") : weft_node_require(list, "char");
    reader->glyphs = weft_load_take(&reader->load, list->count, sizeof *reader->glyphs);
    reader->glyph_nodes = weft_load_take(&reader->load, list->count, sizeof(Node *));
    for (; node && weft_load_ok(&reader->load); node = weft_node_find_next(node)) {
        const WeftBitmapGlyph glyph = read_glyph(node);
        if (glyph.character > LAST_CHARACTER) continue;
        reader->glyph_nodes[reader->font.glyph_count] = node;
        reader->glyphs[reader->font.glyph_count++] = glyph;
    }
    reader->font.glyphs = reader->glyphs;
}

static void read_kernings(Reader *reader, const Node *list) {
    const Node *node = first_item(list, "kerning");
    if (!node) return;
    reader->kernings = weft_load_take(&reader->load, list->count, sizeof *reader->kernings);
    for (; node && weft_load_ok(&reader->load); node = weft_node_find_next(node)) {
        WeftKerning *pair = &reader->kernings[reader->font.kerning_count++];
        pair->first = require_character(node, "first");
        pair->second = require_character(node, "second");
        pair->amount = require_length(node, "amount");
    }
    reader->font.kernings = reader->kernings;
}

static void decode_character(const Charset *charset, uint32_t *character) {
    if (*character < 256) *character = charset->characters[*character];
}

/* An id past 255 shows that the font is in Unicode, whatever it says. */
static void decode_characters(Reader *reader, const Node *info) {
    for (size_t i = 0; i < reader->font.glyph_count; i++) {
        if (reader->glyphs[i].character > 255) return;
    }
    Charset charset;
    if (!weft_bmfont_charset(info, &charset)) return;
    for (size_t i = 0; i < reader->font.glyph_count; i++) {
        decode_character(&charset, &reader->glyphs[i].character);
    }
    for (size_t i = 0; i < reader->font.kerning_count; i++) {
        decode_character(&charset, &reader->kernings[i].first);
        decode_character(&charset, &reader->kernings[i].second);
    }
}

static void read_metrics(Reader *reader, const Node *root) {
    const Node *common = weft_node_require(root, "common");
    WeftBitmapFont *font = &reader->font;
    font->line_height = require_length(common, "lineHeight");
    if (font->line_height < 1) {
        weft_node_fail(common, WEFT_ERROR_DATA, "\"lineHeight\" is not positive");
    }
    const Node *base = weft_node_find(common, "base");
    font->ascent = base ? read_length(base) : font->line_height;

    /* A minus only tells how the tool was asked to choose the size. */
    const int size = abs(read_length(weft_node_find(weft_node_find(root, "info"), "size")));
    font->size = size ? size : font->line_height;
}

static WeftFont *read_font(Reader *reader) {
    const Node *root = weft_bmfont_parse(weft_load_first_file(&reader->load));
    if (!root) return NULL;
    if (*root->name && !weft_node_is(root, "font")) {
        weft_node_fail(root, WEFT_ERROR_DATA, "not a BMFont: it does not start with <font>");
    }
    reader->pages.font = root;
    read_metrics(reader, root);
    weft_pages_list(&reader->pages);
    read_glyphs(reader, weft_node_require(root, "chars"));
    read_kernings(reader, weft_node_find(root, "kernings"));
    decode_characters(reader, weft_node_find(root, "info"));
    weft_pages_load(&reader->pages, reader->glyphs, reader->glyph_nodes, reader->font.glyph_count);
    if (!weft_load_ok(&reader->load)) return NULL;
    WeftFont *font = weft_font_from_glyphs(reader->pages.cache, &reader->font);
    if (!font) weft_load_keep_error(&reader->load, reader->load.path);
    return font;
}

WeftFont *weft_bmfont_load(WeftSpriteCache *cache, const char *path,
                           const WeftImportOptions *options) {
    if (!cache || !path) {
        weft_fail_missing(__func__, cache ? "path" : "cache");
        return NULL;
    }
    Reader reader = {.pages.cache = cache};
    weft_load_begin(&reader.load, path, options);
    WeftFont *font = read_font(&reader);
    weft_pages_free(&reader.pages);
    weft_load_end(&reader.load);
    return font;
}
