/* The present pass. A line of the frame, which is a column if it lies sideways, is stretched once
 * and converted once, however many rows of the screen show it. */
#include "blitters/indexed.h"
#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/base/workers.h"
#include "src/present/filter.h"

enum {
    ROWS_PER_JOB = 120, /* a multiple of the usual scales, so that few lines are made twice */
    LEAST_SHARED_PIXELS = 512 * 512,
    DITHER_ROWS = 4,
    BORDER = -1 /* as a line of the frame */
};

struct WeftPresenter {
    Blitter blitter;
    Workers *workers;
    uint8_t *scratch;
    size_t scratch_capacity;
    Matcher matcher; /* has a memo from the first indexed screen on */
    bool has_filter;
    WeftScreenFilter filter;
};

/* What the jobs of one call share. */
typedef struct Pass {
    Target screen;
    const WeftPixels *frame;
    const Filters *filters;
    Box box;              /* of the screen, to write */
    Box shown;            /* the picture's part of that */
    const int32_t *lines; /* for each row of that */
    bool sideways;
    ColumnMap stretch; /* its columns count from `first_source` */
    int first_source;  /* the first pixel of a line that is shown */
    uint32_t border;
    Filtering *filtering; /* or NULL; it replaces `lines` and `stretch` */
    uint8_t *benches;
    size_t row_bytes, line_bytes, buffers_bytes;
} Pass;

/* A job's own memory. */
typedef struct Buffers {
    uint32_t *row;      /* of the box, before it is converted */
    uint8_t *converted; /* the same, after */
    uint8_t *lines;     /* columns of a sideways frame, from `first_line` on */
    int first_line, line_count;
} Buffers;

WeftPresenter *weft_presenter_create(const WeftPresenterOptions *options) {
    const WeftPresenterOptions chosen = options ? *options : (WeftPresenterOptions){0};
    const WeftBlitter *face = weft_blitter_find(chosen.blitter);
    WeftPresenter *presenter = face ? weft_allocate(1, sizeof *presenter) : NULL;
    if (!presenter) return NULL;
    if (weft_blitter_resolve(face, __func__, &presenter->blitter) == WEFT_OK) {
        presenter->workers = weft_workers_create(chosen.threads, __func__);
    }
    if (presenter->workers) return presenter;
    weft_free(presenter);
    return NULL;
}

void weft_presenter_destroy(WeftPresenter *presenter) {
    if (!presenter) return;
    weft_workers_destroy(presenter->workers);
    weft_free(presenter->scratch);
    weft_free((void *)presenter->matcher.memo);
    weft_free(presenter);
}

WeftStatus weft_presenter_set_filter(WeftPresenter *presenter, const WeftScreenFilter *filter) {
    if (!presenter) return weft_fail_null(__func__, "the presenter");
    if (filter && weft_screen_filter_check(filter, __func__) != WEFT_OK) return weft_error_status();
    presenter->has_filter = filter != NULL;
    if (filter) presenter->filter = *filter;
    return WEFT_OK;
}

WeftPoint weft_presenter_to_frame(const WeftPresenter *presenter, const WeftMapping *mapping,
                                  WeftPoint screen) {
    if (presenter && presenter->has_filter && weft_mapping_is_usable(mapping) &&
        weft_rect_contains(mapping->picture, screen)) {
        const Lens lens = weft_lens(mapping, &presenter->filter);
        if (lens.curvature) return weft_lens_to_frame(&lens, screen);
    }
    return weft_mapping_to_frame(mapping, screen);
}

WeftRect weft_presenter_to_screen(const WeftPresenter *presenter, const WeftMapping *mapping,
                                  WeftRect frame) {
    if (!presenter || !presenter->has_filter || !weft_mapping_is_usable(mapping)) {
        return weft_mapping_to_screen(mapping, frame);
    }
    const Box box =
        weft_box_intersect(weft_box_from_rect(frame), (Box){0, 0, mapping->width, mapping->height});
    const Lens lens = weft_lens(mapping, &presenter->filter);
    return weft_box_to_rect(weft_box_is_empty(box) ? box : weft_lens_pixels(&lens, box));
}

