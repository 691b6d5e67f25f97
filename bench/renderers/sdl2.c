/* SDL2: surface blits, and its software renderer for what they cannot do. */
#include "bench/renderers/renderer.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum Setup {
    SETUP_BLIT,
    SETUP_RLE,
    SETUP_COPY,     /* SDL_RenderCopyExF */
    SETUP_GEOMETRY, /* SDL_RenderGeometry, which only samples points */
    SETUP_FILL,     /* SDL_RenderFillRect */
    SETUP_STRETCH,  /* SDL_SoftStretch or SDL_SoftStretchLinear */
} Setup;

typedef struct Image {
    SDL_Surface *surface;
    SDL_Texture *texture;
} Image;

typedef struct State {
    SDL_Surface *target;
    SDL_Renderer *renderer;
    Image *images;
} State;

static const char *version(void) {
    static char text[16];
    SDL_version linked;
    SDL_GetVersion(&linked);
    (void)snprintf(text, sizeof text, "%d.%d.%d", linked.major, linked.minor, linked.patch);
    return text;
}

static bool can_draw(const Job *job) {
    const Scene *scene = job->scene;
    const Look *look = &scene->look;
    if (scene->kind == SCENE_PRESENT) return job->setup == SETUP_BLIT;
    if (scene->kind == SCENE_STRETCH) return job->setup == SETUP_STRETCH;
    if (bench_scene_fills_only(scene, SHAPE_RECT)) return job->setup == SETUP_FILL;
    if (bench_scene_fills_only(scene, SHAPE_POINTS)) {
        return job->setup == SETUP_GEOMETRY && !look->smooth;
    }
    if (scene->kind != SCENE_SPRITES || look->shader || look->clipped) return false;
    switch ((Setup)job->setup) {
    case SETUP_BLIT: return !bench_is_transformed(look);
    case SETUP_RLE:
        return !bench_is_transformed(look) && !look->tinted && !look->faded &&
               look->blend != WEFT_BLEND_ADD;
    case SETUP_COPY: return bench_is_transformed(look);
    case SETUP_GEOMETRY: return bench_is_transformed(look) && look->filter == WEFT_FILTER_POINT;
    default: return false;
    }
}

/* How many times the translucent pixels of all the draws would cover the frame. */
static double translucent_cover(const Scene *scene) {
    int *counts = bench_allocate(scene->art_count, sizeof *counts);
    for (int i = 0; i < scene->art_count; i++) {
        const Art *art = &scene->art[i];
        for (int j = 0; j < art->width * art->height; j++) {
            const uint32_t alpha = art->colors[j] >> 24;
            counts[i] += alpha > 0 && alpha < 255;
        }
    }
    double pixels = 0;
    for (int i = 0; i < scene->draw_count; i++) pixels += counts[scene->draws[i].art];
    free(counts);
    return pixels / scene->width / scene->height;
}

/* Its blends divide by 256, which loses up to three levels in each, and it puts transformed sprites
 * on whole pixels. */
static Difference tolerance(const Job *job) {
    const Look *look = &job->scene->look;
    if (job->scene->kind == SCENE_PRESENT) return (Difference){0, 0};
    if (job->scene->kind == SCENE_STRETCH) return STRETCH_TOLERANCE;
    if (job->scene->kind == SCENE_SHAPES) return (Difference){255, 3};
    if (look->turned && look->tinted) return (Difference){255, 20}; /* small sprites are all edge */
    if (bench_is_transformed(look)) return (Difference){255, 9};
    const int worst = 3 * SDL_min(job->scene->draw_count, 32);
    const bool plain = !look->tinted && !look->faded && look->blend == WEFT_BLEND_ALPHA;
    return (Difference){worst, plain ? 3 * translucent_cover(job->scene) : 3};
}

static WeftStatus fail(void) {
    return weft_fail(WEFT_ERROR_SYSTEM, "%s", SDL_GetError());
}

