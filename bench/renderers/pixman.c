/* pixman, the compositor under Cairo and the X server. */
#include "bench/renderers/renderer.h"

#ifndef BENCH_PIXMAN
const Renderer bench_pixman = {.name = "pixman"};
#else

#include <math.h>
#include <pixman.h>
#include <stdlib.h>

typedef struct Image {
    pixman_image_t *color;
    pixman_image_t *alpha; /* for shadows and tints */
    int width, height;
    pixman_op_t op;
} Image;

typedef struct State {
    pixman_image_t *target;
    pixman_image_t *black; /* a shadow's, or opaque */
    pixman_image_t *fade;  /* the mask of every draw, or NULL */
    Image *images;
    pixman_image_t **solids;
    int solid_count;
} State;

static bool can_draw(const Job *job) {
    const Scene *scene = job->scene;
    if (scene->kind == SCENE_SPRITES) return !scene->look.shader && !scene->look.clipped;
    return bench_is_stretch(scene) || bench_scene_fills_only(scene, SHAPE_RECT);
}

/* It has its own precision for edges, sample positions and weights. */
static Difference tolerance(const Job *job) {
    if (bench_is_stretch(job->scene)) return STRETCH_TOLERANCE;
    return bench_is_transformed(&job->scene->look) ? (Difference){255, 2} : (Difference){0, 0};
}

static pixman_color_t color_of(WeftColor color) {
    return (pixman_color_t){.red = (uint16_t)((color >> 16 & 255) * 257),
                            .green = (uint16_t)((color >> 8 & 255) * 257),
                            .blue = (uint16_t)((color & 255) * 257),
                            .alpha = (uint16_t)((color >> 24) * 257)};
}

static pixman_image_t *create_solid(WeftColor premultiplied) {
    const pixman_color_t color = color_of(premultiplied);
    return pixman_image_create_solid_fill(&color);
}

static pixman_image_t *create_bits(const Art *art, const Look *look, ArtForm form,
                                   pixman_format_code_t format) {
    pixman_image_t *bits = pixman_image_create_bits(format, art->width, art->height, NULL, 0);
    if (!bits) return NULL;
    bench_art_export(art, form, pixman_image_get_data(bits), pixman_image_get_stride(bits));
    const bool smooth = look->filter == WEFT_FILTER_BILINEAR;
    pixman_image_set_filter(bits, smooth ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST, NULL, 0);
    return bits;
}

static bool make_image(Image *image, const Art *art, const Look *look) {
    const bool opaque = bench_art_is_opaque(art);
    *image = (Image){.width = art->width, .height = art->height, .op = PIXMAN_OP_OVER};
    if (opaque && !look->faded && !bench_is_transformed(look)) image->op = PIXMAN_OP_SRC;
    if (look->blend == WEFT_BLEND_ADD) image->op = PIXMAN_OP_ADD;

    /* Opaque art is ARGB too: a copy within one format needs no work on the alpha. */
    image->color = create_bits(art, look, ART_PREMULTIPLIED, PIXMAN_a8r8g8b8);
    if (!image->color) return false;
    pixman_image_set_component_alpha(image->color, look->tinted);
    if (!look->tinted && look->blend != WEFT_BLEND_SHADOW) return true;
    image->alpha = create_bits(art, look, ART_ALPHA, PIXMAN_a8);
    return image->alpha != NULL;
}

/* A solid image for each draw's tint or each rectangle's colour, so that no frame allocates. */
static bool make_solids(State *state, const Scene *scene) {
    const int count = scene->look.tinted ? scene->draw_count : scene->shape_count;
    state->solids = bench_allocate(count, sizeof(pixman_image_t *));
    for (; state->solid_count < count; state->solid_count++) {
        const int i = state->solid_count;
        const WeftColor color = scene->look.tinted ? scene->poses[i].tint : scene->shapes[i].color;
        state->solids[i] = create_solid(bench_premultiply(color));
        if (!state->solids[i]) return false;
    }
    return true;
}

static void stretch_over(const Image *image, const Scene *scene) {
    pixman_transform_t scale;
    pixman_transform_init_scale(&scale, pixman_double_to_fixed((double)image->width / scene->width),
                                pixman_double_to_fixed((double)image->height / scene->height));
    pixman_image_set_transform(image->color, &scale);
    pixman_image_set_repeat(image->color, PIXMAN_REPEAT_PAD);
}

static WeftStatus open_pixman(void *opaque, const Job *job) {
    State *state = opaque;
    const Scene *scene = job->scene;
    /* It has more fast paths onto ARGB than onto XRGB, and the clear makes the two alike. */
    state->target = pixman_image_create_bits(PIXMAN_a8r8g8b8, job->target.width, job->target.height,
                                             job->target.data, job->target.pitch);
    state->black = create_solid(scene->look.tinted ? WEFT_BLACK : SHADOW_COLOR);
    state->fade = scene->look.faded ? create_solid(FADED_ALPHA << 24) : NULL;
    state->images = bench_allocate(scene->art_count, sizeof(Image));
    bool made = state->target && state->black && make_solids(state, scene);
    for (int i = 0; i < scene->art_count && made; i++) {
        made = make_image(&state->images[i], &scene->art[i], &scene->look);
        if (made && bench_is_stretch(scene)) stretch_over(&state->images[i], scene);
    }
    return made ? WEFT_OK : weft_fail(WEFT_ERROR_MEMORY, "no memory for an image");
}

