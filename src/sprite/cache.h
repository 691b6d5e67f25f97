/* What a cache holds. A sprite is a stable handle with a source. Forms are made from it on demand,
 * and those that nothing pins are evicted, least recently used first. */
#ifndef WEFT_SPRITE_CACHE_H
#define WEFT_SPRITE_CACHE_H

#include "blitters/indexed.h"
#include "blitters/op.h"

/* What a draw wants a sprite as. */
typedef enum Encoding {
    ENCODING_DENSE,
    ENCODING_RUNS, /* or long runs, or dense pixels, whichever draws fastest */
    ENCODING_STENCIL,
    ENCODING_PLUGIN,
    ENCODING_COPY, /* dense, and never a user's own pixels */
} Encoding;

/* A sprite at a zoom level, then flipped. */
typedef struct Pose {
    int8_t zoom;  /* a WeftZoom */
    uint8_t flip; /* a WeftFlip */
} Pose;

typedef struct Pins Pins;
typedef struct Form Form;

/* One allocation: this header, then the data. What every draw reads comes first. */
struct Form {
    Form *sibling;         /* the sprite's next */
    const Pins *pinned_by; /* the last to pin it, while that does */
    uint64_t draw_key; /* the encoder's key and the flip of the last simple draw that it served */
    Subject subject;   /* what an op draws it from */
    uint64_t variant;  /* of its encoding; 0 if it suits every one */
    Pose pose;
    uint8_t serves; /* a bit for each Encoding */
    uint8_t kind;   /* the OpKind that draws it */
    int width, height;
    int reach; /* the width of what a draw touches */
    union {
        Image image;
        Stencil stencil;
    } as;
    PluginSprite plugin; /* beside `as.image` */
    uint64_t hash;       /* of the content; 0 until it is asked for */

    WeftSpriteCache *cache;
    WeftSprite *sprite; /* NULL once it is dropped, and lives only for its pins */
    Form *older, *newer;
    size_t pins;
    bool permanent; /* it cannot be made again */
    bool borrowed;  /* it shows a user's pixels, or was made from them */
    size_t data_bytes;
};

typedef enum SourceKind {
    SOURCE_KEPT, /* a permanent form */
    SOURCE_FILE,
    SOURCE_BYTES,
    SOURCE_DECODER,
    SOURCE_CUT,
    SOURCE_BORROWED,
    SOURCE_CANVAS, /* a permanent form that an offscreen canvas draws into */
} SourceKind;

typedef struct Cut {
    WeftSprite *atlas;
    WeftSprite *previous, *next; /* among that atlas's cuts */
    Box box;
    WeftFlip flip;
    WeftPoint offset;
} Cut;

struct WeftSprite {
    Form *forms;
    WeftSpriteCache *cache;
    int width, height;
    WeftPoint anchor;
    bool live;     /* its pixels change too often to repay encoding */
    bool borrowed; /* they change without notice */
    bool listed;   /* it can be found by its id */
    uint32_t id;
    WeftSprite *next_listed;
    size_t holders; /* its user, its cuts and its canvas */
    WeftSprite *cuts;

    SourceKind kind;
    union {
        WeftDecoder decoder;
        Cut cut;
    } source;
    void *stored; /* a path, a file's bytes or KeptPixels */
    size_t stored_bytes;
};

struct WeftSpriteCache {
    WeftCacheStats stats;
    size_t budget;
    size_t holders;        /* its user, and each sprite and form */
    Form *oldest, *newest; /* of those that may be evicted */
    WeftSprite **buckets;
    size_t bucket_count; /* a power of two */
    uint32_t next_id;
    Matching *matching; /* for weft_blit on indices */
};

/* Evicts forms until the cache is within its budget, or none is left to evict. */
void weft_cache_trim(WeftSpriteCache *cache);

/* Lets go of one of the cache's holders, which had that many of its bytes. */
void weft_cache_release(WeftSpriteCache *cache, size_t bytes);

/* Gives a sprite the next id. */
WeftStatus weft_cache_list(WeftSpriteCache *cache, WeftSprite *sprite);
void weft_cache_unlist(WeftSpriteCache *cache, WeftSprite *sprite);

/* A form of no sprite yet, pinned once, with uninitialised data. */
Form *weft_form_create(WeftSpriteCache *cache, OpKind kind, size_t data_bytes);
void *weft_form_data(Form *form);

/* Gives a pinned form to a sprite, and takes any form from it. */
void weft_form_attach(Form *form, WeftSprite *sprite);
void weft_form_drop(Form *form);

/* A form stays whole while it is pinned, even if its sprite and cache are destroyed. */
void weft_form_pin(Form *form);
void weft_form_unpin(Form *form);

/* The forms that a frame has pinned. Zero is empty. */
struct Pins {
    Form **forms;
    size_t count, capacity;
};

/* Takes over one pin of a form. A failure unpins it. */
WeftStatus weft_pins_add(Pins *pins, Form *form);

/* Pins a form once more, unless that would allocate. */
bool weft_pins_try(Pins *pins, Form *form);

/* These unpin all the forms. */
void weft_pins_clear(Pins *pins);
void weft_pins_free(Pins *pins);

#endif
