#include "src/cli/art.h"

static bool load_image(const char *path, Art *art) {
    WeftImage image;
    if (weft_image_load(path, &image) != WEFT_OK) return false;
    art->palette = image.palette;
    art->sprite = weft_sprite_from_image(art->cache, &image);
    weft_image_free(&image);
    return art->sprite;
}

static bool load(const char *path, Art *art) {
    switch (art->kind) {
    case WEFT_FILE_IMAGE: return load_image(path, art);
    case WEFT_FILE_PALETTE: return weft_palette_load(path, &art->palette) == WEFT_OK;
    case WEFT_FILE_SHEET: art->sheet = weft_sheet_load(art->cache, path, NULL); break;
    case WEFT_FILE_MAP: art->map = weft_map_load(art->cache, path, NULL); break;
    case WEFT_FILE_BMFONT: art->font = weft_bmfont_load(art->cache, path, NULL); break;
    }
    return art->sheet || art->map || art->font;
}

ExitCode open_art(const char *path, Art *art) {
    /* With no budget nothing is evicted, which would spoil the sums of encoded bytes. */
    *art = (Art){.cache = weft_cache_create(&(WeftCacheOptions){.budget = SIZE_MAX})};
    if (art->cache && weft_import_identify(path, NULL, &art->kind) == WEFT_OK && load(path, art)) {
        return EXIT_DONE;
    }
    return complain(EXIT_FAILED, "%s", weft_error());
}

void close_art(Art *art) {
    weft_sheet_destroy(art->sheet);
    weft_map_destroy(art->map);
    weft_font_destroy(art->font);
    weft_cache_destroy(art->cache);
}
