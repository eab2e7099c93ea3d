#include "model/build/build_trees.h"

#include "model/base/graph.h"
#include "model/build/process_rows.h"
#include "model/build/timeline.h"

enum {
    WALL_SHARE,
    START,
    WALL,
    ALONE,
    LOG_FIGURES, /* the rest are a recording's */
    CPU = LOG_FIGURES,
    WAITING,
    PEAK_MEMORY,
    TOTAL_CPU,
    LARGEST_MEMORY,
    FIGURE_COUNT
};

/* Scripts read the share of the wall time as `self`, and sort by that name. */
static const FigureName FIGURES[FIGURE_COUNT] = {
    [WALL_SHARE] = {.name = "wall_share", .unit = UNIT_SECONDS, .answers_for_self = true},
    [START] = {.name = FIGURE_START, .unit = UNIT_SECONDS, .sorts_as = SORT_START},
    [WALL] = {.name = FIGURE_WALL, .unit = UNIT_SECONDS},
    [ALONE] = {.name = FIGURE_ALONE, .unit = UNIT_SECONDS},
    [CPU] = {.name = METRIC_CPU, .unit = UNIT_SECONDS},
    [WAITING] = {.name = METRIC_WAITING, .unit = UNIT_SECONDS},
    [PEAK_MEMORY] = {.name = FIGURE_PEAK_MEMORY, .unit = UNIT_BYTES},
    [TOTAL_CPU] = {.name = FIGURE_TOTAL_CPU, .unit = UNIT_SECONDS},
    [LARGEST_MEMORY] = {.name = FIGURE_LARGEST_MEMORY, .unit = UNIT_BYTES, .sorts_as = SORT_MEMORY},
};

/* An interval, with all that it started. */
typedef struct {
    Figure cpu, memory;
    bool is_selected, holds_selected;
    bool is_passed_over; /* its children take its place */
    bool has_rows_below;
    uint8_t match;
} Branch;

typedef struct {
    Analysis *analysis;
    Timeline timeline; /* with the shares summed over each branch */
    Period whole;
    RangeCosts cpu, waiting; /* only in a range of time */
    Branch *branches;
    Buckets children; /* by interval, and last those of the root */
    unsigned filter_revision;
} TimelineTree;

static Figure seconds_of(int64_t nanoseconds) {
    return figure_scale(figure_count(nanoseconds), 1.0 / NANOSECONDS);
}

static Figure own_time(const TimelineTree *state, size_t id, const RangeCosts *in_range,
                       int64_t whole) {
    if (whole == ABSENT || !query_time(&state->analysis->query))
        return seconds_of(whole);
    SampleId sample = state->analysis->profile->timeline.items[id].sample;
    return seconds_of(MAX(column_get(&in_range->self, sample), 0));
}

static Figure own_cpu(const TimelineTree *state, size_t id, const RecordedProcess *process) {
    Figure cpu = own_time(state, id, &state->cpu, process->cpu);
    return process->flags & (FUNCTION_UNTRACED | FUNCTION_UNFINISHED) ? figure_doubt(cpu, AT_LEAST)
                                                                      : cpu;
}

static bool is_in_window(const TimelineTree *state, const Interval *step) {
    Period part = interval_within(step, state->timeline.window);
    return part.start < part.end || (step->start == step->end && step->start == part.start);
}

static void start_branch(TimelineTree *state, size_t id, bool every_process) {
    const Selection *selection = &state->analysis->selection;
    const Profile *profile = selection->profile;
    const Interval *step = &profile->timeline.items[id];
    Sample sample = profile->samples.items[step->sample];
    FrameId frame = profile_sample_frame(profile, step->sample);
    uint32_t folding = profile_function_of(profile, frame)->flags & FUNCTION_FOLDED;
    Branch *branch = &state->branches[id];
    /* A step's parts stay in the tree even when hidden, so that it can be expanded. */
    branch->is_passed_over =
        selection->frame_hidden[frame] && folding != FUNCTION_PART && !(folding && every_process);
    bool is_listed = folding && selection->frame_hidden[frame] && step->parent != NO_ID &&
                             selection->unlists_frames
                         ? state->branches[step->parent].is_selected
                         : !selection->frame_unlisted[frame];
    branch->is_selected = branch->holds_selected = is_listed && is_in_window(state, step) &&
                                                   !selection->task_dropped[sample.task] &&
                                                   !selection->stack_dropped[sample.stack];
    const RecordedProcess *process = interval_process(profile, id);
    if (process && branch->is_selected) {
        branch->cpu = own_cpu(state, id, process);
        branch->memory = figure_count(process->peak_memory);
    }
    if (!branch->is_selected)
        state->timeline.wall_share[id] = 0;
}

