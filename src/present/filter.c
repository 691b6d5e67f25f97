#include "src/present/filter.h"

#include "blitters/pixels.h"
#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/base/real.h"

enum {
    MARGIN = GLOW_REACH + 1, /* texels around the frame's copy */
    COLUMN_TABLES = 5,
    WORKER_ROWS = 4,
    ROWS_PER_JOB = 32,
    LEAST_SHARED_TEXELS = 512 * 256,
    NO_ROW = -2,

    /* Gains at full strength. No product of a beam's and a mask's reaches 2. */
    BEAM_RISE = 51,
    LIT_RISE = 42,
    UNLIT_FALL = 85,
};

const WeftScreenFilter *weft_screen_filter_find(const char *name) {
    static const struct {
        const char *name;
        WeftScreenFilter filter;
    } presets[] = {
        {"sharp", {.scanlines = 0}},
        {"scanlines", {.scanlines = 0.4F}},
        {"crt", {.scanlines = 0.5F, .mask = 0.4F, .glow = 0.2F}},
        {"curved", {.scanlines = 0.5F, .mask = 0.4F, .glow = 0.2F, .curvature = 0.25F}},
    };
    if (!name) {
        weft_fail_null(__func__, "name");
        return NULL;
    }
    for (size_t i = 0; i < sizeof presets / sizeof *presets; i++) {
        if (strcmp(presets[i].name, name) == 0) return &presets[i].filter;
    }
    weft_fail(WEFT_ERROR_ARGUMENT,
              "there is no filter named \"%.64s\"; choose from sharp, scanlines, crt, curved",
              name);
    return NULL;
}

WeftStatus weft_screen_filter_check(const WeftScreenFilter *filter, const char *call) {
    const char *const names[] = {"scanlines", "mask", "glow", "curvature"};
    const float amounts[] = {filter->scanlines, filter->mask, filter->glow, filter->curvature};
    for (int i = 0; i < 4; i++) {
        if (weft_is_finite(amounts[i]) && amounts[i] >= 0 && amounts[i] <= 1) continue;
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: `%s` is %g, which is not from 0 to 1", call,
                         names[i], (double)amounts[i]);
    }
    if (filter->lines >= 0) return WEFT_OK;
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: `lines` is %d, which is negative", call,
                     filter->lines);
}

/* Lines that are too thin for the screen's pixels would beat against them, so several become one.
 */
static int lines_to_show(const Lens *lens, int pixels, int wanted) {
    if (pixels == 2 * (int64_t)wanted && !lens->curvature) return wanted;
    const int64_t halves = lens->curvature ? 6 : 5; /* the least height, in half pixels */
    const int64_t merged = (wanted * halves + 2 * (int64_t)pixels - 1) / (2 * (int64_t)pixels);
    return weft_max((int)(wanted / merged), 1);
}

/* A line is darkest at the centre of its last pixel. */
static Beam beam_for(const Lens *lens, const WeftScreenFilter *filter) {
    const Ruler *ruler = lens->sideways ? &lens->across : &lens->down;
    const uint32_t lines = (uint32_t)lines_to_show(
        lens, ruler->length, filter->lines ? filter->lines : ruler->source_length);
    const uint32_t rise = weft_unit(filter->scanlines, BEAM_RISE);
    return (Beam){lines, lines * (PLACE_ONE / 2) / (uint32_t)ruler->length, GAIN_ONE + rise,
                  rise + weft_unit(filter->scanlines, GAIN_ONE)};
}

static ptrdiff_t padded(int pixels) {
    return (ptrdiff_t)weft_align_size((size_t)pixels + SCREEN_PADDING, SCREEN_PADDING);
}

static ptrdiff_t copy_length(const Filtering *filtering) {
    return filtering->stride * (filtering->lens.down.source_length + 2 * MARGIN);
}

size_t weft_filtering_plan(Filtering *filtering, const WeftScreenFilter *filter, int workers) {
    const Lens *lens = &filtering->lens;
    filtering->beam = beam_for(lens, filter);
    filtering->lit = GAIN_ONE + weft_unit(filter->mask, LIT_RISE);
    filtering->unlit = GAIN_ONE - weft_unit(filter->mask, UNLIT_FALL);
    filtering->glow_amount = weft_unit(filter->glow, 255);
    filtering->texels = weft_lens_texels(lens, filtering->shown);
    filtering->stride = padded(lens->across.source_length + 2 * MARGIN);
    filtering->row_length = padded(weft_max(weft_box_width(filtering->shown),
                                            weft_box_width(filtering->texels) + 2 * GLOW_REACH));
    return 4 * ((size_t)filtering->row_length * (size_t)(COLUMN_TABLES + WORKER_ROWS * workers) +
                (size_t)copy_length(filtering) * (lens->reach ? 2 : 1));
}

