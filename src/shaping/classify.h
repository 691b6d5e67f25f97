/* Finds the direction and the script of each character. */
#ifndef WEFT_SHAPING_CLASSIFY_H
#define WEFT_SHAPING_CLASSIFY_H

#include <weft/shaper.h>

/* A WeftShaper's `classify`. Scripts are values of hb_script_t. */
WeftStatus weft_shaping_classify(const uint32_t *characters, size_t count,
                                 WeftCharacterClass *classes, uint8_t *level);

#endif
