/* Checks records and encodes them into memory. Equal pixels get one image. */
#ifndef WEFT_RECORDING_WRITER_H
#define WEFT_RECORDING_WRITER_H

#include "src/recording/inventory.h"

typedef struct ImageSlot {
    uint64_t hash;
    uint32_t number; /* NO_IMAGE if the slot is free */
} ImageSlot;

/* Zero it to start. After a failure it takes no more records. */
typedef struct RecordWriter {
    Inventory inventory;
    uint8_t *bytes;
    size_t size; /* whoever has taken the bytes sets it to 0 */
    size_t capacity;

    ImageSlot *slots; /* a hash table, at most half full */
    size_t slot_count;

    bool failed;
    char message[128];
} RecordWriter;

void writer_add(RecordWriter *writer, const Record *record);

/* The number of the image with these pixels, which is added if it is new. */
uint32_t writer_add_image(RecordWriter *writer, ImageRecord size, const uint32_t *pixels);

/* Keeps weft_error() as the message, unless it has failed before. */
void writer_fail(RecordWriter *writer);

/* Leaves it zeroed. */
void writer_free(RecordWriter *writer);

#endif
