#include "model/trees/instruction_tree.h"

#include "model/base/hash.h"
#include "model/base/sorted.h"
#include "model/query/names.h"
#include "model/trees/call_graph.h"
#include "model/trees/place_calls.h"

/* Namesakes can be one function here, and each takes a run of objdump. */
enum { MOST_PIECES = 16 };

typedef struct {
    const Instruction *instruction;
    const Locator *locator;
} Listed;

typedef struct {
    Analysis *analysis;
    FunctionId host;
    ARRAY(const MachineCode *) pieces;
    ARRAY(uint32_t) first_of_piece;
    ARRAY(Listed) listed; /* the place after the last stands for the rest of the function */
    FramePlace *places;
    bool *is_misplaced; /* by frame: its address is not where an instruction starts */
    PlaceCalls calls;
} InstructionTree;

static bool is_inside(const Profile *profile, FrameId frame, FunctionId function) {
    for (StackId id = profile_frame_scope(profile, frame); id;
         id = profile->scopes.items[id].parent)
        if (profile->frames.items[profile->scopes.items[id].frame].function == function)
            return true;
    return false;
}

static FunctionId find_host(const Analysis *analysis, FunctionId function) {
    const Profile *profile = analysis->profile;
    if (!(profile->functions.items[function].flags & FUNCTION_INLINED))
        return function;
    uint32_t count = (uint32_t)profile->functions.count;
    uint32_t *keys = NEW(uint32_t, profile->frames.count);
    for (FrameId frame = 0; frame < profile->frames.count; frame++)
        keys[frame] =
            is_inside(profile, frame, function) ? profile_frame_host(profile, frame) : count;
    Tally *tallies = analysis_tally_all(analysis, (Keys){keys, count + 1, count});
    FunctionId host = function;
    for (FunctionId id = 0; id < count; id++)
        if (costs_weight(&tallies[id].costs).percent > costs_weight(&tallies[host].costs).percent)
            host = id;
    free(tallies);
    free(keys);
    return host;
}

/* The last one that starts at the address or before it. */
static uint32_t instruction_at(const MachineCode *code, uint64_t address) {
    size_t after = ARRAY_COUNT_UP_TO(code->instructions, address, address);
    return after ? (uint32_t)after - 1 : 0;
}

static size_t find_piece(const InstructionTree *state, const Locator *locator, uint64_t address) {
    size_t piece = 0;
    while (piece < state->pieces.count &&
           (address < state->pieces.items[piece]->start ||
            address >= state->pieces.items[piece]->end ||
            state->listed.items[state->first_of_piece.items[piece]].locator != locator))
        piece++;
    return piece;
}

static void add_piece(InstructionTree *state, const Locator *locator, const MachineCode *code) {
    ARRAY_PUSH(state->pieces, code);
    ARRAY_PUSH(state->first_of_piece, (uint32_t)state->listed.count);
    ARRAY_EACH (instruction, code->instructions)
        ARRAY_PUSH(state->listed, (Listed){instruction, locator});
}

static bool explain_lack(const Profile *profile, const Module *module, Error *error) {
    const char *name = profile_string(profile, module->path);
    if (module->locator)
        return error_set(error, "%s was overwritten after the profile was opened. Record it again.",
                         name);
    return error_set(error,
                     module->lines == LINES_OF_OTHER_BUILD
                         ? "%s has changed since it was recorded. Record it again, or give the "
                           "recorded build with --symfs."
                         : "%s was not found. Give a copy with --symfs.",
                     name);
}

static bool place_frame(InstructionTree *state, FrameId frame, Progress *progress, Error *error) {
    const Profile *profile = state->analysis->profile;
    const Address *address = profile_address(profile, frame);
    const Module *module = &profile->modules.items[address->module];
    const Locator *locator = module->locator;
    if (!locator || (!state->pieces.count && !locator->kind->open(locator->state)))
        return explain_lack(profile, module, error);
    Text name = profile_text(profile, profile->functions.items[state->host].symbol);
    uint64_t linked = 0;
    if (!locator->kind->link(locator->state, address, name, &linked))
        return true;
    size_t piece = find_piece(state, locator, linked);
    if (piece == MOST_PIECES)
        return true;
    bool is_new = piece >= state->pieces.count;
    const MachineCode *code =
        is_new ? locator->kind->disassemble(locator->state, linked, progress, error)
               : state->pieces.items[piece];
    if (!code)
        return false;
    if (is_new)
        add_piece(state, locator, code);
    uint32_t index = instruction_at(code, linked);
    state->places[frame].place = state->first_of_piece.items[piece] + index;
    state->is_misplaced[frame] = code->instructions.items[index].address != linked;
    return true;
}

