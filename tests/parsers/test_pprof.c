#include "tests/support/profiles.h"

/* Samples come first: one packed and labelled, one unpacked, and one at a bare address. */
static const char WRITTEN[] =
    "\x12\x0d\x0a\x01\x01\x12\x02\x03\x1e\x1a\x04\x08\x08\x10\x09"
    "\x12\x06\x08\x01\x10\x01\x10\x0a"
    "\x12\x08\x0a\x02\x02\x01\x12\x02\x02\x14"
    /* Location 1 is `leaf` inlined into `root`. */
    "\x22\x10\x08\x01\x10\x01\x22\x04\x08\x01\x10\x05\x22\x04\x08\x02\x10\x15"
    "\x22\x06\x08\x02\x10\x01\x18\x40"
    "\x2a\x06\x08\x01\x10\x05\x28\x04"
    "\x2a\x06\x08\x02\x10\x06\x28\x14"
    "\x1a\x04\x08\x01\x28\x07"
    "\x0a\x04\x08\x01\x10\x02\x0a\x04\x08\x03\x10\x04"
    "\x32\x00\x32\x07samples\x32\x05"
    "count\x32\x04wall\x32\x0cmilliseconds\x32\x04leaf\x32\x04root\x32\x06/x/app"
    "\x32\x06thread\x32\x02io"
    /* `samples` is the default, and a comment follows. */
    "\x70\x01\x68\x09";

enum { WHOLE = sizeof WRITTEN - 1, AFTER_STRINGS = 4 };

static Profile *written(size_t length) {
    return profile_from_bytes("pprof", (Text){WRITTEN, length});
}

TEST(fields_come_in_any_order_and_either_packing) {
    Profile *profile = written(WHOLE);
    assert_near(stored(profile, NULL, "leaf").self, 4, 0);
    assert_near(stored(profile, "wall", "root").total, 0.06, 1e-12);
    assert_int_equal(profile->metrics.items[1].sample_count, 6);
    assert_string_equal(profile_string(profile, profile_sample_task(profile, 0)->name), "io");
    assert_string_equal(profile_string(profile, profile->facts.items[0].value), "io");
    profile_free(profile);
}

TEST(inlined_functions_and_bare_addresses_get_frames) {
    Profile *profile = written(WHOLE);
    assert_int_equal(stored(profile, NULL, "leaf").function->flags, FUNCTION_INLINED);
    assert_int_equal(stored(profile, NULL, "root").function->flags, 0);
    assert_int_equal(stored(profile, NULL, "root").function->line, 20);
    assert_near(stored(profile, NULL, "[unknown] (app)").self, 2, 0);
    assert_true(has_note(profile, "without names"));
    profile_free(profile);
}

TEST(the_last_type_is_the_default_unless_one_is_named) {
    Profile *profile = written(WHOLE - AFTER_STRINGS);
    assert_int_equal(profile->default_metric, 1);
    profile_free(profile);
}

TEST(shares_of_a_difference_are_not_of_its_net_sum) {
    /* Samples of 11 and -10. The second has a label, whose key is the last string. */
    char difference[] = "\x0a\x04\x08\x01\x10\x02\x12\x04\x08\x01\x10\x0b"
                        "\x12\x13\x08\x01\x10\xf6\xff\xff\xff\xff\xff\xff\xff\xff\x01"
                        "\x1a\x04\x08\x04\x10\x03\x22\x02\x08\x01"
                        "\x32\x00\x32\x04hits\x32\x05times\x32\x04true\x32\x0bpprof::base";
    Text bytes = {difference, sizeof difference - 1};
    Profile *profile = profile_from_bytes("pprof", bytes);
    assert_int_equal(metric_total(profile->metrics.items), 10);
    assert_true(has_note(profile, "of the base profile"));
    profile_free(profile);
    difference[bytes.length - 1] = '_';
    profile = profile_from_bytes("pprof", bytes);
    assert_int_equal(metric_total(profile->metrics.items), 21);
    assert_true(has_note(profile, "gains and losses"));
    profile_free(profile);
}

TEST(a_cut_before_the_last_string_is_never_silent) {
    for (size_t length = 1; length < WHOLE - AFTER_STRINGS; length++) {
        Error error = {0};
        Input *input = input_from_memory((Text){WRITTEN, length}, &error);
        Profile *profile = read_profile(input, format_named("pprof"), &error);
        input_close(input);
        if (profile) {
            assert_true(has_note(profile, "cut off"));
            profile_free(profile);
        } else {
            assert_contains(error.message, "cut off");
        }
    }
}

TEST(reads_a_recording_from_go) {
    Profile *profile = profile_from_fixture("pprof", "pprof/go-cpu.pb.gz");
    Stored spin = stored(profile, NULL, "main.spin");
    assert_true(spin.total > 0.9 * stored_total(profile, NULL));
    assert_near(spin.total, stored(profile, "samples", "main.spin").total / 100, 1e-9);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

/* One sample, with 0 of the last type, in two functions that `ID` and `OTHER_ID` number. */
#define SMALL(ID, OTHER_ID)                                                                        \
    "\x0a\x04\x08\x01\x10\x02\x0a\x04\x08\x03\x10\x02\x12\x07\x0a\x01\x01\x12\x02\x05\x00"         \
    "\x22\x06\x08\x01\x22\x02\x08\x01"                                                             \
    "\x2a\x04\x08" ID "\x10\x04\x2a\x04\x08" OTHER_ID "\x10\x01"                                   \
    "\x32\x00\x32\x04made\x32\x05"                                                                 \
    "bytes\x32\x04held\x32\x03mix"
#define BYTES(literal) ((Text){(literal), sizeof(literal) - 1})

TEST(a_type_without_cost_is_not_the_default) {
    Profile *profile = profile_from_bytes("pprof", BYTES(SMALL("\x01", "\x02")));
    assert_near(stored(profile, NULL, "mix").self, 5, 0);
    assert_int_equal(severity_of(profile, "'held' has no cost"), SEVERITY_NOTE);
    profile_free(profile);
}

TEST(functions_without_ids_are_no_cut) {
    Profile *profile = profile_from_bytes("pprof", BYTES(SMALL("\x00", "\x00")));
    assert_near(stored(profile, NULL, "[unknown]").self, 5, 0);
    assert_true(has_note(profile, "ids that it does not give"));
    assert_false(has_note(profile, "cut off"));
    profile_free(profile);
}

TEST(a_refusal_names_the_real_cause) {
    assert_refused(BYTES(SMALL("\x01", "\x02") SMALL("\x01", "\x02")), "joined end to end");
    assert_refused(BYTES("\x0a\x02\x08\x01\x0a\x02\x08\x02\x0a\x02\x08\x03"), "of another kind");
    assert_refused(BYTES("\x0a\x03\x88\x02\x01\x0a\x03\x88\x02\x02"), "not pprof's");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_come_in_any_order_and_either_packing),
        cmocka_unit_test(inlined_functions_and_bare_addresses_get_frames),
        cmocka_unit_test(the_last_type_is_the_default_unless_one_is_named),
        cmocka_unit_test(shares_of_a_difference_are_not_of_its_net_sum),
        cmocka_unit_test(a_cut_before_the_last_string_is_never_silent),
        cmocka_unit_test(reads_a_recording_from_go),
        cmocka_unit_test(a_type_without_cost_is_not_the_default),
        cmocka_unit_test(functions_without_ids_are_no_cut),
        cmocka_unit_test(a_refusal_names_the_real_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
