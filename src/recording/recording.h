/* A recording as a file: a header, then its records, compressed. */
#ifndef WEFT_RECORDING_RECORDING_H
#define WEFT_RECORDING_RECORDING_H

#include "src/recording/inventory.h"

enum {
    RECORDING_VERSION = 1,
    /* Compression can add a little. */
    MAX_RECORDING_FILE_BYTES = MAX_RECORDED_BYTES + (16 << 20),
};

/* Records that have all been checked, and that end with a whole frame. */
typedef struct Recording {
    WeftBytes records;
    Inventory inventory;
} Recording;

/* Whether the bytes start as a recording does. */
bool recording_has_signature(WeftBytes file);

/* The same for a regular file. Anything else is not opened. */
bool recording_is_at(const char *path);

/* These return NULL with the error set. The second takes over the records, also if it fails. */
Recording *recording_from_file(WeftBytes file);
Recording *recording_from_records(WeftBytes records);

void recording_destroy(Recording *recording);

static inline RecordCursor recording_start(const Recording *recording) {
    return (RecordCursor){recording->records.data,
                          recording->records.data + recording->records.size};
}

/* Adds whole frames to the bytes of a file, which are zeroed at first and are for weft_free. */
WeftStatus recording_append(WeftBytes *file, const void *records, size_t size);

#endif
