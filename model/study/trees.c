/* Which kind of tree answers each request. */
#include "model/study/state.h"

#include "model/build/build_trees.h"
#include "model/build/include_trees.h"
#include "model/compare/comparison.h"
#include "model/trees/activity_tree.h"
#include "model/trees/breakdown.h"
#include "model/trees/call_graph.h"
#include "model/trees/instruction_tree.h"
#include "model/trees/line_tree.h"
#include "model/trees/row_notes.h"
#include "model/trees/sample_counts.h"

static RowList subject_rows(Analysis *analysis, Subject subject) {
    RowList rows = {0};
    if (!subject.key)
        rows = grouping_find_named(analysis->grouping, subject.name);
    else if (grouping_find(analysis->grouping, subject.key) != NO_ID)
        ARRAY_PUSH(rows, grouping_find(analysis->grouping, subject.key));
    return rows;
}

static RowId subject_row(Analysis *analysis, Subject subject) {
    RowList rows = subject_rows(analysis, subject);
    RowId row = rows.count ? rows.items[0] : NO_ID;
    ARRAY_FREE(rows);
    return row;
}

static FunctionId subject_function(Analysis *analysis, Subject subject) {
    return grouping_find(analysis_grouping(analysis, GROUP_FUNCTION), subject.key);
}

static Tree *tree_of_activity(Analysis *analysis) {
    if (!profile_is_timed(analysis->profile, analysis->metric) ||
        analysis->profile->processes.count || build_has_steps(analysis->metric->build))
        return tree_create_absent("This metric does not say when its samples were taken.");
    return activity_tree_create(analysis);
}

static Tree *tree_of_lines(Analysis *analysis, Subject subject) {
    if (analysis->query.group != GROUP_INCLUDE)
        return line_tree_create(analysis, subject_function(analysis, subject));
    RowId row = subject_row(analysis, subject);
    return include_rows_create(analysis, row == NO_ID ? &(Label){.file = ""}
                                                      : &analysis->grouping->labels.items[row]);
}

static Tree *tree_around(Analysis *analysis, TreeRequest request) {
    Grouping *grouping = analysis->grouping;
    if (grouping->group == GROUP_INCLUDE)
        return (request.shape == TREE_CALLERS ? route_tree_create : loss_tree_create)(
            analysis, subject_row(analysis, request.subject));
    RowList rows = subject_rows(analysis, request.subject);
    Walk walk = request.shape == TREE_CALLERS ? WALK_CALLERS : WALK_CALLEES;
    /* Headers are included by units too. */
    bool of_includers = walk == WALK_CALLERS && grouping->group == GROUP_HEADER;
    Tree *tree = call_graph_around(analysis, walk, rows.items, rows.count,
                                   of_includers ? add_units_directly_above : NULL);
    ARRAY_FREE(rows);
    return tree;
}

static Tree *tree_of_run(Analysis *analysis, TreeRequest request, Progress *progress) {
    static const Group LOCATIONS[] = {GROUP_FILE, GROUP_LINE, GROUP_FUNCTION};
    if (request.needs_totals && analysis->metric->shape == SHAPE_ARCS_CALLEE_SELF)
        return tree_create_absent(
            "This report does not say how much cost passes along each call, so there is "
            "nothing to draw a flame graph from. The tree view shows its calls.");
    switch (request.shape) {
    case TREE_FLAT:
        return build_rows_create(analysis);
    case TREE_TOP_DOWN:
        return call_graph_top_down(analysis, request.for_programs);
    case TREE_INVERTED:
        return call_graph_rows(analysis, WALK_SELF);
    case TREE_LOCATIONS:
        return breakdown_create(analysis, LOCATIONS, COUNT_OF(LOCATIONS), NULL);
    case TREE_BUILD:
        return build_tree_create(analysis);
    case TREE_CHAINS:
        return chain_tree_create(analysis, subject_row(analysis, request.subject));
    case TREE_TIMELINE:
        return timeline_tree_create(analysis, request.for_programs);
    case TREE_LINES:
        return tree_of_lines(analysis, request.subject);
    case TREE_INSTRUCTIONS:
        return instruction_tree_create(analysis, subject_function(analysis, request.subject),
                                       progress);
    case TREE_ACTIVITY:
        return tree_of_activity(analysis);
    default:
        return tree_around(analysis, request);
    }
}

