/* A texture or a screen that is older than the recording gets its record when a recorded call first
 * uses it, with the pixels that it has then. So the file holds only what its frames need, and
 * nothing is kept before they start. */
#include "src/dropin/recorder.h"

#include "src/dropin/spooler.h"

#include <string.h>

typedef struct Texture {
    BackendTexture shape;
    BackendTexture *drawn; /* the drawer's */
    uint32_t number;       /* in the recording, if `attempt` is the spooler's */
    uint64_t attempt;
} Texture;

typedef struct Recorder {
    Backend calls;
    Backend *drawer;
    Spooler spooler;
    bool loading; /* no frame has been presented yet, so the textures made count as old */

    WeftRect screen;
    Texture *target; /* NULL for the screen */
    WeftRect clip;
    WeftRect recorded_clip;
} Recorder;

/* Whether a call needs the pixels that it finds. */
typedef enum Use {
    USE_PIXELS,
    REPLACE_PIXELS
} Use;

static Recorder *recorder_of(Backend *backend) {
    return (Recorder *)backend;
}

static Texture *texture_of(BackendTexture *texture) {
    return (Texture *)texture;
}

static BackendTexture *drawn_of(const Texture *texture) {
    return texture ? texture->drawn : NULL;
}

static WeftRect bounds_of(const Recorder *recorder, const Texture *texture) {
    if (!texture) return recorder->screen;
    return (WeftRect){0, 0, texture->shape.width, texture->shape.height};
}

