/* Cairo, for shapes, text and clips. Its plain images are drawn by pixman, which is a peer of its
 * own. */
#include "bench/renderers/renderer.h"

#ifndef BENCH_CAIRO
const Renderer bench_cairo = {.name = "cairo"};
#else

#include "bench/renderers/cairo_fills.h"

#include <cairo-ft.h>
#include <stdlib.h>

typedef enum Setup {
    SETUP_DEFAULT,
    SETUP_FAST /* coarser anti-aliasing of shapes */
} Setup;

/* A label, laid out beforehand. */
typedef struct Run {
    cairo_scaled_font_t *font;
    cairo_glyph_t glyphs[MAX_LABEL_LENGTH];
    int count;
} Run;

typedef struct State {
    cairo_t *context;
    Run *runs;
    Sources sources;
} State;

static bool can_draw(const Job *job) {
    const Scene *scene = job->scene;
    if (scene->look.fill == FILL_CONIC) return false;
    if (scene->look.clipped) return true;
    if (job->setup == SETUP_FAST) return scene->kind == SCENE_SHAPES && scene->look.smooth;
    return (scene->kind == SCENE_SHAPES && !scene->look.shaded) || scene->kind == SCENE_TEXT;
}

/* It samples coverage, has its own thin lines, and puts glyphs on whole pixels. */
static Difference tolerance(const Job *job) {
    if (job->scene->path_count > 0) return (Difference){255, job->scene->look.gliding ? 1.5 : 2};
    return (Difference){255, job->scene->kind == SCENE_TEXT ? 9 : 3};
}

static WeftStatus status_of(cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return WEFT_OK;
    return weft_fail(WEFT_ERROR_SYSTEM, "%s", cairo_status_to_string(status));
}

static void release_library(void *library) {
    FT_Done_FreeType(library);
}

/* Cairo's caches may outlive a job, so the face owns the FreeType library that it came from. */
static cairo_font_face_t *load_face(const char *path) {
    static const cairo_user_data_key_t key = {0};
    FT_Library library = NULL;
    FT_Face outlines = NULL;
    if (FT_Init_FreeType(&library) != 0) return NULL;
    if (FT_New_Face(library, path, 0, &outlines) == 0) {
        cairo_font_face_t *face = cairo_ft_font_face_create_for_ft_face(outlines, 0);
        if (cairo_font_face_set_user_data(face, &key, library, release_library) == 0) return face;
        cairo_font_face_destroy(face);
    }
    release_library(library);
    return NULL;
}

/* Cairo leaves kerning to its caller. */
static void lay_out(Run *run, const Label *label) {
    FT_Face outlines = cairo_ft_scaled_font_lock_face(run->font);
    if (!outlines) return;
    const double scale = (double)label->size / outlines->units_per_EM;
    FT_Pos pen = 0;
    FT_UInt previous = 0;
    for (const char *at = label->text; *at; at++) {
        const FT_UInt glyph = FT_Get_Char_Index(outlines, (unsigned char)*at);
        FT_Vector kerning = {0};
        FT_Get_Kerning(outlines, previous, glyph, FT_KERNING_UNSCALED, &kerning);
        FT_Load_Glyph(outlines, glyph, FT_LOAD_NO_SCALE);
        pen += kerning.x;
        run->glyphs[run->count++] =
            (cairo_glyph_t){glyph, label->pen.x + (double)pen * scale, label->pen.y};
        pen += outlines->glyph->advance.x;
        previous = glyph;
    }
    cairo_ft_scaled_font_unlock_face(run->font);
}

static WeftStatus lay_out_labels(const State *state, const Scene *scene) {
    cairo_font_face_t *face = load_face(scene->font);
    if (!face) return weft_fail(WEFT_ERROR_DATA, "%s: FreeType cannot read it", scene->font);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_set_font_options(state->context, options);
    cairo_set_font_face(state->context, face);
    for (int i = 0; i < scene->label_count; i++) {
        cairo_set_font_size(state->context, scene->labels[i].size);
        state->runs[i].font = cairo_scaled_font_reference(cairo_get_scaled_font(state->context));
        lay_out(&state->runs[i], &scene->labels[i]);
    }
    cairo_font_options_destroy(options);
    cairo_font_face_destroy(face);
    return status_of(cairo_status(state->context));
}

static void set_path_style(cairo_t *context, bool dashed) {
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(context, dashed ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo_set_dash(context, (double[]){DASH_LENGTH, GAP_LENGTH}, dashed ? 2 : 0, 0);
}

static WeftStatus open_cairo(void *opaque, const Job *job) {
    State *state = opaque;
    const WeftPixels *target = &job->target;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        target->data, CAIRO_FORMAT_ARGB32, target->width, target->height, target->pitch);
    state->context = cairo_create(surface);
    cairo_surface_destroy(surface);
    state->runs = bench_allocate(job->scene->label_count, sizeof(Run));
    state->sources = bench_cairo_sources_create(job->scene);
    if (job->scene->kind == SCENE_TEXT) return lay_out_labels(state, job->scene);

    cairo_set_miter_limit(state->context, 4);
    if (job->scene->path_count > 0) set_path_style(state->context, job->scene->look.dashed);
    if (job->setup == SETUP_FAST) cairo_set_antialias(state->context, CAIRO_ANTIALIAS_FAST);
    if (!job->scene->look.smooth && !job->scene->look.clipped) {
        cairo_set_antialias(state->context, CAIRO_ANTIALIAS_NONE);
    }
    return status_of(cairo_status(state->context));
}

