#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* for sched_getaffinity */
#endif
#include "src/base/cores.h"

#include "src/base/number.h"

#if defined(__linux__) && !defined(WEFT_NO_THREADS)

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* This process's place in a hierarchy that can have the CPU controller. */
typedef struct Cgroup {
    bool unified; /* v2 */
    const char *path;
} Cgroup;

/* A line of /proc/self/mountinfo. */
typedef struct Mount {
    const char *top; /* the cgroup that is seen at `point` */
    const char *point;
    const char *type, *options;
} Mount;

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

/* The number that is word 0 or 1 of a file; 0 if there is none, as for "max". */
static long long read_number(const char *folder, const char *name, int word) {
    char text[64] = "";
    FILE *file = open_in(folder, name);
    if (!file) return 0;
    const char *start = fgets(text, sizeof text, file);
    (void)fclose(file);
    if (start && word == 1) start = strchr(start, ' ');
    return start ? strtoll(start, NULL, 10) : 0;
}

static int cores_in_folder(const char *folder, bool unified) {
    const long long quota = read_number(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota <= 0) return INT_MAX;
    const long long period =
        unified ? read_number(folder, "cpu.max", 1) : read_number(folder, "cpu.cfs_period_us", 0);
    return period > 0 ? (int)weft_clamp((quota - 1) / period + 1, 1, INT_MAX) : INT_MAX;
}

/* Whether a list with commas has the word "cpu". */
static bool lists_cpu(const char *list) {
    for (const char *at = strstr(list, "cpu"); at; at = strstr(at + 1, "cpu")) {
        if ((at == list || at[-1] == ',') && (at[3] == ',' || at[3] == '\0')) return true;
    }
    return false;
}

/* The kernel writes a space, a tab, a newline or a backslash as three octal digits: \040. */
static char *unescape(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (*from == '\\' && strspn(from + 1, "01234567") >= 3) {
            *to++ = (char)((from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0'));
            from += 3;
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
    return text;
}

/* Splits "ID PARENT DEVICE TOP POINT ... - TYPE SOURCE OPTIONS" in place. */
static bool parse_mount(char *line, Mount *mount) {
    char *tail = strstr(line, " - ");
    if (!tail) return false;
    *tail = '\0';
    tail += 3;
    for (int i = 0; i < 3; i++) strsep(&line, " ");
    char *top = strsep(&line, " ");
    char *point = strsep(&line, " ");
    const char *type = strsep(&tail, " ");
    strsep(&tail, " ");
    if (!point || !tail) return false;
    *mount = (Mount){unescape(top), unescape(point), type, strsep(&tail, "\n")};
    return true;
}

/* The cgroup's path below the mount point, or NULL if the mount does not show it. */
static const char *path_in_mount(const Cgroup *cgroup, const Mount *mount) {
    if (strcmp(mount->type, cgroup->unified ? "cgroup2" : "cgroup") != 0) return NULL;
    if (!cgroup->unified && !lists_cpu(mount->options)) return NULL;
    const size_t length = strcmp(mount->top, "/") == 0 ? 0 : strlen(mount->top);
    if (strncmp(cgroup->path, mount->top, length) != 0) return NULL;
    const char *rest = cgroup->path + length;
    const bool above = strcmp(rest, "/..") == 0 || strncmp(rest, "/../", 4) == 0;
    return (*rest == '/' || *rest == '\0') && !above ? rest : NULL;
}

static int cores_in_mount(const char *root, const Cgroup *cgroup, const Mount *mount) {
    const char *path = path_in_mount(cgroup, mount);
    char folder[PATH_MAX];
    if (!path || snprintf(folder, sizeof folder, "%s%s%s", root, mount->point, path) >= PATH_MAX) {
        return INT_MAX;
    }
    const char *below_point = folder + strlen(folder) - strlen(path);
    int cores = cores_in_folder(folder, cgroup->unified);
    for (char *slash = strrchr(below_point, '/'); slash; slash = strrchr(below_point, '/')) {
        *slash = '\0';
        cores = weft_min(cores, cores_in_folder(folder, cgroup->unified));
    }
    return cores;
}

static int cores_of_cgroup(const char *root, const Cgroup *cgroup) {
    FILE *file = open_in(root, "proc/self/mountinfo");
    if (!file) return INT_MAX;
    int cores = INT_MAX;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        Mount mount;
        if (parse_mount(line, &mount)) {
            cores = weft_min(cores, cores_in_mount(root, cgroup, &mount));
        }
    }
    free(line);
    (void)fclose(file);
    return cores;
}

/* Each line is "ID:CONTROLLERS:PATH", and v2's has no controllers. */
int weft_cgroup_cores(const char *root) {
    FILE *file = open_in(root, "proc/self/cgroup");
    if (!file) return INT_MAX;
    int cores = INT_MAX;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        if (!rest || (*controllers && !lists_cpu(controllers))) continue;
        const Cgroup cgroup = {.unified = !*controllers, .path = strsep(&rest, "\n")};
        cores = weft_min(cores, cores_of_cgroup(root, &cgroup));
    }
    free(line);
    (void)fclose(file);
    return cores;
}

static int quota_cores;

static void read_quota(void) {
    quota_cores = weft_cgroup_cores("");
}

int weft_usable_cores(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_quota);
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
    return weft_min(CPU_COUNT(&cores), quota_cores);
}

#elif !defined(WEFT_NO_THREADS)

#include <pthread.h>
#include <unistd.h>

int weft_usable_cores(void) {
#ifdef _WIN32
    return weft_max(pthread_num_processors_np(), 1);
#else
    return weft_max((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
#endif
}

#endif
