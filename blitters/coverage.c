#include "blitters/coverage.h"

struct SpanSink {
    SpanList list;
    const Painters *painters;
    TakeSpans *take;
    void *context;
};

static void empty_list(SpanSink *sink) {
    if (sink->list.count > 0) sink->take(sink->context, &sink->list);
    sink->list.count = sink->list.used = 0;
}

static void make_room(SpanSink *sink, int spans, int pixels) {
    if (sink->list.count + spans > LIST_SPANS || sink->list.used + pixels > LIST_PIXELS) {
        empty_list(sink);
    }
}

static void list_whole(SpanSink *sink, int left, int right, int y) {
    while (left < right) {
        make_room(sink, 1, WIDEST_LANES);
        const int count = weft_min(right - left, LIST_PIXELS - sink->list.used);
        weft_list_span(&sink->list, left, y, count, true);
        left += count;
    }
}

void weft_sink_spans(SpanSink *sink, Box box, const Span *rows) {
    for (int y = box.top; y < box.bottom; y++, rows++) {
        list_whole(sink, box.left + rows->left, box.left + rows->right, y);
    }
}

void weft_sink_sweep(SpanSink *sink, const Windings *windings) {
    uint64_t marks[SCAN_ROWS] = {0};
    for (int group = 0; group * WINDING_GROUP < weft_box_width(windings->box); group++) {
        for (uint32_t rows = windings->marks[group]; rows; rows &= rows - 1) {
            marks[weft_lowest_bit(rows)] |= UINT64_C(1) << group;
        }
    }
    for (int row = 0; row < weft_box_height(windings->box); row++) {
        make_room(sink, ROW_SPANS, weft_box_width(windings->box) + WIDEST_LANES);
        sink->painters->list_row(windings, row, marks[row], &sink->list);
    }
}

void weft_sink_mask(SpanSink *sink, Box box, const uint8_t *coverage, size_t pitch) {
    SpanList *list = &sink->list;
    const int width = weft_box_width(box);
    for (int y = box.top; y < box.bottom; y++, coverage += pitch) {
        make_room(sink, 1, width + WIDEST_LANES);
        uint32_t *listed = list->coverage + list->used;
        for (int x = 0; x < width; x++) listed[x] = (uint32_t)coverage[x] << 24;
        weft_list_span(list, box.left, y, width, false);
    }
}

/* Draws the op, with no effects, on the list's coverage. The box fits an empty list. */
static void list_alpha(SpanSink *sink, const Target *target, const Op *op, Box box) {
    SpanList *list = &sink->list;
    const int pitch = weft_list_padded(list, weft_box_width(box));
    make_room(sink, weft_box_height(box), pitch * weft_box_height(box));
    Target stage = weft_target_stage(target, box, list->coverage + list->used);
    stage.pitch = (ptrdiff_t)pitch * 4;
    stage.alpha_bits = 0;
    memset(stage.pixels, 0, (size_t)(stage.pitch * weft_box_height(box)));
    Op plain = *op;
    plain.effects = &weft_effects_over;
    plain.color = WEFT_WHITE;
    weft_op_draw(&stage, &plain, box);
    for (int y = box.top; y < box.bottom; y++) {
        weft_list_span(list, box.left, y, weft_box_width(box), false);
    }
}

static void cover_rows(SpanSink *sink, const Target *target, const Op *op, Box box) {
    if (op->kind == OP_FILL) {
        for (int y = box.top; y < box.bottom; y++) list_whole(sink, box.left, box.right, y);
    } else if (op->kind == OP_SHAPE) {
        weft_sink_shape(sink, op->subject.shape, box, target->scratch);
    } else {
        const int columns = LIST_PIXELS / SCAN_ROWS;
        for (int x = box.left; x < box.right; x += columns) {
            list_alpha(sink, target, op,
                       (Box){x, box.top, weft_min(x + columns, box.right), box.bottom});
        }
    }
}

void weft_op_cover(const Target *target, const Op *op, Box box, TakeSpans *take, void *context) {
    SpanSink sink; /* too large to clear for each glyph */
    sink.list.count = sink.list.used = 0;
    sink.list.lanes = weft_max(target->kernels->run_length, 1);
    sink.painters = target->kernels->painters;
    sink.take = take;
    sink.context = context;
    for (int top = box.top; top < box.bottom; top += SCAN_ROWS) {
        cover_rows(&sink, target, op,
                   (Box){box.left, top, box.right, weft_min(top + SCAN_ROWS, box.bottom)});
    }
    empty_list(&sink);
}