static bool has_exact_addresses(const Analysis *analysis) {
    return !analysis->metric->totals_estimated;
}

/* Not every profile has build ids. A few addresses may be odd, as where code jumps past a prefix.
 */
static bool fits_the_code(const InstructionTree *state) {
    const Profile *profile = state->analysis->profile;
    size_t placed = 0, misplaced = 0;
    ARRAY_EACH (sample, profile->samples) {
        FrameId frame = profile->stacks.items[sample->stack].frame;
        placed += frame != NO_ID && state->places[frame].place != NO_ID;
        misplaced += frame != NO_ID && state->is_misplaced[frame];
    }
    return misplaced * 5 <= placed || !has_exact_addresses(state->analysis);
}

static bool explain_no_addresses(const Profile *profile, const Function *function, Error *error) {
    if (function->flags & FUNCTION_KERNEL)
        return error_set(
            error, "It is kernel code. For its instructions, run perf annotate with a vmlinux.");
    ARRAY_EACH (module, profile->modules)
        if (module->path == function->module && !module->locator)
            return explain_lack(profile, module, error);
    return error_set(error, profile->modules.count
                                ? "The profile has no addresses in a file for this code."
                                : "The profile has no addresses. For instructions, open perf.data, "
                                  "or run callgrind with --dump-instr=yes.");
}

static bool place_frames(InstructionTree *state, Progress *progress, Error *error) {
    const Profile *profile = state->analysis->profile;
    const Function *host = &profile->functions.items[state->host];
    for (FrameId frame = 0; frame < profile->frames.count; frame++) {
        state->places[frame] = (FramePlace){NO_ID, NO_ID};
        if (profile_address(profile, frame) && profile_frame_host(profile, frame) == state->host &&
            !place_frame(state, frame, progress, error))
            return false;
    }
    if (!state->listed.count)
        return explain_no_addresses(profile, host, error);
    return fits_the_code(state) ||
           error_set(error,
                     "%s has changed since it was recorded: the profile's addresses fall inside "
                     "its instructions. Record it again.",
                     profile_string(profile, host->module));
}

static const char *keep_text(Tree *tree, Text text, const char *last) {
    if (!text.length)
        return NULL;
    return text_is(text, last) ? last : arena_copy(&tree->arena, text);
}

static void describe_source(Tree *tree, Listed listed, const Node *previous, Label *label,
                            InstructionRow *row) {
    const Locator *locator = listed.locator;
    Scopes scopes = locator->kind->find_scopes(locator->state, listed.instruction->address, false);
    if (!scopes.count)
        return;
    const InstructionRow *last = previous ? instruction_of(previous) : &(InstructionRow){0};
    const Scope *innermost = &scopes.items[scopes.count - 1];
    label->file = keep_text(tree, innermost->file, previous ? previous->label->file : NULL);
    label->line = innermost->line;
    row->inlined = scopes.count > 1 ? keep_text(tree, innermost->name, last->inlined) : NULL;
    const Scope *own = innermost;
    while (own > scopes.items && (!own->line || name_is_of_library_source(own->file)))
        own--;
    row->file = keep_text(tree, own->file, last->file);
    row->line = own->line;
}

static void count_jumps(const InstructionTree *state, InstructionRow *rows) {
    ARRAY_EACH (listed, state->listed) {
        uint64_t target = listed->instruction->target;
        size_t piece = find_piece(state, listed->locator, target);
        if (listed->instruction->flow == FLOW_JUMP && target && piece < state->pieces.count)
            rows[state->first_of_piece.items[piece] +
                 instruction_at(state->pieces.items[piece], target)]
                .jumps_here++;
    }
}

static Node *add_instruction(Tree *tree, uint32_t place, InstructionRow *row, Tally tally,
                             const Node *previous) {
    const InstructionTree *state = tree->state;
    const Analysis *analysis = state->analysis;
    const Instruction *instruction = row->instruction = state->listed.items[place].instruction;
    Label *label = ARENA_NEW(&tree->arena, Label, 1);
    *label = (Label){.name = instruction->text,
                     .key = hash_pair(instruction->address, place),
                     .group = GROUP_LINE};
    describe_source(tree, state->listed.items[place], previous, label, row);
    Costs costs = {.self = tally.present ? tally.costs.self : figure_of(analysis->metric, 0)};
    if (analysis_has_stacks(analysis)) {
        costs.total = tally.costs.total;
    } else if (tree->provides.total) {
        costs.total = place_calls_total(&state->calls, place);
        figure_add(&costs.total, costs.self);
    }
    if (!has_exact_addresses(analysis) && costs.self.value != 0)
        costs.self = figure_doubt(costs.self, ESTIMATED);
    Node *node = tree_add_child(tree, &tree->root, label, costs);
    node->kind = ROW_INSTRUCTION;
    node->detail = row;
    node->row = place;
    node->expandable = tree->nested && place_calls_any(&state->calls, place);
    tree_add_figures(tree, node, &(Figure){(double)instruction->address, 0, EXACT});
    return node;
}

