/* The traits of each kind of op. */
#include "blitters/op.h"

#include "blitters/indexed.h"
#include "blitters/nested.h"
#include "blitters/refilter.h"
#include "blitters/warp_setup.h"
#include "src/base/hash.h"

/* The whole box, if the effects replace the target or keep an opaque source opaque. */
static Box box_if_overwritten(const Op *op, bool source_is_opaque) {
    const Effects *effects = op->effects;
    if (effects->blend_table || effects->under_table) return (Box){0};
    const bool overwrites = effects->blend == BLEND_NONE ||
                            (effects->plain && source_is_opaque && op->color >= ALPHA_BITS);
    return overwrites ? weft_op_box(op) : (Box){0};
}

typedef void DrawPart(const Target *target, const Op *op, Box box);

static void draw_in_scans(const Target *target, const Op *op, Box box, DrawPart *draw) {
    for (int top = box.top; top < box.bottom; top += SCAN_ROWS) {
        draw(target, op, (Box){box.left, top, box.right, weft_min(top + SCAN_ROWS, box.bottom)});
    }
}

static void span_whole_rows(Box box, Span spans[SCAN_ROWS]) {
    for (int y = 0; y < SCAN_ROWS; y++) spans[y] = (Span){0, weft_box_width(box)};
}

static WeftBlit public_blit(const Blit *blit) {
    return (WeftBlit){
        .target = {.data = blit->target,
                   .width = blit->width,
                   .height = blit->height,
                   .pitch = (int)blit->pitch,
                   .format = blit->alpha_bits ? WEFT_FORMAT_XRGB8888 : WEFT_FORMAT_ARGB8888},
        .skip_left = blit->skip_left,
        .skip_top = blit->skip_top,
        .color = blit->color,
        .blend = (WeftBlendMode)blit->effects->blend};
}

static void draw_runs(const Target *target, const Op *op, Box box) {
    const Blit blit = weft_blit_of(target, op, box);
    target->kernels->draw_runs(&blit, op->subject.runs);
}

static void draw_long_runs(const Target *target, const Op *op, Box box) {
    const Blit blit = weft_blit_of(target, op, box);
    target->kernels->draw_long_runs(&blit, op->subject.long_runs);
}

static void draw_image(const Target *target, const Op *op, Box box) {
    const Blit blit = weft_blit_of(target, op, box);
    target->kernels->draw_image(&blit, op->subject.image);
}

static Box image_opaque_box(const Op *op) {
    return box_if_overwritten(op, op->subject.image->opaque);
}

static Tag image_tag_at(const Op *op, int x, int y) {
    return weft_image_tag(op->subject.image, x, y);
}

static void shade_fill(const Target *target, const Op *op, Box box) {
    Span spans[SCAN_ROWS];
    span_whole_rows(box, spans);
    weft_op_shade_spans(target, op, NULL, box, spans);
}

static void draw_fill(const Target *target, const Op *op, Box box) {
    if (op->effects->shade) {
        draw_in_scans(target, op, box, shade_fill);
        return;
    }
    const Blit blit = weft_blit_of(target, op, box);
    if (target->plugin && target->plugin->fill && weft_effects_have_public_blend(op->effects)) {
        const WeftBlit offered = public_blit(&blit);
        if (target->plugin->fill(&offered)) return;
    }
    target->kernels->fill(&blit);
}

static Box fill_opaque_box(const Op *op) {
    return box_if_overwritten(op, true);
}

static void scan_warp(const Target *target, const Op *op, Box box) {
    const Warp *warp = op->subject.warp;
    Span spans[SCAN_ROWS];
    if (warp->outlined) {
        target->kernels->find_spans(&warp->outline, weft_box_move(box, -op->x, -op->y), spans);
    } else {
        span_whole_rows(box, spans);
    }
    if (op->effects->shade) {
        weft_op_shade_spans(target, op, warp, box, spans);
    } else if (warp->refilter) {
        weft_op_refilter_spans(target, op, box, spans);
    } else {
        const Blit blit = weft_blit_of(target, op, box);
        target->kernels->draw_warp(&blit, warp, spans);
    }
}

static void draw_warp(const Target *target, const Op *op, Box box) {
    const Warp *warp = op->subject.warp;
    const bool shades = op->effects->shade != NULL;
    if (warp->refilter && !warp->outlined && !shades) {
        weft_op_refilter_spans(target, op, box, NULL);
    } else if (!shades && weft_warp_stretches(target->kernels, warp, op->effects)) {
        const Blit blit = weft_blit_of(target, op, box);
        target->kernels->draw_stretch(&blit, warp);
    } else {
        draw_in_scans(target, op, box, scan_warp);
    }
}

static Box warp_opaque_box(const Op *op) {
    const Warp *warp = op->subject.warp;
    if (warp->outlined) return (Box){0};
    return box_if_overwritten(op, warp->image->opaque && !warp->shading);
}

static uint64_t warp_hash(const Op *op) {
    return weft_warp_hash(op->subject.warp);
}

static Tag warp_tag_at(const Op *op, int x, int y) {
    return weft_warp_tag(op->subject.warp, x, y);
}

