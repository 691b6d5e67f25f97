#include "blitters/pixels.h"

#include "src/base/error.h"
#include "src/base/pixel.h"

#include <stdlib.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Weft's pixel formats need a little-endian machine"
#endif

static const WeftLayout layouts[] = {
    [WEFT_FORMAT_XRGB8888] = {4, 0xff0000, 0xff00, 0xff, 0},
    [WEFT_FORMAT_ARGB8888] = {4, 0xff0000, 0xff00, 0xff, 0xff000000},
    [WEFT_FORMAT_RGBA32] = {4, 0xff, 0xff00, 0xff0000, 0xff000000},
    [WEFT_FORMAT_RGB24] = {3, 0xff, 0xff00, 0xff0000, 0},
    [WEFT_FORMAT_BGR24] = {3, 0xff0000, 0xff00, 0xff, 0},
    [WEFT_FORMAT_RGB565] = {2, 0xf800, 0x7e0, 0x1f, 0},
    [WEFT_FORMAT_INDEX8] = {1, 0, 0, 0, 0},
    [WEFT_FORMAT_RGB565_SWAPPED] = {2, 0xf800, 0x7e0, 0x1f, 0},
    [WEFT_FORMAT_GREY8] = {1, 0xff, 0xff, 0xff, 0},
    [WEFT_FORMAT_ALPHA8] = {1, 0xff, 0xff, 0xff, 0xff},
};

const WeftLayout *weft_pixels_layout(const WeftPixels *pixels) {
    static const WeftLayout one_bit = {1, 1, 1, 1, 0};
    if (weft_format_is_mono(pixels->format)) return &one_bit;
    return pixels->format == WEFT_FORMAT_CUSTOM ? pixels->layout : &layouts[pixels->format];
}

static bool layout_is_valid(const WeftLayout *layout) {
    if (layout->bytes < 1 || layout->bytes > 4) return false;
    const uint32_t masks[] = {layout->red, layout->green, layout->blue, layout->alpha};
    uint32_t free_bits = UINT32_MAX >> (32 - 8 * layout->bytes);
    for (int i = 0; i < 4; i++) {
        const uint32_t max = masks[i] ? masks[i] >> weft_lowest_bit(masks[i]) : 0;
        if ((masks[i] & ~free_bits) != 0 || max > 1023 || (max & (max + 1)) != 0) return false;
        free_bits &= ~masks[i];
    }
    return layout->red != 0 && layout->green != 0 && layout->blue != 0;
}

WeftStatus weft_palette_check(const WeftPalette *palette, const char *call) {
    if (!palette) return weft_fail_null(call, "the palette");
    if (palette->count >= 1 && palette->count <= WEFT_PALETTE_SIZE) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a palette has 1 to %d colours, not %d", call,
                     WEFT_PALETTE_SIZE, palette->count);
}

static WeftStatus check_format(const WeftPixels *pixels, const char *call) {
    if ((unsigned)pixels->format > WEFT_FORMAT_ALPHA8 && !weft_format_is_mono(pixels->format)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a pixel format", call,
                         (int)pixels->format);
    }
    if (pixels->format == WEFT_FORMAT_INDEX8) return weft_palette_check(pixels->palette, call);
    if (pixels->format != WEFT_FORMAT_CUSTOM) return WEFT_OK;
    if (!pixels->layout) return weft_fail_null(call, "the layout");
    if (layout_is_valid(pixels->layout)) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT,
                     "%s: a layout needs 1 to 4 bytes, and separate masks of 1 to 10 adjacent bits",
                     call);
}

WeftStatus weft_pixels_check(const WeftPixels *pixels, const char *call) {
    if (!pixels) return weft_fail_null(call, "the description of the pixels");
    if (!pixels->data) return weft_fail_null(call, "the address of the pixels");
    WeftStatus status = weft_check_size(call, pixels->width, pixels->height);
    if (status == WEFT_OK) status = check_format(pixels, call);
    if (status != WEFT_OK) return status;
    const int row_bytes = weft_pixels_row_bytes(pixels);
    if (llabs(pixels->pitch) >= row_bytes) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a pitch of %d bytes is less than a row's %d", call,
                     pixels->pitch, row_bytes);
}

