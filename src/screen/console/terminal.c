#define _DEFAULT_SOURCE
#include "src/screen/console/terminal.h"

#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* Programs, and SDL, use SIGUSR1 and SIGUSR2. Valgrind uses SIGRTMAX. */
#define LEAVE_SIGNAL (SIGRTMAX - 1)
#define ENTER_SIGNAL (SIGRTMAX - 2)

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGILL,  SIGTRAP, SIGABRT,
                                    SIGBUS, SIGFPE, SIGSEGV, SIGPIPE, SIGTERM, SIGSYS};

static struct {
    int file;          /* or -1 */
    pid_t owner;       /* a child of a fork must leave the terminal alone */
    int keyboard_mode; /* to restore */
    bool keeps_keys;
    struct sigaction old_actions[NSIG];

    TerminalHooks hooks;
    pthread_t thread;
    bool has_thread;
    sem_t requests;
    atomic_bool must_leave, must_enter, must_stop;

    pthread_mutex_t lock;
    atomic_bool hidden;
} terminal = {.file = -1, .lock = PTHREAD_MUTEX_INITIALIZER};

static int open_virtual(const char *path) {
    const int file = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
    int mode = 0;
    if (file < 0 || ioctl(file, KDGETMODE, &mode) == 0) return file;
    close(file);
    return -1;
}

static bool is_in_front(void) {
    unsigned device = 0;
    struct vt_stat state = {0};
    return ioctl(terminal.file, TIOCGDEV, &device) != 0 ||
           ioctl(terminal.file, VT_GETSTATE, &state) != 0 || state.v_active == minor(device);
}

static void set_graphics_mode(void) {
    const struct vt_mode ask = {
        .mode = VT_PROCESS, .relsig = (short)LEAVE_SIGNAL, .acqsig = (short)ENTER_SIGNAL};
    (void)ioctl(terminal.file, KDSETMODE, KD_GRAPHICS);
    (void)ioctl(terminal.file, KDSKBMODE, terminal.keeps_keys ? terminal.keyboard_mode : K_OFF);
    (void)ioctl(terminal.file, VT_SETMODE, &ask);
}

__attribute__((destructor)) static void set_text_mode(void) {
    if (terminal.file < 0 || terminal.owner != getpid()) return;
    (void)ioctl(terminal.file, VT_SETMODE, &(struct vt_mode){.mode = VT_AUTO});
    (void)ioctl(terminal.file, KDSKBMODE, terminal.keyboard_mode);
    (void)ioctl(terminal.file, KDSETMODE, KD_TEXT);
}

static void request(atomic_bool *what) {
    *what = true;
    sem_post(&terminal.requests);
}

typedef void SignalHandler(int number, siginfo_t *info, void *context);

static bool is_handled_by(int number, SignalHandler *handler) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_sigaction == handler;
}

static void on_switch(int number, siginfo_t *info, void *context) {
    (void)info, (void)context;
    request(number == LEAVE_SIGNAL ? &terminal.must_leave : &terminal.must_enter);
}

/* The program's own handler may end it in any way, so the terminal is restored first, and taken
 * again if the program goes on. After a handler of SIGABRT it does not. */
static void on_fatal_signal(int number, siginfo_t *info, void *context) {
    const int saved_errno = errno;
    const struct sigaction *old = &terminal.old_actions[number];
    set_text_mode();
    if (old->sa_handler == SIG_DFL) {
        sigaction(number, old, NULL);
        (void)raise(number);
    } else if (old->sa_flags & SA_SIGINFO) {
        old->sa_sigaction(number, info, context);
    } else {
        old->sa_handler(number);
    }
    if (number != SIGABRT && is_handled_by(number, on_fatal_signal) && terminal.file >= 0 &&
        terminal.owner == getpid()) {
        set_graphics_mode();
        request(&terminal.must_enter);
    }
    errno = saved_errno;
}

/* A signal that is handled already keeps its mask and its flags. */
static void handle(int number, SignalHandler *handler) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    if (action.sa_handler == SIG_IGN && handler == on_fatal_signal) return;
    if (action.sa_handler == SIG_DFL) action.sa_flags = SA_RESTART | SA_ONSTACK;
    action.sa_flags |= SA_SIGINFO;
    action.sa_sigaction = handler;
    sigaction(number, &action, &terminal.old_actions[number]);
}

