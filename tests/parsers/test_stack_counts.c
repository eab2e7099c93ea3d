#include "tests/support/profiles.h"

#define BCC "stack-counts/bcc.txt"
#define BPFTRACE "stack-counts/bpftrace.txt"
#define DTRACE "stack-counts/dtrace.txt"

static Profile *counts_of(const char *text) {
    return profile_from_text("stack-counts", text);
}

static const char *thread_of(const Profile *profile, SampleId sample) {
    return profile_string(profile, profile_sample_task(profile, sample)->name);
}

TEST(bccs_heading_gives_the_unit) {
    Profile *profile = profile_from_fixture("stack-counts", BCC);
    assert_near(stored(profile, "off-cpu", "schedule").self, 0.00325, 1e-12);
    assert_near(stored(profile, NULL, "main").total, 0.00375, 1e-12);
    assert_near(stored(profile, NULL, "Oven::heat(int)").total, 0.00075, 1e-12);
    assert_string_equal(thread_of(profile, 0), "night shift");
    assert_int_equal(profile_sample_task(profile, 0)->tid, 412);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(each_of_bpftraces_maps_is_a_metric) {
    Profile *profile = profile_from_fixture("stack-counts", BPFTRACE);
    assert_int_equal(profile->metrics.count, 2);
    assert_near(stored_total(profile, "count"), 100, 0);
    assert_near(stored(profile, NULL, "knead").self, 80, 0);
    assert_near(stored(profile, NULL, "clear_page").self, 15, 0);
    assert_near(stored(profile, NULL, "(no stack)").self, 5, 0);
    assert_string_equal(thread_of(profile, 0), "oven");
    Stored malloc_row = stored(profile, "bytes", "malloc");
    assert_near(malloc_row.self, 4096, 0);
    assert_string_equal(profile_string(profile, malloc_row.function->module), "/usr/lib/libc.so.6");
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(dtraces_stacks_are_joined_and_its_key_is_the_thread) {
    Profile *profile = profile_from_fixture("stack-counts", DTRACE);
    assert_near(stored(profile, NULL, "page_get").self, 10, 0);
    assert_near(stored(profile, NULL, "knead").total, 70, 0);
    assert_near(stored(profile, NULL, "Stone::grind(int) const").total, 30, 0);
    assert_string_equal(thread_of(profile, 1), "mill");
    assert_int_equal(severity_of(profile, "without names"), SEVERITY_DOUBT);
    assert_int_equal(profile->notes.count, 1);
    profile_free(profile);
}

TEST(every_layout_gives_mix_under_main) {
    static const char *const CASES[] = {
        "    0000000000401000 mix\n    0000000000401020 main\n    -   mill (410)\n        79\n",
        "  ffffffff81000010 mix+0x1\n  ffffffff81000030 main+0x1\n    79\n\n",
        "  mix\n  main\n    mill [41]\n    79\n\nDetaching...\n",
        "Tracing 1 functions for \"mix\"... Hit Ctrl-C to end.\n^C  mix\n  main\n    79\n",
        "$ stackcount -p 41 mix\n  mix\n  main\n    70\n\n  mix\n  stir\n  main\n    9\n\n",
        "    #0  0x401000 mix+0x4 [mill]\n    #1  0x401020 main+0x9 [mill]\n    - mill (410)\n "
        "79\n",
        "    waker:  sh 7\n    write\n    --      --\n    mix\n    main\n    target: mill 41\n     "
        "   79\n",
        "@[\n    main+9\n, \n    mix+16\n    entry_SYSCALL_64_after_hwframe+4\n]: 79\n",
        "@stacks[mill, 410, \n    mix+16\n    main+9\n]: 79\n",
        "    #0  0x401000 mix+0x4 (mill+0x1004)\n    #1  0x401020 main+0x9 (mill+0x1029)\n    - "
        "mill (410)\n 79\n",
        "   My Mill`mix+0x10\n   << adaptor >>\n   stir at a.js line 2\n   My Mill`main+0x4\n     "
        "79\n",
        "  0  64091   :tick-60s\n\n     4120\n        mill`mix+0x10\n        mill`main+0x4\n     "
        "79\n",
        "@[\n    main+9\n, \n    mix+16\n    page_fault+4\n]: 79\n",
        "   mill`mix+0x10\n   Interpreter\n   mill`main+0x4\n     79\n",
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = counts_of(CASES[i]);
        assert_near(stored_total(profile, NULL), 79, 0);
        assert_near(stored(profile, NULL, "mix").self, 79, 0);
        assert_near(stored(profile, NULL, "main").total, 79, 0);
        assert_int_equal(stored(profile, NULL, "write").functions, 0);
        assert_int_equal(profile->notes.count, 0);
        profile_free(profile);
    }
}

#define STACK "    mix\n    main\n    - mill (410)\n        79\n\n"
#define ENTRY "@[\n    mix+1\n]: 79\n"

TEST(a_number_in_the_text_around_is_no_count) {
    static const char *const CASES[] = {
        "\xe2\x9d\xaf pgrep mill\n41000\n" STACK, "[root@box ~]# pgrep mill\n41000\n" ENTRY,
        STACK "Total bytes read\n1048576\n",      ENTRY "6.1.0-13-amd64\n8\n",
        "nproc\n8\n  mix\n  main\n    79\n\n",
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = counts_of(CASES[i]);
        assert_near(stored_total(profile, NULL), 79, 0);
        assert_int_equal(profile->metrics.count, 1);
        assert_int_equal(profile->notes.count, 0);
        profile_free(profile);
    }
}

TEST(other_text_is_not_claimed) {
    static const char *const TEXTS[] = {
        "jobs=`nproc`\n8\n\n", "412345 mill\n8\n\n", "1a2b3c4 Mend the oven\n8\n\n",
        "- Baker et al (2019)\n12\n", "Results:\n  tests passed\n  tests total\n    12\n\n"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Buffer text = {0};
        buffer_printf(&text, "%sa;b 1\na;c 5\n", TEXTS[i]);
        profile_free(profile_from_bytes("folded", buffer_text(&text)));
        buffer_free(&text);
    }
}

TEST(damage_gets_a_warning) {
    static const char *const CASES[][2] = {
        {STACK "    stir\n    ma", "cut off"},
        {STACK "    stir\n    - mill (410)\n", "cut off"},
        {ENTRY "@[\n    stir+1\n", "cut off"},
        {ENTRY "@[\n    stir+1\n]:", "cut off"},
        {"@[\n    mix+1\n]: 70\n@[\n    stir+1\n@[\n    mix+2\n]: 9\n", "could not be read"},
        {"    mix\n    - mill (410)\n  70\n\n    stir\n    - mill (410)\n\n    mix\n    - mill "
         "(410)\n  9\n",
         "could not be read"},
        {ENTRY "@sizes[\n    mix+1\n]: \n[4, 8)  7 |@@@|\n", "@sizes holds no plain numbers"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Profile *profile = counts_of(CASES[i][0]);
        assert_near(stored_total(profile, NULL), 79, 0);
        assert_true(has_note(profile, CASES[i][1]));
        assert_int_equal(warning_count(profile), 1);
        profile_free(profile);
    }
    assert_refused(text_of("@[\n    mix+1\n]: count 8, average 3, total 24\n"), "no plain numbers");
}

TEST(survives_pasting) {
    assert_survives_pasting("stack-counts", BCC, NULL);
    assert_survives_pasting("stack-counts", BPFTRACE, NULL);
    assert_survives_pasting("stack-counts", DTRACE, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bccs_heading_gives_the_unit),
        cmocka_unit_test(each_of_bpftraces_maps_is_a_metric),
        cmocka_unit_test(dtraces_stacks_are_joined_and_its_key_is_the_thread),
        cmocka_unit_test(every_layout_gives_mix_under_main),
        cmocka_unit_test(a_number_in_the_text_around_is_no_count),
        cmocka_unit_test(other_text_is_not_claimed),
        cmocka_unit_test(damage_gets_a_warning),
        cmocka_unit_test(survives_pasting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
