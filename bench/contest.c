#include "bench/contest.h"

#include "bench/contestant.h"
#include "src/cli/files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static Result *enter(Contest *contest, const Renderer *renderer, Job job, Role role,
                     Outcome outcome) {
    const char *setup = outcome == OUTCOME_MEASURED ? renderer->setups[job.setup] : NULL;
    job.target = contest->target;
    contest->contestants = bench_grow(contest->contestants, contest->count, sizeof(Contestant));
    Contestant *contestant = &contest->contestants[contest->count++];
    *contestant = (Contestant){.renderer = renderer,
                               .job = job,
                               .result = {.role = role,
                                          .name = job.blitter ? job.blitter->name : renderer->name,
                                          .setup = setup ? setup : "",
                                          .held_to = job.held_to,
                                          .threads = job.threads,
                                          .outcome = outcome}};
    return &contestant->result;
}

static void enter_blitter(Contest *contest, const Lineup *lineup, const WeftBlitter *blitter,
                          Entry entry) {
    for (int i = 0; i < lineup->thread_count; i++) {
        Job job = {.scene = contest->scene, .threads = lineup->threads[i], .blitter = blitter};
        const Outcome outcome =
            bench_weft.can_draw(&job) ? OUTCOME_MEASURED : OUTCOME_NOT_APPLICABLE;
        enter(contest, &bench_weft, job, ROLE_BLITTER, outcome)->entry = entry;
        job.scene = &contest->twin;
        if (bench_scene_twin(contest->scene, &contest->twin)) {
            enter(contest, &bench_weft, job, ROLE_BASELINE, outcome);
        }
    }
}

static void enter_peer(Contest *contest, const Lineup *lineup, const Renderer *peer,
                       const char *held_to) {
    const Scene *scene = contest->scene->prepared ? contest->scene->prepared : contest->scene;
    const int before = contest->count;
    for (int i = 0; peer->draw && i < (peer->threaded ? lineup->thread_count : 1); i++) {
        Job job = {scene, .threads = peer->threaded ? lineup->threads[i] : 1, .held_to = held_to};
        do {
            if (!bench_is_only_for_weft(scene) && peer->can_draw(&job)) {
                enter(contest, peer, job, ROLE_PEER, OUTCOME_MEASURED);
            }
        } while (++job.setup < MAX_SETUPS && peer->setups[job.setup]);
    }
    if (contest->count == before && !held_to) {
        enter(contest, peer, (Job){.scene = scene, .threads = 1}, ROLE_PEER,
              peer->draw ? OUTCOME_NOT_APPLICABLE : OUTCOME_NOT_INSTALLED);
    }
}

static void enter_held_peers(Contest *contest, const Lineup *lineup, const WeftBlitter *blitter) {
    for (int i = 0; i < lineup->peer_count && bench_is_built_in(blitter); i++) {
        const Renderer *peer = lineup->peers[i];
        if (peer->can_be_held_to && peer->can_be_held_to(blitter->name)) {
            enter_peer(contest, lineup, peer, blitter->name);
        }
    }
}

Entry bench_entry_of(const Lineup *lineup, int index) {
    if (!bench_is_built_in(lineup->blitters[index])) return ENTRY_PLUGIN;
    return index < lineup->blitter_count - lineup->extra_count ? ENTRY_REGULAR : ENTRY_EXTRA;
}

/* When time runs out, those who come last are left out. */
static void enter_all(Contest *contest, const Lineup *lineup) {
    const Scene *scene = contest->scene;
    int next = 0;
    for (bool built_in = false; !built_in && next < lineup->blitter_count; next++) {
        enter_blitter(contest, lineup, lineup->blitters[next], bench_entry_of(lineup, next));
        built_in = bench_is_built_in(lineup->blitters[next]);
    }
    if (scene->solo) return;
    if (scene->paletted && lineup->palette_remap) {
        enter_blitter(contest, lineup, weft_blitter_find("palette-remap"), ENTRY_GUEST);
    }
    if (scene->baseline == BASELINE_MEMCPY || scene->baseline == BASELINE_MEMSET) {
        enter(contest, scene->baseline == BASELINE_MEMCPY ? &bench_memcpy : &bench_memset,
              (Job){.scene = scene, .threads = 1}, ROLE_YARDSTICK, OUTCOME_MEASURED);
    }
    for (int i = 0; i < lineup->peer_count; i++) {
        enter_peer(contest, lineup, lineup->peers[i], NULL);
    }
    const int end = lineup->blitter_count - (scene->typical ? 0 : lineup->extra_count);
    for (; next < end; next++) {
        enter_blitter(contest, lineup, lineup->blitters[next], bench_entry_of(lineup, next));
    }
    for (int i = 0; i < end; i++) enter_held_peers(contest, lineup, lineup->blitters[i]);
}

