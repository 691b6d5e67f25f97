#include "src/render/band_part.h"

#include "src/base/memory.h"
#include "src/render/occlusion.h"

static size_t lines(size_t bytes) {
    return weft_align_size(bytes, LINE_BYTES);
}

PartScratch weft_part_scratch(const Pass *pass, int rows, size_t cull_ops) {
    const size_t row_bytes = (size_t)weft_box_width(pass->clip) * 4;
    const size_t stage_rows = (size_t)weft_min(rows, weft_box_height(pass->clip));
    PartScratch layout = {.cull_ops = cull_ops};
    if (cull_ops > 0) {
        layout.kept_ops = lines(row_bytes) + LINE_BYTES;
        layout.kept_list = layout.kept_ops + lines(cull_ops * sizeof(Op));
        layout.stage = layout.kept_list + lines((cull_ops + BATCH_LOOKAHEAD) * sizeof(Op *));
    }
    layout.shapes =
        layout.stage + (pass->target->kind == TARGET_PACKED ? lines(row_bytes * stage_rows) : 0);
    layout.bytes = layout.shapes + lines(pass->scratch_bytes);
    return layout;
}

static BandPart culled(const Kernels *kernels, BandPart part, const PartScratch *layout,
                       uint8_t *scratch) {
    Op *kept = (void *)(scratch + layout->kept_ops);
    const Op **list = (void *)(scratch + layout->kept_list);
    const size_t count =
        kernels->cull(part.ops, part.count, part.box, memset(scratch, 0, layout->kept_ops), kept);
    for (size_t i = 0; i < count + BATCH_LOOKAHEAD; i++) {
        list[i] = i < count ? &kept[count - 1 - i] : NULL;
    }
    return (BandPart){list, count, part.box, NULL};
}

static bool overwrites(BandPart part) {
    return weft_ops_overwrite(part.ops, part.count, part.box);
}

static void draw_direct(const Pass *pass, const Target *target, BandPart part, bool overwrite) {
    const bool skips = pass->painted && target->kernels != &weft_kernels_simple;
    (skips ? weft_ops_draw_unoccluded : weft_ops_draw)(target, part.ops, part.count, part.box,
                                                       overwrite);
}

static void draw_staged(const Pass *pass, const Target *target, BandPart part, bool overwrite,
                        uint32_t *stage) {
    if (!overwrite) weft_target_read_box(target, part.box, stage);
    const Target staged = weft_target_stage(target, part.box, stage);
    draw_direct(pass, &staged, part, overwrite);
    weft_target_write_box(target, part.box, stage);
}

static void draw_indexed(const Target *target, BandPart part) {
    for (size_t i = 0; i < part.count; i++) {
        const Box box = weft_box_intersect(weft_op_box(part.ops[i]), part.box);
        if (weft_box_is_empty(box)) continue;
        weft_op_draw_indexed(target, part.ops[i], box);
    }
}

/* Drops the ops under the last clear, background or layer of tiles that overwrites the whole part.
 * Tiles are looked for only right after the first op. Returns whether there is such a one. */
static bool drop_hidden(BandPart *part) {
    const Box box = part->box;
    const Box corner = {box.left, box.top, box.left + 1, box.top + 1};
    size_t first = 0;
    for (size_t i = 1; i < part->count && (i == 1 || part->ops[i] <= part->last_wide); i++) {
        const bool starts = i == 1 || weft_box_covers(weft_op_box(part->ops[i]), corner);
        if (starts && weft_ops_overwrite(part->ops + i, part->count - i, box)) first = i;
    }
    part->ops += first;
    part->count -= first;
    return first > 0 || overwrites(*part);
}

void weft_part_draw(const Pass *pass, BandPart part, const PartScratch *layout, uint8_t *scratch) {
    Target target = *pass->target;
    target.scratch = scratch + layout->shapes;
    bool overwrite = drop_hidden(&part);
    if (layout->cull_ops > 0) {
        part = culled(target.kernels, part, layout, scratch);
        overwrite = overwrites(part);
    }
    switch (target.kind) {
    case TARGET_DIRECT: draw_direct(pass, &target, part, overwrite); break;
    case TARGET_PACKED:
        draw_staged(pass, &target, part, overwrite, (void *)(scratch + layout->stage));
        break;
    case TARGET_INDEXED:
        draw_indexed(&target, part);
        weft_plane_show(pass->plane, part.box);
        break;
    }
}
