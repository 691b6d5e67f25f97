/* The pool that canvases and presenters share. Threads are counted through Linux's /proc. */
#define _GNU_SOURCE
#include "src/base/cores.h"
#include "src/base/workers.h"
#include "tests/support/meter.h"
#include "tests/support/rig.h"

#ifdef __linux__

#include <dirent.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    WIDTH = 640,
    HEIGHT = 480,
    ITEMS = 50
};

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    ck_assert_ptr_nonnull(tasks);
    int count = 0;
    while (readdir(tasks)) count++;
    closedir(tasks);
    return count - 2;
}

/* A thread stays listed for a moment after it is joined. The test's timeout ends a wait in vain. */
static void wait_for_thread_count(int count) {
    while (count_threads() > count) sched_yield();
    ck_assert_int_eq(count_threads(), count);
}

static void *count_others(void *count) {
    *(int *)count = count_threads() - 1;
    return NULL;
}

/* The count with no workers. TSan starts a thread of its own with the program's first. */
static int count_other_threads(void) {
    int count = 0;
    pthread_t thread = 0;
    ck_assert(pthread_create(&thread, NULL, count_others, &count) == 0);
    ck_assert(pthread_join(thread, NULL) == 0);
    wait_for_thread_count(count);
    return count;
}

/* Draws enough to be shared, and returns the threads that it was shared among; 0 if it is wrong. */
static int draw_blue(Rig *rig, uint8_t level) {
    if (weft_begin(rig->canvas) != WEFT_OK) return 0;
    weft_clear(rig->canvas, WEFT_BLACK);
    weft_set_blend(rig->canvas, WEFT_BLEND_ADD);
    for (int i = 0; i < 4; i++) {
        weft_fill_rect(rig->canvas, (WeftArea){0, 0, WIDTH, HEIGHT}, WEFT_BLACK | level);
    }
    if (weft_end(rig->canvas) != WEFT_OK) return 0;
    const uint32_t *pixels = rig->pixels.data;
    for (int y = 0; y < HEIGHT; y++) {
        if (pixels[y * WIDTH + y] != (WEFT_BLACK | 4U * level)) return 0;
    }
    return weft_canvas_stats(rig->canvas).threads;
}

static Rig make_threaded_rig(int threads) {
    return make_rig(WIDTH, HEIGHT, &(WeftCanvasOptions){.threads = threads});
}

START_TEST(forty_canvases_share_threads_that_end_with_the_last) {
    const int others = count_other_threads();
    Meter meter = {0};
    start_meter(&meter);
    Rig rigs[40];
    for (int i = 0; i < 40; i++) rigs[i] = make_threaded_rig(2 + i % 7);
    ck_assert_int_eq(count_threads(), others);
    for (int i = 0; i < 40; i++) ck_assert_int_eq(draw_blue(&rigs[i], (uint8_t)i), 2 + i % 7);
    ck_assert_int_eq(count_threads(), others + 7);
    for (int i = 1; i < 40; i++) free_rig(&rigs[i]);
    ck_assert_int_eq(draw_blue(&rigs[0], 50), 2);
    free_rig(&rigs[0]);
    wait_for_thread_count(others);
    stop_meter(&meter);
}

START_TEST(the_default_count_follows_the_affinity_mask) {
    cpu_set_t all;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    ck_assert_int_eq(sched_getaffinity(0, sizeof all, &all), 0);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    Workers *workers = weft_workers_create(0, __func__);
    ck_assert_int_eq(sched_setaffinity(0, sizeof all, &all), 0);
    ck_assert_int_eq(weft_workers_count(workers), 1);
    ck_assert_int_le(weft_usable_cores(), weft_cgroup_cores(""));
    weft_workers_destroy(workers);
}

/* Not atomic, so that TSan sees two items that share a worker, or a job that returns early. */
typedef struct Tally {
    int by_item[ITEMS];
    int by_worker[WEFT_MAX_THREADS];
} Tally;

static void count_item(void *context, int item, int worker) {
    Tally *tally = context;
    tally->by_item[item]++;
    tally->by_worker[worker]++;
    if (item % 16 == 0) sched_yield();
}

typedef struct User {
    int threads;
    atomic_int rounds; /* that are left */
    bool wrong;
} User;

/* Joins the pool, runs a few jobs and leaves, again and again. */
static void *use_pool(void *argument) {
    User *user = argument;
    while (atomic_fetch_sub(&user->rounds, 1) > 0) {
        Workers *workers = weft_workers_create(user->threads, __func__);
        Tally tally = {0};
        for (int i = 0; i < 3; i++) weft_workers_run(workers, true, ITEMS, count_item, &tally);
        weft_workers_destroy(workers);
        for (int i = 0; i < ITEMS; i++) user->wrong |= tally.by_item[i] != 3;
        for (int i = user->threads; i < WEFT_MAX_THREADS; i++) {
            user->wrong |= tally.by_worker[i] > 0;
        }
    }
    return NULL;
}

