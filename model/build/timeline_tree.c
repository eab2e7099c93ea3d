#include "model/build/build_trees.h"

#include "model/build/timeline.h"

enum { WALL_SHARE, START, FIGURE_COUNT };

/* Scripts read the share of the wall time as `self`, and sort by that name. */
static const FigureName FIGURES[FIGURE_COUNT] = {
    [WALL_SHARE] = {.name = "wall_share", .unit = UNIT_SECONDS, .answers_for_self = true},
    [START] = {.name = "start", .unit = UNIT_SECONDS},
};

static Analysis *analysis_of(const Tree *tree) {
    return *(Analysis **)tree->state;
}

static Figure part_of_wall(double seconds, double wall) {
    return (Figure){seconds, wall > 0 ? 100 * seconds / wall : 0, EXACT};
}

static void load_steps(Tree *tree, Node *root) {
    const Analysis *analysis = analysis_of(tree);
    const Profile *profile = analysis->profile;
    Timeline timeline = timeline_measure(profile);
    double origin = (double)timeline_start(profile);
    for (size_t id = 0; id < profile->timeline.count; id++) {
        Interval step = profile->timeline.items[id];
        if (!analysis->rows[step.function].present)
            continue;
        double duration = ((double)step.end - (double)step.start) / NANOSECONDS;
        double start = ((double)step.start - origin) / NANOSECONDS;
        Costs costs = {.total = part_of_wall(duration, timeline.wall)};
        Node *node =
            tree_add_child(tree, root, &analysis->grouping->labels.items[step.function], costs);
        const Figure figures[FIGURE_COUNT] = {
            [WALL_SHARE] = part_of_wall(timeline.wall_share[id], timeline.wall),
            [START] = part_of_wall(start, timeline.wall),
        };
        tree_add_figures(tree, node, figures);
        node->row = step.function;
    }
    timeline_free(&timeline);
}

static Match match(Tree *tree, Node *node) {
    return analysis_of(tree)->row_matches[node->row] ? MATCH_HERE : MATCH_NONE;
}

Tree *timeline_tree_create(Analysis *analysis) {
    static const TreeKind KIND = {load_steps, match, NULL};
    if (!analysis->profile->timeline.count || analysis->metric->build != BUILD_STEPS)
        return tree_create_absent(
            "A timeline needs the metric of a .ninja_log whose last build can be told apart.");
    Tree *tree = tree_create(&KIND, sizeof analysis);
    *(Analysis **)tree->state = analysis;
    tree->provides = (Provides){.self = true, .total = true};
    tree->figure_names = FIGURES;
    tree->figure_count = FIGURE_COUNT;
    tree->natural_sort = SORT_SELF;
    return tree;
}
