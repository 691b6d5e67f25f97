/* Damage tracking. The target is a grid of squares, each with a hash of the commands that touch it.
 * A square is drawn again only if that differs from the last frame's. */
#ifndef WEFT_RENDER_DAMAGE_H
#define WEFT_RENDER_DAMAGE_H

#include "src/render/list.h"

/* Why a square differs from what it was when the last frame ended. */
typedef enum Mark {
    MARK_REDRAW = 1,
    MARK_CHANGED = 2, /* by a scroll or a palette, with nothing to draw */
} Mark;

/* What a command added to the squares, kept so that a scroll can move it. */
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
    uint64_t *hashes; /* one for each square */
    bool hashed;      /* they are of all the traces */
} Picture;

/* Zero is a grid of no squares. */
typedef struct Damage {
    Box whole; /* in pixels */
    int columns, rows;
    void *block; /* that the arrays of squares lie in */
    WeftRect *rects;
    uint8_t *marks;
    uint8_t *uses;        /* what the frame does to each square, if it may be partial */
    bool partial;         /* frames may leave pixels of the last one showing */
    Picture shown, drawn; /* the last frame, and this one */
    bool scrolled;        /* the hashes of the last frame have been moved */
    bool rounds;          /* the target's format rounds pixels after each pass */
    uint64_t pass; /* if so, how many have ended in this frame: a command's result depends on it */
} Damage;

/* Starts a frame. If the size is new, every square is to be drawn. */
WeftStatus weft_damage_begin(Damage *damage, int width, int height);

void weft_damage_mark(Damage *damage, Box box, Mark mark);

/* Whether any square under a box, which is within the target and not empty, has one of the marks.
 */
bool weft_damage_is_marked(const Damage *damage, Box box, unsigned marks);

/* Whether every square is to be drawn. */
bool weft_damage_is_total(const Damage *damage);

/* Takes in sorted commands, and marks the squares that they must draw. Unless they are the frame's
 * `last`, that is all of them. */
WeftStatus weft_damage_compare(Damage *damage, const DrawList *list, Box clip, bool last);

/* Lists the parts of a box, which is within the target and not empty, that are to be drawn. Returns
 * their count, which is at most weft_damage_most_parts. */
int weft_damage_list_parts(const Damage *damage, Box box, Box *parts);
size_t weft_damage_most_parts(const Damage *damage, Box box);

/* Ends a frame, and lists in `rects` what changed within the clip. Returns how many there are. */
int weft_damage_end(Damage *damage, Box clip);

void weft_damage_free(Damage *damage);

#endif
