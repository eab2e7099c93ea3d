#include "ui/content/columns.h"

#include "model/build/include_trees.h"
#include "model/build/units.h"
#include "model/trees/row_notes.h"
#include "model/trees/sample_counts.h"
#include "ui/content/prose.h"
#include "ui/content/view.h"
#include "ui/text/changes.h"
#include "ui/text/shorten.h"

#include <stdio.h>

enum { CHANGE_WIDTH = 9, RATIO_WIDTH = 5, SAMPLES_WIDTH = 7, WIDEST_COMMAND = 16 };

Notation notation_for(const Settings *settings, const Summary *summary) {
    return (Notation){
        .unit = summary->unit,
        .self_scale = settings_percent_scale(settings, summary, SORT_SELF),
        .total_scale = settings_percent_scale(settings, summary, SORT_TOTAL),
        .absolute = settings->absolute != settings->view->leads_with_amounts,
        .amounts_estimated = summary->amounts_estimated,
        .has_averages = !query_time(&settings->query),
        .rows = settings_rows(settings),
        .wording = wording_for(settings, summary),
        .group = settings->query.group,
        .build = summary->build,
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
    TableColumn column = {.kind = kind, .figure = figure, .width = width};
    snprintf(column.title, sizeof column.title, "%s", title);
    return column;
}

TableColumn named_column(const char *name, SortKey key, const char *title, int width) {
    TableColumn column = table_column(COLUMN_NAMED, key, title, width);
    column.name = name;
    return column;
}

void columns_offer(ColumnOffers *offers, int rank, TableColumn column) {
    offers->ranks[offers->columns.count] = rank;
    offers->columns.items[offers->columns.count++] = column;
}

void columns_offer_memory(ColumnOffers *offers, const Tree *tree, int rank) {
    for (size_t i = 0; i < tree->figure_count; i++)
        if (tree->figure_names[i].sorts_as == SORT_MEMORY)
            columns_offer(
                offers, rank,
                named_column(tree->figure_names[i].name, SORT_MEMORY, "Memory", MEMORY_WIDTH));
}

static void offer_figure(ColumnOffers *offers, const Tree *tree, int rank, const char *name,
                         const char *title, int width) {
    for (size_t i = 0; i < tree->figure_count; i++) {
        SortKey key = tree->figure_names[i].sorts_as;
        if (strcmp(tree->figure_names[i].name, name) == 0)
            columns_offer(offers, rank, named_column(name, key ? key : SORT_NONE, title, width));
    }
}

void columns_offer_units(ColumnOffers *offers, const Tree *tree, int rank) {
    offer_figure(offers, tree, rank, FIGURE_UNITS, "Units", UNITS_WIDTH);
    offer_figure(offers, tree, rank, FIGURE_REBUILD, "Rebuild", MEMORY_WIDTH);
}

void columns_offer_ends(ColumnOffers *offers, const Tree *tree, int rank) {
    offer_figure(offers, tree, rank, FIGURE_FRONT_END, "Front", BRIEF_AMOUNT_WIDTH);
    offer_figure(offers, tree, rank, FIGURE_BACK_END, "Back", BRIEF_AMOUNT_WIDTH);
}

static CostWords cost_words(const Notation *notation, SortKey figure) {
    if (notation->group == GROUP_INCLUDE)
        return (CostWords){"saves", "Saves+/-"};
    CostWords own = figure == SORT_SELF ? notation->rows->self : notation->rows->total;
    if (own.word)
        return own;
    return (CostWords){sort_key_name(figure), figure == SORT_SELF ? "Self+/-" : "Total+/-"};
}

const char *notation_word(const Notation *notation, SortKey figure) {
    return figure == SORT_CALLS ? notation->wording.count_word : cost_words(notation, figure).word;
}

void columns_offer_cost(ColumnOffers *offers, SortKey figure, bool leads, const Notation *notation,
                        ColumnUse use) {
    const char *title = figure == SORT_SELF ? "Self" : "Total";
    const char *unit = strcmp(notation->unit, UNIT_SECONDS) == 0 ? "time" : notation->unit;
    if (use != FOR_REPORT && strlen(unit) > AMOUNT_WIDTH)
        unit = "count";
    TableColumn percent =
        table_column(COLUMN_PERCENT, figure, notation->absolute ? "%" : title, PERCENT_WIDTH);
    TableColumn amount =
        table_column(COLUMN_AMOUNT, figure, notation->absolute ? title : unit, AMOUNT_WIDTH);
    columns_offer(offers, leads ? 0 : 1, notation->absolute ? amount : percent);
    if (strcmp(notation->unit, UNIT_PERCENT) != 0)
        columns_offer(offers, leads ? 4 : 5, notation->absolute ? percent : amount);
    if (leads && use == FOR_MAIN_TABLE)
        columns_offer(offers, 3, table_column(COLUMN_BAR, figure, "", BAR_WIDTH));
}

static void offer_changes(ColumnOffers *offers, const Tree *tree, Order order,
                          const Notation *notation, ColumnUse use) {
    SortKey lead = columns_lead(tree, order);
    SortKey other = lead == SORT_SELF ? SORT_TOTAL : SORT_SELF;
    if (use != FOR_PANE) {
        columns_offer(offers, 1, table_column(COLUMN_BEFORE, lead, "Before", BRIEF_AMOUNT_WIDTH));
        columns_offer(offers, 1, table_column(COLUMN_AFTER, lead, "After", BRIEF_AMOUNT_WIDTH));
    }
    columns_offer(
        offers, 0,
        table_column(COLUMN_CHANGE, lead, cost_words(notation, lead).change_title, CHANGE_WIDTH));
    columns_offer(offers, use == FOR_PANE ? 1 : 2,
                  table_column(COLUMN_RATIO, lead, "%", RATIO_WIDTH));
    if (tree->provides.calls)
        columns_offer(offers, notation->build ? 2 : 3,
                      table_column(COLUMN_COUNT_CHANGE, SORT_CALLS, notation->wording.count_title,
                                   COUNT_WIDTH));
    if (use != FOR_PANE && tree->provides.self && tree->provides.total)
        columns_offer(offers, 4,
                      table_column(COLUMN_CHANGE, other, cost_words(notation, other).change_title,
                                   CHANGE_WIDTH));
}

/* The rows of the include graph have these in every view. */
static void offer_savings(ColumnOffers *offers, const Tree *tree, ColumnUse use) {
    bool is_of_lines = tree->figure_count > 1;
    columns_offer(offers, 0,
                  table_column(COLUMN_AMOUNT, SORT_TOTAL, is_of_lines ? "Saves" : "Time",
                               use == FOR_PANE ? BRIEF_AMOUNT_WIDTH : AMOUNT_WIDTH));
    if (use != FOR_PANE)
        columns_offer(offers, 3, table_column(COLUMN_PERCENT, SORT_TOTAL, "%", PERCENT_WIDTH));
    if (use == FOR_MAIN_TABLE)
        columns_offer(offers, 4, table_column(COLUMN_BAR, SORT_TOTAL, "", BAR_WIDTH));
    offer_figure(offers, tree, 2, FIGURE_PARSING, "Parse", BRIEF_AMOUNT_WIDTH);
    offer_figure(offers, tree, 2, FIGURE_INSTANTIATION, "Inst.", BRIEF_AMOUNT_WIDTH);
    columns_offer_units(offers, tree, 1);
}

static ColumnOffers offers_for(const Tree *tree, Order order, const Notation *notation,
                               ColumnUse use) {
    ColumnOffers offers = {0};
    if (notation->compares)
        offer_changes(&offers, tree, order, notation, use);
    else if (notation->group == GROUP_INCLUDE && tree->figure_count)
        offer_savings(&offers, tree, use);
    else if (notation->group == GROUP_HEADER && notation->build == BUILD_STEPS)
        columns_offer_units(&offers, tree, 0);
    else if (notation->rows->offer_columns)
        notation->rows->offer_columns(&offers, tree, notation, use);
    if (offers.columns.count)
        return offers;
    SortKey first = tree_sort_key(tree, (Order){0});
    SortKey sorted = tree_sort_key(tree, order);
    SortKey leader = columns_lead(tree, order);
    const SortKey figures[] = {first == SORT_SELF ? SORT_SELF : SORT_TOTAL,
                               first == SORT_SELF ? SORT_TOTAL : SORT_SELF};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        bool provided = figures[i] == SORT_SELF ? tree->provides.self : tree->provides.total;
        if (provided && (use != FOR_PANE || figures[i] == leader))
            columns_offer_cost(&offers, figures[i], figures[i] == leader, notation, use);
    }
    if (tree->provides.calls)
        columns_offer(
            &offers, sorted == SORT_CALLS ? 0 : 2,
            table_column(COLUMN_COUNT, SORT_CALLS, notation->wording.count_title, COUNT_WIDTH));
    columns_offer_memory(&offers, tree, 3);
    columns_offer_units(&offers, tree, 3);
    columns_offer_ends(&offers, tree, 4);
    return offers;
}

