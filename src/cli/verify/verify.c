#include "src/cli/verify/verify.h"

#include "src/cli/verify/frame.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *const INDEXED = "palette-remap";

void verifier_add_builtins(Verifier *verifier) {
    for (int i = 0; weft_blitter_at(i) && verifier->blitter_count < MOST_VERIFIED_BLITTERS; i++) {
        const WeftBlitter *blitter = weft_blitter_at(i);
        if (!weft_blitter_supported(blitter)) continue;
        verifier->blitters[verifier->blitter_count++] = blitter;
    }
}

/* Adds to the description of a failure, and returns false. */
WEFT_PRINTF(2, 3) static bool report(Verifier *verifier, const char *format, ...) {
    const size_t used = strlen(verifier->failure);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(verifier->failure + used, sizeof verifier->failure - used, format, arguments);
    va_end(arguments);
    return false;
}

/* Of the first byte that holds the pixel. */
static size_t offset_of(const RandomFrame *frame, int x, int y) {
    const int across = (frame->first_bit + x * frame->pixel_bits) / 8;
    return frame->origin + (size_t)((ptrdiff_t)y * frame->target.pitch + across);
}

/* Which bit of its byte a 1-bit pixel is. */
static int bit_of(const RandomFrame *frame, int x) {
    const int place = (frame->first_bit + x) % 8;
    return frame->target.format >= WEFT_FORMAT_MONO1_LOW_FIRST ? place : 7 - place;
}

static uint32_t read_pixel(const RandomFrame *frame, const uint8_t *bytes, int x, int y) {
    const uint8_t *pixel = bytes + offset_of(frame, x, y);
    if (frame->pixel_bits == 1) return (uint32_t)*pixel >> bit_of(frame, x) & 1;
    uint32_t value = 0;
    for (int i = frame->pixel_bits / 8 - 1; i >= 0; i--) value = value << 8 | pixel[i];
    return value;
}

static void copy_rect(const RandomFrame *frame, uint8_t *to, const uint8_t *from, WeftRect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const size_t row = offset_of(frame, rect.x, y);
        memcpy(to + row, from + row, (size_t)rect.width * (size_t)(frame->pixel_bits / 8));
        for (int x = rect.x; frame->pixel_bits == 1 && x < rect.x + rect.width; x++) {
            const size_t at = offset_of(frame, x, y);
            to[at] ^= (uint8_t)((to[at] ^ from[at]) & 1 << bit_of(frame, x));
        }
    }
}

/* The ignored byte may be either kept or set to 255 where nothing shows. */
static void forget_junk(const RandomFrame *frame, uint8_t *bytes, WeftRect rect) {
    for (int y = rect.y; frame->junk_on_top && y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            uint8_t *top = &bytes[offset_of(frame, x, y) + 3];
            if (*top == frame->backdrop[top - bytes]) *top = 255;
        }
    }
}

static WeftRect drawn_rect(const RandomFrame *frame, Take take) {
    return take.clipped ? frame->clip : (WeftRect){0, 0, frame->target.width, frame->target.height};
}

static bool shoot(const RandomFrame *frame, Take take, Shot *shot) {
    if (!random_frame_draw(frame, take, shot)) return false;
    forget_junk(frame, shot->bytes, drawn_rect(frame, take));
    return true;
}

/* A take's picture, beside the backdrop with the model's pixels wherever the take may draw. */
typedef struct Comparison {
    Shot shot;
    uint8_t *expected;
    bool differs;
} Comparison;

static bool compare(const RandomFrame *frame, Take take, const Shot *model, Comparison *result) {
    *result = (Comparison){.expected = weft_allocate(frame->size, 1)};
    if (!result->expected || !shoot(frame, take, &result->shot)) return false;
    memcpy(result->expected, frame->backdrop, frame->size);
    copy_rect(frame, result->expected, model->bytes, drawn_rect(frame, take));
    result->differs = memcmp(result->expected, result->shot.bytes, frame->size) != 0;
    return true;
}

static void free_comparison(const Comparison *comparison) {
    weft_free(comparison->shot.bytes);
    weft_free(comparison->expected);
}

static void report_pixel(Verifier *verifier, const RandomFrame *frame, const Comparison *wrong) {
    const int digits = (frame->pixel_bits + 3) / 4;
    for (int y = 0; y < frame->target.height; y++) {
        for (int x = 0; x < frame->target.width; x++) {
            const uint32_t actual = read_pixel(frame, wrong->shot.bytes, x, y);
            const uint32_t expected = read_pixel(frame, wrong->expected, x, y);
            if (actual == expected) continue;
            report(verifier,
                   "pixel (%d, %d) is %0*" PRIx32 ", not %0*" PRIx32 "; it began as %0*" PRIx32, x,
                   y, digits, actual, digits, expected, digits,
                   read_pixel(frame, frame->backdrop, x, y));
            return;
        }
    }
    report(verifier, "a byte outside the target was written");
}

static void save_picture(Verifier *verifier, const WeftPixels *pixels, const char *name) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s.png", verifier->save_folder, name);
    if (weft_pixels_save_png(pixels, path) != WEFT_OK) report(verifier, "\n  %s", weft_error());
}

static void report_take(Verifier *verifier, const RandomFrame *frame, Take take) {
    report(verifier, "%s on %d thread%s, %dx%d %s", take.blitter->name, take.threads,
           take.threads == 1 ? "" : "s", frame->target.width, frame->target.height,
           frame->format_name);
    if (!take.clipped) return;
    report(verifier, ", clipped to %dx%d at (%d, %d)", frame->clip.width, frame->clip.height,
           frame->clip.x, frame->clip.y);
}

