/* Optimised code: inlined functions, and where functions and lines are. */
#include "tests/support/kiln.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/shell.h"
#include "tests/support/tools.h"

static double samples_of(const char *const *arguments, const char *name) {
    return json_field(json_report(arguments), name, "samples");
}

TEST(inlined_functions_have_rows_only_on_request) {
    assert_near(samples_of(WORDS(KILN, "-n"), "mix"), 107, 0);
    assert_lacks(json_report(WORDS(KILN, "--inline", "--no-inline")), "wedge");
    const char *json = json_report(WORDS(KILN, "-n", "--inline"));
    assert_near(json_field(json, "mix", "samples"), 66, 0);
    assert_near(json_field(json, "mix", "total_samples"), 107, 0);
    assert_near(json_field(json, "stir", "total_samples"), 41, 0);
    assert_near(json_field(json, "wedge", "samples"), 40, 0);
    assert_near(json_field(json, "stir", "line"), 5, 0);
}

TEST(transforms_and_exports_see_them) {
    assert_near(samples_of(WORDS(KILN, "-n", "--inline", "--hide=wedge"), "stir"), 41, 0);
    assert_near(samples_of(WORDS(KILN, "-n", "--inline", "--ignore=stir"), "mix"), 66, 0);
    assert_near(samples_of(WORDS(KILN, "-n", "--inline", "--callers=wedge"), "stir"), 40, 0);
    assert_near(samples_of(WORDS(KILN, "-n", "--inline", "--time=0.2,"), "wedge"), 3, 0);
    Process process = process_run(WORDS(KILN, "--inline", "--output=folded"));
    assert_contains(buffer_string(&process.out), "\n_start;main;mix;stir;wedge 80160320\n");
    process_free(&process);
    assert_fails(WORDS(KILN, "--callers=wedge"), 2, "or add --inline");
}

TEST(a_function_is_in_its_own_file) {
    assert_near(json_field(json_report(WORDS(KILN, "--filter=kiln[.]c$")), "mix", "line"), 10, 0);
    assert_int_equal(json_row_count(json_report(WORDS(KILN, "--filter=clay[.]h"))), 0);
    assert_near(samples_of(WORDS(KILN, "-n", "--group=file"), "/opt/kiln/clay.h"), 40, 0);
}

TEST(text_from_perf_gives_a_function_only_its_likeliest_file) {
    const char *path = scratch_file(
        "lines.txt", text_of("a 1 1.0: 5 cycles:\n\t10 main (/a)\n  /rustc/f0/hash/mod.rs:3\n\n"
                             "a 1 2.0: 5 cycles:\n\t20 main (/a)\n  /src/r.rs:7\n\n"
                             "a 1 3.0: 5 cycles:\n\t30 twice (/a)\n  /src/a.rs:1\n\n"
                             "a 1 4.0: 5 cycles:\n\t40 twice (/a)\n  /src/b.rs:1\n\n"));
    assert_rows(WORDS(path, "--filter=/r[.]rs"), "main 10/10");
    assert_rows(WORDS(path, "--filter=mod[.]rs|/[ab][.]rs"), "");
}

TEST(a_calling_line_carries_what_was_inlined_there) {
    const char *json = json_report(WORDS(KILN, "-n", "--annotate=mix"));
    assert_near(json_field(json, "/opt/kiln/kiln.c:13", "samples"), 41, 0);
    assert_near(json_field(json, "stir", "total_samples"), 41, 0);
    assert_lacks(json, "clay.h");
    json = json_report(WORDS(KILN, "-n", "--annotate=stir", "--inline"));
    assert_near(json_field(json, "/opt/kiln/kiln.c:7", "samples"), 0, 0);
    assert_near(json_field(json, "/opt/kiln/kiln.c:7", "total_samples"), 40, 0);
}

TEST(the_screen_leads_to_inlined_code) {
    Screen *screen = screen_open(WORDS(KILN));
    assert_golden("inlined-hint", screen_text(screen));
    assert_contains(screen_press(screen, "a Tab"), "› stir");
    assert_contains(screen_press(screen, "Enter"), "return wedge(clay);");
    assert_contains(screen_text(screen), "inlined functions shown");
    assert_contains(screen_press(screen, "U"), "only ever inlined");
    assert_lacks(screen_press(screen, "q q"), "wedge");
    screen_press(screen, "Down U");
    assert_string_equal(screen_cursor(screen), "glaze");
    assert_golden("inlined-tree", screen_press(screen, "Home 2"));
    screen_press(screen, "Y");
    assert_contains(app_effect(screen->app).text.start, " --inline");
    assert_lacks(screen_press(screen, "u"), "wedge");
    screen_close(screen);
}

TEST(the_share_of_inlined_code_follows_the_selection) {
    Screen *screen = screen_open(WORDS(KILN, "--time=0.2,"));
    assert_contains(screen_text(screen), "mix (43% inlined)");
    assert_contains(screen_press(screen, "Esc"), "mix (38% inlined)");
    assert_contains(screen_press(screen, "/ m i x Enter"), "mix (38% inlined)");
    screen_close(screen);
}

