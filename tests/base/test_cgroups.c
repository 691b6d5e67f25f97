/* CPU quotas, read from stand-ins for /proc and /sys. */
#define _DEFAULT_SOURCE
#include "src/base/cores.h"
#include "tests/support/rig.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#ifdef __linux__

#define V2_MOUNT "30 23 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_MOUNTS                                                                                  \
    "31 25 0:27 / /set rw shared:9 - cgroup cgroup rw,cpuset\n"                                    \
    "32 25 0:28 / /cpu rw shared:10 master:1 - cgroup cgroup rw,cpu,cpuacct\n"

typedef struct Machine {
    const char *what;
    int cores;
    const char *cgroups, *mounts;
    const char *files[4][2]; /* a path and its text */
} Machine;

static const Machine machines[] = {
    {"a v2 container", 2, "0::/\n", V2_MOUNT, {{"cg/cpu.max", "200000 100000\n"}}},
    {"a fraction", 3, "0::/\n", V2_MOUNT, {{"cg/cpu.max", "100001 50000\n"}}},
    {"under one core", 1, "0::/\n", V2_MOUNT, {{"cg/cpu.max", "1000 100000\n"}}},
    {"no v2 quota", INT_MAX, "0::/a\n", V2_MOUNT, {{"cg/a/cpu.max", "max 100000\n"}}},
    {"a lower ancestor",
     3,
     "0::/a/b/c/d\n",
     V2_MOUNT,
     {{"cg/a/cpu.max", "300000 100000\n"},
      {"cg/a/b/cpu.max", "max 100000\n"},
      {"cg/a/b/c/cpu.max", "600000 100000\n"},
      {"cpu.max", "100000 100000\n"}}},
    {"a lower leaf",
     2,
     "0::/a/b\n",
     V2_MOUNT,
     {{"cg/a/cpu.max", "300000 100000\n"}, {"cg/a/b/cpu.max", "200000 100000\n"}}},
    {"v1 beside v2",
     4,
     "5:cpuset:/other\n4:cpu,cpuacct:/a/b\n0::/a\n",
     V2_MOUNT V1_MOUNTS,
     {{"cpu/a/cpu.cfs_quota_us", "400000\n"},
      {"cpu/a/cpu.cfs_period_us", "100000\n"},
      {"cpu/a/b/cpu.cfs_quota_us", "-1\n"},
      {"cpu/a/b/cpu.cfs_period_us", "100000\n"}}},
    {"another controller's cgroup",
     INT_MAX,
     "5:cpuset:/other\n4:cpu,cpuacct:/\n",
     V1_MOUNTS,
     {{"cpu/other/cpu.cfs_quota_us", "100000\n"}, {"cpu/other/cpu.cfs_period_us", "100000\n"}}},
    {"a v1 container that sees only its own cgroup",
     2,
     "3:cpuacct,cpu:/docker/1f\n",
     "9 8 0:28 /docker/1f /cpu ro - cgroup cgroup rw,cpuacct,cpu\n",
     {{"cpu/cpu.cfs_quota_us", "150000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}},
    {"a mount of another cgroup",
     INT_MAX,
     "0::/ab\n",
     "9 8 0:28 /a /cg ro - cgroup2 none rw\n",
     {{"cg/cpu.max", "100000 100000\n"}, {"cgb/cpu.max", "100000 100000\n"}}},
    {"a cgroup outside the namespace",
     INT_MAX,
     "0::/../a\n",
     V2_MOUNT,
     {{"cg/cpu.max", "100000 100000\n"}}},
    {"escapes and colons",
     5,
     "0::/a\\x2db/c:d\n",
     "9 8 0:28 /a\\134x2db /c\\040g rw - cgroup2 none rw\n",
     {{"c g/c:d/cpu.max", "500000 100000\n"}}},
    {"a huge quota", INT_MAX, "0::/\n", V2_MOUNT, {{"cg/cpu.max", "99999999999999999999 1\n"}}},
    {"broken files",
     INT_MAX,
     "\n0\n0:\n0::/a/b",
     "\n1 2 - \n1 2 3 4 5 - cgroup2\n" V2_MOUNT,
     {{"cg/cpu.max", "100000 0\n"}, {"cg/a/cpu.max", "100000"}, {"cg/a/b/cpu.max", ""}}},
    {"no /proc", INT_MAX, NULL, NULL, {{"cg/cpu.max", "100000 100000\n"}}}};

static void write_under(int machine, const char *name, const char *text) {
    if (!name || !text) return;
    char path[128];
    (void)snprintf(path, sizeof path, "%d/%s", machine, name);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(scratch_path(path).text, 0700);
        *slash = '/';
    }
    write_scratch(path, text, strlen(text));
}

START_TEST(the_lowest_quota_counts) {
    const Machine *machine = &machines[_i];
    write_under(_i, "proc/self/cgroup", machine->cgroups);
    write_under(_i, "proc/self/mountinfo", machine->mounts);
    for (int i = 0; i < LENGTH_OF(machine->files); i++) {
        write_under(_i, machine->files[i][0], machine->files[i][1]);
    }
    char root[16];
    (void)snprintf(root, sizeof root, "%d", _i);
    const int cores = weft_cgroup_cores(scratch_path(root).text);
    ck_assert_msg(cores == machine->cores, "%s: %d cores", machine->what, cores);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_lowest_quota_counts, 0, LENGTH_OF(machines));
}

#else

void add_tests(TCase *tests) {
    (void)tests;
    skip_test("this is not Linux: cgroups");
}

#endif