static void sum_branches(TimelineTree *state, bool every_process) {
    const Profile *profile = state->analysis->profile;
    size_t count = profile->timeline.count;
    uint32_t *shown_under = NEW(uint32_t, count);
    for (size_t id = 0; id < count; id++) {
        start_branch(state, id, every_process);
        uint32_t parent = profile->timeline.items[id].parent;
        if (parent == NO_ID)
            shown_under[id] = (uint32_t)count;
        else
            shown_under[id] = state->branches[parent].is_passed_over ? shown_under[parent] : parent;
    }
    for (size_t id = count; id-- > 0;) {
        const Branch *branch = &state->branches[id];
        uint32_t parent = profile->timeline.items[id].parent;
        if (branch->is_passed_over)
            shown_under[id] = NO_ID;
        if (parent == NO_ID)
            continue;
        Branch *above = &state->branches[parent];
        figure_add(&above->cpu, branch->cpu);
        above->memory = figure_larger(above->memory, branch->memory);
        above->holds_selected |= branch->holds_selected;
        above->has_rows_below |=
            branch->is_passed_over ? branch->has_rows_below : branch->holds_selected;
        state->timeline.wall_share[parent] += state->timeline.wall_share[id];
    }
    state->children = buckets_create(shown_under, count, count + 1);
    free(shown_under);
}

static Figure part_of_wall(const TimelineTree *state, double seconds) {
    double wall = seconds_between(state->whole.start, state->whole.end);
    return (Figure){seconds, wall > 0 ? 100 * seconds / wall : 0, EXACT};
}

static Node *add_step(Tree *tree, Node *parent, uint32_t id) {
    const TimelineTree *state = tree->state;
    const Profile *profile = state->analysis->profile;
    const Interval *step = &profile->timeline.items[id];
    const RecordedProcess *process = interval_process(profile, id);
    Certainty duration = process && process->flags & FUNCTION_UNFINISHED ? AT_LEAST : EXACT;
    Period part = interval_within(step, state->timeline.window);
    Costs costs = {.total = figure_doubt(part_of_wall(state, seconds_between(part.start, part.end)),
                                         duration)};
    const Label *label =
        &state->analysis->grouping->labels.items[profile_interval_function(profile, id)];
    Node *node = tree_add_child(tree, parent, label, costs);
    node->row = id;
    node->expandable = state->branches[id].has_rows_below;
    Figure figures[FIGURE_COUNT] = {
        [WALL_SHARE] = part_of_wall(state, MAX(state->timeline.wall_share[id], 0)),
        [START] = part_of_wall(state, seconds_between(state->whole.start, step->start)),
        [WALL] =
            figure_doubt(part_of_wall(state, seconds_between(step->start, step->end)), duration),
        [ALONE] = part_of_wall(state, MAX(state->timeline.solitude[id], 0)),
        [TOTAL_CPU] = state->branches[id].cpu,
        [LARGEST_MEMORY] = state->branches[id].memory,
    };
    if (process) {
        figures[CPU] = own_cpu(state, id, process);
        figures[WAITING] = own_time(state, id, &state->waiting, process->waiting);
        figures[PEAK_MEMORY] = figure_count(process->peak_memory);
        ProcessRef *reference = ARENA_NEW(&tree->arena, ProcessRef, 1);
        *reference = (ProcessRef){profile, profile->samples.items[step->sample].task};
        node->process = reference;
    }
    tree_add_figures(tree, node, figures);
    return node;
}

