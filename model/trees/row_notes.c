#include "model/trees/row_notes.h"

#include <math.h>

#define SEVERAL (NO_ID - 1)
/* A compiler's driver runs for a moment, and is not worth a column. */
#define LEAST_SHARE_OF_OTHER_COMMANDS 0.01

static void add_inlined_shares(const Analysis *analysis, RowNotes *notes) {
    const Profile *profile = analysis->profile;
    for (SampleId id = 0; profile->addresses.count && id < profile->samples.count; id++) {
        FrameId frame = analysis_self_frame(analysis, id);
        if (frame == NO_ID || !profile_frame_is_inlined(profile, frame))
            continue;
        RowId row = profile->frames.items[frame].function;
        double whole = analysis->rows[row].costs.self.value;
        notes[row].inlined_share +=
            whole > 0 ? selection_self(&analysis->selection, id).value / whole : 0;
    }
}

/* The longest name among them, or 0 unless there are several that matter. */
static size_t measure_commands(const Analysis *analysis, const Grouping *commands) {
    Tally *tallies = analysis_tally_tasks(analysis, commands);
    double sum = 0, largest = 0;
    size_t longest = 0;
    for (RowId row = 0; row < commands->labels.count; row++) {
        if (!tallies[row].present || commands->labels.items[row].is_placeholder)
            continue;
        double cost = fabs(tallies[row].costs.self.percent);
        sum += cost;
        largest = fmax(largest, cost);
        longest = MAX(longest, strlen(commands->labels.items[row].name));
    }
    free(tallies);
    return sum - largest > sum * LEAST_SHARE_OF_OTHER_COMMANDS ? longest : 0;
}

static void meet(RowId *sole, RowId command) {
    *sole = *sole == NO_ID || *sole == command ? command : command == NO_ID ? *sole : SEVERAL;
}

/* By row: the only command that passes through it, or SEVERAL. */
static RowId *find_sole_commands(const Analysis *analysis, const Grouping *commands) {
    const Profile *profile = analysis->profile;
    RowId *of_stack = ids_new(profile->stacks.count);
    for (SampleId id = 0; id < profile->samples.count; id++)
        if (selection_has(&analysis->selection, id))
            meet(&of_stack[profile->samples.items[id].stack],
                 commands->row_of_task[profile->samples.items[id].task]);
    RowId *of_row = ids_new(analysis->grouping->labels.count);
    for (StackId id = (StackId)profile->stacks.count - 1; id > ROOT_STACK; id--) {
        Stack stack = profile->stacks.items[id];
        meet(&of_stack[stack.parent], of_stack[id]);
        if (analysis->grouping->row_of_frame[stack.frame] != NO_ID)
            meet(&of_row[analysis->grouping->row_of_frame[stack.frame]], of_stack[id]);
    }
    free(of_stack);
    return of_row;
}

static void add_commands(const Analysis *analysis, const Grouping *commands, RowNotes *notes) {
    const Profile *profile = analysis->profile;
    RowId *sole = find_sole_commands(analysis, commands);
    for (RowId row = 0; row < analysis->grouping->labels.count; row++) {
        if (sole[row] < SEVERAL && !commands->labels.items[sole[row]].is_placeholder)
            notes[row].command = commands->labels.items[sole[row]].name;
        notes[row].has_other_commands = sole[row] == SEVERAL;
    }
    double *heaviest = NEW(double, analysis->grouping->labels.count);
    IdMap pairs = {0};
    ARRAY(double) costs = {0}; /* by pair of a row and a command */
    for (SampleId id = 0; id < profile->samples.count; id++) {
        FrameId frame = analysis_self_frame(analysis, id);
        RowId row = frame == NO_ID ? NO_ID : analysis->grouping->row_of_frame[frame];
        if (row == NO_ID || sole[row] != SEVERAL)
            continue;
        RowId command = commands->row_of_task[profile->samples.items[id].task];
        uint32_t pair = id_map_number(&pairs, id_pair(row, command));
        ARRAY_FILL_TO(costs, (size_t)pair + 1, 0);
        costs.items[pair] += selection_self(&analysis->selection, id).percent;
        if (costs.items[pair] > heaviest[row]) {
            heaviest[row] = costs.items[pair];
            notes[row].command = commands->labels.items[command].name;
        }
    }
    ARRAY_FREE(costs);
    id_map_free(&pairs);
    free(heaviest);
    free(sole);
}

void row_notes_add(Tree *tree, const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    Group group = analysis->query.group;
    bool may_inline =
        group == GROUP_FUNCTION && profile->addresses.count && !analysis->metric->printed.count;
    const Grouping *commands = profile->names_commands && !group_is_by_task(group)
                                   ? analysis_grouping(analysis, GROUP_THREAD)
                                   : NULL;
    tree->command_width = commands ? measure_commands(analysis, commands) : 0;
    if (!may_inline && !tree->command_width)
        return;
    RowNotes *notes = ARENA_NEW(&tree->arena, RowNotes, analysis->grouping->labels.count);
    if (may_inline)
        add_inlined_shares(analysis, notes);
    if (commands && tree->command_width)
        add_commands(analysis, commands, notes);
    Nodes rows = tree_children(tree, &tree->root, UNSORTED);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i]->detail = &notes[rows.items[i]->row];
}
