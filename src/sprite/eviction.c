/* The life of a form: counted, pinned, queued for eviction and freed. */
#include "src/base/memory.h"
#include "src/sprite/cache.h"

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
    cache->holders++;
    cache->stats.bytes += whole_bytes(data_bytes);
    cache->stats.encoded_bytes += encoded_bytes(form);
    return form;
}

void *weft_form_data(Form *form) {
    return weft_align_line(form + 1);
}

static void free_form(Form *form) {
    form->cache->stats.encoded_bytes -= encoded_bytes(form);
    weft_cache_release(form->cache, whole_bytes(form->data_bytes));
    weft_free(form);
}

static bool is_queued(const Form *form) {
    return form->pins == 0 && !form->permanent;
}

static void enqueue(Form *form) {
    WeftSpriteCache *cache = form->cache;
    form->older = cache->newest;
    form->newer = NULL;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = form;
    cache->newest = form;
}

static void dequeue(const Form *form) {
    *(form->older ? &form->older->newer : &form->cache->oldest) = form->newer;
    *(form->newer ? &form->newer->older : &form->cache->newest) = form->older;
}

void weft_form_attach(Form *form, WeftSprite *sprite) {
    form->sprite = sprite;
    form->borrowed = sprite->borrowed;
    form->sibling = sprite->forms;
    sprite->forms = form;
}

void weft_form_drop(Form *form) {
    Form **link = &form->sprite->forms;
    while (*link != form) link = &(*link)->sibling;
    *link = form->sibling;
    form->sprite = NULL;
    if (is_queued(form)) dequeue(form);
    if (form->pins == 0) free_form(form);
}

void weft_cache_trim(WeftSpriteCache *cache) {
    for (Form *form = cache->oldest; form && cache->stats.bytes > cache->budget;) {
        Form *next = form->newer;
        cache->stats.evictions++;
        weft_form_drop(form);
        form = next;
    }
}

void weft_form_pin(Form *form) {
    if (is_queued(form)) dequeue(form);
    form->pins++;
}

void weft_form_unpin(Form *form) {
    if (--form->pins > 0) return;
    if (!form->sprite) {
        free_form(form);
        return;
    }
    if (!form->permanent) enqueue(form);
    if (form->cache->stats.bytes > form->cache->budget) weft_cache_trim(form->cache);
}

WeftStatus weft_pins_add(Pins *pins, Form *form) {
    Form **forms = weft_reserve(pins->forms, &pins->capacity, pins->count + 1, sizeof(Form *));
    if (!forms) {
        weft_form_unpin(form);
        return WEFT_ERROR_MEMORY;
    }
    pins->forms = forms;
    forms[pins->count++] = form;
    form->pinned_by = pins;
    return WEFT_OK;
}

bool weft_pins_try(Pins *pins, Form *form) {
    if (pins->count == pins->capacity) return false;
    weft_form_pin(form);
    pins->forms[pins->count++] = form;
    form->pinned_by = pins;
    return true;
}

void weft_pins_clear(Pins *pins) {
    for (size_t i = 0; i < pins->count; i++) {
        Form *form = pins->forms[i];
        if (form->pinned_by == pins) form->pinned_by = NULL;
        weft_form_unpin(form);
    }
    pins->count = 0;
}

void weft_pins_free(Pins *pins) {
    weft_pins_clear(pins);
    weft_free(pins->forms);
}