/* The beam's gain on one axis, and the mask's on the other: red, green and blue in turn. */
static uint32_t gain_at(const Filtering *filtering, const Ruler *ruler, int pixel) {
    const Lens *lens = &filtering->lens;
    if (ruler == (lens->sideways ? &lens->across : &lens->down)) {
        const int32_t place = weft_curved_place(weft_lens_offset(ruler, pixel), 0);
        return weft_beam_gain(&filtering->beam, (uint32_t)place) * 0x010101U;
    }
    const int shift = 16 - 8 * ((pixel - ruler->start) % 3);
    return filtering->unlit * 0x010101U + ((filtering->lit - filtering->unlit) << shift);
}

static void list_columns(const Filtering *filtering) {
    const Lens *lens = &filtering->lens;
    const ColumnTables *columns = &filtering->columns;
    const Box shown = filtering->shown;
    for (int i = 0; i < padded(weft_box_width(shown)); i++) {
        const int x = weft_min(shown.left + i, shown.right - 1);
        columns->gains[i] = gain_at(filtering, &lens->across, x);
        if (lens->curvature) {
            columns->texels[i] = weft_lens_offset(&lens->across, x);
            columns->bulges[i] = weft_lens_bulge(lens, columns->texels[i]);
            continue;
        }
        const FlatTap tap = weft_flat_tap(&lens->across, x);
        columns->texels[i] = tap.texel + 1;
        columns->sharp[i] = tap.sharp;
        columns->soft[i] = tap.soft;
    }
}

static int source_of(const Ruler *ruler, int texel) {
    const int inside = (int)weft_clamp(texel, 0, ruler->source_length - 1);
    return ruler->reversed ? ruler->source_length - 1 - inside : inside;
}

static void copy_row(const Filtering *filtering, Span texels, int y) {
    const Lens *lens = &filtering->lens;
    const WeftPixels *frame = filtering->frame;
    const int line = source_of(&lens->down, y);
    const uint8_t *from =
        lens->sideways ? weft_pixels_at(frame, 4, line, 0) : weft_pixels_at(frame, 4, 0, line);
    const ptrdiff_t step = lens->sideways ? frame->pitch : 4;
    const bool in_order = !lens->sideways && !lens->across.reversed;
    const int end = weft_min(texels.right, lens->across.source_length);
    uint32_t *to = filtering->picture + y * filtering->stride;
    for (int x = texels.left; x < texels.right;) {
        const int count = in_order && x >= 0 && x < end ? end - x : 1;
        if (count > 1) {
            memcpy(to + x, from + x * step, (size_t)count * 4);
        } else {
            memcpy(to + x, from + source_of(&lens->across, x) * step, 4);
        }
        x += count;
    }
}

static void copy_rows(void *context, int item, int worker) {
    (void)worker;
    const Filtering *filtering = context;
    const Box box = weft_box_grow(filtering->texels, filtering->lens.reach);
    const int top = box.top + item * ROWS_PER_JOB;
    for (int y = top; y < weft_min(top + ROWS_PER_JOB, box.bottom); y++) {
        copy_row(filtering, (Span){box.left, box.right}, y);
    }
}

static void soften_rows(void *context, int item, int worker) {
    const Filtering *filtering = context;
    const Box box = filtering->texels;
    const int width = weft_box_width(box);
    uint32_t *row = weft_filter_job(filtering, worker).picture.rows;
    const int top = box.top + item * ROWS_PER_JOB;
    for (int y = top; y < weft_min(top + ROWS_PER_JOB, box.bottom); y++) {
        const ptrdiff_t at = y * filtering->stride + box.left;
        filtering->kernels->soften(filtering->picture + at - GLOW_REACH, filtering->stride, 255,
                                   row, width + 2 * GLOW_REACH);
        filtering->kernels->soften(row + GLOW_REACH, 1, filtering->glow_amount,
                                   filtering->glow + at, width);
    }
}

