#include "src/dropin/filter.h"

#include "src/dropin/environment.h"

#include <SDL.h>
#include <stdlib.h>

struct Filter {
    WeftPresenter *presenter;
    int lines; /* the height of a picture that has no logical size; 0 if it is the window's */
    WeftPixels frame, picked;
    Picture picture; /* as last shown */
    WeftRect *rects;
    int rect_capacity;
};

static WeftStatus equip(Filter *filter, const WeftScreenFilter *look) {
    WeftPresenterOptions options = {0};
    if (environment_number(THREADS_VARIABLE, WEFT_MAX_THREADS, &options.threads) != WEFT_OK ||
        environment_number(LINES_VARIABLE, WEFT_MAX_SIDE, &filter->lines) != WEFT_OK) {
        return weft_error_status();
    }
    filter->presenter = weft_presenter_create(&options);
    return filter->presenter ? weft_presenter_set_filter(filter->presenter, look)
                             : weft_error_status();
}

WeftStatus filter_create(Filter **filter) {
    const char *name = getenv(FILTER_VARIABLE);
    if (!name || !*name) return WEFT_OK;
    const WeftScreenFilter *look = weft_screen_filter_find(name);
    *filter = look ? weft_allocate(1, sizeof **filter) : NULL;
    return *filter ? equip(*filter, look) : weft_error_status();
}

void filter_destroy(Filter *filter) {
    if (!filter) return;
    weft_presenter_destroy(filter->presenter);
    weft_free(filter->frame.data);
    weft_free(filter->picked.data);
    weft_free(filter->rects);
    weft_free(filter);
}

static WeftStatus resize(WeftPixels *pixels, int width, int height) {
    if (pixels->width == width && pixels->height == height) return WEFT_OK;
    void *data = weft_allocate((size_t)height, (size_t)width * 4);
    if (!data) return weft_error_status();
    weft_free(pixels->data);
    *pixels = (WeftPixels){data, width, height, width * 4, .format = WEFT_FORMAT_XRGB8888};
    return WEFT_OK;
}

WeftStatus filter_frame(Filter *filter, const WeftPixels *screen, WeftPixels *frame) {
    const void *old = filter->frame.data;
    const WeftStatus status = resize(&filter->frame, screen->width, screen->height);
    if (filter->frame.data != old) filter->picture = (Picture){0};
    *frame = filter->frame;
    return status;
}

/* The frame itself, unless it holds an enlarged picture. */
static Picture picture_to_show(const Filter *filter, Picture picture) {
    const WeftRect all = {0, 0, filter->frame.width, filter->frame.height};
    if (filter->lines) {
        const WeftRect place = picture.width ? picture.place : all;
        const int64_t width =
            ((int64_t)place.width * filter->lines + place.height / 2) / SDL_max(place.height, 1);
        picture = (Picture){(int)SDL_clamp(width, 1, WEFT_MAX_SIDE), filter->lines, place};
    }
    const WeftRect seen = weft_rect_intersect(picture.place, all);
    const bool enlarged = picture.width > 0 && picture.width <= seen.width &&
                          picture.height < seen.height && seen.width == picture.place.width &&
                          seen.height == picture.place.height;
    return enlarged ? picture : (Picture){all.width, all.height, all};
}

/* Updates the picked pixels under a rectangle of the frame, and returns those. */
static WeftRect pick(const Filter *filter, WeftRect changed) {
    const Picture *picture = &filter->picture;
    const WeftRect place = picture->place;
    changed = weft_rect_intersect(changed, place);
    if (changed.width == 0) return changed;
    const WeftPoint corner = {changed.x - place.x, changed.y - place.y};
    const WeftPoint first = {corner.x * picture->width / place.width,
                             corner.y * picture->height / place.height};
    const WeftPoint end = {((corner.x + changed.width) * picture->width - 1) / place.width + 1,
                           ((corner.y + changed.height) * picture->height - 1) / place.height + 1};
    const int64_t half_step = ((int64_t)place.width << 31) / picture->width;
    for (ptrdiff_t y = first.y; y < end.y; y++) {
        const ptrdiff_t row = place.y + (2 * y + 1) * place.height / picture->height / 2;
        const uint32_t *from =
            (const uint32_t *)filter->frame.data + row * filter->frame.width + place.x;
        uint32_t *to = (uint32_t *)filter->picked.data + y * picture->width;
        for (int x = first.x; x < end.x; x++) to[x] = from[(2 * x + 1) * half_step >> 32];
    }
    return (WeftRect){first.x, first.y, end.x - first.x, end.y - first.y};
}

/* SDL's logical picture is as large as fits, or else a whole multiple of its size. */
static WeftView view_for(const Picture *picture, const WeftPixels *screen) {
    const bool fits =
        picture->place.width == screen->width || picture->place.height == screen->height;
    return (WeftView){.scaling = fits ? WEFT_SCALING_FIT : WEFT_SCALING_WHOLE};
}

static WeftStatus reserve_rects(Filter *filter, int count) {
    if (count <= filter->rect_capacity) return WEFT_OK;
    WeftRect *rects = weft_reallocate(filter->rects, (size_t)count, sizeof *rects);
    if (!rects) return weft_error_status();
    filter->rects = rects;
    filter->rect_capacity = count;
    return WEFT_OK;
}

WeftStatus filter_show(Filter *filter, const WeftPixels *screen, Picture picture,
                       WeftDamage *changes) {
    const WeftRect all = {0, 0, screen->width, screen->height};
    WeftPixels frame;
    if (filter_frame(filter, screen, &frame) != WEFT_OK) return weft_error_status();
    picture = picture_to_show(filter, picture);
    const bool picks = picture.height < filter->frame.height;
    const bool anew = memcmp(&picture, &filter->picture, sizeof picture) != 0 ||
                      (changes->count == 1 && memcmp(changes->rects, &all, sizeof all) == 0);
    const WeftDamage drawn = anew ? (WeftDamage){&all, 1} : *changes;
    *changes = (WeftDamage){0};
    if (reserve_rects(filter, drawn.count) != WEFT_OK) return weft_error_status();
    WeftRect *rects = filter->rects;
    if (picks && resize(&filter->picked, picture.width, picture.height) != WEFT_OK) {
        return weft_error_status();
    }
    filter->picture = picture;

    const WeftPixels *source = picks ? &filter->picked : &filter->frame;
    const WeftView view = view_for(&picture, screen);
    WeftMapping mapping;
    WeftStatus status = weft_view_map(&view, screen, source, &mapping);
    /* All is picked first, since a part's glow reads its neighbours. */
    for (int i = 0; i < drawn.count; i++) {
        rects[i] = picks ? pick(filter, drawn.rects[i]) : drawn.rects[i];
    }
    int count = 0;
    for (int i = 0; i < drawn.count && status == WEFT_OK; i++) {
        status = weft_present(filter->presenter, screen, source, &view, anew ? NULL : &rects[i]);
        rects[count] = anew ? all : weft_presenter_to_screen(filter->presenter, &mapping, rects[i]);
        count += rects[count].width > 0;
    }
    *changes = (WeftDamage){rects, count};
    return status;
}
