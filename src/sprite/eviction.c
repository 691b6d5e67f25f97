/* The life of a form: counted, pinned, queued for eviction and freed. */
#include "src/base/memory.h"
#include "src/sprite/cache.h"

enum {
    DECODING_COST = 8, /* for a byte of pixels, where copying one costs 1 */
    THRASHING = 8      /* remakes in a row */
};

static size_t whole_bytes(size_t data_bytes) {
    return sizeof(Form) + (data_bytes > 0 ? LINE_BYTES - 1 + data_bytes : 0);
}

static size_t encoded_bytes(const Form *form) {
    return form->kind == OP_IMAGE ? 0 : form->data_bytes;
}

Form *weft_form_create(WeftSpriteCache *cache, OpKind kind, size_t data_bytes) {
    Form *form = weft_reallocate(NULL, 1, whole_bytes(data_bytes));
    if (!form) return NULL;
    *form = (Form){.kind = (uint8_t)kind, .cache = cache, .pins = 1, .data_bytes = data_bytes};
    form->subject.image = &form->as.image;
    form->undrawn = true;
    cache->holders++;
    cache->stats.bytes += whole_bytes(data_bytes);
    cache->stats.encoded_bytes += encoded_bytes(form);
    return form;
}

void *weft_form_data(Form *form) {
    return weft_align_line(form + 1);
}

void weft_form_set_permanent(Form *form, bool permanent) {
    if (form->permanent) form->cache->fixed_bytes -= whole_bytes(form->data_bytes);
    form->permanent = permanent;
    if (form->permanent) form->cache->fixed_bytes += whole_bytes(form->data_bytes);
}

static void free_form(Form *form) {
    weft_form_set_permanent(form, false);
    form->cache->stats.encoded_bytes -= encoded_bytes(form);
    weft_cache_release(form->cache, whole_bytes(form->data_bytes));
    weft_free(form);
}

static bool is_queued(const Form *form) {
    return form->pins == 0 && !form->permanent;
}

static FormQueue *queue_of(const Form *form) {
    return &form->cache->queues[form->undrawn ? QUEUE_UNDRAWN : form->queue];
}

static void enqueue(Form *form) {
    FormQueue *queue = queue_of(form);
    form->used_at = form->cache->clock;
    form->older = queue->newest;
    form->newer = NULL;
    *(queue->newest ? &queue->newest->newer : &queue->oldest) = form;
    queue->newest = form;
}

static void dequeue(const Form *form) {
    FormQueue *queue = queue_of(form);
    *(form->older ? &form->older->newer : &queue->oldest) = form->newer;
    *(form->newer ? &form->newer->older : &queue->newest) = form->older;
}

static void weigh(Form *form, const WeftSprite *sprite) {
    while (sprite->kind == SOURCE_CUT) sprite = sprite->source.cut.atlas;
    const bool decoded = sprite->kind == SOURCE_FILE || sprite->kind == SOURCE_BYTES ||
                         sprite->kind == SOURCE_DECODER;
    const float size = (float)whole_bytes(form->data_bytes);
    const float image = 4.0F * (float)sprite->width * (float)sprite->height;
    form->cheapness = decoded ? size / (size + DECODING_COST * image) : 1;
    form->queue = QUEUE_CHEAP;
    if (decoded) form->queue = size * DECODING_COST < image ? QUEUE_CUT : QUEUE_DECODED;
}

static bool is_part(const Form *form) {
    return form->sampling.width > 0;
}

static Form **bucket_of(const Form *part) {
    return weft_part_bucket(part->cache, part->sprite, weft_sampling_hash(&part->sampling));
}

void weft_form_attach(Form *form, WeftSprite *sprite) {
    form->sprite = sprite;
    form->borrowed = sprite->borrowed;
    weigh(form, sprite);
    form->link = is_part(form) ? &sprite->parts : &sprite->forms;
    form->sibling = *form->link;
    if (form->sibling) form->sibling->link = &form->sibling;
    *form->link = form;
    if (!is_part(form)) return;
    Form **bucket = bucket_of(form);
    form->next_part = *bucket;
    *bucket = form;
    form->cache->part_count++;
}

void weft_form_drop(Form *form) {
    *form->link = form->sibling;
    if (form->sibling) form->sibling->link = form->link;
    if (is_part(form)) {
        Form **link = bucket_of(form);
        while (*link != form) link = &(*link)->next_part;
        *link = form->next_part;
        form->cache->part_count--;
    }
    form->sprite = NULL;
    if (is_queued(form)) dequeue(form);
    if (form->pins == 0) free_form(form);
}

static bool is_in_use(const Form *form) {
    return !form->undrawn && form->cache->clock - form->used_at <= form->cache->period;
}

static float expendability(const Form *form) {
    return (float)(form->cache->clock - form->used_at + 1) * form->cheapness;
}

