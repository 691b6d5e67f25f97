/* Writes the browser example's picture at 2.5 seconds, as this machine draws it, in raw RGBA. */
#include "examples/browser/scene.h"

#include <stdio.h>

int main(void) {
    const uint8_t *rgba = scene_draw(2.5F);
    return rgba && fwrite(rgba, (size_t)SCENE_WIDTH * SCENE_HEIGHT * 4, 1, stdout) == 1 ? 0 : 1;
}
