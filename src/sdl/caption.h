/* Text on a dark plate, as the built-in modules show it. */
#ifndef WEFT_SDL_CAPTION_H
#define WEFT_SDL_CAPTION_H

#include <weft/app.h>
#include <weft/text.h>

/* Modules with captions come last, so that no clear covers them and no module takes their keys. */
enum {
    CAPTION_PRIORITY = SDL_MAX_SINT32
};

typedef enum Corner {
    CORNER_TOP_RIGHT,
    CORNER_BOTTOM_LEFT
} Corner;

/* Draws over all but the cursor, in the built-in font at a whole scale that suits the canvas. */
void weft_caption_draw(WeftCanvas *canvas, WeftFont *font, Corner corner, const char *text);

#endif
