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
    Image *images;
    pixman_indexed_t *teams;
} State;

static bool can_draw(const Job *job) {
    return job->scene->kind == SCENE_SPRITES;
}

/* It has its own precision for edges, sample positions and weights. */
static Difference tolerance(const Job *job) {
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
    if (opaque && !bench_is_transformed(look)) image->op = PIXMAN_OP_SRC;
    if (look->blend == WEFT_BLEND_ADD) image->op = PIXMAN_OP_ADD;

    image->color = look->remapped ? create_bits(art, look, ART_INDICES, PIXMAN_c8)
                                  : create_bits(art, look, ART_PREMULTIPLIED,
                                                opaque ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8);
    if (!image->color) return false;
    pixman_image_set_component_alpha(image->color, look->tinted);
    if (!look->tinted && look->blend != WEFT_BLEND_SHADOW) return true;
    image->alpha = create_bits(art, look, ART_ALPHA, PIXMAN_a8);
    return image->alpha != NULL;
}

static pixman_indexed_t *make_teams(const Scene *scene) {
    pixman_indexed_t *teams = bench_allocate(TEAM_COUNT, sizeof *teams);
    for (int team = 0; team < TEAM_COUNT; team++) {
        const WeftPalette palette = bench_team_palette(scene, team);
        teams[team].color = true;
        for (int i = 0; i < palette.count; i++) {
            teams[team].rgba[i] = bench_premultiply(palette.colors[i]);
        }
    }
    return teams;
}

static WeftStatus open_pixman(void *opaque, const Job *job) {
    State *state = opaque;
    const Scene *scene = job->scene;
    /* It has more fast paths onto ARGB than onto XRGB, and the clear makes the two alike. */
    state->target = pixman_image_create_bits(PIXMAN_a8r8g8b8, job->target.width, job->target.height,
                                             job->target.data, job->target.pitch);
    state->black = create_solid(scene->look.tinted ? WEFT_BLACK : SHADOW_COLOR);
    state->images = bench_allocate(scene->art_count, sizeof(Image));
    if (scene->look.remapped) state->teams = make_teams(scene);
    bool made = state->target && state->black;
    for (int i = 0; i < scene->art_count && made; i++) {
        made = make_image(&state->images[i], &scene->art[i], &scene->look);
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

static void draw_one(const State *state, const Scene *scene, int index, WeftPoint drift) {
    const Look *look = &scene->look;
    const Image *image = &state->images[scene->draws[index].art];
    const WeftPoint place = bench_place(&scene->draws[index], drift);
    const WeftRect box = bench_is_transformed(look)
                             ? transform_image(image, look, &scene->poses[index], place)
                             : (WeftRect){place.x, place.y, image->width, image->height};
    if (look->remapped) {
        pixman_image_set_indexed(image->color, &state->teams[scene->poses[index].team]);
    }
    if (!image->alpha) {
        composite(state, image->op, image->color, NULL, box);
        return;
    }
    /* No operator tints, but two fast paths do: darken by the shape, then add the colours. */
    composite(state, PIXMAN_OP_OVER, state->black, image->alpha, box);
    pixman_image_t *tint = look->tinted ? create_solid(scene->poses[index].tint) : NULL;
    if (!tint) return;
    composite(state, PIXMAN_OP_ADD, tint, image->color, box);
    pixman_image_unref(tint);
}

static WeftStatus draw_pixman(void *opaque, const Job *job, int frame) {
    const State *state = opaque;
    const Scene *scene = job->scene;
    const pixman_color_t clear = color_of(scene->clear);
    pixman_image_fill_boxes(PIXMAN_OP_SRC, state->target, &clear, 1,
                            &(pixman_box32_t){0, 0, scene->width, scene->height});
    const WeftPoint drift = bench_drift(frame);
    for (int i = 0; i < scene->draw_count; i++) draw_one(state, scene, i, drift);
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
    release(state->black);
    release(state->target);
    free(state->images);
    free(state->teams);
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
