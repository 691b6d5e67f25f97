/* Sheets as Aseprite's export options write them. */
#include "tests/support/letters.h"

#include <weft/import_sheet.h>

#include <stdio.h>
#include <stdlib.h>

static WeftSpriteCache *cache;
static WeftSheet *sheet;

static void set_up(void) {
    cache = weft_cache_create(NULL);
    sheet = NULL;
    spell_file("atlas.png", "123/456/");
}

static void tear_down(void) {
    weft_sheet_destroy(sheet);
    weft_cache_destroy(cache);
}

static void load(Path path) {
    weft_sheet_destroy(sheet);
    sheet = weft_sheet_load(cache, path.text, NULL);
    assert_made(sheet);
}

/* Frames' names end with ";", and "@" stands for ".aseprite". Tags are as in "walk=2-3;". */
static Path save_export(const char *frames, const char *tags, const char *more_meta) {
    static char text[8192];
    char *end = text + sprintf(text, "{'frames': [ ");
    for (; *frames; frames = strchr(frames, ';') + 1) {
        const int length = (int)strcspn(frames, "@;");
        end += sprintf(end, "{'filename': '%.*s%s', 'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}},",
                       length, frames, frames[length] == '@' ? ".aseprite" : "");
    }
    end += sprintf(end - 1, "], 'meta': {'app': 'https://www.aseprite.org/', 'frameTags': [ ") - 1;
    for (; *tags; tags = strchr(tags, ';') + 1) {
        const char *range = strchr(tags, '=');
        end += sprintf(end, "{'name': '%.*s', 'from': %c, 'to': %c},", (int)(range - tags), tags,
                       range[1], range[3]);
    }
    (void)sprintf(end - 1, "]%s}}", more_meta);
    return write_quoted("atlas.json", text);
}

/* Each animation as "name=positions;", then each that is left out as "-name;". */
static const char *describe(void) {
    static char text[1024];
    char *end = text;
    *end = '\0';
    for (int i = 0; weft_sheet_animation(sheet, i); i++) {
        const WeftAnimation *animation = weft_sheet_animation(sheet, i);
        end += sprintf(end, "%s=", animation->name);
        for (int j = 0; j < animation->count; j++) {
            end += sprintf(end, "%d", animation->frames[j].index);
        }
        end += sprintf(end, ";");
    }
    for (int i = 0; weft_sheet_omitted_animation(sheet, i, NULL); i++) {
        end += sprintf(end, "-%s;", weft_sheet_omitted_animation(sheet, i, NULL));
    }
    return text;
}

#define HERO "hero 0@;hero 1@;"
#define SLIME "slime 0@;slime 1@;"

