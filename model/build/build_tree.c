#include "model/build/build_trees.h"

#include "model/build/include_trees.h"
#include "model/build/process_rows.h"
#include "model/trees/breakdown.h"

static Tree *breakdown_of(Analysis *analysis, Group group) {
    const Group levels[] = {group, GROUP_FUNCTION};
    if (group == GROUP_TEMPLATE)
        return breakdown_create(analysis, levels, 2, add_units_under);
    return build_has_steps(analysis->metric->build)
               ? breakdown_create(analysis, levels, 2, NULL)
               : breakdown_create(analysis, levels, 1, add_units_under);
}

Tree *build_rows_create(Analysis *analysis) {
    if (analysis->query.group == GROUP_INCLUDE)
        return include_rows_create(analysis, NULL);
    if (analysis->query.group == GROUP_HEADER)
        return header_rows_create(analysis, WALK_NONE);
    if (analysis->metric->build == BUILD_PROCESSES)
        return process_rows_create(analysis);
    Tree *tree = call_graph_rows(analysis, WALK_NONE);
    if (analysis->metric->build && group_is_of_units(analysis->query.group))
        units_add_ends(tree, analysis);
    return tree;
}

Tree *build_tree_create(Analysis *analysis) {
    Group group = analysis->query.group;
    if (analysis->metric->build == BUILD_NONE)
        return tree_create_absent("This is no build's profile. Run the build under 'proftui record "
                                  "--', build with clang's "
                                  "-ftime-trace or gcc's -ftime-report, or open a .ninja_log.");
    if (group == GROUP_HEADER)
        return header_rows_create(analysis, WALK_CALLEES);
    if (group_is_of_units(group) && analysis->metric->build != BUILD_PROCESSES)
        return unit_tree_create(analysis);
    if (group == GROUP_FUNCTION || group == GROUP_INCLUDE || group_is_by_task(group) ||
        (analysis->metric->build == BUILD_PROCESSES && group != GROUP_PHASE))
        return build_rows_create(analysis);
    Tree *tree = breakdown_of(analysis, group);
    tree->placeholders_last = !group_is_of_phases(group);
    if (group_is_of_phases(group) && analysis->metric->build == BUILD_PASSES)
        tree->caveat = "The phases and the passes divide the same time, so do not add them up.";
    /* Each pass over a function is one event, so event counts would mislead here. */
    if (group == GROUP_OPTIMISED)
        tree->provides = (Provides){.total = true};
    return tree;
}
