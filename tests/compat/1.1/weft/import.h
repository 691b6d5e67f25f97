/* Art as its tools save it. This header includes all of libweft-import's. */
#ifndef WEFT_IMPORT_H
#define WEFT_IMPORT_H

#include <weft/import_aseprite.h>
#include <weft/import_font.h>
#include <weft/import_kind.h>
#include <weft/import_map.h>
#include <weft/import_options.h>
#include <weft/import_sheet.h>
#include <weft/import_world.h>

#endif
