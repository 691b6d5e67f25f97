/* The compressor for PNG files. */
#ifndef WEFT_IMAGE_DEFLATE_H
#define WEFT_IMAGE_DEFLATE_H

#include <weft/base.h>

/* A zlib stream of fewer than 2^31 bytes, for weft_free. Its data is NULL, with the error set, if
 * memory runs out. */
WeftBytes weft_deflate(const uint8_t *bytes, size_t size);

#endif
