#define _POSIX_C_SOURCE 200809L
#include "src/dropin/spooler.h"

#include "src/dropin/real_sdl.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void begin(Spooler *spooler) {
    writer_free(&spooler->writer);
    spooler->state = SPOOLER_FIRST_FRAME;
    spooler->attempt++;
}

static void end(Spooler *spooler, const char *cause) {
    if (spooler->state == SPOOLER_LATER_FRAMES) {
        (void)snprintf(spooler->spool->cause, sizeof spooler->spool->cause, "%s", cause);
        spooler->spool->ended = true;
    }
    writer_free(&spooler->writer);
    spooler->state = SPOOLER_AFTER;
}

static int watch_key(void *user, SDL_Event *event) {
    Spool *spool = user;
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == spool->key) spool->waiting = false;
    return 0;
}

/* The signature is read first: once the command has ended, the path may name any other file. */
static Spool *map_spool(int file) {
    Spool start;
    if (pread(file, &start, sizeof start, 0) != sizeof start ||
        start.signature != SPOOL_SIGNATURE) {
        return NULL;
    }
    void *spool = mmap(NULL, sizeof start, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return spool == MAP_FAILED ? NULL : spool;
}

bool spooler_open(Spooler *spooler, bool on_window) {
    const char *path = getenv(SPOOL_VARIABLE);
    spooler->file = path ? open(path, O_RDWR | O_CLOEXEC | O_NOCTTY) : -1;
    if (spooler->file < 0) return false;
    Spool *spool = map_spool(spooler->file);
    if (!spool) {
        close(spooler->file);
        return false;
    }
    spooler->spool = spool;
    spooler->on_window = on_window;
    spool->has_renderer = true;
    if (on_window) spool->has_window = true;
    real_sdl()->AddEventWatch(watch_key, spool);
    if (!spool->waiting && spool->skip <= 0) begin(spooler);
    return true;
}

/* The size grows only after the records are written, so a crash leaves whole frames. */
static void write_frame(Spooler *spooler) {
    RecordWriter *writer = &spooler->writer;
    const off_t start = (off_t)(sizeof(Spool) + spooler->spool->size);
    for (size_t done = 0; done < writer->size && !writer->failed;) {
        const ssize_t count =
            pwrite(spooler->file, writer->bytes + done, writer->size - done, start + (off_t)done);
        if (count > 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            weft_fail(WEFT_ERROR_FILE, "cannot write a temporary file: %s", strerror(errno));
            writer_fail(writer);
        }
    }
    if (!writer->failed) spooler->spool->size += (unsigned)writer->size;
    writer->size = 0;
}

static void skip_frame(Spooler *spooler) {
    Spool *spool = spooler->spool;
    if (!spool->waiting && (spool->skip <= 0 || --spool->skip <= 0)) begin(spooler);
}

void spooler_end_frame(Spooler *spooler) {
    Spool *spool = spooler->spool;
    /* Beside a window, a renderer on a surface only prepares pictures for it. */
    if (spooler->state != SPOOLER_LATER_FRAMES && !spooler->on_window && spool->has_window) {
        end(spooler, "");
    }
    if (spooler->state == SPOOLER_FIRST_FRAME) {
        if (atomic_exchange(&spool->taken, true)) {
            end(spooler, "");
        } else {
            spooler->state = SPOOLER_LATER_FRAMES;
        }
    }
    if (spooler->state == SPOOLER_BEFORE) skip_frame(spooler);
    if (spooler->state != SPOOLER_LATER_FRAMES) return;
    write_frame(spooler);
    const RecordWriter *writer = &spooler->writer;
    if (writer->failed || writer->inventory.frame_count == spool->frames) {
        end(spooler, writer->message);
    }
}

void spooler_interrupt(Spooler *spooler, const char *cause) {
    if (spooler->state == SPOOLER_FIRST_FRAME) begin(spooler);
    if (spooler->state == SPOOLER_LATER_FRAMES) end(spooler, cause);
}

void spooler_close(Spooler *spooler) {
    end(spooler, "the program destroyed its renderer");
    real_sdl()->DelEventWatch(watch_key, spooler->spool);
    munmap(spooler->spool, sizeof(Spool));
    close(spooler->file);
}
