/* What the demos share. A demo is an app module with an atlas that is built into the program. */
#ifndef WEFT_CLI_DEMO_H
#define WEFT_CLI_DEMO_H

#include <weft/app.h>

enum {
    SCREEN_WIDTH = 640,
    SCREEN_HEIGHT = 360,
    STEPS_PER_SECOND = 60 /* the demos count time in fixed steps, and speeds in pixels a step */
};

typedef struct AtlasFrame {
    WeftRect rect;
    WeftPoint anchor;
} AtlasFrame;

typedef struct Demo {
    const char *title;
    const char *keys;   /* a line for the foot of the screen */
    const uint8_t *png; /* the atlas, an indexed image */
    size_t png_size;
    const AtlasFrame *frames;
    size_t frame_count;
    size_t state_size; /* the module's `user` is this many bytes, zeroed */
    WeftModule module;
} Demo;

extern const Demo demo_bullets, demo_town, demo_panels;

/* An app that is ready to run the demo, or NULL with the error set. */
WeftApp *demo_open(const Demo *demo, WeftAppOptions options);

typedef struct Art {
    WeftSheet *sheet; /* its frames are numbered by the ART_ constants in assets/ */
    WeftPalette palette;
    WeftTextStyle text; /* white, with a shadow */
} Art;

/* The art of the demo that the app runs. */
const Art *demo_art(const WeftApp *app);

/* Draws a frame of the art with its anchor at a point. */
void demo_draw(WeftCanvas *canvas, const Art *art, int frame, WeftVector at);

/* Where the arrow keys, WASD and the first controller point: at most 1 long. */
WeftVector demo_direction(const WeftApp *app);

/* A number from 0 up to 1 that looks random, and is always the same for the same arguments. */
float demo_chance(int item, int purpose);

/* Likewise, a whole number from 0 up to `count`. */
int demo_pick(int item, int purpose, int count);

/* A sine wave with a period of 1. Unlike libm's, it is the same on every machine. */
float demo_wave(float turns);

/* The vector of that length and angle. */
WeftVector demo_polar(float length, float angle);

float demo_distance(WeftVector a, WeftVector b);

#endif
