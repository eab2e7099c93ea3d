#include "tests/support/profiles.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/tools.h"

#define JIT "perf-report/jit.txt"

TEST(text_report) {
    Process process = process_run(WORDS(JIT));
    assert_golden("report-flat", buffer_string(&process.out));
    process_free(&process);
    process = process_run(WORDS("--view", "tree", "gprof/gnu.txt"));
    assert_golden("report-tree", buffer_string(&process.out));
    process_free(&process);
}

TEST(json_keeps_unknown_apart_from_zero) {
    const char *json = json_report(WORDS(EXAMPLE));
    assert_near(json_field(json, "same_name", "self"), 1.25, 1e-9);
    assert_near(json_field(json, "same_name", "self_pct"), 41.41, 1e-9);
    assert_near(json_field(json, "same_name", "estimated"), 0, 0);
    assert_near(json_field(json, "tokenize", "estimated"), 1, 0);
    assert_true(isnan(json_field(json, "main", "calls")));
    /* Its cycles are worked out from rounded percentages. */
    assert_near(json_field(json_report(WORDS(JIT)), "lookup", "estimated"), 1, 0);
    assert_true(isnan(json_field(json_report(WORDS(JIT)), "lookup", "total")));
    assert_golden("report-locations",
                  json_report(WORDS("--view", "locations", "--filter", "Grammar", JIT)));
}

