#include "src/recording/player.h"

struct Player {
    const Recording *recording;
    Backend *backend;
    RecordCursor cursor;
    BackendTexture **textures; /* by number, from NO_TEXTURE on; NULL where none exists */
    uint32_t defined;          /* the texture records that have been passed */
    uint32_t target;
    WeftRect clip;
    void *read_pixels; /* room for the largest read so far */
    size_t read_size;
};

static WeftStatus upload(Player *player, BackendTexture *texture, WeftPoint at, uint32_t number) {
    const KnownImage *image = &player->recording->inventory.images[number - 1];
    const WeftPixels pixels = {
        (void *)image->pixels, image->size.width, image->size.height, image->size.width * 4,
        .format = texture->opaque ? WEFT_FORMAT_XRGB8888 : WEFT_FORMAT_ARGB8888};
    return player->backend->update_texture(player->backend, texture, at, &pixels);
}

/* Makes the texture unless it exists, and gives it its first pixels. */
static WeftStatus make_texture(Player *player, const TextureRecord *record,
                               BackendTexture **texture) {
    const BackendTexture shape = {record->width, record->height,
                                  .opaque = record->flags & TEXTURE_OPAQUE,
                                  .target = record->flags & TEXTURE_TARGET};
    if (!*texture) *texture = player->backend->create_texture(player->backend, &shape);
    if (!*texture) return weft_error_status();
    if (record->image == NO_IMAGE) return WEFT_OK;
    return upload(player, *texture, (WeftPoint){0}, record->image);
}

static void set_clip(Player *player, WeftRect clip) {
    player->clip = clip;
    player->backend->set_clip(player->backend, clip);
}

static WeftStatus set_target(Player *player, uint32_t number) {
    Backend *backend = player->backend;
    BackendTexture *texture = player->textures[number];
    if (backend->set_target(backend, texture) != WEFT_OK) return weft_error_status();
    player->target = number;
    const ScreenRecord *screen = &player->recording->inventory.screen;
    set_clip(player, texture ? (WeftRect){0, 0, texture->width, texture->height}
                             : (WeftRect){0, 0, screen->width, screen->height});
    return WEFT_OK;
}

static void destroy_texture(Player *player, uint32_t number) {
    if (!player->textures[number]) return;
    if (player->target == number) set_target(player, NO_TEXTURE);
    player->backend->destroy_texture(player->backend, player->textures[number]);
    player->textures[number] = NULL;
}

static WeftStatus define_texture(Player *player, const TextureRecord *record) {
    BackendTexture **texture = &player->textures[++player->defined];
    return record->flags & TEXTURE_OLD ? WEFT_OK : make_texture(player, record, texture);
}

static WeftStatus read_target(Player *player, WeftRect rect) {
    const size_t size = (size_t)rect.width * (size_t)rect.height * 4;
    if (size > player->read_size) {
        void *larger = weft_reallocate(player->read_pixels, size, 1);
        if (!larger) return WEFT_ERROR_MEMORY;
        player->read_pixels = larger;
        player->read_size = size;
    }
    const WeftPixels pixels = {player->read_pixels, rect.width, rect.height, rect.width * 4,
                               .format = WEFT_FORMAT_ARGB8888};
    return player->backend->read(player->backend, (WeftPoint){rect.x, rect.y}, &pixels);
}

static void draw(const Player *player, const Record *record, const RecordedBrush *recorded) {
    Backend *backend = player->backend;
    const Brush brush = {player->textures[recorded->texture], recorded->color,
                         (SDL_BlendMode)recorded->blend,
                         recorded->bilinear ? WEFT_FILTER_BILINEAR : WEFT_FILTER_POINT};
    if (record->kind == RECORD_COPY) {
        const CopyRecord *copy = &record->copy;
        backend->copy(backend, &brush,
                      &(Copy){copy->source, copy->area, copy->degrees, copy->center, copy->aspect});
    } else if (record->kind == RECORD_FILL) {
        backend->fill(backend, &brush, record->items, record->fill.area_count);
    } else {
        backend->mesh(backend, &brush,
                      &(Mesh){record->items, record->mesh.vertex_count, record->indices,
                              record->mesh.index_count});
    }
}

static WeftStatus present(Backend *backend) {
    WeftDamage changes;
    return backend->present(backend, &changes);
}

static WeftStatus play(Player *player, const Record *record) {
    Backend *backend = player->backend;
    switch (record->kind) {
    case RECORD_IMAGE:
    case RECORD_SCREEN: break;
    case RECORD_TEXTURE: return define_texture(player, &record->texture);
    case RECORD_UPLOAD:
        return upload(player, player->textures[record->upload.texture], record->upload.at,
                      record->upload.image);
    case RECORD_DESTROY: destroy_texture(player, record->number); break;
    case RECORD_TARGET: return set_target(player, record->number);
    case RECORD_CLIP: set_clip(player, record->rect); break;
    case RECORD_CLEAR: backend->clear(backend, record->color); break;
    case RECORD_FILL: draw(player, record, &record->fill.brush); break;
    case RECORD_COPY: draw(player, record, &record->copy.brush); break;
    case RECORD_MESH: draw(player, record, &record->mesh.brush); break;
    case RECORD_READ: return read_target(player, record->rect);
    case RECORD_PRESENT: return present(backend);
    }
    return WEFT_OK;
}

