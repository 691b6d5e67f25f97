/* The records that a recording is made of. docs/recordings.md describes the format, which is
 * frozen: each struct here has the layout of its record's words in the file. */
#ifndef WEFT_RECORDING_RECORD_H
#define WEFT_RECORDING_RECORD_H

#include <weft/weft.h>

typedef enum RecordKind {
    RECORD_IMAGE = 1,
    RECORD_SCREEN,
    RECORD_TEXTURE,
    RECORD_UPLOAD,
    RECORD_DESTROY,
    RECORD_TARGET,
    RECORD_CLIP,
    RECORD_CLEAR,
    RECORD_FILL,
    RECORD_COPY,
    RECORD_MESH,
    RECORD_READ,
    RECORD_PRESENT,
} RecordKind;

/* Images and textures are each numbered from 1, in the order of their records. */
enum {
    NO_IMAGE = 0,
    NO_TEXTURE = 0, /* as a target, the screen */
};

typedef struct ImageRecord {
    int32_t width, height;
} ImageRecord;

typedef struct ScreenRecord {
    int32_t width, height;
    uint32_t image; /* its pixels before the first frame */
} ScreenRecord;

typedef enum TextureFlag {
    TEXTURE_OPAQUE = 1,
    TEXTURE_TARGET = 2,
    TEXTURE_OLD = 4, /* it was made before the first frame */
} TextureFlag;

typedef struct TextureRecord {
    int32_t width, height;
    uint32_t flags;
    uint32_t image; /* its first pixels */
} TextureRecord;

typedef struct UploadRecord {
    uint32_t texture;
    WeftPoint at;
    uint32_t image;
} UploadRecord;

typedef struct RecordedBrush {
    uint32_t texture;
    WeftColor color;
    uint32_t blend;    /* an SDL_BlendMode */
    uint32_t bilinear; /* 0 or 1 */
} RecordedBrush;

typedef struct FillRecord {
    RecordedBrush brush;
    uint32_t area_count;
} FillRecord;

typedef struct CopyRecord {
    RecordedBrush brush;
    WeftRect source;
    WeftArea area;
    float degrees;
    WeftVector center;
    float aspect;
} CopyRecord;

typedef struct MeshRecord {
    RecordedBrush brush;
    uint32_t vertex_count, index_count;
} MeshRecord;

typedef struct Record {
    RecordKind kind;
    union {
        ImageRecord image;
        ScreenRecord screen;
        TextureRecord texture;
        UploadRecord upload;
        uint32_t number; /* of the texture, for DESTROY and TARGET */
        WeftRect rect;   /* for CLIP and READ */
        WeftColor color; /* for CLEAR */
        FillRecord fill;
        CopyRecord copy;
        MeshRecord mesh;
    };
    const void *items;       /* an image's pixels, a fill's areas or a mesh's vertices */
    const uint32_t *indices; /* of a mesh */
} Record;

/* The bytes that a record takes in the file. */
uint64_t record_size(const Record *record);

/* Writes those bytes. */
void record_encode(const Record *record, uint8_t *bytes);

/* The bytes that are yet to be decoded. They are aligned to a word. */
typedef struct RecordCursor {
    const uint8_t *next, *end;
} RecordCursor;

/* Decodes the next record, whose arrays stay where they are. It checks only the kind and the size.
 */
WeftStatus record_decode(RecordCursor *cursor, Record *record);

#endif
