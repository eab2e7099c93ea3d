#include "parsers/formats/perf/script_lines.h"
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
    assert_true(has_note(profile, "cut off"));
    profile_free(profile);
}

TEST(a_header_may_have_tabs_commas_or_a_name_in_brackets) {
    static const struct {
        const char *line, *thread;
    } CASES[] = {
        {"\t    mill    77\t   2.000000:\t   1500 cycles:\t\t   401100 add+0x10 (/bin/w)", "mill"},
        {"\t    mill    77\t   2.000000:\t   1500 cycles:\t\t     1100 add+0x10 (/bin/w)", "mill"},
        {"mill 77 2,000000: 1500 cycles: 401100 add+0x10 (/bin/w)", "mill"},
        {"mill 77 2.000000: 1 500 cycles: 401100 add+0x10 (/bin/w)", "mill"},
        {"mill 77 2,000000: 1.500 cycles: 401100 add+0x10 (/bin/w)", "mill"},
        {"[pool] 77 2.000000: 1500 cycles: 401100 add+0x10 (/bin/w)", "[pool]"},
        {"        [pool] x    77   2.000000:   1500 cycles:            401100 add+0x10 (/bin/w)",
         "[pool] x"},
        {"[pool] x 77 2.000000: 1500 cycles:\n\t401100 add+0x10 (/bin/w)\n\t401200 main+0x1 "
         "(/bin/w)\n",
         "[pool] x"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buffer text = {0};
        buffer_printf(&text, "%s\n%s\n", CASES[i].line, CASES[i].line);
        Profile *profile = script(buffer_string(&text));
        assert_near(stored(profile, "cycles", "add").self, 3000, 0);
        assert_string_equal(profile_string(profile, profile_sample_task(profile, 0)->name),
                            CASES[i].thread);
        assert_int_equal(profile->period.start, 2 * NANOSECONDS);
        assert_int_equal(profile->notes.count, 0);
        profile_free(profile);
        buffer_free(&text);
    }
}

TEST(a_tracepoint_without_frames_is_counted) {
    Profile *profile =
        script("  mill  7 [000] 1.000100: kmem:kfree: call_site=ffffffff81 ptr=0x10\n"
               "  mill  7 [001] 1.000200: kmem:kfree: call_site=ffffffff82 ptr=0x20\n");
    assert_near(stored_total(profile, "kmem:kfree"), 2, 0);
    assert_true(has_note(profile, "--group thread"));
    assert_int_equal(warning_count(profile), 0);
    profile_free(profile);
}

TEST(other_tools_addresses_are_not_taken_for_frames) {
    assert_refused(text_of("mill 12 17000.123: INFO: started\nmill 12 17001.123: INFO: done\n"),
                   "no known");
    assert_refused(text_of("    0000000000401000 add\n    0000000000401010 mix\n"
                           "    0000000000401020 main\n"),
                   "no known");
    assert_refused(text_of("\tffffffff81000010 mix+12\n\tffffffff81000020 add+7\n"
                           "\tffffffff81000030 main+1\n"),
                   "no known");
    assert_refused(
        text_of("  3.6s 90.0%  0000000000401200 a.add\n  0.3s  7.5%  0000000000401300 a.mix\n"
                "  0.1s  2.5%  0000000000401400 a.main\n"),
        "no known");
}

TEST(both_kinds_of_core_are_one_metric_by_default) {
    Profile *profile =
        script("w 1 1.0: 10 cpu_atom/cycles/P:\n" CHAIN "w 1 1.1: 990 cpu_core/cycles/P:\n" CHAIN
               "w 1 1.2: 5 cpu_core/instructions/P:\n" CHAIN);
    assert_near(stored(profile, NULL, "main").total, 1000, 0);
    assert_near(stored_total(profile, "cycles:P (all cores)"), 1000, 0);
    assert_near(stored_total(profile, "cpu_atom/cycles/P"), 10, 0);
    assert_int_equal(profile->metrics.items[profile->default_metric].sample_count, 2);
    assert_int_equal(profile->metrics.count, 4);
    profile_free(profile);
}

static Profile *recursion_of(int frames, const char *root) {
    Buffer text = {0};
    buffer_add_string(&text, "w 1 1.0: 5 cycles:\n");
    buffer_repeat(&text, "\t            1184 walk+0x1d (/bin/w)\n", frames);
    buffer_add_string(&text, root);
    Profile *profile = script(buffer_string(&text));
    buffer_free(&text);
    return profile;
}

TEST(stacks_that_stop_short_of_their_root_get_a_warning) {
    Profile *profile = recursion_of(127, "");
    assert_int_equal(severity_of(profile, "100% of the stacks stop short"), SEVERITY_DOUBT);
    profile_free(profile);
    profile = recursion_of(127, "\tffffffffffffffff [unknown] ([unknown])\n");
    assert_true(has_note(profile, "stop short"));
    profile_free(profile);
    profile = recursion_of(126, "\t            11bf main+0x24 (/bin/w)\n");
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(losses_cuts_and_unnamed_code_get_warnings) {
    Profile *profile = script("w 1 1.0: 5 cycles:\n" CHAIN "w 1 1.1: PERF_RECORD_LOST lost 3\n");
    assert_int_equal(severity_of(profile, "lost 3 of the samples (75.0%)"), SEVERITY_INCOMPLETE);
    profile_free(profile);
    const char *cuts[] = {"w 1 1.", "w 1 1.1: 5 cycles:\n\t            1184 add+0x1d (/bi",
                          "w 1 1.1: 5 cycles:\n\t      "};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        Buffer text = {0};
        buffer_printf(&text, "w 1 1.0: 5 cycles:\n" CHAIN "%s", cuts[i]);
        profile = script(buffer_string(&text));
        assert_int_equal(severity_of(profile, "cut off"), SEVERITY_INCOMPLETE);
        profile_free(profile);
        buffer_free(&text);
    }
    profile = script("w 1 1.0: 5 cycles:\n" CHAIN "Any ideas?");
    assert_int_equal(warning_count(profile), 0);
    profile_free(profile);
    profile = script("w 1 1.0: 7 cycles:\n" CHAIN "w 1 1.1: 3 cycles:\n\t10 [unknown] (/lib/a.so)\n"
                     "\t11bf main+0x24 (/bin/w)\n");
    assert_int_equal(
        severity_of(profile, "30% of the cost is in code without names, chiefly in a.so"),
        SEVERITY_DOUBT);
    profile_free(profile);
}

TEST(one_kind_of_core_is_never_shown_as_the_whole) {
    Profile *profile =
        script("w 1 1.0: 10 cpu_atom/loads/P:\n" CHAIN "w 1 1.1: 990 cpu_core/loads/:\n" CHAIN);
    assert_true(has_note(profile, "one kind of core only. For the other, use --metric 'cpu_core/"));
    profile_free(profile);
}

TEST(a_header_at_the_very_end_has_lost_its_chain) {
    Profile *profile = script("w 1 1.0: 5 cycles:\n" CHAIN "w 1 1.1: 5 cycles:\n");
    assert_true(has_note(profile, "cut off"));
    profile_free(profile);
    profile = script("w 1 1.0: 5 cycles:\n" CHAIN "w 1 1.1: 5 cycles:\n\n");
    assert_false(has_note(profile, "cut off"));
    profile_free(profile);
}

TEST(an_aligned_address_is_read_like_any_other) {
    static const char BYTES[] = " \t09af/:`gA\xb0";
    for (int digits = 0; digits <= 16; digits++) {
        for (size_t at = 2; at < 19; at++) {
            for (const char *byte = BYTES; *byte; byte++) {
                char text[64];
                snprintf(text, sizeof text, " \t%16.*s f+0x1f (/bin/w)", digits,
                         "fedcba9876543210");
                text[at] = *byte;
                Fingerprint shifted_key = {0};
                Fingerprint key = {0};
                Text shifted = script_frame_key(text_of(text), &shifted_key);
                assert_true(text_equal(script_frame_key(text_of(text + 1), &key), shifted));
                assert_memory_equal(&key, &shifted_key, sizeof key);
            }
        }
    }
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
        cmocka_unit_test(a_header_may_have_tabs_commas_or_a_name_in_brackets),
        cmocka_unit_test(a_tracepoint_without_frames_is_counted),
        cmocka_unit_test(other_tools_addresses_are_not_taken_for_frames),
        cmocka_unit_test(both_kinds_of_core_are_one_metric_by_default),
        cmocka_unit_test(stacks_that_stop_short_of_their_root_get_a_warning),
        cmocka_unit_test(losses_cuts_and_unnamed_code_get_warnings),
        cmocka_unit_test(one_kind_of_core_is_never_shown_as_the_whole),
        cmocka_unit_test(a_header_at_the_very_end_has_lost_its_chain),
        cmocka_unit_test(an_aligned_address_is_read_like_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
