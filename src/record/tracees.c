#include "src/record/tracees.h"

#include "src/system/procfs.h"
#include "src/system/wait_status.h"

#include <errno.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

/* A signal that reaches the root twice within this time was sent once, to its whole group. */
enum { ECHO_NANOSECONDS = NANOSECONDS / 2, LONGEST_HOLD = NANOSECONDS / 2 };

typedef enum {
    FOLLOWED,
    LEAVING,  /* each thread is detached at its next stop */
    HELD,     /* a debugger, kept stopped until its possible targets are detached */
    UNTRACED, /* detached, and only polled */
} Standing;

typedef struct {
    Entry entry;
    Standing standing;
    int64_t held_since;
    int descriptor; /* of an untraced one, or -1 */
} Tracee;

typedef struct {
    pid_t id, process;
} Thread;

struct Tracees {
    Journal *journal;
    pid_t self, root, relay;
    /* Linear search is enough: these hold only live tasks, and the kernel searches them linearly
     * too. */
    ARRAY(Tracee) processes;
    ARRAY(Thread) threads;
    int64_t last_signalled[NSIG]; /* when the root got each signal from anyone but the relay */
    Buffer status;
};

#ifdef __GLIBC__
typedef enum __ptrace_request Request;
#else
typedef int Request;
#endif

static long request(Request action, pid_t thread, long data) {
    return ptrace(action, thread, NULL, data);
}

int tracees_seize(pid_t root) {
    /* Threads are followed too, since any of them may start a process. Without PTRACE_O_EXITKILL,
     * the build goes on if this process dies. */
    long options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
                   PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT;
    return request(PTRACE_SEIZE, root, options) == 0 ? 0 : errno;
}

static int event_of(int status) {
    return status >> 16;
}

/* Delivers the signal that the thread stopped for. A thread that job control stopped stays
 * stopped. */
static void resume(pid_t thread, int status) {
    bool is_suspended = event_of(status) == PTRACE_EVENT_STOP && WSTOPSIG(status) != SIGTRAP;
    request(is_suspended ? PTRACE_LISTEN : PTRACE_CONT, thread,
            event_of(status) ? 0 : WSTOPSIG(status));
}

bool tracees_await_exec(pid_t root) {
    for (int status = 0; waitpid(root, &status, __WALL) == root && WIFSTOPPED(status);
         resume(root, status))
        if (event_of(status) == PTRACE_EVENT_EXEC)
            return true;
    return false;
}

static Tracee *find_process(const Tracees *tracees, int64_t pid) {
    for (size_t i = tracees->processes.count; i-- > 0;)
        if (tracees->processes.items[i].entry.pid == pid)
            return &tracees->processes.items[i];
    return NULL;
}

static Thread *find_thread(const Tracees *tracees, pid_t id) {
    for (size_t i = tracees->threads.count; i-- > 0;)
        if (tracees->threads.items[i].id == id)
            return &tracees->threads.items[i];
    return NULL;
}

static void forget_thread(Tracees *tracees, pid_t id) {
    Thread *thread = find_thread(tracees, id);
    if (thread)
        *thread = tracees->threads.items[--tracees->threads.count];
}

/* The relay stops when the root does, and may get no other sign that the root has continued. */
static void wake_relay(const Tracees *tracees) {
    if (getppid() == tracees->relay)
        kill(tracees->relay, SIGCONT);
}

static void end_process(Tracees *tracees, Tracee *tracee, int64_t status, int64_t cpu) {
    journal_exit(tracees->journal, &tracee->entry, status, cpu);
    if (tracee->standing == UNTRACED)
        close(tracee->descriptor);
    if (tracee->entry.pid == tracees->root)
        wake_relay(tracees);
    *tracee = tracees->processes.items[--tracees->processes.count];
}

static void add_process(Tracees *tracees, pid_t pid, int64_t parent_pid) {
    /* An untraced process may have ended unnoticed, and left its pid to this one. */
    Tracee *namesake = find_process(tracees, pid);
    if (namesake)
        end_process(tracees, namesake, ABSENT, ABSENT);
    Tracee *parent = find_process(tracees, parent_pid);
    Tracee tracee = {.entry = journal_fork(tracees->journal, pid, parent ? &parent->entry : NULL)};
    ARRAY_PUSH(tracees->processes, tracee);
}

/* The process that a thread belongs to. A new thread is first seen at its parent's stop or at its
 * own, in either order. By the second of those it may be gone, and the result is then NULL. */
