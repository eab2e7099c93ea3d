#include "tests/support/tmux.h"

#include "model/base/memory.h"
#include "tests/support/tools.h"

#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 30, POLL_MILLISECONDS = 10, PATH_BYTES = 64, MOST_WORDS = 16 };

struct Tmux {
    char home[sizeof "/tmp/proftui-XXXXXX"];
    pid_t server;
    Buffer screen, answer;
};

typedef struct {
    char text[PATH_BYTES];
} Word;

static const char CONFIGURATION[] = "set -g status off\n";
static const char LAUNCHER[] = "#!/bin/sh\n"
                               "echo $$ >\"${0%/*}/pid\"\n"
                               "exec \"$PROFTUI_BINARY\" \"$@\"\n";
/* The outcome travels in the pane's title, behind the program's output, so tmux has seen all of
 * that output by the time the title changes. The traps let the shells outlive Ctrl-C. */
static const char SESSION[] = "trap : INT QUIT\n"
                              "before=$(stty -g)\n"
                              "(trap : INT QUIT; . \"${0%/*}/command\")\n"
                              "status=$?\n"
                              "[ \"$(stty -g)\" = \"$before\" ] && stty=same || stty=changed\n"
                              "printf '\\033]2;exit %s stty=%s\\007' $status $stty\n"
                              "exec tail -f /dev/null\n";

static Word path_of(const Tmux *terminal, const char *name) {
    Word path;
    snprintf(path.text, sizeof path.text, "%s/%s", terminal->home, name);
    return path;
}

static Word word_of(int number) {
    Word word;
    snprintf(word.text, sizeof word.text, "%d", number);
    return word;
}

void tmux_write_file(const Tmux *terminal, const char *name, const char *text) {
    int file = open(path_of(terminal, name).text, O_WRONLY | O_CREAT | O_TRUNC, S_IRWXU);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
}

/* Leaves tmux's output, or its complaint, in `answer`. -N keeps it from starting a server. */
static bool try_tmux(Tmux *terminal, const char *const *arguments) {
    Word socket = path_of(terminal, "socket");
    const char *command[MOST_WORDS] = {"tmux", "-u", "-N", "-S", socket.text};
    for (size_t count = 5; *arguments && count + 1 < MOST_WORDS; count++)
        command[count] = *arguments++;
    assert_null(*arguments);
    Process process = process_run_command(command, NULL);
    buffer_clear(&terminal->answer);
    buffer_add(&terminal->answer, buffer_text(process.status ? &process.err : &process.out));
    process_free(&process);
    return process.status == 0;
}

static Text tmux(Tmux *terminal, const char *const *arguments) {
    if (!try_tmux(terminal, arguments))
        fail_msg("tmux %s: %s", arguments[0], buffer_string(&terminal->answer));
    return buffer_text(&terminal->answer);
}

static const char *ask(Tmux *terminal, const char *format) {
    buffer_truncate(&terminal->answer,
                    tmux(terminal, WORDS("display-message", "-p", format)).length - 1);
    return buffer_string(&terminal->answer);
}

static time_t seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec;
}

/* The pause between two looks of a wait that began at `start`. */
static void keep_waiting(Tmux *terminal, time_t start, const char *event, const char *detail) {
    if (seconds_now() - start > PATIENCE_SECONDS) {
        /* Unlike fail_msg, this does not cut a long screen short. */
        fprintf(stderr, "%s", tmux_screen(terminal));
        fail_msg("gave up waiting for %s%s; the screen is above", event, detail);
    }
    poll(NULL, 0, POLL_MILLISECONDS);
}

static pid_t start_server(const Tmux *terminal) {
    pid_t server = fork();
    assert_true(server >= 0);
    if (server > 0)
        return server;
    /* A test that fails never reaches tmux_close. */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int nothing = open("/dev/null", O_RDWR);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        dup2(nothing, descriptor);
    setenv("LC_ALL", "C.UTF-8", 1);
    execlp("tmux", "tmux", "-u", "-D", "-S", path_of(terminal, "socket").text, "-f",
           path_of(terminal, "tmux.conf").text, NULL);
    _exit(1);
}

