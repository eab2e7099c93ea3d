/* Sums call chains into arcs, counting each sample once.
 *
 * Without Children, every sample is under one row, so rows add up. With Children, it is under the
 * row of every function on its stack, so each row gives a lower bound and the greatest is kept.
 * The row of the function that an arc leads away from shows all of the arc: that row "owns" it. */
#include "parsers/formats/perf/report_chains.h"

#define SLACK (4 * PERCENT_ROUNDING)

/* All costs here are percentages of the table. */
typedef struct {
    double self, total; /* as its rows print them */
    double placed_self; /* the part of `self` whose caller the chains show */
    double in_chains;   /* the part of `total` that its chains show */
    uint32_t rows, on_path;
    bool recursive;
} FunctionSums;

typedef struct {
    FunctionId caller, callee;
    double self, total;
    double owned; /* what the owner's rows show */
    uint32_t owner_rows;
} Call;

typedef struct {
    uint32_t call, on_path;
    const TableRow *row; /* the latest row to show it */
    double in_row, greatest;
} ThreadCall;

typedef struct {
    uint32_t node, thread_call;
} Step;

typedef struct {
    const ReportTable *table;
    ChainMeaning meaning;
    bool has_children;
    FunctionSums *functions;
    ARRAY(Call) calls;
    ARRAY(ThreadCall) thread_calls;
    IdMap call_ids, thread_call_ids;
    ARRAY(Step) path;
    double unexplained; /* cost that no chain follows to its end */
    bool several_threads;
} Sums;

static uint32_t find_call(Sums *sums, FunctionId above, FunctionId below, StringId thread) {
    Call call = {.caller = sums->meaning.caller_first ? above : below,
                 .callee = sums->meaning.caller_first ? below : above};
    uint32_t call_id = id_map_number(&sums->call_ids, id_pair(call.caller, call.callee));
    ARRAY_FILL_TO(sums->calls, (size_t)call_id + 1, call);
    uint32_t id = id_map_number(&sums->thread_call_ids, id_pair(call_id, thread));
    ARRAY_FILL_TO(sums->thread_calls, (size_t)id + 1, (ThreadCall){.call = call_id});
    return id;
}

static void add_total(Sums *sums, const TableRow *row, ThreadCall *seen, double weight) {
    Call *call = &sums->calls.items[seen->call];
    bool owns = row->function == (sums->meaning.caller_first ? call->caller : call->callee);
    if (seen->row != row) {
        seen->row = row;
        seen->in_row = sums->has_children ? 0 : seen->in_row;
        call->owner_rows += owns;
    }
    seen->in_row += weight;
    call->owned += owns ? weight : 0;
    call->total += fmax(0, seen->in_row - seen->greatest);
    seen->greatest = fmax(seen->greatest, seen->in_row);
}

/* The self cost of the row that passes along the call into `node`, the next step of the path. */
static double self_along(const Sums *sums, const TableRow *row, const ChainNode *node) {
    const ChainNode *root = &sums->table->nodes.items[sums->path.items[0].node];
    bool from_own = root->name == row->symbol;
    bool all_self = row->self == row->total;
    if (!sums->meaning.caller_first)
        return all_self && from_own && sums->path.count == 1 ? node->weight : 0;
    return node->name == row->symbol && (all_self || !from_own) ? fmax(0, node->ending) : 0;
}

static void enter(Sums *sums, const TableRow *row, uint32_t id) {
    const ChainNode *nodes = sums->table->nodes.items;
    const ChainNode *node = &nodes[id];
    Step step = {id, NO_ID};
    FunctionId above = node->parent == NO_ID ? NO_ID : nodes[node->parent].function;
    if (node->function != NO_ID && sums->functions[node->function].on_path++)
        sums->functions[node->function].recursive = true;
    if (node->function != NO_ID && above != NO_ID && !isnan(node->weight)) {
        step.thread_call = find_call(sums, above, node->function, row->thread);
        ThreadCall *seen = &sums->thread_calls.items[step.thread_call];
        if (!seen->on_path++)
            add_total(sums, row, seen, node->weight);
        double self = self_along(sums, row, node);
        sums->calls.items[seen->call].self += self;
        sums->functions[row->function].placed_self += self;
    }
    if (node->parent == NO_ID)
        sums->functions[row->function].in_chains += node->weight;
    bool is_end =
        sums->table->whole_paths || (sums->meaning.caller_first && node->name == row->symbol);
    sums->unexplained -= is_end ? fmax(0, node->ending) : 0;
    ARRAY_PUSH(sums->path, step);
}

