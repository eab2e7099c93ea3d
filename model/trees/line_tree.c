#include "model/trees/line_tree.h"

#include "model/trees/call_graph.h"

typedef struct {
    FunctionId callee;
    uint32_t next; /* from the same line */
    uint32_t counted_until;
    Costs costs;
} Call;

typedef struct {
    Analysis *analysis;
    FunctionId function;
    const Grouping *lines;
    ARRAY(Call) calls;
    IdMap call_of_ends, first_call_of_line;
} LineTree;

/* NULL unless the frame is in the function. */
static Call *call_from(LineTree *state, FrameId frame, FunctionId callee) {
    if (frame == NO_ID || state->analysis->profile->frames.items[frame].function != state->function)
        return NULL;
    RowId line = state->lines->row_of_frame[frame];
    uint32_t id = id_map_number(&state->call_of_ends, id_pair(line, callee));
    if (id == state->calls.count) {
        ARRAY_PUSH(state->calls,
                   (Call){.callee = callee, .next = id_map_get(&state->first_call_of_line, line)});
        id_map_set(&state->first_call_of_line, line, id);
    }
    return &state->calls.items[id];
}

static void find_calls(LineTree *state) {
    const Analysis *analysis = state->analysis;
    const Profile *profile = analysis->profile;
    const CallTree *tree = &analysis->calls;
    for (uint32_t node = 1; node < tree->count; node++) {
        Call *call = call_from(state, tree->frame[tree->parent[node]],
                               profile->frames.items[tree->frame[node]].function);
        if (call && node >= call->counted_until) {
            figure_add(&call->costs.total, figure_of(analysis->metric, tree->total[node]));
            call->counted_until = tree->end[node];
        }
    }
    for (ArcId id = 0; id < profile->arcs.count; id++) {
        const Arc *arc = &profile->arcs.items[id];
        Call *call = selection_has_arc(&analysis->selection, arc)
                         ? call_from(state, arc->caller, arc->callee)
                         : NULL;
        if (!call)
            continue;
        Costs costs = arc_costs(&analysis->selection, id);
        Figure limit = analysis->function_totals[state->function];
        figure_add(&call->costs.total, costs.total);
        /* Recursive calls nest inside each other. */
        if (figure_known(limit) && call->costs.total.value > limit.value)
            call->costs.total = figure_doubt(limit, ESTIMATED);
    }
}

static void load_lines(Tree *tree, Node *root) {
    LineTree *state = tree->state;
    const Profile *profile = state->analysis->profile;
    uint32_t elsewhere = (uint32_t)state->lines->labels.count;
    uint32_t *keys = NEW(uint32_t, profile->frames.count);
    for (FrameId frame = 0; frame < profile->frames.count; frame++)
        keys[frame] = profile->frames.items[frame].function == state->function
                          ? state->lines->row_of_frame[frame]
                          : elsewhere;
    Tally *tallies = analysis_tally_all(state->analysis, (Keys){keys, elsewhere + 1, elsewhere});
    find_calls(state);
    for (RowId line = 0; line < elsewhere; line++) {
        bool calls = id_map_get(&state->first_call_of_line, line) != NO_ID;
        if (!tallies[line].present && !calls)
            continue;
        Node *node =
            tree_add_child(tree, root, &state->lines->labels.items[line], tallies[line].costs);
        node->row = line;
        node->expandable = calls;
    }
    free(tallies);
    free(keys);
}

static void load_children(Tree *tree, Node *node) {
    LineTree *state = tree->state;
    if (!node->depth) {
        load_lines(tree, node);
        return;
    }
    const Grouping *functions = analysis_grouping(state->analysis, GROUP_FUNCTION);
    for (uint32_t id = id_map_get(&state->first_call_of_line, node->row); id != NO_ID;
         id = state->calls.items[id].next)
        tree_add_child(tree, node, &functions->labels.items[state->calls.items[id].callee],
                       state->calls.items[id].costs);
}

static Match match(Tree *tree, Node *node) {
    return analysis_label_matches(((LineTree *)tree->state)->analysis, node->label) ? MATCH_HERE
                                                                                    : MATCH_NONE;
}

static void release(Tree *tree) {
    LineTree *state = tree->state;
    ARRAY_FREE(state->calls);
    id_map_free(&state->call_of_ends);
    id_map_free(&state->first_call_of_line);
}

static bool has_lines_within(const Profile *profile, FunctionId function) {
    size_t frames = 0;
    ARRAY_EACH (frame, profile->frames)
        frames += frame->function == function;
    return frames != 1;
}

Tree *line_tree_create(Analysis *analysis, FunctionId function) {
    static const TreeKind KIND = {load_children, match, release};
    Tree *tree = tree_create(&KIND, sizeof(LineTree));
    *(LineTree *)tree->state = (LineTree){.analysis = analysis,
                                          .function = function,
                                          .lines = analysis_grouping(analysis, GROUP_LINE)};
    tree->provides = call_graph_provides(analysis);
    tree->provides.total |= analysis_has_stacks(analysis);
    tree->provides.calls = false;
    tree->nested = true;
    if (!has_lines_within(analysis->profile, function))
        tree->caveat =
            analysis->metric->build
                ? "A build's profile gives no cost by line."
                : "The profile has one line for this function, so all of its cost is shown there.";
    return tree;
}