static WeftStatus make_image(const State *state, const Job *job, const Art *art, Image *image) {
    const Look *look = &job->scene->look;
    const bool copied = look->blend == WEFT_BLEND_ALPHA && !look->faded && bench_art_is_opaque(art);
    image->surface = SDL_CreateRGBSurfaceWithFormat(
        0, art->width, art->height, 32, copied ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888);
    if (!image->surface) return fail();
    bench_art_export(art, look->blend == WEFT_BLEND_SHADOW ? ART_SHADOW : ART_STRAIGHT,
                     image->surface->pixels, image->surface->pitch);
    if (look->blend == WEFT_BLEND_ADD) SDL_SetSurfaceBlendMode(image->surface, SDL_BLENDMODE_ADD);
    if (look->faded) SDL_SetSurfaceAlphaMod(image->surface, FADED_ALPHA);
    SDL_SetSurfaceRLE(image->surface, job->setup == SETUP_RLE && !copied);
    if (!state->renderer) return WEFT_OK;

    image->texture = SDL_CreateTextureFromSurface(state->renderer, image->surface);
    if (!image->texture) return fail();
    const bool smooth = look->filter == WEFT_FILTER_BILINEAR;
    SDL_SetTextureScaleMode(image->texture, smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return WEFT_OK;
}

static WeftStatus open_sdl2(void *opaque, const Job *job) {
    State *state = opaque;
    const WeftPixels *target = &job->target;
    state->images = bench_allocate(job->scene->art_count, sizeof(Image));
    state->target = SDL_CreateRGBSurfaceWithFormatFrom(target->data, target->width, target->height,
                                                       32, target->pitch, SDL_PIXELFORMAT_RGB888);
    if (!state->target) return fail();
    if (job->setup == SETUP_COPY || job->setup == SETUP_GEOMETRY || job->setup == SETUP_FILL) {
        state->renderer = SDL_CreateSoftwareRenderer(state->target);
        if (!state->renderer) return fail();
    }
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < job->scene->art_count && status == WEFT_OK; i++) {
        status = make_image(state, job, &job->scene->art[i], &state->images[i]);
    }
    return status;
}

