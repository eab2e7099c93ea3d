#include "tests/support/profiles.h"

#define FIXTURE "lua-calls/shop.txt"

TEST(counts_are_the_cost) {
    Profile *profile = profile_from_fixture("lua-calls", FIXTURE);
    assert_true(profile->metrics.items[0].counts_calls && profile->metrics.items[0].omits_rows);
    assert_near(stored_total(profile, "calls"), 1000, 0);
    assert_int_equal(stored(profile, NULL, "restock").functions, 2);
    assert_near(stored(profile, NULL, "restock").calls, 530, 0);
    assert_near(stored(profile, NULL, "pairs").self, 20, 0);
    profile_free(profile);
}

TEST(nameless_rows_are_labelled_from_their_source) {
    Profile *profile = profile_from_fixture("lua-calls", FIXTURE);
    assert_near(stored(profile, NULL, "Shelf:find").self, 300, 0);
    assert_near(stored(profile, NULL, "function (item, n)").self, 100, 0);
    assert_near(stored(profile, NULL, "ring").self, 50, 0);
    profile_free(profile);
}

TEST(wrapped_source_lines_are_joined) {
    Profile *profile = profile_from_fixture("lua-calls", FIXTURE);
    assert_int_equal(profile->snippets.count, 5);
    assert_contains(profile_string(profile, profile->snippets.items[2].text), "return function(");
    assert_contains(profile_string(profile, profile->snippets.items[3].text), "setup()\n");
    assert_contains(profile_string(profile, profile->snippets.items[4].text), "fourth_drawer, key");
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("lua-calls", FIXTURE, NULL);
}

TEST(a_count_that_may_be_cut_is_kept_with_a_note) {
    Profile *profile = profile_from_text("lua-calls", "a.lua:1 90\nfunction f()\n\na.lua:5:g 8");
    assert_near(stored_total(profile, NULL), 98, 0);
    assert_true(has_note(profile, "may be cut short"));
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_the_cost),
        cmocka_unit_test(nameless_rows_are_labelled_from_their_source),
        cmocka_unit_test(wrapped_source_lines_are_joined),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(a_count_that_may_be_cut_is_kept_with_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
