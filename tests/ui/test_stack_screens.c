/* Transforms, the flame graph and annotated source. */
#include "tests/support/report.h"
#include "tests/support/screen.h"

#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#define MILL "source/script.txt"

TEST(transforms_stack_and_undo) {
    Screen *screen = screen_open(WORDS(MILL));
    assert_contains(screen_press(screen, "f"), "focus grind: 80.00%");
    assert_contains(screen_press(screen, "X"), "focus grind › hide grind: 80.00%");
    assert_string_equal(screen_cursor(screen), "mill");
    assert_contains(screen_type(screen, ":ignore ^main$\n"), "No rows");
    assert_contains(screen_press(screen, "u u"), "focus grind: 80.00%");
    assert_lacks(screen_press(screen, "u"), "focus");
    assert_contains(screen_type(screen, ":hide (\n"), "bad pattern");
    assert_golden("tree-folded", screen_press(screen, "Esc r 2"));
    screen_close(screen);
}

TEST(without_stacks_a_transform_only_chooses_rows) {
    Screen *screen = screen_open(WORDS(EXAMPLE));
    assert_contains(screen_press(screen, "X"), "rows only");
    assert_contains(screen_text(screen), "14.63%");
    screen_close(screen);
}

TEST(flame_graph) {
    Screen *screen = screen_open(WORDS("--ascii", MILL));
    assert_golden("flame", screen_press(screen, "4"));
    screen_press(screen, "Down Down Down Right Enter");
    assert_golden("flame-zoomed", screen_text(screen));
    assert_contains(screen_press(screen, "Backspace"), "memset");
    assert_contains(screen_type(screen, "/grind\n"), "total 80.00%");
    assert_contains(screen_text(screen), "*grind");
    assert_lacks(screen_send(screen, (Gesture){MOUSE_CLICK, 75, 5}), "main");
    screen_press(screen, "Esc Esc 1");
    assert_string_equal(screen_cursor(screen), "memset");
    assert_golden("flame-inverted", screen_press(screen, "4 I"));
    screen_close(screen);
}

