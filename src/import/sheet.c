/* Loading a sheet of any format. */
#include "src/import/ase.h"
#include "src/import/sheet_formats.h"

#include <string.h>

WeftStatus weft_sheet_check_size(int frames, int width, int height) {
    if (width > WEFT_MAX_SIDE || height > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_LIMIT, "%dx%d is over the limit of %d pixels a side", width,
                         height, WEFT_MAX_SIDE);
    }
    if ((int64_t)frames * width * height <= WEFT_MAX_SHEET_PIXELS) return WEFT_OK;
    return weft_fail(WEFT_ERROR_LIMIT, "%d frames of %dx%d are over the limit of %d pixels in all",
                     frames, width, height, WEFT_MAX_SHEET_PIXELS);
}

bool weft_sheet_check_cut(const WeftSprite *atlas, WeftRect rect) {
    const WeftPoint size = {weft_sprite_width(atlas), weft_sprite_height(atlas)};
    if (rect.width > 0 && rect.height > 0 && rect.x >= 0 && rect.y >= 0 &&
        rect.x + rect.width <= size.x && rect.y + rect.height <= size.y) {
        return true;
    }
    weft_fail(WEFT_ERROR_DATA, "%dx%d at (%d, %d) is not a part of the %dx%d image", rect.width,
              rect.height, rect.x, rect.y, size.x, size.y);
    return false;
}

WeftStatus weft_sheet_give_frame(WeftSheet *sheet, const WeftFrame *frame) {
    if (!frame->sprite) return weft_error_status();
    const WeftStatus status = weft_sheet_add_frame(sheet, frame);
    if (status != WEFT_OK) weft_sprite_destroy(frame->sprite);
    return status;
}

static void read_any(const File *file, SheetTarget target) {
    if (weft_ase_has_signature(file->bytes)) {
        weft_sheet_read_ase(file, target);
    } else if (weft_file_is_atlas(file)) {
        weft_sheet_read_atlas(file, target);
    } else if (strncmp((const char *)file->bytes.data, "GIF8", 4) == 0) {
        weft_sheet_read_gif(file, target);
    } else {
        weft_sheet_read_json(file, target);
    }
}

WeftSheet *weft_sheet_load(WeftSpriteCache *cache, const char *path,
                           const WeftImportOptions *options) {
    if (!cache || !path) {
        weft_fail_missing(__func__, cache ? "path" : "cache");
        return NULL;
    }
    Load load;
    weft_load_begin(&load, path, options);
    WeftSheet *sheet = weft_sheet_create();
    if (!sheet) weft_load_keep_error(&load, path);
    const File *file = weft_load_first_file(&load);
    if (file) read_any(file, (SheetTarget){cache, sheet});
    if (weft_load_end(&load) == WEFT_OK) return sheet;
    weft_sheet_destroy(sheet);
    return NULL;
}
