/* Pixel-exact collision. */
#include "src/base/error.h"
#include "src/sprite/form.h"

enum {
    SOLID_ALPHA = 128
};

/* The pixels that a placed sprite covers, counted from `origin`. */
static Box box_of(WeftPlacement placement, WeftPoint origin) {
    const WeftSprite *sprite = placement.sprite;
    const Box box = weft_box_flip((Box){0, 0, sprite->width, sprite->height}, sprite->width,
                                  sprite->height, placement.flip);
    return weft_box_move(box, weft_within_reach((int64_t)placement.x - sprite->anchor.x - origin.x),
                         weft_within_reach((int64_t)placement.y - sprite->anchor.y - origin.y));
}

typedef struct Body {
    Form *form; /* pinned */
    Box box;
    WeftFlip flip;
} Body;

static Body body_of(WeftPlacement placement, Box box) {
    return (Body){weft_sprite_pin(placement.sprite, &weft_encoder_dense, (Pose){0}, NULL), box,
                  placement.flip};
}

static bool is_solid(const Body *body, int x, int y) {
    const Image *image = &body->form->as.image;
    const WeftPoint at = weft_unflip((WeftPoint){x - body->box.left, y - body->box.top},
                                     image->width, image->height, body->flip);
    return weft_image_pixel(image, at.x, at.y) >> 24 >= SOLID_ALPHA;
}

bool weft_sprite_contains(WeftPlacement placement, WeftPoint point) {
    if (!placement.sprite) {
        weft_fail_null(__func__, "the sprite");
        return false;
    }
    const Box box = box_of(placement, point);
    if (!weft_box_covers(box, (Box){0, 0, 1, 1})) return false;
    const Body body = body_of(placement, box);
    if (!body.form) return false;
    const bool solid = is_solid(&body, 0, 0);
    weft_form_unpin(body.form);
    return solid;
}

static bool both_solid(const Body *a, const Body *b, Box shared) {
    for (int y = shared.top; y < shared.bottom; y++) {
        for (int x = shared.left; x < shared.right; x++) {
            if (is_solid(a, x, y) && is_solid(b, x, y)) return true;
        }
    }
    return false;
}

bool weft_sprite_overlaps(WeftPlacement a, WeftPlacement b) {
    if (!a.sprite || !b.sprite) {
        weft_fail_null(__func__, "a sprite");
        return false;
    }
    const WeftPoint origin = {a.x, a.y};
    const Box shared = weft_box_intersect(box_of(a, origin), box_of(b, origin));
    if (weft_box_is_empty(shared)) return false;
    const Body first = body_of(a, box_of(a, origin));
    if (!first.form) return false;
    const Body second = body_of(b, box_of(b, origin));
    const bool overlaps = second.form && both_solid(&first, &second, shared);
    if (second.form) weft_form_unpin(second.form);
    weft_form_unpin(first.form);
    return overlaps;
}
