#include "ui/views/listing.h"

#include "model/query/names.h"

#include <math.h>

#define CHIEF_SHARE 0.1

/* An instruction is hot for its own cost, as in perf, and a line also for that of its calls. */
static double heat(const Node *row) {
    if (row->depth != 1 || (!row->change && !figure_known(costs_weight(&row->costs))))
        return -INFINITY;
    if (row->kind == ROW_INSTRUCTION && row->costs.self.value > 0)
        return row->costs.self.percent;
    return node_significance(row, false) - (row->kind == ROW_INSTRUCTION ? 100 : 0);
}

static bool is_hotter(const NodeList *rows, size_t a, size_t b) {
    double difference = heat(rows->items[a]) - heat(rows->items[b]);
    return difference > 0 || (!(difference < 0) && a < b);
}

/* Goes to the hottest row, or to the one that ranks next after the cursor's. */
static bool go_to_hot_row(Pane *pane, bool after_cursor, bool backward) {
    const NodeList *rows = &pane->outline.rows;
    size_t best = SIZE_MAX;
    for (size_t row = 0; row < rows->count; row++) {
        bool eligible = !after_cursor ||
                        (row != pane->cursor && is_hotter(rows, pane->cursor, row) != backward);
        if (eligible && isfinite(heat(rows->items[row])) &&
            (best == SIZE_MAX || is_hotter(rows, row, best) != backward))
            best = row;
    }
    if (best != SIZE_MAX)
        pane_jump(pane, best);
    return best != SIZE_MAX;
}

void listing_go_to_hottest(App *app) {
    go_to_hot_row(app_main_pane(app), false, false);
}

void listing_go_to_next_hot(App *app) {
    if (!go_to_hot_row(app_main_pane(app), true, false))
        listing_go_to_hottest(app);
}

void listing_go_to_previous_hot(App *app) {
    go_to_hot_row(app_main_pane(app), true, true);
}

static const Node *heaviest_call(Tree *tree, Node *row) {
    Nodes callees = tree_children(tree, row, UNSORTED);
    for (size_t i = 0; i < callees.count; i++) {
        const Label *label = callees.items[i]->label;
        if (!(label->flags & FUNCTION_KERNEL) || !name_is_of_interrupt(text_of(label->name)))
            return callees.items[i];
    }
    return NULL;
}

const Node *listing_chief_callee(Tree *tree, Node *row) {
    const Node *callee = heaviest_call(tree, row);
    bool is_slight =
        callee && !row->change &&
        costs_weight(&callee->costs).value < CHIEF_SHARE * costs_weight(&row->costs).value;
    return is_slight ? NULL : callee;
}

const Label *listing_callee(App *app) {
    Pane *pane = app_main_pane(app);
    Node *node = pane_node(pane);
    const Node *callee = node && node->depth == 1 ? heaviest_call(pane->outline.tree, node) : node;
    return callee ? callee->label : NULL;
}

void listing_close(App *app) {
    if (app->visits.count)
        app_go_back(app);
    else
        app_show_view(app, app->settings.views->home);
}

void listing_escape(App *app) {
    (app->settings.filter ? action_widen : listing_close)(app);
}
