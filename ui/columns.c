#include "ui/columns.h"

#include "ui/text/changes.h"

enum {
    PERCENT_WIDTH = 7,
    AMOUNT_WIDTH = 9,
    COUNT_WIDTH = 6,
    BAR_WIDTH = 9,
    WIDE_BAR_WIDTH = 16,
    BRIEF_AMOUNT_WIDTH = 7,
    ENDS_WIDTH = 14,
    CHANGE_WIDTH = 9,
    RATIO_WIDTH = 5
};

/* Lower ranks are given room first. */
typedef struct {
    TableColumn column;
    int rank;
} Candidate;

typedef struct {
    Candidate items[COUNT_OF(((Columns *)0)->items)];
    size_t count;
} Candidates;

Notation notation_for(const Settings *settings, const Summary *summary) {
    /* A build is judged in seconds, so there the two ways of writing cost change places. */
    bool absolute = settings->absolute != (settings->view == VIEW_BUILD);
    return (Notation){
        .unit = summary->unit,
        .self_scale = settings_percent_scale(settings, summary, SORT_SELF),
        .total_scale = settings_percent_scale(settings, summary, SORT_TOTAL),
        .absolute = absolute,
        .amounts_estimated = summary->amounts_estimated,
        .shape = settings_tree(settings).shape,
        .group = settings->query.group,
        .of_build = summary->build != BUILD_NONE,
        .compares = summary->base_runs > 0,
        .by_share = settings->query.by_share || !summary->amounts_comparable,
        .amounts_comparable = summary->amounts_comparable,
        .glyphs = glyphs_for(false),
    };
}

Figure notation_amount(const Notation *notation, Figure figure) {
    return notation->amounts_estimated ? figure_doubt(figure, ESTIMATED) : figure;
}

SortKey columns_lead(const Tree *tree, Order order) {
    SortKey key = tree_sort_key(tree, order);
    if (key != SORT_SELF && key != SORT_TOTAL)
        key = tree_sort_key(tree, (Order){0});
    if (key != SORT_SELF && key != SORT_TOTAL)
        key = tree->provides.total ? SORT_TOTAL : SORT_SELF;
    return key;
}

TableColumn table_column(ColumnKind kind, SortKey figure, const char *title, int width) {
    return (TableColumn){.kind = kind, .figure = figure, .title = title, .width = width};
}

TableColumn named_column(const char *name, const char *title) {
    return (TableColumn){COLUMN_NAMED, SORT_NONE, title, AMOUNT_WIDTH, name};
}

static void offer(Candidates *candidates, int rank, TableColumn column) {
    candidates->items[candidates->count++] = (Candidate){column, rank};
}

static const char *count_title(const Notation *notation) {
    if (!notation->of_build)
        return "Calls";
    return notation->group == GROUP_HEADER ? "Parsed" : "Count";
}

static const char *change_title(const Notation *notation, SortKey figure) {
    if (notation->shape == TREE_TIMELINE)
        return figure == SORT_SELF ? "Wall+/-" : "Took+/-";
    return figure == SORT_SELF ? "Self+/-" : "Total+/-";
}

static void offer_cost(Candidates *candidates, SortKey figure, bool leads, const Notation *notation,
                       ColumnUse use) {
    const char *title = figure == SORT_SELF ? "Self" : "Total";
    TableColumn percent = table_column(COLUMN_PERCENT, figure, title, PERCENT_WIDTH);
    TableColumn amount = table_column(COLUMN_AMOUNT, figure, title, AMOUNT_WIDTH);
    offer(candidates, leads ? 0 : 1, notation->absolute ? amount : percent);
    percent.title = "%";
    amount.title = strcmp(notation->unit, UNIT_SECONDS) == 0 ? "time" : notation->unit;
    if (use != FOR_REPORT && strlen(amount.title) > AMOUNT_WIDTH)
        amount.title = "count";
    if (strcmp(notation->unit, UNIT_PERCENT) != 0)
        offer(candidates, leads ? 4 : 5, notation->absolute ? percent : amount);
    if (leads && use == FOR_MAIN_TABLE)
        offer(candidates, 3, table_column(COLUMN_BAR, figure, "", BAR_WIDTH));
}

