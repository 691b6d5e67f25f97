/* Cutting an atlas on a grid. */
#include <weft/sheet.h>

#include "src/base/error.h"

static int count_cells(WeftGrid grid, int cell_side, int atlas_side) {
    if (cell_side < 1 || grid.margin < 0 || grid.spacing < 0) return 0;
    const int64_t room = (int64_t)atlas_side - grid.margin + grid.spacing;
    return room > 0 ? (int)(room / ((int64_t)cell_side + grid.spacing)) : 0;
}

WeftRect weft_grid_cell(WeftGrid grid, const WeftSprite *atlas, int index) {
    const int columns = count_cells(grid, grid.width, weft_sprite_width(atlas));
    const int rows = count_cells(grid, grid.height, weft_sprite_height(atlas));
    if (index < 0 || index >= columns * rows) return (WeftRect){0};
    const int column = index % columns;
    const int row = index / columns;
    return (WeftRect){grid.margin + column * grid.width + column * grid.spacing,
                      grid.margin + row * grid.height + row * grid.spacing, grid.width,
                      grid.height};
}

static WeftStatus check_grid(WeftGrid grid, const WeftSprite *atlas) {
    if (weft_grid_cell(grid, atlas, 0).width == 0) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "an atlas of %dx%d has no cell of %dx%d with margin %d and spacing %d",
                         weft_sprite_width(atlas), weft_sprite_height(atlas), grid.width,
                         grid.height, grid.margin, grid.spacing);
    }
    if (weft_grid_cell(grid, atlas, WEFT_MAX_SHEET_FRAMES).width > 0) {
        return weft_fail(WEFT_ERROR_LIMIT, "the grid is over the limit of %d cells",
                         WEFT_MAX_SHEET_FRAMES);
    }
    return WEFT_OK;
}

static bool add_cells(WeftSheet *sheet, WeftSprite *atlas, WeftGrid grid) {
    for (int index = 0;; index++) {
        const WeftRect cell = weft_grid_cell(grid, atlas, index);
        if (cell.width == 0) return true;
        const WeftFrame frame = {.sprite = weft_sprite_from_rect(atlas, cell),
                                 .duration = WEFT_FRAME_DURATION};
        if (!frame.sprite || weft_sheet_add_frame(sheet, &frame) != WEFT_OK) {
            weft_sprite_destroy(frame.sprite);
            return false;
        }
    }
}

/* A failure's message starts with `place`. */
static WeftSheet *cut(const char *place, WeftSprite *atlas, WeftGrid grid) {
    WeftSheet *sheet = check_grid(grid, atlas) == WEFT_OK ? weft_sheet_create() : NULL;
    if (sheet && add_cells(sheet, atlas, grid)) return sheet;
    weft_sheet_destroy(sheet);
    weft_fail_in(place);
    return NULL;
}

WeftSheet *weft_sheet_from_grid(WeftSprite *atlas, WeftGrid grid) {
    if (atlas) return cut(__func__, atlas, grid);
    weft_fail_null(__func__, "atlas");
    return NULL;
}

static WeftSprite *load_keyed(WeftSpriteCache *cache, const char *path, WeftColor key) {
    WeftImage image;
    if (weft_image_load(path, &image) != WEFT_OK) return NULL;
    weft_image_apply_key(&image, key);
    WeftSprite *sprite = weft_sprite_from_image(cache, &image);
    weft_image_free(&image);
    return sprite;
}

WeftSheet *weft_sheet_load_grid(WeftSpriteCache *cache, const char *path, WeftGrid grid,
                                WeftColor key) {
    if (!cache || !path) {
        weft_fail_null(__func__, cache ? "path" : "cache");
        return NULL;
    }
    WeftSprite *atlas = key != 0 ? load_keyed(cache, path, key) : weft_sprite_load(cache, path);
    WeftSheet *sheet = atlas ? cut(path, atlas, grid) : NULL;
    weft_sprite_destroy(atlas);
    return sheet;
}
