/* The version, errors and memory: what every other header builds on. */
#ifndef WEFT_BASE_H
#define WEFT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The version of these headers. 1.0 has no numbers, so `#if` reads its minor version as 0. */
#define WEFT_VERSION "1.1.0"
#define WEFT_VERSION_MAJOR 1
#define WEFT_VERSION_MINOR 1
#define WEFT_VERSION_PATCH 0

/* These mark an exported function, and one that formats as printf does. */
#if defined(__GNUC__) && !defined(_WIN32)
#define WEFT_API __attribute__((visibility("default")))
#define WEFT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define WEFT_API
#define WEFT_PRINTF(text, first)
#endif

/* These give what lies between them C linkage in C++. */
#ifdef __cplusplus
#define WEFT_BEGIN_DECLARATIONS extern "C" {
#define WEFT_END_DECLARATIONS }
#else
#define WEFT_BEGIN_DECLARATIONS
#define WEFT_END_DECLARATIONS
#endif

WEFT_BEGIN_DECLARATIONS

/* The longest side of an image, a sprite or a target, in pixels. */
#define WEFT_MAX_SIDE 16384

/* How a call ended. Constructors return NULL instead. Either way weft_error() has the cause. */
typedef enum WeftStatus {
    WEFT_OK,
    WEFT_ERROR_ARGUMENT, /* a NULL, or a value out of range */
    WEFT_ERROR_STATE,    /* a call at the wrong time */
    WEFT_ERROR_MEMORY,
    WEFT_ERROR_FILE,   /* a file cannot be opened, read or written */
    WEFT_ERROR_DATA,   /* a file's content is broken, or of a kind that Weft does not read */
    WEFT_ERROR_LIMIT,  /* input past a stated limit */
    WEFT_ERROR_SYSTEM, /* this CPU, display or host cannot do it */
} WeftStatus;

/* The version of the library in use, in the form of WEFT_VERSION. */
WEFT_API const char *weft_version(void);

/* The message of this thread's last failure, or "". The next failure overwrites it. */
WEFT_API const char *weft_error(void);

/* The status of this thread's last failure: why a constructor returned NULL. */
WEFT_API WeftStatus weft_error_status(void);

/* Sets this thread's error and returns `status`: how a callback reports a failure.
 * weft_error() may be among the arguments. */
WEFT_API WeftStatus weft_fail(WeftStatus status, const char *format, ...) WEFT_PRINTF(2, 3);

/* For a lookup that finds nothing and returns NULL: fails with WEFT_ERROR_ARGUMENT. The message is
 * kept for weft_fail_missing until the next such lookup, or a failure of another status. */
WEFT_API void weft_fail_lookup(const char *format, ...) WEFT_PRINTF(1, 2);

/* For a call that is given NULL: fails with WEFT_ERROR_ARGUMENT and "CALL: ARGUMENT is NULL",
 * followed by this thread's kept lookup, which may be where the NULL came from. */
WEFT_API void weft_fail_missing(const char *call, const char *argument);

/* Where all of Weft's memory comes from. Both functions must be safe on any thread. */
typedef struct WeftAllocator {
    void *(*reallocate)(void *user, void *block, size_t size); /* as realloc; size is never 0 */
    void (*release)(void *user, void *block);                  /* as free; block is never NULL */
    void *user;
} WeftAllocator;

/* Replaces the allocator; NULL restores malloc. Call it only while Weft holds no memory. */
WEFT_API void weft_set_allocator(const WeftAllocator *allocator);

/* A zeroed array from the allocator, or NULL with the error set. */
WEFT_API void *weft_allocate(size_t count, size_t size);

/* Resizes an array, or makes one from NULL; new bytes are not zeroed. A failure returns NULL with
 * the error set, and leaves `block` as it was. */
WEFT_API void *weft_reallocate(void *block, size_t count, size_t size);

/* Returns a block to the allocator. Like every call that frees or destroys, it ignores NULL. */
WEFT_API void weft_free(void *block);

/* The content of a file. */
typedef struct WeftBytes {
    uint8_t *data; /* for weft_free; a zero byte follows the last one */
    size_t size;
} WeftBytes;

/* Reads a whole file of at most `limit` bytes. Paths are UTF-8 on every platform. */
WEFT_API WeftStatus weft_read_file(const char *path, size_t limit, WeftBytes *bytes);

WEFT_END_DECLARATIONS

#endif
