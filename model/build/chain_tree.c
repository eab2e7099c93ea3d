/* The chains by which units reach a row, merged and counted. */
#include "model/build/build_trees.h"

#include "model/base/hash.h"
#include "model/build/include_trees.h"

typedef ARRAY(const Label *) Links;

typedef struct {
    Links links; /* from the outermost */
    uint64_t key;
    Figure cost;
    uint32_t unit_count;
} Way;

typedef struct {
    uint32_t way;
    RowId unit;
    Figure cost;
    uint32_t compiles;
    TaskId last_task;
} Use;

typedef struct {
    Analysis *analysis;
    RowId row;
    ARRAY(Way) ways;
    ARRAY(Use) uses; /* the heaviest first */
} ChainTree;

static const Label *label_of(const Analysis *analysis, Group group, uint32_t node) {
    const Grouping *grouping = analysis_grouping(analysis, group);
    RowId row = grouping->row_of_frame[analysis->calls.frame[node]];
    return row == NO_ID ? NULL : &grouping->labels.items[row];
}

/* A chain stops at its first system header, since the user cannot change what that includes. */
static void find_includers(const Analysis *analysis, uint32_t occurrence, Links *links) {
    for (uint32_t node = analysis->calls.parent[occurrence]; node;
         node = analysis->calls.parent[node]) {
        const Label *header = label_of(analysis, GROUP_HEADER, node);
        if (header && header->flags & FUNCTION_SYSTEM)
            links->count = 0;
        if (header)
            ARRAY_PUSH(*links, header);
    }
    for (size_t i = 0; i < links->count / 2; i++) {
        const Label *inner = links->items[i];
        links->items[i] = links->items[links->count - 1 - i];
        links->items[links->count - 1 - i] = inner;
    }
}

static bool is_of_library(const Label *instance) {
    Text name = text_of(instance->name);
    return text_starts_with(name, "std::") || text_starts_with(name, "__") ||
           text_starts_with(name, "boost::");
}

/* GCC gives the line that asked for a template. Clang gives only the enclosing events. */
static const Label *find_origin(const Analysis *analysis, uint32_t occurrence) {
    const Label *system_header = NULL;
    for (uint32_t node = occurrence; node; node = analysis->calls.parent[node]) {
        const Function *event = profile_function_of(analysis->profile, analysis->calls.frame[node]);
        const Label *instance = label_of(analysis, GROUP_INSTANCE, node);
        if (instance && event->line)
            return label_of(analysis, GROUP_LINE, node);
        if (instance && node != occurrence && !is_of_library(instance))
            return instance;
        if (event->flags & FUNCTION_HEADER && !(event->flags & FUNCTION_SYSTEM))
            return label_of(analysis, GROUP_HEADER, node);
        if (event->flags & FUNCTION_HEADER)
            system_header = label_of(analysis, GROUP_HEADER, node);
    }
    return system_header;
}

static uint32_t find_way(ChainTree *state, uint32_t occurrence, IdMap *way_of_key) {
    Way way = {0};
    bool is_header = state->analysis->query.group == GROUP_HEADER;
    const Label *origin = is_header ? NULL : find_origin(state->analysis, occurrence);
    if (is_header)
        find_includers(state->analysis, occurrence, &way.links);
    else if (origin)
        ARRAY_PUSH(way.links, origin);
    ARRAY_EACH (link, way.links)
        way.key = hash_pair(way.key, (*link)->key);
    uint32_t index = id_map_number(way_of_key, way.key);
    if (index == state->ways.count)
        ARRAY_PUSH(state->ways, way);
    else
        ARRAY_FREE(way.links);
    return index;
}

static int compare_uses(const void *left, const void *right) {
    const Use *a = left;
    const Use *b = right;
    return a->cost.value != b->cost.value ? COMPARE(b->cost.value, a->cost.value)
                                          : COMPARE(a->unit, b->unit);
}

