/* The draw calls of shaded and textured triangles. Those of one colour are drawn as spans, and two
 * that make an upright quad as a fill or a sprite; the pixels are the same either way. */
#include "src/canvas/areas.h"
#include "src/canvas/quad.h"
#include "src/canvas/upright.h"
#include "src/sprite/sprite.h"

/* One call's triangles. */
typedef struct Mesh {
    WeftCanvas *canvas;
    WeftSprite *sprite; /* or NULL */
    const WeftVertex *vertices;
    const uint32_t *indices; /* or NULL */
    bool bilinear;
    Form *texture; /* from the first triangle that needs it */

    /* The last texel that a whole triangle showed. */
    bool has_texel;
    WeftVector texel_place;
    uint32_t texel;
} Mesh;

static const WeftVertex *vertex_at(const Mesh *mesh, size_t number) {
    return &mesh->vertices[mesh->indices ? mesh->indices[number] : number];
}

static bool has_one_color(const WeftVertex *const vertices[], int count) {
    for (int i = 1; i < count; i++) {
        if (vertices[i]->color != vertices[0]->color) return false;
    }
    return true;
}

static bool shows_one_texel(const WeftVertex *const vertices[], int count) {
    for (int i = 1; i < count; i++) {
        if (vertices[i]->u != vertices[0]->u || vertices[i]->v != vertices[0]->v) return false;
    }
    return true;
}

static bool pin_texture(Mesh *mesh) {
    if (!mesh->texture) {
        mesh->texture = weft_record_texture(mesh->canvas, mesh->sprite, WEFT_ZOOM_NORMAL,
                                            weft_sprite_box(mesh->sprite));
    }
    return mesh->texture != NULL;
}

/* Samples the sprite at a vertex, as the source of the effects in force. */
static bool read_texel(Mesh *mesh, const WeftVertex *vertex) {
    if (mesh->has_texel && mesh->texel_place.x == vertex->u && mesh->texel_place.y == vertex->v) {
        return true;
    }
    WeftCanvas *canvas = mesh->canvas;
    Form *dense = weft_sprite_pin_step(mesh->sprite, WEFT_ZOOM_NORMAL, &canvas->pins);
    if (!dense) return weft_canvas_accept(canvas, weft_error_status());
    const int32_t half = mesh->bilinear ? FIXED_ONE / 2 : 0;
    const Warp warp = {.image = &dense->as.image,
                       .crop = weft_sprite_box(mesh->sprite),
                       .u.origin = (uint32_t)(weft_fine_texel(vertex->u) - half),
                       .v.origin = (uint32_t)(weft_fine_texel(vertex->v) - half),
                       .fraction_bits = FIXED_BITS,
                       .bilinear = mesh->bilinear};
    const Effects replace = {.blend = BLEND_NONE, .straight = canvas->state.effects->straight};
    const Blit blit = {(uint8_t *)&mesh->texel, .width = 1, .height = 1, .color = WEFT_WHITE,
                       .effects = &replace};
    canvas->renderer.blitter.kernels->draw_warp(&blit, &warp, &(Span){0, 1});
    weft_form_unpin_step(dense);
    mesh->texel_place = (WeftVector){vertex->u, vertex->v};
    mesh->has_texel = true;
    return true;
}

/* Finds the colour that vertices fill with, if all their pixels have one. Borrowed pixels are not
 * known until the frame ends, and remaps and indices need the texel itself. */
static bool find_flat_color(Mesh *mesh, const WeftVertex *const vertices[], int count,
                            uint32_t *color) {
    const WeftCanvas *canvas = mesh->canvas;
    const Effects *effects = canvas->state.effects;
    if (effects->shade || !has_one_color(vertices, count)) return false;
    *color = weft_source_color(effects->straight, vertices[0]->color);
    if (mesh->sprite) {
        if (!shows_one_texel(vertices, count) || mesh->sprite->borrowed || effects->remap ||
            canvas->renderer.matcher || !weft_is_finite((double)vertices[0]->u + vertices[0]->v) ||
            !read_texel(mesh, vertices[0])) {
            return false;
        }
        if (mesh->texel != WEFT_WHITE) *color = weft_mul_pixels(mesh->texel, *color);
    }
    if (!effects->plain || canvas->state.tint != WEFT_WHITE) {
        *color = canvas->renderer.blitter.kernels->recolor(effects, *color, canvas->state.tint);
    }
    return true;
}

