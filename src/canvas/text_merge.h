/* Draws text from the canvas's cache of merged glyphs where that gives the same pixels. */
#ifndef WEFT_CANVAS_TEXT_MERGE_H
#define WEFT_CANVAS_TEXT_MERGE_H

#include "src/canvas/text_pass.h"

/* As weft_text_draw_pass. */
void weft_text_draw_merged(WeftCanvas *canvas, const TextInput *input, const TextPass *pass);

#endif
