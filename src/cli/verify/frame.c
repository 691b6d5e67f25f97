#include "src/cli/verify/frame.h"

#include "src/cli/verify/stage.h"

#include <stdio.h>
#include <string.h>

/* Bytes around the target that catch a stray write. Without them a sanitizer sees reads too. */
#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
#define MARGIN 0
#else
#define MARGIN 256
#endif

typedef struct Format {
    const char *name;
    WeftFormat format;
    WeftLayout layout; /* all of it for a custom format, otherwise only the size */
} Format;

static const Format direct_formats[] = {
    {"XRGB8888", WEFT_FORMAT_XRGB8888, {.bytes = 4}},
    {"ARGB8888", WEFT_FORMAT_ARGB8888, {.bytes = 4}},
};

static const Format other_formats[] = {
    {"RGBA32", WEFT_FORMAT_RGBA32, {.bytes = 4}},
    {"RGB24", WEFT_FORMAT_RGB24, {.bytes = 3}},
    {"BGR24", WEFT_FORMAT_BGR24, {.bytes = 3}},
    {"RGB565", WEFT_FORMAT_RGB565, {.bytes = 2}},
    {"INDEX8", WEFT_FORMAT_INDEX8, {.bytes = 1}},
    {"RGB332", WEFT_FORMAT_CUSTOM, {1, 0xe0, 0x1c, 0x03, 0}},
    {"ARGB4444", WEFT_FORMAT_CUSTOM, {2, 0x0f00, 0x00f0, 0x000f, 0xf000}},
    {"XRGB2101010", WEFT_FORMAT_CUSTOM, {4, 0x3ff00000, 0xffc00, 0x3ff, 0}},
};

/* A size of 0 bytes stands for one bit. */
static const Format panel_formats[] = {
    {"RGB565_SWAPPED", WEFT_FORMAT_RGB565_SWAPPED, {.bytes = 2}},
    {"GREY8", WEFT_FORMAT_GREY8, {.bytes = 1}},
    {"ALPHA8", WEFT_FORMAT_ALPHA8, {.bytes = 1}},
    {"MONO1", WEFT_FORMAT_MONO1, {.bytes = 0}},
    {"MONO1_LOW_FIRST", WEFT_FORMAT_MONO1_LOW_FIRST, {.bytes = 0}},
};

static const Format *roll_format(Dice *dice, FrameTargets targets) {
    if (targets == TARGETS_OF_PANELS) return &DICE_PICK(dice, panel_formats);
    return dice_one_in(dice, 4) ? &DICE_PICK(dice, other_formats)
                                : &DICE_PICK(dice, direct_formats);
}

static void roll_target(RandomFrame *frame, Dice *dice, const Format *format) {
    const int bytes = format->layout.bytes;
    frame->format_name = format->name;
    frame->pixel_bits = bytes ? 8 * bytes : 1;
    frame->first_bit = !bytes && dice_one_in(dice, 2) ? dice_int(dice, 1, 7) : 0;
    WeftPixels *target = &frame->target;
    target->format = (WeftFormat)((int)format->format + frame->first_bit);
    target->layout = format->format == WEFT_FORMAT_CUSTOM ? &format->layout : NULL;

    frame->large = dice_one_in(dice, 12);
    target->width = frame->large ? dice_int(dice, 260, 400) : dice_int(dice, 1, 140);
    target->height = frame->large ? dice_int(dice, 160, 260) : dice_int(dice, 1, 100);

    const bool aligned = !dice_one_in(dice, 4);
    const int unit = aligned && bytes ? bytes : 1;
    const int row = random_frame_row_bytes(frame);
    const int pitch = row + (dice_one_in(dice, 2) ? dice_int(dice, 1, 20) * unit : 0);
    const size_t lead = MARGIN + (size_t)(dice_int(dice, 0, 15) * unit);
    const size_t last_row = (size_t)pitch * (size_t)(target->height - 1);
    const bool bottom_up = dice_one_in(dice, 6);
    target->pitch = bottom_up ? -pitch : pitch;
    frame->origin = lead + (bottom_up ? last_row : 0);
    frame->size = lead + last_row + (size_t)row + MARGIN;
}

