#include "src/import/bmfont_pages.h"

#include "src/import/image_search.h"

#include <stdio.h>
#include <string.h>

/* What BMFont says that a channel holds. */
typedef enum Content {
    CONTENT_GLYPH,
    CONTENT_OUTLINE,
    CONTENT_BOTH,
    CONTENT_ZERO,
    CONTENT_ONE,
} Content;

typedef struct Glyphs {
    WeftBitmapGlyph *items;
    const Node *const *nodes;
    size_t count;
} Glyphs;

void weft_pages_list(Pages *pages) {
    Load *load = pages->font->file->load;
    pages->items = weft_load_take(load, MAX_PAGES, sizeof *pages->items);
    const Node *list = weft_node_find(pages->font, "pages");
    for (const Node *node = weft_node_first(list); node && weft_load_ok(load); node = node->next) {
        /* JSON has just the names, in order. */
        const bool bare = !*node->name && node->kind == NODE_TEXT;
        if (!bare && *node->name && !weft_node_is(node, "page")) continue;
        const int id = bare ? pages->count : weft_member_require_int(node, "id", 0, MAX_PAGES - 1);
        if (id == MAX_PAGES) {
            weft_node_fail(node, WEFT_ERROR_LIMIT, "the font is over the limit of %d pages", id);
            return;
        }
        pages->count += !pages->items[id].listed;
        pages->items[id].listed = true;
        pages->items[id].name = bare ? node->text : weft_member_text(node, "file", "");
    }
}

/* Under the font's own name, a page has its number in one or two digits, or none if it is alone. */
static File *open_page(const Pages *pages, int id) {
    const char *given = pages->items[id].listed ? pages->items[id].name : "";
    const char *own = strrchr(weft_base_name(given), '.');
    const char *const extensions[] = {own ? own : ".png", ".png", ".PNG", ".tga"};
    const int common_count = weft_member_int(weft_node_find(pages->font, "common"), "pages", 1);
    const bool alone = pages->count == 1 || (pages->count == 0 && id == 0 && common_count <= 1);
    char texts[3 * 4][24];
    const char *endings[3 * 4 + 1] = {0};
    int count = 0;
    for (int digits = alone ? 0 : 1; digits <= 2; digits++) {
        for (int i = 0; i < 4; i++, count++) {
            char number[16] = "";
            if (digits > 0) (void)snprintf(number, sizeof number, "_%0*d", digits, id);
            (void)snprintf(texts[count], sizeof texts[count], "%.8s%.8s", number, extensions[i]);
            endings[count] = texts[count];
        }
    }
    return weft_file_search(pages->font->file, given, endings);
}

static uint8_t *end_of(const WeftImage *image) {
    return image->rgba + (size_t)image->width * (size_t)image->height * 4;
}

static bool has_alpha(const WeftImage *image, uint8_t alpha) {
    for (const uint8_t *pixel = image->rgba; pixel < end_of(image); pixel += 4) {
        if (pixel[3] != alpha) return false;
    }
    return true;
}

static bool is_grey(const WeftImage *image) {
    for (const uint8_t *pixel = image->rgba; pixel < end_of(image); pixel += 4) {
        if (pixel[0] != pixel[1] || pixel[0] != pixel[2]) return false;
    }
    return true;
}

/* The channel that is a page's coverage where its alpha is not, or ALL_CHANNELS. */
static int coverage_channel(const Node *common, const WeftImage *image) {
    static const char *const names[] = {"redChnl", "greenChnl", "blueChnl"};
    const int alpha = weft_member_int(common, "alphaChnl", CONTENT_GLYPH);
    if (alpha < CONTENT_ZERO || !has_alpha(image, alpha == CONTENT_ZERO ? 0 : 255)) {
        return ALL_CHANNELS;
    }
    int first = ALL_CHANNELS;
    int constants = 0;
    for (int channel = 2; channel >= 0; channel--) {
        const int content = weft_member_int(common, names[channel], CONTENT_GLYPH);
        if (content == CONTENT_GLYPH || content == CONTENT_BOTH) first = channel;
        constants += content >= CONTENT_ZERO;
    }
    return alpha == CONTENT_ZERO || constants > 0 ? first : ALL_CHANNELS;
}

/* Turns an image white, with one of its channels as the alpha. */
static void use_as_coverage(const WeftImage *image, int channel) {
    for (uint8_t *pixel = image->rgba; pixel < end_of(image); pixel += 4) {
        pixel[3] = pixel[channel];
        memset(pixel, 255, 3);
    }
}

/* The median of R, G and B is the distance from the outline, with `range` pixels from 0 to 255. */
static void resolve_distances(const WeftImage *image, int range) {
    for (uint8_t *pixel = image->rgba; pixel < end_of(image); pixel += 4) {
        const int low = pixel[0] < pixel[1] ? pixel[0] : pixel[1];
        const int high = pixel[0] + pixel[1] - low;
        int median = pixel[2] < low ? low : pixel[2];
        if (median > high) median = high;
        const int coverage = ((2 * median - 255) * range + 256) / 2;
        pixel[3] = (uint8_t)(coverage < 0 ? 0 : coverage);
        if (coverage > 255) pixel[3] = 255;
        memset(pixel, 255, 3);
    }
}

