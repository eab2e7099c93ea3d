#include "tests/support/profiles.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/tmux.h"
#include "tests/support/tools.h"

#define BAKERY "bakery/script.txt"
#define MILL "source/script.txt"

static const char *written(const char *const *arguments) {
    Process process = process_run(arguments);
    assert_string_equal(buffer_string(&process.err), "");
    const char *path = scratch_file("written", buffer_text(&process.out));
    process_free(&process);
    return path;
}

static void assert_reads_back(const char *form, const char *input, const char *option,
                              const char *name) {
    const char *json = json_report(WORDS(input, option));
    double self = json_field(json, name, "self");
    double total = json_field(json, name, "total");
    bool in_seconds = strstr(json, "\"unit\": \"seconds\"");
    json = json_report(WORDS(written(WORDS("--output", form, input, option))));
    assert_near(json_field(json, name, "self"), self, 1e-9);
    assert_near(json_field(json, name, "total"), total, 1e-9);
    assert_int_equal(strstr(json, "\"unit\": \"seconds\"") != NULL, in_seconds);
}

TEST(stacks_read_back_with_the_same_figures) {
    const char *forms[] = {"folded", "pprof"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_reads_back(forms[i], MILL, NULL, "mill");
        assert_reads_back(forms[i], MILL, "--hide=grind", "mill");
        assert_reads_back(forms[i], MILL, "--fold-recursion", "mill");
        assert_reads_back(forms[i], MILL, "--group=module", "libc.so.6");
        assert_reads_back(forms[i], TOY, "--filter=parse_sum", "parse_sum");
        assert_reads_back(forms[i], "build", NULL, "Frontend");
        assert_fails(WORDS("--output", forms[i], EXAMPLE), 1, "no whole stacks");
    }
    const char *json =
        json_report(WORDS("--group", "line", written(WORDS("--output", "pprof", MILL))));
    assert_near(json_field(json, "/build/7f3a/mill/mill.c:6", "self"), 700, 0);
}

static const char *hostile(void) {
    return scratch_file(
        "hostile", text_of("m;=HYPERLINK(\"x\",1) 4\nm;@a|b`c<img> 3\nm;-2+3 2\nm;bell\a 1\n"));
}

TEST(csv_cells_are_quoted_and_never_formulas) {
    Process process = process_run(WORDS("--output", "csv", hostile()));
    assert_golden("report-csv", buffer_string(&process.out));
    assert_contains(buffer_string(&process.out), "\n\"'=HYPERLINK(\"\"x\"\",1)\",");
    assert_lacks(buffer_string(&process.out), "\"-2");
    process_free(&process);
}

TEST(markdown_keeps_names_as_text) {
    Process process = process_run(WORDS("--output", "markdown", hostile()));
    assert_contains(buffer_string(&process.out), "| `` @a\\|b`c<img> `` |");
    assert_contains(buffer_string(&process.out), "`bell?`");
    process_free(&process);
}

/* Runs the copied command through a shell, and compares what P prints of both views. */
static void assert_command_reproduces(const char *const *arguments, const char *keys) {
    Screen *screen = screen_open(arguments);
    screen_type(screen, keys);
    app_handle(screen->app, (Gesture){.key = 'Y'});
    Buffer script = {0};
    buffer_printf(&script, "proftui() { printf '%%s\\0' \"$@\"; }; %s",
                  app_effect(screen->app).text.start);
    Process shell = process_run_command(WORDS("bash", "-c", buffer_string(&script)), NULL);
    const char *words[40] = {0};
    size_t count = 0;
    for (Text rest = buffer_text(&shell.out); rest.length;)
        words[count++] = text_take_until(&rest, '\0').start;
    Screen *again = screen_open(words);
    app_handle(screen->app, (Gesture){.key = 'P'});
    app_handle(again->app, (Gesture){.key = 'P'});
    assert_contains(app_effect(screen->app).text.start, "\n ");
    assert_string_equal(app_effect(again->app).text.start, app_effect(screen->app).text.start);
    screen_close(again);
    screen_close(screen);
    process_free(&shell);
    buffer_free(&script);
}

TEST(the_copied_command_reproduces_the_view) {
    assert_command_reproduces(WORDS(TOY), "fXr:ignore ^it's$|$(false)\n/e\nF%sn");
    assert_command_reproduces(WORDS(TOY), "gr^(parse)_\n\nL0.1\n");
    assert_command_reproduces(WORDS(MILL), "d4I");
    assert_command_reproduces(WORDS(MILL), "a");
    assert_command_reproduces(WORDS("--comms", "mill", "--top", "3", MILL), "\t");
    assert_command_reproduces(WORDS(BAKERY), ":time 1,5\n:pid 100\n:tid 102,200\n");
    assert_command_reproduces(WORDS(BAKERY), "T5gT");
    assert_command_reproduces(WORDS(BAKERY, "--group=task"), "t");
    assert_command_reproduces(WORDS("build"), "\nS");
    assert_command_reproduces(WORDS("build"), "M2[");
    assert_command_reproduces(WORDS("--base", MILL, MILL), "%X");
    assert_command_reproduces(WORDS(hostile()), "xxxf");
    assert_command_reproduces(
        WORDS(scratch_file("it's a\tb", text_of("m;f(a.x:1) 2\nm;f(a.x:9) 1\n"))), " a");
}

