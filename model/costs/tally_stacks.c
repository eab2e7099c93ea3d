#include "model/costs/tally.h"

typedef struct {
    int64_t self, total;
    double calls;
    uint32_t counted_until; /* nodes before this one are inside an occurrence already counted */
} Sums;

static bool every_frame_has_key(const Selection *selection, Keys keys) {
    for (FrameId frame = 0; frame < selection->profile->frames.count; frame++)
        if (keys.of_frame[frame] == NO_ID)
            return false;
    return true;
}

enum { BATCH = 128 };

typedef struct {
    uint32_t node, key;
} KeyedNode;

/* Lists the wanted nodes from `start` on, and prefetches their sums. The cache misses overlap here.
 * In the loop of additions, which may depend on each other, they would come one at a time. */
static size_t list_batch(const CallTree *tree, Keys keys, const Sums *sums, uint32_t start,
                         KeyedNode *batch) {
    size_t count = 0;
    for (uint32_t node = start; node < MIN(start + BATCH, tree->count); node++) {
        uint32_t key = keys.of_frame[tree->frame[node]];
        batch[count] = (KeyedNode){node, key};
        count += key != UNWANTED_KEY;
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&sums[batch[i].key != NO_ID ? batch[i].key : 0]);
    return count;
}

static void add_occurrence(Sums *sums, const CallTree *tree, uint32_t node) {
    if (tree->calls)
        sums->calls += tree->calls[node];
    if (node >= sums->counted_until) {
        sums->total += tree->total[node];
        sums->counted_until = tree->end[node];
    }
}

/* Returns the self cost that reaches no key. */
static int64_t sum_nodes(const CallTree *tree, Keys keys, uint32_t *owners, Sums *sums) {
    int64_t unowned = tree->self[0];
    for (uint32_t start = 1; start < tree->count; start += BATCH) {
        KeyedNode batch[BATCH];
        size_t count = list_batch(tree, keys, sums, start, batch);
        for (size_t i = 0; i < count; i++) {
            uint32_t node = batch[i].node;
            uint32_t key = batch[i].key;
            uint32_t owner = key;
            if (owners)
                owner = owners[node] = key != NO_ID ? key : owners[tree->parent[node]];
            if (owner == NO_ID)
                unowned += tree->self[node];
            else
                sums[owner].self += tree->self[node];
            if (key != NO_ID)
                add_occurrence(&sums[key], tree, node);
        }
    }
    return unowned;
}

Tally *tally_stacks(const Selection *selection, const CallTree *tree, Keys keys) {
    Sums *sums = NEW(Sums, keys.count);
    /* `owners` is needed only for frames without a key, whose cost goes to their caller's key. */
    uint32_t *owners = every_frame_has_key(selection, keys) ? NULL : ids_new(tree->count);
    int64_t unowned = sum_nodes(tree, keys, owners, sums);
    free(owners);
    sums[keys.remainder].self += unowned;
    sums[keys.remainder].total += unowned;

    Tally *tallies = NEW(Tally, keys.count);
    bool is_sampled = metric_is_inside_processes(selection->profile, selection->metric);
    for (uint32_t key = 0; key < keys.count; key++) {
        bool occurs = sums[key].counted_until > 0;
        tallies[key].present = occurs || sums[key].self != 0;
        tallies[key].costs.self = figure_of(selection->metric, sums[key].self);
        tallies[key].costs.total = figure_of(selection->metric, sums[key].total);
        /* In a sampled compiler, only headers have call counts. */
        if (tree->calls && occurs && (sums[key].calls > 0 || !is_sampled))
            tallies[key].costs.calls = (Figure){sums[key].calls, 0, EXACT};
    }
    free(sums);
    return tallies;
}

void tally_unattribute(const Label *label, Tally *tally, Tally *unattributed) {
    if (!group_is_of_phases(label->group) || !(label->flags & FUNCTION_CONTAINER) ||
        tally->costs.self.value <= 0)
        return;
    figure_add(&unattributed->costs.self, tally->costs.self);
    figure_add(&unattributed->costs.total, tally->costs.self);
    unattributed->present = true;
    tally->costs.self = figure_scale(tally->costs.self, 0);
}
