/* The program on a real terminal. */
#include "tests/support/profiles.h"
#include "tests/support/screen.h"
#include "tests/support/tmux.h"
#include "tests/support/tools.h"

#include <signal.h>

static void assert_ends_cleanly(Tmux *tmux, int status) {
    assert_int_equal(tmux_exit_status(tmux), status);
    assert_true(tmux_was_restored(tmux));
    tmux_close(tmux);
}

TEST(browses_a_pipe_and_resizes) {
    Tmux *tmux = tmux_start((TmuxOptions){.command = "cat " EXAMPLE " | proftui"});
    tmux_wait_for(tmux, "same_name");
    tmux_press(tmux, "Down 2");
    tmux_wait_for(tmux, "[2 Tree]");
    tmux_resize(tmux, 160, 50);
    tmux_wait_for(tmux, "time");
    tmux_type(tmux, "\x1b[M #\"\x1b[M##\"");
    tmux_wait_for(tmux, "[1 Flat]");
    tmux_press(tmux, "q");
    assert_ends_cleanly(tmux, 0);
}

TEST(signals_restore_the_terminal) {
    const int signals[] = {SIGTERM, SIGINT, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        Tmux *tmux = tmux_start((TmuxOptions){.command = "proftui " EXAMPLE});
        tmux_wait_for(tmux, "same_name");
        tmux_signal(tmux, signals[i]);
        assert_ends_cleanly(tmux, 128 + signals[i]);
    }
}

TEST(q_and_esc_cancel_loading) {
    const char *keys[] = {"q", "Escape"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Tmux *tmux = tmux_start(
            (TmuxOptions){.command = "while echo waiting; do sleep 0.1; done | proftui"});
        tmux_wait_for(tmux, "q cancels");
        tmux_press(tmux, keys[i]);
        assert_ends_cleanly(tmux, 0);
    }
}

/* Without its last line, where messages go. Free it. */
static char *copy_view(const char *screen) {
    return strndup(screen,
                   text_find_last_byte(text_before(text_of(screen), strlen(screen) - 1), '\n'));
}

/* Presses the key in the middle of a query that ignores knead. Returns the view before it. */
static char *interrupt_query(Tmux *tmux, const char *key) {
    tmux_wait_for(tmux, "knead");
    tmux_press(tmux, "Down Down Down");
    /* The Callees pane is filled in last. */
    tmux_wait_for(tmux, "knead · self");
    char *view = copy_view(tmux_wait_for(tmux, "%    Bowl<int>::stir"));
    tmux_write_file(tmux, "hold", "");
    tmux_press(tmux, "x");
    tmux_wait_for_removal(tmux, "hold");
    tmux_press(tmux, key);
    return view;
}

/* Every query matches the pattern, and Esc would drop that step if it reached the view. */
#define WITH_SLOW_QUERIES PRELOAD("hold_query") " proftui --hide exp bakery/script.txt"

TEST(esc_and_q_cancel_a_slow_query_and_leave_the_view) {
    const char *keys[] = {"Escape", "q"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Tmux *tmux = tmux_start((TmuxOptions){.command = WITH_SLOW_QUERIES});
        char *before = interrupt_query(tmux, keys[i]);
        char *after = copy_view(tmux_wait_for(tmux, "nterrupted"));
        assert_string_equal(after, before);
        free(before);
        free(after);
        tmux_press(tmux, "2");
        assert_contains(tmux_wait_for(tmux, "[2 Tree]"), "knead");
        tmux_press(tmux, "q");
        assert_ends_cleanly(tmux, 0);
    }
}

TEST(other_keys_wait_for_a_slow_query) {
    Tmux *tmux = tmux_start((TmuxOptions){.command = WITH_SLOW_QUERIES});
    free(interrupt_query(tmux, "2"));
    assert_lacks(tmux_wait_for(tmux, "[2 Tree]"), "Bowl<int>");
    tmux_press(tmux, "q");
    assert_ends_cleanly(tmux, 0);
}

TEST(a_late_failure_is_printed_after_the_screen_is_restored) {
    Tmux *tmux = tmux_start((TmuxOptions){
        .command = "(echo text; until test -e $HOME/go; do sleep 0.05; done) | proftui"});
    tmux_wait_for(tmux, "q cancels");
    char path[4096];
    snprintf(path, sizeof path, "%s/go", tmux_home(tmux));
    fclose(fopen(path, "w"));
    tmux_wait_for(tmux, "no known profile format");
    assert_ends_cleanly(tmux, 1);
}

TEST(printing_never_overwrites) {
    Tmux *tmux = tmux_start((TmuxOptions){
        .command = "cp " EXAMPLE " $HOME && cd && echo mine >proftui.1.txt && proftui && "
                   "cat proftui.1.txt && grep -c same_name proftui.2.txt"});
    tmux_wait_for(tmux, "same_name");
    tmux_press(tmux, "P");
    tmux_wait_for(tmux, "Wrote proftui.2.txt");
    tmux_press(tmux, "q");
    tmux_wait_for(tmux, "mine\n1");
    assert_ends_cleanly(tmux, 0);
}

TEST(the_editor_gets_a_hostile_file_name_as_one_operand) {
    require_tool("tmux");
    const char *source = scratch_file("-x $(touch y).c", text_of("one\ntwo\n"));
    const char *profile =
        scratch_file("p.folded", text_of("main;f (-x $(touch y).c:2) 5\nmain;g 1\n"));
    const char *editor = scratch_file("editor", text_of("printf '<%s>\\n' \"$@\"; read -r _\n"));
    Buffer text = {0};
    buffer_printf(&text, "export VISUAL='sh %s --wait'; proftui %s", editor, profile);
    Tmux *tmux = tmux_start((TmuxOptions){.command = buffer_string(&text)});
    tmux_wait_for(tmux, "[1 Flat]");
    tmux_press(tmux, "v");
    buffer_clear(&text);
    buffer_printf(&text, "<--wait>\n<+2>\n<%s>", source);
    tmux_wait_for(tmux, buffer_string(&text));
    buffer_free(&text);
    tmux_press(tmux, "Enter");
    tmux_wait_for(tmux, "[1 Flat]");
    tmux_press(tmux, "q");
    assert_ends_cleanly(tmux, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(browses_a_pipe_and_resizes),
        cmocka_unit_test(signals_restore_the_terminal),
        cmocka_unit_test(q_and_esc_cancel_loading),
        cmocka_unit_test(esc_and_q_cancel_a_slow_query_and_leave_the_view),
        cmocka_unit_test(other_keys_wait_for_a_slow_query),
        cmocka_unit_test(a_late_failure_is_printed_after_the_screen_is_restored),
        cmocka_unit_test(printing_never_overwrites),
        cmocka_unit_test(the_editor_gets_a_hostile_file_name_as_one_operand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
