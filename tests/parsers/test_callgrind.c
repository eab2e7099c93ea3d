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

TEST(valgrind_measures_positions_from_the_last_self_cost) {
    Profile *profile = callgrind("creator: callgrind-3.19.0\nevents: Ir\nfl=a.c\nfn=f\n10 1\n"
                                 "fi=b.h\ncfn=g\ncalls=0 +20\n+5 7\n+1 2\n"
                                 "jump=1 +4\n+3\n+1 4\nfn=g\n30 7\ntotals: 14\n");
    Buffer dump = {0};
    dump_profile(profile, &dump);
    assert_contains(buffer_string(&dump), "Ir arc [f||b.h:15] [g||a.c:30]");
    assert_contains(buffer_string(&dump), "Ir in '' [f||a.c:11] 2");
    assert_contains(buffer_string(&dump), "Ir in '' [f||a.c:12] 4");
    assert_int_equal(stored(profile, NULL, "g").functions, 1);
    buffer_free(&dump);
    profile_free(profile);
}

TEST(a_level_before_the_callers_gives_no_exact_total) {
    Profile *profile = callgrind("events: Ir\nfn=f'2'g\n1 5\ncfn=h'2\ncalls=2 1\n1 30\n"
                                 "fn=h'2\n1 5\ncfn=f'2'g\ncalls=1 1\n1 5\n");
    assert_true(isnan(stored(profile, NULL, "f'2'g").total));
    profile_free(profile);
}

TEST(units_come_from_names_and_long_names) {
    Profile *profile = callgrind("event: sys : sys (elapsed us)\nevent: T : Milliseconds\n"
                                 "event: Sum = 2 * B + T : Seconds\nthread: 2\n"
                                 "events: ns sys T heap(kB) B\nfn=f\n1 3 3 3 3 3\n");
    assert_near(stored_total(profile, "ns"), 3e-9, 1e-15);
    assert_near(stored_total(profile, "sys"), 3e-6, 1e-15);
    assert_near(stored_total(profile, "T"), 3e-3, 1e-15);
    assert_near(stored_total(profile, "heap(kB)"), 3072, 0);
    assert_string_equal(profile_string(profile, profile->metrics.items[4].unit), "events");
    assert_string_equal(profile_string(profile, profile->facts.items[0].value), "Sum = 2 * B + T");
    assert_string_equal(profile_string(profile, profile->facts.items[1].value), "2");
    profile_free(profile);
}

TEST(pprof_gives_no_object_for_a_callee_and_no_counts) {
    Profile *profile = callgrind("positions: instr line\nevents: cpu(ms)\n\n"
                                 "ob=(1) app\nfl=(1) a.c\nfn=(1) main\n0x10 3 10\n"
                                 "cfl=(2) b.c\ncfn=(2) copy\ncalls=0 0x90 8\n* * 40\n\n"
                                 "ob=(2) libc.so\nfl=(2)\nfn=(2)\n+128 8 40\n");
    Stored copy = stored(profile, NULL, "copy");
    assert_int_equal(copy.functions, 1);
    assert_near(copy.self, 0.04, 1e-12);
    assert_string_equal(profile_string(profile, copy.function->module), "libc.so");
    assert_true(isnan(stored_arc(profile, NULL, "main", "copy").calls));
    profile_free(profile);
}

TEST(a_file_with_calls_is_not_cachegrinds) {
    Profile *profile = callgrind("cmd: a.py\nevents: Ticks\nfl=a.py\nfn=run\n1 5\n"
                                 "cfl=b.py\ncfn=run\ncalls=1 1\n2 7\nfl=b.py\nfn=run\n1 7\n");
    assert_int_equal(stored(profile, NULL, "run").functions, 2);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(valgrinds_extra_keys_are_read) {
    Profile *profile =
        callgrind("events: Ir\nfn=f\nbb=0x1 1 1\nln=1\n1 5\nrec=1\nfrfn=(2) g\nfn=(2)\n1 7\n");
    assert_near(stored(profile, NULL, "g").self, 7, 0);
    assert_int_equal(profile->notes.count, 0);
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

TEST(pprofs_output_needs_no_totals_to_be_whole) {
    Profile *profile =
        profile_from_text("callgrind", "positions: instr line\nevents: cpu(ms)\n\n"
                                       "ob=(1) a\nfl=(1) a.go\nfn=(1) mix\n0x10 4 30\n");
    assert_near(stored(profile, NULL, "mix").self, 0.03, 1e-12);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(lines_that_count_up_are_not_taken_for_line_numbers) {
    Profile *profile =
        profile_from_text("callgrind", "events: Ir\nfn=mix\n1 10\n2 20\n3 30\n4 40\n");
    assert_near(stored(profile, NULL, "mix").self, 100, 0);
    profile_free(profile);
}

static void dump_with_line(const char *line, const char *line_end, Buffer *out) {
    Buffer text = {0};
    buffer_printf(&text,
                  "positions: instr line\nevents: Ir Dr\nfl=a.c\nfn=f\n16 10 1\n%s%s+1 +1 2\n",
                  line, line_end);
    Profile *profile = callgrind(buffer_string(&text));
    dump_profile(profile, out);
    profile_free(profile);
    buffer_free(&text);
}

TEST(a_cost_line_means_the_same_by_the_short_way) {
    static const char *const LINES[] = {
        "+1 -2 3 4",
        "* * 5",
        "7 8",
        "7",
        "+1 +1 1 2 3",
        "+ 1 2",
        "*1 1 2",
        "1 *1 2",
        "1 1 .  2",
        "1 1 -2",
        "1 1 +2",
        "1  1 2",
        "1\t1\t2",
        "0x1f 1 2",
        "1 1 0x1f",
        "1 1 2x",
        "1 1 *",
        "1 1 999999999999999999",
        "1 1 1000000000000000000",
        "1 1 9223372036854775808",
        "1 1 18446744073709551617",
        "1 +9223372036854775807 1",
        "1 -11 1",
        "--1 1 1",
    };
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        Buffer plain = {0};
        Buffer padded = {0}; /* a blank at its end sends a line the long way */
        dump_with_line(LINES[i], "\n", &plain);
        dump_with_line(LINES[i], " \n", &padded);
        assert_string_equal(buffer_string(&plain), buffer_string(&padded));
        buffer_free(&plain);
        buffer_free(&padded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recursion_levels_merge_and_count_once),
        cmocka_unit_test(survives_pasting),
        cmocka_unit_test(relative_positions_follow_inlined_files_and_jumps),
        cmocka_unit_test(valgrind_measures_positions_from_the_last_self_cost),
        cmocka_unit_test(a_level_before_the_callers_gives_no_exact_total),
        cmocka_unit_test(units_come_from_names_and_long_names),
        cmocka_unit_test(pprof_gives_no_object_for_a_callee_and_no_counts),
        cmocka_unit_test(a_file_with_calls_is_not_cachegrinds),
        cmocka_unit_test(valgrinds_extra_keys_are_read),
        cmocka_unit_test(cachegrind_is_flat_and_joins_a_function_across_files),
        cmocka_unit_test(xdebug_has_units_and_negative_memory),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(pprofs_output_needs_no_totals_to_be_whole),
        cmocka_unit_test(lines_that_count_up_are_not_taken_for_line_numbers),
        cmocka_unit_test(a_cost_line_means_the_same_by_the_short_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
