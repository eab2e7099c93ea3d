/* Callers and callees on whole stacks. A node stands for a set of places in the call tree, so its
 * figures are exact at every depth. */
#include "model/trees/walker.h"

enum { MOST_IDLE_PLACES = 256, MOST_PLACES_IN_ARENA = 64, DEEPEST_USUAL_STACK = 1024 };

typedef struct {
    uint32_t at;     /* a head in the call tree */
    uint32_t origin; /* the head whose cost is being followed */
} Place;

typedef ARRAY(Place) Places;

typedef struct PlaceSet {
    size_t count;
    Place *items;
} PlaceSet;

typedef struct {
    RowId row;
    int64_t self, total;
    double calls;
    size_t place_count;
    PlaceSet *places;
    bool leads_on;
} Child;

static RowId row_at(const Analysis *analysis, uint32_t node) {
    return analysis->grouping->row_of_frame[analysis->calls.frame[node]];
}

static uint32_t caller_of(const Analysis *analysis, uint32_t head) {
    return analysis->stack_index->head[analysis->calls.parent[head]];
}

/* The first head at or after `node`, or `end`. */
static uint32_t next_head(const Analysis *analysis, uint32_t node, uint32_t end) {
    while (node < end && analysis->stack_index->head[node] != node)
        node++;
    return node;
}

static bool leads_on(const Walker *walker, uint32_t head) {
    const Analysis *analysis = walker->analysis;
    uint32_t end = analysis->calls.end[head];
    return walker->walk == WALK_CALLEES ? next_head(analysis, head + 1, end) < end
                                        : caller_of(analysis, head) != 0;
}

static bool starts_walk(const Walker *walker, uint32_t head) {
    return walker->walk != WALK_SELF || walker->analysis->stack_index->self[head] != 0;
}

bool stack_walk_leads_on(Walker *walker, RowId row) {
    const StackIndex *index = analysis_stack_index(walker->analysis);
    for (uint32_t head = index->first[row]; head != NO_ID; head = index->next[head])
        if (starts_walk(walker, head) && leads_on(walker, head))
            return true;
    return false;
}

static void add_occurrences(const Walker *walker, RowId row, Places *places) {
    const Analysis *analysis = walker->analysis;
    const StackIndex *index = analysis->stack_index;
    uint32_t covered = 0;
    for (uint32_t head = index->first[row]; head != NO_ID; head = index->next[head]) {
        if (head < covered || !starts_walk(walker, head))
            continue;
        ARRAY_PUSH(*places, (Place){head, head});
        if (walker->walk == WALK_CALLEES)
            covered = analysis->calls.end[head];
    }
}

static Places places_of(const Walker *walker, const Node *node) {
    Places places = {0};
    const PlaceSet *set = node->state;
    if (set) {
        for (size_t i = 0; i < set->count; i++)
            ARRAY_PUSH(places, set->items[i]);
    } else if (!node->depth && walker->start == FROM_THE_TOP) {
        ARRAY_PUSH(places, (Place){0, 0});
    } else {
        size_t count = 0;
        const RowId *rows = walker_start_rows(walker, node, &count);
        for (size_t i = 0; i < count; i++)
            add_occurrences(walker, rows[i], &places);
    }
    return places;
}

static void step_from(const Walker *walker, Place place, Places *reached) {
    const Analysis *analysis = walker->analysis;
    if (walker->walk != WALK_CALLEES) {
        /* Following every weightless occurrence of a deep recursion would take quadratic time. */
        bool idle = place.at != place.origin && !analysis->stack_index->innermost[place.origin] &&
                    !analysis->stack_index->self[place.origin] && reached->count > MOST_IDLE_PLACES;
        if (caller_of(analysis, place.at) && !idle)
            ARRAY_PUSH(*reached, (Place){caller_of(analysis, place.at), place.origin});
        return;
    }
    uint32_t end = analysis->calls.end[place.at];
    for (uint32_t head = place.at + 1; (head = next_head(analysis, head, end)) < end;
         head = analysis->calls.end[head])
        ARRAY_PUSH(*reached, (Place){head, head});
}

static void count_place(const Walker *walker, Place place, Child *child) {
    const Analysis *analysis = walker->analysis;
    const StackIndex *index = analysis->stack_index;
    const int64_t *totals = walker->walk == WALK_CALLEES   ? analysis->calls.total
                            : walker->walk == WALK_CALLERS ? index->innermost
                                                           : index->self;
    /* The costs of functions with one name can overlap, so their sum can overflow. */
    __builtin_add_overflow(child->self, index->self[place.origin], &child->self);
    __builtin_add_overflow(child->total, totals[place.origin], &child->total);
    child->calls += index->calls ? index->calls[place.origin] : 0;
    child->place_count++;
    child->leads_on = child->leads_on || leads_on(walker, place.at);
}

