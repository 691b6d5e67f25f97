/* A path with all that decides its coverage, as data that Weft or an oracle can draw. */
#ifndef WEFT_TESTS_PATHS_DRAWING_H
#define WEFT_TESTS_PATHS_DRAWING_H

#include "tests/shapes/sketch.h"

typedef enum StepKind {
    STEP_MOVE,
    STEP_LINE,
    STEP_QUADRATIC, /* its control point is controls[0] */
    STEP_CUBIC,
    STEP_ARC, /* about `to`; controls[0] is its start and sweep, and controls[1].x its radius */
    STEP_CLOSE,
} StepKind;

typedef struct PathStep {
    StepKind kind;
    WeftVector to, controls[2];
} PathStep;

enum {
    MAX_STEPS = 8,
    SIDE = 128,
};

typedef struct Drawing {
    PathStep steps[MAX_STEPS];
    int count;
    WeftTransform transform;
    bool smooth;
    WeftFillRule rule;
    float width; /* 0 fills */
    WeftLineCap cap;
    WeftLineJoin join;
    float mitre_limit;
    float dashes[3], dash_offset;
    int dash_count;
} Drawing;

static inline WeftPath *path_of(const Drawing *drawing) {
    WeftPath *path = weft_path_create();
    for (const PathStep *step = drawing->steps; step < drawing->steps + drawing->count; step++) {
        const WeftVector *c = step->controls;
        switch (step->kind) {
        case STEP_MOVE: weft_path_move_to(path, step->to); break;
        case STEP_LINE: weft_path_line_to(path, step->to); break;
        case STEP_QUADRATIC: weft_path_quadratic_to(path, c[0], step->to); break;
        case STEP_CUBIC: weft_path_cubic_to(path, c[0], c[1], step->to); break;
        case STEP_ARC: weft_path_arc(path, step->to, c[1].x, c[0].x, c[0].y); break;
        case STEP_CLOSE: weft_path_close(path); break;
        }
    }
    return path;
}

/* Adds to the canvas's transform, and leaves its state as it was. */
static inline void put_drawing(WeftCanvas *canvas, const Drawing *drawing, WeftColor color) {
    WeftPath *path = path_of(drawing);
    weft_save(canvas);
    weft_concatenate(canvas, drawing->transform);
    weft_set_antialias(canvas, drawing->smooth);
    if (drawing->width > 0) {
        weft_set_line_width(canvas, drawing->width);
        weft_set_line_cap(canvas, drawing->cap);
        weft_set_line_join(canvas, drawing->join);
        weft_set_mitre_limit(canvas, drawing->mitre_limit);
        weft_set_dashes(canvas, drawing->dashes, (size_t)drawing->dash_count, drawing->dash_offset);
        weft_draw_path(canvas, path, color);
    } else {
        weft_fill_path(canvas, path, drawing->rule, color);
    }
    weft_restore(canvas);
    weft_path_destroy(path);
}

static inline WeftPixels render_drawing(const Drawing *drawing) {
    const Sheet sheet = open_sheet(SIDE, SIDE);
    put_drawing(sheet.canvas, drawing, WEFT_WHITE);
    return close_sheet(sheet);
}

/* The sum of the alphas, in pixels. It frees them. */
static inline double covered_area(WeftPixels pixels) {
    double sum = 0;
    for (int y = 0; y < pixels.height; y++) {
        for (int x = 0; x < pixels.width; x++) sum += alpha_at(&pixels, x, y);
    }
    free_pixels(&pixels);
    return sum / 255;
}

/* On a grid of sixteenths, which Cairo's fixed point holds exactly. */
static inline WeftVector random_point(Random *random, int low, int high) {
    const float x = (float)random_int(random, low * 16, high * 16) / 16;
    return (WeftVector){x, (float)random_int(random, low * 16, high * 16) / 16};
}

/* Among them are segments of no length, control points on an end, and cusps. */
static inline PathStep random_step(Random *random, WeftVector from) {
    PathStep step = {(StepKind)random_int(random, STEP_MOVE, STEP_CLOSE),
                     .to = random_point(random, 0, SIDE)};
    step.controls[0] = random_point(random, -20, SIDE + 20);
    step.controls[1] = random_point(random, -20, SIDE + 20);
    const WeftVector aside = random_point(random, -60, 60);
    const int oddity = random_int(random, 0, 9);
    if (step.kind == STEP_ARC) {
        step.controls[0] = random_vector(random, -6, 6);
        step.controls[1].x = random_float(random, 1, 50);
    } else if (oddity == 0) {
        step.to = step.controls[0] = step.controls[1] = from;
    } else if (oddity == 1) {
        step.controls[0] = from;
    } else if (oddity == 2) {
        step = (PathStep){
            STEP_CUBIC, step.to, {weft_vector_add(step.to, aside), weft_vector_add(from, aside)}};
    }
    return step;
}

static inline Drawing random_fill(Random *random) {
    Drawing drawing = {.count = random_int(random, 2, MAX_STEPS), .smooth = true};
    drawing.transform = random_transform(random, (WeftVector){SIDE / 2.0F, SIDE / 2.0F});
    drawing.rule = (WeftFillRule)random_int(random, 0, 1);
    drawing.steps[0] = (PathStep){STEP_MOVE, .to = random_point(random, 0, SIDE)};
    for (int i = 1; i < drawing.count; i++) {
        drawing.steps[i] = random_step(random, drawing.steps[i - 1].to);
        /* Cairo goes on from a closed contour to an arc, where Weft starts anew. */
        if (drawing.steps[i].kind == STEP_ARC && drawing.steps[i - 1].kind == STEP_CLOSE) {
            drawing.steps[i].kind = STEP_MOVE;
        }
    }
    return drawing;
}

static inline Drawing random_stroke(Random *random, bool dashed) {
    Drawing drawing = random_fill(random);
    drawing.width = random_float(random, 3, 14);
    drawing.cap = (WeftLineCap)random_int(random, 0, 2);
    drawing.join = (WeftLineJoin)random_int(random, 0, 2);
    drawing.mitre_limit = random_float(random, 1, 8);
    drawing.dash_count = dashed ? random_int(random, 1, 3) : 0;
    for (int i = 0; i < 3; i++) drawing.dashes[i] = random_float(random, 8, 40);
    drawing.dash_offset = random_float(random, -50, 50);
    return drawing;
}

#endif