static void add_quoted(Buffer *script, const char *word) {
    buffer_add_string(script, " '");
    for (; *word; word++)
        buffer_add(script, *word == '\'' ? text_of("'\\''") : (Text){word, 1});
    buffer_add_byte(script, '\'');
}

static void write_start_script(const Tmux *terminal, const char *const *environment) {
    Buffer script = {0};
    buffer_printf(&script,
                  "exec env -i HOME=%s PATH=\"%s:$PATH\" TERM=tmux-256color LANG=C.UTF-8 "
                  "ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=exitcode=99",
                  terminal->home, terminal->home);
    add_quoted(&script, "PROFTUI_BINARY=" PROFTUI_BINARY);
    for (; environment && *environment; environment++)
        add_quoted(&script, *environment);
    buffer_printf(&script, " /bin/sh %s\n", path_of(terminal, "session").text);
    tmux_write_file(terminal, "start", buffer_string(&script));
    buffer_free(&script);
}

Tmux *tmux_start(TmuxOptions options) {
    require_tool("tmux");
    Tmux *terminal = NEW(Tmux, 1);
    *terminal = (Tmux){.home = "/tmp/proftui-XXXXXX"};
    assert_non_null(mkdtemp(terminal->home));
    tmux_write_file(terminal, "tmux.conf", CONFIGURATION);
    tmux_write_file(terminal, "proftui", LAUNCHER);
    tmux_write_file(terminal, "session", SESSION);
    tmux_write_file(terminal, "command", options.command);
    write_start_script(terminal, options.environment);
    terminal->server = start_server(terminal);
    for (time_t start = seconds_now(); !try_tmux(terminal, WORDS("show-options", "-s"));) {
        if (waitpid(terminal->server, NULL, WNOHANG))
            fail_msg("tmux did not start; these tests need tmux 3.2 or later");
        keep_waiting(terminal, start, "tmux", "");
    }
    Word columns = word_of(options.columns ? options.columns : 80);
    Word rows = word_of(options.rows ? options.rows : 24);
    Word script = path_of(terminal, "start");
    tmux(terminal,
         WORDS("new-session", "-d", "-x", columns.text, "-y", rows.text, "/bin/sh", script.text));
    return terminal;
}

static int remove_entry(const char *path, const struct stat *status __attribute__((unused)),
                        int kind __attribute__((unused)),
                        struct FTW *place __attribute__((unused))) {
    return remove(path);
}

