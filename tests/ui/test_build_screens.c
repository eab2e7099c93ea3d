#include "tests/support/report.h"
#include "tests/support/screen.h"

#define BUILD "build"
#define GCC "gcc-time-report/build.txt"
#define NINJA "ninja/two-builds.txt"
#define REGEX "/usr/include/c++/12/regex"

TEST(tabs) {
    Screen *screen = screen_open(WORDS(BUILD));
    assert_golden("build-units", screen_press(screen, "Right"));
    assert_golden("build-headers", screen_press(screen, "]"));
    assert_golden("build-templates", screen_press(screen, "Tab Tab Tab Tab E"));
    assert_contains(screen_press(screen, "5"), "lex(int)");
    assert_golden("build-phases", screen_press(screen, "]"));
    assert_contains(screen_send(screen, (Gesture){MOUSE_CLICK, 12, 2}), "[Headers]");
    screen_close(screen);
}

TEST(enter_shows_a_unit_alone) {
    Screen *screen = screen_open(WORDS(BUILD));
    assert_contains(screen_press(screen, "Down Enter"), "unit src/main.cpp: 33.33%");
    assert_lacks(screen_text(screen), "pattern.h");
    assert_contains(screen_text(screen), "1 unit · 500 ms of 1.50 s · front end 80%");
    screen_press(screen, "Backspace");
    assert_string_equal(screen_cursor(screen), "src/main.cpp");
    assert_contains(screen_press(screen, "Enter Esc"), "[Units]");
    assert_contains(screen_press(screen, "2"), "ExecuteCompiler");
    screen_close(screen);
}

TEST(system_headers_are_charged_to_their_includer) {
    Screen *screen = screen_open(WORDS("--group", "header", BUILD));
    assert_lacks(screen_press(screen, "S"), "regex");
    assert_contains(screen_press(screen, "S"), "regex");
    screen_close(screen);
    const char *json = json_report(WORDS("--group", "header", "--hide-system-headers", BUILD));
    assert_near(json_field(json, "/app/pattern.h", "self"), 0.35, 1e-9);
    assert_near(json_field(json, "(outside headers)", "self"), 1.0, 1e-9);
}

TEST(the_timeline_names_what_held_the_build_up) {
    Screen *screen = screen_open(WORDS(BUILD));
    assert_contains(screen_press(screen, "M 2"), "1.70 s summed · last build 1.20 s wall");
    assert_contains(screen_press(screen, "] ]"), "link");
    assert_golden("build-timeline", screen_press(screen, "]"));
    screen_close(screen);
    const char *json = json_report(WORDS("--view", "timeline", BUILD));
    assert_near(json_field(json, "src/lex.cpp.o", "self"), 0.75, 1e-9);
    assert_near(json_field(json, "app", "start"), 1, 1e-9);
}

TEST(the_same_answers_without_a_terminal) {
    const char *json = json_report(WORDS("--group", "header", BUILD));
    assert_near(json_field(json, REGEX, "total"), 0.5, 1e-9);
    assert_near(json_field(json, REGEX, "calls"), 2, 0);
    json = json_report(WORDS("--group", "header", "--callers", REGEX, BUILD));
    assert_near(json_field(json, "/app/pattern.h", "total"), 0.3, 1e-9);
    assert_near(json_field(json_report(WORDS("--group", "template", BUILD)), "Table<>", "total"),
                0.22, 1e-9);
    json = json_report(WORDS("--group", "phase", BUILD));
    assert_near(json_field(json, "Frontend", "total"), 1.1, 1e-9);
    assert_near(json_field(json, "(unattributed)", "self"), 0.38, 1e-9);
    assert_near(json_field(json_report(WORDS("--view", "build", BUILD)), "back end", "total"), 0.29,
                1e-9);
    Process process = process_run(WORDS("--view", "build", BUILD));
    assert_golden("report-build", buffer_string(&process.out));
    process_free(&process);
    assert_fails(WORDS("--view", "build", EXAMPLE), 1, "-ftime-trace");
}

TEST(a_header_is_included_by_units_too) {
    const char *json = json_report(WORDS("--group", "header", "--callers", REGEX, BUILD));
    assert_int_equal(json_row_count(json), 2);
    assert_near(json_field(json, "src/main.cpp", "total"), 0.2, 1e-9);
    assert_near(json_field(json, "src/main.cpp", "calls"), 1, 0);
}

TEST(a_pasted_path_is_found) {
    Screen *screen = screen_open(WORDS("--group", "header", BUILD));
    assert_contains(screen_type(screen, "/c++/12/regex"), "1 row");
    assert_contains(screen_text(screen), "matched literally");
    assert_lacks(screen_type(screen, "|app"), "matched literally");
    screen_close(screen);
}

TEST(a_header_can_be_read) {
    const char *header = scratch_file("common.h", text_of("#pragma once\n#include <regex>\n"));
    Buffer mapping = {0};
    buffer_printf(&mapping, "/app=%.*s", TEXT_ARGS(text_directory(text_of(header))));
    Screen *screen = screen_open(WORDS("--group", "header", "--map-path", mapping.bytes, BUILD));
    assert_contains(screen_press(screen, "Down a"), "2 #include <regex>");
    screen_close(screen);
    buffer_free(&mapping);
}

TEST(a_build_tool_and_its_compiler_are_never_added) {
    assert_contains(json_report(WORDS(NINJA, GCC)), "\"total\": 2.498,");
    assert_contains(json_report(WORDS("--metric", "usr", NINJA, GCC)), "\"total\": 1.5,");
    assert_fails(WORDS(BUILD, "cpuprofile/nodes.cpuprofile"), 1, "time different work");
}

TEST(a_comparison_says_what_it_compares) {
    Screen *screen = screen_open(WORDS("--base", NINJA, BUILD "/.ninja_log"));
    assert_contains(screen_resize(screen, 100, 24), "2.50 s → 1.70 s summed");
    assert_contains(screen_text(screen), "998 ms → 1.20 s wall");
    assert_contains(screen_press(screen, "] ] ]"), "Wall+/-");
    screen_close(screen);
    assert_contains(json_report(WORDS("--base", BUILD, GCC)),
                    "Before is 'time' from trace, and after is 'usr' from gcc-time-report");
    assert_lacks(json_report(WORDS("--base", GCC, GCC)), "Before is");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tabs),
        cmocka_unit_test(enter_shows_a_unit_alone),
        cmocka_unit_test(system_headers_are_charged_to_their_includer),
        cmocka_unit_test(the_timeline_names_what_held_the_build_up),
        cmocka_unit_test(the_same_answers_without_a_terminal),
        cmocka_unit_test(a_header_is_included_by_units_too),
        cmocka_unit_test(a_pasted_path_is_found),
        cmocka_unit_test(a_header_can_be_read),
        cmocka_unit_test(a_build_tool_and_its_compiler_are_never_added),
        cmocka_unit_test(a_comparison_says_what_it_compares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
