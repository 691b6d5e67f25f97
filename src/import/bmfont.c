/* Makes a font from a BMFont's tree and pages. Its counts of things are often wrong, and unused. */
#include "src/import/bmfont_tree.h"

#include <weft/import_font.h>

#include <stdlib.h>
#include <string.h>

enum {
    MAX_PAGES = 256,
    LAST_CHARACTER = 0x10ffff,
    ALL_CHANNELS = 4, /* beside the places of R, G, B and A in a pixel */
};

typedef struct Page {
    const Node *node;
    WeftSprite *atlases[ALL_CHANNELS + 1]; /* by channel, made when a glyph needs one */
} Page;

typedef struct Reader {
    Load load;
    WeftSpriteCache *cache;
    Page *pages; /* MAX_PAGES, by id */
    WeftBitmapFont font;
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

static bool is_opaque_grey(const WeftImage *image) {
    const uint8_t *end = image->rgba + (size_t)image->width * (size_t)image->height * 4;
    for (const uint8_t *pixel = image->rgba; pixel < end; pixel += 4) {
        if (pixel[0] != pixel[1] || pixel[0] != pixel[2] || pixel[3] != 255) return false;
    }
    return true;
}

/* Turns an image white, with one of its channels as the alpha. */
static void use_as_coverage(const WeftImage *image, int channel) {
    const uint8_t *end = image->rgba + (size_t)image->width * (size_t)image->height * 4;
    for (uint8_t *pixel = image->rgba; pixel < end; pixel += 4) {
        pixel[3] = pixel[channel];
        memset(pixel, 255, 3);
    }
}

static WeftSprite *load_atlas(Reader *reader, const Node *page, int channel) {
    const char *name = weft_node_text(weft_node_require(page, "file"), "");
    WeftImage image = weft_file_open_image(page->file, name);
    if (!image.rgba) return NULL;
    if (is_opaque_grey(&image)) channel = 0;
    if (channel != ALL_CHANNELS) use_as_coverage(&image, channel);
    WeftImage shown = image;
    if (channel != ALL_CHANNELS) shown.indices = NULL;
    WeftSprite *atlas = weft_sprite_from_image(reader->cache, &shown);
    if (!atlas) weft_node_keep_error(page);
    weft_image_free(&image);
    return atlas;
}

/* A packed font keeps different glyphs in each channel of a page. */
static int read_channel(const Node *glyph) {
    switch (weft_member_int(glyph, "chnl", 0)) {
    case 1: return 2;
    case 2: return 1;
    case 4: return 0;
    case 8: return 3;
    default: return ALL_CHANNELS;
    }
}

static WeftSprite *find_atlas(Reader *reader, const Node *glyph, WeftRect rect) {
    const int64_t id = weft_node_integer(weft_node_find(glyph, "page"), 0, MAX_PAGES - 1, 0);
    Page *page = &reader->pages[id];
    if (!page->node) {
        weft_node_fail(glyph, WEFT_ERROR_DATA, "the font has no page %d", (int)id);
        return NULL;
    }
    const int channel = read_channel(glyph);
    if (!page->atlases[channel]) page->atlases[channel] = load_atlas(reader, page->node, channel);
    WeftSprite *atlas = page->atlases[channel];
    const int width = weft_sprite_width(atlas);
    const int height = weft_sprite_height(atlas);
    if (atlas && (rect.x < 0 || rect.y < 0 || rect.x + rect.width > width ||
                  rect.y + rect.height > height)) {
        weft_node_fail(glyph, WEFT_ERROR_DATA,
                       "the glyph of %dx%d at (%d, %d) leaves its %dx%d page", rect.width,
                       rect.height, rect.x, rect.y, width, height);
    }
    return atlas;
}

static WeftBitmapGlyph read_glyph(Reader *reader, const Node *node) {
    WeftBitmapGlyph glyph = {.character = require_character(node, "id")};
    glyph.rect.x = require_length(node, "x");
    glyph.rect.y = require_length(node, "y");
    glyph.rect.width = require_length(node, "width");
    glyph.rect.height = require_length(node, "height");
    glyph.offset.x = require_length(node, "xoffset");
    glyph.offset.y = require_length(node, "yoffset");
    glyph.advance = require_length(node, "xadvance");
    if (glyph.rect.width > 0 && glyph.rect.height > 0) {
        glyph.atlas = find_atlas(reader, node, glyph.rect);
    }
    return glyph;
}

static void read_pages(Reader *reader, const Node *list) {
    reader->pages = weft_load_take(&reader->load, MAX_PAGES, sizeof *reader->pages);
    for (const Node *node = weft_node_find(list, "page"); node && weft_load_ok(&reader->load);
         node = weft_node_find_next(node)) {
        reader->pages[weft_member_require_int(node, "id", 0, MAX_PAGES - 1)].node = node;
    }
}

static void read_glyphs(Reader *reader, const Node *list) {
    if (!list) return;
    const Node *node = weft_node_require(list, "char");
    WeftBitmapGlyph *glyphs = weft_load_take(&reader->load, list->count, sizeof *glyphs);
    for (; node && weft_load_ok(&reader->load); node = weft_node_find_next(node)) {
        const WeftBitmapGlyph glyph = read_glyph(reader, node);
        if (glyph.character <= LAST_CHARACTER) glyphs[reader->font.glyph_count++] = glyph;
    }
    reader->font.glyphs = glyphs;
}

static void read_kernings(Reader *reader, const Node *list) {
    const Node *node = weft_node_find(list, "kerning");
    if (!node) return;
    WeftKerning *pairs = weft_load_take(&reader->load, list->count, sizeof *pairs);
    for (; node && weft_load_ok(&reader->load); node = weft_node_find_next(node)) {
        WeftKerning *pair = &pairs[reader->font.kerning_count++];
        pair->first = require_character(node, "first");
        pair->second = require_character(node, "second");
        pair->amount = require_length(node, "amount");
    }
    reader->font.kernings = pairs;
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
    if (!weft_node_is(root, "font")) {
        weft_node_fail(root, WEFT_ERROR_DATA, "not a BMFont: it does not start with <font>");
    }
    read_metrics(reader, root);
    read_pages(reader, weft_node_find(root, "pages"));
    read_glyphs(reader, weft_node_require(root, "chars"));
    read_kernings(reader, weft_node_find(root, "kernings"));
    if (!weft_load_ok(&reader->load)) return NULL;
    WeftFont *font = weft_font_from_glyphs(reader->cache, &reader->font);
    if (!font) weft_load_keep_error(&reader->load, reader->load.path);
    return font;
}

WeftFont *weft_bmfont_load(WeftSpriteCache *cache, const char *path,
                           const WeftImportOptions *options) {
    if (!cache || !path) {
        weft_fail_missing(__func__, cache ? "path" : "cache");
        return NULL;
    }
    Reader reader = {.cache = cache};
    weft_load_begin(&reader.load, path, options);
    WeftFont *font = read_font(&reader);
    for (int page = 0; reader.pages && page < MAX_PAGES; page++) {
        for (int i = 0; i <= ALL_CHANNELS; i++) weft_sprite_destroy(reader.pages[page].atlases[i]);
    }
    weft_load_end(&reader.load);
    return font;
}