static Tracee *meet(Tracees *tracees, pid_t id) {
    const Thread *known = find_thread(tracees, id);
    if (known)
        return find_process(tracees, known->process);
    proc_read(id, "status", &tracees->status);
    Text status = buffer_text(&tracees->status);
    if (proc_status_number(status, "\nTracerPid:") != tracees->self)
        return NULL;
    Thread thread = {id, (pid_t)proc_status_number(status, "\nTgid:")};
    ARRAY_PUSH(tracees->threads, thread);
    if (thread.process == id)
        add_process(tracees, id, proc_status_number(status, "\nPPid:"));
    return find_process(tracees, thread.process);
}

static void let_go(Tracees *tracees, Tracee *tracee, pid_t thread, int signal) {
    /* If it has just been killed, its death is still to be reported. */
    if (request(PTRACE_DETACH, thread, signal) != 0)
        return;
    forget_thread(tracees, thread);
    ARRAY_EACH (other, tracees->threads)
        if (other->process == tracee->entry.pid)
            return;
    tracee->standing = UNTRACED;
    tracee->descriptor = proc_open(tracee->entry.pid);
    journal_untraced(tracees->journal, &tracee->entry);
}

static void release_debuggers(Tracees *tracees) {
    bool any_leaving = false;
    ARRAY_EACH (tracee, tracees->processes)
        any_leaving |= tracee->standing == LEAVING;
    ARRAY_EACH (tracee, tracees->processes)
        if (tracee->standing == HELD &&
            (!any_leaving || steady_time() - tracee->held_since > LONGEST_HOLD))
            let_go(tracees, tracee, tracee->entry.pid, 0);
}

/* Any number in a debugger's command may be the pid of a process to attach to. */
static void give_up_targets(Tracees *tracees, Text words) {
    while (words.length) {
        int64_t pid = 0;
        if (!text_take_digits(&words, &pid)) {
            words = text_from(words, 1);
            continue;
        }
        Tracee *target = find_process(tracees, pid);
        if (!target || target->standing != FOLLOWED)
            continue;
        target->standing = LEAVING;
        ARRAY_EACH (thread, tracees->threads)
            if (thread->process == pid)
                request(PTRACE_INTERRUPT, thread->id, 0);
    }
}

static pid_t event_subject(pid_t thread) {
    unsigned long subject = 0;
    ptrace(PTRACE_GETEVENTMSG, thread, NULL, &subject);
    return (pid_t)subject;
}

static void note_exec(Tracees *tracees, Tracee *tracee) {
    pid_t pid = tracee->entry.pid;
    /* Whichever thread calls exec takes the id of the process. */
    pid_t former_id = event_subject(pid);
    if (former_id != pid)
        forget_thread(tracees, former_id);
    Hazard hazard = journal_exec(tracees->journal, &tracee->entry);
    if (hazard == HAZARD_SANITIZER) {
        tracee->standing = LEAVING;
    } else if (hazard == HAZARD_DEBUGGER) {
        tracee->standing = HELD;
        tracee->held_since = steady_time();
        give_up_targets(tracees, buffer_text(&tracees->journal->words));
    }
}

/* The SIGCHLD to a traced parent tells how an untraced child ended, on any kernel version. */
static void note_child_ended(Tracees *tracees, const siginfo_t *signal) {
    Tracee *child = find_process(tracees, signal->si_pid);
    bool has_ended = signal->si_code >= CLD_EXITED && signal->si_code <= CLD_DUMPED;
    if (child && child->standing == UNTRACED && has_ended)
        end_process(tracees, child,
                    signal->si_code == CLD_EXITED ? signal->si_status : -signal->si_status,
                    (signal->si_utime + signal->si_stime) * (NANOSECONDS / sysconf(_SC_CLK_TCK)));
}

/* False if the relay is forwarding a signal that the root has already received. */
static bool note_signal(Tracees *tracees, pid_t process, pid_t thread) {
    siginfo_t signal;
    if (ptrace(PTRACE_GETSIGINFO, thread, NULL, &signal) != 0)
        return true;
    if (signal.si_signo == SIGCHLD)
        note_child_ended(tracees, &signal);
    if (process != tracees->root)
        return true;
    int64_t *last = &tracees->last_signalled[signal.si_signo];
    if (signal.si_code == SI_USER && signal.si_pid == tracees->relay)
        return signal.si_signo == SIGCONT || !*last || steady_time() - *last > ECHO_NANOSECONDS;
    *last = steady_time();
    if (signal.si_signo == SIGCONT)
        wake_relay(tracees);
    return true;
}

