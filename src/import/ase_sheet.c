/* What is made of an .aseprite file: a sheet, or one image. */
#include "src/import/ase.h"
#include "src/import/image_search.h"
#include "src/import/sheet_formats.h"

#include <stdio.h>
#include <string.h>

WeftAseprite *weft_aseprite_load(const char *path, const WeftImportOptions *options) {
    if (!path) {
        weft_fail_missing(__func__, "path");
        return NULL;
    }
    Load load;
    weft_load_begin(&load, path, options);
    File *source = weft_load_first_file(&load);
    WeftAseprite *file = source ? weft_ase_parse(source->bytes, path) : NULL;
    if (file) {
        file->owns_bytes = true;
        source->bytes = (WeftBytes){0};
    } else {
        weft_load_keep_error(&load, path);
    }
    weft_load_end(&load);
    return file;
}

const WeftAsepriteInfo *weft_aseprite_info(const WeftAseprite *file) {
    return file ? &file->info : NULL;
}

WeftAsepriteLayer *weft_aseprite_layer(const WeftAseprite *file, int index) {
    if (file && index >= 0 && index < file->info.layer_count) return &file->layers[index].about;
    if (file) {
        weft_fail_lookup("the file has no layer %d", index);
    } else {
        weft_fail_missing(__func__, "file");
    }
    return NULL;
}

/* Whether the first `length` bytes of `path` are the layer's name, after any of its groups'. */
static bool is_named(const WeftAsepriteLayer *layer, const char *path, size_t length) {
    const size_t own = strlen(layer->name);
    if (own > length || strncmp(path + length - own, layer->name, own) != 0) return false;
    if (own == length) return true;
    const size_t rest = length - own - 1;
    return layer->group && path[rest] == '/' && is_named(layer->group, path, rest);
}

/* -1, with the error set, if there is none. */
static int find_layer(const WeftAseprite *file, const char *name) {
    for (int i = 0; i < file->info.layer_count; i++) {
        if (is_named(&file->layers[i].about, name, strlen(name))) return i;
    }
    weft_fail_lookup("%s has no layer \"%s\"", file->path, name);
    return -1;
}

WeftAsepriteLayer *weft_aseprite_find_layer(const WeftAseprite *file, const char *name) {
    if (!file || !name) {
        weft_fail_missing(__func__, file ? "name" : "file");
        return NULL;
    }
    const int index = find_layer(file, name);
    return index >= 0 ? &file->layers[index].about : NULL;
}

typedef struct SheetMaker {
    const WeftAseprite *file;
    SheetTarget target;
} SheetMaker;

/* The names are an export's defaults: "hero 0.aseprite", or "hero.aseprite" for the only frame. */
static WeftStatus add_frame(void *user, int index, WeftImage *image) {
    const SheetMaker *maker = user;
    const char *base = weft_base_name(maker->file->path);
    const char *dot = strrchr(base, '.');
    if (!dot) dot = base + strlen(base);
    char name[512];
    (void)snprintf(name, sizeof name, "%.*s %d%s", (int)(dot - base), base, index, dot);
    const WeftFrame frame = {.sprite = weft_sprite_from_image(maker->target.cache, image),
                             .duration = maker->file->frames[index].duration,
                             .name = maker->file->info.frame_count > 1 ? name : base};
    return weft_sheet_give_frame(maker->target.sheet, &frame);
}

static WeftStatus add_tag(WeftSheet *sheet, const AseTag *tag) {
    WeftAnimation animation = tag->animation;
    if (animation.count <= 0) {
        return weft_sheet_omit_animation(sheet, animation.name,
                                         "the file does not have its frames");
    }
    animation.frames = weft_sheet_frame(sheet, tag->first);
    return weft_sheet_add_animation(sheet, &animation);
}

static WeftStatus fill_sheet(const WeftAseprite *file, int layer, SheetTarget target) {
    SheetMaker maker = {file, target};
    WeftStatus status = weft_ase_draw_frames(file, layer, file->info.frame_count,
                                             (AseFrameSink){add_frame, &maker});
    const AseTag *tags = file->tags.items;
    for (int i = 0; i < file->tags.count && status == WEFT_OK; i++) {
        status = add_tag(target.sheet, &tags[i]);
    }
    const WeftSlice *slices = file->slices.items;
    for (int i = 0; i < file->slices.count && status == WEFT_OK; i++) {
        status = weft_sheet_add_slice(target.sheet, &slices[i]);
    }
    return status == WEFT_ERROR_ARGUMENT ? weft_fail(WEFT_ERROR_DATA, "%s", weft_error()) : status;
}

WeftSheet *weft_aseprite_sheet(WeftSpriteCache *cache, const WeftAseprite *file,
                               const char *layer) {
    if (!cache || !file) {
        weft_fail_missing(__func__, cache ? "file" : "cache");
        return NULL;
    }
    const int chosen = layer ? find_layer(file, layer) : ASE_ALL_LAYERS;
    if (layer && chosen < 0) return NULL;
    WeftSheet *sheet = weft_sheet_create();
    if (sheet && fill_sheet(file, chosen, (SheetTarget){cache, sheet}) == WEFT_OK) return sheet;
    weft_fail(weft_error_status(), "%s: %s", file->path, weft_error());
    weft_sheet_destroy(sheet);
    return NULL;
}

void weft_sheet_read_ase(const File *source, SheetTarget target) {
    WeftAseprite *file = weft_ase_parse(source->bytes, source->path);
    if (!file || fill_sheet(file, ASE_ALL_LAYERS, target) != WEFT_OK) {
        weft_load_keep_error(source->load, source->path);
    }
    weft_aseprite_destroy(file);
}

static WeftStatus keep_image(void *user, int index, WeftImage *image) {
    (void)index;
    if (!image->rgba) {
        const size_t count = (size_t)image->width * (size_t)image->height;
        image->rgba = weft_allocate(count, 4);
        if (!image->rgba) return WEFT_ERROR_MEMORY;
        for (size_t i = 0; i < count; i++) {
            weft_store_rgba(image->rgba + 4 * i, image->palette.colors[image->indices[i]]);
        }
    }
    WeftImage *kept = user;
    *kept = *image;
    *image = (WeftImage){0};
    return WEFT_OK;
}

WeftStatus weft_ase_decode_image(WeftBytes bytes, WeftImage *image) {
    WeftAseprite *file = weft_ase_parse(bytes, "");
    if (!file) return weft_error_status();
    const WeftStatus status =
        weft_ase_draw_frames(file, ASE_ALL_LAYERS, 1, (AseFrameSink){keep_image, image});
    weft_aseprite_destroy(file);
    return status;
}
