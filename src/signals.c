#include "src/signals.h"

#include "model/base/memory.h"
#include "ui/screen/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* Global because a signal handler has no argument to find it by. */
static int wake_pipe[2] = {-1, -1};

static void forward(int number) {
    int saved = errno;
    unsigned char byte = (unsigned char)number;
    /* When the pipe is full, the loop is awake already. */
    while (write(wake_pipe[1], &byte, 1) < 0 && errno == EINTR)
        continue;
    errno = saved;
}

static void crash(int number) {
    terminal_rescue();
    signal(number, SIG_DFL);
    raise(number);
}

static void replace_handlers(const int *numbers, size_t count, void (*from)(int), void (*to)(int)) {
    for (size_t i = 0; i < count; i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == from)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = to, .sa_flags = SA_RESTART},
                      NULL);
    }
}

static const int FORWARDED[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGUSR1,
                                SIGUSR2, SIGALRM, SIGTSTP, SIGCONT, SIGWINCH};
static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGXCPU};

int signals_watch(void) {
    if (pipe2(wake_pipe, O_CLOEXEC | O_NONBLOCK) != 0)
        memory_exhausted();
    replace_handlers(FORWARDED, COUNT_OF(FORWARDED), SIG_DFL, forward);
    replace_handlers(CRASHES, COUNT_OF(CRASHES), SIG_DFL, crash);
    return wake_pipe[0];
}

void signals_unwatch(void) {
    replace_handlers(FORWARDED, COUNT_OF(FORWARDED), forward, SIG_DFL);
    replace_handlers(CRASHES, COUNT_OF(CRASHES), crash, SIG_DFL);
    close(wake_pipe[0]);
    close(wake_pipe[1]);
}

void wake_main_loop(void) {
    forward(0);
}

Signals signals_take(void) {
    Signals signals = {0};
    for (unsigned char number; read(wake_pipe[0], &number, 1) == 1;) {
        if (number == SIGTSTP)
            signals.stop = true;
        else if (number == SIGCONT)
            signals.resumed = true;
        else if (number && number != SIGWINCH)
            signals.fatal = number;
    }
    return signals;
}

void signals_deliver(int number) {
    struct sigaction ours;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number);
    sigaction(number, &ours, NULL);
}
