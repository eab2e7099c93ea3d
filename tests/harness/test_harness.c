/* The harnesses must notice what the other tests trust them to notice. */
#include "model/base/memory.h"
#include "tests/support/terminal.h"

#include <signal.h>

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
    Terminal *terminal = terminal_start(
        (TerminalOptions){.command = "echo \"$NAME\"; stty size; basename \"$PWD\"; read -r line; "
                                     "echo \"<$line>\"; stty size; exit 7",
                          .columns = 60,
                          .rows = 15,
                          .environment = WORDS("NAME=it's é")});
    terminal_wait_for(terminal, "it's é\n15 60\nfixtures\n");
    terminal_resize(terminal, 90, 30);
    terminal_type(terminal, "-a b;");
    terminal_press(terminal, "x BSpace ; Enter");
    assert_contains(terminal_wait_for(terminal, "30 90"), "<-a b;;>");
    assert_int_equal(terminal_exit_status(terminal), 7);
    assert_true(terminal_was_restored(terminal));
    terminal_close(terminal);
}

TEST(signals_reach_the_program) {
    for (int by_key = 0; by_key < 2; by_key++) {
        Terminal *terminal =
            terminal_start((TerminalOptions){.command = "proftui -c 'echo ready; exec cat'",
                                             .environment = WORDS("PROFTUI_BINARY=sh")});
        terminal_wait_for(terminal, "ready");
        if (by_key)
            terminal_press(terminal, "C-c");
        else
            terminal_signal(terminal, SIGTERM);
        assert_int_equal(terminal_exit_status(terminal), 128 + (by_key ? SIGINT : SIGTERM));
        terminal_close(terminal);
    }
}

TEST(text_can_be_awaited_to_go) {
    Terminal *terminal =
        terminal_start((TerminalOptions){.command = "tput bold; echo here; read -r _; clear"});
    terminal_wait_for(terminal, "here");
    assert_contains(terminal_styled_screen(terminal), "\x1b[1mhere");
    terminal_press(terminal, "Enter");
    assert_lacks(terminal_wait_until_gone(terminal, "here"), "here");
    terminal_close(terminal);
}

TEST(each_mode_left_behind_is_noticed) {
    const char *commands[] = {"tput smcup", "tput civis", "printf '\\033[?1000h'", "stty -echo"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Terminal *terminal = terminal_start((TerminalOptions){.command = commands[i]});
        assert_int_equal(terminal_exit_status(terminal), 0);
        assert_false(terminal_was_restored(terminal));
        terminal_close(terminal);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_process_gives_its_streams_and_status),
        cmocka_unit_test(a_process_may_read_much_or_nothing),
        cmocka_unit_test(keys_size_and_environment_reach_the_command),
        cmocka_unit_test(signals_reach_the_program),
        cmocka_unit_test(text_can_be_awaited_to_go),
        cmocka_unit_test(each_mode_left_behind_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
