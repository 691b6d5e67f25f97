#include "src/sprite/dense.h"

#include "blitters/encode.h"
#include "src/base/error.h"

static size_t area_of(const Form *form) {
    return (size_t)form->width * (size_t)form->height;
}

Form *weft_dense_allocate(WeftSpriteCache *cache, int width, int height, bool tagged) {
    const size_t area = (size_t)width * (size_t)height;
    const size_t bytes = area * 4 + (tagged ? (area + TAG_PADDING) * sizeof(Tag) : 0);
    Form *form = weft_form_create(cache, OP_IMAGE, bytes);
    if (!form) return NULL;
    const uint8_t *data = weft_form_data(form);
    form->width = form->reach = width;
    form->height = height;
    form->as.image = (Image){.pixels = data,
                             .tags = tagged ? (const void *)(data + area * 4) : NULL,
                             .pitch = width * 4,
                             .width = width,
                             .height = height};
    return form;
}

Form *weft_dense_create(WeftSpriteCache *cache, int width, int height, bool tagged) {
    Form *form = weft_dense_allocate(cache, width, height, tagged);
    if (form) memset(weft_form_data(form), 0, form->data_bytes);
    return form;
}

Dense weft_dense_of(Form *form) {
    uint32_t *pixels = weft_form_data(form);
    return (Dense){pixels, form->as.image.tags ? (void *)(pixels + area_of(form)) : NULL};
}

/* What is known of the pixels seen so far. */
typedef struct AlphaKinds {
    bool transparent, translucent;
} AlphaKinds;

static Form *with_alpha_kinds(Form *form, AlphaKinds kinds) {
    form->as.image.opaque = !kinds.transparent && !kinds.translucent;
    form->as.image.crisp = !kinds.translucent;
    return form;
}

Form *weft_dense_finish(Form *form) {
    AlphaKinds kinds = {0};
    uint32_t *pixel = weft_form_data(form);
    for (const uint32_t *end = pixel + area_of(form); pixel < end; pixel++) {
        if (*pixel >= ALPHA_BITS) continue;
        if (*pixel >> 24) {
            kinds.translucent = true;
        } else {
            kinds.transparent = true;
            *pixel = 0; /* runs count on a transparent pixel having no colour */
        }
    }
    return with_alpha_kinds(form, kinds);
}

void weft_dense_classify(Form *form) {
    enum {
        BLOCK = 64 /* a constant count lets compilers use vectors */
    };
    const uint32_t *pixels = weft_form_data(form);
    const size_t count = area_of(form);
    uint32_t common = ALPHA_BITS;
    uint32_t translucent = 0;
    size_t at = 0;
    for (; at + BLOCK <= count && !translucent; at += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) {
            common &= pixels[at + i];
            translucent |= pixels[at + i] - 1 < ALPHA_BITS - 1;
        }
    }
    for (; at < count && !translucent; at++) {
        common &= pixels[at];
        translucent |= pixels[at] - 1 < ALPHA_BITS - 1;
    }
    with_alpha_kinds(form, (AlphaKinds){common != ALPHA_BITS, translucent});
}

/* Pixels that were taken from a straight image stay straight, with all their channels. */
static Form *finish_like(Form *form, const Image *image) {
    form->as.image.straight = image->straight;
    return image->straight ? form : weft_dense_finish(form);
}

WeftStatus weft_image_check(const WeftImage *image, const char *call) {
    if (!image) return weft_fail_null(call, "image");
    const WeftStatus status = weft_check_size(call, image->width, image->height);
    if (status != WEFT_OK || image->rgba) return status;
    if (!image->indices) return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the image has no pixels", call);
    return weft_palette_check(&image->palette, call);
}