static void attend_stop(Tracees *tracees, Tracee *tracee, pid_t thread, int status) {
    pid_t pid = tracee->entry.pid;
    int event = event_of(status);
    if (event == PTRACE_EVENT_EXEC) {
        note_exec(tracees, tracee);
    } else if (event == PTRACE_EVENT_EXIT) {
        journal_add_memory(tracees->journal, &tracee->entry, thread);
        /* This event's message is the exit status. */
        if (thread == pid && event_subject(thread) == 0)
            compilers_finish(tracees->journal->compilers, pid);
    } else if (event && event != PTRACE_EVENT_STOP) {
        meet(tracees, event_subject(thread));
    } else if (!event && !note_signal(tracees, pid, thread)) {
        status = W_STOPCODE(0);
    }
    /* The table may have changed. */
    tracee = find_process(tracees, pid);
    Standing standing = tracee->standing;
    if (standing == LEAVING)
        let_go(tracees, tracee, thread, event ? 0 : WSTOPSIG(status));
    else if (standing != HELD || event != PTRACE_EVENT_EXEC)
        resume(thread, status);
    if (standing != FOLLOWED)
        release_debuggers(tracees);
}

Tracees *tracees_create(Journal *journal, pid_t root, pid_t relay) {
    Tracees *tracees = NEW(Tracees, 1);
    *tracees = (Tracees){.journal = journal, .self = getpid(), .root = root, .relay = relay};
    ARRAY_PUSH(tracees->threads, (Thread){root, root});
    add_process(tracees, root, ABSENT);
    attend_stop(tracees, tracees->processes.items, root,
                W_STOPCODE(SIGTRAP) | PTRACE_EVENT_EXEC << 16);
    return tracees;
}

bool tracees_attend(Tracees *tracees) {
    /* Peek with WNOWAIT, so that a dead thread's clocks, which now include its exit, can be read
     * before it is reaped. */
    siginfo_t news = {0};
    if (waitid(P_ALL, 0, &news, WEXITED | WSTOPPED | WNOHANG | WNOWAIT | __WALL) != 0 ||
        !news.si_pid)
        return false;
    pid_t thread = news.si_pid;
    Tracee *tracee = meet(tracees, thread);
    int64_t cpu = ABSENT;
    if (tracee && news.si_code != CLD_TRAPPED) {
        journal_add_waiting(tracees->journal, &tracee->entry, thread);
        cpu = proc_cpu_time(thread);
    }
    int status = 0;
    if (waitpid(thread, &status, WNOHANG | __WALL) != thread)
        return true;
    if (WIFSTOPPED(status) && tracee) {
        attend_stop(tracees, tracee, thread, status);
    } else if (WIFSTOPPED(status)) {
        resume(thread, status);
    } else {
        forget_thread(tracees, thread);
        /* The main thread is reported last. */
        if (tracee && tracee->entry.pid == thread)
            end_process(tracees, tracee, journal_status(status), cpu);
    }
    return true;
}

bool tracees_watch_untraced(Tracees *tracees) {
    bool any_runs = false;
    for (size_t i = tracees->processes.count; i-- > 0;) {
        Tracee *tracee = &tracees->processes.items[i];
        if (tracee->standing != UNTRACED)
            continue;
        if (journal_read_cpu(tracees->journal, &tracee->entry)) {
            any_runs = true;
            continue;
        }
        int64_t status = proc_wait_status(tracee->descriptor);
        end_process(tracees, tracee, status == ABSENT ? ABSENT : journal_status((int)status),
                    ABSENT);
    }
    return any_runs;
}

void tracees_look_round(Tracees *tracees) {
    release_debuggers(tracees);
    tracees_watch_untraced(tracees);
    ARRAY_EACH (tracee, tracees->processes)
        journal_read_cpu(tracees->journal, &tracee->entry);
}

bool tracees_remain(const Tracees *tracees) {
    return tracees->processes.count > 0;
}

void tracees_free(Tracees *tracees) {
    ARRAY_EACH (thread, tracees->threads) {
        Tracee *tracee = find_process(tracees, thread->process);
        if (!tracee)
            continue;
        journal_add_waiting(tracees->journal, &tracee->entry, thread->id);
        journal_add_memory(tracees->journal, &tracee->entry, thread->id);
    }
    ARRAY_EACH (tracee, tracees->processes)
        journal_left(tracees->journal, &tracee->entry);
    ARRAY_FREE(tracees->processes);
    ARRAY_FREE(tracees->threads);
    buffer_free(&tracees->status);
    free(tracees);
}
