/* `weft render`: a file's picture as a PNG. */
#include "src/cli/asset.h"
#include "src/cli/files.h"
#include "src/cli/recordings.h"

#include <weft/weft.h>

#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Request {
    const char *input, *output;
    double scale;
    int milliseconds;
    int frame; /* from 1; 0 if none is chosen */
    bool all_frames;
    AssetChoice choice;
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
static WeftArea lay_out_sheet(WeftCanvas *canvas, const Asset *asset) {
    const WeftTextStyle style = weft_text_style(asset->font);
    double covered = 0;
    for (int i = 0; i < weft_sheet_count(asset->sheet); i++) {
        const WeftPoint size = make_card(weft_sheet_frame(asset->sheet, i), &style).size;
        covered += (double)size.x * size.y;
    }
    const float width = (float)sqrt(covered * 2);
    WeftArea page = {0};
    WeftVector at = {GAP, GAP};
    for (int i = 0; i < weft_sheet_count(asset->sheet); i++) {
        const WeftFrame *frame = weft_sheet_frame(asset->sheet, i);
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

static WeftArea lay_out_maps(WeftCanvas *canvas, const Asset *asset, int milliseconds) {
    const WeftMapStyle style = {.seconds = milliseconds / 1000.0, .ignore_parallax = true};
    if (asset->map) {
        if (canvas) weft_draw_map(canvas, asset->map, &style);
        return weft_area_from_rect(weft_map_info(asset->map)->bounds);
    }
    if (canvas) weft_draw_world(canvas, asset->world, &style);
    return weft_area_from_rect(weft_world_info(asset->world)->bounds);
}

/* Returns the picture's area, and draws it unless `canvas` is NULL. */
static WeftArea lay_out(WeftCanvas *canvas, const Asset *asset, const Request *request) {
    switch (asset->kind) {
    case ASSET_PALETTE: return lay_out_palette(canvas, &asset->palette);
    case ASSET_SHEET: return lay_out_sheet(canvas, asset);
    case ASSET_MAP:
    case ASSET_WORLD: return lay_out_maps(canvas, asset, request->milliseconds);
    case ASSET_BITMAP_FONT:
    case ASSET_OUTLINE_FONT: return lay_out_specimen(canvas, asset->font);
    case ASSET_RECORDING:
    case ASSET_IMAGE: break;
    }
    if (canvas) weft_draw_sprite(canvas, asset->sprite, 0, 0);
    return (WeftArea){0, 0, (float)weft_sprite_width(asset->sprite),
                      (float)weft_sprite_height(asset->sprite)};
}

static WeftStatus paint(WeftCanvas *canvas, const Asset *asset, const Request *request,
                        WeftArea area) {
    weft_begin(canvas);
    if (asset->font) weft_clear(canvas, page_color);
    weft_scale(canvas, (float)request->scale, (float)request->scale);
    weft_translate(canvas, -area.x, -area.y);
    lay_out(canvas, asset, request);
    return weft_end(canvas);
}

static WeftStatus save(const Asset *asset, const Request *request, WeftArea area, WeftPoint size) {
    const WeftPixels pixels = {.data = weft_allocate((size_t)size.y, (size_t)size.x * 4),
                               .width = size.x,
                               .height = size.y,
                               .pitch = size.x * 4,
                               .format = WEFT_FORMAT_ARGB8888};
    WeftCanvas *canvas = pixels.data ? weft_canvas_create(&pixels, NULL) : NULL;
    WeftStatus status = canvas ? paint(canvas, asset, request, area) : weft_error_status();
    weft_canvas_destroy(canvas);
    if (status == WEFT_OK) status = output_save_png(&pixels, request->output);
    weft_free(pixels.data);
    return status;
}

/* One frame of a sheet is drawn as an image is. */
static WeftStatus choose_frame(Asset *asset, int frame) {
    const int count = asset->sheet ? weft_sheet_count(asset->sheet) : 1;
    if (frame > count) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "it has no frame %d, only %d", frame, count);
    }
    if (!asset->sheet) return WEFT_OK;
    asset->kind = ASSET_IMAGE;
    asset->sprite = weft_sheet_sprite(asset->sheet, frame - 1);
    return weft_sprite_set_anchor(asset->sprite, (WeftPoint){0});
}

static WeftStatus check_choice(Asset *asset, const Request *request) {
    if (request->choice.layer && !asset->aseprite) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "--layer is for an .aseprite file");
    }
    if (request->choice.level && !asset->map) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "--level is for an LDtk project or a Tiled world");
    }
    return request->frame > 0 && !asset->recording ? choose_frame(asset, request->frame) : WEFT_OK;
}

