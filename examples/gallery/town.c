/* The town that several pictures draw, and those of palettes, cameras and state. */
#include "examples/gallery/gallery.h"

typedef struct Prop {
    int art; /* the next frame is its shadow */
    int x, y, z;
    int depth_bias;
} Prop;

#include "assets/town_names.inc"
#include "assets/town_tables.inc"

_Static_assert((int)ART_FRAMES <= (int)ATLAS_CAPACITY, "the town has too many frames");

static const WeftVector square = {-40, 300};

bool load_town(Gallery *gallery) {
    WeftImage image;
    if (weft_image_load("assets/town.png", &image) != WEFT_OK) return false;
    WeftSprite *atlas = weft_sprite_from_image(gallery->cache, &image);
    Art *art = &gallery->art;
    art->palette = image.palette;
    weft_image_free(&image);
    for (int i = 0; i < ART_FRAMES; i++) {
        art->town[i] = cut_centered(atlas, &town_frames[i]);
        if (!art->town[i]) return false;
        weft_sprite_set_anchor(art->town[i], town_frames[i].anchor);
    }
    art->windmill = cut_centered(atlas, &town_frames[ART_WINDMILL]);
    art->ferry = cut_centered(atlas, &town_frames[ART_BOAT + 2 * HEADINGS]);
    return art->windmill && art->ferry;
}

void draw_town(const Gallery *gallery, WeftCanvas *canvas) {
    WeftSprite *const *frames = gallery->art.town;
    weft_save(canvas);
    weft_translate(canvas, -square.x, -square.y);
    weft_draw_repeated(canvas, frames[ART_SEA], (WeftArea){-800, -200, 1600, 1200},
                       (WeftVector){0, 0});
    weft_draw_sprite(canvas, frames[ART_ISLAND], 0, 0);
    for (size_t i = 0; i < sizeof town_props / sizeof *town_props; i++) {
        const Prop prop = town_props[i];
        const WeftVector at = {(float)(prop.x - prop.y), (float)(prop.x + prop.y - 2 * prop.z) / 2};
        weft_save(canvas);
        weft_set_blend(canvas, WEFT_BLEND_SHADOW);
        weft_set_opacity(canvas, 0.3F);
        weft_draw_sprite(canvas, frames[prop.art + 1], at.x, at.y);
        weft_restore(canvas);
        weft_save(canvas);
        weft_set_depth(canvas, prop.x + prop.y + prop.depth_bias);
        weft_draw_sprite(canvas, frames[prop.art], at.x, at.y);
        weft_restore(canvas);
    }
    weft_restore(canvas);
    weft_flush(canvas); /* what follows lies over the town, at any depth */
}

WeftCanvas *photograph_town(Gallery *gallery, int width, int height,
                            const WeftCanvasOptions *options) {
    WeftCanvas *canvas = weft_canvas_create_offscreen(gallery->cache, width, height, options);
    if (canvas) {
        weft_begin(canvas);
        weft_set_camera(canvas, weft_camera(width, height));
        draw_town(gallery, canvas);
    }
    if (!canvas || weft_end(canvas) != WEFT_OK) weft_canvas_keep_error(gallery->canvas);
    return canvas;
}

void draw_remaps(Gallery *gallery) {
    static const struct {
        const char *name;
        int ramp;
    } teams[] = {{"as saved", INDEX_TEAM},
                 {"red", INDEX_RED},
                 {"ochre", INDEX_OCHRE},
                 {"green", INDEX_COPPER}};
    WeftCanvas *canvas = gallery->canvas;
    WeftRemap *remap = weft_remap_create();
    for (int team = 0; remap && team <= 4; team++) {
        next_cell(gallery, team < 4 ? teams[team].name : "hidden");
        for (int shade = 0; shade < RAMP_LENGTH; shade++) {
            const WeftColor color =
                team < 4 ? gallery->art.palette.colors[teams[team].ramp + shade] : 0;
            weft_remap_set_color(remap, (uint8_t)(INDEX_TEAM + shade), color);
        }
        weft_set_remap(canvas, remap);
        weft_scale(canvas, 1.5F, 1.5F);
        weft_draw_sprite(canvas, gallery->art.ferry, 0, 0);
    }
    if (!remap) weft_canvas_keep_error(canvas);
    weft_remap_destroy(remap);
}