/* As in perf, a table counts the samples of self cost. One that starts with totals counts theirs.
 */
static void offer_perf_columns(ColumnOffers *offers, const Tree *tree) {
    bool counts_totals = offers->columns.items[0].figure == SORT_TOTAL;
    bool has_chart = false;
    for (size_t i = 0; i < offers->columns.count; i++)
        has_chart |= offers->columns.items[i].kind == COLUMN_DRAWN;
    offer_figure(offers, tree, has_chart ? 2 : 0,
                 counts_totals ? FIGURE_TOTAL_SAMPLES : FIGURE_SAMPLES, "Samples", SAMPLES_WIDTH);
    int width = (int)MIN(MAX(tree->command_width + 1, strlen("Command")), WIDEST_COMMAND);
    if (tree->command_width)
        columns_offer(offers, 2, table_column(COLUMN_COMMAND, SORT_NONE, "Command", width));
}

ColumnOffers columns_on_offer(const Outline *outline, const Notation *notation, ColumnUse use) {
    ColumnOffers offers = offers_for(outline->tree, outline->options.order, notation, use);
    offer_perf_columns(&offers, outline->tree);
    SortKey sorted = tree_sort_key(outline->tree, outline->options.order);
    for (size_t i = 0; i < offers.columns.count; i++)
        if (sort_key_is_named(sorted) && offers.columns.items[i].figure == sorted)
            offers.ranks[i] = 0;
    return offers;
}