static void leave_until(Sums *sums, uint32_t node) {
    for (; sums->path.count && ARRAY_LAST(sums->path).node != node; sums->path.count--) {
        Step step = ARRAY_LAST(sums->path);
        FunctionId function = sums->table->nodes.items[step.node].function;
        if (function != NO_ID)
            sums->functions[function].on_path--;
        if (step.thread_call != NO_ID)
            sums->thread_calls.items[step.thread_call].on_path--;
    }
}

static void add_row(Sums *sums, const TableRow *row) {
    FunctionSums *function = &sums->functions[row->function];
    function->rows++;
    function->self += row->self;
    function->total += row->total;
    sums->several_threads |= row->thread != sums->table->rows.items[0].thread;
    for (uint32_t id = row->first_node; id < row->end_node; id++) {
        leave_until(sums, sums->table->nodes.items[id].parent);
        enter(sums, row, id);
    }
    leave_until(sums, NO_ID);
}

static bool is_whole(const Sums *sums, const Call *call, bool omits_rows) {
    if (!sums->has_children)
        return sums->unexplained <= SLACK;
    if (omits_rows && sums->several_threads)
        return false;
    const FunctionSums *callee = &sums->functions[call->callee];
    const FunctionSums *owner =
        sums->meaning.caller_first ? &sums->functions[call->caller] : callee;
    if (callee->rows && fabs(call->total - callee->total) < PERCENT_ROUNDING)
        return true;
    /* Pruning a whole path (-g flat or folded) drops all of its calls. Pruning a branch of a graph
     * keeps the calls above it. */
    if (sums->table->whole_paths)
        return owner->rows && call->owner_rows && owner->total - owner->in_chains <= SLACK;
    /* A recursive function can make the same call again inside a pruned branch. */
    return !sums->meaning.approximate && !owner->recursive && call->owner_rows == owner->rows &&
           fabs(call->total - call->owned) <= SLACK;
}

/* The call's self cost, or NAN if that is less certain than the call's total. */
static double known_self(const Sums *sums, const Call *call, bool whole) {
    const FunctionSums *callee = &sums->functions[call->callee];
    /* What seems to end at a recursive function may go on in a pruned branch. */
    bool unsure = callee->recursive && sums->meaning.caller_first && !sums->table->whole_paths;
    if (!callee->rows || unsure)
        return NAN;
    bool all_placed = callee->self - callee->placed_self <= SLACK;
    return all_placed || (!whole && call->self > 0) ? fmin(call->self, call->total) : (double)NAN;
}

static void add_arcs(const Sums *sums, Builder *builder, MetricId metric) {
    bool omits_rows = builder_metric_at(builder, metric)->omits_rows;
    ARRAY_EACH (call, sums->calls) {
        bool whole = is_whole(sums, call, omits_rows);
        ArcId arc = builder_arc(builder, builder_entry(builder, call->caller), call->callee, 0);
        builder_add_arc_cost(builder, arc, metric,
                             perf_share(builder, metric, known_self(sums, call, whole)),
                             perf_share(builder, metric, call->total));
        if (!whole)
            builder_mark_arc_at_least(builder, arc, metric);
        builder_metric_at(builder, metric)->shape = SHAPE_ARCS_PARTIAL;
    }
}

void chains_add_arcs(ReportTable *table, Parse *parse, MetricId metric) {
    Sums sums = {.table = table, .unexplained = 100};
    if (!chains_interpret(table, parse, &sums.meaning))
        return;
    sums.has_children = layout_has(&table->layout, COLUMN_CHILDREN);
    sums.functions = NEW(FunctionSums, builder_profile(parse->builder)->functions.count);
    ARRAY_EACH (row, table->rows)
        add_row(&sums, row);
    add_arcs(&sums, parse->builder, metric);
    free(sums.functions);
    ARRAY_FREE(sums.calls);
    ARRAY_FREE(sums.thread_calls);
    ARRAY_FREE(sums.path);
    id_map_free(&sums.call_ids);
    id_map_free(&sums.thread_call_ids);
}
