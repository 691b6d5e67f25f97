/* Frozen at 1.1: paths, paints, clips, groups, changing sprites, perspective and small panels. */
#include <weft/weft.h>

#include <stdio.h>

static uint32_t screen[16][64];

static void draw_shapes(WeftCanvas *canvas) {
    WeftPath *square = weft_path_from_svg("M0 0h8v8H0z");
    const WeftStop stops[] = {{0.5F, 0xffff0000}, {0.5F, 0xff0000ff}};
    weft_save(canvas);
    weft_set_linear_gradient(canvas, &(WeftGradient){.stops = stops, .count = 2},
                             (WeftVector){0, 0}, (WeftVector){8, 0});
    weft_fill_path(canvas, square, WEFT_FILL_NON_ZERO, WEFT_WHITE);
    weft_reset_paint(canvas);

    weft_translate(canvas, 8, 0);
    weft_clip_path(canvas, square, WEFT_FILL_EVEN_ODD);
    weft_begin_group(canvas, 0.2F, WEFT_BLEND_ALPHA);
    weft_fill_rect(canvas, (WeftArea){0, 0, 16, 16}, 0xffff0000);
    weft_fill_rect(canvas, (WeftArea){0, 0, 16, 16}, 0xff00ff00);
    weft_end_group(canvas);
    weft_restore(canvas);
    weft_path_destroy(square);

    weft_set_line_width(canvas, 2);
    weft_set_dashes(canvas, (const float[]){4, 2}, 2, 0);
    weft_draw_line(canvas, (WeftVector){0, 12}, (WeftVector){16, 12}, WEFT_WHITE);
}

static void draw_sprites(WeftCanvas *canvas, WeftSpriteCache *cache) {
    WeftSprite *sprite = weft_sprite_create(cache, 2, 1, WEFT_ALPHA_NONE);
    WeftColor yellow = 0xffffff00;
    const WeftPixels one = {&yellow, 1, 1, 4, .format = WEFT_FORMAT_ARGB8888};
    weft_sprite_update(sprite, (WeftPoint){1, 0}, &one, WEFT_ALPHA_STRAIGHT);
    weft_draw_sprite(canvas, weft_sprite_from_enlarged(sprite, 3, 2), 20, 0);

    const WeftQuad wall = {{{32, 0}, {48, 4}, {48, 12}, {32, 16}}};
    weft_draw_quad(canvas, sprite, (WeftRect){1, 0, 1, 1}, wall);

    const WeftBlendEquation less = {WEFT_FACTOR_ONE, WEFT_FACTOR_ONE,
                                    WEFT_OPERATION_REVERSE_SUBTRACT};
    const WeftBlendEquation keep = {WEFT_FACTOR_ZERO, WEFT_FACTOR_ONE, WEFT_OPERATION_ADD};
    weft_set_blend_equations(canvas, less, keep);
    weft_fill_rect(canvas, (WeftArea){40, 8, 1, 1}, 0xff0f0000);
}

/* Row 12 starts with dashes of 4 pixels, 2 apart. */
static bool shows_on_a_panel(const WeftPixels *frame) {
    static uint8_t bits[16][8];
    const WeftPixels panel = {bits, 64, 16, 8, .format = WEFT_FORMAT_MONO1};
    WeftPresenter *presenter = weft_presenter_create(NULL);
    const bool shown = weft_present(presenter, &panel, frame, NULL, NULL) == WEFT_OK;
    weft_presenter_destroy(presenter);
    return shown && bits[12][0] == 0xf3 && bits[12][1] == 0xcf;
}

int main(void) {
    WeftSpriteCache *cache = weft_cache_create(NULL);
    const WeftPixels frame = {screen, 64, 16, 64 * 4, .format = WEFT_FORMAT_XRGB8888};
    WeftCanvas *canvas = weft_canvas_create(&frame, NULL);
    weft_begin(canvas);
    weft_clear(canvas, WEFT_BLACK);
    draw_shapes(canvas);
    draw_sprites(canvas, cache);
    const bool drawn = weft_end(canvas) == WEFT_OK;
    if (!drawn) puts(weft_error());
    const bool right = screen[4][3] == 0xffff0000 && screen[4][4] == 0xff0000ff &&
                       screen[7][15] == 0xff003300 && screen[8][15] == WEFT_BLACK &&
                       screen[1][22] == WEFT_BLACK && screen[1][23] == 0xffffff00 &&
                       screen[1][33] == 0xffffff00 && screen[1][47] == WEFT_BLACK &&
                       screen[8][40] == 0xfff0ff00 && shows_on_a_panel(&frame);
    weft_canvas_destroy(canvas);
    weft_cache_destroy(cache);
    return drawn && right ? 0 : 1;
}
