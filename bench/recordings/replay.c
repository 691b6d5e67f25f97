#include "bench/recordings/replay.h"

#include "bench/recordings/sdl_backend.h"
#include "src/base/error.h"
#include "src/cli/files.h"
#include "src/recording/player.h"
#include "src/recording/summary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CHECKS = 8,
    MOST_CHECKED_PIXELS = 1 << 26, /* in all, unless that leaves fewer than two */
    LEAST_ROUNDS = 3,
    MOST_ROUNDS = 15, /* unless the rules give their number */
};

/* Beside a pass that is longer than this, a peer's start is too short to matter. */
static const double slow_pass_seconds = 0.5;

/* SDL's software renderer truncates positions, and so puts fine detail a pixel off. */
static const Difference software_tolerance = {255, 16};
static const Difference opengl_tolerance = {255, 6};
static const Difference palette_tolerance = {255, 24};

/* The times of one pass through the frames. The first frame does not count unless it is the only
 * one: it follows the rewinding, and not the frame that it followed in the program. */
typedef struct Pass {
    double mean, worst;
    double whole;
} Pass;

typedef struct Replayer {
    Result result;
    const WeftBlitter *blitter; /* NULL for a peer */
    Difference tolerance;
    Player *player;
    Pass last;
    double *means, *worsts; /* of each sample */
} Replayer;

/* A frame whose picture is checked. */
typedef struct Check {
    int frame; /* counted from 0 */
    WeftPixels expected;
} Check;

typedef struct Replay {
    const Scene *scene;
    int frames;
    Rules rules;
    double paused;
    WeftPixels target, picture;
    Check checks[MOST_CHECKS];
    int check_count;
    Replayer *replayers;
    int count;
} Replay;

WeftStatus bench_scene_read_recording(Scene *scene, const char *path) {
    WeftBytes file;
    if (input_read(path, MAX_RECORDING_FILE_BYTES, &file) != WEFT_OK) return weft_error_status();
    scene->recording = recording_from_file(file);
    weft_free(file.data);
    if (!scene->recording) return weft_fail_in(path);
    scene->typical = true;
    scene->width = scene->recording->inventory.screen.width;
    scene->height = scene->recording->inventory.screen.height;
    return WEFT_OK;
}

/* As the drop-in sets up its canvases. */
static WeftCanvasOptions options_for(const WeftBlitter *blitter, int threads) {
    const bool built_in = bench_is_built_in(blitter);
    return (WeftCanvasOptions){.blitter = built_in ? blitter->name : NULL,
                               .plugin = built_in ? NULL : blitter,
                               .threads = threads,
                               .track_damage = true};
}

WeftStatus bench_replay_picture(const Scene *scene, const WeftBlitter *blitter,
                                WeftPixels *picture) {
    *picture = bench_picture_create(scene->width, scene->height);
    return recording_draw(scene->recording, scene->recording->inventory.frame_count, picture,
                          options_for(blitter, 1));
}

/* Whether work of that length would end after the time. */
static bool would_pass(const Replay *replay, double seconds, double time) {
    return replay->rules.rounds == 0 && bench_now() - replay->paused + seconds > time;
}

static WeftStatus save(Replay *replay, const WeftPixels *picture, const Result *result) {
    return bench_save_picture(replay->rules.save, replay->scene, picture, result, &replay->paused);
}

static WeftPixels create_picture(const Scene *scene) {
    WeftPixels picture = bench_picture_create(scene->width, scene->height);
    picture.format = WEFT_FORMAT_ARGB8888;
    return picture;
}

/* Draws the frames up to that of check `last`, and the pictures that those checks lack. */
static WeftStatus draw_expected(Replay *replay, const char *blitter, int last) {
    Player *player = player_create_on_pixels(replay->scene->recording, &replay->target,
                                             options_for(weft_blitter_find(blitter), 0));
    WeftStatus status = player ? WEFT_OK : weft_error_status();
    Check *check = replay->checks;
    for (int frame = 0; check <= &replay->checks[last] && status == WEFT_OK; frame++) {
        status = player_draw_frame(player);
        if (status != WEFT_OK || frame < check->frame) continue;
        if (!check->expected.data) {
            check->expected = create_picture(replay->scene);
            status = player_read_screen(player, &check->expected);
        }
        check++;
    }
    player_destroy(player);
    return status;
}

/* The checked frames are evenly spread from the first to the last. `simple` draws only the first,
 * since all of a game's would take it minutes. */
static WeftStatus prepare_checks(Replay *replay) {
    const double start = bench_now();
    const int fitting = MOST_CHECKED_PIXELS / replay->target.width / replay->target.height;
    replay->check_count = SDL_min(replay->frames, SDL_clamp(fitting, 2, MOST_CHECKS));
    const int last = replay->check_count - 1;
    for (int i = 1; i <= last; i++) replay->checks[i].frame = i * (replay->frames - 1) / last;
    WeftStatus status = draw_expected(replay, "simple", 0);
    if (status == WEFT_OK) status = draw_expected(replay, "optimized", last);
    replay->paused += bench_now() - start;
    return status == WEFT_OK ? save(replay, &replay->checks[last].expected, NULL) : status;
}