/* False if a texture coordinate is not finite. */
static bool map_corners(const Mesh *mesh, const WeftVertex *const vertices[3], Corner corners[3]) {
    const State *state = &mesh->canvas->state;
    for (int i = 0; i < 3; i++) {
        const WeftVertex *vertex = vertices[i];
        const WeftVector texel =
            mesh->sprite ? (WeftVector){vertex->u, vertex->v} : (WeftVector){0};
        if (!weft_is_finite((double)texel.x + texel.y)) return false;
        corners[i] =
            (Corner){weft_map_point(&state->geometry.transform, vertex->x, vertex->y), texel.x,
                     texel.y, weft_source_color(state->by_equations, vertex->color)};
    }
    return true;
}

static void record_shaded(Mesh *mesh, const Corner corners[3]) {
    static const uint8_t white[] = {255, 255, 255, 255};
    static const Image blank = {.pixels = white, .pitch = 4, .width = 1, .height = 1};
    WeftCanvas *canvas = mesh->canvas;
    Warp warp = {.image = &blank, .crop = {0, 0, 1, 1}, .is_shape = true};
    if (mesh->sprite) {
        if (!pin_texture(mesh)) return;
        warp = (Warp){.image = &mesh->texture->as.image,
                      .crop = weft_sprite_box(mesh->sprite),
                      .bilinear = mesh->bilinear};
    }
    Shading *shading = weft_record_bytes(canvas, sizeof *shading);
    if (!shading) return;
    shading->straight = canvas->state.by_equations;
    const Box bounds = weft_warp_triangle(&warp, corners, shading);
    weft_record_warp(canvas, &warp, bounds, canvas->state.tint,
                     mesh->sprite ? weft_record_form_hash(canvas, mesh->texture) : 0);
}

static void record_triangle(Mesh *mesh, const WeftVertex *const vertices[3]) {
    Corner corners[3];
    uint32_t color = 0;
    if (!map_corners(mesh, vertices, corners)) return;
    if (!find_flat_color(mesh, vertices, 3, &color)) {
        record_shaded(mesh, corners);
        return;
    }
    Polygon polygon;
    const Box bounds = weft_polygon_triangle(&polygon, corners);
    weft_record_polygon(mesh->canvas, &polygon, bounds, color);
}

/* A scaled quad is one draw if its two triangles round their coordinates to the same texels. */
static bool record_scaled_quad(Mesh *mesh, const WeftVertex *const vertices[6], uint32_t tint) {
    Warp halves[2];
    Box bounds = {0};
    for (int i = 0; i < 2; i++) {
        Corner corners[3];
        if (!map_corners(mesh, vertices + (ptrdiff_t)3 * i, corners)) return false;
        halves[i] = (Warp){.crop = weft_sprite_box(mesh->sprite), .bilinear = mesh->bilinear};
        bounds = weft_warp_triangle(&halves[i], corners, NULL);
        halves[i].outlined = false;
        if (weft_box_is_empty(bounds) || !weft_warp_is_upright(&halves[i])) return false;
    }
    const Box clip = mesh->canvas->state.geometry.clip;
    const Box seen = weft_box_move(weft_box_intersect(bounds, clip), -bounds.left, -bounds.top);
    if (!weft_warps_sample_alike(&halves[0], &halves[1], seen)) return false;
    weft_record_upright_warp(mesh->canvas, mesh->sprite, &halves[0], WEFT_ZOOM_NORMAL, bounds,
                             tint);
    return true;
}

