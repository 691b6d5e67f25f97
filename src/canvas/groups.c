/* Groups. An open one records into a list of its own, which becomes one op when it ends. */
#include "blitters/nested.h"
#include "src/canvas/canvas.h"

#include <weft/clip.h>

struct OpenGroup {
    DrawList list; /* the outer one while the group is open; otherwise kept for its memory */
    State state;   /* as it began */
    uint32_t opacity;
    WeftBlendMode blend;
    size_t outer_saves; /* these two as in Nesting, outside the group */
    bool clips;
};

/* Exchanges the commands of two lists. The frame has one arena and one set of patches. */
static void swap_commands(DrawList *list, DrawList *other) {
    DrawList next = *other;
    next.arena = list->arena;
    next.patches = list->patches;
    next.patch_count = list->patch_count;
    next.patch_capacity = list->patch_capacity;
    *other = *list;
    other->arena = (Arena){0};
    other->patches = NULL;
    other->patch_count = other->patch_capacity = 0;
    *list = next;
}

/* The next group's record, with an empty list at the depth in force; or NULL with the error set. */
static OpenGroup *next_group(WeftCanvas *canvas, const char *call) {
    Nesting *nesting = &canvas->nesting;
    if (nesting->open_groups == WEFT_MAX_NESTING || nesting->refused_groups > 0) {
        weft_fail(WEFT_ERROR_LIMIT, "%s: more than %d groups would be open", call,
                  WEFT_MAX_NESTING);
        return NULL;
    }
    if (!nesting->groups) {
        nesting->groups = weft_allocate(WEFT_MAX_NESTING, sizeof(OpenGroup));
        if (!nesting->groups) return NULL;
        memset(nesting->groups, 0, WEFT_MAX_NESTING * sizeof(OpenGroup));
    }
    OpenGroup *group = &nesting->groups[nesting->open_groups];
    weft_list_clear(&group->list);
    return weft_list_set_depth(&group->list, canvas->state.depth, false) == WEFT_OK ? group : NULL;
}

void weft_begin_group(WeftCanvas *canvas, float opacity, WeftBlendMode blend) {
    if (!weft_canvas_records(canvas, __func__)) return;
    Nesting *nesting = &canvas->nesting;
    const bool valid = weft_style_check(&(WeftStyle){.blend = blend}, __func__) == WEFT_OK;
    OpenGroup *group = valid ? next_group(canvas, __func__) : NULL;
    if (!group) {
        weft_canvas_keep_error(canvas);
        nesting->refused_groups++;
        return;
    }
    weft_clip_commands(canvas);
    *group = (OpenGroup){group->list, canvas->state,        weft_unit(opacity, 255),
                         blend,       nesting->outer_saves, nesting->clips};
    swap_commands(&canvas->list, &group->list);
    nesting->open_groups++;
    nesting->outer_saves = canvas->saved_count;
    nesting->unclipped = 0;
    nesting->clips = false;
    canvas->state.mask = NULL; /* it is applied to the group as a whole */
    weft_state_rechoose_encoder(canvas);
}

static int last_strip(Box box) {
    return (box.bottom - 1) / SCAN_ROWS;
}

/* Counts the ops of each strip, and finds their bounds there. Returns the sum of the counts. */
static size_t measure_strips(const DrawList *list, GroupStrip *strips, int first_strip) {
    size_t total = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Box box = weft_op_box(&list->commands[i].op);
        for (int row = box.top / SCAN_ROWS; row <= last_strip(box); row++, total++) {
            GroupStrip *strip = &strips[row - first_strip];
            const Box part = weft_cell_strip(box, row);
            strip->bounds = strip->count++ == 0 ? part : weft_box_unite(strip->bounds, part);
        }
    }
    return total;
}

/* The strips of a box that holds all of a list's ops, with copies of them; or NULL. */
static GroupStrip *keep_strips(WeftCanvas *canvas, const DrawList *list, Box box) {
    const int first = box.top / SCAN_ROWS;
    const size_t count = (size_t)(last_strip(box) - first) + 1;
    GroupStrip *strips = weft_record_bytes(canvas, count * sizeof *strips);
    if (!strips) return NULL;
    const size_t total = measure_strips(list, memset(strips, 0, count * sizeof *strips), first);
    const Op **entries = weft_record_bytes(canvas, (total + BATCH_LOOKAHEAD) * sizeof(Op *));
    Op *ops = weft_record_bytes(canvas, (list->count + 1) * sizeof *ops);
    if (!entries || !ops) return NULL;
    for (size_t i = 0; i < BATCH_LOOKAHEAD; i++) entries[total + i] = NULL;
    for (size_t i = 0; i < count; i++) {
        strips[i].ops = entries;
        entries += strips[i].count;
        strips[i].count = 0;
    }
    for (size_t i = 0; i < list->count; i++) {
        ops[i] = list->commands[i].op;
        for (int row = ops[i].box.top / SCAN_ROWS; row <= last_strip(weft_op_box(&ops[i])); row++) {
            GroupStrip *strip = &strips[row - first];
            strip->ops[strip->count++] = &ops[i];
        }
    }
    return strips;
}

/* Lists each draw of a group for damage tracking, so that one that changes damages only its own
 * box. `salt` ties them to the group's op, and they are measured from its corner. */