/* The last frame is the one that is saved, unless an earlier one is wrong. */
static WeftStatus check_frame(Replay *replay, Replayer *replayer, const Check *check) {
    Result *result = &replayer->result;
    if (player_read_screen(replayer->player, &replay->picture) != WEFT_OK) {
        return weft_error_status();
    }
    const Difference difference = bench_picture_compare(&replay->picture, &check->expected);
    result->difference = (Difference){SDL_max(result->difference.worst, difference.worst),
                                      fmax(result->difference.mean, difference.mean)};
    if (bench_is_within(difference, bench_tolerance_at(replayer->tolerance, &replay->target))) {
        if (difference.worst == 0 || check->frame < replay->frames - 1) return WEFT_OK;
    } else {
        result->outcome = OUTCOME_WRONG;
        (void)snprintf(result->note, sizeof result->note, "in frame %d", check->frame + 1);
    }
    return save(replay, &replay->picture, result);
}

/* What a peer cannot do is its result. A blitter's failure is the run's. */
static WeftStatus drop_out(Replayer *replayer, Outcome outcome) {
    Result *result = &replayer->result;
    if (replayer->blitter) return weft_fail_in(result->name);
    result->outcome = outcome;
    (void)snprintf(result->note, sizeof result->note, "%s", weft_error());
    return WEFT_OK;
}

static bool is_racing(const Replayer *replayer) {
    return replayer->result.outcome == OUTCOME_MEASURED;
}

/* `check` is the first of the checks to make on the way, or NULL. */
static WeftStatus play_pass(Replay *replay, Replayer *replayer, const Check *check) {
    const double start = bench_now();
    if (player_rewind(replayer->player) != WEFT_OK) {
        return drop_out(replayer, OUTCOME_NOT_APPLICABLE);
    }
    const int untimed = replay->frames > 1;
    Pass pass = {0};
    for (int frame = 0; frame < replay->frames && is_racing(replayer); frame++) {
        const double before = bench_now();
        if (player_draw_frame(replayer->player) != WEFT_OK) {
            return drop_out(replayer, OUTCOME_NOT_APPLICABLE);
        }
        const double seconds = frame < untimed ? 0 : bench_now() - before;
        pass.mean += seconds / (replay->frames - untimed);
        pass.worst = fmax(pass.worst, seconds);
        if (!check) continue;
        if (frame == check->frame) {
            if (check_frame(replay, replayer, check++) != WEFT_OK) return weft_error_status();
        } else if (would_pass(replay, 0, replay->rules.deadline)) {
            replayer->result.outcome = OUTCOME_OUT_OF_TIME;
        }
    }
    pass.whole = bench_now() - start;
    replayer->last = pass;
    return WEFT_OK;
}

static void add_sample(Replayer *replayer) {
    const int count = replayer->result.samples++;
    replayer->means = bench_grow(replayer->means, count, sizeof(double));
    replayer->worsts = bench_grow(replayer->worsts, count, sizeof(double));
    replayer->means[count] = replayer->last.mean;
    replayer->worsts[count] = replayer->last.worst;
}

static Replayer *enter(Replay *replay, Result result, Difference tolerance) {
    replay->replayers = bench_grow(replay->replayers, replay->count, sizeof(Replayer));
    Replayer *replayer = &replay->replayers[replay->count++];
    *replayer = (Replayer){.result = result, .tolerance = tolerance};
    return replayer;
}

static WeftStatus qualify(Replay *replay, Replayer *replayer) {
    if (!replayer->player) return drop_out(replayer, OUTCOME_NOT_APPLICABLE);
    if (play_pass(replay, replayer, replay->checks) != WEFT_OK) return weft_error_status();
    if (!is_racing(replayer)) return WEFT_OK;
    replayer->result.cold_seconds = replayer->last.worst;
    if (!replayer->blitter && replay->rules.rounds == 0 &&
        replayer->last.whole > slow_pass_seconds) {
        add_sample(replayer);
    }
    return WEFT_OK;
}

static WeftStatus enter_blitter(Replay *replay, const Lineup *lineup, int index, int threads) {
    const WeftBlitter *blitter = lineup->blitters[index];
    const Result result = {blitter->name, "", .role = ROLE_BLITTER,
                           .entry = bench_entry_of(lineup, index), .threads = threads};
    Replayer *replayer = enter(
        replay, result, bench_is_palette_remap(blitter) ? palette_tolerance : (Difference){0});
    replayer->blitter = blitter;
    replayer->player = player_create_on_pixels(replay->scene->recording, &replay->target,
                                               options_for(blitter, threads));
    const WeftStatus status = qualify(replay, replayer);
    if (status != WEFT_OK || result.entry != ENTRY_PLUGIN || !is_racing(replayer)) return status;
    return bench_find_share(replay->scene, blitter,
                            &replay->checks[replay->check_count - 1].expected,
                            &replayer->result.share);
}

