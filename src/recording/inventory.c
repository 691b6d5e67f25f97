#include "src/recording/inventory.h"

#include "src/base/memory.h"
#include "src/dropin/backend/blend_modes.h"

static WeftStatus require(bool holds, const char *otherwise) {
    return holds ? WEFT_OK : weft_fail(WEFT_ERROR_DATA, "%s", otherwise);
}

static WeftStatus fail_limit(int limit, const char *what) {
    return weft_fail(WEFT_ERROR_LIMIT, "over the limit of %d %s", limit, what);
}

static WeftStatus check_size(int32_t width, int32_t height) {
    if (width > 0 && height > 0 && width <= WEFT_MAX_SIDE && height <= WEFT_MAX_SIDE) {
        return WEFT_OK;
    }
    return weft_fail(width > 0 && height > 0 ? WEFT_ERROR_LIMIT : WEFT_ERROR_DATA,
                     "a size of %dx%d, where each side must be from 1 to %d", width, height,
                     WEFT_MAX_SIDE);
}

/* The rectangle may be empty. */
static bool fits(WeftRect rect, int width, int height) {
    return rect.x >= 0 && rect.y >= 0 && rect.width >= 0 && rect.height >= 0 &&
           rect.width <= width - rect.x && rect.height <= height - rect.y;
}

static bool is_part(WeftRect rect, int width, int height) {
    return rect.width > 0 && rect.height > 0 && fits(rect, width, height);
}

static const ImageRecord *find_image(const Inventory *inventory, uint32_t number) {
    if (number != NO_IMAGE && number <= inventory->image_count) {
        return &inventory->images[number - 1].size;
    }
    weft_fail(WEFT_ERROR_DATA, "there is no image %u", number);
    return NULL;
}

static KnownTexture *find_texture(const Inventory *inventory, uint32_t number) {
    if (number != NO_TEXTURE && number <= inventory->texture_count &&
        !inventory->textures[number - 1].destroyed) {
        return &inventory->textures[number - 1];
    }
    weft_fail(WEFT_ERROR_DATA, "there is no texture %u", number);
    return NULL;
}

static WeftStatus add_image(Inventory *inventory, const Record *record) {
    if (check_size(record->image.width, record->image.height) != WEFT_OK) {
        return weft_error_status();
    }
    if (inventory->image_count == MAX_RECORDED_IMAGES) {
        return fail_limit(MAX_RECORDED_IMAGES, "images");
    }
    KnownImage *images = weft_reserve(inventory->images, &inventory->image_capacity,
                                      inventory->image_count + 1, sizeof *images);
    if (!images) return WEFT_ERROR_MEMORY;
    inventory->images = images;
    images[inventory->image_count++] = (KnownImage){record->image, record->items};
    return WEFT_OK;
}

static int64_t counted_pixels(const TextureRecord *texture) {
    const int64_t pixels = (int64_t)texture->width * texture->height;
    return pixels > LEAST_COUNTED_PIXELS ? pixels : LEAST_COUNTED_PIXELS;
}

/* For the screen too. */
static WeftStatus admit_pixels(Inventory *inventory, const TextureRecord *texture) {
    if (check_size(texture->width, texture->height) != WEFT_OK) return weft_error_status();
    *(texture->flags & TEXTURE_OLD ? &inventory->old_pixels : &inventory->new_pixels) +=
        counted_pixels(texture);
    if (inventory->new_pixels > inventory->most_new_pixels) {
        inventory->most_new_pixels = inventory->new_pixels;
    }
    if (inventory->old_pixels + inventory->most_new_pixels > MAX_RECORDED_PIXELS) {
        return fail_limit(MAX_RECORDED_PIXELS, "pixels in textures");
    }
    if (texture->image == NO_IMAGE) return WEFT_OK;
    const ImageRecord *image = find_image(inventory, texture->image);
    if (!image) return WEFT_ERROR_DATA;
    return require(image->width == texture->width && image->height == texture->height,
                   "an image has another size than its texture or screen");
}

static WeftStatus add_screen(Inventory *inventory, const ScreenRecord *screen) {
    if (inventory->screen.width > 0) return weft_fail(WEFT_ERROR_DATA, "there is a second screen");
    inventory->screen = *screen;
    return admit_pixels(
        inventory, &(TextureRecord){screen->width, screen->height, TEXTURE_OLD, screen->image});
}

static WeftStatus add_texture(Inventory *inventory, const TextureRecord *texture) {
    if (texture->flags > (TEXTURE_OPAQUE | TEXTURE_TARGET | TEXTURE_OLD)) {
        return weft_fail(WEFT_ERROR_DATA, "a texture has unknown flags");
    }
    if (admit_pixels(inventory, texture) != WEFT_OK) return weft_error_status();
    if (inventory->texture_count == MAX_RECORDED_TEXTURES) {
        return fail_limit(MAX_RECORDED_TEXTURES, "textures");
    }
    KnownTexture *textures = weft_reserve(inventory->textures, &inventory->texture_capacity,
                                          inventory->texture_count + 1, sizeof *textures);
    if (!textures) return WEFT_ERROR_MEMORY;
    inventory->textures = textures;
    textures[inventory->texture_count++] = (KnownTexture){.record = *texture};
    return WEFT_OK;
}

static WeftStatus add_upload(Inventory *inventory, const UploadRecord *upload) {
    KnownTexture *texture = find_texture(inventory, upload->texture);
    const ImageRecord *image = texture ? find_image(inventory, upload->image) : NULL;
    if (!image) return WEFT_ERROR_DATA;
    texture->changed = true;
    const WeftRect rect = {upload->at.x, upload->at.y, image->width, image->height};
    return require(fits(rect, texture->record.width, texture->record.height),
                   "an upload leaves its texture");
}

