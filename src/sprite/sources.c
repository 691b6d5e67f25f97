/* Sprites from files, memory and decoders, and cut from one another. */
#include "src/base/error.h"
#include "src/base/file.h"
#include "src/image/decode.h"
#include "src/sprite/dense.h"
#include "src/sprite/sprite.h"

#include <stdio.h>

enum {
    MAX_CUT_DEPTH = 32
};

static bool present(const void *argument, const char *call, const char *name) {
    if (!argument) weft_fail_null(call, name);
    return argument != NULL;
}

static WeftStatus run_decoder(const WeftDecoder *decoder, WeftImage *image) {
    char place[48];
    (void)snprintf(place, sizeof place, "the decoder's sprite %lu", (unsigned long)decoder->key);
    const WeftStatus status = decoder->decode(decoder->user, decoder->key, image);
    if (status == WEFT_OK) return weft_image_check(image, place);
    const bool silent = status != weft_error_status();
    return silent ? weft_fail(status, "%s cannot be decoded", place) : weft_fail_in(place);
}

static WeftStatus read_image(const WeftSprite *sprite, WeftImage *image) {
    switch (sprite->kind) {
    case SOURCE_FILE: return weft_image_load(sprite->source.stored.bytes, image);
    case SOURCE_BYTES:
        return weft_image_from_memory(sprite->source.stored.bytes, sprite->source.stored.size,
                                      image);
    default: return run_decoder(&sprite->source.decoder, image);
    }
}

static Form *copy_pixels(WeftSpriteCache *cache, const WeftPixels *pixels) {
    Form *form = weft_dense_create(cache, pixels->width, pixels->height,
                                   pixels->format == WEFT_FORMAT_INDEX8);
    if (form) weft_dense_read(form, pixels, (Box){0, 0, pixels->width, pixels->height});
    return form;
}

Form *weft_sprite_decode(const WeftSprite *sprite) {
    if (sprite->kind == SOURCE_BORROWED) {
        return copy_pixels(sprite->cache, weft_borrowed_pixels(sprite));
    }
    WeftImage image = {0};
    WeftStatus status = read_image(sprite, &image);
    if (status == WEFT_OK && sprite->width > 0 &&
        (image.width != sprite->width || image.height != sprite->height)) {
        status = weft_fail(WEFT_ERROR_DATA, "%s: the image is %dx%d, but its sprite is %dx%d",
                           sprite->kind == SOURCE_FILE ? (const char *)sprite->source.stored.bytes
                                                       : "a decoder",
                           image.width, image.height, sprite->width, sprite->height);
    }
    Form *form = status == WEFT_OK ? weft_dense_from_image(sprite->cache, &image) : NULL;
    weft_image_free(&image);
    return form;
}

static WeftSprite *storing(WeftSpriteCache *cache, SourceKind kind, const void *bytes,
                           size_t size) {
    WeftSprite *sprite = weft_sprite_allocate(cache, kind, size);
    if (sprite) memcpy(sprite->source.stored.bytes, bytes, size);
    return sprite;
}

/* A sprite that can find the file again from any folder. A pipe cannot be read twice, so its pixels
 * are kept instead. */
static WeftSprite *sprite_of_file(WeftSpriteCache *cache, const char *path) {
    FileId id;
    if (!weft_file_id(path, &id)) return weft_sprite_allocate(cache, SOURCE_KEPT, 0);
    char *absolute = weft_path_absolute(path);
    WeftSprite *sprite =
        absolute ? storing(cache, SOURCE_FILE, absolute, strlen(absolute) + 1) : NULL;
    weft_free(absolute);
    return sprite;
}

WeftSprite *weft_sprite_load(WeftSpriteCache *cache, const char *path) {
    if (!present(cache, __func__, "cache") || !present(path, __func__, "path")) return NULL;
    WeftImage image;
    if (weft_image_load(path, &image) != WEFT_OK) return NULL;
    Form *dense = weft_dense_from_image(cache, &image);
    weft_image_free(&image);
    return dense ? weft_sprite_finish(sprite_of_file(cache, path), dense) : NULL;
}

WeftSprite *weft_sprite_from_memory(WeftSpriteCache *cache, const void *bytes, size_t size) {
    if (!present(cache, __func__, "cache") || !present(bytes, __func__, "bytes")) return NULL;
    if (size > 0 && size <= MAX_IMAGE_BYTES) {
        WeftSprite *sprite = storing(cache, SOURCE_BYTES, bytes, size);
        return sprite ? weft_sprite_finish(sprite, weft_sprite_decode(sprite)) : NULL;
    }
    WeftImage refused;
    (void)weft_image_from_memory(bytes, size, &refused);
    return NULL;
}

