/* Drawing what was recorded: passes of bands, with the barriers between them. */
#include "src/canvas/canvas.h"
#include "src/sprite/dense.h"

static WeftStatus run_blur(WeftCanvas *canvas, const Surface *surface, const Blur *blur) {
    const size_t bytes = weft_blur_scratch_bytes(blur, weft_workers_count(canvas->workers));
    void *scratch = weft_bands_scratch(&canvas->bands, bytes);
    if (!scratch) return WEFT_ERROR_MEMORY;
    weft_blur_target(blur, &surface->target, canvas->workers, scratch);
    weft_plane_show(surface, blur->box);
    return WEFT_OK;
}

static void run_custom(const WeftCanvas *canvas, Surface *surface, const Barrier *barrier,
                       Box box) {
    const WeftPixels part = weft_pixels_part(&surface->pixels, box);
    const WeftDrawPixelInfo region = {.pixels = part.data,
                                      .format = part.format,
                                      .left = box.left,
                                      .top = box.top,
                                      .width = part.width,
                                      .height = part.height,
                                      .pitch = part.pitch,
                                      .palette = &canvas->frame_palette,
                                      .layout = part.layout,
                                      .blitter = canvas->blitter.face};
    barrier->as.custom.draw(&region, barrier->as.custom.user);
    surface->settled = weft_target_is_settled(&surface->target);
    weft_plane_show(surface, box);
}

static void run_scroll(const Surface *surface, Box box, WeftPoint shift) {
    const Box filled = weft_box_intersect(box, weft_box_move(box, shift.x, shift.y));
    if (weft_box_is_empty(filled)) return;
    weft_pixels_move(&surface->pixels, filled, &surface->pixels, shift);
    weft_plane_show(surface, filled);
}

static WeftStatus run_barrier(WeftCanvas *canvas, Surface *surface, const Op *op) {
    const Barrier *barrier = op->subject.barrier;
    const Box box = weft_op_box(op);
    const bool leading = barrier->kind == BARRIER_SCROLL && barrier->as.scroll.leading;
    if (canvas->tracks_damage && !leading &&
        !weft_damage_is_marked(&canvas->damage, box, MARK_REDRAW)) {
        return WEFT_OK;
    }
    switch (barrier->kind) {
    case BARRIER_BLUR: return run_blur(canvas, surface, &barrier->as.blur);
    case BARRIER_CUSTOM: run_custom(canvas, surface, barrier, box); break;
    case BARRIER_SCROLL: run_scroll(surface, box, barrier->as.scroll.shift); break;
    case BARRIER_SNAPSHOT:
        weft_dense_read(barrier->as.snapshot.copy, barrier->as.snapshot.pixels,
                        barrier->as.snapshot.box);
        break;
    }
    return WEFT_OK;
}

static WeftStatus run_pass(WeftCanvas *canvas, Surface *surface, size_t first, size_t end) {
    if (first == end) return WEFT_OK;
    const Command *commands = canvas->commands.items;
    if (weft_op_overwrites(&commands[first].op) &&
        weft_commands_cover(commands + first + 1, end - first - 1, surface->clip)) {
        first++; /* a clear that would not show */
        surface->settled = true;
    }
    surface->settled =
        surface->settled || weft_commands_cover(commands + first, end - first, surface->clip);
    const bool partial = canvas->tracks_damage && !weft_damage_is_total(&canvas->damage);
    const Pass pass = {.commands = commands + first,
                       .count = end - first,
                       .scratch_bytes = canvas->commands.scratch_bytes,
                       .surface = surface,
                       .damage = partial ? &canvas->damage : NULL,
                       .workers = canvas->workers};
    const int threads = weft_bands_draw(&canvas->bands, &pass);
    canvas->stats.passes++;
    canvas->stats.threads = weft_max(canvas->stats.threads, threads);
    return threads > 0 ? WEFT_OK : WEFT_ERROR_MEMORY;
}

static void run_commands(WeftCanvas *canvas, Surface *surface) {
    const Commands *commands = &canvas->commands;
    size_t first = 0;
    for (size_t i = 0, left = commands->barriers; left > 0 && i < commands->count; i++) {
        if (commands->items[i].op.kind != OP_BARRIER) continue;
        weft_canvas_accept(canvas, run_pass(canvas, surface, first, i));
        weft_canvas_accept(canvas, run_barrier(canvas, surface, &commands->items[i].op));
        first = i + 1;
        left--;
    }
    weft_canvas_accept(canvas, run_pass(canvas, surface, first, commands->count));
}

static void draw(WeftCanvas *canvas, Surface *surface, bool last) {
    Commands *commands = &canvas->commands;
    weft_canvas_accept(canvas, weft_commands_sort(commands));
    const Target *target = &surface->target;
    canvas->damage.rounds = target->kind == TARGET_PACKED && !target->packing.whole_bytes;
    if (canvas->tracks_damage &&
        !weft_canvas_accept(canvas, weft_damage_compare(&canvas->damage, commands, last))) {
        weft_damage_mark(&canvas->damage, canvas->clip, MARK_REDRAW);
    }
    weft_canvas_ready_plane(canvas, surface, commands->count > 0 ? &commands->items[0].op : NULL);
    run_commands(canvas, surface);
    if (canvas->plane.needs_showing) weft_plane_show(surface, surface->clip);
    canvas->plane.needs_showing = false;
}

void weft_canvas_replay(WeftCanvas *canvas, const char *call, bool last) {
    Surface surface;
    if (weft_canvas_accept(canvas, weft_canvas_open(canvas, call, &surface))) {
        draw(canvas, &surface, last);
        weft_canvas_unlock(canvas);
    }
    weft_commands_clear(&canvas->commands);
}
