/* Which frames of a sheet Aseprite's tags and slices mean.
 *
 * Aseprite lists every tag and slice of every exported file, each with the frame numbers of its own
 * file, whichever frames the sheet has. Only the frames' names tell the two apart. By default they
 * are "TITLE (LAYER) #TAG NUMBER.aseprite", where a part is left out unless the export is split by
 * it. The number counts from the start of the file or the tag, and goes on over empty frames. */
#ifndef WEFT_IMPORT_ASEPRITE_H
#define WEFT_IMPORT_ASEPRITE_H

#include "src/import/tree.h"

#include <weft/sheet.h>

/* A part of a name. */
typedef struct Words {
    const char *text;
    size_t length;
} Words;

/* Consecutive frames of the sheet that are of one file, layer and tag. */
typedef struct Strip {
    int first, count;
    Words stem;              /* of their names: what precedes the number */
    Words title, layer, tag; /* the parts of a default stem; any other is all title */
    bool mixed;              /* the stem changes while the numbers go on */
    int file;                /* counts the changes of title */
} Strip;

/* Where a sheet's frames came from. */
typedef struct Origin {
    Load *load;
    WeftSheet *sheet;
    int frame_count;
    bool by_aseprite;   /* otherwise the names tell nothing */
    bool default_names; /* they have the default form */
    bool split_grid;    /* its frames are cells of the files' frames */
    int *numbers;       /* of each frame in its file; they rise within a strip */
    Strip *strips;
    int strip_count;
} Origin;

/* Whether a sheet's "meta" or its first frame's name is Aseprite's. */
bool weft_origin_is_aseprite(const Node *meta, const char *frame_name);

/* Fills in the numbers and the strips from the frames' names. */
void weft_origin_read_names(Origin *origin);

/* Makes the sheet one strip, in which a frame's number is its position. */
void weft_origin_ignore_names(Origin *origin);

/* Whether that is what it is. */
bool weft_origin_is_plain(const Origin *origin);

/* The position in the sheet of a strip's first frame with at least that number, or the strip's end.
 */
int weft_origin_find(const Origin *origin, const Strip *strip, int64_t number);

/* Fails the load, and returns false, if comparing so many things with so many takes too long. */
bool weft_origin_afford(const Node *node, int64_t things, int64_t others);

Words weft_words(const char *text);
bool weft_words_equal(Words a, Words b);

/* Whether the first starts or ends with the second, as whole words. */
bool weft_words_start(Words words, Words start);
bool weft_words_end(Words words, Words end);

/* Adds the animations of a list of tags, and corrects the numbers by them. Slices come after. */
void weft_origin_read_tags(Origin *origin, const Node *list);
void weft_origin_read_slices(const Origin *origin, const Node *list);

/* A rectangle with "x", "y", "w" and "h", and the borders around a 9-patch centre. Zero for NULL.
 */
WeftRect weft_sheet_read_rect(const Node *node);
WeftBorders weft_sheet_read_center(const Node *node, WeftRect bounds);

#endif
