/* Editors' own files, from examples/gallery/files. */
#include "examples/gallery/gallery.h"

#include <weft/import.h>

#define FILES "examples/gallery/files/"

/* Destroys the sheet, whose recorded draws still show. */
static void draw_frames(WeftCanvas *canvas, WeftSheet *sheet, int first, float left) {
    if (!sheet) weft_canvas_keep_error(canvas);
    weft_save(canvas);
    weft_scale(canvas, 1.5F, 1.5F);
    for (int i = first; i < weft_sheet_count(sheet); i++) {
        WeftSprite *sprite = weft_sheet_sprite(sheet, i);
        weft_draw_sprite(canvas, sprite, left, (float)-weft_sprite_height(sprite) / 2);
        left += (float)weft_sprite_width(sprite) + 2;
    }
    weft_restore(canvas);
    weft_sheet_destroy(sheet);
}

static void draw_aseprite(Gallery *gallery) {
    WeftAseprite *slime = weft_aseprite_load(FILES "slime.aseprite", NULL);
    if (!slime) weft_canvas_keep_error(gallery->canvas);
    next_cell(gallery, ".aseprite");
    draw_frames(gallery->canvas, weft_aseprite_sheet(gallery->cache, slime, NULL), 0, -52);
    next_cell(gallery, "one of its groups");
    draw_frames(gallery->canvas, weft_aseprite_sheet(gallery->cache, slime, "Slime"), 0, -52);
    weft_aseprite_destroy(slime);
}

static void draw_atlas(Gallery *gallery) {
    WeftSheet *sheet = weft_sheet_load(gallery->cache, FILES "panel.atlas", NULL);
    const WeftSlice *slice = sheet ? weft_sheet_find_slice(sheet, "frame", 0) : NULL;
    if (slice) {
        const WeftNineSlice panel = {.sprite = weft_sheet_find_sprite(sheet, "frame"),
                                     .source = slice->borders};
        weft_draw_nine_slice(gallery->canvas, &panel, (WeftArea){-44, -18, 88, 36});
    }
    draw_frames(gallery->canvas, sheet, 1, -20);
}

/* An entity is drawn only if it is made visible. */
static void draw_world(Gallery *gallery, const char *path) {
    WeftWorld *world = weft_world_load(gallery->cache, path, NULL);
    if (!world) {
        weft_canvas_keep_error(gallery->canvas);
        return;
    }
    const WeftWorldInfo *info = weft_world_info(world);
    for (int i = 0; i < info->level_count; i++) {
        WeftMapObject *gem = weft_map_find_object(weft_world_level(world, i)->map, "Gem");
        if (gem) gem->visible = true;
    }
    weft_translate(gallery->canvas, (float)-info->bounds.width / 2,
                   (float)-info->bounds.height / 2);
    weft_draw_world(gallery->canvas, world, NULL);
    weft_world_destroy(world);
}

void draw_imports(Gallery *gallery) {
    draw_aseprite(gallery);
    next_cell(gallery, "LDtk project");
    draw_world(gallery, FILES "island.ldtk");
    next_cell(gallery, "Tiled .world");
    draw_world(gallery, FILES "coast.world");
    next_cell(gallery, "animated GIF");
    draw_frames(gallery->canvas, weft_sheet_load(gallery->cache, FILES "torch.gif", NULL), 0, -36);
    next_cell(gallery, "libGDX .atlas");
    draw_atlas(gallery);
}
