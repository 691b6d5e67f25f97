/* Drawing a list: passes of bands, with the barriers between them. */
#include "src/render/renderer.h"

/* One call of weft_render. */
typedef struct Drawing {
    Renderer *renderer;
    WeftPixels pixels; /* the target's, or the plane's */
    Target target;     /* on those */
    IndexPlane *plane; /* NULL unless they are the plane's */
    WeftFrameStats *stats;
    bool failed;
} Drawing;

static void run_blur(Drawing *drawing, const Blur *blur) {
    Renderer *renderer = drawing->renderer;
    const size_t bytes = weft_blur_scratch_bytes(blur, weft_workers_count(renderer->workers));
    void *scratch = weft_bands_scratch(&renderer->bands, bytes);
    if (!scratch) {
        drawing->failed = true;
        return;
    }
    weft_blur_target(blur, &drawing->target, renderer->workers, scratch);
    weft_plane_show(drawing->plane, blur->box);
}

static void run_shader(Drawing *drawing, const AreaShading *shading) {
    Renderer *renderer = drawing->renderer;
    const size_t bytes = weft_area_scratch_bytes(shading, weft_workers_count(renderer->workers));
    void *scratch = weft_bands_scratch(&renderer->bands, bytes);
    drawing->failed |= !scratch;
    if (!scratch) return;
    weft_area_shade(shading, &drawing->target, renderer->workers, scratch);
    weft_plane_show(drawing->plane, shading->box);
}

static void run_custom(const Drawing *drawing, const Barrier *barrier, Box box) {
    const WeftPixels part = weft_pixels_part(&drawing->pixels, box);
    const WeftDrawPixelInfo region = {.pixels = part.data,
                                      .format = part.format,
                                      .left = box.left,
                                      .top = box.top,
                                      .width = part.width,
                                      .height = part.height,
                                      .pitch = part.pitch,
                                      .palette = &drawing->renderer->palette,
                                      .layout = part.layout,
                                      .blitter = drawing->renderer->blitter.face};
    barrier->as.custom.draw(&region, barrier->as.custom.user);
    weft_plane_show(drawing->plane, box);
}

static void run_scroll(const Drawing *drawing, Box box, WeftPoint shift) {
    const Box filled = weft_box_intersect(box, weft_box_move(box, shift.x, shift.y));
    if (weft_box_is_empty(filled)) return;
    weft_pixels_move(&drawing->pixels, filled, &drawing->pixels, shift);
    weft_plane_show(drawing->plane, filled);
}

static void run_barrier(Drawing *drawing, const Barrier *barrier, Box box) {
    const Renderer *renderer = drawing->renderer;
    if (renderer->tracks_damage && !weft_barrier_is_leading_scroll(barrier) &&
        !weft_damage_is_marked(&renderer->damage, box, MARK_REDRAW)) {
        return;
    }
    const BarrierClip *clip = &barrier->clip;
    if (clip->mask) weft_barrier_save(clip, &drawing->target);
    switch (barrier->kind) {
    case BARRIER_BLUR: run_blur(drawing, &barrier->as.blur); break;
    case BARRIER_CUSTOM: run_custom(drawing, barrier, box); break;
    case BARRIER_SCROLL: run_scroll(drawing, box, barrier->as.scroll.shift); break;
    case BARRIER_SHADER: run_shader(drawing, &barrier->as.shading); break;
    case BARRIER_SNAPSHOT: barrier->as.snapshot.take(barrier->as.snapshot.context); break;
    }
    if (!clip->mask) return;
    weft_barrier_mix(clip, &drawing->target);
    weft_plane_show(drawing->plane, clip->box);
}

static void run_pass(Drawing *drawing, const DrawList *list, size_t first, size_t end) {
    if (first == end) return;
    Renderer *renderer = drawing->renderer;
    const bool partial = renderer->tracks_damage && !weft_damage_is_total(&renderer->damage);
    const Pass pass = {.commands = list->commands + first,
                       .count = end - first,
                       .scratch_bytes = list->scratch_bytes,
                       .painted = list->painted,
                       .target = &drawing->target,
                       .clip = renderer->clip,
                       .plane = drawing->plane,
                       .damage = partial ? &renderer->damage : NULL,
                       .workers = renderer->workers};
    const int threads = weft_bands_draw(&renderer->bands, &pass);
    drawing->stats->passes++;
    drawing->stats->threads = weft_max(drawing->stats->threads, threads);
    if (threads == 0) drawing->failed = true;
}

static void run_commands(Drawing *drawing, const DrawList *list) {
    size_t first = 0;
    for (size_t i = 0, left = list->barriers; left > 0 && i < list->count; i++) {
        const Barrier *barrier = weft_command_barrier(&list->commands[i]);
        if (!barrier) continue;
        run_pass(drawing, list, first, i);
        run_barrier(drawing, barrier, weft_op_box(&list->commands[i].op));
        first = i + 1;
        left--;
    }
    run_pass(drawing, list, first, list->count);
}

/* Sorts the list, and finds what it has to draw. */
static void prepare_list(Drawing *drawing, DrawList *list, bool last) {
    Renderer *renderer = drawing->renderer;
    if (weft_list_sort(list) != WEFT_OK) drawing->failed = true;
    if (!renderer->tracks_damage) return;
    const Target *target = &drawing->target;
    renderer->damage.rounds =
        target->kind == TARGET_PACKED && weft_packing_rounds(&target->packing);
    if (weft_damage_compare(&renderer->damage, list, renderer->clip, last) != WEFT_OK) {
        drawing->failed = true;
        weft_damage_mark(&renderer->damage, renderer->clip, MARK_REDRAW);
    }
}

/* Gives a stale plane the target's picture, unless the first op replaces that. */
static void refresh_plane(IndexPlane *plane, Box clip, const DrawList *list) {
    const bool replaced = list && list->count > 0 && weft_op_overwrites(&list->commands->op, clip);
    if (plane->stale && !replaced) {
        weft_plane_take(plane, clip);
        /* Otherwise the bands would decide which undrawn pixels turn into palette colours. */
        weft_plane_show(plane, clip);
    }
    plane->stale = false;
}

WeftStatus weft_render(Renderer *renderer, DrawList *list, const WeftPixels *pixels, bool last,
                       WeftFrameStats *stats) {
    Drawing drawing = {renderer, *pixels, weft_target(pixels, &renderer->blitter), .stats = stats};
    drawing.target.dither = renderer->dither;
    drawing.target.matcher = renderer->matcher;
    if (renderer->matcher && drawing.target.kind != TARGET_INDEXED) {
        drawing.plane = &renderer->plane;
        const WeftStatus status =
            weft_plane_interpose(drawing.plane, &renderer->blitter, &renderer->palette,
                                 &drawing.pixels, &drawing.target);
        if (status != WEFT_OK) return status;
    }
    if (list) prepare_list(&drawing, list, last);
    if (drawing.plane) refresh_plane(drawing.plane, renderer->clip, list);
    if (list) run_commands(&drawing, list);
    if (renderer->plane.needs_showing) weft_plane_show(drawing.plane, renderer->clip);
    renderer->plane.needs_showing = false;
    return drawing.failed ? weft_fail(WEFT_ERROR_MEMORY, "out of memory while drawing the frame")
                          : WEFT_OK;
}
