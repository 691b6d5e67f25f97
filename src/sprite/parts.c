#include "src/sprite/parts.h"

#include "src/sprite/dense.h"

enum {
    FIRST_BUCKETS = 64
};

/* Keeps the table at most half full, so that most look-ups read one form. */
static WeftStatus make_room_in_table(WeftSpriteCache *cache) {
    const size_t old_count = cache->part_bucket_count;
    if (cache->part_count < old_count / 2) return WEFT_OK;
    const size_t count = old_count ? old_count * 2 : FIRST_BUCKETS;
    Form **old = cache->part_buckets;
    Form **buckets = weft_allocate(count, sizeof(Form *));
    if (!buckets) return WEFT_ERROR_MEMORY;
    cache->part_buckets = buckets;
    cache->part_bucket_count = count;
    cache->stats.bytes += (count - old_count) * sizeof(Form *);
    for (size_t i = 0; i < old_count; i++) {
        for (Form *part = old[i], *next = NULL; part; part = next) {
            next = part->next_part;
            Form **bucket =
                weft_part_bucket(cache, part->sprite, weft_sampling_hash(&part->sampling));
            part->next_part = *bucket;
            *bucket = part;
        }
    }
    weft_free(old);
    return WEFT_OK;
}

static void sample_tags(Form *form, const Image *image, const Sampling *sampling) {
    Tag *tag = weft_dense_of(form).tags;
    memset(tag, 0, form->data_bytes - (size_t)form->as.image.pitch * (size_t)form->height);
    const Warp warp = weft_sampling_warp(sampling, image);
    for (int y = 0; y < form->height; y++) {
        for (int x = 0; x < form->width; x++) *tag++ = weft_warp_tag(&warp, x, y);
    }
}

/* A dense part keeps straight pixels as they are, since its draws may blend them so. */
static Form *sample(WeftSpriteCache *cache, const Image *image, const Image *colors,
                    const Sampling *sampling, const Encoder *encoder) {
    const bool tagged = image->tags && sampling->kind != SAMPLING_BILINEAR;
    Form *form = weft_dense_allocate(cache, sampling->width, sampling->height, tagged);
    if (!form) return NULL;
    Image *sampled = &form->as.image;
    sampled->straight = image->straight && encoder->encoding == ENCODING_DENSE;
    weft_dense_sample(form, image, colors, sampling);
    if (tagged) sample_tags(form, image, sampling);
    sampled->opaque = sampled->crisp = image->opaque;
    if (!image->opaque) weft_dense_classify(form);
    if (sampled->opaque) sampled->straight = false;
    return form;
}

Form *weft_part_make(WeftSprite *sprite, const Sampling *sampling, const Encoder *encoder,
                     Pins *pins) {
    WeftSpriteCache *cache = sprite->cache;
    weft_cache_note_miss(sprite);
    if (make_room_in_table(cache) != WEFT_OK) return NULL;
    Form *source = weft_sprite_pin_step(sprite, (WeftZoom)sampling->level, pins);
    if (!source) return NULL;
    const WeftZoom level = weft_refilter_level(weft_sampling_refilter(sampling));
    Form *colors = level ? weft_sprite_pin_step(sprite, level, pins) : source;
    Form *part =
        colors ? sample(cache, &source->as.image, &colors->as.image, sampling, encoder) : NULL;
    if (colors && colors != source) weft_form_unpin_step(colors);
    weft_form_unpin_step(source);
    if (part && !(weft_encodings_served(&part->as.image) & weft_encoding_bit(encoder->encoding))) {
        Form *dense = part;
        part = weft_encode(dense, encoder);
        weft_form_unpin_step(dense);
    }
    if (!part) return NULL;
    /* Damage tracking must see the same box as for a direct draw. */
    part->reach = weft_max(part->reach, part->width);
    part->sampling = *sampling;
    part->draw_key = encoder->key;
    part->undrawn = false;
    weft_form_attach(part, sprite);
    weft_cache_trim(cache);
    return part;
}
