#include "tests/support/profiles.h"

#define FORMAT "perf-report"
#define HEADING "# Overhead  Command  Shared Object  Symbol\n"

static const char *module_of(const Profile *profile, const char *name) {
    return profile_string(profile, stored(profile, NULL, name).function->module);
}

static const char *thread_of(const Profile *profile, SampleId sample) {
    return profile_string(profile, profile_sample_task(profile, sample)->name);
}

static const char *unit_of(const Profile *profile, MetricId metric) {
    return profile_string(profile, profile->metrics.items[metric].unit);
}

TEST(costs_are_shares_of_the_event_count) {
    Profile *profile = profile_from_text(FORMAT, "# cmdline : perf record ./mill\n"
                                                 "# Samples: 2K of event 'cycles:P'\n"
                                                 "# Event count (approx.): 80000\n" HEADING
                                                 "  50.00%  mill  mill      [.] grind(int, int)\n"
                                                 "  25.00%  mill  [ext4]    [k] ext4_llseek\n");
    assert_string_equal(unit_of(profile, 0), "cycles");
    assert_near(stored(profile, NULL, "grind(int, int)").self, 40000, 0);
    assert_true(isnan(stored(profile, NULL, "grind(int, int)").total));
    assert_true(stored(profile, NULL, "ext4_llseek").function->flags & FUNCTION_KERNEL);
    assert_near(stored(profile, NULL, "(not listed)").self, 20000, 0);
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_FLAT);
    assert_int_equal(profile->metrics.items[0].sample_count, 2000);
    assert_string_equal(profile_string(profile, profile->facts.items[0].value),
                        "perf record ./mill");
    profile_free(profile);
}