static void find_ways(ChainTree *state) {
    const Analysis *analysis = state->analysis;
    const Profile *profile = analysis->profile;
    const Grouping *units = analysis_grouping(analysis, GROUP_UNIT);
    uint32_t *outermost =
        outermost_with_key(&analysis->calls, analysis->grouping->row_of_frame, state->row);
    uint32_t *way_of_node = ids_new(analysis->calls.count);
    IdMap way_of_key = {0};
    IdMap use_of_pair = {0};
    for (SampleId id = 0; id < profile->samples.count; id++) {
        Sample sample = profile->samples.items[id];
        uint32_t occurrence = outermost[analysis->calls.node_of_stack[sample.stack]];
        if (!occurrence || !selection_has(&analysis->selection, id))
            continue;
        if (way_of_node[occurrence] == NO_ID)
            way_of_node[occurrence] = find_way(state, occurrence, &way_of_key);
        Use fresh = {way_of_node[occurrence], units->row_of_task[sample.task], .last_task = NO_ID};
        size_t index = id_map_number(&use_of_pair, id_pair(fresh.way, fresh.unit));
        ARRAY_FILL_TO(state->uses, index + 1, fresh);
        Use *use = &state->uses.items[index];
        Way *way = &state->ways.items[use->way];
        /* A source that is compiled twice is two units. */
        way->unit_count += use->last_task != sample.task;
        use->compiles += use->last_task != sample.task;
        use->last_task = sample.task;
        figure_add(&use->cost, selection_self(&analysis->selection, id));
        figure_add(&way->cost, selection_self(&analysis->selection, id));
    }
    ARRAY_SORT(state->uses, compare_uses);
    id_map_free(&way_of_key);
    id_map_free(&use_of_pair);
    free(way_of_node);
    free(outermost);
}

static const Label *name_way(Tree *tree, const Way *way) {
    if (way->links.count == 1)
        return way->links.items[0];
    Buffer name = {0};
    ARRAY_EACH (link, way->links)
        buffer_printf(&name, "%s%s", name.length ? CHAIN_SEPARATOR : "",
                      text_base_name(text_of((*link)->name)).start);
    const Label *label =
        tree_keep_label(tree, (Label){.name = name.length ? name.bytes : "(the source itself)",
                                      .key = way->key,
                                      .group = GROUP_CAPTURE,
                                      .is_placeholder = !name.length});
    buffer_free(&name);
    return label;
}

static int compare_nodes(const void *left, const void *right) {
    const Node *a = *(Node *const *)left;
    const Node *b = *(Node *const *)right;
    int order = COMPARE(b->costs.total.value, a->costs.total.value);
    return order ? order : strcmp(a->label->name, b->label->name);
}

static void load_ways(Tree *tree, Node *root) {
    ChainTree *state = tree->state;
    find_ways(state);
    ARRAY_EACH (way, state->ways) {
        Node *node = tree_add_child(tree, root, name_way(tree, way), (Costs){.total = way->cost});
        node->row = (uint32_t)(way - state->ways.items);
        node->kind = way->links.count > 1 ? ROW_CHAIN : ROW_ORDINARY;
        node->expandable = true;
        tree_add_figures(tree, node, (Figure[]){figure_count(way->unit_count)});
    }
    ARRAY_SORT(tree->new_children, compare_nodes);
}

/* A chain opens to its headers, each with its whole path, and then to its units. */
static void load_children(Tree *tree, Node *node) {
    const ChainTree *state = tree->state;
    if (!node->depth) {
        load_ways(tree, node);
        return;
    }
    const Links *links = &state->ways.items[node->row].links;
    for (size_t i = 0; links->count > 1 && i < links->count; i++)
        tree_add_child(tree, node, links->items[i], (Costs){0})->kind = ROW_LINK;
    const Grouping *units = analysis_grouping(state->analysis, GROUP_UNIT);
    ARRAY_EACH (use, state->uses)
        if (use->way == node->row)
            tree_add_figures(tree,
                             tree_add_child(tree, node, &units->labels.items[use->unit],
                                            (Costs){.total = use->cost}),
                             (Figure[]){figure_count(use->compiles)});
}

static Match match(Tree *tree, Node *node) {
    return analysis_label_matches(((const ChainTree *)tree->state)->analysis, node->label)
               ? MATCH_HERE
               : MATCH_NONE;
}

static void release(Tree *tree) {
    ChainTree *state = tree->state;
    ARRAY_EACH (way, state->ways)
        ARRAY_FREE(way->links);
    ARRAY_FREE(state->ways);
    ARRAY_FREE(state->uses);
}

Tree *chain_tree_create(Analysis *analysis, RowId row) {
    static const TreeKind KIND = {load_children, match, release};
    static const FigureName FIGURES[] = {{.name = FIGURE_UNITS, .unit = "units"}};
    Group group = analysis->query.group;
    if (analysis->metric->build != BUILD_TRACE ||
        (group != GROUP_HEADER && group != GROUP_TEMPLATE && group != GROUP_INSTANCE))
        return tree_create_absent("Only the headers and templates inside a compiler have chains.");
    Tree *tree = tree_create(&KIND, sizeof(ChainTree));
    *(ChainTree *)tree->state = (ChainTree){.analysis = analysis, .row = row};
    tree->root.expandable = row != NO_ID;
    tree->provides.total = tree->nested = true;
    tree->figure_names = FIGURES;
    tree->figure_count = COUNT_OF(FIGURES);
    tree->natural_sort = SORT_NONE;
    return tree;
}
