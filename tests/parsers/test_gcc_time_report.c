#include "tests/support/profiles.h"

#define FORMAT "gcc-time-report"
#define FIXTURE "gcc-time-report/build.txt"
#define HEADING "Time variable wall GGC\n"
#define ROWS " phase parsing : 1.00 (100%) 2M (100%)\n lexing : 0.75 ( 75%) 1M ( 50%)\n"
#define TOTAL " TOTAL : 1.00 2M\n"
#define TABLE HEADING ROWS TOTAL

static double unit_time(const Profile *profile, const char *unit) {
    int64_t sum = 0;
    for (SampleId id = 0; id < profile->samples.count; id++) {
        int64_t self = column_get(&profile->metrics.items[0].self, id);
        if (self != ABSENT &&
            text_is(profile_text(profile, profile_sample_task(profile, id)->name), unit))
            sum += self;
    }
    return (double)sum / NANOSECONDS;
}

TEST(nothing_is_counted_twice) {
    Profile *profile = profile_from_fixture(FORMAT, FIXTURE);
    assert_near(unit_time(profile, "a.cpp.o"), 1, 1e-9);
    assert_near(unit_time(profile, "b.cpp.o"), 0.5, 1e-9);
    assert_near(stored(profile, NULL, "(not listed)").self, 0.15, 1e-9);
    assert_near(stored(profile, "wall", "template instantiation").self, 0.9, 1e-9);
    assert_near(stored_arc(profile, NULL, "parser (global)", "template instantiation").self, 0.15,
                1e-9);
    assert_near(stored_total(profile, "ggc"), 12 << 20, 0);
    Stored parsing = stored(profile, NULL, "phase parsing");
    assert_near(parsing.total, 1.1, 1e-9);
    assert_true(isnan(parsing.self));
    assert_int_equal(parsing.function->flags, FUNCTION_FRONT_END);
    assert_int_equal(stored(profile, NULL, "phase opt and generate").function->flags,
                     FUNCTION_BACK_END);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting(FORMAT, FIXTURE, NULL);
}

