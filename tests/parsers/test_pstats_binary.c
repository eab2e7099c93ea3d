/* The fixtures' figures are those of pstats.Stats. */
#include "tests/support/profiles.h"
#include "tests/support/report.h"

#define CPROFILE "pstats-binary/cprofile.prof"
#define BYTES(literal) ((Text){(literal), sizeof(literal) - 1})

TEST(rows_and_calls_are_measured) {
    Profile *profile = profile_from_fixture("pstats-binary", CPROFILE);
    Stored prove = stored(profile, NULL, "prove");
    assert_near(stored_total(profile, NULL), 0.164492295, 1e-8);
    assert_near(prove.self, 3.2773e-05, 1e-9);
    assert_near(prove.total, 0.098703573, 1e-9);
    assert_near(prove.calls, 31, 0);
    assert_int_equal(prove.function->line, 5);
    Stored recursion = stored_arc(profile, NULL, "prove", "prove");
    assert_near(recursion.calls, 30, 0);
    assert_near(recursion.total, 0.095440373, 1e-9);
    assert_near(stored_arc(profile, NULL, "prove", "knead").self, 3.3104e-05, 1e-9);
    assert_int_equal(stored(profile, NULL, "{built-in method builtins.sum}").function->file, 0);
    assert_near(stored(profile, NULL, "p\xc3\xa9trir").calls, 1, 0);
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_ARCS_MEASURED);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

/* Its names are references into the script's code object. */
TEST(the_profile_module_counts_callers) {
    Profile *profile = profile_from_fixture("pstats-binary", "pstats-binary/profile.prof");
    assert_near(stored(profile, NULL, "<script>").calls, 1, 0);
    assert_near(stored_arc(profile, NULL, "prove", "knead").calls, 30, 0);
    assert_true(isnan(stored_arc(profile, NULL, "prove", "knead").total));
    assert_true(has_note(profile, "use cProfile"));
    profile_free(profile);
}

TEST(samples_are_not_taken_for_calls) {
    Buffer bytes = {0};
    read_whole_file("pstats-binary/sampled.prof", &bytes);
    /* The mark that says so comes last, and a cut removes it. */
    for (size_t cut = 0; cut <= 10; cut += 10) {
        Profile *profile = profile_from_bytes("pstats-binary",
                                              text_before(buffer_text(&bytes), bytes.length - cut));
        assert_near(stored(profile, NULL, "knead").self, 0.004, 1e-9);
        assert_true(isnan(stored(profile, NULL, "knead").calls));
        assert_near(stored_arc(profile, NULL, "prove", "knead").total, 0.02, 1e-9);
        assert_true(isnan(stored_arc(profile, NULL, "prove", "knead").calls));
        profile_free(profile);
    }
    buffer_free(&bytes);
}

/* Python's sampler counts a call once for each frame, so in a cycle it can pass any real time. */
TEST(a_call_in_a_cycle_takes_no_longer_than_its_callee) {
    const char *json = json_report(WORDS("--callers", "odd", "pstats-binary/cycle.prof"));
    assert_near(json_field(json, "even", "total"), 0.004, 1e-9);
}

#define HALF "g\0\0\0\0\0\0\xe0\x3f"
#define PYTHON_2_KEY "(\3\0\0\0t\4\0\0\0a.pyi\3\0\0\0R\0\0\0\0"
#define PYTHON_2 "{" PYTHON_2_KEY "(\5\0\0\0i\1\0\0\0l\3\0\0\0\0\0\0\0\4\0" HALF HALF "{00"

TEST(python_2_and_long_counts_are_read) {
    Profile *profile = profile_from_bytes("pstats-binary", BYTES(PYTHON_2));
    assert_near(stored(profile, NULL, "a.py").self, 0.5, 0);
    assert_near(stored(profile, NULL, "a.py").calls, 0x1p32, 0);
    profile_free(profile);
}

TEST(damage_is_named) {
    assert_cuts_are_noticed(CPROFILE);
    assert_refused(BYTES("{" PYTHON_2_KEY "r\7\0\0\0"), "near byte 30");
    assert_refused(BYTES("{" PYTHON_2_KEY "(\5\0\0\0NNNN"), "not what pstats reads");
    Profile *profile = profile_from_bytes("pstats-binary", BYTES(PYTHON_2 PYTHON_2));
    assert_int_equal(severity_of(profile, "More data follows"), SEVERITY_INCOMPLETE);
    profile_free(profile);
}

TEST(no_total_of_a_cut_file_passes_the_whole) {
    Buffer bytes = {0};
    read_whole_file(CPROFILE, &bytes);
    Profile *profile = profile_from_bytes("pstats-binary", text_before(buffer_text(&bytes), 200));
    assert_near(stored_total(profile, NULL), 0.164490301, 1e-9);
    assert_near(stored(profile, NULL, "(not listed)").self, 0.164490301 - 0.019363332 - 5.17e-06,
                1e-9);
    profile_free(profile);
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_and_calls_are_measured),
        cmocka_unit_test(the_profile_module_counts_callers),
        cmocka_unit_test(samples_are_not_taken_for_calls),
        cmocka_unit_test(a_call_in_a_cycle_takes_no_longer_than_its_callee),
        cmocka_unit_test(python_2_and_long_counts_are_read),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(no_total_of_a_cut_file_passes_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
