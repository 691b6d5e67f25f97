/* Where the samples of a YUV picture lie, when SDL takes it as one block of memory. */
#ifndef WEFT_DROPIN_YUV_H
#define WEFT_DROPIN_YUV_H

#include <weft/geometry.h>

#include <SDL.h>

/* A sample covers 2^shift_x by 2^shift_y pixels. In a packed format, it is a pair of pixels. */
typedef struct YuvPlane {
    ptrdiff_t offset, pitch;
    int bytes, shift_x, shift_y;
} YuvPlane;

typedef struct YuvLayout {
    YuvPlane planes[3]; /* in the order of memory */
    int count;
    ptrdiff_t size;
} YuvLayout;

bool yuv_is_format(Uint32 format);

/* The pitch of the first plane, with no padding. */
int yuv_pitch(Uint32 format, int width);

/* The planes of a picture whose first plane has that pitch. */
YuvLayout yuv_layout(Uint32 format, int pitch, int height);

/* Where a plane's sample for the corner of a rectangle lies in the block. */
ptrdiff_t yuv_offset(const YuvPlane *plane, WeftRect rect);

/* Copies the samples of a rectangle into one plane of a block. False if `pitch` is too short. */
bool yuv_copy(uint8_t *block, const YuvPlane *plane, WeftRect rect, const uint8_t *from,
              ptrdiff_t pitch);

#endif
