/* A report does not say what its chains' figures are shares of, nor which way the chains run.
 * Both are worked out here from how the chains agree with the rows. */
#include "parsers/formats/perf/report_chains.h"

/* Skid and pruning give a little evidence for the wrong chain order, so the right order must have
 * this many times as much. */
enum { DECISIVE_RATIO = 4 };
#define COUNT_TOLERANCE 1.03

static bool is_branch(const ChainNode *node) {
    return !isnan(node->printed);
}

/* Fractal figures are shares of the parent, so siblings add up to more than it. */
static bool is_fractal(ReportTable *table) {
    ChainNode *nodes = table->nodes.items;
    ARRAY_EACH (row, table->rows) {
        double row_room = row->total;
        for (ChainNode *node = nodes + row->first_node; node < nodes + row->end_node; node++) {
            bool is_root = node->parent == NO_ID;
            double *room = is_root ? &row_room : &nodes[node->parent].ending;
            node->ending = is_branch(node) ? node->printed : *room;
            *room -= is_branch(node) ? node->printed - 2 * PERCENT_ROUNDING : 0;
            if (!node->name || *room < -PERCENT_ROUNDING)
                return true;
        }
    }
    return false;
}

/* The sum of a row's outermost figures. */
static double first_fork_sum(const ReportTable *table, const TableRow *row) {
    const ChainNode *nodes = table->nodes.items;
    const ChainNode *first = NULL;
    double sum = 0;
    for (uint32_t id = row->first_node; id < row->end_node; id++) {
        if (!is_branch(&nodes[id]))
            continue;
        first = first ? first : &nodes[id];
        sum += nodes[id].parent == first->parent ? nodes[id].printed : 0;
    }
    return sum;
}

/* The percentage that one counted sample or one event stands for; NAN if that cannot be told. */
static double integer_scale(const ReportTable *table, Builder *builder) {
    /* Each row gives a lower bound on the total count. The row best covered by its chains gives the
     * tightest. */
    double least = 0;
    double whole = 0;
    ARRAY_EACH (row, table->rows) {
        double sum = first_fork_sum(table, row);
        if (row->total > 0 && 100 * sum / (row->total + PERCENT_ROUNDING) > least) {
            least = 100 * sum / (row->total + PERCENT_ROUNDING);
            whole = 100 * sum / row->total;
        }
    }
    double most_samples = ((double)table->samples + (double)table->samples_step) * COUNT_TOLERANCE;
    double events = (double)table->event_count;
    if (table_events(table) > 1 || !table->samples)
        return NAN;
    if (least > 2 * most_samples)
        return least <= events * COUNT_TOLERANCE ? 100 / events : (double)NAN;
    bool exact = table->samples_step == 1;
    if (least > most_samples || (!exact && whole * COUNT_TOLERANCE < (double)table->samples))
        return NAN;
    builder_note(builder, "The call chains count samples, so their costs are estimates that give "
                          "every sample the same period.");
    return 100 / (exact ? (double)table->samples : whole);
}

static void weigh(ReportTable *table, bool fractal, double scale) {
    ChainNode *nodes = table->nodes.items;
    ARRAY_EACH (row, table->rows) {
        for (ChainNode *node = nodes + row->first_node; node < nodes + row->end_node; node++) {
            double above = node->parent == NO_ID ? row->total : nodes[node->parent].weight;
            double factor = fractal ? above / 100 : scale;
            node->weight = node->ending = is_branch(node) ? node->printed * factor : above;
            if (node->parent != NO_ID)
                nodes[node->parent].ending -= node->weight;
        }
    }
}

