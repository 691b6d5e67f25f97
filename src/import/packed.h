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

/* Unpacks them into `target`, and returns how many there are, or capacity + 1 for any more than
 * fit. It stops there, however much more the data holds. */
size_t weft_node_unpack(const Node *node, Compression compression, void *target, size_t capacity);

#endif
