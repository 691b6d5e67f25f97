/* Reading the benchmark's JSON files. */
#ifndef WEFT_BENCH_JSON_H
#define WEFT_BENCH_JSON_H

#include "bench/support.h"

#include <cJSON.h>

/* Of scene files and of reports. */
#define FORMAT_VERSION 1

/* The object in a file, for cJSON_Delete. NULL with the error set if the file holds anything else,
 * or has a "version" that is not ours. */
cJSON *bench_json_read(const char *path);

/* A member of an object, or NULL. */
const cJSON *bench_json_member(const cJSON *object, const char *name);

#endif
