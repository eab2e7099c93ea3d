#include "tests/support/profiles.h"

TEST(indented_rows_are_shares_of_the_row_above) {
    Profile *profile = profile_from_fixture("luajit", "luajit/callers.txt");
    assert_near(stored(profile, NULL, "price").self, 60, 1e-9);
    assert_near(stored(profile, NULL, "(not listed)").self, 6, 1e-9);
    assert_near(stored_arc(profile, NULL, "order", "price").self, 45, 1e-9);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("luajit", "luajit/callers.txt", NULL);
}

TEST(vm_states_are_not_callers) {
    Profile *profile = profile_from_text("luajit", "90%  a.lua:f\n"
                                                   "  <- 78%  C code\n");
    assert_near(stored(profile, NULL, "f").self, 90, 1e-9);
    assert_int_equal(profile->arcs.count, 0);
    profile_free(profile);
}

TEST(chains_charge_their_innermost_frame) {
    Profile *profile = profile_from_text("luajit", "50%  g > f\n"
                                                   "30%  h > f\n");
    assert_near(stored(profile, NULL, "f").self, 80, 1e-9);
    assert_near(stored_arc(profile, NULL, "h", "f").self, 30, 1e-9);
    profile_free(profile);
}

TEST(an_inverted_split_charges_the_callees) {
    Profile *profile = profile_from_text("luajit", "80%  g\n"
                                                   "  -> 50%  f\n"
                                                   "  -> 50%  h\n");
    assert_near(stored(profile, NULL, "f").self, 40, 1e-9);
    assert_true(isnan(stored(profile, NULL, "g").self));
    profile_free(profile);
}

TEST(raw_counts_are_samples) {
    Profile *profile = profile_from_text("luajit", "  300  a.lua:4\n"
                                                   "  100  a.lua:9\n");
    assert_near(stored(profile, NULL, "a.lua:4").self, 300, 1e-9);
    assert_true(has_note(profile, "listed samples"));
    profile_free(profile);
}

TEST(annotated_source_gives_lines) {
    Profile *profile = profile_from_text("luajit", "====== a.lua ======\n"
                                                   "@@ 7 @@\n"
                                                   "      | do\n"
                                                   "  20% | f()\n"
                                                   "  70% | g()\n");
    assert_near(stored(profile, NULL, "a.lua:9").self, 70, 1e-9);
    profile_free(profile);
}

TEST(the_programs_own_output_is_no_row) {
    Profile *profile = profile_from_text("luajit", "50% done\n"
                                                   "100% done\n"
                                                   "70%  a.lua:f\n");
    assert_near(stored(profile, NULL, "(not listed)").self, 30, 1e-9);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(another_run_is_left_out) {
    Profile *profile = profile_from_text("luajit", "70%  a.lua:f\n"
                                                   "60%  a.lua:f\n");
    assert_near(stored(profile, NULL, "f").self, 70, 1e-9);
    assert_true(has_note(profile, "left out"));
    profile_free(profile);
}

TEST(a_zone_may_start_with_a_digit) {
    Profile *profile = profile_from_text("luajit", "60%  sound\n30%  2d\n10%  (none)\n");
    assert_near(stored(profile, NULL, "2d").self, 30, 1e-9);
    assert_near(stored(profile, NULL, "sound").self, 60, 1e-9);
    profile_free(profile);
}

TEST(zones_are_not_callers) {
    Profile *profile = profile_from_text(
        "luajit", "60%  a.lua:f\n  <- 100%  sound\n40%  a.lua:g\n  <- 100%  (none)\n");
    assert_int_equal(profile->arcs.count, 0);
    assert_near(stored(profile, NULL, "f").self, 60, 1e-9);
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indented_rows_are_shares_of_the_row_above),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(vm_states_are_not_callers),
        cmocka_unit_test(chains_charge_their_innermost_frame),
        cmocka_unit_test(an_inverted_split_charges_the_callees),
        cmocka_unit_test(raw_counts_are_samples),
        cmocka_unit_test(annotated_source_gives_lines),
        cmocka_unit_test(the_programs_own_output_is_no_row),
        cmocka_unit_test(another_run_is_left_out),
        cmocka_unit_test(a_zone_may_start_with_a_digit),
        cmocka_unit_test(zones_are_not_callers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
