#include "src/import/decimal.h"
#include "src/import/tree.h"
#include "tests/support/allocations.h"
#include "tests/support/test.h"

#include <stdlib.h>

/* A hook that gives the same text for every path, with no zero after it. */
static WeftStatus read_text(void *user, const char *path, size_t limit, WeftBytes *bytes) {
    (void)path, (void)limit;
    const char *const *text = user;
    bytes->size = strlen(*text);
    bytes->data = weft_allocate(bytes->size, 1);
    memcpy(bytes->data, *text, bytes->size);
    return WEFT_OK;
}

static const Node *parse(Load *load, const char *text) {
    static const char *current;
    current = text;
    weft_load_begin(load, "art/a.txt", &(WeftImportOptions){read_text, &current});
    return weft_tree_parse(weft_load_first_file(load));
}

START_TEST(json_and_xml_read_alike) {
    const char *const texts[] = {
        "\xef\xbb\xbf{\"w\": 12, \"on\": true,\r\n\"p\": {\"x\": -1.5, \"n\": \"a\\\"[,\"}}",
        "\xef\xbb\xbf<m w='12' on='1'>\r\n<p x='-1.5'><n>a&quot;[,</n></p></m>",
    };
    Load load;
    const Node *root = parse(&load, texts[_i]);
    ck_assert_int_eq(weft_member_int(root, "w", 0), 12);
    ck_assert_int_eq(weft_member_int(root, "h", 7), 7);
    ck_assert(weft_member_bool(root, "on", false));
    ck_assert(weft_member_float(weft_node_find(root, "p"), "x", 0) == -1.5F);
    ck_assert_str_eq(weft_member_text(weft_node_find(root, "p"), "n", ""), "a\"[,");
    assert_ok(weft_load_end(&load));
}

START_TEST(a_wrong_value_is_placed_and_the_first_failure_stays) {
    Load load;
    const Node *root =
        parse(&load, "{\"a\": [1, 2], \"b\": [{}, \"\\\",\"],\n \"é\": 1, \"w\": 1.5}");
    ck_assert_mem_eq(weft_node_find(root, "a")->numbers, "1, 2]", 5);
    ck_assert_int_eq(weft_member_require_int(root, "w", 1, 9), 1);
    weft_node_require(root, "h");
    ck_assert_int_eq(weft_load_end(&load), WEFT_ERROR_DATA);
    ck_assert_str_eq(weft_error(), "art/a.txt:2:10: \"w\" is not a whole number from 1 to 9");
}

