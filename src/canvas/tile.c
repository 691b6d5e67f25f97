#include "src/canvas/tile.h"

#include "src/base/memory.h"

static size_t lines(size_t bytes) {
    return weft_align_size(bytes, LINE_BYTES);
}

TileRoom weft_tile_room(const Surface *surface, int rows, size_t cull_ops, size_t shape_bytes) {
    const size_t row_bytes = (size_t)weft_box_width(surface->clip) * 4;
    const size_t stage_rows = (size_t)weft_min(rows, weft_box_height(surface->clip));
    TileRoom room = {.cull_ops = cull_ops};
    if (cull_ops > 0) {
        room.kept_ops = lines(row_bytes) + LINE_BYTES;
        room.kept_list = room.kept_ops + lines(cull_ops * sizeof(Op));
        room.stage = room.kept_list + lines((cull_ops + BATCH_LOOKAHEAD) * sizeof(Op *));
    }
    room.shapes =
        room.stage + (surface->target.kind == TARGET_PACKED ? lines(row_bytes * stage_rows) : 0);
    room.bytes = room.shapes + lines(shape_bytes);
    return room;
}

static Tile culled(const Kernels *kernels, Tile tile, const TileRoom *room, uint8_t *scratch) {
    Op *kept = (void *)(scratch + room->kept_ops);
    const Op **list = (void *)(scratch + room->kept_list);
    const size_t count =
        kernels->cull(tile.ops, tile.count, tile.box, memset(scratch, 0, room->kept_ops), kept);
    for (size_t i = 0; i < count + BATCH_LOOKAHEAD; i++) {
        list[i] = i < count ? &kept[count - 1 - i] : NULL;
    }
    return (Tile){list, count, tile.box};
}

static void draw_direct(const Painter *painter, Tile tile, bool settled) {
    if (settled && painter->kernels->draw_batch) {
        painter->kernels->draw_batch(painter, tile.ops, tile.count, tile.box);
        return;
    }
    for (size_t i = 0; i < tile.count; i++) {
        const Box box = weft_box_intersect(weft_op_box(tile.ops[i]), tile.box);
        if (!weft_box_is_empty(box)) weft_op_draw(painter, tile.ops[i], box);
    }
}

static void draw_staged(const Target *target, Tile tile, uint32_t *stage) {
    const Op *first = tile.count > 0 ? tile.ops[0] : NULL;
    if (!first || !weft_op_overwrites(first) || !weft_box_covers(weft_op_box(first), tile.box)) {
        weft_target_read_box(target, tile.box, stage);
    }
    const Painter painter = weft_target_stage(target, tile.box, stage);
    draw_direct(&painter, tile, true);
    weft_target_write_box(target, tile.box, stage);
}

static void draw_indexed(const Target *target, Tile tile) {
    for (size_t i = 0; i < tile.count; i++) {
        const Box box = weft_box_intersect(weft_op_box(tile.ops[i]), tile.box);
        if (weft_box_is_empty(box)) continue;
        weft_op_draw_indexed(&target->painter, target->matcher, tile.ops[i], box);
    }
}

void weft_tile_draw(const Surface *surface, Tile tile, const TileRoom *room, uint8_t *scratch) {
    Target target = surface->target;
    target.painter.scratch = scratch + room->shapes;
    if (room->cull_ops > 0) tile = culled(target.painter.kernels, tile, room, scratch);
    switch (target.kind) {
    case TARGET_DIRECT: draw_direct(&target.painter, tile, surface->settled); break;
    case TARGET_PACKED: draw_staged(&target, tile, (void *)(scratch + room->stage)); break;
    case TARGET_INDEXED:
        draw_indexed(&target, tile);
        weft_plane_show(surface, tile.box);
        break;
    }
}
