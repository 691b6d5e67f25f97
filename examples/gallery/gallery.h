/* What the gallery's pictures share. Each is a grid of captioned cells. */
#ifndef GALLERY_H
#define GALLERY_H

#include <weft/weft.h>

enum {
    ATLAS_CAPACITY = 512
};

/* Frames of the demos' atlases, anchored at their middles. */
typedef struct Art {
    WeftSprite *windmill, *ferry, *window, *glow, *fish, *gem;
    WeftSprite *town[ATLAS_CAPACITY]; /* every frame of the town, with its own anchor */
    WeftPalette palette;
} Art;

typedef struct Gallery {
    WeftSpriteCache *cache;
    Art art;
    WeftFont *builtin, *sans, *serif;
    WeftCanvas *canvas; /* of the picture in hand */
    int columns, cell_height;
    int cells; /* started so far */
} Gallery;

/* Resets the state and moves on to the next cell, with the origin in its middle and two pixels to
 * the unit. Returns the cell in those coordinates. */
WeftArea next_cell(Gallery *gallery, const char *caption);

/* Starts a cell with one pixel to the unit, from its top-left corner less a margin. */
WeftTextStyle start_text_cell(Gallery *gallery, const char *caption, WeftFont *font, float size);

/* Where a frame lies in an atlas, as the generated tables give it. */
typedef struct AtlasFrame {
    WeftRect rect;
    WeftPoint anchor;
} AtlasFrame;

/* NULL, with the error set, if it fails or the atlas is NULL. */
WeftSprite *cut_centered(WeftSprite *atlas, const AtlasFrame *frame);

bool load_town(Gallery *gallery);

/* Draws the town with its square at the origin. */
void draw_town(const Gallery *gallery, WeftCanvas *canvas);

/* An offscreen canvas that shows the town. If it is NULL, the picture in hand has failed. */
WeftCanvas *photograph_town(Gallery *gallery, int width, int height,
                            const WeftCanvasOptions *options);

void draw_colors(Gallery *gallery);
void draw_blend_modes(Gallery *gallery);
void draw_remaps(Gallery *gallery);
void draw_palettes(Gallery *gallery);
void draw_transforms(Gallery *gallery);
void draw_nine_slices(Gallery *gallery);
void draw_state(Gallery *gallery);
void draw_cameras(Gallery *gallery);
void draw_shapes(Gallery *gallery);
void draw_lines(Gallery *gallery);
void draw_paths(Gallery *gallery);
void draw_gradients(Gallery *gallery);
void draw_paints(Gallery *gallery);
void draw_clips(Gallery *gallery);
void draw_text(Gallery *gallery);
void draw_text_spans(Gallery *gallery);
void draw_text_shaping(Gallery *gallery);
void draw_blurs(Gallery *gallery);
void draw_shaders(Gallery *gallery);
void draw_custom(Gallery *gallery);
void draw_imports(Gallery *gallery);
void draw_perspective(Gallery *gallery);
void draw_smooth_sprites(Gallery *gallery);
void draw_area_shaders(Gallery *gallery);
void draw_screen_filters(Gallery *gallery);

#endif
