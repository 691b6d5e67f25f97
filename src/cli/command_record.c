/* `weft record`: runs an SDL2 program on the drop-in, and saves some of its frames. */
#define _XOPEN_SOURCE 700
#include "src/cli/collector.h"
#include "src/cli/files.h"
#include "src/cli/launch.h"
#include "src/recording/inventory.h"

#include <SDL_keyboard.h>
#include <errno.h>
#include <getopt.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const char help[] =
    "Usage: weft record -o FILE [OPTION]... PROGRAM [ARG]...\n"
    "Starts an SDL2 program as `weft run` does, and saves the render calls of some\n"
    "frames with their textures, for `weft bench --scene`, `weft info` and\n"
    "`weft render`. If the program crashes or quits early, finished frames are kept.\n\n"
    "  -o, --output FILE  the recording to write\n"
    "  --frames N         record N frames; by default 60\n"
    "  --skip N           let N frames pass first\n"
    "  --wait             start when F12 is pressed, or this command gets SIGUSR1\n"
    "  --key NAME         the same with another key, by SDL's name: Pause, R, F5\n"
    "  --quit             ask the program to quit once the frames are saved\n";

enum {
    POLL_NANOSECONDS = 50 * 1000 * 1000,
    POLLS_A_SAVE = 20,
    EXIT_SIGNALLED = 128, /* plus the signal, as in a shell */
};

typedef struct Request {
    const char *output;
    int frames, skip;
    const char *key; /* NULL unless it waits */
    bool quit, help;
    char **program;
} Request;

/* For the signal handler. */
static Spool *shared_spool;
static volatile sig_atomic_t child;

/* What a terminal sends has reached the program too. */
static void on_signal(int number, siginfo_t *about, void *context) {
    (void)context;
    if (number == SIGUSR1) {
        shared_spool->waiting = false;
    } else if (child > 0 && (about->si_pid != 0 || number == SIGHUP)) {
        const int error = errno;
        kill(child, number);
        errno = error;
    }
}

/* Starts the program. From then on this process outlives each signal that would end it, to save
 * the frames; the program keeps the dispositions that this process was given. */
static pid_t start_program(const Request *request, Spool *spool) {
    static const int handled[] = {SIGUSR1, SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    (void)signal(SIGCHLD, SIG_DFL);
    const pid_t pid = fork();
    if (pid == 0) {
        sigprocmask(SIG_SETMASK, &before, NULL);
        _exit((int)launch_on_dropin(request->program));
    }
    child = pid;
    shared_spool = spool;
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_RESTART};
    for (size_t i = 0; i < sizeof handled / sizeof *handled; i++) {
        sigaction(handled[i], &action, NULL);
    }
    (void)signal(SIGPIPE, SIG_IGN);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return pid;
}

static const char *why_early(const Spool *spool) {
    if (spool->ended) return spool->cause;
    if (spool->taken) return "the program ended";
    if (!spool->has_renderer) return "the program made no SDL2 renderer on the drop-in";
    if (spool->waiting) return "the program ended before the key or the signal";
    if (spool->skip > 0) return "the program ended within the frames to skip";
    return "the program ended before it presented one";
}

static ExitCode finish(Collector *collector) {
    const Spool *spool = collector->spool;
    if (collector_save(collector) != WEFT_OK) return complain(EXIT_FAILED, "%s", weft_error());
    if (collector->frames == 0) {
        return complain(EXIT_FAILED, "no frame was recorded: %s", why_early(spool));
    }
    const double megabytes = (double)collector->recording.size / 1e6;
    if (collector->frames == spool->frames) {
        return complain(EXIT_DONE, "%s: saved %d frame%s in %.2f MB", collector->path,
                        spool->frames, spool->frames == 1 ? "" : "s", megabytes);
    }
    return complain(EXIT_DONE, "%s: saved %d of %d frames in %.2f MB: %s", collector->path,
                    collector->frames, spool->frames, megabytes, why_early(spool));
}

/* Returns whether the program has ended. The file is saved on the way too, in case this process is
 * killed with the program; a failure there comes up again in the last save. */
