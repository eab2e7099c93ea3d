/* What proftui record sees of real processes, and the file that it leaves. */
#include "model/base/memory.h"
#include "tests/support/report.h"
#include "tests/support/shell.h"
#include "tests/support/tools.h"

#include <stdio.h>

#define RECORDING shell_path("proftui.1.rec")
#define TIMELINE json_report(WORDS("--view=timeline", RECORDING))

#define BAKERY                                                                                     \
    "mkdir src; echo 'int heat(void) { return 1; }' >src/oven.c;"                                  \
    "echo 'int main(void) { return 0; }' >src/main.c;"                                             \
    "printf 'bakery: src/main.o src/oven.o\\n\\techo $^ -o $@ >args; cc @args; rm args\\n' "       \
    ">Makefile;"

TEST(a_build_is_named_by_its_steps) {
    require_tool("make");
    const Process *process = shell_run(BAKERY "proftui record -- make -s -j2");
    assert_int_equal(process->status, 0);
    assert_string_equal(buffer_string(&process->out), "");
    assert_contains(buffer_string(&process->err), " CPU | ");
    assert_contains(buffer_string(&process->err), "to explore it, run: proftui proftui.1.rec\n");
    const char *json = json_report(WORDS("--group=unit", RECORDING));
    assert_int_equal(json_row_count(json), 3);
    assert_true(json_field(json, "src/oven.c", "self") > 0);
    assert_contains(json, "\"warnings\": []");
    /* Only the response file, which is gone, names the output. */
    assert_near(json_field(json_report(WORDS(RECORDING)), "link bakery", "calls"), 1, 0);
}

TEST(the_processes_are_those_that_strace_sees) {
    require_tool("make");
    require_tool("strace");
    const char *counts = shell_output(
        BAKERY "strace -f -e trace=none -o seen make -s; rm bakery src/*.o; grep -c exited seen;"
               "proftui record -- make -s; proftui --group=process --output=csv proftui.1.rec |"
               "grep -c seconds");
    int traced = 0, recorded = 0;
    assert_int_equal(sscanf(counts, "%d %d", &traced, &recorded), 2);
    assert_true(traced > 10);
    assert_int_equal(recorded, traced);
}

TEST(each_process_has_its_own_facts) {
    shell_output("mkdir 'a b'; proftui record -- sh -c 'cd a*; false \"\" \"x%20\ty\"; "
                 "env false \"\" \"x%20\té\"; sh -c \"kill -9 \\$\\$\"; true'");
    const char *json = TIMELINE;
    assert_contains(json, "\"command\": [\"false\", \"\", \"x%20\\u0009é\"]");
    assert_contains(json, "/a b\", \"exit\": 1,");
    assert_near(json_field(json, "sh: kill", "exit"), 137, 0);
    assert_near(json_field(json, "sh: cd ...", "exit"), 0, 0);
    assert_true(json_field(json, "false", "start") > 0);
    assert_true(json_field(json, "false", "waiting") >= 0);
}

/* It spins on two threads, one of which starts a small program while the process is large. */
static const char THREADS[] =
    "cat >big.c <<'E'\n"
    "#include <pthread.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
    "#include <unistd.h>\n"
    "static void *work(void *starts) {\n"
    "    for (struct timespec t = {0}; t.tv_nsec < 1e8;)\n"
    "        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);\n"
    "    return starts && system(\"exec uname >/dev/null\") ? starts : 0;\n"
    "}\n"
    "static void *replace(void *unused) { execlp(\"true\", \"true\", unused); return 0; }\n"
    "int main(int count, char **words) {\n"
    "    pthread_t thread;\n"
    "    memset(malloc(64 << 20), 1, 64 << 20);\n"
    "    pthread_create(&thread, 0, count > 1 ? replace : work, count > 1 ? 0 : words);\n"
    "    work(0);\n"
    "    return pthread_join(thread, 0);\n"
    "}\nE\n"
    "cc -fno-builtin -pthread -o big big.c &&"
    "proftui record -- sh -c './big; ./big; ./big replace; exit'";

