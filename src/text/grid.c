/* Bitmap fonts from a grid of equal cells. */
#include "src/base/error.h"
#include "src/sprite/sprite.h"
#include "src/text/unicode.h"

#include <weft/text.h>

enum {
    PRINTABLE_COUNT = '~' - ' ' + 1
};

static size_t count_characters(const char *text) {
    size_t count = 0;
    for (size_t offset = 0; text[offset]; count++) weft_decode_utf8(text, &offset);
    return count;
}

/* Counts no further than `most`. */
static int count_cells(WeftGrid grid, const WeftSprite *atlas, size_t most) {
    int count = 0;
    while ((size_t)count < most && weft_grid_cell(grid, atlas, count).width > 0) count++;
    return count;
}

WeftFont *weft_font_from_grid(WeftSprite *atlas, WeftGrid grid, const char *characters) {
    if (!atlas) {
        weft_fail_null(__func__, "atlas");
        return NULL;
    }
    const size_t wanted = characters ? count_characters(characters) : PRINTABLE_COUNT;
    const int count = count_cells(grid, atlas, wanted);
    if (count == 0 || (characters && (size_t)count < wanted)) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: the grid gives %d cells for %lu characters", __func__,
                  count, (unsigned long)wanted);
        return NULL;
    }
    WeftBitmapGlyph *glyphs = weft_allocate((size_t)count, sizeof *glyphs);
    if (!glyphs) return NULL;
    size_t offset = 0;
    for (int i = 0; i < count; i++) {
        glyphs[i] = (WeftBitmapGlyph){
            .character = characters ? weft_decode_utf8(characters, &offset) : ' ' + (uint32_t)i,
            .atlas = atlas,
            .rect = weft_grid_cell(grid, atlas, i),
            .advance = grid.width};
    }
    const WeftBitmapFont description = {.size = grid.height,
                                        .line_height = grid.height,
                                        .ascent = grid.height,
                                        .glyphs = glyphs,
                                        .glyph_count = (size_t)count};
    WeftFont *font = weft_font_from_glyphs(atlas->cache, &description);
    weft_free(glyphs);
    return font;
}
