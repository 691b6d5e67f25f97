/* Frames in perspective, with smooth edges, through area shaders and under screen filters. */
#include "tests/frames/frames.h"

#if WEFT_VERSION_MINOR >= 1
static void set_look(Context *context, float number) {
    weft_set_filter(context->canvas, (WeftFilter)((int)number % 4));
    weft_set_smooth_sprites(context->canvas, number >= 4);
}

static const Setting looks[] = {{"point", 0, set_look},
                                {"bilinear", 1, set_look},
                                {"levels", 2, set_look},
                                {"bilinear-levels", 3, set_look},
                                {"smooth-point", 4, set_look},
                                {"smooth-bilinear-levels", 7, set_look},
                                {0}};

static void draw_slanted(Context *context) {
    WeftCanvas *canvas = context->canvas;
    const Art *art = &context->art;
    const WeftGroundCamera camera = {{1000.5F, -77}, 0.6F, .height = 24, .horizon = 10.25F};
    weft_draw_ground(canvas, art->picture, &camera, (WeftArea){0, 50, 130, 89});
    weft_draw_quad(canvas, art->atlas, (WeftRect){16, 0, 64, 48},
                   (WeftQuad){{{5, 4}, {70.5F, 21}, {72, 33.25F}, {3, 60}}});
    weft_draw_quad(canvas, art->indexed, (WeftRect){0, 0, 99, 99},
                   (WeftQuad){{{130, 8}, {84, 2}, {76.5F, 55}, {121, 40}}});
    weft_draw_repeated_quad(canvas, art->noise, (WeftQuad){{{-9, 0}, {400, 5}, {390, 99}, {0, 90}}},
                            (WeftQuad){{{135, 70}, {215, 95}, {212, 105}, {128, 150}}});
    WeftInstance instance = weft_instance(art->picture, 160, 2);
    instance.angle = 0.5F;
    instance.scale = (WeftVector){0.3F, 0.4F};
    weft_draw_instance(canvas, &instance);
}

static void draw_slanted_smoothly(Context *context) {
    set_look(context, context->step % 2 ? 5 : 0);
    draw_slanted(context);
}

static void wave(const WeftAreaSpan *span) {
    for (int i = 0; i < span->count; i++) {
        span->pixels[i] =
            span->source[i + span->y % 5 - 2 + ((span->x + i) % 3 - 1) * span->stride];
    }
}

static void draw_waved(Context *context) {
    draw_mixture(context);
    weft_shade_area(context->canvas, (WeftArea){20, -5, 150, 100},
                    &(WeftAreaShader){wave, .reach = 2}, NULL);
}

static const Setting screen_filters[] = {
    {"sharp", 0, NULL}, {"scanlines", 1, NULL}, {"crt", 2, NULL}, {"curved", 3, NULL}, {0}};

/* The frame's canvas stays empty: the screen is what is hashed. */
static void present_filtered(Context *context) {
    uint32_t colors[40 * 30];
    for (uint32_t i = 0; i < 40 * 30; i++) colors[i] = i * i * 0x9e3779b9U >> 8;
    const WeftPixels frame = {colors, 40, 30, 40 * 4, .format = WEFT_FORMAT_XRGB8888};
    const WeftPixels screen = {context->memory, FRAME_WIDTH, FRAME_HEIGHT, FRAME_WIDTH * 4,
                               .format = WEFT_FORMAT_XRGB8888};
    const WeftView view = {(WeftScaling)(context->step / 4 % 2), .quarter_turns = context->step};
    const WeftScreenFilter *filter =
        weft_screen_filter_find(screen_filters[(int)context->number].name);
    WeftPresenter *presenter = weft_presenter_create(NULL);
    require(context, weft_presenter_set_filter(presenter, filter) == WEFT_OK &&
                         weft_present(presenter, &screen, &frame, &view, NULL) == WEFT_OK);
    weft_presenter_destroy(presenter);
    hash_pixels(context, &screen);
}
#endif

const Family look_families[] = {
#if WEFT_VERSION_MINOR >= 1
    {"perspective", draw_slanted, .first = looks},
    {"perspective", draw_slanted_smoothly, .first = blends},
    {"perspective", draw_slanted_smoothly, .first = effects},
    {"area-shader", draw_waved, .first = NULL},
    {"screen-filter", present_filtered, .first = screen_filters},
#endif
    {0}};
