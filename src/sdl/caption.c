#include "src/sdl/caption.h"

enum {
    PADDING = 2,
    ROWS_PER_SCALE = 360 /* a canvas twice this high gets text twice the size */
};

void weft_caption_draw(WeftCanvas *canvas, WeftFont *font, Corner corner, const char *text) {
    const int scale = SDL_max(weft_canvas_height(canvas) / ROWS_PER_SCALE, 1);
    const float width = (float)weft_canvas_width(canvas) / (float)scale;
    const float height = (float)weft_canvas_height(canvas) / (float)scale;
    WeftTextStyle style = weft_text_style(font);
    style.wrap = true;
    style.width = SDL_max(width - 2 * PADDING, 0);
    WeftTextMetrics metrics;
    if (weft_text_measure(&style, text, &metrics) != WEFT_OK) {
        weft_canvas_keep_error(canvas);
        return;
    }
    WeftArea plate = {0, 0, metrics.area.width + 2 * PADDING, metrics.area.height + 2 * PADDING};
    if (corner == CORNER_TOP_RIGHT) plate.x = width - plate.width;
    if (corner == CORNER_BOTTOM_LEFT) plate.y = height - plate.height;
    weft_set_depth(canvas, INT32_MAX - 1);
    weft_scale(canvas, (float)scale, (float)scale);
    weft_fill_rect(canvas, plate, 0xc0000000);
    weft_draw_text(canvas, &style, text, plate.x + PADDING, plate.y + PADDING);
}
