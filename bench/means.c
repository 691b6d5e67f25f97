#include "bench/means.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_member(const Result *result, const Member *member) {
    return result->role == ROLE_BLITTER && result->threads == member->threads &&
           strcmp(result->name, member->blitter) == 0;
}

static Ratio speedup_in(const SceneResults *scene, const Member *member, Rival rival) {
    for (int i = 0; i < scene->count; i++) {
        const Result *result = &scene->results[i];
        if (is_member(result, member)) return bench_speedup(scene, result, rival);
    }
    return (Ratio){0};
}

static bool has_scene(const Group *group, const SceneResults *scene) {
    if (!group->guest) return group->entry == ENTRY_REGULAR || scene->typical;
    for (const Result *result = scene->results; result < scene->results + scene->count; result++) {
        if (result->role != ROLE_BLITTER || strcmp(result->name, group->guest) != 0) continue;
        return result->entry == ENTRY_GUEST || result->share.pixels > 0;
    }
    return false;
}

static bool meets(const Report *report, const Group *group, const Member *member, Rival rival) {
    for (int i = 0; i < report->count; i++) {
        const SceneResults *scene = &report->scenes[i];
        if (has_scene(group, scene) && speedup_in(scene, member, rival).value > 0) return true;
    }
    return false;
}

static void add_speedup(Standing *standing, Ratio speedup, const char *scene) {
    const double weight = 1.0 / ++standing->scenes;
    Ratio *mean = &standing->mean;
    mean->value = pow(mean->value, 1 - weight) * pow(speedup.value, weight);
    mean->error = hypot(mean->error * (1 - weight), speedup.error * weight);
    if (standing->scenes == 1 || speedup.value < standing->lowest) {
        standing->lowest = speedup.value;
        standing->lowest_scene = scene;
    }
}

/* A scene counts only if each member that ever meets the rival has a speedup in it. */
static void set_against(const Report *report, const Group *group, Rival rival) {
    bool *meeting = bench_allocate(group->count, sizeof *meeting);
    for (int i = 0; i < group->count; i++) {
        meeting[i] = meets(report, group, &group->members[i], rival);
    }
    for (const SceneResults *scene = report->scenes; scene < report->scenes + report->count;
         scene++) {
        bool counts = has_scene(group, scene);
        for (int i = 0; i < group->count && counts; i++) {
            counts = !meeting[i] || speedup_in(scene, &group->members[i], rival).value > 0;
        }
        for (int i = 0; i < group->count && counts; i++) {
            if (!meeting[i]) continue;
            Member *member = &group->members[i];
            add_speedup(&member->against[rival], speedup_in(scene, member, rival), scene->name);
        }
    }
    free(meeting);
}

static void add_member(Group *group, const Result *result) {
    for (int i = 0; i < group->count; i++) {
        if (is_member(result, &group->members[i])) return;
    }
    group->members = bench_grow(group->members, group->count, sizeof(Member));
    group->members[group->count++] = (Member){.blitter = result->name, .threads = result->threads};
}

static void add_group(Means *means, Entry entry, const char *guest) {
    for (const Group *group = means->groups; group < means->groups + means->count; group++) {
        if (group->entry == entry && (!guest || strcmp(group->guest, guest) == 0)) return;
    }
    means->groups = bench_grow(means->groups, means->count, sizeof(Group));
    means->groups[means->count++] = (Group){.entry = entry, .guest = guest};
}

/* If every scene is typical, extra blitters draw them all, as regular ones do. */
static Entry entry_in(const Report *report, const Result *result) {
    for (int i = 0; i < report->count; i++) {
        if (!report->scenes[i].typical) return result->entry;
    }
    return result->entry == ENTRY_EXTRA ? ENTRY_REGULAR : result->entry;
}

/* Regular blitters are in every group, to be compared with. */
static void gather(const Report *report, Group *group) {
    for (int i = 0; i < report->count; i++) {
        const SceneResults *scene = &report->scenes[i];
        group->scenes += has_scene(group, scene);
        for (const Result *result = scene->results; result < scene->results + scene->count;
             result++) {
            const Entry entry = entry_in(report, result);
            const bool own =
                entry == group->entry && (!group->guest || strcmp(result->name, group->guest) == 0);
            if (result->role == ROLE_BLITTER && (own || entry == ENTRY_REGULAR)) {
                add_member(group, result);
            }
        }
    }
    for (Rival rival = 0; rival < RIVAL_COUNT; rival++) set_against(report, group, rival);
}

Means bench_means(const Report *report) {
    Means means = {.groups = bench_grow(NULL, 0, sizeof(Group))};
    add_group(&means, ENTRY_REGULAR, NULL);
    for (int i = 0; i < report->count; i++) {
        for (int j = 0; j < report->scenes[i].count; j++) {
            const Result *result = &report->scenes[i].results[j];
            const Entry entry = entry_in(report, result);
            const bool guest = entry == ENTRY_GUEST || entry == ENTRY_PLUGIN;
            add_group(&means, entry, guest ? result->name : NULL);
        }
    }
    for (int i = 0; i < means.count; i++) gather(report, &means.groups[i]);
    return means;
}

void bench_means_free(Means *means) {
    for (int i = 0; i < means->count; i++) free(means->groups[i].members);
    free(means->groups);
    *means = (Means){0};
}

const char *bench_group_name(const Group *group) {
    if (group->guest) return group->guest;
    return group->entry == ENTRY_REGULAR ? "all" : "typical";
}