/* Steps of one name are numbered whether they are selected or not, so that each keeps its
 * number. */
static void load_children(Tree *tree, Node *node) {
    const TimelineTree *state = tree->state;
    const Profile *profile = state->analysis->profile;
    size_t bucket = node->depth ? node->row : profile->timeline.count;
    IdMap namesakes = {0};
    for (uint32_t i = state->children.starts[bucket]; i < state->children.starts[bucket + 1]; i++) {
        uint32_t id = state->children.items[i];
        FunctionId function = profile_interval_function(profile, id);
        uint32_t previous = id_map_get(&namesakes, function);
        uint32_t occurrence = previous == NO_ID ? 0 : previous + 1;
        id_map_set(&namesakes, function, occurrence);
        if (state->branches[id].holds_selected)
            node_set_occurrence(add_step(tree, node, id), occurrence);
    }
    id_map_free(&namesakes);
}

static void match_branches(TimelineTree *state) {
    const Analysis *analysis = state->analysis;
    const Profile *profile = analysis->profile;
    for (size_t id = 0; id < profile->timeline.count; id++) {
        Branch *branch = &state->branches[id];
        bool matches = branch->holds_selected && !branch->is_passed_over &&
                       analysis->row_matches[profile_interval_function(profile, id)];
        branch->match = matches ? MATCH_HERE : MATCH_NONE;
    }
    for (size_t id = profile->timeline.count; id-- > 0;) {
        uint32_t parent = profile->timeline.items[id].parent;
        if (parent != NO_ID && state->branches[id].match && !state->branches[parent].match)
            state->branches[parent].match = MATCH_BELOW;
    }
    state->filter_revision = analysis->filter_revision;
}

static Match match(Tree *tree, Node *node) {
    TimelineTree *state = tree->state;
    if (state->filter_revision != state->analysis->filter_revision)
        match_branches(state);
    return state->branches[node->row].match;
}

static void release(Tree *tree) {
    TimelineTree *state = tree->state;
    timeline_free(&state->timeline);
    range_costs_free(&state->cpu);
    range_costs_free(&state->waiting);
    free(state->branches);
    buckets_free(&state->children);
}

/* The rows have these whichever metric is chosen. */
static void find_times_in_range(TimelineTree *state, const char *spelled) {
    const Profile *profile = state->analysis->profile;
    TimeRange range = {0};
    Error ignored = {0};
    time_range_parse(spelled, &range, &ignored);
    time_range_costs(profile, profile_find_metric(profile, text_of(METRIC_CPU)), range, &state->cpu,
                     NULL, &ignored);
    time_range_costs(profile, profile_find_metric(profile, text_of(METRIC_WAITING)), range,
                     &state->waiting, NULL, &ignored);
}

Tree *timeline_tree_create(Analysis *analysis, bool every_process) {
    static const TreeKind KIND = {load_children, match, release};
    const Profile *profile = analysis->profile;
    if (!profile_has_timeline(profile, analysis->metric))
        return tree_create_absent("A timeline needs a recording, or the metric of a .ninja_log "
                                  "whose last build can be told apart.");
    Tree *tree = tree_create(&KIND, sizeof(TimelineTree));
    TimelineTree *state = tree->state;
    *state = (TimelineTree){.analysis = analysis,
                            .timeline = timeline_measure(&analysis->selection),
                            .whole = profile_period(profile, analysis->metric),
                            .branches = NEW(Branch, profile->timeline.count),
                            .filter_revision = analysis->filter_revision - 1};
    bool is_recording = analysis->metric->build == BUILD_PROCESSES;
    if (is_recording && query_time(&analysis->query))
        find_times_in_range(state, query_time(&analysis->query)->text);
    sum_branches(state, every_process);
    tree->provides = (Provides){.self = true, .total = true};
    tree->figure_names = FIGURES;
    tree->figure_count = is_recording ? FIGURE_COUNT : LOG_FIGURES;
    tree->natural_sort = is_recording ? SORT_TOTAL : SORT_SELF;
    tree->nested = tree->lists_processes = is_recording;
    return tree;
}