static void set_color(cairo_t *context, WeftColor color) {
    cairo_set_source_rgba(context, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                          (color & 255) / 255.0, (color >> 24) / 255.0);
}

static void trace_rounded_rect(cairo_t *context, WeftArea box, double radius) {
    const double quarter = WEFT_PI / 2;
    const double left = box.x + radius;
    const double top = box.y + radius;
    const double right = box.x + box.width - radius;
    const double bottom = box.y + box.height - radius;
    cairo_arc(context, right, bottom, radius, 0, quarter);
    cairo_arc(context, left, bottom, radius, quarter, 2 * quarter);
    cairo_arc(context, left, top, radius, 2 * quarter, 3 * quarter);
    cairo_arc(context, right, top, radius, 3 * quarter, 4 * quarter);
    cairo_close_path(context);
}

static void trace_curves(cairo_t *context, const Curves *curves, double x, double y) {
    for (int i = 0; i < curves->count; i++) {
        const WeftVector *p = curves->items[i].points;
        if (bench_curve_starts_contour(curves, i)) cairo_move_to(context, x + p[0].x, y + p[0].y);
        cairo_curve_to(context, x + p[1].x, y + p[1].y, x + p[2].x, y + p[2].y, x + p[3].x,
                       y + p[3].y);
    }
}

static void draw_shape(cairo_t *context, const Scene *scene, const Shape *shape) {
    const Shape path = bench_shape_path(shape);
    const WeftVector center = bench_shape_center(shape);
    switch (shape->kind) {
    case SHAPE_RECT:
        cairo_rectangle(context, path.box.x, path.box.y, path.box.width, path.box.height);
        break;
    case SHAPE_ROUNDED_RECT: trace_rounded_rect(context, path.box, path.radius); break;
    case SHAPE_CIRCLE: cairo_arc(context, center.x, center.y, path.radius, 0, 2 * WEFT_PI); break;
    case SHAPE_PATH:
        trace_curves(context, &scene->paths[shape->path], shape->box.x, shape->box.y);
        break;
    case SHAPE_POINTS:
        for (int i = 0; i < path.point_count; i++) {
            cairo_line_to(context, path.points[i].x, path.points[i].y);
        }
        break;
    }
    if (shape->line_width > 0) {
        cairo_set_line_width(context, shape->line_width);
        cairo_stroke(context);
    } else {
        cairo_fill(context);
    }
}

static void draw_clipped(const State *state, const Scene *scene, Frame frame) {
    cairo_t *context = state->context;
    const Shape window = bench_scene_window(scene);
    trace_rounded_rect(context, window.box, window.radius);
    cairo_clip(context);
    for (const Draw *draw = frame.draws; draw < frame.draws + scene->draw_count; draw++) {
        const WeftPoint place = bench_place(draw, frame.drift);
        cairo_set_source_surface(context, state->sources.images[draw->art], place.x, place.y);
        cairo_paint(context);
    }
    cairo_reset_clip(context);
}

static WeftStatus draw_cairo(void *opaque, const Job *job, int number) {
    const State *state = opaque;
    const Scene *scene = job->scene;
    const WeftVector shift = bench_frame(scene, number).shift;
    cairo_t *context = state->context;
    cairo_identity_matrix(context);
    set_color(context, scene->clear);
    cairo_paint(context);
    if (scene->look.clipped) draw_clipped(state, scene, bench_frame(scene, number));
    cairo_translate(context, shift.x, shift.y);
    for (int i = 0; i < scene->shape_count; i++) {
        if (scene->fills) {
            cairo_set_source(context, state->sources.fills[i]);
        } else {
            set_color(context, scene->shapes[i].color);
        }
        draw_shape(context, scene, &scene->shapes[i]);
    }
    for (int i = 0; i < scene->label_count; i++) {
        const Run *run = &state->runs[i];
        set_color(context, scene->labels[i].color);
        if (i == 0 || run->font != run[-1].font) cairo_set_scaled_font(context, run->font);
        cairo_show_glyphs(context, run->glyphs, run->count);
    }
    cairo_surface_flush(cairo_get_target(context));
    return status_of(cairo_status(context));
}

static void close_cairo(void *opaque, const Job *job) {
    State *state = opaque;
    for (int i = 0; i < job->scene->label_count; i++) {
        cairo_scaled_font_destroy(state->runs[i].font);
    }
    cairo_destroy(state->context);
    bench_cairo_sources_destroy(job->scene, state->sources);
    free(state->runs);
}

const Renderer bench_cairo = {.name = "cairo",
                              .setups = {"", "fast"},
                              .version = cairo_version_string,
                              .can_draw = can_draw,
                              .tolerance = tolerance,
                              .state_size = sizeof(State),
                              .open = open_cairo,
                              .draw = draw_cairo,
                              .close = close_cairo};

#endif
