/* The process's one pool of threads, which share out the items of one job at a time. Built with
 * WEFT_NO_THREADS, it is only the calling thread. */
#ifndef WEFT_BASE_WORKERS_H
#define WEFT_BASE_WORKERS_H

#include <weft/canvas.h>

/* A right to use some of the pool's threads. It belongs to one thread at a time, and still works in
 * a child of fork. */
typedef struct Workers Workers;

/* `threads` is a user's option: it includes the calling one, and 0 chooses for the machine. Errors
 * name `call`. No thread starts until a job needs it, and all end with their last user. */
Workers *weft_workers_create(int threads, const char *call);
void weft_workers_destroy(Workers *workers);

/* A bound on the `worker` that any job is given. */
int weft_workers_count(const Workers *workers);

/* `worker` is 0 on the calling thread, and no two items that run at once have the same. */
typedef void (*Job)(void *context, int item, int worker);

/* Runs the job on each item from 0 up to `items`, and returns how many threads it was offered to:
 * 1 unless `shared`, 1 if another job has the pool, and fewer than were asked for if some could not
 * start. */
int weft_workers_run(Workers *workers, bool shared, int items, Job job, void *context);

#endif
