/* Telling which of an export's files each tag is of.
 *
 * Tags come file by file, and within a file by their first frame, the longer first. So they fall
 * into groups, which go to the files in order; some files may have none. */
#include "src/import/aseprite_tags.h"

enum {
    NO_FILE = -1
};

typedef struct SourceFile {
    Source source;
    int last;  /* the highest number of its frames */
    bool gaps; /* some are missing, so empty frames were ignored */
} SourceFile;

typedef struct Group {
    Tags tags;
    int reach;
    int named;            /* the file whose title starts a tag's name, or NO_FILE */
    int earliest, latest; /* of the files that it can be of */
} Group;

/* How a group's last frame must compare with its file's. */
typedef enum Fit {
    FIT_EXACT,
    FIT_WITHIN,
    FIT_ANY,
} Fit;

/* What to assume, until the groups can go to files. */
typedef struct Guess {
    bool by_names;
    Fit fit;
    bool splits_equal; /* two tags on the same frames are of two files */
} Guess;

typedef struct Matcher {
    Tags tags;
    int *named; /* for each tag, as in Group */
    SourceFile *files;
    Group *groups;
    int file_count, group_count;
} Matcher;

int weft_tags_reach(Tags tags) {
    int reach = 0;
    for (int i = 0; i < tags.count; i++) {
        reach = tags.items[i].to > reach ? tags.items[i].to : reach;
    }
    return reach;
}

static void list_files(Matcher *matcher, const Origin *origin) {
    for (int i = 0; i < origin->strip_count; i++) {
        const Strip *strip = &origin->strips[i];
        SourceFile *file = &matcher->files[strip->file];
        const int last = weft_strip_last(origin, strip);
        if (file->source.count++ == 0) file->source.strips = strip;
        if (last > file->last) file->last = last;
        file->gaps |= last >= strip->count;
    }
}

static int file_named_by(const Matcher *matcher, Words name) {
    int best = NO_FILE;
    size_t longest = 0;
    for (int i = 0; i < matcher->file_count; i++) {
        const Words title = matcher->files[i].source.strips->title;
        if (title.length <= longest || !weft_words_start(name, title)) continue;
        best = i;
        longest = title.length;
    }
    return best;
}

static bool starts_over(const Tag *previous, const Tag *tag, bool splits_equal) {
    if (tag->from != previous->from) return tag->from < previous->from;
    if (tag->to != previous->to) return tag->to > previous->to;
    return splits_equal || weft_words_equal(tag->name, previous->name);
}

static void form_groups(Matcher *matcher, Guess guess) {
    Group *group = NULL;
    matcher->group_count = 0;
    for (int i = 0; i < matcher->tags.count; i++) {
        Tag *tag = &matcher->tags.items[i];
        const int named = guess.by_names ? matcher->named[i] : NO_FILE;
        if (!group || starts_over(tag - 1, tag, guess.splits_equal) ||
            (named != NO_FILE && group->named != NO_FILE && named != group->named)) {
            group = &matcher->groups[matcher->group_count++];
            *group = (Group){.tags.items = tag, .named = NO_FILE};
        }
        group->tags.count++;
        if (tag->to > group->reach) group->reach = tag->to;
        if (named != NO_FILE) group->named = named;
    }
}

static bool suits(const Matcher *matcher, const Group *group, int file, Fit fit) {
    if (group->named != NO_FILE) return group->named == file;
    const int last = matcher->files[file].last;
    return fit == FIT_ANY || group->reach == last || (fit == FIT_WITHIN && group->reach < last);
}

/* Finds each group's earliest and latest file. False if the groups cannot all have one. */
static bool place_groups(Matcher *matcher, Guess guess) {
    form_groups(matcher, guess);
    int file = 0;
    for (int i = 0; i < matcher->group_count; i++) {
        Group *group = &matcher->groups[i];
        while (file < matcher->file_count && !suits(matcher, group, file, guess.fit)) file++;
        if (file == matcher->file_count) return false;
        group->earliest = file++;
    }
    file = matcher->file_count - 1;
    for (int i = matcher->group_count - 1; i >= 0; i--) {
        Group *group = &matcher->groups[i];
        while (!suits(matcher, group, file, guess.fit)) file--;
        group->latest = file--;
    }
    return true;
}

static bool place_by_best_guess(Matcher *matcher) {
    for (int by_names = 1; by_names >= 0; by_names--) {
        for (int fit = FIT_EXACT; fit <= FIT_ANY; fit++) {
            if (place_groups(matcher, (Guess){by_names, (Fit)fit, true}) ||
                place_groups(matcher, (Guess){by_names, (Fit)fit, false})) {
                return true;
            }
        }
    }
    return false;
}

static void leave_out(Tags tags, const char *obstacle) {
    for (int i = 0; i < tags.count; i++) tags.items[i].obstacle = obstacle;
}

/* A range of frames is numbered from 0 wherever it starts. It shows only in a tag past its end. */
static void give_file(Tags tags, const SourceFile *file) {
    for (int i = 0; i < tags.count; i++) {
        tags.items[i].source = file->source;
        if (tags.items[i].from <= file->last || file->gaps) continue;
        leave_out(tags, "only some frames were exported (Frames, --frame-range or --tag), and "
                        "their names do not tell which");
        return;
    }
}

/* Whether the strips are not files, but pieces of one that the tags run across. */
static bool runs_across(Matcher *matcher, const Origin *origin) {
    form_groups(matcher, (Guess){0});
    const int reach = matcher->groups[0].reach;
    if (matcher->group_count > 1 || reach >= origin->frame_count) return false;
    for (int i = 0; i < matcher->file_count; i++) {
        if (reach <= matcher->files[i].last) return false;
    }
    return !origin->default_names || reach == origin->frame_count - 1;
}

static void give_files(Matcher *matcher, const Origin *origin) {
    static const char unknown[] = "the sheet has several files, and does not tell which the tag is "
                                  "of: export with Item Tagname (--tagname-format) {title}_{tag}";
    for (int i = 0; i < matcher->tags.count; i++) {
        matcher->named[i] = file_named_by(matcher, matcher->tags.items[i].name);
    }
    if (!place_by_best_guess(matcher)) {
        leave_out(matcher->tags, unknown);
        return;
    }
    /* With names of another form, strips that share one group are most likely a file's layers. */
    const bool layers = !origin->default_names && matcher->group_count == 1;
    for (int i = 0; i < matcher->group_count; i++) {
        const Group *group = &matcher->groups[i];
        if (group->earliest == group->latest || layers) {
            give_file(group->tags, &matcher->files[group->earliest]);
        } else {
            leave_out(group->tags, unknown);
        }
    }
}

bool weft_tags_find_files(const Origin *origin, Tags tags) {
    Matcher matcher = {tags, .file_count = origin->strips[origin->strip_count - 1].file + 1};
    matcher.named = weft_load_take(origin->load, (size_t)tags.count, sizeof *matcher.named);
    matcher.files = weft_load_take(origin->load, (size_t)matcher.file_count, sizeof *matcher.files);
    matcher.groups = weft_load_take(origin->load, (size_t)tags.count, sizeof *matcher.groups);
    if (!weft_load_ok(origin->load)) return true;
    list_files(&matcher, origin);
    if (matcher.file_count == 1) {
        give_file(tags, matcher.files);
    } else if (runs_across(&matcher, origin)) {
        return false;
    } else {
        give_files(&matcher, origin);
    }
    return true;
}