START_TEST(broken_text_is_placed) {
    const char *const cases[][2] = {
        {"", "art/a.txt:1:1: the file is empty"},
        {"GIF89a", "art/a.txt:1:1: the file is neither JSON nor XML"},
        {"{\"a\": 1,\r\n \"b\": ?}", "art/a.txt:2:7: broken JSON: unexpected text"},
        {"{\"a\": [1,", "art/a.txt:1:10: broken JSON: it ends too soon"},
        {"{\"a\": 1,\n}", "a comma before a closing bracket"},
        {"[[1, ], 2]", "a comma before a closing bracket"},
        {"// note\n{}", "art/a.txt:1:1: broken JSON: comments are not allowed"},
        {"{ /* note */ }", "comments are not allowed"},
        {"<a>\n<b></a>", "art/a.txt:2:6: broken XML: mismatched tag"},
        {"<a>\n<b/>", "art/a.txt:2:5: broken XML: it ends too soon"},
        {"<!DOCTYPE a [<!ENTITY b 'c'>]><a/>", "inside a DOCTYPE"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Load load;
        ck_assert_ptr_null(parse(&load, cases[i][0]));
        ck_assert_int_eq(weft_load_end(&load), WEFT_ERROR_DATA);
        assert_error_has(cases[i][1]);
    }
}

START_TEST(raw_tabs_and_line_ends_in_a_string_are_kept) {
    Load load;
    const Node *root = parse(&load, "{\"a\": \"x\ty\\\"\nz\", \"b\t\": 1,\n \"c\": true}");
    ck_assert_str_eq(weft_member_text(root, "a", ""), "x\ty\"\nz");
    ck_assert_int_eq(weft_member_int(root, "b\t", 0), 1);
    weft_member_text(root, "c", "");
    weft_load_end(&load);
    ck_assert_str_eq(weft_error(), "art/a.txt:3:2: \"c\" is not text");
}

START_TEST(numbers_before_another_kind_of_item_are_items_too) {
    Load load;
    const Node *root = parse(&load, "[1, -2.5 ,null, 4]");
    ck_assert(root->kind == NODE_ARRAY && root->count == 4);
    ck_assert(root->first->number == 1 && root->first->next->number == -2.5);
    ck_assert(root->first->next->next->next->number == 4);
    assert_ok(weft_load_end(&load));
}

static WeftStatus parse_file(const void *path) {
    Load load;
    weft_load_begin(&load, path, NULL);
    weft_tree_parse(weft_load_first_file(&load));
    return weft_load_end(&load);
}

/* The escapes make the parser grow a buffer of its own. */
START_TEST(running_out_of_memory_is_not_called_broken_text) {
    static char text[100000];
    memset(text, 'x', sizeof text);
    const char *start = _i ? "<a b='&amp;" : "{\"b\": \"\\n";
    const char *end = _i ? "'/>" : "\"} ";
    for (int i = 0; start[i]; i++) text[i] = start[i];
    for (size_t i = 0; i < 3; i++) text[sizeof text - 3 + i] = end[i];
    fail_each_allocation(parse_file, write_scratch("long", text, sizeof text).text);
}

static WeftStatus parse_nested(const char *open, const char *middle, const char *close, int depth) {
    char *text = calloc((size_t)depth + 1, 8);
    char *end = text;
    for (int i = 0; i <= depth * 2; i++) {
        const char *side = i < depth ? open : close;
        for (const char *part = i == depth ? middle : side; *part;) *end++ = *part++;
    }
    Load load;
    parse(&load, text);
    free(text);
    return weft_load_end(&load);
}

START_TEST(nesting_is_limited) {
    assert_ok(parse_nested("[", "1", "]", WEFT_MAX_IMPORT_NESTING));
    assert_ok(parse_nested("<a>", "1", "</a>", WEFT_MAX_IMPORT_NESTING));
    const int depths[] = {WEFT_MAX_IMPORT_NESTING + 1, 100000};
    ck_assert_int_eq(parse_nested("[", "1", "]", depths[_i]), WEFT_ERROR_LIMIT);
    ck_assert_int_eq(parse_nested("<a>", "1", "</a>", depths[_i]), WEFT_ERROR_LIMIT);
    assert_error_has("limit of 128 levels");
}

START_TEST(a_name_is_resolved_against_the_file_that_has_it) {
    const char *const cases[][3] = {
        {"a.tmx", "b.png", "b.png"},
        {"maps/a.tmx", "..\\art\\.\\草 地.PNG", "art/草 地.PNG"},
        {"./maps//a.tmx", "../../../b.png", "../../b.png"},
        {"/maps/a.tmx", "../b.png", "/b.png"},
        {"maps/a.tmx", "/art/b.png", "/art/b.png"},
        {"maps\\a.tmx", "C:\\art\\b.png", "C:/art/b.png"},
        {"\\\\host\\maps\\a.tmx", "b.png", "//host/maps/b.png"},
    };
    Load load;
    weft_load_begin(&load, "", NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const File asker = {.load = &load, .path = cases[i][0]};
        ck_assert_str_eq(weft_file_resolve(&asker, cases[i][1]), cases[i][2]);
    }
    assert_ok(weft_load_end(&load));
}

START_TEST(decimals_equal_the_compilers) {
    const struct {
        const char *text;
        double value;
    } cases[] = {{"0", 0},
                 {" -.5 ", -.5},
                 {"1397.47", 1397.47},
                 {"+1.5e+3", 1.5e3},
                 {"7.1E-15", 7.1e-15},
                 {"4294967295", 4294967295.0},
                 {"100000000000000000000000.0", 1e23}};
    double value = 0;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert_str_eq(weft_read_decimal(cases[i].text, &value), "");
        ck_assert_msg(value == cases[i].value, "%s gives %.17g", cases[i].text, value);
    }
    ck_assert_str_eq(weft_read_decimal("1,5", &value), ",5");
    const char *const wrong[] = {"", "-", ".", "nan", "inf", "1e999", "1e99999999999999999999"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        ck_assert_ptr_null(weft_read_decimal(wrong[i], &value));
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, json_and_xml_read_alike, 0, 2);
    tcase_add_test(tests, a_wrong_value_is_placed_and_the_first_failure_stays);
    tcase_add_test(tests, broken_text_is_placed);
    tcase_add_test(tests, raw_tabs_and_line_ends_in_a_string_are_kept);
    tcase_add_test(tests, numbers_before_another_kind_of_item_are_items_too);
    tcase_add_loop_test(tests, running_out_of_memory_is_not_called_broken_text, 0, 2);
    tcase_add_loop_test(tests, nesting_is_limited, 0, 2);
    tcase_add_test(tests, a_name_is_resolved_against_the_file_that_has_it);
    tcase_add_test(tests, decimals_equal_the_compilers);
}
