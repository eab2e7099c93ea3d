#include "src/record/stand_in.h"

#include "model/profile/profile.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GLANCE_NANOSECONDS = NANOSECONDS / 20 };

typedef struct {
    pid_t command;
    int terminal; /* -1 unless this process leads a job on one */
    bool has_lent_terminal;
    bool saw_ctrl_c;
    Ending ending;
} StandIn;

/* A command such as timeout makes itself a process group leader, and so loses the terminal. Run
 * directly by the shell it would have led the foreground job already, so give it the terminal. */
static void lend_terminal(StandIn *self) {
    if (getpgid(self->command) != self->command || tcgetpgrp(self->terminal) != getpgrp() ||
        tcsetpgrp(self->terminal, self->command) != 0)
        return;
    self->has_lent_terminal = true;
    /* It may have been stopped for reading the terminal in the meantime. */
    kill(-self->command, SIGCONT);
}

static void take_terminal_back(const StandIn *self) {
    if (self->has_lent_terminal && tcgetpgrp(self->terminal) == self->command)
        tcsetpgrp(self->terminal, getpgrp());
}

static void raise_unblocked(int number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    sigprocmask(SIG_BLOCK, &only, NULL);
}

static void stop_with_command(StandIn *self, int number) {
    take_terminal_back(self);
    raise_unblocked(number);
    siginfo_t news = {0};
    waitid(P_PID, (id_t)self->command, &news, WCONTINUED | WNOHANG);
    lend_terminal(self);
    if (!news.si_pid)
        kill(getpgid(self->command) == self->command ? -self->command : self->command, SIGCONT);
}

/* False until it has ended. */
static bool look_at_command(StandIn *self) {
    struct rusage usage = {0};
    int *status = &self->ending.status;
    pid_t changed = 0;
    while ((changed = wait4(self->command, status, WNOHANG | WUNTRACED, &usage)) > 0 &&
           WIFSTOPPED(*status))
        stop_with_command(self, WSTOPSIG(*status));
    self->ending.cpu = (int64_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * NANOSECONDS +
                       (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
    return changed != 0;
}

/* Forwards signals sent by programs, which may have meant them for the command. The terminal's
 * signals reach the command directly. */
static void take_signal(StandIn *self, const siginfo_t *signal, bool has_ended) {
    int number = signal->si_signo;
    self->ending.was_interrupted |= number == SIGINT || number == SIGQUIT;
    self->saw_ctrl_c |= number == SIGINT && signal->si_code == SI_KERNEL;
    if (number != SIGCHLD && signal->si_code == SI_USER && !has_ended)
        kill(self->command, number);
}

Ending stand_in_for(pid_t command, const sigset_t *inherited) {
    static const int AWAITED[] = {SIGCHLD, SIGINT, SIGQUIT, SIGTSTP, SIGTTIN, SIGTTOU};
    sigset_t awaited;
    sigemptyset(&awaited);
    for (size_t i = 0; i < COUNT_OF(AWAITED); i++)
        sigaddset(&awaited, AWAITED[i]);
    sigset_t blocked;
    sigorset(&blocked, &awaited, inherited);
    sigaddset(&blocked, SIGXFSZ);
    sigaddset(&blocked, SIGPIPE);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    StandIn self = {.command = command,
                    .terminal =
                        getpgrp() == getpid() ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : -1};
    siginfo_t signal;
    while (!look_at_command(&self)) {
        lend_terminal(&self);
        const struct timespec glance = {0, GLANCE_NANOSECONDS};
        if (sigtimedwait(&awaited, &signal, self.terminal >= 0 ? &glance : NULL) > 0)
            take_signal(&self, &signal, false);
    }
    while (sigtimedwait(&awaited, &signal, &(struct timespec){0}) > 0)
        take_signal(&self, &signal, true);
    take_terminal_back(&self);
    close(self.terminal);
    int status = self.ending.status;
    self.ending.died_of_ctrl_c = (self.saw_ctrl_c || self.has_lent_terminal) &&
                                 WIFSIGNALED(status) && WTERMSIG(status) == SIGINT;
    self.ending.was_interrupted |= self.ending.died_of_ctrl_c;
    return self.ending;
}

void stand_in_die_of_ctrl_c(void) {
    if (getsid(getppid()) == getsid(0))
        raise_unblocked(SIGINT);
}