static int line_at(const Pass *pass, int y) {
    const bool inside = y >= pass->shown.top && y < pass->shown.bottom;
    return inside ? pass->lines[y - pass->shown.top] : BORDER;
}

/* The pixels of a line that are shown. Columns are turned into rows a cache line's worth at once.
 */
static const uint8_t *fetch_line(const Pass *pass, Buffers *buffers, int line) {
    const WeftPixels *frame = pass->frame;
    if (!pass->sideways) return weft_pixels_at(frame, 4, pass->first_source, line);
    if (line < buffers->first_line || line >= buffers->first_line + buffers->line_count) {
        buffers->line_count = weft_min(frame->width, SLICE_PIXELS);
        buffers->first_line =
            weft_min(line - line % SLICE_PIXELS, frame->width - buffers->line_count);
        const Rows rows = {weft_pixels_at(frame, 4, buffers->first_line, pass->first_source),
                           frame->pitch, buffers->line_count, pass->stretch.source_width};
        pass->filters->transpose(&rows, buffers->lines, (ptrdiff_t)pass->line_bytes);
    }
    return buffers->lines + (size_t)(line - buffers->first_line) * pass->line_bytes;
}

static void fill_border(const Pass *pass, void *row, int left, int right) {
    if (left >= right) return;
    const Blit blit = {.target = (uint8_t *)row + (ptrdiff_t)(left - pass->box.left) * 4,
                       .width = right - left,
                       .height = 1,
                       .color = pass->border,
                       .effects = &weft_effects_replace};
    pass->screen.kernels->fill(&blit);
}

/* Makes the buffers's row, and the same at `twin`, which may be that row itself. */
static void make_row(const Pass *pass, Buffers *buffers, int line, uint8_t *twin) {
    const Box box = pass->box;
    uint8_t *rows[] = {(uint8_t *)buffers->row, twin};
    for (int i = 0; i < 2; i++) {
        fill_border(pass, rows[i], box.left, line == BORDER ? box.right : pass->shown.left);
        if (line != BORDER) fill_border(pass, rows[i], pass->shown.right, box.right);
    }
    if (line == BORDER) return;
    const ptrdiff_t start = (ptrdiff_t)(pass->shown.left - box.left) * 4;
    pass->filters->stretch(&pass->stretch, fetch_line(pass, buffers, line), rows[0] + start,
                           rows[1] + start);
}

/* A target in the screen's format, each of whose rows is the buffers's row as row `y` needs it. */
static Target convert_row(const Pass *pass, const Buffers *buffers, int y) {
    const bool direct = pass->screen.kind == TARGET_DIRECT;
    Target converted = pass->screen;
    converted.pixels = direct ? (uint8_t *)buffers->row : buffers->converted;
    converted.pitch = 0;
    converted.left = pass->box.left;
    if (!direct) {
        weft_target_write(&converted, pass->box.left, y, weft_box_width(pass->box), buffers->row);
    }
    return converted;
}

/* Writes rows that all show one line. Where it can, the first is written as the line is stretched,
 * so that the work hides behind the wait for memory. */
static void show_line(const Pass *pass, Buffers *buffers, int line, int top, int bottom) {
    const Target *screen = &pass->screen;
    const int left = pass->box.left;
    if (screen->kind == TARGET_DIRECT) {
        make_row(pass, buffers, line, weft_target_at(screen, left, top++));
    } else {
        make_row(pass, buffers, line, (uint8_t *)buffers->row);
    }
    const int period = screen->dither ? DITHER_ROWS : 1;
    for (int first = top; first < weft_min(top + period, bottom); first++) {
        const Target row = convert_row(pass, buffers, first);
        for (int y = first; y < bottom; y += period) {
            weft_target_copy(screen, &row, (Box){left, y, pass->box.right, y + 1});
        }
    }
}