static void offer_timeline(Candidates *candidates, ColumnUse use) {
    offer(candidates, 0, table_column(COLUMN_AMOUNT, SORT_SELF, "Wall", AMOUNT_WIDTH));
    offer(candidates, 1, table_column(COLUMN_AMOUNT, SORT_TOTAL, "Took", AMOUNT_WIDTH));
    offer(candidates, 2,
          use == FOR_REPORT ? named_column("start", "Start")
                            : table_column(COLUMN_SPAN, SORT_NONE, "", BAR_WIDTH));
}

static void offer_build(Candidates *candidates, const Tree *tree, const Notation *notation,
                        ColumnUse use) {
    Provides provides = tree->provides;
    SortKey lead = provides.total ? SORT_TOTAL : SORT_SELF;
    const char *title = provides.total ? "Total" : "Time";
    ColumnKind kind = notation->absolute ? COLUMN_AMOUNT : COLUMN_PERCENT;
    bool headers = notation->group == GROUP_HEADER;
    offer(candidates, 0, table_column(kind, lead, title, AMOUNT_WIDTH));
    if (notation->absolute)
        offer(candidates, headers ? 4 : 2, table_column(COLUMN_PERCENT, lead, "%", PERCENT_WIDTH));
    if (use == FOR_MAIN_TABLE && notation->group == GROUP_UNIT)
        offer(candidates, 1, table_column(COLUMN_ENDS, lead, "", ENDS_WIDTH));
    else if (use == FOR_MAIN_TABLE)
        offer(candidates, headers ? 5 : 4, table_column(COLUMN_BAR, lead, "", BAR_WIDTH));
    if (use != FOR_PANE && provides.self && provides.total)
        offer(candidates, notation->group == GROUP_PHASE ? 1 : 3,
              table_column(kind, SORT_SELF, "Self", BRIEF_AMOUNT_WIDTH));
    if (provides.calls)
        offer(candidates, headers ? 1 : 2,
              table_column(COLUMN_COUNT, SORT_CALLS, count_title(notation), COUNT_WIDTH));
    if (provides.calls && use != FOR_PANE)
        offer(candidates, headers ? 2 : 5,
              table_column(COLUMN_AVERAGE, SORT_NONE, "Average", BRIEF_AMOUNT_WIDTH));
}

static void offer_changes(Candidates *candidates, const Tree *tree, Order order,
                          const Notation *notation, ColumnUse use) {
    SortKey lead = columns_lead(tree, order);
    SortKey other = lead == SORT_SELF ? SORT_TOTAL : SORT_SELF;
    if (use != FOR_PANE) {
        offer(candidates, 3, table_column(COLUMN_BEFORE, lead, "Before", BRIEF_AMOUNT_WIDTH));
        offer(candidates, 3, table_column(COLUMN_AFTER, lead, "After", BRIEF_AMOUNT_WIDTH));
    }
    offer(candidates, 0,
          table_column(COLUMN_CHANGE, lead, change_title(notation, lead), CHANGE_WIDTH));
    offer(candidates, 1, table_column(COLUMN_RATIO, lead, "%", RATIO_WIDTH));
    if (tree->provides.calls)
        offer(candidates, 2,
              table_column(COLUMN_COUNT_CHANGE, SORT_CALLS, count_title(notation), COUNT_WIDTH));
    if (use != FOR_PANE && tree->provides.self && tree->provides.total)
        offer(candidates, 4,
              table_column(COLUMN_CHANGE, other, change_title(notation, other), CHANGE_WIDTH));
}

static Candidates candidates_for(const Tree *tree, Order order, const Notation *notation,
                                 ColumnUse use) {
    Candidates candidates = {0};
    if (notation->compares)
        offer_changes(&candidates, tree, order, notation, use);
    else if (notation->shape == TREE_TIMELINE)
        offer_timeline(&candidates, use);
    else if (notation->shape == TREE_BUILD)
        offer_build(&candidates, tree, notation, use);
    if (candidates.count)
        return candidates;
    SortKey first = tree_sort_key(tree, (Order){0});
    SortKey sorted = tree_sort_key(tree, order);
    SortKey leader = columns_lead(tree, order);
    const SortKey figures[] = {first == SORT_SELF ? SORT_SELF : SORT_TOTAL,
                               first == SORT_SELF ? SORT_TOTAL : SORT_SELF};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        bool provided = figures[i] == SORT_SELF ? tree->provides.self : tree->provides.total;
        if (provided && (use != FOR_PANE || figures[i] == leader))
            offer_cost(&candidates, figures[i], figures[i] == leader, notation, use);
    }
    if (tree->provides.calls)
        offer(&candidates, sorted == SORT_CALLS ? 0 : 2,
              table_column(COLUMN_COUNT, SORT_CALLS, count_title(notation), COUNT_WIDTH));
    return candidates;
}