static void scan_polygon(const Target *target, const Op *op, Box box) {
    Span spans[SCAN_ROWS];
    target->kernels->find_spans(op->subject.polygon, weft_box_move(box, -op->x, -op->y), spans);
    const Blit blit = weft_blit_of(target, op, box);
    target->kernels->fill_spans(&blit, spans);
}

static void draw_polygon(const Target *target, const Op *op, Box box) {
    draw_in_scans(target, op, box, scan_polygon);
}

static uint64_t polygon_hash(const Op *op) {
    return weft_hash_bytes(0, op->subject.polygon, sizeof(Polygon));
}

static void draw_shape(const Target *target, const Op *op, Box box) {
    draw_in_scans(target, op, box, weft_op_scan_shape);
}

static Box shape_opaque_box(const Op *op) {
    return weft_box_intersect(box_if_overwritten(op, true), op->subject.shape->solid);
}

static uint64_t shape_hash(const Op *op) {
    return op->subject.shape->hash(op->subject.shape);
}

static void draw_plugin_sprite(const Target *target, const Op *op, Box box) {
    const Blit blit = weft_blit_of(target, op, box);
    const WeftBlit offered = public_blit(&blit);
    if (target->plugin && target->plugin->draw(&offered, op->subject.plugin->encoded)) return;
    target->kernels->draw_image(&blit, op->subject.plugin->image);
}

static Box painted_opaque_box(const Op *op) {
    const Wrapped *wrapped = op->subject.wrapped;
    const Box box = box_if_overwritten(op, wrapped->by.paint->opaque);
    if (wrapped->kind == OP_SHAPE) return weft_box_intersect(box, wrapped->subject.shape->solid);
    return wrapped->kind == OP_FILL ? box : (Box){0};
}

static Tag clipped_tag_at(const Op *op, int x, int y) {
    const Op inside = weft_op_inside(op);
    const OpTraits *traits = weft_op_traits(&inside);
    return traits->tag_at ? traits->tag_at(&inside, x, y) : 0;
}

const OpTraits weft_traits_of_ops[OP_KINDS] = {
    [OP_RUNS] = {draw_runs, .subject_bytes = sizeof(Runs) + 48 * sizeof(RunRow), .pixel_cost = 1},
    [OP_LONG_RUNS] = {draw_long_runs, .subject_bytes = sizeof(LongRuns), .pixel_cost = 1},
    [OP_IMAGE] = {draw_image, image_opaque_box, .tag_at = image_tag_at, .pixel_cost = 1},
    [OP_FILL] = {draw_fill, fill_opaque_box, .pixel_cost = 1, .uniform = true},
    [OP_WARP] = {draw_warp, warp_opaque_box, warp_hash, warp_tag_at, .subject_bytes = sizeof(Warp),
                 .pixel_cost = 4},
    [OP_POLYGON] = {draw_polygon, .hash = polygon_hash, .subject_bytes = sizeof(Polygon),
                    .pixel_cost = 1},
    [OP_SHAPE] = {draw_shape, shape_opaque_box, shape_hash, .subject_bytes = 2 * sizeof(Shape),
                  .pixel_cost = 1},
    [OP_STENCIL] = {weft_draw_stencil, .pixel_cost = 1, .writes_indices = true},
    [OP_PLUGIN] = {draw_plugin_sprite, .subject_bytes = sizeof(PluginSprite), .pixel_cost = 1},
    [OP_PAINTED] = {weft_draw_painted, painted_opaque_box, .pixel_cost = 4},
    [OP_CLIPPED] = {weft_draw_clipped, .tag_at = clipped_tag_at, .pixel_cost = 3},
    [OP_GROUP] = {weft_draw_grouped, .pixel_cost = 6},
    [OP_BARRIER] = {.draw = NULL},
};

void weft_ops_draw(const Target *target, const Op *const *ops, size_t count, Box clip,
                   bool overwrite) {
    if (target->kernels->draw_batch) {
        target->kernels->draw_batch(target, ops, count, clip, overwrite);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const Box box = weft_box_intersect(weft_op_box(ops[i]), clip);
        if (!weft_box_is_empty(box)) weft_op_draw(target, ops[i], box);
    }
}

/* Whether an op overwrites what it has of a box. A layer of small tiles asks this thousands of
 * times a frame, so their answer takes no call. */
ALWAYS_INLINE bool overwrites_its_part(const Op *op, Box box) {
    if (op->kind == OP_IMAGE && weft_op_is_plain(op)) return op->subject.image->opaque;
    return weft_box_covers(weft_op_opaque_box(op), weft_box_intersect(weft_op_box(op), box));
}

bool weft_ops_overwrite(const Op *const *ops, size_t count, Box box) {
    /* The box is overwritten above this, and so is this. */
    Box done = {box.left, box.top, box.left, box.bottom};
    for (size_t i = 0; i < count; i++) {
        const Box part = weft_op_box(ops[i]);
        if (part.top > done.top || part.left > done.right || !overwrites_its_part(ops[i], box)) {
            if (weft_boxes_meet(part, box)) return false;
            continue;
        }
        if (part.right <= done.right || part.bottom <= done.top) continue;
        done.right = part.right;
        done.bottom = weft_min(done.bottom, part.bottom);
        if (done.right < box.right) continue;
        if (done.bottom == box.bottom) return true;
        done = (Box){box.left, done.bottom, box.left, box.bottom};
    }
    return false;
}