/* Returns false, with nothing recorded, unless the two triangles can be drawn as one quad. */
static bool record_quad(Mesh *mesh, const WeftVertex *const vertices[6]) {
    WeftCanvas *canvas = mesh->canvas;
    const State *state = &canvas->state;
    const Effects *effects = state->effects;
    UprightQuad quad;
    if (effects->shade || !has_one_color(vertices, 6) ||
        !weft_quad_from_triangles(vertices, mesh->sprite, &state->geometry.transform, &quad)) {
        return false;
    }
    if (!weft_record_meets_clip(canvas, quad.box)) return true;
    uint32_t color = 0;
    if (find_flat_color(mesh, vertices, 6, &color)) {
        weft_record_colored(canvas, quad.box, color);
        return true;
    }
    /* The vertices' colour comes before greyscale, flash and tint, and is rounded on its own. */
    const WeftColor shade = vertices[0]->color;
    const bool later = state->tint != WEFT_WHITE || effects->greyscale || effects->flash >> 24;
    if (!mesh->sprite || (shade != WEFT_WHITE && later)) return false;
    const uint32_t tint = weft_state_tint(state, shade);
    Fitting fitting = {.box = quad.box};
    if (!weft_quad_crop(&quad, mesh->bilinear, &fitting.crop, &fitting.flip) ||
        !weft_box_covers(weft_sprite_box(mesh->sprite), fitting.crop)) {
        return record_scaled_quad(mesh, vertices, tint);
    }
    weft_record_fitted(canvas, mesh->sprite, &fitting, tint);
    return true;
}

static void record_mesh(Mesh *mesh, size_t count) {
    WeftCanvas *canvas = mesh->canvas;
    if (canvas->state.transform_kind == TRANSFORM_SINGULAR || !weft_state_effects(canvas)) return;
    mesh->bilinear = weft_filter_is_bilinear(canvas->state.filter);
    /* Pixels that lie in the target are copied once, before the first triangle changes them. */
    const bool by_quads = !mesh->sprite || !weft_sprite_reads_target(mesh->sprite, &canvas->target);
    for (size_t first = 0; first + 3 <= count; first += 3) {
        const bool paired = by_quads && first + 6 <= count;
        const WeftVertex *vertices[6];
        for (size_t i = 0; i < (paired ? 6U : 3U); i++) vertices[i] = vertex_at(mesh, first + i);
        if (paired && record_quad(mesh, vertices)) {
            first += 3;
        } else {
            record_triangle(mesh, vertices);
        }
    }
}

void weft_draw_triangles(WeftCanvas *canvas, WeftSprite *sprite, const WeftVertex *vertices,
                         size_t count) {
    if (!weft_canvas_records(canvas, __func__) || count < 3) return;
    if (!vertices) {
        weft_canvas_accept(canvas, weft_fail_null(__func__, "vertices"));
        return;
    }
    record_mesh(&(Mesh){canvas, sprite, vertices, .indices = NULL}, count);
}

static WeftStatus check_indices(const uint32_t *indices, size_t count, size_t vertex_count,
                                const char *call) {
    if (!indices) return weft_fail_null(call, "indices");
    for (size_t i = 0; i < count; i++) {
        if (indices[i] < vertex_count) continue;
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: index %lu is %lu, but there are %lu vertices",
                         call, (unsigned long)i, (unsigned long)indices[i],
                         (unsigned long)vertex_count);
    }
    return WEFT_OK;
}

void weft_draw_mesh(WeftCanvas *canvas, WeftSprite *sprite, const WeftVertex *vertices,
                    size_t vertex_count, const uint32_t *indices, size_t index_count) {
    if (!weft_canvas_records(canvas, __func__) || index_count < 3) return;
    const WeftStatus status = vertices ? check_indices(indices, index_count, vertex_count, __func__)
                                       : weft_fail_null(__func__, "vertices");
    if (weft_canvas_accept(canvas, status)) {
        record_mesh(&(Mesh){canvas, sprite, vertices, .indices = indices}, index_count);
    }
}