static void stop_handling(int number, SignalHandler *handler) {
    if (is_handled_by(number, handler)) sigaction(number, &terminal.old_actions[number], NULL);
}

/* It is marked hidden first, so that a program that never rests lets go of the lock. */
static void leave(void) {
    terminal.hidden = true;
    pthread_mutex_lock(&terminal.lock);
    terminal.hooks.leave(terminal.hooks.user);
    pthread_mutex_unlock(&terminal.lock);
    (void)ioctl(terminal.file, VT_RELDISP, 1);
}

static void enter(void) {
    if (!is_in_front()) return;
    pthread_mutex_lock(&terminal.lock);
    terminal.hidden = false;
    terminal.hooks.enter(terminal.hooks.user);
    pthread_mutex_unlock(&terminal.lock);
}

/* A thread answers the kernel, since a program that waits for events may draw no frame for hours.
 * It takes the two signals even if the program blocks them. */
static void *answer_requests(void *unused) {
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, LEAVE_SIGNAL);
    sigdelset(&others, ENTER_SIGNAL);
    pthread_sigmask(SIG_SETMASK, &others, NULL);
    while (!terminal.must_stop) {
        (void)sem_wait(&terminal.requests);
        if (atomic_exchange(&terminal.must_enter, false)) enter();
        if (atomic_exchange(&terminal.must_leave, false)) leave();
    }
    return unused;
}

bool weft_terminal_is_controlling(void) {
    const int file = open_virtual("/dev/tty");
    if (file >= 0) close(file);
    return file >= 0;
}

WeftStatus weft_terminal_take(TerminalHooks hooks, bool keep_keys) {
    int file = open_virtual("/dev/tty");
    if (file < 0) file = open_virtual("/dev/tty0");
    if (file < 0) return WEFT_OK;
    /* SDL has turned the keyboard off already, or a program that was killed has left it off. */
    if (ioctl(file, KDGKBMODE, &terminal.keyboard_mode) != 0 || terminal.keyboard_mode == K_OFF) {
        terminal.keyboard_mode = K_UNICODE;
    }
    terminal.file = file;
    terminal.owner = getpid();
    terminal.hooks = hooks;
    terminal.keeps_keys = keep_keys;
    terminal.must_leave = terminal.must_enter = terminal.must_stop = false;
    sem_init(&terminal.requests, 0, 0);
    handle(LEAVE_SIGNAL, on_switch);
    handle(ENTER_SIGNAL, on_switch);
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
        handle(fatal_signals[i], on_fatal_signal);
    }
    set_graphics_mode();
    if (!is_in_front()) leave();
    const int error = pthread_create(&terminal.thread, NULL, answer_requests, NULL);
    terminal.has_thread = error == 0;
    if (terminal.has_thread) return WEFT_OK;
    weft_terminal_restore();
    return weft_fail(WEFT_ERROR_SYSTEM, "cannot start a thread: %s", strerror(error));
}

void weft_terminal_stop(void) {
    if (!terminal.has_thread || terminal.owner != getpid()) return;
    request(&terminal.must_stop);
    pthread_join(terminal.thread, NULL);
    terminal.has_thread = false;
}

void weft_terminal_restore(void) {
    if (terminal.file < 0) return;
    set_text_mode();
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
        stop_handling(fatal_signals[i], on_fatal_signal);
    }
    stop_handling(LEAVE_SIGNAL, on_switch);
    stop_handling(ENTER_SIGNAL, on_switch);
    close(terminal.file);
    terminal.file = -1;
    terminal.hidden = false;
}

bool weft_terminal_is_shown(void) {
    return !terminal.hidden;
}

bool weft_terminal_lock(void) {
    pthread_mutex_lock(&terminal.lock);
    if (!terminal.hidden) return true;
    pthread_mutex_unlock(&terminal.lock);
    return false;
}

void weft_terminal_unlock(void) {
    pthread_mutex_unlock(&terminal.lock);
}

void weft_terminal_switch(int number) {
    if (terminal.file >= 0) (void)ioctl(terminal.file, VT_ACTIVATE, number);
}
#endif
