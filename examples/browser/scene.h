/* What the page calls. */
#ifndef WEFT_EXAMPLES_BROWSER_SCENE_H
#define WEFT_EXAMPLES_BROWSER_SCENE_H

#include <stdint.h>

/* The size of the page's canvas. */
enum {
    SCENE_WIDTH = 480,
    SCENE_HEIGHT = 270
};

/* Draws the scene at that time, and returns its bytes R, G, B, A; or NULL, with the error set. */
const uint8_t *scene_draw(float seconds);

#endif