/* Where one flat chain is the start of another, perf counts the longer one in both. */
static void drop_overlapping_paths(ReportTable *table, Builder *builder) {
    ChainNode *nodes = table->nodes.items;
    ARRAY_EACH (row, table->rows) {
        double room = (row->total + PERCENT_ROUNDING) * COUNT_TOLERANCE;
        for (uint32_t id = row->first_node; id < row->end_node; id++)
            room -= nodes[id].parent == NO_ID ? nodes[id].weight - PERCENT_ROUNDING : 0;
        if (room >= 0)
            continue;
        row->end_node = row->first_node;
        builder_note(builder, "Call chains that add up to more than their row are left out.");
    }
}

static bool sorted_by_symbol(const ReportTable *table) {
    return !table->browser_chains && !table->whole_paths &&
           layout_find(&table->layout, COLUMN_SYMBOL) == layout_leading_figures(&table->layout);
}

typedef struct {
    double caller_first, callee_first;
} Evidence;

/* A row's self cost is in stacks whose innermost function is the row's. Chains that come from
 * elsewhere and end there run caller first; chains that lead away from it, with more cost than its
 * callees have, run callee first. */
static void weigh_row_order(const ReportTable *table, const TableRow *row, Evidence *evidence) {
    const ChainNode *nodes = table->nodes.items;
    double leaving = 0;
    double elsewhere = 0;
    bool from_own = false;
    bool names_own = false;
    for (const ChainNode *node = nodes + row->first_node; node < nodes + row->end_node; node++) {
        bool is_own = node->name == row->symbol;
        double ending = node->name ? node->ending : 0;
        from_own = node->parent == NO_ID ? is_own : from_own;
        names_own = names_own || is_own;
        if (from_own && !is_own)
            leaving += ending;
        else if (!from_own && is_own)
            evidence->caller_first += ending;
        else if (!from_own)
            elsewhere += ending;
    }
    if (!names_own && sorted_by_symbol(table))
        leaving = elsewhere;
    evidence->callee_first += fmax(0, leaving - (row->total - row->self) - 4 * PERCENT_ROUNDING);
}

/* An excerpt may have no row with self cost. The C library's call to main still shows the order. */
static void weigh_start_up_order(const ReportTable *table, const Profile *profile,
                                 Evidence *evidence) {
    ARRAY_EACH (node, table->nodes) {
        if (node->parent == NO_ID)
            continue;
        Text above = profile_text(profile, table->nodes.items[node->parent].name);
        Text below = profile_text(profile, node->name);
        if (text_starts_with(above, "__libc_start_") && text_is(below, "main"))
            evidence->caller_first += node->weight;
        if (text_starts_with(below, "__libc_start_") && text_is(above, "main"))
            evidence->callee_first += node->weight;
    }
}

static bool find_order(const ReportTable *table, Builder *builder, bool *caller_first) {
    Evidence evidence = {0};
    ARRAY_EACH (row, table->rows)
        weigh_row_order(table, row, &evidence);
    weigh_start_up_order(table, builder_profile(builder), &evidence);
    *caller_first = evidence.caller_first > evidence.callee_first;
    double weaker = fmin(evidence.caller_first, evidence.callee_first);
    return fmax(evidence.caller_first, evidence.callee_first) >
           DECISIVE_RATIO * fmax(weaker, PERCENT_ROUNDING);
}

/* The names at which some sample's chain is known to stop. */
static IdMap find_chain_ends(const ReportTable *table, bool caller_first) {
    IdMap ends = {0};
    if (caller_first) {
        ARRAY_EACH (row, table->rows)
            if (row->self > 0)
                id_map_set(&ends, row->symbol, 0);
        return ends;
    }
    for (size_t id = 0; id < table->nodes.count; id++)
        if (id + 1 == table->nodes.count || table->nodes.items[id + 1].parent != id)
            id_map_set(&ends, table->nodes.items[id].name, 0);
    return ends;
}

/* Below the first fork, a fractal figure is a share of the samples that go on past the parent.
 * Where some stop at the parent, the report does not say how many, so the cost is unknown. */
