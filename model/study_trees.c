/* Which kind of tree answers each request. */
#include "model/study_state.h"

#include "model/trees/breakdown.h"
#include "model/trees/call_graph.h"

static Tree *tree_around(Analysis *analysis, TreeRequest request) {
    Grouping *grouping = analysis->grouping;
    ARRAY(RowId) rows = {0};
    if (request.name) {
        for (RowId row = 0; row < grouping->labels.count; row++)
            if (label_is_named(&grouping->labels.items[row], request.name))
                ARRAY_PUSH(rows, row);
    } else if (grouping_find(grouping, request.key) != NO_ID) {
        ARRAY_PUSH(rows, grouping_find(grouping, request.key));
    }
    Walk walk = request.shape == TREE_CALLERS ? WALK_CALLERS : WALK_CALLEES;
    Tree *tree = call_graph_around(analysis, walk, rows.items, rows.count);
    ARRAY_FREE(rows);
    return tree;
}

static Tree *tree_of_run(Analysis *analysis, TreeRequest request) {
    static const Group LOCATIONS[] = {GROUP_FILE, GROUP_LINE, GROUP_FUNCTION};
    switch (request.shape) {
    case TREE_FLAT:
        return call_graph_rows(analysis, WALK_NONE);
    case TREE_TOP_DOWN:
        return call_graph_top_down(analysis);
    case TREE_INVERTED:
        return call_graph_rows(analysis, WALK_SELF);
    case TREE_LOCATIONS:
        return breakdown_create(analysis, LOCATIONS, COUNT_OF(LOCATIONS));
    default:
        return tree_around(analysis, request);
    }
}

Tree *study_tree(Study *study, TreeRequest request) {
    return tree_of_run(study_current(study), request);
}
