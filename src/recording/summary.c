#include "src/recording/summary.h"

#include <SDL_blendmode.h>
#include <SDL_stdinc.h>
#include <math.h>

typedef struct Counter {
    const Inventory *inventory;
    Summary summary;
    double frame[COUNT_KINDS];
    uint32_t target;
    WeftRect bounds, clip;
} Counter;

static double overlap(double from, double to, int start, int length) {
    return fmax(0, fmin(fmax(from, to), start + length) - fmax(fmin(from, to), start));
}

static double clipped_pixels(WeftArea area, WeftRect clip) {
    if (!isfinite(area.x + area.width + area.y + area.height)) return 0;
    return overlap(area.x, area.x + area.width, clip.x, clip.width) *
           overlap(area.y, area.y + area.height, clip.y, clip.height);
}

static void count_pixels(Counter *counter, double pixels) {
    const ScreenRecord *screen = &counter->inventory->screen;
    counter->frame[COUNT_OVERDRAW] += pixels / screen->width / screen->height;
}

static void count_draws(Counter *counter, Count kind, const RecordedBrush *brush, uint32_t count) {
    counter->frame[kind] += count;
    if (brush->blend > SDL_BLENDMODE_BLEND) counter->frame[COUNT_OTHER_BLENDS] += count;
}

/* A turned copy is clipped as if it were upright. */
static void count_copy(Counter *counter, const CopyRecord *copy) {
    const TextureRecord *texture = &counter->inventory->textures[copy->brush.texture - 1].record;
    const bool scaled = fabsf(copy->area.width) != (float)copy->source.width ||
                        fabsf(copy->area.height) != (float)copy->source.height;
    double *frame = counter->frame;
    frame[COUNT_SCALED] += scaled;
    frame[COUNT_BILINEAR] += scaled && copy->brush.bilinear;
    frame[COUNT_TINTED] += copy->brush.color != WEFT_WHITE;
    frame[COUNT_CROPPED] +=
        copy->source.width < texture->width || copy->source.height < texture->height;
    frame[COUNT_FLIPPED] += copy->area.width < 0 || copy->area.height < 0;
    frame[COUNT_TURNED] += copy->degrees != 0;
    count_draws(counter, COUNT_COPIES, &copy->brush, 1);
    count_pixels(counter, clipped_pixels(copy->area, counter->clip));
}

static void count_fill(Counter *counter, const FillRecord *fill, const WeftArea *areas) {
    count_draws(counter, COUNT_FILLS, &fill->brush, fill->area_count);
    for (uint32_t i = 0; i < fill->area_count; i++) {
        count_pixels(counter, clipped_pixels(areas[i], counter->clip));
    }
}

/* The clip is taken to keep the same share of a triangle as of its bounding box. */
static double triangle_pixels(WeftVertex a, WeftVertex b, WeftVertex c, WeftRect clip) {
    const float left = fminf(a.x, fminf(b.x, c.x));
    const float top = fminf(a.y, fminf(b.y, c.y));
    const WeftArea box = {left, top, fmaxf(a.x, fmaxf(b.x, c.x)) - left,
                          fmaxf(a.y, fmaxf(b.y, c.y)) - top};
    const double area = fabsf((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    const double inside = clipped_pixels(box, clip);
    return inside > 0 && isfinite(area) ? area * inside / box.width / box.height : 0;
}

static void count_mesh(Counter *counter, const Record *record) {
    const WeftVertex *vertices = record->items;
    const uint32_t *end = record->indices + record->mesh.index_count;
    count_draws(counter, COUNT_TRIANGLES, &record->mesh.brush, record->mesh.index_count / 3);
    for (const uint32_t *index = record->indices; index < end; index += 3) {
        count_pixels(counter, triangle_pixels(vertices[index[0]], vertices[index[1]],
                                              vertices[index[2]], counter->clip));
    }
}

static void count_target(Counter *counter, uint32_t number) {
    const Inventory *inventory = counter->inventory;
    counter->frame[COUNT_TARGET_CHANGES] += number != counter->target;
    counter->target = number;
    WeftRect bounds = {0, 0, inventory->screen.width, inventory->screen.height};
    if (number != NO_TEXTURE) {
        bounds.width = inventory->textures[number - 1].record.width;
        bounds.height = inventory->textures[number - 1].record.height;
    }
    counter->clip = counter->bounds = bounds;
    WeftPoint *largest = &counter->summary.largest_target;
    *largest = (WeftPoint){SDL_max(largest->x, bounds.width), SDL_max(largest->y, bounds.height)};
}

static void count_clear(Counter *counter, WeftColor color) {
    counter->frame[COUNT_CLEARS]++;
    count_pixels(counter, (double)counter->bounds.width * counter->bounds.height);
    if (counter->target == NO_TEXTURE) counter->summary.last_clear = color | WEFT_BLACK;
}

static void count_upload(Counter *counter, uint32_t image) {
    const ImageRecord size = counter->inventory->images[image - 1].size;
    counter->frame[COUNT_UPLOADS]++;
    counter->frame[COUNT_UPLOADED_PIXELS] += (double)size.width * size.height;
}

static void count_texture(Counter *counter, const TextureRecord *texture) {
    if (texture->flags & TEXTURE_OLD) return;
    counter->frame[COUNT_NEW_TEXTURES]++;
    if (texture->image != NO_IMAGE) count_upload(counter, texture->image);
}

static void end_frame(Counter *counter) {
    for (Count kind = 0; kind < COUNT_KINDS; kind++) {
        counter->summary.mean[kind] += counter->frame[kind];
        counter->summary.most[kind] = fmax(counter->summary.most[kind], counter->frame[kind]);
        counter->frame[kind] = 0;
    }
}

static void count(Counter *counter, const Record *record) {
    switch (record->kind) {
    case RECORD_TEXTURE: count_texture(counter, &record->texture); break;
    case RECORD_UPLOAD: count_upload(counter, record->upload.image); break;
    case RECORD_TARGET: count_target(counter, record->number); break;
    case RECORD_CLIP: counter->clip = record->rect; break;
    case RECORD_CLEAR: count_clear(counter, record->color); break;
    case RECORD_FILL: count_fill(counter, &record->fill, record->items); break;
    case RECORD_COPY: count_copy(counter, &record->copy); break;
    case RECORD_MESH: count_mesh(counter, record); break;
    case RECORD_READ: counter->frame[COUNT_READS]++; break;
    case RECORD_PRESENT: end_frame(counter); break;
    default: break;
    }
}

Summary recording_summary(const Recording *recording) {
    Counter counter = {.inventory = &recording->inventory, .summary.last_clear = WEFT_BLACK};
    count_target(&counter, NO_TEXTURE);
    RecordCursor cursor = recording_start(recording);
    for (Record record; cursor.next < cursor.end && record_decode(&cursor, &record) == WEFT_OK;) {
        count(&counter, &record);
    }
    for (Count kind = 0; kind < COUNT_KINDS; kind++) {
        counter.summary.mean[kind] /= recording->inventory.frame_count;
    }
    return counter.summary;
}
