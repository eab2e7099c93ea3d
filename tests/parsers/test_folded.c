#include "tests/support/profiles.h"

static Profile *folded(const char *text) {
    return profile_from_text("folded", text);
}

TEST(reads_stacks_however_they_are_pasted) {
    Profile *profile = profile_from_fixture("folded", "folded/plain.txt");
    assert_near(stored(profile, NULL, "parse").total, 7, 0);
    assert_near(stored(profile, NULL, "parser").self, 1, 0);
    assert_near(stored(profile, NULL, "walk").total, 4, 0);
    assert_true(stored(profile, NULL, "read").function->flags & FUNCTION_KERNEL);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
    assert_survives_pasting("folded", "folded/plain.txt", NULL);
}

TEST(counts_fractions_and_empty_stacks) {
    Profile *profile = folded("a;b 2\na;c_[j] 0.25\n 12\n");
    assert_near(stored(profile, NULL, "c").self, 0.25, 0);
    assert_near(stored_total(profile, NULL), 14.25, 0);
    profile_free(profile);
}

TEST(takes_the_unit_from_a_comment) {
    Profile *profile = folded("# unit: 1/1000 seconds\na;b 1500\n");
    assert_near(stored(profile, "seconds", "b").self, 1.5, 0);
    profile_free(profile);
    assert_refused(text_of("# unit: 1/0 seconds\na;b 1\n"), "not a unit");
}

TEST(reads_python_frames_as_lines_of_a_function) {
    Profile *profile = folded("run (a.py:1);f (a.py:7) 1\nrun (a.py:1);f (a.py:8) 2\n");
    assert_int_equal(stored(profile, NULL, "f").functions, 1);
    assert_int_equal(profile->frames.items[profile_sample_frame(profile, 1)].line, 8);
    profile_free(profile);
    profile = folded("# austin: 3.6.0\n# mode: cpu\nP1;T0:2;C:\\a.py:f:3 500\n");
    assert_near(stored(profile, "cpu", "f").self, 0.0005, 1e-12);
    assert_string_equal(profile_string(profile, profile_sample_task(profile, 0)->name), "P1;T0:2");
    profile_free(profile);
}

TEST(says_what_may_be_misread) {
    assert_refused(text_of("a;b 1 2\na;c 3 4\n"), "two counts");
    assert_refused(text_of("It was slow; we tried 3\nand then 4\n"), "no known");
    Profile *profile = folded("Hello\nUsing Python 3\na;b 1\nlost\na;c 2\na;d 3");
    assert_true(has_note(profile, "Line 2 was read as a stack"));
    assert_true(has_note(profile, "Line 4 could not be read"));
    assert_true(has_note(profile, "may be cut short"));
    profile_free(profile);
}

TEST(sentences_around_the_stacks_are_left_out) {
    Profile *profile = folded("Serving on port 8080\nVM Task Thread 5\na;b 1\nThe idle loop 10\n"
                              "VM Task Thread;c 2\na;d 3\nSamples taken: 21\n");
    assert_near(stored_total(profile, NULL), 21, 0);
    assert_true(has_note(profile, "left out: 2, from line 1"));
    profile_free(profile);
    profile = folded("This is run 3\n# austin: 3.6.0\n# mode: cpu\nP1;T2;a.py:f:3 500\n");
    assert_int_equal(profile->metrics.count, 1);
    profile_free(profile);
    profile = folded("# unit: 1/1000 seconds\nLay out page 500\na;b 1500\n");
    assert_near(stored_total(profile, NULL), 2, 0);
    profile_free(profile);
}

TEST(an_unreadable_first_stack_is_noted) {
    Profile *profile = folded("a;b 1,234\na;c 5\na;d 6\n");
    assert_true(has_note(profile, "Line 1 could not be read"));
    profile_free(profile);
}

TEST(a_sentence_between_pasted_stacks_is_doubted) {
    Profile *profile = folded("Hello\na;b 1\nAnd here is run 2\na;c 2\n");
    assert_true(has_note(profile, "Line 3 was read as a stack"));
    profile_free(profile);
}

