/* Blend2D, which compiles its pipelines at run time. One context serves all frames. */
#include "bench/renderers/renderer.h"

#ifndef BENCH_BLEND2D
const Renderer bench_blend2d = {.name = "blend2d"};
#else

#include <blend2d/blend2d.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum Setup {
    SETUP_DIRECT, /* each call draws at once */
    SETUP_QUEUED, /* calls are recorded, then drawn in bands on any number of threads */
    SETUP_PADDED, /* likewise, with each transformed image as a pattern whose edges are padded */
} Setup;

/* A label, shaped beforehand. */
typedef struct Run {
    BLFontCore font;
    BLGlyphBufferCore glyphs;
} Run;

typedef struct State {
    BLImageCore target;
    BLContextCore context;
    BLImageCore *images;
    BLPatternCore *patterns; /* one for each image */
    Run *runs;
} State;

static const char *version(void) {
    static char text[40];
    BLRuntimeBuildInfo build;
    bl_runtime_query_info(BL_RUNTIME_INFO_TYPE_BUILD, &build);
    (void)snprintf(text, sizeof text, "%u.%u.%u", build.major_version, build.minor_version,
                   build.patch_version);
    return text;
}

/* It has no colour multiplier for images, no palettes and no crisp edges. */
static bool can_draw(const Job *job) {
    const Scene *scene = job->scene;
    if (job->setup == SETUP_DIRECT && job->threads > 1) return false;
    if (job->setup == SETUP_PADDED && !bench_is_transformed(&scene->look)) return false;
    if (scene->kind == SCENE_SHAPES) return scene->look.smooth;
    if (scene->kind == SCENE_TEXT) return true;
    return scene->kind == SCENE_SPRITES && !scene->look.tinted && !scene->look.remapped;
}

/* It smooths the edges of a transformed image, and has its own precision for samples, curves and
 * the places of glyphs. */
static Difference tolerance(const Job *job) {
    if (job->scene->kind == SCENE_TEXT) return (Difference){255, 4};
    if (job->scene->kind == SCENE_SHAPES) return (Difference){255, 0.5};
    return bench_is_transformed(&job->scene->look) ? (Difference){255, 2} : (Difference){0, 0};
}

static WeftStatus status_of(BLResult result) {
    return result == BL_SUCCESS ? WEFT_OK : weft_fail(WEFT_ERROR_SYSTEM, "error 0x%x", result);
}

static BLResult fill_image(BLImageCore *image, const Art *art, const Look *look) {
    const bool shadow = look->blend == WEFT_BLEND_SHADOW;
    const BLFormat format =
        !shadow && bench_art_is_opaque(art) ? BL_FORMAT_XRGB32 : BL_FORMAT_PRGB32;
    BLImageData data;
    BLResult result = bl_image_create(image, art->width, art->height, format);
    if (result == BL_SUCCESS) result = bl_image_make_mutable(image, &data);
    if (result != BL_SUCCESS) return result;
    bench_art_export(art, shadow ? ART_SHADOW : ART_PREMULTIPLIED, data.pixel_data,
                     (int)data.stride);
    return BL_SUCCESS;
}

static BLResult begin_context(State *state, const Job *job) {
    const WeftPixels *target = &job->target;
    const BLContextCreateInfo options = {
        .thread_count = job->setup == SETUP_DIRECT ? 0 : (uint32_t)job->threads};
    BLResult result =
        bl_image_create_from_data(&state->target, target->width, target->height, BL_FORMAT_PRGB32,
                                  target->data, target->pitch, BL_DATA_ACCESS_RW, NULL, NULL);
    if (result == BL_SUCCESS) result = bl_context_begin(&state->context, &state->target, &options);
    if (result != BL_SUCCESS) return result;
    bl_context_set_stroke_join(&state->context, BL_STROKE_JOIN_MITER_BEVEL);
    const bool smooth = job->scene->look.filter == WEFT_FILTER_BILINEAR;
    return bl_context_set_hint(&state->context, BL_CONTEXT_HINT_PATTERN_QUALITY,
                               smooth ? BL_PATTERN_QUALITY_BILINEAR : BL_PATTERN_QUALITY_NEAREST);
}

