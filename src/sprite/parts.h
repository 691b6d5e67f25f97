/* Parts: crops and scaled copies of a sprite that are kept as forms of their own. */
#ifndef WEFT_SPRITE_PARTS_H
#define WEFT_SPRITE_PARTS_H

#include "src/sprite/form.h"

/* The part that an encoder has made for a sampling, whose hash is given; or NULL. */
ALWAYS_INLINE Form *weft_part_find(const WeftSprite *sprite, const Sampling *sampling,
                                   uint64_t hash, const Encoder *encoder) {
    if (!sprite->parts) return NULL;
    const SamplingKey key = weft_sampling_key(sampling);
    Form *part = *weft_part_bucket(sprite->cache, sprite, hash);
    while (part && !(part->sprite == sprite && part->draw_key == encoder->key &&
                     weft_sampling_has_key(&part->sampling, key))) {
        part = part->next_part;
    }
    return part;
}

/* Makes that part, pinned once, or returns NULL with the error set. `pins` is as for
 * weft_sprite_pin_step. */
Form *weft_part_make(WeftSprite *sprite, const Sampling *sampling, const Encoder *encoder,
                     Pins *pins);

#endif
