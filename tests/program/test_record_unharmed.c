/* A recorded command runs as it would have, whatever it does and whatever befalls proftui. */
#include "tests/support/report.h"
#include "tests/support/shell.h"
#include "tests/support/tmux.h"
#include "tests/support/tools.h"

#include <signal.h>
#include <unistd.h>

#define RECORDING shell_path("proftui.1.rec")
#define AWAIT(file) "until [ -e " file " ]; do sleep 0.02; done;"

TEST(it_has_the_same_surroundings) {
    const char *out = shell_output(
        "look='env | grep -v ^_=; ls -A; cat; pwd; umask; ulimit -a; ls /proc/$$/fd; "
        "grep -E \"^(SigBlk|SigIgn|NoNewPrivs|Seccomp|NSpgid|NSsid)\" /proc/self/status';"
        "touch traced; trap '' HUP USR1; exec 7</dev/null;"
        "echo typed | sh -c \"$look\" >plain; echo typed | proftui record -- sh -c \"$look\" "
        ">traced;"
        "diff plain traced && grep typed traced");
    assert_string_equal(out, "typed\n");
}

TEST(its_status_is_passed_on) {
    assert_int_equal(shell_run("proftui record -- sh -c 'exit 42'")->status, 42);
    assert_int_equal(shell_run("proftui record -- sh -c 'kill -USR2 $$'")->status, 128 + SIGUSR2);
    assert_int_equal(shell_run("proftui record -- sh -c 'exit 3' <&- >&- 2>&-")->status, 3);
    assert_contains(json_report(WORDS(RECORDING)), "failed at sh: exit (exit 3)");
    const Process *process = shell_run("proftui record -- ./missing; echo $?; ls");
    assert_string_equal(buffer_string(&process->out), "127\n");
    assert_string_equal(buffer_string(&process->err),
                        "proftui: cannot run './missing': No such file or directory\n");
}

TEST(it_can_stop_and_continue_its_own_jobs) {
    assert_string_equal(
        shell_output("proftui record -- sh -c '(" AWAIT(
            "go") "echo second) & job=$!;"
                  "kill -STOP $job; until grep -q \"^State:.[tT]\" /proc/$job/status; do :; done;"
                  "touch go; sleep 0.2; echo first; kill -CONT $job; wait'"),
        "first\nsecond\n");
}

#define WAITING_BUILD "sh -c 'touch begun; " AWAIT("go") "ls >/dev/null; touch done'"

TEST(it_goes_on_when_proftui_is_killed) {
    shell_output("proftui record -- " WAITING_BUILD
                 " & " AWAIT("begun") "kill -9 $!; wait;"
                                      "until zstd -dc proftui.1.rec | grep -q ^left; do "
                                      "sleep 0.02; done; touch go;" AWAIT("done"));
    const char *json = json_report(WORDS(RECORDING));
    assert_contains(json, "The file is cut off");
    assert_near(json_field(json, "touch", "calls"), 1, 0);
}

TEST(it_goes_on_when_the_tracer_is_killed) {
    const Process *process =
        shell_run("proftui record -- sh -c 'sleep 0.3; tracer=$(sed -n \"s/^TracerPid:.//p\" "
                  "/proc/$$/status); kill -9 $tracer; ls /dev/null; exit 5'");
    assert_int_equal(process->status, 5);
    assert_string_equal(buffer_string(&process->out), "/dev/null\n");
    assert_contains(buffer_string(&process->err), "warning: The file is cut off");
    assert_contains(buffer_string(&process->err), "(unfinished)");
}

TEST(it_goes_on_when_the_disk_is_full) {
    const Process *process =
        shell_run("proftui record -o /dev/full -- sh -c 'sleep 0.2; ls /dev/null; exit 5'");
    assert_int_equal(process->status, 5);
    assert_string_equal(buffer_string(&process->out), "/dev/null\n");
    assert_contains(buffer_string(&process->err), "/dev/full: No space left on device");
    assert_contains(shell_output("(ulimit -f 2; proftui record -- sh -c 'sleep 0.3; for i in $(seq "
                                 "200); do ls -d /; done' 2>&1; echo status $?) | tail -2"),
                    "File too large; the build went on unrecorded\nstatus 0\n");
    assert_contains(json_report(WORDS(RECORDING)), "The file is cut off");
}

TEST(sanitizers_still_pass) {
    const char *out =
        shell_output("echo 'int main(void) { return 0; }' >a.c; cc -o plain a.c;"
                     "cc -fsanitize=address -o shared a.c; cc -fsanitize=leak -o leak a.c;"
                     "cc -fsanitize=address -static-libasan -s -o linked a.c;"
                     "proftui record -- sh -ec './shared; ./linked; ./leak; ./plain; "
                     "LD_PRELOAD=$(cc -print-file-name=libasan.so) ./plain; echo passed'");
    assert_string_equal(out, "passed\n");
    const char *json = json_report(WORDS("--view=timeline", RECORDING));
    assert_contains(json, "shared, linked, leak and 1 more ran untraced");
    assert_near(json_field(json, "shared", "exit"), 0, 0);
    assert_true(json_field(json, "shared", "start") + json_field(json, "shared", "wall") <=
                json_field(json, "linked", "start"));
}

