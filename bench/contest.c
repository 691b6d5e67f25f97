#include "bench/contest.h"

#include "bench/loading.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A turn is one frame that refills the CPU's caches, then timed frames for at least this long. */
static const double turn_seconds = 0.001;

/* Frames longer than this gain nothing from the first. */
static const double slow_seconds = 0.012;

/* Weft is warm once its cache has stayed the same for QUIET_FRAMES, or at either limit. */
enum {
    QUIET_FRAMES = 8,
    MOST_WARMING_FRAMES = 512
};
static const double most_warming_seconds = 0.5;

typedef struct Contestant {
    const Renderer *renderer;
    Job job;
    Result result;
    void *state;
    int frame;            /* the last one drawn */
    double frame_seconds; /* as last seen */
    double *samples;
    int sample_count;
} Contestant;

typedef struct Contest {
    const Scene *scene;
    Scene twin;
    Rules rules;
    double paused;
    WeftPixels target;      /* one for all, so that none has better memory than another */
    WeftPixels expected[2]; /* of the scene and of its twin; no data until needed */
    Contestant *contestants;
    int count;
} Contest;

static double elapsed_now(const Contest *contest) {
    return bench_now() - contest->paused;
}

static bool is_past(const Contest *contest, double time) {
    return contest->rules.rounds == 0 && elapsed_now(contest) > time;
}

static void enter(Contest *contest, const Renderer *renderer, Job job, Role role, Outcome outcome) {
    const char *setup = outcome == OUTCOME_MEASURED ? renderer->setups[job.setup] : NULL;
    job.target = contest->target;
    contest->contestants = bench_grow(contest->contestants, contest->count, sizeof(Contestant));
    contest->contestants[contest->count++] =
        (Contestant){.renderer = renderer,
                     .job = job,
                     .result = {.role = role,
                                .name = job.blitter ? job.blitter->name : renderer->name,
                                .setup = setup ? setup : "",
                                .threads = job.threads,
                                .outcome = outcome}};
}

static void enter_blitter(Contest *contest, const Lineup *lineup, const WeftBlitter *blitter) {
    for (int i = 0; i < lineup->thread_count; i++) {
        Job job = {.scene = contest->scene, .threads = lineup->threads[i], .blitter = blitter};
        const Outcome outcome =
            bench_weft.can_draw(&job) ? OUTCOME_MEASURED : OUTCOME_NOT_APPLICABLE;
        enter(contest, &bench_weft, job, ROLE_BLITTER, outcome);
        job.scene = &contest->twin;
        if (bench_scene_twin(contest->scene, &contest->twin)) {
            enter(contest, &bench_weft, job, ROLE_BASELINE, outcome);
        }
    }
}

static void enter_peer(Contest *contest, const Lineup *lineup, const Renderer *peer) {
    const Scene *scene = contest->scene->prepared ? contest->scene->prepared : contest->scene;
    const int before = contest->count;
    for (int i = 0; peer->draw && i < (peer->threaded ? lineup->thread_count : 1); i++) {
        Job job = {.scene = scene, .threads = peer->threaded ? lineup->threads[i] : 1};
        do {
            if (peer->can_draw(&job)) enter(contest, peer, job, ROLE_PEER, OUTCOME_MEASURED);
        } while (++job.setup < MAX_SETUPS && peer->setups[job.setup]);
    }
    if (contest->count == before) {
        enter(contest, peer, (Job){.scene = scene, .threads = 1}, ROLE_PEER,
              peer->draw ? OUTCOME_NOT_APPLICABLE : OUTCOME_NOT_INSTALLED);
    }
}

