/* The completion scripts, in real shells. */
#include "tests/support/tmux.h"
#include "tests/support/tools.h"

#define SCRIPTS "'" SOURCE_DIR "/scripts/completion'"

static void assert_completes(const char *shell, const char *setup) {
    static const struct {
        const char *typed, *completed;
    } CASES[] = {
        {"proftui --list-f\t", "proftui --list-formats"},
        {"proftui --view=timel\t", "proftui --view=timeline"},
        {"proftui --group optim\t", "proftui --group optimised"}, /* on a wrapped line of --help */
        {"proftui --format callg\t", "proftui --format callgrind"},
        {"proftui -s na\t", "proftui -s name"},
        {"proftui --symfs speeds\t", "proftui --symfs speedscope/"},
        {"proftui --stdio ../CMakeL\t", "proftui --stdio ../CMakeLists.txt"},
    };
    Tmux *tmux = tmux_start((TmuxOptions){.command = shell});
    tmux_type(tmux, setup);
    tmux_type(tmux, "; echo ready $((6 * 7))\n");
    tmux_wait_for(tmux, "ready 42");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        tmux_type(tmux, CASES[i].typed);
        tmux_wait_for(tmux, CASES[i].completed);
        tmux_press(tmux, "C-u");
    }
    tmux_type(tmux, "exit 0\n");
    assert_int_equal(tmux_exit_status(tmux), 0);
    tmux_close(tmux);
}

TEST(bash_completes_options_choices_and_files) {
    assert_completes("PS1='> ' bash --norc", "source " SCRIPTS "/proftui.bash");
}

TEST(zsh_completes_options_choices_and_files) {
    require_tool("zsh");
    assert_completes("PS1='> ' zsh -f",
                     "fpath=(" SCRIPTS " $fpath); autoload compinit; compinit -u -D");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bash_completes_options_choices_and_files),
        cmocka_unit_test(zsh_completes_options_choices_and_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