static BLResult shape_labels(Run *runs, const Scene *scene) {
    BLFontFaceCore face;
    bl_font_face_init(&face);
    BLResult result = bl_font_face_create_from_file(&face, scene->font, BL_FILE_READ_NO_FLAGS);
    for (int i = 0; i < scene->label_count && result == BL_SUCCESS; i++) {
        const Label *label = &scene->labels[i];
        result = bl_font_create_from_face(&runs[i].font, &face, label->size);
        if (result != BL_SUCCESS) break;
        result =
            bl_glyph_buffer_set_text(&runs[i].glyphs, label->text, SIZE_MAX, BL_TEXT_ENCODING_UTF8);
        if (result == BL_SUCCESS) result = bl_font_shape(&runs[i].font, &runs[i].glyphs);
    }
    bl_font_face_destroy(&face);
    return result;
}

static WeftStatus open_blend2d(void *opaque, const Job *job) {
    State *state = opaque;
    const Scene *scene = job->scene;
    bl_image_init(&state->target);
    bl_context_init(&state->context);
    state->images = bench_allocate(scene->art_count, sizeof(BLImageCore));
    state->patterns = bench_allocate(scene->art_count, sizeof(BLPatternCore));
    state->runs = bench_allocate(scene->label_count, sizeof(Run));
    for (int i = 0; i < scene->label_count; i++) {
        bl_font_init(&state->runs[i].font);
        bl_glyph_buffer_init(&state->runs[i].glyphs);
    }
    BLResult result = begin_context(state, job);
    if (result == BL_SUCCESS && scene->kind == SCENE_TEXT) {
        result = shape_labels(state->runs, scene);
    }
    for (int i = 0; i < scene->art_count; i++) {
        bl_image_init(&state->images[i]);
        if (result == BL_SUCCESS) {
            result = fill_image(&state->images[i], &scene->art[i], &scene->look);
        }
        bl_pattern_init_as(&state->patterns[i], &state->images[i], NULL, BL_EXTEND_MODE_PAD, NULL);
    }
    return status_of(result);
}

static void draw_transformed(State *state, const Job *job, WeftPoint drift) {
    const Scene *scene = job->scene;
    for (int i = 0; i < scene->draw_count; i++) {
        const Draw *draw = &scene->draws[i];
        const Art *art = &scene->art[draw->art];
        const WeftTransform to = bench_pose_transform(&scene->poses[i], bench_place(draw, drift),
                                                      art->width, art->height);
        const double matrix[] = {to.a, to.b, to.c, to.d, to.tx, to.ty};
        bl_context_apply_transform_op(&state->context, BL_TRANSFORM_OP_ASSIGN, matrix);
        if (job->setup == SETUP_PADDED) {
            bl_context_fill_rect_i_ext(&state->context, &(BLRectI){0, 0, art->width, art->height},
                                       &state->patterns[draw->art]);
        } else {
            bl_context_blit_image_i(&state->context, &(BLPointI){0, 0}, &state->images[draw->art],
                                    NULL);
        }
    }
}

static void draw_upright(State *state, const Scene *scene, WeftPoint drift) {
    for (int i = 0; i < scene->draw_count; i++) {
        const WeftPoint place = bench_place(&scene->draws[i], drift);
        bl_context_blit_image_i(&state->context, &(BLPointI){place.x, place.y},
                                &state->images[scene->draws[i].art], NULL);
    }
}

static void paint(BLContextCore *context, const Shape *shape, BLGeometryType type,
                  const void *geometry) {
    if (shape->line_width > 0) {
        bl_context_set_stroke_width(context, shape->line_width);
        bl_context_stroke_geometry_rgba32(context, type, geometry, shape->color);
    } else {
        bl_context_fill_geometry_rgba32(context, type, geometry, shape->color);
    }
}