TEST(collapsed_cells_keep_their_spaces) {
    Profile *profile =
        profile_from_text(FORMAT, "60.00% mill [JIT] tid 12 [.] turn(src/wheel.nqp:7)\n"
                                  "30.00% mill libc.so.6 [.] malloc\n"
                                  "10.00% flour sifter libc.so.6 [.] free\n");
    assert_string_equal(unit_of(profile, 0), UNIT_PERCENT);
    assert_string_equal(module_of(profile, "turn"), "[JIT] tid 12");
    assert_int_equal(stored(profile, NULL, "turn").function->line, 7);
    assert_string_equal(thread_of(profile, 2), "flour sifter");
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(an_uncertain_boundary_gets_a_note) {
    Profile *profile = profile_from_text(FORMAT, HEADING "100.00% mill Stone Wheel [.] turn\n");
    assert_true(has_note(profile, "boundary between columns"));
    profile_free(profile);
    profile = profile_from_text(FORMAT, HEADING "100.00%  mill  Stone Wheel  [.] turn\n");
    assert_string_equal(module_of(profile, "turn"), "Stone Wheel");
    profile_free(profile);
}

TEST(rows_without_symbols_take_the_finest_name) {
    Profile *profile = profile_from_text(FORMAT, "# Overhead  Shared Object  Command\n"
                                                 "  100.00%  libc.so.6      mill\n");
    assert_near(stored(profile, NULL, "libc.so.6").self, 100, 0);
    assert_string_equal(thread_of(profile, 0), "mill");
    profile_free(profile);
}

TEST(a_filter_names_the_column_that_it_removes) {
    Profile *profile = profile_from_text(FORMAT, "# dso: libc.so.6\n"
                                                 "# Samples: 9  of event 'cycles'\n"
                                                 "# Overhead  Command  Symbol\n"
                                                 "   40.00%  mill     [.] free\n");
    assert_string_equal(module_of(profile, "free"), "libc.so.6");
    profile_free(profile);
}

TEST(each_event_is_a_metric) {
    Profile *profile = profile_from_fixture(FORMAT, "perf-report/two-events.txt");
    assert_int_equal(profile->metrics.count, 2);
    assert_string_equal(unit_of(profile, profile->default_metric), UNIT_SECONDS);
    assert_near(stored_total(profile, "page-faults"), 151, 0);
    profile_free(profile);
}

TEST(a_groups_event_count_is_no_events_total) {
    Profile *profile = profile_from_fixture(FORMAT, "perf-report/group.txt");
    assert_near(stored_total(profile, "task-clock"), 0.335335335, 1e-9);
    assert_near(stored(profile, "task-clock", "grind").self, 0.185185185, 1e-9);
    profile_free(profile);
    profile = profile_from_fixture(FORMAT, "perf-report/separator.txt");
    assert_string_equal(unit_of(profile, 1), UNIT_PERCENT);
    assert_near(stored(profile, "task-clock", "grind").self, 55.22, 1e-6);
    profile_free(profile);
}

TEST(two_runs_are_not_added_together) {
    Profile *profile = profile_from_text(FORMAT, HEADING "100.00%  mill  mill  [.] grind\n" HEADING
                                                         "100.00%  mill  mill  [.] grind\n");
    assert_int_equal(profile->metrics.count, 2);
    assert_near(stored(profile, NULL, "grind").self, 100, 0);
    profile_free(profile);
}

TEST(a_hierarchy_counts_only_its_leaves) {
    Profile *profile = profile_from_fixture(FORMAT, "perf-report/hierarchy.txt");
    assert_near(stored(profile, NULL, "grind").self_percent, 55.45, 1e-9);
    assert_string_equal(module_of(profile, "grind"), "mill");
    assert_string_equal(thread_of(profile, 0), "flour mill");
    assert_near((double)profile->metrics.items[0].sum, 312312312, 2e5);
    profile_free(profile);
}

TEST(source_lines_become_frames) {
    Profile *profile = profile_from_fixture(FORMAT, "perf-report/source-lines.txt");
    Frame frame = profile->frames.items[profile_sample_frame(profile, 0)];
    assert_string_equal(profile_string(profile, frame.file), "mill.c");
    assert_int_equal(frame.line, 4);
    profile_free(profile);
}

TEST(children_split_by_time_give_no_totals) {
    Profile *profile = profile_from_text(FORMAT, "# Children  Self  Time  Symbol\n"
                                                 "  90.00%  40.00%  12.100000  [.] grind\n"
                                                 "  80.00%  60.00%  12.200000  [.] grind\n");
    assert_near(stored(profile, NULL, "grind").self, 100, 1e-6);
    assert_true(isnan(stored(profile, NULL, "grind").total));
    assert_true(has_note(profile, "totals are unknown"));
    profile_free(profile);
}

TEST(a_sum_of_frequencies_is_no_time) {
    Profile *profile = profile_from_text(FORMAT, "# Samples: 255 of event 'cpu-clock'\n"
                                                 "# Event count (approx.): 1020000\n" HEADING
                                                 "  100.00%  mill  mill  [.] grind\n");
    assert_string_equal(unit_of(profile, 0), "events");
    profile_free(profile);
}

TEST(damage_is_noted) {
    Profile *profile = profile_from_text(FORMAT, HEADING "50.00%  mill  mill  [.] grind\n"
                                                         "30.00%  mill\n"
                                                         "20.00%  mill  mill  [.] si");
    assert_true(has_note(profile, "skipped"));
    assert_true(has_note(profile, "cut short"));
    profile_free(profile);
    profile = profile_from_text(FORMAT, HEADING "50.00%  mill  mill  [.] grind\n3");
    assert_true(has_note(profile, "cut off"));
    profile_free(profile);
}

TEST(other_output_of_perf_is_not_claimed) {
    static const char *const OTHERS[] = {
        "# ========\n# captured on : today\n# cmdline : perf record ./mill\n# ========\n"
        "mill 12 5.000: 1000 cpu-clock:\n\t114e grind+0x25 (/opt/mill)\n",
        "# Baseline  Delta Abs  Shared Object  Symbol\n  50.00%  +1.00%  mill  [.] grind\n",
        "Samples of my work\n50.00% done\n",
    };
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        Preview preview = {text_of(OTHERS[i]), text_of(OTHERS[i])};
        assert_int_equal(format_named(FORMAT)->probe(&preview), SCORE_NONE);
    }
}

