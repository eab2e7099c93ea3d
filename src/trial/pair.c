#include "src/trial/pair.h"

#include "model/base/memory.h"
#include "src/trial/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_MESSAGE_BYTES = 1 << 20 };

typedef struct {
    pid_t pid;
    int messages;
} Compiler;

static _Noreturn void become_compiler(const PairOrders *orders, Side side, int messages) {
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    dup2(messages, STDERR_FILENO);
    /* Diagnostics are found by the English words "error" and "warning". */
    setenv("LANGUAGE", "en", 1);
    /* GCC's driver sets it, and with -flto the compiler insists on it. */
    setenv("COLLECT_GCC_OPTIONS", "", 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0 && raise(SIGSTOP) == 0 &&
        confine_self(orders->program, side))
        execv(orders->program, (char *const *)orders->arguments);
    dprintf(STDERR_FILENO, "error: cannot run %s under ptrace and seccomp: %s\n", orders->program,
            strerror(errno));
    _exit(EXIT_FAILURE);
}

static Compiler start_compiler(const PairOrders *orders, Side side) {
    Compiler compiler = {.messages = memfd_create("messages", MFD_CLOEXEC)};
    compiler.pid = compiler.messages < 0 ? -1 : fork();
    if (compiler.pid == 0)
        become_compiler(orders, side, compiler.messages);
    /* WNOWAIT leaves its first stop, or an early death, for `supervise` to collect. */
    siginfo_t news;
    if (compiler.pid > 0 &&
        waitid(P_PID, (id_t)compiler.pid, &news, WSTOPPED | WEXITED | WNOWAIT) == 0)
        ptrace(PTRACE_SETOPTIONS, compiler.pid, NULL,
               PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACECLONE |
                   PTRACE_O_TRACEEXEC);
    return compiler;
}

static void read_without_colours(int messages, Buffer *out) {
    char *bytes = NEW(char, MOST_MESSAGE_BYTES);
    ssize_t count = pread(messages, bytes, MOST_MESSAGE_BYTES, 0);
    for (Text rest = {bytes, (size_t)MAX(count, 0)}; rest.length;) {
        buffer_add(out, text_take_until(&rest, '\033'));
        while (rest.length && !is_letter(text_first(rest)))
            rest = text_from(rest, 1);
        rest = text_from(rest, 1);
    }
    free(bytes);
}

/* The first line with that word which is not among the known ones. */
static void find_message(int messages, const char *word, const Buffer *known, Error *found) {
    Buffer all = {0};
    read_without_colours(messages, &all);
    for (Text rest = buffer_text(&all); rest.length && !error_is_set(found);) {
        Text line = text_take_until(&rest, '\n');
        if (text_contains(line, word) &&
            !memmem(buffer_string(known), known->length, line.start, line.length))
            error_set(found, "%.*s", TEXT_ARGS(line));
    }
    buffer_free(&all);
}

static void find_first_error(int messages, int status, Error *error) {
    find_message(messages, "error:", &(Buffer){0}, error);
    error_set(error, "the compiler ended with %s %d", WIFSIGNALED(status) ? "signal" : "status",
              WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
}

/* In C, a function that has lost its declaration may be no more than a warning. */
static void find_new_warning(const Compiler *compilers, Error *warning) {
    Buffer known = {0};
    read_without_colours(compilers[WHOLE].messages, &known);
    find_message(compilers[EDITED].messages, "warning:", &known, warning);
    buffer_free(&known);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void resume(pid_t thread, int status, const Substitute *substitute, PairResult *result) {
    unsigned long side = WHOLE;
    int event = status >> 16;
    if (event == PTRACE_EVENT_SECCOMP && ptrace(PTRACE_GETEVENTMSG, thread, NULL, &side) == 0)
        result->was_edited |= confine_open(thread, side == EDITED ? substitute : NULL);
    bool is_ours = event || WSTOPSIG(status) == SIGSTOP;
    ptrace(PTRACE_CONT, thread, NULL, (long)(is_ours ? 0 : WSTOPSIG(status)));
}

static void supervise(const Compiler *compilers, const Substitute *substitute, PairResult *result) {
    int status = 0;
    struct rusage usage;
    size_t ended = 0;
    for (pid_t thread; ended < SIDE_COUNT && (thread = wait4(-1, &status, __WALL, &usage)) > 0;) {
        if (WIFSTOPPED(status)) {
            resume(thread, status, substitute, result);
            continue;
        }
        for (Side side = WHOLE; side < SIDE_COUNT; side++) {
            if (thread != compilers[side].pid)
                continue;
            ended++;
            result->sides[side].cpu = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
            if (status)
                find_first_error(compilers[side].messages, status, &result->sides[side].error);
        }
    }
    find_new_warning(compilers, &result->new_warning);
    result->has_ended = ended == SIDE_COUNT;
}

/* Leaves the terminal's session, and resets the inherited signal handlers. */
static bool stand_apart(const PairOrders *orders) {
    pid_t parent = getppid();
    setsid();
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET(orders->core, &core);
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
           sched_setaffinity(0, sizeof core, &core) == 0 && chdir(orders->directory) == 0;
}

void pair_run(const PairOrders *orders, PairResult *result) {
    Text content = orders->edited_content;
    Substitute substitute = {.copy = memfd_create("edited", 0)};
    Compiler compilers[SIDE_COUNT] = {0};
    bool is_ready =
        stand_apart(orders) && stat(orders->edited_path, &substitute.original) == 0 &&
        write(substitute.copy, content.start, content.length) == (ssize_t)content.length;
    for (Side side = WHOLE; is_ready && side < SIDE_COUNT; side++)
        is_ready = (compilers[side] = start_compiler(orders, side)).pid > 0;
    if (is_ready)
        supervise(compilers, &substitute, result);
    else
        error_set(&result->failure, "cannot start a compiler in %s: %s", orders->directory,
                  strerror(errno));
}