void draw_palettes(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    WeftPalette palette = {12,
                           {0xff2a2340, 0xff565a78, 0xff2f7048, 0xff70b840, 0xffb8482f, 0xffe8903c,
                            0xff3070d0, 0xff40b8d0, 0xff8c8494, 0xffb8aaa4, 0xffd4c8b4,
                            0xfffff4dc}};
    const WeftCanvasOptions options = {.blitter = "palette-remap", .palette = &palette};
    WeftCanvas *screen = photograph_town(gallery, 116, 80, &options);
    next_cell(gallery, "32-bit");
    draw_town(gallery, canvas);

    next_cell(gallery, "matched to 12 colours");
    weft_draw_sprite(canvas, weft_canvas_sprite(screen), -58, -40);

    next_cell(gallery, "the palette faded");
    weft_palette_fade(&palette, 0xff101860, 0.5F);
    if (weft_canvas_show_palette(screen, &palette) != WEFT_OK) weft_canvas_keep_error(canvas);
    weft_draw_sprite(canvas, weft_canvas_sprite(screen), -58, -40);
    weft_canvas_destroy(screen);
}

static void look_at_town(Gallery *gallery, const char *caption, float zoom, float angle) {
    next_cell(gallery, caption);
    const WeftRect view = weft_get_viewport(gallery->canvas);
    WeftCamera camera = weft_camera(view.width, view.height);
    camera.zoom = zoom;
    camera.angle = angle;
    weft_set_camera(gallery->canvas, camera);
    weft_set_filter(gallery->canvas, WEFT_FILTER_LEVELS);
    draw_town(gallery, gallery->canvas);
}

void draw_cameras(Gallery *gallery) {
    look_at_town(gallery, "zoom 1/4", 0.25F, 0);
    look_at_town(gallery, "zoom 1", 1, 0);
    look_at_town(gallery, "zoom 3, turned", 3, 0.3F);
}

/* Each branch inherits its parent's transform and tint. */
static void draw_branch(WeftCanvas *canvas, int forks) {
    weft_draw_line(canvas, (WeftVector){0, 0}, (WeftVector){0, -20}, 0xffffe2b0);
    for (int side = -1; forks > 0 && side <= 1; side += 2) {
        weft_save(canvas);
        weft_translate(canvas, 0, -19);
        weft_rotate(canvas, (float)side * 0.5F + 0.06F);
        weft_scale(canvas, 0.76F, 0.76F);
        weft_multiply_tint(canvas, 0xffd8fae8);
        draw_branch(canvas, forks - 1);
        weft_restore(canvas);
    }
}

void draw_state(Gallery *gallery) {
    WeftCanvas *canvas = gallery->canvas;
    next_cell(gallery, "save and restore");
    weft_translate(canvas, 0, 36);
    weft_set_antialias(canvas, true);
    weft_set_line_width(canvas, 3);
    draw_branch(canvas, 7);

    next_cell(gallery, "clip");
    for (int i = 0; i < 3; i++) {
        weft_save(canvas);
        weft_clip(canvas, (WeftArea){-53 + 36 * (float)i, -35 + 6 * (float)i, 34, 58});
        draw_town(gallery, canvas);
        weft_restore(canvas);
    }

    next_cell(gallery, "depth");
    for (int i = -2; i <= 2; i++) {
        weft_set_depth(canvas, -i * i);
        weft_draw_sprite(canvas, gallery->art.town[ART_HOUSE + 2 * (i + 2)], 17 * (float)i,
                         (float)(26 - 4 * i * i));
    }
}