START_TEST(users_on_several_threads_get_each_item_once_and_only_their_own_workers) {
    User users[] = {{2, 100, false}, {3, 100, false}, {9, 100, false}};
    pthread_t threads[LENGTH_OF(users)];
    for (int i = 0; i < LENGTH_OF(users); i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, use_pool, &users[i]), 0);
    }
    for (int i = 0; i < LENGTH_OF(users); i++) {
        ck_assert(pthread_join(threads[i], NULL) == 0 && !users[i].wrong);
    }
}

/* Each item waits for all the others, so each is on a thread of its own. */
typedef struct Meeting {
    pthread_barrier_t barrier;
    sigset_t masks[WEFT_MAX_THREADS];
} Meeting;

static void meet(void *context, int item, int worker) {
    Meeting *meeting = context;
    (void)item;
    pthread_sigmask(SIG_BLOCK, NULL, &meeting->masks[worker]);
    pthread_barrier_wait(&meeting->barrier);
}

static bool hold_meeting(Workers *workers, Meeting *meeting) {
    const int count = weft_workers_count(workers);
    pthread_barrier_init(&meeting->barrier, NULL, (unsigned)count);
    const int threads = weft_workers_run(workers, true, count, meet, meeting);
    pthread_barrier_destroy(&meeting->barrier);
    return threads == count;
}

START_TEST(sleeping_workers_wake_for_jobs_of_any_count) {
    Workers *few = weft_workers_create(2, __func__);
    Workers *most = weft_workers_create(WEFT_MAX_THREADS, __func__);
    Meeting meeting;
    for (int i = 0; i < 4; i++) {
        ck_assert(hold_meeting(i % 2 ? most : few, &meeting));
        usleep(20000);
    }
    weft_workers_destroy(most);
    weft_workers_destroy(few);
}

static void count_slow_item(void *context, int item, int worker) {
    count_item(context, item, worker);
    usleep(500);
}

START_TEST(a_job_gets_only_its_own_count_of_a_larger_pool) {
    Workers *few = weft_workers_create(2, __func__);
    Workers *many = weft_workers_create(8, __func__);
    Meeting meeting;
    Tally tally = {0};
    ck_assert(hold_meeting(many, &meeting));
    ck_assert_int_eq(weft_workers_run(few, true, ITEMS, count_slow_item, &tally), 2);
    ck_assert_int_eq(tally.by_worker[0] + tally.by_worker[1], ITEMS);
    weft_workers_destroy(many);
    weft_workers_destroy(few);
}

START_TEST(workers_block_signals_but_not_faults) {
    Workers *workers = weft_workers_create(3, __func__);
    Meeting meeting;
    ck_assert(hold_meeting(workers, &meeting));
    for (int i = 0; i < 3; i++) {
        const int signals[] = {SIGINT, SIGTERM, SIGALRM, SIGCHLD, SIGUSR1};
        for (int j = 0; j < LENGTH_OF(signals); j++) {
            ck_assert_int_eq(sigismember(&meeting.masks[i], signals[j]), i > 0);
        }
        ck_assert(!sigismember(&meeting.masks[i], SIGSEGV));
    }
    weft_workers_destroy(workers);
}

typedef struct Nested {
    Rig rig;
    int threads;
} Nested;

static void draw_in_first_item(void *context, int item, int worker) {
    Nested *nested = context;
    (void)worker;
    if (item == 0) nested->threads = draw_blue(&nested->rig, 9);
}

START_TEST(a_canvas_that_finds_the_pool_busy_draws_alone) {
    Workers *workers = weft_workers_create(2, __func__);
    Nested nested = {make_threaded_rig(4), 0};
    ck_assert_int_eq(weft_workers_run(workers, true, 2, draw_in_first_item, &nested), 2);
    ck_assert_int_eq(nested.threads, 1);
    ck_assert_int_eq(draw_blue(&nested.rig, 10), 4);
    free_rig(&nested.rig);
    weft_workers_destroy(workers);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, forty_canvases_share_threads_that_end_with_the_last);
    tcase_add_test(tests, the_default_count_follows_the_affinity_mask);
    tcase_add_test(tests, users_on_several_threads_get_each_item_once_and_only_their_own_workers);
    tcase_add_test(tests, sleeping_workers_wake_for_jobs_of_any_count);
    tcase_add_test(tests, a_job_gets_only_its_own_count_of_a_larger_pool);
    tcase_add_test(tests, workers_block_signals_but_not_faults);
    tcase_add_test(tests, a_canvas_that_finds_the_pool_busy_draws_alone);
}

#else

void add_tests(TCase *tests) {
    (void)tests;
    skip_test("this is not Linux: the pool of threads");
}

#endif