TEST(threads_count_for_their_process_and_memory_is_never_summed) {
    shell_output(THREADS);
    const char *json = TIMELINE;
    assert_true(json_field(json, "big", "cpu") >= 0.2);
    assert_in_range(json_field(json, "big", "peak_memory"), 64 << 20, 90 << 20);
    assert_in_range(json_field(json, "uname", "peak_memory"), 1, 20 << 20);
    assert_in_range(json_field(json, "sh: big ...", "largest_memory"), 64 << 20, 90 << 20);
    assert_near(json_field(json, "true", "exit"), 0, 0);
    json = json_report(WORDS("--group=program", RECORDING));
    assert_near(json_field(json, "big", "calls"), 2, 0);
    assert_near(json_field(json, "uname", "calls"), 2, 0);
    assert_in_range(json_field(json, "big", "peak_memory"), 64 << 20, 90 << 20);
}

TEST(a_failed_step_is_named_with_its_command) {
    require_tool("make");
    const Process *process =
        shell_run(BAKERY "echo burnt >src/oven.c; proftui record -- make -s CC=cc CFLAGS=-w");
    assert_int_equal(process->status, 2);
    assert_contains(buffer_string(&process->err),
                    "warning: The build failed at src/oven.c (exit 1)");
    assert_contains(buffer_string(&process->err), " && cc -w -c -o src/oven.o src/oven.c\n");
}

TEST(ccache_tells_its_hits_from_its_misses) {
    require_tool("ccache");
    shell_output(BAKERY "export CCACHE_DIR=$PWD/cache; ccache cc -c src/oven.c; mkdir bin;"
                        "ln -s $(command -v ccache) bin/cc; PATH=$PWD/bin:$PATH;"
                        "proftui record -- sh -c 'cc -c src/oven.c; ccache cc -c src/main.c; cc -c "
                        "src/main.c; exit'");
    Process process = process_run(WORDS("--group=unit", RECORDING));
    assert_contains(buffer_string(&process.out), "src/oven.c (ccache hit)\n");
    assert_contains(buffer_string(&process.out), "src/main.c (some ccache hits)\n");
    assert_contains(buffer_string(&process.out), "ccache had 2 of the 3 compiles");
    process_free(&process);
}

TEST(the_file_is_private_and_holds_no_environment) {
    assert_string_equal(shell_output("umask 0; SECRET=hunter2 proftui record -- true;"
                                     "stat -c %a proftui.1.rec; zstd -dc proftui.1.rec >plain;"
                                     "grep -c hunter2 plain; head -1 plain"),
                        "600\n0\nproftui-recording 2\n");
}

TEST(only_a_recording_that_is_named_is_replaced) {
    assert_string_equal(shell_output("echo mine >proftui.1.rec; proftui record true;"
                                     "proftui record -- true; ls; cat proftui.1.rec"),
                        "proftui.1.rec\nproftui.2.rec\nproftui.3.rec\nmine\n");
    const Process *process = shell_run("echo mine >notes; proftui record -o notes -- touch ran;"
                                       "echo $?; ls; cat notes");
    assert_string_equal(buffer_string(&process->out), "1\nnotes\nmine\n");
    assert_contains(buffer_string(&process->err), "notes is no recording");
    assert_string_equal(
        shell_output(": >a; proftui record -o a -- true; proftui record -o a -- pwd "
                     ">/dev/null; proftui record -o a -- ./missing; stat -c %a a;"
                     "proftui --output=folded a | grep -o '^pwd'"),
        "600\npwd\n");
    process = shell_run("proftui record -o no/such -- touch ran; echo $?; ls");
    assert_string_equal(buffer_string(&process->out), "1\n");
    assert_contains(buffer_string(&process->err), "cannot write no/such: No such file");
}

TEST(a_build_that_cleans_its_directory_keeps_the_recording) {
    shell_output("proftui record -o proftui.1.rec -- rm proftui.1.rec");
    assert_near(json_field(TIMELINE, "rm", "exit"), 0, 0);
    assert_string_equal(
        shell_output("export TMPDIR=$PWD; mkdir out; proftui record -o out/a -- rm -r out;"
                     "mkdir out; cd out; proftui record -- rmdir ../out; cd \"$TMPDIR\";"
                     "proftui --output=folded proftui-*.rec | grep -o '^rm[a-z]*' | sort"),
        "rm\nrmdir\n");
}