WeftSprite *weft_sprite_from_decoder(WeftSpriteCache *cache, const WeftDecoder *decoder) {
    if (!present(cache, __func__, "cache") || !present(decoder, __func__, "decoder")) return NULL;
    if (!decoder->decode) {
        weft_fail_null(__func__, "the decoder's function");
        return NULL;
    }
    const bool sized = decoder->width != 0 || decoder->height != 0;
    if (sized && weft_check_size(__func__, decoder->width, decoder->height) != WEFT_OK) return NULL;
    WeftSprite *sprite = weft_sprite_allocate(cache, SOURCE_DECODER, 0);
    if (!sprite) return NULL;
    sprite->source.decoder = *decoder;
    sprite->width = decoder->width;
    sprite->height = decoder->height;
    return sized ? sprite : weft_sprite_finish(sprite, weft_sprite_decode(sprite));
}

static WeftSprite *keep(Form *dense) {
    return dense ? weft_sprite_finish(weft_sprite_allocate(dense->cache, SOURCE_KEPT, 0), dense)
                 : NULL;
}

WeftSprite *weft_sprite_from_rgba(WeftSpriteCache *cache, const void *bytes, int width, int height,
                                  int pitch) {
    if (!present(cache, __func__, "cache") || !present(bytes, __func__, "bytes")) return NULL;
    /* They are only read. */
    const WeftPixels pixels = {(void *)bytes, width, height, pitch, .format = WEFT_FORMAT_RGBA32};
    if (weft_pixels_check(&pixels, __func__) != WEFT_OK) return NULL;
    return keep(weft_dense_from_rgba(cache, &pixels));
}

WeftSprite *weft_sprite_from_image(WeftSpriteCache *cache, const WeftImage *image) {
    if (!present(cache, __func__, "cache") || weft_image_check(image, __func__) != WEFT_OK) {
        return NULL;
    }
    return keep(weft_dense_from_image(cache, image));
}

WeftSprite *weft_sprite_from_pixels(WeftSpriteCache *cache, const WeftPixels *pixels) {
    if (!present(cache, __func__, "cache") || weft_pixels_check(pixels, __func__) != WEFT_OK) {
        return NULL;
    }
    Form *dense = copy_pixels(cache, pixels);
    return keep(dense ? weft_dense_finish(dense) : NULL);
}

WeftSprite *weft_sprite_from_indices(WeftSpriteCache *cache, const WeftPixels *pixels,
                                     int transparent) {
    if (!present(cache, __func__, "cache") || weft_pixels_check(pixels, __func__) != WEFT_OK) {
        return NULL;
    }
    if (pixels->format != WEFT_FORMAT_INDEX8) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: the pixels are not WEFT_FORMAT_INDEX8", __func__);
        return NULL;
    }
    if (transparent < WEFT_NO_INDEX || transparent >= WEFT_PALETTE_SIZE) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not an index", __func__, transparent);
        return NULL;
    }
    KeptPixels keyed;
    weft_pixels_keep(&keyed, pixels);
    while (keyed.palette.count <= transparent) {
        keyed.palette.colors[keyed.palette.count++] = WEFT_BLACK;
    }
    if (transparent != WEFT_NO_INDEX) keyed.palette.colors[transparent] = 0;
    return weft_sprite_from_pixels(cache, &keyed.pixels);
}

static WeftStatus check_cut(const WeftSprite *atlas, const Cut *cut, Box box, Box frame,
                            const char *call) {
    const WeftRect rect = weft_box_to_rect(box);
    if (weft_box_is_empty(box)) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the rectangle is empty", call);
    }
    if (!weft_box_covers((Box){0, 0, atlas->width, atlas->height}, box)) {
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%s: %dx%d pixels at (%d, %d) do not lie in an image of %dx%d", call,
                         rect.width, rect.height, rect.x, rect.y, atlas->width, atlas->height);
    }
    if (weft_check_size(call, frame.right, frame.bottom) != WEFT_OK) return weft_error_status();
    const Box upright =
        weft_box_flip((Box){0, 0, rect.width, rect.height}, rect.width, rect.height, cut->flip);
    const WeftRect placed = {cut->offset.x, cut->offset.y, upright.right, upright.bottom};
    if (!weft_box_covers(frame, weft_box_from_rect(placed))) {
        return weft_fail(
            WEFT_ERROR_ARGUMENT, "%s: %dx%d pixels at (%d, %d) do not lie in a frame of %dx%d",
            call, placed.width, placed.height, placed.x, placed.y, frame.right, frame.bottom);
    }
    return WEFT_OK;
}

