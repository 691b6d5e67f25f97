/* What tests of the core draw with, and on. */
#ifndef WEFT_TESTS_RIG_H
#define WEFT_TESTS_RIG_H

#include "tests/support/test.h"

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Fails unless a call returns that status, and leaves a message that has the text. */
#define assert_fails(call, status, text)                                                           \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        assert_error_has(text);                                                                    \
    } while (0)

/* Likewise for a constructor. */
#define assert_not_made(call, status, text)                                                        \
    assert_fails((call) ? WEFT_OK : weft_error_status(), status, text)

/* A cache, and a canvas on transparent ARGB8888 pixels. */
typedef struct Rig {
    WeftSpriteCache *cache;
    WeftPixels pixels;
    WeftCanvas *canvas;
} Rig;

/* NULL options mean one thread. */
Rig make_rig(int width, int height, const WeftCanvasOptions *options);
void free_rig(Rig *rig);

/* Begins a frame, and clears it to transparent. */
void begin_clear(WeftCanvas *canvas);

/* A region of all the pixels; a NULL blitter is the fastest. */
WeftDrawPixelInfo region_on(const WeftPixels *pixels, const WeftBlitter *blitter);

/* These take pixels of four bytes. `scatter_pixels` writes random_color, premultiplied. */
void set_pixel(const WeftPixels *pixels, int x, int y, uint32_t pixel);
void scatter_pixels(const WeftPixels *pixels, Random *random);

/* A sprite of scattered pixels. */
WeftSprite *scattered_sprite(WeftSpriteCache *cache, Random *random, int width, int height);

/* A sprite from rows of indices with no padding. */
WeftSprite *indexed_sprite(WeftSpriteCache *cache, const uint8_t *indices, WeftPoint size,
                           const WeftPalette *palette, int transparent);

/* Fails unless weft_sprite_read gives a picture that is spelt as in letters.h. */
void assert_sprite_spells(WeftSprite *sprite, const char *expected);

/* Fails unless the rectangle is that one. */
void assert_rect_is(WeftRect actual, WeftRect expected);

#endif
