#include "src/recording/record.h"

#include <assert.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the file's words are used in place");

enum {
    WORD = sizeof(uint32_t)
};

/* Of the fields, which lie between the kind and the arrays. */
static const size_t field_sizes[] = {
    [RECORD_IMAGE] = sizeof(ImageRecord),
    [RECORD_SCREEN] = sizeof(ScreenRecord),
    [RECORD_TEXTURE] = sizeof(TextureRecord),
    [RECORD_UPLOAD] = sizeof(UploadRecord),
    [RECORD_DESTROY] = sizeof(uint32_t),
    [RECORD_TARGET] = sizeof(uint32_t),
    [RECORD_CLIP] = sizeof(WeftRect),
    [RECORD_CLEAR] = sizeof(WeftColor),
    [RECORD_FILL] = sizeof(FillRecord),
    [RECORD_COPY] = sizeof(CopyRecord),
    [RECORD_MESH] = sizeof(MeshRecord),
    [RECORD_READ] = sizeof(WeftRect),
    [RECORD_PRESENT] = 0,
};

/* A side that is out of range is refused later. Until then it must not overflow the product. */
static uint64_t bounded_side(int32_t side) {
    return side >= 0 && side <= WEFT_MAX_SIDE ? (uint64_t)side : 0;
}

static uint64_t items_size(const Record *record) {
    switch (record->kind) {
    case RECORD_IMAGE:
        return bounded_side(record->image.width) * bounded_side(record->image.height) * WORD;
    case RECORD_FILL: return (uint64_t)record->fill.area_count * sizeof(WeftArea);
    case RECORD_MESH: return (uint64_t)record->mesh.vertex_count * sizeof(WeftVertex);
    default: return 0;
    }
}

static uint64_t indices_size(const Record *record) {
    return record->kind == RECORD_MESH ? (uint64_t)record->mesh.index_count * WORD : 0;
}

uint64_t record_size(const Record *record) {
    return WORD + field_sizes[record->kind] + items_size(record) + indices_size(record);
}

static uint8_t *put(uint8_t *bytes, const void *data, uint64_t size) {
    if (size > 0) memcpy(bytes, data, (size_t)size);
    return bytes + size;
}

void record_encode(const Record *record, uint8_t *bytes) {
    const uint32_t kind = record->kind;
    bytes = put(bytes, &kind, WORD);
    bytes = put(bytes, &record->copy, field_sizes[kind]);
    bytes = put(bytes, record->items, items_size(record));
    put(bytes, record->indices, indices_size(record));
}

static WeftStatus fail_past_end(void) {
    return weft_fail(WEFT_ERROR_DATA, "a record runs past the end");
}

WeftStatus record_decode(RecordCursor *cursor, Record *record) {
    const size_t left = (size_t)(cursor->end - cursor->next);
    uint32_t kind = 0;
    if (left < WORD) return fail_past_end();
    memcpy(&kind, cursor->next, WORD);
    if (kind < RECORD_IMAGE || kind > RECORD_PRESENT) {
        return weft_fail(WEFT_ERROR_DATA, "no record is of kind %u", kind);
    }
    if (left - WORD < field_sizes[kind]) return fail_past_end();
    record->kind = (RecordKind)kind;
    memcpy(&record->copy, cursor->next + WORD, field_sizes[kind]);
    const uint64_t size = record_size(record);
    if (left < size) return fail_past_end();
    record->items = cursor->next + WORD + field_sizes[kind];
    cursor->next += size;
    record->indices = (const void *)(cursor->next - indices_size(record));
    return WEFT_OK;
}
