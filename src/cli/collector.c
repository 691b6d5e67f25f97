#define _POSIX_C_SOURCE 200809L
#include "src/cli/collector.h"

#include "src/cli/files.h"
#include "src/recording/recording.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static WeftStatus fail_on_spool(void) {
    return weft_fail(WEFT_ERROR_FILE, "cannot use a temporary file: %s", strerror(errno));
}

/* The spool has no name in any folder, so nothing is left behind. The program opens it through
 * /proc, since a launcher may close the descriptors that it inherits. */
WeftStatus collector_open(Collector *collector, const char *path) {
    *collector = (Collector){.path = path, .file = tmpfile()};
    if (!collector->file) return fail_on_spool();
    const int file = fileno(collector->file);
    const Spool start = {.signature = SPOOL_SIGNATURE};
    if (fcntl(file, F_SETFD, FD_CLOEXEC) != 0 ||
        write(file, &start, sizeof start) != sizeof start) {
        return fail_on_spool();
    }
    void *spool = mmap(NULL, sizeof start, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (spool == MAP_FAILED) return fail_on_spool();
    collector->spool = spool;
    char name[64];
    (void)snprintf(name, sizeof name, "/proc/%jd/fd/%d", (intmax_t)getpid(), file);
    return setenv(SPOOL_VARIABLE, name, 1) == 0 ? WEFT_OK : fail_on_spool();
}

static int count_frames(RecordCursor cursor) {
    int frames = 0;
    for (Record record; cursor.next < cursor.end && record_decode(&cursor, &record) == WEFT_OK;) {
        frames += record.kind == RECORD_PRESENT;
    }
    return frames;
}

static WeftStatus collect(Collector *collector) {
    const size_t size = collector->spool->size;
    if (size == collector->collected) return WEFT_OK;
    uint8_t *spool =
        mmap(NULL, sizeof(Spool) + size, PROT_READ, MAP_SHARED, fileno(collector->file), 0);
    if (spool == MAP_FAILED) return fail_on_spool();
    const uint8_t *records = spool + sizeof(Spool);
    const RecordCursor fresh = {records + collector->collected, records + size};
    const WeftStatus status =
        recording_append(&collector->recording, fresh.next, size - collector->collected);
    if (status == WEFT_OK) {
        collector->frames += count_frames(fresh);
        collector->collected = size;
    }
    munmap(spool, sizeof(Spool) + size);
    return status;
}

WeftStatus collector_save(Collector *collector) {
    WeftStatus status = collect(collector);
    if (status != WEFT_OK || collector->saved_frames == collector->frames) return status;
    status = output_save(collector->recording.data, collector->recording.size, collector->path);
    if (status == WEFT_OK) collector->saved_frames = collector->frames;
    return status;
}

void collector_close(Collector *collector) {
    if (collector->spool) munmap(collector->spool, sizeof(Spool));
    if (collector->file) (void)fclose(collector->file);
    weft_free(collector->recording.data);
}
