/* What a recording says of headers and includes, and the findings that follow from it. */
#include "tests/support/profiles.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/shell.h"

/* Four sources include common.h, which includes <sstream> (0.05 s, and 0.1 s for <string>), <regex>
 * (0.4 s, and it includes <sstream> too) and util.h (0.07 s, and <string>). d.cpp also includes
 * <regex> itself, and runs alone for 2.7 s. The others take a second each. */
#define MILL "recording/mill.txt"
#define REGEX "/usr/include/c++/12/regex"
#define REMOVE "Remove #include <regex> from src/common.h:2 (4 units)"

static const char *edited(const char *old, const char *new) {
    Buffer text = {0}, result = {0};
    read_whole_file(MILL, &text);
    Text rest = buffer_text(&text);
    assert_true(text_contains(rest, old));
    for (size_t at; (at = text_find(rest, old)) != TEXT_NOT_FOUND;
         rest = text_from(rest, at + strlen(old)))
        buffer_printf(&result, "%.*s%s", TEXT_ARGS(text_before(rest, at)), new);
    buffer_add(&result, rest);
    const char *path = scratch_file("edited.rec", buffer_text(&result));
    buffer_free(&text);
    buffer_free(&result);
    return path;
}

TEST(a_line_saves_only_what_no_other_line_leads_to) {
    const char *json = json_report(WORDS("--group=include", MILL));
    assert_near(json_field(json, "src/common.h:2", "saving"), 1.2, 1e-9);
    assert_near(json_field(json, "src/common.h:2", "parsing"), 0.96, 1e-9);
    assert_near(json_field(json, "src/common.h:2", "units"), 4, 0);
    assert_near(json_field(json, "src/common.h:2", "sole_units"), 3, 0);
    assert_near(json_field(json, "src/common.h:2", "estimated"), 0, 0);
    assert_near(json_field(json, "src/common.h:1", "saving"), 0, 0);
    assert_near(json_field(json, "src/a.cpp:1", "saving"), 0.63, 1e-9);
    assert_near(json_field(json, "src/d.cpp:1", "saving"), 0.08, 1e-9);
    assert_contains(json, "\"file\": \"src/common.h\", \"line\": 2,");
    assert_contains(json, "\"header\": \"" REGEX "\", \"spelled\": \"<regex>\"");
    assert_int_equal(json_row_count(json), 9);
    assert_rows(WORDS("--group=include", "--callers=src/common.h:1", MILL),
                "src/util.h:1 -/0.4, src/common.h:2 -/0.15, src/d.cpp:2 -/0.05");
    assert_rows(WORDS("--group=include", "--callees=src/common.h:2", MILL),
                "/usr/include/c++/12/bits/regex.h -/1.14, " REGEX " -/0.06");
    json = json_report(WORDS("--group=include", edited("nest 0 0\n", "inactive 11\nnest 0 0\n")));
    assert_near(json_field(json, "src/common.h:2", "saving"), 1.6, 1e-9);
}

TEST(savings_follow_the_selected_units) {
    assert_rows(WORDS("--group=include", "--top=1", "--pid=102,104", MILL), "src/common.h:2 -/0.8");
    assert_rows(WORDS("--group=include", "--top=1", "--time=3,", MILL), "src/d.cpp:1 -/0.08");
    assert_fails(WORDS("--group=include", "--output=folded", MILL), 1, "form no stacks");
    assert_fails(WORDS("--group=include", edited("nest 0 0", "nets 0 0")), 1, "is damaged");
}

TEST(headers_say_what_they_rebuild) {
    const char *json = json_report(WORDS("--group=header", MILL));
    assert_near(json_field(json, "src/util.h", "units"), 4, 0);
    assert_near(json_field(json, "src/util.h", "rebuild"), 6.7, 1e-9);
    assert_near(json_field(json, REGEX, "total"), 1.6, 1e-9);
    assert_contains(json, "may only move if that line is removed");
    json = json_report(WORDS("--group=header", "--direct-headers", MILL));
    assert_lacks(json, "bits/regex.h");
    assert_near(json_field(json, REGEX, "self"), 1.6, 1e-9);
}

TEST(units_add_up_by_end_directory_and_target) {
    const char *json = json_report(WORDS("--group=unit", MILL));
    assert_near(json_field(json, "src/d.cpp", "front_end"), 0.7, 1e-9);
    assert_near(json_field(json, "src/d.cpp", "back_end"), 3, 1e-9);
    assert_rows(WORDS("--group=target", MILL),
                "mill 3/3, (no known target) 3.7/3.7, (outside units) 0.3/0.3");
    assert_rows(WORDS("--group=source-dir", MILL), "src 6.7/6.7, (outside units) 0.3/0.3");
}

TEST(chains_are_merged_and_templates_lead_to_their_line) {
    const char *json =
        json_report(WORDS("--group=header", "--chains=/usr/include/c++/12/bits/regex.h", MILL));
    assert_int_equal(json_row_count(json), 1);
    assert_near(json_field(json, "common.h > regex", "units"), 4, 0);
    assert_fails(WORDS("--chains=regex", MILL), 2, "--group header and --group template");
    assert_rows(WORDS("--chains=std::map::at", MILL), "src/util.h:5 -/0.24");
    assert_rows(WORDS("--group=instance", "--chains=std::vector", MILL), "src/common.h -/0.32");
}