static Tree *tree_of_lone_run(Analysis *analysis, TreeRequest request, Progress *progress) {
    Tree *tree = tree_of_run(analysis, request, progress);
    if (tree->absence || analysis->metric->build || analysis->savings)
        return tree;
    if (request.shape == TREE_FLAT && !request.for_programs)
        row_notes_add(tree, analysis);
    if (!request.with_samples)
        return tree;
    Analysis *counter = sample_counts_analyse(analysis);
    return sample_counts_join(tree, counter ? tree_of_run(counter, request, progress) : NULL,
                              counter);
}

static bool needs_lines(TreeRequest request) {
    return request.shape == TREE_LOCATIONS || request.shape == TREE_LINES ||
           request.shape == TREE_INSTRUCTIONS;
}

bool study_prepare(Study *study, TreeRequest request, Error *error) {
    return !needs_lines(request) || !study->can_locate || study_find_lines(study, error);
}

Tree *study_tree(Study *study, TreeRequest request) {
    if (request.shape == TREE_INSTRUCTIONS && study_compares(study))
        return tree_create_absent("The instructions of two runs cannot be paired. Compare their "
                                  "source lines, or open each run by itself.");
    const Level *level = request.shape == TREE_INSTRUCTIONS
                             ? study_level_with_addresses(study, &(Error){0})
                             : study_level(study, needs_lines(request), &(Error){0});
    if (!level)
        return tree_create_absent("The search for source lines was interrupted.");
    if (!level->runs.base_count)
        return tree_of_lone_run(level_newest(level), request, study->progress);
    size_t count = level_run_count(level);
    Tree **trees = NEW(Tree *, count);
    for (size_t run = 0; run < count; run++)
        trees[run] = tree_of_run(level->analyses[run], request, study->progress);
    bool by_share = study_current(study)->query.by_share || !study->summary.amounts_comparable;
    Tree *tree = comparison_create(trees, level->analyses, level->runs.base_count, count, by_share,
                                   request.shape == TREE_FLAT && !trees[count - 1]->figure_count);
    free(trees);
    return tree;
}

bool study_calls_itself(const Study *study, Tree *callers, const Label *label) {
    return label && analysis_has_stacks(study_current(study)) &&
           tree_find_child(callers, &callers->root, label->key);
}

static Node *best_lead(Tree *tree, Node *node) {
    Nodes children = tree_children(tree, node, UNSORTED);
    Node *best = NULL;
    for (size_t i = 0; i < children.count; i++) {
        Node *child = children.items[i];
        Match match = tree_match(tree, child);
        if (match == MATCH_HERE && !node->depth)
            return child;
        if (match && (!best || node_significance(child, false) > node_significance(best, false)))
            best = child;
    }
    return best;
}

Node *study_locate(Study *study, Tree *tree, const Label *label) {
    /* The tree may be of any level. */
    ARRAY(Analysis *) analyses = {0};
    const Level *levels[] = {&study->plain, &study->located, &study->inlined};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        for (size_t run = 0; levels[i]->analyses && run < level_run_count(levels[i]); run++)
            ARRAY_PUSH(analyses, levels[i]->analyses[run]);
    bool **filter_matches = NEW(bool *, analyses.count);
    for (size_t i = 0; i < analyses.count; i++)
        filter_matches[i] = analysis_seek(analyses.items[i], label);
    Node *node = &tree->root;
    do
        node = progress_step(study->progress, 0) ? best_lead(tree, node) : NULL;
    while (node && tree_match(tree, node) != MATCH_HERE);
    for (size_t i = 0; i < analyses.count; i++)
        analysis_stop_seeking(analyses.items[i], filter_matches[i]);
    free(filter_matches);
    ARRAY_FREE(analyses);
    return node;
}
