/* The pieces that both tables are made of. */
#ifndef WEFT_BENCH_CELLS_H
#define WEFT_BENCH_CELLS_H

#include "bench/means.h"
#include "bench/report.h"

typedef struct Cell {
    char text[64];
} Cell;

Cell bench_cell(const char *format, ...) WEFT_PRINTF(1, 2);

/* Three digits and an "x", or "-" for 0. A noisy ratio has one fewer, after a "~", and is noted in
 * the layout. */
Cell bench_ratio_cell(Layout *layout, Ratio ratio);

/* Milliseconds, to three digits or to a microsecond. */
Cell bench_time_cell(double seconds);

/* Never "0%" for more than nothing. */
Cell bench_percent_cell(double fraction);

/* Prints anyone's text, cut or padded to that many characters, and then a space. */
void bench_print_name(const char *text, int columns);

/* The same with no padding, and then a newline. */
void bench_print_last_name(const char *text, int columns);

const char *bench_rival_name(Rival rival);

/* Two lines: the machine, and the peers. */
void bench_print_setting(const Layout *layout);

/* Ends the line of a result that was not measured. */
void bench_print_outcome(const Result *result);

/* A line on what `--sprites` found, if that made the scene. */
void bench_print_gathered(const SceneResults *scene);

/* The lines under the means: what "~" means, and which plug-ins have no mean. */
void bench_print_footnotes(const Layout *layout, const Means *means);

#endif
