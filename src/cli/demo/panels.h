/* Panels of frosted glass over a lake. panels.c moves and stacks them, panels_contents.c fills
 * them, and panels_lake.c draws what lies behind. */
#ifndef WEFT_CLI_DEMO_PANELS_H
#define WEFT_CLI_DEMO_PANELS_H

#include "assets/panels_names.inc"
#include "src/cli/demo/demo.h"

typedef struct Desk Desk;

/* The mouse, from the corner of a panel's contents. */
typedef struct Touch {
    WeftVector position;
    bool pressed; /* the left button went down on the contents just now */
    bool held;    /* and it still is down */
    int wheel;
} Touch;

/* Both functions work from (0, 0) to `size`, and what is drawn is clipped to that. */
typedef struct Contents {
    const char *title;
    void (*touch)(Desk *desk, WeftVector size, Touch touch);
    void (*draw)(const Desk *desk, WeftCanvas *canvas, WeftVector size);
} Contents;

extern const Contents panels_journal, panels_satchel, panels_settings;

typedef struct Panel {
    const Contents *contents;
    WeftRect rect;
    WeftPoint smallest; /* width and height */
} Panel;

/* The part of the front panel that the mouse holds. */
typedef enum Grip {
    GRIP_NONE,
    GRIP_TITLE,
    GRIP_CORNER,
    GRIP_CONTENTS
} Grip;

typedef enum Setting {
    SETTING_FROST,
    SETTING_SHADE,
    SETTING_WIND,
    SETTING_COUNT
} Setting;

enum {
    PANEL_COUNT = 3
};

struct Desk {
    const Art *art;
    WeftCanvas *land; /* all above the horizon, offscreen so that the lake can mirror it */
    int clock;
    float drift; /* of the scenery */

    Panel panels[PANEL_COUNT]; /* from the back to the front */
    Grip grip;
    WeftPoint grip_offset; /* from the mouse to the corner that it moves */

    float scroll;                  /* of the journal */
    bool scroll_taken;             /* by the reader; until then it scrolls by itself */
    int item;                      /* chosen in the satchel */
    float settings[SETTING_COUNT]; /* each from 0 to 1 */
    Setting held_setting;
};

/* Draws a whole frame of `land`. */
WeftStatus panels_draw_land(const Desk *desk, const WeftBlitter *blitter);

void panels_draw_lake(const Desk *desk, WeftCanvas *canvas);

#endif
