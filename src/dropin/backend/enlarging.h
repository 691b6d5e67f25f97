/* Recognising the two copies with which a program shows its picture with sharp pixels. */
#ifndef WEFT_DROPIN_ENLARGING_H
#define WEFT_DROPIN_ENLARGING_H

#include "src/dropin/backend/backend.h"

#include <math.h>

/* Whether a length is a part's times a factor that an enlarged sprite can have. */
static inline bool weft_is_enlargement(int length, int part) {
    return length % part == 0 && length / part <= WEFT_MAX_ENLARGEMENT;
}

/* The first: it replaces all of a target by another texture's pixels, enlarged by whole factors. */
static inline bool weft_copy_fills_enlarged(const Brush *brush, const Copy *copy,
                                            const BackendTexture *target, WeftRect clip) {
    const WeftArea area = copy->area;
    if (area.width != (float)target->width || area.height != (float)target->height) return false;
    const WeftRect source = copy->source;
    const bool opaque = brush->texture->opaque && brush->color >> 24 == 255;
    return area.x == 0 && area.y == 0 && copy->degrees == 0 && brush->texture != target &&
           brush->filter == WEFT_FILTER_POINT &&
           (brush->blend == SDL_BLENDMODE_NONE ||
            (brush->blend == SDL_BLENDMODE_BLEND && opaque)) &&
           clip.x <= 0 && clip.y <= 0 && clip.x + clip.width >= target->width &&
           clip.y + clip.height >= target->height &&
           (source.width < target->width || source.height < target->height) &&
           weft_is_enlargement(target->width, source.width) &&
           weft_is_enlargement(target->height, source.height);
}

/* The second: it stretches all of its texture, upright and bilinearly, to another size. */
static inline bool weft_copy_filters_all(const Brush *brush, const Copy *copy) {
    const BackendTexture *texture = brush->texture;
    return brush->filter == WEFT_FILTER_BILINEAR && copy->degrees == 0 &&
           copy->source.width == texture->width && copy->source.height == texture->height &&
           (fabsf(copy->area.width) != (float)texture->width ||
            fabsf(copy->area.height) != (float)texture->height);
}

#endif
