/* The columns of figures in a table, for the screen and for printed reports alike. */
#pragma once

#include "ui/content/wording.h"
#include "ui/text/numbers.h"

/* How figures are to be written. */
typedef struct {
    const char *unit;
    double self_scale, total_scale; /* of percentages */
    bool absolute;
    bool amounts_estimated;
    bool has_averages; /* a range of time has part of the cost of events that it does not count */
    const ViewRows *rows; /* of the main view, whose side panes follow it */
    Wording wording;
    Group group;
    BuildKind build;
    bool compares, by_share, amounts_comparable;
    const Glyphs *glyphs; /* ASCII, unless the caller knows better */
} Notation;

Notation notation_for(const Settings *settings, const Summary *summary);
static inline double notation_scale(const Notation *notation, SortKey figure) {
    return figure == SORT_SELF ? notation->self_scale : notation->total_scale;
}

/* What self cost, total cost or the count is called in a sentence. */
const char *notation_word(const Notation *notation, SortKey figure);
/* The figure, as certain as its amount is. */
Figure notation_amount(const Notation *notation, Figure figure);

typedef enum {
    COLUMN_PERCENT,
    COLUMN_AMOUNT,
    COLUMN_COUNT,
    COLUMN_AVERAGE,
    COLUMN_NAMED, /* one of the row's named figures */
    COLUMN_TEXT,  /* a word of the row's own, in its prose */
    COLUMN_COMMAND,
    COLUMN_BEFORE,
    COLUMN_AFTER,
    COLUMN_CHANGE,
    COLUMN_RATIO,
    COLUMN_COUNT_CHANGE,
    COLUMN_BAR,
    COLUMN_DRAWN, /* by the view, in all the room that is left */
} ColumnKind;

typedef struct {
    ColumnKind kind;
    SortKey figure;
    char title[32];
    int width;
    const char *name; /* of the figure, in a COLUMN_NAMED */
} TableColumn;

TableColumn table_column(ColumnKind kind, SortKey figure, const char *title, int width);
/* A column for the rows' figure of that name, in the figure's own unit. A click on its title
 * sorts by `key`, which may be SORT_NONE. */
TableColumn named_column(const char *name, SortKey key, const char *title, int width);

enum {
    PERCENT_WIDTH = 7,
    AMOUNT_WIDTH = 9,
    BRIEF_AMOUNT_WIDTH = 7,
    MEMORY_WIDTH = 8,
    COUNT_WIDTH = 6,
    UNITS_WIDTH = 5,
    BAR_WIDTH = 6
};
enum { MOST_COLUMNS = 12, FIRST_EXTRA_RANK = 3, LAST_COLUMN_RANK = 5 };
/* How many rows from the top are measured to lay out a table. */
enum { GAUGED_ROWS = 40 };

typedef struct {
    TableColumn items[MOST_COLUMNS];
    size_t count;
} Columns;

/* The columns that a table would show if it had room, from left to right. */
typedef struct {
    Columns columns;
    int ranks[MOST_COLUMNS];
} ColumnOffers;

/* Lower ranks are given room first, and rank 0 always. From FIRST_EXTRA_RANK on, long names come
 * before them. */
void columns_offer(ColumnOffers *offers, int rank, TableColumn column);
/* These do nothing unless the tree's rows have such figures. */
void columns_offer_memory(ColumnOffers *offers, const Tree *tree, int rank);
/* The units that a row is in, and what touching it rebuilds. */
void columns_offer_units(ColumnOffers *offers, const Tree *tree, int rank);
void columns_offer_ends(ColumnOffers *offers, const Tree *tree, int rank);

typedef enum { FOR_MAIN_TABLE, FOR_PANE, FOR_REPORT } ColumnUse;

/* Self or total cost, as a percentage and as an amount. The one that leads has a bar. */
void columns_offer_cost(ColumnOffers *offers, SortKey figure, bool leads, const Notation *notation,
                        ColumnUse use);

/* All that the tree has figures for. */
ColumnOffers columns_on_offer(const Outline *outline, const Notation *notation, ColumnUse use);
/* The cost, self or total, that the table leads with. */
SortKey columns_lead(const Tree *tree, Order order);
const Delta *columns_lead_change(const Outline *outline, const Node *node,
                                 const Notation *notation);
/* The figure that a column for `key` shows on this row. */
SortKey column_key(SortKey key, const Node *node, const Notation *notation);
Figure column_figure(const TableColumn *column, const Node *node, const Notation *notation);
Phrase column_text(const TableColumn *column, const Node *node, const Notation *notation);
