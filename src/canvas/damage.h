/* Damage tracking. The target is a grid of cells, each with a hash of the commands that touch it.
 * A cell is drawn again only if that differs from the last frame's. */
#ifndef WEFT_CANVAS_DAMAGE_H
#define WEFT_CANVAS_DAMAGE_H

#include "src/canvas/commands.h"

enum {
    CELL_BITS = 5,
    CELL_SIDE = 1 << CELL_BITS
};

/* Why a cell differs from what it was when the last frame ended. */
typedef enum Mark {
    MARK_REDRAW = 1,
    MARK_CHANGED = 2, /* by a scroll or a palette, with nothing to draw */
} Mark;

/* What a command added to the cells, kept so that a scroll can move it. */
typedef struct Trace {
    SmallBox box;
    int x, y;
    uint64_t hash;
    bool uniform; /* it looks the same from any position */
} Trace;

/* A frame, as damage tracking sees it. */
typedef struct Picture {
    Trace *traces;
    size_t count, capacity;
    uint64_t *hashes; /* one for each cell */
    bool hashed;      /* they are of all the traces */
} Picture;

/* Zero is a grid of no cells. */
typedef struct Damage {
    Box whole; /* in pixels */
    int columns, rows;
    void *block; /* that the arrays of cells lie in */
    WeftRect *rects;
    uint8_t *marks;
    Picture shown, drawn; /* the last frame, and this one */
    bool scrolled;        /* the hashes of the last frame have been moved */
    bool rounds;          /* the target's format rounds pixels after each pass */
    uint64_t pass; /* if so, how many have ended in this frame: a command's result depends on it */
} Damage;

/* Starts a frame. If the size is new, every cell is to be drawn. */
WeftStatus weft_damage_begin(Damage *damage, int width, int height);

void weft_damage_mark(Damage *damage, Box box, Mark mark);

/* Whether any cell under a box, which is within the target and not empty, has one of the marks. */
bool weft_damage_is_marked(const Damage *damage, Box box, unsigned marks);

/* Whether every cell is to be drawn. */
bool weft_damage_is_total(const Damage *damage);

/* Takes in sorted commands, and marks the cells that they must draw. Unless they are the frame's
 * `last`, that is all of them. */
WeftStatus weft_damage_compare(Damage *damage, const Commands *commands, bool last);

/* The next run of cells with one of the marks in a row of them, from `*column` on; or false. */
bool weft_damage_next_run(const Damage *damage, int row, int *column, unsigned marks, Box *run);

/* Ends a frame, and lists in `rects` what changed within the clip. Returns how many there are. */
int weft_damage_end(Damage *damage, Box clip);

void weft_damage_free(Damage *damage);

#endif
