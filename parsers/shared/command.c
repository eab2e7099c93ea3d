#include "parsers/shared/command.h"

#include "model/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_COMPLAINT = 400 };

static int spawn(Command *command, const char *const *arguments, int output) {
    /* Stop the tool from translating its headings, and from downloading debug information. */
    ARRAY(char *) environment = {0};
    for (char **variable = environ; *variable; variable++)
        if (!text_starts_with(text_of(*variable), "LC_ALL=") &&
            !text_starts_with(text_of(*variable), "DEBUGINFOD_URLS="))
            ARRAY_PUSH(environment, *variable);
    ARRAY_PUSH(environment, (char *)"LC_ALL=C");
    ARRAY_PUSH(environment, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, command->complaints, STDERR_FILENO);
    int failure = posix_spawnp(&command->process, arguments[0], &actions, NULL,
                               (char *const *)arguments, environment.items);
    posix_spawn_file_actions_destroy(&actions);
    ARRAY_FREE(environment);
    return failure;
}

int command_start(Command *command, const char *const *arguments, Progress *progress,
                  Error *error) {
    int ends[2] = {-1, -1};
    *command = (Command){.complaints = memfd_create("complaints", MFD_CLOEXEC)};
    int failure = command->complaints < 0 || pipe2(ends, O_CLOEXEC) != 0
                      ? errno
                      : spawn(command, arguments, ends[1]);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        close(command->complaints);
        return failure;
    }
    command->reading_end = ends[0];
    command->output = input_from_descriptor(ends[0], progress, error);
    return 0;
}

static void read_complaint(int file, Buffer *complaint) {
    char bytes[LONGEST_COMPLAINT];
    off_t size = lseek(file, 0, SEEK_END);
    ssize_t count = pread(file, bytes, sizeof bytes, MAX(size - (off_t)sizeof bytes, 0));
    for (Text rest = {bytes, (size_t)MAX(count, 0)}; rest.length;) {
        Text line = text_trim(text_take_until(&rest, '\n'));
        if (line.length)
            buffer_printf(complaint, "%s%.*s", complaint->length ? " " : "", TEXT_ARGS(line));
    }
}

bool command_finish(Command *command, Buffer *complaint) {
    struct pollfd output = {command->reading_end, POLLIN, 0};
    bool has_ended = poll(&output, 1, 0) > 0 && (output.revents & POLLHUP);
    if (!has_ended)
        kill(command->process, SIGKILL);
    input_close(command->output);
    int status = 0;
    while (waitpid(command->process, &status, 0) < 0 && errno == EINTR)
        continue;
    read_complaint(command->complaints, complaint);
    close(command->complaints);
    return !has_ended || status == 0;
}
