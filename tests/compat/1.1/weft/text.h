/* Fonts and text. Strings are UTF-8, set left to right with kerning; <weft/shaping.h> adds
 * complex scripts. Invalid bytes draw as U+FFFD, and a character that no font has as a box. Glyphs
 * are sprites, so text obeys the canvas's state, and a font belongs to the thread that its cache
 * belongs to. */
#ifndef WEFT_TEXT_H
#define WEFT_TEXT_H

#include <weft/sheet.h>

WEFT_BEGIN_DECLARATIONS

/* An outline font or a bitmap font. */
typedef struct WeftFont WeftFont;

/* The built-in font's own size, which is also the height of its lines. */
#define WEFT_BUILTIN_FONT_SIZE 10

/* Draws a string, formatted as by printf, in the built-in font with its top-left corner at (x, y).
 * It needs no font and no cache. What is not ASCII draws as U+FFFD. */
WEFT_API void weft_draw_label(WeftCanvas *canvas, float x, float y, WeftColor color,
                              const char *format, ...) WEFT_PRINTF(5, 6);

/* The built-in bitmap font, which covers ASCII. Its digits all have one width. */
WEFT_API WeftFont *weft_font_builtin(WeftSpriteCache *cache);

/* From a TTF, OTF or TTC file; `index` chooses a font of a collection, and is otherwise 0. The
 * reader is stb_truetype: not safe for untrusted input. */
WEFT_API WeftFont *weft_font_load(WeftSpriteCache *cache, const char *path, int index);

/* The same from a file's bytes, which are copied. */
WEFT_API WeftFont *weft_font_from_memory(WeftSpriteCache *cache, const void *bytes, size_t size,
                                         int index);

/* A bitmap font with one of the `characters` in each cell of an atlas; NULL means ASCII from the
 * space on. Its size is a cell's height. It is in the atlas's cache, and outlives the atlas. */
WEFT_API WeftFont *weft_font_from_grid(WeftSprite *atlas, WeftGrid grid, const char *characters);

/* One character of a bitmap font. */
typedef struct WeftBitmapGlyph {
    uint32_t character; /* a code point */
    WeftSprite *atlas;  /* may be NULL if `rect` is empty */
    WeftRect rect;      /* in the atlas; an empty one draws nothing */
    WeftPoint offset;   /* of its top-left corner, from the pen at the top of the line */
    int advance;
} WeftBitmapGlyph;

/* What is added to the advance of one character when another follows it. */
typedef struct WeftKerning {
    uint32_t first, second;
    int amount;
} WeftKerning;

/* Lengths are in the atlases' pixels. Of two entries for the same thing, the later one counts. */
typedef struct WeftBitmapFont {
    int size; /* at which it is drawn unscaled */
    int line_height;
    int ascent; /* from the top of a line to its baseline */
    const WeftBitmapGlyph *glyphs;
    size_t glyph_count;
    const WeftKerning *kernings;
    size_t kerning_count;
} WeftBitmapFont;

/* A bitmap font from atlases in `cache`. It copies the description, and outlives the atlases. */
WEFT_API WeftFont *weft_font_from_glyphs(WeftSpriteCache *cache, const WeftBitmapFont *description);

/* Destroy a font before its cache. Draws that are already recorded still show, and it still serves
 * the fonts that fall back on it. */
WEFT_API void weft_font_destroy(WeftFont *font);

/* Where characters that `font` lacks come from: a font of the same cache, which may have a fallback
 * of its own, or NULL. */
WEFT_API WeftStatus weft_font_set_fallback(WeftFont *font, WeftFont *fallback);

/* Where a line lies within a style's width. */
typedef enum WeftAlign {
    WEFT_ALIGN_LEFT,
    WEFT_ALIGN_CENTER,
    WEFT_ALIGN_RIGHT,
} WeftAlign;

/* The largest size, and the largest outline width, that a style may have. */
#define WEFT_MAX_TEXT_SIZE 16384

/* How text looks. Every value, zero too, means what it says, so set at least the font, size and
 * colour, or start from weft_text_style(). Lengths are in draw coordinates. */
