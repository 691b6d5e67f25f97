/* The drawing half of the page: plain C that knows nothing of browsers. */
#include "scene.h"

#include <weft/weft.h>

enum {
    PETALS = 12
};

static void draw_flower(WeftCanvas *canvas, float seconds) {
    weft_save(canvas);
    weft_set_antialias(canvas, true);
    weft_translate(canvas, SCENE_WIDTH / 2.0F, SCENE_HEIGHT / 2.0F);
    weft_rotate(canvas, seconds / 2);
    for (int i = 0; i < PETALS; i++) {
        const WeftColor color = weft_color_hsv(2 * WEFT_PI / PETALS * (float)i, 0.7F, 1);
        weft_fill_ellipse(canvas, (WeftVector){64, 0}, (WeftVector){52, 20},
                          weft_color_fade(color, 0.7F));
        weft_rotate(canvas, 2 * WEFT_PI / PETALS);
    }
    weft_restore(canvas);
}

const uint8_t *scene_draw(float seconds) {
    static uint8_t rgba[SCENE_HEIGHT * SCENE_WIDTH * 4];
    static WeftCanvas *canvas;
    const WeftPixels target = {rgba, SCENE_WIDTH, SCENE_HEIGHT, SCENE_WIDTH * 4,
                               .format = WEFT_FORMAT_RGBA32};
    if (!canvas) canvas = weft_canvas_create(&target, NULL);
    if (!canvas || weft_begin(canvas) != WEFT_OK) return NULL;

    /* A browser takes alpha as straight and Weft's is premultiplied, so the picture is opaque. */
    weft_clear(canvas, 0xff203040);
    draw_flower(canvas, seconds);
    const WeftArea panel = {20, 190, 440, 48};
    weft_blur(canvas, panel, 12, WEFT_BLUR_AUTO);
    weft_fill_rect(canvas, panel, 0x60000000);
    weft_scale(canvas, 2, 2);
    weft_draw_label(canvas, 20, 102, WEFT_WHITE, "Weft in a browser, at %.1f s", (double)seconds);
    return weft_end(canvas) == WEFT_OK ? rgba : NULL;
}
