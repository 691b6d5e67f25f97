/* Writing and reading rectangles of a sprite's pixels. */
#include "src/base/error.h"
#include "src/sprite/changes.h"
#include "src/sprite/dense.h"
#include "src/sprite/form.h"
#include "src/sprite/sprite.h"

enum {
    STAGE_PIXELS = 2048
};

static WeftStatus check_alpha(WeftAlpha alpha, const char *call) {
    if ((unsigned)alpha <= WEFT_ALPHA_NONE) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d is not a kind of alpha", call, (int)alpha);
}

static void set_opaque(Form *dense, WeftAlpha alpha, bool opaque) {
    dense->as.image.opaque = dense->as.image.crisp = opaque;
    dense->as.image.straight = alpha == WEFT_ALPHA_STRAIGHT && !opaque;
}

WeftSprite *weft_sprite_create(WeftSpriteCache *cache, int width, int height, WeftAlpha alpha) {
    WeftStatus status = cache ? check_alpha(alpha, __func__) : weft_fail_null(__func__, "cache");
    if (status == WEFT_OK) status = weft_check_size(__func__, width, height);
    Form *dense = status == WEFT_OK ? weft_dense_allocate(cache, width, height, false) : NULL;
    if (!dense) return NULL;
    set_opaque(dense, alpha, alpha == WEFT_ALPHA_NONE);
    weft_fastest_kernels()->fill(&(Blit){.target = weft_form_data(dense),
                                         .pitch = dense->as.image.pitch,
                                         .width = width,
                                         .height = height,
                                         .color = alpha == WEFT_ALPHA_NONE ? WEFT_BLACK : 0,
                                         .effects = &weft_effects_replace});
    WeftSprite *sprite = weft_sprite_allocate(cache, SOURCE_KEPT, 0);
    if (sprite) {
        sprite->live = true;
        sprite->alpha = alpha;
    }
    return weft_sprite_finish(sprite, dense);
}

/* Gives the box of the sprite that the pixels stand for. */
static WeftStatus check_part(const WeftSprite *sprite, WeftPoint at, const WeftPixels *pixels,
                             WeftAlpha alpha, const char *call, Box *box) {
    WeftStatus status = sprite ? check_alpha(alpha, call) : weft_fail_null(call, "sprite");
    if (status == WEFT_OK) status = weft_pixels_check(pixels, call);
    if (status != WEFT_OK) return status;
    *box = weft_box_from_rect((WeftRect){at.x, at.y, pixels->width, pixels->height});
    if (weft_box_covers(weft_sprite_box(sprite), *box)) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT,
                     "%s: %dx%d pixels at (%d, %d) do not lie in a sprite of %dx%d", call,
                     pixels->width, pixels->height, at.x, at.y, sprite->width, sprite->height);
}

/* Copies a row of ARGB pixels from one kind of alpha to another. Where either has none, the colours
 * stay as they are. */
static void convert_row(const Kernels *kernels, const void *from, WeftAlpha from_alpha, void *to,
                        WeftAlpha to_alpha, int count) {
    const bool opaque = from_alpha == WEFT_ALPHA_NONE || to_alpha == WEFT_ALPHA_NONE;
    const Effects replace = {.blend = BLEND_NONE,
                             .straight = !opaque && to_alpha == WEFT_ALPHA_STRAIGHT};
    kernels->draw_image(
        &(Blit){
            .target = to, .width = count, .height = 1, .color = WEFT_WHITE, .effects = &replace},
        &(Image){.pixels = from,
                 .alpha_bits = opaque ? ALPHA_BITS : 0,
                 .straight = !opaque && from_alpha == WEFT_ALPHA_STRAIGHT});
}

/* One call of weft_sprite_update. */
typedef struct Update {
    WeftSprite *sprite;
    Dense dense;
    Box box;
    Target source;
    WeftAlpha alpha;         /* of the source */
    const uint32_t *palette; /* its colours, if it has indices */
    bool compares;           /* the old pixels are there, and equal ones are no change */
    bool opaque;             /* every pixel so far */
    int marked_until;        /* above this row, all of the box is marked as changed */
    Box changed;
} Update;

static bool all_opaque(const uint32_t *pixels, int count) {
    enum {
        BLOCK = 16 /* a constant count lets compilers use vectors */
    };
    uint32_t common[BLOCK];
    memset(common, 255, sizeof common);
    int x = 0;
    for (; x + BLOCK <= count; x += BLOCK) {
        for (int i = 0; i < BLOCK; i++) common[i] &= pixels[x + i];
    }
    for (; x < count; x++) common[0] &= pixels[x];
    for (int i = 1; i < BLOCK; i++) common[0] &= common[i];
    return common[0] >= ALPHA_BITS;
}

static void mark(Update *update, Box box) {
    weft_sprite_mark_changed(update->sprite, box);
    update->changed =
        weft_box_is_empty(update->changed) ? box : weft_box_unite(update->changed, box);
}

/* Marks the squares in which a piece of a row on the stage differs from the sprite's. Returns
 * whether all of its squares are marked. */
static bool compare(Update *update, Box piece, const uint32_t *pixels, const uint32_t *stage) {
    const Changes *changes = update->sprite->source.changes;
    const uint64_t *versions =
        changes->versions + (ptrdiff_t)(piece.top / VERSION_SQUARE) * changes->columns;
    const uint64_t marked = update->sprite->cache->versions + 1;
    bool all = true;
    for (int x = piece.left, end = 0; x < piece.right; x = end) {
        end = weft_min((x / VERSION_SQUARE + 1) * VERSION_SQUARE, piece.right);
        const ptrdiff_t at = x - piece.left;
        if (versions[x / VERSION_SQUARE] == marked) continue;
        if (memcmp(pixels + at, stage + at, (size_t)(end - x) * 4) == 0) {
            all = false;
            continue;
        }
        const int top = piece.top - piece.top % VERSION_SQUARE;
        mark(update, weft_box_intersect(update->box, (Box){x - x % VERSION_SQUARE, top,
                                                           x - x % VERSION_SQUARE + VERSION_SQUARE,
                                                           top + VERSION_SQUARE}));
    }
    return all;
}

