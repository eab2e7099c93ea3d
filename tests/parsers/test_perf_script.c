#include "tests/support/profiles.h"

#define CHAIN "\t            1184 add+0x1d (/bin/w)\n\t            11bf main+0x24 (/bin/w)\n\n"

static Profile *script(const char *text) {
    return profile_from_text("perf-script", text);
}

TEST(reads_inlined_frames_and_source_lines) {
    Profile *profile = profile_from_fixture("perf-script", "perf-script/inlined.txt");
    Stored mix = stored(profile, "cpu-clock", "mix");
    assert_near(mix.self, 0.01, 1e-9);
    assert_true(mix.function->flags & FUNCTION_INLINED);
    assert_string_equal(profile_string(profile, mix.function->module), "/opt/demo/w");
    assert_int_equal(stored(profile, NULL, "main").functions, 1);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
    assert_survives_pasting("perf-script", "perf-script/inlined.txt", NULL);
}

TEST(has_no_totals_without_call_chains) {
    Profile *profile = profile_from_fixture("perf-script", "perf-script/flat.txt");
    assert_int_equal(profile->metrics.items[0].shape, SHAPE_FLAT);
    profile_free(profile);
    assert_survives_pasting("perf-script", "perf-script/flat.txt", NULL);
}

TEST(reads_any_header) {
    static const struct {
        const char *header, *thread, *metric;
        double cost;
    } CASES[] = {
        {"pool 2  4588 [001]  47.474927:         30 cycles:u:", "pool 2", "cycles:u", 30},
        {"dd\t12/13 [000] 47.474927: 30 cycles:", "dd", "cycles", 30},
        {"w  6905 [001] 2024-05-01 15:50:31.538966  47.474927: 30 cycles:", "w", "cycles", 30},
        {"w 31912 cpu-clock:", "w", "cpu-clock", 1},
        {"w      31912 cycles:", "w", "cycles", 31912},
        {"w    12 [000]  4.5: sched:sched_switch: prev_pid=12", "w", "sched:sched_switch", 1},
        {"pool 2  4588         30", "pool 2", "period", 30},
        {"", "", "samples", 1},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buffer text = {0};
        buffer_printf(&text, "%s\n" CHAIN "%s\n" CHAIN, CASES[i].header, CASES[i].header);
        Profile *profile = script(buffer_string(&text));
        assert_near(stored(profile, CASES[i].metric, "main").total, 2 * CASES[i].cost, 0);
        assert_string_equal(profile_string(profile, profile_sample_task(profile, 0)->name),
                            CASES[i].thread);
        assert_int_equal(profile->notes.count, 0);
        profile_free(profile);
        buffer_free(&text);
    }
}

TEST(fields_after_the_frames_are_passed_over) {
    static const char *const CASES[][2] = {
        {" (/bin/w)", " ABI:2    AX:0x3    BX:0x4 "},
        {" (/bin/w)", " ilen: 3 insn: 48 01 d1"},
        {" (/bin/w)", " \t IPC: 0.50 (12/24) "},
        {" (/bin/w)", " 0x11a0(/bin/w)/0x1184(/bin/w)/P/-/-/0 "},
        {"", " 0x11a0/0x1184/P/-/-/0 "},
        {"", " insn: 48 01 d1"},
        {" (/bin/w)", "\n|12       total += n;"},
        {" (/bin/w (deleted))", "        1f2e3000 4K"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buffer text = {0};
        for (int sample = 0; sample < 3; sample++)
            buffer_printf(&text, "w    12  4.5: 30 cycles:      55d717e1d184 add+0x1d%s%s\n",
                          CASES[i][0], CASES[i][1]);
        Profile *profile = script(buffer_string(&text));
        assert_near(stored(profile, NULL, "add").self, 90, 0);
        assert_int_equal(profile->notes.count, 0);
        profile_free(profile);
        buffer_free(&text);
    }
    Profile *profile = script("w 1 1.0: 5 cycles:\n" CHAIN " ABI:2    AX:0x3\n"
                              "w 1 1.1: 5 cycles:\n" CHAIN);
    assert_near(stored(profile, NULL, "main").total, 10, 0);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(clocks_are_in_seconds_and_an_impossible_period_is_noted) {
    Profile *profile =
        script("w 1 1.0: 4000 cpu-clock:\n" CHAIN "w 1 1.1: 2000000 offcpu-time:\n" CHAIN);
    assert_near(stored_total(profile, "offcpu-time"), 0.002, 1e-12);
    assert_true(has_note(profile, "cpu-clock is 4000 ns"));
    assert_int_equal(profile->notes.count, 1);
    profile_free(profile);
}

TEST(counts_unresolved_and_empty_samples) {
    Profile *profile = script("w 1 1.0: 5 cycles:\n\t10 [unknown] (/lib/a.so)\n\n"
                              "w 1 1.1: PERF_RECORD_EXIT(1:1):(0:0)\n"
                              "w 1 1.2: 2 cycles:\n\n"
                              "w 1 1.3: 1 cycles:\n\t20 [unknown] (/lib/a.so)\n");
    assert_near(stored(profile, NULL, "[unknown] (a.so)").self, 6, 0);
    assert_near(stored_total(profile, NULL), 8, 0);
    assert_int_equal(profile->metrics.items[0].sample_count, 3);
    assert_true(has_note(profile, "--call-graph dwarf"));
    profile_free(profile);
}

TEST(notes_an_excerpt_that_is_cut_at_both_ends) {
    Profile *profile = script(CHAIN "w 1 1.0: 5 cycles:\n" CHAIN "w 1 1.1: 5 cycles:\n\t10 ad");
    assert_near(stored_total(profile, NULL), 10, 0);
    assert_true(has_note(profile, "no sample's header"));
    assert_true(has_note(profile, "cut short"));
    profile_free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_inlined_frames_and_source_lines),
        cmocka_unit_test(has_no_totals_without_call_chains),
        cmocka_unit_test(reads_any_header),
        cmocka_unit_test(fields_after_the_frames_are_passed_over),
        cmocka_unit_test(clocks_are_in_seconds_and_an_impossible_period_is_noted),
        cmocka_unit_test(counts_unresolved_and_empty_samples),
        cmocka_unit_test(notes_an_excerpt_that_is_cut_at_both_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
