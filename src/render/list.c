#include "src/render/list.h"

bool weft_list_grow(DrawList *list) {
    Command *commands =
        weft_reserve(list->commands, &list->capacity, list->count + 1, sizeof *commands);
    if (commands) list->commands = commands;
    return commands != NULL;
}

WeftStatus weft_list_set_depth(DrawList *list, int32_t depth, bool fence) {
    list->fences += fence;
    const uint64_t order = list->fences << 32 | ((uint32_t)depth ^ 0x80000000U);
    size_t count = list->group_count;
    if (count > 0 && list->groups[count - 1].first == list->count) count--;
    if (count == 0 || list->groups[count - 1].order != order) {
        DepthGroup *groups =
            weft_reserve(list->groups, &list->group_capacity, 2 * (count + 1), sizeof *groups);
        if (!groups) return WEFT_ERROR_MEMORY;
        list->groups = groups;
        groups[count++] = (DepthGroup){.order = order, .first = list->count};
    }
    list->group_count = count;
    return WEFT_OK;
}

/* One round of a radix sort, which keeps equal groups in order. */
static void sort_by_byte(const DepthGroup *from, DepthGroup *to, size_t count, int shift) {
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) starts[(from[i].order >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < count; i++) to[starts[from[i].order >> shift & 255]++] = from[i];
}

static const DepthGroup *sort_groups(DepthGroup *groups, size_t count) {
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++) varying |= groups[i].order ^ groups[0].order;
    DepthGroup *other = groups + count;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((varying >> shift & 255) == 0) continue;
        sort_by_byte(groups, other, count, shift);
        DepthGroup *sorted = other;
        other = groups;
        groups = sorted;
    }
    return groups;
}

WeftStatus weft_list_sort(DrawList *list) {
    DepthGroup *groups = list->groups;
    size_t count = list->group_count;
    if (count > 0 && groups[count - 1].first == list->count) count--;
    bool in_order = true;
    for (size_t i = 0; i < count; i++) {
        groups[i].end = i + 1 < count ? groups[i + 1].first : list->count;
        if (i > 0 && groups[i].order < groups[i - 1].order) in_order = false;
    }
    if (in_order) return WEFT_OK;

    Command *sorted =
        weft_reserve(list->sorted, &list->sorted_capacity, list->count, sizeof *sorted);
    if (!sorted) return WEFT_ERROR_MEMORY;
    const size_t sorted_capacity = list->sorted_capacity;
    list->sorted = list->commands;
    list->sorted_capacity = list->capacity;
    list->commands = sorted;
    list->capacity = sorted_capacity;

    const DepthGroup *group = sort_groups(groups, count);
    for (const DepthGroup *end = group + count; group < end; group++) {
        for (size_t i = group->first; i < group->end; i++) *sorted++ = list->sorted[i];
    }
    return WEFT_OK;
}

void weft_list_clear(DrawList *list) {
    list->count = list->group_count = list->patch_count = 0;
    list->fences = 0;
    list->scratch_bytes = list->barriers = 0;
    list->painted = false;
    weft_arena_reset(&list->arena);
}

void weft_list_free(DrawList *list) {
    weft_list_clear(list);
    weft_free(list->commands);
    weft_free(list->sorted);
    weft_free(list->patches);
    weft_free(list->groups);
    weft_arena_free(&list->arena);
}
