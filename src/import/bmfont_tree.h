/* BMFont's forms as one tree. */
#ifndef WEFT_IMPORT_BMFONT_TREE_H
#define WEFT_IMPORT_BMFONT_TREE_H

#include "src/import/tree.h"

/* The <font> element, shaped as in the XML form, or JSON's root. NULL if `file` is, or the load
 * fails. */
const Node *weft_bmfont_parse(const File *file);

#endif
