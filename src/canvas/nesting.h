/* What a canvas keeps for paints, clip masks and groups. None of them touches the recording of a
 * draw: commands are recorded as usual, and wrapped afterwards. */
#ifndef WEFT_CANVAS_NESTING_H
#define WEFT_CANVAS_NESTING_H

#include "src/render/list.h"
#include "src/render/mask_cache.h"
#include "src/sprite/cache.h"

#include <weft/canvas.h>

typedef struct OpenGroup OpenGroup;

/* Zero is empty. */
typedef struct Nesting {
    size_t unclipped; /* the first command that the mask in force has not been applied to */
    bool clips;       /* the list has a clipped op */
    MaskCache masks;

    Form **patterns; /* pinned until the frame ends, since a paint outlasts a flush */
    size_t pattern_count, pattern_capacity;

    OpenGroup *groups; /* WEFT_MAX_NESTING of them, from the first group on */
    size_t open_groups;
    size_t refused_groups; /* begun past the limit, and not ended */
    size_t outer_saves;    /* made before the innermost open group, which cannot restore them */
    uint64_t ended_groups; /* in this frame */
} Nesting;

/* Bytes that last until the frame ends, or NULL with the failure stuck to the canvas. */
void *weft_frame_bytes(WeftCanvas *canvas, size_t size);

/* Makes a command's op the inside of a new one of that kind, and returns its subject to be
 * completed; or NULL, with the failure stuck to the canvas. */
Wrapped *weft_command_wrap(WeftCanvas *canvas, Command *command, OpKind kind);

/* Has the paint in force, if any, colour the commands from `first` on. */
void weft_paint_commands(WeftCanvas *canvas, size_t first);

/* Applies the mask in force to the commands that were recorded under it. It is called before the
 * mask changes. */
void weft_clip_commands(WeftCanvas *canvas);

/* The same before the list is sorted or drawn, which also adds the scratch that clipping needs. */
void weft_finish_clipping(WeftCanvas *canvas);

/* Fails, naming `call`, if a group is open. */
WeftStatus weft_check_no_group(const WeftCanvas *canvas, const char *call);

/* Ends the groups that are still open as the frame ends, and fails it if there are any. */
void weft_end_open_groups(WeftCanvas *canvas);

/* Lets go of what only the frame that has been drawn needed. */
void weft_nesting_end_frame(Nesting *nesting);

void weft_nesting_free(Nesting *nesting);

#endif