static void show_filtered(const Pass *pass, const Buffers *buffers, FilterJob *job, int y) {
    const Box box = pass->box;
    const Box shown = pass->shown;
    const bool direct = pass->screen.kind == TARGET_DIRECT;
    uint8_t *row = direct ? weft_target_at(&pass->screen, box.left, y) : (uint8_t *)buffers->row;
    const bool inside = y >= shown.top && y < shown.bottom;
    fill_border(pass, row, box.left, inside ? shown.left : box.right);
    if (inside) {
        weft_filter_row(pass->filtering, job, y, row + (ptrdiff_t)(shown.left - box.left) * 4);
        fill_border(pass, row, shown.right, box.right);
    }
    if (!direct) weft_target_write(&pass->screen, box.left, y, weft_box_width(box), buffers->row);
}

static void show_rows(void *context, int item, int worker) {
    const Pass *pass = context;
    uint8_t *memory = pass->benches + (size_t)worker * pass->buffers_bytes;
    Buffers buffers = {.row = (void *)memory,
                       .converted = memory + pass->row_bytes,
                       .lines = memory + 2 * pass->row_bytes};
    int y = pass->box.top + item * ROWS_PER_JOB;
    const int end = weft_min(y + ROWS_PER_JOB, pass->box.bottom);
    if (pass->filtering) {
        FilterJob job = weft_filter_job(pass->filtering, worker);
        for (; y < end; y++) show_filtered(pass, &buffers, &job, y);
    }
    while (y < end) {
        const int top = y++;
        const int line = line_at(pass, top);
        while (y < end && line_at(pass, y) == line) y++;
        show_line(pass, &buffers, line, top, y);
    }
}

static void plan_stretch(const WeftMapping *mapping, Pass *pass) {
    const Ruler across = weft_ruler_across(mapping);
    const int left = weft_ruler_source(&across, pass->shown.left);
    const int right = weft_ruler_source(&across, pass->shown.right - 1);
    ColumnMap *stretch = &pass->stretch;
    pass->first_source = weft_min(left, right);
    stretch->count = pass->shown.right - pass->shown.left;
    stretch->source_width = weft_max(left, right) + 1 - pass->first_source;
    stretch->enlarges = across.length >= across.source_length;
    stretch->alpha_bits =
        pass->frame->format == WEFT_FORMAT_XRGB8888 ? ALPHA_BITS : pass->screen.alpha_bits;
}

static size_t bytes_for(int pixels) {
    return weft_align_size((size_t)pixels * 4, LINE_BYTES);
}

/* The scratch memory holds `bytes` for the caller, then each worker's buffers. NULL on failure. */
static void *prepare_scratch(WeftPresenter *presenter, Pass *pass, size_t bytes) {
    pass->row_bytes = bytes_for(weft_box_width(pass->box));
    pass->line_bytes = bytes_for(pass->stretch.source_width) | LINE_BYTES;
    pass->buffers_bytes =
        2 * pass->row_bytes + (pass->sideways ? SLICE_PIXELS * pass->line_bytes : 0);
    const size_t benches = (size_t)weft_workers_count(presenter->workers) * pass->buffers_bytes;
    uint8_t *scratch = weft_reserve(presenter->scratch, &presenter->scratch_capacity,
                                    LINE_BYTES + bytes + benches, 1);
    if (!scratch) return NULL;
    presenter->scratch = scratch;
    pass->benches = (uint8_t *)weft_align_line(scratch) + bytes;
    return weft_align_line(scratch);
}

static WeftStatus prepare_filter(WeftPresenter *presenter, const WeftMapping *mapping, Pass *pass) {
    *pass->filtering =
        (Filtering){presenter->blitter.kernels->screen, pass->frame,
                    weft_lens(mapping, &presenter->filter), pass->shown, .border = pass->border};
    void *scratch = prepare_scratch(presenter, pass,
                                    weft_filtering_plan(pass->filtering, &presenter->filter,
                                                        weft_workers_count(presenter->workers)));
    if (!scratch) return weft_error_status();
    weft_filtering_start(pass->filtering, presenter->workers, scratch);
    return WEFT_OK;
}

