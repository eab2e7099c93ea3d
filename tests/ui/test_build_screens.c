#include "tests/support/report.h"
#include "tests/support/screen.h"

#define BUILD "build"
#define REGEX "/usr/include/c++/12/regex"

TEST(tabs) {
    Screen *screen = screen_open(WORDS(BUILD));
    assert_golden("build-units", screen_press(screen, "Right"));
    assert_golden("build-headers", screen_press(screen, "]"));
    assert_golden("build-templates", screen_press(screen, "Tab Tab Tab E"));
    assert_contains(screen_press(screen, "5"), "lex(int)");
    assert_golden("build-phases", screen_press(screen, "]"));
    assert_contains(screen_send(screen, (Event){MOUSE_CLICK, 12, 2}), "[Headers]");
    screen_close(screen);
}

TEST(enter_shows_a_unit_alone) {
    Screen *screen = screen_open(WORDS(BUILD));
    assert_contains(screen_press(screen, "Down Enter"), "unit src/main.cpp: 33.33%");
    assert_lacks(screen_text(screen), "pattern.h");
    assert_contains(screen_text(screen), "1 unit · 500 ms of 1.50 s · front end 80%");
    screen_press(screen, "Backspace");
    assert_string_equal(screen_cursor(screen), "src/main.cpp");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tabs),
        cmocka_unit_test(enter_shows_a_unit_alone),
        cmocka_unit_test(system_headers_are_charged_to_their_includer),
        cmocka_unit_test(the_timeline_names_what_held_the_build_up),
        cmocka_unit_test(the_same_answers_without_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