TEST(a_profile_called_record_still_opens) {
    assert_contains(shell_output("echo 'main;bake 7' >record; proftui record --output=folded"),
                    "main;bake 7\n");
    assert_string_equal(shell_output("echo 'main 7' >record; proftui record -- echo ran"), "ran\n");
    assert_fails(WORDS("record"), 2, "record needs a command");
    assert_fails(WORDS("record", "--"), 2, "record needs a command");
    assert_fails(WORDS("-o", "x", "build"), 2, "-o goes with 'proftui record'");
}

TEST(a_report_or_a_gate_can_follow_the_build) {
    const char *json = shell_output("proftui record --output=json --group=program -- true");
    assert_near(json_field(json, "true", "calls"), 1, 0);
    assert_string_equal(
        shell_output("proftui record -o a -- true; loop='i=0; while [ $((i+=1)) -lt 50000 ]; do :; "
                     "done'; for end in 0 9; do proftui record --base=a --fail-above=50 -- sh -c "
                     "\"$loop; exit $end\" >/dev/null; echo $?; done"),
        "3\n9\n");
}

TEST(what_a_shell_ran_before_its_last_command_is_no_part_of_that) {
    const char *count = shell_output(
        BAKERY "proftui record -- sh -c 'sleep 0.02; cc -c src/oven.c; exec cc -c src/main.c';"
               "proftui --group=process --output=csv proftui.1.rec | grep -c seconds");
    const char *json = TIMELINE;
    assert_true(json_field(json, "src/main.c", "start") >=
                json_field(json, "src/oven.c", "start") + json_field(json, "src/oven.c", "wall"));
    assert_near(json_field(json, "src/main.c", "pid"), json_field(json, "sh: sleep ...", "pid"), 0);
    assert_true(json_field(json, "sh: sleep ...", "cpu") > 0);
    char heading[64];
    snprintf(heading, sizeof heading, "| %ld processes\n", strtol(count, NULL, 10));
    Process process = process_run(WORDS(RECORDING));
    assert_contains(buffer_string(&process.out), heading);
    process_free(&process);
}

TEST(only_failures_that_mattered_are_blamed) {
    require_tool("make");
#define BROKEN BAKERY "echo burnt | tee src/main.c >src/oven.c;"
    const char *const cases[][2] = {
        {BROKEN "echo 'cc -c src/oven.c; for i in 1 2 3 4 5; do ls; done; exit 9' >configure;"
                "proftui record -- sh configure",
         "The build failed at configure (exit 9). "},
        {BROKEN "proftui record -- make -k",
         "The build failed at src/main.c (exit 1) and 1 more. "},
        {BROKEN "proftui record -- sh -c 'make | cat'", "went on after a failure at src/main.c"},
        {BAKERY "proftui record -- sh -c 'cc src/oven.c -o x; exit'", "&& cc src/oven.c -o x\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(buffer_string(&shell_run(cases[i][0])->err), cases[i][1]);
}

TEST(a_file_has_one_recorder_at_a_time) {
    const Process *process =
        shell_run("proftui record -o a -- env -i $(command -v proftui) record -o a -- echo ran");
    assert_string_equal(buffer_string(&process->out), "");
    assert_contains(buffer_string(&process->err), "another proftui is recording to a");
}

int main(void) {
    require_tool_or_exit("cc");
    require_tool_or_exit("zstd");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_build_is_named_by_its_steps),
        cmocka_unit_test(the_processes_are_those_that_strace_sees),
        cmocka_unit_test(each_process_has_its_own_facts),
        cmocka_unit_test(threads_count_for_their_process_and_memory_is_never_summed),
        cmocka_unit_test(a_failed_step_is_named_with_its_command),
        cmocka_unit_test(ccache_tells_its_hits_from_its_misses),
        cmocka_unit_test(the_file_is_private_and_holds_no_environment),
        cmocka_unit_test(only_a_recording_that_is_named_is_replaced),
        cmocka_unit_test(a_build_that_cleans_its_directory_keeps_the_recording),
        cmocka_unit_test(a_profile_called_record_still_opens),
        cmocka_unit_test(a_report_or_a_gate_can_follow_the_build),
        cmocka_unit_test(what_a_shell_ran_before_its_last_command_is_no_part_of_that),
        cmocka_unit_test(only_failures_that_mattered_are_blamed),
        cmocka_unit_test(a_file_has_one_recorder_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
