/* Copying textures to the target. */
#include "src/dropin/renderer.h"

#include <math.h>

static inline WeftRect source_of(const SDL_Texture *texture, const SDL_Rect *rect) {
    if (!rect) return texture->bounds;
    const WeftRect source = rect_from_sdl(rect);
    return lies_within(source, texture->bounds) ? source
                                                : weft_rect_intersect(source, texture->bounds);
}

static inline bool overlaps(const SDL_FRect *rect, const SDL_FRect *whole) {
    return rect->w > 0 && rect->h > 0 && whole->w > 0 && whole->h > 0 && rect->x < whole->w &&
           rect->y < whole->h && rect->x + rect->w > 0 && rect->y + rect->h > 0;
}

/* A source that leaves the texture is cut to it, and what remains is stretched over all of `to`. */
static inline int copy_upright(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *from,
                               const SDL_FRect *to) {
    if (!renderer_owns(renderer, texture)) return -1;
    const Placement *placement = renderer_prepare(renderer);
    if (to && !overlaps(to, &placement->whole)) return 0;
    const Copy copy = {.source = source_of(texture, from),
                       .area = place_rect(placement, to ? *to : placement->whole)};
    if (copy.source.width > 0 && copy.source.height > 0) {
        renderer->backend->copy(renderer->backend, &texture->brush, &copy);
    }
    return 0;
}

int SDL_RenderCopy(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *srcrect,
                   const SDL_Rect *dstrect) {
    if (!is_renderer(renderer)) return real_sdl()->RenderCopy(renderer, texture, srcrect, dstrect);
    if (!dstrect) return copy_upright(renderer, texture, srcrect, NULL);
    const SDL_FRect to = frect_from_rect(dstrect);
    return copy_upright(renderer, texture, srcrect, &to);
}

int SDL_RenderCopyF(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *srcrect,
                    const SDL_FRect *dstrect) {
    if (!is_renderer(renderer)) return real_sdl()->RenderCopyF(renderer, texture, srcrect, dstrect);
    return copy_upright(renderer, texture, srcrect, dstrect);
}

int SDL_RenderCopyEx(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *srcrect,
                     const SDL_Rect *dstrect, const double angle, const SDL_Point *center,
                     const SDL_RendererFlip flip) {
    if (!is_renderer(renderer)) {
        return real_sdl()->RenderCopyEx(renderer, texture, srcrect, dstrect, angle, center, flip);
    }
    const SDL_FRect to = dstrect ? frect_from_rect(dstrect) : (SDL_FRect){0};
    const SDL_FPoint pivot =
        center ? (SDL_FPoint){(float)center->x, (float)center->y} : (SDL_FPoint){0};
    return SDL_RenderCopyExF(renderer, texture, srcrect, dstrect ? &to : NULL, angle,
                             center ? &pivot : NULL, flip);
}

int SDL_RenderCopyExF(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *srcrect,
                      const SDL_FRect *dstrect, const double angle, const SDL_FPoint *center,
                      const SDL_RendererFlip flip) {
    if (!is_renderer(renderer)) {
        return real_sdl()->RenderCopyExF(renderer, texture, srcrect, dstrect, angle, center, flip);
    }
    const float degrees = angle == 0 ? 0 : (float)fmod(angle, 360);
    if (degrees == 0 && flip == SDL_FLIP_NONE) {
        return copy_upright(renderer, texture, srcrect, dstrect);
    }
    if (!renderer_owns(renderer, texture)) return -1;
    const WeftRect source = source_of(texture, srcrect);
    if (source.width == 0 || source.height == 0 || isnan(degrees)) return 0;

    const Placement *placement = renderer_prepare(renderer);
    SDL_FRect to = dstrect ? *dstrect : placement->whole;
    const SDL_FPoint pivot = center ? *center : (SDL_FPoint){to.w / 2, to.h / 2};
    const WeftArea fixed = place_rect(placement, (SDL_FRect){to.x + pivot.x, to.y + pivot.y, 0, 0});
    if (flip & SDL_FLIP_HORIZONTAL) to = (SDL_FRect){to.x + to.w, to.y, -to.w, to.h};
    if (flip & SDL_FLIP_VERTICAL) to = (SDL_FRect){to.x, to.y + to.h, to.w, -to.h};
    const Copy copy = {.source = source,
                       .area = place_rect(placement, to),
                       .degrees = degrees,
                       .center = {fixed.x, fixed.y},
                       .aspect = placement->scale.y / placement->scale.x};
    renderer->backend->copy(renderer->backend, &texture->brush, &copy);
    return 0;
}
