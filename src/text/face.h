/* One font of a TTF, OTF or TTC file, in its own units: what Weft reads through stb_truetype. */
#ifndef WEFT_TEXT_FACE_H
#define WEFT_TEXT_FACE_H

#include "src/raster/outline.h"
#include "src/text/sfnt.h"

typedef struct Face Face;

/* Takes the file's bytes, also if it fails. A font in which no character has an outline is refused.
 */
Face *weft_face_open(WeftBytes file, int index);
void weft_face_close(Face *face);

const Sfnt *weft_face_tables(const Face *face);

typedef struct LineMetrics {
    int ascent, line_height;
} LineMetrics;

LineMetrics weft_face_line_metrics(const Face *face);

/* 0 if the font lacks the character, or has it only as a picture of a kind that is not read. */
int weft_face_find_glyph(const Face *face, uint32_t character);

int weft_face_advance(const Face *face, int glyph);
int weft_face_kerning(const Face *face, int first, int second);

/* Steps in the font's units, with y up. They are the caller's to change until the next call. */
typedef struct Contours {
    OutlineStep *steps;
    size_t count;
} Contours;

/* Glyph 0 is a hollow box: a font's own is often blank. */
WeftStatus weft_face_contours(Face *face, int glyph, Contours *contours);

/* The number of coloured layers that draw a glyph which has no outline of its own, or 0. */
int weft_face_layer_count(const Face *face, int glyph);

/* They are counted from the bottom. */
ColorLayer weft_face_layer(const Face *face, int glyph, int number);

#endif