TEST(flame_graph_says_what_it_is_drawn_from) {
    const char *cases[][2] = {{EXAMPLE, "Estimated"},
                              {"perf-report/jit.txt", "perf record -g"},
                              {"rubinius/sampler.txt", "nothing to draw"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Screen *screen = screen_open(WORDS("--view", "flame", cases[i][0]));
        assert_contains(screen_text(screen), cases[i][1]);
        screen_close(screen);
    }
}

TEST(source_view_follows_calls) {
    Screen *screen = screen_open(WORDS(MILL));
    screen_press(screen, "End a");
    assert_contains(screen_text(screen), "return mill(3) > 0;");
    assert_string_equal(screen_cursor(screen), "18");
    assert_contains(screen_press(screen, "Enter"), "35.00% ");
    assert_string_equal(screen_cursor(screen), "13");
    screen_press(screen, "Tab");
    assert_string_equal(screen_cursor(screen), "14");
    assert_contains(screen_press(screen, "H Enter"), "flour += i * i;");
    assert_lacks(screen_text(screen), "sacks");
    screen_type(screen, "/return\n");
    assert_string_equal(screen_cursor(screen), "7");
    app_handle(screen->app, (Gesture){.key = 'v'});
    assert_string_equal(app_effect(screen->app).text.start,
                        SOURCE_DIR "/tests/fixtures/source/mill/mill.c");
    assert_int_equal(app_effect(screen->app).line, 7);
    screen_press(screen, "Esc Esc Backspace Backspace");
    assert_string_equal(screen_cursor(screen), "main");
    screen_close(screen);
}

static bool shows_source(const char *const *arguments) {
    Process process = process_run(arguments);
    bool found = strstr(buffer_string(&process.out), "flour += i * i;");
    assert_contains(buffer_string(&process.out), "70.00%");
    assert_true(found || strstr(buffer_string(&process.out), "not found"));
    process_free(&process);
    return found;
}

TEST(sources_built_elsewhere_are_found) {
    const char *moved = scratch_file("moved.txt", text_of("grind (/ci/mill/mill.c:6) 7\nsift 3\n"));
    assert_false(shows_source(WORDS("--annotate", "grind", moved)));
    assert_true(shows_source(WORDS("--annotate", "grind", "--map-path", "/ci=source", moved)));
    assert_true(shows_source(WORDS("--annotate", "grind", "--source-path", "source/mill", moved)));
    assert_true(shows_source(WORDS("--annotate", "grind", "--source-path", ".", moved)));
}

TEST(only_regular_files_are_opened) {
    const char *pipe = scratch_file("pipe.c", text_of(""));
    assert_int_equal(unlink(pipe), 0);
    assert_int_equal(mkfifo(pipe, 0600), 0);
    assert_false(shows_source(
        WORDS("--annotate", "f", scratch_file("p.txt", text_of("f (pipe.c:1) 7\ng 3\n")))));
}

TEST(embedded_source_stands_in_for_the_file) {
    Screen *screen = screen_open(WORDS("lua-calls/shop.txt"));
    assert_contains(screen_press(screen, "a"), "function");
    assert_contains(screen_text(screen), "not found");
    screen_close(screen);
}

TEST(a_very_deep_stack_browses) {
    Buffer folded = {0};
    for (int i = 0; i < 100000; i++)
        buffer_printf(&folded, "f%d;", i % 7);
    buffer_add_string(&folded, "leaf 5\nf0;other 1\n");
    const char *path = scratch_file("deep.folded", buffer_text(&folded));
    buffer_free(&folded);
    Screen *screen = screen_open(WORDS(path));
    screen_press(screen, "Enter * e Backspace 2 * End Up");
    assert_string_equal(screen_cursor(screen), "leaf");
    assert_contains(screen_text(screen), "from level 99,99");
    assert_contains(screen_press(screen, "4"), "leaf");
    screen_press(screen, "I PgDn 2 E r 3 1");
    screen_close(screen);
    assert_int_equal(json_row_count(json_report(WORDS("--view", "tree", path))), 100002);
}

TEST(several_inputs_merge_unless_their_units_differ) {
    const char *json = json_report(WORDS(MILL, MILL));
    assert_near(json_field(json, "grind", "self"), 1600, 0);
    assert_near(json_field(json, "mill", "total_pct"), 85, 1e-9);
    json = json_report(WORDS(EXAMPLE, EXAMPLE));
    assert_near(json_field(json, "tokenize", "calls"), 60000, 0);
    assert_near(json_field(json, "same_name", "self_pct"), 41.5, 0.1);
    assert_fails(WORDS(MILL, EXAMPLE), 1, "seconds, and that of the inputs before it is cycles");
    assert_fails(WORDS(MILL, "perf-report/jit.txt"), 1, "a flat profile");
}

TEST(a_source_edited_since_is_marked) {
    const char *source = scratch_file("edited.c", text_of("int f() {}\n"));
    const char *profile = scratch_file("edited.txt", text_of("f (edited.c:1) 7\ng 3\n"));
    assert_int_equal(utime(profile, &(struct utimbuf){2000, 2000}), 0);
    assert_contains(json_report(WORDS("--annotate", "f", profile)), "(newer than the profile)");
    assert_int_equal(utime(source, &(struct utimbuf){1000, 1000}), 0);
    assert_lacks(json_report(WORDS("--annotate", "f", profile)), "newer");
}

TEST(recursion_that_hides_a_caller_is_pointed_out) {
    const char *profile = "folded/plain.txt";
    assert_contains(json_report(WORDS("--callers", "walk", profile)), "add --fold-recursion");
    Screen *screen = screen_open(WORDS("--filter", "walk", profile));
    assert_contains(screen_text(screen), "Callers (r folds)");
    assert_lacks(screen_press(screen, "r"), "r folds");
    screen_close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_stack_and_undo),
        cmocka_unit_test(without_stacks_a_transform_only_chooses_rows),
        cmocka_unit_test(flame_graph),
        cmocka_unit_test(flame_graph_says_what_it_is_drawn_from),
        cmocka_unit_test(source_view_follows_calls),
        cmocka_unit_test(sources_built_elsewhere_are_found),
        cmocka_unit_test(only_regular_files_are_opened),
        cmocka_unit_test(embedded_source_stands_in_for_the_file),
        cmocka_unit_test(a_very_deep_stack_browses),
        cmocka_unit_test(several_inputs_merge_unless_their_units_differ),
        cmocka_unit_test(a_source_edited_since_is_marked),
        cmocka_unit_test(recursion_that_hides_a_caller_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
