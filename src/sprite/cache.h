/* What a cache holds. A sprite is a stable handle with a source. Forms are made from it on demand,
 * and those that nothing pins can be evicted. */
#ifndef WEFT_SPRITE_CACHE_H
#define WEFT_SPRITE_CACHE_H

#include "blitters/indexed.h"
#include "src/sprite/admission.h"
#include "src/sprite/sampling.h"

/* What a draw wants a sprite as. */
typedef enum Encoding {
    ENCODING_DENSE,
    ENCODING_RUNS, /* or long runs, or dense pixels, whichever draws fastest */
    ENCODING_STENCIL,
    ENCODING_PLUGIN,
    ENCODING_COPY, /* dense, and never a user's own pixels */
    ENCODINGS
} Encoding;

/* A sprite at a zoom level, then flipped. */
typedef struct Pose {
    int8_t zoom;  /* a WeftZoom */
    uint8_t flip; /* a WeftFlip */
} Pose;

typedef struct Pins Pins;
typedef struct Form Form;

/* Forms that wait for eviction are queued by what it costs to make them again. */
typedef enum Queue {
    QUEUE_UNDRAWN, /* it was only a step toward another form */
    QUEUE_CHEAP,   /* made from pixels that stay in memory */
    QUEUE_DECODED, /* made by decoding an image of about its size */
    QUEUE_CUT,     /* made by decoding a far larger one */
    QUEUES
} Queue;

/* The whole sprite in a pose, or a *part*: the result of one Sampling. One allocation holds this
 * header, then the data. What every draw reads comes first. */
struct Form {
    Form *sibling;         /* the next of the sprite's poses, or of its parts */
    const Pins *pinned_by; /* the last to pin it, while that does */
    uint64_t draw_key;     /* an Encoder's key; for a pose, with the flip of its last simple draw */
    Subject subject;       /* what an op draws it from */
    uint64_t hash;         /* of the content of a pose; 0 until it is asked for */
    int width, height;
    int reach;      /* the width of what a draw touches */
    uint8_t kind;   /* the OpKind that draws it */
    uint8_t serves; /* a bit for each Encoding */
    Pose pose;

    WeftSprite *sprite; /* NULL once it is dropped, and lives only for its pins */
    Form *next_part;    /* in its bucket */
    Sampling sampling;  /* of a part; all zero for a pose */

    WeftSpriteCache *cache;
    Form *older, *newer; /* in its queue */
    size_t pins;
    uint32_t used_at; /* by the cache's clock */
    float cheapness;  /* its size over the cost of making it again */
    uint8_t queue;    /* a Queue: the one that it is in, or would join */
    bool undrawn;     /* it is pinned only as a step toward another form */
    bool permanent;   /* it cannot be made again */
    bool borrowed;    /* it shows a user's pixels, or was made from them */
    Form **link;      /* what points to it in the sprite's list */
    uint64_t variant; /* of its encoding; 0 if it suits every one */
    size_t data_bytes;
    union {
        Image image;
        Stencil stencil;
    } as;
    PluginSprite plugin; /* beside `as.image` */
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
    SmallBox box;
    WeftPoint offset;
    WeftFlip flip;
    Enlargement repeats; /* with any, the box is the whole atlas, with no offset or flip */
} Cut;

/* A path, a file's bytes or KeptPixels. */
typedef struct Stored {
    void *bytes;
    size_t size;
} Stored;

typedef struct Changes Changes;
typedef struct HandleBlock HandleBlock;

