/* Finding the image that a file names. Tools write its path as it was on the artist's machine, or
 * leave it out, and artists rename both files. */
#ifndef WEFT_IMPORT_IMAGE_SEARCH_H
#define WEFT_IMPORT_IMAGE_SEARCH_H

#include "src/import/load.h"

/* What follows the last slash of either kind. */
const char *weft_base_name(const char *path);

/* Reads the first that exists of: `given`, unless it is ""; its base name; and the asker's own name
 * with each of the `endings`, which end with NULL, in place of its extension. If none does, the
 * load fails with the first. The file is for weft_file_take_image or weft_file_take_sprite. */
File *weft_file_search(const File *asker, const char *given, const char *const *endings);

#endif
