/* How a library that shapes text plugs into a font. Programs use libweft-shaping, which is one.
 * Weft splits a string into paragraphs, lines and runs, chooses the fonts, and caches the result.
 */
#ifndef WEFT_SHAPER_H
#define WEFT_SHAPER_H

#include <weft/text.h>

WEFT_BEGIN_DECLARATIONS

/* Set in the `character` of a WeftGlyph that a shaper chose. Its low 16 bits are then the glyph's
 * number in its font, and the 15 above them count the fallbacks from the style's font to that one.
 */
#define WEFT_GLYPH_SHAPED 0x80000000U

/* What a character is within its paragraph. */
typedef struct WeftCharacterClass {
    uint32_t script; /* any number that stands for it: a run has only one */
    uint32_t mirror; /* what it shows as from right to left: itself, or ")" for "(" */
    uint8_t level;   /* of Unicode's bidirectional algorithm: an odd one runs right to left */
    bool attached;   /* it belongs to the character before it, as an accent does */
} WeftCharacterClass;

/* Characters of one font, script and level. */
typedef struct WeftTextRun {
    const uint32_t *line; /* the code points of the whole line, for context */
    size_t line_length;
    size_t start, length; /* of the run in the line */
    uint32_t script;
    bool right_to_left;
    bool spaced; /* the style has letter spacing, so optional ligatures are not wanted */
} WeftTextRun;

/* Lengths are in the font's units, with y up. */
typedef struct WeftRunGlyph {
    uint32_t number; /* in the font */
    size_t cluster;  /* the place in the line of the first character that it draws */
    int advance;
    WeftPoint offset; /* from the pen */
} WeftRunGlyph;

/* A function that fails sets the error, as weft_fail does. */
typedef struct WeftShaper {
    /* Writes the class of each character of a paragraph, and the paragraph's own level. */
    WeftStatus (*classify)(const uint32_t *characters, size_t count, WeftCharacterClass *classes,
                           uint8_t *level);

    /* Opens a font of a TTF, OTF or TTC file, whose bytes last until `close`. NULL is a failure. */
    void *(*open)(const void *bytes, size_t size, int index);
    void (*close)(void *face);

    /* Gives a run's glyphs from left to right. They last until the next call with that face. */
    WeftStatus (*shape)(void *face, const WeftTextRun *run, const WeftRunGlyph **glyphs,
                        size_t *count);

    void *reserved[4]; /* NULL */
} WeftShaper;

/* Text in a style with this font goes through the shaper, also where a fallback draws it. The
 * shaper must outlive the font and its fallbacks. NULL turns shaping off. */
WEFT_API WeftStatus weft_font_set_shaper(WeftFont *font, const WeftShaper *shaper);

WEFT_END_DECLARATIONS

#endif
