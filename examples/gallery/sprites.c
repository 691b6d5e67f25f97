/* The pictures of ways to draw one sprite. */
#include "examples/gallery/gallery.h"

void draw_colors(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    WeftSprite *windmill = gallery->art.windmill;
    next_cell(gallery, "plain");
    weft_draw_sprite(canvas, windmill, 0, 0);

    next_cell(gallery, "tint");
    weft_set_tint(canvas, 0xff80e0ff);
    weft_draw_sprite(canvas, windmill, 0, 0);

    next_cell(gallery, "opacity");
    weft_set_opacity(canvas, 0.4F);
    weft_draw_sprite(canvas, windmill, 0, 0);

    next_cell(gallery, "flash");
    weft_set_flash(canvas, 0xb0ffffff);
    weft_draw_sprite(canvas, windmill, 0, 0);

    next_cell(gallery, "silhouette");
    weft_set_flash(canvas, WEFT_BLACK);
    weft_draw_sprite(canvas, windmill, 0, 0);

    next_cell(gallery, "greyscale");
    weft_set_greyscale(canvas, 1);
    weft_draw_sprite(canvas, windmill, 0, 0);
}

static void start_on_stripes(Gallery *gallery, const char *caption) {
    static const WeftColor stripes[] = {0xff2c3357, 0xff285a80, 0xff3c8060, 0xffc8a060};
    const WeftArea cell = next_cell(gallery, caption);
    for (int i = 0; i < 4; i++) {
        const float top = cell.y + cell.height * (float)i / 4;
        weft_fill_rect(gallery->canvas, (WeftArea){cell.x, top, cell.width, cell.height},
                       stripes[i]);
    }
}

void draw_blend_modes(Gallery *gallery) {
    static const char *const names[] = {"alpha", "none",  "add",         "multiply", "subtract",
                                        "xor",   "erase", "keep inside", "shadow"};
    start_on_stripes(gallery, "the target");
    for (WeftBlendMode mode = WEFT_BLEND_ALPHA; mode <= WEFT_BLEND_SHADOW; mode++) {
        start_on_stripes(gallery, names[mode]);
        weft_set_blend(gallery->canvas, mode);
        weft_set_opacity(gallery->canvas, mode == WEFT_BLEND_SHADOW ? 0.5F : 1);
        weft_draw_sprite(gallery->canvas, gallery->art.windmill, 0, 0);
    }
}

static void show_instance(Gallery *gallery, const char *caption, WeftInstance instance,
                          WeftFilter filter) {
    next_cell(gallery, caption);
    weft_set_filter(gallery->canvas, filter);
    weft_draw_instance(gallery->canvas, &instance);
}

void draw_transforms(Gallery *gallery) {
    static const char *const flips[] = {[WEFT_FLIP_NONE] = "plain",
                                        [WEFT_FLIP_HORIZONTAL] = "horizontal",
                                        [WEFT_FLIP_VERTICAL] = "vertical",
                                        [WEFT_FLIP_DIAGONAL] = "diagonal"};
    WeftInstance windmill = weft_instance(gallery->art.windmill, 0, 0);
    for (; windmill.flip <= WEFT_FLIP_DIAGONAL; windmill.flip++) {
        if (flips[windmill.flip]) {
            show_instance(gallery, flips[windmill.flip], windmill, WEFT_FILTER_POINT);
        }
    }
    windmill.flip = WEFT_FLIP_NONE;
    windmill.crop = (WeftRect){0, 0, 45, 34};
    show_instance(gallery, "crop", windmill, WEFT_FILTER_POINT);

    WeftInstance fish = weft_instance(gallery->art.fish, 0, 0);
    fish.angle = 0.45F;
    fish.scale = (WeftVector){4, 4};
    show_instance(gallery, "point", fish, WEFT_FILTER_POINT);
    show_instance(gallery, "bilinear", fish, WEFT_FILTER_BILINEAR);

    next_cell(gallery, "shear");
    weft_concatenate(gallery->canvas, (WeftTransform){.a = 1, .c = -0.5F, .d = 1});
    weft_draw_sprite(gallery->canvas, gallery->art.windmill, 0, 0);

    WeftCanvas *town = photograph_town(gallery, 544, 512, NULL);
    WeftInstance shrunk = weft_instance(weft_canvas_sprite(town), -34, -32);
    shrunk.scale = (WeftVector){0.125F, 0.125F};
    show_instance(gallery, "1/4, point", shrunk, WEFT_FILTER_POINT);
    show_instance(gallery, "1/4, levels", shrunk, WEFT_FILTER_LEVELS);
    weft_canvas_destroy(town);
}

void draw_nine_slices(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    const WeftArea panel = {-31, -25, 62, 50};
    WeftNineSlice slice = {.sprite = gallery->art.window, .source = {12, 12, 12, 12}};
    next_cell(gallery, "the sprite");
    weft_draw_sprite(canvas, slice.sprite, 0, 0);

    next_cell(gallery, "stretched");
    weft_draw_nine_slice(canvas, &slice, panel);

    next_cell(gallery, "wide borders");
    slice.target = &(WeftBorders){24, 24, 24, 24};
    weft_draw_nine_slice(canvas, &slice, panel);

    next_cell(gallery, "tiled");
    slice = (WeftNineSlice){slice.sprite, {6, 6, 6, 6}, .tiled = true};
    weft_draw_nine_slice(canvas, &slice, (WeftArea){-32, -19, 64, 38});

    next_cell(gallery, "repeated");
    weft_draw_repeated(canvas, gallery->art.gem, panel, (WeftVector){4, 3});
}