/* Makes a sprite of a cut that lies in its atlas, as large as `frame`. */
static WeftSprite *sprite_of_cut(const Cut *cut, Box frame, const char *call) {
    WeftSprite *atlas = cut->atlas;
    int depth = 1;
    for (const WeftSprite *at = atlas; at->kind == SOURCE_CUT; at = at->source.cut.atlas) depth++;
    if (depth > MAX_CUT_DEPTH) {
        weft_fail(WEFT_ERROR_LIMIT, "%s: sprites are cut from one another more than %d deep", call,
                  MAX_CUT_DEPTH);
        return NULL;
    }
    WeftSprite *sprite = weft_sprite_allocate(atlas->cache, SOURCE_CUT, 0);
    if (!sprite) return NULL;
    sprite->width = frame.right;
    sprite->height = frame.bottom;
    sprite->live = atlas->live;
    sprite->alpha = atlas->alpha == WEFT_ALPHA_STRAIGHT || cut->repeats.across
                        ? atlas->alpha
                        : WEFT_ALPHA_PREMULTIPLIED;
    sprite->borrowed = atlas->borrowed;
    sprite->source.cut = *cut;
    sprite->source.cut.next = atlas->cuts;
    if (atlas->cuts) atlas->cuts->source.cut.previous = sprite;
    atlas->cuts = sprite;
    atlas->holders++;
    return sprite;
}

static WeftSprite *cut_out(WeftSprite *atlas, const WeftPackedFrame *packed, const char *call) {
    if (!present(atlas, call, "atlas") || !present(packed, call, "frame")) return NULL;
    const Box box = weft_box_from_rect(packed->rect);
    const Cut cut = {.atlas = atlas,
                     .box = weft_small_box(box),
                     .flip = packed->flip & ALL_FLIPS,
                     .offset = packed->offset};
    const bool swaps = cut.flip & WEFT_FLIP_DIAGONAL;
    Box frame = {0, 0, packed->width, packed->height};
    if (frame.right == 0) frame.right = swaps ? packed->rect.height : packed->rect.width;
    if (frame.bottom == 0) frame.bottom = swaps ? packed->rect.width : packed->rect.height;
    if (check_cut(atlas, &cut, box, frame, call) != WEFT_OK) return NULL;

    const bool plain =
        cut.flip == 0 && frame.right == packed->rect.width && frame.bottom == packed->rect.height;
    if (atlas->kind == SOURCE_BORROWED && plain) {
        const WeftPixels part = weft_pixels_part(weft_borrowed_pixels(atlas), box);
        return weft_sprite_borrow(atlas->cache, &part);
    }
    return sprite_of_cut(&cut, frame, call);
}

WeftSprite *weft_sprite_from_rect(WeftSprite *atlas, WeftRect rect) {
    return cut_out(atlas, &(WeftPackedFrame){.rect = rect}, __func__);
}

WeftSprite *weft_sprite_from_packed(WeftSprite *atlas, const WeftPackedFrame *frame) {
    return cut_out(atlas, frame, __func__);
}

WeftSprite *weft_sprite_from_enlarged(WeftSprite *sprite, int across, int down) {
    if (!present(sprite, __func__, "sprite")) return NULL;
    if (weft_min(across, down) < 1 || weft_max(across, down) > WEFT_MAX_ENLARGEMENT) {
        weft_fail(WEFT_ERROR_ARGUMENT, "%s: the factors %d and %d are not both from 1 to %d",
                  __func__, across, down, WEFT_MAX_ENLARGEMENT);
        return NULL;
    }
    const Box frame = {0, 0, sprite->width * across, sprite->height * down};
    if (weft_check_size(__func__, frame.right, frame.bottom) != WEFT_OK) return NULL;
    const Cut cut = {.atlas = sprite,
                     .box = weft_small_box(weft_sprite_box(sprite)),
                     .repeats = {(uint8_t)across, (uint8_t)down}};
    return sprite_of_cut(&cut, frame, __func__);
}