WeftPixels random_frame_pixels(const RandomFrame *frame, uint8_t *bytes) {
    WeftPixels pixels = frame->target;
    pixels.data = bytes + frame->origin;
    pixels.palette = pixels.format == WEFT_FORMAT_INDEX8 ? &frame->palette : NULL;
    return pixels;
}

static uint32_t roll_premultiplied(Dice *dice) {
    const WeftColor color = dice_pixel(dice);
    const uint32_t limit = (color >> 24) + 1;
    return (color & WEFT_BLACK) | (color >> 16 & 255) % limit << 16 |
           (color >> 8 & 255) % limit << 8 | (color & 255) % limit;
}

/* Noise, and in the pixels noise that is valid in their format. */
static bool paint_backdrop(RandomFrame *frame, Dice *dice) {
    frame->backdrop = weft_allocate(frame->size, 1);
    if (!frame->backdrop) return false;
    for (size_t i = 0; i < frame->size; i++) frame->backdrop[i] = (uint8_t)dice_bits(dice);
    if (frame->junk_on_top) return true;

    const int width = frame->target.width;
    const size_t count = (size_t)width * (size_t)frame->target.height;
    uint32_t *colors = weft_allocate(count, sizeof *colors);
    if (!colors) return false;
    for (size_t i = 0; i < count; i++) colors[i] = roll_premultiplied(dice);
    const WeftPixels source = {.data = colors,
                               .width = width,
                               .height = frame->target.height,
                               .pitch = width * 4,
                               .format = WEFT_FORMAT_ARGB8888};
    const WeftPixels target = random_frame_pixels(frame, frame->backdrop);
    const WeftStatus status = weft_pixels_convert(&target, &source);
    weft_free(colors);
    return status == WEFT_OK;
}

bool random_frame_roll(RandomFrame *frame, Dice dice, FrameTargets targets, WeftBytes font_file) {
    *frame = (RandomFrame){.font_file = font_file};
    roll_target(frame, &dice, roll_format(&dice, targets));
    dice_palette(&dice, &frame->palette);
    frame->dither = dice_one_in(&dice, 2);
    frame->reads_neighbours = dice_one_in(&dice, 5);
    frame->junk_on_top = frame->target.format == WEFT_FORMAT_XRGB8888 && !frame->reads_neighbours &&
                         dice_one_in(&dice, 3);
    frame->budget = dice_one_in(&dice, 5) ? (size_t)dice_int(&dice, 1, 30000) : 0;
    frame->clip = dice_rect_within(&dice, frame->target.width, frame->target.height);
    frame->host_clips = dice_one_in(&dice, 3);
    frame->steps = dice_int(&dice, 1, MOST_STEPS);
    dice.wild = dice_one_in(&dice, dice.script ? 2 : 8);
    Dice bulk = dice_fork(&dice);
    frame->dice = dice;
    return paint_backdrop(frame, &bulk);
}

static void play_one_of(Stage *stage, const Move *moves, Shot *shot) {
    int total = 0;
    for (const Move *move = moves; move->weight > 0; move++) total += move->weight;
    const Move *move = moves;
    for (int roll = dice_int(&stage->dice, 1, total); roll > move->weight; move++) {
        roll -= move->weight;
    }
    const size_t used = strlen(shot->last_step);
    (void)snprintf(shot->last_step + used, sizeof shot->last_step - used, "%s%s", used ? ", " : "",
                   move->name);
    move->play(stage);
}

