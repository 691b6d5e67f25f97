/* Encoding PNG files. */
#ifndef WEFT_IMAGE_SAVE_H
#define WEFT_IMAGE_SAVE_H

#include <weft/pixels.h>

/* The file that weft_pixels_save_png writes, for weft_free. Both sides are from 1 to WEFT_MAX_SIDE.
 */
WeftStatus weft_encode_png(const WeftPixels *pixels, WeftBytes *png);

#endif