void tmux_close(Tmux *terminal) {
    kill(terminal->server, SIGTERM);
    waitpid(terminal->server, NULL, 0);
    nftw(terminal->home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    buffer_free(&terminal->screen);
    buffer_free(&terminal->answer);
    free(terminal);
}

const char *tmux_home(const Tmux *terminal) {
    return terminal->home;
}

void tmux_press(Tmux *terminal, const char *keys) {
    for (Text rest = text_trim(text_of(keys)); rest.length;) {
        Text name = text_take_word(&rest);
        Word key;
        /* To tmux, a bare semicolon ends the command. */
        snprintf(key.text, sizeof key.text, "%s%.*s", text_is(name, ";") ? "\\" : "",
                 TEXT_ARGS(name));
        tmux(terminal, WORDS("send-keys", "--", key.text));
    }
}

void tmux_type(Tmux *terminal, const char *bytes) {
    Word typed = path_of(terminal, "typed");
    tmux_write_file(terminal, "typed", bytes);
    tmux(terminal, WORDS("load-buffer", typed.text, ";", "paste-buffer", "-d", "-r"));
}

static bool has_size(Tmux *terminal, int columns, int rows) {
    struct winsize size = {0};
    int device = open(ask(terminal, "#{pane_tty}"), O_RDONLY | O_NOCTTY);
    assert_int_equal(ioctl(device, TIOCGWINSZ, &size), 0);
    close(device);
    return size.ws_col == columns && size.ws_row == rows;
}

void tmux_resize(Tmux *terminal, int columns, int rows) {
    Word width = word_of(columns);
    Word height = word_of(rows);
    tmux(terminal, WORDS("resize-window", "-x", width.text, "-y", height.text));
    /* tmux may tell the program a little later. */
    for (time_t start = seconds_now(); !has_size(terminal, columns, rows);)
        keep_waiting(terminal, start, "the new size", "");
}

static pid_t program_id(const Tmux *terminal) {
    char digits[32] = "";
    int file = open(path_of(terminal, "pid").text, O_RDONLY);
    if (file < 0)
        return 0;
    ssize_t count = read(file, digits, sizeof digits - 1);
    close(file);
    return count > 0 ? (pid_t)strtol(digits, NULL, 10) : 0;
}

void tmux_signal(Tmux *terminal, int number) {
    pid_t program = 0;
    for (time_t start = seconds_now(); (program = program_id(terminal)) <= 0;)
        keep_waiting(terminal, start, "proftui to start", "");
    assert_int_equal(kill(program, number), 0);
}

static const char *keep_screen(Tmux *terminal, Text screen) {
    buffer_clear(&terminal->screen);
    buffer_add(&terminal->screen, screen);
    return buffer_string(&terminal->screen);
}

const char *tmux_screen(Tmux *terminal) {
    return keep_screen(terminal, tmux(terminal, WORDS("capture-pane", "-p")));
}

const char *tmux_styled_screen(Tmux *terminal) {
    return keep_screen(terminal, tmux(terminal, WORDS("capture-pane", "-p", "-e")));
}

/* Two looks must agree, so that a half-drawn screen is not returned. */
static const char *wait_for_screen(Tmux *terminal, const char *text, bool present) {
    tmux_screen(terminal);
    for (time_t start = seconds_now();;) {
        keep_waiting(terminal, start, present ? "this to appear: " : "this to go: ", text);
        Text latest = tmux(terminal, WORDS("capture-pane", "-p"));
        bool steady = text_equal(latest, buffer_text(&terminal->screen));
        const char *screen = keep_screen(terminal, latest);
        if (steady && text_contains(latest, text) == present)
            return screen;
    }
}

const char *tmux_wait_for(Tmux *terminal, const char *text) {
    return wait_for_screen(terminal, text, true);
}

const char *tmux_wait_until_gone(Tmux *terminal, const char *text) {
    return wait_for_screen(terminal, text, false);
}

bool tmux_reports_mouse(Tmux *terminal) {
    return strcmp(ask(terminal, "#{mouse_any_flag}"), "1") == 0;
}

void tmux_wait_for_removal(Tmux *terminal, const char *name) {
    for (time_t start = seconds_now(); access(path_of(terminal, name).text, F_OK) == 0;)
        keep_waiting(terminal, start, "the removal of ", name);
}

int tmux_exit_status(Tmux *terminal) {
    for (time_t start = seconds_now();;) {
        Text title = text_of(ask(terminal, "#{pane_title}"));
        int64_t status = 0;
        if (text_take_prefix(&title, "exit ") && text_take_digits(&title, &status))
            return (int)status;
        keep_waiting(terminal, start, "the command to end", "");
    }
}

bool tmux_was_restored(Tmux *terminal) {
    tmux_exit_status(terminal);
    const char *modes = ask(terminal, "#{pane_title} alternate=#{alternate_on} "
                                      "cursor=#{cursor_flag} mouse=#{mouse_any_flag}");
    bool restored = text_ends_with(text_of(modes), "stty=same alternate=0 cursor=1 mouse=0");
    if (!restored)
        print_message("The terminal was left with: %s\n", modes);
    return restored;
}
