/* Opens a demo: its window, its art, and the keys that all the demos have. */
#include "src/cli/demo/demo.h"

/* The module around the demo. It is the first to be set up and the last to be destroyed. */
typedef struct Stage {
    const Demo *demo;
    WeftImage atlas; /* only as indices */
    Art art;
    void *state;
    size_t filter; /* which of `filters` is on */
} Stage;

enum {
    CACHE_BUDGET = 10 << 20
};

static const char *const filters[] = {NULL, "crt", "curved", "scanlines"};

static void update(WeftApp *app, float delta, void *user) {
    (void)delta;
    Stage *stage = user;
    WeftWindow *window = weft_app_window(app);
    if (weft_app_key(app, SDL_SCANCODE_ESCAPE).pressed) weft_app_quit(app);
    if (weft_app_key(app, SDL_SCANCODE_F3).pressed && window) {
        stage->filter = (stage->filter + 1) % SDL_arraysize(filters);
        const char *name = filters[stage->filter];
        weft_window_set_filter(window, name ? weft_screen_filter_find(name) : NULL);
    }
    if (weft_app_key(app, SDL_SCANCODE_F11).pressed && window) {
        weft_window_set_fullscreen(window, !weft_window_fullscreen(window));
    }
}

static void destroy(WeftApp *app, void *user) {
    (void)app;
    Stage *stage = user;
    weft_font_destroy(stage->art.text.font);
    weft_sheet_destroy(stage->art.sheet);
    weft_image_free(&stage->atlas);
    weft_free(stage->state);
    weft_free(stage);
}

static void draw_keys(WeftApp *app, WeftCanvas *canvas, void *user) {
    (void)app;
    const Stage *stage = user;
    WeftTextStyle style = stage->art.text;
    style.color = 0xffd8dcf0;
    weft_set_depth(canvas, INT32_MAX - 2);
    weft_fill_rect(canvas, (WeftArea){0, SCREEN_HEIGHT - 13, SCREEN_WIDTH, 13}, 0xb00a0818);
    weft_draw_text(canvas, &style, stage->demo->keys, 5, SCREEN_HEIGHT - 12);
    style.align = WEFT_ALIGN_RIGHT;
    weft_draw_text(canvas, &style, "F2: blitter   F3: CRT   Esc: quit", SCREEN_WIDTH - 5,
                   SCREEN_HEIGHT - 12);
}

static WeftStatus decode_frame(void *user, uint32_t key, WeftImage *image) {
    const Stage *stage = user;
    const WeftRect rect = stage->demo->frames[key].rect;
    *image = (WeftImage){rect.width, rect.height, .palette = stage->atlas.palette};
    image->indices = weft_allocate((size_t)rect.height, (size_t)rect.width);
    if (!image->indices) return weft_error_status();
    for (ptrdiff_t y = 0; y < rect.height; y++) {
        SDL_memcpy(image->indices + y * rect.width,
                   stage->atlas.indices + (rect.y + y) * stage->atlas.width + rect.x,
                   (size_t)rect.width);
    }
    return WEFT_OK;
}

/* The frames are decoded from the atlas's indices as they are needed. As one sprite, the atlas
 * would take six times the memory. */
static WeftStatus cut_frames(Stage *stage, WeftSpriteCache *cache) {
    for (uint32_t i = 0; i < stage->demo->frame_count; i++) {
        const AtlasFrame *cut = &stage->demo->frames[i];
        const WeftDecoder decoder = {decode_frame, stage, i, cut->rect.width, cut->rect.height};
        const WeftFrame frame = {.sprite = weft_sprite_from_decoder(cache, &decoder)};
        if (!frame.sprite || weft_sheet_add_frame(stage->art.sheet, &frame) != WEFT_OK) {
            return weft_error_status();
        }
        weft_sprite_set_anchor(frame.sprite, cut->anchor);
    }
    return WEFT_OK;
}

static WeftStatus load_art(Stage *stage, WeftSpriteCache *cache) {
    Art *art = &stage->art;
    WeftFont *font = weft_font_builtin(cache);
    if (!font) return weft_error_status();
    art->text = weft_text_style(font);
    art->text.shadow_offset = (WeftVector){1, 1};
    art->text.shadow_color = 0xc00a0818;
    art->palette = stage->atlas.palette;
    art->sheet = weft_sheet_create();
    return art->sheet ? cut_frames(stage, cache) : weft_error_status();
}

/* It takes the atlas's indices. */
static WeftStatus add_demo(WeftApp *app, const Demo *demo, WeftImage *atlas) {
    Stage *stage = weft_allocate(1, sizeof *stage);
    if (!stage) return weft_error_status();
    const WeftModule around = {
        .name = "stage", .priority = -1, .user = stage, .update = update, .destroy = destroy};
    if (weft_app_add_module(app, &around) != WEFT_OK) {
        weft_free(stage);
        return weft_error_status();
    }
    stage->demo = demo;
    stage->atlas = *atlas;
    atlas->indices = NULL;
    stage->state = weft_allocate(1, demo->state_size);
    if (!stage->state || load_art(stage, weft_app_cache(app)) != WEFT_OK) {
        return weft_error_status();
    }
    WeftModule module = demo->module;
    module.user = stage->state;
    return weft_app_add_module(app, &module);
}

/* Only a window gets these, so a headless frame does not name its blitter. */
static WeftStatus add_overlays(WeftApp *app) {
    if (!weft_app_window(app)) return WEFT_OK;
    const WeftModule keys = {
        .priority = 1, .user = weft_app_find_module(app, "stage"), .render = draw_keys};
    WeftStatus status = weft_app_add_module(app, &keys);
    if (status == WEFT_OK) status = weft_app_add_statistics(app, NULL);
    if (status == WEFT_OK) status = weft_app_add_screenshot(app, NULL);
    return status;
}

WeftApp *demo_open(const Demo *demo, WeftAppOptions options) {
    WeftImage atlas;
    if (weft_image_from_memory(demo->png, demo->png_size, &atlas) != WEFT_OK) return NULL;
    weft_free(atlas.rgba);
    atlas.rgba = NULL;
    options.cache.budget = CACHE_BUDGET;
    options.step_rate = STEPS_PER_SECOND;
    options.window.title = demo->title;
    options.window.width = SCREEN_WIDTH;
    options.window.height = SCREEN_HEIGHT;
    options.window.view.dither = true;
    options.window.canvas.palette = &atlas.palette; /* for the palette-remap blitter */
    WeftApp *app = weft_app_create(&options);
    if (app && (add_demo(app, demo, &atlas) != WEFT_OK || add_overlays(app) != WEFT_OK)) {
        weft_app_destroy(app);
        app = NULL;
    }
    weft_image_free(&atlas);
    return app;
}

const Art *demo_art(const WeftApp *app) {
    const Stage *stage = weft_app_find_module(app, "stage");
    return &stage->art;
}

void demo_draw(WeftCanvas *canvas, const Art *art, int frame, WeftVector at) {
    weft_draw_sprite(canvas, weft_sheet_sprite(art->sheet, frame), at.x, at.y);
}
