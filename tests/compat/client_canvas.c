/* Frozen at 1.0: sprites, state, shapes and text on a canvas. */
#include <weft/weft.h>

#include <stdio.h>
#include <string.h>

static uint32_t screen[16][32];

static void draw(WeftCanvas *canvas, WeftSprite *sprite) {
    weft_clear(canvas, 0xff000040);
    weft_draw_sprite(canvas, sprite, 1, 0);

    WeftInstance mirrored = weft_instance(sprite, 1, 1);
    mirrored.flip = WEFT_FLIP_HORIZONTAL;
    weft_draw_instance(canvas, &mirrored);

    weft_save(canvas);
    weft_translate(canvas, 4, 0);
    weft_scale(canvas, 2, 2);
    weft_set_blend(canvas, WEFT_BLEND_ADD);
    weft_draw_sprite(canvas, sprite, 0, 0);
    weft_restore(canvas);

    weft_fill_circle(canvas, (WeftVector){4, 10}, 3, 0xff00ff00);
    weft_set_depth(canvas, -1);
    weft_fill_rect(canvas, (WeftArea){0, 10, 10, 1}, WEFT_BLACK);
    weft_draw_label(canvas, 16, 2, 0xff123456, "%d", 8);
}

static int count_pixels(uint32_t color) {
    int count = 0;
    for (int i = 0; i < 16 * 32; i++) count += screen[i / 32][i % 32] == color;
    return count;
}

int main(void) {
    const uint8_t red_and_half_white[] = {255, 0, 0, 255, 255, 255, 255, 128};
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSprite *sprite = weft_sprite_from_rgba(cache, red_and_half_white, 2, 1, 8);
    const WeftPixels target = {
        .data = screen, .width = 32, .height = 16, .pitch = 128, .format = WEFT_FORMAT_XRGB8888};
    WeftCanvas *canvas =
        weft_canvas_create(&target, &(WeftCanvasOptions){.blitter = NULL, .threads = 1});

    weft_begin(canvas);
    draw(canvas, sprite);
    const bool drawn = weft_end(canvas) == WEFT_OK;
    if (!drawn) puts(weft_error());
    const bool right = screen[0][0] == 0xff000040 && screen[0][1] == 0xffff0000 &&
                       screen[0][2] == 0xff8080a0 && screen[1][2] == 0xffff0000 &&
                       screen[1][5] == 0xffff0040 && screen[10][4] == 0xff00ff00 &&
                       screen[10][9] == WEFT_BLACK && count_pixels(0xff123456) > 8;
    const bool refuses = weft_end(canvas) == WEFT_ERROR_STATE &&
                         !weft_sprite_load(cache, "missing.png") &&
                         strstr(weft_error(), "missing.png");

    weft_canvas_destroy(canvas);
    weft_cache_destroy(cache);
    return drawn && right && refuses ? 0 : 1;
}
