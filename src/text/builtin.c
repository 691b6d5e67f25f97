/* The built-in font: proportional, with capitals 7 pixels high and descenders of 2. */
#include "src/text/builtin.h"

#include "src/base/error.h"
#include "src/text/font.h"

#include <string.h>

enum {
    STRIPS = 8,
    STRIP_GLYPHS = 12,
    GLYPHS = STRIPS * STRIP_GLYPHS,
    ASCENT = BUILTIN_LEADING + 7,
};

/* ASCII from the space on, then U+FFFD. A blank column parts two glyphs. */
static const char strips[STRIPS][BUILTIN_ROWS][BUILTIN_PITCH] = {
    {
        "... # #.# ..... ..#.. ##..# .##... # ..# #.. ..... .....",
        "... # #.# .#.#. .#### ##..# #..#.. # .#. .#. ..#.. ..#..",
        "... # ... ##### #.#.. ...#. #.#... . #.. ..# #.#.# ..#..",
        "... # ... .#.#. .###. ..#.. .##..# . #.. ..# .###. #####",
        "... # ... ##### ..#.# .#... #..##. . #.. ..# #.#.# ..#..",
        "... . ... .#.#. ####. #..## #...#. . #.. ..# ..#.. ..#..",
        "... # ... ..... ..#.. #..## .###.# . .#. .#. ..... .....",
        "... . ... ..... ..... ..... ...... . ..# #.. ..... .....",
        "... . ... ..... ..... ..... ...... . ... ... ..... .....",
    },
    {
        ".. .... . ...# .###. ..#.. .###. ####. ...## ##### .###. #####",
        ".. .... . ...# #...# .##.. #...# ....# ..#.# #.... #.... ....#",
        ".. .... . ..#. #...# #.#.. ....# ....# .#..# #.... #.... ...#.",
        ".. #### . ..#. #.#.# ..#.. ..##. .###. #...# ####. ####. ...#.",
        ".. .... . .#.. #...# ..#.. .#... ....# ##### ....# #...# ..#..",
        ".. .... . .#.. #...# ..#.. #.... ....# ....# ....# #...# ..#..",
        ".# .... # #... .###. ##### ##### ####. ....# ####. .###. ..#..",
        ".# .... . #... ..... ..... ..... ..... ..... ..... ..... .....",
        "#. .... . .... ..... ..... ..... ..... ..... ..... ..... .....",
    },
    {
        ".###. .###. . .. ... .... ... ###. .#####. ..#.. ###.. ..###",
        "#...# #...# . .. ..# .... #.. ...# #.....# .#.#. #..#. .#...",
        "#...# #...# # .# .#. #### .#. ...# #..##.# #...# #..#. #....",
        ".###. .#### . .. #.. .... ..# .##. #.#.#.# #...# ####. #....",
        "#...# ....# . .. .#. #### .#. .#.. #.#.#.# ##### #...# #....",
        "#...# ....# . .. ..# .... #.. .... #..###. #...# #...# #....",
        ".###. .###. # .# ... .... ... .#.. #...... #...# ####. .####",
        "..... ..... . .# ... .... ... .... .####.. ..... ..... .....",
        "..... ..... . #. ... .... ... .... ....... ..... ..... .....",
    },
    {
        "###.. #### #### ..### #...# ### ..## #...# #... #.....# #...# .###.",
        "#..#. #... #... .#... #...# .#. ...# #...# #... ##...## ##..# #...#",
        "#...# #... #... #.... #...# .#. ...# #..#. #... #.#.#.# ##..# #...#",
        "#...# ###. ###. #..## ##### .#. ...# ###.. #... #..#..# #.#.# #...#",
        "#...# #... #... #...# #...# .#. ...# #..#. #... #.....# #..## #...#",
        "#...# #... #... #...# #...# .#. ...# #...# #... #.....# #..## #...#",
        "####. #### #... .#### #...# ### ###. #...# #### #.....# #...# .###.",
        "..... .... .... ..... ..... ... .... ..... .... ....... ..... .....",
        "..... .... .... ..... ..... ... .... ..... .... ....... ..... .....",
    },
    {
        "####. .###. ####. .#### ##### #...# #...# #.....# #...# #...# ##### ###",
        "#...# #...# #...# #.... ..#.. #...# #...# #.....# #...# #...# ....# #..",
        "#...# #...# #...# #.... ..#.. #...# #...# #..#..# .#.#. #...# ...#. #..",
        "#...# #...# #...# .###. ..#.. #...# #...# #..#..# ..#.. .#.#. ..#.. #..",
        "####. #...# ####. ....# ..#.. #...# .#.#. #.#.#.# .#.#. ..#.. .#... #..",
        "#.... #.#.# #..#. ....# ..#.. #...# .#.#. .#...#. #...# ..#.. #.... #..",
        "#.... .###. #...# ####. ..#.. .###. ..#.. .#...#. #...# ..#.. ##### #..",
        "..... ...## ..... ..... ..... ..... ..... ....... ..... ..... ..... ###",
        "..... ..... ..... ..... ..... ..... ..... ....... ..... ..... ..... ...",
    },
    {
        "#... ### ..#.. ..... #. .... #... .... ...# .... .## ....",
        "#... ..# .#.#. ..... .# .... #... .... ...# .... #.. ....",
        ".#.. ..# #...# ..... .. .##. ###. .### .### .##. ### .###",
        ".#.. ..# ..... ..... .. ...# #..# #... #..# #..# #.. #..#",
        "..#. ..# ..... ..... .. .### #..# #... #..# #### #.. #..#",
        "..#. ..# ..... ..... .. #..# #..# #... #..# #... #.. #..#",
        "...# ..# ..... ..... .. .### ###. .### .### .### #.. .###",
        "...# ### ..... ##### .. .... .... .... .... .... ... ...#",
        ".... ... ..... ..... .. .... .... .... .... .... ... ###.",
    },
    {
        "#... # .# #... #. ....... .... .... .... .... ... ....",
        "#... . .. #... #. ....... .... .... .... .... ... ....",
        "###. # .# #..# #. ###.##. ###. .##. ###. .### #.# .###",
        "#..# # .# #.#. #. #..#..# #..# #..# #..# #..# ##. #...",
        "#..# # .# ##.. #. #..#..# #..# #..# #..# #..# #.. .##.",
        "#..# # .# #.#. #. #..#..# #..# #..# #..# #..# #.. ...#",
        "#..# # .# #..# .# #..#..# #..# .##. ###. .### #.. ###.",
        ".... . .# .... .. ....... .... .... #... ...# ... ....",
        ".... . #. .... .. ....... .... .... #... ...# ... ....",
    },
    {
        "... .... ..... ....... ..... .... .... ..## # ##.. ...... ..###..",
        "#.. .... ..... ....... ..... .... .... .#.. # ..#. ...... .#...#.",
        "### #..# #...# #..#..# #...# #..# #### .#.. # ..#. .##..# ####.##",
        "#.. #..# #...# #..#..# .#.#. #..# ..#. #... # ...# #..##. ###.###",
        "#.. #..# .#.#. #.#.#.# ..#.. #..# .#.. .#.. # ..#. ...... #######",
        "#.. #..# .#.#. .#...#. .#.#. #..# #... .#.. # ..#. ...... .##.##.",
        ".## .### ..#.. .#...#. #...# .### #### .#.. # ..#. ...... ..###..",
        "... .... ..... ....... ..... ...# .... ..## # ##.. ...... .......",
        "... .... ..... ....... ..... ###. .... .... . .... ...... .......",
    },
};

