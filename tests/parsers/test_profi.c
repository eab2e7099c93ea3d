#include "tests/support/profiles.h"

TEST(times_are_inclusive) {
    Profile *profile = profile_from_fixture("profi", "profi/shop.txt");
    assert_near(stored(profile, NULL, "order").total, 12.5, 1e-9);
    assert_near(stored(profile, NULL, "order").calls, 16000, 1e-9);
    assert_true(isnan(stored(profile, NULL, "order").self));
    assert_true(isnan(stored(profile, NULL, "floor").total));
    assert_int_equal(stored(profile, NULL, "Anon").functions, 2);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("profi", "profi/shop.txt", NULL);
}

TEST(impossible_times_are_unknown) {
    Profile *profile = profile_from_text("profi", "| TOTAL TIME = 2.0\n"
                                                  "| a.lua : f : 1 : 1.000 : 50.00% : 3 |\n"
                                                  "| a.lua : g : 5 : 90.000 : 4500.00% : 7 |\n");
    assert_true(isnan(stored(profile, NULL, "g").total));
    assert_near(stored(profile, NULL, "g").calls, 7, 1e-9);
    assert_true(has_note(profile, "impossible"));
    profile_free(profile);
}

TEST(a_cut_count_is_noted) {
    Profile *profile = profile_from_text("profi", "| TOTAL TIME = 2.0\n"
                                                  "| a.lua : f : 1 : 1.000 : 50.00% : 3 |\n"
                                                  "| a.lua : g : 5 : 0.500 : 25.00% : 7");
    assert_true(has_note(profile, "cut short"));
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_inclusive),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(impossible_times_are_unknown),
        cmocka_unit_test(a_cut_count_is_noted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