static WeftStatus enter_software(Replay *replay) {
    const Result result = {bench_sdl2.name, "software", .role = ROLE_PEER, .threads = 1};
    Replayer *replayer = enter(replay, result, software_tolerance);
    replayer->player =
        player_create(replay->scene->recording, bench_software_backend(&replay->target));
    return qualify(replay, replayer);
}

static WeftStatus enter_opengl(Replay *replay, const Lineup *lineup) {
    int threads = 1;
    for (int i = 0; i < lineup->thread_count; i++) threads = SDL_max(threads, lineup->threads[i]);
    Driver driver = {"sdl2", 1};
    Backend *backend =
        bench_opengl_backend(replay->target.width, replay->target.height, threads, &driver);
    const Result result = {driver.name, OPENGL_SETUP, .role = ROLE_PEER, .threads = driver.threads};
    Replayer *replayer = enter(replay, result, opengl_tolerance);
    if (!backend) return drop_out(replayer, OUTCOME_NOT_INSTALLED);
    replayer->player = player_create(replay->scene->recording, backend);
    return qualify(replay, replayer);
}

static WeftStatus enter_all(Replay *replay, const Lineup *lineup) {
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < lineup->blitter_count; i++) {
        for (int j = 0; j < lineup->thread_count && status == WEFT_OK; j++) {
            status = enter_blitter(replay, lineup, i, lineup->threads[j]);
        }
    }
    for (int i = 0; i < lineup->peer_count && status == WEFT_OK; i++) {
        if (lineup->peers[i] == &bench_sdl2) status = enter_software(replay);
    }
    return status == WEFT_OK && lineup->opengl ? enter_opengl(replay, lineup) : status;
}

/* Once it has enough samples, a slow renderer leaves the time to the others. */
static bool takes_turn(const Replay *replay, const Replayer *replayer, int round) {
    const Rules *rules = &replay->rules;
    if (!is_racing(replayer) || rules->rounds > 0) return is_racing(replayer);
    const double seconds = replayer->last.whole;
    if (replayer->result.samples < LEAST_ROUNDS) {
        return !would_pass(replay, seconds, rules->deadline);
    }
    return round > LEAST_ROUNDS && round % (1 + (int)(seconds / slow_pass_seconds * 2)) == 0 &&
           !would_pass(replay, seconds, rules->finish);
}

static WeftStatus race(Replay *replay) {
    const int rounds = replay->rules.rounds > 0 ? replay->rules.rounds : MOST_ROUNDS;
    for (int round = 1; round <= rounds; round++) {
        for (int i = 0; i < replay->count; i++) {
            Replayer *replayer = &replay->replayers[round % 2 ? i : replay->count - 1 - i];
            if (!takes_turn(replay, replayer, round)) continue;
            if (play_pass(replay, replayer, NULL) != WEFT_OK) return weft_error_status();
            add_sample(replayer);
        }
    }
    return WEFT_OK;
}

/* With no time for a turn, the pass that was checked has to do. */
static Result result_of(Replayer *replayer) {
    if (!is_racing(replayer)) return replayer->result;
    if (replayer->result.samples == 0) add_sample(replayer);
    Result result = replayer->result;
    bench_digest(&result, replayer->worsts, result.samples);
    result.worst_seconds = result.seconds;
    bench_digest(&result, replayer->means, result.samples);
    return result;
}

static void describe(const Scene *scene, SceneResults *results) {
    const Inventory *inventory = &scene->recording->inventory;
    const Summary summary = recording_summary(scene->recording);
    results->width = scene->width;
    results->height = scene->height;
    results->frames = inventory->frame_count;
    results->draws = (int)round(summary.mean[COUNT_COPIES] + summary.mean[COUNT_FILLS] +
                                summary.mean[COUNT_TRIANGLES]);
    for (uint32_t i = 0; i < inventory->image_count; i++) {
        const ImageRecord size = inventory->images[i].size;
        results->rgba_bytes += (size_t)size.width * (size_t)size.height * 4;
    }
}

WeftStatus bench_replay(const Scene *scene, const Lineup *lineup, Rules rules,
                        SceneResults *results, double *paused) {
    describe(scene, results);
    Replay replay = {.scene = scene,
                     .frames = results->frames,
                     .rules = rules,
                     .target = bench_picture_create(scene->width, scene->height),
                     .picture = create_picture(scene)};
    WeftStatus status = prepare_checks(&replay);
    if (status == WEFT_OK) status = enter_all(&replay, lineup);
    if (status == WEFT_OK) status = race(&replay);

    results->results = bench_allocate(replay.count, sizeof(Result));
    for (int i = 0; i < replay.count; i++) {
        Replayer *replayer = &replay.replayers[i];
        if (status == WEFT_OK) results->results[results->count++] = result_of(replayer);
        player_destroy(replayer->player);
        free(replayer->means);
        free(replayer->worsts);
    }
    free(replay.replayers);
    for (int i = 0; i < replay.check_count; i++) free(replay.checks[i].expected.data);
    free(replay.target.data);
    free(replay.picture.data);
    *paused += replay.paused;
    return status == WEFT_OK ? WEFT_OK : weft_fail_in(scene->name);
}
