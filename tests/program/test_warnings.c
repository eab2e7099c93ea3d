/* Warnings in each output, and what the gate makes of them. */
#include "tests/program/input_kinds.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"

#include <ctype.h>

#define CUT_OFF "The file is cut off"

static const char *file_of(const char *name, const char *text) {
    return scratch_file(name, text_of(text));
}

static const char *whole(void) {
    return file_of("whole", "main;a 50\nmain;b 50\n");
}

static const char *cut(void) {
    return file_of("cut", "main;a 50\nmain;c 10\nmain;");
}

/* `out` and `err` are words that each stream holds; NULL if it holds no warning. */
static void assert_run(const char *const *arguments, int status, const char *out, const char *err) {
    Process process = process_run(arguments);
    if (out)
        assert_contains(buffer_string(&process.out), out);
    else
        assert_lacks(buffer_string(&process.out), "Warning");
    if (err)
        assert_contains(buffer_string(&process.err), err);
    else
        assert_string_equal(buffer_string(&process.err), "");
    assert_int_equal(process.status, status);
    process_free(&process);
}

TEST(every_output_carries_a_warning) {
    assert_run(WORDS(cut()), 0, "# Warning: " CUT_OFF, NULL);
    assert_run(WORDS("--output=markdown", cut()), 0, "`Warning: " CUT_OFF, NULL);
    assert_run(WORDS("--output=json", cut()), 0, "\"warnings\": [\"" CUT_OFF, NULL);
    assert_run(WORDS("--output=json", cut()), 0, "\"notes\": [\"" CUT_OFF, NULL);
    const char *without_a_place[] = {"--output=csv", "--output=folded", "--output=pprof"};
    for (size_t i = 0; i < COUNT_OF(without_a_place); i++) {
        assert_run(WORDS(without_a_place[i], cut()), 0, NULL, "proftui: warning: " CUT_OFF);
        assert_run(WORDS(without_a_place[i], "build"), 0, NULL, NULL);
    }
}

TEST(a_note_is_no_warning) {
    const char *json = json_report(WORDS("build"));
    assert_contains(json, "\"warnings\": [],");
    assert_contains(json, "\"notes\": [\"Clang leaves out");
}

TEST(the_gate_does_not_pass_what_is_cut_off_or_unread) {
    const char *cannot = "cannot pass what is incomplete:\n  After: " CUT_OFF;
    assert_run(WORDS("--fail-above=5", "--base", whole(), whole()), 0, NULL, NULL);
    assert_run(WORDS("--fail-above=5", "--base", whole(), cut()), 1, CUT_OFF, cannot);
    assert_run(WORDS("--fail-above=99", "--base", cut(), whole()), 1, CUT_OFF, "Before: " CUT_OFF);
    assert_run(WORDS("--fail-above=5", "--base", whole(), file_of("lost", "m;a 1\nm;b\nm;c 1\n")),
               1, "Line 2", "Line 2 could not be read");
    assert_run(WORDS("--fail-above=5", "--base", whole(), file_of("slow", "m;a 500\nm;b 1\nm;")), 3,
               CUT_OFF, "self cost grew");
}

TEST(a_doubt_does_not_stop_the_gate) {
    const char *unnamed = file_of("unnamed", "main;[unknown] 50\nmain;b 50\n");
    assert_run(WORDS("--fail-above=5", "--base", whole(), unnamed), 0, "without names", NULL);
}

/* A log of GCC's with a unit for each letter. H is heavy, and Q too quick to have a timed pass. */
static const char *log_of(const char *units) {
    Buffer log = {0};
    for (const char *unit = units; *unit; unit++) {
        int seconds = *unit == 'H' ? 20 : *unit != 'Q';
        buffer_printf(&log,
                      "CXX %c.o\nTime variable wall GGC\n %s : %d.00 (100%%) 1M (100%%)\n"
                      " TOTAL : %d.00 1M\n",
                      tolower(*unit), seconds ? "lexing" : "phase setup", seconds, seconds);
    }
    const char *path = scratch_file(units, buffer_text(&log));
    buffer_free(&log);
    return path;
}

