/* The timeline of samples. */
#include "tests/support/kiln.h"
#include "tests/support/report.h"
#include "tests/support/screen.h"

/* Its stacks are listed in tests/program/option_cases.c. */
#define BAKERY "bakery/script.txt"

/* One second each of parsing, of optimising in two passes, and of both threads writing. */
static const char *three_phases(void) {
    static const char *const STACKS[] = {"lex parse", "fold optimise", "inline optimise", "write"};
    Buffer text = {0};
    for (int i = 0; i < 300; i++) {
        const char *stack = STACKS[i < 100 ? 0 : i < 200 ? 1 + (i >= 160) : 3];
        for (int thread = 7; thread <= 7 + (i >= 200); thread++) {
            buffer_printf(&text, "cc 7/%d %.2f: 10000000 cpu-clock:\n", thread, 50 + i / 100.0);
            for (Text rest = text_of(stack); rest.length;) {
                Text name = text_take_word(&rest);
                buffer_printf(&text, "\t10 %.*s (/cc)\n", TEXT_ARGS(name));
            }
            buffer_add_string(&text, "\t20 main (/cc)\n\n");
        }
    }
    const char *path = scratch_file("phases.txt", buffer_text(&text));
    buffer_free(&text);
    return path;
}

TEST(rows_are_processes_then_threads_then_activities) {
    assert_rows(WORDS(BAKERY, "--view=timeline"),
                "baker (100) 970/970 (baker (100/101) 650/650 (knead 500/500, rise 150/150), "
                "oven (100/102) 320/320 (exp 200/200, sys_write 70/70, Bowl<float>::stir 50/50)), "
                "courier (200) 30/30 (deliver 30/30)");
    const char *json = json_report(WORDS(three_phases(), "--view=timeline", "-n"));
    assert_near(json_field(json, "optimise", "start"), 1, 1e-9);
    assert_near(json_field(json, "optimise", "wall"), 1, 1e-9);
    assert_near(json_field(json, "optimise", "samples"), 100, 0);
    assert_near(json_field(json, "cc (7/8)", "tid"), 8, 0);
    assert_near(json_field(json, "cc (7)", "pid"), 7, 0);
}

TEST(a_range_narrows_every_view_and_undoes) {
    Screen *screen = screen_open(WORDS(three_phases()));
    screen_press(screen, "6");
    assert_golden("activity", strchr(screen_text(screen), '\n'));
    screen_press(screen, "Down Down");
    assert_string_equal(screen_cursor(screen), "optimise");
    assert_contains(screen_press(screen, "Enter"), "time 1 to 2 s: 25.00%");
    assert_contains(screen_text(screen), "fold");
    assert_lacks(screen_press(screen, "1"), "parse");
    screen_press(screen, "6 Y");
    assert_contains(app_effect(screen->app).text.start, "--view=timeline --time=1,2");
    assert_contains(screen_press(screen, "u"), "parse");
    screen_close(screen);
}

TEST(a_drag_across_the_chart_chooses_a_range) {
    Screen *screen = screen_open(WORDS(three_phases(), "--view=timeline"));
    screen_text(screen);
    Rect chart = {9, 2, 35, 3};
    screen_send(screen, (Gesture){MOUSE_CLICK, chart.x + 24, chart.y});
    const char *text = screen_send(screen, (Gesture){MOUSE_RELEASE, 79, chart.y});
    assert_contains(text, "time 2.05 to 2.99 s");
    assert_lacks(text, "optimise");
    screen_close(screen);
}

TEST(every_format_with_times_has_one) {
    static const char *const INPUTS[] = {"perf-data/two-events.data", "cpuprofile/nodes.cpuprofile",
                                         "speedscope/mixed.json", "trace/oven.cpp.json"};
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
        Screen *screen = screen_open(WORDS(INPUTS[i]));
        assert_contains(screen_press(screen, "w 6"), "[6 Timeline]");
        assert_contains(screen_text(screen), "▇");
        screen_close(screen);
    }
    Screen *screen = screen_open(WORDS(TOY));
    assert_lacks(screen_text(screen), "Timeline");
    assert_contains(screen_press(screen, "6"), "does not say when");
    screen_close(screen);
}

TEST(the_chart_outranks_the_counts_of_samples) {
    Screen *screen = screen_open(WORDS(KILN, "-n", "--view=timeline"));
    assert_contains(screen_text(screen), "▇");
    /* The flat view's matches are no rows of this one. */
    assert_lacks(screen_press(screen, "/ g l a z e Enter"), "1 row");
    screen_close(screen);
}

TEST(a_comparison_pairs_its_rows) {
    const char *json =
        json_report(WORDS(KILN_ROOT, "--base=kiln/kiln.data", "kiln/kiln.data", "--view=timeline"));
    assert_near(json_field(json, "fire", "delta_self"), 0, 0);
    assert_near(json_field(json, "fire", "base_self_pct"), 31 / 1.38, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_processes_then_threads_then_activities),
        cmocka_unit_test(a_range_narrows_every_view_and_undoes),
        cmocka_unit_test(a_drag_across_the_chart_chooses_a_range),
        cmocka_unit_test(every_format_with_times_has_one),
        cmocka_unit_test(a_comparison_pairs_its_rows),
        cmocka_unit_test(the_chart_outranks_the_counts_of_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
