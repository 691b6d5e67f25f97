/* What a canvas is made of. */
#ifndef WEFT_CANVAS_CANVAS_H
#define WEFT_CANVAS_CANVAS_H

#include "src/base/error.h"
#include "src/base/hash.h"
#include "src/canvas/camera.h"
#include "src/canvas/nesting.h"
#include "src/canvas/path_cache.h"
#include "src/canvas/record.h"
#include "src/canvas/text_cache.h"
#include "src/render/renderer.h"
#include "src/sprite/changes.h"
#include "src/sprite/form.h"

#include <weft/text.h>

/* Kinds of transform, from the quickest to draw under. */
typedef enum TransformKind {
    TRANSFORM_TRANSLATION,
    TRANSFORM_GENERAL,
    TRANSFORM_SINGULAR, /* singular or not finite: nothing is drawn */
} TransformKind;

/* Subtracting a coordinate from this bias, and truncating, snaps it in two instructions. That holds
 * within SNAP_REACH pixels of the target. */
enum {
    SNAP_REACH = 1 << 22
};

static inline Position weft_snapping_bias(const WeftTransform *transform) {
    return (Position){SNAP_REACH + 0.5 - transform->tx, SNAP_REACH + 0.5 - transform->ty};
}

static inline bool weft_filter_is_bilinear(WeftFilter filter) {
    return filter == WEFT_FILTER_BILINEAR || filter == WEFT_FILTER_BILINEAR_LEVELS;
}

static inline bool weft_filter_has_levels(WeftFilter filter) {
    return filter == WEFT_FILTER_LEVELS || filter == WEFT_FILTER_BILINEAR_LEVELS;
}

/* What weft_save keeps. */
typedef struct State {
    Geometry geometry;
    TransformKind transform_kind;
    Position bias;           /* weft_snapping_bias of the geometry's transform */
    WeftTransform transform; /* as users see it: to the viewport's pixels */
    WeftRect viewport;
    Followed followed;
    int32_t depth;
    WeftFilter filter;
    bool smooth_sprites;
    int16_t index; /* that fills prefer on an 8-bit plane */

    Blending blending;
    bool by_equations;      /* the blending came from weft_set_blend_equations */
    WeftStyle style;        /* but for its blend mode; it points to the frame's copies */
    uint32_t tint;          /* the style's, as in Blit */
    const Effects *effects; /* the style's, or NULL until a draw needs it */
    Encoder encoder;        /* for those effects */

    const Paint *paint;   /* or NULL */
    const ClipMask *mask; /* NULL if the clip is only its box, which lies in the mask's bounds */
    int clip_count;       /* of the paths and sprites that made the clip */
} State;

enum {
    REMAP_SLOTS = 64
};

/* The frame's copies of what the state points to. A table that is set again is not copied again. */
typedef struct Copies {
    Arena arena;
    const WeftRemap *remaps[REMAP_SLOTS];
    const WeftBlendTable *blend_table;
    uint64_t blend_table_hash;
    const Equations *equations;
} Copies;

typedef enum Phase {
    PHASE_IDLE,
    PHASE_RECORDING,
    PHASE_DRAWING,
} Phase;

struct WeftCanvas {
    Phase phase;
    State state;
    DrawList list;
    Pins pins; /* the forms that the list draws from */
    WeftFrameStats stats, last_stats;
    uint64_t frames; /* begun so far */
    double begun_at;
    size_t leading_scrolls;
    WeftStatus failure; /* the frame's first */
    char message[ERROR_CAPACITY];

    State *saved;
    size_t saved_count, saved_capacity;
    Copies copies;
    Nesting nesting;
    Admission admission;
    PathCache paths;
    TextCache texts;

    WeftHost host;
    KeptPixels own_target; /* what the host gives, if the target is plain pixels */
    WeftSprite *sprite;    /* if it is offscreen */
    bool owns_sprite;
    uint64_t sprite_version; /* as this canvas last left it */
    WeftPixels target;       /* as the host last gave it */

    WeftPalette palette; /* for a target that has none */
    Renderer renderer;

    WeftCanvas *text_canvas; /* composes outlines, from the first translucent outlined text on */
    WeftFont *label_font;    /* from the first label on */
    const WeftShader **shaders;
    size_t shader_count, shader_capacity;
};

/* Fails, naming `call`, unless there is a canvas that is in that phase. */
WeftStatus weft_canvas_check(const WeftCanvas *canvas, Phase phase, const char *call);

/* Whether a draw or state call may go ahead. If not, that has been reported. */
static inline bool weft_canvas_records(const WeftCanvas *canvas, const char *call) {
    if (canvas && canvas->phase == PHASE_RECORDING) return true;
    (void)weft_canvas_check(canvas, PHASE_RECORDING, call);
    return false;
}

