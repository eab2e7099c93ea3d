/* The table of views, and what follows from a row of it. */
#include "tests/support/screen.h"
#include "ui/app/transition.h"
#include "ui/widgets/widgets.h"

static const View AVERAGES_VIEW;

static void show(App *app) {
    app_show_view(app, &AVERAGES_VIEW);
}

static void greet(App *app) {
    app_say(app, "Greetings");
}

static void offer_columns(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                          ColumnUse use) {
    (void)tree, (void)notation, (void)use;
    columns_offer(offers, 0, table_column(COLUMN_AMOUNT, SORT_TOTAL, "Total", AMOUNT_WIDTH));
    columns_offer(offers, 1, table_column(COLUMN_AVERAGE, SORT_NONE, "Each", AMOUNT_WIDTH));
}

static const Action KEYS[] = {{.keys = "s", .help = "say hello", .run = greet, .hint = "greet"}};
static const ViewRows ROWS = {.offer_columns = offer_columns};
static const ViewScreen SCREEN = {
    .title = "Averages",
    .opener = {.keys = "9", .help = "the cost of one call", .run = show},
    .keys = {"Averages", KEYS, COUNT_OF(KEYS)},
    .draw = draw_main_table,
};
static const View AVERAGES_VIEW = {
    .name = "averages", .tree = {.shape = TREE_FLAT}, .rows = &ROWS, .screen = &SCREEN};

TEST(a_new_view_needs_only_its_row_in_the_table) {
    const View *table[] = {VIEWS.home, &AVERAGES_VIEW, VIEWS.listing};
    Views views = {table, COUNT_OF(table), VIEWS.home, VIEWS.listing};
    Screen *screen = screen_open((const char *[]){EXAMPLE, NULL});
    app_free(screen->app);
    screen->job.settings.views = &views;
    screen->app = job_create_app(&screen->job, "example", NULL);

    assert_contains(screen_resize(screen, 80, 100), "[1 Flat]  9 Averages");
    assert_contains(screen_press(screen, "9"), "[9 Averages]");
    assert_contains(screen_text(screen), "Each");
    assert_contains(screen_text(screen), "s greet");
    assert_contains(screen_press(screen, "s"), "Greetings");
    assert_contains(screen_press(screen, "?"), "say hello");
    assert_contains(screen_text(screen), "the cost of one call");
    assert_contains(screen_press(screen, "Esc Y"), "--view=averages");
    screen_press(screen, "P");
    assert_contains(app_effect(screen->app).text.start, "Each");
    screen_close(screen);
}

TEST(the_table_offers_the_names_of_its_views) {
    Buffer names = {0};
    for (size_t i = 0; i < VIEWS.count; i++) {
        const View *view = VIEWS.items[i];
        if (view->name)
            buffer_printf(&names, "%s%s", i ? "|" : "", view->name);
        if (view->inverted_name)
            buffer_printf(&names, "|%s", view->inverted_name);
    }
    assert_string_equal(buffer_string(&names), VIEW_CHOICES);
    buffer_free(&names);
}

TEST(every_action_works_in_some_view) {
    for (size_t i = 0; action_at(i); i++) {
        bool applies = false;
        for (size_t view = 0; view < VIEWS.count; view++)
            applies |= action_applies(action_at(i), VIEWS.items[view]);
        if (!applies)
            fail_msg("no view has the key %s for '%s'", action_at(i)->keys, action_at(i)->help);
    }
}

TEST(the_timeline_keeps_its_figures_by_name) {
    Screen *screen =
        screen_open((const char *[]){"--view", "timeline", "ninja/two-builds.txt", NULL});
    const Node *step = pane_node(app_main_pane(screen->app));
    Figure share = node_named_figure(step, "wall_share").figure;
    assert_false(figure_known(step->costs.self));
    assert_true(share.value > 0 && node_figure(step, SORT_SELF).value == share.value);
    assert_true(figure_known(node_named_figure(step, "start").figure));
    assert_false(figure_known(node_named_figure(step, "no such figure").figure));
    screen_close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_view_needs_only_its_row_in_the_table),
        cmocka_unit_test(the_table_offers_the_names_of_its_views),
        cmocka_unit_test(every_action_works_in_some_view),
        cmocka_unit_test(the_timeline_keeps_its_figures_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