static const struct {
    const char *frames, *tags, *expected;
    const char *option; /* that the last omission names */
} exports[] = {
    /* Several files. */
    {HERO SLIME, "walk=0-1;hop=0-1;", "walk=01;hop=23;", NULL},
    {HERO SLIME, "idle=0-0;walk=1-1;idle=0-1;", "idle=0;walk=1;idle=23;", NULL},
    {HERO SLIME, "slime_hop=0-1;", "slime_hop=23;", NULL},
    {HERO SLIME, "hero_a=0-0;slime_b=1-1;", "hero_a=0;slime_b=3;", NULL},
    {HERO "coin2@;" SLIME, "walk=0-1;hop=0-1;", "walk=01;hop=34;", NULL},
    {HERO "hero 2@;" SLIME, "a=0-2;b=0-2;", "a=012;b=012;", NULL},
    {HERO "hero 2@;" SLIME, "hop=0-1;", "hop=34;", NULL},
    {HERO SLIME, "walk=0-1;", "-walk;", "--tagname-format"},
    {"walk 0@;walk 1@;idle 0@;idle 1@;", "walk=0-1;idle=0-1;blink=1-1;", "walk=01;idle=23;blink=3;",
     NULL},
    /* One tag, a range of frames, and split tags. */
    {"hero #walk 0@;hero #walk 1@;", "idle=0-1;walk=2-3;step=3-3;", "walk=01;step=1;-idle;",
     "--tag"},
    {"hero #die@;", "idle=0-1;die=2-2;", "die=0;-idle;", "--tag"},
    {"hero #b 0@;hero #b 1@;", "hero_a=0-1;hero_b=2-3;", "hero_b=01;-hero_a;", "--tag"},
    {HERO, "idle=0-1;walk=2-3;", "-idle;-walk;", "--frame-range"},
    {"hero #a 0@;hero #a 1@;hero #b 0@;hero #b 1@;", "a=1-2;b=2-3;", "a=01;b=23;", NULL},
    {"hero #a@;hero #b@;hero #a 0@;hero #a 1@;", "a=1-1;b=3-3;a=5-6;", "a=0;b=1;a=23;", NULL},
    {"hero #a@;slime #a@;", "a=2-2;a=1-1;", "a=0;a=1;", NULL},
    /* Ignore Empty. */
    {HERO "hero 2@;", "boom=0-3;", "boom=012;", NULL},
    {"hero 0@;hero 3@;hero 4@;", "a=0-1;b=2-2;c=3-4;", "a=0;c=12;-b;", "Ignore Empty"},
    {"hero 1@;hero 2@;hero 3@;", "a=0-1;b=2-3;", "a=0;b=12;", NULL},
    {"hero #a 1@;hero #b 0@;hero #b 2@;", "a=0-1;b=2-4;", "a=0;b=12;", NULL},
    /* Split Layers. */
    {"h (x) 0@;h (x) 1@;h (y) 1@;h (y) 2@;", "a=0-1;b=2-2;", "a=01;b=3;a (x)=01;a (y)=2;b (y)=3;",
     NULL},
    {"h (x) #a@;h (y) #a@;h (x) #b@;h (y) #b@;", "a=1-1;b=2-2;",
     "a=0;b=2;a (x)=0;a (y)=1;b (x)=2;b (y)=3;", NULL},
    /* Other formats of names. */
    {"0;1;0;1;", "a=0-1;b=0-1;", "a=01;b=23;", NULL},
    {"a:0;a:1;b:3;", "a=0-1;b=2-3;", "a=01;b=2;", NULL},
    {"h #a 0@;h #a 1@;h #b 2@;h #b 3@;", "a=0-1;b=2-3;", "a=01;b=23;", NULL},
    {"hero_001;hero_002;hero_003;", "a=0-0;b=1-1;", "a=0;b=1;", NULL},
    {"hero 1@;hero 2@;hero 3@;", "a=0-0;b=1-2;", "a=0;b=12;", NULL},
    {"hero0@;hero1@;hero2@;", "a=0-0;b=1-2;", "a=0;b=12;", NULL},
    {"a_0;b_0;a_2;_3;", "a=0-2;b=1-1;", "a=012;b=1;", NULL},
    {"a 0@;a 1@;b 0@;b 1@;", "a=0-1;b=2-3;", "a=01;b=23;", NULL},
    {"h_a_1;h_a_2;h_b_1;", "a=1-2;b=5-5;", "a=01;b=2;", NULL},
    {"x_0;x_1;y_0;y_1;", "a=0-1;", "a=01;", NULL},
    {"x_0;x_1;y_0;y_1;", "a=0-1;b=2-3;", "a=01;b=23;", NULL},
    {"head;arm;leg;", "a=1-2;", "a=12;", NULL},
    {"hero;hero;hero;", "a=1-2;", "a=12;", NULL},
    {"level 7@;", "a=0-0;", "a=0;", NULL},
};

START_TEST(a_tag_gets_the_frames_that_their_names_tell) {
    load(save_export(exports[_i].frames, exports[_i].tags, ""));
    ck_assert_str_eq(describe(), exports[_i].expected);
    const char *name = weft_sheet_omitted_animation(sheet, 0, NULL);
    if (!name) return;
    ck_assert_ptr_null(weft_sheet_find_animation(sheet, name));
    assert_error_has(exports[_i].option);
}

#define KEY(frame, width)                                                                          \
    "{'frame': " #frame ", 'bounds': {'x': 0, 'y': 0, 'w': " #width ", 'h': 1}}"
#define SLICE(keys) "{'name': 'box', 'keys': [" keys "]}"

