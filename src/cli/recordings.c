#include "src/cli/recordings.h"

#include "src/recording/player.h"
#include "src/recording/summary.h"

#include <stdio.h>

static void print_contents(const Inventory *inventory) {
    double pixels = 0;
    for (uint32_t i = 0; i < inventory->image_count; i++) {
        pixels += (double)inventory->images[i].size.width * inventory->images[i].size.height;
    }
    uint32_t targets = 0;
    for (uint32_t i = 0; i < inventory->texture_count; i++) {
        targets += (inventory->textures[i].record.flags & TEXTURE_TARGET) != 0;
    }
    printf("recording, %dx%d, %d frame%s\n", inventory->screen.width, inventory->screen.height,
           inventory->frame_count, inventory->frame_count == 1 ? "" : "s");
    printf("  textures: %u, of which targets: %u\n", inventory->texture_count, targets);
    printf("  different images: %u, with %.0f pixels\n", inventory->image_count, pixels);
}

void print_recording(const Recording *recording) {
    static const char *const names[COUNT_KINDS] = {
        [COUNT_COPIES] = "copies",
        [COUNT_SCALED] = "  scaled",
        [COUNT_BILINEAR] = "    bilinearly",
        [COUNT_TINTED] = "  tinted",
        [COUNT_CROPPED] = "  cropped",
        [COUNT_FLIPPED] = "  flipped",
        [COUNT_TURNED] = "  turned",
        [COUNT_FILLS] = "fills",
        [COUNT_TRIANGLES] = "triangles",
        [COUNT_CLEARS] = "clears",
        [COUNT_OTHER_BLENDS] = "special blends",
        [COUNT_TARGET_CHANGES] = "target changes",
        [COUNT_NEW_TEXTURES] = "new textures",
        [COUNT_UPLOADS] = "uploads",
        [COUNT_UPLOADED_PIXELS] = "  their pixels",
        [COUNT_READS] = "reads",
        [COUNT_OVERDRAW] = "overdraw",
    };
    print_contents(&recording->inventory);
    const Summary summary = recording_summary(recording);
    printf("  %-16s %10s %10s\n", "in a frame", "mean", "most");
    for (Count kind = 0; kind < COUNT_KINDS; kind++) {
        const double mean = summary.mean[kind];
        const bool ratio = kind == COUNT_OVERDRAW;
        const bool small = mean > 0 && mean < 10 && mean != summary.most[kind];
        printf("  %-16s %10.*f %10.*f\n", names[kind], ratio || small ? 2 : 0, mean, ratio ? 2 : 0,
               summary.most[kind]);
    }
}

WeftSprite *recorded_frame(const Recording *recording, int frame, WeftSpriteCache *cache) {
    const ScreenRecord *screen = &recording->inventory.screen;
    const int last = recording->inventory.frame_count;
    if (frame > last) {
        weft_fail(WEFT_ERROR_ARGUMENT, "there is no frame %d: the last is %d", frame, last);
        return NULL;
    }
    WeftPixels pixels = {NULL, screen->width, screen->height, screen->width * 4,
                         .format = WEFT_FORMAT_XRGB8888};
    pixels.data = weft_allocate((size_t)pixels.height, (size_t)pixels.pitch);
    const WeftCanvasOptions options = {.track_damage = true};
    const bool drawn = pixels.data && recording_draw(recording, frame > 0 ? frame : last, &pixels,
                                                     options) == WEFT_OK;
    WeftSprite *sprite = drawn ? weft_sprite_from_pixels(cache, &pixels) : NULL;
    weft_free(pixels.data);
    return sprite;
}
