#include "parsers/formats/perf/report_hierarchy.h"

enum { LEVEL_INDENT = 3 };

static bool read_levels(const Hierarchy *hierarchy, const ReportTable *table, Parse *parse,
                        size_t depth, Cells *cells) {
    const Profile *profile = builder_profile(parse->builder);
    for (size_t level = 0; level < depth; level++) {
        Text text = profile_text(profile, hierarchy->levels[level].text);
        if (!cells_read_level(cells, &table->layout, level, text))
            return false;
    }
    return true;
}

void hierarchy_close_row(Hierarchy *hierarchy, ReportTable *table, Parse *parse) {
    if (hierarchy->childless &&
        read_levels(hierarchy, table, parse, hierarchy->depth, &hierarchy->last))
        table_add_row(table, parse, &hierarchy->last);
    hierarchy->childless = false;
}

/* The deepest level whose parent has enough unclaimed cost for the row, given that siblings are in
 * descending order. */
static size_t infer_level(const Hierarchy *hierarchy, const ReportLayout *layout, Text text,
                          double percent) {
    size_t symbol = layout_find(layout, COLUMN_SYMBOL);
    size_t symbol_level = symbol < layout->count ? layout->columns[symbol].level : SIZE_MAX;
    if (perf_find_marker(text) != TEXT_NOT_FOUND)
        return symbol_level;
    size_t level = hierarchy->childless ? hierarchy->depth : MAX(hierarchy->depth, 1) - 1;
    for (; level > 0; level--) {
        bool in_order = level == hierarchy->depth || percent <= hierarchy->levels[level].percent;
        if (level != symbol_level && in_order &&
            percent <= hierarchy->levels[level - 1].unclaimed + PERCENT_ROUNDING)
            break;
    }
    return level;
}

bool hierarchy_read_row(Hierarchy *hierarchy, ReportTable *table, Parse *parse, Text line,
                        size_t column) {
    const ReportLayout *layout = &table->layout;
    Cells cells;
    if (!cells_take_figures(&cells, layout, table_events(table), &line))
        return false;
    double percent = cells.figures[0].of[COLUMN_SELF];
    if (!hierarchy->depth)
        hierarchy->top_column = column;
    size_t level = column ? (column + 1 - hierarchy->top_column) / LEVEL_INDENT
                          : infer_level(hierarchy, layout, line, percent);
    Cells trial = cells;
    if (level > MIN(hierarchy->depth, layout->last_level) ||
        !cells_read_level(&trial, layout, level, line))
        return false;
    if (!column)
        builder_note(parse->builder, "The hierarchy has lost its indentation, so each row's level "
                                     "is inferred from the percentages.");
    if (level < hierarchy->depth)
        hierarchy_close_row(hierarchy, table, parse);
    if (level > 0)
        hierarchy->levels[level - 1].unclaimed -= percent - PERCENT_ROUNDING;
    hierarchy->levels[level] =
        (HierarchyLevel){builder_string(parse->builder, line), percent, percent + PERCENT_ROUNDING};
    hierarchy->depth = level + 1;
    hierarchy->last = cells;
    hierarchy->childless = true;
    if (level == layout->last_level)
        hierarchy_close_row(hierarchy, table, parse);
    return true;
}
