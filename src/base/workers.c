#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* for sched_getaffinity */
#endif
#include "src/base/workers.h"

#include "src/base/clock.h"
#include "src/base/number.h"

static bool threads_are_valid(int threads, const char *call) {
    if (threads >= 0 && threads <= WEFT_MAX_THREADS) return true;
    weft_fail(WEFT_ERROR_ARGUMENT, "%s: %d threads is not from 0 to %d", call, threads,
              WEFT_MAX_THREADS);
    return false;
}

static int run_alone(int items, Job job, void *context) {
    for (int item = 0; item < items; item++) job(context, item, 0);
    return 1;
}

#ifdef WEFT_NO_THREADS

struct Workers {
    int count;
};

Workers *weft_workers_create(int threads, const char *call) {
    Workers *workers = threads_are_valid(threads, call) ? weft_allocate(1, sizeof *workers) : NULL;
    if (workers) workers->count = 1;
    return workers;
}

void weft_workers_destroy(Workers *workers) {
    weft_free(workers);
}

int weft_workers_run(Workers *workers, bool shared, int items, Job job, void *context) {
    (void)workers;
    (void)shared;
    return run_alone(items, job, context);
}

#else

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

/* More than this many only queue for memory. */
enum {
    MOST_CHOSEN_THREADS = 8
};

/* A worker stays awake this long after a job, since waking it can take longer than a band. */
static const double LINGER_SECONDS = 400e-6;

typedef struct Worker {
    Workers *pool;
    pthread_t thread;
} Worker;

/* The job's fields are read only by a thread that has claimed an item, and written only when all
 * items are finished, so a worker that wakes late holds nobody up. */
struct Workers {
    int count;
    int running; /* threads, the calling one included; 0 before the first shared job */
    Job job;
    void *context;
    int items;
    atomic_int unclaimed, unfinished, sleepers;
    atomic_bool stopping;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    Worker workers[WEFT_MAX_THREADS];
};

static int usable_cores(void) {
#if defined(_WIN32)
    return pthread_num_processors_np();
#elif defined(__linux__)
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
#else
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

Workers *weft_workers_create(int threads, const char *call) {
    Workers *pool = threads_are_valid(threads, call) ? weft_allocate(1, sizeof *pool) : NULL;
    if (!pool) return NULL;
    pool->count = threads > 0 ? threads : (int)weft_clamp(usable_cores(), 1, MOST_CHOSEN_THREADS);
    pool->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pool->wake = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    return pool;
}

static void take_items(Workers *pool, int worker) {
    int left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
        pool->job(pool->context, pool->items - left, worker);
        atomic_fetch_sub(&pool->unfinished, 1);
        left = atomic_load(&pool->unclaimed);
    }
}

static bool is_wanted(Workers *pool) {
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

static void wait_until_wanted(Workers *pool) {
    for (const double end = weft_seconds() + LINGER_SECONDS; weft_seconds() < end; sched_yield()) {
        if (is_wanted(pool)) return;
    }
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    if (!is_wanted(pool)) pthread_cond_wait(&pool->wake, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void wake_sleepers(Workers *pool) {
    if (atomic_load(&pool->sleepers) == 0) return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *argument) {
    const Worker *worker = argument;
    Workers *pool = worker->pool;
    while (!atomic_load(&pool->stopping)) {
        take_items(pool, (int)(worker - pool->workers));
        wait_until_wanted(pool);
    }
    return NULL;
}

static void start_threads(Workers *pool) {
    for (pool->running = 1; pool->running < pool->count; pool->running++) {
        Worker *worker = &pool->workers[pool->running];
        worker->pool = pool;
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) break;
    }
}

int weft_workers_run(Workers *workers, bool shared, int items, Job job, void *context) {
    if (!shared || items < 2 || workers->count == 1) return run_alone(items, job, context);
    if (workers->running == 0) start_threads(workers);
    workers->job = job;
    workers->context = context;
    workers->items = items;
    atomic_store(&workers->unfinished, items);
    atomic_store(&workers->unclaimed, items);
    wake_sleepers(workers);
    take_items(workers, 0);
    while (atomic_load(&workers->unfinished) > 0) sched_yield();
    return workers->running;
}

void weft_workers_destroy(Workers *workers) {
    if (!workers) return;
    atomic_store(&workers->stopping, true);
    wake_sleepers(workers);
    for (int i = 1; i < workers->running; i++) pthread_join(workers->workers[i].thread, NULL);
    pthread_cond_destroy(&workers->wake);
    pthread_mutex_destroy(&workers->lock);
    weft_free(workers);
}

#endif

int weft_workers_count(const Workers *workers) {
    return workers->count;
}
