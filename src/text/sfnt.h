/* The frame of a TTF, OTF or TTC file, checked before stb_truetype, which checks no bounds, sees
 * it. This catches files that are cut short or of another kind, but not damage within a glyph. */
#ifndef WEFT_TEXT_SFNT_H
#define WEFT_TEXT_SFNT_H

#include <weft/base.h>

/* Offsets are from the start of the file. */
typedef struct Sfnt {
    uint32_t start;         /* of the font's table directory */
    uint32_t character_map; /* the widest Unicode subtable of `cmap` */
    uint32_t cff_size;      /* 0 if the outlines are TrueType's */
    int units_per_em;
    int glyph_count;
    bool has_kern; /* whether the first subtable of `kern` is there in full */
} Sfnt;

WeftStatus weft_sfnt_check(WeftBytes file, int index, Sfnt *sfnt);

#endif