static bool wait_for_frames(Collector *collector, pid_t pid, int *status) {
    for (unsigned polls = 1; !collector->spool->ended; polls++) {
        if (waitpid(pid, status, WNOHANG) != 0) return true;
        if (polls % POLLS_A_SAVE == 0) (void)collector_save(collector);
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    return false;
}

static ExitCode record(const Request *request, Collector *collector) {
    Spool *spool = collector->spool;
    spool->frames = request->frames;
    spool->skip = request->skip;
    spool->waiting = request->key != NULL;
    if (request->key) spool->key = SDL_GetKeyFromName(request->key);
    const pid_t pid = start_program(request, spool);
    if (pid < 0) return complain(EXIT_FAILED, "cannot start a process: %s", strerror(errno));
    if (request->key) {
        complain(EXIT_DONE, "to record, press %s in the program or run: kill -USR1 %jd",
                 request->key, (intmax_t)getpid());
    }
    int status = 0;
    const bool ended = wait_for_frames(collector, pid, &status);
    if (ended) child = 0;
    const ExitCode code = finish(collector);
    const bool stops = !ended && request->quit && kill(pid, SIGTERM) == 0;
    if (!ended) waitpid(pid, &status, 0);
    child = 0;
    if (!WIFSIGNALED(status)) return WEXITSTATUS(status) ? (ExitCode)WEXITSTATUS(status) : code;
    if (stops && WTERMSIG(status) == SIGTERM) return code;
    return complain((ExitCode)(EXIT_SIGNALLED + WTERMSIG(status)), "%s: %s", request->program[0],
                    strsignal(WTERMSIG(status)));
}

/* Nobody should play up to the moment, only to learn that the file cannot be written. */
static ExitCode check_output(const Request *request) {
    const char *path = request->output;
    struct stat about;
    const bool exists = stat(path, &about) == 0;
    if (!*path || strcmp(path, "-") == 0 || (exists && !S_ISREG(about.st_mode))) {
        return complain(EXIT_USAGE, "a recording needs a regular file, which \"%s\" is not", path);
    }
    WeftStatus status = WEFT_OK;
    for (char **word = request->program; *word && status == WEFT_OK; word++) {
        status = input_note(*word);
    }
    if (status != WEFT_OK || output_check(path) != WEFT_OK) {
        return complain(EXIT_USAGE, "%s", weft_error());
    }
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s", path);
    if (access(exists ? path : dirname(folder), W_OK) == 0) return EXIT_DONE;
    return complain(EXIT_FAILED, "%s: cannot write: %s", path, strerror(errno));
}

static ExitCode take_option(Request *request, int option, char **argv) {
    switch (option) {
    case 'o': request->output = optarg; break;
    case 'f': return parse_number("--frames", optarg, 1, MAX_RECORDED_FRAMES, &request->frames);
    case 's': return parse_number("--skip", optarg, 0, INT_MAX, &request->skip);
    case 'w': request->key = request->key ? request->key : "F12"; break;
    case 'k':
        request->key = optarg;
        if (SDL_GetKeyFromName(optarg) != SDLK_UNKNOWN) break;
        return complain(EXIT_USAGE, "SDL has no key named \"%s\"; try F5, Pause or R", optarg);
    case 'q': request->quit = true; break;
    case 'h': request->help = true; break;
    default: return refuse_option(option, argv);
    }
    return EXIT_DONE;
}

static ExitCode parse(Request *request, int argc, char **argv) {
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'}, {"frames", required_argument, NULL, 'f'},
        {"skip", required_argument, NULL, 's'},   {"wait", no_argument, NULL, 'w'},
        {"key", required_argument, NULL, 'k'},    {"quit", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},         {0}};
    /* The plus leaves all that follows PROGRAM to it. */
    for (int option; (option = getopt_long(argc, argv, "+:o:h", options, NULL)) != -1;) {
        const ExitCode code = take_option(request, option, argv);
        if (code != EXIT_DONE) return code;
    }
    request->program = argv + optind;
    return EXIT_DONE;
}

static ExitCode run(int argc, char **argv) {
    Request request = {.frames = 60};
    ExitCode code = parse(&request, argc, argv);
    if (code != EXIT_DONE) return code;
    if (request.help) {
        (void)fputs(help, stdout);
        return EXIT_DONE;
    }
    if (!request.output || !request.program[0]) {
        return complain(EXIT_USAGE, "give -o FILE, then a program; see `weft record --help`");
    }
    if (!weft_blitter_find(NULL)) return complain(EXIT_USAGE, "%s", weft_error());
    code = check_output(&request);
    if (code != EXIT_DONE) return code;
    Collector collector;
    code = collector_open(&collector, request.output) == WEFT_OK
               ? record(&request, &collector)
               : complain(EXIT_FAILED, "%s", weft_error());
    (void)signal(SIGUSR1, SIG_IGN);
    collector_close(&collector);
    return code;
}

const Command command_record = {"record", "save an SDL2 program's frames, to benchmark them", help,
                                run};
