/* Terminals that are old, unknown, badly set up, slow or gone. */
#include "tests/support/raw_terminal.h"
#include "tests/support/screen.h"
#include "tests/support/tmux.h"
#include "tests/support/tools.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define XTERM WORDS("TERM=xterm-256color", "LANG=C.UTF-8")

static bool is_ascii(const char *text) {
    while (*text > 0)
        text++;
    return !*text;
}

static bool sets_a_colour(const char *sent) {
    for (const char *at = sent; (at = strstr(at, "\x1b[")); at++)
        if ((at[2] == '3' || at[2] == '4') && at[3] != '9' &&
            (at[4] == 'm' || strncmp(at + 3, "8;5;", 4) == 0))
            return true;
    return false;
}

TEST(each_kind_of_terminal_gets_what_it_can_show) {
    const struct {
        const char *const *environment;
        bool unicode, colour, many_colours;
    } cases[] = {
        {XTERM, true, true, true},
        {WORDS("TERM=never-heard-of-it", "LANG=C.UTF-8"), true, true, true},
        {WORDS("TERM=xterm", "LANG=C.UTF-8"), true, true, false},
        {WORDS("TERM=screen", "LANG=C.UTF-8", "LINES=3", "COLUMNS=9"), true, true, false},
        {WORDS("TERM=xterm-256color", "LANG=C.UTF-8", "NO_COLOR=1"), true, false, false},
        {WORDS("TERM=xterm-256color", "LANG=C"), false, true, true},
        {WORDS("TERM=xterm-256color", "LC_ALL=xx_YY.UTF-8"), false, true, true},
        {WORDS("TERM=vt100"), false, false, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RawTerminal terminal = raw_start(WORDS(TOY), cases[i].environment);
        raw_wait_for(&terminal, "quit");
        raw_send(&terminal, "4");
        raw_wait_for(&terminal, "zoom");
        const char *sent = buffer_string(&terminal.received);
        assert_contains(sent, "same_name");
        assert_int_equal(!is_ascii(sent), cases[i].unicode);
        assert_int_equal(sets_a_colour(sent), cases[i].colour);
        assert_int_equal(strstr(sent, "38;5;") != NULL, cases[i].many_colours);
        assert_int_equal(write(terminal.master, "q", 1), 1);
        assert_int_equal(raw_finish(&terminal), 0);
    }
}

TEST(tables_leave_the_background_alone_so_that_light_and_dark_both_work) {
    RawTerminal terminal = raw_start(WORDS(TOY), XTERM);
    raw_wait_for(&terminal, "quit");
    raw_send(&terminal, "2");
    raw_send(&terminal, "3");
    /* The cursor's band is the one background, and sets its foreground too. */
    for (const char *at = buffer_string(&terminal.received); (at = strstr(at, "48;5;")); at++)
        assert_true(text_starts_with(text_of(at), "48;5;24m"));
    const char *fixed[] = {"\x1b[40m", "\x1b[47m", "\x1b[30m", "\x1b[37m"};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        assert_lacks(buffer_string(&terminal.received), fixed[i]);
    kill(terminal.process, SIGTERM);
    assert_int_equal(raw_finish(&terminal), 128 + SIGTERM);
}

TEST(a_terminal_that_cannot_draw_gets_the_text_report) {
    const char *const *environments[] = {WORDS("TERM=dumb"), WORDS("TERM=lpr"), WORDS("A=b")};
    for (size_t i = 0; i < COUNT_OF(environments); i++) {
        RawTerminal terminal = raw_start(WORDS(EXAMPLE), environments[i]);
        raw_wait_for(&terminal, "193M  same_name");
        assert_lacks(buffer_string(&terminal.received), "\x1b");
        assert_int_equal(raw_finish(&terminal), 0);
    }
}

TEST(a_dropped_link_ends_the_program_even_under_nohup) {
    signal(SIGHUP, SIG_IGN);
    RawTerminal terminal = raw_start(WORDS(EXAMPLE), XTERM);
    signal(SIGHUP, SIG_DFL);
    raw_wait_for(&terminal, "quit");
    close(terminal.master);
    terminal.master = -1;
    assert_int_equal(raw_finish(&terminal), 1);
}

TEST(keys_cost_few_bytes_and_idling_costs_nothing) {
    enum { PRESSES = 45 };
    Buffer folded = {0};
    for (int i = 0; i < 200; i++)
        buffer_printf(&folded, "main;stage_%d;visit_node_%d;lookup_entry_%d %d\n", i % 7, i % 31, i,
                      1 + i * 37 % 101);
    RawTerminal terminal = raw_start(WORDS(scratch_file("many", buffer_text(&folded))), XTERM);
    buffer_free(&folded);
    raw_wait_for(&terminal, "quit");
    raw_send(&terminal, "");
    size_t sent = 0;
    for (int i = 0; i < PRESSES; i++)
        sent += raw_send(&terminal, "\x1bOB");
    assert_in_range(sent / PRESSES, 20, 1500);
    raw_send(&terminal, "");
    long sleeps = raw_sleeps(&terminal);
    for (int i = 0; i < 5; i++)
        assert_int_equal(raw_send(&terminal, ""), 0);
    assert_int_equal(raw_sleeps(&terminal), sleeps);
    assert_int_equal(write(terminal.master, "q", 1), 1);
    assert_int_equal(raw_finish(&terminal), 0);
}

TEST(ctrl_z_and_fg) {
    Tmux *tmux = tmux_start((TmuxOptions){.command = "PS1='ready> ' bash --norc -i"});
    tmux_wait_for(tmux, "ready>");
    tmux_type(tmux, PROFTUI_BINARY " " EXAMPLE "\n");
    tmux_wait_for(tmux, "same_name");
    tmux_press(tmux, "2 C-z");
    assert_lacks(tmux_wait_for(tmux, "Stopped"), "same_name");
    tmux_resize(tmux, 100, 30);
    tmux_type(tmux, "fg\n");
    tmux_wait_for(tmux, "4 Flame");
    tmux_press(tmux, "4");
    tmux_wait_for(tmux, "[4 Flame]");
    tmux_press(tmux, "q");
    tmux_wait_until_gone(tmux, "Flame");
    tmux_type(tmux, "exit\n");
    assert_int_equal(tmux_exit_status(tmux), 0);
    assert_true(tmux_was_restored(tmux));
    tmux_close(tmux);
}

TEST(resizing_keeps_a_prompt_and_a_menu) {
    Tmux *tmux = tmux_start((TmuxOptions){.command = "proftui " TOY});
    tmux_wait_for(tmux, "same_name");
    const char *states[][2] = {{"4 / p u s", "/pus"}, {"Enter g", "Group by"}, {"q ?", "Help"}};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        tmux_press(tmux, states[i][0]);
        tmux_wait_for(tmux, states[i][1]);
        tmux_resize(tmux, 1, 1);
        tmux_wait_until_gone(tmux, states[i][1]);
        tmux_resize(tmux, 90, 30);
        tmux_wait_for(tmux, states[i][1]);
    }
    tmux_press(tmux, "q q");
    assert_int_equal(tmux_exit_status(tmux), 0);
    tmux_close(tmux);
}