/* When time runs out, those who come last are left out. */
static void enter_all(Contest *contest, const Lineup *lineup) {
    const Scene *scene = contest->scene;
    enter_blitter(contest, lineup, lineup->blitters[0]);
    if (scene->solo) return;
    if (scene->paletted && lineup->palette_remap) {
        enter_blitter(contest, lineup, weft_blitter_find("palette-remap"));
    }
    if (scene->baseline == BASELINE_MEMCPY || scene->baseline == BASELINE_MEMSET) {
        enter(contest, scene->baseline == BASELINE_MEMCPY ? &bench_memcpy : &bench_memset,
              (Job){.scene = scene, .threads = 1}, ROLE_YARDSTICK, OUTCOME_MEASURED);
    }
    for (int i = 0; i < lineup->peer_count; i++) enter_peer(contest, lineup, lineup->peers[i]);
    const int blitters = lineup->blitter_count - (scene->typical ? 0 : lineup->extra_count);
    for (int i = 1; i < blitters; i++) enter_blitter(contest, lineup, lineup->blitters[i]);
}

static WeftStatus blame(const Contestant *contestant, WeftStatus status) {
    if (status == WEFT_OK) return WEFT_OK;
    return weft_fail(status, "%s: %s", contestant->result.name, weft_error());
}

static WeftStatus open_contestant(Contestant *contestant) {
    contestant->state = bench_allocate(1, contestant->renderer->state_size);
    if (!contestant->renderer->open) return WEFT_OK;
    return blame(contestant, contestant->renderer->open(contestant->state, &contestant->job));
}

static void close_contestant(Contestant *contestant) {
    if (contestant->state && contestant->renderer->close) {
        contestant->renderer->close(contestant->state, &contestant->job);
    }
    free(contestant->state);
    free(contestant->samples);
}

static WeftStatus draw_next(Contestant *contestant) {
    contestant->frame = contestant->frame < INT_MAX ? contestant->frame + 1 : 0;
    const double start = bench_now();
    const WeftStatus status =
        contestant->renderer->draw(contestant->state, &contestant->job, contestant->frame);
    contestant->frame_seconds = bench_now() - start;
    return blame(contestant, status);
}

static void add_sample(Contestant *contestant, double seconds) {
    contestant->samples = bench_grow(contestant->samples, contestant->sample_count, sizeof seconds);
    contestant->samples[contestant->sample_count++] = seconds;
}

/* As SCENE.png for `simple`, and as SCENE.NAME.png for a picture that differs from that. */
static WeftStatus save(Contest *contest, const WeftPixels *picture, const Result *result) {
    if (!contest->rules.save) return WEFT_OK;
    const double start = bench_now();
    char label[128] = "";
    if (result) {
        (void)snprintf(label, sizeof label, ".%s%s%s", result->name, *result->setup ? "-" : "",
                       result->setup);
    }
    char path[4096];
    const int length = snprintf(path, sizeof path, "%s/%s%s.png", contest->rules.save,
                                contest->scene->name, label);
    const WeftStatus status = length < (int)sizeof path
                                  ? weft_pixels_save_png(picture, path)
                                  : weft_fail(WEFT_ERROR_LIMIT, "the path to save to is too long");
    contest->paused += bench_now() - start;
    return status;
}

/* Frame 0 by `simple`, with no damage tracking. */
static WeftStatus draw_expected(const Scene *scene, WeftPixels *picture) {
    Scene untracked = *scene;
    untracked.look.tracked = untracked.look.scrolled = false;
    *picture = bench_picture_create(scene->width, scene->height);
    bench_picture_reset(picture);
    Contestant judge = {
        .renderer = &bench_weft,
        .job = {&untracked, *picture, .threads = 1, .blitter = weft_blitter_find("simple")},
        .result = {.name = "simple"},
        .frame = -1};
    WeftStatus status = open_contestant(&judge);
    if (status == WEFT_OK) status = draw_next(&judge);
    close_contestant(&judge);
    return status;
}

/* A peer needs one frame to compile its pipelines or encode its sprites, or one of each kind if the
 * draws change. Weft spreads such work over several frames. */
