/* How tables use the screen: the cursor, the columns, the names and the bars above them. */
#include "tests/support/screen.h"

static Screen *open_text(const char *name, const char *text) {
    return screen_open(WORDS(scratch_file(name, text_of(text))));
}

static const Cell *row_at(const Screen *screen, int y) {
    return screen->canvas.cells + (size_t)y * (size_t)screen->width;
}

TEST(the_cursor_spans_its_row_and_no_other) {
    Screen *screen = screen_open(WORDS(EXAMPLE));
    screen_press(screen, "Down");
    screen_resize(screen, 160, 50);
    for (int y = 0; y < screen->height; y++)
        for (int x = 0; x < screen->width; x++)
            assert_int_equal((row_at(screen, y)[x].style.attributes & CURSOR) != 0, y == 4);
    screen_close(screen);
}

TEST(a_wide_table_keeps_places_near_names_and_titles_apart) {
    Screen *screen = screen_open(WORDS("source/script.txt"));
    const char *text = screen_resize(screen, 160, 50);
    assert_contains(text, "grind   mill.c");
    assert_contains(text, "Self cycles");
    assert_contains(text, "Total cycles");
    screen_close(screen);
}

TEST(long_names_take_room_from_the_bars) {
    const char *name = "engine::storage::compaction::merge_overlapping_tables";
    Screen *screen = open_text("short.folded", "main;f 3\nmain;g 1\n");
    assert_contains(screen_text(screen), "██████████");
    screen_close(screen);
    screen = open_text("long.folded", "engine::storage::compaction::merge_overlapping_tables 3\n");
    assert_string_equal(screen_cursor(screen), name);
    assert_contains(screen_text(screen), "██████");
    assert_lacks(screen_text(screen), "████████");
    screen_close(screen);
}

TEST(java_packages_are_abbreviated_where_room_is_short) {
    Screen *screen = open_text("java.folded", "org.example.shop.billing.Invoice.add 3\n");
    assert_string_equal(screen_cursor(screen), "org.example.shop.billing.Invoice.add");
    screen_resize(screen, 56, 24);
    assert_string_equal(screen_cursor(screen), "o.e.s.billing.Invoice.add");
    assert_contains(screen_text(screen), "org.example.shop.billing.Invoice.add · self");
    screen_close(screen);
}

TEST(estimates_in_a_comparison_stand_apart) {
    Screen *screen = screen_open(WORDS("--view", "tree", "--base", EXAMPLE, "gprof/gnu.txt"));
    const char *text = screen_text(screen);
    assert_contains(text, "▼ ~90.0 ms");
    assert_lacks(text, "s~");
    assert_lacks(text, "▼~");
    assert_lacks(text, "▲~");
    assert_lacks(screen_resize(screen, 60, 24), "Before");
    screen_close(screen);
}

TEST(only_views_that_the_profile_can_have_are_offered) {
    Screen *screen = screen_open(WORDS("xprof/threads.txt"));
    assert_lacks(screen_text(screen), "Tree");
    assert_lacks(screen_text(screen), "Locations");
    assert_lacks(screen_text(screen), "Flame");
    assert_contains(screen_press(screen, "2"), "records no callers");
    screen_close(screen);
    screen = screen_open(WORDS("rubinius/sampler.txt"));
    assert_contains(screen_text(screen), "[1 Flat]  2 Tree\n");
    screen_close(screen);
}

TEST(an_empty_tab_is_offered_only_when_asked_for) {
    Screen *screen = screen_open(WORDS("build"));
    assert_lacks(screen_resize(screen, 160, 50), "Includes");
    screen_close(screen);
    screen = screen_open(WORDS("--view", "build", "--group", "include", "build"));
    assert_contains(screen_text(screen), "[Includes]");
    screen_close(screen);
}

TEST(stages_stand_above_the_profile) {
    Screen *screen = screen_open(WORDS("xprof/threads.txt"));
    assert_contains(screen_text(screen), "Stages: parse 12.50 s of 13.75 s · optimize 1.25 s\n");
    assert_lacks(screen_resize(screen, 12, 24), "Stages");
    screen_resize(screen, 80, 24);
    assert_lacks(screen_press(screen, "M 1"), "Stages:");
    screen_close(screen);
}

TEST(units_go_by_their_sources) {
    Screen *screen = open_text(".ninja_log", "# ninja log v5\n"
                                             "0\t900\t1\tlib/CMakeFiles/core.dir/io/a.cpp.o\t1\n"
                                             "0\t500\t1\tlib/CMakeFiles/core.dir/__/b.c.o\t2\n"
                                             "0\t100\t1\tplain.o\t3\n");
    assert_contains(screen_text(screen), "lib/io/a.cpp  core\n");
    assert_contains(screen_text(screen), "  b.c           core\n");
    assert_contains(screen_text(screen), "plain.o\n");
    assert_contains(screen_text(screen), "· for core\n");
    assert_contains(screen_type(screen, "/^lib/io\n"), "1 row");
    assert_contains(screen_press(screen, "V"), "lib/CMakeFiles/core.dir/io/a.cpp.o");
    screen_close(screen);
}