SortKey column_key(SortKey key, const Node *node, const Notation *notation) {
    return key == SORT_TOTAL && notation->rows->judged_by_total ? node_weight_key(node) : key;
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
    else if (column->kind == COLUMN_PERCENT || column->kind == COLUMN_AMOUNT)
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

/* Rebuild times are sums of whole steps, so they are exact even where other times are estimated. */
static Phrase named_text(NamedFigure named, const Notation *notation) {
    bool is_divided =
        strcmp(named.name->unit, UNIT_SECONDS) == 0 && named.name->sorts_as != SORT_REBUILD;
    return number_amount(is_divided ? notation_amount(notation, named.figure) : named.figure,
                         named.name->unit);
}

/* A plus says that other commands have the rest of the row. */
static Phrase command_text(const RowNotes *notes, const Glyphs *glyphs) {
    Phrase phrase = {"several"};
    if (!notes->command)
        return notes->has_other_commands ? phrase : (Phrase){{0}};
    Buffer name = {0};
    shorten_end(text_of(notes->command), WIDEST_COMMAND - 1, glyphs->ellipsis, &name);
    snprintf(phrase.text, sizeof phrase.text, "%.62s%s", buffer_string(&name),
             notes->has_other_commands ? "+" : " ");
    buffer_free(&name);
    return phrase;
}

Phrase column_text(const TableColumn *column, const Node *node, const Notation *notation) {
    Figure figure = column_figure(column, node, notation);
    if (node->change)
        return change_text(column, node, notation);
    if (column->kind == COLUMN_TEXT)
        return prose_of(node)->aside;
    bool has_no_cost = !node_is_profiled(node) || node->kind == ROW_LINK;
    bool is_gap = node->kind == ROW_INSTRUCTION && !figure_known(figure);
    if (is_gap || (has_no_cost && !prose_of(node) && !figure_known(costs_weight(&node->costs))))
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
                                 ? figure_scale(notation_amount(notation, node->costs.total),
                                                1 / node->costs.calls.value)
                                 : (Figure){0},
                             notation->unit);
    case COLUMN_COMMAND:
        return command_text(row_notes_of(node), notation->glyphs);
    case COLUMN_NAMED:
        return named_text(node_named_figure(node, column->name), notation);
    default:
        return (Phrase){{0}};
    }
}
