/* Errors, memory and files. */
#include "src/base/memory.h"
#include "tests/support/meter.h"
#include "tests/support/rig.h"

START_TEST(a_message_may_quote_the_last_and_is_cut_when_long) {
    weft_fail(WEFT_ERROR_FILE, "inner");
    ck_assert_int_eq(weft_fail(WEFT_ERROR_DATA, "outer: %s", weft_error()), WEFT_ERROR_DATA);
    ck_assert_str_eq(weft_error(), "outer: inner");
    weft_fail(WEFT_ERROR_DATA, "%5000d", 1);
    ck_assert_uint_eq(strlen(weft_error()), 1023);
}

START_TEST(a_size_that_overflows_is_refused_without_asking) {
    Meter meter;
    start_meter(&meter);
    uint8_t *block = weft_allocate(3, 1);
    assert_not_made(weft_allocate(SIZE_MAX / 2 + 2, 2), WEFT_ERROR_MEMORY, "out of memory");
    assert_not_made(weft_reallocate(block, SIZE_MAX, 1), WEFT_ERROR_MEMORY, "out of memory");
    ck_assert(meter.requests == 1 && block[0] == 0 && block[2] == 0);
    weft_free(block);
    weft_free(weft_allocate(0, 0));
    weft_free(NULL);
    stop_meter(&meter);
}

START_TEST(an_arena_keeps_its_bytes_apart_and_reuses_them) {
    Meter meter;
    start_meter(&meter);
    Arena arena = {0};
    size_t requests = 0;
    for (int round = 0; round < 2; round++) {
        Random dice = {19};
        uint8_t *blocks[100];
        size_t sizes[100];
        requests = meter.requests;
        for (int i = 0; i < 100; i++) {
            sizes[i] = (size_t)random_int(&dice, 1, i % 10 ? 9000 : 200000);
            blocks[i] = memset(weft_arena_take(&arena, sizes[i]), i, sizes[i]);
            ck_assert_uint_eq((uintptr_t)blocks[i] % _Alignof(max_align_t), 0);
        }
        for (int i = 0; i < 100; i++) ck_assert(blocks[i][0] == i && blocks[i][sizes[i] - 1] == i);
        weft_arena_reset(&arena);
    }
    ck_assert_uint_eq(meter.requests, requests);
    weft_arena_free(&arena);
    stop_meter(&meter);
}

START_TEST(a_file_is_read_whole_up_to_its_limit) {
    const Path path = write_scratch("five", "ab\0de", 5);
    WeftBytes bytes;
    assert_ok(weft_read_file(path.text, 5, &bytes));
    ck_assert_uint_eq(bytes.size, 5);
    ck_assert_mem_eq(bytes.data, "ab\0de", 6);
    weft_free(bytes.data);
    assert_fails(weft_read_file(path.text, 4, &bytes), WEFT_ERROR_LIMIT, "five: the file is over");
    ck_assert(!bytes.data && bytes.size == 0);
    assert_fails(weft_read_file(scratch_path("").text, 4, &bytes), WEFT_ERROR_FILE, "cannot read");
    assert_fails(weft_read_file(scratch_path("none").text, 4, &bytes), WEFT_ERROR_FILE,
                 "none: cannot open");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_message_may_quote_the_last_and_is_cut_when_long);
    tcase_add_test(tests, a_size_that_overflows_is_refused_without_asking);
    tcase_add_test(tests, an_arena_keeps_its_bytes_apart_and_reuses_them);
    tcase_add_test(tests, a_file_is_read_whole_up_to_its_limit);
}
