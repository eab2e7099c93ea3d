/* Recordings that are written out here, and those that every release must open. */
#include "tests/support/profiles.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/shell.h"

/* For 10 s, make runs sh -c, which compiles src/dough.cpp until second 7; src/oven.c until second
 * 3; a grep that finds nothing; and from second 7 a link, which works only in its last second. */
#define BAKERY "recording/bakery.txt"
#define START "proftui-recording 1\nbuild 2 /w/out make\nfork 0 0 - 1\nexec 0 0 /w/out /make make\n"
#define SECOND "000000000"

static const char *saved(const char *text) {
    return scratch_file("written.rec", text_of(text));
}

TEST(wrappers_and_parts_are_folded_into_steps) {
    assert_rows(WORDS("--view=tree", BAKERY),
                "make 0.25/11 (src/dough.cpp 6.5/6.5, src/oven.c 3/3, link bakery 1.2/1.2, "
                "grep 0.05/0.05)");
    assert_rows(WORDS("--view=tree", "--wrappers", "--focus=dough", BAKERY),
                "make 0/6.5 (sh: cd ... 0/6.5 (src/dough.cpp 0.1/6.5 (cc1plus 6/6, as 0.4/0.4)))");
    assert_rows(WORDS("--focus=^cc1$", BAKERY), "src/oven.c 2.9/2.9, make 0/2.9");
    assert_rows(WORDS("--group=unit", BAKERY),
                "src/dough.cpp 6.5/6.5, src/oven.c 3/3, (outside units) 1.5/1.5");
    assert_rows(WORDS("--group=phase", BAKERY), "compile 9.5/9.5, link 1.2/1.2, other 0.3/11");
}

TEST(each_metric_has_its_meaning) {
    assert_rows(WORDS("--metric=wall", "--top=3", BAKERY),
                "src/dough.cpp 7/7, link bakery 3/3, src/oven.c 3/3");
    assert_rows(WORDS("--metric=waiting", "--top=2", BAKERY),
                "src/dough.cpp 0.4/0.4, src/oven.c 0.1/0.1");
    const char *json = json_report(WORDS("--group=program", BAKERY));
    assert_near(json_field(json, "g++", "calls"), 2, 0);
    assert_near(json_field(json, "g++", "peak_memory"), 2 << 20, 0);
    assert_near(json_field(json_report(WORDS(BAKERY)), "src/dough.cpp", "peak_memory"), 600 << 20,
                0);
}

TEST(programs_get_every_process_of_the_timeline) {
    assert_rows(
        WORDS("--view=timeline", "--filter=dough", BAKERY),
        "make 10/10 (sh: cd ... 5.45/7 (src/dough.cpp 5.45/7 (cc1plus 4.95/6.5, as 0.5/0.5)))");
    const char *json = json_report(WORDS("--view=timeline", BAKERY));
    assert_near(json_field(json, "link bakery", "start"), 7, 0);
    assert_near(json_field(json, "link bakery", "wall"), 3, 0);
    assert_near(json_field(json, "link bakery", "cpu"), 0.1, 1e-9);
    assert_near(json_field(json, "link bakery", "total_cpu"), 1.2, 1e-9);
    assert_near(json_field(json, "link bakery", "pid"), 108, 0);
    assert_near(json_field(json, "src/dough.cpp", "alone"), 3.9, 1e-9);
    assert_near(json_field(json, "make", "peak_memory"), 4 << 20, 0);
    assert_near(json_field(json, "make", "largest_memory"), 600 << 20, 0);
    assert_contains(json,
                    "\"command\": [\"g++\", \"@link.rsp\"], \"directory\": \"/w\", \"exit\": 0");
    assert_contains(shell_output("proftui --view=timeline --output=csv $FIXTURES/" BAKERY),
                    ",102,\"g++ '-DNAME=\"\"rye bread\"\"' -c dough.cpp\",\"/w/src\",0,");
}

