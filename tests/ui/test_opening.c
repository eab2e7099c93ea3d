/* Which branches a tree opens with, and where the cursor goes from one view to the next. */
#include "tests/support/screen.h"

/* A back end with a long hot path and many small passes on it, and then a parser of 15%. */
static const char *compiler(void) {
    Buffer folded = {0};
    Buffer path = {0};
    buffer_add_string(&path, "start;main;optimise");
    for (int level = 0; level < 30; level++) {
        for (int pass = 0; pass < 5; pass++)
            buffer_printf(&folded, "%s;pass_%d_%d 10\n", buffer_string(&path), level, pass);
        buffer_printf(&path, ";level_%d", level);
    }
    buffer_printf(&folded, "%s 7000\nstart;main;parse 1500\n", buffer_string(&path));
    const char *file = scratch_file("compiler.folded", buffer_text(&folded));
    buffer_free(&path);
    buffer_free(&folded);
    return file;
}

TEST(the_first_screen_has_the_large_rows_and_no_small_ones) {
    const char *const *ways[] = {WORDS(compiler()), WORDS("--view", "tree", compiler())};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Screen *screen = screen_open(ways[i]);
        const char *text = screen_press(screen, "2");
        assert_contains(text, "└─ parse");
        assert_contains(text, "▿ optimise (+5 more)");
        assert_contains(text, "level_14");
        assert_lacks(text, "pass_");
        screen_close(screen);
    }
}

TEST(the_small_rows_are_a_key_away) {
    Screen *screen = screen_open(WORDS(compiler()));
    assert_lacks(screen_press(screen, "2 Down Down Right"), "optimise (+5 more)");
    assert_string_equal(screen_cursor(screen), "optimise");
    assert_contains(screen_press(screen, "End"), "pass_0_4");
    assert_contains(screen_type(screen, "/pass_3_1\n"), "─ pass_3_1");
    screen_close(screen);
}

TEST(another_order_lists_every_child) {
    Screen *screen = screen_open(WORDS(compiler()));
    const char *text = screen_press(screen, "2 s t");
    assert_contains(text, "pass_0_0");
    assert_lacks(text, "more)");
    screen_close(screen);
}

TEST(looking_at_the_tree_does_not_move_the_flat_views_cursor) {
    Screen *screen = screen_open(WORDS(compiler()));
    screen_press(screen, "2 1");
    assert_string_equal(screen_cursor(screen), "level_29");
    screen_press(screen, "2 Down 1");
    assert_string_equal(screen_cursor(screen), "level_29");
    screen_press(screen, "2 End 1");
    assert_string_equal(screen_cursor(screen), "parse");
    screen_press(screen, "2 Home Down Enter");
    assert_string_equal(screen_cursor(screen), "main");
    screen_close(screen);
}

/* load has little cost of its own, so only its total shows that it matters. */
#define RULE "----------------------------------------------------------------------\n"
static const char SAMPLER[] =
    "Total slices: 100, 950000 clocks\n"
    "=== FLAT PROFILE ===\n"
    " % time slices name\n"
    " 69.00 69 scan\n 20.00 20 draw\n 10.00 10 run\n 1.00 1 load\n"
    "=== CALL GRAPH ===\n"
    " % time slices % self slices name\n"
    " 100.00 100 0.00 0 boot\n" RULE " 100.00 100 10.00 10 run\n draw (20)\n load (1)\n" RULE
    " run (1)\n 70.00 70 1.00 1 load\n scan (69)\n" RULE
    " load (69)\n 69.00 69 69.00 69 scan\n" RULE " run (20)\n 20.00 20 20.00 20 draw\n" RULE;

TEST(calls_without_totals_are_ranked_by_upper_bounds) {
    Screen *screen = screen_open(WORDS(scratch_file("sampler.txt", text_of(SAMPLER))));
    const char *text = screen_press(screen, "2 C *");
    assert_contains(text, "<70.0%");
    assert_lacks(text, "boot");
    assert_string_equal(screen_cursor(screen), "scan");
    screen_close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_screen_has_the_large_rows_and_no_small_ones),
        cmocka_unit_test(the_small_rows_are_a_key_away),
        cmocka_unit_test(another_order_lists_every_child),
        cmocka_unit_test(looking_at_the_tree_does_not_move_the_flat_views_cursor),
        cmocka_unit_test(calls_without_totals_are_ranked_by_upper_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
