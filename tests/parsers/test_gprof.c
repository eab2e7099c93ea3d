#include "tests/support/profiles.h"

#define FLAT_HEADING " time   seconds   seconds    calls  ms/call  ms/call  name\n"
#define GRAPH_HEADING "index % time    self  children    called     name\n"
#define RULE "-----------------------------------------------\n"

static void check_small_program(const char *path) {
    Profile *profile = profile_from_fixture("gprof", path);
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_ARCS_APPORTIONED);
    assert_true(profile->metrics.items[0].totals_estimated);
    assert_int_equal(profile->notes.count, 0);
    assert_int_equal(profile->functions.count, 7);
    assert_near(stored_total(profile, "time"), 0.11, 1e-9);
    assert_int_equal(stored(profile, NULL, "work").functions, 2);
    assert_near(stored(profile, NULL, "work").self, 0.11, 1e-9);
    assert_near(stored(profile, NULL, "main").total_percent, 100, 0);
    assert_true(isnan(stored(profile, NULL, "main").calls));
    assert_int_equal(stored(profile, NULL, "odd").function->cycle, 1);
    assert_near(stored_arc(profile, NULL, "even", "work").total, 0.06, 1e-9);
    assert_near(stored_arc(profile, NULL, "even", "odd").calls, 3, 0);
    assert_true(isnan(stored_arc(profile, NULL, "even", "odd").total));
    assert_near(stored_arc(profile, NULL, "descend", "descend").calls, 5, 0);
    profile_free(profile);
}

TEST(reads_the_gnu_and_bsd_layouts) {
    check_small_program("gprof/gnu.txt");
    check_small_program("gprof/bsd.txt");
}

TEST(survives_pasting) {
    assert_survives_pasting("gprof", "gprof/gnu.txt", NULL);
    assert_survives_pasting("gprof", "gprof/bsd.txt", NULL);
    assert_survives_pasting("gprof", "gprof/lines.txt", NULL);
}

TEST(reads_the_example_without_notes) {
    Profile *profile = profile_from_fixture("gprof", SOURCE_DIR "/docs/examples/gprof.out");
    assert_int_equal(profile->notes.count, 0);
    assert_int_equal(stored(profile, NULL, "parse_sum").function->cycle, 1);
    profile_free(profile);
}

TEST(source_lines_are_frames_without_totals) {
    Profile *profile = profile_from_fixture("gprof", "gprof/lines.txt");
    Stored work = stored(profile, NULL, "work");
    assert_int_equal(work.functions, 2);
    assert_int_equal(work.function->line, 3);
    assert_near(work.self, 0.11, 1e-9);
    assert_near(work.calls, 7, 0);
    assert_true(isnan(work.total));
    assert_near(stored_arc(profile, NULL, "main", "other").calls, 1, 0);
    assert_true(isnan(stored_arc(profile, NULL, "main", "other").total));
    profile_free(profile);
}

TEST(namesakes_are_paired_by_their_figures) {
    Profile *profile = profile_from_text(
        "gprof", FLAT_HEADING
        "75.00 3.00 3.00 1 1.00 1.00 step\n"
        "25.00 4.00 1.00 2 1.00 1.00 step\n" GRAPH_HEADING "[1] 100.0 1.00 3.00 2 step [1]\n"
        "3.00 0.00 1/1 step [2]\n" RULE "[2] 75.0 3.00 0.00 1 step [2]\n" RULE);
    assert_int_equal(profile->functions.items[1].variant, 1);
    assert_near(metric_printed(&profile->metrics.items[0], 0)->total_percent, 75, 0);
    assert_int_equal(profile->arcs.items[0].callee, 0);
    profile_free(profile);
}

TEST(a_graph_alone_with_a_caller_that_has_no_entry) {
    Profile *profile = profile_from_text(
        "gprof", "granularity: each sample hit covers 2 byte(s) for 0.50% of 2.00 seconds\n"
                 "0.50 0.00 7/7 hidden (12)\n"
                 "[10000 25.0 0.50 0.00 7 _Z4leafi [100001]\n" RULE);
    assert_near(stored(profile, NULL, "leaf(int)").self, 0.5, 0);
    assert_true(isnan(stored(profile, NULL, "hidden").self));
    assert_near(stored_arc(profile, NULL, "hidden", "leaf(int)").calls, 7, 0);
    assert_near(stored(profile, NULL, "(not listed)").self, 1.5, 0);
    profile_free(profile);
}

