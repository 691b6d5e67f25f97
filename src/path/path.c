/* Building paths from lines and curves. */
#include "src/path/path.h"

#include "src/base/error.h"
#include "src/base/hash.h"
#include "src/base/memory.h"

WeftPath *weft_path_create(void) {
    return weft_allocate(1, sizeof(WeftPath));
}

void weft_path_destroy(WeftPath *path) {
    if (!path) return;
    weft_free(path->verbs);
    weft_free(path->points);
    weft_free(path);
}

void weft_path_clear(WeftPath *path) {
    if (!path) return;
    *path = (WeftPath){.verbs = path->verbs,
                       .verb_capacity = path->verb_capacity,
                       .points = path->points,
                       .point_capacity = path->point_capacity};
}

WeftStatus weft_path_check(const WeftPath *path, const char *call) {
    if (!path) return weft_fail_null(call, "path");
    if (path->failure == WEFT_OK) return WEFT_OK;
    weft_fail(path->failure, "%s: the path is incomplete, since %s", call,
              path->failure == WEFT_ERROR_MEMORY ? "memory ran out"
                                                 : "it was given a bad argument");
    return path->failure;
}

WeftStatus weft_path_accept(WeftPath *path, const char *call, double sum) {
    const WeftStatus status = weft_path_check(path, call);
    if (status != WEFT_OK || weft_is_finite(sum)) return status;
    path->failure = weft_fail(WEFT_ERROR_ARGUMENT, "%s: a number is not a finite float", call);
    return WEFT_ERROR_ARGUMENT;
}

static bool make_room(WeftPath *path, size_t points) {
    if (path->borrows) return true;
    uint8_t *verbs = weft_reserve(path->verbs, &path->verb_capacity, path->verb_count + 1, 1);
    if (!verbs) return false;
    path->verbs = verbs;
    WeftVector *room =
        weft_reserve(path->points, &path->point_capacity, path->point_count + points, sizeof *room);
    if (room) path->points = room;
    return room != NULL;
}

static size_t points_of(Verb verb) {
    if (verb == VERB_CLOSE) return 0;
    return verb == VERB_CUBIC ? 3 : 1;
}

static WeftStatus push(WeftPath *path, Verb verb, const WeftVector *points) {
    if (!make_room(path, points_of(verb))) return path->failure = WEFT_ERROR_MEMORY;
    path->verbs[path->verb_count++] = (uint8_t)verb;
    path->hash = weft_hash(path->hash, verb);
    for (size_t i = 0; i < points_of(verb); i++) {
        const Position position = weft_position_of(points[i]);
        if (path->point_count == 0) path->extent = (Extent){position, position};
        path->extent = weft_extent_with(path->extent, position);
        path->points[path->point_count++] = points[i];
        uint64_t bits = 0;
        memcpy(&bits, &points[i], sizeof bits);
        path->hash = weft_hash(path->hash, bits);
    }
    if (verb == VERB_MOVE) path->start = points[0];
    return WEFT_OK;
}

WeftStatus weft_path_append(WeftPath *path, const char *call, Verb verb, const WeftVector *points) {
    double sum = 0;
    for (size_t i = 0; i < points_of(verb); i++) sum += (double)points[i].x + points[i].y;
    WeftStatus status = weft_path_accept(path, call, sum);
    if (status != WEFT_OK) return status;
    if (verb != VERB_MOVE && !weft_path_is_open(path)) {
        if (verb == VERB_CLOSE) return WEFT_OK;
        const WeftVector start = weft_path_current(path, points[0]);
        status = push(path, VERB_MOVE, &start);
    }
    return status == WEFT_OK ? push(path, verb, points) : status;
}

WeftStatus weft_path_move_to(WeftPath *path, WeftVector to) {
    return weft_path_append(path, __func__, VERB_MOVE, &to);
}

WeftStatus weft_path_line_to(WeftPath *path, WeftVector to) {
    const bool empty = path && path->verb_count == 0;
    return weft_path_append(path, __func__, empty ? VERB_MOVE : VERB_LINE, &to);
}

/* The control point of a cubic lies two thirds of the way to that of the quadratic. */
static WeftVector toward(WeftVector end, WeftVector control) {
    return weft_vector_of(
        (Position){(end.x + 2.0 * control.x) * (1.0 / 3), (end.y + 2.0 * control.y) * (1.0 / 3)});
}

WeftStatus weft_path_quadratic_to(WeftPath *path, WeftVector control, WeftVector to) {
    if (!path) return weft_fail_null(__func__, "path");
    const WeftVector from = weft_path_current(path, control);
    return weft_path_append(path, __func__, VERB_CUBIC,
                            (WeftVector[]){toward(from, control), toward(to, control), to});
}

WeftStatus weft_path_cubic_to(WeftPath *path, WeftVector first, WeftVector second, WeftVector to) {
    return weft_path_append(path, __func__, VERB_CUBIC, (WeftVector[]){first, second, to});
}

WeftStatus weft_path_close(WeftPath *path) {
    return weft_path_append(path, __func__, VERB_CLOSE, &(WeftVector){0});
}

WeftStatus weft_path_add_path(WeftPath *path, const WeftPath *other, WeftTransform transform) {
    WeftStatus status = weft_path_check(path, __func__);
    if (status != WEFT_OK) return status;
    status = other ? weft_path_check(other, __func__) : weft_fail_null(__func__, "other");
    if (status != WEFT_OK) return path->failure = status;
    const size_t verb_count = other->verb_count;
    for (size_t i = 0, at = 0; i < verb_count && status == WEFT_OK; i++) {
        const Verb verb = (Verb)other->verbs[i];
        WeftVector points[3] = {{0}};
        for (size_t k = 0; k < points_of(verb); k++) {
            points[k] = weft_transform_apply(transform, other->points[at++]);
        }
        status = weft_path_append(path, __func__, verb, points);
    }
    return status;
}