START_TEST(a_slices_keys_move_with_their_frames) {
    static const struct {
        const char *frames, *tags, *slices;
        const char *widths; /* on each frame */
    } cases[] = {
        {HERO SLIME, "", SLICE(KEY(0, 1) "," KEY(1, 2)) "," SLICE(KEY(0, 3)), "1233"},
        {"hero #b 0@;hero #b 1@;", "b=2-3;", SLICE(KEY(0, 1) "," KEY(1, 2) "," KEY(3, 4)), "24"},
        {"hero 0@;hero 2@;hero 3@;", "", SLICE(KEY(0, 1) "," KEY(3, 2)), "112"},
        {"h (x) 1@;h (y) 0@;h (y) 1@;", "", SLICE(KEY(1, 5)), "505"},
        {HERO, "", "{'name': 'keyless'}," SLICE(KEY(0, 1)), "11"},
    };
    char meta[512];
    (void)snprintf(meta, sizeof meta, ", 'slices': [%s]", cases[_i].slices);
    load(save_export(cases[_i].frames, cases[_i].tags, meta));
    for (int i = 0; cases[_i].widths[i]; i++) {
        const WeftSlice *slice = weft_sheet_find_slice(sheet, "box", i);
        assert_made(slice);
        ck_assert_int_eq(slice->bounds.width, cases[_i].widths[i] - '0');
    }
}

static void assert_draws_at(WeftSprite *sprite, float x, const char *expected) {
    Page page = begin_page(expected);
    weft_draw_sprite(page.canvas, sprite, x, 0);
    assert_page(&page);
}

#define CUT(x, source_width, more)                                                                 \
    "{'frames': [{'frame': {'x': 1, 'y': 0, 'w': 2, 'h': 1}, 'sourceSize': {'w': " #source_width   \
    ", 'h': 1}, 'spriteSourceSize': {'x': " #x ", 'y': 0, 'w': 2, 'h': 1}, " more

START_TEST(a_cell_or_a_cropped_frame_has_no_offset) {
    load(write_quoted("atlas.json",
                      CUT(2, 2,
                          "'filename': 'a.ase', 'trimmed': true}],"
                          "'meta': {'frameTags': [{'name': 'a', 'from': 0, 'to': 0}]}}")));
    assert_draws_at(weft_sheet_sprite(sheet, 0), 0, "23../");
    ck_assert_ptr_null(weft_sheet_find_animation(sheet, "a"));
    assert_error_has("Split Grid");
    load(write_quoted("atlas.json", CUT(9, 2, "'trimmed': false, 'pivot': {'x': 0.5, 'y': 0}}]}")));
    assert_draws_at(weft_sheet_sprite(sheet, 0), 2, ".23./");
}

START_TEST(trimming_by_a_moved_grid_starts_outside_the_frame) {
    load(write_quoted("atlas.json", CUT(-1, 4, "'trimmed': true}]}")));
    assert_draws_at(weft_sheet_sprite(sheet, 0), 1, ".3../");
}

START_TEST(the_reported_sheets_are_right) {
    if (!have_test_data("the reported sheets")) return;
    const char *const cases[][2] = {{"two_files", "hero_walk=01;slime_hop=23;"},
                                    {"one_tag", "walk=01;-idle;"},
                                    {"ignore_empty", "boom=012;"},
                                    {"keyless_slice", ""},
                                    {"split_grid", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        load(data_path("inputs/reports/ase_%s.json", cases[i][0]));
        ck_assert_str_eq(describe(), cases[i][1]);
    }
    for (int i = 0; i < 4; i++) {
        const WeftSprite *cell = weft_sheet_sprite(sheet, i);
        ck_assert(weft_sprite_width(cell) == 16 && weft_sprite_height(cell) == 16);
    }
    load(data_path("inputs/reports/crop.json"));
    const WeftSprite *cropped = weft_sheet_sprite(sheet, 0);
    ck_assert(weft_sprite_width(cropped) == 6 && weft_sprite_height(cropped) == 10);
    ck_assert(20 - weft_sprite_anchor(cropped).x == 17 && 20 - weft_sprite_anchor(cropped).y == 15);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_tag_gets_the_frames_that_their_names_tell, 0,
                        sizeof exports / sizeof *exports);
    tcase_add_loop_test(tests, a_slices_keys_move_with_their_frames, 0, 5);
    tcase_add_test(tests, a_cell_or_a_cropped_frame_has_no_offset);
    tcase_add_test(tests, trimming_by_a_moved_grid_starts_outside_the_frame);
    tcase_add_test(tests, the_reported_sheets_are_right);
}
