#include "tests/support/raw_terminal.h"

#include "tests/support/profiles.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* In milliseconds. */
enum { PAUSE = 80, MOST_PAUSES = 500 };

RawTerminal raw_start(const char *const *arguments, const char *const *environment) {
    const char *words[32] = {PROFTUI_BINARY};
    for (size_t i = 0; arguments[i]; i++)
        words[i + 1] = arguments[i];
    RawTerminal terminal = {0};
    terminal.process =
        forkpty(&terminal.master, NULL, NULL, &(struct winsize){.ws_row = 40, .ws_col = 120});
    assert_true(terminal.process >= 0);
    if (terminal.process == 0) {
        execve(words[0], (char *const *)words, (char *const *)environment);
        _exit(127);
    }
    return terminal;
}

/* False if nothing came for a while. */
static bool receive(RawTerminal *terminal) {
    char bytes[4096];
    struct pollfd source = {terminal->master, POLLIN, 0};
    ssize_t count = poll(&source, 1, PAUSE) > 0 ? read(terminal->master, bytes, sizeof bytes) : 0;
    /* Terminals that are taken for slow ones get NULs as padding. */
    for (ssize_t i = 0; i < count; i++)
        if (bytes[i])
            buffer_add_byte(&terminal->received, bytes[i]);
    if (count < 0)
        poll(NULL, 0, PAUSE);
    return count > 0;
}

static long status_field(const RawTerminal *terminal, const char *field) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", terminal->process);
    Buffer status = {0};
    read_whole_file(path, &status);
    const char *found = strstr(buffer_string(&status), field);
    long value = found ? strtol(found + strlen(field), NULL, 10) : -1;
    buffer_free(&status);
    return value;
}

long raw_sleeps(const RawTerminal *terminal) {
    return status_field(terminal, "\nvoluntary_ctxt_switches:");
}

size_t raw_send(RawTerminal *terminal, const char *keys) {
    size_t before = terminal->received.length;
    assert_int_equal(write(terminal->master, keys, strlen(keys)), strlen(keys));
    for (int pauses = 0; receive(terminal) || status_field(terminal, "State:\tS") < 0;)
        assert_true(pauses++ < MOST_PAUSES);
    return terminal->received.length - before;
}

void raw_wait_for(RawTerminal *terminal, const char *text) {
    for (int pauses = 0; !strstr(buffer_string(&terminal->received), text);
         pauses += !receive(terminal))
        if (pauses == MOST_PAUSES)
            fail_msg("\"%s\" never came", text);
}

int raw_finish(RawTerminal *terminal) {
    int status = 0;
    for (int pauses = 0; waitpid(terminal->process, &status, WNOHANG) == 0;
         pauses += !receive(terminal)) {
        if (pauses == MOST_PAUSES) {
            kill(terminal->process, SIGKILL);
            fail_msg("the program did not end");
        }
    }
    close(terminal->master);
    buffer_free(&terminal->received);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