TEST(ranges_follow_the_pace_of_a_process_and_add_up) {
    assert_near(json_field(json_report(WORDS("--wrappers", "--time=7,9", BAKERY)), "ld", "self"),
                0.1, 1e-9);
    const char *const ranges[] = {"--time=,1.234", "--time=1.234,6.7", "--time=6.7,"};
    const char *const metrics[] = {"--metric=cpu", "--metric=wall", "--metric=waiting"};
    for (size_t metric = 0; metric < COUNT_OF(metrics); metric++) {
        double sum = 0;
        for (size_t i = 0; i < COUNT_OF(ranges); i++)
            sum +=
                json_field(json_report(WORDS(metrics[metric], ranges[i], BAKERY)), "make", "total");
        assert_near(sum, json_field(json_report(WORDS(metrics[metric], BAKERY)), "make", "total"),
                    1e-9);
    }
    assert_rows(WORDS("--view=timeline", "--time=8,", BAKERY),
                "make 2/2 (link bakery 2/2 (ld 2/2))");
}

TEST(a_driver_with_several_jobs_has_a_step_for_each) {
    const char *path = saved(
        START "fork 1 0 0 2\nexec 1 0 /w/out /gcc gcc ../a.c ../b.c -o shop\n"
              "fork 2 0 1 3\nexec 2 0 /w/out /cc1 cc1 ../a.c\nexit 2 1 0 4" SECOND " 0 1\n"
              "fork 3 1 1 4\nexec 3 1 /w/out /as as --64\nexit 3 2 0 1" SECOND " 0 1\n"
              "fork 4 2 1 5\nexec 4 2 /w/out /cc1 cc1 ../b.c\nexit 4 3 0 3" SECOND " 0 1\n"
              "fork 5 3 1 6\nexec 5 3 /w/out /c collect2 -o shop\nexit 5 4 0 2" SECOND " 0 1\n"
              "exit 1 4 0 0 0 1\nexit 0 4 0 0 0 1\nend 0 -\n");
    assert_rows(WORDS("--view=tree", path),
                "make 0/10 (build shop 0/10 (a.c 5/5, b.c 3/3, link shop 2/2))");
    assert_near(json_field(json_report(WORDS("--group=unit", path)), "a.c", "self"), 5, 0);
}

TEST(parts_that_run_together_share_the_wall_time_of_their_step) {
    const char *path =
        saved(START "fork 1 0 0 2\nexec 1 0 /w/out /gcc gcc -pipe -c a.c\n"
                    "fork 2 0 1 3\nfork 3 0 1 4\nexit 2 2" SECOND " 0 2" SECOND " 0 1\n"
                    "exit 3 2" SECOND " 0 1 0 1\nexit 1 2" SECOND " 0 1 0 1\n"
                    "exit 0 2" SECOND " 0 1 0 1\nend 0 -\n");
    assert_near(json_field(json_report(WORDS("--metric=wall", path)), "a.c", "self"), 2, 1e-9);
    assert_near(json_field(json_report(WORDS("--view=timeline", path)), "a.c", "alone"), 2, 1e-9);
}

TEST(two_recordings_pair_by_unit_wherever_they_were_made) {
    const char *json =
        shell_output("sed 's,/w,/elsewhere,g; s/g++/clang++/g; s/ 6000000000 / 2000000000 /' "
                     "$FIXTURES/" BAKERY " >after; proftui --output=json --group=unit "
                     "--base=$FIXTURES/" BAKERY " after");
    assert_int_equal(json_row_count(json), 3);
    assert_near(json_field(json, "src/dough.cpp", "delta_self"), -4, 1e-9);
    assert_contains(json, "\"warnings\": []");
}