void weft_filtering_start(Filtering *filtering, Workers *workers, void *scratch) {
    const ptrdiff_t length = filtering->row_length;
    int32_t *signed_tables = scratch;
    uint32_t *tables = (uint32_t *)scratch + 2 * length;
    filtering->columns = (ColumnTables){signed_tables, signed_tables + length, tables,
                                        tables + length, tables + 2 * length};
    filtering->rows = (uint32_t *)scratch + COLUMN_TABLES * length;
    filtering->picture = filtering->rows + length * WORKER_ROWS * weft_workers_count(workers) +
                         MARGIN * filtering->stride + MARGIN;
    const int reach = filtering->lens.reach;
    filtering->glow = reach ? filtering->picture + copy_length(filtering) : NULL;
    list_columns(filtering);

    const int rows = weft_box_height(filtering->texels);
    const bool shared = weft_box_width(filtering->texels) * rows >= LEAST_SHARED_TEXELS;
    weft_workers_run(workers, shared, (rows + 2 * reach - 1) / ROWS_PER_JOB + 1, copy_rows,
                     filtering);
    if (reach) {
        weft_workers_run(workers, shared, (rows - 1) / ROWS_PER_JOB + 1, soften_rows, filtering);
    }
}

FilterJob weft_filter_job(const Filtering *filtering, int worker) {
    uint32_t *rows = filtering->rows + filtering->row_length * WORKER_ROWS * worker;
    return (FilterJob){{rows, {NO_ROW, NO_ROW}},
                       {rows + 2 * filtering->row_length, {NO_ROW, NO_ROW}}};
}

/* One layer of a flat picture: its texels, and the weights of its columns. */
typedef struct Layer {
    const uint32_t *texels, *weights;
    MixedRows *mixed;
} Layer;

static const uint32_t *mixed_row(const Filtering *filtering, Layer layer, int y) {
    const Ruler *across = &filtering->lens.across;
    uint32_t *row = layer.mixed->rows + (y & 1) * filtering->row_length;
    if (layer.mixed->held[y & 1] == y) return row;
    layer.mixed->held[y & 1] = y;
    const ColumnMix mix = {filtering->columns.texels, layer.weights,
                           weft_box_width(filtering->shown),
                           across->length >= across->source_length};
    filtering->kernels->mix_columns(&mix, layer.texels + y * filtering->stride - 1, row);
    return row;
}

static RowMix mix_rows(const Filtering *filtering, Layer layer, int y, uint32_t weight) {
    return (RowMix){mixed_row(filtering, layer, y), mixed_row(filtering, layer, y + 1), weight};
}

static void show_flat(const Filtering *filtering, FilterJob *job, int y, uint8_t *to) {
    const ColumnTables *columns = &filtering->columns;
    const FlatTap tap = weft_flat_tap(&filtering->lens.down, y);
    const Layer picture = {filtering->picture, columns->sharp, &job->picture};
    const Layer glow = {filtering->glow, columns->soft, &job->glow};
    const bool only_scales =
        !glow.texels && filtering->beam.depth == 0 && filtering->lit == filtering->unlit;
    const FlatRow row = {mix_rows(filtering, picture, tap.texel, tap.sharp),
                         glow.texels ? mix_rows(filtering, glow, tap.texel, tap.soft) : (RowMix){0},
                         only_scales ? NULL : columns->gains,
                         gain_at(filtering, &filtering->lens.down, y),
                         weft_box_width(filtering->shown)};
    filtering->kernels->show_flat(&row, to);
}

static CurvedAxis curved_axis(const Ruler *ruler) {
    return (CurvedAxis){(uint32_t)ruler->source_length, (uint32_t)ruler->length,
                        (uint32_t)weft_max(ruler->length * 256 / ruler->source_length, 256)};
}

static void show_curved(const Filtering *filtering, int y, uint8_t *to) {
    const Lens *lens = &filtering->lens;
    const ptrdiff_t corner = -filtering->stride - 1;
    const int32_t offset = weft_lens_offset(&lens->down, y);
    const CurvedRow row = {.picture = filtering->picture + corner,
                           .glow = filtering->glow ? filtering->glow + corner : NULL,
                           .stride = (int)filtering->stride,
                           .offsets = filtering->columns.texels,
                           .bulges = filtering->columns.bulges,
                           .gains = filtering->columns.gains,
                           .offset = offset,
                           .bulge = weft_lens_bulge(lens, offset),
                           .gain = gain_at(filtering, &lens->down, y),
                           .across = curved_axis(&lens->across),
                           .down = curved_axis(&lens->down),
                           .beam = filtering->beam,
                           .sideways = lens->sideways,
                           .border = filtering->border,
                           .count = weft_box_width(filtering->shown)};
    filtering->kernels->show_curved(&row, to);
}

void weft_filter_row(const Filtering *filtering, FilterJob *job, int y, uint8_t *to) {
    if (filtering->lens.curvature) {
        show_curved(filtering, y, to);
    } else {
        show_flat(filtering, job, y, to);
    }
}