TEST(commands_and_build_lines_name_units) {
    Profile *profile = profile_from_text(
        FORMAT, "gcc -c quiet.c\n"
                "g++-13 -ftime-report -c a.cc\n" TABLE "[100%] Building C object lib/b.o\n"
                "cd lib && /usr/bin/cc -ftime-report -o b.o -c b.c\n" TABLE TABLE);
    assert_near(unit_time(profile, "a.cc"), 1, 0);
    assert_near(unit_time(profile, "lib/b.o"), 1, 0);
    assert_near(unit_time(profile, "unit 3"), 1, 0);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(parallel_compiles_are_numbered) {
    Profile *profile = profile_from_text(FORMAT, "CC a.o\nCC b.o\n" TABLE "CC c.o\n" TABLE TABLE);
    assert_near(unit_time(profile, "unit 2"), 1, 0);
    assert_near(unit_time(profile, "b.o") + unit_time(profile, "c.o"), 0, 0);
    assert_true(has_note(profile, "numbered"));
    profile_free(profile);
}

TEST(interleaved_tables_are_pooled) {
    Profile *profile = profile_from_text(FORMAT, HEADING HEADING ROWS ROWS TOTAL TOTAL TABLE);
    assert_near(unit_time(profile, "mixed units 1"), 2, 0);
    assert_near(stored_total(profile, NULL), 3, 0);
    assert_true(has_note(profile, "into each other"));
    profile_free(profile);
}

TEST(phases_stand_in_for_a_cut_total) {
    Profile *profile = profile_from_text(FORMAT, HEADING ROWS " TOTAL : 1.00 2");
    assert_near(stored_total(profile, "wall"), 1, 0);
    assert_near(stored_total(profile, "ggc"), 2 << 20, 0);
    assert_int_equal(profile->notes.count, 1);
    profile_free(profile);
}

TEST(unreadable_rows_are_named_as_the_cause) {
    assert_refused(text_of(HEADING " parser : 0,50 (50%) 0,00 ( 0%) 0,50 (50%) 1M (50%)\n"),
                   "none of its rows");
}

TEST(module_timers_overlap_the_passes) {
    Profile *profile =
        profile_from_text(FORMAT, HEADING ROWS " module import : 0.70 ( 70%) 1M ( 50%)\n"
                                               " module mapper : 0.20 ( 20%) 0 ( 0%)\n" TOTAL);
    assert_near(stored_total(profile, NULL), 1, 1e-9);
    assert_near(stored(profile, NULL, "module import").total, 0.7, 1e-9);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(a_compile_without_a_table_leaves_the_others_their_names) {
    Profile *profile = profile_from_text(FORMAT, "CC a.o\nCXX b.o\n" TABLE "CXX c.o\n" TABLE);
    assert_near(unit_time(profile, "b.o") + unit_time(profile, "c.o"), 2, 0);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
    profile = profile_from_text(FORMAT, "CXX a.o\nCXX b.o\n" TABLE "CXX c.o\n" TABLE "CXXLD app\n");
    assert_near(unit_time(profile, "b.o") + unit_time(profile, "c.o"), 2, 0);
    assert_true(has_note(profile, "printed no table"));
    profile_free(profile);
}

TEST(a_parallel_log_is_not_taken_for_one_in_sequence) {
    const char *logs[] = {"CXX a.o\nCXX b.o\n" TABLE "CC c.o\n" TABLE "CXXLD app\n",
                          "CXX a.o\nCXX b.o\n" TABLE "CXX c.o\n" TABLE};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        Profile *profile = profile_from_text(FORMAT, logs[i]);
        assert_near(unit_time(profile, "unit 1") + unit_time(profile, "unit 2"), 2, 0);
        profile_free(profile);
    }
}

TEST(a_scan_for_modules_belongs_to_its_source) {
    Profile *profile =
        profile_from_text(FORMAT, "[1/4] Scanning /src/lib/a.cpp for CXX dependencies\n" TABLE
                                  "[2/4] Scanning /src/a.cpp for CXX dependencies\n"
                                  "[3/4] Building CXX object CMakeFiles/app.dir/lib/a.cpp.o\n" TABLE
                                  "[4/4] Building CXX object CMakeFiles/app.dir/a.cpp.o\n" TABLE);
    assert_near(unit_time(profile, "CMakeFiles/app.dir/lib/a.cpp.o"), 2, 0);
    assert_near(unit_time(profile, "CMakeFiles/app.dir/a.cpp.o"), 1, 0);
    profile_free(profile);
}

TEST(a_failed_build_and_an_overloaded_machine_get_warnings) {
    const char *failures[] = {TABLE "FAILED: [code=1] dir/b.o\n",
                              TABLE "gmake[2]: *** [Makefile:7: dir/b.o] Error 1\n"};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        Profile *profile = profile_from_text(FORMAT, failures[i]);
        assert_int_equal(severity_of(profile, "failed at b.o"), SEVERITY_INCOMPLETE);
        profile_free(profile);
    }
    Profile *profile =
        profile_from_text(FORMAT, TABLE "make: [Makefile:7: tidy] Error 1 (ignored)\n");
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
    profile =
        profile_from_text(FORMAT, "Time variable usr sys wall GGC\n"
                                  " lexing : 15.00 (100%) 1.00 (100%) 774.00 (100%) 1M (100%)\n"
                                  " TOTAL : 15.00 1.00 774.00 1M\n");
    assert_int_equal(severity_of(profile, "774 s of wall time for 16 s of CPU"), SEVERITY_DOUBT);
    profile_free(profile);
}

TEST(a_log_that_ends_on_an_early_compile_is_incomplete) {
    const char *early[] = {"[1/3] Building CXX object a.o\n" TABLE,
                           "[ 33%] Building CXX object a.o\n" TABLE "[ 66%] Building CXX object b"};
    for (size_t i = 0; i < COUNT_OF(early); i++) {
        Profile *profile = profile_from_text(FORMAT, early[i]);
        assert_int_equal(severity_of(profile, "ends before the build does"), SEVERITY_INCOMPLETE);
        profile_free(profile);
    }
    const char *whole[] = {"[1/1] Building CXX object a.o\n" TABLE,
                           "[1/2] Building CXX object a.o\n" TABLE "[1/2] Install the project...\n",
                           "make: *** No rule to make target 'distclean'.  Stop.\n" TABLE};
    for (size_t i = 0; i < COUNT_OF(whole); i++) {
        Profile *profile = profile_from_text(FORMAT, whole[i]);
        assert_int_equal(warning_count(profile), 0);
        profile_free(profile);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_counted_twice),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(commands_and_build_lines_name_units),
        cmocka_unit_test(parallel_compiles_are_numbered),
        cmocka_unit_test(interleaved_tables_are_pooled),
        cmocka_unit_test(phases_stand_in_for_a_cut_total),
        cmocka_unit_test(unreadable_rows_are_named_as_the_cause),
        cmocka_unit_test(module_timers_overlap_the_passes),
        cmocka_unit_test(a_compile_without_a_table_leaves_the_others_their_names),
        cmocka_unit_test(a_parallel_log_is_not_taken_for_one_in_sequence),
        cmocka_unit_test(a_scan_for_modules_belongs_to_its_source),
        cmocka_unit_test(a_failed_build_and_an_overloaded_machine_get_warnings),
        cmocka_unit_test(a_log_that_ends_on_an_early_compile_is_incomplete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
