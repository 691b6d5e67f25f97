/* Bytes that a file keeps as base64 text, compressed or not. */
#ifndef WEFT_IMPORT_PACKED_H
#define WEFT_IMPORT_PACKED_H

#include "src/import/tree.h"

typedef enum Compression {
    COMPRESSION_NONE,
    COMPRESSION_ZLIB,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD,
} Compression;

/* The bytes of a node's text, for weft_free; zeroed if the load fails or has. */
WeftBytes weft_node_base64(const Node *node);

/* Receives unpacked bytes piece by piece. Every piece but the last is a multiple of four bytes. */
typedef struct Sink {
    bool (*take)(void *user, const uint8_t *bytes, size_t size); /* false ends the unpacking */
    void *user;
} Sink;

/* Decompresses zlib or gzip data. */
WeftStatus weft_inflate(WeftBytes packed, Sink sink);

/* Decodes a node's base64 text and decompresses it, or fails the load. */
void weft_node_unpack(const Node *node, Compression compression, Sink sink);

#endif