TEST(debuggers_still_work) {
    require_tool("strace");
    assert_contains(
        shell_output("proftui record -- sh -c 'strace -e trace=chdir sh -c cd; exit' 2>&1"),
        "chdir(");
    assert_contains(json_report(WORDS(RECORDING)), "strace ran untraced");
    /* Where Yama lets only a parent attach, that is the refusal, with or without proftui. */
    assert_string_equal(
        shell_output(
            "attach='sleep 0.5 & strace -qq -e trace=none -p $!; echo $?';"
            "[ $(sh -c \"$attach\") = $(proftui record -- sh -c \"$attach\") ] && echo same"),
        "same\n");
}

TEST(what_ran_untraced_is_in_the_total) {
    require_tool("strace");
    shell_output(
        "proftui record -- strace -qq -e trace=none sh -c 'i=0; while [ $((i+=1)) -lt 200000 "
        "]; do :; done'");
    assert_true(json_field(json_report(WORDS(RECORDING)), "(not traced)", "self_pct") > 50);
}

TEST(what_is_left_running_runs_on_and_is_named) {
    const Process *process = shell_run("echo '" AWAIT(
        "go") "touch done' >daemon;"
              "proftui record -- sh -c 'setsid sh daemon &'; touch go;" AWAIT("done"));
    assert_int_equal(process->status, 0);
    assert_contains(buffer_string(&process->err), "warning: daemon");
    assert_contains(buffer_string(&process->err), "outlived the command");
}

TEST(lost_privilege_is_told_at_once) {
    require_tool("su");
    const Process *process =
        shell_run("cp \"$0\" .; chmod 777 . && chmod 711 ..; [ $(id -u) != 0 ] ||"
                  "as='setpriv --reuid=65534 --regid=65534 --clear-groups';"
                  "$as ./proftui record -- sh -c 'su --version >/dev/null; echo after >&2'");
    assert_contains(buffer_string(&process->err),
                    "su runs without its privilege, as any setuid program does when it is traced; "
                    "run this step outside proftui record\nafter\n");
    assert_contains(json_report(WORDS(RECORDING)), "su ran without its privilege");
}

TEST(nothing_runs_where_ptrace_is_forbidden) {
    const Process *process = shell_run(
        "cat >jail.c <<'E'\n"
        "#include <linux/filter.h>\n#include <linux/seccomp.h>\n#include <sys/prctl.h>\n"
        "#include <sys/syscall.h>\n#include <unistd.h>\n"
        "int main(int count, char **words) {\n"
        "    struct sock_filter rules[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),\n"
        "        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_ptrace, 0, 1),\n"
        "        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | 1),\n"
        "        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};\n"
        "    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);\n"
        "    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, rules});\n"
        "    return execvp(words[1], words + 1);\n"
        "}\nE\n"
        "cc -o jail jail.c; ASAN_OPTIONS=detect_leaks=0 ./jail proftui record -- touch ran; echo "
        "$?; ls");
    assert_string_equal(buffer_string(&process->out), "1\njail\njail.c\n");
    assert_contains(buffer_string(&process->err), "so it was not run; a seccomp filter");
    assert_contains(buffer_string(&process->err), "--cap-add=SYS_PTRACE");
}

/* An interactive shell, since only that has job control and leaves SIGINT alone. */
static Tmux *start_shell(void) {
    Tmux *terminal =
        tmux_start((TmuxOptions){.command = "cd; PS1='ready> ' sh -i", .columns = 100});
    tmux_wait_for(terminal, "ready>");
    return terminal;
}

#define RECORD "'" PROFTUI_BINARY "' record "

TEST(an_interrupt_reaches_the_build_once) {
    Tmux *terminal = start_shell();
    tmux_write_file(terminal, "build",
                    "trap 'n=$((n+1))' INT; echo begun; until [ $n ]; do sleep 0.05; done\n"
                    "sleep 0.3; echo got $n; trap - INT; kill -INT $$\n");
    tmux_type(terminal, RECORD "-- sh build\n");
    tmux_wait_for(terminal, "begun");
    tmux_press(terminal, "C-c");
    tmux_wait_for(terminal, "to explore it");
    tmux_type(terminal, "echo status $?\n");
    assert_contains(tmux_wait_for(terminal, "status 130"), "got 1\n");
    assert_contains(tmux_screen(terminal), "warning: The build was interrupted");
    /* A program may signal the whole job, or proftui alone. */
    for (int group = 0; group < 2; group++) {
        tmux_type(terminal, "clear; " RECORD "-- sh build >out &\n");
        tmux_type(terminal, "until grep -q begun out; do sleep 0.02; done\n");
        tmux_type(terminal, group ? "kill -INT -$!" : "kill -INT $!");
        tmux_type(terminal, "; wait; echo $(cat out) in case $((0+");
        tmux_type(terminal, group ? "1)); rm out\n" : "0)); rm out\n");
        assert_contains(tmux_wait_for(terminal, group ? "in case 1" : "in case 0"), "got 1 in");
    }
    tmux_close(terminal);
}

