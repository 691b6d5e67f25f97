/* The state that decides the colours of draws. */
#include "src/canvas/canvas.h"

#include <weft/state.h>

void *weft_frame_bytes(WeftCanvas *canvas, size_t size) {
    void *bytes = weft_arena_take(&canvas->copies.arena, size);
    if (!bytes) weft_canvas_keep_error(canvas);
    return bytes;
}

static const void *copy_of(WeftCanvas *canvas, const void *bytes, size_t size) {
    void *copy = weft_frame_bytes(canvas, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static uint64_t hash_of(const WeftCanvas *canvas, const Effects *effects) {
    const Copies *copies = &canvas->copies;
    const WeftShader *shader = canvas->state.style.shader;
    uint64_t hash =
        weft_hash_pair(effects->blend, (int32_t)effects->flash, (int32_t)effects->greyscale);
    hash = weft_hash(hash, effects->straight);
    if (effects->equations) hash = weft_hash_bytes(hash, effects->equations, sizeof(Equations));
    if (effects->remap) hash = weft_hash(hash, effects->remap->hash);
    if (shader) {
        /* A function has no content to hash, but it stays where it is. */
        hash = weft_hash_bytes(weft_hash(hash, (uintptr_t)shader->shade), effects->parameters,
                               shader->parameters_size);
        const bool borrows = effects->parameters && shader->parameters_size == 0;
        if (borrows) hash = weft_hash(hash, weft_record_fresh_hash(canvas));
    }
    if (effects->under_table) {
        hash = weft_hash_bytes(hash, effects->under_table, sizeof *effects->under_table);
    }
    if (!effects->blend_table) return hash;
    return weft_hash(hash,
                     effects->blend_table == copies->blend_table
                         ? copies->blend_table_hash
                         : weft_hash_bytes(0, effects->blend_table, sizeof *effects->blend_table));
}

const Effects *weft_state_make_effects(WeftCanvas *canvas) {
    State *state = &canvas->state;
    Effects effects = weft_effects_from_style(&state->style);
    weft_effects_set_blending(&effects, state->blending);
    if (canvas->renderer.tracks_damage && !effects.plain) effects.hash = hash_of(canvas, &effects);
    state->encoder =
        weft_encoder_for(&canvas->renderer.blitter, canvas->renderer.matcher, &effects);
    /* A stencil moves indices, so it cannot be drawn inside another op. */
    const bool nested = state->paint || state->mask || canvas->nesting.open_groups > 0;
    if (nested && state->encoder.encoding == ENCODING_STENCIL) state->encoder = weft_encoder_dense;
    state->effects = effects.plain ? &weft_effects_over : copy_of(canvas, &effects, sizeof effects);
    return state->effects;
}

/* The style to change, or NULL if the call may not go ahead. */
static WeftStyle *restyle(WeftCanvas *canvas, const char *call) {
    if (!weft_canvas_records(canvas, call)) return NULL;
    canvas->state.effects = NULL;
    return &canvas->state.style;
}

static void set_tint(State *state, WeftColor tint) {
    state->style.tint = tint;
    state->tint = weft_source_color(state->blending.straight, tint);
}

void weft_set_tint(WeftCanvas *canvas, WeftColor tint) {
    if (weft_canvas_records(canvas, __func__)) set_tint(&canvas->state, tint);
}

void weft_multiply_tint(WeftCanvas *canvas, WeftColor tint) {
    if (!weft_canvas_records(canvas, __func__)) return;
    set_tint(&canvas->state, weft_mul_pixels(canvas->state.style.tint, tint));
}

void weft_set_opacity(WeftCanvas *canvas, float opacity) {
    if (!weft_canvas_records(canvas, __func__)) return;
    set_tint(&canvas->state, (canvas->state.style.tint & ~ALPHA_BITS) | weft_unit(opacity, 255)
                                                                            << 24);
}

void weft_set_flash(WeftCanvas *canvas, WeftColor flash) {
    WeftStyle *style = restyle(canvas, __func__);
    if (style) style->flash = flash;
}

void weft_set_greyscale(WeftCanvas *canvas, float amount) {
    WeftStyle *style = restyle(canvas, __func__);
    if (style) style->greyscale = amount;
}

static void set_blending(State *state, Blending blending, bool by_equations) {
    state->by_equations = by_equations;
    const Blending old = state->blending;
    if (blending.blend == old.blend && blending.straight == old.straight &&
        blending.equations == old.equations) {
        return;
    }
    state->effects = NULL;
    state->blending = blending;
    set_tint(state, state->style.tint);
}

void weft_set_blend(WeftCanvas *canvas, WeftBlendMode blend) {
    if (weft_canvas_records(canvas, __func__) &&
        weft_canvas_accept(canvas, weft_style_check(&(WeftStyle){.blend = blend}, __func__))) {
        set_blending(&canvas->state, (Blending){.blend = (Blend)blend}, false);
    }
}

void weft_set_blend_equations(WeftCanvas *canvas, WeftBlendEquation color,
                              WeftBlendEquation alpha) {
    if (!weft_canvas_records(canvas, __func__) ||
        !weft_canvas_accept(canvas, weft_equation_check(color, __func__)) ||
        !weft_canvas_accept(canvas, weft_equation_check(alpha, __func__))) {
        return;
    }
    Blending blending = weft_blending_for(color, alpha);
    if (blending.blend == BLEND_EQUATIONS) {
        const Equations equations = weft_equations(color, alpha);
        const Equations **last = &canvas->copies.equations;
        if (!*last || memcmp(*last, &equations, sizeof equations) != 0) {
            *last = copy_of(canvas, &equations, sizeof equations);
        }
        if (!*last) return;
        blending.equations = *last;
    }
    set_blending(&canvas->state, blending, true);
}

void weft_set_remap(WeftCanvas *canvas, const WeftRemap *remap) {
    WeftStyle *style = restyle(canvas, __func__);
    if (!style) return;
    style->remap = NULL;
    if (!remap) return;
    const WeftRemap **slot = &canvas->copies.remaps[remap->hash % REMAP_SLOTS];
    if (!*slot || (*slot)->hash != remap->hash) {
        /* Aligned, since kernels load it in vectors. */
        void *room = weft_arena_take(&canvas->copies.arena, sizeof *remap + LINE_BYTES);
        if (!room) weft_canvas_keep_error(canvas);
        *slot = room ? memcpy(weft_align_line(room), remap, sizeof *remap) : NULL;
    }
    style->remap = *slot;
}

void weft_set_shader(WeftCanvas *canvas, const WeftShader *shader, const void *parameters) {
    WeftStyle *style = restyle(canvas, __func__);
    const WeftStyle wanted = {.shader = shader, .shader_parameters = parameters};
    if (!style || !weft_canvas_accept(canvas, weft_style_check(&wanted, __func__))) return;
    style->shader = NULL;
    if (!shader) return;
    const size_t size = shader->parameters_size;
    style->shader_parameters = size > 0 ? copy_of(canvas, parameters, size) : parameters;
    if (size == 0 || style->shader_parameters) {
        style->shader = copy_of(canvas, shader, sizeof *shader);
    }
}

void weft_set_blend_table(WeftCanvas *canvas, const WeftBlendTable *table) {
    WeftStyle *style = restyle(canvas, __func__);
    if (!style) return;
    style->blend_table = NULL;
    if (!table || !canvas->renderer.matcher) return;
    Copies *copies = &canvas->copies;
    if (!copies->blend_table || memcmp(copies->blend_table, table, sizeof *table) != 0) {
        copies->blend_table = copy_of(canvas, table, sizeof *table);
        if (canvas->renderer.tracks_damage) {
            copies->blend_table_hash = weft_hash_bytes(0, table, sizeof *table);
        }
    }
    style->blend_table = copies->blend_table;
}

void weft_set_under_table(WeftCanvas *canvas, const WeftUnderTable *table) {
    WeftStyle *style = restyle(canvas, __func__);
    if (style) {
        style->under_table =
            table && canvas->renderer.matcher ? copy_of(canvas, table, sizeof *table) : NULL;
    }
}