/* Sets the image's transform, and returns the pixels that it then touches. */
static WeftRect transform_image(const Image *image, const Look *look, const Pose *pose,
                                WeftPoint place) {
    WeftTransform to = bench_pose_transform(pose, place, image->width, image->height);
    const WeftVector half = {(float)image->width / 2, (float)image->height / 2};
    const WeftVector centre = weft_transform_apply(to, half);
    const float fringe = look->filter == WEFT_FILTER_BILINEAR ? 0 : -0.499F;
    const WeftVector reach = {fabsf(to.a) * half.x + fabsf(to.c) * half.y + fringe,
                              fabsf(to.b) * half.x + fabsf(to.d) * half.y + fringe};
    WeftRect box = {(int)floorf(centre.x - reach.x), (int)floorf(centre.y - reach.y), 0, 0};
    box.width = (int)ceilf(centre.x + reach.x) - box.x;
    box.height = (int)ceilf(centre.y + reach.y) - box.y;

    to.tx -= (float)box.x;
    to.ty -= (float)box.y;
    WeftTransform from = weft_transform_identity();
    weft_transform_invert(to, &from);
    const pixman_transform_t fixed = {
        {{pixman_double_to_fixed(from.a), pixman_double_to_fixed(from.c),
          pixman_double_to_fixed(from.tx)},
         {pixman_double_to_fixed(from.b), pixman_double_to_fixed(from.d),
          pixman_double_to_fixed(from.ty)},
         {0, 0, pixman_fixed_1}}};
    pixman_image_set_transform(image->color, &fixed);
    if (image->alpha) pixman_image_set_transform(image->alpha, &fixed);
    return box;
}

static void composite(const State *state, pixman_op_t op, pixman_image_t *source,
                      pixman_image_t *mask, WeftRect box) {
    pixman_image_composite32(op, source, mask, state->target, 0, 0, 0, 0, box.x, box.y, box.width,
                             box.height);
}

static void draw_one(const State *state, const Scene *scene, int index, const Frame *frame) {
    const Look *look = &scene->look;
    const Image *image = &state->images[frame->draws[index].art];
    const WeftPoint place = bench_place(&frame->draws[index], frame->drift);
    const WeftRect box = bench_is_transformed(look)
                             ? transform_image(image, look, &scene->poses[index], place)
                             : (WeftRect){place.x, place.y, image->width, image->height};
    if (!image->alpha) {
        composite(state, image->op, image->color, state->fade, box);
        return;
    }
    /* No operator tints, but two fast paths do: darken by the shape, then add the colours. */
    composite(state, PIXMAN_OP_OVER, state->black, image->alpha, box);
    if (look->tinted) composite(state, PIXMAN_OP_ADD, state->solids[index], image->color, box);
}

/* pixman_fill is the shortest way to an opaque rectangle, but it does not clip. */
static void fill(const WeftPixels *target, WeftRect rect, WeftColor color) {
    const WeftRect box = weft_rect_intersect(rect, (WeftRect){0, 0, target->width, target->height});
    pixman_fill(target->data, target->pitch / 4, 32, box.x, box.y, box.width, box.height, color);
}

static void fill_rects(const State *state, const Job *job, WeftPoint drift) {
    for (int i = 0; i < job->scene->shape_count; i++) {
        const Shape *shape = &job->scene->shapes[i];
        const WeftRect box = {(int)shape->box.x + drift.x, (int)shape->box.y + drift.y,
                              (int)shape->box.width, (int)shape->box.height};
        if (shape->color >= WEFT_BLACK) {
            fill(&job->target, box, shape->color);
        } else {
            composite(state, PIXMAN_OP_OVER, state->solids[i], NULL, box);
        }
    }
}

static WeftStatus draw_pixman(void *opaque, const Job *job, int number) {
    const State *state = opaque;
    const Scene *scene = job->scene;
    if (bench_is_stretch(scene)) {
        composite(state, PIXMAN_OP_SRC, state->images[number % scene->art_count].color, NULL,
                  (WeftRect){0, 0, scene->width, scene->height});
        return WEFT_OK;
    }
    const Frame frame = bench_frame(scene, number);
    for (int i = 0; i < frame.clear_count; i++) fill(&job->target, frame.clears[i], scene->clear);
    for (int i = 0; i < scene->draw_count; i++) draw_one(state, scene, i, &frame);
    fill_rects(state, job, frame.drift);
    return WEFT_OK;
}

static void release(pixman_image_t *image) {
    if (image) pixman_image_unref(image);
}

static void close_pixman(void *opaque, const Job *job) {
    State *state = opaque;
    for (int i = 0; i < job->scene->art_count; i++) {
        release(state->images[i].color);
        release(state->images[i].alpha);
    }
    for (int i = 0; i < state->solid_count; i++) release(state->solids[i]);
    release(state->black);
    release(state->fade);
    release(state->target);
    free(state->images);
    free(state->solids);
}

const Renderer bench_pixman = {.name = "pixman",
                               .version = pixman_version_string,
                               .can_draw = can_draw,
                               .tolerance = tolerance,
                               .state_size = sizeof(State),
                               .open = open_pixman,
                               .draw = draw_pixman,
                               .close = close_pixman};

#endif
