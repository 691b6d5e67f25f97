/* Frozen at 1.0: an Aseprite sheet and its animation. It writes its files into the folder given. */
#include <weft/import.h>
#include <weft/weft.h>

#include <stdio.h>

static const char json[] =
    "{\"frames\": ["
    "{\"filename\": \"a\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}, \"duration\": 100},"
    "{\"filename\": \"b\", \"frame\": {\"x\": 1, \"y\": 0, \"w\": 1, \"h\": 1}, \"duration\": "
    "100}],"
    "\"meta\": {\"image\": \"lamp.png\","
    "\"frameTags\": [{\"name\": \"blink\", \"from\": 0, \"to\": 1, \"direction\": \"forward\"}]}}";

static bool write_sheet(const char *folder, char *path, size_t capacity) {
    uint32_t colors[] = {0xffff0000, 0xff00ff00};
    const WeftPixels atlas = {.data = colors, .width = 2, .height = 1, .pitch = 8};
    (void)snprintf(path, capacity, "%s/lamp.png", folder);
    if (weft_pixels_save_png(&atlas, path) != WEFT_OK) return false;
    (void)snprintf(path, capacity, "%s/lamp.json", folder);
    FILE *file = fopen(path, "w");
    if (!file) return false;
    const bool written = fputs(json, file) >= 0;
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    char path[1024];
    if (argc != 2 || !write_sheet(argv[1], path, sizeof path)) return 1;
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSheet *sheet = weft_sheet_load(cache, path, NULL);
    WeftSprite *later = weft_animation_sprite(weft_sheet_find_animation(sheet, "blink"), 0.15);

    uint32_t color = 0;
    const WeftPixels pixel = {.data = &color, .width = 1, .height = 1, .pitch = 4};
    if (weft_sprite_read(later, &pixel) != WEFT_OK) puts(weft_error());
    weft_sheet_destroy(sheet);
    weft_cache_destroy(cache);
    return color == 0xff00ff00 ? 0 : 1;
}
