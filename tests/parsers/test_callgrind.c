#include "tests/support/profiles.h"

#define RECORDED "callgrind/recursion.callgrind"

static Profile *callgrind(const char *text) {
    return profile_from_text("callgrind", text);
}

TEST(recursion_levels_merge_and_count_once) {
    Profile *profile = profile_from_fixture("callgrind", RECORDED);
    Stored even = stored(profile, NULL, "even");
    assert_int_equal(even.functions, 1);
    assert_near(even.calls, 6, 0);
    assert_near(even.total, stored_arc(profile, NULL, "main", "even").total, 0);
    assert_near(even.total, even.self + stored(profile, NULL, "odd").self, 0);
    assert_int_equal(even.function->line, 3);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(survives_pasting) {
    assert_survives_pasting("callgrind", RECORDED, NULL);
}

TEST(relative_positions_follow_inlined_files_and_jumps) {
    Profile *profile = callgrind("positions: instr line\nevents: Ir Dr\nfl=(1) a.c\nfn=(1) f\n"
                                 "0x10 10 5\njfi=(2) b.h\njump=1 +9 +50\n+1 +1\n"
                                 "cfn=(2) g\ncalls=2 0x80 +19\n+1 * 70 1\nfi=(2)\n+2 -8 6 2\n"
                                 "fn=(2)\n0x80 30 70 1\n");
    Buffer dump = {0};
    dump_profile(profile, &dump);
    assert_contains(buffer_string(&dump), "Ir in '' [f||b.h:3] 6");
    assert_contains(buffer_string(&dump), "Ir arc [f||a.c:11] [g||a.c:30]");
    assert_near(stored(profile, "Ir", "f").self, 11, 0);
    assert_near(stored(profile, "Dr", "g").calls, 2, 0);
    buffer_free(&dump);
    profile_free(profile);
}

TEST(cachegrind_is_flat_and_joins_a_function_across_files) {
    Profile *profile = callgrind(
        "cmd: ./a\nevents: Ir Dr\nfl=a.c\nfn=f\n1 5 .\nfl=a.h\nfn=f\n2 7 1\nsummary: 12 1");
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_FLAT);
    assert_int_equal(stored(profile, NULL, "f").functions, 1);
    assert_near(stored(profile, NULL, "f").self, 12, 0);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(xdebug_has_units_and_negative_memory) {
    Profile *profile = callgrind("creator: xdebug 3.2.0\nevents: Time_(10ns) Memory_(bytes)\n"
                                 "fl=b.php\nfn=A->f\n3 50000000 -32\nfl=a.php\nfn={main}\n1 1 0\n"
                                 "cfn=A->f\ncalls=1 0 0\n2 50000000 -32\nsummary: 50000001 0\n");
    assert_near(stored(profile, "Time", "A->f").self, 0.5, 1e-12);
    assert_near(stored(profile, "Memory", "A->f").self, -32, 0);
    assert_int_equal(stored(profile, NULL, "A->f").functions, 1);
    profile_free(profile);
}

TEST(damage_is_named) {
    static const char *const CASES[][2] = {
        {"creator: callgrind-3.19.0\nevents: Ir\nfn=f\n1 5\n", "cut off"},
        {"events: Ir\nfn=f\n1 5\ncfn=g\ncalls=1 0\n", "cut off"},
        {"events: Ir\nfn=f\n1 5", "may be cut"},
        {"events: Ir\nfn=f\n1 5\n2 6 7\n", "Line 4"},
        {"events: Ir\nfn=f\n1 5\ntotals: 9\n", "states 9"},
        {"events: Ir\nfn=(4000000000)\n1 5\n", "never named"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = callgrind(CASES[i][0]);
        assert_true(has_note(profile, CASES[i][1]));
        assert_near(stored_total(profile, NULL), 5, 0);
        profile_free(profile);
    }
    assert_refused(text_of("fn=f\n1 5\n"), "events:");
    assert_refused(text_of("events: Ir\nfn=f\n1 9223372036854775807\n1 1\n"), "2^63");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recursion_levels_merge_and_count_once),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(relative_positions_follow_inlined_files_and_jumps),
        cmocka_unit_test(cachegrind_is_flat_and_joins_a_function_across_files),
        cmocka_unit_test(xdebug_has_units_and_negative_memory),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