static WeftStatus add_destroy(Inventory *inventory, uint32_t number) {
    KnownTexture *texture = find_texture(inventory, number);
    if (!texture) return WEFT_ERROR_DATA;
    texture->destroyed = true;
    if (!(texture->record.flags & TEXTURE_OLD)) {
        inventory->new_pixels -= counted_pixels(&texture->record);
    }
    if (inventory->target == number) inventory->target_bounds = (WeftRect){0};
    return WEFT_OK;
}

static WeftStatus require_screen(const Inventory *inventory) {
    return require(inventory->screen.width > 0, "the screen is used before its record");
}

static WeftStatus add_target(Inventory *inventory, uint32_t number) {
    inventory->target = number;
    inventory->target_bounds = (WeftRect){0, 0, inventory->screen.width, inventory->screen.height};
    if (number == NO_TEXTURE) return require_screen(inventory);
    KnownTexture *texture = find_texture(inventory, number);
    if (!texture) return WEFT_ERROR_DATA;
    texture->changed = true;
    inventory->target_bounds = (WeftRect){0, 0, texture->record.width, texture->record.height};
    return require(texture->record.flags & TEXTURE_TARGET, "a target lacks the flag for it");
}

static WeftStatus check_brush(const Inventory *inventory, const RecordedBrush *brush) {
    BlendEquations equations;
    if (!weft_blend_mode_equations((SDL_BlendMode)brush->blend, &equations)) {
        return weft_fail(WEFT_ERROR_DATA, "there is no blend mode 0x%x", brush->blend);
    }
    if (brush->texture != NO_TEXTURE && !find_texture(inventory, brush->texture)) {
        return WEFT_ERROR_DATA;
    }
    return require(brush->bilinear <= 1, "a draw has an unknown filter");
}

static WeftStatus check_fill(const Inventory *inventory, const Record *record) {
    const WeftArea *areas = record->items;
    for (uint32_t i = 0; i < record->fill.area_count; i++) {
        if (areas[i].width < 0 || areas[i].height < 0) {
            return weft_fail(WEFT_ERROR_DATA, "a fill has a negative side");
        }
    }
    if (check_brush(inventory, &record->fill.brush) != WEFT_OK) return WEFT_ERROR_DATA;
    return require(record->fill.brush.texture == NO_TEXTURE, "a fill has a texture");
}

static WeftStatus check_copy(const Inventory *inventory, const CopyRecord *copy) {
    const KnownTexture *texture = find_texture(inventory, copy->brush.texture);
    if (!texture || check_brush(inventory, &copy->brush) != WEFT_OK) return WEFT_ERROR_DATA;
    return require(is_part(copy->source, texture->record.width, texture->record.height),
                   "a copy's source is no part of its texture");
}

static WeftStatus check_mesh(const Inventory *inventory, const Record *record) {
    const MeshRecord *mesh = &record->mesh;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        if (record->indices[i] >= mesh->vertex_count) {
            return weft_fail(WEFT_ERROR_DATA, "a mesh has no vertex %u", record->indices[i]);
        }
    }
    if (check_brush(inventory, &mesh->brush) != WEFT_OK) return WEFT_ERROR_DATA;
    if (mesh->brush.color != WEFT_WHITE) return weft_fail(WEFT_ERROR_DATA, "a mesh has a tint");
    return require(mesh->index_count > 0 && mesh->index_count % 3 == 0,
                   "a mesh's indices make no whole triangles");
}

/* For the records that act on the target. */
static WeftStatus check_draw(const Inventory *inventory, const Record *record) {
    const WeftRect bounds = inventory->target_bounds;
    if (bounds.width == 0) return weft_fail(WEFT_ERROR_DATA, "there is no target");
    switch (record->kind) {
    case RECORD_CLIP:
        return require(fits(record->rect, bounds.width, bounds.height), "a clip leaves its target");
    case RECORD_READ:
        return require(is_part(record->rect, bounds.width, bounds.height),
                       "a read is no part of its target");
    case RECORD_FILL: return check_fill(inventory, record);
    case RECORD_COPY: return check_copy(inventory, &record->copy);
    case RECORD_MESH: return check_mesh(inventory, record);
    default: return WEFT_OK;
    }
}

static WeftStatus add_present(Inventory *inventory) {
    if (inventory->frame_count == MAX_RECORDED_FRAMES) {
        return fail_limit(MAX_RECORDED_FRAMES, "frames");
    }
    inventory->frame_count++;
    return require_screen(inventory);
}

WeftStatus inventory_add(Inventory *inventory, const Record *record) {
    inventory->bytes += record_size(record);
    if (inventory->bytes > MAX_RECORDED_BYTES) {
        return fail_limit(MAX_RECORDED_BYTES, "bytes before compression");
    }
    switch (record->kind) {
    case RECORD_IMAGE: return add_image(inventory, record);
    case RECORD_SCREEN: return add_screen(inventory, &record->screen);
    case RECORD_TEXTURE: return add_texture(inventory, &record->texture);
    case RECORD_UPLOAD: return add_upload(inventory, &record->upload);
    case RECORD_DESTROY: return add_destroy(inventory, record->number);
    case RECORD_TARGET: return add_target(inventory, record->number);
    case RECORD_PRESENT: return add_present(inventory);
    default: return check_draw(inventory, record);
    }
}

void inventory_free(Inventory *inventory) {
    weft_free(inventory->images);
    weft_free(inventory->textures);
    *inventory = (Inventory){0};
}
