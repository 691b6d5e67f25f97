/* Blend2D, which compiles its pipelines at run time. One context serves all frames. */
#include "bench/renderers/renderer.h"

#ifndef BENCH_BLEND2D
const Renderer bench_blend2d = {.name = "blend2d"};
#else

#include "bench/renderers/blend2d_fills.h"
#include "bench/renderers/blend2d_paths.h"
#include "bench/renderers/blend2d_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum Setup {
    SETUP_DIRECT, /* each call draws at once */
    SETUP_QUEUED, /* calls are recorded, then drawn in bands on any number of threads */
    SETUP_PADDED, /* likewise, with each transformed image as a pattern whose edges are padded */
    SETUP_MASKS,  /* direct, with glyphs as 8-bit masks that are made beforehand */

    /* For several threads only: on one it is the slower. Blend2D 0.21 never releases a mask that a
     * queued command has used, so this setup leaks a scene's masks. */
    SETUP_MASKS_QUEUED,
} Setup;

typedef struct State {
    BLImageCore target;
    BLContextCore context;
    BLImageCore *images;
    BLPatternCore *patterns; /* one for each image */
    BLPathCore *paths;
    FillStyle *fills;
    Lettering *lettering;
} State;

/* The features that its compiler may use beside a blitter, or 0 if the blitter has no match. */
static uint32_t features_of(const char *blitter) {
    const uint32_t sse2 = BL_RUNTIME_CPU_FEATURE_X86_SSE2;
    const uint32_t sse4 = sse2 | BL_RUNTIME_CPU_FEATURE_X86_SSE3 |
                          BL_RUNTIME_CPU_FEATURE_X86_SSSE3 | BL_RUNTIME_CPU_FEATURE_X86_SSE4_1;
    const uint32_t avx2 = sse4 | BL_RUNTIME_CPU_FEATURE_X86_SSE4_2 |
                          BL_RUNTIME_CPU_FEATURE_X86_AVX | BL_RUNTIME_CPU_FEATURE_X86_AVX2;
    if (strcmp(blitter, "sse2") == 0) return sse2;
    if (strcmp(blitter, "sse4") == 0) return sse4;
    return strcmp(blitter, "avx2") == 0 ? avx2 : 0;
}

static bool can_be_held_to(const char *blitter) {
    return features_of(blitter) != 0;
}

static bool is_queued(const Job *job) {
    return job->setup != SETUP_DIRECT && job->setup != SETUP_MASKS;
}

static bool uses_masks(const Job *job) {
    return job->setup == SETUP_MASKS || job->setup == SETUP_MASKS_QUEUED;
}

static const char *version(void) {
    static char text[40];
    BLRuntimeBuildInfo build;
    bl_runtime_query_info(BL_RUNTIME_INFO_TYPE_BUILD, &build);
    (void)snprintf(text, sizeof text, "%u.%u.%u", build.major_version, build.minor_version,
                   build.patch_version);
    return text;
}

/* It has no colour multiplier for images, and no colours at a triangle's corners. It has no crisp
 * edges either: it fills crisp shapes with smooth ones, and leaves out crisp lines. */
static bool can_draw(const Job *job) {
    const Scene *scene = job->scene;
    const Look *look = &scene->look;
    if (!is_queued(job) && job->threads > 1) return false;
    if (job->setup == SETUP_MASKS_QUEUED && job->threads == 1) return false;
    if (uses_masks(job)) return scene->kind == SCENE_TEXT;
    if (job->setup == SETUP_PADDED) return bench_is_transformed(look) && !look->tinted;
    if (scene->kind == SCENE_SHAPES) {
        return look->smooth || (scene->shapes[0].line_width == 0 && !look->shaded);
    }
    return scene->kind != SCENE_BLUR && !look->tinted && !look->shader;
}

/* It smooths the edges of a transformed image, and has its own precision for samples, curves and
 * the places of glyphs. */
