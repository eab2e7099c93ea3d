/* The one row that --try prints. */
#include "ui/views/views.h"

#include "ui/content/trial_rows.h"

static Tree *open_tree(const Settings *settings, Study *study) {
    (void)study;
    return trial_rows_create(settings->trial);
}

static void offer_columns(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                          ColumnUse use) {
    (void)tree, (void)notation, (void)use;
    columns_offer(offers, 0, table_column(COLUMN_AMOUNT, SORT_TOTAL, "Saves", AMOUNT_WIDTH));
}

static const ViewRows ROWS = {.open_tree = open_tree, .offer_columns = offer_columns};

const View TRIAL_VIEW = {
    .tree = {.shape = TREE_FLAT},
    .rows = &ROWS,
    .name_column = "Trial",
    .leads_with_amounts = true,
    .is_prose = true,
};
