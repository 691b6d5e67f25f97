/* Results as a table and as JSON, on standard output. */
#ifndef WEFT_BENCH_REPORT_H
#define WEFT_BENCH_REPORT_H

#include "bench/contest.h"
#include "bench/json.h"

typedef struct Machine {
    char cpu[64];
    int cores;
    const char *compiler;
} Machine;

Machine bench_machine(void);

/* The table comes in parts, so that each scene shows when it is done. `compared` puts the speedup
 * over the old report in the place of the cost. */
void bench_print_head(const Lineup *lineup, bool compared);
void bench_print_scene(const SceneResults *scene, bool compared);
void bench_print_means(const Report *report);

WeftStatus bench_print_json(const Report *report, const Lineup *lineup);

/* What bench_print_json once wrote, for cJSON_Delete; NULL with the error set. */
cJSON *bench_read_report(const char *path);

/* Gives each result its old time, where the old report has the same scene at the same size. */
void bench_recall(SceneResults *scene, const cJSON *old);

#endif
