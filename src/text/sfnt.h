/* The frame of a TTF, OTF or TTC file, checked before stb_truetype, which checks no bounds, sees
 * it. This catches files that are cut short or of another kind, but not damage within a glyph. */
#ifndef WEFT_TEXT_SFNT_H
#define WEFT_TEXT_SFNT_H

#include "src/text/slice.h"

#include <weft/color.h>

/* What a character map's codes are, from the least wanted. */
typedef enum MapEncoding {
    MAP_UNKNOWN,
    MAP_MAC_ROMAN,
    MAP_SYMBOL,
    MAP_UNICODE,
} MapEncoding;

/* Offsets are from the start of the file. */
typedef struct Sfnt {
    uint32_t start;         /* of the font's table directory */
    uint32_t character_map; /* the best subtable of `cmap` */
    uint32_t map_record;    /* the entry of `cmap` that points to it */
    MapEncoding encoding;
    uint32_t cff_size; /* 0 if the outlines are TrueType's */
    int units_per_em;
    int glyph_count;
    bool has_kern; /* whether the first subtable of `kern` is there in full */

    Slice layers, palettes;      /* COLR and CPAL, or empty */
    const char *unread_pictures; /* for messages: what else the font has for glyphs, or NULL */
    bool has_unread_colors;      /* those are colour glyphs, and not a small size of its outlines */
} Sfnt;

WeftStatus weft_sfnt_check(WeftBytes file, int index, Sfnt *sfnt);

/* Fails, naming what the font has instead. */
WeftStatus weft_sfnt_fail_no_outlines(const Sfnt *sfnt);

/* A part of a glyph of COLR version 0, in the first palette. The text's own colour is white. */
typedef struct ColorLayer {
    int glyph;
    WeftColor color;
} ColorLayer;

int weft_sfnt_layer_count(const Sfnt *sfnt, int glyph);
ColorLayer weft_sfnt_layer(const Sfnt *sfnt, int glyph, int number);

#endif
