#include "src/screen/console/cursor.h"

#include <string.h>

// clang-format off
static const char arrow[CURSOR_HEIGHT][CURSOR_WIDTH + 1] = {
    "#          ",
    "##         ",
    "#.#        ",
    "#..#       ",
    "#...#      ",
    "#....#     ",
    "#.....#    ",
    "#......#   ",
    "#.......#  ",
    "#........# ",
    "#.....#####",
    "#...##     ",
    "#..#       ",
    "#.#        ",
    "##         ",
};
// clang-format on

static uint32_t *row_of(const Cursor *cursor, const WeftPixels *frame, int y) {
    uint32_t *pixels = frame->data;
    return pixels + (ptrdiff_t)(cursor->box.y + y) * (frame->pitch / 4) + cursor->box.x;
}

void weft_cursor_draw(Cursor *cursor, const WeftPixels *frame) {
    for (int y = 0; y < cursor->box.height; y++) {
        uint32_t *row = row_of(cursor, frame, y);
        for (int x = 0; x < cursor->box.width; x++) {
            cursor->under[y][x] = row[x];
            if (arrow[y][x] != ' ') row[x] = arrow[y][x] == '#' ? WEFT_BLACK : WEFT_WHITE;
        }
    }
}

void weft_cursor_erase(const Cursor *cursor, const WeftPixels *frame) {
    for (int y = 0; y < cursor->box.height; y++) {
        memcpy(row_of(cursor, frame, y), cursor->under[y],
               (size_t)cursor->box.width * sizeof(uint32_t));
    }
}