static void load_instructions(Tree *tree) {
    static const Label REST = {.name = "(elsewhere)", .group = GROUP_LINE, .is_placeholder = true};
    InstructionTree *state = tree->state;
    const Profile *profile = state->analysis->profile;
    uint32_t count = (uint32_t)state->listed.count;
    for (FrameId frame = 0; frame < profile->frames.count; frame++)
        if (state->places[frame].place == NO_ID &&
            profile->frames.items[frame].function == state->host)
            state->places[frame].place = count;
    Tally *tallies =
        place_calls_find(&state->calls, state->analysis, state->host, state->places, count + 1);
    InstructionRow *rows = ARENA_NEW(&tree->arena, InstructionRow, count);
    count_jumps(state, rows);
    const Node *previous = NULL;
    for (uint32_t place = 0; place < count; place++)
        previous = add_instruction(tree, place, &rows[place], tallies[place], previous);
    if (tallies[count].costs.self.value != 0)
        tree_add_child(tree, &tree->root, &REST, (Costs){.self = tallies[count].costs.self});
    free(tallies);
}

static void load_children(Tree *tree, Node *node) {
    InstructionTree *state = tree->state;
    if (node->depth)
        place_calls_list(&state->calls, state->analysis, tree, node);
    else
        load_instructions(tree);
}

static Match match(Tree *tree, Node *node) {
    const InstructionTree *state = tree->state;
    return analysis_label_matches(state->analysis, node->label) ? MATCH_HERE : MATCH_NONE;
}

static void release(Tree *tree) {
    InstructionTree *state = tree->state;
    ARRAY_FREE(state->pieces);
    ARRAY_FREE(state->first_of_piece);
    ARRAY_FREE(state->listed);
    free(state->places);
    free(state->is_misplaced);
    place_calls_free(&state->calls);
}

static const char *caveat_for(Tree *tree, FunctionId function) {
    const InstructionTree *state = tree->state;
    const Profile *profile = state->analysis->profile;
    if (!has_exact_addresses(state->analysis))
        return "Estimated (~): gprof counts samples in bins of a few bytes.";
    ARRAY_EACH (module, profile->modules)
        if (module->may_be_rebuilt && module->path == profile->functions.items[state->host].module)
            return "The binary is newer than the profile. If it was rebuilt, these are not the "
                   "instructions that ran.";
    if (function == state->host)
        return NULL;
    Buffer text = {0};
    buffer_printf(&text, "It was inlined. This is all of %s, which holds most of it.",
                  profile_string(profile, profile->functions.items[state->host].name));
    const char *kept = arena_copy(&tree->arena, buffer_text(&text));
    buffer_free(&text);
    return kept;
}

Tree *instruction_tree_create(Analysis *analysis, FunctionId function, Progress *progress) {
    static const TreeKind KIND = {load_children, match, release};
    static const FigureName ADDRESS = {.name = FIGURE_ADDRESS, .unit = UNIT_BYTES};
    if (function >= analysis->profile->functions.count)
        return tree_create_absent("The profile has no such function.");
    Tree *tree = tree_create(&KIND, sizeof(InstructionTree));
    InstructionTree *state = tree->state;
    *state = (InstructionTree){analysis, find_host(analysis, function),
                               .places = NEW(FramePlace, analysis->profile->frames.count),
                               .is_misplaced = NEW(bool, analysis->profile->frames.count)};
    Error error = {0};
    if (!place_frames(state, progress, &error)) {
        tree->absence = arena_copy(&tree->arena, text_of(error.message));
        tree->root.expandable = false;
        return tree;
    }
    tree->nested = analysis_has_stacks(analysis) || analysis->metric->shape == SHAPE_ARCS_MEASURED;
    tree->provides = (Provides){.self = true, .total = tree->nested};
    tree->figure_names = &ADDRESS;
    tree->figure_count = 1;
    tree->natural_sort = SORT_NONE;
    tree->caveat = caveat_for(tree, function);
    return tree;
}
