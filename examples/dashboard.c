/* A dashboard of rounded cards, with a curved chart, a gauge and bars. It needs no window:
 * `dashboard FONT.ttf OUT.png` saves one frame. */
#include <weft/weft.h>

#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct Dashboard {
    WeftCanvas *canvas;
    WeftFont *font;
    WeftPath *path; /* cleared and built again for each figure */
} Dashboard;

static void label(const Dashboard *board, const char *text, float size, WeftArea line,
                  WeftAlign align) {
    const WeftTextStyle style = {board->font, size, WEFT_WHITE, align, .width = line.width};
    weft_draw_text(board->canvas, &style, text, line.x, line.y);
}

static void fade(WeftCanvas *canvas, WeftColor first, WeftColor last, WeftVector to) {
    const WeftStop stops[] = {{0, first}, {1, last}};
    const WeftGradient gradient = {stops, 2, .dither = true};
    weft_set_linear_gradient(canvas, &gradient, (WeftVector){0, 0}, to);
}

/* Moves the origin to the card's corner, and clips to its outline until weft_restore. */
static void begin_card(const Dashboard *board, WeftArea area, const char *title) {
    WeftCanvas *canvas = board->canvas;
    const WeftArea inside = {0, 0, area.width, area.height};
    weft_save(canvas);
    weft_translate(canvas, area.x, area.y);
    weft_path_clear(board->path);
    weft_path_add_rounded_rect(board->path, inside, 20);
    weft_clip_path(canvas, board->path, WEFT_FILL_NON_ZERO);
    fade(canvas, 0xff2a3158, 0xff1d2240, (WeftVector){0, area.height});
    weft_fill_rect(canvas, inside, WEFT_WHITE);
    weft_reset_paint(canvas);
    label(board, title, 16, (WeftArea){20, 14, 0, 0}, WEFT_ALIGN_LEFT);
}

static void draw_chart(const Dashboard *board, WeftArea area, const float *values, size_t count) {
    WeftCanvas *canvas = board->canvas;
    begin_card(board, area, "Output over a day");
    weft_set_dashes(canvas, (const float[]){4, 6}, 2, 0);
    for (int row = 0; row < 4; row++) {
        const float y = 60.5F + 44 * (float)row;
        weft_draw_line(canvas, (WeftVector){0, y}, (WeftVector){area.width, y}, 0x30ffffff);
    }
    weft_set_dashes(canvas, NULL, 0, 0);

    const float step = area.width / (float)(count - 1);
    WeftVector last = {0, area.height * (1 - values[0])};
    weft_path_clear(board->path);
    weft_path_move_to(board->path, last);
    for (size_t i = 1; i < count; i++) {
        const WeftVector next = {step * (float)i, area.height * (1 - values[i])};
        weft_path_cubic_to(board->path, (WeftVector){last.x + step / 2, last.y},
                           (WeftVector){next.x - step / 2, next.y}, next);
        last = next;
    }
    weft_set_line_width(canvas, 3);
    fade(canvas, 0xff40e0d0, 0xffc080ff, (WeftVector){area.width, 0});
    weft_draw_path(canvas, board->path, WEFT_WHITE);
    weft_path_line_to(board->path, (WeftVector){area.width, area.height});
    weft_path_line_to(board->path, (WeftVector){0, area.height});
    fade(canvas, 0xa060a0ff, 0x2060a0ff, (WeftVector){0, area.height});
    weft_fill_path(canvas, board->path, WEFT_FILL_NON_ZERO, WEFT_WHITE);
    weft_restore(canvas);
}

