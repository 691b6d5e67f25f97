#include "src/canvas/commands.h"

bool weft_commands_grow(Commands *commands) {
    Command *items =
        weft_reserve(commands->items, &commands->capacity, commands->count + 1, sizeof *items);
    if (items) commands->items = items;
    return items != NULL;
}

WeftStatus weft_commands_set_depth(Commands *commands, int32_t depth, bool fence) {
    commands->fences += fence;
    const uint64_t order = commands->fences << 32 | ((uint32_t)depth ^ 0x80000000U);
    size_t count = commands->layer_count;
    if (count > 0 && commands->layers[count - 1].first == commands->count) count--;
    if (count == 0 || commands->layers[count - 1].order != order) {
        Layer *layers = weft_reserve(commands->layers, &commands->layer_capacity, 2 * (count + 1),
                                     sizeof *layers);
        if (!layers) return WEFT_ERROR_MEMORY;
        commands->layers = layers;
        layers[count++] = (Layer){.order = order, .first = commands->count};
    }
    commands->layer_count = count;
    return WEFT_OK;
}

/* One round of a radix sort, which keeps equal layers in order. */
static void sort_by_byte(const Layer *from, Layer *to, size_t count, int shift) {
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) starts[(from[i].order >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < count; i++) to[starts[from[i].order >> shift & 255]++] = from[i];
}

static const Layer *sort_layers(Layer *layers, size_t count) {
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++) varying |= layers[i].order ^ layers[0].order;
    Layer *other = layers + count;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((varying >> shift & 255) == 0) continue;
        sort_by_byte(layers, other, count, shift);
        Layer *sorted = other;
        other = layers;
        layers = sorted;
    }
    return layers;
}

WeftStatus weft_commands_sort(Commands *commands) {
    Layer *layers = commands->layers;
    size_t count = commands->layer_count;
    if (count > 0 && layers[count - 1].first == commands->count) count--;
    bool in_order = true;
    for (size_t i = 0; i < count; i++) {
        layers[i].end = i + 1 < count ? layers[i + 1].first : commands->count;
        if (i > 0 && layers[i].order < layers[i - 1].order) in_order = false;
    }
    if (in_order) return WEFT_OK;

    Command *sorted =
        weft_reserve(commands->sorted, &commands->sorted_capacity, commands->count, sizeof *sorted);
    if (!sorted) return WEFT_ERROR_MEMORY;
    const size_t sorted_capacity = commands->sorted_capacity;
    commands->sorted = commands->items;
    commands->sorted_capacity = commands->capacity;
    commands->items = sorted;
    commands->capacity = sorted_capacity;

    const Layer *layer = sort_layers(layers, count);
    for (const Layer *end = layer + count; layer < end; layer++) {
        for (size_t i = layer->first; i < layer->end; i++) *sorted++ = commands->sorted[i];
    }
    return WEFT_OK;
}

void weft_commands_clear(Commands *commands) {
    commands->count = commands->layer_count = 0;
    commands->fences = 0;
    commands->scratch_bytes = commands->barriers = 0;
    weft_arena_reset(&commands->arena);
    weft_pins_clear(&commands->pins);
}

void weft_commands_free(Commands *commands) {
    weft_commands_clear(commands);
    weft_free(commands->items);
    weft_free(commands->sorted);
    weft_free(commands->layers);
    weft_free(commands->pins.forms);
    weft_arena_free(&commands->arena);
}

bool weft_commands_cover(const Command *commands, size_t count, Box box) {
    /* All above the strip is covered, and so is the strip. */
    Box strip = {box.left, box.top, box.left, box.bottom};
    for (size_t i = 0; i < count; i++) {
        const Op *op = &commands[i].op;
        if (!weft_op_overwrites(op) || op->box.top > strip.top || op->box.left > strip.right) {
            return false;
        }
        if (op->box.right <= strip.right || op->box.bottom <= strip.top) continue;
        strip.right = op->box.right;
        strip.bottom = weft_min(strip.bottom, op->box.bottom);
        if (strip.right < box.right) continue;
        if (strip.bottom == box.bottom) return true;
        strip = (Box){box.left, strip.bottom, box.left, box.bottom};
    }
    return false;
}
