/* How files are replaced, and how their names appear in messages. */
#define _POSIX_C_SOURCE 200809L
#include "src/base/file.h"
#include "tests/support/rig.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* A folder for one test, which runs in a process of its own. */
static void enter_folder(const char *name) {
    const Path folder = scratch_path(name);
    ck_assert(mkdir(folder.text, 0777) == 0 && chdir(folder.text) == 0);
}

static void write_text(const char *path, const char *text) {
    assert_ok(weft_write_file(path, text, strlen(text)));
}

static void assert_holds(const char *path, const char *text) {
    WeftBytes file;
    assert_ok(weft_read_file(path, SIZE_MAX, &file));
    ck_assert_str_eq((const char *)file.data, text);
    weft_free(file.data);
}

static int count_files(void) {
    DIR *folder = opendir(".");
    int count = -2;
    while (folder && readdir(folder)) count++;
    if (folder) closedir(folder);
    return count;
}

static WeftStatus save_with_no_room(const char *path) {
    struct rlimit old;
    ck_assert(getrlimit(RLIMIT_FSIZE, &old) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    WeftPixels noise = make_pixels(64, 64, WEFT_FORMAT_ARGB8888);
    scatter_pixels(&noise, &(Random){1});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, old.rlim_max});
    const WeftStatus status = weft_pixels_save_png(&noise, path);
    setrlimit(RLIMIT_FSIZE, &old);
    free_pixels(&noise);
    return status;
}

START_TEST(a_failed_save_leaves_the_old_file_and_no_other) {
    enter_folder("full");
    write_text("old.png", "the old picture");
    ck_assert_int_eq(symlink("old.png", "link.png"), 0);
    assert_fails(save_with_no_room("old.png"), WEFT_ERROR_FILE, "old.png: cannot write");
    assert_fails(save_with_no_room("link.png"), WEFT_ERROR_FILE, "link.png: cannot write");
    assert_fails(save_with_no_room("new.png"), WEFT_ERROR_FILE, "new.png: cannot write");
    assert_holds("old.png", "the old picture");
    ck_assert_int_eq(count_files(), 2);
}

START_TEST(links_and_permissions_stay) {
    enter_folder("links");
    ck_assert(mkdir("in", 0777) == 0 && symlink("../real", "in/link") == 0 &&
              symlink("in/link", "outer") == 0);
    write_text("outer", "through a dangling link");
    assert_holds("real", "through a dangling link");
    ck_assert_int_eq(chmod("real", 0640), 0);
    write_text(".weft-0.tmp", "another program's");
    write_text("outer", "again");
    assert_holds("real", "again");
    assert_holds(".weft-0.tmp", "another program's");
    struct stat facts;
    ck_assert(lstat("outer", &facts) == 0 && S_ISLNK(facts.st_mode));
    ck_assert(stat("real", &facts) == 0 && (facts.st_mode & 0777) == 0640);
    ck_assert_int_eq(symlink("loop", "loop"), 0);
    assert_fails(weft_write_file("loop", "", 0), WEFT_ERROR_FILE, "loop: cannot create");
}

START_TEST(pipes_and_descriptors_are_written_in_place) {
    enter_folder("pipes");
    ck_assert_int_eq(mkfifo("pipe", 0666), 0);
    const int descriptors[] = {open("pipe", O_RDWR), open("file", O_RDWR | O_CREAT, 0666)};
    char name[32];
    (void)snprintf(name, sizeof name, "/dev/fd/%d", descriptors[1]);
    write_text("pipe", "abc");
    write_text(name, "abc");
    for (int i = 0; i < 2; i++) {
        char text[4] = "";
        ck_assert_int_eq(read(descriptors[i], text, 3), 3);
        ck_assert_str_eq(text, "abc");
        close(descriptors[i]);
    }
}

START_TEST(the_files_own_permissions_decide_whether_it_is_written) {
    enter_folder("rights");
    ck_assert(mkdir("open", 0777) == 0 && chmod("open", 0777) == 0);
    write_text("open/read-only", "old");
    write_text("writable", "old");
    ck_assert(chmod("open/read-only", 0444) == 0 && chmod("writable", 0666) == 0);
    ck_assert_int_eq(chmod(".", 0555), 0);
    const bool root = getuid() == 0;
    if (root) ck_assert_int_eq(seteuid(65534), 0);
    const WeftStatus refused = weft_write_file("open/read-only", "new", 3);
    const WeftStatus written = weft_write_file("writable", "new", 3);
    ck_assert((!root || seteuid(0) == 0) && chmod(".", 0755) == 0);
    ck_assert(refused == WEFT_ERROR_FILE && written == WEFT_OK);
    assert_holds("open/read-only", "old");
    assert_holds("writable", "new");
}

START_TEST(an_absolute_path_survives_a_change_of_folder) {
    enter_folder("absolute");
    write_text("name", "this one");
    char *path = weft_path_absolute("./name");
    assert_made(path);
    ck_assert_int_eq(chdir("/"), 0);
    assert_holds(path, "this one");
    char *same = weft_path_absolute(path);
    char *from_root = weft_path_absolute(path + 1);
    ck_assert_str_eq(same, path);
    ck_assert_str_eq(from_root, path);
    weft_free(from_root);
    weft_free(same);
    weft_free(path);
}

START_TEST(a_message_is_one_printable_line) {
    /* Ends with a C1 control, a line separator, Latin-1, and two characters that stay. */
    const char name[] = "a\x1b[2J\n\x7f\xc2\x9b\xe2\x80\xa8\xe9 é\xef\xbf\xbd";
    const char shown[] = "a\\x1b[2J\\x0a\\x7f\\u009b\\u2028\\xe9 é\xef\xbf\xbd";
    WeftImage image;
    assert_fails(weft_image_load(name, &image), WEFT_ERROR_FILE, shown);
    weft_fail(WEFT_ERROR_DATA, "%s", name);
    weft_fail(WEFT_ERROR_DATA, "%s", weft_error());
    ck_assert_str_eq(weft_error(), shown);
}

START_TEST(a_long_name_leaves_room_for_the_cause) {
    char name[3001] = "";
    for (size_t i = 0; i < 3000; i += 4) memcpy(name + i, _i ? "中/" : "\n\n\n/", 5);
    WeftImage image;
    assert_fails(weft_image_load(name, &image), WEFT_ERROR_FILE, "/: cannot open: No such");
    assert_error_has("...");
    ck_assert(!strchr(weft_error(), '\n') && !strstr(weft_error(), "\\xb8"));
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_failed_save_leaves_the_old_file_and_no_other);
    tcase_add_test(tests, links_and_permissions_stay);
    tcase_add_test(tests, pipes_and_descriptors_are_written_in_place);
    tcase_add_test(tests, the_files_own_permissions_decide_whether_it_is_written);
    tcase_add_test(tests, an_absolute_path_survives_a_change_of_folder);
    tcase_add_test(tests, a_message_is_one_printable_line);
    tcase_add_loop_test(tests, a_long_name_leaves_room_for_the_cause, 0, 2);
}
