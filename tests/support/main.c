/* Runs a test program, and owns the folders that its tests use. */
#define _XOPEN_SOURCE 700
#include "tests/support/test.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static Path scratch;
static bool tests_started;

static Path join(const char *folder, const char *name) {
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= PATH_CAPACITY) abort();
    return path;
}

static const char *data_folder(void) {
    const char *folder = getenv("WEFT_TEST_DATA");
    return folder ? folder : "";
}

/* scripts/run-tests counts these lines. */
void skip_test(const char *format, ...) {
    char reason[PATH_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    printf("skipped%s, since %s\n", tests_started ? " this test" : "", reason);
    (void)fflush(stdout);
}

bool have_test_data(const char *what) {
    if (*data_folder()) return true;
    skip_test("WEFT_TEST_DATA is not set: %s", what);
    return false;
}

Path data_path(const char *format, ...) {
    Path name;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name.text, sizeof name.text, format, arguments);
    va_end(arguments);
    return join(data_folder(), name.text);
}

Path scratch_path(const char *name) {
    return join(scratch.text, name);
}

Path write_scratch(const char *name, const void *bytes, size_t size) {
    const Path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int main(int argc, char **argv) {
    const char *temporary = getenv("TMPDIR");
    scratch = join(temporary ? temporary : "/tmp", "weft-test-XXXXXX");
    if (argc < 1 || !mkdtemp(scratch.text)) return EXIT_FAILURE;

    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, 120);
    add_tests(tests);
    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    (void)fflush(stdout);
    tests_started = true;
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
