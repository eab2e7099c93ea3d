/* --try and the t key, with real compilers. */
#include "model/base/memory.h"
#include "tests/support/mill.h"
#include "tests/support/report.h"
#include "tests/support/shell.h"
#include "tests/support/tmux.h"
#include "tests/support/tools.h"

#include <stdio.h>

#define TREE "find . -type f -printf '%p %s %C@\\n' | sort"
#define QUICK                                                                                      \
    "mkdir x y; echo 'int x;' >x/x.h; echo 'int y;' >y/y.h; echo '#include \"x.h\"' >x/a.h;"       \
    "echo '#include \"y.h\"' >y/a.h; printf '#include \"x/a.h\"\\n#include \"y/a.h\"\\n' >a.c;"    \
    "proftui record --no-open -o r -- cc -c a.c 2>/dev/null;"

static void check_trials(const char *compiler) {
    setenv("CXX", compiler, 1);
    const Process *process = shell_run(
        MILL_SOURCES
        "proftui record -- $CXX -MD -flto -fdiagnostics-color=always -c a.cpp b.cpp 2>/dev/null; "
        "before=$(" TREE ");"
        "proftui --try common.h:3 --output=json proftui.1.rec; test \"$before\" = \"$(" TREE ")\"");
    assert_int_equal(process->status, 0);
    assert_contains(buffer_string(&process->err),
                    "This compiles 2 units with and without <regex> at common.h:3");
    assert_contains(buffer_string(&process->err), " b.cpp");
    const char *json = buffer_string(&process->out);
    assert_int_equal(json_row_count(json), 1);
    assert_contains(json, "\"compiles\": true, \"saving\": ");
    assert_contains(json, "\"units\": 2, \"error\": null");
    Process failed =
        process_run(WORDS("--try=common.h:4", "--output=json", shell_path("proftui.1.rec")));
    assert_int_equal(failed.status, 0);
    assert_contains(buffer_string(&failed.out), "\"compiles\": false, \"saving\": null");
    assert_contains(buffer_string(&failed.out), "common.h:5:29: error: ");
    process_free(&failed);
}

TEST(gcc_is_tried_and_nothing_is_written) {
    check_trials("g++");
}

TEST(clang_is_tried_and_nothing_is_written) {
    require_tool("clang++");
    check_trials("clang++");
}

static void assert_refusal(const char *script, int status, const char *cause) {
    const Process *process = shell_run(script);
    assert_contains(buffer_string(&process->err), cause);
    assert_lacks(buffer_string(&process->err), "This compiles");
    assert_string_equal(buffer_string(&process->out), "");
    assert_int_equal(process->status, status);
}

TEST(a_line_is_named_by_any_end_of_its_path_that_is_clear) {
    assert_contains(shell_output(QUICK "proftui --try x/a.h:1 r; proftui --try $PWD/y/a.h:1 r"),
                    "at y/a.h:1: compiles");
    assert_refusal(QUICK "proftui --try a.h:1 r", 2, "could be x/a.h or y/a.h");
    assert_refusal(QUICK "proftui --try a.c:3 r", 2, "a.c:3 is no #include");
    assert_refusal(QUICK "proftui --try z.h:1 r", 2, "no file of its own called 'z.h'");
    assert_refusal(QUICK "proftui --try a.c r", 2, "is not FILE:LINE");
}

TEST(only_the_users_own_recording_is_run) {
#define EDITED(how) QUICK "zstd -dc r | sed '" how "' >s; proftui --try a.c:1 s"
    assert_refusal(EDITED("s/ -quiet / -fplugin=x.so /"), 1, "or it was edited");
    assert_refusal(EDITED("/^unit/s,/[^ ]*cc1,/bin/sh,"), 1, "or it was edited");
    assert_refusal(EDITED("s/^fact host .*/fact host far/"), 1, "on another machine, far");
    assert_refusal(QUICK "XDG_STATE_HOME=$PWD/other proftui --try a.c:1 r", 1,
                   "this user did not record it");
    assert_refusal(QUICK "XDG_STATE_HOME=/dev/null proftui --try a.c:1 r", 1, "without the key");
    assert_refusal(QUICK "cat r | proftui --try a.c:1", 1, "only from its own file");
    assert_refusal(QUICK "PROFTUI_OPTS=--try=a.c:1 proftui r", 2, "give it on the command line");
    assert_refusal("proftui --try a.c:1 $FIXTURES/build", 1, "needs the compilers' commands");
}

#define SLOW "seq -f 'int f%g(int);' 30000 >slow.h;"

TEST(a_new_warning_is_told) {
    const char *text = shell_output(
        SLOW "printf '#include \"slow.h\"\\nint g(void) { int idle; return f1(1); }\\n' >a.c;"
             "proftui record --no-open -o r -- cc -std=gnu89 -Wall -c a.c;"
             "proftui --try a.c:1 --output=json r");
    assert_contains(text, "compiles with a new warning");
    assert_contains(text, "\"warning\": \"a.c:2:32: warning: implicit declaration");
}