TEST(y_sets_the_terminals_clipboard) {
    require_tool("script");
    Tmux *tmux = tmux_start((TmuxOptions){
        .command = "script -qec '" PROFTUI_BINARY " --top 1 " EXAMPLE "' $HOME/log; "
                   "sed -n 's/.*]52;c;\\([A-Za-z0-9+/=]*\\).*/\\1/p' $HOME/log | base64 -d"});
    tmux_wait_for(tmux, "same_name");
    tmux_press(tmux, "y");
    tmux_wait_for(tmux, "Sent the view");
    tmux_press(tmux, "q");
    tmux_wait_for(tmux, "| 193M | `same_name` |");
    tmux_close(tmux);
}

TEST(a_closed_pipe_is_quiet_and_a_full_disk_is_not) {
    Process process = process_run_command(
        WORDS("bash", "-c", "set -o pipefail; \"$0\" --output json --view tree \"$1\" | true",
              PROFTUI_BINARY, TOY),
        NULL);
    assert_string_equal(buffer_string(&process.err), "");
    assert_int_equal(process.status, 0);
    process_free(&process);
    process = process_run_command(
        WORDS("sh", "-c", "\"$0\" \"$1\" >/dev/full", PROFTUI_BINARY, EXAMPLE), NULL);
    assert_contains(buffer_string(&process.err), "No space left");
    assert_int_equal(process.status, 1);
    process_free(&process);
}

TEST(y_under_gnu_screen_reaches_the_clipboard_and_not_the_display) {
    require_tool("screen");
    require_tool("script");
    Tmux *tmux = tmux_start((TmuxOptions){
        .command =
            "mkdir -m 700 $HOME/s && SCREENDIR=$HOME/s script -qec 'screen -U -c "
            "/dev/null " PROFTUI_BINARY " " EXAMPLE "' $HOME/log; "
            "sed -n 's/.*]52;c;\\([A-Za-z0-9+/=]*\\).*/\\1/p' $HOME/log | base64 -d | tail -n 1; "
            "tr -d '\\033' <$HOME/log | sed 's/]52;c;[A-Za-z0-9+/=]*//' | grep -cE "
            "'[A-Za-z0-9+/]{60}'; echo strays"});
    tmux_wait_for(tmux, "same_name");
    tmux_press(tmux, "y");
    tmux_wait_for(tmux, "Sent the view");
    tmux_press(tmux, "q");
    assert_contains(tmux_wait_for(tmux, "strays"), " |\n0\nstrays");
    tmux_close(tmux);
}

TEST(a_failed_print_leaves_no_file) {
    Tmux *tmux = tmux_start((TmuxOptions){
        .command = "p=$PWD/" EXAMPLE
                   "; mkdir $HOME/d; cd $HOME/d; (ulimit -f 1; exec " PROFTUI_BINARY " $p); "
                   "echo \"left: $(ls).\""});
    tmux_wait_for(tmux, "same_name");
    tmux_press(tmux, "P");
    tmux_wait_for(tmux, "Cannot write proftui.1.txt");
    tmux_press(tmux, "q");
    tmux_wait_for(tmux, "left: .");
    tmux_close(tmux);
}

TEST(a_pprof_export_keeps_the_types_that_pprof_compares) {
    Profile *profile = profile_from_fixture(
        "pprof", written(WORDS("--output=pprof", "--metric=samples", "pprof/go-cpu.pb.gz")));
    const MetricSpelling *spelling = &profile->metrics.items[0].spelling;
    assert_string_equal(profile_string(profile, spelling->unit), "count");
    assert_string_equal(profile_string(profile, spelling->period_name), "cpu");
    assert_string_equal(profile_string(profile, spelling->period_unit), "nanoseconds");
    assert_int_equal(spelling->period, 10000000);
    profile_free(profile);
}

TEST(a_report_given_twice_keeps_its_percentages) {
    const char *report = scratch_file("rounded", text_of("Each sample counts as 0.01 seconds.\n"
                                                         " 55.00 0.09 0.10 mix (a.c:1 @ 10)\n"
                                                         " 45.00 0.17 0.08 pour (a.c:9 @ 20)\n"));
    assert_near(json_field(json_report(WORDS(report, report)), "mix", "self_pct"), 55, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacks_read_back_with_the_same_figures),
        cmocka_unit_test(csv_cells_are_quoted_and_never_formulas),
        cmocka_unit_test(markdown_keeps_names_as_text),
        cmocka_unit_test(the_copied_command_reproduces_the_view),
        cmocka_unit_test(y_sets_the_terminals_clipboard),
        cmocka_unit_test(a_closed_pipe_is_quiet_and_a_full_disk_is_not),
        cmocka_unit_test(y_under_gnu_screen_reaches_the_clipboard_and_not_the_display),
        cmocka_unit_test(a_failed_print_leaves_no_file),
        cmocka_unit_test(a_pprof_export_keeps_the_types_that_pprof_compares),
        cmocka_unit_test(a_report_given_twice_keeps_its_percentages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