/* Returns whether the image keeps its own colours. */
static bool make_drawable(const Node *font, const WeftImage *image, int channel) {
    const Node *range = weft_node_find(weft_node_find(font, "distanceField"), "distanceRange");
    const double pixels = weft_node_number(range, 0);
    if (pixels >= 1 && pixels <= WEFT_MAX_SIDE) {
        resolve_distances(image, (int)pixels);
        return false;
    }
    if (has_alpha(image, 255) && is_grey(image)) channel = 0;
    if (channel == ALL_CHANNELS) channel = coverage_channel(weft_node_find(font, "common"), image);
    if (channel != ALL_CHANNELS) use_as_coverage(image, channel);
    return channel == ALL_CHANNELS;
}

static int page_of(const Node *glyph) {
    return (int)weft_node_integer(weft_node_find(glyph, "page"), 0, MAX_PAGES - 1, 0);
}

/* A packed font keeps different glyphs in each channel of a page. */
static int channel_of(const Node *glyph) {
    switch (weft_member_int(glyph, "chnl", 0)) {
    case 1: return 2;
    case 2: return 1;
    case 4: return 0;
    case 8: return 3;
    default: return ALL_CHANNELS;
    }
}

static bool is_empty(WeftRect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

static bool fits(WeftRect rect, int width, int height) {
    return rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= width &&
           rect.y + rect.height <= height;
}

static bool has_ink(const WeftImage *image, WeftRect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *row = image->rgba + (size_t)y * (size_t)image->width * 4;
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (row[x * 4 + 3] != 0) return true;
        }
    }
    return false;
}

/* Whether any glyph on the first one's page and channel shows. Once their areas add up to more than
 * the page's, the whole page is judged instead. */
static bool any_ink(const WeftImage *image, Glyphs glyphs) {
    int64_t budget = (int64_t)image->width * image->height;
    for (size_t i = 0; i < glyphs.count && budget >= 0; i++) {
        const WeftRect rect = glyphs.items[i].rect;
        if (is_empty(rect) || !fits(rect, image->width, image->height) ||
            page_of(glyphs.nodes[i]) != page_of(glyphs.nodes[0]) ||
            channel_of(glyphs.nodes[i]) != channel_of(glyphs.nodes[0])) {
            continue;
        }
        if (has_ink(image, rect)) return true;
        budget -= (int64_t)rect.width * rect.height;
    }
    return budget < 0 && !has_alpha(image, 0);
}

/* These are for the first of the glyphs. */
static WeftSprite *load_atlas(Pages *pages, Glyphs glyphs) {
    const Node *glyph = glyphs.nodes[0];
    WeftImage image = weft_file_take_image(open_page(pages, page_of(glyph)));
    if (!image.rgba) return NULL;
    WeftImage shown = image;
    if (!make_drawable(pages->font, &image, channel_of(glyph))) shown.indices = NULL;
    pages->inked = pages->inked || any_ink(&image, glyphs);
    WeftSprite *atlas = weft_sprite_from_image(pages->cache, &shown);
    if (!atlas) weft_node_keep_error(glyph);
    weft_image_free(&image);
    return atlas;
}

static WeftSprite *find_atlas(Pages *pages, Glyphs glyphs) {
    const Node *glyph = glyphs.nodes[0];
    Page *page = &pages->items[page_of(glyph)];
    /* The first versions of BMFont list no pages. */
    if (!page->listed && pages->count > 0) {
        weft_node_fail(glyph, WEFT_ERROR_DATA, "the font has no page %d", page_of(glyph));
        return NULL;
    }
    WeftSprite **atlas = &page->atlases[channel_of(glyph)];
    if (!*atlas) *atlas = load_atlas(pages, glyphs);
    const WeftRect rect = glyphs.items[0].rect;
    const int width = weft_sprite_width(*atlas);
    const int height = weft_sprite_height(*atlas);
    if (*atlas && !fits(rect, width, height)) {
        weft_node_fail(glyph, WEFT_ERROR_DATA,
                       "the glyph of %dx%d at (%d, %d) leaves its %dx%d page", rect.width,
                       rect.height, rect.x, rect.y, width, height);
    }
    return *atlas;
}

void weft_pages_load(Pages *pages, WeftBitmapGlyph *glyphs, const Node *const *nodes,
                     size_t count) {
    Load *load = pages->font->file->load;
    const char *cause = count ? "every glyph has a width or height of 0" : "it has no characters";
    for (size_t i = 0; i < count && weft_load_ok(load); i++) {
        if (is_empty(glyphs[i].rect)) continue;
        glyphs[i].atlas = find_atlas(pages, (Glyphs){glyphs + i, nodes + i, count - i});
        cause = "its pages are blank where its glyphs lie";
    }
    if (pages->inked || !weft_load_ok(load)) return;
    weft_fail(WEFT_ERROR_DATA, "the font would draw nothing: %s", cause);
    weft_load_keep_error(load, load->path);
}

void weft_pages_free(Pages *pages) {
    for (int page = 0; pages->items && page < MAX_PAGES; page++) {
        for (int i = 0; i <= ALL_CHANNELS; i++) weft_sprite_destroy(pages->items[page].atlases[i]);
    }
}
