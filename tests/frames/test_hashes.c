/* Every frame has the hashes in hashes.txt, however it is drawn. WEFT_FRAMES=word keeps only the
 * frames with that word in their name. */
#include "tests/frames/frames.h"
#include "tests/support/fonts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Line {
    char text[256];
    uint64_t hashes[COLUMN_COUNT];
    bool found;
} Line;

/* The line of that frame; with a NULL name, none. Returns the number of lines in the file. */
static int find_line(const char *name, Line *line) {
    FILE *file = fopen("tests/frames/hashes.txt", "r");
    ck_assert_ptr_nonnull(file);
    int count = 0;
    for (; fgets(line->text, sizeof line->text, file); count++) {
        char *rest = line->text + strcspn(line->text, " ");
        *rest++ = '\0';
        if (!name || strcmp(line->text, name) != 0) continue;
        ck_assert_msg(!line->found, "hashes.txt has %s twice", name);
        line->found = true;
        for (int i = 0; i < COLUMN_COUNT; i++) line->hashes[i] = strtoull(rest, &rest, 16);
    }
    (void)fclose(file);
    return count;
}

static int count_frames(void) {
    Frame frame;
    int count = 0;
    while (find_frame(count, &frame)) count++;
    return count;
}

static void expect_hash(const Frame *frame, const Line *line, Run run) {
    static const char *const columns[] = {"XRGB8888", "ARGB8888", "palette-remap"};
    uint64_t hash = 0;
    ck_assert_msg(hash_frame(frame, &run, &hash) == WEFT_OK, "%s: %s", frame->name, weft_error());
    ck_assert_msg(hash == line->hashes[run.column],
                  "%s has changed to %016" PRIx64 " (%s, blitter %s, %d threads%s%s)", frame->name,
                  hash, columns[run.column], run.blitter ? run.blitter : "default", run.threads,
                  run.track_damage ? ", damage" : "", run.budget ? ", small cache" : "");
}

START_TEST(a_frame_keeps_its_pixels) {
    Frame frame;
    Line line = {0};
    ck_assert(find_frame(_i, &frame));
    if (frame.family->needs_font && !have_font(OUTLINE_FONT_PATH)) return;
    find_line(frame.name, &line);
    ck_assert_msg(line.found, "hashes.txt lacks %s", frame.name);
    /* `simple` is slow, so it takes the two formats in turn. */
    expect_hash(&frame, &line, (Run){_i % 2 ? COLUMN_ARGB : COLUMN_XRGB, "simple", .threads = 1});
    for (int i = 1; test_blitter(i); i++) {
        expect_hash(&frame, &line, (Run){COLUMN_XRGB, test_blitter(i)->name, .threads = 1});
        expect_hash(&frame, &line, (Run){COLUMN_ARGB, test_blitter(i)->name, .threads = 1});
    }
    expect_hash(&frame, &line, (Run){COLUMN_PALETTE, .threads = 1});
    expect_hash(&frame, &line, (Run){COLUMN_XRGB, .threads = 3, .track_damage = true});
    expect_hash(&frame, &line, (Run){COLUMN_ARGB, .threads = 3, .budget = 1});
}

START_TEST(no_frame_has_gone) {
    Line line = {0};
    ck_assert_int_eq(find_line(NULL, &line), count_frames());
}

void add_tests(TCase *tests) {
    const char *word = getenv("WEFT_FRAMES");
    Frame frame;
    for (int i = 0; find_frame(i, &frame); i++) {
        if (word && !strstr(frame.name, word)) continue;
        tcase_add_loop_test(tests, a_frame_keeps_its_pixels, i, i + 1);
    }
    tcase_add_test(tests, no_frame_has_gone);
}
