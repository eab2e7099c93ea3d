/* The figures and bars in the rows of the Build view. */
#include "ui/views/build.h"

#include <math.h>

enum { ENDS_WIDTH = 18 };

/* A step's own cost leads: its total would put make at the top of every list. */
static void offer_for_recording(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                                ColumnUse use) {
    ColumnKind kind = notation->absolute ? COLUMN_AMOUNT : COLUMN_PERCENT;
    columns_offer(offers, 0,
                  table_column(kind, SORT_SELF, notation->wording.cost_title, AMOUNT_WIDTH));
    if (notation->absolute)
        columns_offer(offers, 3, table_column(COLUMN_PERCENT, SORT_SELF, "%", PERCENT_WIDTH));
    if (use == FOR_MAIN_TABLE)
        columns_offer(offers, 4, table_column(COLUMN_BAR, SORT_SELF, "", BAR_WIDTH));
    if (notation->group == GROUP_FUNCTION)
        columns_offer(offers, 5, table_column(kind, SORT_TOTAL, "Total", BRIEF_AMOUNT_WIDTH));
    bool has_ends = tree->figure_count > 1;
    columns_offer_ends(offers, tree, 1);
    columns_offer_memory(offers, tree, 1);
    columns_offer(
        offers, has_ends && notation->group == GROUP_UNIT ? 5 : 2,
        table_column(COLUMN_COUNT, SORT_CALLS, notation->wording.count_title, COUNT_WIDTH));
}

static const char *title_of_only_cost(const Notation *notation) {
    return strcmp(notation->unit, UNIT_BYTES) == 0 ? "Size" : "Time";
}

void build_offer_columns(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                         ColumnUse use) {
    if (notation->build == BUILD_PROCESSES) {
        offer_for_recording(offers, tree, notation, use);
        return;
    }
    Provides provides = tree->provides;
    SortKey lead = provides.total ? SORT_TOTAL : SORT_SELF;
    /* GCC gives a phase a total and a pass a self cost, and one column shows either. */
    bool has_one_cost = !provides.total || notation->build == BUILD_PASSES;
    const char *title = has_one_cost ? title_of_only_cost(notation) : "Total";
    ColumnKind kind = notation->absolute ? COLUMN_AMOUNT : COLUMN_PERCENT;
    bool headers = notation->group == GROUP_HEADER;
    columns_offer(offers, 0, table_column(kind, lead, title, AMOUNT_WIDTH));
    if (notation->absolute && use != FOR_PANE)
        columns_offer(offers, headers ? 4 : 2,
                      table_column(COLUMN_PERCENT, lead, "%", PERCENT_WIDTH));
    if (use == FOR_MAIN_TABLE && group_is_of_units(notation->group) &&
        notation->build != BUILD_STEPS)
        columns_offer(offers, 1, table_column(COLUMN_DRAWN, lead, "", ENDS_WIDTH));
    else if (use == FOR_MAIN_TABLE)
        columns_offer(offers, headers ? 5 : 4, table_column(COLUMN_BAR, lead, "", BAR_WIDTH));
    if (use != FOR_PANE && provides.self && !has_one_cost)
        columns_offer(offers, group_is_of_phases(notation->group) ? 1 : 2 + !headers,
                      table_column(kind, SORT_SELF, "Self", BRIEF_AMOUNT_WIDTH));
    columns_offer_units(offers, tree, 1);
    columns_offer_ends(offers, tree, 3);
    if (provides.calls)
        columns_offer(
            offers, headers && use != FOR_PANE ? 4 : 2,
            table_column(COLUMN_COUNT, SORT_CALLS, notation->wording.count_title, COUNT_WIDTH));
    if (provides.calls && use != FOR_PANE && notation->has_averages)
        columns_offer(offers, headers ? 3 : 5,
                      table_column(COLUMN_AVERAGE, SORT_NONE, "Average", BRIEF_AMOUNT_WIDTH));
}

typedef struct {
    RowKind kind;
    const char *word, *glyph;
    Style style;
} End;

enum { END_COUNT = 3 };

static End end_at(size_t index, const Glyphs *glyphs) {
    const End ends[END_COUNT] = {{ROW_FRONT_END, "front", glyphs->eighths[8], ACCENT},
                                 {ROW_BACK_END, "back", glyphs->shade, STYLE(COLOUR_WARM, 0)},
                                 {ROW_NEITHER_END, "rest", glyphs->horizontal, MUTED}};
    return ends[index];
}

void build_draw_ends_legend(Pen pen) {
    const char *gap = pen_room(&pen) >= ENDS_WIDTH + 2 * END_COUNT - 1 ? " " : "";
    for (size_t i = 0; i < END_COUNT; i++) {
        End end = end_at(i, pen.canvas->glyphs);
        pen_printf(&pen, end.style, "%s%s%s %s", end.glyph, gap, end.word, gap);
    }
}

/* The cost of one part of a unit, on the unit's row or on that part's own. */
static double percent_in(Tree *tree, Node *node, RowKind part) {
    Nodes children = tree_children(tree, node, UNSORTED);
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i]->kind == part)
            return children.items[i]->costs.total.percent;
    return node->kind == part ? node->costs.total.percent : 0;
}

void build_draw_ends(Pen pen, DrawnCell cell) {
    double reached = pen.x;
    for (size_t i = 0; i < END_COUNT; i++) {
        End end = end_at(i, pen.canvas->glyphs);
        reached +=
            fmin(percent_in(cell.tree, cell.node, end.kind) * cell.cells_per_percent, pen.end);
        pen_fill_to(&pen, (int)lround(reached), end.glyph, end.style);
    }
}
