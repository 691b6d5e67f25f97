/* Frames of target formats, offscreen canvases, regions and the presenter. */
#include "tests/frames/frames.h"

#include <string.h>

typedef struct Format {
    WeftFormat format;
    int bytes; /* of room for a pixel */
    WeftLayout layout;
    bool bottom_up;
} Format;

static const Format format_list[] = {
    {WEFT_FORMAT_XRGB8888, 4, .bottom_up = true},
    {WEFT_FORMAT_ARGB8888, .bytes = 4},
    {WEFT_FORMAT_RGBA32, .bytes = 4},
    {WEFT_FORMAT_RGB24, .bytes = 3},
    {WEFT_FORMAT_BGR24, .bytes = 3},
    {WEFT_FORMAT_RGB565, .bytes = 2},
    {WEFT_FORMAT_INDEX8, .bytes = 1},
    {WEFT_FORMAT_CUSTOM, 1, .layout = {1, 0xe0, 0x1c, 0x03, 0}},
    {WEFT_FORMAT_CUSTOM, 2, .layout = {2, 0x0f00, 0x00f0, 0x000f, 0xf000}},
    {WEFT_FORMAT_CUSTOM, 4, .layout = {4, 0x3ff00000, 0xffc00, 0x3ff, 0}},
#if WEFT_VERSION_MINOR >= 1
    {WEFT_FORMAT_RGB565_SWAPPED, .bytes = 2},
    {WEFT_FORMAT_GREY8, .bytes = 1},
    {WEFT_FORMAT_ALPHA8, .bytes = 1},
    {WEFT_FORMAT_MONO1, .bytes = 1},
    {(WeftFormat)(WEFT_FORMAT_MONO1_LOW_FIRST + 3), .bytes = 1},
#endif
};

static const Setting formats[] = {{"xrgb8888", 0, NULL},
                                  {"argb8888", 1, NULL},
                                  {"rgba32", 2, NULL},
                                  {"rgb24", 3, NULL},
                                  {"bgr24", 4, NULL},
                                  {"rgb565", 5, NULL},
                                  {"index8", 6, NULL},
                                  {"rgb332", 7, NULL},
                                  {"argb4444", 8, NULL},
                                  {"xrgb2101010", 9, NULL},
                                  {0}};

#if WEFT_VERSION_MINOR >= 1
static const Setting panels[] = {{"rgb565-swapped", 10, NULL},
                                 {"grey8", 11, NULL},
                                 {"alpha8", 12, NULL},
                                 {"mono1", 13, NULL},
                                 {"mono1-low-first-3", 14, NULL},
                                 {0}};
#endif

/* The context's memory in one of `format_list`, with padding after each row. */
static WeftPixels pixels_in(Context *context, int index) {
    const Format *format = &format_list[index];
    const int words = FRAME_WIDTH * format->bytes / 4 + 2;
    return (WeftPixels){context->memory + (format->bottom_up ? words * (FRAME_HEIGHT - 1) : 0),
                        FRAME_WIDTH,
                        FRAME_HEIGHT,
                        (format->bottom_up ? -4 : 4) * words,
                        format->format,
                        &context->art.palette,
                        &format->layout};
}

/* Hashes the pixels as they are, and draws them so that the saved pictures show them. */
static void show(Context *context, const WeftPixels *pixels) {
    hash_pixels(context, pixels);
    WeftSprite *sprite = weft_sprite_from_pixels(context->cache, pixels);
    weft_draw_sprite(context->canvas, sprite, 0, 0);
    weft_sprite_destroy(sprite);
}

static void draw_on_second(Context *context, WeftColor background) {
    Context inner = *context;
    inner.canvas = context->second;
    require(context, weft_begin(inner.canvas) == WEFT_OK);
    weft_clear(inner.canvas, background);
    weft_translate(inner.canvas, context->drift.x, context->drift.y);
    draw_mixture(&inner);
    require(context, weft_end(inner.canvas) == WEFT_OK);
}

static void set_dither(Context *context, float dither) {
    context->options.dither = dither > 0;
}

