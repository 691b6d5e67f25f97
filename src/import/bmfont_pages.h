/* A BMFont's pages, as atlases for its glyphs. */
#ifndef WEFT_IMPORT_BMFONT_PAGES_H
#define WEFT_IMPORT_BMFONT_PAGES_H

#include "src/import/tree.h"

#include <weft/text.h>

enum {
    MAX_PAGES = 256,
    ALL_CHANNELS = 4, /* beside the places of R, G, B and A in a pixel */
};

typedef struct Page {
    bool listed;
    const char *name;
    WeftSprite *atlases[ALL_CHANNELS + 1]; /* by channel, made when a glyph needs one */
} Page;

typedef struct Pages {
    WeftSpriteCache *cache;
    const Node *font;
    Page *items; /* MAX_PAGES, by id */
    int count;   /* that the font lists */
    bool inked;  /* some glyph has a pixel that shows */
} Pages;

/* Reads the list of `font`'s pages. */
void weft_pages_list(Pages *pages);

/* Gives each glyph that is not empty its atlas. `nodes` has each glyph's own. Fails the load if no
 * glyph would draw anything. */
void weft_pages_load(Pages *pages, WeftBitmapGlyph *glyphs, const Node *const *nodes, size_t count);

void weft_pages_free(Pages *pages);

#endif