TEST(what_a_daemon_did_is_missing_and_said_to_be) {
    Profile *profile = profile_from_text(
        "recording", START "fork 1 0 0 2\nexec 1 0 /w /bash /bin/sh ./gradlew build\n"
                           "exec 1 0 /w /java java -cp x Main\nexit 1 1 0 1 0 1\n"
                           "fork 2 1 0 3\nexec 2 1 /w /docker docker --version\nexit 2 1 0 1 0 1\n"
                           "exit 0 1 0 1 0 1\nend 0 3\n");
    assert_int_equal(severity_of(profile, "Work that gradlew left to a daemon"),
                     SEVERITY_INCOMPLETE);
    assert_int_equal(stored(profile, NULL, "gradlew").functions, 1);
    profile_free(profile);
}

TEST(a_cut_or_damaged_one_gives_what_came_before) {
    Buffer whole = {0};
    read_whole_file(BAKERY, &whole);
    for (size_t length = text_find(buffer_text(&whole), "exec 0"); length + 14 < whole.length;
         length += 7) {
        Profile *profile =
            profile_from_bytes("recording", text_before(buffer_text(&whole), length));
        assert_int_equal(severity_of(profile, "cut off"), SEVERITY_INCOMPLETE);
        assert_true(stored_total(profile, NULL) <= 11);
        profile_free(profile);
    }
    buffer_free(&whole);
    const char *const faults[] = {
        "fork 5 0 0 2",       "fork 1 0 1 2",         "exit 1 0 0 0 0 0", "exit 0 1 0 -5 0 0",
        "exec 0 0 /w /x a%0", "exec 0 0 /w /x a%00b", "spawn 1"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        char text[200];
        snprintf(text, sizeof text, START "%s\nexit 0 1 0 1 0 1\nend 0 1\n", faults[i]);
        Profile *profile = profile_from_text("recording", text);
        assert_int_equal(severity_of(profile, "Line 5 of the recording is damaged"),
                         SEVERITY_INCOMPLETE);
        profile_free(profile);
    }
}

TEST(a_newer_version_is_refused_by_name) {
    assert_refused(text_of("proftui-recording 3\nanything\n"), "it is a version 3 recording");
}

TEST(its_text_survives_pasting) {
    assert_survives_pasting("recording", BAKERY, NULL);
}

/* These files are never made again: they stand for those that users have stored. */
TEST(version_1_opens_for_ever) {
    const char *json = json_report(WORDS("--view=timeline", "recording/version-1.rec"));
    assert_contains(json, "\"total\": 0.316730384,\n \"warnings\": []");
    assert_near(json_field(json, "src/dough.cpp", "total_cpu"), 0.20621506, 1e-12);
    assert_near(json_field(json, "src/dough.cpp", "wall"), 0.221385028, 1e-12);
    assert_near(json_field(json, "cc1plus", "peak_memory"), 53841920, 0);
    assert_near(json_field(json, "link bakery", "exit"), 0, 0);
    json = json_report(WORDS("--group=header", "--time=0,", "recording/version-1-kept.rec"));
    assert_near(json_field(json, "/usr/include/c++/12/regex", "total"), 0.5, 1e-9);
    assert_rows(WORDS("--view=timeline", "recording/version-1-kept.rec"),
                "src/lex.cpp.o 0.75/1, src/main.cpp.o 0.25/0.5, app 0.2/0.2");
    assert_contains(json_report(WORDS("recording/version-1-gcc.rec")),
                    "\"total\": 1.5,\n \"warnings\": []");
}

TEST(a_kept_build_answers_as_the_original_did) {
    assert_string_equal(
        shell_output(
            "ask() { for question in --view=flat --view=tree --view=build --view=timeline "
            "--group=header --group=template --group=phase --group=unit --group=process "
            "--hide-system-headers --time=0.2,0.7 --metric=ggc --metric=ninja; do "
            "proftui --output=json $question $1 2>/dev/null | sed 's/\"format\": \"[^\"]*\"//'; "
            "done; };"
            "head -c 3000 $FIXTURES/gcc-time-report/build.txt >cut.txt;"
            "for input in $FIXTURES/build $FIXTURES/gcc-time-report/build.txt cut.txt "
            "$FIXTURES/ninja/two-builds.txt $FIXTURES/trace/oven.cpp.json $FIXTURES/" BAKERY "; do "
            "rm -f kept; proftui --output=recording $input >kept; ask $input >before; ask kept "
            ">after;"
            "diff before after; grep -q rows after || echo nothing; done; stat -c %a kept"),
        "600\n");
    assert_fails(WORDS("--output=recording", TOY), 1, "only a build's profile");
    assert_fails(WORDS("--output=recording", "--base=build", "build"), 2, "holds one build");
}

