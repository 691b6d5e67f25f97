#include "src/recording/recording.h"

#include "src/base/file.h"

#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    SIGNATURE_SIZE = 8,
    COMPRESSION_LEVEL = 6,
};

typedef struct Header {
    char signature[SIGNATURE_SIZE];
    uint32_t version;
    uint32_t size; /* of the records */
} Header;

static const Header empty_header = {{'W', 'E', 'F', 'T', '-', 'R', 'E', 'C'}, RECORDING_VERSION, 0};

bool recording_has_signature(WeftBytes file) {
    return file.size >= SIGNATURE_SIZE &&
           memcmp(file.data, empty_header.signature, SIGNATURE_SIZE) == 0;
}

bool recording_is_at(const char *path) {
    FileId id;
    FILE *stream = weft_file_id(path, &id) ? fopen(path, "rb") : NULL;
    if (!stream) return false;
    uint8_t start[SIGNATURE_SIZE];
    const size_t size = fread(start, 1, sizeof start, stream);
    (void)fclose(stream);
    return recording_has_signature((WeftBytes){start, size});
}

static WeftStatus check_records(Recording *recording) {
    Inventory *inventory = &recording->inventory;
    Record record = {0};
    for (RecordCursor cursor = recording_start(recording); cursor.next < cursor.end;) {
        const int frame = inventory->frame_count + 1;
        WeftStatus status = record_decode(&cursor, &record);
        if (status == WEFT_OK) status = inventory_add(inventory, &record);
        if (status == WEFT_OK) continue;
        return weft_fail(status, "frame %d of the recording: %s", frame, weft_error());
    }
    if (record.kind == RECORD_PRESENT) return WEFT_OK;
    return weft_fail(WEFT_ERROR_DATA, "the recording does not end with a whole frame");
}

Recording *recording_from_records(WeftBytes records) {
    Recording *recording = weft_allocate(1, sizeof *recording);
    if (!recording) {
        weft_free(records.data);
        return NULL;
    }
    recording->records = records;
    if (check_records(recording) == WEFT_OK) return recording;
    recording_destroy(recording);
    return NULL;
}

static WeftStatus fail_cut_short(void) {
    return weft_fail(WEFT_ERROR_DATA, "the recording is cut short");
}

static WeftStatus read_header(WeftBytes file, Header *header) {
    if (!recording_has_signature(file)) return weft_fail(WEFT_ERROR_DATA, "not a recording");
    if (file.size < sizeof *header + sizeof(uint32_t)) return fail_cut_short();
    memcpy(header, file.data, sizeof *header);
    if (header->version != RECORDING_VERSION) {
        return weft_fail(WEFT_ERROR_DATA, "the recording has version %u, and this Weft reads %d",
                         header->version, RECORDING_VERSION);
    }
    if (header->size <= MAX_RECORDED_BYTES) return WEFT_OK;
    return weft_fail(WEFT_ERROR_LIMIT,
                     "the recording has %u bytes before compression, over the limit of %d",
                     header->size, MAX_RECORDED_BYTES);
}

/* ZSTD_decompress takes a missing checksum for a wrong one. */
static bool ends_within_zstd_frame(WeftBytes file) {
    for (size_t at = sizeof(Header); at < file.size;) {
        const size_t size = ZSTD_findFrameCompressedSize(file.data + at, file.size - at);
        if (ZSTD_isError(size)) return ZSTD_getErrorCode(size) == ZSTD_error_srcSize_wrong;
        at += size;
    }
    return false;
}

static WeftStatus decompress(WeftBytes file, WeftBytes records) {
    const size_t size = ZSTD_decompress(records.data, records.size, file.data + sizeof(Header),
                                        file.size - sizeof(Header));
    if (size == records.size) return WEFT_OK;
    const ZSTD_ErrorCode error = ZSTD_getErrorCode(size);
    if (!ZSTD_isError(size) || ends_within_zstd_frame(file)) return fail_cut_short();
    return weft_fail(WEFT_ERROR_DATA, "the recording is damaged: %s",
                     error == ZSTD_error_dstSize_tooSmall ? "it holds more than its header says"
                                                          : ZSTD_getErrorName(size));
}

Recording *recording_from_file(WeftBytes file) {
    Header header = {0};
    if (read_header(file, &header) != WEFT_OK) return NULL;
    const WeftBytes records = {weft_reallocate(NULL, (size_t)header.size + 1, 1), header.size};
    if (records.data && decompress(file, records) == WEFT_OK) {
        return recording_from_records(records);
    }
    weft_free(records.data);
    return NULL;
}

void recording_destroy(Recording *recording) {
    if (!recording) return;
    inventory_free(&recording->inventory);
    weft_free(recording->records.data);
    weft_free(recording);
}

/* Long-distance matching finds what one frame shares with the last, also past a large upload. */
static WeftStatus compress(WeftBytes *room, const void *records, size_t size) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context) return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    room->size = ZSTD_compress2(context, room->data, room->size, records, size);
    ZSTD_freeCCtx(context);
    if (!ZSTD_isError(room->size)) return WEFT_OK;
    return weft_fail(WEFT_ERROR_MEMORY, "cannot compress: %s", ZSTD_getErrorName(room->size));
}

WeftStatus recording_append(WeftBytes *file, const void *records, size_t size) {
    Header header = empty_header;
    if (file->size > 0) memcpy(&header, file->data, sizeof header);
    const size_t start = file->size > 0 ? file->size : sizeof header;
    uint8_t *data = weft_reallocate(file->data, start + ZSTD_compressBound(size), 1);
    if (!data) return WEFT_ERROR_MEMORY;
    file->data = data;
    WeftBytes room = {data + start, ZSTD_compressBound(size)};
    if (compress(&room, records, size) != WEFT_OK) return weft_error_status();
    header.size += (uint32_t)size;
    memcpy(data, &header, sizeof header);
    file->size = start + room.size;
    return WEFT_OK;
}