typedef struct WeftTextStyle {
    WeftFont *font;
    float size;      /* pixels per em; a bitmap font is scaled from its own size */
    WeftColor color; /* multiplies the colours of a bitmap font */
    WeftAlign align; /* of each line, between x and x + width */
    float width;
    bool wrap;  /* break lines so that they fit in `width`, at soft hyphens too */
    bool crisp; /* no smoothing, and whole-pixel advances: for pixel fonts in TTF or OTF files */
    float letter_spacing, line_spacing; /* added between characters, and between lines */
    float outline_width;
    WeftColor outline_color;
    WeftVector shadow_offset;
    WeftColor shadow_color; /* a transparent one is no shadow */
} WeftTextStyle;

/* Plain white text at a bitmap font's own size, or at 16 pixels in any other font. */
WEFT_API WeftTextStyle weft_text_style(WeftFont *font);

/* Draws a string with the top of its first line at y. A line ends at LF, CR or CRLF. */
WEFT_API void weft_draw_text(WeftCanvas *canvas, const WeftTextStyle *style, const char *text,
                             float x, float y);

/* The room that a string takes. */
typedef struct WeftTextMetrics {
    WeftArea area;     /* of the lines, from the point drawn at; ink may reach past it */
    float ascent;      /* from the top of a line to its baseline */
    float line_height; /* from the top of a line to that of the next */
    size_t lines;
    size_t glyphs; /* one for each character, spaces and line ends too, unless it is shaped */
} WeftTextMetrics;

/* Finds the room that a string takes. A failure leaves the metrics zeroed. */
WEFT_API WeftStatus weft_text_measure(const WeftTextStyle *style, const char *text,
                                      WeftTextMetrics *metrics);

/* A character in its place. */
typedef struct WeftGlyph {
    uint32_t character; /* a code point */
    size_t offset;      /* of its first byte in the string */
    size_t line;
    float x, y;    /* the pen at the top of the line, from the point drawn at */
    float advance; /* to the next pen position, kerning included */
} WeftGlyph;

/* As weft_text_measure, and writes the first `capacity` glyphs. Without shaping, a string never has
 * more glyphs than bytes. */
WEFT_API WeftStatus weft_text_lay_out(const WeftTextStyle *style, const char *text,
                                      WeftGlyph *glyphs, size_t capacity, WeftTextMetrics *metrics);

/* Draws any range of laid-out glyphs, which you may have moved, in any colours. */
WEFT_API void weft_draw_glyphs(WeftCanvas *canvas, const WeftTextStyle *style,
                               const WeftGlyph *glyphs, size_t count, float x, float y);

/* A piece of a paragraph: either a string or a sprite. What is zero comes from the paragraph's
 * style, except that a sprite then keeps its own size and colours. */
typedef struct WeftTextSpan {
    const char *text;
    WeftSprite *sprite;   /* one character, U+FFFC, centred on a line of the style's font */
    WeftFont *font;       /* of the same cache as the style's */
    float size;           /* pixels per em, or the height of a sprite */
    WeftColor color;      /* of the letters, or the tint of a sprite */
    WeftVector offset;    /* moves what is drawn, and leaves the layout alone */
    uint32_t reserved[4]; /* zeros */
} WeftTextSpan;

/* Draws spans as one paragraph, which wraps and aligns as their joined text would. The spans of a
 * line share its baseline, and the line grows to hold them. */
WEFT_API void weft_draw_text_spans(WeftCanvas *canvas, const WeftTextStyle *style,
                                   const WeftTextSpan *spans, size_t count, float x, float y);

/* Draws only the first `characters` of them, each where it is in the whole paragraph. */
WEFT_API void weft_draw_text_spans_up_to(WeftCanvas *canvas, const WeftTextStyle *style,
                                         const WeftTextSpan *spans, size_t count, size_t characters,
                                         float x, float y);

/* As weft_text_measure. The ascent and the line height are those of the first line. */
WEFT_API WeftStatus weft_text_spans_measure(const WeftTextStyle *style, const WeftTextSpan *spans,
                                            size_t count, WeftTextMetrics *metrics);

/* A character of a paragraph in its place. */
typedef struct WeftTextSpanGlyph {
    size_t span;     /* its index */
    WeftGlyph glyph; /* the offset is in that span's string, and y is the top of that span */
} WeftTextSpanGlyph;

/* As weft_text_spans_measure, and writes the first `capacity` glyphs. */
WEFT_API WeftStatus weft_text_spans_lay_out(const WeftTextStyle *style, const WeftTextSpan *spans,
                                            size_t count, WeftTextSpanGlyph *glyphs,
                                            size_t capacity, WeftTextMetrics *metrics);

WEFT_END_DECLARATIONS

#endif