static WeftStatus warm_up(Contestant *contestant) {
    const int least = contestant->job.scene->period;
    const double end = bench_now() + most_warming_seconds;
    WeftCacheStats before = {0};
    int quiet = 0;
    for (int frames = 1; frames <= MOST_WARMING_FRAMES; frames++) {
        if (draw_next(contestant) != WEFT_OK) return weft_error_status();
        if (contestant->job.blitter) {
            const WeftCacheStats after = bench_weft_cache_stats(contestant->state);
            quiet = after.misses == before.misses && after.bytes == before.bytes ? quiet + 1 : 0;
            before = after;
        }
        const bool warm = frames >= least && (!contestant->job.blitter || quiet >= QUIET_FRAMES);
        if (warm || bench_now() > end) break;
    }
    return WEFT_OK;
}

/* Warms up, then draws frame 0, so that the picture checked comes from what is timed. */
static WeftStatus draw_first_frames(Contestant *contestant) {
    const Job *job = &contestant->job;
    if (open_contestant(contestant) != WEFT_OK) return weft_error_status();
    const bool builds_on_last = job->blitter && job->scene->look.tracked;
    if (builds_on_last) bench_picture_reset(&job->target);
    if (warm_up(contestant) != WEFT_OK) return weft_error_status();
    if (!builds_on_last) bench_picture_reset(&job->target);
    contestant->frame = -1;
    return draw_next(contestant);
}

/* In a very small frame a few edges would decide the mean, so it counts as one of 320x180. */
static Difference tolerance_for(const Contestant *contestant) {
    const Job *job = &contestant->job;
    Difference tolerance = contestant->renderer->tolerance(job);
    tolerance.mean *= fmax(1, 320.0 * 180 / job->target.width / job->target.height);
    return tolerance;
}

static WeftStatus qualify(Contest *contest, Contestant *contestant) {
    Result *result = &contestant->result;
    if (result->outcome != OUTCOME_MEASURED) return WEFT_OK;
    if (is_past(contest, contest->rules.deadline)) {
        result->outcome = OUTCOME_OUT_OF_TIME;
        return WEFT_OK;
    }
    const bool own_picture =
        result->role == ROLE_BASELINE && contest->scene->baseline == BASELINE_PLAIN;
    WeftPixels *expected = &contest->expected[own_picture];
    if (!expected->data) {
        if (draw_expected(contestant->job.scene, expected) != WEFT_OK) return weft_error_status();
        if (!own_picture && save(contest, expected, NULL) != WEFT_OK) return weft_error_status();
    }
    if (draw_first_frames(contestant) != WEFT_OK) return weft_error_status();
    if (!contestant->renderer->tolerance) return WEFT_OK;

    result->difference = bench_picture_compare(&contest->target, expected);
    if (!bench_is_within(result->difference, tolerance_for(contestant))) {
        result->outcome = OUTCOME_WRONG;
    }
    return result->difference.worst > 0 ? save(contest, &contest->target, result) : WEFT_OK;
}

static WeftStatus take_turn(Contestant *contestant) {
    if (contestant->frame_seconds < slow_seconds && draw_next(contestant) != WEFT_OK) {
        return weft_error_status();
    }
    double seconds = 0;
    int frames = 0;
    for (; seconds < turn_seconds; frames++) {
        if (draw_next(contestant) != WEFT_OK) return weft_error_status();
        seconds += contestant->frame_seconds;
    }
    add_sample(contestant, seconds / frames);
    return WEFT_OK;
}

/* One that is several times as slow as the first blitter sits out rounds in proportion, which
 * leaves the time to those whose race is close. */
static bool sits_out(const Contest *contest, const Contestant *contestant, int round) {
    const double pace = 3 * fmax(contest->contestants[0].frame_seconds, turn_seconds);
    const int period = 1 + (int)(contestant->frame_seconds / pace);
    return contestant->result.outcome != OUTCOME_MEASURED ||
           (contest->rules.rounds == 0 && (round - 1) % period != 0) ||
           is_past(contest, contest->rules.deadline);
}

static bool has_round(const Contest *contest, int round) {
    const Rules *rules = &contest->rules;
    if (rules->rounds) return round <= rules->rounds;
    return !is_past(contest, round <= 3 ? rules->extension : rules->finish);
}

