#include "tests/support/profiles.h"

TEST(callers_and_callees_add_arcs_and_no_rows) {
    Profile *profile = profile_from_fixture("pstats", "pstats/shop.txt");
    assert_near(stored(profile, NULL, "fib").calls, 150054, 1e-9);
    assert_near(stored(profile, NULL, "fib").self, 0.374, 1e-9);
    assert_near(stored(profile, NULL, "order").total, 0.724, 1e-9);
    assert_near(stored_arc(profile, NULL, "main", "order").calls, 2, 1e-9);
    assert_near(stored_arc(profile, NULL, "main", "order").total, 0.724, 1e-9);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("pstats", "pstats/shop.txt", NULL);
}

TEST(a_run_printed_twice_counts_once) {
    Profile *profile = profile_from_text("pstats", "9 function calls in 2.000 seconds\n"
                                                   "4 0.500 0.125 1.000 0.250 a b.py:3(f)\n"
                                                   "9 function calls in 2.000 seconds\n"
                                                   "4 0.500 0.125 1.000 0.250 a b.py:3(f)\n");
    assert_near(stored(profile, NULL, "f").self, 0.5, 1e-9);
    assert_near(stored(profile, NULL, "(not listed)").self, 1.5, 1e-9);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(another_run_is_left_out) {
    Profile *profile = profile_from_text("pstats", "9 function calls in 2.000 seconds\n"
                                                   "4 0.500 0.125 1.000 0.250 a b.py:3(f)\n"
                                                   "9 function calls in 3.000 seconds\n"
                                                   "4 0.500 0.125 1.000 0.250 a b.py:3(g)\n");
    assert_near(stored(profile, NULL, "(not listed)").self, 1.5, 1e-9);
    assert_true(has_note(profile, "Another report"));
    profile_free(profile);
}

TEST(a_row_without_calls_has_no_times_per_call) {
    Profile *profile = profile_from_text("pstats", "9 function calls in 2.000 seconds\n"
                                                   "4 0.500 0.125 1.000 0.250 a b.py:3(f)\n"
                                                   "0 0.250 0.750 profile:0(profiler)\n");
    assert_near(stored(profile, NULL, "profiler").total, 0.75, 1e-9);
    profile_free(profile);
}

TEST(a_cut_name_is_noted) {
    Profile *profile = profile_from_text("pstats", "9 function calls in 2.000 seconds\n"
                                                   "4 0.500 0.125 1.000 0.250 a b.py:3(f)\n"
                                                   "1 0.250 0.250 0.250 0.250 a.p");
    assert_true(has_note(profile, "cut off"));
    profile_free(profile);
}

TEST(callers_alone_are_refused) {
    assert_refused(text_of("Function was called by...\na.py:1(f) <- 2 0.1 0.2 a.py:5(g)\n"),
                   "print_stats");
}

TEST(samples_are_not_calls) {
    Profile *profile = profile_from_text(
        "pstats", "30 function calls in 0.020 seconds\n"
                  "nsamples tottime persample cumtime persample filename:lineno(function)\n"
                  "30/20 0.020 0.001 0.030 0.002 a.py:3(f)\n");
    assert_near(stored(profile, NULL, "f").self, 0.02, 1e-9);
    assert_true(isnan(stored(profile, NULL, "f").calls));
    assert_true(has_note(profile, "sampled"));
    profile_free(profile);
}

TEST(the_samplers_percentages_are_not_times) {
    assert_refused(text_of("20/30 66.7 20.000 100.0 30.000 a.py:3(f)\n"), "--collapsed");
}

TEST(a_name_may_hold_parentheses) {
    Profile *profile =
        profile_from_text("pstats", "1 0.500 0.500 1.000 1.000 profile:0(main(2)) (sic)\n");
    assert_near(stored(profile, NULL, "main(2)").total, 1, 1e-9);
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callers_and_callees_add_arcs_and_no_rows),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(a_run_printed_twice_counts_once),
        cmocka_unit_test(another_run_is_left_out),
        cmocka_unit_test(a_row_without_calls_has_no_times_per_call),
        cmocka_unit_test(a_cut_name_is_noted),
        cmocka_unit_test(callers_alone_are_refused),
        cmocka_unit_test(samples_are_not_calls),
        cmocka_unit_test(the_samplers_percentages_are_not_times),
        cmocka_unit_test(a_name_may_hold_parentheses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
