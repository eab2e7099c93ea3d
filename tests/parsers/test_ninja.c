#include "tests/support/profiles.h"

#define FIXTURE "ninja/two-builds.txt"
#define V5 "# ninja log v5\n"
#define V7 "# ninja log v7\n"
/* `stamp` is five digits of milliseconds. */
#define STEP(start, end, stamp, output)                                                            \
#start "\t" #end "\t17000000" stamp "000001\t" output "\tabcdef012345678\n"

static void assert_timeline(const char *log, const char *expected) {
    Profile *profile = profile_from_text("ninja", log);
    Buffer names = {0};
    for (size_t step = 0; step < profile->timeline.count; step++)
        buffer_printf(
            &names, "%s ",
            profile_string(
                profile, profile->functions.items[profile_interval_function(profile, step)].name));
    assert_string_equal(buffer_string(&names), expected);
    assert_int_equal(has_note(profile, "no timeline"), !names.length);
    buffer_free(&names);
    profile_free(profile);
}

static const char *kind_of(const Profile *profile, const char *name) {
    return profile_string(profile, stored(profile, NULL, name).function->phase);
}

TEST(each_command_counts_once_with_its_latest_time) {
    Profile *profile = profile_from_fixture("ninja", FIXTURE);
    assert_near(stored(profile, NULL, "src/a.o").self, 0.6, 1e-9);
    assert_near(stored_total(profile, NULL), 2.498, 1e-9);
    assert_string_equal(kind_of(profile, "src/b c.o"), "compile");
    assert_string_equal(kind_of(profile, "app"), "link");
    assert_string_equal(kind_of(profile, "table.h"), "other");
    assert_int_equal(profile->timeline.count, 3);
    assert_int_equal(ARRAY_LAST(profile->timeline).end, NANOSECONDS);
    assert_true(has_note(profile, "3 of the 4 steps"));
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("ninja", FIXTURE, NULL);
}

TEST(mtimes_part_builds_that_order_does_not) {
    assert_timeline(V5 STEP(0, 100, "00100", "a") STEP(0, 900, "30900", "b"), "b ");
}

TEST(a_recompacted_log_has_a_timeline) {
    assert_timeline(V7 STEP(500, 900, "30500", "c") STEP(0, 700, "00000", "old")
                        STEP(0, 500, "30000", "a") STEP(1, 200, "30001", "b"),
                    "a b c ");
}

TEST(an_untouched_output_stays_in_its_build) {
    assert_timeline(V5 STEP(0, 100, "30100", "a") STEP(100, 200, "00000", "b")
                        STEP(200, 300, "30300", "c"),
                    "a b c ");
}

TEST(a_last_build_that_cannot_be_told_is_not_guessed) {
    assert_timeline(V5 "0\t90\t0\ta\t1\n0\t50\t0\tb\t2\n", "");
    assert_timeline(V7 STEP(0, 100, "00000", "a") STEP(0, 60000, "20000", "b"), "");
}

TEST(a_cut_hash_makes_no_second_command) {
    Profile *profile = profile_from_text("ninja", V5 "0\t90\t0\ta\tabcd\n0\t90\t0\t/b/a\tab");
    assert_near(stored_total(profile, NULL), 0.09, 1e-9);
    profile_free(profile);
}

TEST(an_older_layout_is_refused) {
    assert_refused(text_of("# ninja log v4\n0\t9\t0\ta\tcc a.c\n"), "older than v5");
}

TEST(unreadable_rows_are_named_as_the_cause) {
    assert_refused(text_of(V5 "0,9,0,a.o,abcdef012345678\n"), "from line 2; a row should be");
    assert_refused(text_of(V5 "\"0\",\"9\",\"0\",\"a.o\",\"abc\"\n"), "separated by tabs");
    assert_refused(text_of(V5), "no samples");
}

TEST(the_clock_starts_again_after_the_build_file_is_made) {
    Profile *profile = profile_from_text("ninja", V7 STEP(1, 5000, "15000", "build.ninja")
                                                      STEP(1, 1500, "15030", "a.o")
                                                          STEP(1500, 3000, "16530", "app"));
    assert_int_equal(profile->timeline.count, 3);
    assert_int_equal(profile->timeline.items[1].start, 5001 * (int64_t)NANOSECONDS / 1000);
    assert_int_equal(ARRAY_LAST(profile->timeline).end, 8 * (int64_t)NANOSECONDS);
    assert_near(stored(profile, NULL, "a.o").self, 1.499, 1e-9);
    profile_free(profile);
}

TEST(start_times_that_count_up_are_not_taken_for_line_numbers) {
    assert_timeline(V7 STEP(1, 100, "10001", "a.o") STEP(2, 200, "10002", "b.o")
                        STEP(3, 300, "10003", "c.o"),
                    "a.o b.o c.o ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_command_counts_once_with_its_latest_time),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(mtimes_part_builds_that_order_does_not),
        cmocka_unit_test(a_recompacted_log_has_a_timeline),
        cmocka_unit_test(an_untouched_output_stays_in_its_build),
        cmocka_unit_test(a_last_build_that_cannot_be_told_is_not_guessed),
        cmocka_unit_test(a_cut_hash_makes_no_second_command),
        cmocka_unit_test(an_older_layout_is_refused),
        cmocka_unit_test(unreadable_rows_are_named_as_the_cause),
        cmocka_unit_test(the_clock_starts_again_after_the_build_file_is_made),
        cmocka_unit_test(start_times_that_count_up_are_not_taken_for_line_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
