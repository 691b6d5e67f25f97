/* Listing the frames, and drawing and hashing one. */
#include "tests/frames/frames.h"

#include <stdio.h>
#include <string.h>

static const Family *const groups[] = {sprite_families,
                                       triangle_families,
                                       shape_families,
                                       state_families,
                                       text_families,
                                       tile_families,
                                       target_families,
                                       look_families,
                                       paint_families,
                                       path_families,
                                       NULL};

/* Still for long enough that caches fill, then moved by whole pixels and by fractions. */
static const WeftVector drifts[] = {{0, 0},
                                    {0, 0},
                                    {0, 0},
                                    {0, 0},
                                    {0, 0},
                                    {0, 0},
                                    {0, 0},
                                    {0, 0},
                                    {3, 2},
                                    {3.25F, 2.5F},
                                    {-7.625F, -4.375F},
                                    {0, 0}};

static int count_settings(const Setting *axis) {
    int count = 1;
    while (axis && axis[count].name) count++;
    return count;
}

static Frame frame_of(const Family *family, int index) {
    const int seconds = count_settings(family->second);
    Frame frame = {.family = family,
                   .first = family->first ? &family->first[index / seconds] : NULL,
                   .second = family->second ? &family->second[index % seconds] : NULL};
    (void)snprintf(frame.name, sizeof frame.name, "%s%s%s%s%s", family->name,
                   frame.first ? "/" : "", frame.first ? frame.first->name : "",
                   frame.second ? "/" : "", frame.second ? frame.second->name : "");
    return frame;
}

bool find_frame(int index, Frame *frame) {
    for (int i = 0; groups[i]; i++) {
        for (const Family *family = groups[i]; family->name; family++) {
            const int count = count_settings(family->first) * count_settings(family->second);
            if (index < count) {
                *frame = frame_of(family, index);
                return true;
            }
            index -= count;
        }
    }
    return false;
}

WeftVector cell_corner(int index, int columns, float side) {
    const int row = index / columns;
    return (WeftVector){(float)(index % columns) * side, (float)row * side};
}

void require(const Context *context, bool ok) {
    if (!ok) weft_canvas_keep_error(context->canvas);
}

/* Rows are hashed with their padding, in words of four bytes. */
void hash_pixels(Context *context, const WeftPixels *pixels) {
    uint64_t hash = context->hash;
    for (int y = 0; y < pixels->height; y++) {
        const uint8_t *row = (const uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch;
        const int bytes = pixels->pitch < 0 ? -pixels->pitch : pixels->pitch;
        for (int x = 0; x + 4 <= bytes; x += 4) {
            uint32_t word = 0;
            memcpy(&word, row + x, sizeof word);
            hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
            hash ^= hash >> 29;
        }
    }
    context->hash = hash;
}

/* Opaque, translucent and transparent parts, so that a blend mode meets each. */
static void draw_backdrop(WeftCanvas *canvas) {
    weft_clear(canvas, 0xc0507090);
    weft_save(canvas);
    weft_set_blend(canvas, WEFT_BLEND_NONE);
    weft_fill_rect(canvas, (WeftArea){0, 20, LARGE_WIDTH, 31}, 0xffd0b060);
    weft_fill_rect(canvas, (WeftArea){90, 0, 23, LARGE_HEIGHT}, 0);
    weft_restore(canvas);
}

static void apply_setting(Context *context, const Setting *setting) {
    if (!setting) return;
    if (setting->apply) {
        setting->apply(context, setting->number);
    } else {
        context->number = setting->number;
    }
}

static WeftStatus draw_step(Context *context, const Frame *frame) {
    if (weft_begin(context->canvas) != WEFT_OK) return weft_error_status();
    if (!frame->family->no_clear) draw_backdrop(context->canvas);
    weft_translate(context->canvas, context->drift.x, context->drift.y);
    apply_setting(context, frame->first);
    apply_setting(context, frame->second);
    frame->family->draw(context);
    return weft_end(context->canvas);
}

static WeftStatus draw_steps(Context *context, const Frame *frame, const Run *run,
                             const WeftPixels *target) {
    for (int step = 0; step < LENGTH_OF(drifts); step++) {
        context->step = step;
        context->drift = drifts[step];
        const WeftStatus status = draw_step(context, frame);
        if (status != WEFT_OK) return status;
        hash_pixels(context, target);
        if (!run->folder) continue;
        char path[1024];
        (void)snprintf(path, sizeof path, "%s/%d-%02d.png", run->folder, (int)run->column, step);
        if (weft_pixels_save_png(target, path) != WEFT_OK) return weft_error_status();
    }
    return WEFT_OK;
}

WeftStatus hash_frame(const Frame *frame, const Run *run, uint64_t *hash) {
    const int width = frame->family->large ? LARGE_WIDTH : FRAME_WIDTH;
    const int height = frame->family->large ? LARGE_HEIGHT : FRAME_HEIGHT;
    const WeftPixels target = {.data = weft_allocate((size_t)height, (size_t)width * 4),
                               .width = width,
                               .height = height,
                               .pitch = width * 4,
                               .format = run->column == COLUMN_ARGB ? WEFT_FORMAT_ARGB8888
                                                                    : WEFT_FORMAT_XRGB8888};
    Context context = {
        .options = {.blitter = run->column == COLUMN_PALETTE ? "palette-remap" : run->blitter,
                    .threads = run->threads,
                    .track_damage = run->track_damage && !frame->family->no_clear},
        .cache = weft_cache_create(&(WeftCacheOptions){.budget = run->budget}),
        .memory = weft_allocate(LARGE_HEIGHT, LARGE_WIDTH * sizeof(uint32_t))};
    context.canvas = weft_canvas_create(&target, &context.options);
    context.art = make_art(context.cache);
    const WeftStatus status = context.canvas && context.memory
                                  ? draw_steps(&context, frame, run, &target)
                                  : weft_error_status();
    *hash = context.hash;
    weft_canvas_destroy(context.canvas);
    weft_canvas_destroy(context.second);
    weft_font_destroy(context.font);
    weft_cache_destroy(context.cache);
    weft_free(context.memory);
    weft_free(target.data);
    return status;
}