static ExitCode render(Asset *asset, const Request *request) {
    if (check_choice(asset, request) != WEFT_OK) {
        return complain(EXIT_USAGE, "%s: %s", input_name(request->input), weft_error());
    }
    if (asset->recording) {
        asset->sprite = recorded_frame(asset->recording, request->frame, asset->cache);
        if (!asset->sprite) {
            return complain(EXIT_FAILED, "%s: %s", input_name(request->input), weft_error());
        }
    }
    if (asset->kind == ASSET_SHEET) {
        asset->font = weft_font_builtin(asset->cache);
        if (!asset->font) return complain(EXIT_FAILED, "%s", weft_error());
    }
    const WeftArea area = lay_out(NULL, asset, request);
    const double width = fmax(round(area.width * request->scale), 1);
    const double height = fmax(round(area.height * request->scale), 1);
    if (fmax(width, height) > WEFT_MAX_SIDE) {
        return complain(EXIT_FAILED,
                        "%s: the picture would be %.0fx%.0f, over the limit of %d pixels a side; "
                        "give a smaller --scale",
                        input_name(request->input), width, height, WEFT_MAX_SIDE);
    }
    const WeftStatus status = save(asset, request, area, (WeftPoint){(int)width, (int)height});
    return status == WEFT_OK ? EXIT_DONE : complain(EXIT_FAILED, "%s", weft_error());
}

static ExitCode parse_scale(const char *text, double *scale) {
    char *end = NULL;
    *scale = strtod(text, &end);
    if (*end == '\0' && *scale >= 0.001 && *scale <= 64) return EXIT_DONE;
    return complain(EXIT_USAGE, "--scale takes a number from 0.001 to 64, not \"%s\"", text);
}

static ExitCode parse(int argc, char **argv, Request *request) {
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'}, {"scale", required_argument, NULL, 's'},
        {"time", required_argument, NULL, 't'},   {"frame", required_argument, NULL, 'f'},
        {"all-frames", no_argument, NULL, 'a'},   {"layer", required_argument, NULL, 'y'},
        {"level", required_argument, NULL, 'v'},  {0}};
    for (int option; (option = getopt_long(argc, argv, ":o:", options, NULL)) != -1;) {
        ExitCode code = EXIT_DONE;
        switch (option) {
        case 'o': request->output = optarg; break;
        case 's': code = parse_scale(optarg, &request->scale); break;
        case 't': code = parse_number("--time", optarg, 0, INT_MAX, &request->milliseconds); break;
        case 'f': code = parse_number("--frame", optarg, 1, INT_MAX, &request->frame); break;
        case 'a': request->all_frames = true; break;
        case 'y': request->choice.layer = optarg; break;
        case 'v': request->choice.level = optarg; break;
        default: code = refuse_option(option, argv);
        }
        if (code != EXIT_DONE) return code;
    }
    if (optind != argc - 1 || !request->output) {
        return complain(EXIT_USAGE, "give one file and -o OUT.png; see `weft render --help`");
    }
    request->input = argv[optind];
    request->choice.still = request->frame == 0 && !request->all_frames;
    return EXIT_DONE;
}

static ExitCode run(int argc, char **argv) {
    Request request = {.scale = 1};
    ExitCode code = parse(argc, argv, &request);
    if (code != EXIT_DONE) return code;
    Asset asset;
    code = asset_open(request.input, request.choice, &asset);
    if (code == EXIT_DONE && output_check_png(request.output) != WEFT_OK) {
        code = complain(EXIT_USAGE, "%s", weft_error());
    }
    if (code == EXIT_DONE) code = render(&asset, &request);
    asset_close(&asset);
    return code;
}

const Command command_render = {
    .name = "render",
    .summary = "draw an image, sheet, map, font, palette or recording as a PNG",
    .help = "Usage: weft render FILE -o OUT.png [OPTION]...\n\n"
            "Draws an image, the frames of a sheet with their names, a whole map or world, a\n"
            "specimen of a font, the colours of a palette, or a frame of a recording from\n"
            "`weft record`. `weft info --help` lists the formats.\n"
            "A map has the size and the transparent ground of Tiled's own export.\n"
            "A FILE of - is standard input. A file that was read is never written over.\n\n"
            "  -o, --output FILE  the PNG file to write, or - for standard output\n"
            "  --scale FACTOR     enlarge or shrink the picture, from 0.001 to 64\n"
            "  --time MS          show a map's animated tiles at this time\n"
            "  --frame N          draw only this frame of a sheet, GIF or recording, from 1;\n"
            "                     by default a GIF's first, and a recording's last\n"
            "  --all-frames       draw the frames of a GIF as those of a sheet\n"
            "  --layer NAME       draw only this layer or group of an .aseprite file\n"
            "  --level NAME       draw only this level of an LDtk project or a Tiled world\n",
    .run = run,
};
