/* Matches up what gprof prints twice: a function in both tables, and an arc in two entries.
 * GNU's flat rows have no index, and names repeat, so the surest evidence is used first. */
#include "model/base/hash.h"
#include "parsers/formats/gprof/gprof_report.h"

typedef struct {
    bool name, figures; /* what has to agree */
    bool entries;       /* whether to look at nodes with an entry, or at those without */
    bool unique;        /* whether to give up when several nodes fit */
} Evidence;

static uint64_t key_of(const GprofItem *item, Evidence evidence) {
    uint64_t key = evidence.name ? hash_pair(item->symbol, item->address) : 0;
    uint64_t self = 0;
    memcpy(&self, &item->self, sizeof self);
    return evidence.figures ? hash_pair(key, hash_pair(self, (uint64_t)item->calls)) : key;
}

static void join(GprofReport *report, size_t row, uint32_t node) {
    report->rows.items[row].partner = node;
    report->nodes.items[node].partner = (uint32_t)row;
}

static void pair_by_index(GprofReport *report) {
    for (size_t row = 0; row < report->rows.count; row++) {
        int64_t index = report->rows.items[row].index;
        uint32_t node = index ? id_map_get(&report->node_by_index, (uint64_t)index) : NO_ID;
        if (node != NO_ID && report->nodes.items[node].partner == NO_ID &&
            report->nodes.items[node].symbol == report->rows.items[row].symbol)
            join(report, row, node);
    }
}

static void pair_by(GprofReport *report, Evidence evidence) {
    IdMap first = {0};
    uint32_t *next = NEW(uint32_t, report->nodes.count);
    for (uint32_t node = (uint32_t)report->nodes.count; node-- > 0;) {
        const GprofItem *item = &report->nodes.items[node];
        if (item->partner != NO_ID || gprof_is_printed(item) != evidence.entries)
            continue;
        next[node] = id_map_get(&first, key_of(item, evidence));
        id_map_set(&first, key_of(item, evidence), node);
    }
    for (size_t row = 0; first.count && row < report->rows.count; row++) {
        const GprofItem *item = &report->rows.items[row];
        uint32_t node = item->partner == NO_ID ? id_map_get(&first, key_of(item, evidence)) : NO_ID;
        if (node == NO_ID || (evidence.unique && next[node] != NO_ID) ||
            (!evidence.name && item->self == 0))
            continue;
        join(report, row, node);
        id_map_set(&first, key_of(item, evidence), next[node]);
    }
    free(next);
    id_map_free(&first);
}

bool gprof_flat_is_whole(const GprofReport *report) {
    double percent = 0;
    double rounding = 0.5;
    double self = 0;
    ARRAY_EACH (row, report->rows) {
        percent += row->percent;
        self += row->self;
        if (row->self > 0)
            rounding += row->index ? 0.05 : 0.005; /* BSD prints one decimal */
    }
    return report->rows.count && (percent + rounding >= 100 || (percent == 0 && self == 0));
}

void gprof_pair_tables(GprofReport *report) {
    if (!report->nodes.count)
        return;
    pair_by_index(report);
    pair_by(report, (Evidence){.name = true, .figures = true, .entries = true});
    pair_by(report, (Evidence){.name = true, .entries = true});
    pair_by(report, (Evidence){.name = true, .unique = true});
    /* In a complete flat profile every entry with time has a row, so the figures alone can pair a
     * row whose name was damaged by pasting. */
    if (gprof_flat_is_whole(report))
        pair_by(report, (Evidence){.figures = true, .entries = true});
}

/* Each arc is printed twice, in its caller's entry and in its callee's, and the two nearly always
 * agree. A checksum for each callee finds the exceptions, so only their arcs need a lookup. */
void gprof_merge_arcs(GprofReport *report) {
    uint64_t *difference = NEW(uint64_t, report->nodes.count);
    ARRAY_EACH (arc, report->arcs)
        difference[arc->callee] += arc->caller == arc->callee ? 0 : hash_pair(1, arc->caller);
    ARRAY_EACH (arc, report->callee_lines)
        difference[arc->callee] -= hash_pair(1, arc->caller);
    IdMap known = {0};
    ARRAY_EACH (arc, report->arcs)
        if (difference[arc->callee])
            id_map_number(&known, id_pair(arc->caller, arc->callee));
    ARRAY_EACH (arc, report->callee_lines)
        if (difference[arc->callee] &&
            id_map_get(&known, id_pair(arc->caller, arc->callee)) == NO_ID)
            ARRAY_PUSH(report->arcs, *arc);
    id_map_free(&known);
    free(difference);
    ARRAY_FREE(report->callee_lines);
}