static WeftStatus race(Contest *contest) {
    for (int round = 1; has_round(contest, round); round++) {
        bool anyone = false;
        for (int i = 0; i < contest->count; i++) {
            /* Odd rounds run backwards, so that none always follows the same other. */
            Contestant *contestant = &contest->contestants[round % 2 ? contest->count - 1 - i : i];
            anyone |= contestant->result.outcome == OUTCOME_MEASURED;
            if (sits_out(contest, contestant, round)) continue;
            if (take_turn(contestant) != WEFT_OK) return weft_error_status();
        }
        if (!anyone) break;
    }
    return WEFT_OK;
}

/* Blitters first, then what they are set against. */
static void collect(Contest *contest, SceneResults *results) {
    results->results = bench_allocate(contest->count, sizeof(Result));
    for (Role role = ROLE_BLITTER; role <= ROLE_YARDSTICK; role++) {
        for (int i = 0; i < contest->count; i++) {
            Contestant *contestant = &contest->contestants[i];
            if (contestant->result.role != role) continue;
            if (contestant->result.outcome == OUTCOME_MEASURED) {
                /* With no time for a turn, the frame that was checked has to do. */
                if (contestant->sample_count == 0) {
                    add_sample(contestant, contestant->frame_seconds);
                }
                bench_digest(&contestant->result, contestant->samples, contestant->sample_count);
            }
            results->results[results->count++] = contestant->result;
        }
    }
    const void *first = contest->contestants[0].state;
    if (first) results->cache = bench_weft_cache_stats(first);
}

static void describe(const Scene *scene, SceneResults *results) {
    static const BaselineName baselines[] = {
        [BASELINE_PLAIN] = {"plain", "plain draws of the same sprites or shapes"},
        [BASELINE_DIRECT] = {"direct", "the same picture from sprites or rectangles"},
        [BASELINE_UNLIMITED] = {"unlimited", "the same frames with room for all the art"},
        [BASELINE_PRESCALED] = {"prescaled", "plain draws of sprites scaled beforehand"},
        [BASELINE_UNTRACKED] = {"untracked", "the same frames without damage tracking"},
        [BASELINE_SMALL_MAP] = {"small map", "the same tiles from a 128x128 layer"},
        [BASELINE_MEMCPY] = {"memcpy", "a memcpy of the frame"},
        [BASELINE_MEMSET] = {"memset", "a memset of the frame"},
    };
    results->width = scene->width;
    results->height = scene->height;
    results->draws = scene->shape_count + (scene->kind == SCENE_SPRITES ? scene->draw_count : 0);
    for (int i = 0; i < scene->label_count; i++) {
        results->draws += (int)strlen(scene->labels[i].text);
    }
    results->skipped = scene->lacks;
    if (scene->baseline != BASELINE_NONE) results->baseline = &baselines[scene->baseline];
    for (int i = 0; i < scene->art_count; i++) {
        results->rgba_bytes += (size_t)scene->art[i].width * (size_t)scene->art[i].height * 4;
    }
}

WeftStatus bench_contest(const Scene *scene, const Lineup *lineup, Rules rules,
                         SceneResults *results, double *paused) {
    describe(scene, results);
    if (scene->lacks) return WEFT_OK;
    Contest contest = {.scene = scene,
                       .rules = rules,
                       .target = bench_picture_create(scene->width, scene->height)};
    enter_all(&contest, lineup);

    WeftStatus status = bench_time_loading(scene, lineup->blitters[0], &results->loading);
    for (int i = 0; i < contest.count && status == WEFT_OK; i++) {
        status = qualify(&contest, &contest.contestants[i]);
    }
    if (status == WEFT_OK) status = race(&contest);
    if (status == WEFT_OK) collect(&contest, results);

    for (int i = 0; i < contest.count; i++) close_contestant(&contest.contestants[i]);
    free(contest.contestants);
    free(contest.target.data);
    for (int i = 0; i < COUNT_OF(contest.expected); i++) free(contest.expected[i].data);
    *paused += contest.paused;
    return status == WEFT_OK ? WEFT_OK : weft_fail(status, "%s: %s", scene->name, weft_error());
}