Columns columns_choose(const Outline *outline, const Notation *notation, ColumnUse use, int room) {
    Candidates candidates = candidates_for(outline->tree, outline->options.order, notation, use);
    bool chosen[COUNT_OF(candidates.items)] = {0};
    for (int rank = 0; rank <= 5; rank++) {
        for (size_t i = 0; i < candidates.count; i++) {
            int needed = candidates.items[i].column.width + 1;
            if (candidates.items[i].rank == rank && (needed <= room || rank == 0)) {
                chosen[i] = true;
                room -= needed;
            }
        }
    }
    Columns columns = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        TableColumn column = candidates.items[i].column;
        if (column.kind == COLUMN_BAR)
            column.width = MIN(column.width + MAX(room, 0), WIDE_BAR_WIDTH);
        else if (column.kind == COLUMN_ENDS || column.kind == COLUMN_SPAN)
            column.width += MAX(room, 0);
        if (chosen[i])
            columns.items[columns.count++] = column;
    }
    return columns;
}

/* GCC's passes have self cost only, and stand among phases that have totals only. */
SortKey column_key(SortKey key, const Node *node, const Notation *notation) {
    return key == SORT_TOTAL && notation->shape == TREE_BUILD ? node_weight_key(node) : key;
}

const Delta *columns_lead_change(const Outline *outline, const Node *node,
                                 const Notation *notation) {
    SortKey lead = columns_lead(outline->tree, outline->options.order);
    return change_delta(node->change, column_key(lead, node, notation));
}

Figure column_figure(const TableColumn *column, const Node *node, const Notation *notation) {
    if (column->kind == COLUMN_NAMED)
        return node_named_figure(node, column->name).figure;
    SortKey key = column->figure;
    if (column->kind == COLUMN_BAR && key == SORT_TOTAL)
        key = node_weight_key(node);
    else if (column->kind == COLUMN_PERCENT)
        key = column_key(key, node, notation);
    Figure figure = node_figure(node, key);
    figure.percent *= notation_scale(notation, key);
    return figure;
}

static Phrase side_text(Figure figure, const Notation *notation) {
    return notation->by_share ? number_percent(figure)
                              : number_amount(notation_amount(notation, figure), notation->unit);
}

static Phrase change_text(const TableColumn *column, const Node *node, const Notation *notation) {
    const Change *change = node->change;
    SortKey key = column_key(column->figure, node, notation);
    Delta delta = *change_delta(change, key);
    delta.figure = notation->by_share ? delta.figure : notation_amount(notation, delta.figure);
    switch (column->kind) {
    case COLUMN_BEFORE:
        return side_text(costs_figure(&change->before, key), notation);
    case COLUMN_AFTER:
        return side_text(node_figure(node, key), notation);
    case COLUMN_RATIO:
        return change_ratio(change, key, notation->by_share);
    case COLUMN_COUNT_CHANGE:
        return change_count(change->before.calls, node->costs.calls, notation->glyphs);
    default:
        return change_amount(&delta, notation->unit, notation->by_share);
    }
}

Phrase column_text(const TableColumn *column, const Node *node, const Notation *notation) {
    Figure figure = column_figure(column, node, notation);
    if (node->change)
        return change_text(column, node, notation);
    if (!node_is_profiled(node) && !figure_known(costs_weight(&node->costs)))
        return (Phrase){{0}};
    switch (column->kind) {
    case COLUMN_PERCENT:
        return number_percent(figure);
    case COLUMN_AMOUNT:
        return number_amount(notation_amount(notation, figure), notation->unit);
    case COLUMN_COUNT:
        return number_amount(figure, "calls");
    case COLUMN_AVERAGE:
        return number_amount(node->costs.calls.value > 0
                                 ? figure_scale(node->costs.total, 1 / node->costs.calls.value)
                                 : (Figure){0},
                             notation->unit);
    case COLUMN_NAMED:
        return number_amount(figure, node_named_figure(node, column->name).name->unit);
    default:
        return (Phrase){{0}};
    }
}
