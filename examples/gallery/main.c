/* Draws the pictures of docs/gallery.md into a folder. Run it from the top of the source tree. */
#include "examples/gallery/gallery.h"

#include "assets/panels_names.inc"
#include "assets/panels_tables.inc"

#include <stdio.h>

#define DEJAVU "/usr/share/fonts/truetype/dejavu/"
#define MICRO_HEI "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"

enum {
    WIDTH = 728,
    GAP = 8,
    CAPTION = 24,
};

typedef struct Picture {
    const char *name;
    void (*draw)(Gallery *gallery);
    int columns, rows, cell_height;
} Picture;

static const Picture pictures[] = {
    {"colors", draw_colors, 6, 1, 128},
    {"blend", draw_blend_modes, 5, 2, 128},
    {"remap", draw_remaps, 5, 1, 96},
    {"palette", draw_palettes, 3, 1, 160},
    {"transforms", draw_transforms, 5, 2, 128},
    {"nine-slice", draw_nine_slices, 5, 1, 112},
    {"state", draw_state, 3, 1, 160},
    {"camera", draw_cameras, 3, 1, 160},
    {"shapes", draw_shapes, 2, 1, 360},
    {"lines", draw_lines, 2, 1, 192},
    {"paths", draw_paths, 4, 2, 144},
    {"gradients", draw_gradients, 4, 1, 144},
    {"paints", draw_paints, 5, 2, 128},
    {"clips", draw_clips, 4, 2, 144},
    {"text", draw_text, 3, 3, 112},
    {"text-spans", draw_text_spans, 3, 2, 112},
#ifdef WITH_SHAPING
    {"text-shaping", draw_text_shaping, 3, 2, 112},
#endif
    {"blur", draw_blurs, 3, 1, 160},
    {"shaders", draw_shaders, 4, 1, 160},
    {"custom", draw_custom, 3, 1, 144},
    {"imports", draw_imports, 2, 3, 128},
    {"perspective", draw_perspective, 3, 1, 160},
    {"smooth-sprites", draw_smooth_sprites, 4, 1, 152},
    {"area-shaders", draw_area_shaders, 3, 1, 160},
    {"screen-filters", draw_screen_filters, 2, 2, 234},
};

static const WeftColor ground = 0xff16182b;

WeftArea next_cell(Gallery *gallery, const char *caption) {
    WeftCanvas *canvas = gallery->canvas;
    const int width = (WIDTH - GAP) / gallery->columns - GAP;
    const int height = gallery->cell_height;
    const WeftRect cell = {GAP + gallery->cells % gallery->columns * (width + GAP),
                           GAP + gallery->cells / gallery->columns * (height + CAPTION + GAP),
                           width, height};
    gallery->cells++;
    weft_restore(canvas);
    weft_save(canvas);
    weft_scale(canvas, 2, 2);
    weft_draw_label(canvas, (float)cell.x / 2, (float)(cell.y + height) / 2 + 2, 0xffc8cce8, "%s",
                    caption);
    weft_set_viewport(canvas, cell);
    weft_clear(canvas, 0xff2c3357);
    weft_translate(canvas, (float)width / 2, (float)height / 2);
    weft_scale(canvas, 2, 2);
    return weft_visible_area(canvas);
}

WeftSprite *cut_centered(WeftSprite *atlas, const AtlasFrame *frame) {
    WeftSprite *sprite = atlas ? weft_sprite_from_rect(atlas, frame->rect) : NULL;
    const WeftPoint middle = {frame->rect.width / 2, frame->rect.height / 2};
    return sprite && weft_sprite_set_anchor(sprite, middle) == WEFT_OK ? sprite : NULL;
}

static bool load_icons(Gallery *gallery) {
    WeftSprite *atlas = weft_sprite_load(gallery->cache, "assets/panels.png");
    Art *art = &gallery->art;
    art->window = cut_centered(atlas, &panels_frames[ART_WINDOW]);
    art->glow = cut_centered(atlas, &panels_frames[ART_GLOW]);
    art->gem = cut_centered(atlas, &panels_frames[ART_ICON + 4]);
    art->fish = cut_centered(atlas, &panels_frames[ART_ICON + 8]);
    return art->window && art->glow && art->gem && art->fish;
}

static bool load_fonts(Gallery *gallery) {
    gallery->builtin = weft_font_builtin(gallery->cache);
    gallery->sans = weft_font_load(gallery->cache, DEJAVU "DejaVuSans.ttf", 0);
    gallery->serif = weft_font_load(gallery->cache, DEJAVU "DejaVuSerif-Bold.ttf", 0);
    if (!gallery->builtin || !gallery->sans || !gallery->serif) return false;
    WeftFont *chinese = weft_font_load(gallery->cache, MICRO_HEI, 0);
    const bool loaded = chinese && weft_font_set_fallback(gallery->sans, chinese) == WEFT_OK;
    weft_font_destroy(chinese);
    return loaded;
}

static bool draw_picture(Gallery *gallery, const Picture *picture, WeftCanvas *canvas) {
    gallery->canvas = canvas;
    gallery->columns = picture->columns;
    gallery->cell_height = picture->cell_height;
    gallery->cells = 0;
    weft_begin(canvas);
    weft_clear(canvas, ground);
    weft_save(canvas);
    picture->draw(gallery);
    weft_restore(canvas);
    return weft_end(canvas) == WEFT_OK;
}

/* A chequered ground shows where a picture is transparent. */
static bool lay_on_chequers(WeftCanvas *page, WeftCanvas *layer) {
    weft_begin(page);
    weft_clear(page, 0xffd0d0d0);
    for (int y = 0; y < weft_canvas_height(page); y += 8) {
        for (int x = y % 16; x < WIDTH; x += 16) {
            weft_fill_rect(page, (WeftArea){(float)x, (float)y, 8, 8}, 0xffa0a0a0);
        }
    }
    weft_draw_sprite(page, weft_canvas_sprite(layer), 0, 0);
    return weft_end(page) == WEFT_OK;
}

static bool save_picture(Gallery *gallery, const Picture *picture, const char *folder) {
    char path[4096];
    if (snprintf(path, sizeof path, "%s/%s.png", folder, picture->name) >= (int)sizeof path) {
        weft_fail(WEFT_ERROR_ARGUMENT, "the folder's name is too long");
        return false;
    }
    const int height = GAP + picture->rows * (picture->cell_height + CAPTION + GAP);
    WeftCanvas *layer = weft_canvas_create_offscreen(gallery->cache, WIDTH, height, NULL);
    WeftCanvas *page = weft_canvas_create_offscreen(gallery->cache, WIDTH, height, NULL);
    const bool saved = layer && page && draw_picture(gallery, picture, layer) &&
                       lay_on_chequers(page, layer) && weft_canvas_save_png(page, path) == WEFT_OK;
    weft_canvas_destroy(page);
    weft_canvas_destroy(layer);
    return saved;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: gallery FOLDER\n", stderr);
        return 2;
    }
    Gallery gallery = {.cache = weft_cache_create(NULL)};
    bool sound =
        gallery.cache && load_town(&gallery) && load_icons(&gallery) && load_fonts(&gallery);
    for (size_t i = 0; sound && i < sizeof pictures / sizeof *pictures; i++) {
        sound = save_picture(&gallery, &pictures[i], argv[1]);
    }
    if (!sound) (void)fprintf(stderr, "gallery: %s\n", weft_error());
    weft_font_destroy(gallery.builtin);
    weft_font_destroy(gallery.sans);
    weft_font_destroy(gallery.serif);
    weft_cache_destroy(gallery.cache);
    return sound ? 0 : 1;
}
