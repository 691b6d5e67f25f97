/* For test_counts.sh: one test passes, one fails, one skips itself and one is never added. */
#include "tests/support/test.h"

START_TEST(passes) {
}

START_TEST(fails) {
    ck_abort();
}

START_TEST(skips_itself) {
    skip_test("it is meant to");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, passes);
    tcase_add_test(tests, fails);
    tcase_add_test(tests, skips_itself);
    if (have_test_data("one more")) tcase_add_test(tests, passes);
}