/* moved.data is of the same code, with two lines of comment above it and one within mix. */
TEST(lines_that_comments_moved_are_paired) {
    const char *json =
        json_report(WORDS(KILN_ROOT, "--base=kiln/kiln.data", "kiln/moved.data", "--group=line"));
    static const struct {
        const char *now;
        int samples_before;
    } LINES[] = {{"/opt/kiln/kiln.c:8", 1},
                 {"/opt/kiln/kiln.c:14", 7},
                 {"/opt/kiln/kiln.c:17", 59},
                 {"/opt/kiln/kiln.c:24", 29},
                 {"/opt/kiln/clay.h:2", 40}};
    for (size_t i = 0; i < COUNT_OF(LINES); i++)
        assert_near(json_field(json, LINES[i].now, "base_self_pct"), LINES[i].samples_before / 1.38,
                    1e-6);
    assert_lacks(json, "\"new\"");
}

TEST(a_line_that_only_the_earlier_run_has_is_not_put_in_the_new_text) {
    const char *listing = shell_output(
        "k=$FIXTURES/kiln; sed -e '1a // one\\n// two' -e '/clay += /i // three' $k/kiln.c >kiln.c;"
        "proftui --symfs=$k --base=$k/kiln.data $k/moved.data --annotate=glaze | tr -s ' '");
    assert_contains(listing, " 24 pot += pot % 977 + 1;\n");
    assert_contains(listing, " gone -2.00 ms 20 (a line of the earlier version)\n");
}

TEST(stripped_code_is_split_into_its_functions) {
    const char *json = json_report(WORDS(KILN_ROOT, "kiln/bare.data", "-n"));
    assert_int_equal(json_row_count(json), 2);
    assert_near(json_field(json, "[unknown] (bare 0x4001b0)", "samples"), 107, 0);
    assert_near(json_field(json, "[unknown] (bare 0x400160)", "samples"), 31, 0);
    assert_contains(json, "Symbols were stripped from /opt/kiln/bare");
}

TEST(unnamed_functions_pair_only_by_their_addresses) {
    const char *before = scratch_file("a.folded", text_of("[unknown] (cc 0x10) 5\n"));
    char *kept = memory_copy_string(before);
    const char *after = scratch_file("b.folded", text_of("[unknown] (cc 0x20) 5\n"));
    const char *json = json_report(WORDS("--base", kept, after));
    assert_int_equal(json_row_count(json), 2);
    assert_contains(json, "Unnamed code pairs by its address");
    assert_lacks(json_report(WORDS("--base", kept, kept)), "Unnamed code pairs");
    free(kept);
}

TEST(a_comparison_warns_when_one_side_cannot_be_inlined) {
    assert_contains(json_report(WORDS(KILN, "--base=kiln/bare.data", "--inline")),
                    "covers 0% of the cost before and 100% after");
    assert_lacks(json_report(WORDS(KILN, "--base=kiln/moved.data", "--inline")), "covers");
}

#define BUILD_LOCAL "c++ -O2 -g -o local $FIXTURES/kiln/local.cpp"

static void require_cpp_recording(void) {
    require_tool("c++");
    require_recording();
}

TEST(local_functions_keep_their_scope_and_their_one_row) {
    require_cpp_recording();
    const char *rows = shell_output(BUILD_LOCAL " && " RECORD "./local && "
                                                "proftui --inline perf.data");
    assert_contains(rows, " (anonymous namespace)::Wheel::turn (inlined)");
    assert_contains(rows, " shared  ");
    assert_lacks(rows, "shared (inlined)");
}

TEST(without_call_graphs_a_function_still_holds_what_was_inlined) {
    require_cpp_recording();
    assert_string_equal(
        shell_output(BUILD_LOCAL " && " RECORD "./local && for step in focus ignore; do "
                                 "proftui --inline --$step=^main perf.data | grep -c Wheel::turn; "
                                 "done; true"),
        "1\n0\n");
}

TEST(a_line_pairs_whichever_function_expanded_it) {
    require_cpp_recording();
    const char *rows =
        shell_output(BUILD_LOCAL " && " RECORD "-o a ./local 1 && " RECORD "-o b ./local 1 2 && "
                                 "proftui --group=line --base=a b | grep -c 'local.cpp:1\\b'");
    assert_string_equal(rows, "1\n");
}

TEST(missing_split_debug_information_is_named) {
    require_cpp_recording();
    assert_string_equal(
        shell_output(BUILD_LOCAL
                     " -gsplit-dwarf && " RECORD "./local && "
                     "look() { proftui --inline perf.data | grep -o 'turn\\|dwo is not'; }; "
                     "look; rm ./*.dwo; look"),
        "turn\ndwo is not\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inlined_functions_have_rows_only_on_request),
        cmocka_unit_test(transforms_and_exports_see_them),
        cmocka_unit_test(a_function_is_in_its_own_file),
        cmocka_unit_test(text_from_perf_gives_a_function_only_its_likeliest_file),
        cmocka_unit_test(a_calling_line_carries_what_was_inlined_there),
        cmocka_unit_test(the_screen_leads_to_inlined_code),
        cmocka_unit_test(the_share_of_inlined_code_follows_the_selection),
        cmocka_unit_test(lines_that_comments_moved_are_paired),
        cmocka_unit_test(a_line_that_only_the_earlier_run_has_is_not_put_in_the_new_text),
        cmocka_unit_test(stripped_code_is_split_into_its_functions),
        cmocka_unit_test(unnamed_functions_pair_only_by_their_addresses),
        cmocka_unit_test(a_comparison_warns_when_one_side_cannot_be_inlined),
        cmocka_unit_test(local_functions_keep_their_scope_and_their_one_row),
        cmocka_unit_test(without_call_graphs_a_function_still_holds_what_was_inlined),
        cmocka_unit_test(a_line_pairs_whichever_function_expanded_it),
        cmocka_unit_test(missing_split_debug_information_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
