/* A sprite moving in a window. */
#include <weft/app.h>

static void render(WeftApp *app, WeftCanvas *canvas, void *sprite) {
    const WeftVector orbit = weft_vector_from_angle((float)weft_app_time(app).seconds);
    weft_clear(canvas, 0xff203040);
    weft_draw_sprite(canvas, sprite, 76 + 60 * orbit.x, 42 + 30 * orbit.y);
}

int main(void) {
    char art[6][9] = {" ###### ", "##o##o##", "########", "#o####o#", "##oooo##", " ###### "};
    const WeftPalette palette = {128, {['#'] = 0xffffc040, ['o'] = 0xff803010}};
    const WeftPixels pixels = {art, 8, 6, 9, WEFT_FORMAT_INDEX8, .palette = &palette};

    WeftApp *app = weft_app_create(&(WeftAppOptions){
        .window = {.width = 160, .height = 90, .window_width = 800, .window_height = 450}});
    WeftSprite *face = app ? weft_sprite_from_indices(weft_app_cache(app), &pixels, ' ') : NULL;
    const WeftModule game = {.render = render, .user = face};
    const bool ran =
        face && weft_app_add_module(app, &game) == WEFT_OK && weft_app_run(app) == WEFT_OK;
    if (!ran) SDL_Log("%s", weft_error());
    weft_app_destroy(app);
    return ran ? 0 : 1;
}
