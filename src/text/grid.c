/* Bitmap fonts from a grid of equal cells. */
#include "src/base/error.h"
#include "src/base/number.h"
#include "src/text/unicode.h"

#include <weft/text.h>

enum {
    PRINTABLE_COUNT = '~' - ' ' + 1
};

static int cells_along(const WeftFontGrid *grid, int side, int cell) {
    return weft_max((side - grid->margin + grid->spacing) / (cell + grid->spacing), 0);
}

static size_t count_characters(const char *text) {
    size_t count = 0;
    for (size_t offset = 0; text[offset]; count++) weft_decode_utf8(text, &offset);
    return count;
}

static WeftStatus check_grid(const char *call, const WeftFontGrid *grid) {
    if (!grid) return weft_fail_null(call, "grid");
    if (!grid->sheet) return weft_fail_null(call, "the grid's sheet");
    if (weft_min(grid->margin, grid->spacing) < 0 ||
        weft_max(grid->margin, grid->spacing) > WEFT_MAX_SIDE) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the margin (%d) or spacing (%d) is out of range",
                         call, grid->margin, grid->spacing);
    }
    return weft_check_size(call, grid->width, grid->height);
}

WeftFont *weft_font_from_grid(WeftSpriteCache *cache, const WeftFontGrid *grid) {
    if (check_grid(__func__, grid) != WEFT_OK) return NULL;
    const int columns = cells_along(grid, weft_sprite_width(grid->sheet), grid->width);
    const int cells = columns * cells_along(grid, weft_sprite_height(grid->sheet), grid->height);
    const size_t count = grid->characters ? count_characters(grid->characters)
                                          : (size_t)weft_min(cells, PRINTABLE_COUNT);
    if (count == 0 || count > (size_t)cells) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: the sheet has %d cells for %lu characters", __func__,
                  cells, (unsigned long)count);
        return NULL;
    }
    WeftBitmapGlyph *glyphs = weft_allocate(count, sizeof *glyphs);
    if (!glyphs) return NULL;
    size_t offset = 0;
    for (int i = 0; i < (int)count; i++) {
        glyphs[i] = (WeftBitmapGlyph){
            .character =
                grid->characters ? weft_decode_utf8(grid->characters, &offset) : ' ' + (uint32_t)i,
            .sheet = grid->sheet,
            .rect = {grid->margin + i % columns * (grid->width + grid->spacing),
                     grid->margin + i / columns * (grid->height + grid->spacing), grid->width,
                     grid->height},
            .advance = grid->width};
    }
    WeftFont *font = weft_font_from_glyphs(cache, &(WeftBitmapFont){.size = grid->height,
                                                                    .line_height = grid->height,
                                                                    .ascent = grid->height,
                                                                    .glyphs = glyphs,
                                                                    .glyph_count = count});
    weft_free(glyphs);
    return font;
}
