#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif
#include "src/base/workers.h"

#include "src/base/clock.h"
#include "src/base/number.h"

struct Workers {
    int count;
};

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

#include "src/base/cores.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

enum {
    MOST_CHOSEN_THREADS = 8, /* more than this many only queue for memory */
    ITEM_BITS = 24,
    ITEM_MASK = (1 << ITEM_BITS) - 1
};

/* A worker stays awake this long after a job, since waking it can take longer than a band. */
static const double LINGER_SECONDS = 400e-6;

/* The job's fields are read only by a thread that has claimed an item, and written only when all
 * items are finished, so a worker that wakes late holds nobody up. */
typedef struct Pool {
    pthread_mutex_t users_lock; /* also held while the threads are stopped */
    atomic_int users;           /* the Workers that have a count above 1 */

    atomic_bool busy; /* whoever sets it owns the next five fields */
    int started;      /* worker n is threads[n - 1] */
    pthread_t threads[WEFT_MAX_THREADS - 1];
    Job job;
    void *context;
    int items;

    /* The job's count of threads, above ITEM_BITS bits of unclaimed items. They share a word so
     * that a worker cannot test the count of one job and then claim an item of the next. */
    atomic_int offer;
    atomic_int unfinished, sleepers;
    atomic_bool stopping;
    pthread_mutex_t sleep_lock;
    pthread_cond_t wake;
} Pool;

/* Static, so that it holds none of the allocator's memory. */
static Pool pool = {.users_lock = PTHREAD_MUTEX_INITIALIZER,
                    .sleep_lock = PTHREAD_MUTEX_INITIALIZER,
                    .wake = PTHREAD_COND_INITIALIZER};

static bool is_invited(int offer, int worker) {
    return worker < offer >> ITEM_BITS;
}

static bool has_item_for(int offer, int worker) {
    return is_invited(offer, worker) && (offer & ITEM_MASK) > 0;
}

static void take_items(int worker) {
    int offer = atomic_load(&pool.offer);
    while (has_item_for(offer, worker)) {
        if (!atomic_compare_exchange_weak(&pool.offer, &offer, offer - 1)) continue;
        pool.job(pool.context, pool.items - (offer & ITEM_MASK), worker);
        atomic_fetch_sub(&pool.unfinished, 1);
        offer = atomic_load(&pool.offer);
    }
}

static bool is_wanted(int worker) {
    return has_item_for(atomic_load(&pool.offer), worker) || atomic_load(&pool.stopping);
}

/* A worker that wakes too late for a job that it was invited to returns, and lingers for the next.
 * One that was not invited sleeps on. */
static void wait_until_wanted(int worker) {
    for (const double end = weft_seconds() + LINGER_SECONDS; weft_seconds() < end; sched_yield()) {
        if (is_wanted(worker)) return;
    }
    pthread_mutex_lock(&pool.sleep_lock);
    atomic_fetch_add(&pool.sleepers, 1);
    while (!is_wanted(worker)) {
        pthread_cond_wait(&pool.wake, &pool.sleep_lock);
        if (is_invited(atomic_load(&pool.offer), worker)) break;
    }
    atomic_fetch_sub(&pool.sleepers, 1);
    pthread_mutex_unlock(&pool.sleep_lock);
}

static void wake_sleepers(void) {
    if (atomic_load(&pool.sleepers) == 0) return;
    pthread_mutex_lock(&pool.sleep_lock);
    pthread_cond_broadcast(&pool.wake);
    pthread_mutex_unlock(&pool.sleep_lock);
}

static void *work(void *thread) {
    const int worker = (int)((pthread_t *)thread - pool.threads) + 1;
    while (!atomic_load(&pool.stopping)) {
        take_items(worker);
        wait_until_wanted(worker);
    }
    return NULL;
}

static bool add_thread(void) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, &pool.threads[pool.started]) != 0) return false;
    pool.threads[pool.started++] = thread;
    return true;
}

#ifdef _WIN32

static bool start_worker(void) {
    return add_thread();
}

static bool prepare_for_fork(void) {
    return true;
}

#else

/* Workers block every signal, so that the host's threads get them, but for faults: a blocked fault
 * would end the process without the host's crash handler. */
static bool start_worker(void) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    const bool started = add_thread();
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return started;
}

/* A child has the users but none of the threads, one of which may have held a lock or the job. */
static void reset_in_child(void) {
    pool.users_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pool.sleep_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pool.wake = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    pool.started = 0;
    atomic_store(&pool.offer, 0);
    atomic_store(&pool.sleepers, 0);
    atomic_store(&pool.stopping, false);
    atomic_store(&pool.busy, false);
}

static bool has_fork_handler;

static void add_fork_handler(void) {
    has_fork_handler = pthread_atfork(NULL, NULL, reset_in_child) == 0;
}

static bool prepare_for_fork(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, add_fork_handler);
    return has_fork_handler;
}

#endif

static void stop_threads(void) {
    atomic_store(&pool.stopping, true);
    wake_sleepers();
    while (pool.started > 0) pthread_join(pool.threads[--pool.started], NULL);
    atomic_store(&pool.stopping, false);
}

static void change_users(int change) {
    pthread_mutex_lock(&pool.users_lock);
    if (atomic_fetch_add(&pool.users, change) + change == 0) stop_threads();
    pthread_mutex_unlock(&pool.users_lock);
}

Workers *weft_workers_create(int threads, const char *call) {
    Workers *workers = threads_are_valid(threads, call) ? weft_allocate(1, sizeof *workers) : NULL;
    if (!workers) return NULL;
    workers->count = threads > 0 ? threads : weft_min(weft_usable_cores(), MOST_CHOSEN_THREADS);
    if (workers->count > 1 && !prepare_for_fork()) workers->count = 1;
    if (workers->count > 1) change_users(1);
    return workers;
}

void weft_workers_destroy(Workers *workers) {
    if (workers && workers->count > 1) change_users(-1);
    weft_free(workers);
}

int weft_workers_run(Workers *workers, bool shared, int items, Job job, void *context) {
    const bool wants_pool = shared && workers->count > 1 && items > 1 && items <= ITEM_MASK;
    if (!wants_pool || atomic_exchange(&pool.busy, true)) return run_alone(items, job, context);
    while (pool.started < workers->count - 1) {
        if (!start_worker()) break;
    }
    const int threads = weft_min(workers->count, pool.started + 1);
    pool.job = job;
    pool.context = context;
    pool.items = items;
    atomic_store(&pool.unfinished, items);
    atomic_store(&pool.offer, threads << ITEM_BITS | items);
    wake_sleepers();
    take_items(0);
    while (atomic_load(&pool.unfinished) > 0) sched_yield();
    atomic_store(&pool.busy, false);
    return threads;
}

#endif

int weft_workers_count(const Workers *workers) {
    return workers->count;
}
