#include "model/build/include_trees.h"

Tree *header_rows_create(Analysis *analysis, Walk walk) {
    static const FigureName FIGURES[] = {
        {.name = FIGURE_UNITS, .unit = "units", .sorts_as = SORT_UNITS},
        {.name = FIGURE_REBUILD, .unit = UNIT_SECONDS, .sorts_as = SORT_REBUILD},
    };
    bool is_timed = analysis->metric->build == BUILD_TRACE;
    Tree *tree = call_graph_rows(analysis, is_timed ? walk : WALK_NONE);
    if (!analysis->metric->build)
        return tree;
    tree->figure_names = FIGURES;
    tree->figure_count = COUNT_OF(FIGURES);
    if (!is_timed)
        tree->natural_sort = analysis->metric->per_unit == NANOSECONDS ? SORT_REBUILD : SORT_UNITS;
    tree->placeholders_last = true;
    Nodes rows = tree_children(tree, &tree->root, UNSORTED);
    for (size_t i = 0; i < rows.count; i++) {
        HeaderUse use = analysis->header_uses[rows.items[i]->row];
        tree_add_figures(tree, rows.items[i], (Figure[]){use.units, use.rebuild});
    }
    return tree;
}

typedef struct {
    const Analysis *analysis;
    const char *file; /* or NULL for all */
} IncludeRows;

static void load_lines(Tree *tree, Node *root) {
    const IncludeRows *state = tree->state;
    const Analysis *analysis = state->analysis;
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        const Label *label = &analysis->grouping->labels.items[row];
        if (!analysis->rows[row].present || (state->file && strcmp(label->file, state->file) != 0))
            continue;
        LineSaving saving = analysis->savings[row];
        Node *node = tree_add_child(tree, root, label, analysis->rows[row].costs);
        node->row = row;
        tree_add_figures(tree, node,
                         (Figure[]){figure_count(saving.units), node->costs.total,
                                    figure_of(analysis->metric, saving.parsing),
                                    figure_of(analysis->metric, saving.instantiation),
                                    figure_count(saving.sole_units)});
    }
}

static Match match_line(Tree *tree, Node *node) {
    return ((const IncludeRows *)tree->state)->analysis->row_matches[node->row] ? MATCH_HERE
                                                                                : MATCH_NONE;
}

static const char *why_no_lines(const Analysis *analysis) {
    if (analysis->metric->build == BUILD_TRACE && analysis->profile->includes.includes.count)
        return NULL;
    if (analysis->profile->processes.count)
        return "No C or C++ compile with an #include was seen into. Build from clean, and record "
               "without --processes-only.";
    if (analysis->metric->build == BUILD_TRACE)
        return "What an #include costs needs the sources too. Open the whole build directory on "
               "the machine that built it, or run the build under 'proftui record --'.";
    return "What an #include costs needs the inside of the compiler. Run the build under 'proftui "
           "record --'.";
}

Tree *include_rows_create(Analysis *analysis, const Label *example) {
    static const TreeKind KIND = {load_lines, match_line, NULL};
    static const FigureName FIGURES[] = {
        {.name = FIGURE_UNITS, .unit = "units", .sorts_as = SORT_UNITS},
        {.name = FIGURE_SAVING, .unit = UNIT_SECONDS},
        {.name = FIGURE_PARSING, .unit = UNIT_SECONDS},
        {.name = FIGURE_INSTANTIATION, .unit = UNIT_SECONDS},
        {.name = FIGURE_SOLE_UNITS, .unit = "units"},
    };
    if (why_no_lines(analysis))
        return tree_create_absent(why_no_lines(analysis));
    Tree *tree = tree_create(&KIND, sizeof(IncludeRows));
    *(IncludeRows *)tree->state = (IncludeRows){analysis, example ? example->file : NULL};
    tree->provides.total = true;
    tree->figure_names = FIGURES;
    tree->figure_count = COUNT_OF(FIGURES);
    tree->caveat = "Savings overlap, so do not add them. The back end is not counted.";
    return tree;
}
