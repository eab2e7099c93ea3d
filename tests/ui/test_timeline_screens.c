#include "tests/support/report.h"
#include "tests/support/screen.h"
#include "tests/support/tmux.h"

/* See tests/parsers/test_recording.c. At 80 columns, a second is two columns from CHART_X on. */
#define BAKERY "recording/bakery.txt"
#define NINJA "ninja/two-builds.txt"
enum { CHART_X = 26, CHART_Y = 4 };

TEST(a_recording_has_a_timeline) {
    Screen *screen = screen_open(WORDS("--view=timeline", BAKERY));
    assert_golden("recording-timeline", screen_press(screen, "Down Right"));
    assert_golden("recording-wide", screen_resize(screen, 160, 20));
    screen_resize(screen, 80, 24);
    assert_golden("recording-command", screen_press(screen, "o"));
    screen_press(screen, "O");
    assert_string_equal(app_effect(screen->app).text.start,
                        "cd /w/src && g++ '-DNAME=\"rye bread\"' -c dough.cpp");
    assert_golden("recording-units", screen_press(screen, "Esc ]"));
    assert_contains(screen_press(screen, "Down Enter"), "[Timeline]");
    assert_lacks(screen_text(screen), "link bakery\n");
    assert_contains(screen_text(screen), "unit src/oven.c: 27.27%");
    screen_close(screen);
}

TEST(the_other_views_keep_its_range) {
    Screen *screen = screen_open(WORDS("--view=timeline", BAKERY));
    assert_golden("recording-range", screen_press(screen, "Down Down Enter"));
    assert_string_equal(screen_cursor(screen), "link bakery");
    assert_contains(screen_press(screen, "1"), "time 7 to 10 s");
    assert_lacks(screen_text(screen), "oven");
    screen_press(screen, "Y");
    assert_contains(app_effect(screen->app).text.start, " --time=7,10");
    assert_contains(screen_press(screen, "u 5"), "src/oven.c");
    screen_close(screen);
}

static const char *drag(Screen *screen, int from, int to) {
    screen_send(screen, (Gesture){MOUSE_CLICK, CHART_X + from, CHART_Y});
    return screen_send(screen, (Gesture){MOUSE_RELEASE, CHART_X + to, 20});
}

TEST(the_mouse_selects_pans_and_zooms) {
    Screen *screen = screen_open(WORDS("--view=timeline", BAKERY));
    screen_text(screen);
    assert_contains(drag(screen, 3, 3), "Drag across the chart");
    assert_contains(drag(screen, 11, 4), "time 2 to 6 s");
    assert_contains(drag(screen, 17, 17), "time 3.5 to 7.5 s");
    assert_contains(screen_send(screen, (Gesture){MOUSE_WHEEL_UP, CHART_X + 2, CHART_Y}),
                    "time 3.62 to 6.62 s");
    for (int i = 0; i < 5; i++)
        screen_send(screen, (Gesture){MOUSE_WHEEL_DOWN, CHART_X, CHART_Y});
    assert_lacks(screen_text(screen), "\n time ");
    assert_contains(drag(screen, 16, 50), "time 8 to 10 s");
    /* A release that ends no drag leaves the message of its click. */
    screen_press(screen, "k");
    assert_contains(screen_send(screen, (Gesture){MOUSE_RELEASE, 0, 0}), "no kernel functions");
    screen_close(screen);
}

TEST(a_drag_works_on_a_terminal_even_when_it_arrives_at_once) {
    Tmux *terminal = tmux_start((TmuxOptions){.command = "proftui --view=timeline " BAKERY,
                                              .environment = WORDS("TERM=xterm-256color")});
    tmux_wait_for(terminal, "[Timeline]");
    tmux_type(terminal, "\x1b[<0;31;5M\x1b[<0;38;5m");
    tmux_wait_for(terminal, "time 2 to 6 s");
    tmux_close(terminal);
}

TEST(namesakes_are_rows_of_their_own) {
    const char *path = scratch_file(
        "twins.rec",
        text_of("proftui-recording 1\nbuild 1 /w make\nfork 0 0 - 1\nexec 0 0 /w /m make\n"
                "fork 1 0 0 2\nexec 1 0 /w /s sleep 2\nexit 1 2000000000 0 1 0 1\n"
                "fork 2 2000000000 0 3\nexec 2 2000000000 /w /s sleep 1\n"
                "exit 2 3000000000 0 1 0 1\nexit 0 3000000000 0 1 0 1\nend 0 3\n"));
    Screen *screen = screen_open(WORDS("--view=timeline", path));
    assert_contains(screen_press(screen, "End W"), "$ sleep 1");
    screen_close(screen);
    assert_rows(WORDS("--view=timeline", "--base", path, path), "make 3/3 (sleep 2/2, sleep 1/1)");
}

TEST(a_ninja_log_has_ranges_of_its_last_build) {
    Screen *screen = screen_open(WORDS("--view=timeline", NINJA));
    assert_contains(screen_press(screen, "Enter [ [ ["), "1 step · 600 ms of 2.50 s summed");
    screen_close(screen);
    assert_rows(WORDS("--time=0.5,", NINJA), "app 0.3/-, src/a.o 0.198/-");
}

TEST(a_ninja_log_offers_its_earlier_builds) {
    assert_contains(json_report(WORDS(NINJA)), "earlier times for 2 outputs");
    const char *json = json_report(WORDS("--earlier=1", NINJA));
    assert_near(json_field(json, "src/a.o", "delta_self"), -0.3, 1e-9);
    assert_near(json_field(json, "src/b c.o", "delta_self"), 0, 0);
    assert_lacks(json, "earlier times");
    assert_fails(WORDS("--earlier=1", BAKERY), 1, "--earlier needs a .ninja_log");
    assert_fails(WORDS("--earlier=2", NINJA), 1, "does not go back so many builds");
    assert_fails(WORDS("--earlier=1", "build"), 1, "does not go back so many builds");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_has_a_timeline),
        cmocka_unit_test(the_other_views_keep_its_range),
        cmocka_unit_test(the_mouse_selects_pans_and_zooms),
        cmocka_unit_test(a_drag_works_on_a_terminal_even_when_it_arrives_at_once),
        cmocka_unit_test(namesakes_are_rows_of_their_own),
        cmocka_unit_test(a_ninja_log_has_ranges_of_its_last_build),
        cmocka_unit_test(a_ninja_log_offers_its_earlier_builds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
