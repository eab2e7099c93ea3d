#include "tests/support/profiles.h"

#define FIXTURE "rubinius/sampler.txt"

TEST(reads_rows_with_gc_outside_the_total) {
    Profile *profile = profile_from_fixture("rubinius", FIXTURE);
    assert_near(stored_total(profile, "slices"), 200, 0);
    assert_near(stored(profile, NULL, "VM.primitive => at").self, 50, 0);
    assert_near(stored(profile, NULL, "Shop#open").total_percent, 90, 0);
    assert_true(isnan(stored(profile, NULL, "Shop#close").total));
    assert_near(stored(profile, NULL, "(not listed)").self, 10, 0);
    assert_true(has_note(profile, "GC outside"));
    assert_int_equal(profile->notes.count, 1);
    profile_free(profile);
}

TEST(arcs_are_the_union_of_both_lists) {
    Profile *profile = profile_from_fixture("rubinius", FIXTURE);
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_ARCS_CALLEE_SELF);
    assert_near(stored_arc(profile, NULL, "Shop#open", "Shelf#[]").self, 70, 0);
    assert_near(stored_arc(profile, NULL, "Shop#close", "Shelf#[]").self, 30, 0);
    assert_near(stored_arc(profile, NULL, "Shelf#[]", "VM.primitive => at").self, 50, 0);
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("rubinius", FIXTURE, NULL);
}

TEST(a_missing_total_is_estimated) {
    Profile *profile = profile_from_text("rubinius", "% time slices name\n25.00 10 Shop#open\n");
    assert_near(stored_total(profile, NULL), 40, 0);
    assert_true(has_note(profile, "estimated"));
    profile_free(profile);
}

TEST(a_second_run_is_left_out) {
    Buffer both = {0};
    read_whole_file(FIXTURE, &both);
    read_whole_file(FIXTURE, &both);
    Profile *profile = profile_from_bytes("rubinius", buffer_text(&both));
    assert_near(stored(profile, NULL, "Shelf#[]").self, 100, 0);
    assert_true(has_note(profile, "Another report"));
    profile_free(profile);
    buffer_free(&both);
}

TEST(the_collector_has_a_second_name) {
    Profile *profile = profile_from_text(
        "rubinius", "Total slices: 10, 99 clocks\n"
                    "% time slices name\n60.00 6 A#f\n30.00 3 VM.garbage_collection\n");
    assert_near(stored(profile, NULL, "(not listed)").self, 4, 0);
    assert_true(has_note(profile, "GC outside"));
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_rows_with_gc_outside_the_total),
        cmocka_unit_test(arcs_are_the_union_of_both_lists),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(a_missing_total_is_estimated),
        cmocka_unit_test(a_second_run_is_left_out),
        cmocka_unit_test(the_collector_has_a_second_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