static void draw_format(Context *context) {
    const WeftPixels pixels = pixels_in(context, (int)context->number);
    if (!context->second) context->second = weft_canvas_create(&pixels, &context->options);
    draw_on_second(context, 0xc0305070);
    show(context, &pixels);
}

static void draw_shown_palette(Context *context) {
    const WeftPixels pixels = pixels_in(context, 0);
    const WeftCanvasOptions options = {.blitter = "palette-remap", .threads = 1};
    if (!context->second) context->second = weft_canvas_create(&pixels, &options);
    if (context->step % 3 == 0) draw_on_second(context, WEFT_BLACK);
    WeftPalette palette = context->art.palette;
    require(context, !weft_palette_cycle(&palette, 20, 100, context->step) &&
                         !weft_palette_fade(&palette, WEFT_WHITE, 0.25F) &&
                         !weft_canvas_show_palette(context->second, &palette));
    show(context, &pixels);
}

/* The offscreen canvas rests for several steps, and then changes in each. */
static void draw_offscreen(Context *context) {
    if (!context->second) {
        WeftCanvasOptions options = context->options;
        if (options.blitter && strcmp(options.blitter, "palette-remap") == 0) {
            options.blitter = NULL;
        }
        context->second = weft_canvas_create_offscreen(context->cache, 110, 75, &options);
    }
    if (context->step == 0 || context->step >= 7) {
        draw_on_second(context, context->step == 7 ? 0xff204020 : 0);
    }
    WeftSprite *sprite = weft_canvas_sprite(context->second);
    weft_draw_sprite(context->canvas, sprite, 1, 1);
    weft_draw_stretched(context->canvas, sprite, (WeftRect){0, 0, 110, 75},
                        (WeftArea){60, 40, 165, 112.5F});
    weft_draw_stretched(context->canvas, sprite, (WeftRect){20, 10, 60, 50},
                        (WeftArea){50, 90, -45, 40});
    WeftSprite *copy =
        weft_canvas_capture(context->second, (WeftRect){70, 5, 60, 30}, context->cache);
    weft_draw_sprite(context->canvas, copy, 150, 3);
    weft_sprite_destroy(copy);
}

static void draw_in_region(Context *context, const WeftDrawPixelInfo *region) {
    WeftStyle style = weft_style();
    require(context, !weft_region_fill(region, (WeftRect){5, 5, 150, 40}, 0x90ff8000, NULL) &&
                         !weft_region_fill_index(region, (WeftRect){120, 30, 99, 20}, 150, NULL));
    for (int i = 0; i < 27; i++) {
        style.blend = (WeftBlendMode)(i < 18 ? 0 : i - 18);
        style.flip = (WeftFlip)i % 8;
        style.tint = i % 4 == 3 ? 0xc0ff80ff : WEFT_WHITE;
        style.flash = i == 8 ? 0x80ffffff : 0;
        style.greyscale = i == 9 ? 0.8F : 0;
        style.crop = i % 5 == 4 ? (WeftRect){3, 2, 12, 11} : weft_style().crop;
        require(context, !weft_blit(region, context->art.small[i % SMALL_SPRITES],
                                    i % 7 * 28 + (int)context->drift.x, i / 7 * 30, &style));
    }
    require(context, !weft_region_copy(region, 20, 95, region, (WeftRect){10, 80, 70, 40}));
}

static void draw_through_region(Context *context, int format, WeftZoom zoom) {
    const WeftPixels pixels = pixels_in(context, format);
    WeftDrawPixelInfo whole = {0};
    WeftDrawPixelInfo inner = {0};
    require(context, weft_region_init(&whole, &pixels) == WEFT_OK);
    whole.blitter = weft_canvas_blitter(context->canvas);
    whole.zoom = zoom;
    /* Blitters differ in which undrawn pixels they repack, and so in those pixels' spare bits. */
    const WeftRect all = {0, 0, FRAME_WIDTH, FRAME_HEIGHT};
    require(context, weft_region_fill(&whole, all, 0x40305070, NULL) == WEFT_OK);
    require(context, weft_region_narrow(&whole, (WeftRect){-3, 4, 195, 130}, &inner));
    draw_in_region(context, &inner);
    show(context, &pixels);
}

