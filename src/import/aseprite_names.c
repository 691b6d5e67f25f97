/* Grouping a sheet's frames into strips by their names. */
#include "src/import/aseprite.h"

#include <weft/import_sheet.h>

#include <string.h>

enum {
    NO_NUMBER = -1,
    MOST_DIGITS = 7
};

typedef struct Name {
    Words stem;
    int number;
} Name;

Words weft_words(const char *text) {
    return (Words){text, strlen(text)};
}

bool weft_words_equal(Words a, Words b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0);
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool is_separator(char letter) {
    return letter && strchr(" _-:./\\#|,", letter);
}

bool weft_words_start(Words words, Words start) {
    return start.length > 0 && start.length <= words.length &&
           memcmp(words.text, start.text, start.length) == 0 &&
           (start.length == words.length || is_separator(words.text[start.length]));
}

bool weft_words_end(Words words, Words end) {
    if (end.length == 0 || end.length > words.length) return false;
    const char *rest = words.text + words.length - end.length;
    return memcmp(rest, end.text, end.length) == 0 &&
           (rest == words.text || is_separator(rest[-1]));
}

static bool has_own_extension(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && (strcmp(dot, ".aseprite") == 0 || strcmp(dot, ".ase") == 0);
}

bool weft_origin_is_aseprite(const Node *meta, const char *frame_name) {
    const Node *app = weft_node_find(meta, "app");
    const char *text = app && app->text ? app->text : "";
    return strstr(text, "aseprite") || strstr(text, "ibresprite") || has_own_extension(frame_name);
}

static Words without_extension(const char *name) {
    const char *dot = strrchr(name, '.');
    const bool has_one = dot && dot[1] && !dot[1 + strspn(dot + 1, "abcdefghijklmnopqrstuvwxyz")];
    return (Words){name, has_one ? (size_t)(dot - name) : strlen(name)};
}

static size_t final_digits(Words words) {
    size_t count = 0;
    while (count < words.length && is_digit(words.text[words.length - 1 - count])) count++;
    return count;
}

static bool ends_in_spaced_number(Words words) {
    const size_t digits = final_digits(words);
    return digits > 0 && digits < words.length && words.text[words.length - 1 - digits] == ' ';
}

static const char *name_at(const Origin *origin, int index) {
    return weft_sheet_frame(origin->sheet, index)->name;
}

/* A file of one frame has no number, though its title may end in digits. */
static bool has_default_names(const Origin *origin) {
    bool spaced = false;
    bool digits = false;
    for (int i = 0; i < origin->frame_count; i++) {
        if (!has_own_extension(name_at(origin, i))) return false;
        const Words words = without_extension(name_at(origin, i));
        spaced |= ends_in_spaced_number(words);
        digits |= final_digits(words) > 0;
    }
    return spaced || !digits;
}

static Name split_name(const Origin *origin, int index) {
    Name name = {without_extension(name_at(origin, index)), 0};
    const size_t digits = final_digits(name.stem);
    if (origin->default_names && !ends_in_spaced_number(name.stem)) return name;
    if (digits == 0 || digits > MOST_DIGITS) return (Name){name.stem, NO_NUMBER};
    name.stem.length -= digits;
    for (size_t i = 0; i < digits; i++) {
        name.number = name.number * 10 + name.stem.text[name.stem.length + i] - '0';
    }
    while (name.stem.length > 0 && is_separator(name.stem.text[name.stem.length - 1])) {
        name.stem.length--;
    }
    return name;
}

/* Takes what follows the first " MARK" off the words, and returns it. */
static Words split_off(Words *words, char mark) {
    for (size_t i = 0; i + 1 < words->length; i++) {
        if (words->text[i] != ' ' || words->text[i + 1] != mark) continue;
        const Words rest = {words->text + i + 2, words->length - i - 2};
        words->length = i;
        return rest;
    }
    return (Words){0};
}

static Strip begin_strip(const Origin *origin, int first, Words stem) {
    Strip strip = {.first = first, .count = 1, .stem = stem, .title = stem};
    if (!origin->default_names) return strip;
    strip.tag = split_off(&strip.title, '#');
    if (strip.title.length > 0 && strip.title.text[strip.title.length - 1] == ')') {
        strip.layer = split_off(&strip.title, '(');
        strip.layer.length -= strip.layer.length > 0;
    }
    return strip;
}

/* A format such as "{tag}:{frame}" changes its stem within one file. */
static bool continues(const Origin *origin, const Strip *strip, const Strip *next) {
    const int step = origin->numbers[next->first] - origin->numbers[next->first - 1];
    if (step <= 0 || !weft_words_equal(strip->layer, next->layer)) return false;
    return step == 1 || next->tag.length == 0 || weft_words_equal(strip->stem, next->stem);
}

static void add_frame(Origin *origin, Strip next) {
    if (origin->strip_count > 0) {
        Strip *last = &origin->strips[origin->strip_count - 1];
        if (continues(origin, last, &next)) {
            last->count++;
            last->mixed |= !weft_words_equal(last->stem, next.stem);
            return;
        }
        next.file =
            last->file + (!origin->default_names || !weft_words_equal(last->title, next.title));
    }
    origin->strips[origin->strip_count++] = next;
}

void weft_origin_ignore_names(Origin *origin) {
    for (int i = 0; i < origin->frame_count; i++) origin->numbers[i] = i;
    origin->strips[0] = (Strip){.count = origin->frame_count, .mixed = true};
    origin->strip_count = 1;
}

void weft_origin_read_names(Origin *origin) {
    const size_t count = (size_t)origin->frame_count;
    origin->numbers = weft_load_take(origin->load, count, sizeof *origin->numbers);
    origin->strips =
        weft_load_take(origin->load, origin->by_aseprite ? count : 1, sizeof *origin->strips);
    if (!origin->numbers || !origin->strips) return;
    origin->default_names = origin->by_aseprite && has_default_names(origin);
    bool numbered = origin->by_aseprite;
    for (int i = 0; i < origin->frame_count && numbered; i++) {
        const Name name = split_name(origin, i);
        origin->numbers[i] = name.number;
        add_frame(origin, begin_strip(origin, i, name.stem));
        numbered = name.number != NO_NUMBER &&
                   (i == 0 || strcmp(name_at(origin, i - 1), name_at(origin, i)) != 0);
    }
    if (!numbered) weft_origin_ignore_names(origin);
}

bool weft_origin_is_plain(const Origin *origin) {
    const int last = origin->frame_count - 1;
    return origin->strip_count == 1 && origin->numbers[last] == last;
}

int weft_origin_find(const Origin *origin, const Strip *strip, int64_t number) {
    int low = strip->first;
    int high = strip->first + strip->count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (origin->numbers[middle] < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool weft_origin_afford(const Node *node, int64_t things, int64_t others) {
    if (things * others <= WEFT_MAX_SHEET_PAIRS) return true;
    weft_node_fail(node, WEFT_ERROR_LIMIT,
                   "matching \"%s\" to the frames is over the limit of %d pairs", node->name,
                   WEFT_MAX_SHEET_PAIRS);
    return false;
}
