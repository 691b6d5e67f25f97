/* The draw call of shaders that read their neighbours. */
#include "src/canvas/areas.h"

static WeftStatus check_shader(const WeftAreaShader *shader, const void *parameters,
                               const char *call) {
    if (!shader) return weft_fail_null(call, "shader");
    if (!shader->shade) return weft_fail_null(call, "the shader's function");
    if (shader->parameters_size > 0 && !parameters) {
        return weft_fail_null(call, "the pointer to the shader's parameters");
    }
    if (shader->reach >= 0 && shader->reach <= WEFT_MAX_SHADER_REACH) return WEFT_OK;
    return weft_fail(shader->reach < 0 ? WEFT_ERROR_ARGUMENT : WEFT_ERROR_LIMIT,
                     "%s: a reach of %d pixels is not from 0 to %d", call, shader->reach,
                     WEFT_MAX_SHADER_REACH);
}

static uint64_t hash_of(const WeftCanvas *canvas, const AreaShading *shading, size_t size) {
    if (shading->parameters && size == 0) return weft_record_fresh_hash(canvas);
    uint64_t hash = weft_hash(weft_hash(0, (uintptr_t)shading->shade), (uint32_t)shading->reach);
    hash = weft_hash_bytes(hash, (Box[]){shading->area, shading->box}, 2 * sizeof(Box));
    return weft_hash_bytes(hash, shading->parameters, size);
}

void weft_shade_area(WeftCanvas *canvas, WeftArea area, const WeftAreaShader *shader,
                     const void *parameters) {
    if (!weft_canvas_records(canvas, __func__) ||
        !weft_canvas_accept(canvas, check_shader(shader, parameters, __func__))) {
        return;
    }
    const State *state = &canvas->state;
    const Box readable = weft_box_intersect(
        weft_area_bounds(state, area),
        weft_box_intersect(weft_box_from_rect(state->viewport), canvas->renderer.clip));
    if (!weft_record_meets_clip(canvas, readable)) return;
    const size_t size = shader->parameters_size;
    void *copy = size > 0 ? weft_record_bytes(canvas, size) : NULL;
    if (size > 0 && !copy) return;
    const Box box = weft_box_intersect(readable, state->geometry.clip);
    const AreaShading shading = {weft_box_intersect(readable, weft_box_grow(box, shader->reach)),
                                 box, shader->reach, shader->shade,
                                 copy ? memcpy(copy, parameters, size) : parameters};
    weft_record_barrier(canvas, &(Barrier){BARRIER_SHADER, .as.shading = shading}, shading.area,
                        hash_of(canvas, &shading, size));
}