TEST(an_arc_printed_on_one_side_only_is_kept) {
    Profile *profile =
        profile_from_text("gprof", "[1] 50.0 0.00 0.50 f [1]\n0.50 0.00 1/4 leaf [3]\n" RULE
                                   "[2] 50.0 0.00 0.50 g [2]\n0.50 0.00 3/4 leaf [3]\n" RULE
                                   "0.50 0.00 3/4 g [2]\n[3] 100.0 1.00 0.00 4 leaf [3]\n" RULE);
    assert_near(stored_arc(profile, NULL, "f", "leaf").calls, 1, 0);
    assert_near(stored_arc(profile, NULL, "g", "leaf").calls, 3, 0);
    profile_free(profile);
}

TEST(the_top_of_a_flat_profile_is_not_the_whole) {
    Profile *profile = profile_from_text("gprof", FLAT_HEADING "50.00 2.00 2.00 big  <-- why?\n"
                                                               "25.00 3.00 1.00 small\n...\n");
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_FLAT);
    assert_near(stored(profile, NULL, "big").self, 2, 0);
    assert_near(stored_total(profile, NULL), 4, 0);
    assert_near(stored(profile, NULL, "(not listed)").self, 1, 0);
    assert_true(has_note(profile, "estimated"));
    profile_free(profile);
}

TEST(a_graph_with_another_total_keeps_only_its_times) {
    Profile *profile = profile_from_text(
        "gprof", "granularity: each sample hit covers 4 byte(s) for 1.00% of 1.00 seconds\n"
                 "[1] 100.0 1.00 0.00 _main [1]\n" RULE
                 "granularity: each sample hit covers 4 byte(s) for 0.25% of 4.00 seconds\n"
                 "75.0 3.00 3.00 mcount (9)\n25.0 4.00 1.00 _main [1]\n");
    assert_near(stored_total(profile, NULL), 4, 0);
    assert_near(stored(profile, NULL, "_main").total, 1, 0);
    assert_true(isnan(stored(profile, NULL, "_main").total_percent));
    assert_true(stored(profile, NULL, "mcount").function->flags & FUNCTION_OVERHEAD);
    assert_true(has_note(profile, "covers 1.00 of"));
    profile_free(profile);
}

TEST(thousands_of_cycles_are_multiplied_out) {
    Profile *profile = profile_from_text("gprof", "  %  cycles  cycles  calls  /call  /call  name\n"
                                                  "  (K)  (K)  (K)  (K)\n"
                                                  "100.00 12.50 12.50 5 2.50 2.50 blink\n");
    assert_near(stored(profile, "cycles", "blink").self, 12500, 0);
    profile_free(profile);
}

TEST(calls_stand_in_when_there_is_no_time) {
    Profile *profile = profile_from_text("gprof", FLAT_HEADING "0.00 0.00 0.00 9 0.00 0.00 f\n");
    assert_true(profile->metrics.items[profile->default_metric].counts_calls);
    assert_near(stored(profile, "calls", "f").self, 9, 0);
    assert_true(has_note(profile, "no time"));
    profile_free(profile);
    assert_refused(text_of(FLAT_HEADING), "no samples or rows");
}

TEST(a_second_run_is_left_out) {
    const char *const paths[] = {"gprof/gnu.txt", "gprof/bsd.txt"};
    for (size_t i = 0; i < 4; i++) {
        Buffer both = {0};
        read_whole_file(paths[i / 2], &both);
        Profile *first = profile_from_bytes("gprof", buffer_text(&both));
        read_whole_file(paths[i % 2], &both);
        Profile *profile = profile_from_bytes("gprof", buffer_text(&both));
        assert_same_profile(profile, first);
        assert_true(has_note(profile, "Another report"));
        profile_free(first);
        profile_free(profile);
        buffer_free(&both);
    }
}

