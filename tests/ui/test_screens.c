#include "tests/support/screen.h"

#define JIT "perf-report/jit.txt"

TEST(flat_view_with_panes) {
    Screen *screen = screen_open(WORDS(EXAMPLE));
    assert_golden("flat", screen_press(screen, "Down"));
    assert_golden("flat-wide", screen_resize(screen, 160, 30));
    assert_golden("flat-small", screen_resize(screen, 40, 9));
    screen_close(screen);
}

TEST(ascii_and_missing_callers) {
    Screen *screen = screen_open(WORDS("--ascii", JIT));
    assert_golden("flat-ascii", screen_text(screen));
    assert_contains(screen_press(screen, "2"), "perf record");
    screen_close(screen);
}

TEST(trees) {
    Screen *screen = screen_open(WORDS(EXAMPLE));
    assert_golden("tree", screen_press(screen, "2"));
    assert_golden("inverted", screen_press(screen, "I Home"));
    screen_press(screen, "I Home C *");
    assert_string_equal(screen_cursor(screen), "same_name");
    screen_press(screen, "Left");
    assert_string_equal(screen_cursor(screen), "lookup_symbol");
    assert_contains(screen_press(screen, "Home E / p a r s e _ s u m Enter"), "(recursive)");
    screen_close(screen);
}

TEST(locations) {
    Screen *screen = screen_open(WORDS(JIT));
    assert_golden("locations", screen_press(screen, "3"));
    screen_press(screen, "Down Down Enter");
    assert_string_equal(screen_cursor(screen), "declare");
    assert_contains(screen_press(screen, "Backspace"), "[3 Locations]");
    assert_string_equal(screen_cursor(screen), "Scope.nqp:120");
    screen_close(screen);
}

TEST(enter_walks_the_graph_and_backspace_returns) {
    Screen *screen = screen_open(WORDS(EXAMPLE));
    screen_press(screen, "Enter");
    assert_string_equal(screen_cursor(screen), "lookup_symbol");
    screen_press(screen, "Enter");
    assert_string_equal(screen_cursor(screen), "next_token");
    screen_press(screen, "Enter Backspace Backspace Backspace");
    assert_string_equal(screen_cursor(screen), "same_name");
    screen_close(screen);
}

TEST(selection_survives_sorting_and_views) {
    Screen *screen = screen_open(WORDS(EXAMPLE));
    screen_press(screen, "Down Down Down");
    const char *keys[] = {"s n", "s c", "s c", "2", "1", "L 1 Enter"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        screen_press(screen, keys[i]);
        assert_string_equal(screen_cursor(screen), "execute");
    }
    screen_close(screen);
}

TEST(filter_counts_as_you_type) {
    Screen *screen = screen_open(WORDS(JIT));
    assert_contains(screen_type(screen, "/^VM_gc_"), "2 rows, self 50.00%");
    assert_lacks(screen_text(screen), "lookup");
    assert_contains(screen_type(screen, "("), "bad pattern");
    assert_contains(screen_press(screen, "Enter"), "VM_gc_sweep");
    assert_contains(screen_press(screen, "Backspace Enter F"), " 80.00%");
    assert_contains(screen_press(screen, "Esc"), "lookup");
    assert_contains(screen_type(screen, "/listed"), "no match");
    assert_contains(screen_press(screen, "Esc"), "(not listed)");
    assert_contains(screen_type(screen, "/find(char"), "matched literally");
    screen_close(screen);
}

TEST(a_runaway_pattern_leaves_the_view) {
    Screen *screen = screen_open(WORDS(JIT));
    screen_type(screen, "/|");
    screen_press(screen, "Home");
    assert_contains(screen_type(screen, "^(.|..)+(?<=x)"), "takes too long");
    assert_contains(screen_text(screen), "VM_gc_mark");
    screen_close(screen);
}

TEST(zooms_toggle_and_escape_drops_the_newest) {
    Screen *screen = screen_open(WORDS(JIT));
    assert_contains(screen_press(screen, "d"), "module libvm.so: 55.00%");
    assert_contains(screen_press(screen, "Down t"), "thread sweeper: 10.00%");
    assert_contains(screen_press(screen, "Esc"), "module libvm.so: 55.00%");
    assert_contains(screen_press(screen, "d k"), "kernel: 7.00%");
    assert_lacks(screen_text(screen), "VM_gc_mark");
    assert_contains(screen_press(screen, "k T 2"), "thread mill");
    screen_close(screen);
}

TEST(groups) {
    Screen *screen = screen_open(WORDS(JIT));
    assert_golden("group-menu", screen_press(screen, "g"));
    assert_contains(screen_press(screen, "f Down"), "29.00%");
    assert_contains(screen_press(screen, "Enter"), "2 functions");
    assert_contains(screen_press(screen, "Backspace"), "files");
    assert_contains(screen_press(screen, "Enter Esc"), "files");
    screen_press(screen, "g r");
    screen_type(screen, "^(VM_gc)_\n");
    screen_press(screen, "Home");
    assert_string_equal(screen_cursor(screen), "VM_gc");
    screen_close(screen);
}

