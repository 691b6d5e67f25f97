/* Turning an export's tags into animations. */
#include "src/import/aseprite_tags.h"

#include <limits.h>
#include <stdio.h>

static Tag read_tag(const Origin *origin, const Node *node) {
    static const char *const directions[] = {[WEFT_DIRECTION_FORWARD] = "forward",
                                             [WEFT_DIRECTION_REVERSE] = "reverse",
                                             [WEFT_DIRECTION_PING_PONG] = "pingpong",
                                             [WEFT_DIRECTION_PING_PONG_REVERSE] =
                                                 "pingpong_reverse",
                                             NULL};
    const int last = (origin->by_aseprite ? WEFT_MAX_SHEET_FRAMES : origin->frame_count) - 1;
    Tag tag = {node, .from = weft_member_require_int(node, "from", 0, last)};
    tag.to = weft_member_require_int(node, "to", tag.from, last);
    tag.animation.direction =
        (WeftDirection)weft_node_choice(weft_node_find(node, "direction"), directions);
    tag.animation.repeat = (int)weft_node_integer(weft_node_find(node, "repeat"), 0, INT_MAX, 0);
    tag.animation.name = weft_member_text(node, "name", "");
    tag.name = weft_words(tag.animation.name);
    return tag;
}

/* What the numbers in all the names have in common. */
typedef struct Numbering {
    int lowest, highest;
    bool gaps;       /* within a strip */
    bool split_tags; /* a default name has a tag in it */
} Numbering;

static Numbering numbering_of(const Origin *origin) {
    Numbering all = {.lowest = INT_MAX};
    for (const Strip *strip = origin->strips; strip < origin->strips + origin->strip_count;
         strip++) {
        const int first = origin->numbers[strip->first];
        const int last = weft_strip_last(origin, strip);
        if (first < all.lowest) all.lowest = first;
        if (last > all.highest) all.highest = last;
        all.gaps |= last - first >= strip->count && !strip->mixed;
        all.split_tags |= strip->tag.length > 0 && !strip->mixed;
    }
    return all;
}

static void add_to_numbers(Origin *origin, int first, int count, int amount) {
    for (int i = first; i < first + count; i++) origin->numbers[i] += amount;
}

/* Whether every tag's positions in the sheet start a strip that is named after it, or lie in such a
 * tag. That is a whole file with a format such as "{tag}_{tagframe}". */
static bool names_confirm_positions(const Origin *origin, Tags tags) {
    if (weft_tags_reach(tags) >= origin->frame_count) return false;
    for (int i = 0; i < tags.count; i++) {
        const Tag *tag = &tags.items[i];
        const bool hidden = i + 1 < tags.count && tag[1].from == tag->from && tag[1].to < tag->to;
        bool named = hidden;
        for (int j = 0; j < origin->strip_count && !named; j++) {
            const Strip *strip = &origin->strips[j];
            named = strip->first == tag->from && weft_words_end(strip->stem, tag->name);
        }
        if (!named) return false;
    }
    return true;
}

/* How well a tag's name matches a strip's; 0 if it does not. --tagname-format can add to it. */
static size_t likeness(const Origin *origin, const Strip *strip, const Tag *tag) {
    if (strip->mixed || strip->count - 1 > tag->to - tag->from) return 0;
    if (strip->tag.length == 0) {
        const bool fits = weft_strip_last(origin, strip) <= tag->to - tag->from + 1;
        return fits && weft_words_end(strip->stem, tag->name) ? tag->name.length : 0;
    }
    if (weft_words_equal(tag->name, strip->tag)) return 2;
    return weft_words_end(tag->name, strip->tag) || weft_words_start(tag->name, strip->tag);
}

/* The tag that a strip is named after, or NULL. Of several, the first that has no strips yet. */
static Tag *tag_of(const Origin *origin, const Strip *strip, Tags tags) {
    Tag *best = NULL;
    size_t best_score = 1;
    for (int i = 0; i < tags.count; i++) {
        Tag *tag = &tags.items[i];
        const size_t score = 2 * likeness(origin, strip, tag) + (tag->source.count == 0);
        if (score <= best_score) continue;
        best = tag;
        best_score = score;
    }
    return best;
}

static bool all_strips_name_tags(const Origin *origin, Tags tags) {
    for (int i = 0; i < origin->strip_count; i++) {
        if (!tag_of(origin, &origin->strips[i], tags)) return false;
    }
    return true;
}

static bool is_next_layer(const Strip *previous, const Strip *strip) {
    return previous->file == strip->file && weft_words_equal(previous->tag, strip->tag) &&
           !weft_words_equal(previous->layer, strip->layer);
}

