/* The harnesses must notice what the other tests trust them to notice. */
#include "model/base/memory.h"
#include "tests/support/tmux.h"
#include "tests/support/tools.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

TEST(a_process_gives_its_streams_and_status) {
    Text input = {"a\0b", 3};
    Process process = process_run_command(WORDS("sh", "-c", "cat; echo oh >&2; exit 3"), &input);
    assert_true(text_equal(buffer_text(&process.out), input));
    assert_string_equal(buffer_string(&process.err), "oh\n");
    assert_int_equal(process.status, 3);
    process_free(&process);
}

TEST(a_process_may_read_much_or_nothing) {
    Buffer big = {0};
    buffer_repeat(&big, "0123456789", 100000);
    Text input = buffer_text(&big);
    Process all = process_run_command(WORDS("cat"), &input);
    assert_true(text_equal(buffer_text(&all.out), input));
    Process none = process_run_command(WORDS("sh", "-c", "kill $$"), &input);
    assert_int_equal(none.status, 128 + SIGTERM);
    process_free(&all);
    process_free(&none);
    buffer_free(&big);
}

TEST(keys_size_and_environment_reach_the_command) {
    Tmux *terminal = tmux_start(
        (TmuxOptions){.command = "echo \"$NAME\"; stty size; basename \"$PWD\"; read -r line; "
                                 "echo \"<$line>\"; stty size; exit 7",
                      .columns = 60,
                      .rows = 15,
                      .environment = WORDS("NAME=it's é")});
    tmux_wait_for(terminal, "it's é\n15 60\nfixtures\n");
    tmux_resize(terminal, 90, 30);
    tmux_type(terminal, "-a b;");
    tmux_press(terminal, "x BSpace ; Enter");
    assert_contains(tmux_wait_for(terminal, "30 90"), "<-a b;;>");
    assert_int_equal(tmux_exit_status(terminal), 7);
    assert_true(tmux_was_restored(terminal));
    tmux_close(terminal);
}

TEST(signals_reach_the_program) {
    for (int by_key = 0; by_key < 2; by_key++) {
        Tmux *terminal = tmux_start((TmuxOptions){.command = "proftui -c 'echo ready; exec cat'",
                                                  .environment = WORDS("PROFTUI_BINARY=sh")});
        tmux_wait_for(terminal, "ready");
        if (by_key)
            tmux_press(terminal, "C-c");
        else
            tmux_signal(terminal, SIGTERM);
        assert_int_equal(tmux_exit_status(terminal), 128 + (by_key ? SIGINT : SIGTERM));
        tmux_close(terminal);
    }
}

TEST(text_can_be_awaited_to_go) {
    Tmux *terminal = tmux_start((TmuxOptions){.command = "tput bold; echo here; read -r _; clear"});
    tmux_wait_for(terminal, "here");
    assert_contains(tmux_styled_screen(terminal), "\x1b[1mhere");
    tmux_press(terminal, "Enter");
    assert_lacks(tmux_wait_until_gone(terminal, "here"), "here");
    tmux_close(terminal);
}

TEST(each_mode_left_behind_is_noticed) {
    const char *commands[] = {"tput smcup", "tput civis", "printf '\\033[?1000h'", "stty -echo"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Tmux *terminal = tmux_start((TmuxOptions){.command = commands[i]});
        assert_int_equal(tmux_exit_status(terminal), 0);
        assert_false(tmux_was_restored(terminal));
        tmux_close(terminal);
    }
}

static void assert_ends_without_tools(const char *ci, const char *way, int status,
                                      const char *said) {
    char program[32];
    snprintf(program, sizeof program, "/proc/%d/exe", getpid());
    Process process = process_run_command(WORDS("env", "PATH=/nowhere", ci, program, way), NULL);
    buffer_add(&process.out, buffer_text(&process.err));
    assert_contains(buffer_string(&process.out), said);
    assert_int_equal(process.status, status);
    process_free(&process);
}

TEST(a_missing_tool_skips_but_fails_in_ci) {
    assert_ends_without_tools("CI=", "test", 0, "SKIPPED");
    assert_ends_without_tools("CI=true", "test", 1, "tmux is not installed");
    assert_ends_without_tools("CI=", "program", EXIT_SKIPPED, "tmux is not installed");
    assert_ends_without_tools("CI=true", "program", 1, "tmux is not installed");
}

static int need_tmux(const char *way) {
    if (strcmp(way, "program") == 0) {
        require_tool_or_exit("tmux");
        return 0;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(text_can_be_awaited_to_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(int count, char **arguments) {
    if (count > 1)
        return need_tmux(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_process_gives_its_streams_and_status),
        cmocka_unit_test(a_process_may_read_much_or_nothing),
        cmocka_unit_test(keys_size_and_environment_reach_the_command),
        cmocka_unit_test(signals_reach_the_program),
        cmocka_unit_test(text_can_be_awaited_to_go),
        cmocka_unit_test(each_mode_left_behind_is_noticed),
        cmocka_unit_test(a_missing_tool_skips_but_fails_in_ci),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
