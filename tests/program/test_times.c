/* Ranges of time, in each format that has times. */
#include "tests/support/report.h"
#include "tests/support/screen.h"

#define BAKERY "bakery/script.txt"
#define SAMPLE(time, name) "app 1/1 " time ": 1 cycles:\n\t10 " name " (/app)\n\t20 main (/app)\n\n"

static const char *file_of(const char *text) {
    return scratch_file("input", text_of(text));
}

/* It lasts 10 seconds. */
static const char *four_samples(void) {
    return scratch_file("four", text_of(SAMPLE("500.000000", "a") SAMPLE("502.000000", "b")
                                            SAMPLE("505.000000", "c") SAMPLE("510.000000", "d")));
}

TEST(a_range_holds_its_start_and_only_the_profiles_end) {
    static const struct {
        const char *range, *rows;
    } CASES[] = {
        {"0,2", "a 1/1, main 0/1"},          {"2,5", "b 1/1, main 0/1"},
        {"5,10", "c 1/1, d 1/1, main 0/2"},  {",2.000001", "a 1/1, b 1/1, main 0/2"},
        {"5.5,", "d 1/1, main 0/1"},         {"6,99", "d 1/1, main 0/1"},
        {"20%-50%", "b 1/1, main 0/1"},      {"20%", "a 1/1, main 0/1"},
        {"50%/2", "c 1/1, d 1/1, main 0/2"}, {"3,4", ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_rows(WORDS(four_samples(), "--time", CASES[i].range), CASES[i].rows);
}

TEST(what_is_no_range_is_a_usage_error) {
    assert_fails(WORDS(BAKERY, "--time=3"), 2, "is no range");
    assert_fails(WORDS(BAKERY, "--time=1,2,3"), 2, "is no range");
    assert_fails(WORDS(BAKERY, "--time=10%-20"), 2, "is no range");
    assert_fails(WORDS(BAKERY, "--time=3,1"), 2, "must end after it starts");
    assert_fails(WORDS(BAKERY, "--time=90%-110%"), 2, "outside the profile");
    assert_fails(WORDS(BAKERY, "--time=10%/0"), 2, "outside the profile");
}

TEST(a_range_past_the_end_says_how_times_count) {
    assert_fails(WORDS(four_samples(), "--time=502,505"), 2, "lasts 10");
}

TEST(input_without_times_says_so) {
    const char *inputs[] = {EXAMPLE, TOY, "pprof/go-cpu.pb.gz", "gcc-time-report/build.txt"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        assert_fails(WORDS(inputs[i], "--time=0,1"), 2, "has no times");
    const char *untimed = file_of("app 1/1 1 cycles:\n\t10 a (/app)\n\t20 main (/app)\n\n");
    assert_fails(WORDS(untimed, "--time=0,1"), 2, "has no times");
    assert_fails(WORDS(untimed, four_samples(), "--time=0,1"), 2, "only some of the cost");
    assert_fails(WORDS("--base", untimed, four_samples(), "--time=0,1"), 2, "has no times");
}

TEST(events_are_cut_at_the_ends_and_counted_where_they_begin) {
    const char *path =
        file_of("[{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":7e6,\"dur\":10e6,\"name\":\"outer\"},"
                "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":9e6,\"dur\":4e6,\"name\":\"inner\"}]");
    assert_rows(WORDS(path, "--time=1,5"), "inner 3/3, outer 1/4");
    assert_rows(WORDS(path, "--time=5,"), "outer 4/5, inner 1/1");
    const char *json = json_report(WORDS(path, "--time=1,5"));
    assert_near(json_field(json, "inner", "calls"), 1, 0);
    assert_near(json_field(json, "outer", "calls"), 0, 0);
}

#define NODE(id, name, more)                                                                       \
    "{\"id\":" id ",\"callFrame\":{\"functionName\":\"" name                                       \
    "\",\"url\":\"a.js\",\"lineNumber\":0}" more "}"

TEST(a_v8_sample_lasts_until_the_next) {
    const char *path = file_of("{\"nodes\":[" NODE("1", "(root)", ",\"children\":[2,3]") "," NODE(
        "2", "a", "") "," NODE("3", "b",
                               ",\"positionTicks\":[{\"line\":4,\"ticks\":3},{\"line\":5,\"ticks\":"
                               "1}]") "],"
                                      "\"startTime\":0,\"endTime\":9000000,\"samples\":[2,3,2],"
                                      "\"timeDeltas\":[1000000,2000000,4000000]}");
    assert_rows(WORDS(path, "--time=1,4"), "b 2/2, a 1/1");
    assert_rows(WORDS(path, "--time=1,4", "--metric=samples"), "b 1/1");
    assert_rows(WORDS(path, path, "--time=1,4", "--metric=samples"), "b 2/2");
    assert_rows(WORDS(path, "--time=2,4", "--group=line"), "a.js:4 1.5/1.5, a.js:5 0.5/0.5");
    assert_contains(json_report(WORDS(path, "--time=2,4", "--group=line")), "whole run");
}

#define SPEEDSCOPE(profile)                                                                        \
    "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\"shared\":{\"frames\":"  \
    "[{\"name\":\"a\"},{\"name\":\"b\"}]},\"profiles\":[{\"name\":\"main\"," profile "}]}"

TEST(speedscope_weights_follow_each_other_if_they_are_times) {
    const char *path = file_of(SPEEDSCOPE("\"type\":\"sampled\",\"unit\":\"seconds\","
                                          "\"samples\":[[0],[1],[0]],\"weights\":[2,3,4]"));
    assert_rows(WORDS(path, "--time=1,6"), "b 3/3, a 2/2");
    path = file_of(
        SPEEDSCOPE("\"type\":\"sampled\",\"unit\":\"bytes\",\"samples\":[[0]],\"weights\":[2]"));
    assert_fails(WORDS(path, "--time=0,1"), 2, "has no times");
}

TEST(speedscope_events_keep_their_pauses) {
    const char *path = file_of(SPEEDSCOPE(
        "\"type\":\"evented\",\"unit\":\"seconds\",\"startValue\":10,\"endValue\":18,\"events\":["
        "{\"type\":\"O\",\"frame\":0,\"at\":10},{\"type\":\"C\",\"frame\":0,\"at\":12},"
        "{\"type\":\"O\",\"frame\":1,\"at\":15},{\"type\":\"C\",\"frame\":1,\"at\":18}]"));
    assert_rows(WORDS(path, "--time=1,7"), "b 2/2, a 1/1");
}

TEST(each_compared_run_counts_from_its_own_start) {
    const char *after =
        file_of(SAMPLE("7.0", "a") SAMPLE("9.0", "b") SAMPLE("9.5", "b") SAMPLE("20.0", "b"));
    const char *json = json_report(WORDS("--base", four_samples(), after, "--time=2,5"));
    assert_near(json_field(json, "b", "base_self"), 1, 0);
    assert_near(json_field(json, "b", "self"), 2, 0);
    assert_int_equal(json_row_count(json), 2);
}

TEST(exports_hold_only_the_range) {
    const char *forms[] = {"folded", "pprof"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Process export = process_run(WORDS(four_samples(), "--time=2,6", "--output", forms[i]));
        assert_rows(WORDS(scratch_file("export", buffer_text(&export.out))),
                    "b 1/1, c 1/1, main 0/2");
        process_free(&export);
    }
}

TEST(inputs_that_are_added_start_together) {
    const char *other = file_of(SAMPLE("7.0", "e") SAMPLE("10.0", "f"));
    assert_rows(WORDS(four_samples(), other, "--time=2,5"), "b 1/1, f 1/1, main 0/2");
    assert_contains(json_report(WORDS(four_samples(), other, "--time=2,5")), "its own start");
}

#define COMPILER_EVENT                                                                             \
    "\"traceEvents\":[{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":4e6,\"name\":"            \
    "\"ExecuteCompiler\"}]"
#define CLANG(beginning) "{" COMPILER_EVENT ",\"beginningOfTime\":" beginning "}"

TEST(clangs_traces_share_the_calendar) {
    const char *first = scratch_file("a.cpp.json", text_of(CLANG("1700000000000000")));
    const char *second = scratch_file("b.cpp.json", text_of(CLANG("1700000003000000")));
    assert_rows(WORDS(second, first, "--group=unit", "--view=flat", "--time=1,5"),
                "a.cpp 3/3, b.cpp 2/2");
}

TEST(inputs_with_and_without_a_date_have_no_range) {
    const char *dated = scratch_file("a.cpp.json", text_of(CLANG("1700000000000000")));
    const char *undated = scratch_file("b.cpp.json", text_of("{" COMPILER_EVENT "}"));
    assert_fails(WORDS(dated, dated, undated, "--time=1,2"), 2, "tell the date");
    assert_fails(WORDS(undated, dated, dated, "--time=1,2"), 2, "tell the date");
}

TEST(a_range_has_no_averages) {
    Screen *screen = screen_open(WORDS("build", "--group=header"));
    assert_contains(screen_resize(screen, 160, 24), "Average");
    assert_contains(screen_text(screen), " each");
    screen_type(screen, ":time 0%-99%");
    assert_contains(screen_press(screen, "Enter"), "2 times");
    assert_lacks(screen_text(screen), " each");
    screen_type(screen, ":time 10%-90%");
    assert_contains(screen_press(screen, "Enter"), "Parsed");
    assert_lacks(screen_text(screen), "Average");
    screen_close(screen);
}

TEST(the_menu_of_threads_keeps_to_the_range) {
    Screen *screen = screen_open(WORDS(four_samples(), "--time=2,5"));
    const char *menu = screen_press(screen, "T");
    assert_contains(menu, "25.00%  all threads");
    assert_contains(menu, "25.00%  app");
    screen_close(screen);
}

TEST(source_outside_the_range_does_not_blame_the_build) {
    const char *path = file_of("app 1/1 1.0: 1 cycles:\n\t10 a (/app)\n  a.c:3\n\n"
                               "app 1/1 5.0: 1 cycles:\n\t20 b (/app)\n  a.c:9\n\n");
    assert_fails(WORDS(path, "--annotate=a", "--time=2,"), 1, "range of time");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_holds_its_start_and_only_the_profiles_end),
        cmocka_unit_test(what_is_no_range_is_a_usage_error),
        cmocka_unit_test(a_range_past_the_end_says_how_times_count),
        cmocka_unit_test(input_without_times_says_so),
        cmocka_unit_test(events_are_cut_at_the_ends_and_counted_where_they_begin),
        cmocka_unit_test(a_v8_sample_lasts_until_the_next),
        cmocka_unit_test(speedscope_weights_follow_each_other_if_they_are_times),
        cmocka_unit_test(speedscope_events_keep_their_pauses),
        cmocka_unit_test(each_compared_run_counts_from_its_own_start),
        cmocka_unit_test(exports_hold_only_the_range),
        cmocka_unit_test(inputs_that_are_added_start_together),
        cmocka_unit_test(clangs_traces_share_the_calendar),
        cmocka_unit_test(inputs_with_and_without_a_date_have_no_range),
        cmocka_unit_test(a_range_has_no_averages),
        cmocka_unit_test(the_menu_of_threads_keeps_to_the_range),
        cmocka_unit_test(source_outside_the_range_does_not_blame_the_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