/* For an export of one tag or of split tags, whose strips each count from their tag's start. */
static void give_named_strips(Origin *origin, Tags tags, int base) {
    Tag *tag = NULL;
    for (int i = 0; i < origin->strip_count; i++) {
        const Strip *strip = &origin->strips[i];
        if (tag && is_next_layer(strip - 1, strip)) {
            tag->source.count++;
        } else {
            tag = tag_of(origin, strip, tags);
            if (tag && tag->source.count == 0) tag->source = (Source){strip, 1};
        }
        if (tag) add_to_numbers(origin, strip->first, strip->count, tag->from - base);
    }
    const Tag *outer = NULL;
    for (tag = tags.items; tag < tags.items + tags.count; tag++) {
        if (tag->source.count > 0) {
            outer = tag;
        } else if (outer && outer->from <= tag->from && tag->to <= outer->to &&
                   tag->to - tag->from < outer->to - outer->from) {
            tag->source = outer->source;
        } else {
            tag->obstacle = "its frames were not exported (Frames, --tag or Ignore Empty)";
        }
    }
}

/* "{frame1}" counts from 1, and so does the default format if the first frame was ignored. */
static bool counts_from_1(const Origin *origin, Numbering all, int reach) {
    if (all.lowest != 1) return false;
    return origin->default_names ? reach + 1 == all.highest : reach < all.highest;
}

static void find_sources(Origin *origin, Tags tags) {
    const Numbering all = numbering_of(origin);
    const int reach = weft_tags_reach(tags);
    if (all.split_tags) {
        give_named_strips(origin, tags, 0);
        return;
    }
    if (all.lowest > reach ||
        (!all.gaps && origin->strip_count > 1 && names_confirm_positions(origin, tags))) {
        weft_origin_ignore_names(origin);
    } else if (all_strips_name_tags(origin, tags)) {
        give_named_strips(origin, tags, all.lowest == 1 && !origin->default_names);
        return;
    } else if (counts_from_1(origin, all, reach)) {
        add_to_numbers(origin, 0, origin->frame_count, -1);
    }
    if (weft_tags_find_files(origin, tags)) return;
    weft_origin_ignore_names(origin);
    weft_tags_find_files(origin, tags);
}

/* Returns whether the strip has any of the tag's frames. */
static bool add_animation(const Origin *origin, const Tag *tag, const Strip *strip,
                          const char *name) {
    const int first = weft_origin_find(origin, strip, tag->from);
    WeftAnimation animation = tag->animation;
    animation.name = name;
    animation.frames = weft_sheet_frame(origin->sheet, first);
    animation.count = weft_origin_find(origin, strip, tag->to + 1) - first;
    if (animation.count == 0) return false;
    weft_node_check(tag->node, weft_sheet_add_animation(origin->sheet, &animation) == WEFT_OK);
    return true;
}

static void add_tag(const Origin *origin, const Tag *tag) {
    const char *name = tag->animation.name;
    for (int i = 0; !tag->obstacle && i < tag->source.count; i++) {
        if (add_animation(origin, tag, &tag->source.strips[i], name)) return;
    }
    const char *reason = tag->obstacle;
    if (!reason) reason = "its frames are all empty, and were not exported (Ignore Empty)";
    weft_node_check(tag->node, weft_sheet_omit_animation(origin->sheet, name, reason) == WEFT_OK);
}

static void add_layers(const Origin *origin, const Tag *tag) {
    for (int i = 0; !tag->obstacle && i < tag->source.count && weft_load_ok(origin->load); i++) {
        const Strip *strip = &tag->source.strips[i];
        if (strip->layer.length == 0) continue;
        const size_t size = tag->name.length + strip->layer.length + sizeof " ()";
        char *name = weft_load_take(origin->load, size, 1);
        if (!name) return;
        (void)snprintf(name, size, "%s (%.*s)", tag->animation.name, (int)strip->layer.length,
                       strip->layer.text);
        add_animation(origin, tag, strip, name);
    }
}

void weft_origin_read_tags(Origin *origin, const Node *list) {
    if (!weft_node_first(list) || !weft_origin_afford(list, list->count, origin->strip_count)) {
        return;
    }
    Tags tags = {weft_load_take(origin->load, list->count, sizeof(Tag)), 0};
    for (const Node *node = list->first; node && tags.items; node = node->next) {
        Tag *tag = &tags.items[tags.count++];
        *tag = read_tag(origin, node);
        if (origin->split_grid) tag->obstacle = "its frames were cut into cells (Split Grid)";
    }
    if (weft_load_ok(origin->load) && !origin->split_grid) find_sources(origin, tags);
    for (int i = 0; i < tags.count && weft_load_ok(origin->load); i++) {
        add_tag(origin, &tags.items[i]);
    }
    for (int i = 0; i < tags.count; i++) add_layers(origin, &tags.items[i]);
}