static WeftStatus prepare_stretch(WeftPresenter *presenter, const WeftMapping *mapping,
                                  Pass *pass) {
    const Box shown = pass->shown;
    const int height = weft_box_height(shown);
    plan_stretch(mapping, pass);
    int32_t *columns = prepare_scratch(presenter, pass, bytes_for(pass->stretch.count + height));
    if (!columns) return weft_error_status();
    int32_t *lines = columns + pass->stretch.count;
    const Ruler across = weft_ruler_across(mapping);
    const Ruler down = weft_ruler_down(mapping);
    weft_ruler_list(&across, shown.left, pass->stretch.count, pass->first_source, columns);
    weft_ruler_list(&down, shown.top, height, 0, lines);
    pass->stretch.columns = columns;
    pass->lines = lines;
    return WEFT_OK;
}

static WeftStatus prepare_matcher(Matcher *matcher, const WeftPalette *palette) {
    if (matcher->memo && weft_matcher_is_for(matcher, palette)) return WEFT_OK;
    _Atomic uint32_t *memo = matcher->memo ? matcher->memo : weft_allocate(MEMO_SIZE, sizeof *memo);
    if (!memo) return weft_error_status();
    weft_matcher_init(matcher, palette, memo);
    return WEFT_OK;
}

static WeftStatus check_pixels(const WeftPixels *screen, const WeftPixels *frame,
                               const char *call) {
    WeftStatus status = weft_pixels_check(screen, call);
    if (status == WEFT_OK) status = weft_pixels_check(frame, call);
    if (status != WEFT_OK) return status;
    if (frame->format == WEFT_FORMAT_XRGB8888 || frame->format == WEFT_FORMAT_ARGB8888) {
        return WEFT_OK;
    }
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the frame must be XRGB8888 or ARGB8888", call);
}

WeftStatus weft_present(WeftPresenter *presenter, const WeftPixels *screen, const WeftPixels *frame,
                        const WeftView *view, const WeftRect *part) {
    if (!presenter) return weft_fail_null(__func__, "the presenter");
    WeftMapping mapping;
    WeftStatus status = weft_mapping_make(view, screen, frame, __func__, &mapping);
    if (status == WEFT_OK) status = check_pixels(screen, frame, __func__);
    if (status != WEFT_OK) return status;

    const Box shown = weft_box_from_rect(part ? weft_presenter_to_screen(presenter, &mapping, *part)
                                              : mapping.picture);
    if (weft_box_is_empty(shown)) return WEFT_OK;
    Filtering filtering;
    Pass pass = {.screen = weft_target(screen, &presenter->blitter),
                 .frame = frame,
                 .filters = presenter->blitter.kernels->filters,
                 .box = part ? shown : (Box){0, 0, screen->width, screen->height},
                 .shown = shown,
                 .sideways = weft_mapping_is_sideways(&mapping),
                 .border = (view ? view->border : 0) | ALPHA_BITS,
                 .filtering = presenter->has_filter ? &filtering : NULL};
    pass.screen.dither = view && view->dither && pass.screen.kind == TARGET_PACKED;
    pass.screen.matcher = &presenter->matcher;
    status = pass.filtering ? prepare_filter(presenter, &mapping, &pass)
                            : prepare_stretch(presenter, &mapping, &pass);
    if (status == WEFT_OK && pass.screen.kind == TARGET_INDEXED) {
        status = prepare_matcher(&presenter->matcher, screen->palette);
    }
    if (status != WEFT_OK) return status;
    const int height = pass.box.bottom - pass.box.top;
    const bool shared = (pass.box.right - pass.box.left) * height >= LEAST_SHARED_PIXELS;
    weft_workers_run(presenter->workers, shared, (height + ROWS_PER_JOB - 1) / ROWS_PER_JOB,
                     show_rows, &pass);
    return WEFT_OK;
}
