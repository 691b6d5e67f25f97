/* Pictures spelt as text: "ab/c./" is two rows of two. A dot is a transparent pixel, and any other
 * letter an opaque one that has the letter's code as its blue. */
#ifndef WEFT_TESTS_LETTERS_H
#define WEFT_TESTS_LETTERS_H

#include "tests/support/test.h"

/* ARGB8888, for free_pixels. */
WeftPixels spell_pixels(const char *letters);

WeftSprite *spell_sprite(WeftSpriteCache *cache, const char *letters);

/* Saves it as a PNG file in the scratch folder. */
Path spell_file(const char *name, const char *letters);

/* Transparent pixels of the size of a picture, with a frame begun on them. */
typedef struct Page {
    WeftPixels pixels;
    WeftCanvas *canvas;
    const char *expected;
} Page;

Page begin_page(const char *expected);

/* Ends the frame, fails unless it shows the picture, and frees the page. */
void assert_page(Page *page);

/* Fails unless the pixels show the picture. */
void assert_spells(const WeftPixels *pixels, const char *expected);

/* Writes text into the scratch folder with a double quote for each single one, to spare escapes. */
Path write_quoted(const char *name, const char *text);

#endif