static void draw_region_format(Context *context) {
    draw_through_region(context, (int)context->number, WEFT_ZOOM_NORMAL);
}

static void draw_region_zoom(Context *context) {
    draw_through_region(context, 1, (WeftZoom)context->number);
}

static void call_back(const WeftDrawPixelInfo *region, void *context) {
    draw_in_region(context, region);
}

static void draw_custom(Context *context) {
    weft_set_depth(context->canvas, 2);
    weft_draw_sprite(context->canvas, context->art.atlas, 60, 40);
    weft_set_depth(context->canvas, 1);
    weft_clip(context->canvas, (WeftArea){11, 9, 170, 115});
    weft_draw_custom(context->canvas, call_back, context);
}

static void present(Context *context, int format, const WeftView *view) {
    uint32_t colors[64][96];
    const WeftPixels whole = {colors, 96, 64, 96 * 4, .format = WEFT_FORMAT_ARGB8888};
    require(context, weft_sprite_read(context->art.atlas, &whole) == WEFT_OK);
    const WeftPixels frame = {&colors[context->step][0], 61, 43, 96 * 4, .format = whole.format};
    const WeftPixels screen = pixels_in(context, format);
    WeftPresenter *presenter = weft_presenter_create(
        &(WeftPresenterOptions){context->options.blitter, context->options.threads});
    const WeftRect part = {7, 5, 30, 21};
    require(context,
            !weft_present(presenter, &screen, &frame, view, context->step % 2 ? &part : NULL));
    weft_presenter_destroy(presenter);
    show(context, &screen);
}

static void present_format(Context *context) {
    present(context, (int)context->number, &(WeftView){.border = 0x405060, .dither = true});
}

static void present_view(Context *context) {
    const WeftView views[] = {{WEFT_SCALING_FIT, .border = 0xff0000},
                              {WEFT_SCALING_WHOLE, .pixel_aspect = 1.2F},
                              {WEFT_SCALING_WHOLE, .quarter_turns = 1},
                              {WEFT_SCALING_FIT, .quarter_turns = 2},
                              {WEFT_SCALING_FIT, .pixel_aspect = 8, .quarter_turns = 3}};
    present(context, 0, &views[(int)context->number]);
}

static const Setting dithers[] = {{"plain", 0, set_dither}, {"dithered", 1, set_dither}, {0}};
static const Setting zooms[] = {
    {"in-4", WEFT_ZOOM_IN_4X, NULL},   {"in-2", WEFT_ZOOM_IN_2X, NULL},
    {"out-2", WEFT_ZOOM_OUT_2X, NULL}, {"out-4", WEFT_ZOOM_OUT_4X, NULL},
    {"out-8", WEFT_ZOOM_OUT_8X, NULL}, {0}};
static const Setting views[] = {{"fit", 0, NULL},    {"tall-pixels", 1, NULL},
                                {"turned", 2, NULL}, {"upside-down", 3, NULL},
                                {"shrunk", 4, NULL}, {0}};

const Family target_families[] = {{"format", draw_format, .first = formats, .second = dithers},
                                  {"shown-palette", draw_shown_palette, .large = false},
                                  {"offscreen", draw_offscreen, .first = filters},
                                  {"offscreen", draw_offscreen, .first = blends},
                                  {"region", draw_region_format, .first = formats},
                                  {"region", draw_region_zoom, .first = zooms},
                                  {"custom", draw_custom, .large = false},
                                  {"present", present_format, .first = formats},
                                  {"present", present_view, .first = views},
#if WEFT_VERSION_MINOR >= 1
                                  {"format", draw_format, .first = panels, .second = dithers},
                                  {"region", draw_region_format, .first = panels},
                                  {"present", present_format, .first = panels},
#endif
                                  {0}};
