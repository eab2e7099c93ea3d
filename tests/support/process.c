#include "tests/support/process.h"

#include "model/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120, CANNOT_RUN = 127, SIGNALLED = 128 };

static _Noreturn void become(const char *const *command, int in, int out, int err) {
    /* A session of its own keeps it off the terminal that the tests were started from. */
    setsid();
    dup2(in, STDIN_FILENO);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    alarm(PATIENCE_SECONDS);
    execvp(command[0], (char *const *)command);
    perror(command[0]);
    _exit(CANNOT_RUN);
}

/* The program may stop reading early, which is no fault. */
static void feed(int descriptor, Text input) {
    void (*previous)(int) = signal(SIGPIPE, SIG_IGN);
    while (input.length) {
        ssize_t count = write(descriptor, input.start, input.length);
        if (count < 0 && errno != EINTR)
            break;
        input = text_from(input, (size_t)MAX(count, 0));
    }
    signal(SIGPIPE, previous);
    close(descriptor);
}

static Buffer collect(int descriptor) {
    Buffer all = {0};
    char bytes[4096];
    for (ssize_t count; (count = pread(descriptor, bytes, sizeof bytes, (off_t)all.length)) > 0;)
        buffer_add(&all, (Text){bytes, (size_t)count});
    close(descriptor);
    return all;
}

static int wait_for_status(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) != child)
        assert_int_equal(errno, EINTR);
    return WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

Process process_run_command(const char *const *command, const Text *input) {
    int in[2] = {-1, -1};
    if (input)
        assert_int_equal(pipe2(in, O_CLOEXEC), 0);
    else
        in[0] = open("/dev/null", O_RDONLY | O_CLOEXEC);
    /* Files never fill up as pipes do, so the program cannot block while it is being fed. */
    int out = memfd_create("out", MFD_CLOEXEC);
    int err = memfd_create("err", MFD_CLOEXEC);
    assert_true(in[0] >= 0 && out >= 0 && err >= 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0)
        become(command, in[0], out, err);
    close(in[0]);
    if (input)
        feed(in[1], *input);
    int status = wait_for_status(child);
    Process process = {collect(out), collect(err), status};
    if (status == SIGNALLED + SIGALRM)
        fail_msg("%s was still running after %d seconds", command[0], PATIENCE_SECONDS);
    /* Sanitizers exit with 1, which would pass for a refusal of bad input. */
    assert_lacks(buffer_string(&process.err), "Sanitizer:");
    assert_lacks(buffer_string(&process.err), ": runtime error: ");
    return process;
}

static Process run_program(const char *const *arguments, const Text *input) {
    ARRAY(const char *) command = {0};
    ARRAY_PUSH(command, PROFTUI_BINARY);
    for (; *arguments; arguments++)
        ARRAY_PUSH(command, *arguments);
    ARRAY_PUSH(command, NULL);
    Process process = process_run_command(command.items, input);
    ARRAY_FREE(command);
    return process;
}

Process process_run(const char *const *arguments) {
    return run_program(arguments, NULL);
}

Process process_run_with_input(const char *const *arguments, Text input) {
    return run_program(arguments, &input);
}

void process_free(Process *process) {
    buffer_free(&process->out);
    buffer_free(&process->err);
}