TEST(tables_survive_pasting) {
    static const char *const FIXTURES[] = {
        "perf-report/group.txt",        "perf-report/separator.txt", "perf-report/two-events.txt",
        "perf-report/source-lines.txt", "perf-report/hierarchy.txt",
    };
    for (size_t i = 0; i < COUNT_OF(FIXTURES); i++)
        assert_survives_pasting(FORMAT, FIXTURES[i], NULL);
}

TEST(percentages_may_have_a_decimal_comma) {
    Profile *profile = profile_from_text(FORMAT, HEADING "  60,25%  mill  mill  [.] grind\n"
                                                         "  39,75%  mill  mill  [.] sift\n");
    assert_near(stored(profile, NULL, "grind").self_percent, 60.25, 1e-9);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(tabs_do_not_move_the_columns) {
    Profile *profile =
        profile_from_text(FORMAT, "# Overhead  Symbol\t\t\t       Source:Line\n"
                                  "# ........  .................................  ...........\n"
                                  "   100.00%  [.] grind\t\t\t       mill.c:4\n");
    assert_near(stored(profile, NULL, "grind").self_percent, 100, 0);
    profile_free(profile);
}

#define TABLE_OF(event, count, rows) "# Samples: 10 of event '" event "'\n" count HEADING rows

TEST(the_tables_of_both_kinds_of_core_are_added) {
    Profile *profile = profile_from_text(
        FORMAT, TABLE_OF("cpu_atom/cycles:u/", "# Event count (approx.): 1000\n",
                         "  100.00%  mill  mill  [.] sift\n")
                    TABLE_OF("cpu_core/cycles:u/", "# Event count (approx.): 9000\n",
                             "  90.00%  mill  mill  [.] grind\n  10.00%  mill  mill  [.] sift\n"));
    assert_near(stored_total(profile, NULL), 10000, 0);
    assert_near(stored(profile, "cycles:u (all cores)", "sift").self, 1900, 0);
    assert_near(stored(profile, NULL, "sift").self_percent, 19, 1e-9);
    assert_near(stored(profile, "cpu_atom/cycles:u/", "sift").self_percent, 100, 0);
    profile_free(profile);
    profile = profile_from_text(
        FORMAT, TABLE_OF("cpu_atom/cycles/", "", "  100.00%  mill  mill  [.] sift\n")
                    TABLE_OF("cpu_core/cycles/", "", "  100.00%  mill  mill  [.] grind\n"));
    assert_int_equal(severity_of(profile, "one kind of core"), SEVERITY_DOUBT);
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_are_shares_of_the_event_count),
        cmocka_unit_test(collapsed_cells_keep_their_spaces),
        cmocka_unit_test(an_uncertain_boundary_gets_a_note),
        cmocka_unit_test(rows_without_symbols_take_the_finest_name),
        cmocka_unit_test(a_filter_names_the_column_that_it_removes),
        cmocka_unit_test(each_event_is_a_metric),
        cmocka_unit_test(a_groups_event_count_is_no_events_total),
        cmocka_unit_test(two_runs_are_not_added_together),
        cmocka_unit_test(a_hierarchy_counts_only_its_leaves),
        cmocka_unit_test(source_lines_become_frames),
        cmocka_unit_test(children_split_by_time_give_no_totals),
        cmocka_unit_test(a_sum_of_frequencies_is_no_time),
        cmocka_unit_test(damage_is_noted),
        cmocka_unit_test(other_output_of_perf_is_not_claimed),
        cmocka_unit_test(tables_survive_pasting),
        cmocka_unit_test(percentages_may_have_a_decimal_comma),
        cmocka_unit_test(tabs_do_not_move_the_columns),
        cmocka_unit_test(the_tables_of_both_kinds_of_core_are_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