TEST(damage_is_noted) {
    static const char *const CASES[][2] = {
        {FLAT_HEADING "100.00 1.00 1.00 f\n0.00 1.00 0.00 12", "cut off"},
        {FLAT_HEADING "100.00 1.00 1.00 cut_na", "may be cut off"},
        {FLAT_HEADING "50.00 1.00 1.00 f(int,\nint)\n50.00 2.00 1.00 g\n", "Line 3"},
        {GRAPH_HEADING "[1] 100.0 1.00 0.00 f [1]\n0.00 0.00 1/1 g [2]\n", "cut off"},
        {GRAPH_HEADING "[1] 50.0 1.00 0.00 f [1]\n0.00 0.00 1/1 g [3]\n"
                       "[2] 50.0 1.00 0.00 h [2]\n",
         "dashes are missing"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = profile_from_text("gprof", CASES[i][0]);
        assert_true(has_note(profile, CASES[i][1]));
        profile_free(profile);
    }
}

TEST(leaves_the_rubinius_instrumenter_alone) {
    extern const Format GPROF_FORMAT;
    Text text = text_of(FLAT_HEADING RULE "60.00 0.02 0.01 3 0.01 0.08 Shop#open\n");
    assert_int_equal(GPROF_FORMAT.probe(&(Preview){text, text}), SCORE_NONE);
    text = text_of("[1] 60.0 0.01 0.01 3 Shop#open [1]\n");
    assert_int_equal(GPROF_FORMAT.probe(&(Preview){text, text}), SCORE_NONE);
}

TEST(a_translated_cycle_is_no_function) {
    Profile *profile =
        profile_from_text("gprof", "[1] 100.0 3.00 0.00 1+4 <Zyklus 1 als Ganzes> [1]\n"
                                   "3.00 0.00 3 odd <Zyklus 1> [3]\n" RULE "<spontan>\n"
                                   "[2] 100.0 0.00 3.00 operator< <int, 2> [2]\n"
                                   "3.00 0.00 1/1 odd <Zyklus 1> [3]\n" RULE
                                   "[3] 100.0 3.00 0.00 3 odd <1. ciklus> [3]\n" RULE);
    assert_int_equal(profile->functions.count, 2);
    assert_near(stored_total(profile, NULL), 3, 0);
    assert_int_equal(stored(profile, NULL, "odd").function->cycle, 1);
    assert_int_equal(stored(profile, NULL, "operator< <int, 2>").function->cycle, 0);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(a_narrowed_entry_gives_no_total) {
    Profile *profile = profile_from_text(
        "gprof", FLAT_HEADING
        "75.00 3.00 3.00 2 1.50 1.50 leaf\n25.00 4.00 1.00 main\n"
        "granularity: each sample hit covers 2 byte(s) for 1.00% of 1.00 seconds\n" GRAPH_HEADING
        "[1] 100.0 1.00 0.00 main [1]\n" RULE "[2] 0.0 0.00 0.00 2 leaf [2]\n" RULE);
    assert_near(stored(profile, NULL, "leaf").self, 3, 0);
    assert_true(isnan(stored(profile, NULL, "leaf").total));
    assert_true(has_note(profile, "-n or -N"));
    profile_free(profile);
}

TEST(unreadable_rows_are_named_as_the_cause) {
    assert_refused(text_of(FLAT_HEADING "100,00 1,00 1,00 f\n"), "decimal points");
}

TEST(vtunes_report_has_callers_without_calls) {
    const char *report = "Index  % CPU Time:Total  CPU Time:Self  CPU Time:Children  Name  Index\n"
                         "-----  ----------------  -------------  -----------------  ----  -----\n"
                         "                                 <spontaneous>\n"
                         "[1]    100.0   1.0    3.000    main     [1]\n"
                         "               3.000  0.0        grind  [2]\n"
                         "\n"
                         "               3.000  0.0        main   [1]\n"
                         "[2]    75.0    3.000  0.0      grind    [2]\n";
    Profile *profile = profile_from_text("gprof", report);
    assert_near(stored_total(profile, NULL), 4, 1e-9);
    assert_near(stored_arc(profile, NULL, "main", "grind").total, 3, 1e-9);
    assert_int_equal(profile->arcs.count, 1);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_gnu_and_bsd_layouts),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(reads_the_example_without_notes),
        cmocka_unit_test(source_lines_are_frames_without_totals),
        cmocka_unit_test(namesakes_are_paired_by_their_figures),
        cmocka_unit_test(a_graph_alone_with_a_caller_that_has_no_entry),
        cmocka_unit_test(an_arc_printed_on_one_side_only_is_kept),
        cmocka_unit_test(the_top_of_a_flat_profile_is_not_the_whole),
        cmocka_unit_test(a_graph_with_another_total_keeps_only_its_times),
        cmocka_unit_test(thousands_of_cycles_are_multiplied_out),
        cmocka_unit_test(calls_stand_in_when_there_is_no_time),
        cmocka_unit_test(a_second_run_is_left_out),
        cmocka_unit_test(damage_is_noted),
        cmocka_unit_test(leaves_the_rubinius_instrumenter_alone),
        cmocka_unit_test(a_translated_cycle_is_no_function),
        cmocka_unit_test(a_narrowed_entry_gives_no_total),
        cmocka_unit_test(unreadable_rows_are_named_as_the_cause),
        cmocka_unit_test(vtunes_report_has_callers_without_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