static void record_members(WeftCanvas *canvas, const DrawList *members, Box box, uint64_t salt) {
    DrawList *list = &canvas->list;
    Patch *patches = weft_reserve(list->patches, &list->patch_capacity,
                                  list->patch_count + members->count + 1, sizeof *patches);
    if (!patches) {
        weft_canvas_keep_error(canvas);
        return;
    }
    list->patches = patches;
    for (const Command *at = members->commands; at < members->commands + members->count; at++) {
        patches[list->patch_count++] =
            (Patch){at->op.box, weft_hash_pair(weft_hash(salt, at->hash), at->op.x - box.left,
                                               at->op.y - box.top)};
    }
}

static const Effects *effects_of(WeftCanvas *canvas, WeftBlendMode blend) {
    if (blend == WEFT_BLEND_ALPHA) return &weft_effects_over;
    Effects *effects = weft_record_bytes(canvas, sizeof *effects);
    if (effects) *effects = (Effects){.blend = (Blend)blend, .hash = blend};
    return effects;
}

static Box bounds_of(const DrawList *list) {
    Box bounds = list->count > 0 ? weft_op_box(&list->commands[0].op) : (Box){0};
    for (size_t i = 1; i < list->count; i++) {
        bounds = weft_box_unite(bounds, weft_op_box(&list->commands[i].op));
    }
    return bounds;
}

/* A blend mode that acts under transparent pixels acts throughout the clip. */
static void record_group(WeftCanvas *canvas, const OpenGroup *open) {
    const Effects *effects = effects_of(canvas, open->blend);
    if (!effects) return;
    const bool dense = weft_effects_are_dense(effects);
    const Box box = dense ? open->state.geometry.clip : bounds_of(&open->list);
    if (weft_box_is_empty(box) || (open->opacity == 0 && !dense)) return;
    GroupStrip *strips = keep_strips(canvas, &open->list, box);
    Group *group = weft_record_bytes(canvas, sizeof *group);
    if (!strips || !group) return;
    *group = (Group){strips, box.top / SCAN_ROWS, weft_stage_pitch(box) * SCAN_ROWS};
    for (int row = group->first_strip; dense && row <= last_strip(box); row++) {
        strips[row - group->first_strip].bounds = weft_cell_strip(box, row);
    }
    const size_t scratch_bytes = group->stage_bytes + open->list.scratch_bytes;
    if (scratch_bytes > canvas->list.scratch_bytes) canvas->list.scratch_bytes = scratch_bytes;

    const Box clip = open->state.geometry.clip;
    const uint64_t salt = weft_hash(OP_GROUP, canvas->nesting.ended_groups++);
    const Op op = {weft_small_box(box), clip.left, clip.top, open->opacity * 0x01010101U,
                   WEFT_NO_INDEX,       OP_GROUP,  0,        effects,
                   {.group = group}};
    weft_record_hashed(canvas, &op, salt);
    if (canvas->renderer.tracks_damage) record_members(canvas, &open->list, clip, salt);
}

static void end_group(WeftCanvas *canvas) {
    Nesting *nesting = &canvas->nesting;
    OpenGroup *group = &nesting->groups[--nesting->open_groups];
    weft_finish_clipping(canvas);
    weft_canvas_accept(canvas, weft_list_sort(&canvas->list));
    swap_commands(&canvas->list, &group->list);
    canvas->state = group->state;
    canvas->saved_count = nesting->outer_saves;
    nesting->outer_saves = group->outer_saves;
    nesting->unclipped = canvas->list.count;
    nesting->clips = group->clips;
    if (group->list.barriers == 0) {
        record_group(canvas, group);
        return;
    }
    weft_canvas_accept(
        canvas, weft_fail(WEFT_ERROR_STATE,
                          "weft_end_group: a group cannot hold a blur, a custom "
                          "draw, an area shader, a scroll, or a sprite that borrows the target"));
}

void weft_end_group(WeftCanvas *canvas) {
    if (!weft_canvas_records(canvas, __func__)) return;
    if (canvas->nesting.refused_groups > 0) {
        canvas->nesting.refused_groups--;
    } else if (canvas->nesting.open_groups > 0) {
        end_group(canvas);
    } else {
        weft_canvas_accept(canvas, weft_fail(WEFT_ERROR_STATE, "%s: no group is open", __func__));
    }
}

WeftStatus weft_check_no_group(const WeftCanvas *canvas, const char *call) {
    if (canvas->nesting.open_groups == 0) return WEFT_OK;
    return weft_fail(WEFT_ERROR_STATE, "%s: a group is still open", call);
}

void weft_end_open_groups(WeftCanvas *canvas) {
    weft_canvas_accept(canvas, weft_check_no_group(canvas, "weft_end"));
    while (canvas->nesting.open_groups > 0) end_group(canvas);
}

void weft_nesting_end_frame(Nesting *nesting) {
    while (nesting->pattern_count > 0) weft_form_unpin(nesting->patterns[--nesting->pattern_count]);
    weft_masks_end_frame(&nesting->masks);
    nesting->refused_groups = 0;
    nesting->ended_groups = 0;
}

void weft_nesting_free(Nesting *nesting) {
    weft_nesting_end_frame(nesting);
    weft_free(nesting->patterns);
    weft_masks_free(&nesting->masks);
    for (int i = 0; nesting->groups && i < WEFT_MAX_NESTING; i++) {
        weft_list_free(&nesting->groups[i].list);
    }
    weft_free(nesting->groups);
}