TEST(it_can_be_suspended_and_read_the_terminal) {
    Tmux *terminal = start_shell();
    tmux_write_file(terminal, "build", "echo begun; read answer; echo you said $answer\n");
    tmux_type(terminal, RECORD "--no-open -- sh build\n");
    tmux_wait_for(terminal, "begun");
    tmux_press(terminal, "C-z");
    tmux_wait_for(terminal, "Stopped");
    tmux_type(terminal, "echo $((6*7)); fg\n");
    tmux_wait_for(terminal, "42");
    tmux_type(terminal, "rye\n");
    assert_contains(tmux_wait_for(terminal, "to explore it"), "you said rye");
    tmux_close(terminal);
}

TEST(on_a_terminal_the_recording_opens_and_the_status_is_kept) {
    Tmux *terminal = tmux_start((TmuxOptions){.command = "cd; proftui record -- sh -c 'exit 4'"});
    assert_contains(tmux_wait_for(terminal, "[Findings]"), "The build failed at sh: exit");
    tmux_press(terminal, "]");
    assert_contains(tmux_wait_for(terminal, "[Timeline]"), "sh: exit (failed)");
    tmux_press(terminal, "q");
    assert_int_equal(tmux_exit_status(terminal), 4);
    assert_true(tmux_was_restored(terminal));
    tmux_close(terminal);
}

TEST(an_interrupt_ends_the_script_around_it) {
    require_tool("bash");
    Tmux *terminal = start_shell();
    tmux_write_file(terminal, "script",
                    RECORD "-- sh -c 'echo begun; exec sleep 60'\necho went on\n");
    tmux_type(terminal, "bash script\n");
    tmux_wait_for(terminal, "begun");
    tmux_press(terminal, "C-c");
    tmux_wait_for(terminal, "to explore it");
    tmux_type(terminal, "echo status $?\n");
    assert_lacks(tmux_wait_for(terminal, "status 130"), "went on");
    tmux_close(terminal);
}

TEST(a_command_that_leads_a_group_or_stops_itself_keeps_its_job_control) {
    Tmux *terminal = start_shell();
    tmux_write_file(terminal, "build", "read answer; echo you said $answer; exec sleep 60\n");
    tmux_type(terminal, RECORD "--no-open -- timeout 100 sh build\nrye\n");
    tmux_wait_for(terminal, "you said rye");
    tmux_press(terminal, "C-c");
    tmux_wait_for(terminal, "The build was interrupted");
    tmux_type(terminal, "clear; " RECORD "--no-open -- sh -c 'kill -TSTP $$; echo $((6*7))'\n");
    tmux_wait_for(terminal, "Stopped");
    tmux_type(terminal, "fg\n");
    tmux_wait_for(terminal, "42\n");
    tmux_close(terminal);
}

TEST(it_can_be_stopped_and_continued_from_outside) {
    assert_string_equal(
        shell_output(
            "proftui record -- sh -c '(sleep 0.2; kill -CONT $$) & kill -STOP $$; echo on'"),
        "on\n");
}

int main(void) {
    require_tool_or_exit("cc");
    require_tool_or_exit("zstd");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_the_same_surroundings),
        cmocka_unit_test(its_status_is_passed_on),
        cmocka_unit_test(it_can_stop_and_continue_its_own_jobs),
        cmocka_unit_test(it_goes_on_when_proftui_is_killed),
        cmocka_unit_test(it_goes_on_when_the_tracer_is_killed),
        cmocka_unit_test(it_goes_on_when_the_disk_is_full),
        cmocka_unit_test(sanitizers_still_pass),
        cmocka_unit_test(debuggers_still_work),
        cmocka_unit_test(what_ran_untraced_is_in_the_total),
        cmocka_unit_test(what_is_left_running_runs_on_and_is_named),
        cmocka_unit_test(lost_privilege_is_told_at_once),
        cmocka_unit_test(nothing_runs_where_ptrace_is_forbidden),
        cmocka_unit_test(an_interrupt_reaches_the_build_once),
        cmocka_unit_test(it_can_be_suspended_and_read_the_terminal),
        cmocka_unit_test(on_a_terminal_the_recording_opens_and_the_status_is_kept),
        cmocka_unit_test(an_interrupt_ends_the_script_around_it),
        cmocka_unit_test(a_command_that_leads_a_group_or_stops_itself_keeps_its_job_control),
        cmocka_unit_test(it_can_be_stopped_and_continued_from_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
