/* Telling which loader a file is for. */
#ifndef WEFT_IMPORT_KIND_H
#define WEFT_IMPORT_KIND_H

#include <weft/import_options.h>

WEFT_BEGIN_DECLARATIONS

/* What a file holds. */
typedef enum WeftFileKind {
    WEFT_FILE_IMAGE, /* any binary file that is none of the others; an animated GIF too */
    WEFT_FILE_PALETTE,
    WEFT_FILE_SHEET,
    WEFT_FILE_MAP, /* or a world of maps; weft_world_load reads either */
    WEFT_FILE_BMFONT,
} WeftFileKind;

/* Judges by content, so the file may still fail to load. Text of no such kind, and broken JSON or
 * XML, is an error. NULL options are the defaults. */
WEFT_API WeftStatus weft_import_identify(const char *path, const WeftImportOptions *options,
                                         WeftFileKind *kind);

WEFT_END_DECLARATIONS

#endif
