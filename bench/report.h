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

/* What all parts of a table agree on. */
typedef struct Layout {
    const Lineup *lineup;
    int longest_name; /* of a scene, in bytes */
    bool compared;    /* with an old report */
    bool own_scenes;  /* the user's, and not built-in ones */
    bool noisy;       /* a ratio has been printed that is */
} Layout;

/* A table of 80 columns. It comes in parts, so that each scene shows when it is done. */
typedef struct Table {
    void (*print_head)(const Layout *layout);
    void (*print_scene)(Layout *layout, const SceneResults *scene);
    void (*print_means)(Layout *layout, const Report *report);
} Table;

extern const Table bench_brief_table;    /* a line for each blitter, with its rival */
extern const Table bench_detailed_table; /* a line for each setup of each renderer */

WeftStatus bench_print_json(const Report *report, const Lineup *lineup);

/* What bench_print_json once wrote, for cJSON_Delete; NULL with the error set. */
cJSON *bench_read_report(const char *path);

/* Gives each result its old time, where the old report has the same scene at the same size. */
void bench_recall(SceneResults *scene, const cJSON *old);

#endif
