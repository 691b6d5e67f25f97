/* A BMP file as its headers describe it, whichever version they have. */
#ifndef WEFT_IMAGE_BMP_H
#define WEFT_IMAGE_BMP_H

#include "src/image/decode.h"

typedef enum BmpCoding {
    BMP_PLAIN,
    BMP_RUNS,
    BMP_EMBEDDED, /* the pixels are a whole PNG or JPEG file */
} BmpCoding;

typedef struct Bmp {
    int width, height;
    bool top_down;
    int bits; /* of a pixel */
    BmpCoding coding;
    uint32_t masks[4];      /* of red, green, blue and alpha, at 16 and 32 bits */
    bool alpha_is_optional; /* the file does not declare alpha, so all zero means opaque */
    WeftColor palette[WEFT_PALETTE_SIZE]; /* black where the file has no entry */
    size_t pixels;                        /* their offset, which is within the file */
} Bmp;

WeftStatus weft_bmp_read_header(const uint8_t *bytes, size_t size, Bmp *bmp);

#endif
