#include "src/record/tracer.h"

#include "parsers/native/files.h"
#include "src/record/tracees.h"
#include "src/system/procfs.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOOK_INTERVAL = NANOSECONDS / 10, WATCH_INTERVAL = NANOSECONDS / 200 };

static int64_t yama_scope(void) {
    Buffer setting = {0};
    regular_file_read("/proc/sys/kernel/yama/ptrace_scope", &setting);
    int64_t scope = setting.length ? setting.bytes[0] - '0' : 0;
    buffer_free(&setting);
    return scope;
}

static const char *remedy(Text status) {
    if (proc_status_number(status, "\nTracerPid:") > 0)
        return "something traces proftui already; run it outside that debugger, strace or recorder";
    int64_t scope = yama_scope();
    if (scope == 3)
        return "kernel.yama.ptrace_scope is 3; set it to 1 in /etc/sysctl.d and restart the "
               "machine";
    if (scope == 2)
        return "allow it with 'sudo sysctl kernel.yama.ptrace_scope=1'";
    if (proc_status_number(status, "\nSeccomp:") > 0)
        return "a seccomp filter forbids it; start the container with --cap-add=SYS_PTRACE, or "
               "allow ptrace in the sandbox's list of system calls";
    return "allow ptrace: in a container with --cap-add=SYS_PTRACE, or under SELinux with "
           "'setsebool deny_ptrace off'";
}

static bool take_hold(TracerOrders orders) {
    Buffer status = {0};
    proc_read(orders.root, "status", &status);
    char byte = 0;
    int failure = read(orders.gate, &byte, 1) == 1 ? tracees_seize(orders.root) : ESRCH;
    Error *error = &orders.report->error;
    if (failure)
        error_set(error, "cannot trace the command with ptrace (%s), so it was not run; %s",
                  strerror(failure), remedy(buffer_text(&status)));
    else if (proc_status_number(buffer_text(&status), "\nPPid:") != orders.parent)
        error_set(error, "/proc does not show the command, so it was not run; mount /proc for this "
                         "pid namespace");
    buffer_free(&status);
    orders.report->was_refused = error_is_set(error);
    return !error_is_set(error) && write(orders.gate, &byte, 1) == 1;
}

/* Traces until it is told to stop or the file cannot be written. Processes that the command has
 * just told to end get a moment to do so. */
static void follow(Tracees *tracees, Journal *journal) {
    sigset_t news;
    sigemptyset(&news);
    sigaddset(&news, SIGCHLD);
    sigaddset(&news, SIGTERM);
    int64_t deadline = INT64_MAX;
    for (int64_t next_look = 0; deadline == INT64_MAX || tracees_remain(tracees);) {
        int64_t until_sample = compilers_sample(journal->compilers);
        int64_t patience = next_look - steady_time();
        if (patience <= 0) {
            tracees_look_round(tracees);
            compilers_write(journal->compilers);
            if (writer_flush(journal->writer) != 0 || next_look > deadline)
                return;
            next_look = steady_time() + LOOK_INTERVAL;
        } else if (tracees_attend(tracees)) {
            continue;
        }
        patience = MIN(patience, until_sample);
        if (tracees_watch_untraced(tracees))
            patience = MIN(patience, WATCH_INTERVAL);
        if (sigtimedwait(&news, NULL, &(struct timespec){0, (long)MAX(patience, 0)}) == SIGTERM) {
            tracees_look_round(tracees);
            deadline = steady_time();
            next_look = deadline + LOOK_INTERVAL;
        }
    }
}

/* Truncates the output. An earlier recording is thus lost only once the new command is running. */
static int claim(int output) {
    struct stat file;
    bool is_regular = fstat(output, &file) == 0 && S_ISREG(file.st_mode);
    if (is_regular)
        fchmod(output, S_IRUSR | S_IWUSR);
    return is_regular && ftruncate(output, 0) != 0 ? errno : 0;
}

void tracer_run(TracerOrders orders) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    bool is_running =
        getppid() == orders.parent && take_hold(orders) && tracees_await_exec(orders.root);
    close(orders.gate);
    if (!is_running)
        return;
    TracerReport *report = orders.report;
    report->has_begun = true;
    int failure = claim(orders.output->descriptor);
    if (!failure) {
        Journal journal =
            journal_begin(orders.output->descriptor, orders.command, orders.processes_only);
        Tracees *tracees = tracees_create(&journal, orders.root, orders.parent);
        follow(tracees, &journal);
        tracees_free(tracees);
        report->process_count = journal.process_count;
        failure = journal_finish(&journal);
    }
    report->is_whole = !failure && report->command_has_ended;
    if (failure)
        error_set(&report->error, "%s", strerror(failure));
    /* The parent normally delivers the file, unless it has been killed. */
    if (getppid() != orders.parent)
        output_file_deliver(orders.output);
}