/* Of the oldest in each queue, the one to evict first; or NULL. */
static Form *next_victim(const WeftSpriteCache *cache) {
    Form *victim = NULL;
    for (int queue = 0; queue < QUEUES; queue++) {
        Form *form = cache->queues[queue].oldest;
        if (!form) continue;
        const bool better = !victim || (is_in_use(form) == is_in_use(victim)
                                            ? expendability(form) > expendability(victim)
                                            : is_in_use(victim));
        if (better) victim = form;
    }
    return victim;
}

static void evict(Form *form) {
    form->cache->stats.evictions++;
    if (!form->undrawn) form->sprite->evicted_use = form->used_at;
    weft_form_drop(form);
}

/* Whether that many more bytes would pass the budget. Of the fixed bytes, at most `counted` count.
 * What a frame holds as a step does not count, since it will be the first to go. */
static bool exceeds(const WeftSpriteCache *cache, size_t more, size_t counted) {
    const size_t uncounted = cache->fixed_bytes > counted ? cache->fixed_bytes - counted : 0;
    const size_t bytes = cache->stats.bytes - uncounted + more;
    return bytes > cache->step_bytes && bytes - cache->step_bytes > cache->budget;
}

static void evict_idle(WeftSpriteCache *cache, size_t more) {
    while (exceeds(cache, more, cache->budget / 2)) {
        Form *victim = next_victim(cache);
        if (!victim || is_in_use(victim)) return;
        evict(victim);
    }
}

void weft_cache_trim(WeftSpriteCache *cache) {
    evict_idle(cache, 0);
}

/* Evicts even forms that are in use. In a loop over more than fits, the oldest is the next to be
 * drawn, so a `thrashing` cache gives up the newest. */
static void enforce_budget(WeftSpriteCache *cache, bool thrashing) {
    evict_idle(cache, 0);
    while (exceeds(cache, 0, 0)) {
        Form *victim = next_victim(cache);
        if (!victim) return;
        evict(thrashing && is_in_use(victim) ? queue_of(victim)->newest : victim);
    }
}

bool weft_cache_has_room(WeftSpriteCache *cache, size_t bytes) {
    evict_idle(cache, bytes);
    return !exceeds(cache, bytes, 0);
}

void weft_cache_note_miss(WeftSprite *sprite) {
    WeftSpriteCache *cache = sprite->cache;
    cache->stats.misses++;
    const uint32_t period = sprite->evicted_use ? cache->clock - sprite->evicted_use : 1;
    if (cache->period_set_at != cache->clock || period > cache->period) cache->period = period;
    cache->period_set_at = cache->clock;
    cache->remakes = sprite->evicted_use ? weft_min(cache->remakes + 1, THRASHING) : 0;
}

void weft_form_pin(Form *form) {
    if (is_queued(form)) dequeue(form);
    if (form->pins++ == 0) form->undrawn = true;
}

void weft_form_unpin_step(Form *form) {
    if (--form->pins > 0) return;
    if (!form->sprite) {
        free_form(form);
    } else if (!form->permanent) {
        enqueue(form);
    }
}

void weft_form_unpin(Form *form) {
    WeftSpriteCache *cache = form->sprite ? form->cache : NULL;
    weft_form_unpin_step(form);
    if (!cache) return;
    if (cache->frame_pins > 0) {
        weft_cache_trim(cache);
        return;
    }
    enforce_budget(cache, cache->remakes >= THRASHING);
    cache->clock++;
}

static void list_pin(Pins *pins, Form *form) {
    pins->forms[pins->count++] = form;
    form->pinned_by = pins;
    form->cache->frame_pins++;
}

WeftStatus weft_pins_add(Pins *pins, Form *form) {
    Form **forms = weft_reserve(pins->forms, &pins->capacity, pins->count + 1, sizeof(Form *));
    if (!forms) {
        weft_form_unpin(form);
        return WEFT_ERROR_MEMORY;
    }
    pins->forms = forms;
    list_pin(pins, form);
    return WEFT_OK;
}

bool weft_pins_try(Pins *pins, Form *form) {
    if (pins->count == pins->capacity) return false;
    weft_form_pin(form);
    form->undrawn = false;
    list_pin(pins, form);
    return true;
}

/* Each cache is trimmed once, when all the forms have joined its queues. */
void weft_pins_clear(Pins *pins) {
    WeftSpriteCache *caches = NULL;
    for (size_t i = 0; i < pins->count; i++) {
        Form *form = pins->forms[i];
        WeftSpriteCache *cache = form->cache;
        if (!cache->next_to_trim) {
            cache->next_to_trim = caches ? caches : cache;
            cache->holders++;
            caches = cache;
        }
        if (form->pinned_by == pins) form->pinned_by = NULL;
        cache->frame_pins--;
        weft_form_unpin_step(form);
    }
    pins->count = 0;
    while (caches) {
        WeftSpriteCache *cache = caches;
        caches = cache->next_to_trim == cache ? NULL : cache->next_to_trim;
        cache->next_to_trim = NULL;
        cache->step_bytes = 0;
        enforce_budget(cache, false);
        cache->clock++;
        weft_cache_release(cache, 0);
    }
}

void weft_pins_free(Pins *pins) {
    weft_pins_clear(pins);
    weft_free(pins->forms);
}