TEST(groups) {
    const char *cases[][3] = {
        {"line", "src/Lang/Scope.nqp:120", "9"},
        {"file", "src/Lang/Scope.nqp", "29"},
        {"dir", "src/Lang", "34"},
        {"module", "libvm.so", "55"},
        {"thread", "sweeper", "10"},
        {"template", "vm::Table<>::find", "5"},
        {"file", "(not listed)", "4"},
        {"file", "libvm.so (no source locations)", "55"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(
            json_field(json_report(WORDS("--group", cases[i][0], JIT)), cases[i][1], "self_pct"),
            strtod(cases[i][2], NULL), 1e-9);
    assert_near(json_field(json_report(WORDS("--group-by", "^(VM_gc)_", JIT)), "VM_gc", "self_pct"),
                50, 1e-9);
}

TEST(a_groups_total_is_not_its_members_sum) {
    const char *json = json_report(WORDS("--group-by", "^(tokenize|next_token)|", EXAMPLE));
    assert_true(json_field(json, "(no match)", "total_pct") <= 100.5);
    json = json_report(WORDS("--group-by", "(token)", EXAMPLE));
    assert_near(json_field(json, "token", "total"), 1.93, 0.011);
}

TEST(every_line_of_a_function_is_in_its_group) {
    const char *path = scratch_file(
        "calls", text_of("events: Ir\nob=/bin/mill\nfl=a.c\nfn=Mill::turn\n7 10\n8 20\n"
                         "fn=main\n1 1\ncfn=Mill::turn\ncalls=1 5\n2 30\n"));
    assert_near(json_field(json_report(WORDS("--group", "class", path)), "Mill", "self"), 30, 0);
    assert_near(json_field(json_report(WORDS("--group", "module", path)), "mill", "self"), 31, 0);
}

TEST(perf_spellings) {
    assert_int_equal(
        json_row_count(json_report(WORDS("--dsos", "libvm.so,[kernel.kallsyms]", JIT))), 5);
    assert_int_equal(json_row_count(json_report(WORDS("--comms", "sweeper", JIT))), 1);
    assert_int_equal(json_row_count(json_report(WORDS("--symbols=lookup,declare", JIT))), 2);
    assert_near(json_field(json_report(WORDS("-s", "comm,dso", JIT)), "libvm.so", "self_pct"), 55,
                1e-9);
    assert_contains(json_report(WORDS("--children", "--top", "1", EXAMPLE)), "\"main\"");
    assert_int_equal(json_row_count(json_report(WORDS("--percent-limit", "10", JIT))), 3);
    const char *json = json_report(WORDS("--filter", "^vm_gc", "--percentage", "relative", JIT));
    assert_near(json_field(json, "VM_gc_mark", "self_pct"), 80, 1e-6);
}

TEST(relative_percentages_never_pass_100) {
    const char *mill = "source/script.txt";
    const char *json =
        json_report(WORDS("--symbols", "mill,main", "--percentage", "relative", mill));
    assert_near(json_field(json, "mill", "self_pct"), 100, 1e-6);
    assert_near(json_field(json, "main", "total_pct"), 100, 1e-6);
    json =
        json_report(WORDS("--filter", "grind", "--view", "tree", "--percentage", "relative", mill));
    assert_near(json_field(json, "start", "total_pct"), 100, 1e-6);
}

TEST(patterns_find_files_and_heed_capitals_in_any_script) {
    assert_int_equal(
        json_row_count(json_report(WORDS("--filter", "mill\\.c", "source/script.txt"))), 3);
    const char *path = scratch_file("schools", text_of("m;École 1\nm;école 1\n"));
    assert_int_equal(json_row_count(json_report(WORDS("--filter", "É", path))), 1);
    assert_int_equal(json_row_count(json_report(WORDS("--filter", "(?P<n>é)", path))), 2);
}

TEST(callers_carry_the_arcs_figures) {
    const char *json = json_report(WORDS("--callers", "work", "gprof/gnu.txt"));
    assert_int_equal(json_row_count(json), 3);
    assert_near(json_field(json, "even", "calls"), 4, 0);
    assert_near(json_field(json, "other", "total"), 0.04, 1e-9);
}

TEST(pipes_and_compression) {
    require_tool("gzip");
    Buffer plain = {0};
    read_whole_file(JIT, &plain);
    Process packed = process_run_command(WORDS("gzip", "-c", JIT), NULL);
    Process first = process_run_with_input(WORDS("--stdio"), buffer_text(&plain));
    Process second = process_run_with_input(WORDS("-"), buffer_text(&packed.out));
    assert_contains(buffer_string(&first.out), "VM_gc_mark");
    assert_string_equal(buffer_string(&first.out), buffer_string(&second.out));
    buffer_free(&plain);
    process_free(&packed);
    process_free(&first);
    process_free(&second);
}

TEST(bad_input_names_the_file_and_the_cause) {
    assert_fails(WORDS("absent.txt"), 1, "absent.txt: No such file");
    assert_fails(WORDS(scratch_file("empty", text_of(""))), 1, "empty: it is empty");
    assert_fails(WORDS(scratch_file("prose", text_of("Dear all,\n"))), 1, "--list-formats");
    assert_fails(WORDS(scratch_file("wide", (Text){"\xff\xfe"
                                                   "F\0l\0a\0t\0",
                                                   10})),
                 1, "iconv");
    assert_fails(WORDS("\x1b[2Jx"), 1, "?[2Jx");
    assert_fails(WORDS("--view", "tree", JIT), 1, "perf record");
}

TEST(bad_usage) {
    assert_fails(WORDS("-é"), 2, "unknown option '-é'");
    assert_fails(WORDS("--nonsense"), 2, "unknown option '--nonsense'");
    assert_fails(WORDS("--top"), 2, "needs a value");
    assert_fails(WORDS("--top", "many", JIT), 2, "whole number");
    assert_fails(WORDS("--view", "pie", JIT), 2, "flat|tree");
    assert_fails(WORDS("--filter", "(", JIT), 2, "bad pattern");
    assert_fails(WORDS("--metric", "joules", JIT), 2, "cycles:P");
    assert_fails(WORDS("--callers", "nobody", EXAMPLE), 2, "no row is named");
}

TEST(default_options_come_first) {
    setenv("PROFTUI_OPTS", "--top 1 --filter 'gc_(mark|sweep)'", 1);
    assert_int_equal(json_row_count(json_report(WORDS(JIT))), 1);
    assert_int_equal(json_row_count(json_report(WORDS("--top", "5", JIT))), 2);
    setenv("PROFTUI_OPTS", "$(true)", 1);
    assert_fails(WORDS(JIT), 2, "PROFTUI_OPTS");
    unsetenv("PROFTUI_OPTS");
}

TEST(a_call_is_no_larger_than_its_callee) {
    const char *json = json_report(WORDS("--callers", "same_name", EXAMPLE));
    assert_near(json_field(json, "lookup_symbol", "total_pct"), 41.41, 1e-6);
}

TEST(a_request_that_cannot_be_met_is_named) {
    assert_contains(json_report(WORDS("--sort", "calls", JIT)), "no call counts to sort by");
    assert_contains(json_report(WORDS("--group", "header", JIT)), "Only a build's profile");
    assert_fails(WORDS("--base", JIT), 2, "name the run after");
}

TEST(classes_of_characters_hold_in_any_script) {
    const char *file = scratch_file("scripts", text_of("a b;функция 1\na b;表示 2\n"));
    const char *patterns[] = {"^\\w+$", "^\\S+$", "^\\D+(?<!b)$", "^\\H+$", "^[\\S]+$"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        assert_int_equal(json_row_count(json_report(WORDS("--filter", patterns[i], file))), 2);
}

TEST(input_without_rows_is_refused_with_its_cause) {
    const char *report = "# Overhead  Command  Shared Object  Symbol  Extra\n  60.00%\n";
    assert_fails(WORDS(scratch_file("rows", text_of(report))), 1, "can be read, from line 2");
}

TEST(a_new_row_trips_the_gate_in_words) {
    const char *before = scratch_file("before", text_of("a;b 1\n"));
    const char *after = scratch_file("after", text_of("a;b 1\na;c 2\n"));
    Process process =
        process_run(WORDS("--base", before, "--filter", "c", "--fail-above", "5", after));
    assert_contains(buffer_string(&process.err), "grew from nothing (+2)");
    assert_int_equal(process.status, 3);
    process_free(&process);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_report),
        cmocka_unit_test(json_keeps_unknown_apart_from_zero),
        cmocka_unit_test(groups),
        cmocka_unit_test(a_groups_total_is_not_its_members_sum),
        cmocka_unit_test(every_line_of_a_function_is_in_its_group),
        cmocka_unit_test(perf_spellings),
        cmocka_unit_test(relative_percentages_never_pass_100),
        cmocka_unit_test(patterns_find_files_and_heed_capitals_in_any_script),
        cmocka_unit_test(callers_carry_the_arcs_figures),
        cmocka_unit_test(pipes_and_compression),
        cmocka_unit_test(bad_input_names_the_file_and_the_cause),
        cmocka_unit_test(bad_usage),
        cmocka_unit_test(default_options_come_first),
        cmocka_unit_test(a_call_is_no_larger_than_its_callee),
        cmocka_unit_test(a_request_that_cannot_be_met_is_named),
        cmocka_unit_test(classes_of_characters_hold_in_any_script),
        cmocka_unit_test(input_without_rows_is_refused_with_its_cause),
        cmocka_unit_test(a_new_row_trips_the_gate_in_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
