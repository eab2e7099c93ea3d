#include "tests/support/profiles.h"

#define FIXTURE "xprof/threads.txt"

TEST(the_total_is_the_unblocked_ticks_of_all_threads) {
    Profile *profile = profile_from_fixture("xprof", FIXTURE);
    assert_near(stored_total(profile, NULL), 200, 0);
    assert_near(stored(profile, NULL, "shop.Till.ring").self, 38, 0);
    assert_true(isnan(stored(profile, NULL, "shop.Till.ring").self_percent));
    assert_near(stored(profile, NULL, "(Class loader)").self, 9, 0);
    assert_near(stored(profile, NULL, "(not listed)").self, 18, 0);
    assert_true(has_note(profile, "Blocked ticks (30)"));
    assert_int_equal(profile->notes.count, 1);
    assert_near(stored(profile, "stages", "parse").self, 12.5, 0);
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("xprof", FIXTURE, NULL);
}

TEST(stages_alone_are_read_if_the_format_is_named) {
    Profile *profile = profile_from_text_as("xprof", "Stage parse : 2.500\nStage mast : 31.2");
    assert_near(stored_total(profile, NULL), 2.5, 0);
    assert_true(has_note(profile, "Line 2"));
    profile_free(profile);
}

TEST(a_table_cut_before_its_blocked_ticks_does_not_count_them) {
    Profile *profile = profile_from_text("xprof", "Flat profile of 9.00 secs (900 total ticks): a\n"
                                                  "Compiled + native Method\n"
                                                  "50.0% 20 + 0 shop.Till.ring\n"
                                                  "75.0% 30 + 0 Tot");
    assert_near(stored_total(profile, NULL), 40, 0);
    assert_int_equal(stored(profile, NULL, "Tot").functions, 0);
    assert_true(has_note(profile, "estimated"));
    assert_true(has_note(profile, "cut off"));
    profile_free(profile);
}

TEST(a_second_run_is_left_out) {
    Buffer both = {0};
    read_whole_file(FIXTURE, &both);
    read_whole_file(FIXTURE, &both);
    Profile *profile = profile_from_bytes("xprof", buffer_text(&both));
    assert_near(stored_total(profile, NULL), 200, 0);
    assert_near(stored(profile, "stages", "parse").self, 12.5, 0);
    assert_true(has_note(profile, "Another report"));
    profile_free(profile);
    buffer_free(&both);
}

TEST(percentages_may_have_a_decimal_comma) {
    Profile *profile = profile_from_text("xprof", "Compiled + native Method\n"
                                                  "12,5% 100 + 0 shop.Till.ring\n");
    assert_near(stored(profile, NULL, "shop.Till.ring").self, 100, 0);
    assert_near(stored_total(profile, NULL), 800, 0);
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_total_is_the_unblocked_ticks_of_all_threads),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(stages_alone_are_read_if_the_format_is_named),
        cmocka_unit_test(a_table_cut_before_its_blocked_ticks_does_not_count_them),
        cmocka_unit_test(a_second_run_is_left_out),
        cmocka_unit_test(percentages_may_have_a_decimal_comma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
