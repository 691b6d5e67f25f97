/* What the figures were measured on. */
#define _DEFAULT_SOURCE

#include "bench/report.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

static void read_model(Machine *machine) {
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file) return;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "model name : %63[^\n]", machine->cpu) == 1) break;
    }
    (void)fclose(file);
}

Machine bench_machine(void) {
    Machine machine = {.cores = (int)sysconf(_SC_NPROCESSORS_ONLN), .compiler = COMPILER};
    struct utsname system;
    if (uname(&system) == 0) {
        (void)snprintf(machine.cpu, sizeof machine.cpu, "%.63s", system.machine);
    }
    read_model(&machine);
    return machine;
}
