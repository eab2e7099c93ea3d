/* The #include lines that are worth removing. */
#include "model/findings/finder.h"

#include "model/costs/unit_graph.h"

enum { MOST_CANDIDATES = 64, MOST_UNUSED = 6, MOST_USED = 2 };
/* Percentages of compile time. A line that seems to be used probably is needed, so it must save far
 * more to be reported. */
enum { UNUSED_FROM_PERCENT = 1, USED_FROM_PERCENT = 10, USED_FROM_UNITS = 3 };

typedef struct {
    RowId row;
    int64_t saving;
    bool looks_unused;
} Candidate;

typedef ARRAY(Candidate) Candidates;
/* The part of one candidate's saving that lies within another's. */
typedef int64_t Overlaps[MOST_CANDIDATES][MOST_CANDIDATES];

static bool is_candidate(const Analysis *analysis, const Include *include, RowId row) {
    const GraphFile *files = analysis->profile->includes.files.items;
    Figure saving = analysis->rows[row].costs.total;
    /* A unity build includes its sources. */
    if (files[include->to].is_source || saving.value < LEAST_SAVING_SECONDS)
        return false;
    if (include->looks_unused)
        return saving.percent >= UNUSED_FROM_PERCENT;
    /* A line that a header uses can still be moved to the sources that need it. */
    return !files[include->from].is_source && saving.percent >= USED_FROM_PERCENT &&
           analysis->savings[row].sole_units >= USED_FROM_UNITS;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->looks_unused != b->looks_unused)
        return COMPARE(b->looks_unused, a->looks_unused);
    return a->saving != b->saving ? COMPARE(b->saving, a->saving) : COMPARE(a->row, b->row);
}

static Candidates list_candidates(const Analysis *analysis) {
    const IncludeGraph *graph = &analysis->profile->includes;
    bool *is_listed = NEW(bool, analysis->grouping->labels.count);
    Candidates candidates = {0};
    for (IncludeId id = 0; id < graph->includes.count; id++) {
        RowId row = analysis->grouping->row_in_graph[id];
        if (row == NO_ID || is_listed[row] ||
            !is_candidate(analysis, &graph->includes.items[id], row))
            continue;
        is_listed[row] = true;
        LineSaving saving = analysis->savings[row];
        ARRAY_PUSH(candidates, (Candidate){row, saving.parsing + saving.instantiation,
                                           graph->includes.items[id].looks_unused});
    }
    free(is_listed);
    ARRAY_SORT(candidates, compare_candidates);
    candidates.count = MIN(candidates.count, (size_t)MOST_CANDIDATES);
    return candidates;
}

static void add_overlaps(const UnitGraph *loaded, const uint32_t *candidate_of_read,
                         Overlaps overlaps) {
    const UnitFile *files = loaded->files.items;
    for (uint32_t read = 1; read < loaded->files.count; read++) {
        uint32_t inner = candidate_of_read[read];
        for (uint32_t above = files[read].dominator; inner != NO_ID && above;
             above = files[above].dominator)
            if (candidate_of_read[above] != NO_ID)
                overlaps[inner][candidate_of_read[above]] +=
                    files[read].parsing + files[read].instantiation;
    }
}

static void find_overlaps(const Analysis *analysis, const Candidates *candidates,
                          Overlaps overlaps) {
    const IncludeGraph *graph = &analysis->profile->includes;
    uint32_t *candidate_of_row = ids_new(analysis->grouping->labels.count);
    for (uint32_t i = 0; i < candidates->count; i++)
        candidate_of_row[candidates->items[i].row] = i;
    UnitGraph loaded = unit_graph_create(graph);
    ARRAY_EACH (unit, graph->units) {
        unit_graph_load(&loaded, unit);
        unit_graph_weigh(&loaded, unit);
        uint32_t *candidate_of_read = ids_new(unit->read_count);
        ARRAY_EACH (edge, loaded.edges) {
            RowId row = unit_edge_row(edge, analysis->grouping);
            if (row != NO_ID && unit_graph_depends_on(&loaded, edge))
                candidate_of_read[edge->to] = candidate_of_row[row];
        }
        add_overlaps(&loaded, candidate_of_read, overlaps);
        free(candidate_of_read);
    }
    unit_graph_free(&loaded);
    free(candidate_of_row);
}

static void add_finding(Findings *findings, const Analysis *analysis, Candidate candidate) {
    const Label *line = &analysis->grouping->labels.items[candidate.row];
    LineSaving saving = analysis->savings[candidate.row];
    Figure total = analysis->rows[candidate.row].costs.total;
    ARRAY_PUSH(findings->items,
               (Finding){FINDING_INCLUDE, candidate.looks_unused ? CASE_USUAL : CASE_LOOKS_USED,
                         figure_doubt(total, candidate.looks_unused ? ESTIMATED : AT_MOST), line,
                         line->file, line->line, saving.units, total.value,
                         .include = {saving.sole_units, saving.most_files,
                                     (double)saving.instantiation / NANOSECONDS}});
}

/* If two lines lead to mostly the same headers, only one is reported: the one that looks unused, or
 * else the one that saves more. */
void find_includes(Findings *findings, const Analysis *analysis) {
    Candidates candidates = list_candidates(analysis);
    Overlaps *overlaps = NEW(Overlaps, 1);
    if (candidates.count > 1)
        find_overlaps(analysis, &candidates, *overlaps);
    bool is_chosen[MOST_CANDIDATES] = {0};
    size_t room[] = {MOST_USED, MOST_UNUSED};
    for (size_t i = 0; i < candidates.count; i++) {
        Candidate candidate = candidates.items[i];
        int64_t shared = 0;
        for (size_t other = 0; other < i; other++)
            shared += is_chosen[other] ? (*overlaps)[i][other] + (*overlaps)[other][i] : 0;
        is_chosen[i] = room[candidate.looks_unused] && shared < candidate.saving / 2;
        room[candidate.looks_unused] -= is_chosen[i];
        if (is_chosen[i])
            add_finding(findings, analysis, candidate);
    }
    free(overlaps);
    ARRAY_FREE(candidates);
}