static bool is_same_rect(WeftRect a, WeftRect b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool is_recording(const Recorder *recorder) {
    return spooler_is_recording(&recorder->spooler);
}

static bool has_record(const Recorder *recorder, const Texture *texture) {
    return is_recording(recorder) && texture->attempt == recorder->spooler.attempt;
}

static void add(Recorder *recorder, const Record *record) {
    writer_add(&recorder->spooler.writer, record);
}

/* The image of what a part of a texture, or of the screen, holds now. */
static uint32_t add_image(Recorder *recorder, const Texture *texture, WeftRect part) {
    RecordWriter *writer = &recorder->spooler.writer;
    WeftPixels pixels = {NULL, part.width, part.height, part.width * 4,
                         .format = WEFT_FORMAT_ARGB8888};
    pixels.data = weft_allocate((size_t)pixels.height, (size_t)pixels.pitch);
    if (!pixels.data || weft_backend_read(recorder->drawer, drawn_of(texture),
                                          (WeftPoint){part.x, part.y}, &pixels) != WEFT_OK) {
        writer_fail(writer);
    }
    const uint32_t number =
        writer_add_image(writer, (ImageRecord){part.width, part.height}, pixels.data);
    weft_free(pixels.data);
    return number;
}

static void add_texture(Recorder *recorder, Texture *texture, uint32_t flags, uint32_t image) {
    const BackendTexture *shape = &texture->shape;
    if (shape->opaque) flags |= TEXTURE_OPAQUE;
    if (shape->target) flags |= TEXTURE_TARGET;
    add(recorder,
        &(Record){RECORD_TEXTURE, .texture = {shape->width, shape->height, flags, image}});
    texture->number = recorder->spooler.writer.inventory.texture_count;
    texture->attempt = recorder->spooler.attempt;
}

/* The number of a texture, or for NULL of the screen. It gets its record if it has none. */
static uint32_t introduce(Recorder *recorder, Texture *texture, Use use) {
    if (texture && has_record(recorder, texture)) return texture->number;
    if (!texture && recorder->spooler.writer.inventory.screen.width > 0) return NO_TEXTURE;
    const WeftRect all = bounds_of(recorder, texture);
    const uint32_t image = use == USE_PIXELS ? add_image(recorder, texture, all) : NO_IMAGE;
    if (!texture) {
        add(recorder, &(Record){RECORD_SCREEN, .screen = {all.width, all.height, image}});
        return NO_TEXTURE;
    }
    add_texture(recorder, texture, TEXTURE_OLD, image);
    return texture->number;
}

static void record_target(Recorder *recorder, Use use) {
    const Inventory *inventory = &recorder->spooler.writer.inventory;
    const uint32_t number = introduce(recorder, recorder->target, use);
    if (inventory->target == number && inventory->target_bounds.width > 0) return;
    add(recorder, &(Record){RECORD_TARGET, .number = number});
    recorder->recorded_clip = bounds_of(recorder, recorder->target);
}

/* Records all that a draw needs before it. */
static RecordedBrush record_brush(Recorder *recorder, const Brush *brush) {
    record_target(recorder, USE_PIXELS);
    WeftRect clip = weft_rect_intersect(recorder->clip, bounds_of(recorder, recorder->target));
    if (clip.width == 0) clip = (WeftRect){0};
    if (!is_same_rect(clip, recorder->recorded_clip)) {
        add(recorder, &(Record){RECORD_CLIP, .rect = clip});
        recorder->recorded_clip = clip;
    }
    Texture *texture = texture_of(brush->texture);
    return (RecordedBrush){texture ? introduce(recorder, texture, USE_PIXELS) : NO_TEXTURE,
                           brush->color, brush->blend, brush->filter == WEFT_FILTER_BILINEAR};
}

static Brush drawn_brush(const Brush *brush) {
    Brush drawn = *brush;
    drawn.texture = drawn_of(texture_of(brush->texture));
    return drawn;
}

static BackendTexture *create_texture(Backend *backend, const BackendTexture *shape) {
    Recorder *recorder = recorder_of(backend);
    Texture *texture = weft_allocate(1, sizeof *texture);
    if (!texture) return NULL;
    texture->shape = *shape;
    texture->drawn = recorder->drawer->create_texture(recorder->drawer, shape);
    if (!texture->drawn) {
        weft_free(texture);
        return NULL;
    }
    if (is_recording(recorder) && !recorder->loading) add_texture(recorder, texture, 0, NO_IMAGE);
    return &texture->shape;
}

/* The image is read back from the texture, which has converted it. */
static WeftStatus update_texture(Backend *backend, BackendTexture *shape, WeftPoint at,
                                 const WeftPixels *pixels) {
    Recorder *recorder = recorder_of(backend);
    Texture *texture = texture_of(shape);
    const WeftRect part = {at.x, at.y, pixels->width, pixels->height};
    const bool recorded =
        recorder->loading ? has_record(recorder, texture) : is_recording(recorder);
    if (recorded) {
        const bool whole = is_same_rect(part, bounds_of(recorder, texture));
        introduce(recorder, texture, whole ? REPLACE_PIXELS : USE_PIXELS);
    }
    const WeftStatus status =
        recorder->drawer->update_texture(recorder->drawer, texture->drawn, at, pixels);
    if (recorded) {
        const uint32_t image = add_image(recorder, texture, part);
        add(recorder, &(Record){RECORD_UPLOAD, .upload = {texture->number, at, image}});
    }
    return status;
}

static void destroy_texture(Backend *backend, BackendTexture *shape) {
    Recorder *recorder = recorder_of(backend);
    Texture *texture = texture_of(shape);
    if (has_record(recorder, texture)) {
        add(recorder, &(Record){RECORD_DESTROY, .number = texture->number});
    }
    recorder->drawer->destroy_texture(recorder->drawer, texture->drawn);
    weft_free(texture);
}

static WeftStatus set_target(Backend *backend, BackendTexture *shape) {
    Recorder *recorder = recorder_of(backend);
    Texture *texture = texture_of(shape);
    const WeftStatus status = recorder->drawer->set_target(recorder->drawer, drawn_of(texture));
    if (status == WEFT_OK) recorder->target = texture;
    return status;
}

static void set_clip(Backend *backend, WeftRect clip) {
    Recorder *recorder = recorder_of(backend);
    recorder->clip = clip;
    recorder->drawer->set_clip(recorder->drawer, clip);
}

static void clear(Backend *backend, WeftColor color) {
    Recorder *recorder = recorder_of(backend);
    if (is_recording(recorder)) {
        record_target(recorder, REPLACE_PIXELS);
        add(recorder, &(Record){RECORD_CLEAR, .color = color});
    }
    recorder->drawer->clear(recorder->drawer, color);
}

static void fill(Backend *backend, const Brush *brush, const WeftArea *areas, size_t count) {
    Recorder *recorder = recorder_of(backend);
    if (is_recording(recorder)) {
        const FillRecord record = {record_brush(recorder, brush), (uint32_t)count};
        add(recorder, &(Record){RECORD_FILL, .fill = record, .items = areas});
    }
    recorder->drawer->fill(recorder->drawer, brush, areas, count);
}

static void copy(Backend *backend, const Brush *brush, const Copy *placement) {
    Recorder *recorder = recorder_of(backend);
    if (is_recording(recorder)) {
        CopyRecord record = {record_brush(recorder, brush), placement->source,
                             .area = placement->area};
        if (placement->degrees != 0) {
            record.degrees = placement->degrees;
            record.center = placement->center;
            record.aspect = placement->aspect;
        }
        add(recorder, &(Record){RECORD_COPY, .copy = record});
    }
    const Brush drawn = drawn_brush(brush);
    recorder->drawer->copy(recorder->drawer, &drawn, placement);
}

static void mesh(Backend *backend, const Brush *brush, const Mesh *triangles) {
    Recorder *recorder = recorder_of(backend);
    if (is_recording(recorder)) {
        const MeshRecord record = {record_brush(recorder, brush), (uint32_t)triangles->vertex_count,
                                   (uint32_t)triangles->index_count};
        add(recorder, &(Record){RECORD_MESH, .mesh = record, .items = triangles->vertices,
                                .indices = triangles->indices});
    }
    const Brush drawn = drawn_brush(brush);
    recorder->drawer->mesh(recorder->drawer, &drawn, triangles);
}

static WeftStatus read_target(Backend *backend, WeftPoint at, const WeftPixels *pixels) {
    Recorder *recorder = recorder_of(backend);
    if (is_recording(recorder)) {
        record_target(recorder, USE_PIXELS);
        add(recorder, &(Record){RECORD_READ, .rect = {at.x, at.y, pixels->width, pixels->height}});
    }
    return recorder->drawer->read(recorder->drawer, at, pixels);
}

static void reset_screen(Backend *backend, int width, int height) {
    Recorder *recorder = recorder_of(backend);
    const WeftRect screen = {0, 0, width, height};
    if (!is_same_rect(screen, recorder->screen)) {
        spooler_interrupt(&recorder->spooler, "the window changed its size");
    }
    recorder->screen = screen;
    recorder->drawer->reset_screen(recorder->drawer, width, height);
}

static WeftStatus present(Backend *backend, WeftDamage *changes) {
    Recorder *recorder = recorder_of(backend);
    if (is_recording(recorder)) {
        introduce(recorder, NULL, USE_PIXELS);
        add(recorder, &(Record){.kind = RECORD_PRESENT});
    }
    spooler_end_frame(&recorder->spooler);
    recorder->loading = false;
    return recorder->drawer->present(recorder->drawer, changes);
}

static void destroy(Backend *backend) {
    Recorder *recorder = recorder_of(backend);
    spooler_close(&recorder->spooler);
    recorder->drawer->destroy(recorder->drawer);
    weft_free(recorder);
}

Backend *recorder_wrap(Backend *drawer, bool on_window) {
    Recorder *recorder = drawer ? weft_allocate(1, sizeof *recorder) : NULL;
    if (!recorder || !spooler_open(&recorder->spooler, on_window)) {
        weft_free(recorder);
        return drawer;
    }
    recorder->calls = (Backend){
        create_texture, update_texture, destroy_texture, set_target,   set_clip, clear,  fill,
        copy,           mesh,           read_target,     reset_screen, present,  destroy};
    recorder->drawer = drawer;
    recorder->loading = true;
    return &recorder->calls;
}