TEST(the_detail_line_tells_namesakes_apart) {
    Screen *screen = screen_open(WORDS("--filter", "Table", JIT));
    assert_string_equal(screen_cursor(screen), "vm::Table<…>::find(…)");
    assert_contains(screen_text(screen), "int>::find");
    assert_contains(screen_press(screen, "Down"), "long>::find");
    screen_close(screen);
}

TEST(pages) {
    Screen *screen = screen_open(WORDS(JIT));
    assert_golden("help", screen_press(screen, "?"));
    assert_contains(screen_press(screen, "q i"), "perf-report");
    assert_int_equal(app_effect(screen->app).kind, EFFECT_NONE);
    assert_contains(screen_press(screen, "Esc Down Down Down o"), "1.00%  mill");
    assert_contains(screen_press(screen, "Esc m"), "zoom into the row's module");
    assert_contains(screen_press(screen, "d"), "module [JIT] tid 77");
    app_handle(screen->app, (Gesture){.key = 'P'});
    assert_contains(app_effect(screen->app).text.start, "declare x2  src/Lang/Scope.nqp:120");
    screen_close(screen);
}

TEST(metrics) {
    Screen *screen = screen_open(WORDS("xprof/threads.txt"));
    assert_contains(screen_text(screen), "M [ticks] stages");
    assert_contains(screen_press(screen, "M 1"), "M [stages] ticks");
    assert_string_equal(screen_cursor(screen), "parse");
    assert_contains(screen_press(screen, "%"), "12.50 s");
    screen_close(screen);
}

TEST(mouse_and_vi_keys) {
    Screen *screen = screen_open(WORDS("--keys", "vi", EXAMPLE));
    screen_press(screen, "j j k");
    assert_string_equal(screen_cursor(screen), "lookup_symbol");
    screen_send(screen, (Gesture){MOUSE_CLICK, 50, 6});
    assert_string_equal(screen_cursor(screen), "execute");
    screen_send(screen, (Gesture){MOUSE_WHEEL_DOWN, 50, 6});
    assert_string_equal(screen_cursor(screen), "pop");
    assert_contains(screen_send(screen, (Gesture){MOUSE_CLICK, 34, 2}), "Calls▾");
    assert_contains(screen_send(screen, (Gesture){MOUSE_CLICK, 13, 1}), "[2 Tree]");
    screen_close(screen);
}

TEST(a_callers_figures_are_named_as_the_callees) {
    Screen *screen = screen_open(WORDS(EXAMPLE));
    assert_contains(screen_press(screen, "Enter"), "same_name via lookup_symbol · self ~1.25 s");
    assert_contains(screen_press(screen, "Backspace 2 I Home Down"), "same_name via lookup_symbol");
    assert_lacks(screen_press(screen, "1 Home Down Tab Tab"), " via ");
    screen_close(screen);
}

TEST(a_narrow_screen_stacks_the_panes) {
    Screen *screen = screen_open(WORDS(EXAMPLE));
    assert_golden("panes-stacked", screen_press(screen, "Down Down Down Tab Tab"));
    screen_close(screen);
}

TEST(the_footer_offers_only_what_can_work) {
    Screen *screen = screen_open(WORDS(JIT));
    assert_contains(screen_text(screen), "a source");
    assert_lacks(screen_press(screen, "2"), "invert");
    assert_contains(screen_press(screen, "1 / g c Enter u"), "Esc drops the filter");
    screen_close(screen);
    screen = screen_open(WORDS(EXAMPLE));
    assert_lacks(screen_text(screen), "a source");
    screen_close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_view_with_panes),
        cmocka_unit_test(ascii_and_missing_callers),
        cmocka_unit_test(trees),
        cmocka_unit_test(locations),
        cmocka_unit_test(enter_walks_the_graph_and_backspace_returns),
        cmocka_unit_test(selection_survives_sorting_and_views),
        cmocka_unit_test(filter_counts_as_you_type),
        cmocka_unit_test(a_runaway_pattern_leaves_the_view),
        cmocka_unit_test(zooms_toggle_and_escape_drops_the_newest),
        cmocka_unit_test(groups),
        cmocka_unit_test(the_detail_line_tells_namesakes_apart),
        cmocka_unit_test(pages),
        cmocka_unit_test(metrics),
        cmocka_unit_test(mouse_and_vi_keys),
        cmocka_unit_test(a_callers_figures_are_named_as_the_callees),
        cmocka_unit_test(a_narrow_screen_stacks_the_panes),
        cmocka_unit_test(the_footer_offers_only_what_can_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