static void drop_unknown_shares(ReportTable *table, Builder *builder, bool caller_first) {
    IdMap ends = find_chain_ends(table, caller_first);
    ChainNode *nodes = table->nodes.items;
    ARRAY_EACH (row, table->rows) {
        bool to_callees = false;
        uint32_t first_fork = table->browser_chains ? row->first_node : NO_ID;
        for (uint32_t id = row->first_node; id < row->end_node; id++) {
            ChainNode *node = &nodes[id];
            first_fork = is_branch(node) ? MIN(first_fork, id) : first_fork;
            if (node->parent == NO_ID) {
                to_callees = node->name == row->symbol && row->total > row->self;
                continue;
            }
            ChainNode *parent = &nodes[node->parent];
            bool may_stop = id_map_get(&ends, parent->name) != NO_ID &&
                            (!caller_first || to_callees != (parent->name == row->symbol));
            if (isnan(parent->weight) ||
                (is_branch(node) && node->parent >= first_fork && may_stop))
                node->weight = node->ending = parent->ending = NAN;
        }
    }
    id_map_free(&ends);
    ARRAY_EACH (node, table->nodes) {
        if (isnan(node->weight)) {
            builder_note(builder, "Fractal call chains do not give the cost of some deeper "
                                  "branches, which are left out; report with -g graph.");
            break;
        }
    }
}

static bool has_own_root(const ChainNode *nodes, const TableRow *row) {
    for (uint32_t id = row->first_node; id < row->end_node; id++)
        if (nodes[id].parent == NO_ID && nodes[id].name == row->symbol)
            return true;
    return row->first_node == row->end_node;
}

/* With --sort symbol, perf leaves out the name that starts a row's only chain. This puts it back
 * where it has to be the row's own. */
static void restore_roots(ReportTable *table, bool caller_first) {
    ChainNode *old = table->nodes.items;
    table->nodes.items = NULL;
    table->nodes.count = table->nodes.capacity = 0;
    ARRAY_EACH (row, table->rows) {
        uint32_t first = (uint32_t)table->nodes.count;
        bool restore = !has_own_root(old, row) && (!caller_first || row->self == 0);
        if (restore)
            ARRAY_PUSH(table->nodes,
                       (ChainNode){NO_ID, row->symbol, NAN, row->function, row->total, 0});
        uint32_t shift = (uint32_t)table->nodes.count - row->first_node;
        for (uint32_t id = row->first_node; id < row->end_node; id++) {
            uint32_t root = restore ? first : NO_ID;
            old[id].parent = old[id].parent == NO_ID ? root : old[id].parent + shift;
            ARRAY_PUSH(table->nodes, old[id]);
        }
        row->first_node = first;
        row->end_node = (uint32_t)table->nodes.count;
    }
    free(old);
}

static bool leave_out(Builder *builder, const char *reason) {
    builder_note(builder, "The call chains are left out, because %s.", reason);
    return false;
}

bool chains_interpret(ReportTable *table, Parse *parse, ChainMeaning *meaning) {
    Builder *builder = parse->builder;
    if (!layout_has(&table->layout, COLUMN_SYMBOL) || !layout_has(&table->layout, COLUMN_SELF))
        return leave_out(builder, "reading them takes a Symbol and an Overhead or Self column");
    double scale = table->integer_chains ? integer_scale(table, builder) : 1;
    if (isnan(scale))
        return leave_out(builder, "their counts cannot be turned into costs; report percentages");
    meaning->approximate = chains_resolve_names(table, parse);
    bool fractal = !table->integer_chains && !table->whole_paths && is_fractal(table);
    weigh(table, fractal, scale);
    if (table->whole_paths)
        drop_overlapping_paths(table, builder);
    if (!find_order(table, builder, &meaning->caller_first))
        return leave_out(builder, "nothing shows whether they run from caller to callee or back");
    if (fractal)
        drop_unknown_shares(table, builder, meaning->caller_first);
    if (sorted_by_symbol(table))
        restore_roots(table, meaning->caller_first);
    return true;
}
