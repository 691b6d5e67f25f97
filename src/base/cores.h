/* How many threads of this process can run at once. */
#ifndef WEFT_BASE_CORES_H
#define WEFT_BASE_CORES_H

/* The cores in the calling thread's affinity mask, or the cgroup's CPU quota if that is less. At
 * least 1. The quota is read once in a process. Not in a build with WEFT_NO_THREADS. */
int weft_usable_cores(void);

/* The lowest CPU quota of this process's cgroups and their ancestors, v1 or v2, in cores and
 * rounded up; INT_MAX if there is none. `root` is put before every path. Only on Linux. */
int weft_cgroup_cores(const char *root);

#endif
