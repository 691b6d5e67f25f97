/* Random sprites of every kind, in the sizes and textures between which the encoder chooses. */
#include "src/cli/verify/stage.h"

#include <string.h>

typedef enum Texture {
    TEXTURE_OPAQUE,
    TEXTURE_CUT_OUT, /* stretches that are opaque or transparent */
    TEXTURE_STREAKS, /* and translucent ones */
    TEXTURE_DISC,    /* opaque, with a soft rim and transparent corners */
    TEXTURE_FOG,
    TEXTURE_NOISE,
    TEXTURE_COUNT
} Texture;

static WeftPoint roll_size(Dice *dice) {
    static const struct {
        int narrowest, widest, tallest;
    } sizes[] = {{1, 70, 40}, {1, 70, 70}, {9, 34, 34}, {1, 8, 20}, {3, 9, 9}, {240, 330, 24}};
    if (dice_one_in(dice, 8)) {
        const int side = 1 << dice_int(dice, 0, 6);
        return (WeftPoint){side, side};
    }
    const int kind = dice_int(dice, 0, COUNT_OF(sizes) - 1);
    const int width = dice_int(dice, sizes[kind].narrowest, sizes[kind].widest);
    return (WeftPoint){width, dice_int(dice, 1, sizes[kind].tallest)};
}

static uint8_t disc_alpha(const WeftImage *image, int i) {
    const int across = (2 * (i % image->width) + 1 - image->width) * 32 / image->width;
    const int down = (2 * (i / image->width) + 1 - image->height) * 32 / image->height;
    const int depth = 1024 - across * across - down * down;
    if (depth < 0) return 0;
    return (uint8_t)(depth > 255 ? 255 : depth);
}

static void paint_rgba(Dice *dice, const WeftImage *image, Texture texture) {
    WeftColor stretch = dice_pixel(dice);
    for (int i = 0; i < image->width * image->height; i++) {
        const WeftColor noise = dice_pixel(dice);
        if (noise % 16 == 0) stretch = noise;
        const uint32_t alphas[TEXTURE_COUNT] = {
            [TEXTURE_OPAQUE] = 255,
            [TEXTURE_CUT_OUT] = stretch >> 24 ? 255 : 0,
            [TEXTURE_STREAKS] = stretch >> 24,
            [TEXTURE_DISC] = texture == TEXTURE_DISC ? disc_alpha(image, i) : 0,
            [TEXTURE_FOG] = 1 + noise % 254,
            [TEXTURE_NOISE] = noise >> 24};
        const uint8_t bytes[] = {(uint8_t)(noise >> 16), (uint8_t)(noise >> 8), (uint8_t)noise,
                                 (uint8_t)alphas[texture]};
        memcpy(image->rgba + (size_t)i * 4, bytes, sizeof bytes);
    }
}

static void paint_indices(Dice *dice, WeftImage *image) {
    dice_palette(dice, &image->palette);
    image->palette.colors[0] = 0;
    if (dice_one_in(dice, 3)) image->palette.colors[image->palette.count - 1] = dice_pixel(dice);
    int index = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        if (dice_one_in(dice, index == 0 ? 6 : 2)) {
            index = dice_one_in(dice, 10) ? 0 : dice_int(dice, 0, image->palette.count - 1);
        }
        image->indices[i] = (uint8_t)index;
    }
}

/* An image with no array, if memory runs out, is refused by whatever is given it. */
static WeftImage roll_image(Dice *dice, WeftPoint size, bool indexed) {
    const Texture texture = (Texture)dice_int(dice, 0, TEXTURE_COUNT - 1);
    Dice bulk = dice_fork(dice);
    WeftImage image = {.width = size.x, .height = size.y};
    uint8_t *bytes = weft_allocate((size_t)size.x * (size_t)size.y, indexed ? 1 : 4);
    *(indexed ? &image.indices : &image.rgba) = bytes;
    if (image.indices) paint_indices(&bulk, &image);
    if (image.rgba) paint_rgba(&bulk, &image, texture);
    return image;
}

static WeftSprite *from_image(Stage *stage, bool indexed) {
    const WeftPoint size = roll_size(&stage->dice);
    WeftImage image = roll_image(&stage->dice, size, indexed);
    WeftSprite *sprite = weft_sprite_from_image(stage->cache, &image);
    weft_image_free(&image);
    return sprite;
}

static WeftStatus decode(void *user, uint32_t key, WeftImage *image) {
    (void)user;
    Dice dice = {.seed = key};
    const WeftPoint size = roll_size(&dice);
    *image = roll_image(&dice, size, key % 4 == 0);
    return WEFT_OK;
}

static WeftSprite *from_decoder(Stage *stage) {
    const WeftDecoder decoder = {.decode = decode, .key = dice_bits(&stage->dice)};
    return weft_sprite_from_decoder(stage->cache, &decoder);
}

static WeftPoint size_of(const WeftSprite *sprite) {
    return (WeftPoint){weft_sprite_width(sprite), weft_sprite_height(sprite)};
}

static WeftSprite *with_indices(Stage *stage) {
    WeftSprite *sprite = from_image(stage, false);
    if (!sprite) return NULL;
    WeftImage mask = roll_image(&stage->dice, size_of(sprite), true);
    const WeftStatus status =
        dice_one_in(&stage->dice, 4)
            ? weft_sprite_match_palette(sprite, &mask.palette, WEFT_MATCH_NEAREST)
            : weft_sprite_set_mask(sprite, &mask);
    weft_image_free(&mask);
    return status == WEFT_OK ? sprite : NULL;
}

