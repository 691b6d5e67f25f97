/* SDL 2.26 and 2.28 crash as they start on a compositor that has no seat: one that is headless, or
 * has no input devices. They are connected to it through a relay, which adds an empty seat. */
#define _GNU_SOURCE
#include "src/screen/wayland/connection.h"
#include "src/screen/wayland/scale.h"

#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* libwayland's next connection takes this descriptor, and unsets the variable. */
#define SOCKET_VARIABLE "WAYLAND_SOCKET"

enum {
    SDL_REGISTRY = 2, /* the first object that a client makes */
    MOST_BYTES = 4096,
    MOST_FILES = 56, /* libwayland sends 28 at once, and a message may span two sends */
    HEADER_BYTES = 8
};

/* A message on the wire. The last fields are those of both wl_registry.global and .bind, where a
 * version follows the padded name, and in .bind the id of the new object. */
typedef struct Message {
    uint32_t object;
    uint32_t size_and_number; /* in the high and the low 16 bits */
    uint32_t global;
    uint32_t name_size;
    char name[MOST_BYTES - 16];
} Message;

typedef struct Files {
    int files[MOST_FILES];
    size_t count;
} Files;

typedef union Control {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(Files))];
} Control;

/* One direction of the relay. Its thread owns this and the sockets. */
typedef struct Relay {
    int from, to;
    bool carries_events;
} Relay;

static bool receive(int socket, void *data, size_t size, Files *files) {
    for (size_t done = 0; done < size;) {
        Control control;
        struct msghdr packet = {.msg_iov = &(struct iovec){(char *)data + done, size - done},
                                .msg_iovlen = 1,
                                .msg_control = &control,
                                .msg_controllen =
                                    CMSG_LEN((MOST_FILES - files->count) * sizeof(int))};
        const ssize_t got = recvmsg(socket, &packet, MSG_CMSG_CLOEXEC);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) return false;
        done += (size_t)got;
        if (!CMSG_FIRSTHDR(&packet)) continue;
        const size_t bytes = control.header.cmsg_len - CMSG_LEN(0);
        memcpy(files->files + files->count, control.bytes + CMSG_LEN(0), bytes);
        files->count += bytes / sizeof(int);
    }
    return true;
}

static size_t size_of(const Message *message) {
    return message->size_and_number >> 16;
}

static bool send_message(int socket, Message *message, const Files *files) {
    const size_t bytes = files->count * sizeof(int);
    Control control = {.bytes = {0}};
    control.header.cmsg_len = CMSG_LEN(bytes);
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    memcpy(control.bytes + CMSG_LEN(0), files->files, bytes);
    const struct msghdr packet = {.msg_iov = &(struct iovec){message, size_of(message)},
                                  .msg_iovlen = 1,
                                  .msg_control = &control,
                                  .msg_controllen = bytes ? CMSG_SPACE(bytes) : 0};
    return sendmsg(socket, &packet, MSG_NOSIGNAL) == (ssize_t)size_of(message);
}

/* Whether it announces or binds a global of that interface. */
static bool is_about(const Message *message, const char *interface) {
    const size_t size = strlen(interface) + 1;
    return message->object == SDL_REGISTRY && (message->size_and_number & 0xffff) == 0 &&
           size_of(message) > offsetof(Message, name) + size &&
           memcmp(message->name, interface, size) == 0;
}

/* Changes the interface of such a message. `numbers` follow it. */
static void rewrite(Message *message, const char *interface, const uint32_t *numbers,
                    size_t count) {
    message->name_size = (uint32_t)strlen(interface) + 1;
    const size_t padded = (message->name_size + 3) & ~3U;
    memset(message->name, 0, padded);
    memcpy(message->name, interface, message->name_size);
    memcpy(message->name + padded, numbers, count * sizeof *numbers);
    const size_t size = offsetof(Message, name) + padded + count * sizeof *numbers;
    message->size_and_number = (uint32_t)size << 16;
}

/* The seat is announced as another name for wl_compositor, which likewise sends no events. The
 * globals that SDL would pass it to are made unknown to SDL. */
static bool pass_event(int socket, Message *message, const Files *files) {
    static const char *const hidden[] = {"wl_data_device_manager",
                                         "zwp_primary_selection_device_manager_v1",
                                         "zwp_text_input_manager_v3", "zwp_tablet_manager_v2",
                                         "zwp_keyboard_shortcuts_inhibit_manager_v1"};
    for (size_t i = 0; i < SDL_arraysize(hidden); i++) {
        if (is_about(message, hidden[i])) message->name[0] = '_';
    }
    if (!send_message(socket, message, files)) return false;
    if (!is_about(message, "wl_compositor")) return true;
    rewrite(message, "wl_seat", (const uint32_t[]){1}, 1);
    return send_message(socket, message, &(Files){0});
}