static void assert_sound(const char *text, const char *name, double self) {
    Profile *profile = folded(text);
    assert_near(stored(profile, NULL, name).self, self, 0);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(a_name_in_brackets_is_no_logs_tag) {
    assert_sound("[GC] mark;a 1\n[GC] mark 2\nmain;[GC] mark 4\n", "[GC] mark", 6);
    assert_sound("# unit: ticks\n[GC] mark;a 1\n[GC] mark;b 2\n[GC] mark 4\n", "[GC] mark", 4);
    assert_sound("[idle] 5\n[idle] 7\n", "[idle]", 12);
    assert_sound("[unknown] (a.so);f 10\n[unknown] (a.so);g 20\n[unknown] (a.so) 1\n",
                 "[unknown] (a.so)", 1);
    Profile *profile = folded("[run] main;a 1\n[run] main;b 2\n");
    assert_near(stored(profile, NULL, "main").total, 3, 0);
    assert_true(has_note(profile, "[run] before each line was taken for a log's tag"));
    profile_free(profile);
}

TEST(line_numbers_are_no_part_of_a_name) {
    assert_sound("     1\tmain 5\n", "main", 5);
    assert_sound("Look:\n41 a;b 1\n42 b 2\n43 a;c 4\n", "b", 3);
    assert_sound("7 days;a 1\n9 lives;b 2\n9 lives 4\n", "9 lives", 4);
}

TEST(other_spellings_of_a_stack_are_read) {
    assert_sound("all; app::run:a.rs:1 10\nall; app::run:a.rs:1; app::mix it:a.rs:9 30\n",
                 "app::mix it:a.rs:9", 30);
    assert_sound("a;b 6.\na;c 2.\n", "b", 6);
    assert_sound("m;JS:o*mix /a.js:1:2 5\nm;JS:o+mix /a.js:1:2 3\nm;JS:^mix /a.js:1:2 2\n", "mix",
                 10);
}

TEST(a_count_with_a_space_is_doubted_unless_the_file_shows_otherwise) {
    Profile *doubted = folded("a;b 12\na;c 1 234\na;d 7\n");
    assert_true(has_note(doubted, "Line 2 ends in two numbers"));
    assert_int_equal(warning_count(doubted), 1);
    profile_free(doubted);
    assert_sound("a;Worker 1 234\na;Worker 1;b 40\n", "Worker 1", 234);
    assert_sound("# unit: ticks\na;Worker 1 234\na;b 40\n", "Worker 1", 234);
    assert_sound("a;Worker 1 234\na;b 1500\na;c 2\n", "Worker 1", 234);
    assert_sound("a;Worker 1 234\na;Worker 2 17\na;b 1\na;c 2\n", "Worker 1", 234);
    assert_refused(text_of("a;Worker 1 30\nb;Worker 1 60\n"), "--format folded");
    Profile *profile = profile_from_text_as("folded", "a;Worker 1 30\nb;Worker 1 60\n");
    assert_near(stored(profile, NULL, "Worker 1").self, 90, 0);
    profile_free(profile);
}

TEST(pythons_own_sampler_gives_functions_lines_and_threads) {
    Profile *profile = folded("tid:7;a.py:<module>:9;a.py:Pan.fry:3 5\n"
                              "tid:8;a.py:<module>:9;a.py:Pan.fry:4 2\n"
                              "tid:8;a.py:<module>:-1;<GC> 1\n");
    assert_int_equal(stored(profile, NULL, "Pan.fry").functions, 1);
    assert_near(stored(profile, NULL, "<module>").total, 8, 0);
    assert_int_equal(profile->frames.items[profile_sample_frame(profile, 1)].line, 4);
    assert_int_equal(profile_sample_task(profile, 1)->tid, 8);
    assert_int_equal(profile->notes.count, 0);
    profile_free(profile);
}

TEST(names_with_spaces_may_follow_a_semicolon_and_a_space) {
    assert_sound("all; load it 3\nall; run 1\nall; run; serve a page 50\n", "serve a page", 50);
    assert_sound("all; load it 3\nall; run; serve a page 50\n", "load it", 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_stacks_however_they_are_pasted),
        cmocka_unit_test(counts_fractions_and_empty_stacks),
        cmocka_unit_test(takes_the_unit_from_a_comment),
        cmocka_unit_test(reads_python_frames_as_lines_of_a_function),
        cmocka_unit_test(says_what_may_be_misread),
        cmocka_unit_test(sentences_around_the_stacks_are_left_out),
        cmocka_unit_test(an_unreadable_first_stack_is_noted),
        cmocka_unit_test(a_sentence_between_pasted_stacks_is_doubted),
        cmocka_unit_test(a_name_in_brackets_is_no_logs_tag),
        cmocka_unit_test(line_numbers_are_no_part_of_a_name),
        cmocka_unit_test(other_spellings_of_a_stack_are_read),
        cmocka_unit_test(a_count_with_a_space_is_doubted_unless_the_file_shows_otherwise),
        cmocka_unit_test(pythons_own_sampler_gives_functions_lines_and_threads),
        cmocka_unit_test(names_with_spaces_may_follow_a_semicolon_and_a_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