static void update_piece(Update *update, Box piece) {
    uint32_t stage[STAGE_PIXELS];
    const Target *source = &update->source;
    const int count = weft_box_width(piece);
    const uint8_t *given = weft_target_at(source, piece.left, piece.top);
    if (update->palette) {
        source->kernels->expand(update->palette, given, (uint8_t *)stage, count);
    } else if (source->kind == TARGET_PACKED) {
        weft_target_read(source, piece.left, piece.top, count, stage);
    }
    const ptrdiff_t first = (ptrdiff_t)piece.top * update->sprite->width + piece.left;
    uint32_t *pixels = update->dense.pixels + first;
    const bool compares = update->compares && piece.top >= update->marked_until;
    convert_row(source->kernels, source->kind == TARGET_DIRECT ? given : (const void *)stage,
                update->alpha, compares ? stage : pixels, update->sprite->alpha, count);
    if (compares) {
        if (compare(update, piece, pixels, stage) && count == weft_box_width(update->box)) {
            update->marked_until = (piece.top / VERSION_SQUARE + 1) * VERSION_SQUARE;
        }
        memcpy(pixels, stage, (size_t)count * 4);
    }
    const bool has_alpha =
        update->alpha != WEFT_ALPHA_NONE && update->sprite->alpha != WEFT_ALPHA_NONE;
    if (has_alpha && update->opaque) update->opaque = all_opaque(pixels, count);
    for (int x = 0; update->dense.tags && x < count; x++) {
        const uint32_t alpha = pixels[x] >> 24;
        update->dense.tags[first + x] = update->palette && alpha ? weft_tag(given[x], alpha) : 0;
    }
}

static void run_update(Update *update, const WeftPixels *source) {
    const Box box = update->box;
    update->source = weft_target(source, &(Blitter){.kernels = weft_fastest_kernels()});
    update->source.left = box.left;
    update->source.top = box.top;
    if (update->source.alpha_bits) update->alpha = WEFT_ALPHA_NONE;
    uint32_t colors[WEFT_PALETTE_SIZE];
    if (source->format == WEFT_FORMAT_INDEX8) {
        for (int i = 0; i < WEFT_PALETTE_SIZE; i++) {
            colors[i] = i < source->palette->count ? source->palette->colors[i] : WEFT_BLACK;
        }
        update->palette = colors;
        if (update->alpha != WEFT_ALPHA_NONE) update->alpha = WEFT_ALPHA_STRAIGHT;
    }
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x += STAGE_PIXELS) {
            update_piece(update, (Box){x, y, weft_min(x + STAGE_PIXELS, box.right), y + 1});
        }
    }
    update->palette = NULL;
    if (!update->compares) mark(update, box);
}

WeftStatus weft_sprite_update(WeftSprite *sprite, WeftPoint at, const WeftPixels *source,
                              WeftAlpha alpha) {
    Box box;
    WeftStatus status = check_part(sprite, at, source, alpha, __func__, &box);
    if (status != WEFT_OK) return status;
    if (sprite->borrowed) return weft_sprite_check_own(sprite, __func__);
    status = weft_sprite_make_changeable(sprite, false);
    if (status != WEFT_OK) return status;
    const Form *old = weft_sprite_pixels(sprite);
    Form *dense = weft_sprite_open(sprite, box, false);
    if (!dense) return weft_error_status();
    const bool whole = weft_box_covers(box, weft_sprite_box(sprite));
    Update update = {.sprite = sprite,
                     .dense = weft_dense_of(dense),
                     .box = box,
                     .alpha = alpha,
                     .opaque = whole || dense->as.image.opaque};
    update.compares = sprite->source.changes && !update.dense.tags && (dense == old || !whole);
    run_update(&update, source);
    set_opaque(dense, sprite->alpha, update.opaque);
    if (!weft_box_is_empty(update.changed)) weft_sprite_commit(sprite, update.changed);
    return WEFT_OK;
}

WeftStatus weft_sprite_read_part(WeftSprite *sprite, WeftPoint at, const WeftPixels *target,
                                 WeftAlpha alpha) {
    Box box;
    const WeftStatus status = check_part(sprite, at, target, alpha, __func__, &box);
    if (status != WEFT_OK) return status;
    Form *dense = weft_sprite_pin(sprite, &weft_encoder_dense, (Pose){0}, NULL);
    if (!dense) return weft_error_status();
    const Image *image = &dense->as.image;
    WeftAlpha stored = image->straight ? WEFT_ALPHA_STRAIGHT : WEFT_ALPHA_PREMULTIPLIED;
    if (image->opaque) stored = WEFT_ALPHA_NONE;
    uint32_t stage[STAGE_PIXELS];
    for (int y = 0; y < target->height; y++) {
        for (int x = 0; x < target->width; x += STAGE_PIXELS) {
            const int count = weft_min(target->width - x, STAGE_PIXELS);
            convert_row(weft_fastest_kernels(), weft_image_at(image, at.x + x, at.y + y), stored,
                        stage, alpha, count);
            const WeftPixels piece = weft_pixels_part(target, (Box){x, y, x + count, y + 1});
            (void)weft_pixels_convert(
                &piece, &(WeftPixels){stage, count, 1, count * 4, .format = WEFT_FORMAT_ARGB8888});
        }
    }
    weft_form_unpin(dense);
    return WEFT_OK;
}
