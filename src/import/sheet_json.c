/* The JSON sheets of Aseprite and TexturePacker, which share one layout for their frames. */
#include "src/import/aseprite.h"
#include "src/import/image_search.h"
#include "src/import/sheet_formats.h"

#include <limits.h>
#include <math.h>
#include <string.h>

typedef struct Reader {
    Load *load;
    WeftSpriteCache *cache;
    WeftSheet *sheet;
    const Node *meta;
    bool split_grid;
} Reader;

static bool ok(const Reader *reader) {
    return weft_load_ok(reader->load);
}

/* The file's own name can stand in for its image's only if it has just one. */
static WeftSprite *open_atlas(Reader *reader, const Node *page, bool only_page) {
    const Node *image = only_page ? weft_node_find(weft_node_find(page, "meta"), "image")
                                  : weft_node_require(page, "image");
    const char *const endings[] = {only_page ? ".png" : NULL, ".PNG", NULL};
    File *file = weft_file_search(page->file, weft_node_text(image, ""), endings);
    return weft_file_take_sprite(file, reader->cache);
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

/* Whether a frame is all of its sprite, and its offset only says where in the art it was cut from:
 * by Aseprite's Split Grid, or by TexturePacker's "Crop, keep position". */
static bool is_cut_out(Reader *reader, const Node *node, const char *name, WeftRect kept) {
    const Node *whole = weft_node_find(node, "sourceSize");
    if ((kept.x == 0 && kept.y == 0) || weft_member_int(whole, "w", 0) != kept.width ||
        weft_member_int(whole, "h", 0) != kept.height) {
        return false;
    }
    const bool cell = weft_origin_is_aseprite(reader->meta, name);
    reader->split_grid |= cell;
    return cell || !weft_member_bool(node, "trimmed", true);
}

static WeftPackedFrame read_packing(Reader *reader, const Node *node, const char *name) {
    WeftRect rect = weft_sheet_read_rect(weft_node_require(node, "frame"));
    WeftRect kept = weft_sheet_read_rect(weft_node_find(node, "spriteSourceSize"));

    /* Aseprite's inner padding counts in the frame, but not in the part of the source it holds. */
    const int padding = (rect.width - kept.width) / 2;
    if (kept.width > 0 && padding > 0 && rect.height - kept.height == padding * 2) {
        rect = (WeftRect){rect.x + padding, rect.y + padding, kept.width, kept.height};
    }
    if (is_cut_out(reader, node, name, kept)) kept.x = kept.y = 0;

    /* Trimming by a grid that is moved can start outside the source, where nothing is. */
    const bool rotated = weft_member_bool(node, "rotated", false);
    if (!rotated) {
        const WeftPoint outside = {larger(-kept.x, 0), larger(-kept.y, 0)};
        rect = (WeftRect){rect.x + outside.x, rect.y + outside.y, rect.width - outside.x,
                          rect.height - outside.y};
        kept.x += outside.x;
        kept.y += outside.y;
    }
    /* In a scaled export, rounding can push the pixels past the source's size. */
    const Node *whole = weft_node_find(node, "sourceSize");
    WeftPackedFrame frame = {.rect = rect, .offset = {kept.x, kept.y}};
    frame.width = larger(weft_member_int(whole, "w", 0), kept.x + rect.width);
    frame.height = larger(weft_member_int(whole, "h", 0), kept.y + rect.height);

    /* The file gives the upright size, while the pixels lie turned clockwise. */
    if (rotated) {
        frame.rect = (WeftRect){rect.x, rect.y, rect.height, rect.width};
        frame.flip = WEFT_FLIP_DIAGONAL | WEFT_FLIP_VERTICAL;
    }
    return frame;
}

/* One coordinate of a pivot, from a fraction of the frame's side to the nearest pixel. */
static int read_anchor(const Node *fraction, int side) {
    const double pixels = weft_node_number(fraction, 0) * side;
    if (fabs(pixels) <= WEFT_MAX_SIDE) return (int)lround(pixels);
    weft_node_fail(fraction, WEFT_ERROR_LIMIT, "the pivot is over the limit of %d pixels away",
                   WEFT_MAX_SIDE);
    return 0;
}

static void read_pivot(const Node *node, WeftSprite *sprite) {
    const Node *pivot = weft_node_find(node, "pivot");
    if (!pivot) pivot = weft_node_find(node, "anchor");
    WeftPoint anchor = {0};
    anchor.x = read_anchor(weft_node_require(pivot, "x"), weft_sprite_width(sprite));
    anchor.y = read_anchor(weft_node_require(pivot, "y"), weft_sprite_height(sprite));
    weft_node_check(node, weft_sprite_set_anchor(sprite, anchor) == WEFT_OK);
}

/* TexturePacker puts a 9-patch on a frame, as a centre for Phaser and as borders for PixiJS. */
static void read_frame_slice(Reader *reader, const Node *node, const WeftFrame *frame) {
    const Node *center = weft_node_find(node, "scale9Borders");
    const Node *borders = weft_node_find(node, "borders");
    if (!center && !borders) return;
    WeftSlice slice = {
        .name = frame->name,
        .bounds = {0, 0, weft_sprite_width(frame->sprite), weft_sprite_height(frame->sprite)}};
    slice.borders = weft_sheet_read_center(center, slice.bounds);
    slice.borders.left = weft_member_int(borders, "left", slice.borders.left);
    slice.borders.top = weft_member_int(borders, "top", slice.borders.top);
    slice.borders.right = weft_member_int(borders, "right", slice.borders.right);
    slice.borders.bottom = weft_member_int(borders, "bottom", slice.borders.bottom);
    weft_node_check(node, weft_sheet_add_slice(reader->sheet, &slice) == WEFT_OK);
}

static void read_frame(Reader *reader, const Node *node, WeftSprite *atlas) {
    WeftFrame frame = {.name = weft_member_text(node, "filename", node->name)};
    frame.duration =
        (int)weft_node_integer(weft_node_find(node, "duration"), 0, INT_MAX, WEFT_FRAME_DURATION);
    const WeftPackedFrame packed = read_packing(reader, node, frame.name);
    if (!weft_sheet_check_cut(atlas, packed.rect)) {
        weft_node_fail(node, WEFT_ERROR_DATA, "frame \"%.200s\": %s", frame.name, weft_error());
    }
    if (!ok(reader)) return;

    frame.sprite = weft_sprite_from_packed(atlas, &packed);
    if (!weft_node_check(node, weft_sheet_give_frame(reader->sheet, &frame) == WEFT_OK)) return;
    read_pivot(node, frame.sprite);
    read_frame_slice(reader, node, &frame);
}

/* An image and the frames on it. */
static void read_page(Reader *reader, const Node *page, bool only_page) {
    const Node *first = weft_node_first(weft_node_find(page, "frames"));
    if (!first) {
        weft_node_fail(page, WEFT_ERROR_DATA, "not a sprite sheet: it has no \"frames\"");
        return;
    }
    WeftSprite *atlas = open_atlas(reader, page, only_page);
    for (const Node *node = first; node && ok(reader); node = node->next) {
        read_frame(reader, node, atlas);
    }
    weft_sprite_destroy(atlas);
}

/* A file for Phaser lists its pages; any other is one. */
static void read_pages(Reader *reader, const Node *root) {
    const Node *first = weft_node_first(weft_node_find(root, "textures"));
    if (root && !first) read_page(reader, root, true);
    for (const Node *page = first; page && ok(reader); page = page->next) {
        read_page(reader, page, false);
    }
}

static void read_tags_and_slices(Reader *reader) {
    const Node *tags = weft_node_find(reader->meta, "frameTags");
    const Node *slices = weft_node_find(reader->meta, "slices");
    if (!ok(reader) || (!tags && !slices)) return;
    Origin origin = {.load = reader->load,
                     .sheet = reader->sheet,
                     .frame_count = weft_sheet_count(reader->sheet),
                     .split_grid = reader->split_grid};
    origin.by_aseprite =
        weft_origin_is_aseprite(reader->meta, weft_sheet_frame(reader->sheet, 0)->name);
    weft_origin_read_names(&origin);
    if (ok(reader)) weft_origin_read_tags(&origin, tags);
    if (ok(reader)) weft_origin_read_slices(&origin, slices);
}

/* TexturePacker's kind of animation: a list of frames' names. */
static void read_animation(Reader *reader, const Node *list) {
    if (!list->first) {
        weft_node_fail(list, WEFT_ERROR_DATA, "\"%.200s\" is not a list of frames' names",
                       list->name);
        return;
    }
    WeftFrame *frames = weft_load_take(reader->load, list->count, sizeof *frames);
    WeftAnimation animation = {.frames = frames, .name = list->name};
    for (const Node *item = list->first; item && ok(reader); item = item->next) {
        const WeftFrame *frame = weft_sheet_find_frame(reader->sheet, weft_node_text(item, ""));
        if (frame) {
            frames[animation.count++] = *frame;
        } else {
            weft_node_fail(item, WEFT_ERROR_DATA, "%s", weft_error());
        }
    }
    if (ok(reader)) {
        weft_node_check(list, weft_sheet_add_animation(reader->sheet, &animation) == WEFT_OK);
    }
}

static void read_each(Reader *reader, const Node *list, void (*read)(Reader *, const Node *)) {
    for (const Node *item = weft_node_first(list); item && ok(reader); item = item->next) {
        read(reader, item);
    }
}

/* Each file of a multipack names all the others, so their own lists are not followed. An animation
 * can use the frames of any of them. */
static void read_sheet(Reader *reader, const Node *root) {
    const Node *meta = weft_node_find(root, "meta");
    const Node *roots[1 + WEFT_MAX_SHEET_PACKS] = {root};
    size_t count = 1;
    reader->meta = meta;
    read_pages(reader, root);
    read_tags_and_slices(reader);

    const Node *packs = weft_node_find(meta, "related_multi_packs");
    if (packs && packs->count > WEFT_MAX_SHEET_PACKS) {
        weft_node_fail(packs, WEFT_ERROR_LIMIT, "the multipack is over the limit of %d other files",
                       WEFT_MAX_SHEET_PACKS);
    }
    for (const Node *pack = weft_node_first(packs); pack && ok(reader); pack = pack->next) {
        const char *name = weft_node_text(pack, "");
        if (strcmp(name, weft_base_name(root->file->path)) == 0) continue;
        roots[count] = weft_tree_parse(weft_file_open(root->file, name));
        read_pages(reader, roots[count++]);
    }
    for (size_t i = 0; i < count; i++) {
        read_each(reader, weft_node_find(roots[i], "animations"), read_animation);
    }
}

void weft_sheet_read_json(const File *file, SheetTarget target) {
    Reader reader = {.load = file->load, .cache = target.cache, .sheet = target.sheet};
    const Node *root = weft_tree_parse(file);
    if (root) read_sheet(&reader, root);
}
