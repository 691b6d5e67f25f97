/* Pictures of perspective, smooth edges, area shaders and screen filters. */
#include "examples/gallery/gallery.h"

void draw_perspective(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    WeftCanvas *photo = photograph_town(gallery, 192, 128, NULL);
    WeftSprite *town = weft_canvas_sprite(photo);
    next_cell(gallery, "quad");
    weft_set_filter(canvas, WEFT_FILTER_BILINEAR);
    weft_set_smooth_sprites(canvas, true);
    weft_draw_quad(canvas, town, (WeftRect){0, 0, 192, 128},
                   (WeftQuad){{{-52, -37}, {52, -20}, {46, 16}, {-46, 37}}});

    const WeftGroundCamera camera = {{90, 150}, -1.2F, .height = 40, .horizon = 12};
    for (int i = 0; i < 2; i++) {
        const WeftArea cell = next_cell(gallery, i ? "ground, bilinear levels" : "ground");
        weft_clear(canvas, 0xff90c8f0);
        weft_set_filter(canvas, i ? WEFT_FILTER_BILINEAR_LEVELS : WEFT_FILTER_POINT);
        weft_draw_ground(canvas, town, &camera, cell);
    }
    weft_canvas_destroy(photo);
}

/* Draws the photograph small, and shows those pixels enlarged. */
static void show_magnified(Gallery *gallery, WeftSprite *photo, const char *caption,
                           WeftFilter filter, bool smooth) {
    WeftCanvas *small = weft_canvas_create_offscreen(gallery->cache, 56, 48, NULL);
    WeftInstance instance = weft_instance(photo, 28 - 80, 24 - 64);
    instance.pivot = (WeftVector){80, 64};
    instance.angle = 0.2F;
    instance.scale = (WeftVector){0.28F, 0.28F};
    weft_begin(small);
    weft_set_filter(small, filter);
    weft_set_smooth_sprites(small, smooth);
    weft_draw_instance(small, &instance);
    if (weft_end(small) != WEFT_OK) weft_canvas_keep_error(gallery->canvas);
    next_cell(gallery, caption);
    weft_scale(gallery->canvas, 1.5F, 1.5F);
    weft_draw_sprite(gallery->canvas, weft_canvas_sprite(small), -28, -24);
    weft_canvas_destroy(small);
}

void draw_smooth_sprites(Gallery *gallery) {
    WeftCanvas *photo = photograph_town(gallery, 160, 128, NULL);
    WeftSprite *town = weft_canvas_sprite(photo);
    show_magnified(gallery, town, "point", WEFT_FILTER_POINT, false);
    show_magnified(gallery, town, "bilinear", WEFT_FILTER_BILINEAR, false);
    show_magnified(gallery, town, "bilinear levels", WEFT_FILTER_BILINEAR_LEVELS, false);
    show_magnified(gallery, town, "and smooth", WEFT_FILTER_BILINEAR_LEVELS, true);
    weft_canvas_destroy(photo);
}

static void ripple(const WeftAreaSpan *span) {
    const int shift = (int)(5 * weft_vector_from_angle((float)span->y / 3).y);
    for (int i = 0; i < span->count; i++) span->pixels[i] = span->source[i + shift];
}

static uint32_t above(uint32_t value, uint32_t floor) {
    return value > floor ? value - floor : 0;
}

/* Adds to each channel what its neighbours have over 210. */
static void bloom(const WeftAreaSpan *span) {
    for (int i = 0; i < span->count; i++) {
        uint32_t pixel = WEFT_BLACK;
        for (int shift = 0; shift < 24; shift += 8) {
            uint32_t light = 0;
            for (int tap = 0; tap < 49; tap++) {
                const ptrdiff_t away = 2 * (tap % 7 - 3 + (tap / 7 - 3) * span->stride);
                light += above(span->source[i + away] >> shift & 255, 210);
            }
            const uint32_t sum = (span->source[i] >> shift & 255) + light / 8;
            pixel |= (sum - above(sum, 255)) << shift;
        }
        span->pixels[i] = pixel;
    }
}

void draw_area_shaders(Gallery *gallery) {
    static const WeftAreaShader shaders[] = {{ripple, .reach = 5}, {bloom, .reach = 6}};
    static const char *const captions[] = {"none", "ripple", "bloom"};
    for (int i = 0; i < 3; i++) {
        const WeftArea cell = next_cell(gallery, captions[i]);
        draw_town(gallery, gallery->canvas);
        if (i > 0) weft_shade_area(gallery->canvas, cell, &shaders[i - 1], NULL);
    }
}

enum {
    FRAME_WIDTH = 78,
    FRAME_HEIGHT = 52,
    SCREEN_WIDTH = 352,
    SCREEN_HEIGHT = 234
};

void draw_screen_filters(Gallery *gallery) {
    static const char *const names[] = {"sharp", "scanlines", "crt", "curved"};
    static uint32_t small[FRAME_HEIGHT][FRAME_WIDTH];
    static uint32_t large[4][SCREEN_HEIGHT][SCREEN_WIDTH];
    const WeftPixels frame = {small, FRAME_WIDTH, FRAME_HEIGHT, sizeof *small,
                              .format = WEFT_FORMAT_ARGB8888};
    WeftCanvas *photo = photograph_town(gallery, FRAME_WIDTH, FRAME_HEIGHT, NULL);
    WeftPresenter *presenter = weft_presenter_create(NULL);
    bool sound = weft_sprite_read(weft_canvas_sprite(photo), &frame) == WEFT_OK;
    for (int i = 0; sound && i < 4; i++) {
        const WeftPixels screen = {large[i], SCREEN_WIDTH, SCREEN_HEIGHT, sizeof **large,
                                   .format = WEFT_FORMAT_XRGB8888};
        sound =
            weft_presenter_set_filter(presenter, weft_screen_filter_find(names[i])) == WEFT_OK &&
            weft_present(presenter, &screen, &frame, &(WeftView){.scaling = WEFT_SCALING_FIT},
                         NULL) == WEFT_OK;
        next_cell(gallery, names[i]);
        weft_set_transform(gallery->canvas, weft_transform_identity());
        weft_draw_sprite(gallery->canvas, weft_sprite_borrow(gallery->cache, &screen), 0, 0);
    }
    if (!sound) weft_canvas_keep_error(gallery->canvas);
    weft_presenter_destroy(presenter);
    weft_canvas_destroy(photo);
}