TEST(a_trace_nests_in_each_lane) {
    const char *json =
        shell_output("proftui --output=trace $FIXTURES/" BAKERY " >trace; grep -q "
                     "'\"ts\": 7000000, \"dur\": 3000000,.*\"command\": \\[\"ld\"' trace &&"
                     "proftui --output=json trace");
    assert_contains(json, "\"notes\": []");
    assert_near(json_field(json, "cc1plus", "total"), 6.5, 1e-9);
    assert_near(json_field(json, "src/oven.c", "total"), 3, 1e-9);
    assert_fails(WORDS("--output=trace", TOY), 2, "a timeline needs a recording, a .ninja_log, or");
}

TEST(outputs_of_one_name_get_their_paths) {
    assert_rows(
        WORDS(saved(
            START "fork 1 0 0 2\nexec 1 0 /w/out /cc cc a.o -o a/test\nexit 1 1 0 3" SECOND " 0 1\n"
                  "fork 2 1 0 3\nexec 2 1 /w/out/b /cc cc b.o -o test\nexit 2 2 0 2" SECOND " 0 1\n"
                  "fork 3 2 0 4\nexec 3 2 /w/out /cc cc c.o -o c/shop\nexit 3 3 0 1" SECOND " 0 1\n"
                  "exit 0 3 0 0 0 1\nend 0 -\n")),
        "link a/test 3/3, link b/test 2/2, link shop 1/1, make 0/6");
}

TEST(an_interrupt_is_no_failure) {
    Profile *profile =
        profile_from_text("recording", START "exit 0 1 2 1 0 1\ninterrupted\nend 2 1\n");
    assert_int_equal(severity_of(profile, "was interrupted"), SEVERITY_INCOMPLETE);
    assert_int_equal(warning_count(profile), 1);
    profile_free(profile);
}

TEST(recordings_that_are_added_have_their_cores_added) {
    assert_contains(shell_output("proftui --view=timeline $FIXTURES/" BAKERY
                                 " $FIXTURES/recording/version-1.rec"),
                    "1.1 of 4 cores busy");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrappers_and_parts_are_folded_into_steps),
        cmocka_unit_test(each_metric_has_its_meaning),
        cmocka_unit_test(programs_get_every_process_of_the_timeline),
        cmocka_unit_test(ranges_follow_the_pace_of_a_process_and_add_up),
        cmocka_unit_test(a_driver_with_several_jobs_has_a_step_for_each),
        cmocka_unit_test(parts_that_run_together_share_the_wall_time_of_their_step),
        cmocka_unit_test(two_recordings_pair_by_unit_wherever_they_were_made),
        cmocka_unit_test(what_a_daemon_did_is_missing_and_said_to_be),
        cmocka_unit_test(a_cut_or_damaged_one_gives_what_came_before),
        cmocka_unit_test(a_newer_version_is_refused_by_name),
        cmocka_unit_test(its_text_survives_pasting),
        cmocka_unit_test(version_1_opens_for_ever),
        cmocka_unit_test(a_kept_build_answers_as_the_original_did),
        cmocka_unit_test(a_trace_nests_in_each_lane),
        cmocka_unit_test(outputs_of_one_name_get_their_paths),
        cmocka_unit_test(an_interrupt_is_no_failure),
        cmocka_unit_test(recordings_that_are_added_have_their_cores_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