static void add_child(Tree *tree, Node *parent, Child *child) {
    Walker *walker = tree->state;
    const Analysis *analysis = walker->analysis;
    Costs costs = {figure_of(analysis->metric, child->self),
                   figure_of(analysis->metric, child->total),
                   {child->calls, 0, analysis->calls.calls ? EXACT : UNKNOWN}};
    Node *node = walker_add_child(tree, parent, child->row, costs);
    node->expandable = child->leads_on;
    size_t room = child->leads_on ? child->place_count : 0;
    node->state = child->places = ARENA_NEW(&tree->arena, PlaceSet, 1);
    if (room > MOST_PLACES_IN_ARENA) {
        child->places->items = memory_resize(NULL, room, sizeof(Place));
        ARRAY_PUSH(walker->large_sets, child->places);
    } else if (room) {
        child->places->items = ARENA_NEW(&tree->arena, Place, room);
    }
}

static void add_children(Tree *tree, Node *parent, const Places *reached) {
    const Walker *walker = tree->state;
    const Analysis *analysis = walker->analysis;
    ARRAY(Child) children = {0};
    ARRAY_RESERVE(children, 1);
    ARRAY_EACH (place, *reached) {
        RowId row = row_at(analysis, place->at);
        if (walker->slot_of_row[row] == NO_ID) {
            walker->slot_of_row[row] = (uint32_t)children.count;
            ARRAY_PUSH(children, (Child){.row = row});
        }
        count_place(walker, *place, &children.items[walker->slot_of_row[row]]);
    }
    ARRAY_EACH (child, children)
        add_child(tree, parent, child);
    ARRAY_EACH (place, *reached) {
        const Child *child = &children.items[walker->slot_of_row[row_at(analysis, place->at)]];
        if (child->leads_on)
            child->places->items[child->places->count++] = *place;
    }
    ARRAY_EACH (child, children)
        walker->slot_of_row[child->row] = NO_ID;
    ARRAY_FREE(children);
}

static bool encloses(const CallTree *calls, uint32_t outer, uint32_t inner) {
    return outer <= inner && inner < calls->end[outer];
}

/* Once its callers are loaded, a node's places are needed only to find matches above it, and the
 * deepest places are enough for that. Keeping all would be quadratic in a deep recursion. */
static void keep_deepest_places(const CallTree *calls, PlaceSet *set) {
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        Place place = set->items[i];
        while (kept && encloses(calls, set->items[kept - 1].at, place.at))
            kept--;
        if (!kept || !encloses(calls, place.at, set->items[kept - 1].at))
            set->items[kept++] = place;
    }
    Place *all = set->items;
    set->count = kept;
    set->items = memcpy(NEW(Place, kept), all, kept * sizeof *all);
    free(all);
}

void stack_walk_load(Tree *tree, Node *node) {
    Walker *walker = tree->state;
    const StackIndex *index = analysis_stack_index(walker->analysis);
    Places places = places_of(walker, node);
    Places reached = {0};
    ARRAY_EACH (place, places)
        step_from(walker, *place, &reached);
    add_children(tree, node, &reached);
    if (!node->depth && walker->start == FROM_THE_TOP && index->self[0] != 0) {
        Figure rest = figure_of(walker->analysis->metric, index->self[0]);
        walker_add_child(tree, node, walker->analysis->grouping->remainder,
                         (Costs){.self = rest, .total = rest});
    }
    if (node->state && walker->walk != WALK_CALLEES && places.count > MOST_PLACES_IN_ARENA)
        keep_deepest_places(&walker->analysis->calls, node->state);
    tree->deep_effort += node->depth > DEEPEST_USUAL_STACK ? places.count : 0;
    ARRAY_FREE(places);
    ARRAY_FREE(reached);
}

void stack_walk_release(Walker *walker) {
    ARRAY_EACH (set, walker->large_sets)
        free((*set)->items);
    ARRAY_FREE(walker->large_sets);
}

/* By node: whether the walk can get from it to a match. */
uint32_t *stack_walk_reach(Walker *walker) {
    const Analysis *analysis = walker->analysis;
    const CallTree *calls = &analysis->calls;
    uint32_t *reach = NEW(uint32_t, calls->count);
    bool downward = walker->walk == WALK_CALLEES;
    for (uint32_t i = 1; i < calls->count; i++) {
        uint32_t node = downward ? calls->count - i : i;
        RowId row = row_at(analysis, node);
        reach[node] |= row != NO_ID && analysis->row_matches[row];
        if (downward)
            reach[calls->parent[node]] |= reach[node];
        else
            reach[node] |= reach[calls->parent[node]];
    }
    return reach;
}

bool stack_walk_reaches_match(Walker *walker, const Node *node) {
    analysis_stack_index(walker->analysis);
    Places places = places_of(walker, node);
    bool reaches = false;
    ARRAY_EACH (place, places)
        reaches = reaches || walker->reach[place->at];
    ARRAY_FREE(places);
    return reaches;
}
