#include "src/render/renderer.h"

void weft_renderer_forget_picture(Renderer *renderer) {
    weft_damage_mark(&renderer->damage, renderer->damage.whole, MARK_REDRAW);
    renderer->plane.stale = true;
}

static bool same_palette(const WeftPalette *a, const WeftPalette *b) {
    return a->count == b->count &&
           memcmp(a->colors, b->colors, (size_t)a->count * sizeof *a->colors) == 0;
}

void weft_renderer_aim(Renderer *renderer, Box clip, const WeftPalette *palette) {
    if (memcmp(&clip, &renderer->clip, sizeof clip) == 0 &&
        same_palette(palette, &renderer->palette)) {
        return;
    }
    weft_renderer_forget_picture(renderer);
    renderer->clip = clip;
    renderer->palette = *palette;
}

static WeftStatus choose_matcher(Renderer *renderer, const WeftPixels *pixels) {
    renderer->matcher = NULL;
    if (!renderer->blitter.indexed && pixels->format != WEFT_FORMAT_INDEX8) return WEFT_OK;
    renderer->matcher = weft_matching_for(&renderer->matching, &renderer->palette);
    return renderer->matcher ? WEFT_OK : WEFT_ERROR_MEMORY;
}

WeftStatus weft_renderer_begin(Renderer *renderer, const WeftPixels *pixels) {
    renderer->changes = (WeftDamage){0};
    const WeftStatus status = choose_matcher(renderer, pixels);
    if (status != WEFT_OK || !renderer->tracks_damage) return status;
    return weft_damage_begin(&renderer->damage, pixels->width, pixels->height);
}

static void change_everything(Renderer *renderer) {
    renderer->everything = weft_box_to_rect(renderer->clip);
    renderer->changes = (WeftDamage){&renderer->everything, renderer->everything.width > 0};
}

void weft_renderer_end(Renderer *renderer, bool failed) {
    if (!renderer->tracks_damage) {
        change_everything(renderer);
        return;
    }
    Damage *damage = &renderer->damage;
    renderer->changes = (WeftDamage){damage->rects, weft_damage_end(damage, renderer->clip)};
    if (failed) weft_damage_mark(damage, renderer->clip, MARK_REDRAW);
}

void weft_renderer_recolor(Renderer *renderer, const WeftPalette *palette) {
    IndexPlane *plane = &renderer->plane;
    plane->recolored = palette != NULL;
    for (int i = 0; palette && i < WEFT_PALETTE_SIZE; i++) {
        plane->colors[i] = i < palette->count ? palette->colors[i] | ALPHA_BITS : WEFT_BLACK;
    }
    plane->needs_showing = true;
    weft_damage_mark(&renderer->damage, renderer->damage.whole, MARK_CHANGED);
}

WeftStatus weft_renderer_show(Renderer *renderer, const WeftPixels *pixels) {
    WeftStatus status = choose_matcher(renderer, pixels);
    if (status == WEFT_OK) status = weft_render(renderer, NULL, pixels, false, NULL);
    if (status == WEFT_OK) change_everything(renderer);
    return status;
}

void weft_renderer_free(Renderer *renderer) {
    weft_workers_destroy(renderer->workers);
    weft_bands_free(&renderer->bands);
    weft_damage_free(&renderer->damage);
    weft_free(renderer->matching);
    weft_free(renderer->plane.indices);
}
