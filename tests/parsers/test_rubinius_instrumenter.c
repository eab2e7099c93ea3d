#include "tests/support/profiles.h"

TEST(the_graphs_percentage_is_self_time) {
    Profile *profile =
        profile_from_fixture("rubinius-instrumenter", "rubinius-instrumenter/graph.txt");
    assert_near(stored(profile, NULL, "#toplevel").self_percent, 25, 1e-9);
    assert_near(stored(profile, NULL, "#toplevel").total, 4, 1e-9);
    assert_near(stored_arc(profile, NULL, "#toplevel", "Shop#order {}").calls, 1200, 1e-9);
    assert_near(stored_arc(profile, NULL, "#toplevel", "Shop#order {}").total, 3, 1e-9);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("rubinius-instrumenter", "rubinius-instrumenter/graph.txt", NULL);
}

TEST(cumulative_is_inclusive) {
    Profile *profile =
        profile_from_text("rubinius-instrumenter", "75.00 3.00 3.00 2 1.50 1.50 A#f\n"
                                                   "25.00 4.00 1.00 1 1.00 4.00 A#g\n");
    assert_near(stored(profile, NULL, "A#g").total, 4, 1e-9);
    assert_near(stored(profile, NULL, "A#g").self, 1, 1e-9);
    profile_free(profile);
}

TEST(percentages_outlast_zero_seconds) {
    Profile *profile =
        profile_from_text("rubinius-instrumenter", "60.00 0.00 0.00 2 0.00 0.00 A#f\n"
                                                   "30.00 0.00 0.00 1 0.00 0.00 A#g\n");
    assert_near(stored(profile, NULL, "A#f").self, 60, 1e-9);
    assert_near(stored(profile, NULL, "A#f").calls, 2, 1e-9);
    assert_true(isnan(stored(profile, NULL, "A#f").total));
    assert_near(stored(profile, NULL, "(not listed)").self, 10, 1e-9);
    profile_free(profile);
}

TEST(gprof_keeps_its_lambdas) {
    Profile *profile =
        profile_from_text("gprof", "time seconds seconds calls ms/call ms/call name\n"
                                   "100.00 1.00 1.00 2 0.50 0.50 f::{lambda()#1}\n");
    assert_near(stored_total(profile, NULL), 1, 1e-9);
    profile_free(profile);
}

TEST(a_call_has_the_time_on_its_callers_line) {
    Profile *profile = profile_from_text(
        "rubinius-instrumenter", "[1] 20.0 1.00 1.00 1 A#f [1]\n4.00 0.00 1/4 A#g [2]\n-----\n"
                                 "1.00 1.00 1/1 A#f [1]\n[2] 80.0 4.00 0.00 4 A#g [2]\n-----\n");
    assert_near(stored_arc(profile, NULL, "A#f", "A#g").total, 1, 1e-9);
    assert_near(stored_arc(profile, NULL, "A#f", "A#g").calls, 1, 0);
    profile_free(profile);
}

TEST(the_newer_graph_is_a_call_tree) {
    Profile *profile = profile_from_text(
        "rubinius-instrumenter", "[1] 100.0 0.10 0.30 1 A#f [1]\n0.30 0.00 7 A#g [2]\n-----\n"
                                 "0.10 0.30 1 A#f [1]\n[2] 75.0 0.30 0.00 7 A#g [2]\n-----\n");
    assert_near(stored(profile, NULL, "A#f").self, 0.1, 1e-9);
    assert_true(isnan(stored(profile, NULL, "A#f").self_percent));
    assert_near(stored_total(profile, NULL), 0.4, 1e-9);
    assert_near(stored_arc(profile, NULL, "A#f", "A#g").total, 0.3, 1e-9);
    assert_near(stored_arc(profile, NULL, "A#f", "A#g").calls, 7, 0);
    assert_true(has_note(profile, "not of self time"));
    assert_int_equal(profile->notes.count, 1);
    profile_free(profile);
}

TEST(inclusive_percentages_may_add_up_to_100) {
    Profile *profile = profile_from_text(
        "rubinius-instrumenter",
        "[1] 57.1 1.00 3.00 1 A#f [1]\n-----\n[2] 42.9 3.00 0.00 7 A#g [2]\n-----\n");
    assert_true(isnan(stored(profile, NULL, "A#f").self_percent));
    assert_near(stored_total(profile, NULL), 4, 1e-9);
    profile_free(profile);
}

TEST(index_0_is_no_one_method) {
    Profile *profile = profile_from_text(
        "rubinius-instrumenter",
        "0.00 1.50 3/3 A#f [0]\n0.00 0.50 1/1 A#h [0]\n[1] 100.0 2.00 0.00 4 A#g [1]\n-----\n");
    assert_near(stored_arc(profile, NULL, "A#h", "A#g").total, 0.5, 1e-9);
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_graphs_percentage_is_self_time),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(cumulative_is_inclusive),
        cmocka_unit_test(percentages_outlast_zero_seconds),
        cmocka_unit_test(gprof_keeps_its_lambdas),
        cmocka_unit_test(a_call_has_the_time_on_its_callers_line),
        cmocka_unit_test(the_newer_graph_is_a_call_tree),
        cmocka_unit_test(inclusive_percentages_may_add_up_to_100),
        cmocka_unit_test(index_0_is_no_one_method),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