static const Move *roll_family(Dice *dice, const RandomFrame *frame) {
    static const Move *const later_families[] = {group_moves, shape_moves, look_moves, path_moves};
    if (frame->later && !dice_one_in(dice, 3)) {
        if (frame->reads_neighbours && dice_one_in(dice, 4)) return look_neighbour_moves;
        return DICE_PICK(dice, later_families);
    }
    if (frame->reads_neighbours && dice_one_in(dice, 4)) return neighbour_moves;
    if (dice_one_in(dice, 4)) return shape_moves;
    return dice_one_in(dice, 6) ? text_moves : sprite_moves;
}

/* A few changes of state and a draw. Now and then the state stays for the steps that follow. */
static void play_step(Stage *stage, const RandomFrame *frame, Shot *shot) {
    static const int changes[] = {0, 0, 0, 1, 1, 1, 2, 2, 3, 5};
    Dice *dice = &stage->dice;
    shot->last_step[0] = '\0';
    weft_save(stage->canvas);
    for (int left = DICE_PICK(dice, changes); left > 0; left--) {
        play_one_of(stage, state_moves, shot);
    }
    for (int i = 0; frame->later && i < 2; i++) {
        if (dice_one_in(dice, 3)) play_one_of(stage, paint_moves, shot);
    }
    play_one_of(stage, roll_family(dice, frame), shot);
    if (!dice_one_in(dice, 16)) weft_restore(stage->canvas);
}

/* Fills that are quick to draw, yet count as enough work for the canvas to wake its threads. */
static void add_work(Stage *stage) {
    const WeftArea all = {0, 0, (float)stage->target.width, (float)stage->target.height};
    for (int work = 0; work < 1 << 19; work += stage->target.width * stage->target.height) {
        weft_fill_rect(stage->canvas, all, 0xff406080);
    }
}

static bool host_clips(const RandomFrame *frame, Take take) {
    return take.clipped && (frame->host_clips || take.indexed);
}

static WeftStatus lock_clipped(void *user, WeftPixels *pixels, WeftRect *clip) {
    const Stage *stage = user;
    *pixels = stage->target;
    *clip = stage->host_clip;
    return WEFT_OK;
}

static void play_frame(Stage *stage, const RandomFrame *frame, Take take, Shot *shot) {
    const WeftRect clip = frame->clip;
    if (take.clipped && !host_clips(frame, take)) {
        weft_clip(stage->canvas, weft_area_from_rect(clip));
    }
    const WeftColor ground = dice_color(&stage->dice);
    if (dice_one_in(&stage->dice, 4) || take.indexed) weft_clear(stage->canvas, ground);
    if (frame->large) add_work(stage);
    for (; stage->step < frame->steps; stage->step++) play_step(stage, frame, shot);
    shot->status = weft_end(stage->canvas);
    shot->threads = weft_canvas_stats(stage->canvas).threads;
}

bool random_frame_draw(const RandomFrame *frame, Take take, Shot *shot) {
    *shot = (Shot){.bytes = weft_allocate(frame->size, 1)};
    if (!shot->bytes) return false;
    memcpy(shot->bytes, frame->backdrop, frame->size);
    Stage stage = {.dice = frame->dice,
                   .target = random_frame_pixels(frame, shot->bytes),
                   .host_clip = frame->clip,
                   .options = {.plugin = take.blitter,
                               .threads = take.threads,
                               .palette = &frame->palette,
                               .dither = frame->dither},
                   .cache = weft_cache_create(&(WeftCacheOptions){.budget = frame->budget}),
                   .font_file = frame->font_file};
    const WeftHost host = {.lock = lock_clipped, .user = &stage};
    stage.canvas = host_clips(frame, take) ? weft_canvas_create_hosted(&host, &stage.options)
                                           : weft_canvas_create(&stage.target, &stage.options);
    const bool begun = stage.cache && stage.canvas && weft_begin(stage.canvas) == WEFT_OK;
    if (begun) play_frame(&stage, frame, take, shot);
    weft_canvas_destroy(stage.canvas);
    for (int i = 0; i < STAGE_FONTS; i++) weft_font_destroy(stage.fonts[i]);
    stage_free_sprites(&stage);
    return begun;
}
