#include "model/trees/line_tree.h"

#include "model/trees/call_graph.h"
#include "model/trees/place_calls.h"

typedef struct {
    Analysis *analysis;
    FunctionId function;
    const Grouping *lines;
    PlaceCalls calls;
} LineTree;

/* Inlined code is on the line that calls it, unless the stacks have that line for themselves. */
static FramePlace place_of(const LineTree *state, FrameId frame) {
    const Profile *profile = state->analysis->profile;
    const RowId *rows = state->lines->row_of_frame;
    StackId id = profile_frame_scope(profile, frame);
    if (!id || (profile->shows_scopes && analysis_has_stacks(state->analysis)))
        return (FramePlace){
            profile->frames.items[frame].function == state->function ? rows[frame] : NO_ID, NO_ID};
    for (FunctionId inner = NO_ID; id; id = profile->scopes.items[id].parent) {
        Stack scope = profile->scopes.items[id];
        FunctionId function = profile->frames.items[scope.frame].function;
        if (function == state->function && (profile->shows_scopes || !scope.parent))
            return (FramePlace){rows[scope.frame], inner};
        inner = function;
    }
    return (FramePlace){NO_ID, NO_ID};
}

static void load_lines(Tree *tree, Node *root) {
    LineTree *state = tree->state;
    const Profile *profile = state->analysis->profile;
    uint32_t count = (uint32_t)state->lines->labels.count;
    FramePlace *places = NEW(FramePlace, profile->frames.count);
    for (FrameId frame = 0; frame < profile->frames.count; frame++)
        places[frame] = place_of(state, frame);
    Tally *tallies =
        place_calls_find(&state->calls, state->analysis, state->function, places, count);
    for (RowId line = 0; line < count; line++) {
        bool calls = place_calls_any(&state->calls, line);
        if (!tallies[line].present && !calls)
            continue;
        Node *node =
            tree_add_child(tree, root, &state->lines->labels.items[line], tallies[line].costs);
        node->row = line;
        node->expandable = calls;
    }
    free(tallies);
    free(places);
}

static void load_children(Tree *tree, Node *node) {
    LineTree *state = tree->state;
    if (node->depth)
        place_calls_list(&state->calls, state->analysis, tree, node);
    else
        load_lines(tree, node);
}

static Match match(Tree *tree, Node *node) {
    return analysis_label_matches(((LineTree *)tree->state)->analysis, node->label) ? MATCH_HERE
                                                                                    : MATCH_NONE;
}

static void release(Tree *tree) {
    place_calls_free(&((LineTree *)tree->state)->calls);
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
