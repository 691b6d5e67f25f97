/* SVG path data. What parses is measured, filled and stroked, in a style that its length picks. */
#include <weft/weft.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    SIDE = 48
};

static void draw(const WeftPath *path, size_t style) {
    static uint32_t pixels[SIDE * SIDE];
    static const float widths[] = {1, 0.25F, 5, 70, 1e20F};
    const WeftPixels target = {.data = pixels,
                               .width = SIDE,
                               .height = SIDE,
                               .pitch = SIDE * 4,
                               .format = WEFT_FORMAT_XRGB8888};
    WeftCanvas *canvas = weft_canvas_create(&target, &(WeftCanvasOptions){.threads = 1});
    if (!canvas || weft_begin(canvas) != WEFT_OK) abort();
    weft_set_antialias(canvas, style % 2);
    weft_set_line_cap(canvas, (WeftLineCap)(style % 3));
    weft_set_line_join(canvas, (WeftLineJoin)(style / 3 % 3));
    weft_set_line_width(canvas, widths[style % 5]);
    if (style % 7 < 3) weft_set_dashes(canvas, (float[]){9, 40, 0}, 1 + style % 7, 3);
    weft_fill_path(canvas, path, (WeftFillRule)(style / 2 % 2), WEFT_WHITE);
    weft_draw_path(canvas, path, WEFT_WHITE);
    const WeftStatus status = weft_end(canvas);
    if (status != WEFT_OK && status != WEFT_ERROR_LIMIT) abort();
    weft_canvas_destroy(canvas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) return 0;
    memcpy(text, data, size);
    WeftPath *path = weft_path_from_svg(text);
    if (path) {
        const WeftArea bounds = weft_path_bounds(path);
        if (!(bounds.width >= 0 && bounds.height >= 0)) abort();
        (void)weft_path_contains(path, WEFT_FILL_NON_ZERO, (WeftVector){24, 24});
        draw(path, size);
    } else if (!strstr(weft_error(), " at offset ")) {
        abort();
    }
    weft_path_destroy(path);
    free(text);
    return 0;
}