TEST(gccs_passes_have_figures_in_the_sorted_column) {
    Screen *screen = screen_open(WORDS("gcc-time-report/build.txt"));
    assert_contains(screen_text(screen), "█front ▒back ─rest");
    assert_golden("gcc-phases", screen_press(screen, "]"));
    assert_lacks(screen_text(screen), "  -  ");
    screen_close(screen);
}

TEST(the_first_screen_starts_on_a_row_with_calls) {
    Screen *screen = open_text("gc.folded", "collect 9\nmain;work 5\nmain;rest 1\n");
    assert_string_equal(screen_cursor(screen), "work");
    screen_press(screen, "2");
    assert_string_equal(screen_cursor(screen), "collect");
    screen_close(screen);
}

TEST(cost_without_a_location_is_not_lost_below_the_screen) {
    Buffer folded = {0};
    for (int i = 0; i < 30; i++)
        buffer_printf(&folded, "f (file%d.py:1) 1\n", i);
    buffer_add_string(&folded, "native 70\n");
    Screen *screen = open_text("places.folded", buffer_string(&folded));
    assert_contains(screen_press(screen, "3"), "70.00% has no source location");
    assert_contains(screen_press(screen, "End"), "█»");
    screen_close(screen);
    buffer_free(&folded);
}

#define SAMPLE(period, frames) "spin 7 1.0: " #period " cycles:\n" frames "\n"
#define LINE(number) "\t4010a0 spin+0x1c (/opt/spin)\n  /src/spin.c:" #number "\n"

TEST(a_hot_line_is_not_named_after_an_interrupt_or_a_rare_call) {
    Screen *screen = open_text(
        "spin.txt",
        SAMPLE(100, LINE(3)) SAMPLE(50, "\tffffffff81000000 asm_sysvec_apic_timer_interrupt+0x1 "
                                        "([kernel.kallsyms])\n" LINE(3)) SAMPLE(100, LINE(4))
            SAMPLE(1, "\t4020a0 rare+0x1 (/opt/spin)\n" LINE(4))
                SAMPLE(30, "\t4030a0 usual+0x1 (/opt/spin)\n" LINE(5)));
    const char *text = screen_press(screen, "a");
    assert_contains(text, "› usual");
    assert_lacks(text, "interrupt");
    assert_lacks(text, "rare");
    assert_contains(screen_press(screen, "q"), "[1 Flat]");
    assert_int_equal(app_effect(screen->app).kind, EFFECT_NONE);
    screen_close(screen);
}

static bool look_alike(Style a, Style b) {
    return a.colour == b.colour && a.shade == b.shade && a.colour >= COLOUR_FIRST_MODULE_BOX;
}

TEST(touching_boxes_of_one_module_differ) {
    Screen *screen = screen_open(WORDS(TOY));
    screen_press(screen, "4");
    size_t edges = 0;
    for (int y = 3; y < screen->height - 2; y++) {
        for (int x = 1; x < screen->width; x++) {
            const Cell *cell = &row_at(screen, y)[x];
            assert_false(look_alike(cell->style, row_at(screen, y - 1)[x].style));
            if (strcmp(cell->bytes, screen->canvas.glyphs->box_edge) != 0)
                continue;
            assert_false(look_alike(cell->style, cell[-1].style));
            edges += cell->style.colour == cell[-1].style.colour;
        }
    }
    assert_true(edges > 3);
    screen_close(screen);
}

TEST(help_leads_with_the_view) {
    Screen *screen = screen_open(WORDS(TOY));
    const char *text = screen_press(screen, "4 ?");
    assert_contains(text, "Each box is a function");
    assert_contains(text, "zoom in; again for the flat view");
    text = screen_resize(screen, 160, 50);
    assert_contains(text, "close what is open, else quit");
    assert_lacks(text, " more ┘");
    screen_close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cursor_spans_its_row_and_no_other),
        cmocka_unit_test(a_wide_table_keeps_places_near_names_and_titles_apart),
        cmocka_unit_test(long_names_take_room_from_the_bars),
        cmocka_unit_test(java_packages_are_abbreviated_where_room_is_short),
        cmocka_unit_test(estimates_in_a_comparison_stand_apart),
        cmocka_unit_test(only_views_that_the_profile_can_have_are_offered),
        cmocka_unit_test(an_empty_tab_is_offered_only_when_asked_for),
        cmocka_unit_test(stages_stand_above_the_profile),
        cmocka_unit_test(units_go_by_their_sources),
        cmocka_unit_test(gccs_passes_have_figures_in_the_sorted_column),
        cmocka_unit_test(the_first_screen_starts_on_a_row_with_calls),
        cmocka_unit_test(cost_without_a_location_is_not_lost_below_the_screen),
        cmocka_unit_test(a_hot_line_is_not_named_after_an_interrupt_or_a_rare_call),
        cmocka_unit_test(touching_boxes_of_one_module_differ),
        cmocka_unit_test(help_leads_with_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