static SDL_Color color_of(WeftColor color) {
    return (SDL_Color){(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color,
                       (Uint8)(color >> 24)};
}

static int blit_all(const State *state, const Scene *scene, Frame frame) {
    int result = 0;
    for (int i = 0; i < scene->draw_count; i++) {
        const WeftPoint place = bench_place(&frame.draws[i], frame.drift);
        SDL_Surface *surface = state->images[frame.draws[i].art].surface;
        if (scene->look.tinted) {
            const SDL_Color tint = color_of(scene->poses[i].tint);
            SDL_SetSurfaceColorMod(surface, tint.r, tint.g, tint.b);
        }
        result |=
            SDL_BlitSurface(surface, NULL, state->target, &(SDL_Rect){place.x, place.y, 0, 0});
    }
    return result;
}

static int render_copy(const State *state, const Image *image, const Pose *pose, WeftPoint place) {
    const WeftVector size = {(float)image->surface->w, (float)image->surface->h};
    const SDL_FRect area = {(float)place.x + size.x * (1 - pose->scale) / 2,
                            (float)place.y + size.y * (1 - pose->scale) / 2, size.x * pose->scale,
                            size.y * pose->scale};
    const SDL_Color tint = color_of(pose->tint);
    SDL_SetTextureColorMod(image->texture, tint.r, tint.g, tint.b);
    return SDL_RenderCopyExF(state->renderer, image->texture, NULL, &area,
                             pose->angle * 180 / WEFT_PI, NULL, SDL_FLIP_NONE);
}

static int render_quad(const State *state, const Image *image, const Pose *pose, WeftPoint place) {
    static const int triangles[] = {0, 1, 2, 1, 3, 2};
    static const SDL_FPoint corners[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    const int width = image->surface->w;
    const int height = image->surface->h;
    const WeftTransform transform = bench_pose_transform(pose, place, width, height);
    SDL_Vertex vertices[COUNT_OF(corners)];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        const WeftVector point = weft_transform_apply(
            transform, (WeftVector){corners[i].x * (float)width, corners[i].y * (float)height});
        /* SDL rounds vertices down. */
        vertices[i] =
            (SDL_Vertex){{point.x + 0.5F, point.y + 0.5F}, color_of(pose->tint), corners[i]};
    }
    return SDL_RenderGeometry(state->renderer, image->texture, vertices, COUNT_OF(vertices),
                              triangles, COUNT_OF(triangles));
}

static int render_shape(SDL_Renderer *renderer, const Shape *shape, const Look *look,
                        WeftPoint drift) {
    const bool opaque = shape->color >= WEFT_BLACK;
    SDL_SetRenderDrawBlendMode(renderer, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    if (shape->kind == SHAPE_RECT) {
        const SDL_Color color = color_of(shape->color);
        const WeftArea box = shape->box;
        SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
        return SDL_RenderFillRectF(
            renderer,
            &(SDL_FRect){box.x + (float)drift.x, box.y + (float)drift.y, box.width, box.height});
    }
    WeftVertex corners[QUAD_VERTICES];
    SDL_Vertex vertices[QUAD_VERTICES];
    const int count = bench_shape_vertices(shape, look, corners);
    for (int i = 0; i < count; i++) {
        const SDL_FPoint point = {corners[i].x + (float)drift.x + 0.5F,
                                  corners[i].y + (float)drift.y + 0.5F};
        vertices[i] = (SDL_Vertex){.position = point, .color = color_of(corners[i].color)};
    }
    return SDL_RenderGeometry(renderer, NULL, vertices, count, NULL, 0);
}

static int render_all(const State *state, const Job *job, Frame frame) {
    const Scene *scene = job->scene;
    int result = 0;
    for (int i = 0; i < scene->draw_count; i++) {
        const Image *image = &state->images[frame.draws[i].art];
        const WeftPoint place = bench_place(&frame.draws[i], frame.drift);
        result |= job->setup == SETUP_COPY ? render_copy(state, image, &scene->poses[i], place)
                                           : render_quad(state, image, &scene->poses[i], place);
    }
    for (int i = 0; i < scene->shape_count; i++) {
        result |= render_shape(state->renderer, &scene->shapes[i], &scene->look, frame.drift);
    }
    return result | SDL_RenderFlush(state->renderer);
}

/* SDL_BlitScaled comes to the first of these for opaque surfaces of one format. */
static int stretch(const State *state, const Scene *scene, int number) {
    SDL_Surface *source = state->images[number % scene->art_count].surface;
    return scene->look.filter == WEFT_FILTER_POINT
               ? SDL_SoftStretch(source, NULL, state->target, NULL)
               : SDL_SoftStretchLinear(source, NULL, state->target, NULL);
}

static WeftStatus draw_sdl2(void *opaque, const Job *job, int number) {
    const State *state = opaque;
    const Scene *scene = job->scene;
    if (bench_is_stretch(scene)) return stretch(state, scene, number) == 0 ? WEFT_OK : fail();

    const Frame frame = bench_frame(scene, number);
    int result = 0;
    for (int i = 0; i < frame.clear_count; i++) {
        const WeftRect rect = frame.clears[i];
        result |= SDL_FillRect(state->target, &(SDL_Rect){rect.x, rect.y, rect.width, rect.height},
                               scene->clear);
    }
    result |= state->renderer ? render_all(state, job, frame) : blit_all(state, scene, frame);
    return result == 0 ? WEFT_OK : fail();
}

static void close_sdl2(void *opaque, const Job *job) {
    State *state = opaque;
    if (state->renderer) SDL_DestroyRenderer(state->renderer); /* with its textures */
    /* Last first: the target keeps a list of the surfaces blitted to it, newest at the head. */
    for (int i = job->scene->art_count - 1; i >= 0; i--) SDL_FreeSurface(state->images[i].surface);
    SDL_FreeSurface(state->target);
    free(state->images);
}

const Renderer bench_sdl2 = {.name = "sdl2",
                             .setups = {"blit", "rle", "copy", "geometry", "fill", "stretch"},
                             .version = version,
                             .can_draw = can_draw,
                             .tolerance = tolerance,
                             .state_size = sizeof(State),
                             .open = open_sdl2,
                             .draw = draw_sdl2,
                             .close = close_sdl2};