/* SDL binds our seat at version 1. A real one, which a compositor may add later, has a higher. */
static bool pass_request(int socket, Message *message, const Files *files) {
    uint32_t version_and_id[2] = {0};
    if (is_about(message, "wl_seat")) {
        memcpy(version_and_id, message->name + sizeof "wl_seat", sizeof version_and_id);
    }
    if (version_and_id[0] == 1) rewrite(message, "wl_compositor", version_and_id, 2);
    return send_message(socket, message, files);
}

static bool pass_message(const Relay *relay) {
    Message message;
    Files files = {0};
    const bool passed =
        receive(relay->from, &message, HEADER_BYTES, &files) && size_of(&message) >= HEADER_BYTES &&
        size_of(&message) <= sizeof message &&
        receive(relay->from, (char *)&message + HEADER_BYTES, size_of(&message) - HEADER_BYTES,
                &files) &&
        (relay->carries_events ? pass_event : pass_request)(relay->to, &message, &files);
    for (size_t i = 0; i < files.count; i++) close(files.files[i]);
    return passed;
}

/* This ends the other direction too. */
static void end_relay(Relay *relay) {
    shutdown(relay->to, SHUT_RDWR);
    close(relay->to);
    close(relay->from);
    free(relay);
}

static void *run_relay(void *relay) {
    while (pass_message(relay)) continue;
    end_relay(relay);
    return NULL;
}

/* The thread takes none of the program's signals. It may outlive Weft's allocator. */
static void start_relay(int from, int to, bool carries_events) {
    Relay *relay = malloc(sizeof *relay);
    if (!relay) {
        shutdown(to, SHUT_RDWR);
        return;
    }
    *relay =
        (Relay){fcntl(from, F_DUPFD_CLOEXEC, 0), fcntl(to, F_DUPFD_CLOEXEC, 0), carries_events};
    sigset_t all;
    sigset_t old;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &old);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_relay, relay) == 0) {
        pthread_detach(thread);
    } else {
        end_relay(relay);
    }
    pthread_sigmask(SIG_SETMASK, &old, NULL);
}

/* A socket for SDL, or -1 if the compositor has a seat or cannot be reached. */
static int connect_through_relay(void) {
    Connection probe = {0};
    const bool needed = weft_connection_open(&probe, NULL) == WEFT_OK && !probe.has_seat;
    weft_connection_close(&probe);
    Proxy *display = needed ? probe.wl.display_connect(NULL) : NULL;
    if (!display) return -1;
    int pair[2] = {-1, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) == 0) {
        start_relay(probe.wl.display_get_fd(display), pair[1], true);
        start_relay(pair[1], probe.wl.display_get_fd(display), false);
        close(pair[1]);
    }
    probe.wl.display_disconnect(display);
    return pair[0];
}

static bool is_set(const char *value) {
    return value && *value;
}

/* Left to choose, SDL tries X11, then Wayland, whose socket has a default name. */
static bool may_crash(const SdlFunctions *sdl) {
    SDL_version version;
    sdl->GetVersion(&version);
    if (version.minor < 26 || version.minor >= 30) return false;
    if (sdl->WasInit(SDL_INIT_VIDEO) || getenv(SOCKET_VARIABLE)) return false;
    const char *driver = sdl->GetHint("SDL_VIDEODRIVER");
    if (is_set(driver)) return strcasestr(driver, "wayland") != NULL;
    return is_set(getenv("WAYLAND_DISPLAY")) ||
           (!is_set(getenv("DISPLAY")) && getenv("XDG_RUNTIME_DIR"));
}

int weft_wayland_start_video(const SdlFunctions *sdl) {
    weft_wayland_choose_units(sdl);
    const int socket = may_crash(sdl) ? connect_through_relay() : -1;
    if (socket < 0) return sdl->InitSubSystem(SDL_INIT_VIDEO);
    char number[16];
    (void)snprintf(number, sizeof number, "%d", socket);
    const bool offered = setenv(SOCKET_VARIABLE, number, 1) == 0;
    const int result = sdl->InitSubSystem(SDL_INIT_VIDEO);
    if (!offered || getenv(SOCKET_VARIABLE)) close(socket);
    unsetenv(SOCKET_VARIABLE);
    return result;
}
#else
int weft_wayland_start_video(const SdlFunctions *sdl) {
    return sdl->InitSubSystem(SDL_INIT_VIDEO);
}
#endif