WeftStatus bench_save_picture(const char *folder, const Scene *scene, const WeftPixels *picture,
                              const Result *result, double *paused) {
    if (!folder) return WEFT_OK;
    const double start = bench_now();
    char label[128] = "";
    if (result) {
        const SetupName setup = bench_setup_name(result);
        (void)snprintf(label, sizeof label, ".%s%s%s", result->name, *setup.text ? "-" : "",
                       setup.text);
    }
    char path[4096];
    const int length = snprintf(path, sizeof path, "%s/%s%s.png", folder, scene->name, label);
    const WeftStatus status = length < (int)sizeof path
                                  ? output_save_png(picture, path)
                                  : weft_fail(WEFT_ERROR_LIMIT, "the path to save to is too long");
    *paused += bench_now() - start;
    return status;
}

static WeftStatus save(Contest *contest, const WeftPixels *picture, const Result *result) {
    return bench_save_picture(contest->rules.save, contest->scene, picture, result,
                              &contest->paused);
}

Difference bench_tolerance_at(Difference tolerance, const WeftPixels *target) {
    tolerance.mean *= fmax(1, 320.0 * 180 / target->width / target->height);
    return tolerance;
}

static WeftStatus qualify(Contest *contest, Contestant *contestant) {
    Result *result = &contestant->result;
    if (result->outcome != OUTCOME_MEASURED) return WEFT_OK;
    if (is_past(contest, contest->rules.deadline)) {
        result->outcome = OUTCOME_OUT_OF_TIME;
        return WEFT_OK;
    }
    const Baseline baseline = contest->scene->baseline;
    const bool own_picture = result->role == ROLE_BASELINE &&
                             (baseline == BASELINE_PLAIN || baseline == BASELINE_TURNED ||
                              baseline == BASELINE_UNSHAPED);
    WeftPixels *expected = &contest->expected[own_picture];
    if (!expected->data) {
        if (bench_weft_picture(contestant->job.scene, weft_blitter_find("simple"), expected) !=
            WEFT_OK) {
            return weft_error_status();
        }
        if (!own_picture && save(contest, expected, NULL) != WEFT_OK) return weft_error_status();
    }
    if (result->entry == ENTRY_PLUGIN && bench_find_share(contest->scene, contestant->job.blitter,
                                                          expected, &result->share) != WEFT_OK) {
        return weft_error_status();
    }
    if (bench_contestant_start(contestant) != WEFT_OK) return weft_error_status();
    if (!contestant->renderer->tolerance) return WEFT_OK;

    result->difference = bench_picture_compare(&contest->target, expected);
    const Difference tolerance = contestant->renderer->tolerance(&contestant->job);
    if (!bench_is_within(result->difference, bench_tolerance_at(tolerance, &contest->target))) {
        result->outcome = OUTCOME_WRONG;
    }
    return result->difference.worst > 0 ? save(contest, &contest->target, result) : WEFT_OK;
}

/* One that is several times as slow as the first blitter sits out rounds in proportion, after
 * the third, which leaves the time to those whose race is close. */
static bool sits_out(const Contest *contest, const Contestant *contestant, int round) {
    const double pace = 3 * fmax(contest->contestants[0].frame_seconds, TURN_SECONDS);
    const int period = 1 + (int)(contestant->frame_seconds / pace);
    return contestant->result.outcome != OUTCOME_MEASURED ||
           (contest->rules.rounds == 0 && round > 3 && round % period != 0) ||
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
            if (bench_contestant_take_turn(contestant) != WEFT_OK) return weft_error_status();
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
            if (contestant->result.outcome == OUTCOME_MEASURED) bench_contestant_finish(contestant);
            results->results[results->count++] = contestant->result;
        }
    }
    const Contestant *first = &contest->contestants[0];
    if (first->state) results->cache = bench_weft_cache_stats(first->state);
    const bool plugin = first->result.entry == ENTRY_PLUGIN;
    if (plugin) results->cache.encoded_bytes = first->result.share.encoded_bytes;
}

static void describe(const Scene *scene, SceneResults *results) {
    static const BaselineName baselines[] = {
        [BASELINE_PLAIN] = {"plain", "plain draws of the same sprites or shapes"},
        [BASELINE_TURNED] = {"turned", "turned sprites of the same area"},
        [BASELINE_DIRECT] = {"direct", "the same picture from sprites or rectangles"},
        [BASELINE_UNLIMITED] = {"unlimited", "the same frames with room for all the art"},
        [BASELINE_PRESCALED] = {"prescaled", "plain draws of sprites scaled beforehand"},
        [BASELINE_UNTRACKED] = {"untracked", "the same frames without damage tracking"},
        [BASELINE_UNSHAPED] = {"unshaped", "the same text without shaping"},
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
    results->gathered = scene->gathered;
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

    for (int i = 0; i < contest.count; i++) bench_contestant_close(&contest.contestants[i]);
    free(contest.contestants);
    free(contest.target.data);
    for (int i = 0; i < COUNT_OF(contest.expected); i++) free(contest.expected[i].data);
    *paused += contest.paused;
    return status == WEFT_OK ? WEFT_OK : weft_fail(status, "%s: %s", scene->name, weft_error());
}