TEST(a_build_that_lacks_units_is_named_as_partial) {
    assert_run(WORDS("--fail-above=5", "--base", log_of("abcdefgh"), log_of("ab")), 1, "Warning",
               "After lacks 6 of the 8 units built before: c.o, d.o, e.o and 3 more");
    assert_run(WORDS("--fail-above=5", "--base", log_of("abcdefgh"), log_of("abcdefg")), 0,
               "Warning: After lacks 1 of the 8 units built before: h.o", NULL);
    assert_run(WORDS("--fail-above=5", "--base", log_of("abcd"), log_of("abyz")), 0, NULL, NULL);
    assert_run(WORDS("--fail-above=5", "--base", log_of("abcdefgH"), log_of("abcdefg")), 1,
               "Warning", "After lacks 1 of the 8 units");
    assert_run(WORDS("--fail-above=5", "--base", log_of("aq"), log_of("aQ")), 0, NULL, NULL);
    assert_run(WORDS("--base", log_of("ab"), log_of("abcd")), 0, "Before lacks 2 of the 4", NULL);
    assert_run(WORDS("--base", log_of("abcdefg"), log_of("abcdefgh")), 0, NULL, NULL);
}

#define CLEAN                                                                                      \
    "# ninja log "                                                                                 \
    "v5\n0\t1000\t1700000001000000001\ta.o\taa\n0\t2000\t1700000002000000001\tb.o\tbb\n"           \
    "0\t3000\t1700000003000000001\tc.o\tcc\n"

TEST(a_clean_build_and_an_incremental_one_have_no_wall_times_compared) {
    const char *clean = file_of("clean", CLEAN);
    assert_run(WORDS("--base", clean, clean), 0, "3.00 s -> 3.00 s wall", NULL);
    Process process = process_run(
        WORDS("--base", clean, file_of("again", CLEAN "0\t900\t1700000900000000001\ta.o\taa\n")));
    assert_contains(buffer_string(&process.out),
                    "Warning: The last build ran 3 steps before and 1 after");
    assert_lacks(buffer_string(&process.out), "s wall");
    process_free(&process);
}

TEST(unlike_measures_get_a_warning_and_no_build_view) {
    Process process = process_run(WORDS("--output=pprof", "build"));
    const char *export = scratch_file("export", buffer_text(&process.out));
    process_free(&process);
    assert_run(WORDS("--base", export, "build"), 0, "Warning: Before is 'time' from pprof", NULL);
    assert_fails(WORDS("--base", export, "build", "--view=build", "--stdio"), 1,
                 "Before: This is no build's profile");
}

#define ON(core, time, period)                                                                     \
    "w 1 " #time ": " #period " cpu_" #core "/cycles/: 401100 add+0x1 (/bin/w)\n"

TEST(both_kinds_of_core_count_in_ranges_merges_and_comparisons) {
    const char *both = file_of("both", ON(atom, 1.0, 10) ON(core, 2.0, 100) ON(atom, 3.0, 1000));
    const char *one = file_of("one", ON(core, 1.0, 100) ON(core, 2.0, 3000));
    assert_near(json_field(json_report(WORDS("--time=0.5,", both)), "add", "self"), 1100, 0);
    assert_near(json_field(json_report(WORDS("--metric=cycles", both)), "add", "self"), 1110, 0);
    assert_near(json_field(json_report(WORDS(one, both)), "add", "self"), 4210, 0);
    assert_near(json_field(json_report(WORDS(both, one)), "add", "self"), 4210, 0);
    assert_near(json_field(json_report(WORDS("--base", both, one)), "add", "base_self"), 1110, 0);
    assert_near(json_field(json_report(WORDS("--base", one, both)), "add", "base_self"), 3100, 0);
    assert_run(WORDS("--fail-above=5", "--base", both, one), 3, NULL, "self cost grew");
}

TEST(warnings_stand_on_the_first_screen_until_dismissed) {
    Screen *screen = screen_open(WORDS(file_of("first", "m;[unknown] 50\nm;b\nm;c 50\nm;")));
    assert_contains(screen_text(screen), "! " CUT_OFF);
    assert_golden("warnings", strchr(screen_text(screen), '\n') + 1);
    assert_contains(screen_press(screen, "2 Down"), "Copy or record it again");
    assert_contains(screen_resize(screen, 80, 12), "! 2 more; i lists them");
    assert_contains(screen_resize(screen, 50, 8), "! 2 more; i lists them");
    assert_contains(screen_resize(screen, 80, 6), "3 warnings (i)");
    screen_resize(screen, 80, 24);
    assert_lacks(screen_press(screen, "w"), CUT_OFF);
    assert_contains(screen_press(screen, "1"), "3 warnings (w)");
    assert_contains(screen_press(screen, "w"), CUT_OFF);
    screen_close(screen);
}

