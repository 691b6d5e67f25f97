#include "src/cli/asset.h"

#include "src/base/error.h"
#include "src/cli/files.h"
#include "src/import/ase.h"
#include "src/text/truetype.h"

#include <string.h>

/* The file on the command line. It is read once, since it may be a pipe. */
typedef struct MainFile {
    const char *name;
    WeftBytes bytes;
    AssetChoice choice;
} MainFile;

static WeftStatus read_for_importer(void *user, const char *path, size_t limit, WeftBytes *bytes) {
    const MainFile *file = user;
    if (strcmp(path, file->name) != 0) {
        const WeftStatus status = input_note(path);
        return status == WEFT_OK ? weft_read_file(path, limit, bytes) : status;
    }
    *bytes = (WeftBytes){weft_reallocate(NULL, file->bytes.size, 1), file->bytes.size};
    if (!bytes->data) return WEFT_ERROR_MEMORY;
    memcpy(bytes->data, file->bytes.data, bytes->size);
    return WEFT_OK;
}

static WeftStatus load_image(const MainFile *file, Asset *asset) {
    asset->kind = ASSET_IMAGE;
    WeftImage image;
    if (weft_image_from_memory(file->bytes.data, file->bytes.size, &image) == WEFT_OK) {
        asset->palette = image.palette;
        asset->sprite = weft_sprite_from_image(asset->cache, &image);
        weft_image_free(&image);
    }
    return asset->sprite ? WEFT_OK : weft_fail_in(file->name);
}

static WeftStatus load_palette(const MainFile *file, Asset *asset) {
    asset->kind = ASSET_PALETTE;
    const WeftStatus status =
        weft_palette_from_memory(file->bytes.data, file->bytes.size, &asset->palette);
    return status == WEFT_OK ? WEFT_OK : weft_fail_in(file->name);
}

static WeftStatus load_outline_font(const MainFile *file, Asset *asset) {
    asset->kind = ASSET_OUTLINE_FONT;
    asset->font =
        weft_font_from_bytes(asset->cache, file->bytes.data, file->bytes.size, 0, file->name);
    return asset->font ? WEFT_OK : weft_error_status();
}

static WeftStatus load_recording(const MainFile *file, Asset *asset) {
    asset->kind = ASSET_RECORDING;
    asset->recording = recording_from_file(file->bytes);
    return asset->recording ? WEFT_OK : weft_fail_in(file->name);
}

static WeftStatus load_sheet(const MainFile *file, const WeftImportOptions *options, Asset *asset) {
    asset->kind = ASSET_SHEET;
    if (weft_ase_has_signature(file->bytes)) {
        asset->aseprite = weft_aseprite_load(file->name, options);
        if (!asset->aseprite) return weft_error_status();
        asset->sheet = weft_aseprite_sheet(asset->cache, asset->aseprite, file->choice.layer);
    } else {
        asset->sheet = weft_sheet_load(asset->cache, file->name, options);
    }
    return asset->sheet ? WEFT_OK : weft_error_status();
}

static WeftStatus load_gif(const MainFile *file, const WeftImportOptions *options, Asset *asset) {
    const WeftStatus status = load_sheet(file, options, asset);
    if (status != WEFT_OK || weft_sheet_count(asset->sheet) > 1) return status;
    weft_sheet_destroy(asset->sheet);
    asset->sheet = NULL;
    return load_image(file, asset);
}

static WeftStatus load_maps(const MainFile *file, const WeftImportOptions *options, Asset *asset) {
    asset->kind = ASSET_MAP;
    if (file->choice.level) {
        asset->map = weft_world_load_level(asset->cache, file->name, file->choice.level, options);
        return asset->map ? WEFT_OK : weft_error_status();
    }
    asset->world = weft_world_load(asset->cache, file->name, options);
    if (!asset->world) return weft_error_status();
    if (weft_world_info(asset->world)->kind == WEFT_WORLD_ONE_MAP) {
        asset->map = weft_world_level(asset->world, 0)->map;
    } else {
        asset->kind = ASSET_WORLD;
    }
    return WEFT_OK;
}

static WeftStatus load(MainFile *file, Asset *asset) {
    if (recording_has_signature(file->bytes)) return load_recording(file, asset);
    if (weft_is_font_file(file->bytes)) return load_outline_font(file, asset);
    const WeftImportOptions options = {.read = read_for_importer, .user = file};
    WeftFileKind kind = WEFT_FILE_IMAGE;
    const WeftStatus status = weft_import_identify(file->name, &options, &kind);
    if (status != WEFT_OK) return status;
    switch (kind) {
    case WEFT_FILE_IMAGE:
        if (file->choice.still || file->bytes.size < 4 ||
            memcmp(file->bytes.data, "GIF8", 4) != 0) {
            return load_image(file, asset);
        }
        return load_gif(file, &options, asset);
    case WEFT_FILE_PALETTE: return load_palette(file, asset);
    case WEFT_FILE_SHEET: return load_sheet(file, &options, asset);
    case WEFT_FILE_MAP: return load_maps(file, &options, asset);
    case WEFT_FILE_BMFONT:
        asset->kind = ASSET_BITMAP_FONT;
        asset->font = weft_bmfont_load(asset->cache, file->name, &options);
        break;
    }
    return asset->font ? WEFT_OK : weft_error_status();
}

ExitCode asset_open(const char *path, AssetChoice choice, Asset *asset) {
    /* With no budget nothing is evicted, which would spoil the sums of encoded bytes. */
    *asset = (Asset){.cache = weft_cache_create(&(WeftCacheOptions){.budget = SIZE_MAX})};
    MainFile file = {.name = input_name(path), .choice = choice};
    const size_t limit = recording_is_at(path) ? MAX_RECORDING_FILE_BYTES : WEFT_MAX_IMPORT_BYTES;
    const bool loaded = asset->cache && input_read(path, limit, &file.bytes) == WEFT_OK &&
                        load(&file, asset) == WEFT_OK;
    weft_free(file.bytes.data);
    return loaded ? EXIT_DONE : complain(EXIT_FAILED, "%s", weft_error());
}

void asset_close(Asset *asset) {
    recording_destroy(asset->recording);
    weft_sheet_destroy(asset->sheet);
    weft_aseprite_destroy(asset->aseprite);
    if (!asset->world) weft_map_destroy(asset->map);
    weft_world_destroy(asset->world);
    weft_font_destroy(asset->font);
    weft_cache_destroy(asset->cache);
}
