/* `weft render`: a file's picture as a PNG. */
#define _POSIX_C_SOURCE 200809L
#include "src/cli/art.h"

#include <weft/weft.h>

#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Request {
    const char *input, *output;
    double scale;
    int milliseconds;
} Request;

enum {
    GAP = 8,         /* around the things on a page */
    LABEL_ROOM = 14, /* under a frame */
    LABEL_BYTES = 32,
    SWATCH = 16,
    SWATCHES_ACROSS = 16,
};

static const WeftColor page_color = 0xff303440;
static const WeftColor frame_color = 0xff50566a;

static const char specimen[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n"
                               "0123456789 .,:;!?'\"()+-*/=";

/* A frame with its label, on a contact page. */
typedef struct Card {
    char label[LABEL_BYTES + 16];
    WeftPoint size;
} Card;

/* A long name keeps its end, which is where names differ. */
static Card make_card(const WeftFrame *frame, const WeftTextStyle *style) {
    Card card;
    const size_t length = strlen(frame->name);
    const char *name = frame->name + (length > LABEL_BYTES ? length - LABEL_BYTES : 0);
    while ((*name & 0xc0) == 0x80) name++;
    (void)snprintf(card.label, sizeof card.label, "%d %s%s", frame->index,
                   name > frame->name ? ".." : "", name);
    card.label[strcspn(card.label, "\r\n")] = '\0';
    WeftTextMetrics metrics;
    weft_text_measure(style, card.label, &metrics);
    card.size.x = (int)fmaxf(metrics.area.width, (float)weft_sprite_width(frame->sprite)) + GAP;
    card.size.y = weft_sprite_height(frame->sprite) + LABEL_ROOM + GAP;
    return card;
}

static void draw_card(WeftCanvas *canvas, WeftSprite *sprite, WeftVector at) {
    const WeftArea area = {at.x, at.y, (float)weft_sprite_width(sprite),
                           (float)weft_sprite_height(sprite)};
    const WeftPoint anchor = weft_sprite_anchor(sprite);
    weft_fill_rect(canvas, area, frame_color);
    weft_draw_sprite(canvas, sprite, at.x + (float)anchor.x, at.y + (float)anchor.y);
}

/* The frames in rows, on a page that is somewhat wider than high. */
static WeftArea lay_out_sheet(WeftCanvas *canvas, const Art *art) {
    const WeftTextStyle style = weft_text_style(art->font);
    double covered = 0;
    for (int i = 0; i < weft_sheet_count(art->sheet); i++) {
        const WeftPoint size = make_card(weft_sheet_frame(art->sheet, i), &style).size;
        covered += (double)size.x * size.y;
    }
    const float width = (float)sqrt(covered * 2);
    WeftArea page = {0};
    WeftVector at = {GAP, GAP};
    for (int i = 0; i < weft_sheet_count(art->sheet); i++) {
        const WeftFrame *frame = weft_sheet_frame(art->sheet, i);
        const Card card = make_card(frame, &style);
        if (at.x > GAP && at.x + (float)card.size.x > width) at = (WeftVector){GAP, page.height};
        if (canvas) {
            const float label_top = at.y + (float)(weft_sprite_height(frame->sprite) + 2);
            draw_card(canvas, frame->sprite, at);
            weft_draw_text(canvas, &style, card.label, at.x, label_top);
        }
        at.x += (float)card.size.x;
        page.width = fmaxf(page.width, at.x);
        page.height = fmaxf(page.height, at.y + (float)card.size.y);
    }
    return page;
}

static WeftArea lay_out_palette(WeftCanvas *canvas, const WeftPalette *palette) {
    WeftArea page = {0};
    for (int i = 0; i < palette->count; i++) {
        const WeftPoint at = {i % SWATCHES_ACROSS * SWATCH, i / SWATCHES_ACROSS * SWATCH};
        const WeftArea area = {(float)at.x, (float)at.y, SWATCH, SWATCH};
        if (canvas) weft_fill_rect(canvas, area, palette->colors[i]);
        page.width = fmaxf(page.width, area.x + SWATCH);
        page.height = area.y + SWATCH;
    }
    return page;
}

static WeftArea lay_out_specimen(WeftCanvas *canvas, WeftFont *font) {
    const WeftTextStyle style = weft_text_style(font);
    WeftTextMetrics metrics;
    weft_text_measure(&style, specimen, &metrics);
    if (canvas) weft_draw_text(canvas, &style, specimen, GAP, GAP);
    return (WeftArea){0, 0, metrics.area.width + 2 * GAP, metrics.area.height + 2 * GAP};
}

static WeftArea lay_out_map(WeftCanvas *canvas, const WeftMap *map, int milliseconds) {
    const WeftMapStyle style = {.seconds = milliseconds / 1000.0, .ignore_parallax = true};
    const WeftRect bounds = weft_map_info(map)->bounds;
    if (canvas) weft_draw_map(canvas, map, &style);
    return weft_area_from_rect(bounds);
}

/* Returns the picture's area, and draws it unless `canvas` is NULL. */
static WeftArea lay_out(WeftCanvas *canvas, const Art *art, const Request *request) {
    switch (art->kind) {
    case WEFT_FILE_PALETTE: return lay_out_palette(canvas, &art->palette);
    case WEFT_FILE_SHEET: return lay_out_sheet(canvas, art);
    case WEFT_FILE_MAP: return lay_out_map(canvas, art->map, request->milliseconds);
    case WEFT_FILE_BMFONT: return lay_out_specimen(canvas, art->font);
    case WEFT_FILE_IMAGE: break;
    }
    if (canvas) weft_draw_sprite(canvas, art->sprite, 0, 0);
    return (WeftArea){0, 0, (float)weft_sprite_width(art->sprite),
                      (float)weft_sprite_height(art->sprite)};
}

static WeftStatus paint(WeftCanvas *canvas, const Art *art, const Request *request, WeftArea area) {
    weft_begin(canvas);
    if (art->font) weft_clear(canvas, page_color);
    weft_scale(canvas, (float)request->scale, (float)request->scale);
    weft_translate(canvas, -area.x, -area.y);
    lay_out(canvas, art, request);
    const WeftStatus status = weft_end(canvas);
    return status == WEFT_OK ? weft_canvas_save_png(canvas, request->output) : status;
}

static ExitCode render(Art *art, const Request *request) {
    if (art->sheet) art->font = weft_font_builtin(art->cache);
    if (art->sheet && !art->font) return complain(EXIT_FAILED, "%s", weft_error());
    const WeftArea area = lay_out(NULL, art, request);
    const double width = fmax(round(area.width * request->scale), 1);
    const double height = fmax(round(area.height * request->scale), 1);
    if (fmax(width, height) > WEFT_MAX_SIDE) {
        return complain(EXIT_FAILED,
                        "%s: the picture would be %.0fx%.0f, over the limit of %d pixels a side; "
                        "give a smaller --scale",
                        request->input, width, height, WEFT_MAX_SIDE);
    }
    WeftCanvas *canvas = weft_canvas_create_offscreen(art->cache, (int)width, (int)height, NULL);
    const bool done = canvas && paint(canvas, art, request, area) == WEFT_OK;
    const ExitCode code = done ? EXIT_DONE : complain(EXIT_FAILED, "%s", weft_error());
    weft_canvas_destroy(canvas);
    return code;
}

static ExitCode parse_scale(const char *text, double *scale) {
    char *end = NULL;
    *scale = strtod(text, &end);
    if (*end == '\0' && *scale >= 0.001 && *scale <= 64) return EXIT_DONE;
    return complain(EXIT_USAGE, "--scale takes a number from 0.001 to 64, not \"%s\"", text);
}

static bool is_same_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_ino != 0 && a.st_ino == b.st_ino &&
           a.st_dev == b.st_dev;
}

