/* What a random frame is drawn with: a canvas, and the sprites and fonts made for it. */
#ifndef WEFT_CLI_VERIFY_STAGE_H
#define WEFT_CLI_VERIFY_STAGE_H

#include "src/cli/verify/dice.h"

#include <weft/shapes.h>
#include <weft/text.h>

enum {
    STAGE_SPRITES = 6,
    STAGE_FONTS = 3,
    MOST_STEPS = 24
};

/* A custom draw, which runs when the frame ends. */
typedef struct Cue {
    Dice dice;
    WeftSprite *sprite;
    int width, height; /* of the target */
} Cue;

typedef struct Stage {
    Dice dice;
    WeftPixels target;
    WeftRect host_clip;
    WeftCanvasOptions options;
    WeftCanvas *canvas;
    WeftSpriteCache *cache;
    WeftBytes font_file; /* may be empty */
    int step;
    int groups; /* that were begun inside another */

    /* Each of these is made at its first use. */
    WeftSprite *sprites[STAGE_SPRITES];
    WeftCanvas *offscreen[STAGE_SPRITES]; /* for a sprite that shows one */
    void *borrowed[STAGE_SPRITES];        /* for a sprite that borrows pixels */
    WeftFont *fonts[STAGE_FONTS];
    Cue cues[MOST_STEPS];
} Stage;

/* One call of the API, or a few that belong together, with random arguments. */
typedef struct Move {
    const char *name;
    void (*play)(Stage *stage);
    int weight;
} Move;

/* Each list ends with a weight of 0. */
extern const Move state_moves[];
extern const Move sprite_moves[];
extern const Move shape_moves[];
extern const Move text_moves[];

/* Moves after which a pixel depends on its neighbours, so that a clip changes the picture. */
extern const Move neighbour_moves[];

/* The same two kinds, for calls that came after 1.0. */
extern const Move look_moves[];
extern const Move look_neighbour_moves[];

/* Changes of state that came after 1.0: paints and clips. And groups of draws. */
extern const Move paint_moves[];
extern const Move group_moves[];

/* Paths, and lines with caps, joins and dashes. */
extern const Move path_moves[];

/* One of the stage's sprites, and one that is new. A failure sticks to the canvas. */
WeftSprite *stage_sprite(Stage *stage);
WeftSprite *stage_new_sprite(Stage *stage);

/* Replaces or destroys a sprite in mid-frame. */
void stage_change_sprite(Stage *stage);

void stage_free_sprites(Stage *stage);

/* A point and an area on or near the target. */
WeftVector stage_point(Stage *stage);
WeftArea stage_area(Stage *stage);

void dice_palette(Dice *dice, WeftPalette *palette);

/* For weft_remap_destroy; NULL if memory runs out. */
WeftRemap *dice_remap(Dice *dice);

#endif
