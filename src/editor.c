#include "src/editor.h"

#include "model/base/memory.h"
#include "src/signals.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

static const char *editor_command(void) {
    const char *visual = getenv("VISUAL");
    const char *editor = visual && *visual ? visual : getenv("EDITOR");
    return editor && *editor ? editor : "vi";
}

static int wait_for(pid_t editor) {
    int status = 0;
    while (waitpid(editor, &status, WUNTRACED) < 0 ? errno == EINTR : WIFSTOPPED(status))
        if (WIFSTOPPED(status))
            signals_deliver(SIGTSTP);
    /* Ctrl-C and Ctrl-Z were meant for the editor. */
    int fatal = signals_take().fatal;
    if (fatal && fatal != SIGINT && fatal != SIGQUIT)
        signals_deliver(fatal);
    return status;
}

static bool spawn(char **arguments, int terminal, Error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, terminal, STDIN_FILENO);
    pid_t editor = 0;
    int failure = posix_spawnp(&editor, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        return error_set(error, "Cannot run %s: %s. Set VISUAL or EDITOR.", arguments[0],
                         strerror(failure));
    return wait_for(editor) == 0 || error_set(error, "%s ended with an error.", arguments[0]);
}

bool editor_run(const char *path, uint32_t line, int terminal, Error *error) {
    wordexp_t words = {0};
    if (wordexp(editor_command(), &words, WRDE_NOCMD) != 0)
        return error_set(error, "VISUAL or EDITOR must be a program and its options.");
    char position[16];
    snprintf(position, sizeof position, "+%u", line);
    char **arguments = NEW(char *, words.we_wordc + 3);
    memcpy(arguments, words.we_wordv, words.we_wordc * sizeof *arguments);
    arguments[words.we_wordc] = position;
    arguments[words.we_wordc + 1] = (char *)path;
    bool ran = spawn(arguments, terminal, error);
    free(arguments);
    wordfree(&words);
    return ran;
}