static ExitCode parse(int argc, char **argv, Request *request) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"scale", required_argument, NULL, 's'},
                                            {"time", required_argument, NULL, 't'},
                                            {0}};
    for (int option; (option = getopt_long(argc, argv, ":o:", options, NULL)) != -1;) {
        ExitCode code = EXIT_DONE;
        switch (option) {
        case 'o': request->output = optarg; break;
        case 's': code = parse_scale(optarg, &request->scale); break;
        case 't': code = parse_number("--time", optarg, 0, INT_MAX, &request->milliseconds); break;
        default: code = refuse_option(option, argv);
        }
        if (code != EXIT_DONE) return code;
    }
    if (optind != argc - 1 || !request->output) {
        return complain(EXIT_USAGE, "give one file and -o OUT.png; see `weft render --help`");
    }
    request->input = argv[optind];
    if (!is_same_file(request->input, request->output)) return EXIT_DONE;
    return complain(EXIT_USAGE, "%s: the output would replace the input", request->output);
}

static ExitCode run(int argc, char **argv) {
    Request request = {.scale = 1};
    ExitCode code = parse(argc, argv, &request);
    if (code != EXIT_DONE) return code;
    Art art;
    code = open_art(request.input, &art);
    if (code == EXIT_DONE) code = render(&art, &request);
    close_art(&art);
    return code;
}

const Command command_render = {
    .name = "render",
    .summary = "draw an image, sheet, map, font or palette into a PNG file",
    .help = "Usage: weft render FILE -o OUT.png [OPTION]...\n\n"
            "Draws an image, the frames of an Aseprite or TexturePacker sheet with their\n"
            "names, a whole Tiled map, a specimen of a BMFont, or the colours of a palette.\n"
            "A map has the size and the transparent ground of Tiled's own export.\n\n"
            "  -o, --output FILE  the PNG file to write\n"
            "  --scale FACTOR     enlarge or shrink the picture, from 0.001 to 64\n"
            "  --time MS          show a map's animated tiles at this time\n",
    .run = run,
};