struct WeftSprite {
    Form *forms; /* its poses */
    WeftSpriteCache *cache;
    int width, height;
    WeftPoint anchor;
    bool live;     /* its pixels may change, so only parts that prove steady are encoded */
    bool borrowed; /* they change without notice */
    bool listed;   /* it can be found by its id */
    bool drawn;    /* since it was made live */
    uint32_t id;
    uint64_t content_hash; /* 0 until it is asked for */
    uint64_t version;      /* changes whenever its pixels do, unless they are borrowed */
    Form *parts;
    HandleBlock *block; /* that it lies in */
    WeftSprite *next_listed;
    WeftSprite *cuts;
    uint32_t holders;     /* its user, its cuts and its canvases */
    uint32_t evicted_use; /* when its last evicted form was last drawn; 0 if none was */
    SourceKind kind;
    WeftAlpha alpha;
    union {
        Changes *changes; /* if it is kept or a canvas's; NULL until it changes after a draw */
        Stored stored;    /* if it is from a file or bytes, or is borrowed */
        WeftDecoder decoder;
        Cut cut;
    } source;
};

typedef struct FormQueue {
    Form *oldest, *newest;
} FormQueue;

struct WeftSpriteCache {
    WeftCacheStats stats;
    uint64_t offscreen_commands;
    Form **part_buckets;
    size_t part_bucket_count; /* 0, or a power of two */
    size_t part_count;

    size_t budget;
    size_t fixed_bytes; /* of permanent forms and stored sources */
    size_t step_bytes;  /* that frames hold only to make other forms from */
    size_t frame_pins;  /* how many pins unfinished frames hold */
    FormQueue queues[QUEUES];
    uint32_t clock;  /* ticks as each frame ends, and at each use outside a frame */
    uint32_t period; /* a form that was drawn at most this long ago counts as in use */
    uint32_t period_set_at;
    int remakes; /* evicted forms made again since the last new one, up to a bound */
    WeftSpriteCache *next_to_trim; /* while a frame's pins are cleared; the last points to itself */

    size_t holders;       /* its user, and each sprite and form */
    HandleBlock *handles; /* the block that new sprites join, or NULL */
    WeftSprite **buckets;
    size_t bucket_count; /* a power of two */
    uint32_t next_id;
    uint64_t versions;   /* the last that a sprite or a font was given */
    Matching *matching;  /* for weft_blit on indices */
    Admission admission; /* for weft_blit */
    uint32_t blits;      /* that have asked it */
};

/* Evicts forms that are not in use, until the cache is within its budget. Those in use go only when
 * a frame ends or a form is unpinned outside one, since an open frame will probably draw them. */
void weft_cache_trim(WeftSpriteCache *cache);

/* Whether that many more bytes fit without evicting a form that is in use. */
bool weft_cache_has_room(WeftSpriteCache *cache, size_t bytes);

/* Counts a miss, and learns from it how long ago a form may have been drawn and still be in use. */
void weft_cache_note_miss(WeftSprite *sprite);

/* Lets go of one of the cache's holders, which had that many of its bytes. */
void weft_cache_release(WeftSpriteCache *cache, size_t bytes);

/* Gives a sprite the next id. */
WeftStatus weft_cache_list(WeftSpriteCache *cache, WeftSprite *sprite);
void weft_cache_unlist(WeftSpriteCache *cache, WeftSprite *sprite);

/* A form of no sprite yet, pinned once, with uninitialised data. */
Form *weft_form_create(WeftSpriteCache *cache, OpKind kind, size_t data_bytes);
void *weft_form_data(Form *form);

/* Gives a pinned form to a sprite, and takes any form from it. A part has its sampling and key set,
 * and the cache has room to list it. */
void weft_form_attach(Form *form, WeftSprite *sprite);
void weft_form_drop(Form *form);

/* A form stays whole while it is pinned, even if its sprite and cache are destroyed. */
void weft_form_pin(Form *form);
void weft_form_unpin(Form *form);

/* Unpins a form that was a step toward another, and evicts nothing yet. */
void weft_form_unpin_step(Form *form);

/* Sets whether a pinned form cannot be made again. */
void weft_form_set_permanent(Form *form, bool permanent);

static inline Form **weft_part_bucket(const WeftSpriteCache *cache, const WeftSprite *sprite,
                                      uint64_t sampling_hash) {
    const uint64_t hash = sampling_hash + sprite->id * UINT64_C(0x9e3779b9);
    return &cache->part_buckets[hash & (cache->part_bucket_count - 1)];
}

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
