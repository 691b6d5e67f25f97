/* The mouse's arrow. It is drawn into a frame while that is presented, and then taken out again. */
#ifndef WEFT_SCREEN_CONSOLE_CURSOR_H
#define WEFT_SCREEN_CONSOLE_CURSOR_H

#include <weft/weft.h>

enum {
    CURSOR_WIDTH = 11,
    CURSOR_HEIGHT = 15
};

typedef struct Cursor {
    WeftRect box; /* with the tip at its corner, and within the frame; empty while it is hidden */
    uint32_t under[CURSOR_HEIGHT][CURSOR_WIDTH];
} Cursor;

/* The frame is XRGB8888. */
void weft_cursor_draw(Cursor *cursor, const WeftPixels *frame);
void weft_cursor_erase(const Cursor *cursor, const WeftPixels *frame);

#endif