/* Most pixels of most art are opaque or transparent, in long stretches, and need no product. */
static Form *premultiply_rows(Form *form, const WeftPixels *straight) {
    AlphaKinds kinds = {0};
    uint32_t *pixel = weft_form_data(form);
    for (int y = 0; y < form->height; y++) {
        const uint8_t *bytes = weft_pixels_at(straight, 4, 0, y);
        for (const uint32_t *end = pixel + form->width; pixel < end; pixel++, bytes += 4) {
            if (bytes[3] == 255) {
                *pixel = weft_read_rgba(bytes);
            } else if (bytes[3] == 0) {
                kinds.transparent = true;
            } else {
                kinds.translucent = true;
                *pixel = weft_premultiply(weft_read_rgba(bytes));
            }
        }
    }
    return with_alpha_kinds(form, kinds);
}

Form *weft_dense_from_rgba(WeftSpriteCache *cache, const WeftPixels *straight) {
    Form *form = weft_dense_create(cache, straight->width, straight->height, false);
    return form ? premultiply_rows(form, straight) : NULL;
}

static Tag tag_of_index(uint8_t index, uint32_t pixel) {
    return pixel >> 24 ? weft_tag(index, pixel >> 24) : 0;
}

static void read_indices(Form *form, const WeftPixels *pixels, Box box) {
    uint32_t colors[WEFT_PALETTE_SIZE];
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) {
        colors[i] =
            i < pixels->palette->count ? weft_premultiply(pixels->palette->colors[i]) : WEFT_BLACK;
    }
    const Dense dense = weft_dense_of(form);
    for (int y = box.top; y < box.bottom; y++) {
        const uint8_t *indices = weft_pixels_at(pixels, 1, 0, y);
        const ptrdiff_t row = (ptrdiff_t)y * form->width;
        for (int x = box.left; x < box.right; x++) {
            dense.pixels[row + x] = colors[indices[x]];
            if (dense.tags) dense.tags[row + x] = tag_of_index(indices[x], colors[indices[x]]);
        }
    }
}

void weft_dense_read(Form *form, const WeftPixels *pixels, Box box) {
    if (pixels->format == WEFT_FORMAT_INDEX8) {
        read_indices(form, pixels, box);
        return;
    }
    const WeftPixels whole = {.data = weft_form_data(form),
                              .pitch = form->as.image.pitch,
                              .format = WEFT_FORMAT_ARGB8888};
    const WeftPixels target = weft_pixels_part(&whole, box);
    const WeftPixels source = weft_pixels_part(pixels, box);
    (void)weft_pixels_convert(&target, &source);
}

Form *weft_dense_from_image(WeftSpriteCache *cache, const WeftImage *image) {
    Form *form = weft_dense_create(cache, image->width, image->height, image->indices != NULL);
    if (!form) return NULL;
    if (!image->rgba) {
        const WeftPixels indices = {
            .data = image->indices, .pitch = image->width, .palette = &image->palette};
        read_indices(form, &indices, (Box){0, 0, image->width, image->height});
        return weft_dense_finish(form);
    }
    premultiply_rows(form, &(WeftPixels){.data = image->rgba, .pitch = image->width * 4});
    const Dense dense = weft_dense_of(form);
    const uint8_t *indices = image->indices;
    for (size_t i = 0, count = indices && dense.tags ? area_of(form) : 0; i < count; i++) {
        dense.tags[i] = tag_of_index(indices[i], dense.pixels[i]);
    }
    return form;
}

static void copy_texel(Dense dense, ptrdiff_t to, const Image *image, WeftPoint from) {
    dense.pixels[to] = weft_image_pixel(image, from.x, from.y);
    if (dense.tags) dense.tags[to] = weft_image_tag(image, from.x, from.y);
}

static void repeat_texels(Dense dense, WeftPoint size, const Image *image, Enlargement repeats) {
    for (int y = 0; y < size.y; y++) {
        const ptrdiff_t row = (ptrdiff_t)y * size.x;
        if (y % repeats.down > 0 && !dense.tags) {
            memcpy(dense.pixels + row, dense.pixels + row - size.x, (size_t)size.x * 4);
            continue;
        }
        for (int x = 0; x < size.x; x++) {
            copy_texel(dense, row + x, image, (WeftPoint){x / repeats.across, y / repeats.down});
        }
    }
}

