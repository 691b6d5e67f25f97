/* A short list of damaged rectangles. */
#ifndef WEFT_SCREEN_RECTS_H
#define WEFT_SCREEN_RECTS_H

#include <weft/weft.h>

enum {
    RECT_LIST_CAPACITY = 64
};

typedef struct RectList {
    WeftRect rects[RECT_LIST_CAPACITY];
    int count;
} RectList;

/* Skips a rectangle that is empty or lies within a listed one. In a full list, the last rectangle
 * grows to take it in. */
void weft_rect_list_add(RectList *list, WeftRect rect);

static inline WeftDamage weft_rect_list_damage(const RectList *list) {
    return (WeftDamage){list->rects, list->count};
}

#endif
