#include "bench/share.h"

#include "bench/recordings/replay.h"
#include "src/recording/summary.h"

#include <stdlib.h>

/* A blitter's functions get no user pointer. Only one thread draws while this is set. */
static struct {
    const WeftBlitter *plugin;
    WeftPixels elsewhere; /* as large as any target */
    WeftColor clear;
} diversion;

static WeftBlit diverted(const WeftBlit *blit) {
    WeftBlit copy = *blit;
    copy.target.data = diversion.elsewhere.data;
    copy.target.pitch = diversion.elsewhere.pitch;
    return copy;
}

static bool draw_elsewhere(const WeftBlit *blit, const void *encoded) {
    const WeftBlit copy = diverted(blit);
    return diversion.plugin->draw(&copy, encoded);
}

static bool fill_elsewhere(const WeftBlit *blit) {
    const WeftBlit copy = diverted(blit);
    return blit->color != diversion.clear && diversion.plugin->fill(&copy);
}

/* Frame 0, or the last of a recording, without the draws that the plug-in accepts. */
static WeftStatus draw_rest(const Scene *scene, const WeftBlitter *plugin, WeftPixels *picture) {
    WeftBlitter diverter = *plugin;
    if (plugin->draw) diverter.draw = draw_elsewhere;
    if (plugin->fill) diverter.fill = fill_elsewhere;
    diversion.plugin = plugin;
    Summary summary = {.last_clear = scene->clear, .largest_target = {scene->width, scene->height}};
    if (scene->recording) summary = recording_summary(scene->recording);
    diversion.clear = summary.last_clear;
    diversion.elsewhere = bench_picture_create(summary.largest_target.x, summary.largest_target.y);
    const WeftStatus status =
        (scene->recording ? bench_replay_picture : bench_weft_picture)(scene, &diverter, picture);
    free(diversion.elsewhere.data);
    return status;
}

static double share_of_pixels(const WeftPixels *whole, const WeftPixels *rest, WeftColor clear) {
    size_t own = 0;
    size_t drawn = 0;
    for (int y = 0; y < whole->height; y++) {
        const uint32_t *with = bench_picture_row(whole, y);
        const uint32_t *without = bench_picture_row(rest, y);
        for (int x = 0; x < whole->width; x++) {
            own += with[x] != without[x];
            drawn += with[x] != without[x] || with[x] != clear;
        }
    }
    return own > 0 ? (double)own / (double)drawn : 0;
}

/* The cache's own count includes the copy of the pixels that it keeps for declined draws. */
static void add_encodings(const Scene *scene, const WeftBlitter *plugin, Share *share) {
    for (const Art *art = scene->art; art < scene->art + scene->art_count; art++) {
        Art copy = bench_art_create(art->width, art->height);
        const WeftPixels pixels = bench_art_pixels(&copy, WEFT_FORMAT_ARGB8888);
        bench_art_export(art, ART_PREMULTIPLIED, pixels.data, pixels.pitch);
        const size_t size = plugin->encode(&pixels, NULL);
        share->encoded_bytes += size;
        if (size > 0) share->rgba_bytes += (size_t)pixels.pitch * (size_t)pixels.height;
        bench_art_free(&copy);
    }
}

WeftStatus bench_find_share(const Scene *scene, const WeftBlitter *plugin, const WeftPixels *whole,
                            Share *share) {
    *share = (Share){0};
    WeftPixels rest;
    const WeftStatus status = draw_rest(scene, plugin, &rest);
    if (status == WEFT_OK) share->pixels = share_of_pixels(whole, &rest, diversion.clear);
    if (scene->art && plugin->encode && plugin->draw) add_encodings(scene, plugin, share);
    free(rest.data);
    return status;
}
