/* What a canvas is made of. */
#ifndef WEFT_CANVAS_CANVAS_H
#define WEFT_CANVAS_CANVAS_H

#include "src/base/error.h"
#include "src/base/hash.h"
#include "src/canvas/bands.h"
#include "src/canvas/record.h"
#include "src/sprite/form.h"

#include <weft/damage.h>

/* How a transform moves things, from the quickest to draw under. */
typedef enum Motion {
    MOTION_SHIFT,
    MOTION_GENERAL,
    MOTION_NONE, /* singular or not finite: nothing is drawn */
} Motion;

#define NO_TICKET (UINT64_C(1) << 7)

/* What weft_save keeps. */
typedef struct State {
    Geometry geometry;
    Motion motion;
    WeftTransform transform; /* as users see it: to the viewport's pixels */
    WeftRect viewport;
    int32_t depth;
    WeftFilter filter;
    int16_t index; /* that fills prefer on an 8-bit plane */

    WeftStyle style;    /* it points to the frame's copies */
    uint32_t tint;      /* the style's, premultiplied */
    const Paint *paint; /* the style's, or NULL until a draw needs it */
    Encoder encoder;    /* for that paint */

    /* What the short way to record a sprite needs. All that changes the above sets `ticket` to
     * NO_TICKET, and the next sprite works these out again. */
    uint64_t ticket;
    Position bias; /* the translation, made ready for snapping */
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
} Copies;

typedef enum Phase {
    PHASE_IDLE,
    PHASE_RECORDING,
    PHASE_DRAWING,
} Phase;

struct WeftCanvas {
    Phase phase;
    bool tracks_damage, dither;
    State state;
    Commands commands;
    WeftFrameStats stats, last_stats;
    uint64_t frames; /* begun so far */
    double begun_at;
    size_t leading_scrolls;
    WeftStatus failure; /* the frame's first */
    char message[ERROR_CAPACITY];

    State *saved;
    size_t saved_count, saved_capacity;
    Copies copies;

    WeftHost host;
    KeptPixels own_target; /* what the host gives, if the target is plain pixels */
    WeftSprite *sprite;    /* if it is offscreen */
    WeftPixels target;     /* as the host last gave it */
    Box clip;              /* likewise, within the target */

    Blitter blitter;
    Workers *workers;
    Bands bands;

    WeftPalette palette;
    WeftPalette frame_palette; /* the target's if it has one, otherwise the canvas's */
    Matching *matching;
    const Matcher *matcher; /* NULL unless the frame is drawn on indices */
    IndexPlane plane;

    Damage damage;
    WeftDamage changes;
    WeftRect everything; /* the one change, without tracking */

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

/* Locks the target between frames, and takes in its size, format and palette. */
WeftStatus weft_canvas_survey(WeftCanvas *canvas, const char *call);

/* Locks the target, which must be as it was surveyed, and gives where ops land. */
WeftStatus weft_canvas_open(WeftCanvas *canvas, const char *call, Surface *surface);
void weft_canvas_unlock(const WeftCanvas *canvas);

/* Brings the plane, if there is one, up to date before drawing. `first` is the first op, or NULL.
 */
void weft_canvas_ready_plane(WeftCanvas *canvas, const Surface *surface, const Op *first);

/* Has the next frame drawn whole. */
void weft_canvas_forget_picture(WeftCanvas *canvas);

/* Draws and drops the recorded commands. Failures stick to the canvas. */
void weft_canvas_replay(WeftCanvas *canvas, const char *call, bool last);

/* Sets the state that a frame starts with. */
void weft_state_reset(WeftCanvas *canvas);

const Paint *weft_state_make_paint(WeftCanvas *canvas);

/* The paint in force, or NULL with the failure stuck to the canvas. */
static inline const Paint *weft_state_paint(WeftCanvas *canvas) {
    return canvas->state.paint ? canvas->state.paint : weft_state_make_paint(canvas);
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
    if (!canvas->tracks_damage) return 0;
    if (form->borrowed) return weft_record_fresh_hash(canvas);
    return form->hash ? form->hash : weft_form_hash(form);
}

/* A command's hash, from that of its subject. */
static inline uint64_t weft_op_hash(const Op *op, uint64_t content) {
    /* A shader sees the target's coordinates, so its pixels do not move with a scroll. */
    if (op->paint->shade) content = weft_hash_pair(content, op->x, op->y);
    return weft_hash_pair(content + op->paint->hash, (int32_t)op->color, op->index);
}

/* Records an op whose box is not empty. `content` is the hash of its subject. */
static inline void weft_record_op(WeftCanvas *canvas, const Op *op, uint64_t content) {
    Commands *commands = &canvas->commands;
    if (!weft_commands_make_room(commands)) {
        weft_canvas_keep_error(canvas);
        return;
    }
    commands->items[commands->count++] =
        (Command){*op, canvas->tracks_damage ? weft_op_hash(op, content) : 0};
}

/* Records a copy of a warp that has these bounds, under the clip and effects in force. */
void weft_record_warp(WeftCanvas *canvas, const Warp *warp, Box bounds, uint32_t tint,
                      uint64_t content);

/* Records a copy of a barrier that reads or writes `box`. */
void weft_record_barrier(WeftCanvas *canvas, const Barrier *barrier, Box box, uint64_t content);

/* Keeps what is recorded from here on over all that came before. */
void weft_record_fence(WeftCanvas *canvas);

#endif
