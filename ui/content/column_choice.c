#include "ui/content/column_choice.h"

#include "ui/text/display.h"

#include <stdio.h>

enum { WIDEST_BAR = 16 };

/* Self and total cost can each have a second column, and both are headed by the unit. Returns
 * whether such twins were chosen. */
static bool tell_twins_apart(Columns *offered, const Columns *chosen) {
    bool has_twins = false;
    for (TableColumn *column = offered->items; column < offered->items + offered->count; column++) {
        TableColumn plain = *column;
        size_t namesakes = 0;
        for (size_t i = 0; *plain.title && i < chosen->count; i++)
            namesakes += strcmp(chosen->items[i].title, plain.title) == 0;
        if (namesakes < 2)
            continue;
        int length = snprintf(column->title, sizeof column->title, "%s %.24s",
                              plain.figure == SORT_SELF ? "Self" : "Total", plain.title);
        column->width = MAX(column->width, length + 1);
        has_twins = true;
    }
    return has_twins;
}

/* Widens the column for its figures, which a ~ or a >= can lengthen. False if it has none. */
static bool gauge(TableColumn *column, const Outline *outline, const Notation *notation,
                  size_t first, size_t count) {
    bool has_figures = false;
    for (size_t row = first; row < MIN(first + count, outline->rows.count); row++) {
        Phrase phrase = column_text(column, outline->rows.items[row], notation);
        column->width = MAX(column->width, display_width(text_of(phrase.text)));
        has_figures |= strcmp(phrase.text, "-") != 0;
    }
    return has_figures;
}

static void fit_to_rows(ColumnOffers *offers, const Outline *outline, const Notation *notation,
                        ColumnUse use, ColumnRoom room) {
    for (size_t i = 0; i < offers->columns.count; i++) {
        TableColumn *column = &offers->columns.items[i];
        if (column->kind == COLUMN_BAR || column->kind == COLUMN_DRAWN)
            continue;
        bool has_figures = gauge(column, outline, notation, 0, GAUGED_ROWS);
        has_figures |= gauge(column, outline, notation, room.first_row, room.row_count);
        if (!has_figures && offers->ranks[i] && use == FOR_MAIN_TABLE && outline->rows.count)
            offers->ranks[i] = LAST_COLUMN_RANK + 1;
    }
}

static Columns choose_by_rank(const ColumnOffers *offers, ColumnUse use, ColumnRoom room) {
    bool chosen[MOST_COLUMNS] = {0};
    int used = 0;
    for (int rank = 0; rank <= LAST_COLUMN_RANK; rank++) {
        int width = rank < FIRST_EXTRA_RANK ? room.width : room.width_with_extras;
        for (size_t i = 0; i < offers->columns.count; i++) {
            const TableColumn *column = &offers->columns.items[i];
            int needed = column->width + 1;
            /* Before and After come together or not at all. */
            int with_partner = needed + (column->kind == COLUMN_BEFORE ? column[1].width + 1 : 0);
            bool fits = column->kind == COLUMN_AFTER ? chosen[i - 1] : used + with_partner <= width;
            if (offers->ranks[i] == rank && (fits || rank == 0)) {
                chosen[i] = true;
                used += needed;
            }
        }
    }
    int spare = MAX(room.width_with_extras - used, 0);
    /* Figures stand further apart where even the widest bar leaves room for that. */
    bool is_airy =
        use == FOR_MAIN_TABLE && spare >= WIDEST_BAR - BAR_WIDTH + (int)offers->columns.count;
    Columns columns = {0};
    for (size_t i = 0; i < offers->columns.count; i++) {
        TableColumn column = offers->columns.items[i];
        if (column.kind == COLUMN_BAR)
            column.width += MIN(spare, WIDEST_BAR - column.width);
        else if (column.kind == COLUMN_DRAWN)
            column.width += spare - (is_airy ? (int)offers->columns.count : 0);
        else if (is_airy && i && column.width < AMOUNT_WIDTH && column.kind != COLUMN_PERCENT)
            column.width++;
        if (chosen[i])
            columns.items[columns.count++] = column;
    }
    return columns;
}

Columns columns_choose(const Outline *outline, const Notation *notation, ColumnUse use,
                       ColumnRoom room) {
    ColumnOffers offers = columns_on_offer(outline, notation, use);
    if (use != FOR_REPORT)
        fit_to_rows(&offers, outline, notation, use, room);
    Columns chosen = choose_by_rank(&offers, use, room);
    return tell_twins_apart(&offers.columns, &chosen) ? choose_by_rank(&offers, use, room) : chosen;
}