TEST(findings_are_ranked_and_lead_to_their_evidence) {
    assert_rows(WORDS("--view=findings", MILL),
                "Precompile <regex>, <sstream> and \"util.h\" -/1.86, src/d.cpp ran alone; split "
                "it or start "
                "it first -/1.35, " REMOVE
                " -/1.2, 4 units instantiate std::map::at at src/util.h:5 -/0.18");
    const char *json = json_report(WORDS("--view=findings", MILL));
    assert_near(json_field(json, REMOVE, "saving"), 1.2, 1e-9);
    assert_near(json_field(json, REMOVE, "line"), 2, 0);
    assert_near(json_field(json, REMOVE, "upper_bound"), 0, 0);
    assert_near(json_field(json, "src/d.cpp ran alone; split it or start it first", "upper_bound"),
                1, 0);
    assert_contains(json,
                    "\"kind\": \"include\", \"command\": \"proftui --view=build --group=include ");
    const char *shown = shell_output("cd $FIXTURES; proftui --view=findings --output=json " MILL
                                     " | sed -n 's/.*\"command\": \"\\([^\"]*\\)\".*/\\1/p' |"
                                     "sed 's/\\\\\\\\/\\\\/g' | sh | grep -v '^#'");
    assert_contains(shown, "src/common.h:2  <regex>");
    assert_lacks(shown, "src/common.h:1");
    assert_contains(shown, "std::map::at");
}

TEST(overlapping_includes_make_one_finding) {
    const char *json =
        json_report(WORDS("--view=findings", edited("1 0 0 \"common.h\"", "1 1 0 \"common.h\"")));
    assert_contains(json, REMOVE);
    assert_lacks(json, "from src/a.cpp:1");
    assert_contains(json_report(WORDS("--view=findings", edited("2 1 0 <regex>", "2 0 0 <regex>"))),
                    "Move #include <regex> out of src/common.h:2");
}

TEST(builds_that_are_added_together_repeat_nothing) {
    const char *json = json_report(WORDS("--view=findings", MILL, edited("cc1plus", "cc1"), MILL));
    assert_contains(json, "\"pch\"");
    assert_lacks(json, "\"repeated\"");
}

TEST(a_guess_is_never_shown_as_measured) {
    const char *path = edited("unit 4 sampled", "unit 4 failed-check");
    const char *json = json_report(WORDS("--group=include", path));
    assert_near(json_field(json, "src/common.h:2", "estimated"), 1, 0);
    assert_contains(json,
                    "\"warnings\": [\"Header times are estimated (~) from file sizes in 1 of 4");
    Screen *screen = screen_open(WORDS("--group=header", path));
    assert_contains(screen_text(screen), "~1.60 s");
    screen_close(screen);
}

TEST(names_stay_text_in_markdown) {
    Process process =
        process_run(WORDS("--view=findings", "--output=markdown", edited("<regex>", "<a|%01`@b>")));
    assert_contains(buffer_string(&process.out),
                    "| Remove #include `` <a\\|?`@b> `` from `src/common.h:2` (4 units) |");
    process_free(&process);
}

TEST(screens) {
    Screen *screen = screen_open(WORDS(MILL));
    assert_golden("findings", screen_press(screen, "Down Down"));
    assert_golden("findings-try", screen_press(screen, "t"));
    assert_int_equal(app_effect(screen->app).kind, EFFECT_NONE);
    assert_lacks(screen_press(screen, "Esc"), "Try it?");
    assert_golden("includes", screen_press(screen, "Enter"));
    assert_contains(screen_press(screen, "Tab Enter"), "150 ms     3  src/common.h:2  <regex>");
    screen_press(screen, "Backspace Backspace");
    assert_string_equal(screen_cursor(screen), REMOVE);
    assert_golden("recording-headers", screen_press(screen, "] ] ] Down Down Tab Right"));
    assert_golden("recording-phases", screen_press(screen, "] ] ] ]"));
    screen_close(screen);
}

TEST(a_file_is_listed_with_its_savings) {
    const char *header =
        scratch_file("w/src/common.h", text_of("#include <sstream>\n#include <regex>\n"
                                               "#include \"util.h\"\n\nint grind(void);\n"));
    Buffer mapping = {0};
    buffer_printf(&mapping, "--map-path=/w/src=%.*s", TEXT_ARGS(text_directory(text_of(header))));
    Screen *screen = screen_open(WORDS(mapping.bytes, MILL));
    assert_contains(screen_press(screen, "Down Down a"), "1.20 s     4    2 #include <regex>");
    assert_contains(screen_text(screen), "5 int grind(void);");
    screen_press(screen, "v");
    assert_string_equal(app_effect(screen->app).text.start, header);
    assert_int_equal(app_effect(screen->app).line, 2);
    screen_close(screen);
    buffer_free(&mapping);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_saves_only_what_no_other_line_leads_to),
        cmocka_unit_test(savings_follow_the_selected_units),
        cmocka_unit_test(headers_say_what_they_rebuild),
        cmocka_unit_test(units_add_up_by_end_directory_and_target),
        cmocka_unit_test(chains_are_merged_and_templates_lead_to_their_line),
        cmocka_unit_test(findings_are_ranked_and_lead_to_their_evidence),
        cmocka_unit_test(overlapping_includes_make_one_finding),
        cmocka_unit_test(builds_that_are_added_together_repeat_nothing),
        cmocka_unit_test(a_guess_is_never_shown_as_measured),
        cmocka_unit_test(names_stay_text_in_markdown),
        cmocka_unit_test(screens),
        cmocka_unit_test(a_file_is_listed_with_its_savings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