int weft_pixels_bytes(const WeftPixels *pixels) {
    return weft_format_is_mono(pixels->format) ? 0 : weft_pixels_layout(pixels)->bytes;
}

int weft_pixels_row_bytes(const WeftPixels *pixels) {
    if (!weft_format_is_mono(pixels->format)) return pixels->width * weft_pixels_bytes(pixels);
    return (weft_format_bit_order(pixels->format).skipped + pixels->width + 7) / 8;
}

static BitRow bit_row(const WeftPixels *pixels, int y) {
    return (BitRow){weft_pixels_at(pixels, 0, 0, y), weft_format_bit_order(pixels->format)};
}

WeftPixels weft_pixels_part(const WeftPixels *pixels, Box box) {
    WeftPixels part = *pixels;
    if (weft_format_is_mono(pixels->format)) {
        const BitRow first = weft_bits_from(bit_row(pixels, box.top), box.left);
        part.data = first.bytes;
        part.format = (WeftFormat)((int)weft_format_base(pixels->format) + first.order.skipped);
    } else {
        part.data = weft_pixels_at(pixels, weft_pixels_bytes(pixels), box.left, box.top);
    }
    part.width = box.right - box.left;
    part.height = box.bottom - box.top;
    return part;
}

/* Whether all of `a` lies before `b` in memory. */
static bool lies_before(const WeftPixels *a, const WeftPixels *b) {
    const int a_row = a->pitch < 0 ? 0 : a->height - 1;
    const int b_row = b->pitch < 0 ? b->height - 1 : 0;
    return (uintptr_t)weft_pixels_at(a, 1, weft_pixels_row_bytes(a), a_row) <=
           (uintptr_t)weft_pixels_at(b, 0, 0, b_row);
}

bool weft_pixels_overlap(const WeftPixels *a, const WeftPixels *b) {
    return !lies_before(a, b) && !lies_before(b, a);
}

void weft_pixels_keep(KeptPixels *kept, const WeftPixels *pixels) {
    if (pixels->format == WEFT_FORMAT_INDEX8) kept->palette = *pixels->palette;
    if (pixels->format == WEFT_FORMAT_CUSTOM) kept->layout = *pixels->layout;
    kept->pixels = *pixels;
    kept->pixels.palette = &kept->palette;
    kept->pixels.layout = &kept->layout;
}

WeftStatus weft_palette_entry(const WeftPalette *palette, uint8_t index, const char *call,
                              WeftColor *color) {
    const WeftStatus status = weft_palette_check(palette, call);
    if (status != WEFT_OK) return status;
    if (index >= palette->count) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the index is %d, but the palette has %d colours",
                         call, index, palette->count);
    }
    *color = palette->colors[index] | ALPHA_BITS;
    return WEFT_OK;
}

void weft_pixels_move(const WeftPixels *to, Box box, const WeftPixels *from, WeftPoint shift) {
    const WeftPixels target = weft_pixels_part(to, box);
    const WeftPixels source = weft_pixels_part(from, weft_box_move(box, -shift.x, -shift.y));
    const size_t bytes = (size_t)weft_pixels_row_bytes(&target);
    const bool last_first = ((uintptr_t)target.data > (uintptr_t)source.data) == (to->pitch > 0);
    for (int i = 0; i < target.height; i++) {
        const int y = last_first ? target.height - 1 - i : i;
        if (weft_format_is_mono(to->format)) {
            weft_bits_move(bit_row(&target, y), bit_row(&source, y), target.width);
        } else {
            memmove(weft_pixels_at(&target, 0, 0, y), weft_pixels_at(&source, 0, 0, y), bytes);
        }
    }
}
