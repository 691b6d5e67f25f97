/* Text is drawn in passes: the shadow, the outline and the letters. Each covers the whole text, so
 * that no letter's outline lies over its neighbour. */
#ifndef WEFT_CANVAS_TEXT_PASS_H
#define WEFT_CANVAS_TEXT_PASS_H

#include "src/base/box.h"
#include "src/text/rich_text.h"

/* What a call draws: `count` glyphs that are laid out, alone or in spans, or else a string. Shaped
 * text has both its glyphs and its string. */
typedef struct TextInput {
    const WeftTextStyle *style;
    const char *text;
    const WeftGlyph *glyphs;
    size_t count;
    const RichText *rich;
} TextInput;

typedef struct TextPass {
    WeftVector origin;
    WeftColor color;
    float outline_width;
    bool silhouette; /* otherwise a span's own colour replaces `color` */
} TextPass;

/* Records the glyphs as tinted sprites. A transparent pass draws nothing. */
void weft_text_draw_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass);

/* Records the sprites among the input's spans. */
void weft_text_draw_sprites(WeftCanvas *canvas, const TextInput *input, WeftVector origin);

/* `visit` is called with the canvas set as it would be to draw the sprite. */
typedef struct GlyphVisitor {
    void (*visit)(void *user, WeftCanvas *canvas, WeftSprite *sprite, WeftVector at);
    void *user;
} GlyphVisitor;

/* Goes through the glyphs that a pass would draw, and draws none. */
void weft_text_visit_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass,
                          GlyphVisitor visitor);

/* From the coordinates of text at `origin` to the viewport. */
WeftTransform weft_text_placement(const WeftCanvas *canvas, WeftVector origin);

/* Widens a box of the target, which may be empty, to hold all that the pass would draw. */
void weft_text_bound_pass(WeftCanvas *canvas, const TextInput *input, const TextPass *pass,
                          Box *bounds);

#endif