TEST(a_sound_input_of_any_kind_has_no_warning) {
    const InputKind *kind = NULL;
    for (size_t i = 0; (kind = input_kind_at(i)); i++) {
        /* That recording's program is not on this machine. */
        if (strcmp(kind->format, "perf-data") != 0 && input_kind_path(kind))
            assert_contains(json_report(WORDS(input_kind_path(kind))), "\"warnings\": [],");
    }
}

/* A build directory with a step for each letter of `built`, and a rule for each of `listed`. */
static const char *build_of(const char *built, const char *listed) {
    static char directories[3][4096];
    static size_t count;
    Buffer name = {0};
    Buffer text = {0};
    buffer_add_string(&text, "# ninja log v5\n");
    for (const char *unit = built; *unit; unit++)
        buffer_printf(&text, "0\t1000\t1700000001000000001\tx.dir/%c.c.o\t%x\n", *unit, *unit);
    buffer_printf(&name, "%s-%s/.ninja_log", built, listed);
    scratch_file(buffer_string(&name), buffer_text(&text));
    buffer_clear(&text);
    for (const char *unit = listed; *unit; unit++)
        buffer_printf(&text, "build x.dir/%c.c.o: cc\n", *unit);
    buffer_clear(&name);
    buffer_printf(&name, "%s-%s/build.ninja", built, listed);
    Text path = text_of(scratch_file(buffer_string(&name), buffer_text(&text)));
    buffer_free(&name);
    buffer_free(&text);
    char *directory = directories[count++ % COUNT_OF(directories)];
    snprintf(directory, sizeof *directories, "%.*s", TEXT_ARGS(text_directory(path)));
    return directory;
}

TEST(units_that_the_build_no_longer_lists_are_not_missing) {
    const char *before = build_of("abcd", "abcd");
    assert_run(WORDS("--fail-above=5", "--base", before, build_of("ab", "abz")), 0, "s wall", NULL);
    assert_run(WORDS("--fail-above=5", "--base", before, build_of("ab", "abcd")), 1, "Warning",
               "After lacks 2 of the 4 steps");
}

TEST(missing_namesakes_are_told_by_their_path) {
    const char *before = file_of("namesakes", CLEAN "0\t4000\t1700000004000000001\tx/u.o\tdd\n"
                                                    "0\t5000\t1700000005000000001\ty/u.o\tee\n");
    assert_run(WORDS("--base", before, file_of("no-namesakes", CLEAN)), 0,
               "built before: y/u.o and 1 more.", NULL);
}

TEST(the_precision_of_an_event_makes_it_no_other) {
    const char *plain = file_of("plain", "w 1 1.0: 5 cycles:u: 401100 add+0x1 (/bin/w)\n");
    const char *exact = file_of("exact", "w 1 1.0: 5 cycles:Pu: 401100 add+0x1 (/bin/w)\n");
    const char *other = file_of("other", "w 1 1.0: 5 cycles:k: 401100 add+0x1 (/bin/w)\n");
    assert_run(WORDS("--base", plain, exact), 0, NULL, NULL);
    assert_run(WORDS("--base", plain, other), 0, "may not measure the same", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_output_carries_a_warning),
        cmocka_unit_test(a_note_is_no_warning),
        cmocka_unit_test(the_gate_does_not_pass_what_is_cut_off_or_unread),
        cmocka_unit_test(a_doubt_does_not_stop_the_gate),
        cmocka_unit_test(a_build_that_lacks_units_is_named_as_partial),
        cmocka_unit_test(a_clean_build_and_an_incremental_one_have_no_wall_times_compared),
        cmocka_unit_test(unlike_measures_get_a_warning_and_no_build_view),
        cmocka_unit_test(both_kinds_of_core_count_in_ranges_merges_and_comparisons),
        cmocka_unit_test(warnings_stand_on_the_first_screen_until_dismissed),
        cmocka_unit_test(a_sound_input_of_any_kind_has_no_warning),
        cmocka_unit_test(units_that_the_build_no_longer_lists_are_not_missing),
        cmocka_unit_test(missing_namesakes_are_told_by_their_path),
        cmocka_unit_test(the_precision_of_an_event_makes_it_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