static void paint_points(BLContextCore *context, const Shape *shape) {
    BLPoint points[MAX_SHAPE_POINTS];
    for (int i = 0; i < shape->point_count; i++) {
        points[i] = (BLPoint){shape->points[i].x, shape->points[i].y};
    }
    paint(context, shape,
          shape->line_width > 0 ? BL_GEOMETRY_TYPE_POLYLINED : BL_GEOMETRY_TYPE_POLYGOND,
          &(BLArrayView){points, (size_t)shape->point_count});
}

static void draw_shape(BLContextCore *context, const Shape *shape) {
    const Shape path = bench_shape_path(shape);
    const BLRect box = {path.box.x, path.box.y, path.box.width, path.box.height};
    const WeftVector center = bench_shape_center(shape);
    switch (shape->kind) {
    case SHAPE_RECT: paint(context, shape, BL_GEOMETRY_TYPE_RECTD, &box); break;
    case SHAPE_ROUNDED_RECT:
        paint(context, shape, BL_GEOMETRY_TYPE_ROUND_RECT,
              &(BLRoundRect){box.x, box.y, box.w, box.h, path.radius, path.radius});
        break;
    case SHAPE_CIRCLE:
        paint(context, shape, BL_GEOMETRY_TYPE_CIRCLE,
              &(BLCircle){center.x, center.y, path.radius});
        break;
    case SHAPE_POINTS: paint_points(context, shape); break;
    }
}

static void draw_figures(State *state, const Scene *scene, WeftPoint drift) {
    const double offset[] = {drift.x, drift.y};
    bl_context_apply_transform_op(&state->context, BL_TRANSFORM_OP_TRANSLATE, offset);
    for (int i = 0; i < scene->shape_count; i++) draw_shape(&state->context, &scene->shapes[i]);
    for (int i = 0; i < scene->label_count; i++) {
        const Label *label = &scene->labels[i];
        bl_context_fill_glyph_run_i_rgba32(
            &state->context, &(BLPointI){label->pen.x, label->pen.y}, &state->runs[i].font,
            bl_glyph_buffer_get_glyph_run(&state->runs[i].glyphs), label->color);
    }
}

static WeftStatus draw_blend2d(void *opaque, const Job *job, int frame) {
    State *state = opaque;
    const Scene *scene = job->scene;
    const bool added = scene->look.blend == WEFT_BLEND_ADD;
    bl_context_apply_transform_op(&state->context, BL_TRANSFORM_OP_RESET, NULL);
    bl_context_set_comp_op(&state->context, BL_COMP_OP_SRC_COPY);
    bl_context_fill_all_rgba32(&state->context, scene->clear);
    bl_context_set_comp_op(&state->context, added ? BL_COMP_OP_PLUS : BL_COMP_OP_SRC_OVER);
    if (scene->kind != SCENE_SPRITES) {
        draw_figures(state, scene, bench_drift(frame));
    } else if (bench_is_transformed(&scene->look)) {
        draw_transformed(state, job, bench_drift(frame));
    } else {
        draw_upright(state, scene, bench_drift(frame));
    }
    return status_of(bl_context_flush(&state->context, BL_CONTEXT_FLUSH_SYNC));
}

static void close_blend2d(void *opaque, const Job *job) {
    State *state = opaque;
    bl_context_destroy(&state->context);
    for (int i = 0; i < job->scene->art_count; i++) {
        bl_pattern_destroy(&state->patterns[i]);
        bl_image_destroy(&state->images[i]);
    }
    bl_image_destroy(&state->target);
    for (int i = 0; i < job->scene->label_count; i++) {
        bl_font_destroy(&state->runs[i].font);
        bl_glyph_buffer_destroy(&state->runs[i].glyphs);
    }
    free(state->runs);
    free(state->patterns);
    free(state->images);
}

const Renderer bench_blend2d = {.name = "blend2d",
                                .setups = {"direct", "queued", "padded"},
                                .threaded = true,
                                .version = version,
                                .can_draw = can_draw,
                                .tolerance = tolerance,
                                .state_size = sizeof(State),
                                .open = open_blend2d,
                                .draw = draw_blend2d,
                                .close = close_blend2d};

#endif
