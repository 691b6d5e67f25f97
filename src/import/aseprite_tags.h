/* The tags of an export, on their way to animations. */
#ifndef WEFT_IMPORT_ASEPRITE_TAGS_H
#define WEFT_IMPORT_ASEPRITE_TAGS_H

#include "src/import/aseprite.h"

/* The strips that a tag takes its frames from: one for each layer. */
typedef struct Source {
    const Strip *strips;
    int count;
} Source;

typedef struct Tag {
    const Node *node;
    WeftAnimation animation; /* without its frames */
    Words name;
    int from, to;
    Source source;
    const char *obstacle; /* why it is left out, or NULL */
} Tag;

typedef struct Tags {
    Tag *items;
    int count;
} Tags;

static inline int weft_strip_last(const Origin *origin, const Strip *strip) {
    return origin->numbers[strip->first + strip->count - 1];
}

/* The highest frame number that any of the tags has. */
int weft_tags_reach(Tags tags);

/* Gives each tag the strips of its file, or an obstacle. False if it does neither, because the tags
 * are better taken as positions in the sheet. */
bool weft_tags_find_files(const Origin *origin, Tags tags);

#endif