static void report_difference(Verifier *verifier, const RandomFrame *frame,
                              const Comparison *wrong) {
    report(verifier, "\n  after step %d (%s):\n  ", frame->steps, wrong->shot.last_step);
    report_pixel(verifier, frame, wrong);
    if (!verifier->save_folder) return;
    const WeftPixels expected = random_frame_pixels(frame, wrong->expected);
    const WeftPixels actual = random_frame_pixels(frame, wrong->shot.bytes);
    save_picture(verifier, &expected, "expected");
    save_picture(verifier, &actual, "actual");
}

/* Reports the shortest start of the frame that goes wrong; false if none does this time. */
static bool report_first_step(Verifier *verifier, RandomFrame frame, Take reference, Take take) {
    const int steps = frame.steps;
    bool found = false;
    for (frame.steps = 0; frame.steps < steps && !found; frame.steps++) {
        Shot model = {0};
        Comparison comparison = {0};
        found = shoot(&frame, reference, &model) && compare(&frame, take, &model, &comparison) &&
                comparison.differs;
        if (found) report_difference(verifier, &frame, &comparison);
        free_comparison(&comparison);
        weft_free(model.bytes);
    }
    return found;
}

static bool check_take(Verifier *verifier, const RandomFrame *frame, Take reference,
                       const Shot *model, Take take) {
    Comparison comparison;
    const bool drawn = compare(frame, take, model, &comparison);
    const bool refused = !drawn || (comparison.shot.status != WEFT_OK && !frame->dice.wild);
    const bool right = !refused && !comparison.differs;
    verifier->pictures++;
    verifier->threaded_pictures += comparison.shot.threads > 1;
    if (!right) report_take(verifier, frame, take);
    if (refused) {
        report(verifier, "\n  %s", weft_error());
    } else if (!right && !report_first_step(verifier, *frame, reference, take)) {
        report_difference(verifier, frame, &comparison);
    }
    free_comparison(&comparison);
    return right;
}

static bool check_blitter(Verifier *verifier, const RandomFrame *frame, Take reference,
                          const Shot *model, const WeftBlitter *blitter) {
    static const int thread_counts[] = {2, 3, 7};
    const int threads = thread_counts[frame->target.height % COUNT_OF(thread_counts)];
    const bool indexed = reference.indexed;
    const Take alone = {blitter, 1, false, indexed};
    const Take shared = {blitter, threads, false, indexed};
    const Take clipped = {blitter, threads, true, indexed};
    return (blitter == reference.blitter || check_take(verifier, frame, reference, model, alone)) &&
           (!frame->large || check_take(verifier, frame, reference, model, shared)) &&
           (frame->reads_neighbours || check_take(verifier, frame, reference, model, clipped));
}

/* FNV-1a. */
static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 0x100000001b3U;
    return hash;
}

static uint64_t hash_picture(const RandomFrame *frame, const Shot *shot) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (int y = 0; y < frame->target.height; y++) {
        hash = hash_bytes(hash, shot->bytes + offset_of(frame, 0, y),
                          (size_t)random_frame_row_bytes(frame));
    }
    return hash;
}

/* Checks the blitters that draw indices, or all the others. */
static bool check_family(Verifier *verifier, const RandomFrame *frame, bool indexed) {
    const Take reference = {.blitter = weft_blitter_find(indexed ? INDEXED : "simple"),
                            .threads = 1,
                            .indexed = indexed};
    Shot model = {0};
    bool right = true;
    for (int i = 0; i < verifier->blitter_count && right; i++) {
        const WeftBlitter *blitter = verifier->blitters[i];
        if ((blitter == weft_blitter_find(INDEXED)) != indexed) continue;
        if (!model.bytes && !shoot(frame, reference, &model)) {
            right = report(verifier, "%s", weft_error());
        } else {
            right = check_blitter(verifier, frame, reference, &model, blitter);
        }
    }
    if (right && model.bytes && !indexed) {
        *(frame->later ? &verifier->later_hash : &verifier->hash) = hash_picture(frame, &model);
    }
    weft_free(model.bytes);
    return right;
}

static bool check_frame(Verifier *verifier, const RandomFrame *frame) {
    return check_family(verifier, frame, false) && check_family(verifier, frame, true);
}

static bool roll(Verifier *verifier, RandomFrame *frame, Dice dice, FrameTargets targets) {
    return random_frame_roll(frame, dice, targets, verifier->font_file) ||
           report(verifier, "%s", weft_error());
}

/* Half of the frames are drawn again with the calls that came after 1.0, and a quarter with those
 * calls on a small panel's format. */
bool verify_frame(Verifier *verifier, Dice dice) {
    verifier->failure[0] = '\0';
    verifier->later_hash = 0;
    RandomFrame frame;
    bool right = roll(verifier, &frame, dice, TARGETS_OF_1_0) && check_frame(verifier, &frame);
    const int turn = frame.steps % 4;
    if (right && turn == 1) {
        weft_free(frame.backdrop);
        right = roll(verifier, &frame, dice, TARGETS_OF_PANELS);
    }
    frame.later = turn != 3;
    if (right && frame.later) right = check_frame(verifier, &frame);
    weft_free(frame.backdrop);
    return right;
}