TEST(units_that_could_not_be_tried_are_counted) {
    require_tool("ccache");
    assert_contains(
        shell_output(QUICK "echo 'int b;' >b.c; export CCACHE_DIR=$PWD/cache; ccache cc -c b.c;"
                           "proftui record --no-open -o r -- sh -c 'cc -c a.c; ccache cc -c b.c';"
                           "proftui --try a.c:1 --output=markdown r"),
        "The includes of 1 other unit are not known");
}

TEST(a_response_file_is_run_as_it_was_recorded) {
    assert_contains(
        shell_output(SLOW "mkdir d; mv slow.h d; echo '#include <slow.h>' >a.c; echo -Id >args;"
                          "proftui record --no-open -o r -- cc @args -c a.c; rm args;"
                          "proftui --try a.c:1 r"),
        "a.c:1: compiles, ");
}

TEST(sources_must_be_as_they_were) {
    assert_refusal(QUICK "echo >>y/y.h; proftui --try a.c:1 r", 1, "y/y.h has changed");
    assert_refusal(QUICK "rm y/y.h; proftui --try a.c:1 r", 1, "y/y.h has gone");
    assert_contains(shell_output(QUICK "touch y/y.h; proftui --try a.c:1 r"), "compiles");
}

/* A plugin stands in for anything that a compiler might do besides its work. */
TEST(a_compiler_can_start_no_program_and_change_no_file) {
    assert_string_equal(
        shell_output(
            QUICK
            "cat >p.c <<'E'\n#include <stdio.h>\n#include <stdlib.h>\n#include <sys/stat.h>\n"
            "int plugin_is_GPL_compatible;\nint plugin_init(void) { system(\"touch made-1\"); "
            "fopen(\"made-2\", \"w\"); mkdir(\"made-3\", 0700); rename(\"kept\", \"made-4\"); "
            "return 0; }\nE\n"
            "cc -shared -fPIC p.c -o p.so; touch kept; proftui record --no-open -o r -- cc "
            "-fplugin=./p.so "
            "-c a.c;"
            "ls -d made* | wc -l; rm -r made*; touch kept; proftui --try a.c:1 r | grep -c ': "
            "compiles'; ls -d kept made*;:"),
        "4\n1\nkept\n");
}

static Tmux *open_includes(const char *recording_script) {
    Buffer command = {0};
    buffer_printf(&command, "cd; %s proftui --group=include --sort=name r", recording_script);
    Tmux *terminal = tmux_start((TmuxOptions){.command = command.bytes});
    buffer_free(&command);
    tmux_wait_for(terminal, "[Includes]");
    tmux_press(terminal, "t");
    assert_contains(tmux_wait_for(terminal, "Enter runs these commands"), "cc1");
    tmux_press(terminal, "Enter");
    return terminal;
}

TEST(the_key_shows_the_commands_and_then_the_result) {
    Tmux *terminal = open_includes(QUICK);
    tmux_wait_for(terminal, "at a.c:1: compiles");
    tmux_close(terminal);
}

/* The compiler waits for ever on a pipe that was not there when it was recorded. */
TEST(a_trial_can_be_cancelled) {
    Tmux *terminal = open_includes(
        QUICK "echo '#include <z.h>' >>a.c; touch y/z.h;"
              "proftui record --no-open -o r -- cc -Ix -Iy -c a.c 2>/dev/null; mkfifo x/z.h;");
    tmux_wait_for(terminal, "Esc interrupts");
    tmux_press(terminal, "Escape");
    tmux_wait_for(terminal, "The trial was cancelled.");
    tmux_press(terminal, "q");
    assert_int_equal(tmux_exit_status(terminal), 0);
    tmux_close(terminal);
}

int main(void) {
#ifndef __x86_64__
    return EXIT_SKIPPED;
#endif
    require_tool_or_exit("g++");
    require_tool_or_exit("zstd");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gcc_is_tried_and_nothing_is_written),
        cmocka_unit_test(clang_is_tried_and_nothing_is_written),
        cmocka_unit_test(a_line_is_named_by_any_end_of_its_path_that_is_clear),
        cmocka_unit_test(only_the_users_own_recording_is_run),
        cmocka_unit_test(a_new_warning_is_told),
        cmocka_unit_test(units_that_could_not_be_tried_are_counted),
        cmocka_unit_test(a_response_file_is_run_as_it_was_recorded),
        cmocka_unit_test(sources_must_be_as_they_were),
        cmocka_unit_test(a_compiler_can_start_no_program_and_change_no_file),
        cmocka_unit_test(the_key_shows_the_commands_and_then_the_result),
        cmocka_unit_test(a_trial_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
