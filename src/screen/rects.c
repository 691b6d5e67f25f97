#include "src/screen/rects.h"

static WeftRect join(WeftRect a, WeftRect b) {
    const WeftPoint first = {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y};
    const WeftPoint end = {a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width,
                           a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height};
    return (WeftRect){first.x, first.y, end.x - first.x, end.y - first.y};
}

void weft_rect_list_add(RectList *list, WeftRect rect) {
    if (rect.width <= 0 || rect.height <= 0) return;
    for (int i = 0; i < list->count; i++) {
        const WeftRect shared = weft_rect_intersect(list->rects[i], rect);
        if (shared.width == rect.width && shared.height == rect.height) return;
    }
    if (list->count < RECT_LIST_CAPACITY) {
        list->rects[list->count++] = rect;
    } else {
        list->rects[list->count - 1] = join(list->rects[list->count - 1], rect);
    }
}