/* Makes a status that is not WEFT_OK the frame's failure. Returns whether it was WEFT_OK. */
static inline bool weft_canvas_accept(WeftCanvas *canvas, WeftStatus status) {
    if (status != WEFT_OK) weft_canvas_keep_error(canvas);
    return status == WEFT_OK;
}

/* Locks the target, and checks what the host says of it. `clip` is cut to the pixels. */
WeftStatus weft_canvas_lock(const WeftCanvas *canvas, const char *call, WeftPixels *pixels,
                            Box *clip);
void weft_canvas_unlock(const WeftCanvas *canvas);

/* Locks the target between frames, and takes in its size, format, clip and palette. */
WeftStatus weft_canvas_lock_anew(WeftCanvas *canvas, const char *call);

/* Locks it within a frame, in which only its address may have changed. */
WeftStatus weft_canvas_lock_again(WeftCanvas *canvas, const char *call);

/* Sets the state that a frame starts with. */
void weft_state_reset(WeftCanvas *canvas);

const Effects *weft_state_make_effects(WeftCanvas *canvas);

/* The effects in force, or NULL with the failure stuck to the canvas. */
static inline const Effects *weft_state_effects(WeftCanvas *canvas) {
    return canvas->state.effects ? canvas->state.effects : weft_state_make_effects(canvas);
}

/* Has the encoder chosen again, after a change to the paint, the mask or the open groups. */
static inline void weft_state_rechoose_encoder(WeftCanvas *canvas) {
    if (canvas->renderer.matcher) canvas->state.effects = NULL;
}

/* The tint in force times another, as in Blit. */
static inline uint32_t weft_state_tint(const State *state, WeftColor tint) {
    if (tint == WEFT_WHITE) return state->tint;
    if (state->style.tint != WEFT_WHITE) tint = weft_mul_pixels(state->style.tint, tint);
    return weft_source_color(state->blending.straight, tint);
}

/* Whether a box meets the clip. One that does not is counted as culled. */
static inline bool weft_record_meets_clip(WeftCanvas *canvas, Box box) {
    const bool meets = !weft_box_is_empty(weft_box_intersect(box, canvas->state.geometry.clip));
    canvas->stats.culled += !meets;
    return meets;
}

/* For what counts as changed in every frame. */
static inline uint64_t weft_record_fresh_hash(const WeftCanvas *canvas) {
    return weft_hash(0, canvas->frames);
}

static inline uint64_t weft_record_form_hash(const WeftCanvas *canvas, Form *form) {
    if (!canvas->renderer.tracks_damage) return 0;
    if (form->borrowed) return weft_record_fresh_hash(canvas);
    const Changes *changes = form->permanent ? weft_sprite_changes(form->sprite) : NULL;
    if (changes) return weft_hash(changes->identity, form->sprite->version);
    return form->hash ? form->hash : weft_form_hash(form);
}

/* A command's hash, from that of all that it draws from. */
static inline uint64_t weft_command_hash(const Op *op, uint64_t subject) {
    /* A shader sees the target's coordinates, so its pixels do not move with a scroll. */
    if (op->effects->shade) subject = weft_hash_pair(subject, op->x, op->y);
    return weft_hash_pair(subject + op->effects->hash, (int32_t)op->color, op->index);
}

/* Records an op whose box is not empty. `subject` is as for weft_command_hash. */
static inline void weft_record_hashed(WeftCanvas *canvas, const Op *op, uint64_t subject) {
    DrawList *list = &canvas->list;
    if (!weft_list_make_room(list)) {
        weft_canvas_keep_error(canvas);
        return;
    }
    list->commands[list->count++] =
        (Command){*op, canvas->renderer.tracks_damage ? weft_command_hash(op, subject) : 0};
}

/* The same, given only the hash of the pixels that it draws from, if any. */
static inline void weft_record_op(WeftCanvas *canvas, const Op *op, uint64_t content) {
    if (canvas->renderer.tracks_damage && weft_op_traits(op)->hash) {
        content = weft_hash(content, weft_op_traits(op)->hash(op));
    }
    weft_record_hashed(canvas, op, content);
}

/* These fill with a colour that has had the effects in force: a box that meets the clip, and a copy
 * of a polygon that has these bounds. */
void weft_record_colored(WeftCanvas *canvas, Box box, uint32_t color);
void weft_record_polygon(WeftCanvas *canvas, const Polygon *polygon, Box bounds, uint32_t color);

/* Records a copy of a warp that has these bounds, under the clip and effects in force. */
void weft_record_warp(WeftCanvas *canvas, const Warp *warp, Box bounds, uint32_t tint,
                      uint64_t content);

/* Records a copy of a barrier that reads or writes `box`. */
void weft_record_barrier(WeftCanvas *canvas, const Barrier *barrier, Box box, uint64_t content);

/* Keeps what is recorded from here on over all that came before. */
void weft_record_fence(WeftCanvas *canvas);

#endif
