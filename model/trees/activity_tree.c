#include "model/trees/activity_tree.h"

#include <math.h>

static const FigureName FIGURES[] = {
    {.name = FIGURE_START, .unit = UNIT_SECONDS, .sorts_as = SORT_START},
    {.name = FIGURE_WALL, .unit = UNIT_SECONDS},
};

typedef struct {
    Analysis *analysis;
    Activity activity;
} ActivityTree;

static const Label *label_of_track(const Activity *activity, const Track *track) {
    static const Label REST = {.name = "(other)", .is_placeholder = true};
    return track->row == NO_ID ? &REST : &activity->activities->labels.items[track->row];
}

const Label *activity_row_chief(const ActivityRow *row) {
    const Track *chief = NULL;
    for (uint32_t i = 0; i < row->track_count; i++) {
        const Track *track = &row->activity->tracks.items[row->first_track + i];
        if (track->row != NO_ID && (!chief || track->cost > chief->cost))
            chief = track;
    }
    return chief ? label_of_track(row->activity, chief) : NULL;
}

static void add_row(Tree *tree, Node *parent, const Label *label, ActivityRow row) {
    const Analysis *analysis = ((const ActivityTree *)tree->state)->analysis;
    int64_t cost = 0;
    Period period = NO_PERIOD;
    for (uint32_t i = 0; i < row.track_count; i++) {
        cost += row.activity->tracks.items[row.first_track + i].cost;
        period_widen(&period, row.activity->tracks.items[row.first_track + i].period);
    }
    Figure figure = figure_of(analysis->metric, cost);
    Node *node = tree_add_child(tree, parent, label, (Costs){.self = figure, .total = figure});
    ActivityRow *kept = ARENA_NEW(&tree->arena, ActivityRow, 1);
    *kept = row;
    node->kind = ROW_ACTIVITY;
    node->detail = kept;
    node->expandable = group_is_by_task(label->group);
    Figure figures[COUNT_OF(FIGURES)] = {0};
    if (period.start != ABSENT) {
        figures[0] = (Figure){period_seconds(analysis->profile->period, period.start), 0, EXACT};
        figures[1] = (Figure){period_seconds(period, period.end), 0, EXACT};
    }
    tree_add_figures(tree, node, figures);
}

static ActivityRow row_of_lanes(const Activity *activity, uint32_t first, uint32_t end) {
    const Lane *lanes = activity->lanes.items;
    uint32_t last_track = lanes[end - 1].first_track + lanes[end - 1].track_count;
    return (ActivityRow){activity, first, end - first, lanes[first].first_track,
                         last_track - lanes[first].first_track};
}

static void load_groups(Tree *tree, const Activity *activity) {
    const Lane *lanes = activity->lanes.items;
    for (uint32_t first = 0, end = 0; first < activity->lanes.count; first = end) {
        while (end < activity->lanes.count && lanes[end].group == lanes[first].group)
            end++;
        add_row(tree, &tree->root, &activity->groups->labels.items[lanes[first].group],
                row_of_lanes(activity, first, end));
    }
}

/* A lone thread has no row of its own. */
static void load_children(Tree *tree, Node *node) {
    const Activity *activity = &((const ActivityTree *)tree->state)->activity;
    if (!node->depth) {
        load_groups(tree, activity);
        return;
    }
    ActivityRow row = *activity_row_of(node);
    for (uint32_t id = row.first_lane; row.lane_count > 1 && id < row.first_lane + row.lane_count;
         id++)
        add_row(tree, node, &activity->tasks->labels.items[activity->lanes.items[id].task],
                row_of_lanes(activity, id, id + 1));
    for (uint32_t id = row.first_track;
         row.lane_count == 1 && id < row.first_track + row.track_count; id++)
        add_row(tree, node, label_of_track(activity, &activity->tracks.items[id]),
                (ActivityRow){activity, row.first_lane, 1, id, 1});
}

static Match match(Tree *tree, Node *node) {
    const ActivityTree *state = tree->state;
    const Activity *activity = &state->activity;
    if (analysis_label_matches(state->analysis, node->label))
        return MATCH_HERE;
    const ActivityRow *row = activity_row_of(node);
    for (uint32_t i = 0; node->expandable && i < row->track_count; i++)
        if (analysis_label_matches(
                state->analysis,
                label_of_track(activity, &activity->tracks.items[row->first_track + i])))
            return MATCH_BELOW;
    for (uint32_t i = 0; row->lane_count > 1 && i < row->lane_count; i++)
        if (analysis_label_matches(
                state->analysis,
                &activity->tasks->labels.items[activity->lanes.items[row->first_lane + i].task]))
            return MATCH_BELOW;
    return MATCH_NONE;
}

static void release(Tree *tree) {
    activity_free(&((ActivityTree *)tree->state)->activity);
}

static Group top_group(const Analysis *analysis) {
    if (group_is_by_task(analysis->query.group))
        return analysis->query.group;
    if (analysis->metric->build)
        return GROUP_UNIT;
    ARRAY_EACH (task, analysis->profile->tasks)
        if (task->pid != ABSENT)
            return GROUP_PROCESS;
    return GROUP_TASK;
}

Tree *activity_tree_create(Analysis *analysis) {
    static const TreeKind KIND = {load_children, match, release};
    Tree *tree = tree_create(&KIND, sizeof(ActivityTree));
    *(ActivityTree *)tree->state = (ActivityTree){
        analysis, activity_measure(analysis, analysis_grouping(analysis, top_group(analysis)))};
    tree->provides = (Provides){.self = true};
    tree->figure_names = FIGURES;
    tree->figure_count = COUNT_OF(FIGURES);
    tree->natural_sort = SORT_SELF;
    tree->nested = tree->lists_tasks = tree->placeholders_last = true;
    return tree;
}