BuiltinGlyph weft_builtin_glyph(uint32_t character) {
    const int number = character - ' ' < GLYPHS ? (int)character - ' ' : GLYPHS - 1;
    const int strip = number / STRIP_GLYPHS;
    const char *row = strips[strip][0];
    int x = 0;
    for (int gaps = number % STRIP_GLYPHS; gaps > 0; x++) gaps -= row[x] == ' ';
    const WeftRect rect = {x, strip * BUILTIN_ROWS, (int)strcspn(row + x, " "), BUILTIN_ROWS};
    return (BuiltinGlyph){(const char *)strips + (rect.y * BUILTIN_PITCH + x), rect};
}

/* A glyph's id is its ASCII code. */
static GlyphId find_glyph(const WeftFont *font, uint32_t character) {
    (void)font;
    return character - ' ' < GLYPHS - 1 ? (GlyphId)character : BOX_GLYPH;
}

static int advance_of(const WeftFont *font, GlyphId glyph) {
    (void)font;
    return weft_builtin_glyph(glyph).rect.width + 1;
}

static int no_kerning(const WeftFont *font, GlyphId first, GlyphId second) {
    (void)font;
    (void)first;
    (void)second;
    return 0;
}

static void release_nothing(WeftFont *font) {
    (void)font;
}

WeftFont *weft_builtin_metrics(void) {
    static const FontKind kind = {find_glyph, advance_of, no_kerning, .release = release_nothing};
    WeftFont *font = weft_font_create(NULL, &kind, sizeof *font);
    if (!font) return NULL;
    font->units_per_em = font->line_height = WEFT_BUILTIN_FONT_SIZE;
    font->ascent = ASCENT;
    return font;
}

static WeftSprite *make_atlas(WeftSpriteCache *cache) {
    WeftImage image = {0};
    if (weft_make_white_image(BUILTIN_PITCH, STRIPS * BUILTIN_ROWS, &image) != WEFT_OK) return NULL;
    const char *marks = (const char *)strips;
    for (size_t i = 0; i < sizeof strips; i++) image.rgba[i * 4 + 3] = marks[i] == '#' ? 255 : 0;
    WeftSprite *atlas = weft_sprite_from_image(cache, &image);
    weft_image_free(&image);
    return atlas;
}

WeftFont *weft_font_builtin(WeftSpriteCache *cache) {
    if (!cache) {
        weft_fail_null(__func__, "cache");
        return NULL;
    }
    WeftSprite *atlas = make_atlas(cache);
    if (!atlas) return NULL;
    WeftBitmapGlyph glyphs[GLYPHS];
    for (uint32_t i = 0; i < GLYPHS; i++) {
        const WeftRect rect = weft_builtin_glyph(' ' + i).rect;
        glyphs[i] = (WeftBitmapGlyph){.character = ' ' + i,
                                      .atlas = atlas,
                                      .rect = rect,
                                      .offset = {0, BUILTIN_LEADING},
                                      .advance = rect.width + 1};
    }
    glyphs[GLYPHS - 1].character = REPLACEMENT_CHARACTER;
    WeftFont *font =
        weft_font_from_glyphs(cache, &(WeftBitmapFont){.size = WEFT_BUILTIN_FONT_SIZE,
                                                       .line_height = WEFT_BUILTIN_FONT_SIZE,
                                                       .ascent = ASCENT,
                                                       .glyphs = glyphs,
                                                       .glyph_count = GLYPHS});
    weft_sprite_destroy(atlas);
    return font;
}
