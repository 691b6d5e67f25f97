/* What the tests of maps share: a cache, and small maps written on the spot. */
#ifndef WEFT_TESTS_MAPS_H
#define WEFT_TESTS_MAPS_H

#include "tests/support/letters.h"

#include <weft/import_map.h>

/* A fixture. It makes `map_cache`, and saves "abcd.png", whose pixels are "abcd/". */
void set_up_maps(void);
void tear_down_maps(void);
extern WeftSpriteCache *map_cache;

/* The start of a map of 2x2 cells of one pixel, and a tileset that gives it "abcd" from id 1. */
#define TMX_START "<map width='2' height='2' tilewidth='1' tileheight='1'"
#define TMX_IMAGE "tilewidth='1' tileheight='1'><image source='abcd.png'/>"
#define TMX_TILESET "<tileset firstgid='1' " TMX_IMAGE "</tileset>"
#define TMX(body) TMX_START ">" TMX_TILESET body "</map>"

#define JSON_START "{'width': 2, 'height': 2, 'tilewidth': 1, 'tileheight': 1, "
#define JSON_IMAGE "'tilewidth': 1, 'tileheight': 1, 'image': 'abcd.png'"
#define JSON_TILESETS "'tilesets': [{'firstgid': 1, " JSON_IMAGE "}], "
#define JSON(layers) JSON_START JSON_TILESETS "'layers': [" layers "]}"

/* Loads text as write_quoted saves it, under the name "level.map". The fixture destroys the map. */
WeftMap *load_map(const char *text);

/* Fails unless the map's bounds show the picture. */
void assert_map_shows(const WeftMap *map, const char *expected);

#endif