WeftStatus player_draw_frame(Player *player) {
    Record record;
    WeftStatus status = WEFT_OK;
    do {
        status = record_decode(&player->cursor, &record);
        if (status == WEFT_OK) status = play(player, &record);
    } while (status == WEFT_OK && record.kind != RECORD_PRESENT);
    return status;
}

WeftStatus player_read_screen(Player *player, const WeftPixels *pixels) {
    Backend *backend = player->backend;
    const uint32_t target = player->target;
    if (target == NO_TEXTURE) return backend->read(backend, (WeftPoint){0}, pixels);
    WeftStatus status = backend->set_target(backend, NULL);
    if (status == WEFT_OK) status = backend->read(backend, (WeftPoint){0}, pixels);
    if (status == WEFT_OK) status = backend->set_target(backend, player->textures[target]);
    backend->set_clip(backend, player->clip);
    return status;
}

static WeftStatus restore_screen(Player *player) {
    Backend *backend = player->backend;
    const ScreenRecord *screen = &player->recording->inventory.screen;
    backend->reset_screen(backend, screen->width, screen->height);
    WeftStatus status = set_target(player, NO_TEXTURE);
    if (status != WEFT_OK) return status;
    backend->clear(backend, WEFT_BLACK);
    if (screen->image == NO_IMAGE) return present(backend);

    const TextureRecord record = {screen->width, screen->height, TEXTURE_OPAQUE, screen->image};
    const WeftRect all = {0, 0, screen->width, screen->height};
    Brush brush = {.color = WEFT_WHITE, .blend = SDL_BLENDMODE_NONE};
    status = make_texture(player, &record, &brush.texture);
    if (status == WEFT_OK) {
        backend->copy(backend, &brush, &(Copy){.source = all, .area = weft_area_from_rect(all)});
        status = present(backend);
    }
    if (brush.texture) backend->destroy_texture(backend, brush.texture);
    return status;
}

static WeftStatus restore_texture(Player *player, uint32_t number) {
    const KnownTexture *known = &player->recording->inventory.textures[number - 1];
    const bool old = known->record.flags & TEXTURE_OLD;
    if (old && !known->changed && player->textures[number]) return WEFT_OK;
    if (!old || known->record.image == NO_IMAGE) destroy_texture(player, number);
    return old ? make_texture(player, &known->record, &player->textures[number]) : WEFT_OK;
}

WeftStatus player_rewind(Player *player) {
    player->cursor = recording_start(player->recording);
    player->defined = 0;
    for (uint32_t number = player->recording->inventory.texture_count; number > 0; number--) {
        if (restore_texture(player, number) != WEFT_OK) return weft_error_status();
    }
    return restore_screen(player);
}

Player *player_create(const Recording *recording, Backend *backend) {
    if (!backend) return NULL;
    Player *player = weft_allocate(1, sizeof *player);
    if (!player) {
        backend->destroy(backend);
        return NULL;
    }
    *player = (Player){.recording = recording, .backend = backend};
    player->textures =
        weft_allocate((size_t)recording->inventory.texture_count + 1, sizeof(BackendTexture *));
    if (player->textures && player_rewind(player) == WEFT_OK) return player;
    player_destroy(player);
    return NULL;
}

static WeftStatus lock_pixels(void *user, WeftPixels *pixels, WeftRect *clip) {
    (void)clip;
    *pixels = *(const WeftPixels *)user;
    return WEFT_OK;
}

Player *player_create_on_pixels(const Recording *recording, const WeftPixels *screen,
                                WeftCanvasOptions options) {
    const WeftHost host = {.lock = lock_pixels, .user = (void *)screen};
    return player_create(recording,
                         weft_backend_create(&(BackendOptions){.screen = host, .canvas = options}));
}

void player_destroy(Player *player) {
    if (!player) return;
    for (uint32_t i = 1; player->textures && i <= player->recording->inventory.texture_count; i++) {
        destroy_texture(player, i);
    }
    player->backend->destroy(player->backend);
    weft_free((void *)player->textures);
    weft_free(player->read_pixels);
    weft_free(player);
}

WeftStatus recording_draw(const Recording *recording, int count, const WeftPixels *screen,
                          WeftCanvasOptions options) {
    Player *player = player_create_on_pixels(recording, screen, options);
    WeftStatus status = player ? WEFT_OK : weft_error_status();
    for (int i = 0; i < count && status == WEFT_OK; i++) status = player_draw_frame(player);
    player_destroy(player);
    return status;
}
