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

TEST(another_order_lists_the_same_rows) {
    Screen *screen = screen_open(WORDS(compiler()));
    const char *text = screen_press(screen, "2 s t");
    assert_contains(text, "├─ parse");
    assert_contains(text, "optimise (+5 more)");
    assert_lacks(text, "pass_");
    screen_close(screen);
}

TEST(rows_under_the_limit_are_not_counted_as_more) {
    Screen *screen = screen_open(WORDS("--view", "tree", "--percent-limit", "5", compiler()));
    assert_lacks(screen_text(screen), "more)");
    screen_close(screen);
}

TEST(a_closed_branch_stays_closed_and_a_filter_leaves_none_open) {
    Screen *screen = screen_open(WORDS(compiler()));
    screen_press(screen, "2");
    screen_type(screen, "/pass_3_1");
    assert_lacks(screen_press(screen, "Esc Home"), "pass_");
    assert_contains(screen_press(screen, "Down Down Left r"), "▸ optimise");
    screen_close(screen);
}

TEST(a_taller_screen_shows_more) {
    Screen *screen = screen_open(WORDS(compiler()));
    assert_lacks(screen_press(screen, "2"), "level_29 ");
    assert_contains(screen_resize(screen, 160, 50), "─ level_29");
    screen_close(screen);
}

TEST(changes_that_cancel_out_are_found) {
    const char *before = scratch_file("1.folded", text_of("m;a;x 100\nm;a;y 10\nm;b 5\n"));
    const char *after = scratch_file("2.folded", text_of("m;a;x 10\nm;a;y 100\nm;b 5\n"));
    Screen *screen = screen_open(WORDS("--view", "tree", "--base", before, after));
    assert_contains(screen_text(screen), "+90");
    screen_close(screen);
}

TEST(a_list_that_top_cuts_short_does_not_look_complete) {
    Screen *screen = screen_open(WORDS("--view", "tree", "--top", "4", compiler()));
    assert_contains(screen_text(screen), "└─ parse");
    assert_contains(screen_press(screen, "E"), "├▾ optimise");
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
        cmocka_unit_test(another_order_lists_the_same_rows),
        cmocka_unit_test(rows_under_the_limit_are_not_counted_as_more),
        cmocka_unit_test(a_closed_branch_stays_closed_and_a_filter_leaves_none_open),
        cmocka_unit_test(a_taller_screen_shows_more),
        cmocka_unit_test(changes_that_cancel_out_are_found),
        cmocka_unit_test(a_list_that_top_cuts_short_does_not_look_complete),
        cmocka_unit_test(looking_at_the_tree_does_not_move_the_flat_views_cursor),
        cmocka_unit_test(calls_without_totals_are_ranked_by_upper_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