static WeftSprite *from_atlas(Stage *stage) {
    Dice *dice = &stage->dice;
    WeftSprite *atlas = from_image(stage, dice_one_in(dice, 3));
    if (!atlas) return NULL;
    WeftPackedFrame frame = {.rect = dice_rect_within(dice, size_of(atlas).x, size_of(atlas).y)};
    if (dice_one_in(dice, 2)) return weft_sprite_from_rect(atlas, frame.rect);
    frame.flip = (WeftFlip)dice_int(dice, 0, 7);
    frame.offset.x = dice_int(dice, 0, 9);
    frame.offset.y = dice_int(dice, 0, 9);
    const bool turned = (frame.flip & WEFT_FLIP_DIAGONAL) != 0;
    frame.width = frame.offset.x + (turned ? frame.rect.height : frame.rect.width) + 3;
    frame.height = frame.offset.y + (turned ? frame.rect.width : frame.rect.height) + 1;
    return weft_sprite_from_packed(atlas, &frame);
}

WeftSprite *stage_new_sprite(Stage *stage) {
    WeftSprite *sprite = NULL;
    switch (dice_int(&stage->dice, 0, 7)) {
    case 0: sprite = from_decoder(stage); break;
    case 1: sprite = with_indices(stage); break;
    case 2: sprite = from_atlas(stage); break;
    case 3:
    case 4: sprite = from_image(stage, true); break;
    default: sprite = from_image(stage, false); break;
    }
    if (!sprite) weft_canvas_keep_error(stage->canvas);
    return sprite;
}

static WeftSprite *from_borrowed(Stage *stage, void **bytes) {
    static const WeftFormat formats[] = {WEFT_FORMAT_ARGB8888, WEFT_FORMAT_ARGB8888,
                                         WEFT_FORMAT_XRGB8888, WEFT_FORMAT_RGBA32,
                                         WEFT_FORMAT_RGB565};
    WeftSprite *model = from_image(stage, false);
    const WeftPoint size = size_of(model);
    const WeftFormat format = DICE_PICK(&stage->dice, formats);
    *bytes = weft_allocate((size_t)size.x * (size_t)size.y, 4);
    const WeftPixels pixels = {
        .data = *bytes, .width = size.x, .height = size.y, .pitch = size.x * 4, .format = format};
    if (weft_sprite_read(model, &pixels) != WEFT_OK) return NULL;
    return weft_sprite_borrow(stage->cache, &pixels);
}

static WeftSprite *from_offscreen(Stage *stage, WeftCanvas **canvas) {
    const WeftPoint size = roll_size(&stage->dice);
    *canvas = weft_canvas_create_offscreen(stage->cache, size.x, size.y, &stage->options);
    if (!*canvas || weft_begin(*canvas) != WEFT_OK) return NULL;
    weft_draw_sprite(*canvas, from_image(stage, false), -1, -1);
    weft_draw_sprite(*canvas, from_image(stage, true), 2, 1);
    return weft_end(*canvas) == WEFT_OK ? weft_canvas_sprite(*canvas) : NULL;
}

static WeftSprite *fill_slot(Stage *stage, int slot) {
    Dice *dice = &stage->dice;
    WeftSprite *sprite = NULL;
    switch (dice_int(dice, 0, 9)) {
    case 8: sprite = from_borrowed(stage, &stage->borrowed[slot]); break;
    case 9: sprite = from_offscreen(stage, &stage->offscreen[slot]); break;
    default: sprite = stage_new_sprite(stage); break;
    }
    if (sprite && dice_one_in(dice, 3)) {
        const int x = dice_int(dice, -8, 40);
        (void)weft_sprite_set_anchor(sprite, (WeftPoint){x, dice_int(dice, -8, 40)});
    }
    if (!sprite) weft_canvas_keep_error(stage->canvas);
    return sprite;
}

static bool is_lent(const Stage *stage, int slot) {
    return stage->borrowed[slot] || stage->offscreen[slot];
}

WeftSprite *stage_sprite(Stage *stage) {
    const int slot = dice_int(&stage->dice, 0, STAGE_SPRITES - 1);
    if (!stage->sprites[slot] && !is_lent(stage, slot)) {
        stage->sprites[slot] = fill_slot(stage, slot);
    }
    return stage->sprites[slot];
}

void stage_change_sprite(Stage *stage) {
    const int slot = dice_int(&stage->dice, 0, STAGE_SPRITES - 1);
    if (!stage->sprites[slot] || is_lent(stage, slot)) return;
    if (dice_one_in(&stage->dice, 2)) {
        weft_sprite_destroy(stage->sprites[slot]);
        stage->sprites[slot] = NULL;
        return;
    }
    const WeftPoint size = roll_size(&stage->dice);
    WeftImage image = roll_image(&stage->dice, size, false);
    if (weft_sprite_replace(stage->sprites[slot], &image) != WEFT_OK) {
        weft_canvas_keep_error(stage->canvas);
    }
    weft_image_free(&image);
}

void stage_free_sprites(Stage *stage) {
    for (int slot = 0; slot < STAGE_SPRITES; slot++) weft_canvas_destroy(stage->offscreen[slot]);
    weft_cache_destroy(stage->cache);
    for (int slot = 0; slot < STAGE_SPRITES; slot++) weft_free(stage->borrowed[slot]);
}
