#include "src/record/record.h"

#include "src/record/journal.h"
#include "src/record/tracer.h"
#include "src/system/wait_status.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    TracerReport tracer;
    int exec_failure; /* an errno */
} Shared;

/* The signal state that the command must inherit, saved while this process changes its own. */
typedef struct {
    sigset_t mask;
    struct sigaction on_child;
} SignalState;

static _Noreturn void become_command(char *const *command, int gate, const SignalState *inherited,
                                     Shared *shared) {
    /* Yama allows tracing only by an ancestor, or by a named process and its descendants. The
     * tracer is a sibling, so name the parent. */
    prctl(PR_SET_PTRACER, getppid());
    char byte = 0;
    if (write(gate, &byte, 1) == 1 && read(gate, &byte, 1) == 1) {
        prctl(PR_SET_PTRACER, 0);
        sigaction(SIGCHLD, &inherited->on_child, NULL);
        sigprocmask(SIG_SETMASK, &inherited->mask, NULL);
        execvp(command[0], command);
        shared->exec_failure = errno;
    }
    _exit(EXIT_CANNOT_RUN);
}

/* Returns the tracer, or -1 with errno set. */
static pid_t start_processes(TracerOrders *orders, const SignalState *inherited, Shared *shared) {
    int gate[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, gate) != 0)
        return -1;
    orders->gate = gate[0];
    orders->root = fork();
    if (orders->root == 0) {
        close(gate[0]);
        become_command(orders->command, gate[1], inherited, shared);
    }
    close(gate[1]);
    pid_t tracer = orders->root > 0 ? fork() : -1;
    if (tracer == 0) {
        tracer_run(*orders);
        _exit(EXIT_SUCCESS);
    }
    close(gate[0]);
    return tracer;
}

static void conclude(const TracerOrders *orders, const Shared *shared, Ending ending,
                     RecordResult *result) {
    const TracerReport *report = &shared->tracer;
    OutputFile *file = orders->output;
    int status = ending.status;
    result->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    result->process_count = report->process_count;
    result->was_interrupted = ending.was_interrupted;
    result->died_of_ctrl_c = ending.died_of_ctrl_c;
    int failure = report->is_whole ? journal_seal(file->descriptor, ending) : 0;
    if (report->has_begun)
        output_file_deliver(file);
    if (report->was_refused) {
        result->status = EXIT_FAILURE;
        result->error = report->error;
    } else if (shared->exec_failure) {
        error_set(&result->error, "cannot run '%s': %s", orders->command[0],
                  strerror(shared->exec_failure));
    } else if (failure || error_is_set(&report->error)) {
        error_set(&result->error, "cannot write all of %s: %s; the build went on unrecorded",
                  buffer_string(&file->path), failure ? strerror(failure) : report->error.message);
    } else if (report->has_begun && file->is_regular) {
        buffer_add(&result->path, buffer_text(&file->path));
    }
}

static bool run(TracerOrders orders, Shared *shared, RecordResult *result) {
    SignalState inherited;
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &inherited.mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &inherited.on_child);
    pid_t tracer = start_processes(&orders, &inherited, shared);
    if (tracer < 0)
        error_set(&result->error, "cannot run '%s': %s", orders.command[0], strerror(errno));
    Ending ending = orders.root > 0 ? stand_in_for(orders.root, &inherited.mask)
                                    : (Ending){.status = W_EXITCODE(EXIT_CANNOT_RUN, 0)};
    /* Block signals, so that none can now lose the recording or replace the command's status. */
    sigprocmask(SIG_SETMASK, &all, NULL);
    shared->tracer.command_has_ended = true;
    if (tracer > 0 && kill(tracer, SIGTERM) == 0)
        waitpid(tracer, NULL, 0);
    conclude(&orders, shared, ending, result);
    while (sigtimedwait(&all, NULL, &(struct timespec){0}) > 0)
        continue;
    sigprocmask(SIG_SETMASK, &inherited.mask, NULL);
    return shared->tracer.has_begun;
}

RecordResult record_command(char *const *command, const char *path, bool processes_only) {
    RecordResult result = {.status = EXIT_FAILURE};
    Shared *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        memory_exhausted();
    OutputFile file;
    TracerOrders orders = {command, getpid(), .output = &file, .report = &shared->tracer,
                           .processes_only = processes_only};
    bool has_begun = output_file_open(&file, path, &result.error) && run(orders, shared, &result);
    output_file_close(&file, has_begun);
    buffer_free(&file.path);
    munmap(shared, sizeof *shared);
    return result;
}