Form *weft_dense_cut(WeftSpriteCache *cache, const Image *image, const Cut *cut, WeftPoint size) {
    Form *form = weft_dense_create(cache, size.x, size.y, image->tags != NULL);
    if (!form) return NULL;
    const Dense dense = weft_dense_of(form);
    const Box box = weft_large_box(cut->box);
    const int width = weft_box_width(box);
    const int height = weft_box_height(box);
    if (cut->repeats.across) {
        repeat_texels(dense, size, image, cut->repeats);
        return finish_like(form, image);
    }
    const Box upright = weft_box_flip((Box){0, 0, width, height}, width, height, cut->flip);
    const bool by_rows = cut->flip == 0 && !dense.tags && !image->alpha_bits;
    for (int y = 0; y < upright.bottom; y++) {
        const ptrdiff_t row = (ptrdiff_t)(cut->offset.y + y) * size.x + cut->offset.x;
        if (by_rows) {
            memcpy(dense.pixels + row, weft_image_at(image, box.left, box.top + y),
                   (size_t)width * 4);
        }
        for (int x = 0; !by_rows && x < upright.right; x++) {
            const WeftPoint from = weft_unflip((WeftPoint){x, y}, width, height, cut->flip);
            copy_texel(dense, row + x, image, (WeftPoint){box.left + from.x, box.top + from.y});
        }
    }
    return finish_like(form, image);
}

void weft_dense_sample(Form *form, const Image *image, const Image *colors,
                       const Sampling *sampling) {
    const Image *to = &form->as.image;
    const Target target = {.pixels = weft_form_data(form),
                           .pitch = to->pitch,
                           .bytes = 4,
                           .kernels = weft_fastest_kernels()};
    const Effects replace = {.blend = BLEND_NONE, .straight = to->straight};
    Warp warp = weft_sampling_warp(sampling, image);
    warp.colors = colors;
    Op op = {.box = {0, 0, sampling->width, sampling->height},
             .color = WEFT_WHITE,
             .kind = OP_WARP,
             .effects = &replace,
             .subject.warp = &warp};
    if (sampling->kind == SAMPLING_UNSCALED && sampling->flip == 0) {
        op = (Op){op.box,           -warp.crop.left,     -warp.crop.top,        WEFT_WHITE,
                  .kind = OP_IMAGE, .effects = &replace, .subject.image = image};
    }
    weft_op_draw(&target, &op, weft_op_box(&op));
}

/* The box has at most 64 pixels, so two channels can be summed in one word. */
static uint32_t average(const Image *image, Box box) {
    uint32_t even = 0;
    uint32_t odd = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const uint32_t pixel = weft_image_pixel(image, x, y);
            even += pixel & 0x00ff00ffU;
            odd += pixel >> 8 & 0x00ff00ffU;
        }
    }
    const uint32_t count = (uint32_t)weft_max(weft_box_width(box) * weft_box_height(box), 1);
    const uint32_t sums[] = {even & 0xffff, odd & 0xffff, even >> 16, odd >> 16};
    uint32_t mean = 0;
    for (int c = 0; c < 4; c++) mean |= (sums[c] + count / 2) / count << 8 * c;
    return mean;
}

Form *weft_dense_zoom(WeftSpriteCache *cache, const Image *image, WeftZoom zoom) {
    Form *form = weft_dense_create(cache, weft_zoomed_side(image->width, zoom),
                                   weft_zoomed_side(image->height, zoom), image->tags != NULL);
    if (!form) return NULL;
    const Dense dense = weft_dense_of(form);
    const Box whole = {0, 0, image->width, image->height};
    ptrdiff_t to = 0;
    for (int y = 0; y < form->height; y++) {
        for (int x = 0; x < form->width; x++, to++) {
            if (zoom < 0) {
                copy_texel(dense, to, image, (WeftPoint){x >> -zoom, y >> -zoom});
                continue;
            }
            const Box box = weft_box_intersect(
                whole, (Box){x << zoom, y << zoom, (x + 1) << zoom, (y + 1) << zoom});
            if (dense.tags) {
                copy_texel(dense, to, image,
                           (WeftPoint){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
            } else {
                dense.pixels[to] = average(image, box);
            }
        }
    }
    return finish_like(form, image);
}
