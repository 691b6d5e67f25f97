#include "src/recording/writer.h"

#include "src/base/hash.h"
#include "src/base/memory.h"

#include <stdio.h>

void writer_fail(RecordWriter *writer) {
    if (!writer->failed) {
        (void)snprintf(writer->message, sizeof writer->message, "%s", weft_error());
    }
    writer->failed = true;
}

static bool reserve(RecordWriter *writer, size_t more) {
    uint8_t *bytes = weft_reserve(writer->bytes, &writer->capacity, writer->size + more, 1);
    if (bytes) writer->bytes = bytes;
    return bytes != NULL;
}

void writer_add(RecordWriter *writer, const Record *record) {
    if (writer->failed) return;
    const size_t size = (size_t)record_size(record);
    if (inventory_add(&writer->inventory, record) != WEFT_OK || !reserve(writer, size)) {
        writer_fail(writer);
        return;
    }
    record_encode(record, writer->bytes + writer->size);
    writer->size += size;
}

/* The slot with this hash, or the free one where it belongs. */
static ImageSlot *find_slot(ImageSlot *slots, size_t count, uint64_t hash) {
    size_t index = (size_t)(hash % count);
    while (slots[index].number != NO_IMAGE && slots[index].hash != hash) {
        index = (index + 1) % count;
    }
    return &slots[index];
}

static bool reserve_slot(RecordWriter *writer) {
    if (writer->inventory.image_count < writer->slot_count / 2) return true;
    const size_t count = 2 * writer->slot_count + 16;
    ImageSlot *slots = weft_allocate(count, sizeof *slots);
    if (!slots) return false;
    for (size_t i = 0; i < writer->slot_count; i++) {
        const ImageSlot slot = writer->slots[i];
        if (slot.number != NO_IMAGE) *find_slot(slots, count, slot.hash) = slot;
    }
    weft_free(writer->slots);
    writer->slots = slots;
    writer->slot_count = count;
    return true;
}

uint32_t writer_add_image(RecordWriter *writer, ImageRecord size, const uint32_t *pixels) {
    if (!reserve_slot(writer)) writer_fail(writer);
    if (writer->failed) return NO_IMAGE;
    const uint64_t hash =
        weft_hash_bytes(weft_hash_pair(0, size.width, size.height), pixels,
                        (size_t)size.width * (size_t)size.height * sizeof *pixels);
    ImageSlot *slot = find_slot(writer->slots, writer->slot_count, hash);
    if (slot->number == NO_IMAGE) {
        writer_add(writer, &(Record){RECORD_IMAGE, .image = size, .items = pixels});
        *slot = (ImageSlot){hash, writer->inventory.image_count};
    }
    return slot->number;
}

void writer_free(RecordWriter *writer) {
    inventory_free(&writer->inventory);
    weft_free(writer->bytes);
    weft_free(writer->slots);
    *writer = (RecordWriter){0};
}