static void draw_gauge(const Dashboard *board, WeftArea area, float load) {
    static const WeftStop heat[] = {{0.1F, 0xff40e0a0}, {0.45F, 0xffffd040}, {0.8F, 0xffff4060}};
    WeftCanvas *canvas = board->canvas;
    const WeftVector center = {area.width / 2, area.height / 2 + 20};
    begin_card(board, area, "Load");
    weft_set_line_width(canvas, 18);
    weft_set_line_cap(canvas, WEFT_CAP_ROUND);
    weft_path_clear(board->path);
    weft_path_arc(board->path, center, 76, 0.75F * WEFT_PI, 1.5F * WEFT_PI);
    weft_draw_path(canvas, board->path, 0x24ffffff);

    /* The gradient starts straight down, so that its seam lies in the gauge's gap. */
    weft_set_conic_gradient(canvas, &(WeftGradient){heat, .count = 3}, center, WEFT_PI / 2);
    weft_path_clear(board->path);
    weft_path_arc(board->path, center, 76, 0.75F * WEFT_PI, 1.5F * WEFT_PI * load);
    weft_draw_path(canvas, board->path, WEFT_WHITE);

    char text[16];
    (void)snprintf(text, sizeof text, "%.0f%%", 100.0 * load);
    fade(canvas, 0xff40e0a0, 0xffffd040, (WeftVector){area.width, 0});
    label(board, text, 40, (WeftArea){0, center.y - 24, area.width, 0}, WEFT_ALIGN_CENTER);
    weft_restore(canvas);
}

/* A store that is offline fades as one picture: its knob does not show the bar through it. */
static void draw_store(const Dashboard *board, WeftArea area, const char *name, float level,
                       bool online) {
    static const WeftStop glow[] = {{0, 0x9060a0ff}, {1, 0}};
    WeftCanvas *canvas = board->canvas;
    const WeftVector knob = {20 + (area.width - 40) * level, 72};
    weft_begin_group(canvas, online ? 1 : 0.4F, WEFT_BLEND_ALPHA);
    begin_card(board, area, name);
    weft_set_radial_gradient(canvas, &(WeftGradient){glow, 2, .dither = true}, knob, 70);
    weft_fill_circle(canvas, knob, 70, WEFT_WHITE);
    weft_reset_paint(canvas);
    weft_fill_rounded_rect(canvas, (WeftArea){20, 66, area.width - 40, 12}, 6, 0x24ffffff);
    weft_fill_rounded_rect(canvas, (WeftArea){20, 66, knob.x - 20, 12}, 6, 0xff60a0ff);
    weft_fill_circle(canvas, knob, 11, WEFT_WHITE);
    weft_restore(canvas);
    weft_end_group(canvas);
}

/* A failure in any draw, or in building the path, comes back from weft_end. */
static WeftStatus draw_dashboard(const Dashboard *board) {
    static const float output[] = {0.2F, 0.3F, 0.24F, 0.52F, 0.44F, 0.72F, 0.58F, 0.66F, 0.4F};
    weft_begin(board->canvas);
    weft_clear(board->canvas, 0xff12142a);
    weft_set_antialias(board->canvas, true);
    draw_chart(board, (WeftArea){16, 16, 456, 240}, output, COUNT_OF(output));
    draw_gauge(board, (WeftArea){488, 16, 220, 240}, 0.78F);
    draw_store(board, (WeftArea){16, 272, 220, 104}, "Battery", 0.85F, true);
    draw_store(board, (WeftArea){252, 272, 220, 104}, "Reservoir", 0.4F, true);
    draw_store(board, (WeftArea){488, 272, 220, 104}, "Flywheel (offline)", 0.6F, false);
    return weft_end(board->canvas);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fputs("usage: dashboard FONT.ttf OUT.png\n", stderr);
        return 2;
    }
    WeftSpriteCache *cache = weft_cache_create(NULL);
    Dashboard board = {.font = cache ? weft_font_load(cache, argv[1], 0) : NULL};
    if (board.font) board.path = weft_path_create();
    if (board.path) board.canvas = weft_canvas_create_offscreen(cache, 724, 392, NULL);
    const bool saved = board.canvas && draw_dashboard(&board) == WEFT_OK &&
                       weft_canvas_save_png(board.canvas, argv[2]) == WEFT_OK;
    if (!saved) (void)fprintf(stderr, "dashboard: %s\n", weft_error());
    weft_canvas_destroy(board.canvas);
    weft_path_destroy(board.path);
    weft_font_destroy(board.font);
    weft_cache_destroy(cache);
    return saved ? 0 : 1;
}
