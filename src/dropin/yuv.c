#include "src/dropin/yuv.h"

#include <stdlib.h>
#include <string.h>

static int plane_count(Uint32 format) {
    switch (format) {
    case SDL_PIXELFORMAT_YUY2:
    case SDL_PIXELFORMAT_UYVY:
    case SDL_PIXELFORMAT_YVYU: return 1;
    case SDL_PIXELFORMAT_NV12:
    case SDL_PIXELFORMAT_NV21: return 2;
    case SDL_PIXELFORMAT_YV12:
    case SDL_PIXELFORMAT_IYUV: return 3;
    default: return 0;
    }
}

/* Rounds up: an odd pixel has a sample too. */
static ptrdiff_t samples(ptrdiff_t pixels, int shift) {
    return (pixels + shift) / (1 + shift);
}

bool yuv_is_format(Uint32 format) {
    return plane_count(format) > 0;
}

int yuv_pitch(Uint32 format, int width) {
    return plane_count(format) == 1 ? (int)samples(width, 1) * 4 : width;
}

YuvLayout yuv_layout(Uint32 format, int pitch, int height) {
    YuvLayout layout = {.count = plane_count(format), .size = (ptrdiff_t)pitch * height};
    const bool packed = layout.count == 1;
    layout.planes[0] = (YuvPlane){.pitch = pitch, .bytes = packed ? 4 : 1, .shift_x = packed};
    for (int i = 1; i < layout.count; i++) {
        const int bytes = layout.count == 2 ? 2 : 1;
        layout.planes[i] = (YuvPlane){layout.size, samples(pitch, 1) * bytes, bytes, 1, 1};
        layout.size += layout.planes[i].pitch * samples(height, 1);
    }
    return layout;
}

ptrdiff_t yuv_offset(const YuvPlane *plane, WeftRect rect) {
    return plane->offset + (rect.y >> plane->shift_y) * plane->pitch +
           (ptrdiff_t)(rect.x >> plane->shift_x) * plane->bytes;
}

bool yuv_copy(uint8_t *block, const YuvPlane *plane, WeftRect rect, const uint8_t *from,
              ptrdiff_t pitch) {
    const ptrdiff_t length = samples(rect.width, plane->shift_x) * plane->bytes;
    const ptrdiff_t rows = samples(rect.height, plane->shift_y);
    if (rows > 1 && llabs(pitch) < length) return false;
    uint8_t *to = block + yuv_offset(plane, rect);
    for (ptrdiff_t y = 0; y < rows; y++) {
        memcpy(to + y * plane->pitch, from + y * pitch, (size_t)length);
    }
    return true;
}
