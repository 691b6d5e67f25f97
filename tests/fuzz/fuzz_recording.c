/* Recordings. Few changes get past a file's checksum, so an input that lacks the signature is taken
 * for the records themselves. */
#include "src/recording/player.h"
#include "src/recording/summary.h"
#include "tests/fuzz/files.h"

#include <math.h>

static Recording *read_recording(const uint8_t *data, size_t size) {
    const WeftBytes file = {(uint8_t *)data, size};
    if (recording_has_signature(file)) return recording_from_file(file);
    uint8_t *records = weft_allocate(size + 1, 1);
    return records ? recording_from_records((WeftBytes){memcpy(records, data, size), size}) : NULL;
}

static WeftStatus play_twice(const Recording *recording, const WeftPixels *screen) {
    const WeftCanvasOptions options = {.threads = 1, .track_damage = true};
    Player *player = player_create_on_pixels(recording, screen, options);
    WeftStatus status = player ? WEFT_OK : weft_error_status();
    const int frames = recording->inventory.frame_count;
    for (int i = 0; i < 2 * frames && status == WEFT_OK; i++) {
        if (i == frames) status = player_rewind(player);
        if (status == WEFT_OK) status = player_draw_frame(player);
    }
    player_destroy(player);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    Recording *recording = read_recording(data, size);
    if (!recording) {
        require_reason();
        return 0;
    }
    require(isfinite(recording_summary(recording).most[COUNT_OVERDRAW]));
    const ScreenRecord *screen = &recording->inventory.screen;
    WeftPixels pixels = {NULL, screen->width, screen->height, .pitch = screen->width * 4};
    pixels.data = weft_allocate((size_t)pixels.height, (size_t)pixels.pitch);
    if (pixels.data && play_twice(recording, &pixels) != WEFT_OK) require_reason();
    weft_free(pixels.data);
    recording_destroy(recording);
    return 0;
}
