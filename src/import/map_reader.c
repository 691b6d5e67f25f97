/* The values that every part of a map has. */
#include "src/import/map_reader.h"

#include "src/import/packed.h"

#include <math.h>
#include <string.h>

void *weft_map_take(MapReader *reader, size_t count, size_t size) {
    void *memory = weft_pool_take(&reader->map->pool, count, size);
    if (!memory) weft_load_keep_error(&reader->load, reader->load.path);
    return memory;
}

const char *weft_map_copy(MapReader *reader, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = size > 1 ? weft_map_take(reader, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

WeftSprite *weft_map_own(MapReader *reader, const Node *node, WeftSprite *sprite) {
    if (!weft_node_check(node, sprite != NULL)) return NULL;
    OwnedSprite *owned = weft_map_take(reader, 1, sizeof *owned);
    if (!owned) {
        weft_sprite_destroy(sprite);
        return NULL;
    }
    *owned = (OwnedSprite){sprite, reader->map->sprites};
    reader->map->sprites = owned;
    return sprite;
}

Known *weft_map_recall(MapReader *reader, const Node *name, KnownKind kind, WeftColor key) {
    const char *path = weft_file_resolve(name->file, weft_node_text(name, ""));
    if (!weft_map_ok(reader)) return NULL;
    uint32_t hash = key;
    for (const char *letter = path; *letter; letter++) hash = hash * 31 + (uint8_t)*letter;
    Known **bucket = &reader->known[hash % KNOWN_BUCKETS];
    for (Known *known = *bucket; known; known = known->next) {
        if (known->kind == kind && known->key == key && strcmp(known->path, path) == 0) {
            return known;
        }
    }
    Known *known = weft_load_take(&reader->load, 1, sizeof *known);
    if (!known) return NULL;
    *known = (Known){.path = path, .kind = kind, .key = key, .next = *bucket};
    *bucket = known;
    return known;
}

WeftColor weft_map_color(const Node *node, WeftColor fallback) {
    const char *text = weft_node_text(node, "");
    WeftColor color = fallback;
    if (*text) weft_node_check(node, weft_color_parse(text, &color) == WEFT_OK);
    return color;
}

static float read_length(const Node *node, float fallback) {
    const double length = weft_node_number(node, fallback);
    if (fabs(length) <= WEFT_MAX_MAP_REACH) return (float)length;
    if (node) {
        weft_node_fail(node, WEFT_ERROR_LIMIT, "\"%s\" is over the limit of %d from 0", node->name,
                       WEFT_MAX_MAP_REACH);
    }
    return fallback;
}

WeftVector weft_map_vector(const Node *node, const char *x, const char *y, WeftVector fallback) {
    WeftVector vector;
    vector.x = read_length(weft_node_find(node, x), fallback.x);
    vector.y = read_length(weft_node_find(node, y), fallback.y);
    return vector;
}

const char *weft_map_class(MapReader *reader, const Node *node, const char *fallback) {
    const char *type = weft_member_text(node, "class", weft_member_text(node, "type", ""));
    return *type ? weft_map_copy(reader, type) : fallback;
}

/* Frees the image. */
static WeftSprite *own_keyed(MapReader *reader, const Node *node, WeftImage image, WeftColor key) {
    if (!image.rgba) return NULL;
    if (key != 0) weft_image_apply_key(&image, key);
    WeftSprite *sprite = weft_map_own(reader, node, weft_sprite_from_image(reader->cache, &image));
    weft_image_free(&image);
    return sprite;
}

static WeftSprite *read_embedded_image(MapReader *reader, const Node *data, WeftColor key) {
    const WeftBytes bytes = weft_node_base64(data);
    if (!bytes.data) return NULL;
    WeftImage image;
    weft_node_check(data, weft_image_from_memory(bytes.data, bytes.size, &image) == WEFT_OK);
    weft_free(bytes.data);
    return own_keyed(reader, data, image, key);
}

static WeftSprite *open_image(MapReader *reader, const Node *name, WeftColor key) {
    File *file = weft_file_open(name->file, name->text);
    if (key != 0) return own_keyed(reader, name, weft_file_take_image(file), key);
    return weft_map_own(reader, name, weft_file_take_sprite(file, reader->cache));
}

const Fault *weft_map_keep_fault(MapReader *reader, WeftStatus status, const char *message) {
    const Fault kept = {status, weft_map_copy(reader, message)};
    Fault *fault = weft_map_take(reader, 1, sizeof *fault);
    if (fault) *fault = kept;
    return fault;
}

void weft_map_meet_fault(MapReader *reader, const Fault *fault) {
    if (!fault) return;
    if (reader->hidden_layer) {
        reader->hidden_layer->fault = fault;
    } else {
        weft_fail(fault->status, "%s", fault->message);
        weft_load_keep_error(&reader->load, NULL);
    }
}

static void open_known_image(MapReader *reader, const Node *name, Known *known) {
    known->sprite = open_image(reader, name, known->key);
    const WeftStatus status = reader->load.status;
    if (status != WEFT_ERROR_FILE && status != WEFT_ERROR_DATA) return;
    weft_load_forgive(&reader->load);
    known->fault = weft_map_keep_fault(reader, status, reader->load.message);
    reader->has_faults = true;
}

WeftSprite *weft_map_open_image(MapReader *reader, const Node *name, WeftColor key,
                                const Fault **fault) {
    Known *known = weft_map_recall(reader, name, KNOWN_IMAGE, key);
    if (!known) return NULL;
    if (!known->sprite && !known->fault) open_known_image(reader, name, known);
    *fault = known->fault;
    return known->sprite;
}

WeftSprite *weft_map_read_image(MapReader *reader, const Node *owner, const Fault **fault) {
    const Node *image = weft_node_find(owner, "image");
    const bool xml = weft_node_is_element(image);
    const Node *name = xml ? weft_node_find(image, "source") : image;
    const WeftColor key = weft_map_color(
        xml ? weft_node_find(image, "trans") : weft_node_find(owner, "transparentcolor"), 0);
    if (!*weft_node_text(name, "")) {
        const Node *data = weft_node_find(image, "data");
        return data ? read_embedded_image(reader, data, key) : NULL;
    }
    return weft_map_open_image(reader, name, key, fault);
}