TEST(inside_gnu_screen) {
    require_tool("screen");
    Tmux *tmux = tmux_start((TmuxOptions){
        .command =
            "mkdir -m 700 $HOME/s && SCREENDIR=$HOME/s screen -U -c /dev/null " PROFTUI_BINARY
            " " TOY});
    tmux_wait_for(tmux, "same_name");
    tmux_press(tmux, "Down 2");
    tmux_wait_for(tmux, "▾ main");
    tmux_press(tmux, "q");
    assert_int_equal(tmux_exit_status(tmux), 0);
    tmux_close(tmux);
}

TEST(a_stopped_job_can_be_killed) {
    const char *const ways[] = {"kill %1\n", "bg; sleep 0.2; kill %1\n"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Tmux *tmux = tmux_start((TmuxOptions){.command = "PS1='ready> ' bash --norc -b -i"});
        tmux_wait_for(tmux, "ready>");
        tmux_type(tmux, PROFTUI_BINARY " " EXAMPLE "\n");
        tmux_wait_for(tmux, "same_name");
        tmux_press(tmux, "C-z");
        tmux_wait_for(tmux, "Stopped");
        tmux_type(tmux, ways[i]);
        /* At an idle prompt, bash sometimes misses that a job has ended. */
        tmux_type(tmux, "while kill -0 %1; do sleep 0.05; done\n");
        tmux_wait_for(tmux, "Terminated");
        tmux_close(tmux);
    }
}

TEST(a_dropped_link_ends_the_wait_for_a_pipe) {
    const char *pipe = scratch_file("silent", text_of(""));
    assert_int_equal(unlink(pipe), 0);
    assert_int_equal(mkfifo(pipe, 0600), 0);
    signal(SIGHUP, SIG_IGN);
    RawTerminal terminal = raw_start(WORDS(pipe), XTERM);
    signal(SIGHUP, SIG_DFL);
    int writer = open(pipe, O_WRONLY);
    close(terminal.master);
    terminal.master = -1;
    assert_int_equal(raw_finish(&terminal), 1);
    close(writer);
}

TEST(an_ascii_locale_explains_its_question_marks) {
    RawTerminal terminal = raw_start(WORDS(scratch_file("wide", text_of("main;表示 1\n"))),
                                     WORDS("TERM=xterm", "LANG=C"));
    raw_wait_for(&terminal, "try LC_ALL=C.UTF-8");
    kill(terminal.process, SIGTERM);
    assert_int_equal(raw_finish(&terminal), 128 + SIGTERM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_terminal_gets_what_it_can_show),
        cmocka_unit_test(tables_leave_the_background_alone_so_that_light_and_dark_both_work),
        cmocka_unit_test(a_terminal_that_cannot_draw_gets_the_text_report),
        cmocka_unit_test(a_dropped_link_ends_the_program_even_under_nohup),
        cmocka_unit_test(keys_cost_few_bytes_and_idling_costs_nothing),
        cmocka_unit_test(ctrl_z_and_fg),
        cmocka_unit_test(resizing_keeps_a_prompt_and_a_menu),
        cmocka_unit_test(inside_gnu_screen),
        cmocka_unit_test(a_stopped_job_can_be_killed),
        cmocka_unit_test(a_dropped_link_ends_the_wait_for_a_pipe),
        cmocka_unit_test(an_ascii_locale_explains_its_question_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