static Difference tolerance(const Job *job) {
    const Scene *scene = job->scene;
    if (bench_is_stretch(scene)) return STRETCH_TOLERANCE;
    if (scene->kind == SCENE_TEXT) return (Difference){255, 4};
    if (scene->look.clipped) return (Difference){255, 0.05};
    if (scene->look.faded) return (Difference){1, 1};
    if (scene->path_count > 0 || scene->fills) return (Difference){255, 1.5};
    if (scene->kind == SCENE_SHAPES && !bench_scene_fills_only(scene, SHAPE_RECT)) {
        return (Difference){255, scene->look.smooth ? 0.5 : 3};
    }
    return bench_is_transformed(&scene->look) ? (Difference){255, 2} : (Difference){0, 0};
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
    BLContextCreateInfo options = {.thread_count = is_queued(job) ? (uint32_t)job->threads : 0};
    if (job->held_to) {
        options.flags = BL_CONTEXT_CREATE_FLAG_ISOLATED_JIT_RUNTIME |
                        BL_CONTEXT_CREATE_FLAG_OVERRIDE_CPU_FEATURES;
        options.cpu_features = features_of(job->held_to);
    }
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

static WeftStatus open_blend2d(void *opaque, const Job *job) {
    State *state = opaque;
    const Scene *scene = job->scene;
    bl_image_init(&state->target);
    bl_context_init(&state->context);
    state->images = bench_allocate(scene->art_count, sizeof(BLImageCore));
    state->patterns = bench_allocate(scene->art_count, sizeof(BLPatternCore));
    BLResult result = begin_context(state, job);
    state->paths = bench_blend2d_paths_create(scene, &state->context);
    if (result == BL_SUCCESS && scene->kind == SCENE_TEXT) {
        result = bench_lettering_create(scene, uses_masks(job), &state->lettering);
    }
    for (int i = 0; i < scene->art_count; i++) {
        bl_image_init(&state->images[i]);
        if (result == BL_SUCCESS) {
            result = fill_image(&state->images[i], &scene->art[i], &scene->look);
        }
        bl_pattern_init_as(&state->patterns[i], &state->images[i], NULL, BL_EXTEND_MODE_PAD, NULL);
    }
    state->fills = bench_blend2d_fills_create(scene, state->images);
    return status_of(result);
}

static void draw_transformed(State *state, const Job *job, Frame frame) {
    const Scene *scene = job->scene;
    for (int i = 0; i < scene->draw_count; i++) {
        const Draw *draw = &frame.draws[i];
        const Art *art = &scene->art[draw->art];
        const WeftTransform to = bench_pose_transform(
            &scene->poses[i], bench_place(draw, frame.drift), art->width, art->height);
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

static void draw_upright(State *state, const Scene *scene, Frame frame) {
    for (int i = 0; i < scene->draw_count; i++) {
        const WeftPoint place = bench_place(&frame.draws[i], frame.drift);
        bl_context_blit_image_i(&state->context, &(BLPointI){place.x, place.y},
                                &state->images[frame.draws[i].art], NULL);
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

static void draw_shape(State *state, const Shape *shape) {
    BLContextCore *context = &state->context;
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
    case SHAPE_PATH: bench_blend2d_draw_path(context, shape, state->paths); break;
    }
}

static void draw_figures(State *state, const Scene *scene, WeftVector shift) {
    const double offset[] = {shift.x, shift.y};
    bl_context_apply_transform_op(&state->context, BL_TRANSFORM_OP_TRANSLATE, offset);
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++) {
        if (state->fills) {
            bench_blend2d_fill(&state->context, shape, &state->fills[shape - scene->shapes]);
        } else if (shape->kind == SHAPE_RECT && !scene->look.smooth) {
            const WeftArea box = shape->box;
            const BLRectI rect = {(int)box.x, (int)box.y, (int)box.width, (int)box.height};
            bl_context_fill_rect_i_rgba32(&state->context, &rect, shape->color);
        } else {
            draw_shape(state, shape);
        }
    }
}

static void draw_content(State *state, const Job *job, Frame frame) {
    const Scene *scene = job->scene;
    for (int i = 0; i < frame.clear_count; i++) {
        const WeftRect rect = frame.clears[i];
        bl_context_fill_rect_i_rgba32(
            &state->context, &(BLRectI){rect.x, rect.y, rect.width, rect.height}, scene->clear);
    }
    const bool added = scene->look.blend == WEFT_BLEND_ADD;
    bl_context_set_comp_op(&state->context, added ? BL_COMP_OP_PLUS : BL_COMP_OP_SRC_OVER);
    if (scene->look.faded) bl_context_set_global_alpha(&state->context, FADED_ALPHA / 255.0);
    if (state->lettering) {
        bench_lettering_draw(state->lettering, &state->context, frame.drift);
    } else if (scene->kind == SCENE_SHAPES) {
        draw_figures(state, scene, frame.shift);
    } else if (bench_is_transformed(&scene->look)) {
        draw_transformed(state, job, frame);
    } else {
        draw_upright(state, scene, frame);
    }
    if (scene->look.faded) bl_context_set_global_alpha(&state->context, 1);
    if (scene->look.clipped) bench_blend2d_frame_window(&state->context, scene);
}

static WeftStatus draw_blend2d(void *opaque, const Job *job, int number) {
    State *state = opaque;
    const Scene *scene = job->scene;
    bl_context_apply_transform_op(&state->context, BL_TRANSFORM_OP_RESET, NULL);
    bl_context_set_comp_op(&state->context, BL_COMP_OP_SRC_COPY);
    if (bench_is_stretch(scene)) {
        bl_context_blit_scaled_image_i(&state->context,
                                       &(BLRectI){0, 0, scene->width, scene->height},
                                       &state->images[number % scene->art_count], NULL);
    } else {
        draw_content(state, job, bench_frame(scene, number));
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
    bench_blend2d_paths_destroy(job->scene, state->paths);
    bench_blend2d_fills_destroy(job->scene, state->fills);
    bench_lettering_destroy(state->lettering);
    free(state->patterns);
    free(state->images);
}

const Renderer bench_blend2d = {.name = "blend2d",
                                .setups = {"direct", "queued", "padded", "masks", "masks-queued"},
                                .threaded = true,
                                .version = version,
                                .can_draw = can_draw,
                                .can_be_held_to = can_be_held_to,
                                .tolerance = tolerance,
                                .state_size = sizeof(State),
                                .open = open_blend2d,
                                .draw = draw_blend2d,
                                .close = close_blend2d};

#endif
